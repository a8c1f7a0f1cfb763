//! A struct: C's own, behind constructors and setters that keep its tag and its counts right.

use super::arguments::Arguments;
use super::code::{self, Function, Param};
use super::fields::{self, Place};
use super::forms::{self, Receiver};
use super::{names, receipts, spelling};
use crate::emit::c::Comment;
use crate::model::{Member, Role, TypeId};
use crate::plan::{Builder, Constructor, Passing, Plan, Signature, Value};
use std::collections::HashMap;

/// The builders that become classes. For any other, the name stands for C's struct.
fn has_class(plan: &Plan, builder: &Builder) -> bool {
    !fields::is_open_ended(plan.api, builder.id)
}

/// What the wrapper lacks of a struct, each with the reason.
pub fn missing_parts(plan: &Plan, builder: &Builder) -> Vec<(String, &'static str)> {
    let (definition, c_name) = (&plan.api[builder.id], &plan.api[builder.id].item.c_name);
    if !has_class(plan, builder) {
        return vec![(
            format!("the class of `{c_name}`"),
            "it ends with a flexible array, so C's struct stands for it",
        )];
    }
    let fixed = definition.fields().iter().filter(|field| fields::is_fixed(field) && !field.is_anonymous);
    fixed
        .map(|field| {
            (
                format!("the setting of `{}` in `{c_name}`", field.name),
                "it is a bit-field that is `const`, or is named with a keyword",
            )
        })
        .collect()
}

pub fn declarations(plan: &Plan) -> String {
    let declaration = |builder: &Builder| {
        let name = names::of_type(plan, builder.id);
        if has_class(plan, builder) {
            format!("class {name};\n")
        } else {
            format!("using {name} = {};\n", spelling::named(plan.api, builder.id))
        }
    };
    plan.builders.iter().map(declaration).collect()
}

pub fn all(plan: &Plan) -> String {
    let (mut builders, mut links) = (HashMap::new(), HashMap::<TypeId, Vec<&Builder>>::new());
    for builder in plan.builders.iter().filter(|builder| has_class(plan, builder)) {
        builders.insert(builder.id, builder);
        for root in &builder.roots {
            links.entry(*root).or_default().push(builder);
        }
    }
    let (mut classes, mut later) = (Vec::new(), Vec::new());
    for builder in plan.api.declaration_order().iter().filter_map(|id| builders.get(id)) {
        let class = Class { plan, builder, name: names::of_type(plan, builder.id) };
        let mut members = class.members();
        // A link's class may come after this one.
        for chain in links.get(&builder.id).into_iter().flatten().filter_map(|link| class.chain(link)) {
            let (declaration, definition) = chain.apart(&class.name);
            members.push(declaration);
            later.push(definition);
        }
        let item = &plan.api[builder.id].item;
        classes.push(format!(
            "{}class {}{} : public detail::Record<{}> {{\npublic:\n{}}};\n",
            code::comment(item).render(0),
            code::deprecation(plan.api, item),
            class.name,
            spelling::named(plan.api, builder.id),
            code::paragraphs(members),
        ));
    }
    code::paragraphs(classes.into_iter().chain(later))
}

struct Class<'p, 'a> {
    plan: &'p Plan<'a>,
    builder: &'p Builder<'a>,
    name: String,
}

impl Class<'_, '_> {
    fn members(&self) -> Vec<String> {
        let mut functions = vec![self.blank()];
        for builder in [self.builder].into_iter().chain(self.builder.typed.as_deref()) {
            for constructor in &builder.constructors {
                functions.extend(
                    self.current(&constructor.name).and_then(|name| self.constructor(name, constructor)),
                );
            }
            for (name, signature) in &builder.setters {
                functions.extend(self.current(name).and_then(|name| self.setter(name, signature)));
            }
            for (name, field, value) in
                builder.getters.iter().filter(|getter| !fields::is_unreachable(getter.1))
            {
                functions.extend(self.current(name).map(|name| self.getter(name, field, value)));
            }
        }
        let inherited = "    using Record::Record;\n".to_owned();
        [inherited].into_iter().chain(functions.into_iter().map(Function::in_class)).collect()
    }

    /// C++ never had the forms that Rust keeps for older programs, so what replaces one gets its name.
    fn current(&self, name: &str) -> Option<String> {
        let superseded = &self.builder.superseded;
        let former = superseded.iter().find(|(_, typed)| *typed == name).map_or(name, |(former, _)| former);
        (!superseded.contains_key(name)).then(|| names::of_function(former))
    }

    fn place(&self, owner: &str, field: &Member) -> Place {
        fields::place(self.plan.api, self.builder.id, &Place::of(owner), field)
    }

    /// The constructor that leaves all but the tags zero.
    fn blank(&self) -> Function {
        let mut body = Vec::new();
        self.set_tags(self.builder.id, &Place::of("raw()"), &mut body);
        Function { name: self.name.clone(), qualifiers: " noexcept".to_owned(), body, ..Function::default() }
    }

    /// The tag of the struct `id` at `owner`, and those of the structs in it.
    fn set_tags(&self, id: TypeId, owner: &Place, statements: &mut Vec<String>) {
        let api = self.plan.api;
        let Some(structure) = api[id].as_struct() else { return };
        for field in structure.fields.iter().filter(|field| !field.is_indirect() && !fields::is_fixed(field))
        {
            if let (Some(Role::Tag), Some(tag)) = (field.role, structure.tag) {
                let value = format!("detail::c({})", names::enumerator(self.plan, tag));
                statements.push(fields::assign(api, field, &fields::place(api, id, owner, field), &value));
            } else if let Some(inner) = api.named(&field.ty).filter(|inner| api[*inner].is_record()) {
                self.set_tags(inner, &fields::place(api, id, owner, field), statements);
            }
        }
    }

    /// A constructor of the fields that may not be left zero, or a static function for one case of a tagged union.
    fn constructor(&self, name: String, constructor: &Constructor) -> Option<Function> {
        let (api, class, signature) = (self.plan.api, &self.name, &constructor.signature);
        let Some(choice) = &constructor.choice else {
            let mut function =
                self.assigning(signature, |_, field| self.place("raw()", field), Comment::default());
            function.specifiers = if function.params.len() == 1 { "explicit " } else { "" }.to_owned();
            (function.name, function.qualifiers) = (class.clone(), format!(" : {class}()"));
            return (!function.params.is_empty()).then_some(function);
        };
        let union = api.named(&choice.union.ty)?;
        let place = |index: usize, field: &Member| {
            if choice.has_arm && index + 1 == signature.slots.len() {
                fields::place(api, union, &self.place("_made.raw()", choice.union), field)
            } else {
                self.place("_made.raw()", field)
            }
        };
        let mut function = self.assigning(signature, place, Comment::new(&api[choice.value].item.doc));
        let case = format!("detail::c({})", names::enumerator(self.plan, choice.value));
        let tag = fields::assign(api, choice.tag, &self.place("_made.raw()", choice.tag), &case);
        function.body.splice(0..0, [format!("{class} _made;"), tag]);
        function.body.push("return _made;".to_owned());
        Some(Function { specifiers: "static ".to_owned(), returns: class.clone(), name, ..function })
    }

    fn setter(&self, name: String, signature: &Signature) -> Option<Function> {
        let mut function =
            self.assigning(signature, |_, field| self.place("raw()", field), Comment::default());
        function.body.push("return *this;".to_owned());
        (!function.params.is_empty()).then(|| Function {
            returns: format!("{} &", self.name),
            name,
            ..function
        })
    }

    /// The parameters and statements that put each slot of `signature` in the place for its index and its field.
    fn assigning(
        &self,
        signature: &Signature,
        place: impl Fn(usize, &Member) -> Place,
        mut comment: Comment,
    ) -> Function {
        let (plan, api) = (self.plan, self.plan.api);
        let c_name = &api[self.builder.id].item.c_name;
        let arguments = Arguments { plan, signature, c_name, receiver: Receiver::Struct };
        let (mut body, mut assignments) = (arguments.prepare(), Vec::new());
        for (index, slot) in
            signature.slots.iter().enumerate().filter(|(_, slot)| !fields::is_fixed(slot.member))
        {
            let (field, name) = (slot.member, names::of_param(&slot.name));
            let place = place(index, field);
            let address = &place.address;
            if let Some(width) = field.bits {
                let is_signed = api.primitive(&field.ty).is_some_and(|primitive| primitive.is_signed());
                body.push(format!(
                    "detail::check_width(\"{c_name}\", \"{name}\", {name}, {width}, {is_signed});"
                ));
            }
            assignments.push(match slot.passing {
                Passing::One(Value::Chars(len)) => {
                    format!("detail::store_text(\"{c_name}\", \"{name}\", {address}, {len}, {name});")
                }
                Passing::One(Value::View(_)) => {
                    format!("detail::store({address}, {});", arguments.value(index))
                }
                _ if fields::is_aggregate(api, field) => format!("detail::store({address}, {name});"),
                _ => fields::assign(api, field, &place, &arguments.value(index)),
            });
        }
        body.extend(arguments.hand_over());
        body.extend(assignments);
        forms::describe_params(signature, &mut comment);
        Function {
            comment,
            params: forms::params(plan, signature, Receiver::Struct),
            body,
            ..Function::default()
        }
    }

    fn getter(&self, name: String, field: &Member, value: &Value) -> Function {
        Function {
            comment: Comment::new(&field.doc),
            returns: forms::owned(self.plan, value),
            name,
            qualifiers: " const".to_owned(),
            body: vec![format!(
                "return {};",
                receipts::one(self.plan, field, value, &self.place("raw()", field))
            )],
            ..Function::default()
        }
    }

    fn chain(&self, link: &Builder) -> Option<Function> {
        let (api, first, rest) = (self.plan.api, self.builder.next?, link.next?);
        let (first_place, rest_place) =
            (self.place("raw()", first), fields::place(api, link.id, &Place::of("link.raw()"), rest));
        let ty = format!("{} &", names::of_type(self.plan, link.id));
        Some(Function {
            comment: Comment::new("Adds `link` to the chain. It must last as long as this struct is used."),
            returns: format!("{} &", self.name),
            name: "chain".to_owned(),
            params: vec![Param { ty, name: "link".to_owned(), is_optional: false }],
            body: vec![
                fields::assign(api, rest, &rest_place, &format!("detail::c({})", first_place.value)),
                fields::assign(api, first, &first_place, "detail::c(&link)"),
                "return *this;".to_owned(),
            ],
            ..Function::default()
        })
    }
}
