//! How a function tells that it has failed.

use super::{Api, EnumeratorId, Function, Member, Role};

#[derive(Debug, Clone, Copy)]
pub enum Failure<'a> {
    /// It returns a result code.
    ReturnedCode,
    /// It writes a result code to this parameter.
    OutputCode(&'a Member),
    /// It returns null, or an error object.
    ReturnedObject(&'a Member),
    /// It writes null, or an error object, to this parameter.
    OutputObject(&'a Member),
    /// It has no way to. It may still return a null handle.
    Never,
}

impl Function {
    pub fn failure(&self, api: &Api) -> Failure<'_> {
        let param_with = |role| self.params.iter().find(|param| param.role == Some(role));
        // A function that reads the code of an earlier failure has not failed itself.
        if self.returns_result(api) && self.role != Some(Role::Result) {
            Failure::ReturnedCode
        } else if let Some(output) = param_with(Role::Result) {
            Failure::OutputCode(output)
        } else if let Some(returned) = self.returned.as_ref().filter(|it| it.role == Some(Role::Error)) {
            Failure::ReturnedObject(returned)
        } else if let Some(output) = param_with(Role::Error) {
            Failure::OutputObject(output)
        } else {
            Failure::Never
        }
    }
}

impl Api {
    /// Whether the API has result codes of its own.
    pub fn has_results(&self) -> bool {
        !self[self.results.enumeration].spelling.is_internal
    }

    /// The codes that are no failure of `function`, the usual one first.
    pub fn successes(&self, function: &Function) -> Vec<EnumeratorId> {
        let mut codes = vec![self.results.success];
        for code in self.results.other_successes.iter().chain(&function.other_successes) {
            if codes.iter().all(|known| self[*known].value != self[*code].value) {
                codes.push(*code);
            }
        }
        codes
    }
}
