//! What a release's header declares, as the command `clang` tells it.

use crate::abi::lock::{Constant, Lock, Record, Signature};
use crate::model::Api;
use crate::{Error, program};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Header<'a> {
    path: PathBuf,
    prefix: &'a str,
}

impl<'a> Header<'a> {
    pub fn new(path: &Path, api: &'a Api) -> Result<Self, Error> {
        let path = path.canonicalize().map_err(|cause| Error::Read { path: path.to_owned(), cause })?;
        Ok(Self { path, prefix: &api.prefix })
    }

    fn clang(&self) -> Command {
        let mut clang = Command::new("clang");
        clang.args(["-w", "-xc", "-std=c2x", "-include", "stdbool.h", "-include", "stdio.h"]);
        clang.arg("-include").arg(&self.path);
        clang.arg("-I").arg(self.path.with_file_name("..")).arg("-I").arg(self.path.with_file_name("."));
        clang
    }

    /// All that it declares with the API's prefix. Values, sizes and offsets are still zero.
    pub fn declarations(&self) -> Result<Lock, Error> {
        let dump =
            program::output(self.clang().args(["-fsyntax-only", "-Xclang", "-ast-dump=json", "/dev/null"]))?;
        let tree: Value = serde_json::from_str(&dump)
            .map_err(|fault| Error::Failed(format!("cannot read what `clang` has printed: {fault}")))?;
        // A header has C's declarations, which is all that format 1 holds.
        let mut lock = Lock { format: 1, ..Lock::default() };
        for node in children(&tree).filter(|node| self.is_of_api(&name(node))) {
            add(node, &mut lock);
        }
        self.add_masks(&mut lock)?;
        Ok(lock)
    }

    /// With the prefix `re`, `remove` is the C library's and `reStart` the API's.
    fn is_of_api(&self, name: &str) -> bool {
        let Some(rest) = name.strip_prefix(self.prefix) else { return false };
        let is_machinery = rest.ends_with("ProcAddrTable")
            || ["_pfn", "_tenon_", "Tenon"].iter().any(|start| rest.starts_with(start));
        rest.starts_with(|c: char| c == '_' || c.is_ascii_uppercase()) && !is_machinery
    }

    /// The macros that are a number in hexadecimal, as the masks of flags are.
    fn add_masks(&self, lock: &mut Lock) -> Result<(), Error> {
        let start = format!("{}_", self.prefix.to_ascii_uppercase());
        for line in program::output(self.clang().args(["-dM", "-E", "/dev/null"]))?.lines() {
            if let [_, name, value] = line.split(' ').collect::<Vec<_>>()[..]
                && name.starts_with(&start)
                && let Some(Ok(value)) =
                    value.strip_prefix("0x").map(|digits| i64::from_str_radix(digits, 16))
            {
                lock.constants.insert(name.to_owned(), Constant::Integer(value));
            }
        }
        Ok(())
    }

    /// Fills in values, sizes and offsets, from a program in the folder `scratch` that prints them.
    pub fn measure(&self, lock: &mut Lock, scratch: &Path) -> Result<(), Error> {
        let mut asked = Vec::new();
        for (name, record) in lock.structs.iter().chain(&lock.unions) {
            asked.push(format!("sizeof({name})"));
            asked.extend(record.fields.keys().map(|field| format!("__builtin_offsetof({name}, {field})")));
        }
        asked.extend(lock.enums.values().flat_map(BTreeMap::keys).cloned());
        let prints: String =
            asked.iter().map(|it| format!("printf(\"%lld\\n\", (long long){it});\n")).collect();

        let (source, built) = (scratch.join("measure.c"), scratch.join("measure"));
        fs::write(&source, format!("int main(void) {{\n{prints}}}\n"))
            .map_err(|cause| Error::Write { path: source.clone(), cause })?;
        program::output(self.clang().arg(&source).arg("-o").arg(&built))?;
        let printed = program::output(&mut Command::new(built))?;

        let mut answers = printed.lines().map(|line| line.parse::<i64>().expect("it prints only numbers"));
        let mut next = || answers.next().expect("it prints one for each question");
        for record in lock.structs.values_mut().chain(lock.unions.values_mut()) {
            record.size = next() as u64;
            record.fields.values_mut().for_each(|(offset, _)| *offset = next() as u64);
        }
        lock.enums.values_mut().flat_map(BTreeMap::values_mut).for_each(|value| *value = next());
        Ok(())
    }
}

fn add(node: &Value, lock: &mut Lock) {
    let (called, ty) = (name(node), spelt(node));
    match node["kind"].as_str().unwrap_or_default() {
        "FunctionDecl" => {
            let params = of_kind(node, "ParmVarDecl").map(|param| (name(param), spelt(param))).collect();
            let returns = ty.split_once('(').unwrap_or_default().0.trim().to_owned();
            lock.functions.insert(called, Signature { since: None, returns, params });
        }
        "EnumDecl" => {
            let names = of_kind(node, "EnumConstantDecl").map(name);
            let values = names.filter(|name| !name.ends_with("_FORCE_UINT32")).map(|name| (name, 0));
            lock.enums.insert(called, values.collect());
        }
        "RecordDecl" if node["completeDefinition"] == true && !called.ends_with("_params_t") => {
            let fields = of_kind(node, "FieldDecl").map(|field| (name(field), (0, spelt(field)))).collect();
            let section = if node["tagUsed"] == "union" { &mut lock.unions } else { &mut lock.structs };
            section.insert(called, Record { size: 0, fields });
        }
        "TypedefDecl" if ty == called || called.ends_with("_flags_t") => {}
        "TypedefDecl" if ty == format!("{called}_ *") => _ = lock.handles.insert(called),
        "TypedefDecl" => match ty.split_once("(*)(") {
            Some((returns, params)) => _ = lock.callbacks.insert(called, callback(returns, params)),
            None => _ = lock.aliases.insert(called, ty),
        },
        _ => {}
    }
}

/// From the two halves of a type such as `void (*)(int, char *)`, which names no parameter.
fn callback(returns: &str, params: &str) -> Signature {
    let types = params.trim_end_matches(')').split(", ").filter(|ty| *ty != "void");
    let params = types.enumerate().map(|(place, ty)| (format!("arg{place}"), ty.to_owned())).collect();
    Signature { since: None, returns: returns.trim().to_owned(), params }
}

fn children(node: &Value) -> impl Iterator<Item = &Value> {
    node["inner"].as_array().into_iter().flatten()
}

fn of_kind<'a>(node: &'a Value, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    children(node).filter(move |child| child["kind"] == kind)
}

fn name(node: &Value) -> String {
    node["name"].as_str().unwrap_or_default().to_owned()
}

/// A node's type, as a lock spells it.
fn spelt(node: &Value) -> String {
    let ty =
        node["type"]["qualType"].as_str().unwrap_or_default().replace("_Bool", "bool").replace('[', " [");
    let ty = ["struct ", "union ", "enum "].iter().fold(ty, |ty, keyword| ty.replace(keyword, ""));
    let outermost =
        if ty.contains(['*', '[']) { ty.strip_suffix("const") } else { ty.strip_prefix("const ") };
    outermost.unwrap_or(&ty).to_owned()
}
