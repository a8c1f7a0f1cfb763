//! An order in which C can declare the types.

use super::{Api, CType, TypeDef, TypeId, TypeKind};

/// How deep types may hold one another, so that a pass over a type may recurse.
pub(crate) const MAX_NESTING: usize = 64;

#[derive(Default)]
pub(crate) struct Order {
    sorted: Vec<TypeId>,
    /// For each cycle, the type that closes it and the type that it leads back to.
    pub cycles: Vec<(TypeId, TypeId)>,
    pub too_deep: Vec<TypeId>,
}

impl Api {
    /// Every type after those that it needs, and otherwise as written. It takes for granted that all
    /// structs and unions have been declared forward, so a pointer to one needs nothing.
    pub(crate) fn declaration_order(&self) -> Vec<TypeId> {
        sort(self).sorted
    }
}

#[derive(Clone, Copy)]
enum Visit {
    Pending,
    Open,
    Done { depth: usize },
}

pub(crate) fn sort(api: &Api) -> Order {
    let needs: Vec<Vec<TypeId>> = api.types.iter().map(|definition| needs(api, definition)).collect();
    let mut order = Order::default();
    let mut visits = vec![Visit::Pending; needs.len()];
    // A stack of our own: a faulty spec may chain more types than the thread's stack has frames.
    let mut stack = Vec::new();
    for root in api.type_ids() {
        if matches!(visits[root.0], Visit::Pending) {
            stack.push((root, needs[root.0].iter()));
        }
        while let Some((id, rest)) = stack.last_mut() {
            let id = *id;
            visits[id.0] = Visit::Open;
            match rest.next().map(|&needed| (needed, visits[needed.0])) {
                Some((needed, Visit::Pending)) => stack.push((needed, needs[needed.0].iter())),
                Some((needed, Visit::Open)) => order.cycles.push((id, needed)),
                Some((_, Visit::Done { .. })) => {}
                None => {
                    let depth_of =
                        |id: &TypeId| if let Visit::Done { depth } = visits[id.0] { depth } else { 0 };
                    let depth = 1 + needs[id.0].iter().map(depth_of).max().unwrap_or(0);
                    if depth > MAX_NESTING {
                        order.too_deep.push(id);
                    }
                    visits[id.0] = Visit::Done { depth: depth % (MAX_NESTING + 1) };
                    order.sorted.push(id);
                    stack.pop();
                }
            }
        }
    }
    order
}

/// The types whose definitions must come before that of `definition`.
fn needs(api: &Api, definition: &TypeDef) -> Vec<TypeId> {
    match &definition.kind {
        TypeKind::Alias(target) => needed(api, &target.c_type(), true).into_iter().collect(),
        TypeKind::Callback(callback) => {
            let params = callback.params.iter().map(|param| param.c_type());
            let types = params.chain(callback.returns.as_ref().map(|ty| ty.c_type()));
            types.filter_map(|ty| needed(api, &ty, false)).collect()
        }
        _ => definition.fields().iter().filter_map(|field| needed(api, &field.c_type(), true)).collect(),
    }
}

fn needed(api: &Api, ty: &CType, needs_size: bool) -> Option<TypeId> {
    match ty {
        CType::Void | CType::Primitive(_) => None,
        CType::Named(id) => {
            (needs_size || !matches!(api[*id].kind, TypeKind::Struct(_) | TypeKind::Union(_))).then_some(*id)
        }
        CType::Pointer { to, .. } => needed(api, to, false),
        CType::Array { of, .. } => needed(api, of, true),
    }
}
