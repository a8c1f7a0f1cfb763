//! The platform tag of a wheel, which says on which systems its libraries run.

use std::env::consts::ARCH;
use tenon_tree::Linkage;

/// What a manylinux wheel may expect of a system, of all that Rust links to.
const SYSTEM_LIBRARIES: [&str; 7] = ["libc", "libdl", "libgcc_s", "libm", "libpthread", "librt", "libutil"];
const OLDEST_GLIBC_MINOR: u32 = 17;

/// For a wheel that only this system is known to run.
pub fn local_tag() -> String {
    format!("linux_{ARCH}")
}

/// The tag of the oldest glibc on which all of `files` run, or else the library that manylinux does not give.
pub fn tag(files: &[Linkage]) -> Result<String, String> {
    let mut minor = OLDEST_GLIBC_MINOR;
    for file in files {
        if let Some(library) = file.libraries.iter().find(|library| !is_of_system(library)) {
            return Err(library.clone());
        }
        minor = file.versions.iter().filter_map(|version| glibc_minor(version)).fold(minor, u32::max);
    }
    Ok(format!("manylinux_2_{minor}_{ARCH}"))
}

fn is_of_system(library: &str) -> bool {
    // A `libc.so` with no number is not glibc.
    let Some((name, _)) = library.split_once(".so.") else { return false };
    SYSTEM_LIBRARIES.contains(&name) || name.starts_with("ld-linux") || name == "ld64"
}

fn glibc_minor(version: &str) -> Option<u32> {
    if version == "GLIBC_ABI_DT_RELR" {
        return Some(36);
    }
    version.strip_prefix("GLIBC_2.")?.split('.').next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(libraries: &[&str], versions: &[&str]) -> Linkage {
        let owned = |words: &[&str]| words.iter().map(|word| (*word).to_owned()).collect();
        Linkage { soname: None, libraries: owned(libraries), versions: owned(versions) }
    }

    #[test]
    fn the_newest_symbol_decides_and_another_library_rules_manylinux_out() {
        let old = || file(&["libc.so.6", "libgcc_s.so.1"], &["GLIBC_2.2.5", "GCC_3.0"]);
        assert_eq!(tag(&[old()]), Ok(format!("manylinux_2_17_{ARCH}")));
        let newer = file(&["libc.so.6"], &["GLIBC_2.34", "GLIBC_2.4"]);
        assert_eq!(tag(&[newer, old()]), Ok(format!("manylinux_2_34_{ARCH}")));
        assert_eq!(tag(&[old(), file(&["libcrypto.so.3"], &[])]), Err("libcrypto.so.3".to_owned()));
    }
}
