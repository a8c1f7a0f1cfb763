//! From a library to an adapter, or to the reason why it is none.

use crate::log::{LOG, complain};
use crate::skipped::{SKIPPED, Skipped};
use crate::variables;
use std::path::Path;
use tenon_runtime::env::flag;
use tenon_runtime::loader::discover::unless_loaded;
use tenon_runtime::loader::{Adapter, Layout, Library};
use tenon_runtime::log::Level;
use ur_dispatch::DESCRIPTION;

/// What the name of each adapter's file starts with.
pub const PREFIX: &str = "libur_adapter_";

pub struct Loading {
    pub adapters: Vec<Adapter>,
    /// At which a library that is left out is logged.
    level: Level,
    layout: Option<&'static Layout>,
    binds_deep: bool,
}

impl Loading {
    pub fn new(level: Level) -> Self {
        SKIPPED.write().clear();
        let binds_deep = flag(variables::DEEP_BIND) == Some(true);
        Self { adapters: Vec::new(), level, layout: chosen_layout(), binds_deep }
    }

    /// Whether the library at `path` has become an adapter.
    pub fn load(&mut self, name: &str, path: &Path) -> bool {
        self.add(name, path, self.open(path))
    }

    pub fn open(&self, path: &Path) -> Result<Library, String> {
        // SAFETY: the user has named the library, or put it where adapters go.
        unsafe { Library::open(path, self.binds_deep) }
    }

    /// As [`Self::load`], for what has come of opening `path`.
    pub fn add(&mut self, name: &str, path: &Path, opened: Result<Library, String>) -> bool {
        match opened.and_then(|library| self.adapter_in(name, library)) {
            Ok(adapter) => {
                let layout = adapter.layout_names();
                LOG.info(format_args!("loaded adapter {name} from {}, layout {layout}", path.display()));
                self.adapters.push(adapter);
                true
            }
            Err(reason) => {
                self.skip(name, Some(path), reason);
                false
            }
        }
    }

    pub fn skip(&self, name: &str, path: Option<&Path>, reason: String) {
        let place = path.map(|path| format!(" ({})", path.display())).unwrap_or_default();
        LOG.log(self.level, format_args!("skipped adapter {name}{place}: {reason}"));
        SKIPPED.write().push(Skipped { name: name.to_owned(), path: path.map(Path::to_owned), reason });
    }

    fn adapter_in(&self, name: &str, library: Library) -> Result<Adapter, String> {
        // SAFETY: what an adapter exports under the API's names is the API's functions.
        let adapter = unsafe { Adapter::new(&DESCRIPTION, name, library, self.layout) }?;
        unless_loaded(adapter, &self.adapters)
    }
}

fn chosen_layout() -> Option<&'static Layout> {
    let name = std::env::var_os(variables::LAYOUT).filter(|name| !name.is_empty())?;
    let callable = || DESCRIPTION.layouts().filter(|layout| layout.is_callable());
    let chosen = callable().find(|layout| name == layout.name);
    if chosen.is_none() {
        let known = callable().map(|layout| layout.name).collect::<Vec<_>>().join(", ");
        complain(format_args!("{} is ignored: `{}` is none of {known}", variables::LAYOUT, name.display()));
    }
    chosen
}
