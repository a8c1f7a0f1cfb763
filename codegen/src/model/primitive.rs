//! The numbers and truths that C has without a definition.

use std::ops::RangeInclusive;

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
    SChar,
    UChar,
    Short,
    UShort,
    UInt,
    Long,
    ULong,
    LongLong,
    ULongLong,
    Intptr,
    Ptrdiff,
}

impl Primitive {
    /// Each primitive with its name in a spec, in C and in Rust, and its size.
    const FACTS: [(Self, &str, &str, &str, u64); 27] = [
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
        (Self::SChar, "c_schar", "signed char", "c_schar", 1),
        (Self::UChar, "c_uchar", "unsigned char", "c_uchar", 1),
        (Self::Short, "c_short", "short", "c_short", 2),
        (Self::UShort, "c_ushort", "unsigned short", "c_ushort", 2),
        (Self::UInt, "c_uint", "unsigned int", "c_uint", 4),
        (Self::Long, "c_long", "long", "c_long", 8),
        (Self::ULong, "c_ulong", "unsigned long", "c_ulong", 8),
        (Self::LongLong, "c_longlong", "long long", "c_longlong", 8),
        (Self::ULongLong, "c_ulonglong", "unsigned long long", "c_ulonglong", 8),
        (Self::Intptr, "intptr", "intptr_t", "isize", 8),
        (Self::Ptrdiff, "ptrdiff", "ptrdiff_t", "isize", 8),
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
        if self.is_signed() {
            Some(-(1 << (bits - 1))..=(1 << (bits - 1)) - 1)
        } else {
            self.is_integer().then(|| 0..=(1 << bits) - 1)
        }
    }

    /// Whether it is an integer that can be negative.
    pub fn is_signed(self) -> bool {
        use Primitive::*;
        matches!(self, Int | I8 | I16 | I32 | I64 | SChar | Short | Long | LongLong | Intptr | Ptrdiff)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::F32 | Self::F64)
    }

    /// The bits that an integer has.
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - 8 * self.size())
    }

    /// Whether no type of a spec may have its name. A type that is named like any other takes its place.
    pub fn is_reserved(self) -> bool {
        self as usize <= Self::F64 as usize
    }

    pub fn is_integer(self) -> bool {
        !matches!(self, Self::Bool | Self::Bool8 | Self::Char | Self::F32 | Self::F64)
    }
}
