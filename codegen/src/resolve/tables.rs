//! The frozen dispatch tables.

use super::Resolver;
use crate::model::names::NO_CLASS;
use crate::model::{Api, FunctionId, Table};
use std::collections::HashMap;

impl Resolver<'_> {
    pub(super) fn fill_tables(&mut self) {
        if self.api.library.is_some() {
            return;
        }
        self.api.tables = match &self.spec.assigned.tables {
            Some(frozen) => as_frozen(&self.api, frozen),
            None => one_per_class(&self.api),
        };
        for (index, table) in self.api.tables.iter().enumerate() {
            for function in &table.slots {
                self.api.functions[function.0].table = Some(index);
            }
        }
    }
}

/// A function that has left the spec leaves its table too. The comparison with the lock reports that.
fn as_frozen(api: &Api, frozen: &[(String, Vec<String>)]) -> Vec<Table> {
    let functions = api.functions.iter().enumerate();
    let mut unplaced: HashMap<&str, FunctionId> =
        functions.map(|(index, function)| (function.item.c_name.as_str(), FunctionId(index))).collect();
    let table = |(name, slots): &(String, Vec<String>)| Table {
        name: name.clone(),
        slots: slots.iter().filter_map(|c_name| unplaced.remove(c_name.as_str())).collect(),
    };
    frozen.iter().map(table).filter(|table| !table.slots.is_empty()).collect()
}

fn one_per_class(api: &Api) -> Vec<Table> {
    let mut by_class: HashMap<&str, Vec<FunctionId>> = HashMap::new();
    for (index, function) in api.functions.iter().enumerate() {
        // A table's name has the API's prefix, so the functions of other namespaces are found by id.
        if function.reaches_adapters() && api[function.item.topic].namespace == api.prefix {
            let class = if function.class.is_empty() { NO_CLASS } else { &function.class };
            by_class.entry(class).or_default().push(FunctionId(index));
        }
    }
    let table = |name: &str| {
        let mut slots = by_class.remove(name)?;
        slots.sort_by_key(|function| api[*function].since);
        Some(Table { name: name.to_owned(), slots })
    };
    [NO_CLASS].into_iter().chain(api.classes.iter().map(String::as_str)).filter_map(table).collect()
}
