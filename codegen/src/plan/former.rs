//! The forms and names that the first release of Tenon gave, where today's differ.
//!
//! A function or a struct that was released with those keeps them, deprecated, beside today's. One that is first
//! released with today's gets a mark in the lock, and has no others. So does all of an API with a `library`.

use super::method::Draft;
use super::namer::{self, Claim, Namer, Naming};
use super::{Builder, Closure, Reading, Returned, Signature, Types};
use crate::model::{Api, Function, Item};
use std::mem::discriminant;

/// Ends the subject of a method's new name, which follows the subject of its released one.
pub const SUCCESSOR: &str = ".new.name";

impl Types<'_> {
    /// The same types with only the former forms, if the API can have had them.
    pub(super) fn former(&self) -> Option<Self> {
        self.api.library.is_none().then(|| Self { is_former: true, ..self.clone() })
    }
}

impl Closure<'_> {
    /// Whether the callback was a closure among the former forms.
    pub(super) fn was_offered(&self, types: &Types) -> bool {
        let is_plain =
            self.callback.params.iter().all(|it| types.is_data(it) || !it.is_indirect() && !it.optional);
        let are_values = self.arguments.iter().all(|argument| matches!(argument.reading, Reading::One(_)));
        is_plain && are_values && self.data.len() == 1 && self.returns.is_none()
    }
}

fn mark_subject(item: &Item) -> String {
    format!("{}.typed.form", item.c_name)
}

/// Whether `item` was released with the former forms.
pub(super) fn has_them(api: &Api, item: &Item) -> bool {
    api.library.is_none()
        && api.released.has(&item.c_name)
        && api.released.name(&mark_subject(item)).is_none()
}

/// What tells the lock that `item` never had the former forms.
pub(super) fn mark(item: &Item, owner: Option<String>) -> Naming {
    Naming { subject: mark_subject(item), name: namer::join(owner.as_deref(), "typed"), instead_of: None }
}

/// Whether `item` has the mark already, which it then keeps.
pub(super) fn is_marked(api: &Api, item: &Item) -> bool {
    api.released.name(&mark_subject(item)).is_some()
}

pub(super) fn are_alike(one: &Signature, other: &Signature) -> bool {
    let passings = one.slots.iter().map(|slot| &slot.passing);
    one.fetches_text == other.fetches_text && passings.eq(other.slots.iter().map(|slot| &slot.passing))
}

/// A method once could not have the name of one of the package's own functions.
pub(super) fn drop_reserved_wishes(wishes: &mut [String], has_owner: bool) {
    let is_reserved = |wish: &str| has_owner && namer::PACKAGE_FUNCTIONS.contains(&wish);
    if is_reserved(&wishes[0]) {
        wishes[0].clear();
    }
    if is_reserved(&wishes[1]) {
        wishes[1] += "_2";
    }
}

/// The methods that `function` has, from those that today's forms give it and those that the `former` did.
pub(super) fn methods<'a>(
    types: &Types,
    function: &Function,
    current: Vec<Draft<'a>>,
    former: Option<Vec<Draft<'a>>>,
    namings: &mut Vec<Naming>,
) -> Vec<Draft<'a>> {
    let (api, item) = (types.api, &function.item);
    match former {
        Some(former) if has_them(api, item) => with_successors(former, current),
        Some(former) => {
            let is_same =
                former.len() == current.len() && former.iter().zip(&current).all(|(a, b)| is_same(a, b));
            if !is_same || is_marked(api, item) {
                let owner = current.first().and_then(|draft| draft.method.owner);
                namings.push(mark(item, owner.map(|kind| types.name(kind))));
            }
            with_locked_names(api, current)
        }
        None => with_locked_names(api, current),
    }
}

fn first_free_wish<'d>(draft: &'d Draft) -> Option<&'d String> {
    let namer = Namer::of_methods(draft.method.owner.is_some());
    draft.claim.wishes.iter().find(|wish| !wish.is_empty() && !namer.has(wish))
}

fn is_same(former: &Draft, current: &Draft) -> bool {
    let (old, new) = (&former.method, &current.method);
    let is_returned_alike = discriminant::<Returned>(&old.returned) == discriminant(&new.returned);
    old.question == new.question
        && is_returned_alike
        && are_alike(&old.signature, &new.signature)
        && (former.claim.wishes == current.claim.wishes
            || first_free_wish(former) == first_free_wish(current))
}

/// Each of `former`, and each of `current` that differs from it.
fn with_successors<'a>(mut former: Vec<Draft<'a>>, current: Vec<Draft<'a>>) -> Vec<Draft<'a>> {
    let mut added = Vec::new();
    for mut new in current {
        let Some(old) = former.iter_mut().find(|old| old.claim.subject == new.claim.subject) else {
            added.push(new);
            continue;
        };
        if is_same(old, &new) {
            old.method.future = new.method.future;
        } else if !old.claim.is_released {
            // It is a query that came later, so nobody has the former form.
            *old = new;
        } else {
            let has_new_name = first_free_wish(old) != first_free_wish(&new);
            new.claim = if has_new_name { successor(&new.claim) } else { new.claim.with_ending("typed") };
            old.successor = Some(new.claim.subject.clone());
            added.push(new);
        }
    }
    former.extend(added);
    former
}

/// Each of `current`, and before one that the key `name` has renamed, the same under its released name.
fn with_locked_names<'a>(api: &Api, current: Vec<Draft<'a>>) -> Vec<Draft<'a>> {
    let mut all = Vec::new();
    for mut new in current {
        let locked = api.released.name(&new.claim.subject).map(|name| namer::split(name).1);
        if let (Some(locked), Some(name)) = (locked, &new.method.item(api).binding_name)
            && locked != name
            && locked != new.claim.wishes[1]
        {
            let mut old = new.clone();
            new.claim = successor(&new.claim);
            old.claim.wishes = vec![locked.to_owned()];
            old.successor = Some(new.claim.subject.clone());
            all.push(old);
        }
        all.push(new);
    }
    all
}

fn successor(claim: &Claim) -> Claim {
    Claim {
        subject: format!("{}{SUCCESSOR}", claim.subject),
        wishes: claim.wishes.clone(),
        is_released: false,
    }
}

impl Builder<'_> {
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let values =
            |builder: &Self| builder.getters.iter().map(|getter| getter.2.clone()).collect::<Vec<_>>();
        self.signatures().count() == other.signatures().count()
            && self.signatures().zip(other.signatures()).all(|(one, other)| are_alike(one, other))
            && values(self) == values(other)
    }

    /// These former members, and as [`Self::typed`] those of `current` that differ from them.
    pub(super) fn beside(mut self, mut current: Self) -> Self {
        if self.is_like(&current) {
            return self;
        }
        let is_kept = |name: &str, signature: &Signature| {
            let constructors = self.constructors.iter().map(|it| (&it.name, &it.signature));
            let mut all = constructors.chain(self.setters.iter().map(|it| (&it.0, &it.1)));
            all.any(|old| old.0 == name && are_alike(old.1, signature))
        };
        current.constructors.retain(|it| !is_kept(&it.name, &it.signature));
        current.setters.retain(|(name, signature)| !is_kept(name, signature));
        current.getters.retain(|new| !self.getters.iter().any(|old| old.0 == new.0 && old.2 == new.2));
        self.typed = Some(Box::new(current));
        self
    }

    /// Names them after the former members, which have the `settled` names.
    pub(super) fn name_typed_members(&mut self, settled: &[Naming]) {
        let Some(typed) = &mut self.typed else { return };
        let mut namer = Namer::of_members();
        for naming in settled {
            namer.take(&[naming.own_name()]);
        }
        let constructors = typed.constructors.iter_mut().map(|constructor| &mut constructor.name);
        let setters = typed.setters.iter_mut().map(|setter| &mut setter.0);
        for name in constructors.chain(setters).chain(typed.getters.iter_mut().map(|getter| &mut getter.0)) {
            let typed_name = namer.take(&[format!("{name}_typed")]);
            self.superseded.insert(std::mem::replace(name, typed_name.clone()), typed_name);
        }
    }
}
