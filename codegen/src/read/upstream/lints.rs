//! Slips that upstream's generator would take too, and turn into a name that nobody meant.

use super::SpecFile;
use super::document::{Document, Kind};
use crate::diagnostic::Diagnostics;
use crate::model::names;
use std::collections::HashMap;

pub fn check(files: &[SpecFile], diagnostics: &mut Diagnostics) {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for class in files.iter().flat_map(|file| &file.documents).filter_map(|it| it.class.as_ref()) {
        *uses.entry(class).or_default() += 1;
    }
    for file in files {
        for document in &file.documents {
            if document.kind == Kind::Function {
                check_class(document, &file.namespace, &uses, diagnostics);
                check_name(document, &file.namespace, diagnostics);
            }
            let repeats = document
                .enumerators
                .iter()
                .filter(|it| names::without_start(&it.name, &file.namespace).is_some());
            for value in repeats {
                diagnostics
                    .warning("doubled-name", value.name.span, format!("this is `{}` in C", value.c_name))
                    .help("the enum's name is put before each value's: leave the prefix out");
            }
        }
    }
}

/// A class is made by naming it, so a slip makes a new one, with one function.
fn check_class(function: &Document, namespace: &str, uses: &HashMap<&str, usize>, found: &mut Diagnostics) {
    let Some(class) = function.class.as_ref().filter(|class| uses[class.as_str()] == 1) else { return };
    let Some(written) = class.strip_prefix(namespace) else { return };
    let established = uses.iter().filter(|(_, count)| **count > 1);
    let others = established.filter_map(|(other, _)| other.strip_prefix(namespace));
    if let Some(meant) = others.filter(|other| names::is_slip_for(written, other)).min() {
        found
            .warning("unknown-class", class.span, format!("nothing else has the class `{written}`"))
            .help(format!("did you mean `{meant}`?"));
    }
}

fn check_name(function: &Document, namespace: &str, diagnostics: &mut Diagnostics) {
    let Some(class) = &function.class else { return };
    let name = &function.name[class.len()..];
    let repeated = [class, function.class_in(namespace), namespace];
    if let Some(rest) = repeated.into_iter().find_map(|start| names::without_start(name, start)) {
        diagnostics
            .warning("doubled-name", function.name.span, format!("this is `{}` in C", *function.name))
            .help(format!("the class is put before the name: write `{rest}`"));
    }
}
