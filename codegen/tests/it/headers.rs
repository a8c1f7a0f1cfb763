//! The C headers, as C and C++ compilers see them.

use crate::project::{Project, fixture};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

const LANGUAGES: [[&str; 3]; 2] = [["cc", "-xc", "-std=c99"], ["c++", "-xc++", "-std=c++17"]];

fn committed() -> PathBuf {
    fixture("../../generated/include")
}

/// What the compiler says of `source`.
fn diagnostics([compiler, flags @ ..]: [&str; 3], include: &Path, source: &str) -> String {
    let mut command = Command::new(compiler);
    command.args(flags).args(["-pedantic-errors", "-Wall", "-Wextra", "-Werror", "-fsyntax-only", "-", "-I"]);
    let mut child = command.arg(include).stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(source.as_bytes()).unwrap();
    String::from_utf8_lossy(&child.wait_with_output().unwrap().stderr).into_owned()
}

#[track_caller]
fn assert_clean(include: &Path, source: &str) {
    for language in LANGUAGES {
        assert_eq!(diagnostics(language, include, source), "", "{language:?}\n{source}");
    }
}

#[track_caller]
fn assert_clean_with(topic: &str, source: &str) -> Project {
    let project = Project::with_topic(topic);
    project.generate().unwrap();
    let includes = "#include <kn_api.h>\n#include <kn_api.h>\n#include <kn_ddi.h>\n#include <kn_print.h>\n";
    assert_clean(&project.path("generated/include"), &format!("{includes}{source}\n"));
    project
}

#[test]
fn each_header_is_clean_alone_under_both_of_its_paths() {
    for header in ["ur_api.h", "ur_ddi.h", "ur_print.h"] {
        assert_clean(&committed(), &format!("#include <{header}>\n#include <{header}>\n"));
        assert_clean(&committed(), &format!("#include <unified-runtime/{header}>\nur_result_t result;\n"));
    }
}

#[test]
fn the_list_of_functions_expands_each_time_that_it_is_included() {
    let source = "#define UR_NO_DEPRECATION_WARNINGS
        #include <ur_api.h>
        #define _UR_API(name) size_of_##name = sizeof(&name),
        enum sizes {
        #include <ur_api_funcs.def>
        end_of_sizes };
        #undef _UR_API
        #define _UR_API(name) index_of_##name,
        enum indices {
        #include <unified-runtime/ur_api_funcs.def>
        count };
        char both[size_of_urLoaderInit + index_of_urQueueFlush];\n";
    assert_clean(&committed(), source);
}

#[test]
fn each_initialiser_macro_sets_its_own_tag() {
    let header = fs::read_to_string(committed().join("ur_api.h")).unwrap();
    let stems: Vec<_> = header
        .lines()
        .filter_map(|line| line.strip_prefix("#define UR_")?.strip_suffix("_INIT \\"))
        .collect();
    assert!(stems.len() > 50, "{stems:?}");
    let definition = |stem: &&str| {
        format!(
            "CONSTANT ur_{}_t {stem}_VALUE = UR_{stem}_INIT;\nCHECK({stem}_VALUE.pNext == NULL)\n",
            stem.to_lowercase()
        )
    };
    let source = format!(
        "#define UR_NO_DEPRECATION_WARNINGS\n#include <ur_api.h>
        #ifdef __cplusplus\n#define CONSTANT constexpr\n#define CHECK(x) static_assert(x);
        #else\n#define CONSTANT\n#define CHECK(x)\n#endif
        {}
        CHECK(USM_DESC_VALUE.stype == UR_STRUCTURE_TYPE_USM_DESC && USM_DESC_VALUE.align == 0)
        CHECK(QUEUE_PROPERTIES_VALUE.stype == UR_STRUCTURE_TYPE_QUEUE_PROPERTIES)\n",
        stems.iter().map(definition).collect::<String>()
    );
    assert_clean(&committed(), &source);
}

#[test]
fn a_deprecated_function_warns_with_its_advice() {
    let topic = "doc: Old ways.\nfunctions:\n  KilnStoke: { doc: Adds wood., deprecated: Use gas., params: { hKiln: kiln } }";
    let project = assert_clean_with(topic, "");
    let source = "#include <kn_api.h>\nvoid stoke(void) { knKilnStoke(NULL); }\n";
    assert!(diagnostics(LANGUAGES[0], &project.path("generated/include"), source).contains("Use gas."));
}

#[test]
fn a_struct_may_be_used_before_its_definition_and_no_name_is_reserved() {
    let topic = "doc: Shelves.
structs:
  shelf: { doc: Holds a pot., fields: { pot: pot, pBelow: { type: ref shelf, optional: true } } }
  pot: { doc: A thing of clay., fields: { height: u32 } }";
    let project = assert_clean_with(topic, "kn_shelf_t shelf = {{3}, NULL};");
    for header in ["kn_api.h", "kn_ddi.h", "kn_print.h"] {
        let text = project.read(&format!("generated/include/{header}"));
        let words = text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_');
        let compilers_own =
            ["_WIN32", "_Pragma", "__GNUC__", "__attribute__", "__cdecl", "__cplusplus", "__declspec"];
        let reserved: Vec<_> =
            words.filter(|word| word.starts_with('_') && !compilers_own.contains(word)).collect();
        assert!(reserved.is_empty(), "{header}: {reserved:?}");
    }
}

#[test]
fn a_combined_flag_is_a_constant_expression() {
    let topic = "doc: Glazes.
flags:
  glaze_flags:
    doc: Where the glaze goes.
    values:
      INSIDE: { bit: 0, doc: Where the tea is. }
      OUTSIDE: { bit: 1, doc: Where the hand is. }
      ALL: { of: [INSIDE, OUTSIDE], doc: Everywhere. }";
    let source = "kn_glaze_flags_t everywhere = KN_GLAZE_FLAG_ALL;
        char is_three[KN_GLAZE_FLAG_ALL == 3 ? 1 : -1];
        int is_all(int flags) { switch (flags) { case KN_GLAZE_FLAG_ALL: return 1; default: return 0; } }";
    assert_clean_with(topic, source);
}

#[test]
fn digits_in_a_function_name_stay_with_their_word() {
    let source = "#include <ur_api.h>
        ur_enqueue_usm_fill_2d_params_t fill;
        ur_enqueue_usm_memcpy_2d_params_t copy;
        char ids[UR_FUNCTION_ENQUEUE_USM_FILL_2D == 151 && UR_FUNCTION_ENQUEUE_USM_MEMCPY_2D == 152 ? 1 : -1];\n";
    assert_clean(&committed(), source);
}

#[test]
fn a_description_cannot_end_its_comment() {
    let topic = r#"doc: '*/ #error topic /* ??/'
handles:
  pot: "*/ #error \\\n#error ??/\n @cond""#;
    assert_clean_with(topic, "kn_pot_handle_t pot;");
}
