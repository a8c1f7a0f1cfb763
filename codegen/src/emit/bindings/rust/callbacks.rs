//! Closures as C callbacks.

use super::forms::{self, Borrow};
use super::giving::Giving;
use super::taking::Taking;
use crate::emit::rust::ident;
use crate::model::{Member, TypeId};
use crate::plan::{Calling, Closure, Passing, Plan, Signature, Slot};
use proc_macro2::{Ident, TokenStream};
use quote::{ToTokens, format_ident, quote};
use std::collections::BTreeSet;

/// What a struct holds outlasts any one call.
fn calling(plan: &Plan, signature: &Signature, index: usize, borrow: Borrow) -> Calling {
    match signature.calling(&plan.types, index) {
        Calling::DuringCall if borrow == Borrow::Struct => Calling::Lasting,
        calling => calling,
    }
}

/// An optional closure is a trait object, so that `None` needs no type.
pub fn param_type(
    plan: &Plan,
    signature: &Signature,
    index: usize,
    id: TypeId,
    borrow: Borrow,
) -> TokenStream {
    let closure = plan.types.closure_of(id);
    let types = closure.arguments.iter().map(|argument| forms::of_receipt(plan, argument));
    let returns = closure.returns.iter().map(|value| forms::received(plan, value));
    let call = quote!((#(#types),*) #(-> #returns)*);
    let calling = calling(plan, signature, index, borrow);
    let bounds = match calling {
        Calling::DuringCall => quote!(std::ops::FnMut #call + Send),
        Calling::Once => quote!(FnOnce #call + Send + 'static),
        Calling::Lasting => quote!(Fn #call + Send + Sync + 'static),
    };
    match (signature.slots[index].member.optional, calling) {
        (false, _) => quote!(impl #bounds),
        (true, Calling::DuringCall) => quote!(Option<&mut (dyn #bounds)>),
        (true, _) => quote!(Option<Box<dyn #bounds>>),
    }
}

/// The variable that has the user data of `closure`.
pub fn data(closure: &Slot) -> TokenStream {
    format_ident!("_data_{}", closure.name).into_token_stream()
}

fn holder(closure: &Slot) -> Ident {
    format_ident!("_holder_{}", closure.name)
}

/// If the slot at `index` is a closure, statements that make its C function, its user data and its destructor.
pub fn holding(Giving { plan, signature, borrow, .. }: Giving, index: usize) -> Option<TokenStream> {
    let slot = &signature.slots[index];
    let Passing::Closure(id) = slot.passing else { return None };
    let (name, holder, data, wrap) =
        (ident(&slot.name), holder(slot), data(slot), ident(&plan.api[id].item.c_name));
    let closure = plan.types.closure_of(id);
    let types = closure.arguments.iter().map(|argument| forms::of_receipt(plan, argument));
    let arguments: Vec<_> = (0..closure.arguments.len()).map(|index| format_ident!("_{index}")).collect();
    let untupled = quote!(move |(#(#arguments,)*): (#(#types,)*)| _function(#(#arguments),*));
    let (hold, lend) = match calling(plan, signature, index, borrow) {
        Calling::DuringCall => (quote!(Scoped::new), Some(quote!(.as_ref()))),
        Calling::Once if borrow == Borrow::Struct => (quote!(Registered), None),
        Calling::Once => (quote!(Once), None),
        Calling::Lasting => (quote!(Lasting), None),
    };
    let given = if slot.member.optional {
        quote!(#name.map(|mut _function| closures::#hold(#untupled)))
    } else {
        quote!({ let mut _function = #name; Some(closures::#hold(#untupled)) })
    };
    let destructor = signature.find(&Passing::Destructor(index)).map(|slot| ident(&slot.name)).into_iter();
    Some(quote! {
        let #holder = #given;
        #(let #destructor = closures::destructor(&#holder);)*
        let (#name, #data) = callbacks::#wrap(#holder #lend);
    })
}

/// Statements for after the call, which pass on a panic of a closure that ran during it.
pub fn resuming(plan: &Plan, signature: &Signature) -> TokenStream {
    let mut statements = TokenStream::new();
    for (index, slot) in signature.slots.iter().enumerate() {
        if matches!(slot.passing, Passing::Closure(_))
            && signature.calling(&plan.types, index) == Calling::DuringCall
        {
            let holder = holder(slot);
            statements.extend(quote!(closures::resume(#holder);));
        }
    }
    statements
}

pub fn module(plan: &Plan) -> TokenStream {
    let mut used = BTreeSet::new();
    for slot in plan.signatures().flat_map(|signature| &signature.slots) {
        if let Passing::Closure(id) = slot.passing {
            used.insert(id);
        }
    }
    let wrappers = used.into_iter().map(|id| wrapper(plan, id, &plan.types.closure_of(id)));
    quote! {
        #![doc = " For each callback, what makes a C function and its user data of a closure."]
        #![doc = ""]
        #![doc = " Each `unsafe` block is sound because the API calls a callback as the spec says, with the data that came with it."]
        use crate::prelude::*;

        #(#wrappers)*
    }
}

fn wrapper(plan: &Plan, id: TypeId, closure: &Closure) -> TokenStream {
    let (api, callback) = (plan.api, closure.callback);
    let raw = |param: &Member| format_ident!("_{}", param.name).into_token_stream();
    let params = callback.params.iter().map(|param| {
        let (name, ty) = (raw(param), forms::c_type(api, &param.c_type()));
        quote!(#name: #ty)
    });
    let c_returns = callback.returns.iter().map(|ty| forms::c_type(api, &ty.c_type()));
    let returns = closure.returns.as_ref().map_or(quote!(()), |value| forms::received(plan, value));
    let types = closure.arguments.iter().map(|argument| forms::of_receipt(plan, argument));
    let bounds = quote!(closures::Holder<(#(#types,)*), #returns>);

    // All are taken before any is looked at, so that what the closure would have owned is released.
    let taken = closure.arguments.iter().map(|argument| {
        Taking { plan, member: argument.member, signature: None }.receipt(
            argument,
            &raw(argument.member),
            raw,
        )
    });
    let names: Vec<_> = (0..closure.arguments.len()).map(|index| format_ident!("argument{index}")).collect();
    let arguments = if names.is_empty() {
        quote!(Some(()))
    } else {
        quote!(match (#(#taken,)*) { (#(Some(#names),)*) => Some((#(#names,)*)), _ => None })
    };
    let (name, data) = (ident(&api[id].item.c_name), raw(closure.data[0]));
    let convert = closure.returns.as_ref().is_some_and(|value| !value.is_bits()).then(|| quote!(.into()));
    quote! {
        pub fn #name<H_: #bounds>(holder: Option<H_>) -> (sys::#name, *mut c_void) {
            unsafe extern "C" fn call<H_: #bounds>(#(#params),*) #(-> #c_returns)* {
                closures::guard(|| unsafe {
                    let arguments = #arguments;
                    H_::call(#data as _, arguments)
                }) #convert
            }
            match holder {
                Some(holder) => (Some(call::<H_>), holder.into_data()),
                None => (None, ptr::null_mut()),
            }
        }
    }
}
