//! A received struct that holds pointers, as a plain struct that owns a copy of all that they point to.

use super::fields::{self, Place};
use super::{code, names, receipts, spelling};
use crate::emit::c::Comment;
use crate::model::TypeId;
use crate::plan::{Plan, Value};

pub fn declarations(plan: &Plan) -> String {
    plan.copies.keys().map(|id| format!("struct {};\n", plan.types.copy_name(*id))).collect()
}

pub fn all(plan: &Plan) -> String {
    let mut order = Vec::new();
    for id in plan.copies.keys() {
        add_after_its_fields(plan, *id, &mut order);
    }
    code::paragraphs(order.into_iter().flat_map(|id| [definition(plan, id), received(plan, id)]))
}

/// No copy leads back to itself.
fn add_after_its_fields(plan: &Plan, id: TypeId, order: &mut Vec<TypeId>) {
    if order.contains(&id) {
        return;
    }
    for field in &plan.copies[&id] {
        if let Value::Copied(inner) = field.value() {
            add_after_its_fields(plan, *inner, order);
        }
    }
    order.push(id);
}

fn definition(plan: &Plan, id: TypeId) -> String {
    let (api, name, source) = (plan.api, plan.types.copy_name(id), Place::of("_source.raw()"));
    let (mut members, mut initialisers, mut body) = (String::new(), Vec::new(), Vec::new());
    for field in plan.copies[&id].iter().filter(|field| !fields::is_unreachable(field.member)) {
        let place = fields::place(api, id, &source, field.member);
        let length =
            field.length().map(|length| fields::place(api, id, &source, length).value).unwrap_or_default();
        let (read, field_name) =
            (receipts::owned(plan, field, &place, &length), names::of_param(&field.name));
        members += &Comment::new(&field.member.doc).render(4);
        members += &format!("    {}{{}};\n", code::declare(&read.ty, &field_name));
        initialisers.push(format!("{field_name}({})", read.value));
        body.extend(receipts::free_later(api, field, &place));
    }
    let source_type = names::of_type(plan, id);
    let constructor = if initialisers.is_empty() {
        format!("explicit {name}(const {source_type} &) {{}}")
    } else {
        let start = format!("explicit {name}(const {source_type} &_source)\n        : ");
        code::block(format!("{start}{} {{", initialisers.join(",\n          ")), &body)
    };
    let about =
        format!("A `{}` that has been received, with a copy of what it points to.", spelling::named(api, id));
    let constructors = code::indented(&format!("{name}() = default;\n{constructor}"));
    format!(
        "{}struct {name} {{\n{}}};\n",
        Comment::new(&about).render(0),
        code::paragraphs([members, constructors])
    )
}

fn received(plan: &Plan, id: TypeId) -> String {
    let (name, source) = (plan.types.copy_name(id), names::of_type(plan, id));
    // A base's name is looked up in `detail` first.
    let namespace = names::from_outside(plan.api);
    format!(
        "template <> struct detail::Received<{name}> : detail::Copied<{namespace}::{name}, {namespace}::{source}> {{}};\n"
    )
}
