//! The parser's events to nodes.

use super::{Entry, MAX_COPIED_VALUES, MAX_DEPTH, Node, Style, Value, faults};
use crate::diagnostic::Diagnostics;
use crate::source::{FileId, Span, Spanned};
use indexmap::IndexMap;
use libyaml_safer::{Event, EventData, Parser, ScalarStyle};
use std::collections::HashMap;
use std::ops::Range;

/// Text of this length weighs as much as one more value.
const BYTES_A_VALUE: usize = 64;

pub fn documents(file: FileId, text: &str, diagnostics: &mut Diagnostics) -> Option<Vec<Node>> {
    if let Some(tag) = faults::first_tag(text) {
        faults::report_tag(Span::new(file, tag..tag + 1), diagnostics);
        return None;
    }
    let mut parser = Parser::new();
    parser.set_input(text.as_bytes());
    let mut composer =
        Composer { file, text, parser, anchors: HashMap::new(), copied: 0, quotation: None, diagnostics };
    let mut documents = Vec::new();
    loop {
        let event = composer.next()?;
        match event.data {
            EventData::StreamEnd => return Some(documents),
            EventData::StreamStart { .. }
            | EventData::DocumentStart { .. }
            | EventData::DocumentEnd { .. } => {}
            _ => documents.extend(Some(composer.node(event, 0)?).filter(|node| !node.is_null())),
        }
    }
}

/// Each method gives `None` after a fault that ends the file.
struct Composer<'a> {
    file: FileId,
    text: &'a str,
    parser: Parser<&'a [u8]>,
    anchors: HashMap<String, Node>,
    copied: usize,
    /// The place of the last event, if that was text in quotes.
    quotation: Option<Range<usize>>,
    diagnostics: &'a mut Diagnostics,
}

impl Composer<'_> {
    fn next(&mut self) -> Option<Event> {
        let event = match self.parser.parse() {
            Ok(event) => event,
            Err(error) => {
                faults::report(&error, self.quotation.take(), self.file, self.text, self.diagnostics);
                return None;
            }
        };
        let is_quoted = matches!(
            event.data,
            EventData::Scalar { style: ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted, .. }
        );
        self.quotation = is_quoted.then_some(event.start_mark.index as usize..event.end_mark.index as usize);
        Some(event)
    }

    fn node(&mut self, event: Event, depth: usize) -> Option<Node> {
        let span = Span::new(self.file, event.start_mark.index as usize..event.end_mark.index as usize);
        self.check_depth(depth, span)?;
        let (anchor, node) = match event.data {
            EventData::Alias { anchor } => return self.alias(&anchor, span, depth),
            EventData::Scalar { anchor, value, style, .. } => (anchor, self.scalar(value, style, span)),
            EventData::SequenceStart { anchor, .. } => (anchor, self.sequence(span, depth)?),
            EventData::MappingStart { anchor, .. } => (anchor, self.mapping(span, depth)?),
            _ => unreachable!("the parser starts a value with one of these events"),
        };
        if let Some(anchor) = anchor {
            self.count_copy(measure(&node).0, span)?;
            self.anchors.insert(anchor, node.clone());
        }
        Some(node)
    }

    fn scalar(&self, text: String, style: ScalarStyle, mut span: Span) -> Node {
        let written = &self.text[span.range()];
        let style = match style {
            ScalarStyle::SingleQuoted | ScalarStyle::DoubleQuoted => Style::Quoted,
            ScalarStyle::Literal | ScalarStyle::Folded => Style::Block,
            _ if written.split_once('\n').is_some_and(|(first, _)| !first.trim_end().contains(' ')) => {
                Style::Wrapped
            }
            _ => Style::Plain,
        };
        let end = span.end as usize - usize::from(style == Style::Quoted);
        if self.text[span.start as usize..end].ends_with(&text) {
            span = Span::new(self.file, end - text.len()..end);
        }
        let is_null = style == Style::Plain && matches!(text.as_str(), "" | "~" | "null");
        Node { value: if is_null { Value::Null } else { Value::Scalar(text, style) }, span }
    }

    fn sequence(&mut self, start: Span, depth: usize) -> Option<Node> {
        let mut items = Vec::new();
        loop {
            let event = self.next()?;
            if event.data == EventData::SequenceEnd {
                let span = self.first_line(start);
                return Some(Node { value: Value::Sequence(items), span });
            }
            items.push(self.node(event, depth + 1)?);
        }
    }

    fn mapping(&mut self, start: Span, depth: usize) -> Option<Node> {
        let mut written = Vec::new();
        loop {
            let event = self.next()?;
            if event.data == EventData::MappingEnd {
                let span = self.first_line(start);
                return Some(Node { value: Value::Mapping(self.settle_keys(written)), span });
            }
            let key = self.node(event, depth + 1)?;
            let event = self.next()?;
            let mut value = self.node(event, depth + 1)?;
            let gap = self.text.get(key.span.end as usize..value.span.end as usize);
            if value.is_null() && gap.is_some_and(|gap| !gap.contains(':')) {
                value.span = Span { end: key.span.start, ..key.span };
            }
            match key.value {
                Value::Scalar(name, _) => {
                    faults::check_comment(&name, &value, self.text, self.diagnostics);
                    written.push((Spanned::new(name, key.span), value));
                }
                Value::Null => {
                    let name = self.text[key.span.range()].to_owned();
                    written.push((Spanned::new(name, key.span), value));
                }
                _ => {
                    let message = format!("a key must be text, not {}", key.describe());
                    self.diagnostics
                        .error("wrong-shape", key.span, message)
                        .help("put text that starts with `{` or `[` in quotes");
                }
            }
        }
    }

    /// Expands `<<` in its place, and reports keys that are written twice.
    fn settle_keys(&mut self, written: Vec<Entry>) -> Vec<Entry> {
        // Each value, and whether it was written here rather than merged.
        let mut entries = IndexMap::<String, (Span, Node, bool)>::with_capacity(written.len());
        for (key, value) in written {
            if key.value == "<<" {
                for (key, value) in self.merged(value) {
                    entries.entry(key.value).or_insert((key.span, value, false));
                }
                continue;
            }
            if let Some((first, _, true)) = entries.get(&key.value) {
                self.diagnostics
                    .error("duplicate-key", key.span, format!("`{}` is written twice", key.value))
                    .related(*first, "first written here");
            }
            entries.insert(key.value, (key.span, value, true));
        }
        entries.into_iter().map(|(name, (span, value, _))| (Spanned::new(name, span), value)).collect()
    }

    fn merged(&mut self, node: Node) -> Vec<Entry> {
        match node.value {
            Value::Mapping(entries) => entries,
            Value::Sequence(items) => items.into_iter().flat_map(|item| self.merged(item)).collect(),
            _ => {
                let message = format!("`<<` merges a mapping, not {}", node.describe());
                self.diagnostics.error("wrong-shape", node.span, message);
                Vec::new()
            }
        }
    }

    fn alias(&mut self, anchor: &str, span: Span, depth: usize) -> Option<Node> {
        let Some((values, height)) = self.anchors.get(anchor).map(measure) else {
            self.diagnostics
                .error("unknown-anchor", span, format!("no anchor `&{anchor}` ends before this alias"))
                .help("put text that starts with `*` in quotes")
                .suggest(anchor, self.anchors.keys());
            return Some(Node { value: Value::Null, span });
        };
        self.check_depth(depth + height, span)?;
        self.count_copy(values, span)?;
        self.anchors.get(anchor).cloned()
    }

    fn check_depth(&mut self, depth: usize, span: Span) -> Option<()> {
        if depth > MAX_DEPTH {
            self.diagnostics.error("limit", span, format!("values nest more than {MAX_DEPTH} deep"));
            return None;
        }
        Some(())
    }

    fn count_copy(&mut self, values: usize, span: Span) -> Option<()> {
        self.copied += values;
        if self.copied > MAX_COPIED_VALUES {
            let message = format!("anchors and aliases copy more than {MAX_COPIED_VALUES} values");
            self.diagnostics.error("limit", span, message);
            return None;
        }
        Some(())
    }

    /// A collection is shown by its start, which keeps a diagnostic short.
    fn first_line(&self, start: Span) -> Span {
        let start = start.start as usize;
        let line = self.text[start..].chars().take_while(|c| *c != '\n').take(80);
        Span::new(self.file, start..start + line.map(char::len_utf8).sum::<usize>())
    }
}

/// The values in `node`, and how deeply they nest.
fn measure(node: &Node) -> (usize, usize) {
    let add = |total: (usize, usize), child: (usize, usize)| (total.0 + child.0, total.1.max(child.1 + 1));
    match &node.value {
        Value::Null => (1, 0),
        Value::Scalar(text, _) => (1 + text.len() / BYTES_A_VALUE, 0),
        Value::Sequence(items) => items.iter().map(measure).fold((1, 0), add),
        Value::Mapping(entries) => {
            let keys = entries.iter().map(|(key, _)| 1 + key.len() / BYTES_A_VALUE).sum::<usize>();
            entries.iter().map(|(_, value)| measure(value)).fold((1 + keys, 0), add)
        }
    }
}
