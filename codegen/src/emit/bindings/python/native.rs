//! The extension module. Each function reads its arguments, whose types Rust infers from the `api` package.

use super::{extents, is_callable, is_expressible, lifetimes, native_name, picks_outputs};
use crate::emit::bindings::rust::forms;
use crate::emit::manifest::{self, Dependency};
use crate::emit::rust::{self, ident, together};
use crate::emit::{Job, formulas};
use crate::model::{CType, Returns, Role, TopicId, TypeId, TypeKind};
use crate::plan::{Builder, Constructor, Method, Passing, Plan, Signature, Slot};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use std::sync::Arc;

const DEPENDENCIES: &[Dependency] = &[
    Dependency::Sibling("api"),
    Dependency::Runtime(&[]),
    Dependency::Published(r#"pyo3 = { version = "0.30", features = ["abi3-py311", "extension-module"] }"#),
];

/// The modules that are the same for every API.
const FIXED: [(&str, &str); 16] = [
    ("answer", include_str!("../../../../templates/python/native/answer.rs")),
    ("argument", include_str!("../../../../templates/python/native/argument.rs")),
    ("call", include_str!("../../../../templates/python/native/call.rs")),
    ("callback", include_str!("../../../../templates/python/native/callback.rs")),
    ("count", include_str!("../../../../templates/python/native/count.rs")),
    ("destructor", include_str!("../../../../templates/python/native/destructor.rs")),
    ("dlpack", include_str!("../../../../templates/python/native/dlpack.rs")),
    ("extent", include_str!("../../../../templates/python/native/extent.rs")),
    ("held", include_str!("../../../../templates/python/native/held.rs")),
    ("in_flight", include_str!("../../../../templates/python/native/in_flight.rs")),
    ("loans", include_str!("../../../../templates/python/native/loans.rs")),
    ("memory", include_str!("../../../../templates/python/native/memory.rs")),
    ("module", include_str!("../../../../templates/python/native/module.rs")),
    ("perform", include_str!("../../../../templates/python/native/perform.rs")),
    ("process", include_str!("../../../../templates/python/native/process.rs")),
    ("waiting", include_str!("../../../../templates/python/native/waiting.rs")),
];

pub fn jobs<'a>(plan: &Arc<Plan<'a>>) -> Vec<Job<'a>> {
    let api = plan.api;
    let mut jobs = vec![
        manifest::extension(api, "python", DEPENDENCIES),
        rust::file("python/src/lib.rs", || {
            let package = api.crate_name("api");
            let (doc, dependency) = (rust::module_doc(&format!("`{package}._native`")), ident(&package));
            quote! {
                #doc
                #![allow(dead_code, deprecated, non_snake_case, unused_imports, unused_macros, unused_mut, unused_unsafe)]
                #![allow(unused_braces, unused_parens, unused_variables, unsafe_op_in_unsafe_fn, clippy::all)]

                macro_rules! package { () => { #package }; }

                #[macro_use]
                mod answer;
                #[macro_use]
                mod argument;
                #[macro_use]
                mod held;

                mod call;
                mod callback;
                mod count;
                mod destructor;
                mod dlpack;
                mod extent;
                mod formulas;
                mod in_flight;
                mod loans;
                mod memory;
                mod module;
                mod perform;
                mod process;
                mod topics;
                mod waiting;

                use ::#dependency as api;
                use module::exception;

                mod prelude {
                    pub(crate) use crate::{api, call, callback, extent, formulas, module};
                    pub use crate::api::sys::*;
                    pub use crate::extent::{Given, at, int, item};
                    pub use crate::answer::Answer;
                    pub use crate::argument::{Argument, Item};
                    pub use crate::call::{Call, Outcome};
                    pub use crate::held::{Class, Held, Value};
                    pub use crate::loans::Keeper;
                    pub use crate::waiting::Wait;
                    pub use pyo3::prelude::*;
                    pub use std::ffi::{c_char, c_int, c_void};
                }
            }
        }),
        rust::file("python/src/formulas.rs", || formulas::module(api, &quote!(crate::api::sys))),
        rust::file("python/src/topics.rs", || {
            let names: Vec<_> = api.topics.iter().map(|topic| ident(&topic.name)).collect();
            quote! {
                #![doc = " One module for each file of the spec."]
                #(mod #names;)*
                pub const ALL: &[crate::module::Functions] = &[#(#names::FUNCTIONS),*];
            }
        }),
    ];
    jobs.extend(FIXED.map(|(name, text)| rust::fixed(format!("python/src/{name}.rs"), text)));
    jobs.extend(api.topic_ids().map(|id| {
        let plan = Arc::clone(plan);
        rust::file(format!("python/src/topics/{}.rs", ident(&api[id].name)), move || topic(&plan, id))
    }));
    jobs
}

fn topic(plan: &Plan, topic: TopicId) -> TokenStream {
    let api = plan.api;
    let classes = api.type_ids().filter(|id| api[*id].item.topic == topic).filter_map(|id| {
        let name = forms::name(plan, id);
        Some(match api[id].kind {
            TypeKind::Enum(_) => quote!(enumeration!(#name);),
            TypeKind::Handle(_) => {
                let methods = lifetimes::of_handle(plan, id);
                quote!(handle!(#name); impl Value for api::#name { #methods })
            }
            TypeKind::Struct(_) if !plan.types.is_record(id) => return None,
            TypeKind::Struct(_) if plan.types.borrows(id) => quote!(record!(#name<'static>);),
            TypeKind::Struct(_) => quote!(record!(#name);),
            _ => return None,
        })
    });
    let builders = plan.builders.iter().filter(|builder| api[builder.id].item.topic == topic);
    let methods = plan.methods_of(topic).iter().filter(|it| is_callable(plan, it));
    let functions = builders.flat_map(|it| record(plan, it)).chain(methods.map(|it| method(plan, it)));
    quote! {
        use crate::prelude::*;

        #(#classes)*

        pub const FUNCTIONS: module::Functions = &[#(#functions),*];
    }
}

fn entry(plan: &Plan, owner: Option<TypeId>, name: &str, body: &TokenStream) -> TokenStream {
    let name = rust::c_string(&native_name(plan, owner, name));
    quote!((#name, |_call| #body))
}

fn path(plan: &Plan, owner: Option<TypeId>, name: &str) -> TokenStream {
    let (owner, name) = (owner.into_iter().map(|id| forms::name(plan, id)), ident(name));
    quote!(api::#(#owner::)*#name)
}

/// Statements that read what the caller gives, each into a variable of its name.
fn read(plan: &Plan, signature: &Signature) -> TokenStream {
    let read = |slot: &Slot| {
        let (name, text) = (ident(&slot.name), &slot.name);
        match (&slot.passing, slot.member.c_type()) {
            (Passing::Closure(id), _) => {
                let is_once = plan.api[*id].as_callback().is_some_and(|callback| callback.once);
                let ty = if is_once { quote!(Callable) } else { quote!(Lasting) };
                quote!(let #name: callback::#ty = _call.read(#text)?;)
            }
            (Passing::Stated(_), ty) => {
                let ty = rust::c_type(plan.api, &ty);
                quote!(let #name: Option<#ty> = _call.read(#text)?;)
            }
            (Passing::Raw, CType::Pointer { mutable: true, .. }) => {
                quote!(let #name = _call.read::<*mut c_void>(#text)?.cast();)
            }
            (Passing::Raw, _) => quote!(let #name = _call.read::<*const c_void>(#text)?.cast();),
            _ if extents::may_be_read_only(plan, slot) => {
                quote!(let #name = _call.read::<*const c_void>(#text)?.cast_mut();)
            }
            _ => quote!(let #name = _call.read(#text)?;),
        }
    };
    signature.given().map(read).chain([extents::counts(plan, signature)]).collect()
}

fn args(plan: &Plan, signature: &Signature) -> Vec<TokenStream> {
    let arg = |slot: &Slot| {
        let (name, place) = (ident(&slot.name), format_ident!("_{}", slot.name));
        Some(match &slot.passing {
            Passing::Closure(id) => {
                let count = plan.api[*id].as_callback()?.params.len() - 1;
                let args: Vec<_> = (0..count).map(|index| format_ident!("_{index}")).collect();
                quote!(move |#(#args),*| #name.call((#(#args,)*)))
            }
            Passing::Wanted(_) if picks_outputs(signature) => quote!(#name.then_some(&mut #place)),
            Passing::Wanted(_) => quote!(Some(&mut #place)),
            passing if passing.is_given() => quote!(#name),
            _ => return None,
        })
    };
    signature.slots.iter().filter_map(arg).collect()
}

fn method(plan: &Plan, method: &Method) -> TokenStream {
    let (signature, function) =
        (&method.signature, path(plan, method.owner, method.signature.rust_name(&method.name)));
    let args = args(plan, signature);
    let lifetimes = lifetimes::of_method(plan, method);
    if method.has_receiver() && args.is_empty() && method.obligations.is_empty() && lifetimes.is_none() {
        let ask = ident(if lifetimes::asks(plan, method, Role::Ended) { "ask_progress" } else { "ask" });
        return entry(plan, method.owner, &method.name, &quote!(_call.#ask(#function)));
    }
    let this = method.has_receiver().then(|| format_ident!("_0_self"));
    let this = this.as_slice();
    let call = quote!(#function(#(#this,)* #(#args),*));
    let call = if method.obligations.is_empty() { call } else { quote!(unsafe { #call }) };

    let wanted: Vec<_> = signature.wanted().collect();
    let picks = wanted.iter().filter(|_| picks_outputs(signature)).map(|slot| {
        let (name, text) = (ident(&slot.name), &slot.name);
        quote!(let #name: bool = _call.read(#text)?;)
    });
    let work = if wanted.is_empty() { call } else { with_wanted(method, &call, &wanted) };
    let (read, checks) = (read(plan, signature), extents::of_method(plan, method));
    let run = match lifetimes {
        Some(lifetimes) => quote!(_call.perform(#lifetimes, move || #work)),
        None => quote!(_call.run(move || #work)),
    };
    let body = quote!({ #(let #this = _call.read("self")?;)* #read #(#picks)* #checks #run });
    entry(plan, method.owner, &method.name, &body)
}

/// `call`, giving its optional outputs after those that it returns.
fn with_wanted(method: &Method, call: &TokenStream, wanted: &[&Slot]) -> TokenStream {
    let outputs =
        method.signature.slots.iter().filter(|slot| slot.passing.is_returned()).count() - wanted.len();
    let count = outputs + usize::from(matches!(method.function.returns, Some(Returns::Value(_))));
    let returned: Vec<_> = (0..count).map(|index| format_ident!("_{index}")).collect();
    let places: Vec<_> = wanted.iter().map(|slot| format_ident!("_{}", slot.name)).collect();
    let (pattern, all) = (together(&returned), together(&[&returned[..], &places].concat()));
    quote!({ #(let mut #places = None;)* let #pattern = #call?; Ok(#all) })
}

fn record(plan: &Plan, builder: &Builder) -> Vec<TokenStream> {
    let constructors = builder.constructors.iter().filter(|it| is_expressible(plan, &it.signature));
    let getters = builder.getters.iter().map(|(name, ..)| {
        let getter = path(plan, Some(builder.id), name);
        entry(plan, Some(builder.id), name, &quote!(_call.get(#getter)))
    });
    constructors.map(|it| constructor(plan, builder, it)).chain(getters).collect()
}

fn constructor(
    plan: &Plan,
    builder: &Builder,
    Constructor { name, signature, .. }: &Constructor,
) -> TokenStream {
    let build = |function: TokenStream, signature: &Signature| {
        let args = args(plan, signature);
        let call = quote!(#function(#(#args),*));
        let call =
            if signature.obligations(&plan.types).is_empty() { call } else { quote!(unsafe { #call }) };
        if signature.checks_counts(&plan.types) { quote!(_call.check(#call)?) } else { call }
    };
    let setters =
        builder.setters.iter().filter(|(_, setter)| is_expressible(plan, setter)).map(|(name, setter)| {
            let (name, count) = (
                ident(setter.rust_name(name)),
                proc_macro2::Literal::usize_unsuffixed(setter.given().count()),
            );
            let (read, set) = (read(plan, setter), build(quote!(_it.#name), setter));
            quote!(if _call.gives(#count) { #read _it = #set; })
        });
    let links: Vec<_> = plan.links(builder.id).map(|link| forms::name(plan, link)).collect();
    let chain = (!links.is_empty()).then(|| {
        quote! {
            for _link in _call.read::<&[&Held]>("chain")? {
                _it = #(if let Some(_link) = _call.link::<api::#links>(_link) { _it.chain(_link) } else)* {
                    return Err(_call.wrong_link());
                };
            }
        }
    });
    let (read, new) =
        (read(plan, signature), build(path(plan, Some(builder.id), signature.rust_name(name)), signature));
    let checks = extents::of_struct(plan, builder, signature);
    entry(
        plan,
        Some(builder.id),
        name,
        &quote!({ #read let mut _it = #new; #(#setters)* #checks #chain _call.hold(_it) }),
    )
}
