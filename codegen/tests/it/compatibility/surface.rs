//! What the source of a caller or an adapter can name, read from the generated code itself.
//!
//! It owes nothing to the lock, so it shows a break that the lock has overlooked.

use quote::ToTokens;
use std::collections::BTreeSet;
use syn::{Attribute, Fields, ImplItem, Item, TraitItem, Visibility};
use tenon_codegen::Checked;

/// One line for each thing, after its package and whatever holds it.
pub struct Surface(BTreeSet<String>);

impl Surface {
    pub fn of(checked: &Checked) -> Self {
        let mut surface = Self(BTreeSet::new());
        for file in checked.render() {
            let path = file.path.to_str().unwrap();
            let package = path.split('/').next().unwrap();
            // Only the `export!` macro names what is in that module.
            if ["api", "adapter"].contains(&package)
                && path.ends_with(".rs")
                && !path.ends_with("/src/export.rs")
            {
                syn::parse_file(&file.text)
                    .unwrap()
                    .items
                    .iter()
                    .for_each(|item| surface.rust(package, item));
            } else if path.ends_with("/objects.py") || path.ends_with("/enums.py") {
                surface.python(&file.text);
            } else if path.ends_with(".hpp") {
                surface.cpp(&file.text);
            }
        }
        surface
    }

    pub fn lost_in(&self, later: &Self) -> Vec<String> {
        // A call that is no longer `unsafe` still compiles.
        let is_safe_now = |line: &str| later.0.contains(&line.replacen("unsafe fn ", "fn ", 1));
        // Python's name for a function that has a `todo` is not frozen.
        let is_finished_now = |line: &str| later.0.contains(&line.replacen("defunsafe_", "def", 1));
        self.0
            .difference(&later.0)
            .filter(|line| !is_safe_now(line) && !is_finished_now(line))
            .cloned()
            .collect()
    }

    /// Whether one line has all of `parts`.
    pub fn has(&self, parts: &[&str]) -> bool {
        self.0.iter().any(|line| parts.iter().all(|part| line.contains(part)))
    }

    fn rust(&mut self, package: &str, item: &Item) {
        let mut add = |line: String| self.0.insert(format!("{package}: {line}"));
        match item {
            Item::Const(it) if is_public(&it.vis) => _ = add(format!("{} = {}", it.ident, text(&it.expr))),
            Item::Type(it) if is_public(&it.vis) => _ = add(format!("{} = {}", it.ident, text(&it.ty))),
            Item::Fn(it) if is_public(&it.vis) => _ = add(text(&it.sig) + &c_name(&it.attrs)),
            Item::Struct(it) if is_public(&it.vis) => {
                add(format!("struct {}{} {}", it.ident, text(&it.generics), fields(&it.fields)));
            }
            Item::Enum(it) if is_public(&it.vis) => {
                for variant in &it.variants {
                    add(format!(
                        "{}{}::{} {}",
                        it.ident,
                        text(&it.generics),
                        variant.ident,
                        fields(&variant.fields)
                    ));
                }
            }
            Item::Trait(it) => {
                for member in &it.items {
                    match member {
                        TraitItem::Fn(method) => _ = add(format!("{}: {}", it.ident, text(&method.sig))),
                        TraitItem::Type(ty) => _ = add(format!("{}: type {}", it.ident, ty.ident)),
                        _ => {}
                    }
                }
            }
            Item::Impl(it) => {
                for member in &it.items {
                    if let ImplItem::Fn(method) = member
                        && is_public(&method.vis)
                    {
                        add(format!("{}: {}{}", text(&it.self_ty), text(&method.sig), c_name(&method.attrs)));
                    }
                }
            }
            // It names the functions that copy and drop a handle.
            Item::Macro(it) if it.mac.path.is_ident("handle") => _ = add(text(&it.mac.tokens)),
            _ => {}
        }
    }

    /// The name of each class and enum, and of each of their members.
    fn cpp(&mut self, header: &str) {
        let mut owner = String::new();
        for line in header.lines() {
            let line = match (line.split_once("_HPP_DEPRECATED("), line.rsplit_once("\") ")) {
                (Some((before, _)), Some((_, after))) => {
                    format!(
                        "{}{after}",
                        before.trim_end_matches(|c: char| c.is_ascii_uppercase() || c.is_ascii_digit())
                    )
                }
                _ => line.to_owned(),
            };
            let name = line.split(['(', '=', ';']).next().unwrap().split(" : ").next().unwrap();
            let name = name.split_whitespace().last().unwrap_or_default();
            if (line.starts_with("class ") || line.starts_with("enum class ")) && line.ends_with('{') {
                owner = name.to_owned();
                self.0.insert(format!("c++: {owner}"));
            } else if line.starts_with("};") {
                owner.clear();
            }
            let is_member =
                line.strip_prefix("    ").is_some_and(|rest| rest.starts_with(char::is_alphanumeric));
            if is_member && !owner.is_empty() {
                self.0.insert(format!("c++: {owner}::{name}"));
            }
        }
    }

    fn python(&mut self, module: &str) {
        let (mut class, mut lines) = ("", module.lines());
        let mut is_doc = false;
        while let Some(line) = lines.next() {
            let was_doc = is_doc;
            is_doc ^= line.matches(r#"""""#).count() % 2 == 1;
            if was_doc || line.trim_start().starts_with('"') {
                continue;
            }
            if line.starts_with(|c: char| c.is_ascii_alphabetic()) {
                class = if line.starts_with("class ") { line } else { "" };
            }
            let mut line = line.trim().to_owned();
            if line.starts_with("def ") {
                while !line.ends_with(':') {
                    line += lines.next().unwrap().trim();
                }
                self.0.insert(format!("python: {class} {}", without_chain(&line)));
            } else if line.contains(" = ") && line.starts_with(|c: char| c.is_ascii_uppercase()) {
                let name = line.split(" = ").next().unwrap();
                self.0.insert(format!("python: {class} {name}"));
            }
        }
    }
}

/// A `def` on one line. Its last parameter, `chain`, gains a type with each struct that extends this one.
fn without_chain(def: &str) -> String {
    let (head, returned) = def.rsplit_once(") -> ").unwrap();
    let head = head.split("chain: Sequence[").next().unwrap().replace(' ', "");
    format!("{}) -> {returned}", head.trim_end_matches([',', '*']))
}

fn text(tokens: &impl ToTokens) -> String {
    // A signature ends with a comma only if it takes several lines.
    tokens.to_token_stream().to_string().replace(" ,)", ")").replace(" , >", " >")
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn fields(fields: &Fields) -> String {
    let each = fields.iter().map(|field| format!("{} {}", text(&field.ident), text(&field.ty)));
    each.collect::<Vec<_>>().join(", ")
}

/// The function or the query that a method stands for.
fn c_name(attributes: &[Attribute]) -> String {
    attributes.iter().map(text).find(|attribute| attribute.starts_with("# [doc (alias")).unwrap_or_default()
}
