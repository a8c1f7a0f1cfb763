//! Random arguments that pass every check but the rules.

use fastrand::Rng;
use tenon_codegen::emit::c::declare;
use tenon_codegen::model::{Api, CType, Direction, Member, Role, Type, TypeId, TypeKind};

/// Every array has this many items, and no length is larger.
pub const ITEMS: usize = 5;
const NUMBERS: [i128; 14] = [0, 0, 1, 1, 2, 3, 4, 5, 6, 8, 12, 16, 64, 4096];

#[derive(Clone)]
pub enum Value {
    Number(i128),
    Null,
    /// A handle, a callback, or memory that no rule looks into.
    Somewhere,
    Struct(Vec<Value>),
    /// One item, or `ITEMS`.
    Pointer(Vec<Value>),
}

/// The struct that validation looks into through this member.
pub fn input_struct(api: &Api, member: &Member) -> Option<TypeId> {
    let ty = if let Type::Pointer { to, .. } = api.unaliased(&member.ty) { to } else { &member.ty };
    api.named(ty)
        .filter(|id| api[*id].as_struct().is_some() && member.dir != Direction::Out && !member.unchecked)
}

impl Value {
    pub fn members(api: &Api, members: &[Member], rng: &mut Rng) -> Vec<Self> {
        members.iter().map(|member| Self::member(api, members, member, rng)).collect()
    }

    fn member(api: &Api, siblings: &[Member], member: &Member, rng: &mut Rng) -> Self {
        let is_length = |other: &Member| {
            other.ty != Type::Bytes
                && other.len.as_ref().is_some_and(|len| len.as_member() == Some(&member.name))
        };
        let is_tag = siblings.iter().any(|other| other.tagged_by.as_ref() == Some(&member.name));
        let is_nullable = member.is_indirect() || api.is_pointer(&member.ty);
        match () {
            () if member.role == Some(Role::Next) => Self::Null,
            () if member.optional && is_nullable && rng.u8(..3) == 0 => Self::Null,
            () if member.ty == Type::Bytes
                || (member.dir != Direction::In && !api.is_integer(&member.ty)) =>
            {
                Self::Somewhere
            }
            () if member.is_indirect() => {
                let count = if member.len.is_some() { ITEMS } else { 1 };
                Self::Pointer((0..count).map(|_| Self::of(api, &member.ty, rng)).collect())
            }
            () if member.unchecked && rng.u8(..4) == 0 => Self::Number(0x7000),
            () if is_tag => Self::Number(0),
            () if siblings.iter().any(is_length) => Self::Number(rng.usize(..=ITEMS) as i128),
            () => Self::of(api, &member.ty, rng),
        }
    }

    fn of(api: &Api, ty: &Type, rng: &mut Rng) -> Self {
        match (api.unaliased(ty), api.definition(ty).map(|definition| &definition.kind)) {
            (_, Some(TypeKind::Enum(enumeration))) => {
                let picks = if enumeration.flags.is_some() { rng.usize(..3) } else { 1 };
                let values = (0..picks).map(|_| rng.choice(&enumeration.values).unwrap().value);
                Self::Number(values.fold(0, |all, one| all | one).into())
            }
            (_, Some(TypeKind::Struct(record))) => Self::Struct(Self::members(api, &record.fields, rng)),
            // Its tag is always 0, which selects its first member.
            (_, Some(TypeKind::Union(members))) => Self::Struct(Self::members(api, &members[..1], rng)),
            (Type::Array { of, .. }, _) => Self::Struct(vec![Self::of(api, of, rng)]),
            (Type::Pointer { to, .. }, _) => Self::Pointer(vec![Self::of(api, to, rng)]),
            (Type::Primitive(kind), _) if kind.is_integer() && kind.size() > 1 => {
                Self::Number(rng.choice(NUMBERS).unwrap())
            }
            (Type::Primitive(_), _) => Self::Number(rng.bool().into()),
            _ => Self::Somewhere,
        }
    }

    /// Changes one member, or one field inside it.
    pub fn change_one(api: &Api, members: &[Member], values: &mut [Self], rng: &mut Rng) {
        let index = rng.usize(..members.len());
        let value = match &mut values[index] {
            Self::Pointer(items) => &mut items[0],
            value => value,
        };
        match (value, input_struct(api, &members[index])) {
            (Self::Struct(fields), Some(id)) if rng.u8(..8) > 0 => {
                Self::change_one(api, api[id].fields(), fields, rng);
            }
            _ => values[index] = Self::member(api, members, &members[index], rng),
        }
    }

    pub fn in_c(&self, api: &Api, member: &Member) -> String {
        self.literal(api, &member.c_type(), true)
    }

    fn literal(&self, api: &Api, ty: &CType, is_typed: bool) -> String {
        let list = |items: Vec<String>| format!("{{{}}}", items.join(", "));
        match (self, ty) {
            (Self::Number(number), _) => number.to_string(),
            (Self::Null, _) => "NULL".to_owned(),
            (Self::Pointer(items), CType::Pointer { to, .. }) => {
                let items = list(items.iter().map(|item| item.literal(api, to, false)).collect());
                format!("(__typeof__({})[]){items}", declare(api, to, ""))
            }
            (Self::Struct(items), CType::Array { of, .. }) => list(vec![items[0].literal(api, of, false)]),
            (Self::Struct(values), CType::Named(id)) => {
                let fields = api.definition(&Type::Named(*id)).unwrap().fields().iter().zip(values);
                let fields =
                    list(fields.map(|(field, value)| value.literal(api, &field.c_type(), false)).collect());
                if is_typed { format!("({}){fields}", api[*id].item.c_name) } else { fields }
            }
            _ => "(void *)memory".to_owned(),
        }
    }
}
