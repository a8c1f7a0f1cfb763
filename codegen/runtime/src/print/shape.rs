//! The tables that describe an API's types and functions.

/// What lies at an address.
#[derive(Clone, Copy)]
pub enum Shape {
    /// One byte.
    Bool,
    Char,
    /// An integer of this many bytes.
    Signed(u8),
    Unsigned(u8),
    F32,
    F64,
    /// A pointer or a handle that is never followed.
    Address,
    /// A pointer to text that a NUL ends.
    Text,
    Enum(&'static Enumeration),
    Flags(&'static Enumeration),
    Struct(&'static Record),
    Union(&'static Record),
    Pointer(&'static Shape),
    /// A pointer to a struct that starts with its tag.
    Next(&'static Chain),
    Array(&'static Shape, usize),
    /// A query's answer of any length.
    List(&'static Shape),
}

impl Shape {
    #[inline]
    pub(crate) fn size(self) -> usize {
        match self {
            Self::Bool | Self::Char => 1,
            Self::Signed(bytes) | Self::Unsigned(bytes) => bytes.into(),
            Self::F32 | Self::Enum(_) | Self::Flags(_) => 4,
            Self::F64 => 8,
            Self::Address | Self::Text | Self::Pointer(_) | Self::Next(_) => size_of::<usize>(),
            Self::Struct(record) | Self::Union(record) => record.size,
            Self::Array(item, len) => item.size() * len,
            Self::List(_) => 0,
        }
    }

    /// Whether there is surely nothing more to a value than its own bytes.
    #[inline]
    pub(super) const fn is_flat(self) -> bool {
        !matches!(
            self,
            Self::Text
                | Self::Pointer(_)
                | Self::Next(_)
                | Self::Struct(_)
                | Self::Union(_)
                | Self::Array(..)
        )
    }

    /// For an enum of queries, the shape of the answer to one.
    pub fn answer(self, query: u32) -> Option<Self> {
        let Self::Enum(queries) = self else { return None };
        look_up(queries.answers, query)
    }
}

pub struct Enumeration {
    pub names: &'static [(u32, &'static str)],
    /// The type of each query's answer.
    pub answers: &'static [(u32, Shape)],
}

impl Enumeration {
    pub fn name(&self, value: u32) -> Option<&'static str> {
        look_up(self.names, value)
    }
}

/// The structs that share an enum of tags.
pub struct Chain {
    pub tag_offset: usize,
    pub links: &'static [(u32, &'static Record)],
}

/// Most enums count from zero, so a value is first tried as its own index.
#[inline]
pub(super) fn look_up<T: Copy>(entries: &[(u32, T)], key: u32) -> Option<T> {
    entries.get(key as usize).into_iter().chain(entries).find(|entry| entry.0 == key).map(|entry| entry.1)
}

/// A struct, a union, or a function with its parameters.
pub struct Record {
    pub name: &'static str,
    pub size: usize,
    pub fields: &'static [Field],
}

impl Record {
    pub const fn of<T>(name: &'static str, fields: &'static [Field]) -> Self {
        Self { name, size: size_of::<T>(), fields }
    }

    pub const fn function(name: &'static str, fields: &'static [Field]) -> Self {
        Self { name, size: fields.len() * size_of::<usize>(), fields }
    }
}

/// A field or a parameter. It names its neighbours by their indices.
pub struct Field {
    pub name: &'static str,
    pub(super) offset: usize,
    pub(super) shape: Shape,
    pub(super) form: Form,
    pub(super) is_output: bool,
    /// Its own bytes are all there is to it.
    pub(super) is_whole: bool,
    /// The output that receives its full length.
    pub(super) total: Option<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Form {
    Value,
    /// It points to one value.
    Pointer,
    Items(Length),
    /// It points to bytes, whose type this query gives.
    Answer(usize, Length),
    /// A union, whose member this field selects.
    TaggedBy(usize),
    /// The member of a union that this tag selects.
    When(u32),
}

#[derive(Clone, Copy)]
pub enum Length {
    In(usize),
    Fixed(usize),
    /// As much as one value takes.
    OfType,
}

impl Field {
    pub const fn new(name: &'static str, shape: Shape) -> Self {
        Self {
            name,
            offset: 0,
            shape,
            form: Form::Value,
            is_output: false,
            is_whole: shape.is_flat(),
            total: None,
        }
    }

    pub const fn at(self, offset: usize) -> Self {
        Self { offset, ..self }
    }

    pub const fn items(self, length: Length) -> Self {
        Self { form: Form::Items(length), is_whole: false, ..self }
    }

    pub const fn answers(self, query: usize, length: Length) -> Self {
        Self { form: Form::Answer(query, length), is_whole: false, ..self }
    }

    pub const fn tagged_by(self, tag: usize) -> Self {
        Self { form: Form::TaggedBy(tag), ..self }
    }

    pub const fn when(self, tag: u32) -> Self {
        Self { form: Form::When(tag), ..self }
    }

    pub const fn total_in(self, total: usize) -> Self {
        Self { total: Some(total), ..self }
    }

    pub const fn output(self) -> Self {
        let form = if matches!(self.form, Form::Value) { Form::Pointer } else { self.form };
        Self { form, is_output: true, is_whole: false, ..self }
    }

    /// The size of the field or the argument itself.
    #[inline]
    pub(super) fn size(&self) -> usize {
        match self.form {
            Form::Pointer | Form::Items(_) | Form::Answer(..) => size_of::<usize>(),
            _ => self.shape.size(),
        }
    }
}
