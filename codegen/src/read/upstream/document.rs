//! Upstream's YAML documents as typed records.

use crate::model::Version;
use crate::read::syntax::Text;
use crate::source::Spanned;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Kind {
    Header,
    Macro,
    Typedef,
    Handle,
    Enum,
    Struct,
    Union,
    /// A constant that is a struct.
    Preset,
    Callback,
    Function,
    Class,
    /// It has no part in the C API.
    #[default]
    Ignored,
}

impl Kind {
    pub fn is_in_c(self) -> bool {
        !matches!(self, Self::Header | Self::Class | Self::Ignored)
    }

    pub fn is_type(self) -> bool {
        matches!(
            self,
            Self::Typedef | Self::Handle | Self::Enum | Self::Struct | Self::Union | Self::Callback
        )
    }
}

#[derive(Debug, Default)]
pub struct Document {
    pub kind: Kind,
    /// In C. A function's includes its class.
    pub name: Text,
    pub description: Text,
    pub details: Vec<Text>,
    pub class: Option<Text>,
    pub version: Option<Spanned<Version>>,
    pub ordinal: Option<i64>,
    /// A function's id, in the releases before the registry.
    pub id: Option<Spanned<i64>>,
    pub condition: Option<Text>,
    /// A macro's body, or the type that a typedef or a handle stands for.
    pub value: Option<Text>,
    /// A macro's body where its condition does not hold.
    pub other_value: Option<Text>,
    pub base: Option<Text>,
    pub return_type: Option<Text>,
    pub loader_only: bool,
    pub extend: bool,
    /// Its enumerators are queries.
    pub typed: bool,
    /// Parameters or fields.
    pub members: Vec<Item>,
    pub enumerators: Vec<Item>,
    pub outcomes: Vec<Outcome>,
}

/// A parameter, a field or an enumerator.
#[derive(Debug, Default)]
pub struct Item {
    pub name: Text,
    pub description: Text,
    /// With any array lengths, which upstream may write after the name.
    pub ty: Text,
    /// An enumerator's, or that of a field in a preset.
    pub value: Option<Text>,
    /// An enumerator's name in C.
    pub c_name: String,
    /// For a union's member, the enumerator that selects it.
    pub tag: Option<Text>,
    /// An enumerator that is not emitted, though it takes a value.
    pub is_draft: bool,
}

/// An entry of `returns`.
#[derive(Debug)]
pub struct Outcome {
    pub result: Text,
    pub conditions: Vec<Text>,
}

impl Document {
    /// Its class without the namespace: `Queue`.
    pub fn class_in(&self, namespace: &str) -> &str {
        self.class.as_ref().map_or("", |class| class.strip_prefix(namespace).unwrap_or(class))
    }

    pub fn paragraphs(&self) -> impl Iterator<Item = &Text> {
        std::iter::once(&self.description).chain(&self.details)
    }
}
