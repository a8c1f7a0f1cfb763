//! What an edit to a spec does to those who use it.

mod details;
mod hidden;
mod keys;
mod library;
mod names;
pub mod surface;

use crate::project::Project;
use std::cell::OnceCell;
use surface::Surface;
use tenon_codegen::diff::Diff;
use tenon_codegen::{Checked, Error};

/// The words of the table in `docs/compatibility.md`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Verdict {
    /// `diff` lists it as breaking, and `generate` refuses it.
    Breaks,
    /// `diff` lists it as compatible.
    Safe,
    /// `diff` has nothing to list.
    Same,
}

/// A spec that has been generated, outside Git, and so is frozen.
struct Release {
    project: Project,
    checked: Checked,
    surface: OnceCell<Surface>,
}

impl Release {
    fn of(project: Project) -> Result<Self, Error> {
        let checked = project.check()?;
        project.write("spec/abi.lock", checked.abi().to_text());
        project.write("released.lock", checked.abi().to_text());
        Ok(Self { project, checked, surface: OnceCell::new() })
    }

    fn diff(&self) -> Result<Diff, Error> {
        Diff::new(&self.project.path("released.lock"), &self.project.path("spec"))
    }

    /// The verdict on the spec as it has been edited since. Whatever is accepted must have kept the surface.
    fn verdict(&self) -> Result<Verdict, Error> {
        let diff = self.diff()?;
        match self.project.check() {
            Ok(checked) => {
                assert!(!diff.is_breaking(), "`generate` accepts this:\n{}", diff.to_text());
                let released = self.surface.get_or_init(|| Surface::of(&self.checked));
                let lost = released.lost_in(&Surface::of(&checked));
                assert!(lost.is_empty(), "{}\nbut generated code has lost {lost:#?}", diff.to_text());
                Ok(if diff.changes().is_empty() { Verdict::Same } else { Verdict::Safe })
            }
            Err(refusal) => {
                let refusal = refusal.to_string();
                assert!(diff.is_breaking() && refusal.contains("error[breaking-change]"), "{refusal}");
                Ok(Verdict::Breaks)
            }
        }
    }
}
