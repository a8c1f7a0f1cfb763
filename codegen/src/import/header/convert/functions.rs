//! Functions and variables.

use super::members::Context;
use super::type_text::Site;
use super::{Converter, data, doc, text};
use crate::import::header::naming::Space;
use crate::read::c_header::Kind;
use crate::read::syntax;

impl Converter<'_, '_> {
    pub(super) fn functions(&mut self) {
        let header = self.header;
        let wanted =
            header.functions.iter().filter(|(name, function)| self.is_wanted(name, &function.origin));
        let c_names: Vec<_> = wanted.map(|(name, _)| name.as_str()).collect();
        let names = self.take_names(Space::Function, &c_names);
        for c_name in c_names {
            let (function, context) = (&header.functions[c_name], Context::Function);
            let signature = &function.signature;
            self.add(c_name, names[c_name].clone(), Some(function.origin.place), |this, name| {
                let returns = if this.is_result(&signature.returns) {
                    None
                } else {
                    let void = syntax::Member { r#type: Some(text("void")), ..Default::default() };
                    Some(this.returned(signature, name, context)?.unwrap_or(void))
                };
                let converted = syntax::Function {
                    doc: doc(Some(&function.origin)),
                    params: this.params(signature, name, context)?,
                    returns,
                    variadic: signature.is_variadic,
                    c_name: this.c_name(Space::Function, name, c_name),
                    deprecated: function.is_deprecated.then(|| text("The library's header deprecates it.")),
                    ..Default::default()
                };
                Ok(("functions", data(&converted)))
            });
        }
    }

    pub(super) fn variables(&mut self) {
        let header = self.header;
        let wanted =
            header.variables.iter().filter(|(name, variable)| self.is_wanted(name, &variable.origin));
        let c_names: Vec<_> = wanted.map(|(name, _)| name.as_str()).collect();
        let names = self.take_names(Space::Variable, &c_names);
        for c_name in c_names {
            let variable = &header.variables[c_name];
            self.add(c_name, names[c_name].clone(), Some(variable.origin.place), |this, name| {
                let (ty, site) = (&variable.ty, Site { owner: name, member: "" });
                if *header.kind(ty) == Kind::Void {
                    return Err("it is a variable of the type `void`".to_owned());
                }
                let converted = syntax::Variable {
                    r#type: Some(text(this.type_text(ty, site)?)),
                    r#const: this.is_const(ty),
                    c_type: if this.loses_qualifier(ty) { this.c_type(ty, site)? } else { None },
                    doc: doc(Some(&variable.origin)),
                    c_name: this.c_name(Space::Variable, name, c_name),
                    ..Default::default()
                };
                Ok(("variables", data(&converted)))
            });
        }
    }
}
