//! How long each kind of handle lasts, what it keeps alive, and which threads may use it.

use super::{Types, namer};
use crate::model::{Api, Direction, Function, Member, Ownership, Role, Threads, TypeId};
use std::collections::HashMap;

/// What the lock calls the functions that copy and drop a handle. No method has these names.
pub const CLONE: &str = "clone";
pub const DROP: &str = "drop";

/// How long the handles of one kind last.
#[derive(Clone, Copy)]
pub enum Life<'a> {
    Counted {
        retain: &'a Function,
        release: &'a Function,
    },
    /// It has one owner.
    Unique {
        release: &'a Function,
    },
    Permanent,
    /// It ends in a way that a binding cannot follow.
    Unmanaged,
}

#[derive(Clone)]
pub(super) struct Lives<'a>(HashMap<TypeId, Life<'a>>);

/// A member that has some kind of handle.
struct Use<'a> {
    function: &'a Function,
    member: &'a Member,
    is_output: bool,
}

impl<'a> Lives<'a> {
    pub fn new(api: &'a Api) -> Self {
        let mut uses: HashMap<TypeId, Vec<Use>> = HashMap::new();
        for function in &api.functions {
            let params = function.params.iter().map(|param| (param, param.dir != Direction::In));
            // A returned handle counts only where the spec says who owns it.
            let returned = function.returned.iter().filter(|it| it.owns != Ownership::Borrowed);
            for (member, is_output) in params.chain(returned.map(|member| (member, true))) {
                if let Some(kind) = api.handle_kind(&member.ty) {
                    uses.entry(kind).or_default().push(Use { function, member, is_output });
                }
            }
        }
        Self(uses.into_iter().map(|(kind, uses)| (kind, life(api, &uses))).collect())
    }
}

impl Life<'_> {
    /// Whether dropping a handle releases it.
    pub fn is_owned(self) -> bool {
        matches!(self, Self::Counted { .. } | Self::Unique { .. })
    }
}

impl<'a> Types<'a> {
    pub fn life(&self, kind: TypeId) -> Life<'a> {
        self.lives.0.get(&kind).copied().unwrap_or(Life::Unmanaged)
    }

    /// The kinds of handle that a binding must keep alive for a new `kind`. An adapter does that itself.
    pub fn holds(&self, kind: TypeId) -> Vec<TypeId> {
        let mut parents = self.keeps(kind).to_vec();
        parents.retain(|parent| self.life(kind).is_owned() && self.life(*parent).is_owned());
        parents
    }

    pub(super) fn keeps(&self, kind: TypeId) -> &'a [TypeId] {
        match self.api[kind].as_handle() {
            Some(handle) if self.api.library.is_some() => &handle.keeps,
            _ => &[],
        }
    }

    /// Whether a binding keeps it alive for some other kind.
    pub fn is_held(&self, kind: TypeId) -> bool {
        self.lives.0.keys().any(|child| self.holds(*child).contains(&kind))
    }

    /// Which threads may use a binding's value for the handle. That may be fewer than the spec allows: a copy
    /// or a child that is left behind would use the same object at the same time.
    pub fn threads(&self, kind: TypeId) -> Threads {
        let declared = |kind: TypeId| self.api[kind].as_handle().map_or(Threads::Bound, |it| it.threads);
        let mut family = vec![kind];
        let mut next = 0;
        while let Some(&child) = family.get(next) {
            for parent in self.holds(child) {
                if declared(parent) != Threads::Shared {
                    return Threads::Bound;
                }
                if !family.contains(&parent) {
                    family.push(parent);
                }
            }
            next += 1;
        }
        let has_one_user = || matches!(self.life(kind), Life::Unique { .. }) && !self.is_held(kind);
        match declared(kind) {
            Threads::Movable if !has_one_user() => Threads::Bound,
            threads => threads,
        }
    }
}

fn life<'a>(api: &Api, uses: &[Use<'a>]) -> Life<'a> {
    // Of several that could retain or release it, a later one never takes over.
    let seniority = |function: &&Function| {
        let is_named = matches!(function.item.binding_name.as_deref(), Some(CLONE | DROP));
        (!is_named, !is_locked_as_life(api, function), !api.released.has(&function.item.c_name), function.id)
    };
    let alone = |owns| {
        let found = uses.iter().filter(|it| it.member.owns == owns && is_only_about_life(api, it));
        found.map(|it| it.function).min_by_key(seniority)
    };
    let mut outputs = uses.iter().filter(|it| it.is_output).peekable();
    match (alone(Ownership::Retain), alone(Ownership::Release)) {
        (Some(retain), Some(release)) => Life::Counted { retain, release },
        (None, Some(release)) => Life::Unique { release },
        _ if uses.iter().any(|it| it.member.owns == Ownership::Release) => Life::Unmanaged,
        _ if outputs.peek().is_some() && outputs.all(|it| it.member.owns == Ownership::Permanent) => {
            Life::Permanent
        }
        _ => Life::Unmanaged,
    }
}

fn is_locked_as_life(api: &Api, function: &Function) -> bool {
    let locked = api.released.name(&function.item.c_name).map(|name| namer::split(name).1);
    matches!(locked, Some(CLONE | DROP))
}

/// Whether the function retains or releases its one parameter, and gives nothing that would be lost.
fn is_only_about_life(api: &Api, Use { function, member, .. }: &Use) -> bool {
    let is_plain = function.params.len() == 1 && !member.is_indirect() && !function.is_variadic;
    if !is_plain || member.todo.is_some() || function.role == Some(Role::Message) {
        return false;
    }
    if function.returns.is_none() {
        return true;
    }
    let gives_pointer = function.returned.as_ref().is_some_and(|returned| api.is_pointer(&returned.ty));
    if gives_pointer && member.owns == Ownership::Release {
        return false;
    }
    // Programs call one that was released as a method, on a handle that they copy and never drop.
    api.library.is_some()
        || !api.released.has(&function.item.c_name)
        || is_locked_as_life(api, function)
        || matches!(function.item.binding_name.as_deref(), Some(CLONE | DROP))
}
