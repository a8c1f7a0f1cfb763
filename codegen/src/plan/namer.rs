//! Names that are unique within one type or module, and that a newcomer never takes from what is released.

use crate::model::Released;
use std::collections::HashSet;

/// What every type has of its own in Rust or in Python, and what Python's annotations use.
#[rustfmt::skip]
const MEMBERS: &[&str] = &[
    "as_raw", "bool", "bytes", "chain", "classmethod", "clone", "default", "drop", "enums", "float",
    "from_raw", "handle", "int", "into_raw", "list", "property", "release", "staticmethod", "str", "sys",
    "tuple",
];

/// The free functions that the package has for itself.
pub const PACKAGE_FUNCTIONS: &[&str] = &["functions", "open"];

/// What a type has from its traits in Rust. A method of its own hides the one of the same name.
#[rustfmt::skip]
const INHERITED: &[&str] = &[
    "address", "borrow", "borrow_mut", "clone_from", "clone_into", "eq", "fmt", "from", "hash", "into", "ne",
    "to_owned", "try_from", "try_into", "type_id",
];

/// Something that needs a name.
#[derive(Clone)]
pub struct Claim {
    /// What the lock knows it by.
    pub subject: String,
    /// In order of preference. If none is free, it gets the last with a number.
    pub wishes: Vec<String>,
    /// The lock has the items that it is made of.
    pub is_released: bool,
}

/// The type whose members are named.
#[derive(Clone, Copy)]
pub struct Owner<'a> {
    pub name: &'a str,
    pub c_name: &'a str,
}

/// A name that was given, for the lock to keep.
#[derive(Clone)]
pub struct Naming {
    pub subject: String,
    /// With its owner, if it has one: `Store.key_count`.
    pub name: String,
    pub instead_of: Option<String>,
}

#[derive(Default)]
pub struct Namer {
    reserved: [&'static [&'static str]; 2],
    taken: HashSet<String>,
}

impl Namer {
    pub fn reserving(names: &[&str]) -> Self {
        Self { taken: names.iter().map(|name| (*name).to_owned()).collect(), ..Self::default() }
    }

    /// For the members of a struct.
    pub fn of_members() -> Self {
        Self::of_methods(false)
    }

    /// For the methods of a kind of handle, or else for free functions.
    pub fn of_methods(has_owner: bool) -> Self {
        Self { reserved: [MEMBERS, if has_owner { &[] } else { PACKAGE_FUNCTIONS }], taken: HashSet::new() }
    }

    pub fn has(&self, name: &str) -> bool {
        self.taken.contains(name) || self.reserved.iter().any(|names| names.contains(&name))
    }

    /// The first of `wishes` that is free, or else the last with a number.
    pub fn take(&mut self, wishes: &[String]) -> String {
        let last = wishes.last().expect("there is a wish");
        let mut names = wishes.iter().cloned().chain((2..).map(|number| format!("{last}_{number}")));
        let name = names.find(|name| !name.is_empty() && !self.has(name)).expect("numbers do not end");
        self.taken.insert(name.clone());
        name
    }

    /// Names the members of `owner`, in the order of `claims`. Those that have a name in the lock keep it.
    /// Of the rest, those that are released choose first, and otherwise the earlier.
    pub fn settle(mut self, released: &Released, owner: Option<Owner>, claims: &[Claim]) -> Vec<Naming> {
        let is_owner_released = owner.is_some_and(|owner| released.has(owner.c_name));
        let owner = owner.map(|owner| owner.name);
        let mut names = vec![String::new(); claims.len()];
        let mut unnamed = Vec::new();
        for (index, claim) in claims.iter().enumerate() {
            match claim.locked_name(released, owner) {
                Some(name) if !self.has(name) => names[index] = self.take(&[name.to_owned()]),
                _ => unnamed.push(index),
            }
        }
        let (old, new): (Vec<_>, Vec<_>) = unnamed.into_iter().partition(|index| claims[*index].is_released);
        for index in old {
            names[index] = self.take(&claims[index].wishes);
        }
        if is_owner_released {
            self.taken.extend(INHERITED.iter().map(|name| (*name).to_owned()));
        }
        for index in new {
            names[index] = self.take(&claims[index].wishes);
        }
        claims.iter().zip(names).map(|(claim, name)| claim.naming(owner, &name)).collect()
    }
}

impl Claim {
    /// The claim of another form of the same thing, whose name has this `ending`.
    pub fn with_ending(&self, ending: &str) -> Self {
        let wishes =
            self.wishes.iter().filter(|wish| !wish.is_empty()).map(|wish| format!("{wish}_{ending}"));
        Self {
            subject: format!("{}.{ending}.name", self.subject),
            wishes: wishes.collect(),
            is_released: false,
        }
    }

    /// Its name in the lock, unless it has been renamed in the spec since.
    fn locked_name<'a>(&self, released: &'a Released, owner: Option<&str>) -> Option<&'a str> {
        let (locked_owner, name) = split(released.name(&self.subject)?);
        let is_numbered = name.rsplit_once('_').is_some_and(|(stem, number)| {
            self.wishes.last().is_some_and(|last| last == stem)
                && number.bytes().all(|it| it.is_ascii_digit())
        });
        let is_wished = self.wishes.iter().any(|wish| wish == name) || is_numbered;
        (locked_owner == owner && is_wished).then_some(name)
    }

    fn naming(&self, owner: Option<&str>, name: &str) -> Naming {
        let first = self.wishes.iter().find(|wish| !wish.is_empty());
        Naming {
            subject: self.subject.clone(),
            name: join(owner, name),
            instead_of: first.filter(|first| *first != name).map(|first| join(owner, first)),
        }
    }
}

impl Naming {
    /// The name without its owner.
    pub fn own_name(&self) -> String {
        split(&self.name).1.to_owned()
    }
}

pub fn join(owner: Option<&str>, name: &str) -> String {
    owner.map_or_else(|| name.to_owned(), |owner| format!("{owner}.{name}"))
}

/// `Store` and `key_count` of `Store.key_count`.
pub fn split(name: &str) -> (Option<&str>, &str) {
    name.split_once('.').map_or((None, name), |(owner, name)| (Some(owner), name))
}
