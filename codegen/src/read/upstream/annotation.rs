//! The facts that upstream writes in brackets at the start of a description.

use crate::read::syntax::{Direction, Ownership};

/// What `[in][optional][range(0, count)] ...` says of a parameter or a field.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Annotations<'a> {
    pub dir: Option<Direction>,
    pub optional: bool,
    pub unchecked: bool,
    pub owns: Option<Ownership>,
    /// The first index and the length.
    pub range: Option<(&'a str, &'a str)>,
    /// The offset and the size.
    pub bounds: Option<(&'a str, &'a str)>,
    /// The query and the size of its answer.
    pub typename: Option<(&'a str, &'a str)>,
    pub tagged_by: Option<&'a str>,
    pub unknown: Vec<&'a str>,
    pub prose: &'a str,
}

pub const KNOWN: [&str; 8] = ["in", "out", "in,out", "optional", "nocheck", "alloc", "retain", "release"];

impl<'a> Annotations<'a> {
    pub fn parse(description: &'a str) -> Self {
        let (brackets, prose) = leading_brackets(description);
        let mut found = Self { prose, ..Self::default() };
        for bracket in brackets {
            if found.add(bracket).is_none() {
                found.unknown.push(bracket);
            }
        }
        found
    }

    fn add(&mut self, bracket: &'a str) -> Option<()> {
        if let Some((name, rest)) = bracket.split_once('(') {
            let arguments = rest.strip_suffix(')')?;
            let bare = |text: &'a str| text.trim().trim_matches('`');
            let pair = arguments.split_once(',').map(|(first, second)| (bare(first), bare(second)));
            match name.trim() {
                "range" => self.range = Some(pair?),
                "bounds" => self.bounds = Some(pair?),
                "typename" => self.typename = Some(pair?),
                "tagged_by" => self.tagged_by = Some(bare(arguments)),
                _ => return None,
            }
            return Some(());
        }
        for word in bracket.split(',').map(str::trim) {
            match word {
                "in" => self.add_direction(Direction::In),
                "out" => self.add_direction(Direction::Out),
                "inout" => self.add_direction(Direction::Inout),
                "optional" => self.optional = true,
                "nocheck" => self.unchecked = true,
                "alloc" => self.owns = Some(Ownership::New),
                "retain" => self.owns = Some(Ownership::Retain),
                "release" => self.owns = Some(Ownership::Release),
                // These matter only to upstream's own templates.
                "mbz" | "DEPRECATED" => {}
                _ => return None,
            }
        }
        Some(())
    }

    fn add_direction(&mut self, dir: Direction) {
        self.dir = Some(if self.dir.is_some_and(|earlier| earlier != dir) { Direction::Inout } else { dir });
    }
}

/// The contents of each bracket that starts the text, and what follows. Brackets nest: `[char[]]`.
pub fn leading_brackets(text: &str) -> (Vec<&str>, &str) {
    let mut brackets = Vec::new();
    let mut rest = text.trim();
    while rest.starts_with('[') {
        let mut depth = 0usize;
        let close = rest.bytes().position(|byte| {
            depth = depth + usize::from(byte == b'[') - usize::from(byte == b']');
            depth == 0
        });
        let Some(close) = close else { break };
        brackets.push(rest[1..close].trim());
        rest = rest[close + 1..].trim_start();
    }
    (brackets, rest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn every_spelling_of_both_directions_is_inout() {
        for text in ["[in,out] x", "[in][out] x", "[in, out] x", "[out] [in] x"] {
            let found = Annotations::parse(text);
            assert_eq!((found.dir, found.prose), (Some(Direction::Inout), "x"), "{text}");
        }
    }

    #[test]
    fn a_range_may_be_back_quoted_and_a_slip_is_kept() {
        let found = Annotations::parse("[in][optinal][range(0, `count`)] items [sic]");
        assert_eq!(found.range, Some(("0", "count")));
        assert_eq!(found.unknown, ["optinal"]);
        assert_eq!(found.prose, "items [sic]");
    }

    proptest! {
        #[test]
        fn the_prose_is_the_end_of_any_description(text in r"(\[|\]|\(|\)|,|`| |in|out|range|é|\PC){0,24}") {
            prop_assert!(text.trim().ends_with(Annotations::parse(&text).prose));
        }
    }
}
