//! The constants that belong together: an enum's values, and the macros or `static const`s that stand for some.

use super::words;
use crate::read::c_header::{Constant, Form, Header, Keyword, Kind, Place, Type, Value, comments};
use indexmap::IndexMap;

/// Fewer macros with a common start may well be a coincidence.
const SMALLEST_RUN: usize = 3;

#[derive(Debug)]
pub struct Group<'h> {
    pub anchor: Anchor<'h>,
    /// Keys of [`Header::constants`].
    pub values: Vec<&'h str>,
    pub is_flags: bool,
}

/// The type that a group's values have.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Anchor<'h> {
    /// An index into [`Header::tagged`].
    Enum(usize),
    Typedef(&'h str),
    /// They are macros, and C has no name for them all.
    None,
}

type Run<'h> = Vec<(&'h str, &'h Constant)>;

pub fn find(header: &Header) -> Vec<Group<'_>> {
    let mut groups = Vec::new();
    for (index, tagged) in header.tagged.iter().enumerate().filter(|(_, it)| it.keyword == Keyword::Enum) {
        // A macro may have given an enumerator's name another value.
        let is_its = |name: &&String| header.constants[*name].form == Form::Enumerator(index);
        let values = tagged.enumerators.iter().filter(is_its).map(String::as_str).collect();
        groups.push(group(header, Anchor::Enum(index), &tagged.spelling(), values));
    }
    let mut own: Run = header.constants.iter().map(|(name, it)| (name.as_str(), it)).collect();
    own.retain(|(_, constant)| header.is_own(&constant.origin));
    own.sort_by_key(|(_, constant)| constant.origin.place);

    let mut of_typedefs: IndexMap<&str, Vec<&str>> = IndexMap::new();
    for &(name, constant) in own.iter().filter(|(_, constant)| constant.form == Form::Static) {
        if let Kind::Typedef(typedef) = &constant.ty.kind
            && let Some(typedef) = specific_integer(header, typedef)
        {
            of_typedefs.entry(typedef).or_default().push(name);
        }
    }
    for (heading, run) in runs(header, &own) {
        let values: Vec<_> = run.iter().map(|(name, _)| *name).collect();
        if let Some(typedef) = heading.filter(|typedef| run.iter().all(|(_, it)| fits(header, typedef, it))) {
            of_typedefs.entry(typedef).or_default().extend(values);
        } else if is_enumeration(header, &values) {
            groups.push(group(header, Anchor::None, words::common_start(&values), values));
        }
    }
    for (typedef, values) in of_typedefs {
        let mut name = typedef.to_owned();
        if let Kind::Typedef(target) = &header.typedefs[typedef].ty.kind {
            name = format!("{name} {target}");
        }
        groups.push(group(header, Anchor::Typedef(typedef), &name, values));
    }
    groups
}

fn group<'h>(header: &Header, anchor: Anchor<'h>, name: &str, values: Vec<&'h str>) -> Group<'h> {
    let numbers = numbers(header, &values);
    let bits = numbers.iter().filter(|number| number.count_ones() == 1).count();
    let is_named_so = words::has(name, &["flag", "flags", "bits", "bitfield", "mask"]);
    // Besides its bits a set has a few others: none, all, and a value that only widens the enum.
    let is_mostly_bits =
        bits * 2 + 2 >= numbers.len() && !(bits == 2 && numbers.contains(&3) && numbers.len() > 4);
    let is_flags = if is_named_so { is_mostly_bits } else { are_bits(&numbers) };
    Group { anchor, values, is_flags: is_flags && numbers.iter().all(|number| *number >= 0) }
}

fn are_bits(numbers: &[i128]) -> bool {
    let bits = numbers.iter().filter(|number| number.count_ones() == 1).count();
    let others = numbers.iter().filter(|number| number.count_ones() > 1).count();
    bits >= 3 && others * 5 < bits
}

pub fn number(header: &Header, name: &str) -> i128 {
    if let Value::Integer(number) = header.constants[name].value { number } else { 0 }
}

fn numbers(header: &Header, values: &[&str]) -> Vec<i128> {
    let mut numbers: Vec<_> = values.iter().map(|name| number(header, name)).collect();
    numbers.sort_unstable();
    numbers.dedup();
    numbers
}

/// The value that says that a call worked.
pub fn success<'h>(header: &Header, values: &[&'h str]) -> Option<&'h str> {
    let says_so = |name: &&str| {
        let words = words::lower(name);
        let ends_with = |end: &[&str]| words.len() >= end.len() && words[words.len() - end.len()..] == *end;
        ends_with(&["success"])
            || ends_with(&["ok"])
            || ends_with(&["no", "error"])
            || ends_with(&["error", "none"])
    };
    values.iter().copied().find(says_so).filter(|name| (0..=1).contains(&number(header, name)))
}

/// Whether macros that stand together number the cases of one thing, rather than giving sizes or versions.
fn is_enumeration(header: &Header, values: &[&str]) -> bool {
    let numbers = numbers(header, values);
    if values.len() < SMALLEST_RUN || numbers.len() * 5 < values.len() * 4 {
        return false;
    }
    if success(header, &values[..1]).is_some() {
        return true;
    }
    let start = words::common_start(values);
    let neighbours = numbers.windows(2).filter(|pair| pair[1] - pair[0] == 1).count();
    let is_counted = neighbours * 3 >= (numbers.len() - 1) * 2;
    words::lower(start).len() > 1
        && !words::has(start, &["version", "ver"])
        && (is_counted || are_bits(&numbers))
}

/// The macros that stand together, each run with the typedef that the comment above it starts with.
fn runs<'h>(header: &'h Header, constants: &Run<'h>) -> Vec<(Option<&'h str>, Run<'h>)> {
    let mut runs: Vec<(Option<&str>, Run)> = Vec::new();
    let mut previous: Option<Place> = None;
    for &(name, constant) in constants {
        let Form::Define { last_line, .. } = constant.form else { continue };
        let place = constant.origin.place;
        let file = &header.files[place.file];
        let gap = previous.filter(|it| it.file == place.file).map(|it| file.lines(it.line + 1, place.line));
        let heading = heading(header, place);
        if heading.is_some() || gap.is_none_or(parts_runs) {
            runs.push((heading, Vec::new()));
        }
        // A value of an enum is written as a plain number, so it keeps only such a number's type.
        let is_plain = match (header.kind(&constant.ty), &constant.value) {
            (Kind::Scalar("int"), _) => true,
            (Kind::Scalar("unsigned int"), Value::Integer(value)) => *value > i32::MAX.into(),
            _ => false,
        };
        if is_plain && let Some((_, run)) = runs.last_mut() {
            run.push((name, constant));
        }
        previous = Some(Place { line: last_line, ..place });
    }
    runs.retain(|(_, run)| !run.is_empty());
    runs
}

/// Whether the lines between two macros have a declaration, or a comment and a blank line.
fn parts_runs(gap: &str) -> bool {
    let (mut has_comment, mut has_blank) = (false, false);
    for line in gap.lines().map(str::trim) {
        let is_comment = line.starts_with("/*") || line.starts_with("//");
        (has_comment, has_blank) = (has_comment || is_comment, has_blank || line.is_empty());
        if has_comment && has_blank || line.ends_with(';') && !line.starts_with(['*', '/', '#']) {
            return true;
        }
    }
    false
}

fn heading(header: &Header, place: Place) -> Option<&str> {
    let file = &header.files[place.file];
    let mut line = place.line;
    while line > 1
        && (file.line(line - 1).trim().is_empty() || file.line(line - 1).trim_start().starts_with("#if"))
    {
        line -= 1;
    }
    let comment = comments::above(file, line);
    specific_integer(header, comment.split([' ', ':', ',']).next()?)
}

/// `name`, if it is the API's typedef of an integer with one meaning: `cl_device_info`, but not `cl_uint`.
fn specific_integer<'h>(header: &'h Header, name: &str) -> Option<&'h str> {
    let (name, typedef) = header.typedefs.get_key_value(name)?;
    let is_built_on =
        header.typedefs.values().any(|it| matches!(&it.ty.kind, Kind::Typedef(other) if other == name));
    let last_word = words::lower(name.trim_end_matches("_t")).pop()?;
    let size_word = last_word.trim_end_matches(|c: char| c.is_ascii_digit()).trim_start_matches('u');
    let is_a_size = ["", "i", "int", "long", "short", "char", "byte", "size", "bool"].contains(&size_word);
    let is_general = is_built_on || is_a_size && !words::has(name, &["bits", "flags"]);
    (header.is_own(&typedef.origin) && header.is_integer(&typedef.ty) && !is_general).then_some(name)
}

fn fits(header: &Header, typedef: &str, constant: &Constant) -> bool {
    let range =
        super::primitive(header, &Type::plain(Kind::Typedef(typedef.to_owned()))).and_then(|it| it.range());
    matches!(constant.value, Value::Integer(value) if range.is_some_and(|range| range.contains(&value)))
}
