use crate::project::{Project, fixture};
use tenon_codegen::Generator;
use tenon_codegen::coverage::{self, Row, Source};

const ADAPTER: &str = "
use kv_adapter::query::StoreInfo as Info;
kv_adapter::export!(Mine { Store: store::Store });
macro_rules! readers { () => { fn get() {} } }
impl api::Store for Mine {
    readers!();
    fn get_info() { match query { Info::KeyCount(reply) => reply.set(0) } }
}
impl Other for Mine { fn put() {} }
";

#[test]
fn methods_macros_objects_and_queries_are_read_from_the_source() {
    let (project, checked) =
        (Project::new(), Generator::new(fixture("../../examples/kv/spec")).check().unwrap());
    project.write("src/lib.rs", ADAPTER);
    let (api, sources) = (checked.api(), [Source::read(&project.path("src"), None).unwrap()]);
    let had = |rows: Vec<Row<'_>>| {
        rows.iter().filter(|row| row.has[0]).map(|row| row.name).collect::<Vec<_>>().join(" ")
    };
    let functions = "kvBackendGetLastError kvStoreRetain kvStoreRelease kvStoreGetInfo kvStoreGet";
    assert_eq!(had(coverage::functions(api, &sources)), functions);
    assert_eq!(had(coverage::queries(api, &sources)), "KV_STORE_INFO_KEY_COUNT");
    let put = api.functions.iter().find(|function| function.item.name == "StorePut").unwrap();
    let signature = coverage::signature(api, put).unwrap();
    assert!(
        signature.contains("fn put(store: &Ref<Self::Store>, key: &CStr, value: &[u8]) -> Result<()> {"),
        "{signature}"
    );
}
