//! What the spec cannot prove of a call, and so the caller must uphold. With none, the call is safe.

use super::{Life, Passing, Signature, Slot, Types, Value, describe};
use crate::model::{Ownership, Primitive, Type, TypeKind};

impl Signature<'_> {
    pub fn obligations(&self, types: &Types) -> Vec<String> {
        self.slots.iter().flat_map(|slot| of_slot(types, slot)).collect()
    }
}

fn of_slot(types: &Types, slot: &Slot) -> Vec<String> {
    let (api, member) = (types.api, slot.member);
    let name = if matches!(slot.passing, Passing::Receiver(_)) { "self" } else { &slot.name };
    let mut all = Vec::new();
    match &slot.passing {
        Passing::Receiver(kind) => all.extend(of_value(types, slot, name, &Value::Handle(*kind))),
        Passing::One(value) | Passing::Reference(value) | Passing::Slice(value) | Passing::Slices(value) => {
            all.extend(of_value(types, slot, name, value));
        }
        Passing::Surrendered(_) => {
            all.push(format!("`{name}` is alive, and no copy of it is used afterwards."))
        }
        Passing::Raw => all.push(format!("`{name}` is what C requires. {}", describe::member(api, member))),
        Passing::Output(Value::Lent(_))
        | Passing::Wanted(Value::Lent(_))
        | Passing::Outputs(Value::Lent(_), _) => {
            all.push(lent(name));
        }
        Passing::Fetched if matches!(types.received(&member.ty, member.owns), Some(Value::Lent(_))) => {
            all.push(lent(name));
        }
        _ => {}
    }
    if let Some(bounds) = &member.bounds {
        let args: Vec<_> = bounds.args.iter().map(|arg| describe::expression(api, arg)).collect();
        all.push(format!("The part of `{name}` that is used (`{}`) lies inside it.", args.join("`, `")));
    }
    if slot.passing.is_given() {
        let typed = |query| format!("`{name}` holds a value of the type that `{query}` has.");
        all.extend(member.typed_by.as_ref().map(typed));
        let mut ty = &member.ty;
        while let Type::Named(id) = ty
            && let TypeKind::Alias(target) = &api[*id].kind
        {
            all.extend(api[*id].item.safety.as_ref().map(|safety| format!("`{name}`: {safety}")));
            ty = target;
        }
    }
    all
}

fn of_value(types: &Types, slot: &Slot, name: &str, value: &Value) -> Option<String> {
    let member = slot.member;
    match value {
        Value::Handle(kind) if matches!(types.life(*kind), Life::Unmanaged) => {
            Some(format!("`{name}` has not been destroyed."))
        }
        Value::Address { .. } if member.owns == Ownership::Release => {
            Some(format!("`{name}` came from the matching allocation, and nothing uses it any more."))
        }
        Value::Address { .. } => {
            let extent = member.extent.as_ref().map(|extent| describe::expression(types.api, extent));
            let extent = extent.map_or_else(|| "this use".to_owned(), |extent| format!("`{extent}` bytes"));
            Some(format!(
                "`{name}` is valid for {extent}, and free of races, for as long as the call or what it starts \
                 or makes uses it."
            ))
        }
        Value::Array(item, _) if **item == Value::Number(Primitive::Char) => {
            Some(format!("`{name}` has a NUL."))
        }
        _ => None,
    }
}

fn lent(name: &str) -> String {
    format!("The `{name}` that comes back is used only while it lives, and destroyed only by its one owner.")
}
