//! The levels of messages.

/// How much a message matters. As a threshold, `Quiet` lets nothing through.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Level {
    Debug,
    Info,
    Warning,
    Error,
    Quiet,
}

impl Level {
    pub(super) const ALL: [Self; 5] = [Self::Debug, Self::Info, Self::Warning, Self::Error, Self::Quiet];

    /// The level whose `as u32` is `index`.
    pub fn from_index(index: u32) -> Option<Self> {
        Self::ALL.get(index as usize).copied()
    }

    pub(super) fn label(self) -> &'static str {
        ["DEBUG", "INFO", "WARNING", "ERROR", "QUIET"][self as usize]
    }
}
