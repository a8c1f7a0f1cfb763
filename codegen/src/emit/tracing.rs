//! The tracing layer.

use super::dispatch::guarded;
use super::expr::Scope;
use super::rust::{self, c_type, ident};
use super::{Job, outcome};
use crate::model::{Api, DeviceWork, Direction, Expr, ExprType, Function, Ownership, TopicId, Type, TypeId};
use proc_macro2::{Literal, TokenStream};
use quote::{format_ident, quote};
use std::collections::BTreeSet;

/// The names that an entry point uses beside its parameters.
const TAKEN: &[&str] = &["block", "call", "result", "own", "output", "work"];

pub fn jobs(api: &Api) -> Vec<Job<'_>> {
    let mut jobs = vec![rust::file("layers/src/tracing.rs", || root(api))];
    jobs.extend(topics(api).map(|id| {
        rust::file(format!("layers/src/tracing/{}.rs", module(api, id)), move || of_topic(api, id))
    }));
    jobs
}

fn functions(api: &Api, topic: TopicId) -> impl Iterator<Item = &Function> {
    api.functions_of(topic).filter(|function| function.passes_layers(api))
}

fn topics(api: &Api) -> impl Iterator<Item = TopicId> {
    api.topic_ids().filter(|&id| functions(api, id).next().is_some())
}

fn module(api: &Api, topic: TopicId) -> proc_macro2::Ident {
    ident(&api[topic].name)
}

fn root(api: &Api) -> TokenStream {
    let [sys, dispatch, print] = ["sys", "dispatch", "print"].map(|part| ident(&api.crate_name(part)));
    let variable = format!("{}_LOG_TRACING", api.prefix.to_ascii_uppercase());
    let modules: Vec<_> = topics(api).map(|id| module(api, id)).collect();
    quote! {
        #![doc = " Tells a log, XPTI's subscribers and a trace file of each call."]
        #(mod #modules;)*

        use prelude_::*;

        mod prelude_ {
            pub use ::core::ffi::*;
            pub use ::tenon_runtime::block;
            pub use ::tenon_runtime::rule::{at, int, item, length};
            pub use ::tenon_runtime::trace::{Fact, Function, Hooks, Settings, Tracer, Work, WorkKind};
            pub use ::#dispatch::Table;
            pub use ::#print::tables as Tables;
            pub use ::#sys::*;
        }

        static NEXT: Table = Table::new();
        pub static TRACER: Tracer = Tracer::new(#variable);

        #[doc = " Puts the layer on top of the chain, for the functions whose names `is_wanted` accepts."]
        pub fn install(top: &Table, settings: Settings, hooks: &'static dyn Hooks, is_wanted: &dyn Fn(&CStr) -> bool) {
            TRACER.start(settings, hooks);
            NEXT.copy_from(top);
            #(self::#modules::install(top, is_wanted);)*
        }
    }
}

fn of_topic(api: &Api, topic: TopicId) -> TokenStream {
    let (doc, subjects) = (rust::module_doc(&api[topic].doc), subjects(api));
    let installs = functions(api, topic).map(|function| {
        let (name, text) = (ident(&function.item.c_name), rust::c_string(&function.item.c_name));
        match makes_a_subject(api, function, &subjects) {
            true => quote!(top.#name.set(if is_wanted(#text) { #name } else { quiet::#name });),
            false => quote!(if is_wanted(#text) { top.#name.set(#name); }),
        }
    });
    let definitions = functions(api, topic).map(|function| definition(api, function, &subjects));
    let makers = functions(api, topic).filter(|function| makes_a_subject(api, function, &subjects));
    let quiet: Vec<_> = makers.map(|function| quiet_definition(api, function)).collect();
    let quiet = (!quiet.is_empty()).then(|| {
        quote! {
            #[doc = " For a function that is filtered out, but whose objects device work can name."]
            mod quiet { use super::*; #(#quiet)* }
        }
    });
    quote! {
        #doc
        use super::prelude_::*;
        use super::{NEXT, TRACER};

        pub fn install(top: &Table, is_wanted: &dyn Fn(&CStr) -> bool) { #(#installs)* }

        #(#definitions)*
        #quiet
    }
}

/// The kinds of handle that device work is described by.
fn subjects(api: &Api) -> BTreeSet<TypeId> {
    let of_function = |function: &Function| {
        let facts = function.device_work.iter().flat_map(|work| &work.facts);
        let named = facts.filter_map(|(_, fact)| match &fact.ty {
            ExprType::Value(ty) => api.handle_kind(ty),
            _ => None,
        });
        let queue = function.device_work.as_ref().and(function.dispatch_param(api));
        named.chain(queue.and_then(|queue| api.handle_kind(&queue.ty))).collect::<Vec<_>>()
    };
    api.functions.iter().flat_map(of_function).collect()
}

/// Whether it can give a new meaning to an address, or to a handle of one of these kinds.
fn makes_a_subject(api: &Api, function: &Function, subjects: &BTreeSet<TypeId>) -> bool {
    let is_subject = |ty| {
        matches!(api.unaliased(ty), Type::Address { .. })
            || api.handle_kind(ty).is_some_and(|kind| subjects.contains(&kind))
    };
    !subjects.is_empty()
        && function.members().any(|param| param.owns == Ownership::New && is_subject(&param.ty))
}

fn signature(api: &Api, function: &Function, args: &[TokenStream]) -> TokenStream {
    let types = function.params.iter().map(|param| c_type(api, &param.c_type()));
    let returns = function.return_type(api).map(|ty| c_type(api, &ty.c_type())).into_iter();
    let name = ident(&function.item.c_name);
    quote!(unsafe extern "C" fn #name(#(mut #args: #types),*) #(-> #returns)*)
}

fn quiet_definition(api: &Api, function: &Function) -> TokenStream {
    let scope = Scope::of_params(api, &function.params, TAKEN);
    let args: Vec<_> = function.params.iter().map(|param| scope.member(&param.name)).collect();
    let (name, signature) = (ident(&function.item.c_name), signature(api, function, &args));
    quote! {
        pub #signature {
            let result = NEXT.#name.get()(#(#args),*);
            TRACER.object_made();
            result
        }
    }
}

fn definition(api: &Api, function: &Function, subjects: &BTreeSet<TypeId>) -> TokenStream {
    let scope = Scope::of_params(api, &function.params, TAKEN);
    let (name, text) = (ident(&function.item.c_name), rust::c_string(&function.item.c_name));
    let args: Vec<_> = function.params.iter().map(|param| scope.member(&param.name)).collect();
    let (id, signature) = (Literal::u32_unsuffixed(function.id), signature(api, function, &args));
    let made = makes_a_subject(api, function, subjects).then(|| quote!(TRACER.object_made();));
    let succeeded = outcome::succeeded(api, function, &scope);
    let mut passed = args.clone();
    let (before, leave) = match &function.device_work {
        None => (None, quote!(call.leave(&result, #succeeded);)),
        Some(work) => {
            let event = event_output(api, function);
            let before = event.map(|index| {
                let callers = std::mem::replace(&mut passed[index], quote!(output));
                quote! {
                    let mut own = ::core::ptr::null_mut();
                    let output = call.event_output(#callers, &mut own);
                }
            });
            let work = describe(api, function, work, &scope, event.map(|index| &args[index]));
            (before, quote!(call.leave_work(&result, #succeeded, || { #work });))
        }
    };
    let body = quote! {
        let block = block![#(#args),*];
        let call = TRACER.enter(&FUNCTION, &block);
        #before
        let result = NEXT.#name.get()(#(#passed),*);
        #made
        #leave
        result
    };
    let body = guarded(api, "tracing", function, body);
    quote! {
        #signature {
            static FUNCTION: Function = Function { id: #id, name: #text, params: &Tables::#name };
            #body
        }
    }
}

/// The parameter that receives the handle which stands for the work.
fn event_output(api: &Api, function: &Function) -> Option<usize> {
    function.params.iter().rposition(|param| {
        param.dir == Direction::Out
            && param.optional
            && param.owns == Ownership::New
            && !param.is_array()
            && api.handle_kind(&param.ty).is_some()
    })
}

/// The body of the closure that `leave_work` takes.
pub(super) fn describe(
    api: &Api,
    function: &Function,
    work: &DeviceWork,
    scope: &Scope,
    event: Option<&TokenStream>,
) -> TokenStream {
    let kind = format_ident!("{}", format!("{:?}", work.kind));
    let queue = function.dispatch_param(api).filter(|param| !param.is_array());
    let queue = queue.map(|param| scope.member(&param.name)).map_or(quote!(0), |queue| quote!(#queue.addr()));
    let (event, owns_event) = event.map_or((quote!(0), quote!(false)), |callers| {
        (quote!(at(output).map_or(0, |event| event.addr())), quote!(output != #callers))
    });
    let facts = work.facts.iter().filter(|(_, expr)| scope.can_evaluate(expr)).filter_map(|(name, expr)| {
        let fact = fact(api, function, scope, expr)?;
        Some(quote!((#name, #fact)))
    });
    quote! {
        let work = Work { kind: WorkKind::#kind, queue: #queue, event: #event, owns_event: #owns_event };
        (work, [#(#facts),*])
    }
}

/// `None` for a value that only the call's own arguments can show.
fn fact(api: &Api, function: &Function, scope: &Scope, expr: &Expr) -> Option<TokenStream> {
    let number = || {
        let length = scope.length(expr);
        quote!(Fact::Number(#length as u64))
    };
    let param = expr.as_member().and_then(|name| function.param(name));
    let value = param.map(|param| scope.member(&param.name));
    match &expr.ty {
        ExprType::Integer => Some(number()),
        ExprType::Value(ty) if api.is_integer(ty) => Some(number()),
        ExprType::Value(ty) if api.handle_kind(ty).is_some() => {
            value.map(|it| quote!(Fact::Handle(#it.addr())))
        }
        ExprType::Value(ty) if matches!(api.unaliased(ty), Type::Address { .. }) => {
            value.map(|it| quote!(Fact::Address(#it.addr())))
        }
        ExprType::Indirect(ty) if api.is_integer(ty) => {
            let len = scope.length(param?.len.as_ref()?);
            Some(quote!(Fact::sizes(#value, #len)))
        }
        _ => None,
    }
}
