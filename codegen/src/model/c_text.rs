//! Types and declarations as C spells them.

use super::{Api, CType, Function, Member, keywords};

/// `name` as an identifier: a keyword gains an underscore at the end.
pub fn ident(name: &str) -> String {
    if keywords::is_c(name) { format!("{name}_") } else { name.to_owned() }
}

/// `declarator` declared as a `ty`: `const char **ppMessage`. With an empty one, the type alone.
pub fn declare(api: &Api, ty: &CType, declarator: &str) -> String {
    declare_qualified(api, ty, false, declarator.to_owned())
}

fn declare_qualified(api: &Api, ty: &CType, constant: bool, declarator: String) -> String {
    let qualifier = if constant { "const " } else { "" };
    let name = match ty {
        CType::Void => "void",
        CType::Primitive(primitive) => primitive.c_name(),
        CType::Named(id) => &api[*id].item.c_name,
        CType::Pointer { to, mutable } => {
            let pointer = format!("*{qualifier}{declarator}");
            let pointer = if matches!(**to, CType::Array { .. }) { format!("({pointer})") } else { pointer };
            return declare_qualified(api, to, !mutable, pointer);
        }
        CType::Array { of, len, constant: named } => {
            // A constant of another namespace may be in a header that this one does not include.
            let shared = named.map(|id| &api[id].item).filter(|item| api[item.topic].namespace == api.prefix);
            let len = shared.map_or_else(|| len.to_string(), |item| item.c_name.clone());
            return declare_qualified(api, of, constant, format!("{declarator}[{len}]"));
        }
    };
    format!("{qualifier}{name} {declarator}").trim_end().to_owned()
}

/// The declaration of each parameter, or `void`.
pub fn params(api: &Api, params: &[Member]) -> Vec<String> {
    if params.is_empty() {
        return vec!["void".to_owned()];
    }
    params.iter().map(|param| declare(api, &param.c_type(), &ident(&param.name))).collect()
}

/// `declarator` declared as what `function` returns.
pub fn returning(api: &Api, function: &Function, declarator: &str) -> String {
    declare(api, &function.return_type(api).map_or(CType::Void, |ty| ty.c_type()), declarator)
}
