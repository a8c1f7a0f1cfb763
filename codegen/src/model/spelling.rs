//! What only C's own text shows of a type: its typedef, its tag and its qualifiers.

use super::{CType, ConstantId, Primitive, TypeId};

/// How C writes a type that the spec defines.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Spelling {
    /// Without one, a use has the tag, or else the whole definition.
    pub typedef: Option<String>,
    /// What follows `struct`, `union` or `enum`. A handle's is that of the struct that it points to.
    pub tag: Option<String>,
    /// The header that declares it, if ours does not.
    pub header: Option<String>,
    /// What the typedef of an alias or of an opaque struct stands for, where the spec says.
    pub declared: Option<ExactType>,
    /// The typedef of a callback names the function, so each use adds a star.
    pub is_function: bool,
    /// The resolver made it for the generated layers, and the library's own header has no such type.
    pub is_internal: bool,
}

/// A type exactly as C declares it. It has the layout of the [`CType`] that all other languages see.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ExactType {
    Void,
    VaList,
    /// What only C has, in its words: `long double`. It is only ever what an opaque struct stands for.
    Verbatim(String),
    Primitive(Primitive),
    Named(TypeId),
    Pointer(Box<ExactType>),
    /// A length of 0 is left out.
    Array {
        of: Box<ExactType>,
        len: u64,
        constant: Option<ConstantId>,
    },
    Const(Box<ExactType>),
    Volatile(Box<ExactType>),
}

impl ExactType {
    /// The same type with only the qualifiers that a [`CType`] can have.
    pub fn c_type(&self) -> CType {
        match self {
            Self::Void | Self::Verbatim(_) => CType::Void,
            Self::VaList => CType::Void.pointer(true),
            Self::Primitive(primitive) => CType::Primitive(*primitive),
            Self::Named(id) => CType::Named(*id),
            Self::Pointer(to) => to.c_type().pointer(!to.is_const()),
            Self::Array { of, len, constant } => {
                CType::Array { of: Box::new(of.c_type()), len: *len, constant: *constant }
            }
            Self::Const(ty) | Self::Volatile(ty) => ty.c_type(),
        }
    }

    pub fn names_va_list(&self) -> bool {
        match self {
            Self::Pointer(ty) | Self::Array { of: ty, .. } | Self::Const(ty) | Self::Volatile(ty) => {
                ty.names_va_list()
            }
            other => *other == Self::VaList,
        }
    }

    pub fn is_const(&self) -> bool {
        match self {
            Self::Const(_) => true,
            Self::Volatile(ty) | Self::Array { of: ty, .. } => ty.is_const(),
            _ => false,
        }
    }
}

impl From<&CType> for ExactType {
    fn from(ty: &CType) -> Self {
        let inner = |ty: &CType| Box::new(Self::from(ty));
        match ty {
            CType::Void => Self::Void,
            CType::Primitive(primitive) => Self::Primitive(*primitive),
            CType::Named(id) => Self::Named(*id),
            CType::Pointer { to, mutable: true } => Self::Pointer(inner(to)),
            CType::Pointer { to, mutable: false } => Self::Pointer(Box::new(Self::Const(inner(to)))),
            CType::Array { of, len, constant } => {
                Self::Array { of: inner(of), len: *len, constant: *constant }
            }
        }
    }
}
