//! Each item of a spec as it is written, beside what it has been resolved to.

use crate::model::{Api, Function, Member};
use crate::read::syntax::{self, Map, Spec, Text, Topic};
use crate::source::Span;
use std::collections::HashMap;

pub struct Written<'a> {
    pub spec: &'a Spec,
    pub api: &'a Api,
    /// In the order of the files, and within one of the sections.
    pub items: Vec<Item<'a>>,
    pub functions: Vec<(&'a syntax::Function, &'a Function)>,
    /// Those of a group or a base are here once.
    pub members: Vec<(Place, &'a syntax::Member, &'a Member)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind<'a> {
    /// Also a macro or a preset.
    Constant,
    Handle,
    /// Any type but a handle.
    Type,
    /// With the name of its enum.
    Enumerator(&'a str),
    /// Also a formula: neither has a name in C.
    Group,
    Function,
}

/// The keys that all kinds of item share. Those that a kind lacks are `None`.
pub struct Item<'a> {
    pub kind: Kind<'a>,
    pub namespace: &'a str,
    pub name: &'a Text,
    pub doc: &'a Option<Text>,
    pub c_name: &'a Option<Text>,
    pub deprecated: &'a Option<Text>,
    pub safety: &'a Option<Text>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    /// Also a group.
    Function,
    Callback,
    /// A struct or a union.
    Record,
}

impl<'a> Written<'a> {
    pub fn new(spec: &'a Spec, api: &'a Api) -> Self {
        let mut written = Self { spec, api, items: Vec::new(), functions: Vec::new(), members: Vec::new() };
        let lists = crate::check::member_lists(api);
        let members: HashMap<_, _> = lists.flat_map(|members| members.list).map(|it| (it.span, it)).collect();
        let functions: HashMap<_, _> = api.functions.iter().map(|it| (it.item.span, it)).collect();
        for ((_, topic), resolved) in spec.topics.0.iter().zip(&api.topics) {
            written.add_items(topic, &resolved.namespace);
            written.add_members(topic, &members);
            let paired = |(name, syntax): &'a (Text, _)| Some((syntax, *functions.get(&name.span)?));
            written.functions.extend(topic.functions.0.iter().filter_map(paired));
        }
        written
    }

    pub fn topics(&self) -> impl Iterator<Item = &'a Topic> {
        self.spec.topics.0.iter().map(|(_, topic)| topic)
    }

    fn add_items(&mut self, topic: &'a Topic, namespace: &'a str) {
        macro_rules! add {
            ($entries:expr, $kind:expr, $($key:ident),*) => {
                for (name, syntax) in $entries {
                    let (doc, c_name, deprecated, safety) = (&syntax.doc, &None, &None, &None);
                    let bare = Item { kind: $kind, namespace, name, doc, c_name, deprecated, safety };
                    self.items.push(Item { $($key: &syntax.$key,)* ..bare });
                }
            };
        }
        let enums = || topic.enums.0.iter().chain(&topic.flags.0);
        add!(&topic.macros.0, Kind::Constant, c_name);
        add!(&topic.constants.0, Kind::Constant, c_name, deprecated);
        add!(&topic.presets.0, Kind::Constant, c_name, deprecated);
        add!(&topic.aliases.0, Kind::Type, c_name, deprecated, safety);
        add!(&topic.handles.0, Kind::Handle, c_name, deprecated);
        add!(enums().filter(|(_, syntax)| !syntax.extend), Kind::Type, c_name, deprecated);
        for (owner, syntax) in enums() {
            add!(&syntax.values.0, Kind::Enumerator(owner), c_name, deprecated);
        }
        add!(&topic.structs.0, Kind::Type, c_name, deprecated);
        add!(&topic.unions.0, Kind::Type, c_name, deprecated);
        add!(&topic.callbacks.0, Kind::Type, c_name, deprecated);
        add!(&topic.formulas.0, Kind::Group,);
        add!(&topic.groups.0, Kind::Group,);
        add!(&topic.functions.0, Kind::Function, c_name, deprecated, safety);
        add!(&topic.variables.0, Kind::Type, c_name, deprecated);
    }

    fn add_members(&mut self, topic: &'a Topic, resolved: &HashMap<Span, &'a Member>) {
        let mut add = |place, members: &'a Map<syntax::Member>| {
            let paired = |(name, syntax): &'a (Text, _)| Some((place, syntax, *resolved.get(&name.span)?));
            self.members.extend(members.0.iter().filter_map(paired));
        };
        topic.structs.0.iter().for_each(|(_, it)| add(Place::Record, &it.fields));
        topic.unions.0.iter().for_each(|(_, it)| add(Place::Record, &it.fields));
        topic.callbacks.0.iter().for_each(|(_, it)| add(Place::Callback, &it.params));
        topic.groups.0.iter().for_each(|(_, it)| add(Place::Function, &it.params));
        topic.functions.0.iter().for_each(|(_, it)| add(Place::Function, &it.params));
    }
}
