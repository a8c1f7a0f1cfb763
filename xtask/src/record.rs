//! `cargo xtask record`: another release's headers, as `spec/releases/NAME.lock`.

use anyhow::{Context, Result, bail};
use serde_json::Value;
use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tenon_codegen::Generator;
use tenon_codegen::lock::{Constant, Lock, Record, Signature};
use tenon_testing::{output, root, target};

#[derive(clap::Args)]
pub struct Options {
    /// The release, such as oneapi-2026.0.
    name: String,
    /// Its ur_ddi.h; or, if it has none, its ur_api.h.
    header: PathBuf,
    /// With no ur_ddi.h: one of its adapters, so that the loader can recognise and refuse them.
    #[arg(long)]
    adapter: Option<PathBuf>,
}

const HEADING: &str =
    "# Another release's ABI, where it differs from the spec's. `cargo xtask record` wrote it.";

pub fn run(options: &Options) -> Result<()> {
    let header =
        options.header.canonicalize().with_context(|| format!("cannot read {}", options.header.display()))?;
    let mut lock = declarations(&header)?;
    measure(&header, &mut lock)?;
    take_tables(&mut lock);
    if let Some(adapter) = &options.adapter {
        let symbols = output(Command::new("nm").args(["--dynamic", "--defined-only"]).arg(adapter))?;
        let tables =
            symbols.split_whitespace().filter_map(|it| it.strip_prefix("urGet")?.split_once("ProcAddrTable"));
        lock.tables = tables.map(|(table, _)| (table.to_owned(), Vec::new())).collect();
    }
    let mut today = Generator::new(root().join("spec")).check()?.abi().clone();
    // A lock has no masks of flags, and the header has.
    today.constants.extend(declarations(&root().join("generated/include/ur_api.h"))?.constants);
    keep_differences(&mut lock, &today);
    let path = root().join(format!("spec/releases/{}.lock", options.name));
    fs::create_dir_all(root().join("spec/releases"))?;
    fs::write(&path, format!("{HEADING}\n{}", lock.to_text().split_once('\n').unwrap_or_default().1))?;
    println!("{}", path.display());
    Ok(())
}

fn clang(header: &Path) -> Command {
    let mut clang = Command::new("clang");
    clang
        .args(["-w", "-xc", "-std=c2x", "-include", "stdbool.h", "-include", "stdio.h", "-include"])
        .arg(header);
    clang.arg("-I").arg(header.with_file_name("..")).arg("-I").arg(header.with_file_name("."));
    clang
}

/// Everything that the header declares, with each number still zero.
fn declarations(header: &Path) -> Result<Lock> {
    let dump = output(clang(header).args(["-fsyntax-only", "-Xclang", "-ast-dump=json", "/dev/null"]))?;
    // A header has C's declarations, which is all that format 1 holds.
    let mut lock = Lock { format: 1, ..Lock::default() };
    for node in children(&serde_json::from_str(&dump)?, None).filter(|node| name(node).starts_with("ur")) {
        let (called, ty) = (name(node), spelt(node));
        match node["kind"].as_str().unwrap_or_default() {
            "FunctionDecl" if !called.ends_with("ProcAddrTable") => {
                let params =
                    children(node, Some("ParmVarDecl")).map(|param| (name(param), spelt(param))).collect();
                let returns = ty.split_once('(').unwrap_or_default().0.trim().to_owned();
                lock.functions.insert(called, Signature { since: None, returns, params });
            }
            "EnumDecl" => {
                let names = children(node, Some("EnumConstantDecl")).map(name);
                lock.enums.insert(
                    called,
                    names.filter(|name| !name.ends_with("_FORCE_UINT32")).map(|name| (name, 0)).collect(),
                );
            }
            "RecordDecl" if node["completeDefinition"] == true && !called.ends_with("_params_t") => {
                let fields =
                    children(node, Some("FieldDecl")).map(|field| (name(field), (0, spelt(field)))).collect();
                let section = if node["tagUsed"] == "union" { &mut lock.unions } else { &mut lock.structs };
                section.insert(called, Record { size: 0, fields });
            }
            "TypedefDecl" if ty == called || called.starts_with("ur_pfn") || called.ends_with("_flags_t") => {
            }
            "TypedefDecl" if ty == format!("{called}_ *") => _ = lock.handles.insert(called),
            "TypedefDecl" => match ty.split_once("(*)(") {
                Some((returns, params)) => {
                    let params =
                        params.trim_end_matches(')').split(", ").filter(|param| *param != "void").zip(0..);
                    let params = params.map(|(ty, place)| (format!("arg{place}"), ty.to_owned())).collect();
                    lock.callbacks.insert(
                        called,
                        Signature { since: None, returns: returns.trim().to_owned(), params },
                    );
                }
                None => _ = lock.aliases.insert(called, ty),
            },
            _ => {}
        }
    }
    for line in output(clang(header).args(["-dM", "-E", "/dev/null"]))?.lines() {
        if let [_, name, value] = line.split(' ').collect::<Vec<_>>()[..]
            && name.starts_with("UR_")
            && let Some(Ok(value)) = value.strip_prefix("0x").map(|digits| i64::from_str_radix(digits, 16))
        {
            lock.constants.insert(name.to_owned(), Constant::Integer(value));
        }
    }
    Ok(lock)
}

fn children<'a>(node: &'a Value, kind: Option<&'a str>) -> impl Iterator<Item = &'a Value> {
    node["inner"]
        .as_array()
        .into_iter()
        .flatten()
        .filter(move |child| kind.is_none_or(|kind| child["kind"] == kind))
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

/// Fills in values, sizes and offsets, from a program that prints them.
fn measure(header: &Path, lock: &mut Lock) -> Result<()> {
    let mut asked = Vec::new();
    for (name, record) in lock.structs.iter().chain(&lock.unions) {
        asked.push(format!("sizeof({name})"));
        asked.extend(record.fields.keys().map(|field| format!("offsetof({name}, {field})")));
    }
    asked.extend(lock.enums.values().flat_map(BTreeMap::keys).cloned());
    let mut source = String::from("int main(void) {\n");
    for expression in asked {
        writeln!(source, r#"printf("%lld\n", (long long){expression});"#)?;
    }
    let program = target().join("measure-release");
    fs::write(program.with_extension("c"), source + "}\n")?;
    output(clang(header).arg(program.with_extension("c")).arg("-o").arg(&program))?;
    let mut answers = output(&mut Command::new(program))?
        .lines()
        .map(str::parse)
        .collect::<Result<Vec<i64>, _>>()?
        .into_iter();
    for record in lock.structs.values_mut().chain(lock.unions.values_mut()) {
        let places =
            [&mut record.size].into_iter().chain(record.fields.values_mut().map(|(offset, _)| offset));
        places.zip(&mut answers).for_each(|(place, answer)| *place = answer as u64);
    }
    lock.enums
        .values_mut()
        .flat_map(BTreeMap::values_mut)
        .zip(answers)
        .for_each(|(place, answer)| *place = answer);

    let Some(ids) = lock.enums.remove("ur_function_t") else { bail!("the header has no ur_function_t") };
    for function in lock.functions.keys() {
        let enumerator = format!("UR_FUNCTION_{}", tenon_codegen::model::names::shouting(&function[2..]));
        let id = ids.get(&enumerator).with_context(|| format!("the header has no {enumerator}"))?;
        lock.function_ids.insert(function.clone(), *id as u32);
    }
    let bits = lock.enums.extract_if(.., |name, _| name.ends_with("_flag_t"));
    lock.flags = bits.map(|(name, values)| (name.replace("_flag_t", "_flags_t"), values)).collect();
    Ok(())
}

fn take_tables(lock: &mut Lock) {
    let tables: BTreeMap<_, _> =
        lock.structs.extract_if(.., |name, _| name.ends_with("_dditable_t")).collect();
    for (name, (_, ty)) in tables.get("ur_dditable_t").iter().flat_map(|whole| &whole.fields) {
        let slots =
            tables[ty].fields.values().map(|(_, pointer)| pointer.replacen("_pfn", "", 1).replace("_t", ""));
        lock.tables.insert(name.clone(), slots.collect());
    }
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
