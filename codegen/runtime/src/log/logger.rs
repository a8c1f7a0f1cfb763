//! A logger, and the places that its lines go to.

use super::level::Level;
use super::output::Output;
use super::settings::{Settings, Target};
use crate::fork::{Lock, ReadGuard};
use std::ffi::{CStr, CString, OsString};
use std::fmt::{self, Write};
use std::panic::Location;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// Receives each line, with its prefix and its newline. No lock is held, so it may log too.
type Callback = Arc<dyn Fn(Level, &CStr) + Send + Sync>;

pub struct Logger {
    variable: &'static str,
    name: &'static str,
    default_level: Level,
    /// One more than the lowest level that any sink takes; 0 until the variable has been read.
    threshold: AtomicU8,
    /// Writing a line only reads it, so a child of `fork` keeps it.
    sinks: Lock<Sinks>,
}

struct Sinks {
    output: Option<Output>,
    /// The variable's value when it was last read.
    source: Option<OsString>,
    callback: Option<Callback>,
    callback_level: Level,
}

impl Sinks {
    const NONE: Self = Self { output: None, source: None, callback: None, callback_level: Level::Quiet };
}

impl Default for Sinks {
    fn default() -> Self {
        Self::NONE
    }
}

impl Logger {
    /// A logger that `variable` configures, and whose lines start with `<name>`. It is silent by default.
    pub const fn new(variable: &'static str, name: &'static str) -> Self {
        Self {
            variable,
            name,
            default_level: Level::Quiet,
            threshold: AtomicU8::new(0),
            sinks: Lock::new(Sinks::NONE),
        }
    }

    /// Sets the level for when the variable names none.
    pub const fn with_default(mut self, level: Level) -> Self {
        self.default_level = level;
        self
    }

    /// Reads the variable again, for a program that sets it just before it initialises the API.
    pub fn reconfigure(&self) {
        let mut sinks = self.sinks.write();
        if sinks.source != std::env::var_os(self.variable) {
            sinks.output = None;
        }
        self.update_threshold(&mut sinks);
    }

    /// Adds all from `level` up to the end of a file, whatever the logger's variable says. `origin` is the
    /// setting that has named the file.
    pub fn append_to(&self, path: PathBuf, level: Level, origin: &str) {
        let mut sinks = self.sinks.write();
        let settings = Settings { target: Target::EndOf(path), ..Settings::new(level) };
        sinks.output = Some(self.open(origin, Ok(settings)));
        sinks.source = std::env::var_os(self.variable);
        self.update_threshold(&mut sinks);
    }

    /// Whether a message of this level would go anywhere.
    #[inline]
    pub fn enabled(&self, level: Level) -> bool {
        match self.threshold.load(Relaxed) {
            0 => self.update_threshold(&mut self.sinks.write()) <= level,
            threshold => threshold - 1 <= level as u8,
        }
    }

    /// Also sends messages of `level` and above to `callback`, in place of any earlier one.
    pub fn set_callback(&self, level: Level, callback: impl Fn(Level, &CStr) + Send + Sync + 'static) {
        self.sinks.write().callback = Some(Arc::new(callback));
        self.set_callback_level(level);
    }

    pub fn set_callback_level(&self, level: Level) {
        let mut sinks = self.sinks.write();
        sinks.callback_level = level;
        self.update_threshold(&mut sinks);
    }

    pub fn clear_callback(&self) {
        self.sinks.write().callback = None;
        self.set_callback_level(Level::Quiet);
    }

    /// Logs one line: `<NAME>[LEVEL]: message`.
    #[inline]
    #[track_caller]
    pub fn log(&self, level: Level, message: impl fmt::Display) {
        if level != Level::Quiet && self.enabled(level) {
            self.deliver(level, &message, Location::caller());
        }
    }

    #[track_caller]
    pub fn debug(&self, message: impl fmt::Display) {
        self.log(Level::Debug, message);
    }

    #[track_caller]
    pub fn info(&self, message: impl fmt::Display) {
        self.log(Level::Info, message);
    }

    #[track_caller]
    pub fn warning(&self, message: impl fmt::Display) {
        self.log(Level::Warning, message);
    }

    #[track_caller]
    pub fn error(&self, message: impl fmt::Display) {
        self.log(Level::Error, message);
    }

    /// Writes whole lines to the configured stream as they are: with no prefix, and not to the callback.
    pub fn write_raw(&self, level: Level, lines: &[u8]) {
        if let Some(output) = &self.opened_sinks().output {
            output.write(level, lines);
        }
    }

    pub fn flush(&self) {
        if let Some(output) = &self.sinks.read().output {
            output.flush();
        }
    }

    /// Flushes now and after each later line, for a process that is exiting.
    pub fn stop_buffering(&self) {
        if let Some(output) = &mut self.sinks.write().output {
            output.settings.flush = Level::Debug;
            output.flush();
        }
    }

    #[cold]
    fn deliver(&self, level: Level, message: &dyn fmt::Display, place: &Location<'_>) {
        let mut line = format!("<{}>[{}]: {message}", self.name, level.label());
        let sinks = self.opened_sinks();
        let Some(output) = &sinks.output else { return };
        if output.settings.file_and_line {
            let _ = write!(line, " <{}:{}>", place.file(), place.line());
        }
        line.push('\n');
        output.write_message(level, line.as_bytes());
        let callback = if level >= sinks.callback_level { sinks.callback.clone() } else { None };
        drop(sinks);
        if let Some(callback) = callback {
            callback(level, &CString::new(line.replace('\0', "\\0")).unwrap_or_default());
        }
    }

    /// The sinks, with the output among them.
    #[inline(always)]
    fn opened_sinks(&self) -> ReadGuard<'_, Sinks> {
        let sinks = self.sinks.read();
        if sinks.output.is_some() {
            return sinks;
        }
        drop(sinks);
        self.update_threshold(&mut self.sinks.write());
        self.sinks.read()
    }

    fn output<'a>(&self, sinks: &'a mut Sinks) -> &'a mut Output {
        sinks.output.get_or_insert_with(|| {
            sinks.source = std::env::var_os(self.variable);
            let settings =
                Settings::new(self.default_level).with(sinks.source.as_deref().unwrap_or_default());
            self.open(self.variable, settings)
        })
    }

    /// `origin` is where the settings came from.
    fn open(&self, origin: &str, settings: Result<Settings, String>) -> Output {
        match settings.and_then(|settings| Output::open(self.name, settings)) {
            Ok(output) => output,
            Err(cause) => {
                let output = Output::fallback(self.name, self.default_level);
                output.complain(&format!("{origin} is ignored: {cause}"));
                output
            }
        }
    }

    #[cold]
    fn update_threshold(&self, sinks: &mut Sinks) -> Level {
        let callback_level = if sinks.callback.is_some() { sinks.callback_level } else { Level::Quiet };
        let threshold = self.output(sinks).settings.level.min(callback_level);
        self.threshold.store(threshold as u8 + 1, Relaxed);
        threshold
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Mutex;

    #[test]
    fn a_callback_gets_the_lines_of_its_level_and_may_log_itself() {
        static LOG: Logger = Logger::new("TENON_TEST_UNSET", "TEST");
        static LINES: Mutex<Vec<String>> = Mutex::new(Vec::new());
        assert!(!LOG.enabled(Level::Error));
        LOG.set_callback(Level::Warning, |_, line| {
            LOG.info("too low to come back here");
            LINES.lock().unwrap().push(line.to_string_lossy().into_owned());
        });
        LOG.info("dropped");
        LOG.warning("a\0b");
        LOG.set_callback_level(Level::Error);
        LOG.warning("dropped");
        LOG.clear_callback();
        LOG.error("dropped");
        assert_eq!(*LINES.lock().unwrap(), ["<TEST>[WARNING]: a\\0b\n"]);
    }
}
