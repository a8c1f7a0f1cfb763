//! How an API makes the names that C has from those that its spec has.

use super::{Numbering, names};

#[derive(Debug, Clone)]
pub struct Conventions {
    pub function: Pattern,
    pub ty: Pattern,
    pub handle: Pattern,
    /// Also of macros and presets.
    pub constant: Pattern,
    /// Without one, a value's name follows its enum's C name, in upper case and less its `_t`.
    pub enumerator: Option<Pattern>,
    pub variable: Pattern,
    pub numbering: Numbering,
}

impl Conventions {
    /// Those of an API that states none.
    pub fn usual(has_library: bool) -> Self {
        let pattern = |text| Pattern::parse(text).expect("the usual patterns are well formed");
        Self {
            function: pattern("{prefix}{name}"),
            ty: pattern("{prefix}_{name}_t"),
            handle: pattern("{prefix}_{name}_handle_t"),
            constant: pattern("{prefix:upper}_{name}"),
            enumerator: has_library.then(Pattern::usual_enumerator),
            variable: pattern("{prefix}_{name}"),
            numbering: if has_library { Numbering::Sequential } else { Numbering::Hashed },
        }
    }
}

/// A C name with gaps: `{prefix}_{name:snake}_t`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Pattern {
    text: String,
    pieces: Vec<Piece>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
enum Piece {
    Text(String),
    Gap(Gap, Case),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Gap {
    Prefix,
    Name,
    /// The name of an enumerator's enum.
    Enum,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Case {
    AsWritten,
    Snake,
    Upper,
    Pascal,
    Camel,
}

impl Pattern {
    /// The error says what is wrong with `text`.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut pieces = Vec::new();
        let mut rest = text;
        while let Some((before, after)) = rest.split_once('{') {
            let (gap, after) = after.split_once('}').ok_or("a `{` is never closed")?;
            pieces.push(Piece::text(before)?);
            pieces.push(Piece::gap(gap)?);
            rest = after;
        }
        pieces.push(Piece::text(rest)?);
        Ok(Self { text: text.to_owned(), pieces })
    }

    pub fn usual_enumerator() -> Self {
        Self::parse("{prefix:upper}_{enum:upper}_{name}").expect("it is well formed")
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }

    pub fn has(&self, wanted: Gap) -> bool {
        self.pieces.iter().any(|piece| matches!(piece, Piece::Gap(gap, _) if *gap == wanted))
    }

    /// The C name of the item `name`.
    pub fn fill(&self, prefix: &str, name: &str) -> String {
        self.fill_for_value(prefix, "", name)
    }

    /// The C name of the value `name` of `enumeration`.
    pub fn fill_for_value(&self, prefix: &str, enumeration: &str, name: &str) -> String {
        let mut c_name = String::new();
        for piece in &self.pieces {
            match piece {
                Piece::Text(text) => c_name += text,
                // A prefix is one word, whatever digits it has.
                Piece::Gap(Gap::Prefix, Case::Upper) => c_name += &prefix.to_ascii_uppercase(),
                Piece::Gap(Gap::Prefix, case) => c_name += &case.convert(prefix),
                Piece::Gap(Gap::Enum, case) => c_name += &case.convert(enumeration),
                Piece::Gap(Gap::Name, case) => c_name += &case.convert(name),
            }
        }
        c_name
    }
}

impl Piece {
    fn text(text: &str) -> Result<Self, String> {
        match text.chars().find(|c| !c.is_ascii_alphanumeric() && *c != '_') {
            Some(other) => Err(format!("a name in C cannot have `{}`", other.escape_debug())),
            None => Ok(Self::Text(text.to_owned())),
        }
    }

    fn gap(text: &str) -> Result<Self, String> {
        let (gap, case) = text.split_once(':').unwrap_or((text, ""));
        let gap = match gap {
            "prefix" => Gap::Prefix,
            "name" => Gap::Name,
            "enum" => Gap::Enum,
            _ => return Err(format!("`{}` is not `prefix`, `name` or `enum`", gap.escape_debug())),
        };
        let case = match case {
            "" => Case::AsWritten,
            "snake" => Case::Snake,
            "upper" => Case::Upper,
            "pascal" => Case::Pascal,
            "camel" => Case::Camel,
            _ => {
                return Err(format!(
                    "`{}` is not `snake`, `upper`, `pascal` or `camel`",
                    case.escape_debug()
                ));
            }
        };
        Ok(Self::Gap(gap, case))
    }
}

impl Case {
    fn convert(self, name: &str) -> String {
        match self {
            Self::AsWritten => name.to_owned(),
            Self::Snake => names::snake(name),
            Self::Upper => names::shouting(name),
            Self::Pascal => names::pascal(name),
            Self::Camel => names::camel(name),
        }
    }
}
