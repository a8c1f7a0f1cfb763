//! The kind of handle that a function belongs to, and the name that it wishes for there.

use super::{Passing, Returned, Signature, Slot, Types, Value, namer};
use crate::model::names::{self, words};
use crate::model::{Function, Ownership, TypeId};

/// Words that end the name of a handle's type, and that functions leave off: `device_id` in `GetDeviceInfo`.
const ENDINGS: [&str; 6] = ["id", "t", "handle", "ref", "ptr", "h"];

/// The owner, if any, and the name.
pub type Home = (Option<TypeId>, String);

impl Types<'_> {
    /// `name` in snake case, with a plural abbreviation as one word: `GetPlatformIDs` gives `get_platform_ids`.
    pub(super) fn snake(&self, name: &str) -> String {
        if self.is_former {
            return names::snake(name);
        }
        let mut joined = String::new();
        let mut previous = "";
        for word in words(name) {
            let is_plural = matches!(word.as_bytes(), [b'B'..=b'Z', b's'])
                && previous.ends_with(|c: char| c.is_ascii_uppercase())
                && previous.as_bytes().as_ptr_range().end == word.as_ptr();
            if !is_plural && !joined.is_empty() {
                joined.push('_');
            }
            joined.push_str(word);
            previous = word;
        }
        joined.to_ascii_lowercase()
    }

    /// `name`, which is in snake case, without the words that say what `kind` says already.
    pub(super) fn without_kind(&self, name: &str, kind: TypeId) -> String {
        let kind = self.snake(&self.api[kind].item.name);
        let mut kind: Vec<_> = kind.split('_').collect();
        while kind.len() > 1 && kind.last().is_some_and(|word| ENDINGS.contains(word)) {
            kind.pop();
        }
        let name: Vec<_> = name.split('_').collect();
        let whole = name.windows(kind.len()).position(|run| run == kind).map(|at| at..at + kind.len());
        // A `command_queue` is called `queue` too, at the start of a name.
        let short = (name.first() == kind.last()).then_some(0..1);
        match whole.or(short) {
            Some(run) if run.len() < name.len() => [&name[..run.start], &name[run.end..]].concat().join("_"),
            _ => name.join("_"),
        }
    }
}

/// A released function stays where it is, even if a later kind of handle fits its name better.
pub fn of(types: &Types, function: &Function, signature: &Signature, returned: &Returned) -> Home {
    let (api, c_name) = (types.api, &function.item.c_name);
    let name = types.snake(&function.item.qualified_name(api));
    let first = signature.slots.first();
    let mut homes = Vec::new();
    if api.library.is_some() {
        let kinds = [first.and_then(taken_handle), made_handle(signature, returned)];
        homes.extend(kinds.into_iter().flatten().map(|kind| (Some(kind), types.without_kind(&name, kind))));
        homes.push((None, name));
    } else {
        homes.extend(namesakes(types, function).into_iter().map(|(kind, name)| (Some(kind), name)));
        homes.push((first.and_then(required_handle), name));
    }

    let locked_owner = api.released.any_name_of(c_name).map(|name| namer::split(name).0);
    let was_home = |(kind, _): &Home| match locked_owner {
        Some(locked) => kind.map(|kind| types.name(kind)).as_deref() == locked,
        None => api.released.has(c_name) && kind.is_none_or(|kind| api.released.has(&api[kind].item.c_name)),
    };
    homes.swap_remove(homes.iter().position(was_home).unwrap_or(0))
}

pub fn required_handle(slot: &Slot) -> Option<TypeId> {
    match slot.passing {
        Passing::One(Value::Handle(kind)) if !slot.member.optional => Some(kind),
        _ => None,
    }
}

fn taken_handle(slot: &Slot) -> Option<TypeId> {
    if let Passing::Surrendered(kind) = slot.passing { Some(kind) } else { required_handle(slot) }
}

/// The kind of handle that the function is a constructor of.
fn made_handle(signature: &Signature, returned: &Returned) -> Option<TypeId> {
    let made = |slot: &Slot| match slot.passing {
        Passing::Output(Value::Handle(kind)) if slot.member.owns == Ownership::New => Some(kind),
        _ => None,
    };
    returned.made().or_else(|| signature.slots.iter().find_map(made))
}

/// The kinds of handle that a function is named after, the best first, each with the rest of its name:
/// `QueueFinish` gives `queue` and `finish`. Then come the kinds whose names end with the function's class.
fn namesakes(types: &Types, function: &Function) -> Vec<(TypeId, String)> {
    let (name, class) = (types.snake(&function.item.name), names::snake(&function.class));
    let rest = |start: &str| Some(name.strip_prefix(start)?.strip_prefix('_')?.to_owned());
    let kinds = types.handles_in(&types.api[function.item.topic].namespace);

    let mut found: Vec<_> = kinds.iter().filter_map(|(kind, name)| Some((*kind, rest(name)?))).collect();
    found.sort_by_key(|(_, rest)| rest.len());
    if let Some(rest) = rest(&class) {
        let ending = format!("_{class}");
        let mut of_class: Vec<_> = kinds.iter().filter(|(_, name)| name.ends_with(&ending)).collect();
        of_class.sort_by_key(|(_, name)| name.len());
        found.extend(of_class.into_iter().map(|(kind, _)| (*kind, rest.clone())));
    }
    found
}
