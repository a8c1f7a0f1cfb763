//! A type's entry.

use super::functions::{members, param_list, results};
use super::page::{Cell, Page};
use crate::emit::describe;
use crate::model::{Api, Enum, EnumStyle, Enumerator, Handle, Struct, TypeDef, TypeId, TypeKind, c_text};

pub fn entry(page: &mut Page, id: TypeId) {
    let (definition, referrers) = (&page.api[id], page.catalogue.referrers(id));
    page.item(&definition.item, &declaration(page.api, definition));
    if let Some(header) = &definition.spelling.header {
        page.prose(&format!("`<{header}>` declares it."));
    } else if definition.spelling.typedef.is_none() {
        page.prose("C has no typedef for it, so only the other languages have this name.");
    }
    match &definition.kind {
        TypeKind::Alias(_) => {}
        TypeKind::Handle(handle) => handle_facts(page, handle),
        TypeKind::Enum(enumeration) => values(page, enumeration),
        TypeKind::Struct(structure) => struct_facts(page, definition, structure),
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
    let name = definition.spelling.typedef.as_deref();
    let target = match &definition.kind {
        TypeKind::Enum(Enum { flags: Some(flags), style: EnumStyle::Widened, .. }) => {
            return format!(
                "typedef uint32_t {};\ntypedef enum {1} {{ ... }} {1};",
                definition.item.c_name, flags.bits_c_name
            );
        }
        TypeKind::Enum(_) if let Some(tagged) = c_text::tagged(definition) => {
            format!("{tagged} {{ ... }} {}", name.unwrap_or(""))
        }
        TypeKind::Struct(_) | TypeKind::Union(_)
            if !definition.storage.is_opaque
                && let Some(tagged) = c_text::tagged(definition) =>
        {
            let fields: String =
                c_text::fields(api, definition).iter().map(|field| format!("    {field};\n")).collect();
            format!("{tagged} {{\n{fields}}}{} {}", c_text::attributes(definition), name.unwrap_or(""))
        }
        TypeKind::Callback(callback)
            if let Some(name) = name.filter(|_| !definition.spelling.is_function) =>
        {
            let declarator = format!("(*{name}){}", param_list(api, &callback.params, callback.is_variadic));
            c_text::declare_exact(
                api,
                &c_text::return_type(callback.returns.as_ref(), &callback.returned),
                &declarator,
            )
        }
        _ => c_text::written_out(api, definition, name.unwrap_or("")),
    };
    if name.is_some() { format!("typedef {target};") } else { target.trim_end().to_owned() }
}

fn handle_facts(page: &mut Page, handle: &Handle) {
    let api = page.api;
    let invalid = &api[handle.invalid].item.c_name;
    if api.library.is_none() {
        page.prose(&format!(
            "Validation refuses one that is dead, foreign or of another kind with `{invalid}`."
        ));
    }
    page.list("It keeps alive what it was made with:", handle.keeps.iter().map(|&kept| &api[kept].item));
}

fn struct_facts(page: &mut Page, definition: &TypeDef, structure: &Struct) {
    let api = page.api;
    members(page, "Field", &structure.fields);
    results(page, &structure.fields, &structure.rules, &[]);
    if let Some(tag) = structure.tag.map(|tag| &api[tag].item.c_name) {
        page.prose(&match definition.initialiser_c_name(api) {
            Some(initialiser) => {
                format!("`{initialiser}` initialises it with the tag `{tag}`, and all else zero.")
            }
            None => format!("Its tag is `{tag}`."),
        });
    }
    page.list("It may be added to the chain of", structure.extends.iter().map(|&head| &api[head].item));
}

fn values(page: &mut Page, enumeration: &Enum) {
    let api = page.api;
    let row = |value: &Enumerator| {
        let number = match if enumeration.style == EnumStyle::Widened {
            value.value.into()
        } else {
            enumeration.number(value)
        } {
            small @ ..0x1000 if enumeration.flags.is_none() || small < 0 => small.to_string(),
            bits => format!("{bits:#x}"),
        };
        let answer = value.answer.as_ref().map(|ty| Cell::Type(describe::answer(api, ty), ty.c_type()));
        let mut doc = value.item.doc.trim().to_owned();
        if value.optional {
            doc.push_str(if api.library.is_some() {
                " It may have no answer."
            } else {
                " An adapter may have no answer."
            });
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
    if let Some(flags) = enumeration.flags.as_ref().filter(|_| enumeration.style == EnumStyle::Widened) {
        page.prose(&format!("`{}` has the bits that must not be set.", flags.mask_c_name));
    }
}
