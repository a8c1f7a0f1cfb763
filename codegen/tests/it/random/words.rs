//! Names and descriptions that are meant to cause trouble.

use super::items::Author;
use crate::project::Project;
use fastrand::Rng;
use std::collections::BTreeSet;
use tenon_codegen::model::names;

/// Every harmless name has it, and no word of a language or of generated code does.
const MARK: &str = "zq";

const OF_LANGUAGES: &str = "\
    class new delete this template namespace operator default register restrict signed int long auto and \
    not asm static_cast thread_local wchar_t linux unix errno NULL SIZE_MAX INT8_MAX size_t uint32_t \
    self Self super crate type match fn mod lib main gen box async dyn core std alloc test Vec Box String \
    Option None Some Ok Err Default Drop From Into Debug True False def del lambda from import is pass \
    with yield property list dict str bytes id global Global function index a A p h pP x_ x__y n2 N2D";

const TEXTS: [&str; 14] = [
    "Ends */ a comment, and /* opens one.",
    "{{ banner }} {% raw %} {# #}",
    "\"Quotes\", 'quotes', \"\"\" and ''' too.",
    "Ends in a backslash \\",
    "C:\\users\\new \\u{41} \\N{x} \\x",
    "<script>alert(1)</script> &amp; <b>",
    "A trigraph ??/",
    "```\nlet code = in a fence;\n```",
    "Two\n\n    lines, the second indented.",
    "[a link](nowhere) [`Nothing`] # @param `odd",
    "Töpfe, 陶器, 🏺 and \u{202e}hidden.",
    "%s %n {} {0} $crate #name",
    "",
    "Plain.",
];

pub struct Words<'a> {
    /// Apart from the author's, so that a new word in an emitter changes names and not shapes.
    rng: Rng,
    hostile: &'a [String],
    given: Vec<String>,
}

impl<'a> Words<'a> {
    pub fn new(seed: u64, hostile: &'a [String]) -> Self {
        Self { rng: Rng::with_seed(!seed), hostile, given: Vec::new() }
    }

    /// A name, mostly in the case that `convert` gives.
    pub fn name(&mut self, convert: fn(&str) -> String) -> String {
        let word = match self.rng.choice(self.hostile).filter(|_| self.rng.bool()) {
            Some(_) if self.rng.usize(..8) == 0 && !self.given.is_empty() => self.near_an_earlier_one(),
            Some(_) if self.rng.usize(..6) == 0 => {
                self.rng.choice(OF_LANGUAGES.split(' ').collect::<Vec<_>>()).unwrap().to_owned()
            }
            Some(word) => word.clone(),
            None => return convert(&format!("{MARK}{}", self.rng.u32(..1_000_000))),
        };
        let name = if self.rng.usize(..5) == 0 { word } else { convert(&word) };
        self.given.push(name.clone());
        name
    }

    /// A name like those that outputs derive.
    fn near_an_earlier_one(&mut self) -> String {
        let earlier = &self.given[self.given.len().saturating_sub(1 + self.rng.usize(..12))];
        let ends =
            ["", "_", "_t", "_handle", "_params", "_total", "_flag", "_mask", "_init", "_force_uint32"];
        let starts = ["", "", "p_", "ph_", "print_", "get_", "set_", "with_"];
        format!("{}{earlier}{}", self.rng.choice(starts).unwrap(), self.rng.choice(ends).unwrap())
    }

    pub fn text(&mut self) -> &'static str {
        if self.hostile.is_empty() { "" } else { self.rng.choice(TEXTS).unwrap() }
    }
}

/// A member's name as C programmers write it: `pCount`.
pub fn pointer_case(word: &str) -> String {
    format!("p{}", names::pascal(word))
}

/// The identifiers of the output that do not come from the spec, which a spec's could clash with.
pub fn used_by_generated_code() -> Vec<String> {
    let project = Project::new();
    // One API has adapters, and the other a library.
    let render = |seed| {
        super::write_passing(&project.path(&format!("{seed}")), Author::new(seed, &[]).spec(12)).render()
    };
    let mut words = BTreeSet::new();
    for file in [0, 4].into_iter().flat_map(render) {
        if !file.path.extension().is_some_and(|end| ["rs", "h", "hpp", "py"].iter().any(|code| end == *code))
        {
            continue;
        }
        let code = file.text.lines().filter(|line| !line.trim_start().starts_with(['/', '*']));
        let all = code.flat_map(|line| line.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
        let own = all.map(|word| word.trim_start_matches('_')).filter(|word| {
            word.starts_with(|c: char| c.is_ascii_alphabetic()) && !word.to_ascii_lowercase().contains(MARK)
        });
        words.extend(own.map(str::to_owned));
    }
    words.into_iter().collect()
}
