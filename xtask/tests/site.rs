//! `cargo xtask docs`

mod needs_mdbook {
    use std::fs;
    use std::path::Path;
    use std::process::Command;
    use tenon_testing::{output, root};

    fn docs() -> Command {
        let mut xtask = Command::new(env!("CARGO_BIN_EXE_xtask"));
        xtask.arg("docs");
        xtask
    }

    #[test]
    #[ignore = "needs mdBook"]
    fn the_site_has_every_page_and_no_broken_link_and_its_search_knows_the_reference() {
        let front = output(&mut docs()).unwrap();
        let site = Path::new(front.trim_end()).parent().unwrap();
        let files = |folder: &Path| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
        let index =
            files(site).find(|file| file.file_name().unwrap().to_string_lossy().starts_with("searchindex"));
        let index = fs::read_to_string(index.unwrap()).unwrap();
        for page in files(&root().join("docs")).filter(|file| file.extension().is_some_and(|end| end == "md"))
        {
            let page = page.strip_prefix(root()).unwrap().with_extension("html");
            assert!(index.contains(page.to_str().unwrap()), "{page:?}");
        }
        assert!(index.contains("generated/reference/enqueue_usm.html#urenqueueusmfill"));
        assert!(site.join("adapters/native-cpu/include/ur_native_cpu.h").is_file());
    }

    #[test]
    #[ignore = "needs mdBook"]
    fn each_broken_link_is_named() {
        let checkout = tempfile::tempdir().unwrap();
        for (page, text) in [
            (
                "README.md",
                "# Front\n[a](docs/one.md#part) [b](docs/one.md#gone) [c](docs/two.md) `<a href=\"d\">`",
            ),
            (
                "docs/one.md",
                "# One\n## Part\n[e](#part) [f](../main.c) ![g](g.png) [h](../../h) [i](https://example.com)",
            ),
            ("generated/reference/README.md", "# Reference\n[j](../../README.md)"),
            ("main.c", ""),
        ] {
            let page = checkout.path().join(page);
            fs::create_dir_all(page.parent().unwrap()).unwrap();
            fs::write(page, text).unwrap();
        }
        let error = output(docs().arg("--from").arg(checkout.path())).unwrap_err().to_string();
        let named: Vec<_> = error.lines().filter(|line| line.contains(".md: ")).collect();
        let broken = [
            "README.md: docs/one.md#gone",
            "README.md: docs/two.md",
            "docs/one.md: ../../h",
            "docs/one.md: g.png",
        ];
        assert_eq!(named, broken, "{error}");
    }
}
