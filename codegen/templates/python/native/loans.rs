//! The caller's arrays, for as long as the API may use their addresses.

use crate::extent::Int;
use pyo3::prelude::*;
use std::any::Any;
use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

/// Keeps something of the caller's alive. It is dropped with the interpreter lock held.
#[derive(Clone)]
pub struct Loan(Arc<dyn Any>);

// SAFETY: nothing reads what it holds, which is Python's and so belongs to no thread.
unsafe impl Send for Loan {}
// SAFETY: as for `Send`.
unsafe impl Sync for Loan {}

impl Loan {
    pub fn new(value: impl Any) -> Self {
        Self(Arc::new(value))
    }
}

/// Loans as a Python object.
#[pyclass(frozen)]
pub struct Loans(pub Vec<Loan>);

/// Who goes on using a call's arrays.
#[derive(Clone, Copy, PartialEq)]
pub enum Keeper {
    Nobody,
    /// The command that the call starts, until it has ended.
    Command,
    /// The handle that the call makes.
    Made,
    /// The call's first handle, in place of what it has under this number.
    First(Option<usize>),
}

impl Keeper {
    pub fn at(place: impl FnOnce() -> Option<Int>) -> Self {
        Self::First(place().map(Int::to_len))
    }

    /// A condition that cannot be told is taken to hold.
    pub fn when(self, condition: impl FnOnce() -> Option<bool>) -> Self {
        if condition() == Some(false) { Self::Nobody } else { self }
    }
}

/// The loans that a handle keeps.
#[derive(Default)]
pub struct Store(Mutex<Option<Arc<Stored>>>);

#[derive(Clone, Default)]
struct Stored {
    by_place: BTreeMap<usize, Vec<Loan>>,
    others: Vec<Loan>,
}

impl Store {
    pub fn add(&self, place: Option<usize>, loans: Vec<Loan>) {
        let mut guard = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if guard.is_none() && loans.is_empty() {
            return;
        }
        let stored = Arc::make_mut(guard.get_or_insert_default());
        let Some(place) = place else { return stored.others.extend(loans) };
        let replaced = stored.by_place.insert(place, loans);
        // Dropping an array may run any Python code.
        drop(guard);
        drop(replaced);
    }

    /// One loan for all that it has at this moment, if it has any.
    pub fn lend(&self) -> Option<Loan> {
        let stored = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()?;
        Some(Loan(stored))
    }
}
