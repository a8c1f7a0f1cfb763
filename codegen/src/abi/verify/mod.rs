//! The differences between a spec and a header, given the spec's own header read in the same way.

mod foreign;
mod types;

pub use foreign::compare_foreign;

use crate::read::c_header::{Form, Header, Kind, Origin, Place};
use std::collections::HashSet;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// The header has it, and the spec does not.
    Missing,
    /// The spec has it, and the header does not.
    Extra,
    Differs,
    /// A struct or a union has other fields, but the same size and alignment.
    Fields,
}

#[derive(Debug, Clone)]
pub struct Difference {
    pub change: Change,
    /// Its name in C; `struct TAG` for a type that has no typedef.
    pub name: String,
    pub message: String,
    /// In the header.
    pub place: Option<Place>,
    /// A program that is built with the one may go wrong with a library that is built with the other.
    pub is_abi: bool,
}

struct Comparison<'a> {
    /// The header that is generated from the spec.
    spec: &'a Header,
    real: &'a Header,
    /// The C names that the spec's author wrote. The generated header has others, which the real one may lack.
    written: &'a HashSet<&'a str>,
    found: Vec<Difference>,
}

/// What `real` and the files that belong to it declare otherwise than `spec`, in either direction.
pub fn compare(spec: &Header, real: &Header, written: &HashSet<&str>) -> Vec<Difference> {
    let mut comparison = Comparison { spec, real, written, found: Vec::new() };
    comparison.functions();
    comparison.variables();
    comparison.constants();
    comparison.macros();
    comparison.typedefs();
    comparison.tagged_types();
    comparison.unlinkable();
    comparison.found
}

/// What stands for a macro that has the name of a function or another declaration.
pub fn hiding_macro(name: &str) -> String {
    format!("macro {name}")
}

impl Comparison<'_> {
    fn add(
        &mut self,
        change: Change,
        name: &str,
        origin: Option<&Origin>,
        message: String,
    ) -> &mut Difference {
        let place = origin.map(|origin| origin.place);
        self.found.push_mut(Difference { change, name: name.to_owned(), message, place, is_abi: true })
    }

    fn missing(&mut self, what: &str, name: &str, origin: &Origin) -> &mut Difference {
        self.add(
            Change::Missing,
            name,
            Some(origin),
            format!("the header has the {what} `{name}`, and the spec does not"),
        )
    }

    fn extra(&mut self, what: &str, name: &str) {
        if self.written.contains(name) {
            self.add(
                Change::Extra,
                name,
                None,
                format!("the spec has the {what} `{name}`, and the header does not"),
            );
        }
    }

    fn functions(&mut self) {
        for (name, real) in &self.real.functions {
            match self.spec.functions.get(name) {
                Some(spec) => {
                    for difference in self.signatures(&spec.signature, &real.signature) {
                        self.add(
                            Change::Differs,
                            name,
                            Some(&real.origin),
                            format!("`{name}`: {difference}"),
                        );
                    }
                }
                None if self.real.is_own(&real.origin) => _ = self.missing("function", name, &real.origin),
                None => {}
            }
        }
        for name in self.spec.functions.keys() {
            if !self.real.functions.contains_key(name) && !self.real.unlinkable.contains_key(name) {
                self.extra("function", name);
            }
        }
    }

    fn variables(&mut self) {
        for (name, real) in &self.real.variables {
            match self.spec.variables.get(name) {
                Some(spec) if self.is_same(&spec.ty, &real.ty) => {}
                Some(spec) => {
                    let message = format!("`{name}` is {}", self.both(&spec.ty, &real.ty));
                    self.add(Change::Differs, name, Some(&real.origin), message);
                }
                None if self.real.is_own(&real.origin) => _ = self.missing("variable", name, &real.origin),
                None => {}
            }
        }
        for name in self.spec.variables.keys() {
            if !self.real.variables.contains_key(name) && !self.real.unlinkable.contains_key(name) {
                self.extra("variable", name);
            }
        }
    }

    /// A macro, an enumerator and a `static const` of one name and value are the same constant.
    fn constants(&mut self) {
        for (name, real) in &self.real.constants {
            let Some(spec) = self.spec.constants.get(name) else {
                if self.real.is_own(&real.origin) {
                    self.missing("constant", name, &real.origin);
                }
                continue;
            };
            if !self.real.is_own(&real.origin) && !self.spec.is_own(&spec.origin) {
                continue;
            }
            // The compiler chooses the type of a text and of an enumerator.
            let is_implied = matches!(spec.ty.kind, Kind::Array(..))
                || matches!((&spec.form, &real.form), (Form::Enumerator(_), Form::Enumerator(_)));
            if spec.value != real.value {
                let message =
                    format!("`{name}` is {} in the spec, and {} in the header", spec.value, real.value);
                self.add(Change::Differs, name, Some(&real.origin), message);
            } else if !self.is_same(&spec.ty, &real.ty) && !is_implied {
                let message = format!("`{name}` has the type {}", self.both(&spec.ty, &real.ty));
                let is_pointer = |header: &Header, ty| matches!(header.kind(ty), Kind::Pointer(_));
                self.add(Change::Differs, name, Some(&real.origin), message).is_abi =
                    is_pointer(self.spec, &spec.ty) != is_pointer(self.real, &real.ty);
            }
        }
        for name in self.spec.constants.keys().filter(|name| !self.real.constants.contains_key(*name)) {
            self.extra("constant", name);
        }
    }

    /// Those that are no constants, which only C programs see.
    fn macros(&mut self) {
        let first = self.found.len();
        for (name, real) in self.real.macros.iter().filter(|(_, real)| self.real.is_own(&real.origin)) {
            match self.spec.macros.get(name) {
                Some(spec) if spec.definition == real.definition => {}
                Some(spec) => {
                    let (spec_body, real_body) = (spec.definition.body(), real.definition.body());
                    let message = if spec_body == real_body {
                        format!("the macro `{name}` has other parameters in the spec than in the header")
                    } else {
                        format!(
                            "the macro `{name}` is `{spec_body}` in the spec, and `{real_body}` in the header"
                        )
                    };
                    self.add(Change::Differs, name, Some(&real.origin), message);
                }
                None if self.real.declares(name) => {
                    self.missing("macro", name, &real.origin).name = hiding_macro(name)
                }
                None => _ = self.missing("macro", name, &real.origin),
            }
        }
        for name in self.spec.macros.keys() {
            if !self.real.macros.contains_key(name) && !self.real.constants.contains_key(name) {
                self.extra("macro", name);
            }
        }
        self.found[first..].iter_mut().for_each(|difference| difference.is_abi = false);
    }

    fn unlinkable(&mut self) {
        for (name, real) in &self.real.unlinkable {
            if self.written.contains(name.as_str()) && !self.spec.macros.contains_key(name) {
                let message = format!("the spec has `{name}`, but in the header {}", real.reason);
                self.add(Change::Differs, name, Some(&real.origin), message);
            } else if self.real.is_own(&real.origin) && !self.spec.unlinkable.contains_key(name) {
                let message = format!("the header has `{name}`, which no spec can have: {}", real.reason);
                self.add(Change::Missing, name, Some(&real.origin), message).is_abi = false;
            }
        }
    }
}
