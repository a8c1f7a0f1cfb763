//! Named numbers and texts.

use super::{Item, Primitive, Type};

#[derive(Debug, Clone)]
pub struct Constant {
    pub item: Item,
    pub value: ConstantValue,
    /// Its integer is 2<sup>63</sup> or more, so that `value` has only the bits of it.
    pub exceeds_i64: bool,
    /// Its type in C, if the spec gives one.
    pub ty: Option<Type>,
    /// The primitive behind [`Self::ty`], unless that is a pointer.
    pub primitive: Option<Primitive>,
}

impl Constant {
    /// A constant with any value of `i64` or `u64`.
    pub fn of_integer(item: Item, value: i128) -> Self {
        Self { exceeds_i64: value > i64::MAX.into(), ..Self::of(item, ConstantValue::Integer(value as i64)) }
    }

    pub fn of_text(item: Item, text: String) -> Self {
        Self::of(item, ConstantValue::Text(text))
    }

    pub fn of(item: Item, value: ConstantValue) -> Self {
        Self { item, value, exceeds_i64: false, ty: None, primitive: None }
    }

    /// Its value, if it is an integer.
    pub fn integer(&self) -> Option<i128> {
        match self.value {
            ConstantValue::Integer(bits) if self.exceeds_i64 => Some(bits.cast_unsigned().into()),
            ConstantValue::Integer(value) => Some(value.into()),
            ConstantValue::Text(_) | ConstantValue::Float(_) | ConstantValue::Pointer(_) => None,
        }
    }

    /// Its value, if it is a float.
    pub fn float(&self) -> Option<f64> {
        if let ConstantValue::Float(bits) = self.value { Some(f64::from_bits(bits)) } else { None }
    }

    /// The type of an integer, for languages whose constants have one: the one that the spec gives, or else the
    /// first of `u32`, `i64` and `u64` that holds it.
    pub fn integer_type(&self) -> Option<Primitive> {
        let smallest = match self.integer()? {
            0..=0xffff_ffff => Primitive::U32,
            _ if self.exceeds_i64 => Primitive::U64,
            _ => Primitive::I64,
        };
        Some(self.primitive.unwrap_or(smallest))
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ConstantValue {
    /// [`Constant::integer`] gives it with the right sign.
    Integer(i64),
    Text(String),
    /// The bits of an `f64`, which [`Constant::float`] gives as a number.
    Float(u64),
    /// An integer that is cast to the pointer, handle or callback [`Constant::ty`].
    Pointer(i64),
}
