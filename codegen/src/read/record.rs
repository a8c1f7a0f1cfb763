//! One definition of a record gives its struct, its reader, its writer and its schema.

/// Defines structs that are written as mappings whose keys are all optional. `#[shorthand(key)]` lets
/// the value of that key stand for the whole record, and `#[decode(function)]` reads a key in a way of its own.
macro_rules! records {
    ($(
        $(#[doc = $doc:literal])*
        $(#[shorthand($shorthand:ident)])?
        pub struct $name:ident {
            $($(#[doc = $field_doc:literal])* $(#[decode($decode:ident)])? pub $field:ident: $ty:ty,)*
        }
    )*) => {$(
        $(#[doc = $doc])*
        #[derive(Debug, Clone, Default)]
        pub struct $name {
            $($(#[doc = $field_doc])* pub $field: $ty,)*
        }

        const _: () = {
            use $crate::read::{decode::*, encode::*, record::key, schema, yaml::Node};

            const SHORTHAND: &[&str] = &[$(key(stringify!($shorthand)))?];

            impl Decode for $name {
                fn decode(node: &Node, diagnostics: &mut $crate::diagnostic::Diagnostics) -> Option<Self> {
                    const KEYS: &[&str] = &[$(key(stringify!($field))),*];
                    let mut record = Self::default();
                    fields(node, KEYS, SHORTHAND.first().copied(), diagnostics, &mut |name, value, diagnostics| {
                        $(if name == key(stringify!($field)) {
                            let decode = $crate::read::record::decoder!($($decode)?);
                            record.$field = decode(value, diagnostics).unwrap_or_default();
                        })*
                    });
                    Some(record)
                }
            }

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    use serde::ser::SerializeMap;
                    let written = [$(self.$field.is_written()),*].into_iter().filter(|is| *is).count();
                    $(if written == 1 && self.$shorthand.is_written() {
                        return self.$shorthand.serialize(serializer);
                    })?
                    let mut map = serializer.serialize_map(Some(written))?;
                    $(if self.$field.is_written() {
                        map.serialize_entry(key(stringify!($field)), &self.$field)?;
                    })*
                    map.end()
                }
            }

            impl schemars::JsonSchema for $name {
                fn schema_name() -> std::borrow::Cow<'static, str> {
                    stringify!($name).into()
                }

                fn json_schema(generator: &mut schemars::SchemaGenerator) -> schemars::Schema {
                    let keys = [$(
                        (key(stringify!($field)), concat!($($field_doc),*), generator.subschema_for::<$ty>())
                    ),*];
                    schema::record(concat!($($doc),*), keys.into(), !SHORTHAND.is_empty())
                }
            }
        };
    )*};
}

macro_rules! decoder {
    () => {
        Decode::decode
    };
    ($function:ident) => {
        $function
    };
}

pub(super) use {decoder, records};

/// The key that a field is written as: `r#type` is `type`.
pub(super) const fn key(field: &'static str) -> &'static str {
    match field.as_bytes() {
        [b'r', b'#', ..] => field.split_at(2).1,
        _ => field,
    }
}
