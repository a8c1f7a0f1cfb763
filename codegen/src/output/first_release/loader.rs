//! The loader that the release gave a project. It never ends its layers, so their reports are lost at exit.

use crate::Error;
use crate::emit::File;
use crate::model::Api;
use crate::output::{Plan, text_at, workspace};
use std::path::Path;

const RELEASED: &str = include_str!("loader.rs.txt");
const TODAYS: &str = include_str!("../../../../examples/kv/loader/src/lib.rs");

/// Adds to `plan` today's loader for the project in `root`, unless its user has changed the one that it has.
pub fn upgrade(plan: &mut Plan, api: &Api, root: &Path) -> Result<(), Error> {
    let path = workspace::shortened(&root.join("loader/src/lib.rs"));
    let Some(text) = text_at(&path)? else { return Ok(()) };
    let with_prefix = |example: &str| {
        example.replace("\r\n", "\n").replace("kv", &api.prefix).replace("KV", &api.prefix.to_uppercase())
    };
    if text == with_prefix(RELEASED) {
        plan.writes.push(File { path, text: with_prefix(TODAYS) });
    } else if text.contains("::install(") {
        plan.notes.push(format!(
            "`{}` starts its layers itself; for trace files and leak reports, call \
             `{}::install_from_environment(top, &Loader)` there instead",
            path.display(),
            api.crate_name("layers"),
        ));
    }
    Ok(())
}
