//! A struct that is a string view, to and from a `std::string_view`.

use super::{code, spelling};
use crate::model::{Member, TypeId, View, c_text};
use crate::plan::Plan;

/// The expression that makes the view `id` of `text`, for `member`.
pub fn make(plan: &Plan, id: TypeId, member: &Member, text: &str) -> String {
    let may_be_null = member.optional || plan.types.view_fields(id).0.optional;
    format!("detail::Received<{}>::of({text}, {may_be_null})", spelling::named(plan.api, id))
}

/// The expression that reads the view `raw`, whose type is `id`.
pub fn read(plan: &Plan, id: TypeId, raw: &str) -> String {
    format!("detail::Received<{}>::text({raw})", spelling::named(plan.api, id))
}

pub fn all(plan: &Plan) -> String {
    let api = plan.api;
    code::paragraphs(api.type_ids().filter_map(|id| Some(conversions(plan, id, api[id].as_struct()?.view?))))
}

fn conversions(plan: &Plan, id: TypeId, view: View) -> String {
    let (api, (text_field, length_field)) = (plan.api, plan.types.view_fields(id));
    let [text, length] =
        [text_field, length_field].map(|field| format!("raw.{}", c_text::member_name(field)));
    let count = spelling::value_of(api, length_field);
    let mut size = format!("count<{count}>(\"{}\", \"text\", text.size())", api[id].item.c_name);
    let mut read = format!("view({text}, {length})");
    if let Some(constant) = view.until_nul {
        let number = crate::emit::c::integer_literal(api[constant].integer().unwrap_or_default());
        let until_nul = format!("static_cast<{count}>({number})");
        // With that length, null is no text at all, and with 0 it is an empty one.
        size = format!("may_be_null && !text.data() ? {until_nul} : {size}");
        read = format!("{length} == {until_nul} ? view({text}) : {read}");
    }
    let mut values = ["may_be_null ? c(text.data()) : items(text)".to_owned(), size];
    if view.length < view.text {
        values.reverse();
    }
    let members = [
        format!("using Raw = {};", spelling::named(api, id)),
        code::block(
            "static Raw of(std::string_view text, bool may_be_null) {".to_owned(),
            &[code::list("return {", &values, "};", 2)],
        ),
        code::block(
            "static std::string_view text(const Raw &raw) noexcept {".to_owned(),
            &[format!("return {read};")],
        ),
        "static std::string adopt(const Raw &raw) { return std::string(text(raw)); }".to_owned(),
        "static std::string share(const Raw &raw) { return adopt(raw); }".to_owned(),
    ];
    code::specialisation(&format!("Received<{}>", spelling::named(api, id)), &members)
}
