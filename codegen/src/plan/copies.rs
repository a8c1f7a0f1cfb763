//! Received structs that hold pointers. What those point to may not last, so the caller gets a copy of it all.

use super::{Method, Passing, Receipt, Returned, Signature, Types, Value};
use crate::model::{Role, TypeId};
use std::collections::{BTreeMap, HashSet};

/// The fields of each copy, by its struct.
pub type Copies<'a> = BTreeMap<TypeId, Vec<Receipt<'a>>>;

/// Finds the structs that can be copied. One that leads back to itself is never found.
pub(super) fn find(types: &mut Types) {
    let api = types.api;
    let mut taken: HashSet<String> = types.names.iter().cloned().collect();
    let mut open: Vec<_> = api.type_ids().filter(|id| types.is_record(*id) && types.borrows(*id)).collect();
    loop {
        let (found, rest): (Vec<_>, Vec<_>) = open.iter().partition(|id| fields(types, **id).is_some());
        if found.is_empty() {
            return;
        }
        for id in found {
            let mut name = format!("Owned{}", types.name(id));
            while !taken.insert(name.clone()) {
                name.push('_');
            }
            types.copies.insert(id, name);
        }
        open = rest;
    }
}

fn fields<'a>(types: &Types<'a>, id: TypeId) -> Option<Vec<Receipt<'a>>> {
    let fields = types.api[id].fields();
    types.receipts(fields, |field| matches!(field.role, Some(Role::Tag | Role::Next)) || field.is_padding())
}

/// The copies that `methods` and the closures of `others` receive, and those inside them.
pub(super) fn used<'a: 's, 's>(
    types: &Types<'a>,
    methods: &'s [Method<'a>],
    others: impl Iterator<Item = &'s Signature<'a>>,
) -> Copies<'a> {
    let mut values = Vec::new();
    for method in methods {
        values.extend(method.question.as_ref().and_then(|question| question.value().cloned()));
        values.extend(method.listed(types));
        if let Returned::Value(receipt) = &method.returned {
            values.push(receipt.value().clone());
        }
    }
    for slot in methods.iter().map(|method| &method.signature).chain(others).flat_map(|it| &it.slots) {
        match &slot.passing {
            Passing::Output(value) | Passing::Wanted(value) | Passing::Outputs(value, _) => {
                values.push(value.clone())
            }
            Passing::Closure(id) => {
                values.extend(types.closure_of(*id).arguments.iter().map(|it| it.value().clone()))
            }
            _ => {}
        }
    }
    let mut copies = Copies::new();
    while let Some(value) = values.pop() {
        if let Value::Copied(id) = value
            && !copies.contains_key(&id)
        {
            let fields = fields(types, id).unwrap_or_default();
            values.extend(fields.iter().map(|field| field.value().clone()));
            copies.insert(id, fields);
        }
    }
    copies
}
