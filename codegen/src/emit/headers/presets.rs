//! Constants that are structs.

use super::{deprecation, initialisers, item_comment};
use crate::emit::c;
use crate::model::{Api, CType, EnumStyle, Member, Preset, PresetValue};

/// Its definition, below its comment.
pub fn view(api: &Api, preset: &Preset) -> String {
    item_comment(&preset.item).render(0) + &define(api, preset, &deprecation(api, &preset.item))
}

/// The fields are given in order, since C++17 cannot name them.
pub fn define(api: &Api, preset: &Preset, attribute: &str) -> String {
    let definition = &api[preset.structure];
    let tag = definition.as_struct().and_then(|structure| structure.tag);
    let line = |field: &Member| {
        let value = match preset.value_of(field) {
            Some(value) => literal(api, value),
            None => initialisers::initial_value(api, field, tag),
        };
        format!("    {value}, /* {} */\n", field.name)
    };
    let lines: String = initialisers::given_fields(api, definition).map(line).collect();
    let declaration = c::declare(api, &CType::Named(preset.structure), &preset.item.c_name);
    format!("static const {declaration}{attribute} = {{\n{lines}}};")
}

fn literal(api: &Api, value: &PresetValue) -> String {
    match value {
        PresetValue::Bool(truth) => truth.to_string(),
        PresetValue::Integer(number) => c::integer_literal(*number),
        PresetValue::Float(number) => format!("{number:?}"),
        PresetValue::Enumerators(ids) => {
            let names: Vec<_> = ids.iter().map(|id| api[*id].item.c_name.as_str()).collect();
            // The highest flag is a negative `int`, which C++ does not narrow by itself.
            let has_highest_flag = ids.iter().any(|id| api[*id].value > i32::MAX.into());
            let (id, joined) = (ids[0].enumeration, names.join(" | "));
            if api[id].as_enum().is_some_and(|enumeration| enumeration.style != EnumStyle::Widened) {
                return format!("({})({joined})", c::declare(api, &CType::Named(id), ""));
            }
            if has_highest_flag { format!("(uint32_t)({joined})") } else { joined }
        }
    }
}
