//! An API's prefix and naming conventions, told from its C names, and the names that its items get in the spec.

use super::words;
use crate::model::{Conventions, Pattern, Primitive, names};
use std::collections::HashSet;

/// The words of the language of types.
const RESERVED: [&str; 14] = [
    "string", "bytes", "address", "opaque", "const", "volatile", "ref", "mut", "array", "list", "void",
    "group", "va_list", "function",
];

/// Items whose names must differ.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Space {
    Function,
    Type,
    Constant,
    Variable,
}

#[derive(Debug, Clone)]
pub struct Naming {
    pub prefix: String,
    pub conventions: Conventions,
    taken: HashSet<(Space, String)>,
}

/// An API's C names, by the convention that each should follow.
#[derive(Default)]
pub struct Samples<'a> {
    pub functions: Vec<&'a str>,
    pub types: Vec<&'a str>,
    pub handles: Vec<&'a str>,
    pub constants: Vec<&'a str>,
    pub variables: Vec<&'a str>,
    /// Each enum that has a typedef, with its values.
    pub enums: Vec<(&'a str, Vec<&'a str>)>,
}

impl Naming {
    pub fn new(prefix: String, conventions: Conventions) -> Self {
        Self { prefix, conventions, taken: HashSet::new() }
    }

    /// `stem` is the header's name, which serves as the prefix of an API that has none.
    pub fn infer(samples: &Samples, stem: &str) -> Self {
        let prefix = infer_prefix(samples, stem);
        let ty = infer_pattern(&prefix, &samples.types, &["", "_t"]);
        let handle = if samples.handles.is_empty() {
            // These handles have no typedef, so only Rust sees the name, which must differ from their struct's.
            let start = ty.as_str().trim_end_matches("_t");
            pattern(&format!("{start}_handle{}", &ty.as_str()[start.len()..]))
        } else {
            infer_pattern(&prefix, &samples.handles, &["", "_t", "_handle", "_handle_t"])
        };
        let conventions = Conventions {
            function: infer_pattern(&prefix, &samples.functions, &[""]),
            ty,
            handle,
            constant: infer_pattern(&prefix, &samples.constants, &[""]),
            variable: infer_pattern(&prefix, &samples.variables, &[""]),
            ..Conventions::usual(true)
        };
        let mut naming = Self::new(prefix, conventions);
        naming.conventions.enumerator = Some(naming.infer_enumerator(samples));
        naming
    }

    fn infer_enumerator(&self, samples: &Samples) -> Pattern {
        let start =
            |pattern: &Pattern| pattern.as_str().split("{name}").next().unwrap_or_default().to_owned();
        let (of_constant, of_type) = (start(&self.conventions.constant), start(&self.conventions.ty));
        let candidates = [
            Pattern::usual_enumerator(),
            pattern(&format!("{of_constant}{{enum:upper}}_{{name}}")),
            pattern(&format!("{of_type}{{enum}}_{{name}}")),
        ];
        let fitting = |candidate: &Pattern| {
            let fits = |(c_name, values): &&(&str, Vec<&str>)| {
                let start = candidate.fill_for_value(
                    &self.prefix,
                    &self.plain_name(&self.conventions.ty, c_name),
                    "",
                );
                values.iter().all(|value| value.starts_with(&start))
            };
            samples.enums.iter().filter(fits).count()
        };
        candidates.into_iter().rev().max_by_key(fitting).expect("there are candidates")
    }

    /// The name that suits the item `c_name`, whether or not it is free.
    pub fn plain_name(&self, pattern: &Pattern, c_name: &str) -> String {
        let c_name = c_name.replace(|c: char| !c.is_ascii_alphanumeric(), "_");
        let bare = c_name.trim_start_matches('_');
        let regular = regular_name(pattern, &self.prefix, &c_name);
        let name = regular
            .or_else(|| names::without_start(bare, &self.prefix).filter(|it| is_name(it)))
            .unwrap_or(bare);
        if is_name(name) { name.to_owned() } else { format!("n{name}") }
    }

    pub fn is_regular(&self, pattern: &Pattern, c_name: &str) -> bool {
        regular_name(pattern, &self.prefix, c_name).is_some()
    }

    /// Takes the first of `wishes` that is free, or else the first with a number.
    pub fn take(&mut self, space: Space, wishes: &[&str]) -> String {
        let numbered = (2..).map(|number| format!("{}_{number}", wishes[0]));
        let mut candidates = wishes.iter().map(|wish| (*wish).to_owned()).chain(numbered);
        let is_allowed = |name: &str| {
            let is_reserved = RESERVED.contains(&name) || Primitive::all().any(|it| it.name() == name);
            is_name(name) && !(space == Space::Type && is_reserved)
        };
        candidates
            .find(|name| is_allowed(name) && self.reserve(space, name))
            .expect("there is no last number")
    }

    /// Whether `name` was free.
    pub fn reserve(&mut self, space: Space, name: &str) -> bool {
        let key = if space == Space::Constant { names::snake(name) } else { folded(name) };
        self.taken.insert((space, key))
    }

    /// `c_name`, unless `pattern` makes it from `name` anyway.
    pub fn irregular(&self, pattern: &Pattern, name: &str, c_name: &str) -> Option<String> {
        (pattern.fill(&self.prefix, name) != c_name).then(|| c_name.to_owned())
    }
}

/// What is left of `name` to tell it from others, once outputs have converted its case.
pub fn folded(name: &str) -> String {
    name.replace('_', "").to_ascii_lowercase()
}

pub fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
}

fn pattern(text: &str) -> Pattern {
    Pattern::parse(text).expect("it is made of the parts of C names")
}

/// The name from which `pattern` makes `c_name`.
fn regular_name<'a>(pattern: &Pattern, prefix: &str, c_name: &'a str) -> Option<&'a str> {
    // No case changes a digit.
    const MARK: &str = "0123456789";
    let filled = pattern.fill(prefix, MARK);
    let (start, end) = filled.split_once(MARK)?;
    c_name.strip_prefix(start)?.strip_suffix(end).filter(|name| is_name(name))
}

/// The starts of `c_name` that could be a library's prefix: `SDL_`, `Vk`, `gl`, `PQ`, `WGPU`.
fn possible_starts(c_name: &str) -> Vec<&str> {
    let mut starts = Vec::new();
    if !is_name(c_name) || !c_name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return starts;
    }
    starts.extend(c_name.find('_').map(|at| &c_name[..=at]));
    let capitals = c_name.find(|c: char| !c.is_ascii_uppercase()).unwrap_or(c_name.len());
    let first_word = names::words(c_name)[0].len();
    for end in [capitals, first_word] {
        let is_inside = c_name[end..].starts_with(|c: char| c.is_ascii_alphabetic());
        if is_inside && end > 1 && !starts.contains(&&c_name[..end]) {
            starts.push(&c_name[..end]);
        }
    }
    starts
}

/// The start that the most of `c_names` have, if enough of them do.
fn usual_start<'a>(c_names: &[&'a str]) -> Option<&'a str> {
    let (start, count) = words::most_frequent(c_names.iter().flat_map(|name| possible_starts(name)))?;
    (count * 5 >= c_names.len() * 2).then_some(start)
}

fn infer_prefix(samples: &Samples, stem: &str) -> String {
    let start =
        [&samples.functions, &samples.types, &samples.constants].into_iter().find(|names| names.len() > 1);
    let prefix = start.and_then(|names| usual_start(names)).unwrap_or(stem).to_ascii_lowercase();
    let prefix: String = prefix.chars().filter(char::is_ascii_alphanumeric).collect();
    if is_name(&prefix) { prefix } else { format!("lib{prefix}") }
}

fn infer_pattern(prefix: &str, c_names: &[&str], endings: &[&str]) -> Pattern {
    let start = match usual_start(c_names) {
        // One name is no evidence that its first word is a prefix.
        Some(start) if c_names.len() > 1 || start.trim_end_matches('_').eq_ignore_ascii_case(prefix) => start,
        _ if c_names.is_empty() => &format!("{prefix}_"),
        _ => "",
    };
    let (word, separator) = start.split_at(start.trim_end_matches('_').len());
    let gaps = ["{prefix}", "{prefix:upper}", "{prefix:pascal}"];
    let gap = gaps.into_iter().find(|gap| pattern(gap).fill(prefix, "") == word).unwrap_or(word);
    let is_usual = |ending: &&&str| {
        c_names.iter().filter(|name| name.ends_with(**ending)).count() * 3 > c_names.len() * 2
    };
    let ending = endings.iter().rfind(is_usual).unwrap_or(&"");
    pattern(&format!("{gap}{separator}{{name}}{ending}"))
}
