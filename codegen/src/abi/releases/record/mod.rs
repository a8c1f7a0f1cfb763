//! Writes `releases/NAME.lock` from the headers of another release.

mod clang;

use crate::abi::lock::{Lock, Signature};
use crate::emit::{self, File, Output, manifest::Runtime};
use crate::model::Api;
use crate::model::names::{macro_stem, shouting};
use crate::model::release::FOLDER;
use crate::output::{self, Plan};
use crate::{Error, Generator, program, scratch};
use clang::Header;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;

const HEADING: &str = "# Another release's ABI, where it differs from the spec's. `tenon record` wrote it.";

/// Which release to record, of an API that has adapters.
#[derive(Debug, clap::Args)]
pub struct Recording {
    /// What to call the release, such as 2.1.
    #[arg(value_parser = name)]
    pub name: String,
    /// Its PREFIX_ddi.h; or, if it has none, its PREFIX_api.h.
    #[arg(value_parser = file)]
    pub header: PathBuf,
    /// With no PREFIX_ddi.h: one of its adapters, so that the loader can recognise and refuse them.
    #[arg(long, value_parser = file)]
    pub adapter: Option<PathBuf>,
}

fn name(text: &str) -> Result<String, &'static str> {
    if super::is_name(text) { Ok(text.to_owned()) } else { Err(super::NAME_RULE) }
}

fn file(path: &str) -> std::io::Result<PathBuf> {
    std::fs::File::open(path).map(|_| path.into())
}

/// Records how `release` differs from the spec in the folder `spec`, and gives the file's path. It runs `clang`.
pub fn record(spec: &Path, release: &Recording) -> Result<PathBuf, Error> {
    name(&release.name).map_err(|rule| Error::Failed(rule.to_owned()))?;
    let checked = Generator::new(spec).check()?;
    let api = checked.api();
    if api.library.is_some() {
        let message = "only a loader serves other releases, and this API has a `library`: see `tenon verify`";
        return Err(Error::Failed(message.to_owned()));
    }
    let scratch = scratch::folder()?;

    let header = Header::new(&release.header, api)?;
    let mut lock = header.declarations()?;
    header.measure(&mut lock, scratch.path())?;
    take_ids(api, &mut lock)?;
    take_flags(&mut lock);
    take_tables(api, &mut lock);
    if let Some(adapter) = &release.adapter {
        lock.tables = table_names(api, adapter)?.into_iter().map(|table| (table, Vec::new())).collect();
    }

    // A lock has no masks of flags, and the header has.
    let mut today = checked.abi().clone();
    let ours = emit::render_for(api, Runtime::Generated, Some(&[Output::C]));
    Plan::new(scratch.path(), ours.files, &ours.selection)?.apply()?;
    let ours = scratch.path().join(format!("include/{}_api.h", api.prefix));
    today.constants.extend(Header::new(&ours, api)?.declarations()?.constants);
    keep_differences(&mut lock, &today);

    let path = spec.join(FOLDER).join(format!("{}.lock", release.name));
    let text = format!("{HEADING}\n{}", lock.to_text().split_once('\n').unwrap_or_default().1);
    output::write_file(File { path: path.clone(), text })?;
    Ok(path)
}

/// Moves the enum of function ids to its own section.
fn take_ids(api: &Api, lock: &mut Lock) -> Result<(), Error> {
    let lacks = |name: &str| Error::Failed(format!("the header has no `{name}`, so it is not of this API"));
    let id_enum = &api[api.function_enum].item.c_name;
    let ids = lock.enums.remove(id_enum).ok_or_else(|| lacks(id_enum))?;
    let todays = api[api.function_enum].as_enum().map_or(&[][..], |ids| &ids.values);
    for function in lock.functions.keys() {
        let enumerator = match api.functions.iter().position(|known| known.item.c_name == *function) {
            Some(index) if ids.contains_key(&todays[index].item.c_name) => todays[index].item.c_name.clone(),
            _ => format!("{}_{}", macro_stem(id_enum), shouting(&function[api.prefix.len()..])),
        };
        let id = ids.get(&enumerator).ok_or_else(|| lacks(&enumerator))?;
        lock.function_ids.insert(function.clone(), *id as u32);
    }
    Ok(())
}

/// A header declares a set of flags as an enum of its bits.
fn take_flags(lock: &mut Lock) {
    let bits = lock.enums.extract_if(.., |name, _| name.ends_with("_flag_t"));
    lock.flags = bits.map(|(name, values)| (name.replace("_flag_t", "_flags_t"), values)).collect();
}

/// Turns the structs of pointers to functions into tables.
fn take_tables(api: &Api, lock: &mut Lock) {
    let structs: BTreeMap<_, _> =
        lock.structs.extract_if(.., |name, _| name.ends_with("_dditable_t")).collect();
    let Some(whole) = structs.get(&api.whole_table_c_name()) else { return };
    for (name, (_, ty)) in &whole.fields {
        let mut slots = Vec::new();
        for (_, pointer) in structs.get(ty).iter().flat_map(|table| table.fields.values()) {
            slots.push(pointer.strip_suffix("_t").unwrap_or(pointer).replacen("_pfn", "", 1));
        }
        lock.tables.insert(name.clone(), slots);
    }
}

/// The tables whose getters the library `adapter` exports.
fn table_names(api: &Api, adapter: &Path) -> Result<Vec<String>, Error> {
    let mut nm = Command::new("nm");
    let symbols = program::output(nm.args(["--dynamic", "--defined-only"]).arg(adapter))?;
    let start = format!("{}Get", api.prefix);
    let getters =
        symbols.split_whitespace().filter_map(|it| it.strip_prefix(&start)?.split_once("ProcAddrTable"));
    Ok(getters.map(|(table, _)| table.to_owned()).collect())
}

fn keep_differences(lock: &mut Lock, today: &Lock) {
    let alike = |left: &Signature, right: &Signature| {
        left.returns == right.returns && left.params.values().eq(right.params.values())
    };
    lock.functions.retain(|name, then| today.functions.get(name).is_none_or(|now| !alike(then, now)));
    lock.callbacks.retain(|name, then| today.callbacks.get(name).is_none_or(|now| !alike(then, now)));
    lock.handles.retain(|name| !today.handles.contains(name));
    lock.aliases.retain(|name, then| today.aliases.get(name) != Some(then));
    lock.structs.retain(|name, then| today.structs.get(name) != Some(then));
    lock.unions.retain(|name, then| today.unions.get(name) != Some(then));
    lock.constants.retain(|name, then| today.constants.get(name) != Some(then));
    for (then, now) in [(&mut lock.enums, &today.enums), (&mut lock.flags, &today.flags)] {
        then.retain(|name, values| {
            values
                .retain(|enumerator, value| now.get(name).and_then(|now| now.get(enumerator)) != Some(value));
            !values.is_empty()
        });
    }
}
