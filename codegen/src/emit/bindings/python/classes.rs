//! The classes of structs and handles, and the free functions. Each member is one call of the extension module.

use super::enums::with_c_name;
use super::syntax::{self, docstring, ident, parenthesised};
use super::{annotations, is_callable, is_expressible, native_name, picks_outputs};
use crate::model::TypeId;
use crate::plan::{Builder, Constructor, Method, Passing, Plan, Signature, Slot};
use serde::Serialize;
use std::collections::HashMap;

pub const TEMPLATE: &str = include_str!("../../../../templates/python/objects.py.tera");

#[derive(Serialize)]
pub struct View {
    exports: String,
    classes: Vec<Class>,
    functions: Vec<String>,
}

#[derive(Serialize)]
struct Class {
    name: String,
    base: &'static str,
    doc: String,
    members: Vec<String>,
}

/// A `def` in the making.
#[derive(Default)]
struct Definition {
    positional: Vec<String>,
    /// Those that may be left out.
    keywords: Vec<String>,
    /// For the extension module, in the order in which it reads them.
    args: Vec<String>,
    notes: Vec<String>,
    obligations: Vec<String>,
}

pub fn view(plan: &Plan) -> View {
    let mut methods = HashMap::<_, Vec<_>>::new();
    let callable = || plan.methods.iter().filter(|it| is_callable(plan, it));
    for each in callable() {
        methods.entry(each.owner).or_default().push(method(plan, each));
    }
    let class = |id: TypeId, base, members| {
        let item = &plan.api[id].item;
        let doc = docstring(&with_c_name(item), 4);
        Class { name: plan.types.name(id), base, doc, members }
    };
    let mut classes: Vec<_> =
        plan.builders.iter().map(|it| class(it.id, "Record", record(plan, it))).collect();
    classes
        .extend(plan.handles().map(|id| class(id, "Handle", methods.remove(&Some(id)).unwrap_or_default())));
    let free: Vec<_> = callable().filter(|it| it.owner.is_none()).map(|it| ident(&it.name)).collect();
    let exports = syntax::exports(classes.iter().map(|it| &it.name).chain(&free));
    View { exports, classes, functions: methods.remove(&None).unwrap_or_default() }
}

impl Definition {
    fn add(&mut self, plan: &Plan, slot: &Slot, is_optional: bool) {
        let (name, (ty, nothing)) = (ident(&slot.name), annotations::of_given(plan, slot));
        match nothing {
            _ if !is_optional => self.positional.push(format!("{name}: {ty}")),
            "None" => self.keywords.push(format!("{name}: {ty} | None = None")),
            _ => self.keywords.push(format!("{name}: {ty} = {nothing}")),
        }
        if !slot.member.doc.is_empty() {
            self.notes.push(format!("- `{name}`: {}", slot.member.doc));
        }
        self.args.push(name);
    }

    fn add_all(&mut self, plan: &Plan, signature: &Signature) {
        for slot in signature.given() {
            let is_optional = match slot.passing {
                Passing::Stated(_) => true,
                Passing::Surrendered(_) => false,
                _ => slot.member.optional,
            };
            self.add(plan, slot, is_optional);
        }
    }

    /// `body` is what stands before and after the arguments, in its one statement.
    fn write(self, indent: usize, head: &str, returns: &str, doc: &str, body: (&str, &str)) -> String {
        let star = (!self.keywords.is_empty()).then(|| "*".to_owned());
        let params: Vec<_> = self.positional.into_iter().chain(star).chain(self.keywords).collect();
        let obligations: String = self.obligations.iter().map(|it| format!("\n- {it}")).collect();
        let obligations = if obligations.is_empty() {
            obligations
        } else {
            format!("The caller makes sure that:{obligations}")
        };
        let notes = self.notes.join("\n");
        let mut paragraphs = vec![doc.trim(), &notes, &obligations];
        paragraphs.retain(|it| !it.is_empty());
        format!(
            "{}\n{}{}",
            parenthesised(indent, head, &params, &format!(" -> {returns}:")),
            docstring(&paragraphs.join("\n\n"), indent + 4),
            parenthesised(indent + 4, body.0, &self.args, body.1),
        )
    }
}

fn method(plan: &Plan, method: &Method) -> String {
    let mut definition = Definition { obligations: method.obligations.clone(), ..Definition::default() };
    if method.has_receiver() {
        definition.positional.push("self".to_owned());
        definition.args.push("self".to_owned());
    }
    definition.add_all(plan, &method.signature);
    let wanted = method.signature.wanted();
    for name in wanted.filter(|_| picks_outputs(&method.signature)).map(|slot| ident(&slot.name)) {
        definition.keywords.push(format!("{name}: bool = False"));
        definition.notes.push(format!("- `{name}`: Whether to ask for this output."));
        definition.args.push(name);
    }
    let (item, returns) = (method.item(plan.api), annotations::returned(plan, method));
    let call = format!(
        "{}_native.{}",
        if returns == "None" { "" } else { "return " },
        native_name(plan, method.owner, &method.name)
    );
    let (indent, head) = (if method.owner.is_some() { 4 } else { 0 }, format!("def {}", ident(&method.name)));
    let decorator = if method.owner.is_some() && !method.has_receiver() { "    @staticmethod\n" } else { "" };
    let doc = with_c_name(item);
    decorator.to_owned() + &definition.write(indent, &head, &returns, &doc, (&call, ""))
}

fn record(plan: &Plan, builder: &Builder) -> Vec<String> {
    let constructors = builder.constructors.iter().filter(|it| is_expressible(plan, &it.signature));
    let getters = builder.getters.iter().map(|(name, field, value)| {
        let this = vec!["self".to_owned()];
        let definition = Definition { positional: this.clone(), args: this, ..Definition::default() };
        let call = format!("return _native.{}", native_name(plan, Some(builder.id), name));
        let (head, returns) = (format!("def {}", ident(name)), annotations::received(plan, value));
        "    @property\n".to_owned() + &definition.write(4, &head, &returns, &field.doc, (&call, ""))
    });
    constructors.map(|it| constructor(plan, builder, it)).chain(getters).collect()
}

fn constructor(
    plan: &Plan,
    builder: &Builder,
    Constructor { name, signature, choice }: &Constructor,
) -> String {
    let this = if choice.is_some() { "cls" } else { "self" };
    let obligations = signature.obligations(&plan.types);
    let mut definition =
        Definition { positional: vec![this.to_owned()], obligations, ..Definition::default() };
    definition.add_all(plan, signature);
    for (_, setter) in builder.setters.iter().filter(|(_, setter)| is_expressible(plan, setter)) {
        setter.given().for_each(|slot| definition.add(plan, slot, true));
        definition.obligations.extend(setter.obligations(&plan.types));
    }
    let links: Vec<_> = plan.links(builder.id).map(|link| plan.types.name(link)).collect();
    if !links.is_empty() {
        definition.keywords.push(format!("chain: Sequence[{}] = ()", links.join(" | ")));
        definition.args.push("chain".to_owned());
    }
    let call = format!("_native.{}", native_name(plan, Some(builder.id), name));
    let Some(choice) = choice else {
        return definition.write(4, "def __init__", "None", "", (&format!("self._held = {call}"), ""));
    };
    let (head, doc) = (format!("def {}", ident(name)), &plan.api[choice.value].item.doc);
    let body = format!("return cls._of({call}");
    "    @classmethod\n".to_owned()
        + &definition.write(4, &head, &plan.types.name(builder.id), doc, (&body, ")"))
}
