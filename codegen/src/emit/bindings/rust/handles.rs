//! A kind of handle: how it is copied and dropped, what it keeps alive, and which threads may have it.

use super::{forms, item_doc};
use crate::emit::rust::ident;
use crate::model::{Threads, TypeId};
use crate::plan::{Life, Plan};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

pub fn definition(plan: &Plan, id: TypeId) -> TokenStream {
    let (types, item) = (&plan.types, &plan.api[id].item);
    let (doc, name, raw) = (item_doc(item), forms::name(plan, id), forms::sys_name(plan.api, id));
    let (is_child, is_parent) = (!types.holds(id).is_empty(), types.is_held(id));
    let ledger = format_ident!("_LEDGER_OF_{}", item.c_name);

    let (mut copied, mut second_owner, mut has_ledger) = (None, None, is_child);
    let life = match types.life(id) {
        Life::Counted { retain, release } => {
            let (retain, release) = (ident(&retain.item.c_name), ident(&release.item.c_name));
            second_owner = Some(quote!(Clone::clone(self)));
            quote!(counted by #retain and #release)
        }
        Life::Unique { release } => {
            let release = ident(&release.item.c_name);
            second_owner = Some(quote!(#ledger.add_owner(self.0); Self(self.0)));
            has_ledger |= is_parent;
            quote!(owned until #release)
        }
        Life::Permanent | Life::Unmanaged => {
            copied = Some(quote!(Clone, Copy,));
            quote!(copied)
        }
    };
    let in_ledger = has_ledger.then(|| quote!(, in #ledger));
    let mut definition = quote! {
        #doc
        #[repr(transparent)]
        #[derive(#copied Debug, PartialEq, Eq, Hash)]
        pub struct #name(NonNull<c_void>);
        handle!(#name: #raw, #life #in_ledger);
    };
    match types.threads(id) {
        Threads::Shared => definition.extend(quote!(threads!(#name: shared);)),
        Threads::Movable => definition.extend(quote!(threads!(#name: movable);)),
        Threads::Bound => {}
    }
    if has_ledger {
        definition.extend(quote!(static #ledger: ledger::Ledger = ledger::Ledger::new();));
    }
    if is_child {
        definition.extend(
            quote!(impl ledger::Child for #name { fn ledger() -> &'static ledger::Ledger { &#ledger } }),
        );
    }
    if is_parent {
        definition.extend(
            quote!(impl ledger::Parent for #name { fn second_owner(&self) -> Self { #second_owner } }),
        );
    }
    definition
}
