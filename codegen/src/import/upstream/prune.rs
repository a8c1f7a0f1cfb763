//! Takes out of a spec what the resolver has passed over with a warning: our own dialect would refuse it.

use crate::model::{self, Api};
use crate::read::syntax::{Map, Member, Spec, Text};
use crate::source::Span;
use std::collections::HashMap;

pub fn prune(spec: &mut Spec, api: &Api) {
    // Names repeat across sections, and the two readings of the spec agree on places.
    let key = |name: &Text| (name.span, name.value.clone());
    let item_key = |item: &model::Item| -> (Span, String) { (item.span, item.name.clone()) };
    let functions: HashMap<_, _> = api.functions.iter().map(|it| (item_key(&it.item), it)).collect();
    let fields: HashMap<_, _> = api.types.iter().map(|it| (item_key(&it.item), it.fields())).collect();
    for (_, topic) in &mut spec.topics.0 {
        for (name, function) in &mut topic.functions.0 {
            let Some(resolved) = functions.get(&key(name)) else { continue };
            prune_members(&mut function.params, &resolved.params);
            for (_, conditions) in &mut function.rules.0 {
                conditions.0.retain(|text| resolved.rules.iter().any(|rule| rule.text == **text));
            }
            function.rules.0.retain(|(_, conditions)| !conditions.0.is_empty());
        }
        let structs = topic.structs.0.iter_mut().map(|(name, it)| (name, &mut it.fields));
        for (name, written) in
            structs.chain(topic.unions.0.iter_mut().map(|(name, it)| (name, &mut it.fields)))
        {
            prune_members(written, fields.get(&key(name)).copied().unwrap_or_default());
        }
    }
}

fn prune_members(written: &mut Map<Member>, resolved: &[model::Member]) {
    for (name, member) in &mut written.0 {
        let Some(kept) = resolved.iter().find(|kept| kept.name == **name) else { continue };
        member.extent.take_if(|_| kept.extent.is_none());
        member.written.take_if(|_| kept.written.is_none());
        member.typed_by.take_if(|_| kept.typed_by.is_none());
        member.tagged_by.take_if(|_| kept.tagged_by.is_none());
        member.total_of.take_if(|_| kept.total_of.is_none());
        member.data_of.take_if(|_| kept.data_of.is_none());
        member.when.take_if(|_| kept.when.is_none());
        member.owns.take_if(|owns| kept.owns != owns.value);
        member.bounds.0.retain(|_| kept.bounds.is_some());
    }
}
