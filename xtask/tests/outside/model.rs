//! A generator of someone else's, which has only the JSON model to go by.

mod needs_python {
    use crate::reader::Reader;
    use tenon_testing::{root, stage};

    #[test]
    #[ignore = "needs Python"]
    fn the_manuals_generator_gives_bindings_that_call_the_loader() {
        let mut reader = Reader::new();
        reader.export(&format!("TENON='{}'", root().display()));
        reader.export(&format!("TREE='{}'", stage(&["ur-loader", "ur-adapter-native-cpu"]).dir.display()));
        reader.follow("docs/model.md", str::to_owned, |_, _| false);
    }
}
