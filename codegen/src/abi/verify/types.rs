//! Whether a type of the spec's is one of the header's, as the C compiler would judge.

use super::{Change, Comparison};
use crate::read::c_header::{Field, Header, Kind, Signature, Tagged, Type};
use std::collections::HashMap;

impl Comparison<'_> {
    /// Types of one name count as the same here, so that a difference is told once, where the name is defined.
    pub(super) fn is_same(&self, spec: &Type, real: &Type) -> bool {
        if matches!(spec.kind, Kind::Typedef(_)) && spec == real {
            return true;
        }
        let (spec, real) = (self.spec.resolved(spec), self.real.resolved(real));
        let is_same_kind = match (&spec.kind, &real.kind) {
            (Kind::Pointer(spec), Kind::Pointer(real)) => self.is_same(spec, real),
            (Kind::Array(spec, spec_length), Kind::Array(real, real_length)) => {
                spec_length.unwrap_or(0) == real_length.unwrap_or(0) && self.is_same(spec, real)
            }
            (Kind::Function(spec), Kind::Function(real)) => self.signatures(spec, real).is_empty(),
            (Kind::Tagged(spec), Kind::Tagged(real)) => {
                self.is_same_tagged(&self.spec.tagged[*spec], &self.real.tagged[*real])
            }
            // An enum is compatible with the integer that holds it.
            (Kind::Scalar(spec), Kind::Tagged(real)) => self.real.tagged[*real].integer == Some(spec),
            (Kind::Tagged(spec), Kind::Scalar(real)) => self.spec.tagged[*spec].integer == Some(real),
            (spec, real) => spec == real,
        };
        is_same_kind && spec.qualifiers() == real.qualifiers()
    }

    fn is_same_tagged(&self, spec: &Tagged, real: &Tagged) -> bool {
        if names(real).next().is_none() {
            return spec.keyword == real.keyword
                && spec.layout == real.layout
                && self.fields(spec, real).is_empty();
        }
        names(spec).any(|name| names(real).any(|other| other == name))
    }

    /// "`A` in the spec, and `B` in the header"
    pub(super) fn both(&self, spec: &Type, real: &Type) -> String {
        format!("{} in the spec, and {} in the header", shown(self.spec, spec), shown(self.real, real))
    }

    pub(super) fn signatures(&self, spec: &Signature, real: &Signature) -> Vec<String> {
        let mut found = Vec::new();
        if !self.is_same(&spec.returns, &real.returns) {
            found.push(format!("it returns {}", self.both(&spec.returns, &real.returns)));
        }
        if spec.is_variadic != real.is_variadic {
            let side = if spec.is_variadic { "spec" } else { "header" };
            found.push(format!("it is variadic only in the {side}"));
        }
        if spec.params.len() != real.params.len() {
            let (spec, real) = (spec.params.len(), real.params.len());
            found.push(format!("its parameters number {spec} in the spec, and {real} in the header"));
            return found;
        }
        for (index, (spec, real)) in spec.params.iter().zip(&real.params).enumerate() {
            if !self.is_same(&self.spec.decayed(&spec.ty), &self.real.decayed(&real.ty)) {
                let name =
                    spec.name.as_ref().map_or_else(|| (index + 1).to_string(), |name| format!("`{name}`"));
                found.push(format!("the parameter {name} is {}", self.both(&spec.ty, &real.ty)));
            }
        }
        found
    }

    pub(super) fn typedefs(&mut self) {
        for (name, real) in &self.real.typedefs {
            let Some(spec) = self.spec.typedefs.get(name) else {
                if self.real.is_own(&real.origin) {
                    self.missing("type", name, &real.origin);
                }
                continue;
            };
            let mut found = Vec::new();
            if let (Some(spec), Some(real)) = (pointed_signature(&spec.ty), pointed_signature(&real.ty)) {
                found = self.signatures(spec, real).into_iter().map(|it| format!("`{name}`: {it}")).collect();
            } else if !self.is_same(&spec.ty, &real.ty) {
                found.push(format!("`{name}` is {}", self.both(&spec.ty, &real.ty)));
            } else if let (Some(spec_layout), Some(real_layout)) = (spec.layout, real.layout)
                && spec_layout.align != real_layout.align
                && !matches!(real.ty.kind, Kind::Typedef(_))
                && !matches!(real.ty.kind, Kind::Tagged(index) if self.real.tagged[index].layout == real.layout)
            {
                let (spec, real) = (spec_layout.align, real_layout.align);
                found.push(format!("`{name}` is aligned to {spec} in the spec, and to {real} in the header"));
            }
            for message in found {
                self.add(Change::Differs, name, Some(&real.origin), message);
            }
        }
        for name in self.spec.typedefs.keys().filter(|name| !self.real.typedefs.contains_key(*name)) {
            self.extra("type", name);
        }
    }

    pub(super) fn tagged_types(&mut self) {
        let (spec_types, real_types) = (by_name(self.spec), by_name(self.real));
        for real in &self.real.tagged {
            let (Some(origin), Some(name)) = (&real.origin, names(real).next()) else { continue };
            let spec = names(real).find_map(|name| spec_types.get(&name));
            if let Some(tag) = real.tag_name().filter(|tag| !spec_types.contains_key(tag))
                && self.real.is_own(origin)
                // Of a type that is missing altogether, the typedef has been told.
                && (spec.is_some() || real.typedefs.is_empty())
            {
                self.missing("type", &tag, origin).is_abi = spec.is_none() && !real.fields.is_empty();
            }
            let is_own = |spec: &&&Tagged| {
                spec.origin.as_ref().is_some_and(|it| self.spec.is_own(it)) || self.real.is_own(origin)
            };
            let Some(spec) = spec.filter(is_own) else { continue };
            let (change, found) = self.contents(spec, real);
            for difference in found {
                self.add(change, &name, Some(origin), format!("`{name}`: {difference}"));
            }
        }
        for spec in self.spec.tagged.iter().filter(|spec| spec.typedefs.is_empty() && spec.layout.is_some()) {
            let is_own = spec.origin.as_ref().is_some_and(|origin| self.spec.is_own(origin));
            if let Some(tag) = spec.tag_name().filter(|tag| is_own && !real_types.contains_key(tag)) {
                self.extra("type", &tag);
            }
        }
    }

    fn contents(&self, spec: &Tagged, real: &Tagged) -> (Change, Vec<String>) {
        if spec.keyword != real.keyword {
            let (spec, real) = (spec.keyword.as_str(), real.keyword.as_str());
            return (
                Change::Differs,
                vec![format!("it is declared `{spec}` in the spec, and `{real}` in the header")],
            );
        }
        let (spec_layout, real_layout) = match (spec.layout, real.layout) {
            (Some(spec), Some(real)) => (spec, real),
            (None, None) => return (Change::Differs, Vec::new()),
            (None, Some(_)) => return (Change::Fields, vec!["it is opaque only in the spec".to_owned()]),
            (Some(_), None) => return (Change::Differs, vec!["it is opaque only in the header".to_owned()]),
        };
        let mut found = self.fields(spec, real);
        let measures = [
            ("size", spec_layout.size, real_layout.size),
            ("alignment", spec_layout.align, real_layout.align),
        ];
        for (measure, spec, real) in measures.into_iter().filter(|(_, spec, real)| spec != real) {
            found.push(format!("its {measure} is {spec} in the spec, and {real} in the header"));
        }
        (if spec_layout == real_layout { Change::Fields } else { Change::Differs }, found)
    }

    fn fields(&self, spec: &Tagged, real: &Tagged) -> Vec<String> {
        let (spec_fields, real_fields) = (labelled(&spec.fields), labelled(&real.fields));
        let mut found = Vec::new();
        let mut shift = 0;
        for (label, real) in &real_fields {
            let Some((_, spec)) = spec_fields.iter().find(|(other, _)| other == label) else {
                found.push(format!("the header has the field {label}, and the spec does not"));
                continue;
            };
            if let Some((spec, real)) = self.nameless(&spec.ty, &real.ty) {
                let (_, inner) = self.contents(spec, real);
                found.extend(
                    inner.into_iter().map(|difference| format!("in the field {label}, {difference}")),
                );
            } else if !self.is_same(&spec.ty, &real.ty) {
                found.push(format!("the field {label} is {}", self.both(&spec.ty, &real.ty)));
            }
            if spec.bits != real.bits {
                let width = |field: &Field| {
                    field.bits.map_or("no bit-field".to_owned(), |bits| format!("of width {bits}"))
                };
                found.push(format!(
                    "the field {label} is {} in the spec, and {} in the header",
                    width(spec),
                    width(real)
                ));
            }
            // All that follow a field which has moved have moved as far.
            let moved = i128::from(spec.offset) - i128::from(real.offset);
            if moved != 0 && moved != shift {
                found.push(format!(
                    "the field {label} is at {} in the spec, and at {} in the header",
                    offset(spec),
                    offset(real)
                ));
            }
            shift = moved;
        }
        for (label, _) in
            spec_fields.iter().filter(|(label, _)| real_fields.iter().all(|(other, _)| other != label))
        {
            found.push(format!("the spec has the field {label}, and the header does not"));
        }
        found
    }

    /// Both types' definitions, if the header's is a struct or a union that is written out in place.
    fn nameless(&self, spec: &Type, real: &Type) -> Option<(&Tagged, &Tagged)> {
        let (Kind::Tagged(spec), Kind::Tagged(real)) = (self.spec.kind(spec), &real.kind) else {
            return None;
        };
        let real = &self.real.tagged[*real];
        names(real).next().is_none().then_some((&self.spec.tagged[*spec], real))
    }
}

/// All that C calls it, its main name first.
fn names(tagged: &Tagged) -> impl Iterator<Item = String> {
    tagged.typedef().into_iter().chain(&tagged.typedefs).cloned().chain(tagged.tag_name())
}

fn by_name(header: &Header) -> HashMap<String, &Tagged> {
    header.tagged.iter().flat_map(|tagged| names(tagged).map(move |name| (name, tagged))).collect()
}

fn pointed_signature(ty: &Type) -> Option<&Signature> {
    let Kind::Pointer(to) = &ty.kind else { return None };
    if let Kind::Function(signature) = &to.kind { Some(signature) } else { None }
}

/// Each field with what a message calls it.
fn labelled(fields: &[Field]) -> Vec<(String, &Field)> {
    let mut nameless = 0;
    let mut label = |field: &Field| match &field.name {
        Some(name) => format!("`{name}`"),
        None => {
            nameless += 1;
            format!("without a name (number {nameless})")
        }
    };
    fields.iter().map(|field| (label(field), field)).collect()
}

fn offset(field: &Field) -> String {
    if field.bits.is_some() { format!("bit {}", field.offset) } else { format!("byte {}", field.offset / 8) }
}

/// `ty` as it is written, and what that stands for if it is a typedef.
fn shown(header: &Header, ty: &Type) -> String {
    let (written, resolved) = (header.declare(ty, ""), header.declare(&header.resolved(ty), ""));
    if written == resolved { format!("`{written}`") } else { format!("`{written}` (`{resolved}`)") }
}
