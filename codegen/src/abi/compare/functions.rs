//! Changes to functions: their ids and their signatures.

use super::Comparison;
use super::decisions::UNFINISHED;
use crate::abi::facts::Key;
use crate::abi::lock::{Lock, Signature};
use std::collections::HashMap;

impl Comparison<'_> {
    pub(super) fn functions(&mut self) {
        let (old, new) = (self.old, self.new);
        let loss = "programs that call it no longer load";
        let ids = |lock: &Lock| {
            lock.function_names()
                .map(|name| (name.to_owned(), lock.function_ids.get(name).copied()))
                .collect()
        };
        for (name, before, now) in self.kept("function", &ids(old), &ids(new), loss) {
            if let (Some(before), Some(now)) = (before, now)
                && before != now
            {
                let change = format!("the id of `{name}` was {before}, and is now {now}");
                self.breaking(name, change, "adapters and tools know it by its id");
            }
        }
        let given = old.function_ids.iter().map(|(name, id)| (id, name));
        let owners: HashMap<_, _> = given.chain(&old.retired_ids).collect();
        for (name, id) in new.function_ids.iter().filter(|(name, id)| old.function_ids.get(*name) != Some(id))
        {
            if let Some(owner) = owners.get(id) {
                let change = format!("`{name}` takes the id {id}, which was that of `{owner}`");
                self.breaking(name, change, "older adapters and tools take it for that function");
            }
        }
        for (name, before) in &old.functions {
            if let Some(now) = new.functions.get(name) {
                self.signature(name, before, now);
            }
        }
    }

    pub(super) fn signature(&mut self, name: &str, before: &Signature, now: &Signature) {
        self.retyped(name, None, &format!("the result of `{name}`"), &before.returns, &now.returns);
        let (had, has) = (before.params.len(), now.params.len());
        if had != has {
            let gained = now.params.keys().find(|param| !before.params.contains_key(*param));
            let lost = before.params.keys().find(|param| !now.params.contains_key(*param));
            let (verb, param) = if has > had { ("gains", gained) } else { ("loses", lost) };
            let change = format!("`{name}` {verb} the parameter `{}`", param.map_or("", String::as_str));
            self.breaking(name, change, "older callers pass the old arguments").member = param.cloned();
            return;
        }
        for ((was, old_type), (param, new_type)) in before.params.iter().zip(&now.params) {
            if was != param && before.params.contains_key(param) {
                let change = format!("the parameter `{param}` of `{name}` has taken the place of `{was}`");
                self.breaking(name, change, "older callers keep the old order").member = Some(param.clone());
                return;
            }
            if was != param {
                let change = format!("the parameter `{was}` of `{name}` is renamed `{param}`");
                let change = if self.old.callbacks.contains_key(name) {
                    self.compatible(name, change, "no program names it")
                } else if self.old.facts_of(name).has(Key::Unfinished) {
                    self.compatible(name, change, UNFINISHED.1)
                } else {
                    self.breaking(name, change, "Python's keywords and the parameter block have its name")
                };
                change.member = Some(param.clone());
            }
            self.retyped(
                name,
                Some(param),
                &format!("the parameter `{param}` of `{name}`"),
                old_type,
                new_type,
            );
        }
    }
}
