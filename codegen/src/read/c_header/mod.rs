//! A C header to plain declarations, through libclang, which is loaded only when this is called.
//!
//! bindgen reads the header first, for its macros' definitions. What it gives of the rest is Rust, which has lost
//! tags, qualifiers and the types of constants, so those come from libclang itself.

mod clang;
pub mod comments;
mod declarations;
mod files;
mod macros;
mod reader;
mod types;

pub use declarations::*;
pub use files::HeaderFile;

use crate::diagnostic::Diagnostics;
use crate::source::{Sources, Span};
use clang::Unit;
use reader::Reader;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The file that libclang parses. It exists only in memory, and the header is included before it.
const PROBES: &str = "tenon-probes.c";

/// How to read a header.
#[derive(Debug, Clone, Default)]
pub struct Options {
    /// For the compiler: `-I`, `-D` and the like.
    pub clang_arguments: Vec<String>,
    /// Included files that belong to the API though they do not look it, or folders of them.
    pub own: Vec<PathBuf>,
    pub with_comments: bool,
}

/// Fails with the cause if libclang cannot be loaded.
pub fn find_libclang() -> Result<(), String> {
    clang::load()
}

/// The declarations of the header at `path`; `None` if it does not compile, which is reported.
pub fn read(
    path: &Path,
    options: &Options,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Option<Header> {
    let mut absolute = |path: &Path| {
        path.canonicalize().inspect_err(|error| super::files::unreadable(path, error, diagnostics)).ok()
    };
    let main = absolute(path)?;
    let own: Vec<_> = options.own.iter().map(|path| absolute(path)).collect::<Option<_>>()?;
    let arguments = arguments(path, options);
    // bindgen panics where libclang refuses its arguments, and gives errors only as text.
    let unit = parse("", &arguments, diagnostics)?;
    if report_errors(&unit, sources, diagnostics) {
        return None;
    }
    let definitions = macros::definitions(&arguments)
        .inspect_err(|error| _ = diagnostics.error("c-header", Span::NOWHERE, error.to_string()))
        .ok()?;
    let unit = parse(&macros::probes(&definitions), &arguments, diagnostics)?;
    let mut header = Reader::new(options.with_comments).read(&unit, &definitions);
    header.mark_own(&main, &own);
    Some(header)
}

impl Header {
    /// The word at `place`, for a diagnostic.
    pub fn span(&self, place: Place, sources: &mut Sources) -> Span {
        files::span(&self.files, place, sources)
    }
}

fn arguments(header: &Path, options: &Options) -> Vec<String> {
    let header = std::path::absolute(header).unwrap_or_else(|_| header.to_owned());
    let mut arguments = options.clang_arguments.clone();
    arguments.extend(["-x", "c", "-w", "-ferror-limit=0"].map(String::from));
    if options.with_comments {
        arguments.extend(["-fparse-all-comments", "-fretain-comments-from-system-headers"].map(String::from));
    }
    arguments.extend(neighbourhood(&header));
    arguments.extend(compiler_headers().into_iter().flat_map(|folder| last_resort(&folder)));
    arguments.extend(["-include".to_owned(), header.display().to_string()]);
    arguments
}

/// The arguments that let a header name its siblings as programs do, `<lib/other.h>`, wherever it is unpacked.
pub fn neighbourhood(header: &Path) -> Vec<String> {
    let header = std::path::absolute(header).unwrap_or_else(|_| header.to_owned());
    header.ancestors().skip(1).take(2).flat_map(last_resort).collect()
}

fn last_resort(folder: &Path) -> [String; 2] {
    ["-idirafter".to_owned(), folder.display().to_string()]
}

/// The C compiler's `stddef.h` and the like, if libclang was installed without its own.
fn compiler_headers() -> Option<PathBuf> {
    if Unit::parse(PROBES, "#include <stddef.h>\n", &[])?.errors().is_empty() {
        return None;
    }
    let output = Command::new("cc").arg("-print-file-name=include").output().ok()?;
    Some(PathBuf::from(String::from_utf8(output.stdout).ok()?.trim()))
}

fn parse(text: &str, arguments: &[String], diagnostics: &mut Diagnostics) -> Option<Unit> {
    let unit = Unit::parse(PROBES, text, arguments);
    if unit.is_none() {
        diagnostics
            .error("c-header", Span::NOWHERE, "libclang could not start on the header")
            .help("what follows `--` must be options of clang's, such as `-I DIR` and `-D NAME`");
    }
    unit
}

/// Whether there were any.
fn report_errors(unit: &Unit, sources: &mut Sources, diagnostics: &mut Diagnostics) -> bool {
    let errors = unit.errors();
    let mut reader = Reader::new(false);
    for error in &errors {
        let location = error.location.filter(|location| location.file.path() != PROBES);
        let place = location.map(|location| reader.place(location));
        let span = place.map_or(Span::NOWHERE, |place| reader.header.span(place, sources));
        let diagnostic = diagnostics.error("c-header", span, &error.message);
        if error.message.ends_with("file not found") {
            diagnostic.help("give its folder after the other arguments: `-- -I DIR`");
        }
    }
    if errors.iter().any(|error| error.message.starts_with("unknown type name"))
        && let Some(last) = diagnostics.0.last_mut()
    {
        last.help("the header is read as C; if another must come first, name it: `-- -include stdio.h`");
    }
    !errors.is_empty()
}
