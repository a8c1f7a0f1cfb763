//! A type's entry.

use super::functions::{members, param_list, results};
use super::page::{Cell, Page};
use crate::emit::{c, describe};
use crate::model::{Api, CType, Enum, Enumerator, Handle, Member, Struct, TypeDef, TypeId, TypeKind, names};

pub fn entry(page: &mut Page, id: TypeId) {
    let (definition, referrers) = (&page.api[id], page.catalogue.referrers(id));
    page.item(&definition.item, &declaration(page.api, definition));
    match &definition.kind {
        TypeKind::Alias(_) => {}
        TypeKind::Handle(handle) => handle_facts(page, handle),
        TypeKind::Enum(enumeration) => values(page, enumeration),
        TypeKind::Struct(structure) => struct_facts(page, &definition.item.c_name, structure),
        TypeKind::Union(fields) => members(page, "Member", fields),
        TypeKind::Callback(callback) => {
            members(page, "Parameter", &callback.params);
            if callback.once {
                page.prose("It is called at most once.");
            }
        }
    }
    page.list("Its chain may have", referrers.extensions.iter().copied());
    page.list("Given by", referrers.outputs.iter().copied());
    page.list("Used by", referrers.inputs.iter().copied());
}

fn declaration(api: &Api, definition: &TypeDef) -> String {
    let name = &definition.item.c_name;
    let record = |keyword: &str| {
        let line =
            |field: &Member| format!("    {};\n", c::declare(api, &field.c_type(), &c::ident(&field.name)));
        format!("{keyword} {name} {{\n{}}} {name}", definition.fields().iter().map(line).collect::<String>())
    };
    let declared = match &definition.kind {
        TypeKind::Alias(target) => c::declare(api, &target.c_type(), name),
        TypeKind::Handle(_) => format!("struct {name}_ *{name}"),
        TypeKind::Enum(Enum { flags: None, .. }) => format!("enum {name} {{ ... }} {name}"),
        TypeKind::Enum(Enum { flags: Some(flags), .. }) => {
            format!("uint32_t {name};\ntypedef enum {0} {{ ... }} {0}", flags.bits_c_name)
        }
        TypeKind::Struct(_) => record("struct"),
        TypeKind::Union(_) => record("union"),
        TypeKind::Callback(callback) => {
            let returns = callback.returns.as_ref().map_or(CType::Void, |ty| ty.c_type());
            c::declare(api, &returns, &format!("(*{name}){}", param_list(api, &callback.params)))
        }
    };
    format!("typedef {declared};")
}

fn handle_facts(page: &mut Page, handle: &Handle) {
    let api = page.api;
    let invalid = &api[handle.invalid].item.c_name;
    page.prose(&format!("Validation refuses one that is dead, foreign or of another kind with `{invalid}`."));
    page.list("It keeps alive what it was made with:", handle.keeps.iter().map(|&kept| &api[kept].item));
}

fn struct_facts(page: &mut Page, name: &str, structure: &Struct) {
    let api = page.api;
    members(page, "Field", &structure.fields);
    results(page, &structure.fields, &structure.rules, &[]);
    if let Some(tag) = structure.tag {
        let (initialiser, tag) = (names::initialiser_c_name(name), &api[tag].item.c_name);
        page.prose(&format!("`{initialiser}` initialises it with the tag `{tag}`, and all else zero."));
    }
    page.list("It may be added to the chain of", structure.extends.iter().map(|&head| &api[head].item));
}

fn values(page: &mut Page, enumeration: &Enum) {
    let api = page.api;
    let row = |value: &Enumerator| {
        let number = match value.value {
            small @ ..0x1000 if enumeration.flags.is_none() => small.to_string(),
            bits => format!("{bits:#x}"),
        };
        let answer = value.answer.as_ref().map(|ty| Cell::Type(describe::answer(api, ty), ty.c_type()));
        let mut doc = value.item.doc.trim().to_owned();
        if value.optional {
            doc.push_str(" An adapter may have no answer.");
        }
        if let Some(advice) = &value.item.deprecated {
            doc.extend([" Deprecated. ", advice]);
        }
        let answer = answer.unwrap_or(Cell::Prose(String::new()));
        [Cell::Code(value.item.c_name.clone()), Cell::Prose(number), answer, Cell::Prose(doc)]
    };
    page.table(
        ["Name", "Value", "Answer", "Description"],
        &enumeration.values.iter().map(row).collect::<Vec<_>>(),
    );
    if let Some(flags) = &enumeration.flags {
        page.prose(&format!("`{}` has the bits that must not be set.", flags.mask_c_name));
    }
}
