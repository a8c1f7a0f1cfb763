//! A guess at the library that has a header's functions.

use crate::read::c_header::Header;
use elf::ElfStream;
use elf::endian::AnyEndian;
use std::cmp::Reverse;
use std::path::Path;
use std::process::Command;

/// The installed library that is named like the header at `path` and exports the most of its functions; or else one
/// that is only named after it.
pub fn guess(header: &Header, path: &Path) -> String {
    let lower =
        |name: Option<&std::ffi::OsStr>| name.unwrap_or_default().to_string_lossy().to_ascii_lowercase();
    let stem = lower(path.file_stem()).replace(|c: char| !c.is_ascii_alphanumeric() && c != '-', "_");
    let stem = stem.strip_prefix("lib").unwrap_or(&stem);
    let folder = lower(path.parent().and_then(Path::file_name));
    let mut found = Vec::new();
    for (soname, file) in installed() {
        let name =
            soname.trim_start_matches("lib").split(".so").next().unwrap_or_default().to_ascii_lowercase();
        if name.contains(stem) || stem.starts_with(&name) || !folder.is_empty() && name.starts_with(&folder) {
            let count = exported(header, Path::new(&file)).unwrap_or(0);
            // The name with a version is the one that a machine without the headers has.
            found
                .extend((count > 0).then(|| (Reverse(count), soname.ends_with(".so"), soname.len(), soname)));
        }
    }
    found.into_iter().min().map_or_else(|| format!("lib{stem}.so"), |(.., soname)| soname)
}

/// The names and files in the dynamic linker's cache.
fn installed() -> Vec<(String, String)> {
    let output =
        Command::new("/sbin/ldconfig").arg("-p").output().map(|output| output.stdout).unwrap_or_default();
    let entry = |line: &str| {
        Some((line.split_whitespace().next()?.to_owned(), line.split_once(" => ")?.1.to_owned()))
    };
    String::from_utf8_lossy(&output).lines().filter_map(entry).collect()
}

/// How many of the API's functions the library in `file` exports.
fn exported(header: &Header, file: &Path) -> Option<usize> {
    let mut library = ElfStream::<AnyEndian, _>::open_stream(std::fs::File::open(file).ok()?).ok()?;
    let (symbols, strings) = library.dynamic_symbol_table().ok()??;
    let names = symbols
        .iter()
        .filter(|symbol| !symbol.is_undefined())
        .filter_map(|it| strings.get(it.st_name as usize).ok());
    Some(
        names
            .filter_map(|name| header.functions.get(name))
            .filter(|function| header.is_own(&function.origin))
            .count(),
    )
}
