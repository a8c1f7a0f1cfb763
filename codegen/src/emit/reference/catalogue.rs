//! What is on which page, and what refers to what. It is gathered once, so no page looks through the whole API.

use crate::model::{
    Api, CType, Constant, Direction, Function, Item, Macro, Member, Preset, Returns, TopicId, TypeId,
    TypeKind, Variable, names,
};
use std::collections::HashMap;

pub struct Catalogue<'a> {
    pub api: &'a Api,
    contents: Vec<Contents<'a>>,
    referrers: Vec<Referrers<'a>>,
    /// The entry that describes each C name.
    entries: HashMap<&'a str, &'a Item>,
}

#[derive(Clone, Default)]
pub struct Contents<'a> {
    pub functions: Vec<&'a Function>,
    pub types: Vec<TypeId>,
    pub constants: Vec<&'a Constant>,
    pub variables: Vec<&'a Variable>,
    pub presets: Vec<&'a Preset>,
    pub macros: Vec<&'a Macro>,
}

/// The items that name a type.
#[derive(Clone, Default)]
pub struct Referrers<'a> {
    pub outputs: Vec<&'a Item>,
    pub inputs: Vec<&'a Item>,
    pub extensions: Vec<&'a Item>,
}

impl<'a> Catalogue<'a> {
    pub fn new(api: &'a Api) -> Self {
        let mut catalogue = Self {
            api,
            contents: vec![Contents::default(); api.topics.len()],
            referrers: vec![Referrers::default(); api.types.len()],
            entries: HashMap::new(),
        };
        for function in &api.functions {
            catalogue.add(&function.item, &function.params).functions.push(function);
            if let Some(Returns::Value(ty)) = &function.returns
                && let Some(id) = innermost(&ty.c_type())
            {
                catalogue.referrers[id.0].outputs.push(&function.item);
            }
        }
        for variable in &api.variables {
            catalogue.add(&variable.item, &[]).variables.push(variable);
        }
        api.type_ids().filter(|id| !api[*id].spelling.is_internal).for_each(|id| catalogue.add_type(id));
        for constant in &api.constants {
            catalogue.add(&constant.item, &[]).constants.push(constant);
        }
        for preset in &api.presets {
            catalogue.add(&preset.item, &[]).presets.push(preset);
        }
        for definition in &api.macros {
            catalogue.add(&definition.item, &[]).macros.push(definition);
        }
        catalogue
    }

    pub fn contents(&self, topic: TopicId) -> &Contents<'a> {
        &self.contents[topic.0]
    }

    pub fn referrers(&self, id: TypeId) -> &Referrers<'a> {
        &self.referrers[id.0]
    }

    /// The item under whose heading `c_name` is described: for an enumerator, its enum.
    pub fn entry(&self, c_name: &str) -> Option<&'a Item> {
        self.entries.get(c_name).copied()
    }

    /// `enqueue_usm` gives `Enqueue USM`, if the topic's functions write that word in capitals.
    pub fn title(&self, topic: TopicId) -> String {
        let functions = &self.contents(topic).functions;
        let mut capitals: Vec<_> = functions.iter().flat_map(|each| names::words(&each.item.name)).collect();
        capitals.retain(|word| !word.contains(char::is_lowercase));
        let spelt =
            |word| capitals.iter().copied().find(|its| its.eq_ignore_ascii_case(word)).unwrap_or(word);
        let mut title = self.api[topic].name.split('_').map(spelt).collect::<Vec<_>>().join(" ");
        if let Some(first) = title.get_mut(..1) {
            first.make_ascii_uppercase();
        }
        title
    }

    fn add_type(&mut self, id: TypeId) {
        let definition = &self.api[id];
        let members = definition.as_callback().map_or(definition.fields(), |callback| &callback.params);
        self.add(&definition.item, members).types.push(id);
        match &definition.kind {
            TypeKind::Enum(enumeration) => {
                let values = enumeration.values.iter().map(|value| value.item.c_name.as_str());
                self.entries.extend(values.map(|name| (name, &definition.item)));
            }
            TypeKind::Struct(structure) => {
                structure
                    .extends
                    .iter()
                    .for_each(|head| self.referrers[head.0].extensions.push(&definition.item));
            }
            _ => {}
        }
    }

    /// Returns the contents of the item's page, for it to be added to.
    fn add(&mut self, item: &'a Item, members: &[Member]) -> &mut Contents<'a> {
        self.entries.insert(&item.c_name, item);
        for member in members {
            let Some(id) = innermost(&member.ty.c_type()) else { continue };
            let Referrers { inputs, outputs, .. } = &mut self.referrers[id.0];
            let list = if member.dir == Direction::In { inputs } else { outputs };
            if !list.last().is_some_and(|last| std::ptr::eq(*last, item)) {
                list.push(item);
            }
        }
        &mut self.contents[item.topic.0]
    }
}

/// The named type under any pointers and arrays.
pub fn innermost(ty: &CType) -> Option<TypeId> {
    match ty {
        CType::Named(id) => Some(*id),
        CType::Pointer { to: inner, .. } | CType::Array { of: inner, .. } => innermost(inner),
        CType::Void | CType::Primitive(_) => None,
    }
}
