//! A test for each rule of the spec, made from the spec: a search finds arguments for which that rule is the
//! first to hold, and a C program passes them to the loader.

mod evaluate;
mod needs_shared;
mod value;

use crate::support::{link, run, scratch};
use evaluate::{Scope, first_fault};
use fastrand::Rng;
use std::fmt::Write;
use std::process::Command;
use tenon_codegen::Generator;
use tenon_codegen::model::{Api, Function, Member, Rule, TypeId};
use value::Value;

const ATTEMPTS: usize = 200_000;

/// Arguments for which `rule` is the first to hold.
fn search(api: &Api, function: &Function, rule: &Rule) -> Option<Vec<Value>> {
    let mut rng = Rng::with_seed(1);
    let mut args = Value::members(api, &function.params, &mut rng);
    let progress = |args: &[Value]| {
        let scope = Scope { api, members: &function.params, values: args };
        first_fault(&scope, &function.rules, rule)
    };
    let mut best = progress(&args);
    for _ in 0..ATTEMPTS {
        if best == 0 {
            return Some(args);
        }
        let mut changed = args.clone();
        for _ in 0..rng.usize(1..4) {
            Value::change_one(api, &function.params, &mut changed, &mut rng);
        }
        if progress(&changed) <= best {
            (best, args) = (progress(&changed), changed);
        }
    }
    None
}

fn reaches(api: &Api, members: &[Member], wanted: TypeId) -> bool {
    let mut inputs = members.iter().filter_map(|member| value::input_struct(api, member));
    inputs.any(|id| id == wanted || reaches(api, api[id].fields(), wanted))
}

#[test]
fn each_rule_is_tripped_through_the_loader() {
    let checked = Generator::new(tenon_testing::root().join("spec")).check().unwrap();
    let api = checked.api();
    let layered = || api.functions.iter().filter(|function| function.passes_layers(api));
    let mut cases: Vec<(&Function, &Rule)> =
        layered().flat_map(|function| function.rules.iter().map(move |rule| (function, rule))).collect();
    for id in api.type_ids() {
        for rule in api[id].as_struct().iter().flat_map(|record| &record.rules) {
            let taker = layered().find(|function| reaches(api, &function.params, id));
            cases.push((taker.unwrap_or_else(|| panic!("no function takes {}", api[id].item.name)), rule));
        }
    }
    assert!(cases.len() > 200);

    let mut program =
        "#include \"check.h\"\nstatic char memory[4096];\nint main(void) {\n  start_mocked();\n".to_owned();
    for (function, rule) in cases {
        let name = &function.item.c_name;
        let args = search(api, function, rule)
            .unwrap_or_else(|| panic!("{name}: `{}` never holds first", rule.text));
        let args: Vec<_> =
            function.params.iter().zip(&args).map(|(param, arg)| arg.in_c(api, param)).collect();
        let (code, message) = (&api[rule.result].item.c_name, format!("`{}`", rule.text));
        writeln!(program, "  RETURNS({code}, {name}({}));", args.join(", ")).unwrap();
        writeln!(program, "  HOLDS(strstr(last_error(), {message:?}));").unwrap();
    }
    let (source, binary) = (scratch("rules.c"), scratch("rules"));
    std::fs::write(&source, program + "}\n").unwrap();
    link(&source, &binary);
    run(Command::new(binary).env("UR_ENABLE_LAYERS", "UR_LAYER_PARAMETER_VALIDATION"));
}
