//! Files to text.

use crate::diagnostic::Diagnostics;
use crate::source::{FileId, Sources, Span};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The most bytes that one file may have.
pub const MAX_FILE_BYTES: u64 = 8 << 20;

/// Adds the file to `sources`, or reports why it cannot be read.
pub fn load(path: &Path, sources: &mut Sources, diagnostics: &mut Diagnostics) -> Option<FileId> {
    load_up_to(MAX_FILE_BYTES, path, sources, diagnostics)
}

/// As [`load`], for a file of at most `limit` bytes.
pub(crate) fn load_up_to(
    limit: u64,
    path: &Path,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Option<FileId> {
    let bytes = read_bounded(path, limit).inspect_err(|error| unreadable(path, error, diagnostics)).ok()?;
    if bytes.len() as u64 > limit {
        let message = format!("`{}` is larger than {} MiB", path.display(), limit >> 20);
        diagnostics.error("limit", Span::NOWHERE, message).help("split it into several files");
        return None;
    }
    match String::from_utf8(bytes) {
        Ok(text) => Some(add(path, &text, sources)),
        Err(error) => {
            let file = add(path, &String::from_utf8_lossy(error.as_bytes()), sources);
            // The text before the fault may have replacement characters of its own.
            let sound = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]);
            let earlier = sound.matches(char::REPLACEMENT_CHARACTER).count();
            let (start, _) = sources[file].text.match_indices(char::REPLACEMENT_CHARACTER).nth(earlier)?;
            let span = Span::new(file, start..start + char::REPLACEMENT_CHARACTER.len_utf8());
            diagnostics.error("encoding", span, "this file is not UTF-8").help("save it as UTF-8");
            None
        }
    }
}

/// Adds `text` to `sources` as if it had been loaded from `path`.
pub fn add(path: &Path, text: &str, sources: &mut Sources) -> FileId {
    sources.add(path.to_owned(), normalise(text))
}

pub fn unreadable(path: &Path, error: &io::Error, diagnostics: &mut Diagnostics) {
    diagnostics.error("unreadable", Span::NOWHERE, format!("cannot read `{}`: {error}", path.display()));
}

fn read_bounded(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    // Opening a pipe would wait for ever.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// No byte-order mark, and every line ended by a line feed: the YAML parser needs the last one too.
pub(super) fn normalise(text: &str) -> String {
    let mut text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    if !text.ends_with('\n') {
        text.push('\n');
    }
    text
}
