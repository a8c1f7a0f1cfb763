//! Sizes past which a compiler, a file system or the generator itself would give up.

use crate::diagnostic::Diagnostics;
use crate::model::{Api, CType, TypeKind};

/// Names become parts of longer names, and of files' names.
const MAX_NAME: usize = 128;
const MAX_PARAMS: usize = 64;
/// A struct's initialiser spells out the fields of every struct inside it.
const MAX_FIELDS: usize = 1024;

pub fn check(api: &Api, diagnostics: &mut Diagnostics) {
    let items = super::items(api).map(|item| (&item.name, item.span));
    let classes = api.functions.iter().map(|function| (&function.class, function.item.span));
    let topics =
        api.topics.iter().flat_map(|topic| [&topic.name, &topic.namespace].map(|name| (name, topic.span)));
    for (name, span) in items.chain(classes).chain(topics).filter(|(name, _)| name.len() > MAX_NAME) {
        let start = &name[..name.floor_char_boundary(20)];
        diagnostics.error(
            "limit",
            span,
            format!("the name `{start}...` is longer than {MAX_NAME} characters"),
        );
    }
    for members in super::member_lists(api).filter(|members| members.are_params) {
        if members.list.len() > MAX_PARAMS {
            let message = format!("`{}` has more than {MAX_PARAMS} parameters", members.owner.name);
            diagnostics.error("limit", members.owner.span, message);
        }
    }
    let mut fields = vec![1; api.types.len()];
    for id in api.declaration_order() {
        let count = match &api[id].kind {
            TypeKind::Alias(target) => fields_in(&target.c_type(), &fields),
            _ => api[id].fields().iter().map(|field| fields_in(&field.c_type(), &fields)).sum(),
        };
        if count <= MAX_FIELDS {
            fields[id.0] = count.max(1);
            continue;
        }
        let item = &api[id].item;
        let message = format!("`{}` has more than {MAX_FIELDS} fields, with those of its structs", item.name);
        diagnostics.error("limit", item.span, message);
    }
}

fn fields_in(ty: &CType, fields: &[usize]) -> usize {
    match ty {
        CType::Named(id) => fields[id.0],
        CType::Array { of, .. } => fields_in(of, fields),
        _ => 1,
    }
}
