//! The resolved model as JSON.

use crate::project::Project;
use serde_json::{Value, json};

fn model_of(project: &Project) -> Value {
    project.generate().unwrap();
    serde_json::from_str(&project.read("generated/model/api.json")).unwrap()
}

fn find<'a>(model: &'a Value, section: &str, c_name: &str) -> &'a Value {
    model[section].as_array().unwrap().iter().find(|item| item["c_name"] == c_name).unwrap()
}

#[test]
fn a_function_has_its_c_types_its_facts_and_its_rules_as_trees() {
    let model = model_of(&Project::with_topic(
        r#"constants:
  MOST: { value: 0xffffffffffffffff }
functions:
  KilnRelease: { params: { hKiln: { type: kiln, owns: release } } }
  KilnLoad:
    doc: "Takes \"pots\",\nand \\ more."
    params: { hKiln: kiln, count: u32, pHeights: { type: u16, len: count * 2, dir: out, optional: true } }
    rules: { INVALID_SIZE: count == 0 }"#,
    ));
    let (function, count) =
        (find(&model, "functions", "knKilnLoad"), json!({ "kind": "member", "name": "count" }));
    let binary = |operator, right| json!({ "kind": "binary", "operator": operator, "left": count, "right": { "kind": "integer", "value": right } });
    let heights = json!({
        "name": "pHeights", "c": "uint16_t *pHeights", "dir": "out", "optional": true, "len": binary("*", 2),
        "type": { "kind": "pointer", "meaning": "items", "to": { "kind": "primitive", "name": "u16" } },
    });
    assert_eq!(function["params"][2], heights);
    let rule =
        json!({ "result": "KN_RESULT_ERROR_INVALID_SIZE", "text": "count == 0", "if": binary("==", 0) });
    assert_eq!(function["rules"], json!([rule]));
    assert_eq!(function["doc"], "Takes \"pots\",\nand \\ more.");
    assert_eq!(find(&model, "constants", "KN_MOST")["value"], u64::MAX);
    let life = json!({ "kind": "unique", "release": "knKilnRelease" });
    assert_eq!(find(&model, "types", "kn_kiln_handle_t")["life"], life);
}

#[test]
fn a_librarys_model_says_how_each_call_fails_and_who_frees_what() {
    let model = model_of(&Project::of_fixture("pottery/spec"));
    assert_eq!((&model["library"], model.get("has_adapters")), (&json!("libpottery.so"), None));
    let create = find(&model, "functions", "potCreateKiln");
    assert_eq!(create["failure"], json!({ "kind": "output_code", "param": "status" }));
    assert_eq!(create["returns"]["owns"], "new");
    let freer = json!({ "kind": "function", "c_name": "potFree" });
    assert_eq!(find(&model, "functions", "potJoin")["returns"]["free_with"], freer);
    assert_eq!(find(&model, "functions", "potKilnStep")["other_successes"], json!(["POT_STATUS_MORE"]));
    assert_eq!(find(&model, "functions", "potGuess")["params"][0]["todo"], "Is it a file?");
    assert_eq!(find(&model, "types", "pot_stamp_t")["fields"][1]["bits"], json!({ "offset": 3, "width": 5 }));
    assert_eq!(find(&model, "types", "pot_status_t")["values"][3]["value"], -2);
    assert_eq!(find(&model, "types", "pot_finish_flags_t")["values"][1]["value"], 1_u64 << 40);
    let with_forms =
        model["functions"].as_array().unwrap().iter().find(|it| it.get("forms").is_some()).unwrap();
    let read = &with_forms["forms"][0];
    let fixed: Vec<_> = read["params"].as_array().unwrap().iter().filter_map(|it| it.get("fixed")).collect();
    assert_eq!(read["binding_name"], "read");
    assert!(fixed.contains(&&json!(["POT_FINISH_FLAGS_MATT", "POT_FINISH_FLAGS_GILT"])), "{fixed:?}");
    assert_eq!(find(&model, "constants", "POT_HOTTEST")["value"], 1300.5);
}

mod needs_python {
    use crate::project::{Project, fixture};
    use crate::random::{random_spec, seeds};
    use tenon_testing::{output, python_tool};

    #[test]
    #[ignore = "needs Python"]
    fn each_model_fits_its_schema_and_gives_ctypes_the_same_layouts() {
        let project = Project::new();
        let mut python = python_tool("python");
        python.arg(fixture("model/check.py")).args(["examples/ctypes/generate.py", "generated/model"]);
        let library = Project::of_fixture("pottery/spec");
        library.generate().unwrap();
        python.arg(library.path("generated/model"));
        for seed in seeds(5) {
            let folder = project.path(&seed.to_string());
            random_spec(&folder.join("spec"), seed).write(folder.join("generated")).unwrap();
            python.arg(folder.join("generated/model"));
        }
        output(&mut python).unwrap_or_else(|error| panic!("{error}"));
    }
}
