//! What all enums, flags and structs have in common.

/// What the spec says of one query, for code that asks them all.
#[derive(Debug, Clone, Copy)]
pub struct Query<E> {
    pub name: E,
    pub shape: Shape,
    /// An adapter may leave it unsupported.
    pub optional: bool,
}

/// How the answer to a query is laid out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shape {
    /// A value of this many bytes.
    One(usize),
    /// Any number of items, each of this many bytes.
    List(usize),
    /// Characters, and a NUL.
    Text,
}

/// Gives an enum's newtype the name of its value.
macro_rules! enumeration {
    ($type:ident) => {
        impl $type {
            /// The name that C has for this value, if it has one.
            pub fn name(self) -> Option<&'static str> {
                Self::names().iter().find(|(value, _)| *value == self.0).map(|(_, name)| *name)
            }
        }

        impl core::fmt::Debug for $type {
            fn fmt(&self, formatter: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                crate::newtypes::show(formatter, stringify!($type), self.name(), self.0)
            }
        }
    };
}

/// Gives a set of flags its operators.
macro_rules! flags {
    ($type:ident) => {
        enumeration!($type);
        flags!($type, BitOr::bitor, BitOrAssign::bitor_assign);
        flags!($type, BitAnd::bitand, BitAndAssign::bitand_assign);
        flags!($type, BitXor::bitxor, BitXorAssign::bitxor_assign);

        impl $type {
            /// No flag.
            pub const fn empty() -> Self {
                Self(0)
            }

            /// Whether no flag is set.
            pub const fn is_empty(self) -> bool {
                self.0 == 0
            }

            /// Whether all of `other` are set.
            pub const fn contains(self, other: Self) -> bool {
                self.0 & other.0 == other.0
            }

            /// Whether any of `other` is set.
            pub const fn intersects(self, other: Self) -> bool {
                self.0 & other.0 != 0
            }

            /// `self | other`, for constants.
            pub const fn union(self, other: Self) -> Self {
                Self(self.0 | other.0)
            }
        }

        impl core::ops::Not for $type {
            type Output = Self;

            #[inline]
            fn not(self) -> Self {
                Self(!self.0)
            }
        }
    };
    ($type:ident, $operator:ident::$method:ident, $assignment:ident::$assign:ident) => {
        impl core::ops::$operator for $type {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }

        impl core::ops::$assignment for $type {
            #[inline]
            fn $assign(&mut self, other: Self) {
                self.0.$assign(other.0);
            }
        }
    };
}

/// Gives a struct or a union a default that is zero, but for the fields named.
macro_rules! zero_by_default {
    ($type:ident $(, $field:ident = $value:expr)*) => {
        impl Default for $type {
            #[inline]
            #[allow(unused_mut)]
            fn default() -> Self {
                // SAFETY: it is made of numbers, raw pointers and optional function pointers.
                let mut zero: Self = unsafe { core::mem::zeroed() };
                $(zero.$field = $value;)*
                zero
            }
        }
    };
}

pub(crate) fn show(
    formatter: &mut core::fmt::Formatter<'_>,
    type_name: &str,
    name: Option<&str>,
    value: impl core::fmt::LowerHex,
) -> core::fmt::Result {
    match name {
        Some(name) => formatter.write_str(name),
        None => write!(formatter, "{type_name}({value:#x})"),
    }
}
