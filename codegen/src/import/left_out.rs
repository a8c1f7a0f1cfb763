//! `left-out.txt`: the header's declarations that a spec lacks on purpose.

use crate::Error;
use std::io::ErrorKind;
use std::path::Path;

pub const FILE_NAME: &str = "left-out.txt";
const HEAD: &str = "\
# What the header has and this spec lacks, as `NAME: reason`. A `*` in a name stands for any text.
# `tenon verify` accepts that these are missing, and `tenon import` does not add them.
";

#[derive(Debug, Clone, Default)]
pub struct LeftOutList {
    /// As it is on disk.
    text: String,
    patterns: Vec<String>,
}

impl LeftOutList {
    /// That of the spec in `folder`, which need not have one.
    pub fn read(folder: &Path) -> Result<Self, Error> {
        let text = read_if_there(&folder.join(FILE_NAME))?;
        let patterns =
            entries(&text).map(|line| line.split(':').next().unwrap_or(line).trim().to_owned()).collect();
        Ok(Self { text, patterns })
    }

    pub fn has(&self, name: &str) -> bool {
        self.patterns.iter().any(|pattern| matches(pattern, name))
    }

    /// The file's text with `entries` added, each a name and a reason.
    pub fn extended(&self, entries: &[(String, String)]) -> String {
        let line_end = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        let mut text = if self.text.is_empty() { HEAD.to_owned() } else { self.text.clone() };
        if !text.ends_with('\n') {
            text += line_end;
        }
        for (name, reason) in entries {
            text += &format!("{name}: {}{line_end}", reason.replace('\n', " "));
        }
        text
    }
}

/// The text of a file, which is empty if there is none.
pub fn read_if_there(path: &Path) -> Result<String, Error> {
    match std::fs::read_to_string(path) {
        Err(cause) if cause.kind() != ErrorKind::NotFound => {
            Err(Error::Read { path: path.to_owned(), cause })
        }
        read => Ok(read.unwrap_or_default()),
    }
}

/// The lines of a list that are neither blank nor comments.
pub fn entries(text: &str) -> impl Iterator<Item = &str> {
    let lines = text.trim_start_matches('\u{feff}').split(['\n', '\r']).map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#'))
}

fn matches(pattern: &str, name: &str) -> bool {
    let Some((start, rest)) = pattern.split_once('*') else { return pattern == name };
    let (middle, end) = rest.rsplit_once('*').unwrap_or(("", rest));
    let Some(mut remainder) = name.strip_prefix(start).and_then(|name| name.strip_suffix(end)) else {
        return false;
    };
    middle.split('*').all(|part| remainder.split_once(part).inspect(|(_, after)| remainder = after).is_some())
}

#[cfg(test)]
mod tests {
    use super::matches;

    #[test]
    fn a_star_stands_for_any_text() {
        assert!(matches("*", "a") && matches("a_*", "a_b") && matches("*_b*c", "a_bxc") && matches("a", "a"));
        assert!(!matches("a", "ab") && !matches("ab*ba", "aba") && !matches("*b*a*", "ab"));
    }
}
