//! Syntax types as JSON Schema.

use super::syntax::{Digits, Direction, EnumStyle, Implementer, Numbering, Ownership, Role, Threads};
use super::syntax::{List, Map, Number, Text, WideNumber};
use crate::source::Spanned;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::json;
use std::borrow::Cow;

/// The schema of a record with these keys, each with its description.
pub(super) fn record(doc: &str, keys: Vec<(&str, &str, Schema)>, has_shorthand: bool) -> Schema {
    let described = |doc: &str, mut schema: Schema| {
        if !doc.is_empty() {
            schema.insert("description".to_owned(), doc.trim().into());
        }
        schema
    };
    let properties =
        keys.into_iter().map(|(key, doc, schema)| (key.to_owned(), described(doc, schema).into()));
    let types =
        if has_shorthand { json!(["object", "string", "number", "null"]) } else { json!(["object", "null"]) };
    let schema = json_schema!({
        "type": types,
        "properties": properties.collect::<serde_json::Map<_, _>>(),
        "additionalProperties": false,
    });
    described(doc, schema)
}

macro_rules! inline_schemas {
    ($($(for<$item:ident>)? ($ty:ty) => |$generator:pat_param| $schema:expr;)*) => {$(
        impl$(<$item: JsonSchema>)? JsonSchema for $ty {
            fn inline_schema() -> bool {
                true
            }

            fn schema_name() -> Cow<'static, str> {
                std::any::type_name::<Self>().into()
            }

            fn json_schema($generator: &mut SchemaGenerator) -> Schema {
                $schema
            }
        }
    )*};
}

inline_schemas! {
    (Text) => |_| json_schema!({ "type": ["string", "number", "boolean", "null"] });
    (Number) => |_| json_schema!({ "type": ["integer", "string"] });
    (WideNumber) => |generator| generator.subschema_for::<Number>();
    (Spanned<Digits>) => |generator| generator.subschema_for::<Digits>();
    (Spanned<Direction>) => |generator| generator.subschema_for::<Direction>();
    (Spanned<Ownership>) => |generator| generator.subschema_for::<Ownership>();
    (Spanned<Implementer>) => |generator| generator.subschema_for::<Implementer>();
    (Spanned<EnumStyle>) => |generator| generator.subschema_for::<EnumStyle>();
    (Spanned<Numbering>) => |generator| generator.subschema_for::<Numbering>();
    (Spanned<Threads>) => |generator| generator.subschema_for::<Threads>();
    (Spanned<Role>) => |generator| generator.subschema_for::<Role>();
    for<T> (List<T>) => |generator| {
        let item = generator.subschema_for::<T>();
        json_schema!({ "anyOf": [item, { "type": "array", "items": item }] })
    };
    for<T> (Map<T>) => |generator| {
        json_schema!({ "type": ["object", "null"], "additionalProperties": generator.subschema_for::<T>() })
    };
}
