//! The made-up `zoo.h`, and edits to it.

use super::{ZOO, compile_rust, import_and_judge, printed, zoo};
use crate::project::{Project, fixture};

fn import(project: &Project, options: &[&str]) -> String {
    printed(
        project.tenon(&[&["import", ZOO, "--out", "spec", "--library", "libzoo.so.2"], options].concat()),
        0,
    )
}

fn imported() -> Project {
    let project = zoo();
    import(&project, &[]);
    project
}

/// The first line of each diagnostic.
fn headlines(text: &str) -> Vec<&str> {
    text.lines().filter(|line| line.starts_with("error") || line.starts_with("warning")).collect()
}

fn verify(project: &Project, status: i32) -> String {
    printed(project.tenon(&["verify", "spec", ZOO]), status)
}

/// Replaces text in whichever file of the spec has it.
fn edit_spec(project: &Project, from: &str, to: &str) {
    for (path, text) in project.files("spec") {
        if path.extension().is_some_and(|end| end == "yml") {
            project.write(&format!("spec/{}", path.display()), text.replace(from, to));
        }
    }
    assert!(project.files("spec").values().any(|text| text.contains(to)), "the spec has no `{from}`");
}

#[test]
#[ignore = "needs libclang"]
fn the_generated_header_is_the_real_one_to_the_compiler() {
    let project = zoo();
    import_and_judge(&project, &project.path(ZOO), &[&project.path("the zoo")]);
    compile_rust(&project);
}

#[test]
#[ignore = "needs libclang"]
fn the_spec_is_written_as_a_person_would() {
    let project = zoo();
    let mut text = import(&project, &[]);
    for (path, content) in project.files("spec").iter().filter(|(path, _)| !path.ends_with("import.lock")) {
        text += &format!("\n==== {}\n{content}", path.display());
    }
    insta::assert_snapshot!(text);
}

#[test]
#[ignore = "needs libclang"]
fn check_counts_and_lists_what_is_to_do() {
    let project = imported();
    let list = printed(project.tenon(&["check", "spec", "--todo"]), 0);
    let count = project.files("spec").values().map(|text| text.matches("todo:").count()).sum::<usize>();
    assert_eq!(list.lines().count(), count);
    assert!(printed(project.tenon(&["check", "spec"]), 0).contains(&format!("has {count} facts to fill in")));
    let entry = list.lines().find(|line| line.ends_with("cage_label.text: whether a NUL ends it")).unwrap();
    let [file, line, ..] = entry.split(':').collect::<Vec<_>>()[..] else { panic!("{entry}") };
    assert!(project.read(file).lines().nth(line.parse::<usize>().unwrap() - 1).unwrap().contains("text:"));
}

#[test]
#[ignore = "needs libclang"]
fn descriptions_are_copied_only_on_request() {
    let has = |project: &Project, doc: &str| project.files("spec").values().any(|text| text.contains(doc));
    assert!(!has(&imported(), "doc:"));
    let project = zoo();
    import(&project, &["--with-docs"]);
    for doc in ["doc: Opens a park.", "doc: How a call went.", "doc: The most bytes of a name."] {
        assert!(has(&project, doc), "{doc}");
    }
}

#[test]
#[ignore = "needs libclang"]
fn a_header_gives_the_same_spec_however_it_was_saved() {
    let project = zoo();
    project.write(
        ZOO,
        [b"\xef\xbb\xbf/* caf\xe9 */".as_slice(), project.read(ZOO).replace('\n', "\r\n").as_bytes()]
            .concat(),
    );
    import(&project, &[]);
    assert_eq!(project.files("spec"), imported().files("spec"));
}

#[test]
#[ignore = "needs libclang"]
fn a_header_that_does_not_compile_gets_the_compilers_errors_and_leaves_the_spec_whole() {
    let project = imported();
    let before = project.files("spec");
    project.edit(
        ZOO,
        "ZOO_API void zoo_park_free(",
        "ZOO_API int zoo_new(void);\nZOO_API nothing zoo_park_free(",
    );
    let line = project.read(ZOO).lines().position(|line| line.contains("nothing")).unwrap() + 1;
    for args in
        [&["import", ZOO, "--out", "spec"][..], &["import", ZOO, "--out", "other"], &["verify", "spec", ZOO]]
    {
        let text = printed(project.tenon(args), 1);
        assert!(
            text.contains("error[c-header]: unknown type name 'nothing'")
                && text.contains(&format!("zoo.h:{line}:9")),
            "{text}"
        );
    }
    assert_eq!(project.files("spec"), before);
    assert!(!project.path("other").exists());
}

#[test]
#[ignore = "needs libclang"]
fn an_import_is_refused_where_it_would_make_no_sense() {
    let project = imported();
    project.write("empty.h", "/* Nothing. */");
    project.write("notes/to-read.txt", "");
    let refusal = |args: &[&str]| printed(project.tenon(&[&["import"], args].concat()), 1);
    assert!(refusal(&["empty.h", "--out", "new"]).contains("error[import]: `empty.h` declares nothing"));
    assert!(refusal(&[ZOO, "--out", "spec", "--library", "libb.so"]).contains("is that of `libzoo.so.2`"));
    assert!(refusal(&[ZOO, "--out", "notes"]).contains("to-read.txt` is in the way"));
    project.write("kv/api.yml", std::fs::read(fixture("base/api.yml")).unwrap());
    project.write("kv/base.yml", std::fs::read(fixture("base/base.yml")).unwrap());
    assert!(refusal(&[ZOO, "--out", "kv"]).contains("this spec has no `library`"));
}

#[test]
#[ignore = "needs libclang"]
fn verify_names_each_difference_in_either_direction() {
    let project = imported();
    for (from, to) in [
        ("#define ZOO_FOOD_FISH 2", "#define ZOO_FOOD_FISH 7\n#define ZOO_FOOD_NUTS 8"),
        ("9.81f", "9.81"),
        ("(kind) << 16", "(kind) << 8"),
        ("ZOO_DIET_MEAT, ", ""),
        ("uint32_t keeperCount;", "uint64_t keeperCount;\n    int roof;"),
        ("tame : 1", "tame : 2"),
        ("short width, height;", "short height, width;"),
        ("aligned(32)", "aligned(16)"),
        ("(*zoo_destructor)(void *)", "(*zoo_destructor)(const void *)"),
        ("extern zoo_park *zoo_default_park;", "extern zoo_cage zoo_default_park;\nextern int zoo_debug;"),
        ("ZOO_API void zoo_park_free(zoo_park *park);", "ZOO_API int zoo_park_lock(zoo_park *park);"),
        ("const char *text, int length", "const char *text, long length"),
        (
            "ZOO_API zoo_cage zoo_cage_next(zoo_cage cage)",
            "ZOO_API int zoo_cage_next(zoo_cage cage, int step)",
        ),
        ("const char *format, ...", "const char *format"),
    ] {
        project.edit(ZOO, from, to);
    }
    edit_spec(&project, "tv_usec: ", "tv_extra: int\n      tv_usec: ");
    let text = verify(&project, 1);
    assert!(text.contains("--> spec/") && text.contains("the zoo/zoo.h:"), "{text}");
    insta::assert_snapshot!(headlines(&text).join("\n"));
}

#[test]
#[ignore = "needs libclang"]
fn clangs_arguments_choose_what_the_header_declares() {
    let project = imported();
    let verify = |status| printed(project.tenon(&["verify", "spec", ZOO, "--", "-DZOO_WITH_AVIARY"]), status);
    assert!(verify(1).contains("`zoo_count_birds`"));
    assert!(import(&project, &["--", "-DZOO_WITH_AVIARY"]).contains("Added functions: count_birds."));
    verify(0);
}

#[test]
#[ignore = "needs libclang"]
fn a_spec_with_adapters_is_verified_too() {
    let project = Project::empty();
    let (spec, header) = (fixture("../../spec"), fixture("../../generated/include/ur_api.h"));
    let verify = |status| {
        printed(project.tenon(&["verify", spec.to_str().unwrap(), "ur_api.h", "--deny-warnings"]), status)
    };
    project.write("ur_api.h", std::fs::read(header).unwrap());
    verify(0);
    project.edit("ur_api.h", "urQueueFinish(\n    ur_queue_handle_t", "urQueueFinish(ur_event_handle_t");
    let text = verify(1);
    assert!(
        matches!(headlines(&text)[..], [only] if only.contains("`urQueueFinish`: the parameter `hQueue`")),
        "{text}"
    );
}

/// As an author would: a rename, facts, comments, another layout, a function moved and one removed.
fn edit_as_author(project: &Project) {
    edit_spec(project, "type: park,", "type: garden,");
    edit_spec(project, "park: park\n", "park: garden\n");
    edit_spec(
        project,
        "  park: { type: mut",
        "  # My own word for it.\n  garden: { c_name: zoo_garden, type: mut",
    );
    edit_spec(
        project,
        "{ type: string, todo: whether a NUL ends it }\n      length",
        "{ type: char, len: length } # Not ended.\n      length",
    );
    edit_spec(project, "  default_park: park\n", "  default_park: garden\n");
    edit_spec(
        project,
        "  cage_retain:\n    params:\n      cage: { type: cage, owns: retain }\n\n",
        "  # No retaining.\n",
    );
    edit_spec(
        project,
        "  cage_release:\n    params:\n      cage: { type: cage, owns: release }\n",
        "  # See mine.yml.\n",
    );
    let mine = "\u{feff}functions: { Drop: { c_name: zoo_cage_release, params: { it: { type: cage, owns: release } } } } # }";
    project.write("spec/sub/mine.yml", mine);
    for (path, text) in project.files("spec").into_iter().filter(|(_, text)| text.contains("cage_info:")) {
        project.write(&format!("spec/{}", path.display()), text.replace('\n', "\r\n"));
    }
    project.generate().unwrap();
}

#[test]
#[ignore = "needs libclang"]
fn importing_the_same_header_again_changes_no_byte() {
    let project = imported();
    let before = project.files("spec");
    assert!(import(&project, &[]).contains("Nothing is new"));
    assert_eq!(project.files("spec"), before);

    edit_as_author(&project);
    let before = project.files("spec");
    assert!(import(&project, &[]).contains("removed from the spec (see import.lock): zoo_cage_retain."));
    assert_eq!(project.files("spec"), before);
    assert_eq!(headlines(&verify(&project, 1)).len(), 1);
    project.write("spec/left-out.txt", project.read("spec/left-out.txt") + "zoo_*_retain: not needed\n");
    verify(&project, 0);
}

#[test]
#[ignore = "needs libclang"]
fn a_newer_header_adds_to_the_authors_files_and_tells_what_else_changed() {
    let project = imported();
    edit_as_author(&project);
    let before = project.files("spec");
    for (from, to) in [
        ("\"2.7.1\"", "\"2.8.0\"\n#define ZOO_MAX_CAGES 100"),
        ("#define ZOO_FOOD_FRUIT 3", "#define ZOO_FOOD_FRUIT 3\n#define ZOO_FOOD_NUTS 4"),
        ("ZOO_DIET_MEAT, ", "ZOO_DIET_MEAT, ZOO_DIET_BUGS, "),
        ("zoo_log(0, ", "zoo_log(1, "),
        ("(1 << 2)", "(1 << 5)"),
        ("    zoo_gates gates;", "    float height;\n    zoo_gates gates;\n    zoo_park *park;"),
        ("ZOO_API int zoo_park_close(zoo_park *);", "typedef struct { zoo_park *park; } zoo_map;"),
        ("ZOO_API void zoo_log(", "ZOO_API zoo_status zoo_drop(zoo_map *map);\nZOO_API void zoo_log("),
        ("zoo_cage_next(zoo_cage cage)", "zoo_cage_next(zoo_cage cage, int step)"),
    ] {
        project.edit(ZOO, from, to);
    }
    let text = import(&project, &[]);
    let mut changes = String::new();
    for (path, after) in project.files("spec").iter().filter(|(path, _)| !path.ends_with("import.lock")) {
        assert!(!before[path].contains('\r') || after.matches('\n').count() == after.matches("\r\n").count());
        let (mut old, mut new): (Vec<_>, Vec<_>) = (before[path].lines().collect(), after.lines().collect());
        new.retain(|line| old.iter().position(|other| other == line).map(|at| old.remove(at)).is_none());
        changes.extend(old.iter().map(|line| format!("{} -{line}\n", path.display())));
        changes.extend(new.iter().map(|line| format!("{} +{line}\n", path.display())));
    }
    let told = text.lines().take_while(|line| !line.starts_with("To do")).chain(headlines(&text));
    insta::assert_snapshot!(told.collect::<Vec<_>>().join("\n") + "\n\n" + &changes);
    assert_eq!(headlines(&verify(&project, 1)).len(), 3);
}
