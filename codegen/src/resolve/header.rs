//! What `api.yml` says.

use super::Resolver;
use super::report::{Harm, Report};
use crate::model::{Api, EnumeratorId, Results, TypeId, Version};
use crate::read::syntax::{ApiFile, Number, Text};
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// Every positive value of a C enum but the last, with which headers fix its size.
const WHOLE_RANGE: RangeInclusive<u32> = 1..=0x7fff_fffe;

/// Stands in until the enums are known.
const NO_RESULT: EnumeratorId = EnumeratorId { enumeration: TypeId(0), index: 0 };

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
        digits: file.digits.as_ref().map(|digits| digits.value).unwrap_or_default(),
        private_range: private_range(file, report),
        topics: Vec::new(),
        macros: Vec::new(),
        constants: Vec::new(),
        types: Vec::new(),
        presets: Vec::new(),
        functions: Vec::new(),
        groups: Vec::new(),
        formulas: Vec::new(),
        classes: classes(file, report),
        tables: Vec::new(),
        releases: Vec::new(),
        released: Default::default(),
        results: results(TypeId(0), NO_RESULT, NO_RESULT, [NO_RESULT; 9]),
        function_enum: TypeId(0),
        version_enum: None,
    }
}

/// The file as the owner of a key that it lacks, placed at the first key that it has.
fn file_name(file: &ApiFile) -> Text {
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

fn results(
    enumeration: TypeId,
    success: EnumeratorId,
    internal: EnumeratorId,
    others: [EnumeratorId; 9],
) -> Results {
    Results {
        enumeration,
        success,
        internal,
        unsupported: others[0],
        unsupported_query: others[1],
        unsupported_version: others[2],
        uninitialized: others[3],
        null_handle: others[4],
        null_pointer: others[5],
        invalid_handle: others[6],
        invalid_enum: others[7],
        invalid_size: others[8],
    }
}

impl Resolver<'_> {
    /// Looks up the enums and codes that `api.yml` names, and says whether the results are usable.
    pub(super) fn define_results(&mut self) -> bool {
        let spec = self.spec;
        self.api.version_enum = spec.api.version_enum.as_ref().and_then(|name| self.find_plain_enum(name));
        self.find_results().map(|results| self.api.results = results).is_some()
    }

    fn find_results(&mut self) -> Option<Results> {
        let mut owner = file_name(&self.spec.api);
        let codes = self.report.required(&self.spec.api.results, "results", &owner)?;
        owner = Text::new("results".to_owned(), codes.r#enum.as_ref().map_or(owner.span, |name| name.span));
        let name = self.report.required(&codes.r#enum, "enum", &owner)?;
        let enumeration = self.find_plain_enum(name)?;
        self.scope.result_enum = Some(enumeration);
        self.api.types[self.api.function_enum.0].item.topic = self.api[enumeration].item.topic;

        let [success, internal] =
            [(&codes.success, "success"), (&codes.internal, "internal")].map(|(name, key)| {
                let name = self.report.required(name, key, &owner)?;
                self.find_result(name, Harm::Fatal)
            });
        let others = [
            &codes.unsupported,
            &codes.unsupported_query,
            &codes.unsupported_version,
            &codes.uninitialized,
            &codes.null_handle,
            &codes.null_pointer,
            &codes.invalid_handle,
            &codes.invalid_enum,
            &codes.invalid_size,
        ];
        let others = others.map(|name| self.find_result(name.as_ref()?, Harm::Droppable));
        let (success, internal) = (success?, internal?);
        Some(results(enumeration, success, internal, others.map(|code| code.unwrap_or(internal))))
    }

    fn find_plain_enum(&mut self, name: &Text) -> Option<TypeId> {
        let id = self.scope.types.find(&self.api.prefix, name, Harm::Fatal, &mut self.report)?;
        if self.api[id].as_enum().is_some_and(|enumeration| enumeration.flags.is_none()) {
            return Some(id);
        }
        self.wrong_kind(name, id, "an enum");
        None
    }
}
