//! What the spec says of each result, for a failure that comes with no message.

use crate::emit::describe;
use crate::model::EnumeratorId;
use crate::plan::Plan;
use proc_macro2::TokenStream;
use quote::quote;

pub fn module(plan: &Plan) -> TokenStream {
    let (api, enumeration) = (plan.api, plan.api.results.enumeration);
    let row = |function: &str, result: EnumeratorId, cause: &str| {
        let (result, cause) =
            (super::forms::enumerator(api, result), cause.split_whitespace().collect::<Vec<_>>().join(" "));
        quote!((#function, #result, #cause))
    };
    let mut rows = Vec::new();
    for function in &api.functions {
        for (result, cause) in describe::results(function) {
            // Its conditions start with "If", which needs a sentence before it.
            let cause =
                cause.strip_prefix("If ").map_or(cause.clone(), |rest| format!("It is refused if {rest}"));
            rows.push(row(&function.item.c_name, result, &cause));
        }
    }
    for index in 0..api[enumeration].as_enum().map_or(0, |results| results.values.len()) {
        let result = EnumeratorId { enumeration, index };
        rows.push(row("", result, &api[result].item.doc));
    }
    quote! {
        #![doc = " What the spec says of each result, for a failure that comes with no message."]
        use crate::prelude::*;

        #[doc = " A function, one of its results, and the cause. A row with no function holds for any."]
        pub static ALL: &[(&str, Code, &str)] = &[#(#rows),*];
    }
}
