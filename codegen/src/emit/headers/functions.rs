//! Functions, their tables and their printers, as the templates lay them out.

use super::{deprecated, deprecation, item_comment};
use crate::emit::c::{self, Comment};
use crate::emit::describe;
use crate::model::{Api, CType, Direction, ExactType, Function, Member, Table, TypeId, c_text, names};
use serde::Serialize;

#[derive(Serialize)]
pub struct FunctionView {
    comment: String,
    declaration: String,
    block: String,
    block_fields: Vec<String>,
    /// The typedef of the block's deprecated name.
    former_block: Option<String>,
}

pub fn view(api: &Api, function: &Function) -> FunctionView {
    let mut comment = item_comment(&function.item);
    describe_params(api, &function.params, &mut comment);
    for (result, causes) in describe::results(function) {
        comment.command(&format!("retval {}", api[result].item.c_name), &causes);
    }
    let params = c_text::all_params(api, &function.params, function.is_variadic).join(",\n    ");
    let declarator = format!("{}(\n    {params})", function.item.c_name);
    let declaration = match api.library {
        Some(_) => c::returning(api, function, &declarator),
        None => {
            let declaration = c::returning(api, function, &format!("{} {declarator}", convention(api)));
            format!("{}_APIEXPORT {declaration}", api.prefix.to_uppercase())
        }
    };
    FunctionView {
        comment: comment.render(0),
        declaration: declaration + &deprecation(api, &function.item),
        block: function.params_c_name(api),
        block_fields: function.params.iter().map(|param| block_field(api, param)).collect(),
        former_block: function
            .former_params_c_name(api)
            .map(|former| former_typedef(api, &former, &function.params_c_name(api))),
    }
}

/// What points to `param` in its function's parameter block.
fn block_field(api: &Api, param: &Member) -> String {
    // C passes an array as a pointer to its first item.
    let ty = match param.exact_type() {
        ty if matches!(ty.c_type(), CType::Array { .. }) => ExactType::from(&param.c_type()),
        ty => ty,
    };
    let ty = if param.is_const { ExactType::Const(Box::new(ty)) } else { ty };
    c_text::declare_exact(api, &ExactType::Pointer(Box::new(ty)), &c::ident(&param.params_field()))
}

fn former_typedef(api: &Api, former: &str, current: &str) -> String {
    format!("typedef {current} {former}{};", deprecated(api, &names::advice(current)))
}

pub fn describe_params(api: &Api, params: &[Member], comment: &mut Comment) {
    comment.end_paragraph();
    for param in params {
        let direction = match param.dir {
            Direction::In => "in",
            Direction::Out => "out",
            Direction::Inout => "in,out",
        };
        let text = describe::member(api, param);
        if !text.is_empty() || param.dir != Direction::In {
            comment.command(&format!("param[{direction}] {}", c_text::member_name(param)), &text);
        }
    }
}

fn convention(api: &Api) -> String {
    format!("{}_APICALL", api.prefix.to_uppercase())
}

#[derive(Serialize)]
pub struct Tables {
    result: String,
    version: String,
    pointers: Vec<String>,
    tables: Vec<TableView>,
    whole: String,
}

#[derive(Serialize)]
struct TableView {
    member: String,
    name: String,
    /// The typedef of its deprecated name.
    former: Option<String>,
    slots: Vec<String>,
    getter: String,
    getter_pointer: String,
}

pub fn tables(api: &Api) -> Tables {
    let pointer = |function: &Function| {
        let params = c::params(api, &function.params).join(",\n    ");
        c::returning(
            api,
            function,
            &format!("({} *{})(\n    {params})", convention(api), function.pointer_c_name(api)),
        )
    };
    Tables {
        result: c::declare(api, &CType::Named(api.results.enumeration), ""),
        version: c::declare(api, &api.version_type().c_type(), ""),
        pointers: api.functions.iter().map(pointer).collect(),
        tables: api.tables.iter().map(|table| table_view(api, table)).collect(),
        whole: api.whole_table_c_name(),
    }
}

fn table_view(api: &Api, table: &Table) -> TableView {
    TableView {
        member: c::ident(&table.name),
        name: table.c_name(api),
        former: table.former_c_name(api).map(|former| former_typedef(api, &former, &table.c_name(api))),
        slots: table
            .slots
            .iter()
            .map(|&id| format!("{} {}", api[id].pointer_c_name(api), api[id].slot_name()))
            .collect(),
        getter: table.getter_c_name(api),
        getter_pointer: table.getter_pointer_c_name(api),
    }
}

#[derive(Serialize)]
pub struct Printers<'a> {
    result: String,
    too_small: &'a str,
    /// Each printer's name, the parameters that say what it prints, and its deprecation.
    printers: Vec<(String, String, String)>,
}

pub fn printers(api: &Api) -> Printers<'_> {
    let of_type = |id: TypeId| {
        let definition = &api[id];
        let printer = definition.printer_c_name(api)?;
        let tagged = c_text::tagged(definition).filter(|_| definition.spelling.header.is_none());
        let ty = tagged.unwrap_or_else(|| c::declare(api, &CType::Named(id), ""));
        let subject =
            if definition.is_record() { format!("const {ty} params") } else { format!("{ty} value") };
        Some((printer, subject, String::new()))
    };
    let of_function = |function: &Function| {
        let (name, subject) =
            (function.printer_c_name(api), format!("const struct {} *params", function.params_c_name(api)));
        let former = function
            .former_printer_c_name(api)
            .map(|former| (former, subject.clone(), deprecated(api, &names::advice(&name))));
        [Some((name, subject, String::new())), former].into_iter().flatten()
    };
    let of_any = format!("enum {} function, const void *params", api[api.function_enum].item.c_name);
    let printers = api.type_ids().filter_map(of_type).chain(api.functions.iter().flat_map(of_function));
    Printers {
        result: c::declare(api, &CType::Named(api.results.enumeration), ""),
        too_small: &api[api.results.invalid_size].item.c_name,
        printers: printers.chain([(api.params_printer_c_name(), of_any, String::new())]).collect(),
    }
}

pub fn names(api: &Api) -> Vec<&str> {
    api.functions.iter().map(|function| function.item.c_name.as_str()).collect()
}
