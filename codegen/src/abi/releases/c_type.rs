//! A type as a lock spells it, back to the model's form.

use crate::model::{Api, Primitive, Type};

/// `Some(None)` is `void`.
pub fn parse(api: &Api, text: &str) -> Option<Option<Type>> {
    let (text, lengths) = text.split_at(text.find('[').unwrap_or(text.len()));
    let mut levels = text.split('*').map(|level| {
        let words: Vec<_> = level.split_whitespace().filter(|word| *word != "const").collect();
        (words, !level.split_whitespace().any(|word| word == "const"))
    });
    let (words, mut mutable) = levels.next()?;
    let mut ty = match words[..] {
        ["void"] => None,
        [name] => Some(named(api, name)?),
        _ => return None,
    };
    for (words, is_next_mutable) in levels {
        words.is_empty().then_some(())?;
        ty = Some(ty.map_or(Type::Opaque { mutable }, |to| Type::Pointer { to: to.into(), mutable }));
        mutable = is_next_mutable;
    }
    for length in lengths.split(['[', ']', ' ']).filter(|length| !length.is_empty()).rev() {
        ty = Some(Type::Array { of: ty?.into(), len: length.parse().ok()?, constant: None });
    }
    Some(ty)
}

fn named(api: &Api, name: &str) -> Option<Type> {
    // `uint8_t` is also how a spec's booleans are spelt.
    let primitive = Primitive::all().find(|it| it.c_name() == name && *it != Primitive::Bool8);
    primitive
        .map(Type::Primitive)
        .or_else(|| api.type_ids().find(|&id| api[id].item.c_name == name).map(Type::Named))
}
