//! What the spec that is imported into has already, by the names that C has for it.

use super::naming::{Naming, Space};
use super::words;
use crate::import::verify;
use crate::model::{Api, ConstantValue, Item, Macro, Type, TypeDef, TypeKind, c_text};
use crate::read::c_header::Value;
use crate::source::Span;
use std::collections::{HashMap, HashSet};

/// Empty for a first import.
#[derive(Debug, Default)]
pub struct Existing {
    pub declared: HashSet<String>,
    pub macros: HashMap<String, Macro>,
    /// The spec's name of each type, by its id.
    pub types: HashMap<String, String>,
    pub constants: HashMap<String, String>,
    /// The value of each constant and enumerator, and where its name is.
    pub values: HashMap<String, (Value, Span)>,
    pub enums: Vec<KnownEnum>,
    /// An index into `enums` for each enum's id, and for each of its values.
    pub enum_of: HashMap<String, usize>,
    pub records: HashMap<String, KnownRecord>,
    /// The result enum, by its name in the spec.
    pub result_name: Option<String>,
    /// The id of the type that functions return it as, unless that is a plain integer.
    pub result_type: Option<String>,
}

#[derive(Debug)]
pub struct KnownEnum {
    pub span: Span,
    pub is_flags: bool,
    /// What C's names of its values start with.
    pub start: String,
    pub values: Vec<String>,
}

#[derive(Debug)]
pub struct KnownRecord {
    pub name: String,
    pub span: Span,
    pub fields: HashMap<String, Span>,
}

impl Existing {
    pub fn of(api: &Api) -> Self {
        let declared = verify::items(api).into_iter().map(|(name, _)| name).collect();
        let macros = api.macros.iter().map(|it| (it.item.c_name.clone(), it.clone())).collect();
        let mut existing = Self { declared, macros, ..Self::default() };
        for constant in &api.constants {
            let value = match &constant.value {
                ConstantValue::Text(text) => Value::Text(text.clone().into_bytes()),
                ConstantValue::Float(bits) => Value::Float(f64::from_bits(*bits)),
                ConstantValue::Pointer(address) => Value::Integer((*address).into()),
                ConstantValue::Integer(_) => Value::Integer(constant.integer().unwrap_or_default()),
            };
            existing.values.insert(constant.item.c_name.clone(), (value, constant.item.span));
            existing.constants.insert(constant.item.c_name.clone(), reference(api, &constant.item));
        }
        for definition in api.types.iter().filter(|definition| !definition.spelling.is_internal) {
            existing.add_type(api, definition);
        }
        let results = &api[api.results.enumeration];
        if !results.spelling.is_internal {
            let underlying = results.as_enum().and_then(|it| it.underlying.as_ref());
            let underlying =
                if let Some(Type::Named(id)) = underlying { ids(api, &api[*id]) } else { Vec::new() };
            existing.result_name = Some(reference(api, &results.item));
            existing.result_type = ids(api, results).into_iter().chain(underlying).next();
        }
        existing
    }

    pub fn is_empty(&self) -> bool {
        self.declared.is_empty()
    }

    fn add_type(&mut self, api: &Api, definition: &TypeDef) {
        let (ids, Item { name, span, .. }) = (ids(api, definition), &definition.item);
        self.types.extend(ids.iter().map(|id| (id.clone(), reference(api, &definition.item))));
        if let Some(enumeration) = definition.as_enum() {
            let items = || enumeration.values.iter().map(|value| &value.item);
            let start = words::most_frequent(items().filter_map(|item| item.c_name.strip_suffix(&item.name)));
            let keys = ids.iter().chain(items().map(|item| &item.c_name));
            self.enum_of.extend(keys.map(|key| (key.clone(), self.enums.len())));
            self.enums.push(KnownEnum {
                span: *span,
                is_flags: enumeration.flags.is_some(),
                start: start.map(|(start, _)| start.to_owned()).unwrap_or_default(),
                values: items().map(|item| item.name.clone()).collect(),
            });
            for value in &enumeration.values {
                let number = enumeration.number(value);
                self.values.insert(value.item.c_name.clone(), (Value::Integer(number), value.item.span));
            }
        }
        if !definition.fields().is_empty() && definition.spelling.header.is_none() {
            let named = definition.fields().iter().filter(|field| !field.is_anonymous);
            let fields: HashMap<_, _> = named.map(|field| (c_text::member_name(field), field.span)).collect();
            for id in ids {
                self.records
                    .insert(id, KnownRecord { name: name.clone(), span: *span, fields: fields.clone() });
            }
        }
    }
}

/// The API's conventions, with the names that it has used.
pub fn naming(api: &Api) -> Naming {
    let mut naming = Naming::new(api.prefix.clone(), api.conventions.clone());
    let mut reserve = |space, item: &Item| _ = naming.reserve(space, &item.name);
    api.functions.iter().for_each(|function| reserve(Space::Function, &function.item));
    api.types.iter().for_each(|definition| reserve(Space::Type, &definition.item));
    api.constants.iter().for_each(|constant| reserve(Space::Constant, &constant.item));
    api.macros.iter().for_each(|definition| reserve(Space::Constant, &definition.item));
    api.variables.iter().for_each(|variable| reserve(Space::Variable, &variable.item));
    naming
}

/// How any topic names `item`.
fn reference(api: &Api, item: &Item) -> String {
    let namespace = &api[item.topic].namespace;
    if *namespace == api.prefix { item.name.clone() } else { format!("{namespace}.{}", item.name) }
}

/// The ids that a conversion could give `definition`, its typedef first.
fn ids(api: &Api, definition: &TypeDef) -> Vec<String> {
    let mut ids: Vec<_> =
        definition.spelling.typedef.clone().into_iter().chain(c_text::tagged(definition)).collect();
    if let (TypeKind::Handle(handle), None) = (&definition.kind, &definition.spelling.typedef) {
        let pointees = match &handle.pointer {
            Some(Type::Pointer { to, .. }) => {
                api.named(to).map(|id| self::ids(api, &api[id])).unwrap_or_default()
            }
            _ => c_text::own_struct(definition).into_iter().collect(),
        };
        ids.extend(pointees.iter().map(|pointee| format!("{pointee} *")));
    }
    ids
}
