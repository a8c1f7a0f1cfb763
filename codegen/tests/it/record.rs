//! `tenon record`

mod needs_clang {
    use crate::project::Project;

    #[test]
    #[ignore = "needs clang"]
    fn a_release_is_recorded_where_it_differs_and_gets_a_package_to_translate_it() {
        let project = Project::of_format_1();
        assert!(project.tenon(&["generate", "spec", "--out", "then", "--only", "c"]).status.success());
        project.edit("spec/store.yml", "      pKey: string\n", "      pKey: string\n      seconds: u32\n");
        project.edit("spec/store.yml", "WRITE_ONCE: { bit: 0", "WRITE_ONCE: { bit: 1");
        assert!(project.tenon(&["generate", "spec", "--out", "now", "--allow-breaking"]).status.success());

        let recorded = project.tenon(&["record", "0.9", "then/include/kv_ddi.h"]);
        assert_eq!(recorded.stdout, b"spec/releases/0.9.lock\n", "{recorded:?}");
        let lock = project.read("spec/releases/0.9.lock");
        let signatures: Vec<_> = lock.lines().filter(|line| line.contains("returns: ")).collect();
        assert!(
            matches!(signatures[..], [put] if put.contains("kvStorePut") && !put.contains("seconds")),
            "{lock}"
        );
        assert!(
            lock.contains("KV_STORE_FLAG_WRITE_ONCE: 1\n") && lock.contains("  Store: [kvStoreCreate, "),
            "{lock}"
        );
        project.generate().unwrap();
        assert!(project.read("generated/release-0-9/src/translate.rs").contains("fn store_put"));

        project.write("other.h", "int kvOther(void);");
        let refused = project.tenon(&["record", "0.9", "other.h"]);
        assert!(String::from_utf8_lossy(&refused.stderr).contains("the header has no `kv_function_t`"));
        assert_eq!(project.read("spec/releases/0.9.lock"), lock);
    }
}
