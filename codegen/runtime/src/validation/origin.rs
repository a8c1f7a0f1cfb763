//! Where a handle or an allocation came from.

use crate::fork::Lock;
use std::backtrace::Backtrace;
use std::fmt;

/// Whether backtraces can be had. The standard library takes a lock for them, which a child of `fork` may inherit
/// held. This one is then held too, so the child finds it false.
static HAS_BACKTRACES: Lock<bool> = Lock::new(true);

#[derive(Default)]
pub struct Origin {
    pub function: &'static str,
    pub backtrace: Option<Box<Backtrace>>,
}

impl Origin {
    #[cold]
    pub fn with_backtrace(function: &'static str) -> Self {
        let has_backtraces = HAS_BACKTRACES.write();
        let backtrace = if *has_backtraces { Some(Box::new(Backtrace::force_capture())) } else { None };
        Self { function, backtrace }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "made by {}", self.function)?;
        if let Some(backtrace) = &self.backtrace {
            let has_backtraces = HAS_BACKTRACES.write();
            if *has_backtraces {
                write!(formatter, ", at:\n{}", backtrace.to_string().trim_end())?;
            }
        }
        Ok(())
    }
}
