//! The enum of result codes, and the codes that generated code answers with.

use super::Resolver;
use super::header::file_name;
use super::report::Harm;
use crate::model::{EnumeratorId, Results, TypeId};
use crate::read::syntax::{self, Text};

/// Stands in until the enums are known.
pub fn unknown() -> Results {
    let none = EnumeratorId { enumeration: TypeId(0), index: 0 };
    with_codes(none, none, [none; 9])
}

/// `others` are in the order of the keys.
pub fn with_codes(success: EnumeratorId, internal: EnumeratorId, others: [EnumeratorId; 9]) -> Results {
    Results {
        enumeration: success.enumeration,
        success,
        other_successes: Vec::new(),
        internal,
        unsupported: others[0],
        unsupported_query: others[1],
        unsupported_version: others[2],
        uninitialized: others[3],
        null_handle: others[4],
        null_pointer: others[5],
        invalid_handle: others[6],
        invalid_enum: others[7],
        invalid_size: others[8],
    }
}

impl Resolver<'_> {
    /// Looks up the enums and codes that `api.yml` names, and says whether the results are usable.
    pub(super) fn define_results(&mut self) -> bool {
        let spec = self.spec;
        self.api.version_enum = spec.api.version_enum.as_ref().and_then(|name| self.find_plain_enum(name));
        let results = if self.derives_results() { Some(self.derive_results()) } else { self.find_results() };
        let Some(results) = results else { return false };
        self.api.types[self.api.function_enum.0].item.topic = self.api[results.enumeration].item.topic;
        self.api.results = results;
        true
    }

    fn find_results(&mut self) -> Option<Results> {
        let mut owner = file_name(&self.spec.api);
        let codes = self.report.required(&self.spec.api.results, "results", &owner)?;
        owner = Text::new("results".to_owned(), codes.r#enum.as_ref().map_or(owner.span, |name| name.span));
        let name = self.report.required(&codes.r#enum, "enum", &owner)?;
        let enumeration = self.find_plain_enum(name)?;
        self.scope.result_enum = Some(enumeration);

        self.report.required(&codes.success.0.first(), "success", &owner);
        let successes: Vec<_> =
            codes.success.0.iter().map(|name| self.find_result(name, Harm::Fatal)).collect();
        let successes: Option<Vec<_>> = successes.into_iter().collect();
        let internal = self.find_internal(codes, &owner, successes.as_deref().unwrap_or_default());
        let others = [
            &codes.unsupported,
            &codes.unsupported_query,
            &codes.unsupported_version,
            &codes.uninitialized,
            &codes.null_handle,
            &codes.null_pointer,
            &codes.invalid_handle,
            &codes.invalid_enum,
            &codes.invalid_size,
        ];
        let others = others.map(|name| self.find_result(name.as_ref()?, Harm::Droppable));
        let (successes, internal) = (successes?, internal?);
        let (success, other_successes) = successes.split_first()?;
        let results = with_codes(*success, internal, others.map(|code| code.unwrap_or(internal)));
        Some(Results { other_successes: other_successes.to_vec(), ..results })
    }

    /// A library may leave it out, since no generated code answers in the library's place.
    fn find_internal(
        &mut self,
        codes: &syntax::Results,
        owner: &Text,
        successes: &[EnumeratorId],
    ) -> Option<EnumeratorId> {
        if codes.internal.is_none() && self.api.library.is_some() {
            let enumeration = successes.first()?.enumeration;
            for (index, code) in self.api[enumeration].as_enum()?.values.iter().enumerate() {
                if successes.iter().all(|success| self.api[*success].value != code.value) {
                    return Some(EnumeratorId { enumeration, index });
                }
            }
        }
        let name = self.report.required(&codes.internal, "internal", owner)?;
        self.find_result(name, Harm::Fatal)
    }

    fn find_plain_enum(&mut self, name: &Text) -> Option<TypeId> {
        let id = self.scope.types.find(&self.api.prefix, name, Harm::Fatal, &mut self.report)?;
        if self.api[id].as_enum().is_some_and(|enumeration| enumeration.flags.is_none()) {
            return Some(id);
        }
        self.wrong_kind(name, id, "an enum");
        None
    }
}
