//! Syntax back to data, in its shortest form.

use super::syntax::{List, Map};
use crate::source::Spanned;
use serde::{Serialize, Serializer};

/// The value of a record's key.
pub trait Field {
    /// Whether it says more than leaving the key out would.
    fn is_written(&self) -> bool;
}

impl Field for bool {
    fn is_written(&self) -> bool {
        *self
    }
}

impl<T> Field for Option<T> {
    fn is_written(&self) -> bool {
        self.is_some()
    }
}

impl<T> Field for List<T> {
    fn is_written(&self) -> bool {
        !self.0.is_empty()
    }
}

impl<T> Field for Map<T> {
    fn is_written(&self) -> bool {
        !self.0.is_empty()
    }
}

impl<T: Serialize> Serialize for Spanned<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

impl<T: Serialize> Serialize for List<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0.as_slice() {
            [only] => only.serialize(serializer),
            items => items.serialize(serializer),
        }
    }
}

impl<T: Serialize> Serialize for Map<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}
