//! From a selector's text to its filters.

use super::filters::{BACKENDS, Filter, Selector, Step};
use crate::variables;
use ur_sys::ur_device_type_t;

/// Some release of SYCL takes these names, which no device has.
const FORMER_BACKENDS: [&str; 2] = ["host", "esimd_emulator"];

impl Selector {
    /// `is_adapter` says whether a name that is no backend's is that of an adapter.
    pub fn from_environment(is_adapter: impl Fn(&str) -> bool) -> Result<Self, String> {
        let text = std::env::var_os(variables::SELECTOR).unwrap_or_default();
        selector(&text.to_string_lossy(), &is_adapter)
            .map_err(|cause| format!("{} is malformed: {cause}", variables::SELECTOR))
    }
}

fn selector(text: &str, is_adapter: &dyn Fn(&str) -> bool) -> Result<Selector, String> {
    let text = text.to_ascii_lowercase();
    let mut selector = Selector { accepted: Vec::new(), discarded: Vec::new() };
    for term in text.split(';').map(str::trim).filter(|term| !term.is_empty()) {
        let (list, rest) = match term.strip_prefix('!') {
            Some(rest) => (&mut selector.discarded, rest),
            None => (&mut selector.accepted, term),
        };
        let (backend, filters) =
            rest.split_once(':').ok_or_else(|| format!("`{term}` has no colon; write `{term}:*`"))?;
        let backend = self::backend(backend.trim(), is_adapter)?;
        let filters: Vec<_> = filters.split(',').map(str::trim).filter(|filter| !filter.is_empty()).collect();
        if filters.is_empty() {
            return Err(format!("in `{term}`, a filter is missing"));
        }
        for filter in filters {
            let steps = steps(filter).map_err(|cause| format!("in `{term}`, {cause}"))?;
            list.push(Filter { backend: backend.clone(), steps });
        }
    }
    if selector.accepted.is_empty() {
        selector.accepted = Selector::default().accepted;
    }
    Ok(selector)
}

fn backend(name: &str, is_adapter: &dyn Fn(&str) -> bool) -> Result<Option<String>, String> {
    let known = BACKENDS.map(|(name, _)| name);
    match name {
        "*" => Ok(None),
        _ if known.contains(&name) || FORMER_BACKENDS.contains(&name) || is_adapter(name) => {
            Ok(Some(name.to_owned()))
        }
        _ => Err(format!("`{name}` is none of *, {}, nor an adapter's name", known.join(", "))),
    }
}

fn steps(filter: &str) -> Result<Vec<Step>, String> {
    let mut steps = Vec::new();
    for word in filter.split('.') {
        let step = match (word, steps.last()) {
            _ if steps.len() == 3 => return Err(format!("`{filter}` has more than two dots")),
            ("*", _) => Step::Any,
            (_, Some(Step::Any)) => return Err("only `*` may follow `*.`".to_owned()),
            ("cpu", None) => Step::Kind(ur_device_type_t::CPU),
            ("gpu", None) => Step::Kind(ur_device_type_t::GPU),
            ("host", None) => Step::NoDevice,
            ("fpga" | "acc", None) => Step::Kind(ur_device_type_t::FPGA),
            (_, earlier) => Step::Number(word.parse().map_err(|_| {
                let kinds = if earlier.is_none() { ", cpu, gpu, fpga" } else { "" };
                format!("`{word}` is not *{kinds} or a number")
            })?),
        };
        steps.push(step);
    }
    Ok(steps)
}
