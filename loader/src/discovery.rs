//! Which adapters are loaded, and why the others are not.

use crate::selector::{BACKENDS, Selector};
use crate::{LOG, complain, list, oneapi, variables};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use tenon_runtime::env::flag;
use tenon_runtime::loader::discover::{MOCK, adapter_name, scan};
use tenon_runtime::loader::{Adapter, Layout, Library, own_path};
use tenon_runtime::log::Level;
use ur_dispatch::DESCRIPTION;

const PREFIX: &str = "libur_adapter_";
const NATIVE_CPU: &str = "native_cpu";
/// Intel has two adapters for Level Zero. Each knows which GPUs to leave to the other.
const SECOND_LEVEL_ZERO: &str = "level_zero_v2";

/// What the last init left out.
pub static SKIPPED: Mutex<Vec<Skipped>> = Mutex::new(Vec::new());

#[derive(Clone)]
pub struct Skipped {
    pub name: String,
    pub path: Option<PathBuf>,
    pub reason: String,
}

/// Every adapter that the environment asks for or allows, in load order.
pub fn adapters() -> Vec<Adapter> {
    let search = Search::new();
    match forced() {
        Some(paths) => search.load_each(paths),
        None => search.load_found(),
    }
}

pub fn mock() -> Vec<Adapter> {
    let search = Search::new();
    let paths = scan(&search.folders, PREFIX).remove(MOCK).unwrap_or_default();
    search.load_first(MOCK, &paths).into_iter().collect()
}

/// The libraries that take the place of a search. A loader is not one: a list names this one to make it
/// another loader's adapter.
fn forced() -> Option<Vec<PathBuf>> {
    let paths = [variables::OWN_FORCE_LOAD, variables::FORCE_LOAD].into_iter().map(|variable| {
        let paths = list(variable).into_iter().map(PathBuf::from);
        paths.filter(|path| !path.ends_with(oneapi::SONAME)).collect::<Vec<_>>()
    });
    paths.into_iter().find(|paths| !paths.is_empty())
}

struct Search {
    folders: Vec<PathBuf>,
    /// The `lib` folder of Intel's runtime, if the program uses one.
    oneapi: Option<PathBuf>,
    layout: Option<&'static Layout>,
}

impl Search {
    fn new() -> Self {
        SKIPPED.lock().clear();
        let oneapi = oneapi::folder();
        let own = own_path().and_then(|path| Some(path.parent()?.to_owned()));
        let listed = list(variables::SEARCH_PATH).into_iter().map(PathBuf::from);
        let folders = listed.chain(oneapi.clone()).chain(own).collect();
        Self { folders, oneapi, layout: chosen_layout() }
    }

    fn load_each(&self, paths: Vec<PathBuf>) -> Vec<Adapter> {
        let mut seen = Vec::new();
        let load = |path: PathBuf| {
            let file_name = path.file_name().unwrap_or_default().to_string_lossy();
            let name = adapter_name(&path, PREFIX).unwrap_or(&file_name);
            match path.canonicalize() {
                Ok(real) if seen.contains(&real) => None,
                Ok(real) => {
                    seen.push(real);
                    // With a folder in it, so that the system does not search for it.
                    self.load(name, &std::path::absolute(&path).ok()?, Level::Warning)
                }
                Err(error) => skip(name, Some(&path), error.to_string(), Level::Warning),
            }
        };
        paths.into_iter().filter_map(load).collect()
    }

    fn load_found(&self) -> Vec<Adapter> {
        let mut found: BTreeMap<_, _> = scan(&self.folders, PREFIX);
        found.remove(MOCK);
        for name in BACKENDS.iter().map(|(name, _)| *name).chain([SECOND_LEVEL_ZERO]) {
            found.entry(name.to_owned()).or_default();
        }
        // A selector that is malformed rules nothing out here, and is reported where it is applied.
        let selector = Selector::from_environment(|name| found.contains_key(name)).unwrap_or_default();
        let load = |(name, paths): (&String, &Vec<PathBuf>)| match self.objection(name, &selector) {
            Some(reason) if name != SECOND_LEVEL_ZERO || !paths.is_empty() => {
                skip(name, None, reason, Level::Info)
            }
            Some(_) => None,
            None => self.load_first(name, paths),
        };
        found.iter().filter_map(load).collect()
    }

    /// Why a library of this name should not even be opened.
    fn objection(&self, name: &str, selector: &Selector) -> Option<String> {
        let backend = if name == SECOND_LEVEL_ZERO { "level_zero" } else { name };
        // The name of any other library does not say which backend it has.
        let is_backend = BACKENDS.iter().any(|(known, _)| *known == backend);
        if is_backend && flag(variables::PRELOAD_FILTER) != Some(false) && !selector.may_select(backend) {
            return Some(format!("{} rules it out", variables::SELECTOR));
        }
        (name == NATIVE_CPU && self.oneapi.is_some() && !selector.names(name))
            .then(|| format!("a oneAPI program gets it only if {} names it", variables::SELECTOR))
    }

    /// The first usable one of `paths`, or else what the system's search finds.
    fn load_first(&self, name: &str, paths: &[PathBuf]) -> Option<Adapter> {
        if let Some(adapter) = paths.iter().find_map(|path| self.load(name, path, Level::Info)) {
            return Some(adapter);
        }
        if let Some(loader) =
            self.oneapi.as_deref().filter(|_| name == "opencl").and_then(oneapi::other_loader)
        {
            return self.place(name, &loader, oneapi::open_for_opencl(&loader), Level::Info);
        }
        if !paths.is_empty() {
            return None;
        }
        let soname = PathBuf::from(format!("{PREFIX}{name}.so.0"));
        match self.open(&soname) {
            Err(error) if error.starts_with(&format!("{}: cannot open", soname.display())) => {
                let folders: Vec<_> = self.folders.iter().map(|folder| folder.to_string_lossy()).collect();
                let reason = format!(
                    "there is no {} in {} or on the system's path",
                    soname.display(),
                    folders.join(", ")
                );
                (name != SECOND_LEVEL_ZERO).then(|| skip(name, None, reason, Level::Info))?
            }
            opened => self.place(name, &soname, opened, Level::Info),
        }
    }

    fn load(&self, name: &str, path: &Path, level: Level) -> Option<Adapter> {
        self.place(name, path, self.open(path), level)
    }

    fn open(&self, path: &Path) -> Result<Library, String> {
        // SAFETY: the user has named the library, or put it where adapters go.
        unsafe { Library::open(path, flag(variables::DEEP_BIND) == Some(true)) }
    }

    fn place(
        &self,
        name: &str,
        path: &Path,
        library: Result<Library, String>,
        level: Level,
    ) -> Option<Adapter> {
        // SAFETY: what an adapter exports under the API's names is the API's functions.
        match library.and_then(|library| unsafe { Adapter::new(&DESCRIPTION, name, library, self.layout) }) {
            Ok(adapter) => {
                LOG.info(format_args!(
                    "loaded adapter {name} from {}, layout {}",
                    path.display(),
                    adapter.layout_names()
                ));
                Some(adapter)
            }
            Err(reason) => skip(name, Some(path), reason, level),
        }
    }
}

fn skip(name: &str, path: Option<&Path>, reason: String, level: Level) -> Option<Adapter> {
    let place = path.map(|path| format!(" ({})", path.display())).unwrap_or_default();
    LOG.log(level, format_args!("skipped adapter {name}{place}: {reason}"));
    SKIPPED.lock().push(Skipped { name: name.to_owned(), path: path.map(Path::to_owned), reason });
    None
}

fn chosen_layout() -> Option<&'static Layout> {
    let name = std::env::var_os(variables::LAYOUT).filter(|name| !name.is_empty())?;
    let callable = || DESCRIPTION.layouts().filter(|layout| layout.is_callable());
    let chosen = callable().find(|layout| name == layout.name);
    if chosen.is_none() {
        let known: Vec<_> = callable().map(|layout| layout.name).collect();
        complain(format_args!(
            "{} is ignored: `{}` is none of {}",
            variables::LAYOUT,
            name.display(),
            known.join(", ")
        ));
    }
    chosen
}
