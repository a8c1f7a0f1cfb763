//! What adding, changing or removing each fact does to callers and adapters. `docs/compatibility.md` has the table.
//!
//! A change is breaking if a program or an adapter that was right before it may no longer compile, load or work.

use super::{Impact, UNUSED_BEFORE};
use crate::abi::facts::{Key, life};

#[derive(Clone, Copy)]
pub struct Verdict(pub Impact, pub &'static str);

const fn breaks(reason: &'static str) -> Verdict {
    Verdict(Impact::Breaking, reason)
}

const fn is_safe(reason: &'static str) -> Verdict {
    Verdict(Impact::Compatible, reason)
}

/// For a list, `Added` and `Removed` are of one item.
#[derive(Clone, Copy)]
pub enum Edit<'a> {
    Added(&'a str),
    Changed { before: &'a str, now: &'a str },
    Removed,
}

/// What has the fact.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Holder {
    Api,
    /// An API that one existing library serves.
    Library,
    Function,
    Handle,
    Enumerator,
    Variable,
    OtherItem,
    Input,
    Output,
    Returned,
}

pub const STRICTER: Verdict = breaks("calls that were right may be refused");
pub const LOOSER: Verdict = is_safe("every call that was right still is");
pub const OTHER_RESULT: Verdict = breaks("older programs expect the old result");
pub const RENAMED: Verdict = breaks("Rust and Python code that names it no longer works");
pub const UNFINISHED: Verdict = is_safe("it had a `todo`, so only its declaration in C was frozen");
const REDECLARED: Verdict = breaks("C and C++ that use it may no longer compile");
const RESHAPED: Verdict = breaks("Rust, Python and adapters take it in another form");

pub fn decide(key: Key, holder: Holder, edit: Edit) -> Verdict {
    use Edit::*;
    match (key, edit) {
        (Key::Package, _) => breaks("builds no longer find its headers and its CMake package"),
        (Key::Prefix, _) => breaks("every library and every name changes with it"),
        (Key::Library, _) => breaks("programs and bindings open the old library"),
        (Key::Version, Changed { before, now }) if version(now) < version(before) => {
            if holder == Holder::Library {
                return breaks("builds that ask for the later one no longer find the package");
            }
            breaks("table getters refuse older programs, which ask for the later one")
        }
        (Key::Version, _) => is_safe("older programs ask for an earlier one"),
        (Key::OldestVersion, Changed { before, now }) if version(now) < version(before) => LOOSER,
        (Key::OldestVersion, _) => breaks("adapters refuse older loaders"),
        (Key::VersionEnum, _) => breaks("table getters take another type"),
        (Key::Digits, Added(_)) => is_safe("the names that C had stay, deprecated"),
        (Key::Digits, _) => breaks("ids, parameter blocks and tables with digits lose their names in C"),
        (Key::Classes, Removed) => is_safe("a class is no more than its functions"),
        (Key::Classes, _) => is_safe("released functions stay in their traits, unless they name a `class`"),
        (Key::PrivateRange, _) => is_safe("numbers that were given out stay"),

        (Key::BindingName, Added(_)) => is_safe("the type keeps its released name too"),
        (Key::Forms, Removed) => breaks("callers of the bindings use that form"),
        (Key::Forms, _) => is_safe(UNUSED_BEFORE),
        (Key::Name | Key::Binding | Key::BindingName, _) => RENAMED,
        (Key::Unfinished, Removed) => UNFINISHED,
        (Key::Unfinished, _) => breaks("calls that were safe in Rust are `unsafe`"),
        (Key::InsteadOf, _) => is_safe("a name that is taken keeps its meaning"),
        (Key::Namespace, _) => breaks("it moves to another header, and has another name in Rust and Python"),
        (Key::Class, _) => breaks("adapters have its method in the old trait"),
        (Key::Type, Added(_)) if holder == Holder::Enumerator => is_safe(UNUSED_BEFORE),
        (Key::Type, _) if holder == Holder::Enumerator => {
            breaks("older programs and adapters still use the old answer")
        }
        (Key::Type | Key::Returns, _) => RESHAPED,
        (Key::Success, Removed) => breaks("the bindings take that code for a failure"),
        (Key::Success, _) => {
            breaks("older programs take that code for a failure, and the bindings give it in another form")
        }
        (Key::Since, _) => is_safe("callers of each version get the slots that they got"),
        (Key::ImplementedBy, Added("both")) if holder == Holder::Handle => is_safe("adapters still make it"),
        (Key::ImplementedBy, _) => breaks("older adapters have another share of the work"),
        (Key::Role, Added(_)) if holder == Holder::Enumerator => {
            is_safe("generated code gives the same answer")
        }
        (Key::Role, _) => breaks("generated code and older adapters disagree on who plays the part"),
        (Key::Deprecated, _) => is_safe("it works as it did"),
        (Key::Safety, Added(_)) => breaks("it asks more of callers, and is `unsafe` in Rust"),
        (Key::Safety, Changed { .. }) => breaks("it may ask more of callers, or promise less to adapters"),
        (Key::Safety, Removed) => breaks("older adapters rely on what callers no longer promise"),

        (Key::Invalid | Key::OnNull, _) => OTHER_RESULT,
        (Key::Keeps, Removed) => breaks("older programs may release the other handle first"),
        (Key::Keeps, _) => breaks("older adapters do not keep the other handle alive"),
        (Key::Threads, Added(_) | Changed { now: "shared", .. }) => LOOSER,
        (Key::Threads, _) => breaks("older programs use it on threads that no longer may"),
        (Key::Life, Changed { before, now }) => change_of_life(before, now),
        (Key::Life, _) => RESHAPED,
        (Key::ReservedBits, Removed) => STRICTER,
        (Key::ReservedBits, _) => LOOSER,
        // Where it had a method or a constructor, the loss of that is a change of its own.
        (Key::Of, _) => is_safe("programs see only its value"),
        (Key::Nullable, Removed) => {
            breaks("older adapters may answer null, and Rust's answer is no `Option`")
        }
        (Key::Nullable, _) => breaks("older programs do not expect null"),
        (Key::Base, _) => is_safe("programs see only its fields and its rules"),
        (Key::Tag, Added(_)) => is_safe(UNUSED_BEFORE),
        (Key::Tag, _) => breaks("older programs and adapters know it by the old tag"),
        (Key::Extends, Removed) => breaks("older programs put it in that chain"),
        (Key::Extends, _) => is_safe(UNUSED_BEFORE),
        (Key::Holds, _) => breaks("the Rust types round it take other parameters"),
        (Key::View | Key::UntilNul, _) => RESHAPED,
        (Key::Once, Removed) => breaks("older programs expect one call at most"),
        (Key::Once, _) => breaks("older adapters may call it again"),

        (Key::Typedef, Removed) => is_safe("C has one more name for it"),
        (Key::Typedef | Key::CTag | Key::CName, _) => breaks("C that has the old name no longer compiles"),
        (Key::Header, _) => breaks("programs need another header, or get its declaration twice"),
        (Key::Style | Key::CType | Key::Pointer | Key::Opaque | Key::Anonymous, _) => REDECLARED,
        (Key::Repr, _) => breaks("older programs hold it in the old integer"),
        (Key::Packed | Key::Align | Key::Bits, _) => breaks("older programs use the old layout"),
        (Key::Variadic, _) => breaks("it is called in another way"),

        (Key::Optional, edit) => change_of_optional(holder, edit),
        (Key::Dir, _) => breaks("older programs and adapters disagree on who reads and who writes it"),
        (Key::Len | Key::LenFrom | Key::ItemLens | Key::UntilZero, _) => {
            breaks("older programs and adapters disagree on its length")
        }
        (Key::Const, Removed) => is_safe("what could be read still can"),
        (Key::Const, _) if holder == Holder::Variable => breaks("older programs may write it"),
        (Key::Const, _) => breaks("hooks can no longer change it through the parameter block"),
        (Key::Owns | Key::FreeWith | Key::Destroys, _) => {
            breaks("older programs and adapters leak it, or free it twice")
        }
        (Key::DuringCall, Removed) => breaks("older programs free its data when the function returns"),
        (Key::DuringCall, _) => breaks("it may still be called later by what was built before"),
        (Key::Extent | Key::Bounds, Removed) => LOOSER,
        (Key::Extent | Key::Bounds, _) => STRICTER,
        (Key::Written, Removed) => breaks("older programs pass memory that may only be read"),
        (Key::Written, _) => breaks("older programs and adapters disagree on whether it is written"),
        (Key::TypedBy | Key::TotalOf | Key::DataOf | Key::TaggedBy | Key::When, _) => RESHAPED,
        (Key::Replies | Key::Bundle, _) => breaks("the adapters' method takes other parameters"),
        (Key::NullOnFailure, Removed) => breaks("older programs count on null after a failure"),
        (Key::NullOnFailure, _) => is_safe("older programs count on no value after a failure"),
        (Key::Unchecked, Removed) => STRICTER,
        (Key::Unchecked, _) => LOOSER,

        (Key::Rules, Removed) => LOOSER,
        (Key::Rules, _) => STRICTER,
        (Key::Errors, _) => is_safe("any call may fail with any result"),
        (Key::Trace, _) => is_safe("only traces show it"),
    }
}

fn change_of_optional(holder: Holder, edit: Edit) -> Verdict {
    breaks(match (holder, edit) {
        (Holder::Enumerator, Edit::Removed) => "older adapters may have no answer",
        (Holder::Enumerator, _) => "older programs count on an answer",
        (Holder::Returned, Edit::Removed) => {
            "Rust and Python give it in another form, and it may still be null"
        }
        (Holder::Returned, _) => "older programs do not expect null",
        (_, Edit::Removed) => "older programs may pass null",
        (Holder::Output, _) => "older adapters always write it, and Rust and Python give it in another form",
        _ => "older adapters do not expect null, and Rust and Python take it in another form",
    })
}

fn change_of_life(before: &str, now: &str) -> Verdict {
    match (before, now) {
        (life::UNMANAGED, life::PERMANENT) => is_safe("its methods are no longer `unsafe` in Rust"),
        (life::UNIQUE, life::COUNTED) => is_safe("it is released as it was, and can be cloned too"),
        (life::UNIQUE, life::LENT) | (life::LENT, life::UNIQUE) => is_safe("it is released as it was"),
        _ => breaks("Rust and Python copy, borrow and release it in another way"),
    }
}

/// Two numbers, so that 1.10 comes after 1.4.
pub fn version(text: &str) -> (u16, u16) {
    let (major, minor) = text.split_once('.').unwrap_or_default();
    major.parse().ok().zip(minor.parse().ok()).unwrap_or_default()
}
