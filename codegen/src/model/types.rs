//! Types, and their definitions.

use super::{ConstantId, EnumeratorId, Implementer, Item, Member, Role, Rule, TypeId};
use std::ops::RangeInclusive;

/// A use of a type.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Type {
    Primitive(Primitive),
    Named(TypeId),
    /// `const char *`, ended by a NUL.
    String,
    /// Untyped host memory that is used only during the call. The member that has it adds the pointer.
    Bytes,
    /// `void *` to memory that may be a device's, or be used after the call returns.
    Address {
        mutable: bool,
    },
    /// `void *` that is only passed on, never followed.
    Opaque {
        mutable: bool,
    },
    /// A pointer to one value.
    Pointer {
        to: Box<Type>,
        mutable: bool,
    },
    Array {
        of: Box<Type>,
        len: u64,
        constant: Option<ConstantId>,
    },
    /// A query's answer of any length.
    List(Box<Type>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Primitive {
    Bool,
    /// A `uint8_t` that means true or false.
    Bool8,
    Char,
    Int,
    I8,
    I16,
    I32,
    I64,
    U8,
    U16,
    U32,
    U64,
    Usize,
    Uintptr,
    F32,
    F64,
}

impl Primitive {
    /// Each primitive with its name in a spec, in C and in Rust, and its size.
    const FACTS: [(Self, &str, &str, &str, u64); 16] = [
        (Self::Bool, "bool", "bool", "bool", 1),
        (Self::Bool8, "bool8", "uint8_t", "u8", 1),
        (Self::Char, "char", "char", "c_char", 1),
        (Self::Int, "int", "int", "c_int", 4),
        (Self::I8, "i8", "int8_t", "i8", 1),
        (Self::I16, "i16", "int16_t", "i16", 2),
        (Self::I32, "i32", "int32_t", "i32", 4),
        (Self::I64, "i64", "int64_t", "i64", 8),
        (Self::U8, "u8", "uint8_t", "u8", 1),
        (Self::U16, "u16", "uint16_t", "u16", 2),
        (Self::U32, "u32", "uint32_t", "u32", 4),
        (Self::U64, "u64", "uint64_t", "u64", 8),
        (Self::Usize, "usize", "size_t", "usize", 8),
        (Self::Uintptr, "uintptr", "uintptr_t", "usize", 8),
        (Self::F32, "f32", "float", "f32", 4),
        (Self::F64, "f64", "double", "f64", 8),
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        Self::FACTS.iter().map(|facts| facts.0)
    }

    pub fn name(self) -> &'static str {
        Self::FACTS[self as usize].1
    }

    pub fn c_name(self) -> &'static str {
        Self::FACTS[self as usize].2
    }

    pub fn rust_name(self) -> &'static str {
        Self::FACTS[self as usize].3
    }

    /// Its size, and its alignment, on a 64-bit target.
    pub fn size(self) -> u64 {
        Self::FACTS[self as usize].4
    }

    /// The least and the greatest value of an integer.
    pub fn range(self) -> Option<RangeInclusive<i128>> {
        let bits = 8 * self.size();
        match self {
            Self::Int | Self::I8 | Self::I16 | Self::I32 | Self::I64 => {
                Some(-(1 << (bits - 1))..=(1 << (bits - 1)) - 1)
            }
            _ if self.is_integer() => Some(0..=(1 << bits) - 1),
            _ => None,
        }
    }

    pub fn is_integer(self) -> bool {
        !matches!(self, Self::Bool | Self::Bool8 | Self::Char | Self::F32 | Self::F64)
    }
}

/// A type as C sees it, with nothing of its meaning.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum CType {
    Void,
    Primitive(Primitive),
    Named(TypeId),
    Pointer { to: Box<CType>, mutable: bool },
    Array { of: Box<CType>, len: u64, constant: Option<ConstantId> },
}

impl CType {
    pub fn pointer(self, mutable: bool) -> Self {
        Self::Pointer { to: Box::new(self), mutable }
    }
}

impl Type {
    pub fn c_type(&self) -> CType {
        match self {
            Self::Primitive(primitive) => CType::Primitive(*primitive),
            Self::Named(id) => CType::Named(*id),
            Self::String => CType::Primitive(Primitive::Char).pointer(false),
            Self::Bytes => CType::Void,
            Self::Address { mutable } | Self::Opaque { mutable } => CType::Void.pointer(*mutable),
            Self::Pointer { to, mutable } => to.c_type().pointer(*mutable),
            Self::Array { of, len, constant } => {
                CType::Array { of: Box::new(of.c_type()), len: *len, constant: *constant }
            }
            Self::List(of) => of.c_type().pointer(true),
        }
    }
}

#[derive(Debug, Clone)]
pub struct TypeDef {
    pub item: Item,
    pub kind: TypeKind,
}

#[derive(Debug, Clone)]
pub enum TypeKind {
    Alias(Type),
    Handle(Handle),
    /// An enum, or a set of flags.
    Enum(Enum),
    Struct(Struct),
    Union(Vec<Member>),
    Callback(Callback),
}

impl TypeDef {
    pub fn as_handle(&self) -> Option<&Handle> {
        if let TypeKind::Handle(handle) = &self.kind { Some(handle) } else { None }
    }

    pub fn as_enum(&self) -> Option<&Enum> {
        if let TypeKind::Enum(enumeration) = &self.kind { Some(enumeration) } else { None }
    }

    pub fn as_struct(&self) -> Option<&Struct> {
        if let TypeKind::Struct(structure) = &self.kind { Some(structure) } else { None }
    }

    pub fn as_callback(&self) -> Option<&Callback> {
        if let TypeKind::Callback(callback) = &self.kind { Some(callback) } else { None }
    }

    /// A struct's or a union's fields; none for any other type.
    pub fn fields(&self) -> &[Member] {
        match &self.kind {
            TypeKind::Struct(structure) => &structure.fields,
            TypeKind::Union(fields) => fields,
            _ => &[],
        }
    }
}

#[derive(Debug, Clone)]
pub struct Handle {
    /// The result for a handle that is dead, foreign or of another type.
    pub invalid: EnumeratorId,
    /// Kinds of handle that a new one keeps alive, when the call that made it was given them.
    pub keeps: Vec<TypeId>,
    pub implemented_by: Implementer,
}

#[derive(Debug, Clone)]
pub struct Enum {
    /// With those that other files add, and those that chained structs' tags add.
    pub values: Vec<Enumerator>,
    pub flags: Option<Flags>,
}

/// What a set of flags has beyond an enum. Its own C type is a `uint32_t`.
#[derive(Debug, Clone)]
pub struct Flags {
    /// The C enum that names the bits: `ur_queue_flag_t`.
    pub bits_c_name: String,
    /// The macro of the bits that are not accepted: `UR_QUEUE_FLAGS_MASK`.
    pub mask_c_name: String,
    /// The named bits and the reserved ones.
    pub accepted: u32,
}

#[derive(Debug, Clone)]
pub struct Enumerator {
    pub item: Item,
    pub value: i64,
    /// It repeats or combines others, so printers pass it over.
    pub derived: bool,
    /// For a query, the type of the answer. A string is answered as its characters and a NUL.
    pub answer: Option<Type>,
    /// For a query, whether an adapter may leave it unsupported.
    pub optional: bool,
    /// For a query, whether the handle that answers it may be null.
    pub nullable: bool,
    pub role: Option<Role>,
}

impl Enum {
    /// Whether its enumerators are queries, each with the type of its answer.
    pub fn is_query(&self) -> bool {
        self.values.iter().any(|value| value.answer.is_some())
    }
}

#[derive(Debug, Clone)]
pub struct Struct {
    /// All of them, the base's first.
    pub fields: Vec<Member>,
    pub base: Option<TypeId>,
    /// The value of its tag field, for a link of a chain.
    pub tag: Option<EnumeratorId>,
    /// The structs to whose chain it may be added.
    pub extends: Vec<TypeId>,
    pub rules: Vec<Rule>,
}

impl Struct {
    pub fn field_with(&self, role: Role) -> Option<&Member> {
        self.fields.iter().find(|field| field.role == Some(role))
    }
}

#[derive(Debug, Clone)]
pub struct Callback {
    pub params: Vec<Member>,
    pub returns: Option<Type>,
    /// It may be called at most once.
    pub once: bool,
}
