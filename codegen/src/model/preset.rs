//! Constants that are structs.

use super::{EnumeratorId, Item, Member, TypeId};

#[derive(Debug, Clone)]
pub struct Preset {
    pub item: Item,
    pub structure: TypeId,
    /// By the name of the field. The others are zero, but for tags.
    pub values: Vec<(String, PresetValue)>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum PresetValue {
    Bool(bool),
    Integer(i128),
    /// It is finite.
    Float(f64),
    /// One enumerator, or the flags that are set: at least one.
    Enumerators(Vec<EnumeratorId>),
}

impl Preset {
    pub fn value_of(&self, field: &Member) -> Option<&PresetValue> {
        self.values.iter().find(|(name, _)| *name == field.name).map(|(_, value)| value)
    }
}
