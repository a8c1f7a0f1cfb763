//! Finding layers' libraries by the names that users give.

use super::discover::{listed_folders, own_folder, scan};
use super::layer::{Layer, LayerInterface};
use crate::env;
use crate::log::Logger;
use std::collections::BTreeMap;
use std::path::PathBuf;

/// The libraries called `lib<prefix>_layer_NAME.so` in the folders of `<PREFIX>_LAYERS_SEARCH_PATH` and beside the
/// loader. None is opened until it is asked for.
pub struct Catalog {
    api: &'static LayerInterface,
    folders: Vec<PathBuf>,
    /// The names of the layers that are part of the loader, which no library can take.
    built_in: Vec<&'static str>,
    libraries: BTreeMap<String, Vec<PathBuf>>,
}

impl LayerInterface {
    /// Whether two names mean one layer. Case does not matter, and either may start with `<prefix>_layer_`.
    pub fn is_same_name(&self, left: &str, right: &str) -> bool {
        let start = format!("{}_layer_", self.prefix).to_ascii_lowercase();
        let [left, right] = [left, right].map(str::to_ascii_lowercase);
        left.strip_prefix(&start).unwrap_or(&left) == right.strip_prefix(&start).unwrap_or(&right)
    }

    fn variable(&self, rest: &str) -> String {
        format!("{}_{rest}", self.prefix.to_ascii_uppercase())
    }
}

impl Catalog {
    /// `log` is told of each folder that cannot be read.
    pub fn new(api: &'static LayerInterface, built_in: &[&'static str], log: &Logger) -> Self {
        let mut folders = listed_folders(&api.variable("LAYERS_SEARCH_PATH"), log);
        folders.extend(own_folder());
        let mut libraries = scan(&folders, &format!("lib{}_layer_", api.prefix));
        libraries.retain(|name, _| !built_in.iter().any(|taken| api.is_same_name(name, taken)));
        Self { api, folders, built_in: built_in.to_vec(), libraries }
    }

    /// The names of all layers: those that are built in, and then the libraries'.
    pub fn names(&self) -> Vec<&str> {
        let mut names = self.built_in.clone();
        names.extend(self.libraries.keys().map(String::as_str));
        names
    }

    /// Opens the first library of this name, and adds it to `layers` unless it is among them.
    ///
    /// # Errors
    /// A message that names the layer and says why it cannot be had.
    ///
    /// # Safety
    /// A library with the name of a layer must be one, or export none of the API's names.
    pub unsafe fn add(&self, wanted: &str, layers: &mut Vec<Layer>) -> Result<(), String> {
        let Some((name, paths)) = self.libraries.iter().find(|(name, _)| self.api.is_same_name(name, wanted))
        else {
            return Err(self.describe_missing(wanted));
        };
        // SAFETY: the caller's promise.
        let layer = match unsafe { Layer::open(self.api, name, &paths[0]) } {
            Ok(layer) => layer,
            Err(reason) => {
                return Err(format!("the layer {name} ({}) cannot be used: {reason}", paths[0].display()));
            }
        };
        // A library has one table of what is below it, so in two places of the chain it would call itself.
        match layers.iter().find(|earlier| earlier.is_same(&layer)) {
            None => layers.push(layer),
            Some(earlier) if earlier.name() == name => {}
            Some(earlier) => {
                return Err(format!("the layer {name} is {} under another name", earlier.name()));
            }
        }
        Ok(())
    }

    fn describe_missing(&self, wanted: &str) -> String {
        let folders: Vec<_> = self.folders.iter().map(|folder| folder.to_string_lossy()).collect();
        let names = self.names();
        let known = if names.is_empty() { String::new() } else { format!("{}, and ", names.join(", ")) };
        format!(
            "there is no layer {wanted}; the layers are {known}any lib{}_layer_NAME.so in {} or in a folder that is added to {}",
            self.api.prefix,
            folders.join(", "),
            self.api.variable("LAYERS_SEARCH_PATH"),
        )
    }
}

/// The layers that `<PREFIX>_ENABLE_LAYERS` names, in its order. `log` is told of each that cannot be had.
///
/// # Safety
/// As for [`Catalog::add`].
pub unsafe fn enabled_layers(api: &'static LayerInterface, log: &Logger) -> Vec<Layer> {
    let (variable, mut layers) = (api.variable("ENABLE_LAYERS"), Vec::new());
    let names = env::list(&variable).inspect_err(|complaint| log.error(complaint)).unwrap_or_default();
    if names.is_empty() {
        return layers;
    }
    let catalog = Catalog::new(api, &[], log);
    for name in names {
        // SAFETY: the caller's promise.
        if let Err(complaint) = unsafe { catalog.add(&name.to_string_lossy(), &mut layers) } {
            log.error(format_args!("{variable}: {complaint}"));
        }
    }
    layers
}
