//! A call that may wait, or whose arrays may be used after it has returned.

use crate::answer::Answer;
use crate::call::{Call, Outcome};
use crate::held::{Held, Value};
use crate::loans::{Keeper, Loan};
use crate::waiting::{Errand, Wait};
use crate::{IS_LIBRARY, api, in_flight, process};
use pyo3::prelude::*;

impl Call<'_> {
    /// As [`Self::run`], but it heeds signals, and gives its arrays to their keeper.
    #[inline]
    pub fn perform<R: Answer + 'static>(
        &self,
        wait: Wait,
        keeper: Keeper,
        work: impl FnOnce() -> api::Result<R> + 'static,
    ) -> Outcome {
        // Before the call, after which another thread may replace what a handle has stored.
        let loans = self.loans_for(keeper);
        if wait == Wait::Never && loans.is_empty() && !matches!(keeper, Keeper::First(Some(_))) {
            return self.run(work);
        }
        let heeds_signals = wait != Wait::Never && !self.is_confined.get() && process::is_main_thread(self.py())?;
        let (mut work, mut result) = (Some(work), None);
        self.detached_if_short(if heeds_signals { wait } else { Wait::Never }, &mut || {
            result = work.take().map(|work| work());
        });
        if let Some(work) = work {
            result = Some(self.run_apart(Box::new(work), &loans)?);
        }
        if wait != Wait::Never {
            in_flight::sweep(self.py());
        }
        let result = self.check(result.expect("the work has run"))?;
        match keeper {
            _ if loans.is_empty() && !matches!(keeper, Keeper::First(_)) => {}
            Keeper::Nobody => {}
            Keeper::Command => self.lend_to_command(wait, result.progress(), loans)?,
            Keeper::First(place) => self.lend_to_first(place, loans),
            Keeper::Made => return self.lend_to_made(result.answer(self.py())?, loans),
        }
        result.answer(self.py())
    }

    fn loans_for(&self, keeper: Keeper) -> Vec<Loan> {
        match keeper {
            Keeper::First(_) if IS_LIBRARY => self.lend_all(1),
            Keeper::Made if IS_LIBRARY => self.lend_all(0),
            _ => {}
        }
        let (kept, mut loans) = (self.kept.borrow(), Vec::new());
        match keeper {
            Keeper::Nobody => {}
            Keeper::First(_) => kept.lend(1, &mut loans),
            Keeper::Command => kept.lend(0, &mut loans),
            Keeper::Made => {
                kept.lend(0, &mut loans);
                for (_, held) in kept.objects.iter().filter(|(_, held)| held.get().inner().has_one_owner()) {
                    loans.push(Loan::new(held.clone_ref(self.py())));
                }
            }
        }
        loans
    }

    fn detached_if_short(&self, wait: Wait, work: &mut dyn FnMut()) {
        let kept = self.kept.borrow();
        self.detached(&mut || {
            if wait.is_short(kept.objects.iter().map(|(_, held)| held.get().inner())) {
                work();
            }
        });
    }

    fn run_apart<R: 'static>(&self, work: Box<dyn FnOnce() -> R>, loans: &[Loan]) -> PyResult<R> {
        // SAFETY: it is a generated call, which borrows only from `self.kept`.
        let errand = unsafe { Errand::start(work) }?;
        let result = errand.wait(self.py());
        if result.is_err() {
            errand.leave(self.py(), [loans, &[Loan::new(self.kept.take())]].concat());
        }
        result
    }

    fn lend_to_command(&self, wait: Wait, progress: Option<Box<dyn Value>>, loans: Vec<Loan>) -> PyResult<()> {
        if wait != Wait::Never {
            return Ok(());
        }
        let Some(progress) = progress else { return Ok(self.lend_to_first(None, loans)) };
        // The command is under way, so its loans are kept even if this fails.
        let is_recorded = self.args.get_item(0).and_then(|first| in_flight::is_recorded(&first, &loans));
        if !matches!(is_recorded, Ok(true)) {
            let line = self.kept.borrow().objects.first().map_or(0, |(_, held)| held.get().address);
            in_flight::add(self.py(), line, progress, loans);
        }
        is_recorded.map(drop)
    }

    fn lend_to_first(&self, place: Option<usize>, loans: Vec<Loan>) {
        match self.kept.borrow().objects.first() {
            Some((_, held)) => held.get().store.add(place, loans),
            // Nothing tells when they are no longer used.
            None => std::mem::forget(loans),
        }
    }

    fn lend_to_made(&self, answer: Py<PyAny>, loans: Vec<Loan>) -> Outcome {
        for held in Held::all_in(answer.bind(self.py())) {
            held.get().store.add(None, loans.clone());
        }
        Ok(answer)
    }
}
