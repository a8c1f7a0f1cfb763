//! Holds every rule and result code of our spec against upstream's. The manual lists the differences that are meant.

use super::evaluate::Scope;
use super::value::{Value, input_struct};
use fastrand::Rng;
use std::collections::BTreeSet;
use std::fmt;
use tenon_codegen::Generator;
use tenon_codegen::model::{Api, EnumeratorId, Function, Member};
use tenon_testing::{root, shared};

const STEPS: usize = 3000;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Difference {
    /// The manual's heading for differences of its kind.
    heading: &'static str,
    /// A result, or a parameter.
    subject: String,
    function: String,
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {} in {}", self.heading, self.subject, self.function)
    }
}

/// One function, as one of the two specs has it.
#[derive(Clone, Copy)]
struct Side<'a> {
    api: &'a Api,
    function: &'a Function,
}

impl Side<'_> {
    fn name(self, result: EnumeratorId) -> String {
        self.api[result].item.c_name.trim_start_matches("UR_RESULT_ERROR_").to_owned()
    }

    /// The results of all the rules that `values` break.
    fn refusals(self, values: &[Value]) -> BTreeSet<String> {
        let scope = Scope { api: self.api, members: &self.function.params, values };
        scope.held(&self.function.rules).iter().map(|rule| self.name(rule.result)).collect()
    }

    /// The bytes that each parameter must have behind it.
    fn extents(self, values: &[Value]) -> Vec<Option<i128>> {
        let scope = Scope { api: self.api, members: &self.function.params, values };
        self.function.params.iter().map(|param| scope.number(param.extent.as_ref()?)).collect()
    }

    /// The results that it names, and those that any function can give.
    fn results(self) -> BTreeSet<String> {
        let (function, common) = (self.function, &self.api.results);
        let mut results = vec![
            common.unsupported,
            common.unsupported_query,
            common.null_handle,
            common.null_pointer,
            common.invalid_enum,
        ];
        results.extend(function.errors.iter().map(|(result, _)| *result));
        results.extend(function.rules.iter().map(|rule| rule.result));
        for param in &function.params {
            results.extend(
                self.api.definition(&param.ty).and_then(|ty| ty.as_handle()).map(|handle| handle.invalid),
            );
            if param.bounds.is_some() || param.typed_by.is_some() {
                results.push(common.invalid_size);
            }
            if let Some(record) = input_struct(self.api, param).and_then(|id| self.api[id].as_struct()) {
                results.extend(record.rules.iter().map(|rule| rule.result));
            }
        }
        results.into_iter().map(|result| self.name(result)).collect()
    }

    /// The results whose causes it describes.
    fn described_errors(self) -> BTreeSet<String> {
        let described = self.function.errors.iter().filter(|(_, cause)| !cause.is_empty());
        described.map(|(result, _)| self.name(*result)).collect()
    }
}

struct Comparison<'a> {
    ours: Side<'a>,
    theirs: Side<'a>,
    found: &'a mut BTreeSet<Difference>,
}

impl Comparison<'_> {
    fn note(&mut self, heading: &'static str, subject: &str) {
        let function = self.ours.function.item.c_name.clone();
        self.found.insert(Difference { heading, subject: subject.to_owned(), function });
    }

    /// Wanders among arguments that break few rules, since one broken rule hides another with the same result.
    fn compare_rules(&mut self) {
        let (api, params) = (self.ours.api, &self.ours.function.params);
        let mut rng = Rng::with_seed(1);
        let mut values = Value::members(api, params, &mut rng);
        let broken =
            |values: &[Value]| Scope { api, members: params, values }.held(&self.ours.function.rules).len();
        let mut samples = Vec::new();
        for _ in 0..STEPS {
            let mut changed = values.clone();
            Value::change_one(api, params, &mut changed, &mut rng);
            if broken(&changed) <= broken(&values).max(1) {
                values.clone_from(&changed);
            }
            samples.push(changed);
        }
        samples.iter().for_each(|values| self.compare_call(values));
    }

    fn compare_call(&mut self, values: &[Value]) {
        let (ours, theirs) = (self.ours.refusals(values), self.theirs.refusals(values));
        ours.difference(&theirs)
            .for_each(|result| self.note("Calls that only our validation refuses", result));
        theirs
            .difference(&ours)
            .for_each(|result| self.note("Calls that only upstream's validation refuses", result));
        if !ours.is_empty() {
            return;
        }
        let extents = self.ours.extents(values).into_iter().zip(self.theirs.extents(values));
        for (param, (ours, theirs)) in self.ours.function.params.iter().zip(extents) {
            if ours.is_some() && theirs.is_some() && ours != theirs {
                self.note("Other bounds", &param.name);
            }
        }
    }

    fn compare_nulls(&mut self, ours: &[Member], theirs: &[Member]) {
        let (our_api, their_api) = (self.ours.api, self.theirs.api);
        for (ours, theirs) in ours.iter().zip(theirs) {
            let can_be_null = ours.is_indirect() || our_api.is_pointer(&ours.ty);
            let [we_take_null, they_take_null] =
                [ours, theirs].map(|member| member.optional || member.unchecked);
            if can_be_null && we_take_null != they_take_null {
                self.note(
                    if we_take_null { "Nulls that only we take" } else { "Nulls that only upstream takes" },
                    &ours.name,
                );
            }
            if let (Some(ours), Some(theirs)) = (input_struct(our_api, ours), input_struct(their_api, theirs))
            {
                self.compare_nulls(our_api[ours].fields(), their_api[theirs].fields());
            }
        }
    }

    fn compare_results(&mut self) {
        for result in self.ours.described_errors().difference(&self.theirs.results()) {
            self.note("Results that only our spec names", result);
        }
        for result in self.theirs.described_errors().difference(&self.ours.results()) {
            self.note("Results that only upstream's spec names", result);
        }
    }
}

fn differences(ours: &Api, theirs: &Api) -> BTreeSet<Difference> {
    let (mut found, mut compared) = (BTreeSet::new(), 0);
    for their_function in &theirs.functions {
        let name = &their_function.item.c_name;
        let function = ours.functions.iter().find(|function| function.item.c_name == *name).expect(name);
        assert_eq!(function.params.len(), their_function.params.len(), "{name}");
        if function.params.is_empty() {
            continue;
        }
        let (ours, theirs) = (Side { api: ours, function }, Side { api: theirs, function: their_function });
        let mut comparison = Comparison { ours, theirs, found: &mut found };
        comparison.compare_rules();
        comparison.compare_nulls(&function.params, &their_function.params);
        comparison.compare_results();
        compared += 1;
    }
    assert!(compared > 200);
    found
}

/// A function and a subject that the manual lists together, under a heading.
struct Meant<'a> {
    heading: &'a str,
    subject: &'a str,
    /// It may end in `*`, which stands for any text.
    function: &'a str,
}

impl Meant<'_> {
    fn covers(&self, difference: &Difference) -> bool {
        let is_function = match self.function.strip_suffix('*') {
            Some(start) => difference.function.starts_with(start),
            None => difference.function == self.function,
        };
        is_function && self.heading == difference.heading && self.subject == difference.subject
    }
}

/// Each row of the manual's tables is functions, subjects and a reason, with each name in backquotes.
fn meant(manual: &str) -> Vec<Meant<'_>> {
    fn names(cell: &str) -> impl Iterator<Item = &str> {
        cell.split('`').skip(1).step_by(2)
    }
    let (mut all, mut heading) = (Vec::new(), "");
    for line in manual.lines() {
        heading = line.strip_prefix("### ").unwrap_or(heading);
        if let ["", functions, subjects, _reason, ""] = line.split('|').collect::<Vec<_>>()[..] {
            for function in names(functions) {
                all.extend(names(subjects).map(|subject| Meant { heading, subject, function }));
            }
        }
    }
    all
}

#[test]
#[ignore = "needs ../shared"]
fn the_manual_lists_each_difference_from_upstreams_rules_and_results() {
    let ours = Generator::new(root().join("spec")).check().unwrap();
    let theirs = Generator::new(shared().join("upstream/unified-runtime")).check().unwrap();
    let found = differences(ours.api(), theirs.api());
    let manual = std::fs::read_to_string(root().join("docs/differences.md")).unwrap();
    let meant = meant(&manual);

    let mut faults = Vec::new();
    for difference in found.iter().filter(|difference| !meant.iter().any(|row| row.covers(difference))) {
        faults.push(format!("not listed: {difference}"));
    }
    for row in meant.iter().filter(|row| !found.iter().any(|difference| row.covers(difference))) {
        faults
            .push(format!("listed, and no difference: {}: {} in {}", row.heading, row.subject, row.function));
    }
    assert!(faults.is_empty(), "docs/differences.md is out of date:\n{}", faults.join("\n"));
}
