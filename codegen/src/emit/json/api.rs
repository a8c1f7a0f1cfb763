//! The whole file, and the items in it that are not types.

use super::expressions::{self, optional, tree};
use super::format::{self, Literal};
use super::{SCHEMA_FILE, members, types};
use crate::emit::BANNER;
use crate::model::{
    Api, Constant, ConstantValue, DeviceWork, EnumeratorId, Formula, Function, Implementer, Item, Macro,
    Member, Preset, PresetValue, Primitive, Table, Topic, Type, WorkKind,
};
use crate::plan::Plan;

pub fn model<'a>(plan: &Plan<'a>) -> format::Model<'a> {
    let api = plan.api;
    format::Model {
        schema: SCHEMA_FILE,
        comment: BANNER,
        format: format::FORMAT,
        name: &api.name,
        doc: &api.doc,
        prefix: &api.prefix,
        version: api.version.to_string(),
        library: format!("lib{}_loader.so.0", api.prefix),
        symbol_version: api.symbol_version.as_deref(),
        results: Some(results(api)),
        topics: api.topics.iter().map(topic).collect(),
        primitives: types::primitives(),
        types: types::definitions(plan),
        constants: api.constants.iter().map(|each| constant(api, each)).collect(),
        macros: api.macros.iter().map(|each| c_macro(api, each)).collect(),
        presets: api.presets.iter().map(|each| preset(api, each)).collect(),
        formulas: api.formulas.iter().map(|each| formula(api, each)).collect(),
        functions: api.functions.iter().map(|each| function(api, each)).collect(),
        tables: api.tables.iter().map(|each| table(api, each)).collect(),
    }
}

pub fn item<'a>(api: &'a Api, item: &'a Item) -> format::Item<'a> {
    format::Item {
        c_name: &item.c_name,
        name: &item.name,
        topic: Some(&api[item.topic].name),
        doc: &item.doc,
        deprecated: item.deprecated.as_deref(),
        safety: item.safety.as_deref(),
    }
}

pub fn implementer(implementer: Implementer) -> Option<format::Implementer> {
    Some(match implementer {
        Implementer::Adapter => format::Implementer::Adapter,
        Implementer::Loader => format::Implementer::Loader,
        Implementer::Both => format::Implementer::Both,
    })
}

fn topic(topic: &Topic) -> format::Topic<'_> {
    format::Topic { name: &topic.name, doc: &topic.doc, namespace: &topic.namespace }
}

fn results(api: &Api) -> format::Results<'_> {
    let (results, c_name) = (&api.results, |id: EnumeratorId| api[id].item.c_name.as_str());
    format::Results {
        enumeration: &api[results.enumeration].item.c_name,
        success: c_name(results.success),
        internal: c_name(results.internal),
        unsupported: c_name(results.unsupported),
        unsupported_query: c_name(results.unsupported_query),
        unsupported_version: c_name(results.unsupported_version),
        uninitialized: c_name(results.uninitialized),
        null_handle: c_name(results.null_handle),
        null_pointer: c_name(results.null_pointer),
        invalid_handle: c_name(results.invalid_handle),
        invalid_enum: c_name(results.invalid_enum),
        invalid_size: c_name(results.invalid_size),
    }
}

fn constant<'a>(api: &'a Api, constant: &'a Constant) -> format::Constant<'a> {
    let (ty, value) = match &constant.value {
        ConstantValue::Text(text) => (Type::String, Literal::Text(text)),
        ConstantValue::Float(bits) => (
            Type::Primitive(constant.primitive.unwrap_or(Primitive::F64)),
            Literal::Float(f64::from_bits(*bits)),
        ),
        ConstantValue::Pointer(address) => (
            constant.ty.clone().unwrap_or(Type::Opaque { mutable: true }),
            Literal::Integer((*address).into()),
        ),
        ConstantValue::Integer(_) => (
            Type::Primitive(constant.integer_type().unwrap_or(Primitive::I64)),
            Literal::Integer(constant.integer().unwrap_or_default()),
        ),
    };
    format::Constant { item: item(api, &constant.item), ty: members::value_type(api, &ty), value }
}

fn c_macro<'a>(api: &'a Api, definition: &'a Macro) -> format::Macro<'a> {
    let cases = definition.cases.iter();
    format::Macro {
        item: item(api, &definition.item),
        params: definition.params.as_deref(),
        cases: cases
            .map(|(condition, body)| format::MacroCase { condition: condition.as_deref(), body })
            .collect(),
    }
}

fn preset<'a>(api: &'a Api, preset: &'a Preset) -> format::Preset<'a> {
    let mut values = Vec::new();
    for (field, value) in &preset.values {
        let value = match value {
            PresetValue::Bool(truth) => Literal::Bool(*truth),
            PresetValue::Integer(number) => Literal::Integer(*number),
            PresetValue::Float(number) => Literal::Float(*number),
            PresetValue::Enumerators(ids) => {
                Literal::Enumerators(ids.iter().map(|id| api[*id].item.c_name.as_str()).collect())
            }
        };
        values.push(format::PresetValue { field, value });
    }
    format::Preset { item: item(api, &preset.item), structure: &api[preset.structure].item.c_name, values }
}

fn formula<'a>(api: &'a Api, formula: &'a Formula) -> format::Formula<'a> {
    let param = |param: &'a Member| format::FormulaParam {
        name: &param.name,
        ty: (!api.is_integer(&param.ty)).then(|| members::value_type(api, &param.ty)),
    };
    format::Formula {
        name: formula.item.qualified_name(api),
        topic: &api[formula.item.topic].name,
        doc: &formula.item.doc,
        params: formula.params.iter().map(param).collect(),
        value: tree(api, &formula.value),
    }
}

fn function<'a>(api: &'a Api, function: &'a Function) -> format::Function<'a> {
    let storing = function.storing.as_ref();
    let errors = function.errors.iter();
    format::Function {
        item: item(api, &function.item),
        id: function.id,
        class: &function.class,
        since: function.since.to_string(),
        implemented_by: implementer(function.implemented_by),
        role: function.role.map(members::role),
        params: members::all(api, &function.params),
        returns: members::returned(api, function.return_type(api).as_ref()),
        rules: expressions::rules(api, &function.rules),
        errors: errors
            .map(|(result, doc)| format::Cause { result: &api[*result].item.c_name, doc })
            .collect(),
        waits: optional(api, function.waits.as_ref()),
        stores: optional(api, storing.map(|storing| &storing.condition)),
        stores_at: optional(api, storing.and_then(|storing| storing.place.as_ref())),
        device_work: function.device_work.as_ref().map(|work| device_work(api, work)),
    }
}

fn device_work<'a>(api: &'a Api, work: &'a DeviceWork) -> format::DeviceWork<'a> {
    format::DeviceWork {
        kind: match work.kind {
            WorkKind::Kernel => format::WorkKind::Kernel,
            WorkKind::Memcpy => format::WorkKind::Memcpy,
            WorkKind::Memset => format::WorkKind::Memset,
            WorkKind::Other => format::WorkKind::Other,
        },
        facts: work
            .facts
            .iter()
            .map(|(name, value)| format::Fact { name, value: tree(api, value) })
            .collect(),
    }
}

fn table<'a>(api: &'a Api, table: &'a Table) -> format::Table<'a> {
    format::Table {
        c_name: table.c_name(api),
        name: &table.name,
        getter: table.getter_c_name(api),
        functions: table.slots.iter().map(|id| api[*id].item.c_name.as_str()).collect(),
    }
}
