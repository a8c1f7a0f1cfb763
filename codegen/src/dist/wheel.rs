//! The Python package as a wheel, which is a zip file. No Python is needed to write it.

use super::{failed, licences, manylinux};
use crate::Error;
use crate::emit::manifest::Runtime;
use crate::emit::{self, Output, tools};
use crate::model::Api;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use sha2::{Digest, Sha256};
use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tenon_tree::Linkage;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// What the extension is built for: the stable ABI of Python 3.11, which each later one has.
const PYTHON_TAG: &str = "cp311-abi3";
const REQUIRED_PYTHON: &str = ">=3.11";

pub struct Contents<'a> {
    /// The package's native half.
    pub extension: &'a Path,
    /// Those of the release tree.
    pub libraries: &'a [PathBuf],
}

pub fn name(text: &str) -> Result<String, &'static str> {
    let is_plain = |c: char| c.is_ascii_alphanumeric();
    if text.starts_with(is_plain)
        && text.ends_with(is_plain)
        && text.chars().all(|c| is_plain(c) || ".-_".contains(c))
    {
        return Ok(text.to_owned());
    }
    Err("a wheel's name is made of letters and digits, with `.`, `-` or `_` between them")
}

/// Writes the wheel into `tree`, with the licences that are there, and gives its file's name.
pub fn write(
    api: &Api,
    name: Option<&str>,
    contents: &Contents,
    tree: &Path,
    notes: &mut Vec<String>,
) -> Result<String, Error> {
    let name = name.map_or_else(|| api.package_name("api"), str::to_owned);
    let words: Vec<_> = name.split(['.', '-', '_']).filter(|word| !word.is_empty()).collect();
    let stem = format!("{}-{}.0", words.join("_").to_ascii_lowercase(), api.version);
    let (package, information) = (api.crate_name("api"), format!("{stem}.dist-info"));

    let mut copies = vec![(format!("{package}/_native.abi3.so"), contents.extension.to_owned())];
    for library in
        contents.libraries.iter().filter(|library| file_name(library) != tools::interposer_name(api))
    {
        copies.push((format!("{package}/lib/{}", file_name(library)), library.clone()));
    }
    let linkages: io::Result<Vec<_>> = copies.iter().map(|(_, path)| Linkage::of(path)).collect();
    let platform = manylinux::tag(&linkages.map_err(failed)?).unwrap_or_else(|library| {
        notes.push(format!(
            "manylinux does not give `{library}`, so the wheel is tagged for this system only"
        ));
        manylinux::local_tag()
    });
    copies
        .extend(licences(tree).into_iter().map(|path| (format!("{information}/{}", file_name(&path)), path)));

    let mut files = python_files(api, &package);
    for (place, path) in copies {
        files.insert(place, fs::read(&path).map_err(|cause| Error::Read { path, cause })?);
    }
    let tag = format!("{PYTHON_TAG}-{platform}");
    let about = format!("Wheel-Version: 1.0\nGenerator: tenon\nRoot-Is-Purelib: false\nTag: {tag}\n");
    files.insert(format!("{information}/WHEEL"), about.into());
    files.insert(format!("{information}/METADATA"), metadata(api, &name).into());

    let file = format!("{stem}-{tag}.whl");
    let path = tree.join(&file);
    zip(&path, &files, &format!("{information}/RECORD")).map_err(|cause| Error::Write { path, cause })?;
    Ok(file)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// By their paths in the wheel.
fn python_files(api: &Api, package: &str) -> BTreeMap<String, Vec<u8>> {
    let mut files = BTreeMap::new();
    for file in emit::render_for(api, Runtime::OfWorkspace, Some(&[Output::Python])).files {
        if let Ok(path) = file.path.strip_prefix("python")
            && path.starts_with(package)
        {
            files.insert(path.display().to_string(), file.text.into_bytes());
        }
    }
    files
}

fn metadata(api: &Api, name: &str) -> String {
    // A line break would end the field.
    let summary = emit::text::wrap(&api.name, usize::MAX).join(" ");
    format!(
        "Metadata-Version: 2.1\nName: {name}\nVersion: {}.0\nSummary: {summary}, for Python\n\
         Requires-Python: {REQUIRED_PYTHON}\nDescription-Content-Type: text/plain\n\n{}\n",
        api.version, api.doc,
    )
}

/// Writes `files`, and then the list of their hashes as the file `record`.
fn zip(path: &Path, files: &BTreeMap<String, Vec<u8>>, record: &str) -> io::Result<()> {
    let mut zip = ZipWriter::new(fs::File::create(path)?);
    let options = SimpleFileOptions::default().unix_permissions(0o644);
    let mut hashes = String::new();
    for (place, bytes) in files {
        zip.start_file(place, options)?;
        zip.write_all(bytes)?;
        let (quoted, hash) = (place.replace('"', "\"\""), URL_SAFE_NO_PAD.encode(Sha256::digest(bytes)));
        hashes += &format!("\"{quoted}\",sha256={hash},{}\n", bytes.len());
    }
    zip.start_file(record, options)?;
    writeln!(zip, "{hashes}{record},,")?;
    zip.finish()?.sync_all()
}
