//! What a C header declares, as plain data.

use super::HeaderFile;
use super::files::Inclusion;
use indexmap::IndexMap;

/// A header with all that it includes. [`Self::is_own`] tells the API's declarations from the rest.
#[derive(Debug, Default)]
pub struct Header {
    pub files: Vec<HeaderFile>,
    /// What `-include` brings in: the header itself, and those that must come before it.
    pub forced: Vec<Inclusion>,
    pub functions: IndexMap<String, Function>,
    pub variables: IndexMap<String, Variable>,
    /// Macros that have a value, enumerators, and `static const` variables.
    pub constants: IndexMap<String, Constant>,
    /// The other macros.
    pub macros: IndexMap<String, Macro>,
    pub typedefs: IndexMap<String, Typedef>,
    /// Structs, unions and enums.
    pub tagged: Vec<Tagged>,
    /// What has a name, but neither a symbol of that name nor a plain value.
    pub unlinkable: IndexMap<String, Unlinkable>,
}

/// Lines and columns count from 1, columns in bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Place {
    /// An index into [`Header::files`].
    pub file: usize,
    pub line: u32,
    pub column: u32,
}

/// What every declaration has.
#[derive(Debug, Clone)]
pub struct Origin {
    pub place: Place,
    /// Its comment without the marks, if comments were asked for.
    pub comment: String,
    /// It is a macro that only keeps its file from being read twice, and so no part of any API.
    pub is_guard: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Type {
    pub kind: Kind,
    pub is_const: bool,
    pub is_volatile: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Kind {
    Void,
    /// An arithmetic type by its name in C, such as `unsigned long`.
    Scalar(&'static str),
    VaList,
    Typedef(String),
    /// An index into [`Header::tagged`].
    Tagged(usize),
    Pointer(Box<Type>),
    Array(Box<Type>, Option<u64>),
    Function(Box<Signature>),
    /// What Rust has no like of: `long double`, a vector, a function with another calling convention.
    Exotic {
        spelling: String,
        layout: Option<Layout>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub size: u64,
    pub align: u64,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Signature {
    pub returns: Type,
    pub params: Vec<Param>,
    pub is_variadic: bool,
}

/// An array or a function is still that, though C passes a pointer.
#[derive(Debug, Clone, PartialEq)]
pub struct Param {
    pub name: Option<String>,
    pub ty: Type,
}

#[derive(Debug)]
pub struct Function {
    pub origin: Origin,
    pub signature: Signature,
    pub is_deprecated: bool,
}

#[derive(Debug)]
pub struct Variable {
    pub origin: Origin,
    pub ty: Type,
}

#[derive(Debug)]
pub struct Constant {
    pub origin: Origin,
    pub ty: Type,
    pub value: Value,
    pub form: Form,
}

#[derive(Debug, Clone)]
pub enum Value {
    /// Also a pointer's address.
    Integer(i128),
    Float(f64),
    Text(Vec<u8>),
}

#[derive(Debug, Clone, PartialEq)]
pub enum Form {
    Define {
        definition: Definition,
        last_line: u32,
    },
    /// Of this enum in [`Header::tagged`].
    Enumerator(usize),
    Static,
}

#[derive(Debug)]
pub struct Macro {
    pub origin: Origin,
    pub definition: Definition,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Definition {
    pub params: Option<Vec<String>>,
    pub tokens: Vec<String>,
}

#[derive(Debug)]
pub struct Typedef {
    pub origin: Origin,
    pub ty: Type,
    pub layout: Option<Layout>,
}

#[derive(Debug)]
pub struct Tagged {
    /// `None` for what the compiler itself defines.
    pub origin: Option<Origin>,
    pub keyword: Keyword,
    pub tag: Option<String>,
    /// The typedefs that name it outright, in order.
    pub typedefs: Vec<String>,
    /// `None` if it is declared and never defined.
    pub layout: Option<Layout>,
    pub fields: Vec<Field>,
    /// An enum's integer type.
    pub integer: Option<&'static str>,
    /// Keys of [`Header::constants`].
    pub enumerators: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keyword {
    Struct,
    Union,
    Enum,
}

#[derive(Debug)]
pub struct Field {
    pub origin: Option<Origin>,
    pub name: Option<String>,
    pub ty: Type,
    /// In bits.
    pub offset: u64,
    pub bits: Option<u32>,
    /// That of its type.
    pub align: u64,
}

#[derive(Debug)]
pub struct Unlinkable {
    pub origin: Origin,
    /// It completes "`name` is left out: ".
    pub reason: String,
}

impl Header {
    pub fn is_own(&self, origin: &Origin) -> bool {
        self.files[origin.place.file].is_own && !origin.is_guard
    }

    /// Whether something other than a macro or a tag has `name`.
    pub fn declares(&self, name: &str) -> bool {
        self.functions.contains_key(name)
            || self.variables.contains_key(name)
            || self.typedefs.contains_key(name)
            || self.constants.contains_key(name)
            || self.unlinkable.contains_key(name)
    }

    /// `ty` without the typedefs at its top, but with their qualifiers.
    pub fn resolved(&self, ty: &Type) -> Type {
        let mut resolved = ty.clone();
        while let Kind::Typedef(name) = &resolved.kind {
            let target = &self.typedefs[name].ty;
            resolved.is_const |= target.is_const;
            resolved.is_volatile |= target.is_volatile;
            resolved.kind = target.kind.clone();
        }
        resolved
    }

    /// What `ty` is, below the typedefs at its top.
    pub fn kind<'a>(&'a self, mut ty: &'a Type) -> &'a Kind {
        while let Kind::Typedef(name) = &ty.kind {
            ty = &self.typedefs[name].ty;
        }
        &ty.kind
    }

    pub fn is_integer(&self, ty: &Type) -> bool {
        matches!(self.kind(ty), Kind::Scalar(name) if !["float", "double", "_Bool"].contains(name))
    }

    /// The type that a parameter declared as `ty` has.
    pub fn decayed(&self, ty: &Type) -> Type {
        let resolved = self.resolved(ty);
        match resolved.kind {
            Kind::Array(mut item, _) => {
                item.is_const |= resolved.is_const;
                item.pointer()
            }
            Kind::Function(_) => ty.clone().pointer(),
            _ => ty.unqualified(),
        }
    }

    /// `declarator` declared as a `ty`, in C. With an empty one, the type alone.
    pub fn declare(&self, ty: &Type, declarator: &str) -> String {
        let qualifiers = ty.qualifiers();
        let name = match &ty.kind {
            Kind::Void => "void".to_owned(),
            Kind::Scalar(name) => (*name).to_owned(),
            Kind::VaList => "va_list".to_owned(),
            Kind::Typedef(name) | Kind::Exotic { spelling: name, .. } => name.clone(),
            Kind::Tagged(index) => self.tagged[*index].spelling(),
            Kind::Pointer(to) => {
                let pointer = format!("*{qualifiers}{declarator}");
                return match to.kind {
                    Kind::Array(..) | Kind::Function(_) => {
                        self.declare(to, &format!("({})", pointer.trim_end()))
                    }
                    _ => self.declare(to, pointer.trim_end()),
                };
            }
            Kind::Array(item, length) => {
                let length = length.map(|length| length.to_string()).unwrap_or_default();
                return self.declare(item, &format!("{declarator}[{length}]"));
            }
            Kind::Function(signature) => {
                let mut params: Vec<_> = signature.params.iter().map(|it| self.declare(&it.ty, "")).collect();
                if signature.is_variadic {
                    params.push("...".to_owned());
                } else if params.is_empty() {
                    params.push("void".to_owned());
                }
                return self.declare(&signature.returns, &format!("{declarator}({})", params.join(", ")));
            }
        };
        format!("{qualifiers}{name} {declarator}").trim_end().to_owned()
    }
}

impl Type {
    pub fn plain(kind: Kind) -> Self {
        Self { kind, is_const: false, is_volatile: false }
    }

    pub fn pointer(self) -> Self {
        Self::plain(Kind::Pointer(Box::new(self)))
    }

    pub fn unqualified(&self) -> Self {
        Self::plain(self.kind.clone())
    }

    /// Each with a space after it.
    pub fn qualifiers(&self) -> &'static str {
        match (self.is_const, self.is_volatile) {
            (false, false) => "",
            (true, false) => "const ",
            (false, true) => "volatile ",
            (true, true) => "const volatile ",
        }
    }
}

impl Tagged {
    /// `struct TAG`, which no other kind of name can be mistaken for.
    pub fn tag_name(&self) -> Option<String> {
        self.tag.as_ref().map(|tag| format!("{} {tag}", self.keyword.as_str()))
    }

    /// The typedef that stands for it: the one that is named like its tag, or else the first that is public.
    pub fn typedef(&self) -> Option<&String> {
        let like_tag = self.typedefs.iter().find(|name| self.tag.as_ref() == Some(name));
        like_tag.or_else(|| self.typedefs.iter().min_by_key(|name| name.starts_with('_')))
    }

    pub fn spelling(&self) -> String {
        let name = self.tag_name().or_else(|| self.typedef().cloned());
        name.unwrap_or_else(|| format!("{} {{ ... }}", self.keyword.as_str()))
    }
}

impl Keyword {
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Struct => "struct",
            Self::Union => "union",
            Self::Enum => "enum",
        }
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Integer(one), Self::Integer(other)) => one == other,
            (Self::Float(one), Self::Float(other)) => one == other || one.is_nan() && other.is_nan(),
            (Self::Text(one), Self::Text(other)) => one == other,
            _ => false,
        }
    }
}

impl std::fmt::Display for Value {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Integer(value) => write!(formatter, "{value}"),
            Self::Float(value) => write!(formatter, "{value:?}"),
            Self::Text(bytes) => write!(formatter, "\"{}\"", bytes.escape_ascii()),
        }
    }
}
