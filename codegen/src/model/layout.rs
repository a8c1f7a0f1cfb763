//! Sizes, alignments and offsets, as C has them on a 64-bit target.

use super::{Api, CType, TypeId, TypeKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub size: u64,
    pub align: u64,
}

impl Layout {
    const EMPTY: Self = Self { size: 0, align: 1 };
    const ENUM: Self = Self { size: 4, align: 4 };
    const POINTER: Self = Self { size: 8, align: 8 };
}

/// The layout of every type of an API.
#[derive(Debug, Clone)]
pub struct Layouts {
    types: Vec<(Layout, Vec<u64>)>,
}

impl Layouts {
    pub fn new(api: &Api) -> Self {
        let mut layouts = Self { types: vec![(Layout::EMPTY, Vec::new()); api.types.len()] };
        for id in api.declaration_order() {
            let fields = api[id].fields().iter().map(|field| layouts.of(&field.c_type()));
            layouts.types[id.0] = match &api[id].kind {
                TypeKind::Alias(target) => (layouts.of(&target.c_type()), Vec::new()),
                TypeKind::Handle(_) | TypeKind::Callback(_) => (Layout::POINTER, Vec::new()),
                TypeKind::Enum(_) => (Layout::ENUM, Vec::new()),
                TypeKind::Struct(_) => record(fields, |end, field| round_up(end, field.align)),
                TypeKind::Union(_) => record(fields, |_, _| 0),
            };
        }
        layouts
    }

    pub fn of(&self, ty: &CType) -> Layout {
        match ty {
            CType::Void => Layout::EMPTY,
            CType::Primitive(primitive) => Layout { size: primitive.size(), align: primitive.size() },
            CType::Named(id) => self.types[id.0].0,
            CType::Pointer { .. } => Layout::POINTER,
            CType::Array { of, len, .. } => {
                let item = self.of(of);
                Layout { size: item.size.saturating_mul(*len), ..item }
            }
        }
    }

    /// The offset of each field of a struct or a union.
    pub fn offsets(&self, id: TypeId) -> &[u64] {
        &self.types[id.0].1
    }
}

/// `place` gives a field's offset from where the fields before it end.
fn record(fields: impl Iterator<Item = Layout>, place: fn(u64, Layout) -> u64) -> (Layout, Vec<u64>) {
    let (mut whole, mut offsets) = (Layout::EMPTY, Vec::new());
    for field in fields {
        let offset = place(whole.size, field);
        whole = Layout {
            size: whole.size.max(offset.saturating_add(field.size)),
            align: whole.align.max(field.align),
        };
        offsets.push(offset);
    }
    (Layout { size: round_up(whole.size, whole.align), ..whole }, offsets)
}

/// Sizes saturate, and the resolver refuses a type that large.
fn round_up(size: u64, align: u64) -> u64 {
    size.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}
