//! A struct: C's own, behind constructors and setters that keep its tag and its counts right.

use super::code::{self, Function, Param};
use super::forms::{self, Receiver};
use super::{arguments, names, spelling};
use crate::emit::c::Comment;
use crate::model::{Member, Ownership, Role, TypeId, c_text};
use crate::plan::{Builder, Constructor, Passing, Plan, Signature, Slot, Value};
use std::collections::HashMap;

pub fn all(plan: &Plan) -> String {
    let builders: HashMap<_, _> = plan.builders.iter().map(|builder| (builder.id, builder)).collect();
    let mut links: HashMap<TypeId, Vec<&Builder>> = HashMap::new();
    for link in &plan.builders {
        for root in &link.roots {
            links.entry(*root).or_default().push(link);
        }
    }
    let (mut classes, mut later) = (Vec::new(), Vec::new());
    for builder in plan.api.declaration_order().iter().filter_map(|id| builders.get(id)) {
        let name = names::of_type(plan, builder.id);
        let mut members = members(plan, builder, &name);
        // A link's class may come after this one.
        for link in links.get(&builder.id).into_iter().flatten() {
            if let Some((declaration, definition)) =
                chain(plan, builder, link).map(|chain| chain.apart(&name))
            {
                members.push(declaration);
                later.push(definition);
            }
        }
        let item = &plan.api[builder.id].item;
        classes.push(format!(
            "{}class {}{name} : public detail::Record<{}> {{\npublic:\n{}}};\n",
            code::comment(item).render(0),
            code::deprecation(plan.api, item),
            spelling::named(plan.api, builder.id),
            code::paragraphs(members),
        ));
    }
    code::paragraphs(classes.into_iter().chain(later))
}

fn members(plan: &Plan, builder: &Builder, name: &str) -> Vec<String> {
    let mut members =
        vec!["    using Record::Record;\n".to_owned(), blank(plan, builder.id, name).in_class()];
    let constructors = builder
        .constructors
        .iter()
        .filter(|it| it.signature.is_basic(&plan.types))
        .filter_map(|each| constructor(plan, builder, name, each));
    let setters = builder
        .setters
        .iter()
        .filter(|it| it.1.is_basic(&plan.types))
        .map(|(setter, fields)| self::setter(plan, builder, setter, fields));
    let getters = builder.getters.iter().map(|(name, field, value)| getter(plan, name, field, value));
    members.extend(constructors.chain(setters).chain(getters).map(Function::in_class));
    members
}

fn place(field: &Member) -> String {
    format!("raw().{}", c_text::ident(&field.name))
}

/// The constructor that leaves all but the tags zero.
fn blank(plan: &Plan, id: TypeId, name: &str) -> Function {
    let mut body = Vec::new();
    set_tags(plan, id, "raw()", &mut body);
    Function { name: name.to_owned(), qualifiers: " noexcept".to_owned(), body, ..Function::default() }
}

/// Its own tag, and those of the structs in it.
fn set_tags(plan: &Plan, id: TypeId, owner: &str, statements: &mut Vec<String>) {
    let Some(structure) = plan.api[id].as_struct() else { return };
    for field in structure.fields.iter().filter(|field| !field.is_indirect()) {
        let place = format!("{owner}.{}", c_text::ident(&field.name));
        if let (Some(Role::Tag), Some(tag)) = (field.role, structure.tag) {
            statements.push(format!("{place} = detail::c({});", names::enumerator(plan, tag)));
        } else if let Some(inner) = plan.api.named(&field.ty) {
            set_tags(plan, inner, &place, statements);
        }
    }
}

/// A constructor of the fields that may not be left zero, or a static function for one case of a tagged union.
fn constructor(plan: &Plan, builder: &Builder, class: &str, constructor: &Constructor) -> Option<Function> {
    let signature = &constructor.signature;
    let mut places: Vec<_> = signature.slots.iter().map(|slot| place(slot.member)).collect();
    let Some(choice) = &constructor.choice else {
        let mut function = assigning(plan, builder, signature, &places, Comment::default());
        function.specifiers = if function.params.len() == 1 { "explicit " } else { "" }.to_owned();
        (function.name, function.qualifiers) = (class.to_owned(), format!(" : {class}()"));
        return (!function.params.is_empty()).then_some(function);
    };
    if let (true, Some(arm), Some(last)) = (choice.has_arm, signature.slots.last(), places.last_mut()) {
        *last = format!("{}.{}", place(choice.union), c_text::ident(&arm.member.name));
    }
    let places: Vec<_> = places.iter().map(|place| format!("_made.{place}")).collect();
    let mut function =
        assigning(plan, builder, signature, &places, Comment::new(&plan.api[choice.value].item.doc));
    let tag = format!("_made.{} = detail::c({});", place(choice.tag), names::enumerator(plan, choice.value));
    function.body.splice(0..0, [format!("{class} _made;"), tag]);
    function.body.push("return _made;".to_owned());
    Some(Function {
        specifiers: "static ".to_owned(),
        returns: class.to_owned(),
        name: names::of_function(&constructor.name),
        ..function
    })
}

fn setter(plan: &Plan, builder: &Builder, name: &str, signature: &Signature) -> Function {
    let places: Vec<_> = signature.slots.iter().map(|slot| place(slot.member)).collect();
    let mut function = assigning(plan, builder, signature, &places, Comment::default());
    function.body.push("return *this;".to_owned());
    Function {
        returns: format!("{} &", names::of_type(plan, builder.id)),
        name: names::of_function(name),
        ..function
    }
}

/// The parameters and statements that put each slot of `signature` in its place.
fn assigning(
    plan: &Plan,
    builder: &Builder,
    signature: &Signature,
    places: &[String],
    mut comment: Comment,
) -> Function {
    let c_name = &plan.api[builder.id].item.c_name;
    let assignment = |(slot, place): (&Slot, &String)| {
        let name = names::of_param(&slot.name);
        match &slot.passing {
            Passing::One(array @ Value::Array(_, len)) if forms::is_text_array(array) => {
                format!("detail::store_text(\"{c_name}\", \"{name}\", &{place}, {len}, {name});")
            }
            _ if forms::is_whole_array(plan, slot.member) => format!("detail::store(&{place}, {name});"),
            passing => {
                let is_wrapped = matches!(passing, Passing::Reference(_));
                format!("{place} = {};", arguments::value(plan, signature, slot, is_wrapped))
            }
        }
    };
    let mut body = arguments::counts(plan, signature, c_name);
    body.extend(signature.slots.iter().zip(places).map(assignment));
    forms::describe_params(signature, &mut comment);
    Function {
        comment,
        params: forms::params(plan, signature, Receiver::Struct),
        body,
        ..Function::default()
    }
}

fn getter(plan: &Plan, name: &str, field: &Member, value: &Value) -> Function {
    Function {
        comment: Comment::new(&field.doc),
        returns: if forms::is_text_array(value) {
            "std::string".to_owned()
        } else {
            forms::owned(plan, value)
        },
        name: names::of_function(name),
        qualifiers: " const".to_owned(),
        body: vec![format!("return {};", forms::from_c(plan, value, Ownership::Borrowed, &place(field)))],
        ..Function::default()
    }
}

fn chain(plan: &Plan, root: &Builder, link: &Builder) -> Option<Function> {
    let (first, rest) = (place(root.next?), place(link.next?));
    let ty = format!("{} &", names::of_type(plan, link.id));
    Some(Function {
        comment: Comment::new("Adds `link` to the chain. It must last as long as this struct is used."),
        returns: format!("{} &", names::of_type(plan, root.id)),
        name: "chain".to_owned(),
        params: vec![Param { ty, name: "link".to_owned(), is_optional: false }],
        body: vec![
            format!("link.{rest} = detail::c({first});"),
            format!("{first} = detail::c(&link);"),
            "return *this;".to_owned(),
        ],
        ..Function::default()
    })
}
