//! The statements that hold the caller's arrays against the spec's `extent`, `len` and `written`.

use super::offers::Making;
use crate::emit::bindings::rust::forms;
use crate::emit::expr::Scope;
use crate::emit::rust::{self, ident};
use crate::model::{CType, Direction, EnumeratorId, Expr, ExprKind, Member, Primitive, Type};
use crate::plan::{Builder, Method, Passing, Plan, Signature, Slot, Value};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};
use std::ptr;

/// The functions that an expression's code calls, which an argument of the same name would hide.
const HELPERS: [&str; 3] = ["at", "int", "item"];

/// Whether `slot` is an address that some calls only read, so that whether it is writable is asked later.
pub fn may_be_read_only(plan: &Plan, slot: &Slot) -> bool {
    matches!(slot.passing, Passing::One(Value::Address { mutable: true }))
        && (slot.member.written.is_some() || holders(plan, slot.member).any(|it| it.written.is_some()))
}

/// The parameters that say how the address in `field` is used.
fn holders<'a>(plan: &'a Plan, field: &'a Member) -> impl Iterator<Item = &'a Member> {
    plan.holders.iter().filter(move |(_, held)| ptr::eq(*held, field)).map(|(param, _)| *param)
}

pub fn of_method(plan: &Plan, method: &Method) -> TokenStream {
    let signature = &method.signature;
    let call = Arguments::new(plan, method);
    let mut checks = TokenStream::new();
    for slot in signature.given() {
        let (name, held) = (&slot.name, slot.member.held_address(plan.api));
        let given = match held.and_then(|field| field_slot(plan, field)) {
            Some(Slot { name: field, .. }) => quote!(Given::Field(#name, #field)),
            None => quote!(Given::Argument(#name)),
        };
        if let Some((extent, reads)) = extent(plan, slot, &call.scope) {
            let extent = call.closure(reads, &extent);
            checks.extend(quote!(_call.spans(#given, #extent)?;));
        }
        if let Some(written) = &slot.member.written {
            if matches!(written.kind, ExprKind::Bool(false)) {
                continue;
            }
            let written = call.truth(written);
            checks.extend(quote!(_call.writes(#given, #written)?;));
        } else if held.is_some_and(|field| holders(plan, field).any(|it| it.written.is_some())) {
            checks.extend(quote!(_call.writes(#given, || Some(true))?;));
        }
    }
    // With a promise to keep and nothing to return, it stores its memory for code that will use it.
    let is_storing = method.function.item.safety.is_some()
        && !signature.slots.iter().any(|slot| slot.passing.is_returned());
    if is_storing && takes_values(plan, &signature.given().collect::<Vec<_>>()) {
        checks.extend(quote!(_call.uses_values()?;));
    }
    checks
}

/// For the struct `_it`, once `constructor` and the setters have made it.
pub fn of_struct(plan: &Plan, builder: &Builder, making: &Making) -> TokenStream {
    let scope = Scope::of_fields(plan.api, plan.api[builder.id].fields(), quote!(_it.as_raw()));
    let signatures = [&making.constructor.signature].into_iter().chain(making.setters.iter().map(|it| &it.1));
    let slots: Vec<_> = signatures.flat_map(Signature::given).collect();
    let mut checks = TokenStream::new();
    for slot in &slots {
        if let Some((extent, _)) = extent(plan, slot, &scope) {
            let (name, extent) = (&slot.name, evaluated(&slots, &extent));
            checks.extend(quote!(_call.spans(Given::Argument(#name), || #extent)?;));
        }
    }
    if takes_values(plan, &slots) {
        checks.extend(quote!(_call.uses_values()?;));
    }
    checks
}

/// Whether there is memory among `slots` that is not merely so many bytes to copy or to fill.
fn takes_values(plan: &Plan, slots: &[&Slot]) -> bool {
    let is_memory = |slot: &&Slot| {
        matches!(
            slot.passing,
            Passing::One(Value::Address { .. }) | Passing::Slice(Value::Number(Primitive::U8))
        )
    };
    let has_extent = |slot: &&Slot| {
        slot.member.extent.is_some() || holders(plan, slot.member).any(|it| it.extent.is_some())
    };
    slots.iter().any(is_memory) && !slots.iter().any(has_extent)
}

/// The argument of its struct's constructor that sets `field`.
fn field_slot<'p>(plan: &'p Plan, field: &Member) -> Option<&'p Slot<'p>> {
    let has_field =
        |builder: &&Builder| plan.api[builder.id].fields().as_ptr_range().contains(&ptr::from_ref(field));
    let builder = plan.builders.iter().find(has_field)?;
    let constructors = builder.constructors.iter().map(|it| &it.signature);
    let signatures = constructors.chain(builder.setters.iter().map(|(_, setter)| setter));
    signatures.flat_map(|it| &it.slots).find(|slot| ptr::eq(slot.member, field))
}

/// The bytes that are used of `slot`, as an `Int`, and the expression that this reads.
fn extent<'a>(plan: &Plan, slot: &Slot<'a>, scope: &Scope) -> Option<(TokenStream, Option<&'a Expr>)> {
    let member = slot.member;
    if slot.passing != Passing::Raw {
        let extent = member.extent.as_ref().filter(|_| !member.is_indirect())?;
        return Some((scope.int(extent), Some(extent)));
    }
    let item = item_type(plan, member)?;
    let count = member.len.as_ref().map_or_else(|| quote!(int(1)), |len| scope.int(len));
    Some((quote!(extent::items::<#item>(#count)), member.len.as_ref()))
}

/// What a member that is left as C has it points to.
fn item_type(plan: &Plan, member: &Member) -> Option<TokenStream> {
    let item = match plan.api.unaliased(&member.ty) {
        _ if member.todo.is_some() => return None,
        Type::Bytes => &Type::Primitive(Primitive::U8),
        _ if member.is_indirect() => &member.ty,
        Type::Pointer { to, .. } => to,
        _ => return None,
    };
    Some(forms::c_type(plan.api, &item.c_type()))
}

/// Statements that work out each count that the caller has not stated, from whichever arrays are given.
pub fn counts(plan: &Plan, signature: &Signature) -> TokenStream {
    let mut statements = TokenStream::new();
    for count in &signature.slots {
        let Passing::Stated(slices) = &count.passing else { continue };
        let slices = slices.iter().map(|index| {
            let text = &signature.slots[*index].name;
            let name = ident(text);
            quote!((#text, extent::len(&#name)))
        });
        let pointers = signature.sized_by(count).filter_map(|slot| counted_pointer(plan, slot));
        let (name, text) = (ident(&count.name), &count.name);
        statements
            .extend(quote!(let #name = _call.count(#text, #name, &[#(#slices),*], &[#(#pointers),*])?;));
    }
    statements
}

/// What the memory of `slot` tells of the count on which its size depends.
fn counted_pointer(plan: &Plan, slot: &Slot) -> Option<TokenStream> {
    let member = slot.member;
    let is_count = |size: &Option<Expr>| size.as_ref().is_some_and(|size| size.as_member().is_some());
    let tells = match slot.passing {
        Passing::Raw if member.todo.is_some() || !matches!(member.c_type(), CType::Pointer { .. }) => {
            return None;
        }
        Passing::Raw if is_count(&member.len) => {
            let item = item_type(plan, member)?;
            let how = if member.dir == Direction::Out { quote!(Room) } else { quote!(Items) };
            quote!(#how(std::mem::size_of::<#item>()))
        }
        Passing::One(Value::Address { .. }) if is_count(&member.extent) => quote!(Room(1)),
        Passing::Raw | Passing::One(Value::Address { .. }) => quote!(Nothing),
        _ => return None,
    };
    let (name, text) = (ident(&slot.name), &slot.name);
    Some(quote!(crate::count::Pointer::new(#text, #name, crate::count::Tells::#tells)))
}

/// `code` as an `Option`, where `slots` are variables. It follows only pointers that the call keeps.
fn evaluated(slots: &[&Slot], code: &TokenStream) -> TokenStream {
    let is_hidden = slots.iter().any(|slot| HELPERS.contains(&slot.name.as_str()));
    let helpers = is_hidden.then(|| {
        quote!(
            use crate::extent::{at, int, item};
        )
    });
    // A library's names may be any, so they are in scope only where an expression may need them.
    quote!(unsafe { use sys::*; #helpers Some(#code) })
}

/// A function's arguments, each in the variable of its slot.
pub struct Arguments<'a> {
    plan: &'a Plan<'a>,
    signature: &'a Signature<'a>,
    scope: Scope<'a>,
}

impl<'a> Arguments<'a> {
    pub fn new(plan: &'a Plan, method: &'a Method) -> Self {
        Self {
            plan,
            signature: &method.signature,
            scope: Scope::of_params(plan.api, &method.function.params, &[]),
        }
    }

    /// A closure that gives the value of `condition`, if that is known before the call.
    pub fn truth(&self, condition: &Expr) -> TokenStream {
        self.closure(Some(condition), &self.scope.condition(condition))
    }

    /// As [`Self::truth`], for an integer.
    pub fn integer(&self, expr: &Expr) -> TokenStream {
        self.closure(Some(expr), &self.scope.int(expr))
    }

    /// A closure that gives `code`, which reads what `expr` does. It gives `None` if that is not known before the call.
    fn closure(&self, expr: Option<&Expr>, code: &TokenStream) -> TokenStream {
        let Some(bindings) = expr.map_or(Some(TokenStream::new()), |expr| self.bindings(expr)) else {
            return quote!(|| None);
        };
        let value = evaluated(&self.signature.slots.iter().collect::<Vec<_>>(), code);
        if bindings.is_empty() { quote!(|| #value) } else { quote!(|| { #bindings #value }) }
    }

    /// Statements that give the answers and the parameters in `expr` the variables that its code names.
    fn bindings(&self, expr: &Expr) -> Option<TokenStream> {
        let mut bindings = TokenStream::new();
        for (handle, query) in expr.answers() {
            let (variable, answer) = (self.scope.answer(handle, query), self.answer(handle, query)?);
            bindings.extend(quote!(let #variable = extent::int(#answer);));
        }
        let (mut variables, mut values) = (Vec::new(), Vec::new());
        for slot in self.named_slots(expr) {
            let (variable, value) = (self.scope.member(&slot.member.name), self.as_in_c(slot)?);
            if variable.to_string() != value.to_string() {
                variables.push(variable);
                values.push(value);
            }
        }
        // All at once, since one's name in C may be another's here.
        if !variables.is_empty() {
            let (variables, values) = (rust::together(&variables), rust::together(&values));
            bindings.extend(quote!(let #variables = #values;));
        }
        Some(bindings)
    }

    /// Those that `expr` names, with those that give the length of an array among them.
    fn named_slots(&self, expr: &Expr) -> Vec<&Slot<'_>> {
        let names = |expr: &Expr, slot: &Slot| {
            expr.parts()
                .iter()
                .any(|part| matches!(&part.kind, ExprKind::Member(name) if *name == slot.member.name))
        };
        let slots = &self.signature.slots;
        let lengths: Vec<_> = slots
            .iter()
            .filter(|slot| names(expr, slot))
            .filter_map(|slot| slot.member.len.as_ref())
            .collect();
        slots.iter().filter(|slot| names(expr, slot) || lengths.iter().any(|len| names(len, slot))).collect()
    }

    fn answer(&self, handle: &str, query: EnumeratorId) -> Option<TokenStream> {
        let slot = &self.signature.slots[self.signature.position(handle)?];
        let (Passing::Receiver(kind) | Passing::One(Value::Handle(kind))) = slot.passing else { return None };
        let method = self.plan.methods.iter().find(|method| {
            method.question.as_ref().is_some_and(|question| question.id() == query)
                && method.signature.find(&Passing::Receiver(kind)).is_some()
                && method.signature.given().next().is_none()
        })?;
        let (owner, name, handle) = (forms::name(self.plan, kind), ident(&method.name), variable(slot));
        Some(quote!(_call.query(|| unsafe { api::#owner::#name(#handle) })?))
    }

    fn as_in_c(&self, slot: &Slot) -> Option<TokenStream> {
        let (name, ty) = (variable(slot), forms::c_type(self.plan.api, &slot.member.c_type()));
        let nullable = if slot.member.optional { quote!(#name) } else { quote!(Some(#name)) };
        Some(match &slot.passing {
            Passing::Stated(_) => quote!(#name),
            Passing::Fixed => {
                let value = forms::fixed(self.plan.api, slot.member);
                quote!(std::convert::identity::<#ty>(#value))
            }
            Passing::One(Value::Number(kind)) if kind.is_integer() => quote!(#name),
            Passing::One(Value::Number(Primitive::Bool8)) => quote!(<u8 as From<bool>>::from(#name)),
            Passing::One(Value::Number(_) | Value::Enum(_)) => quote!(std::convert::identity::<#ty>(#name)),
            Passing::One(Value::Address { .. }) => quote!(std::convert::identity::<#ty>(#name)),
            Passing::One(Value::Struct(id)) => {
                let record = forms::name(self.plan, *id);
                quote!(*api::#record::as_raw(&#name))
            }
            Passing::Receiver(_) | Passing::One(Value::Handle(_)) => quote!(extent::handle(#nullable) as #ty),
            Passing::Reference(_) => quote!(extent::reference(#nullable) as #ty),
            Passing::One(Value::Text) => quote!(extent::text(#nullable) as #ty),
            // An expression can only ask whether a callback is null.
            Passing::Closure(_) if slot.member.optional => quote!(#name.is_some().then_some(1_usize)),
            Passing::Closure(_) => quote!(Some(1_usize)),
            Passing::Slice(_) => quote!(extent::slice(#name) as #ty),
            // An array that is left out is empty, and the call refuses others that disagree.
            Passing::Count(arrays) => {
                let mut arrays = arrays.iter().map(|index| variable(&self.signature.slots[*index]));
                let first = arrays.next()?;
                quote!(extent::len(&#first) #(.max(extent::len(&#arrays)))* as #ty)
            }
            _ => return None,
        })
    }
}

fn variable(slot: &Slot) -> Ident {
    if matches!(slot.passing, Passing::Receiver(_)) { format_ident!("_0_self") } else { ident(&slot.name) }
}
