//! What the environment asks of an API's layers.

use crate::env;
use crate::log::Level;
use crate::trace::{Filter, Settings, Tracer};
use crate::user::warn_of_tracing;
use crate::validation::Checks;
use crate::variables::Variables;
use std::ffi::OsString;
use std::path::PathBuf;

pub struct Request {
    variables: Variables,
    trace: Option<PathBuf>,
    text_file: Option<PathBuf>,
    has_text_log: bool,
    traces_inner_calls: bool,
    patterns: Result<Vec<OsString>, String>,
    witness: Option<PathBuf>,
    checks: Option<Checks>,
}

impl Request {
    /// Reads the [`Variables`] that start with `prefix`.
    pub fn from_environment(prefix: &str) -> Self {
        let variables = Variables::new(prefix);
        let mut checks = Checks::PARAMETERS | Checks::BOUNDS | Checks::LIFETIMES | Checks::LEAKS;
        if env::flag(&variables.backtraces) == Some(true) {
            checks = checks | Checks::BACKTRACES;
        }
        Self {
            trace: env::path(&variables.trace),
            text_file: env::path(&variables.text_file),
            has_text_log: std::env::var_os(&variables.text_log).is_some(),
            traces_inner_calls: env::flag(&variables.inner_calls) == Some(true),
            patterns: env::list(&variables.filter),
            witness: env::path(&variables.witness),
            checks: (env::flag(&variables.validate) == Some(true)).then_some(checks),
            variables,
        }
    }

    /// What to check, if validation is on.
    pub fn checks(&self) -> Option<Checks> {
        self.checks
    }

    pub fn is_tracing(&self) -> bool {
        self.trace.is_some() || self.text_file.is_some() || self.has_text_log
    }

    pub fn traces_inner_calls(&self) -> bool {
        self.traces_inner_calls
    }

    /// A malformed one lets everything through, and the user is told.
    pub fn filter(&self) -> Filter {
        if let Err(complaint) = &self.patterns {
            warn_of_tracing(complaint);
        }
        self.quiet_filter()
    }

    pub fn quiet_filter(&self) -> Filter {
        Filter::new(self.patterns.clone().unwrap_or_default())
    }

    /// Points the text log of `tracer` at its file, and gives the settings to start it with.
    pub fn prepare(&self, tracer: &Tracer) -> Settings {
        if let Some(path) = &self.text_file {
            tracer.log().append_to(path.clone(), Level::Info, &self.variables.text_file);
        }
        Settings { file: self.trace.clone(), index: self.witness.clone(), subscribers: None }
    }

    /// Tells the command that runs this process, if there is one, that the layers have been reached.
    pub fn bear_witness(&self) {
        if let Some(witness) = &self.witness {
            // Whoever asked for it may have ended, and taken its folder along.
            let _ = std::fs::File::options().append(true).create(true).open(witness);
        }
    }
}
