//! What `api.yml` says.

use super::report::Report;
use super::{conventions, results};
use crate::model::{Api, TypeId, Version};
use crate::read::syntax::{ApiFile, Number, Text};
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// Every positive value of a C enum but the last, with which headers fix its size.
const WHOLE_RANGE: RangeInclusive<u32> = 1..=0x7fff_fffe;

/// The API without any item yet.
pub fn empty_api(file: &ApiFile, report: &mut Report) -> Api {
    let owner = file_name(file);
    let prefix = report.required(&file.prefix, "prefix", &owner).map(|prefix| namespace(prefix, report));
    let prefix = prefix.unwrap_or_default();
    if let Some(symbol_version) = &file.symbol_version {
        report.check_name(&Text::new(symbol_version.replace('.', "_"), symbol_version.span));
    }
    Api {
        name: file.name.as_ref().map_or_else(|| prefix.clone(), |name| name.value.clone()),
        doc: text(&file.doc),
        prefix,
        version: report
            .required(&file.version, "version", &owner)
            .map(|text| version(text, report))
            .unwrap_or_default(),
        symbol_version: file.symbol_version.as_ref().map(|version| version.value.clone()),
        library: file.library.as_ref().map(|library| path(library, report)),
        conventions: conventions::of(file, report),
        digits: file.digits.as_ref().map(|digits| digits.value).unwrap_or_default(),
        private_range: private_range(file, report),
        topics: Vec::new(),
        macros: Vec::new(),
        constants: Vec::new(),
        types: Vec::new(),
        presets: Vec::new(),
        variables: Vec::new(),
        functions: Vec::new(),
        groups: Vec::new(),
        formulas: Vec::new(),
        classes: classes(file, report),
        tables: Vec::new(),
        releases: Vec::new(),
        released: Default::default(),
        results: results::unknown(),
        function_enum: TypeId(0),
        version_enum: None,
    }
}

/// The file as the owner of a key that it lacks, placed at the first key that it has.
pub fn file_name(file: &ApiFile) -> Text {
    let keys = [&file.name, &file.prefix, &file.version, &file.doc].into_iter().flatten();
    let spans = keys.map(|key| key.span).chain(file.format.as_ref().map(|format| format.span));
    Text::new("api.yml".to_owned(), spans.min().unwrap_or_default())
}

pub fn text(text: &Option<Text>) -> String {
    text.as_ref().map_or_else(String::new, |text| text.trim().to_owned())
}

pub fn namespace(name: &Text, report: &mut Report) -> String {
    report.check_name(name);
    if name.contains(|c: char| c.is_ascii_uppercase()) {
        report
            .error("invalid-name", name.span, format!("the prefix `{}` is not in lower case", name.value))
            .help(format!("write `{}`", name.to_ascii_lowercase()));
    }
    name.value.clone()
}

/// The name of a library or a header, which must be safe between any language's quotes.
pub fn path(name: &Text, report: &mut Report) -> String {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "_./+-@~".contains(c);
    if name.is_empty() || name.contains("//") || !name.chars().all(is_allowed) {
        report
            .error(
                "invalid-name",
                name.span,
                format!("`{}` cannot be a file's name here", name.escape_debug()),
            )
            .help("write it with no quotes or brackets round it, in ASCII letters, digits and `_./+-@~`");
    }
    name.value.clone()
}

pub fn version(text: &Text, report: &mut Report) -> Version {
    let parsed = text
        .split_once('.')
        .and_then(|(major, minor)| Some(Version { major: major.parse().ok()?, minor: minor.parse().ok()? }));
    parsed.unwrap_or_else(|| {
        report
            .error("invalid-version", text.span, format!("`{}` is not a version", text.value))
            .help("write two numbers below 65536, such as \"1.10\"");
        Version::default()
    })
}

fn classes(file: &ApiFile, report: &mut Report) -> Vec<String> {
    let mut seen = HashMap::new();
    let mut classes = Vec::new();
    for class in &file.classes.0 {
        report.check_name(class);
        match seen.insert(class.as_str(), class.span) {
            Some(first) => report.duplicate("class", class, first),
            None => classes.push(class.value.clone()),
        }
    }
    classes
}

fn private_range(file: &ApiFile, report: &mut Report) -> RangeInclusive<u32> {
    let Some(range) = &file.private_range else { return WHOLE_RANGE };
    let end = |end: &Option<Number>, default: u32| end.as_ref().map_or(i64::from(default), |end| end.value);
    let (first, last) = (end(&range.first, *WHOLE_RANGE.start()), end(&range.last, *WHOLE_RANGE.end()));
    if 0 <= first && first <= last && last <= i64::from(i32::MAX) {
        return first as u32..=(last as u32).min(*WHOLE_RANGE.end());
    }
    let span = range.last.as_ref().or(range.first.as_ref()).map(|end| end.span).unwrap_or_default();
    report.error("out-of-range", span, "the private range must run upwards, within 0 to 0x7fffffff");
    WHOLE_RANGE
}
