//! The files that a header includes, and which of them belong to its API.

use super::{Header, Place};
use crate::source::{FileId, Sources, Span};
use std::path::{Path, PathBuf};

/// Folders that many libraries share, so that lying in one says nothing.
const SHARED_FOLDERS: [&str; 2] = ["include", "x86_64-linux-gnu"];
/// The C library's headers, without their extension, and its folders.
#[rustfmt::skip]
const C_LIBRARY: &[&str] = &[
    "alloca", "arpa", "asm", "assert", "bits", "complex", "ctype", "dirent", "dlfcn", "endian", "errno", "fcntl",
    "features", "fenv", "float", "gnu", "inttypes", "iso646", "limits", "linux", "locale", "malloc", "math", "netdb",
    "netinet", "poll", "pthread", "pwd", "sched", "semaphore", "setjmp", "signal", "stdalign", "stdarg", "stdatomic",
    "stdbool", "stddef", "stdint", "stdio", "stdlib", "stdnoreturn", "string", "strings", "sys", "termios", "threads",
    "time", "uchar", "unistd", "wchar", "wctype",
];

#[derive(Debug)]
pub struct HeaderFile {
    pub path: PathBuf,
    /// Without a byte-order mark, and with line feeds.
    pub text: String,
    line_starts: Vec<usize>,
    pub inclusions: Vec<Inclusion>,
    /// It belongs to the API.
    pub is_own: bool,
    /// For another file, the `#include` of the API's that brings it in: `sys/types.h`.
    pub included_as: Option<String>,
}

/// An `#include`.
#[derive(Debug)]
pub struct Inclusion {
    pub file: usize,
    pub spelling: String,
    pub is_quoted: bool,
}

impl HeaderFile {
    pub(super) fn load(path: &Path) -> Self {
        // The compiler has just read it. The text serves only for comments and for quoting a line.
        let bytes = std::fs::read(path).unwrap_or_default();
        let text = crate::read::files::normalise(&String::from_utf8_lossy(&bytes));
        let line_starts = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        Self { path, text, line_starts, inclusions: Vec::new(), is_own: false, included_as: None }
    }

    /// The lines from `first` up to, and without, `end`.
    pub fn lines(&self, first: u32, end: u32) -> &str {
        self.text.get(self.line_start(first)..self.line_start(end)).unwrap_or_default()
    }

    pub fn line(&self, line: u32) -> &str {
        self.lines(line, line + 1)
    }

    fn line_start(&self, line: u32) -> usize {
        self.line_starts.get((line as usize).saturating_sub(1)).copied().unwrap_or(self.text.len())
    }

    /// The word at `place`, once this file is `id` among some sources.
    fn span(&self, id: FileId, place: Place) -> Span {
        let column = (place.column as usize).saturating_sub(1).min(self.line(place.line).len());
        let start = self.text.floor_char_boundary(self.line_start(place.line) + column);
        let length = self.text[start..].find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(0);
        Span::new(id, start..start + length.max(1))
    }

    pub fn stem(&self) -> String {
        self.path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }
}

/// The word at `place`. Its file is added to `sources`, unless they have it.
pub fn span(files: &[HeaderFile], place: Place, sources: &mut Sources) -> Span {
    let file = &files[place.file];
    let known = sources.iter().position(|source| source.path == file.path).map(|at| FileId(at as u32));
    let id = known.unwrap_or_else(|| sources.add(file.path.clone(), file.text.clone()));
    file.span(id, place)
}

impl Header {
    /// Marks the API's files: `main`, those at or below `also`, and what these include of their own library.
    pub(super) fn mark_own(&mut self, main: &Path, also: &[PathBuf]) {
        let is_named =
            |file: &HeaderFile| file.path == main || also.iter().any(|it| file.path.starts_with(it));
        let named: Vec<_> = (0..self.files.len()).filter(|&index| is_named(&self.files[index])).collect();
        named.iter().for_each(|&index| self.mark_library(index));
        if !self.declares_anything() {
            // A wrapper that only includes is there to say which headers are meant.
            let included = named.iter().flat_map(|&index| &self.files[index].inclusions);
            let included: Vec<_> = included.filter(|it| !is_c_library(it)).map(|it| it.file).collect();
            included.into_iter().for_each(|index| self.mark_library(index));
        }
        self.name_others();
    }

    fn declares_anything(&self) -> bool {
        self.functions.values().any(|function| self.is_own(&function.origin))
            || self.typedefs.values().any(|typedef| self.is_own(&typedef.origin))
            || self.tagged.iter().flat_map(|tagged| &tagged.origin).any(|origin| self.is_own(origin))
    }

    fn mark_library(&mut self, main: usize) {
        let mut pending = vec![main];
        while let Some(index) = pending.pop() {
            self.files[index].is_own = true;
            for inclusion in &self.files[index].inclusions {
                let included = &self.files[inclusion.file];
                if !included.is_own && belongs(&self.files[main], inclusion, included) {
                    pending.push(inclusion.file);
                }
            }
        }
    }

    fn name_others(&mut self) {
        let own = self.files.iter().filter(|file| file.is_own);
        let direct: Vec<_> =
            own.flat_map(|file| &file.inclusions).map(|it| (it.file, it.spelling.clone())).collect();
        // Breadth first, so that a file which the API includes itself goes by its own name.
        let mut pending = std::collections::VecDeque::from(direct);
        while let Some((index, spelling)) = pending.pop_front() {
            let file = &mut self.files[index];
            if !file.is_own && file.included_as.is_none() {
                pending.extend(file.inclusions.iter().map(|inclusion| (inclusion.file, spelling.clone())));
                file.included_as = Some(spelling);
            }
        }
    }
}

/// Whether `included` is of the same library as `main`.
fn belongs(main: &HeaderFile, inclusion: &Inclusion, included: &HeaderFile) -> bool {
    let folder = main.path.parent().unwrap_or(Path::new(""));
    let folder_name = folder.file_name().unwrap_or_default().to_string_lossy();
    let is_installed = folder.starts_with("/usr") || folder.join("stdio.h").exists();
    let is_shared =
        is_installed && SHARED_FOLDERS.contains(&&*folder_name) || C_LIBRARY.contains(&&*folder_name);
    if !is_shared && included.path.starts_with(folder) {
        return true;
    }
    if is_c_library(inclusion) {
        return false;
    }
    // `<git2/blob.h>` and `<ffitarget.h>` for `git2.h` and `ffi.h`; `<openssl/opensslconf.h>` for `openssl/ssl.h`.
    let start = inclusion.spelling.split('/').next().unwrap_or_default();
    inclusion.is_quoted
        || main.stem().len() > 1 && start.starts_with(&main.stem())
        || !is_shared && start == folder_name
}

fn is_c_library(inclusion: &Inclusion) -> bool {
    let start = inclusion.spelling.split('/').next().unwrap_or_default();
    C_LIBRARY.contains(&start.trim_end_matches(".h"))
}
