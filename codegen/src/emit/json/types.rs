//! The definitions of types, with their layouts.

use super::api::{implementer, item};
use super::format::{self, AnswerForm, PrimitiveClass};
use super::{expressions, members};
use crate::model::{Api, CType, Enum, Enumerator, Layouts, Primitive, TopicId, Type, TypeId, TypeKind};
use crate::plan::{Life, Plan};

pub fn primitives() -> Vec<format::Primitive> {
    let described = |primitive: Primitive| format::Primitive {
        name: primitive.name(),
        c_name: primitive.c_name(),
        class: match (primitive, primitive.range()) {
            (_, Some(range)) if *range.start() < 0 => PrimitiveClass::Signed,
            (_, Some(_)) => PrimitiveClass::Unsigned,
            (Primitive::Bool | Primitive::Bool8, None) => PrimitiveClass::Bool,
            (Primitive::Char, None) => PrimitiveClass::Char,
            (_, None) => PrimitiveClass::Float,
        },
        size: primitive.size(),
    };
    Primitive::all().map(described).collect()
}

pub fn definitions<'a>(plan: &Plan<'a>) -> Vec<format::TypeDefinition<'a>> {
    let api = plan.api;
    let layouts = Layouts::new(api);
    let definition = |id: TypeId| {
        let layout = layouts.of(&CType::Named(id));
        let (item, kind) = (item(api, &api[id].item), kind(plan, &layouts, id));
        format::TypeDefinition { item, size: layout.size, align: layout.align, kind }
    };
    api.declaration_order().into_iter().map(definition).collect()
}

fn kind<'a>(plan: &Plan<'a>, layouts: &Layouts, id: TypeId) -> format::TypeKind<'a> {
    let api = plan.api;
    let c_names = |ids: &[TypeId]| ids.iter().map(|id| api[*id].item.c_name.as_str()).collect();
    match &api[id].kind {
        TypeKind::Alias(target) => format::TypeKind::Alias { ty: members::value_type(api, target) },
        TypeKind::Handle(handle) => format::TypeKind::Handle {
            life: life(plan.types.life(id)),
            invalid: Some(&api[handle.invalid].item.c_name),
            keeps: c_names(&handle.keeps),
            implemented_by: implementer(handle.implemented_by),
        },
        TypeKind::Enum(enumeration) => enum_kind(api, enumeration, api[id].item.topic),
        TypeKind::Struct(structure) => format::TypeKind::Struct {
            base: structure.base.map(|base| api[base].item.c_name.as_str()),
            tag: structure.tag.map(|tag| api[tag].item.c_name.as_str()),
            extends: c_names(&structure.extends),
            fields: fields(api, layouts, id),
            rules: expressions::rules(api, &structure.rules),
        },
        TypeKind::Union(_) => format::TypeKind::Union { fields: fields(api, layouts, id) },
        TypeKind::Callback(callback) => format::TypeKind::Callback {
            params: members::all(api, &callback.params),
            returns: members::returned(api, callback.returns.as_ref()),
            once: callback.once,
        },
    }
}

fn life(life: Life) -> format::Life {
    match life {
        Life::Counted { retain, release } => {
            format::Life::Counted { retain: &retain.item.c_name, release: &release.item.c_name }
        }
        Life::Unique { release } => format::Life::Unique { release: &release.item.c_name },
        Life::Permanent => format::Life::Permanent,
        Life::Unmanaged => format::Life::Unmanaged,
    }
}

fn fields<'a>(api: &'a Api, layouts: &Layouts, id: TypeId) -> Vec<format::Field<'a>> {
    let placed = api[id].fields().iter().zip(layouts.offsets(id));
    placed
        .map(|(field, offset)| format::Field { member: members::member(api, field), offset: *offset })
        .collect()
}

fn enum_kind<'a>(api: &'a Api, enumeration: &'a Enum, topic: TopicId) -> format::TypeKind<'a> {
    let values = enumeration.values.iter().map(|value| enumerator(api, value, topic)).collect();
    match &enumeration.flags {
        Some(flags) => format::TypeKind::Flags { repr: "u32", accepted: flags.accepted.into(), values },
        None => format::TypeKind::Enum { repr: "i32", values },
    }
}

fn enumerator<'a>(api: &'a Api, value: &'a Enumerator, topic_of_enum: TopicId) -> format::Enumerator<'a> {
    let mut item = item(api, &value.item);
    if value.item.topic == topic_of_enum {
        item.topic = None;
    }
    let answer = |ty: &Type| {
        let (form, ty) = match ty {
            _ if *api.unaliased(ty) == Type::String => {
                (AnswerForm::Text, members::primitive(Primitive::Char))
            }
            Type::Bytes => (AnswerForm::List, members::primitive(Primitive::U8)),
            Type::List(of) => (AnswerForm::List, members::value_type(api, of)),
            _ => (AnswerForm::One, members::value_type(api, ty)),
        };
        format::Answer { form, ty, optional: value.optional, nullable: value.nullable }
    };
    format::Enumerator {
        item,
        value: value.value.into(),
        derived: value.derived,
        answer: value.answer.as_ref().map(answer),
        role: value.role.map(members::role),
    }
}
