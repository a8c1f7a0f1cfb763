//! Names that belong to a language, or to the code that is generated in it.

use crate::model::keywords;

/// A member that has such a name is escaped, but an item's name in C cannot be.
pub fn is_keyword(name: &str) -> bool {
    keywords::is_c(name) || keywords::is_rust(name) || keywords::is_python(name)
}

/// A name from `<stddef.h>` or `<stdint.h>`.
pub fn is_standard(name: &str) -> bool {
    const LIMITED: [&str; 8] = ["INT", "UINT", "SIZE", "PTRDIFF", "WCHAR", "WINT", "SIG_ATOMIC", "RSIZE"];
    const WIDTHS: [&str; 7] = ["", "8", "16", "32", "64", "PTR", "MAX"];
    let is_width = |rest: &str| {
        let rest = ["_LEAST", "_FAST"].iter().find_map(|kind| rest.strip_prefix(kind)).unwrap_or(rest);
        WIDTHS.contains(&rest)
    };
    match name.rsplit_once('_') {
        Some((stem, "MAX" | "MIN" | "WIDTH" | "C")) => {
            LIMITED.iter().filter_map(|start| stem.strip_prefix(start)).any(is_width)
        }
        Some(("size" | "ptrdiff" | "max_align" | "nullptr" | "rsize", "t")) => true,
        Some((stem, "t")) => {
            let width = stem.strip_prefix("uint").or_else(|| stem.strip_prefix("int"));
            width.is_some_and(|width| is_width(&width.to_ascii_uppercase()))
        }
        _ => matches!(name, "NULL" | "offsetof"),
    }
}

/// A name of several words that generated Rust uses beside the API's C names.
pub fn is_rust(name: &str) -> bool {
    let is_c_type = name.starts_with("c_") && !name.ends_with("_t");
    is_c_type || matches!(name, "CStr" | "last_error" | "tenon_runtime")
}

/// A name that stands for a value where generated Rust declares parameters, so that it cannot be bound.
pub fn is_pattern(name: &str) -> bool {
    let is_constant = name.len() > 1 && !name.contains(|c: char| c.is_ascii_lowercase());
    is_constant || matches!(name, "None" | "Some" | "Ok" | "Err" | "Opaque" | "Address")
}
