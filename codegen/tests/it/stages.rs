//! The generator's data goes one way, so no stage imports a later one.

use crate::project::fixture;
use std::fs;
use std::path::Path;
use syn::visit::Visit;

/// The modules of the crate's root. Each may name those in the rows above its own.
const ORDER: [&[&str]; 10] = [
    &["source"],
    &["model"],
    &["diagnostic", "read", "yaml_text", "error", "program", "scratch"],
    &["resolve"],
    &["check"],
    &["plan"],
    &["abi"],
    &["emit"],
    &["output", "coverage"],
    &["pipeline", "new_project", "import", "dist", "trace"],
];

/// These are no part of the stage that holds them: each is a command, which runs all the stages on a spec.
const COMMANDS: [&str; 2] = ["abi/diff/mod", "abi/releases/record/mod"];

/// It forwards the paths of an earlier release, and any module may export a name of it.
const FORWARDS: &str = "deprecated";

fn row(module: &str) -> usize {
    ORDER
        .iter()
        .position(|row| row.contains(&module))
        .unwrap_or_else(|| panic!("`{module}` has no place in the order"))
}

/// What a file's paths name in the crate's root. The tokens of a macro are no paths, so generated code does not count.
struct Names {
    /// How many `super`s lead from the current module to the root.
    depth: usize,
    found: Vec<String>,
}

impl Names {
    fn add(&mut self, path: &[String]) {
        let ups = path.iter().take_while(|part| *part == "super").count();
        let start = if path[0] == "crate" {
            1
        } else if ups == self.depth {
            ups
        } else {
            return;
        };
        self.found.extend(path.get(start).cloned());
    }
}

impl Visit<'_> for Names {
    fn visit_path(&mut self, path: &syn::Path) {
        self.add(&path.segments.iter().map(|part| part.ident.to_string()).collect::<Vec<_>>());
        syn::visit::visit_path(self, path);
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        paths(&item.tree).iter().for_each(|path| self.add(path));
    }

    fn visit_item_mod(&mut self, item: &syn::ItemMod) {
        self.depth += 1;
        syn::visit::visit_item_mod(self, item);
        self.depth -= 1;
    }
}

fn paths(tree: &syn::UseTree) -> Vec<Vec<String>> {
    match tree {
        syn::UseTree::Path(path) => {
            paths(&path.tree).into_iter().map(|rest| [vec![path.ident.to_string()], rest].concat()).collect()
        }
        syn::UseTree::Name(syn::UseName { ident }) | syn::UseTree::Rename(syn::UseRename { ident, .. }) => {
            vec![vec![ident.to_string()]]
        }
        syn::UseTree::Glob(_) => vec![vec!["*".to_owned()]],
        syn::UseTree::Group(group) => group.items.iter().flat_map(paths).collect(),
    }
}

fn names_in(text: &str, depth: usize) -> Vec<String> {
    let mut names = Names { depth, found: Vec::new() };
    names.visit_file(&syn::parse_file(text).unwrap());
    names.found
}

/// The module from which the crate's root exports `name`, or else `name` itself.
fn home(root: &syn::File, name: &str) -> String {
    let uses = root
        .items
        .iter()
        .filter_map(|item| if let syn::Item::Use(item) = item { Some(&item.tree) } else { None });
    let export = uses.flat_map(paths).find(|path| path.last().is_some_and(|last| last == name));
    export.map_or_else(|| name.to_owned(), |path| path[0].clone())
}

#[test]
fn no_stage_imports_a_later_one() {
    let src = fixture("../src");
    let root = syn::parse_file(&fs::read_to_string(src.join("lib.rs")).unwrap()).unwrap();
    let (mut backward, mut imports) = (Vec::new(), 0);
    for entry in walkdir::WalkDir::new(&src).sort_by_file_name() {
        let path = entry.unwrap().into_path();
        let module = path.strip_prefix(&src).unwrap().with_extension("");
        let parts: Vec<_> =
            module.iter().map(|part| part.to_str().unwrap()).filter(|part| *part != "mod").collect();
        if path.extension() != Some("rs".as_ref()) || ["lib", "bin", FORWARDS].contains(&parts[0]) {
            continue;
        }
        if COMMANDS.iter().any(|command| module == Path::new(command)) {
            continue;
        }
        for name in names_in(&fs::read_to_string(&path).unwrap(), parts.len()) {
            let used = home(&root, &name);
            imports += 1;
            if used != FORWARDS && row(&used) > row(parts[0]) {
                backward.push(format!("{} imports `{name}`", module.display()));
            }
        }
    }
    assert!(imports > 300, "only {imports} imports were seen");
    assert!(backward.is_empty(), "{backward:#?}");
}

#[test]
fn an_import_is_seen_however_it_is_written() {
    let text = "use crate::{emit::c, model}; use super::super::abi::*; use super::own;
        fn f() { crate::check::run(); quote!(crate::generated); }";
    assert_eq!(names_in(text, 2), ["emit", "model", "abi", "check"]);
}
