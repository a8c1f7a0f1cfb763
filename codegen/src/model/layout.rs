//! Sizes, alignments and offsets, as C has them on a 64-bit target.

use super::{Api, CType, TypeDef, TypeId, TypeKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    pub size: u64,
    pub align: u64,
}

impl Layout {
    const EMPTY: Self = Self { size: 0, align: 1 };
    const POINTER: Self = Self { size: 8, align: 8 };
}

/// The layout of every type of an API.
#[derive(Debug, Clone)]
pub struct Layouts {
    types: Vec<Placed>,
}

/// A type's layout, and where its fields start.
#[derive(Debug, Clone)]
struct Placed {
    whole: Layout,
    offsets: Vec<u64>,
    bit_offsets: Vec<u64>,
}

impl From<Layout> for Placed {
    fn from(whole: Layout) -> Self {
        Self { whole, offsets: Vec::new(), bit_offsets: Vec::new() }
    }
}

impl Layouts {
    pub fn new(api: &Api) -> Self {
        let mut layouts = Self { types: vec![Layout::EMPTY.into(); api.types.len()] };
        for id in api.declaration_order() {
            layouts.types[id.0] = match &api[id].kind {
                TypeKind::Alias(target) => layouts.of(&target.c_type()).into(),
                TypeKind::Handle(_) | TypeKind::Callback(_) => Layout::POINTER.into(),
                TypeKind::Enum(enumeration) => layouts.of(&CType::Primitive(enumeration.repr)).into(),
                TypeKind::Struct(_) | TypeKind::Union(_) => layouts.place_fields(&api[id]),
            };
        }
        layouts
    }

    pub fn of(&self, ty: &CType) -> Layout {
        match ty {
            CType::Void => Layout::EMPTY,
            CType::Primitive(primitive) => Layout { size: primitive.size(), align: primitive.size() },
            CType::Named(id) => self.types[id.0].whole,
            CType::Pointer { .. } => Layout::POINTER,
            CType::Array { of, len, .. } => {
                let item = self.of(of);
                Layout { size: item.size.saturating_mul(*len), ..item }
            }
        }
    }

    /// The offset of each field of a struct or a union. A bit-field's is that of the byte that it starts in.
    pub fn offsets(&self, id: TypeId) -> &[u64] {
        &self.types[id.0].offsets
    }

    /// The same offsets in bits.
    pub fn bit_offsets(&self, id: TypeId) -> &[u64] {
        &self.types[id.0].bit_offsets
    }

    /// By the rules of the System V ABI. Sizes saturate, and the resolver refuses a type that large.
    fn place_fields(&self, record: &TypeDef) -> Placed {
        let storage = record.storage;
        let is_union = matches!(record.kind, TypeKind::Union(_));
        let mut align = storage.align.unwrap_or(1);
        let mut end = in_bits(storage.size.unwrap_or(0));
        let mut bit_offsets = Vec::new();
        for field in record.fields() {
            let layout = self.of(&field.c_type());
            let field_align = if storage.is_packed { 1 } else { layout.align };
            let unit = in_bits(layout.align);
            let start = match field.bits {
                _ if is_union => 0,
                None => round_up(end, in_bits(field_align)),
                Some(0) => round_up(end, unit),
                // A bit-field stays within one value of its type.
                Some(bits) if !storage.is_packed && end % unit + u64::from(bits) > unit => {
                    round_up(end, unit)
                }
                Some(_) => end,
            };
            end = end.max(start.saturating_add(field.bits.map_or(in_bits(layout.size), u64::from)));
            let is_padding = field.bits.is_some() && field.is_anonymous;
            if !is_padding {
                align = align.max(field_align);
            }
            bit_offsets.push(start);
        }
        Placed {
            whole: Layout { size: round_up(end.div_ceil(8), align), align },
            offsets: bit_offsets.iter().map(|bits| bits / 8).collect(),
            bit_offsets,
        }
    }
}

fn in_bits(bytes: u64) -> u64 {
    bytes.saturating_mul(8)
}

fn round_up(size: u64, align: u64) -> u64 {
    size.checked_next_multiple_of(align).unwrap_or(u64::MAX)
}
