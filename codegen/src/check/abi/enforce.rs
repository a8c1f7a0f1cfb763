//! Breaking changes as faults of the spec.

use super::{Impact, compare};
use crate::diagnostic::Diagnostics;
use crate::lock::Lock;
use crate::model::{Api, Item, Member, TypeKind};
use crate::source::{FileId, Span};
use std::collections::HashMap;

/// Reports each way in which `now`, the lock of `api`, breaks `frozen`, which was read from `text`.
pub fn enforce(
    api: &Api,
    now: &Lock,
    frozen: &Lock,
    file: FileId,
    text: &str,
    diagnostics: &mut Diagnostics,
) {
    let mut breaks = compare(frozen, now);
    breaks.retain(|change| change.impact == Impact::Breaking);
    if breaks.is_empty() {
        return;
    }
    let (written, locked) = (places_in_spec(api), places_in_lock(file, text));
    for change in breaks {
        let in_spec = written.get(change.item.as_str()).map(|(item, members)| {
            let member = members.iter().find(|member| Some(&member.name) == change.member.as_ref());
            member.map_or(item.span, |member| member.span)
        });
        let in_lock = locked.get(change.item.as_str()).copied();
        let span = in_spec.or(in_lock).unwrap_or(Span::new(file, 0..0));
        let fault =
            diagnostics.error("breaking-change", span, format!("{}: {}", change.change, change.reason));
        if let Some(in_lock) = in_lock.filter(|in_lock| *in_lock != span) {
            fault.related(in_lock, "frozen here");
        }
        fault.help("keep it as it was and add a new item, or generate with `--allow-breaking`");
    }
}

fn places_in_spec(api: &Api) -> HashMap<&str, (&Item, &[Member])> {
    let mut items: Vec<(&Item, &[Member])> = Vec::new();
    items.extend(api.constants.iter().map(|constant| (&constant.item, &[][..])));
    items.extend(api.functions.iter().map(|function| (&function.item, &function.params[..])));
    for definition in &api.types {
        let members = definition.as_callback().map_or(definition.fields(), |callback| &callback.params);
        items.push((&definition.item, members));
        if let TypeKind::Enum(enumeration) = &definition.kind {
            items.extend(enumeration.values.iter().map(|value| (&value.item, &[][..])));
        }
    }
    items.into_iter().map(|place| (place.0.c_name.as_str(), place)).collect()
}

/// The name that starts each line. Of a function's two lines, the later has its signature.
fn places_in_lock(file: FileId, text: &str) -> HashMap<&str, Span> {
    let names = text.lines().filter_map(|line| line.trim_start_matches([' ', '-']).split(':').next());
    let start = |name: &str| name.as_ptr().addr() - text.as_ptr().addr();
    names.map(|name| (name, Span::new(file, start(name)..start(name) + name.len()))).collect()
}
