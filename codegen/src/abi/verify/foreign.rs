//! Types from other headers. The generated header includes those, so only the model shows what the spec says of them.

use super::{Change, Difference};
use crate::model::{Api, CType, Layouts, TypeDef, c_text};
use crate::read::c_header::{Header, Kind, Layout, Origin, Tagged};

/// Where the size, the alignment or an offset that the spec gives such a type is not the header's.
pub fn compare_foreign(api: &Api, real: &Header) -> Vec<Difference> {
    let layouts = Layouts::new(api);
    let mut found = Vec::new();
    for id in api.type_ids().filter(|&id| api[id].spelling.header.is_some()) {
        let Some((name, origin, layout, tagged)) = find(&api[id], real) else { continue };
        let mut differs = |what: &str, spec: u64, header: u64| {
            if spec != header {
                let message = format!("`{name}`: {what} is {spec} in the spec, and {header} in the header");
                let place = origin.map(|origin| origin.place);
                found.push(Difference {
                    change: Change::Differs,
                    name: name.clone(),
                    message,
                    place,
                    is_abi: true,
                });
            }
        };
        let spec = layouts.of(&CType::Named(id));
        if spec.size == 0 {
            continue;
        }
        differs("its size", spec.size, layout.size);
        differs("its alignment", spec.align, layout.align);
        for (field, offset) in
            api[id].fields().iter().zip(layouts.offsets(id)).filter(|(it, _)| it.bits.is_none())
        {
            let c_name = c_text::member_name(field);
            let mut fields = tagged.iter().flat_map(|tagged| &tagged.fields);
            if let Some(real) = fields.find(|it| it.name.as_ref() == Some(&c_name)) {
                differs(&format!("the offset of `{c_name}`"), *offset, real.offset / 8);
            }
        }
    }
    found
}

fn find<'h>(
    definition: &TypeDef,
    real: &'h Header,
) -> Option<(String, Option<&'h Origin>, Layout, Option<&'h Tagged>)> {
    let Some(name) = &definition.spelling.typedef else {
        let name = c_text::tagged(definition)?;
        let tagged = real.tagged.iter().find(|tagged| tagged.tag_name().as_ref() == Some(&name))?;
        return Some((name, tagged.origin.as_ref(), tagged.layout?, Some(tagged)));
    };
    let typedef = real.typedefs.get(name)?;
    let tagged =
        if let Kind::Tagged(index) = real.kind(&typedef.ty) { Some(&real.tagged[*index]) } else { None };
    Some((name.clone(), Some(&typedef.origin), typedef.layout?, tagged))
}
