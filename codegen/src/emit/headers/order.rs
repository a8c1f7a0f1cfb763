//! An order in which C can declare the types, as near to the spec's as it allows.

use crate::model::{Api, CType, TopicId, TypeId, TypeKind};

/// The types to declare ahead of a topic's functions; with no topic, those kept for other headers.
pub type Section = (Option<TopicId>, Vec<TypeId>);

pub struct Order<'a> {
    api: &'a Api,
    visited: Vec<bool>,
    placed: Vec<TypeId>,
    /// Structs and unions that were only pointed to, so that this header must define them somewhere.
    pointed_to: Vec<TypeId>,
}

impl<'a> Order<'a> {
    pub fn new(api: &'a Api) -> Self {
        Self { api, visited: vec![false; api.types.len()], placed: Vec::new(), pointed_to: Vec::new() }
    }

    /// What the header of `namespace` declares that no earlier one did. The API's own header comes
    /// first. Every other includes only that one, so it also has each type that two namespaces use.
    pub fn take_sections(&mut self, namespace: &str) -> Vec<Section> {
        let api = self.api;
        let mut sections = Vec::new();
        for topic in api.topic_ids().filter(|&topic| api[topic].namespace == namespace) {
            api.type_ids().filter(|&id| api[id].item.topic == topic).for_each(|id| self.place(id));
            api.functions_of(topic).flat_map(|each| each.parts(api)).for_each(|ty| self.require(&ty, false));
            for variable in api.variables.iter().filter(|variable| variable.item.topic == topic) {
                self.require(&variable.ty.c_type(), false);
                variable.declared.iter().for_each(|ty| self.require(&ty.c_type(), false));
            }
            sections.push((Some(topic), std::mem::take(&mut self.placed)));
        }
        if namespace == api.prefix {
            self.place_borrowed();
        }
        while let Some(id) = self.pointed_to.pop() {
            self.place(id);
        }
        if !self.placed.is_empty() {
            sections.push((None, std::mem::take(&mut self.placed)));
        }
        sections
    }

    /// Places the types that something in another namespace names.
    fn place_borrowed(&mut self) {
        let api = self.api;
        let by_types = api.types.iter().map(|each| (each.item.topic, each.parts()));
        let by_functions = api.functions.iter().map(|each| (each.item.topic, each.parts(api)));
        let by_presets = api.presets.iter().map(|each| (each.item.topic, vec![CType::Named(each.structure)]));
        let by_variables = api.variables.iter().map(|each| (each.item.topic, vec![each.ty.c_type()]));
        let by_constants =
            api.constants.iter().filter_map(|it| Some((it.item.topic, vec![it.ty.as_ref()?.c_type()])));
        for (topic, used) in
            by_types.chain(by_functions).chain(by_presets).chain(by_variables).chain(by_constants)
        {
            for id in used.iter().filter_map(named) {
                if api[api[id].item.topic].namespace != api[topic].namespace {
                    self.place(id);
                }
            }
        }
    }

    fn place(&mut self, id: TypeId) {
        if std::mem::replace(&mut self.visited[id.0], true) {
            return;
        }
        let definition = &self.api[id];
        for part in definition.parts() {
            self.require(&part, !definition.fields().is_empty());
        }
        self.placed.push(id);
    }

    /// Places what a use of `ty` needs. Only a use that needs its size needs a struct's definition.
    fn require(&mut self, ty: &CType, sized: bool) {
        match ty {
            CType::Void | CType::Primitive(_) => {}
            CType::Pointer { to, .. } => self.require(to, false),
            CType::Array { of, .. } => self.require(of, true),
            CType::Named(id) => match &self.api[*id].kind {
                TypeKind::Struct(_) | TypeKind::Union(_) if !sized && !self.api[*id].is_anonymous() => {
                    self.pointed_to.push(*id)
                }
                TypeKind::Alias(target) if sized => {
                    self.place(*id);
                    self.require(&target.c_type(), true);
                }
                _ => self.place(*id),
            },
        }
    }
}

fn named(ty: &CType) -> Option<TypeId> {
    match ty {
        CType::Void | CType::Primitive(_) => None,
        CType::Named(id) => Some(*id),
        CType::Pointer { to: inner, .. } | CType::Array { of: inner, .. } => named(inner),
    }
}
