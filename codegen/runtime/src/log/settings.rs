//! The value of a logger's variable: `level:info;flush:error;fileline:true;output:file,PATH`.

use super::level::Level;
use crate::env;
use std::ffi::OsStr;
use std::fmt;
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Settings {
    pub level: Level,
    /// A message of this level or above is written out at once.
    pub flush: Level,
    pub file_and_line: bool,
    pub target: Target,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Target {
    Stdout,
    Stderr,
    File(PathBuf),
    /// A file that keeps what it holds.
    EndOf(PathBuf),
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stdout => formatter.write_str("the standard output"),
            Self::Stderr => formatter.write_str("the standard error"),
            Self::File(path) | Self::EndOf(path) => path.display().fmt(formatter),
        }
    }
}

impl Settings {
    pub fn new(level: Level) -> Self {
        Self { level, flush: Level::Error, file_and_line: false, target: Target::Stderr }
    }

    /// These settings with the changes that `text` asks for.
    pub fn with(&self, text: &OsStr) -> Result<Self, String> {
        let mut settings = self.clone();
        for option in env::split_outside_quotes(text.as_bytes(), b';')? {
            let mut parts = option.splitn(2, |&byte| byte == b':').map(<[u8]>::trim_ascii);
            match (parts.next().unwrap_or_default(), parts.next()) {
                (b"", None) => {}
                (b"level", Some(value)) => settings.level = level(value)?,
                (b"flush", Some(value)) => settings.flush = level(value)?,
                (b"fileline", Some(value)) => settings.file_and_line = env::truth(value)?,
                (b"output", Some(value)) => settings.target = target(value)?,
                _ => {
                    let option = String::from_utf8_lossy(option);
                    return Err(format!(
                        "`{option}` is not level:, flush:, fileline: or output: with a value"
                    ));
                }
            }
        }
        Ok(settings)
    }
}

fn level(name: &[u8]) -> Result<Level, String> {
    let found = Level::ALL.into_iter().find(|level| name.eq_ignore_ascii_case(level.label().as_bytes()));
    found.ok_or_else(|| {
        format!("`{}` is not debug, info, warning, error or quiet", String::from_utf8_lossy(name))
    })
}

fn target(value: &[u8]) -> Result<Target, String> {
    match (value, value.strip_prefix(b"file,").map(env::unquote)) {
        (b"stdout", _) => Ok(Target::Stdout),
        (b"stderr", _) => Ok(Target::Stderr),
        (_, Some(path)) if !path.is_empty() => Ok(Target::File(OsStr::from_bytes(path).into())),
        _ => Err(format!("`{}` is not stdout, stderr or file,PATH", String::from_utf8_lossy(value))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Settings, String> {
        Settings::new(Level::Quiet).with(text.as_ref())
    }

    #[test]
    fn every_option_is_read() {
        let target = Target::File("a;b:c.log".into());
        let expected = Settings { level: Level::Info, flush: Level::Debug, file_and_line: true, target };
        assert_eq!(parse("level:info; flush:DEBUG;fileline:Yes;output:file,'a;b:c.log';"), Ok(expected));
    }

    #[test]
    fn a_mistake_is_named() {
        assert_eq!(parse("level:loud").unwrap_err(), "`loud` is not debug, info, warning, error or quiet");
        assert_eq!(parse("output:file").unwrap_err(), "`file` is not stdout, stderr or file,PATH");
        assert!(parse("info").unwrap_err().starts_with("`info` is not level:"));
    }
}
