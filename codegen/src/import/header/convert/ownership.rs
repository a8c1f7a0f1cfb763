//! What a function's name says of the handles that it makes, retains and releases.

use super::{Converter, Definition};
use crate::import::header::naming::Space;
use crate::import::header::survey::Handle;
use crate::import::header::words;
use crate::read::c_header::Signature;

const MAKES: [&str; 6] = ["create", "new", "alloc", "allocate", "open", "init"];
const RETAINS: [&str; 2] = ["retain", "addref"];
/// With only the handle's name beside them, these always end the caller's use of it.
const RELEASES: [&str; 6] = ["release", "unref", "destroy", "free", "delete", "dispose"];
/// These may change who owns a handle, in any function.
const MAY_RELEASE: [&str; 13] = [
    "retain", "release", "unref", "destr", "free", "delete", "dispose", "close", "finaliz", "cleanup",
    "dealloc", "realloc", "discard",
];
/// These may, in a function that takes nothing else.
const MAY_RELEASE_ALONE: [&str; 17] = [
    "fini", "clear", "end", "done", "exit", "term", "quit", "drop", "put", "shutdown", "cancel", "abort",
    "commit", "remove", "deinit", "unload", "dec",
];

pub enum Effect {
    Borrows,
    Retains,
    Releases,
    Unknown,
}

impl<'h> Converter<'_, 'h> {
    /// Only a handle that can be given back is ever said to be the caller's.
    pub(super) fn find_releasable(&mut self) {
        for (c_name, function) in &self.header.functions {
            let name = self.naming.plain_name(self.pattern(Space::Function), c_name);
            for (index, param) in function.signature.params.iter().enumerate() {
                if let Some(handle) = self.survey.handle(&param.ty)
                    && matches!(self.effect(&name, &function.signature, index), Effect::Releases)
                {
                    self.releasable.push(handle);
                }
            }
        }
    }

    /// Whether the function `name` gives its caller a `handle` to release.
    pub(super) fn makes(&self, name: &str, handle: Handle<'h>) -> bool {
        words::has(name, &MAKES) && !words::has(name, &["get"]) && self.releasable.contains(&handle)
    }

    /// Whether the function `name` frees something, and no handle is plainly that.
    pub(super) fn may_free_memory(&self, name: &str, signature: &'h Signature) -> bool {
        let releases = |index| matches!(self.effect(name, signature, index), Effect::Releases);
        words::contains(
            name,
            &["free", "release", "destr", "delete", "dispose", "dealloc", "realloc", "unref"],
        ) && !(0..signature.params.len()).any(releases)
    }

    /// What the function `name` does to the handle that is its parameter `index`.
    pub(super) fn effect(&self, name: &str, signature: &'h Signature, index: usize) -> Effect {
        let name = name.replace("AddRef", "Addref").replace("add_ref", "addref");
        let handles: Vec<_> = signature.params.iter().map(|param| self.survey.handle(&param.ty)).collect();
        let is_named = |at: usize, verbs: &[&str]| {
            let is_only = handles.iter().filter(|other| **other == handles[at]).count() == 1;
            is_only
                && handles[at].is_some_and(|handle| {
                    self.is_named_for(&name, verbs, handle, signature.params.len() == 1)
                })
        };
        if is_named(index, &RETAINS) {
            return Effect::Retains;
        }
        if let Some(released) = (0..handles.len()).find(|&at| is_named(at, &RELEASES)) {
            return if released == index { Effect::Releases } else { Effect::Borrows };
        }
        let ends_alone = signature.params.len() == 1
            && words::lower(&name).iter().any(|word| {
                MAY_RELEASE_ALONE.iter().any(|verb| {
                    word.starts_with(verb) && (verb.len() > 3 || word == verb || word == "decref")
                })
            });
        if ends_alone || words::contains(&name, &MAY_RELEASE) { Effect::Unknown } else { Effect::Borrows }
    }

    /// Whether `name` is one of `verbs` and the name of `handle`, which the function of one parameter may leave out.
    fn is_named_for(&self, name: &str, verbs: &[&str], handle: Handle<'h>, is_alone: bool) -> bool {
        let mut rest = words::lower(name);
        let Some(verb) = rest.iter().position(|word| verbs.contains(&word.as_str())) else { return false };
        rest.remove(verb);
        let noun =
            words::lower(&self.plain_type_name(&Definition::of_handle(handle)).unwrap_or_default()).concat();
        let rest = rest.concat();
        let is_same = rest.strip_suffix("object").unwrap_or(&rest)
            == ["id", "handle"].iter().find_map(|end| noun.strip_suffix(end)).unwrap_or(&noun);
        rest == noun || is_same || rest.is_empty() && is_alone
    }
}
