//! A result that arrives through a callback, as something to wait for.

use super::{Builder, Calling, Method, Passing, Signature, Types, Value};
use crate::model::{Ownership, Role, TypeId};

/// A second method, which supplies the closure itself.
#[derive(Clone)]
pub struct Future {
    pub name: String,
    /// The method's slot that is the closure, or the struct that holds it.
    pub slot: usize,
    /// The struct, with the slot of its one constructor that is the closure.
    pub holder: Option<(TypeId, usize)>,
    pub callback: TypeId,
}

impl Future {
    /// One for a method that takes exactly one closure that is called once, with how the work went.
    pub(super) fn new(types: &Types, builders: &[Builder], method: &Method) -> Option<Self> {
        let mut found = Vec::new();
        for (slot, callback) in deliveries(types, &method.signature) {
            found.push(Self { name: String::new(), slot, holder: None, callback });
        }
        for (slot, given) in method.signature.slots.iter().enumerate() {
            let (Passing::One(Value::Struct(id)) | Passing::Reference(Value::Struct(id))) = given.passing
            else {
                continue;
            };
            let builder = builders.iter().find(|builder| builder.id == id);
            let Some([constructor]) = builder.map(|builder| &builder.constructors[..]) else { continue };
            if constructor.signature.obligations(types).is_empty() {
                for (index, callback) in deliveries(types, &constructor.signature) {
                    found.push(Self { name: String::new(), slot, holder: Some((id, index)), callback });
                }
            }
        }
        let is_called_once = method.signature.find(&Passing::Fetched).is_none();
        if found.len() == 1 && is_called_once && !method.signature.states_a_count() {
            found.pop()
        } else {
            None
        }
    }
}

/// The closures of `signature` that deliver a result, each with its slot.
fn deliveries(types: &Types, signature: &Signature) -> Vec<(usize, TypeId)> {
    let mut found = Vec::new();
    for (index, slot) in signature.slots.iter().enumerate() {
        let Passing::Closure(id) = slot.passing else { continue };
        let closure = types.closure_of(id);
        let delivers = types.api.library.is_some()
            || closure.argument(Role::Result).is_some()
            || closure.arguments.iter().any(|argument| argument.member.owns == Ownership::New);
        if delivers && closure.returns.is_none() && signature.calling(types, index) == Calling::Once {
            found.push((index, id));
        }
    }
    found
}
