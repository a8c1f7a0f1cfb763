//! A function's entry, and the tables that types have too.

use super::page::{Cell, Page};
use crate::emit::{c, describe};
use crate::model::{Api, Direction, EnumeratorId, Function, Implementer, Member, Rule, c_text};

pub fn entry<'a>(page: &mut Page<'a>, function: &'a Function) {
    let api = page.api;
    let declarator =
        format!("{}{}", function.item.c_name, param_list(api, &function.params, function.is_variadic));
    page.item(&function.item, &(c::returning(api, function, &declarator) + ";"));
    members(page, "Parameter", &function.params);
    results(page, &function.params, &function.rules, &function.errors);
    let returned = function.returned.as_ref().map(|member| describe::member(api, member)).unwrap_or_default();
    if !returned.is_empty() {
        page.prose(&format!("What it returns: {returned}"));
    }
    page.list(
        "These results are no failure either:",
        function.other_successes.iter().map(|code| &api[*code].item),
    );
    if api.library.is_some() {
        return;
    }
    let implementer = match function.implemented_by {
        Implementer::Adapter => "the adapter",
        Implementer::Loader => "the loader",
        Implementer::Both => "the loader, with each adapter's help",
    };
    let since = if function.since == Default::default() {
        String::new()
    } else {
        format!(" Since {}.", function.since)
    };
    page.prose(&format!("Implemented by {implementer}. Its id is {}.{since}", function.id));
}

/// In parentheses, and one a line if there are several.
pub fn param_list(api: &Api, params: &[Member], is_variadic: bool) -> String {
    match c_text::all_params(api, params, is_variadic).as_slice() {
        [only] => format!("({only})"),
        several => format!("(\n    {})", several.join(",\n    ")),
    }
}

pub fn members(page: &mut Page, noun: &str, members: &[Member]) {
    let api = page.api;
    let row = |member: &Member| {
        let direction = match member.dir {
            Direction::In => "",
            Direction::Out => "Output. ",
            Direction::Inout => "Input and output. ",
        };
        let ty = member.exact_type();
        [
            Cell::Code(c_text::member_name(member)),
            Cell::Type(
                c_text::declare_exact(api, &ty, "").split_whitespace().collect::<Vec<_>>().join(" "),
                ty.c_type(),
            ),
            Cell::Prose(format!("{direction}{}", describe::member(api, member))),
        ]
    };
    page.table([noun, "Type", "Description"], &members.iter().map(row).collect::<Vec<_>>());
}

/// The results that `members` and `rules` can give, and then the `errors` that only an implementation can see.
pub fn results(page: &mut Page, members: &[Member], rules: &[Rule], errors: &[(EnumeratorId, String)]) {
    let api = page.api;
    let null = |member: &Member| {
        let fault = match member.len {
            Some(_) if member.optional => "has a null item, or is null and has a length",
            Some(_) => "has a null item",
            None => "is null",
        };
        Some((member.on_null?, format!("If `{}` {fault}.", member.name)))
    };
    let others: Vec<_> = members.iter().filter_map(null).chain(errors.iter().cloned()).collect();
    let row = |(result, causes): (EnumeratorId, String)| {
        let result = &api[result].item;
        [format!("`{}`", result.c_name), if causes.is_empty() { result.doc.clone() } else { causes }]
            .map(Cell::Prose)
    };
    page.table(
        ["Result", "When"],
        &describe::causes(rules, &others).into_iter().map(row).collect::<Vec<_>>(),
    );
}
