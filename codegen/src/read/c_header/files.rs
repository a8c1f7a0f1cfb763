//! The files that a header includes, and which of them belong to its API.

use super::{Header, Origin, Place};
use crate::source::{FileId, Sources, Span};
use std::collections::VecDeque;
use std::path::{Path, PathBuf};

/// How the files in glibc's `bits` start that all of its headers rest on.
const COMMON_BITS: [&str; 8] =
    ["types", "libc-header", "wordsize", "timesize", "floatn", "stdint", "endian", "long-double"];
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
            let included: Vec<_> =
                included.filter(|it| !is_c_library(it, &self.files[it.file])).map(|it| it.file).collect();
            included.into_iter().for_each(|index| self.mark_library(index));
        }
        self.name_others();
        self.part_typedefs();
    }

    /// The API's typedef of another library's struct is only an alias of it, and so is the reverse.
    fn part_typedefs(&mut self) {
        let is_own = |origin: &Origin| self.files[origin.place.file].is_own;
        for tagged in self.tagged.iter_mut().filter(|tagged| tagged.tag.is_some() && tagged.layout.is_some())
        {
            let Some(origin) = &tagged.origin else { continue };
            tagged.typedefs.retain(|name| is_own(&self.typedefs[name].origin) == is_own(origin));
        }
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
                if !included.is_own
                    && (belongs(&self.files[main], inclusion, included)
                        || self.is_private_part(index, inclusion))
                {
                    pending.push(inclusion.file);
                }
            }
        }
    }

    /// Whether it is one of the files in which glibc keeps most of what the header `includer` declares.
    fn is_private_part(&self, includer: usize, inclusion: &Inclusion) -> bool {
        let Some(name) = inclusion.spelling.strip_prefix("bits/") else { return false };
        let mut others =
            self.files.iter().enumerate().filter(|(index, file)| *index != includer && !file.is_own);
        !COMMON_BITS.iter().any(|start| name.starts_with(start))
            && others.all(|(_, file)| file.inclusions.iter().all(|other| other.file != inclusion.file))
    }

    fn name_others(&mut self) {
        let own = self.files.iter().filter(|file| file.is_own);
        let direct = own
            .flat_map(|file| &file.inclusions)
            .chain(&self.forced)
            .filter(|it| !self.files[it.file].is_own);
        // Most of glibc's `bits` refuse to be included by anything else, so they are the last resort.
        let (private, public): (VecDeque<_>, _) = direct
            .map(|it| (it.file, it.spelling.clone()))
            .partition(|(_, spelling)| spelling.starts_with("bits/") && !spelling.starts_with("bits/types"));
        // Breadth first, so that a file which the API includes itself goes by its own name.
        for mut pending in [public, private] {
            while let Some((index, spelling)) = pending.pop_front() {
                let file = &mut self.files[index];
                if !file.is_own && file.included_as.is_none() {
                    pending
                        .extend(file.inclusions.iter().map(|inclusion| (inclusion.file, spelling.clone())));
                    file.included_as = Some(spelling);
                }
            }
        }
    }
}

/// Whether `included` is of the same library as `main`.
fn belongs(main: &HeaderFile, inclusion: &Inclusion, included: &HeaderFile) -> bool {
    let folder = main.path.parent().unwrap_or(Path::new(""));
    let is_shared = is_shared(folder)
        || folder.parent().is_some_and(is_shared) && C_LIBRARY.iter().any(|name| folder.ends_with(name));
    if !is_shared && included.path.starts_with(folder) {
        return true;
    }
    if is_c_library(inclusion, included) {
        return false;
    }
    // `<git2/blob.h>` and `<ffitarget.h>` for `git2.h` and `ffi.h`; `<openssl/opensslconf.h>` for `openssl/ssl.h`.
    let start = inclusion.spelling.split('/').next().unwrap_or_default();
    inclusion.is_quoted
        || main.stem().len() > 1 && start.starts_with(&main.stem())
        || !is_shared && folder.ends_with(start)
}

/// Whether many libraries have headers in `folder`, so that lying in it says nothing.
fn is_shared(folder: &Path) -> bool {
    let is_installed = folder.starts_with("/usr") || folder.join("stdio.h").exists();
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    is_installed && (name == "include" || name.contains("-linux-"))
}

fn is_c_library(inclusion: &Inclusion, included: &HeaderFile) -> bool {
    let parts: Vec<_> = inclusion.spelling.split('/').collect();
    let searched = included.path.ancestors().nth(parts.len());
    C_LIBRARY.contains(&parts[0].trim_end_matches(".h")) && searched.is_some_and(is_shared)
}
