//! Small changes to a YAML file that leave every other byte of it as it was.

use super::fresh::style;
use crate::read::yaml::{Entry, Node};
use crate::source::Span;
use crate::yaml_text::{self, Style};
use serde_yaml::{Mapping, Value};
use std::ops::Range;

/// Places are in `text`, which is the file as the parser saw it: no byte-order mark, and only line feeds.
pub struct Editor<'a> {
    text: &'a str,
    changes: Vec<(Range<usize>, String)>,
}

impl<'a> Editor<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, changes: Vec::new() }
    }

    pub fn has_changes(&self) -> bool {
        !self.changes.is_empty()
    }

    /// Adds `entries` to the value of `key`, to which `path` leads: at its end, or above the key `before`.
    pub fn add(&mut self, (key, node): &Entry, path: &[&str], entries: Mapping, before: Option<Span>) {
        if self.is_flow(node) {
            let line = yaml_text::write_line(&Value::Mapping(entries));
            let inner = line.trim_start_matches("{ ").strip_suffix(" }").unwrap_or_default();
            match before {
                Some(before) => self.insert(self.start_of_key(before), format!("{inner}, ")),
                None => {
                    let end = self.end_of_last_in_flow(node.span.start as usize);
                    let comma = if self.text[..end].ends_with(['{', ',']) { "" } else { "," };
                    self.insert(end, format!("{comma} {inner}"));
                }
            }
            return;
        }
        // An entry that was merged from an anchor stands above the mapping.
        let mut own =
            node.as_mapping().into_iter().flatten().filter(|(other, _)| other.span.start > key.span.start);
        let outer = self.indent(key.span);
        let indent = own.next().map_or(outer + 2, |(first, _)| self.indent(first.span));
        let lines = block(path, entries, indent);
        match before {
            Some(before) => self.insert(self.above_comments(before), lines),
            None => {
                let is_parted = style(&[path, &[""]].concat()) == Style::Paragraph && !node.is_null();
                self.insert(
                    self.end_of_block(key.span),
                    if is_parted { format!("\n{lines}") } else { lines },
                );
            }
        }
    }

    /// Adds whole sections at the end of the file.
    pub fn add_sections(&mut self, sections: Mapping) {
        let body = self.text.trim_end().strip_suffix("\n...").map_or(self.text.len(), |body| body.len() + 1);
        self.insert(body, format!("\n{}", block(&[], sections, 0)));
    }

    /// Puts `key: value` in the place of an entry whose value is a scalar on one line.
    pub fn replace(&mut self, (old_key, old): &Entry, key: &str, value: &Value) {
        let start = self.start_of_key(old_key.span);
        let mut end = old.span.end as usize;
        if self.text[..old.span.start as usize].ends_with(['"', '\'']) {
            end += 1;
        }
        let line = yaml_text::write_line(&Value::Mapping(Mapping::from_iter([(key.into(), value.clone())])));
        self.changes.push((start..end, line["{ ".len()..line.len() - " }".len()].to_owned()));
    }

    /// `raw`, which is the file on disk, with the changes.
    pub fn apply(mut self, raw: &str) -> String {
        let line_end = ["\r\n", "\r"].into_iter().find(|end| raw.contains(end)).unwrap_or("\n");
        let mark = raw.len() - raw.trim_start_matches('\u{feff}').len();
        let pairs = raw[mark..].match_indices("\r\n").enumerate();
        let shortened: Vec<_> = pairs.map(|(count, (at, _))| at - count).collect();
        let in_raw = |at: usize| mark + at + shortened.partition_point(|line_end| *line_end < at);
        let mut raw = raw.to_owned();
        if !raw.ends_with(['\n', '\r']) {
            raw += line_end;
        }
        self.changes.sort_by_key(|(range, _)| range.start);
        let (mut edited, mut copied) = (String::new(), 0);
        for (range, text) in self.changes {
            // An anchor's entry can be reached twice.
            if in_raw(range.start) >= copied {
                edited.extend([&raw[copied..in_raw(range.start)], &text.replace('\n', line_end)]);
                copied = in_raw(range.end);
            }
        }
        edited + &raw[copied..]
    }

    fn insert(&mut self, at: usize, text: String) {
        self.changes.push((at..at, text));
    }

    fn is_flow(&self, node: &Node) -> bool {
        let start = self.text[node.span.start as usize..].trim_start();
        let after_anchor = start
            .strip_prefix('&')
            .map_or(start, |rest| rest.trim_start_matches(|c: char| !c.is_whitespace()));
        node.as_mapping().is_some() && after_anchor.trim_start().starts_with('{')
    }

    /// A key's span leaves out its quotes.
    fn start_of_key(&self, key: Span) -> usize {
        self.text[..key.start as usize].trim_end_matches(['"', '\'']).len()
    }

    fn line_start(&self, at: usize) -> usize {
        self.text[..at].rfind('\n').map_or(0, |end| end + 1)
    }

    fn indent(&self, key: Span) -> usize {
        self.start_of_key(key) - self.line_start(key.start as usize)
    }

    /// The start of the line of `key`, or of the comments that stand right above it.
    fn above_comments(&self, key: Span) -> usize {
        let mut start = self.line_start(key.start as usize);
        while start > 0 && self.text[self.line_start(start - 1)..start].trim_start().starts_with('#') {
            start = self.line_start(start - 1);
        }
        start
    }

    /// The end of the last line that is indented below `key`.
    fn end_of_block(&self, key: Span) -> usize {
        let (outer, mut at) = (self.indent(key), self.line_start(key.start as usize));
        let mut end = at;
        for (index, line) in self.text[at..].split_inclusive('\n').enumerate() {
            at += line.len();
            let content = line.trim_start();
            if index == 0 || !content.is_empty() && line.len() - content.len() > outer {
                end = at;
            } else if !content.is_empty() && !content.starts_with('#') {
                break;
            }
        }
        end
    }

    /// The end of what comes last inside the braces that open at or after `start`.
    fn end_of_last_in_flow(&self, start: usize) -> usize {
        let (mut depth, mut end) = (0, start);
        let mut characters = self.text[start..].char_indices().map(|(at, c)| (start + at, c));
        while let Some((mut at, c)) = characters.next() {
            match c {
                '{' | '[' => depth += 1,
                '}' | ']' if depth == 1 => break,
                '}' | ']' => depth -= 1,
                '#' if self.text[..at].ends_with(char::is_whitespace) => {
                    characters.find(|(_, c)| *c == '\n');
                    continue;
                }
                // A quote inside plain text is just a character. Two single quotes in quoted text open it again.
                '"' | '\'' if self.text[..end].ends_with(['{', '[', ',', ':', '\'']) => {
                    while let Some((inner_at, inner)) = characters.next() {
                        at = inner_at;
                        if inner == c {
                            break;
                        } else if inner == '\\' && c == '"' {
                            characters.next();
                        }
                    }
                }
                _ if c.is_whitespace() => continue,
                _ => {}
            }
            end = at + c.len_utf8();
        }
        end
    }
}

/// `entries` as lines, laid out as a new spec has them below `path`.
fn block(path: &[&str], entries: Mapping, indent: usize) -> String {
    let text = yaml_text::write(&Value::Mapping(entries), &|inner| style(&[path, inner].concat()));
    let indented =
        |line: &str| if line.is_empty() { "\n".to_owned() } else { format!("{:indent$}{line}\n", "") };
    text.lines().map(indented).collect()
}
