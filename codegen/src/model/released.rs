//! What the lock has given out already, so that nothing which comes later takes its names.

use std::collections::{BTreeMap, HashSet};

#[derive(Debug, Clone, Default)]
pub struct Released {
    /// The C names of the items that the lock has.
    pub items: HashSet<String>,
    /// Each subject's name in the bindings, such as `Store.key_count`. A lock of format 1 has none.
    pub names: BTreeMap<String, String>,
}

impl Released {
    pub fn has(&self, c_name: &str) -> bool {
        self.items.contains(c_name)
    }

    pub fn name(&self, subject: &str) -> Option<&str> {
        self.names.get(subject).map(String::as_str)
    }

    /// The name of the function's method, or of the method for one of its queries.
    pub fn any_name_of(&self, function: &str) -> Option<&str> {
        // A dot sorts before all that a C name has, so the function's subjects come first.
        let (subject, name) = self.names.range(function.to_owned()..).next()?;
        (subject.split('.').next() == Some(function)).then_some(name.as_str())
    }
}
