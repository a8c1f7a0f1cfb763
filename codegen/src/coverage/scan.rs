//! What an adapter's Rust source defines.

use proc_macro2::{TokenStream, TokenTree};
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::Path;
use syn::visit::{self, Visit};
use syn::{ImplItem, UseTree};

#[derive(Debug, Default)]
pub struct Source {
    /// Each trait with one of its methods.
    pub(super) methods: BTreeSet<(String, String)>,
    /// The kinds of handle that `export!` is given.
    pub(super) objects: BTreeSet<String>,
    /// Each enum with a variant that some pattern takes apart.
    pub(super) variants: BTreeSet<(String, String)>,
}

#[derive(Default)]
struct Scanner {
    source: Source,
    /// The functions that each `macro_rules!` defines.
    macros: BTreeMap<String, Vec<String>>,
    /// Each trait with a macro that is called in its `impl`.
    calls: Vec<(String, String)>,
    /// Each trait that has an `impl`, even an empty one.
    traits: BTreeSet<String>,
    /// Each trait with a method that a base has for it.
    base_methods: Vec<(String, String)>,
    names_a_base: bool,
    /// The last two segments of what each imported name stands for.
    imports: BTreeMap<String, (String, String)>,
}

impl Source {
    /// Reads the files below `folder`. `library` has the base or the macros that may write methods for it, and the
    /// answers that it falls back on.
    pub fn read(folder: &Path, library: Option<&Path>) -> io::Result<Self> {
        let mut scanner = Scanner::default();
        if let Some(library) = library {
            scanner.read(library)?;
            (scanner.source.methods, scanner.calls, scanner.traits) = Default::default();
        }
        scanner.read(folder)?;
        for (of_trait, name) in &scanner.calls {
            let methods = scanner.macros.get(name).into_iter().flatten();
            scanner.source.methods.extend(methods.map(|method| (of_trait.clone(), method.clone())));
        }
        if scanner.names_a_base {
            let inherited =
                scanner.base_methods.into_iter().filter(|(of_trait, _)| scanner.traits.contains(of_trait));
            scanner.source.methods.extend(inherited);
        }
        Ok(scanner.source)
    }

    pub fn is_adapter(&self) -> bool {
        !self.objects.is_empty()
    }
}

impl Scanner {
    fn read(&mut self, folder: &Path) -> io::Result<()> {
        for entry in walkdir::WalkDir::new(folder) {
            let path = entry?.into_path();
            if path.extension().is_some_and(|extension| extension == "rs") {
                let parsed = syn::parse_file(&std::fs::read_to_string(&path)?);
                self.imports.clear();
                self.visit_file(
                    &parsed.map_err(|error| io::Error::other(format!("{}: {error}", path.display())))?,
                );
            }
        }
        Ok(())
    }

    fn import(&mut self, parent: &str, tree: &UseTree) {
        let (name, alias) = match tree {
            UseTree::Path(path) => return self.import(&path.ident.to_string(), &path.tree),
            UseTree::Group(group) => return group.items.iter().for_each(|tree| self.import(parent, tree)),
            UseTree::Name(name) => (&name.ident, &name.ident),
            UseTree::Rename(rename) => (&rename.ident, &rename.rename),
            UseTree::Glob(_) => return,
        };
        self.imports.insert(alias.to_string(), (parent.to_owned(), name.to_string()));
    }
}

fn last(path: &syn::Path) -> String {
    path.segments.last().map(|segment| segment.ident.to_string()).unwrap_or_default()
}

/// Each identifier, at any depth, that `is_wanted` accepts with the tokens before and after it.
fn identifiers(tokens: TokenStream, is_wanted: fn(&str, &str) -> bool) -> Vec<String> {
    let trees: Vec<_> = tokens.into_iter().collect();
    let text = |index: usize| trees.get(index).map(ToString::to_string).unwrap_or_default();
    let of_tree = |(index, tree): (usize, &TokenTree)| match tree {
        TokenTree::Group(group) => identifiers(group.stream(), is_wanted),
        TokenTree::Ident(name) if is_wanted(&text(index.wrapping_sub(1)), &text(index + 1)) => {
            vec![name.to_string()]
        }
        _ => Vec::new(),
    };
    trees.iter().enumerate().flat_map(of_tree).collect()
}

impl Visit<'_> for Scanner {
    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import("", &item.tree);
    }

    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        let tokens = item.mac.tokens.clone();
        if let Some(name) = &item.ident {
            self.macros.insert(name.to_string(), identifiers(tokens, |before, _| before == "fn"));
        } else if last(&item.mac.path) == "export" {
            // The adapter's name is followed by its base, if it has one, and then by its objects in braces.
            let trees: Vec<_> = tokens.into_iter().collect();
            self.names_a_base = trees.len() > 2;
            let objects = trees.last().cloned().into_iter().collect();
            let is_kind = |before: &str, after: &str| ["", ","].contains(&before) && after == ":";
            self.source.objects.extend(identifiers(objects, is_kind));
        }
    }

    fn visit_item_impl(&mut self, item: &syn::ItemImpl) {
        if let Some((of_trait, _)) = &item.trait_ {
            let is_base = of_trait.segments.iter().any(|segment| segment.ident == "base");
            self.traits.insert(last(of_trait));
            for member in &item.items {
                match member {
                    ImplItem::Fn(method) if is_base => {
                        self.base_methods.push((last(of_trait), method.sig.ident.to_string()));
                    }
                    ImplItem::Fn(method) => {
                        _ = self.source.methods.insert((last(of_trait), method.sig.ident.to_string()))
                    }
                    ImplItem::Macro(call) => self.calls.push((last(of_trait), last(&call.mac.path))),
                    _ => {}
                }
            }
        }
        visit::visit_item_impl(self, item);
    }

    fn visit_pat_tuple_struct(&mut self, pattern: &syn::PatTupleStruct) {
        let variant = last(&pattern.path);
        let found = match pattern.path.segments.iter().nth_back(1).map(|segment| segment.ident.to_string()) {
            Some(owner) => Some((self.imports.get(&owner).map_or(owner.clone(), |it| it.1.clone()), variant)),
            None => self.imports.get(&variant).cloned(),
        };
        self.source.variants.extend(found);
        visit::visit_pat_tuple_struct(self, pattern);
    }
}
