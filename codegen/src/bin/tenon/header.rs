//! What the subcommands that read a C header have in common.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use tenon_codegen::import::{HeaderOptions, find_libclang};

#[derive(clap::Args)]
pub struct HeaderArgs {
    /// An included header that belongs to the API though it lies elsewhere, or a folder of such.
    #[arg(long, value_name = "PATH")]
    own: Vec<PathBuf>,
    /// Options for the C compiler that reads the header, such as `-I DIR` and `-D NAME`.
    #[arg(last = true, value_name = "CLANG_ARGS")]
    clang_arguments: Vec<String>,
}

impl HeaderArgs {
    pub fn is_empty(&self) -> bool {
        self.own.is_empty() && self.clang_arguments.is_empty()
    }

    /// How to read `header`. If it cannot be read at all, says why and gives the exit status.
    pub fn options(&self, header: &Path, with_comments: bool) -> Result<HeaderOptions, ExitCode> {
        if !header.is_file() {
            return Err(wrong_call(format!("there is no file `{}`", header.display())));
        }
        find_libclang().map_err(|cause| {
            wrong_call(format!(
                "reading a C header takes libclang, which could not be loaded: {cause}\n\
                 help: install it with `apt install libclang-dev`, `dnf install clang-devel` or \
                 `conda install libclang`, or set LIBCLANG_PATH to the folder that has libclang.so"
            ))
        })?;
        Ok(HeaderOptions {
            clang_arguments: self.clang_arguments.clone(),
            own: self.own.clone(),
            with_comments,
        })
    }
}

pub fn wrong_call(message: impl Display) -> ExitCode {
    let _ = writeln!(io::stderr(), "error: {message}");
    ExitCode::from(2)
}

/// "1 fact", "2 facts".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
