//! A page in the making. It takes the spec's plain text, and links each C name that stands in backquotes.

use super::catalogue::{Catalogue, innermost};
use super::markdown;
use crate::emit::{BANNER, text};
use crate::model::{Api, CType, Item, TopicId};

pub struct Page<'a> {
    pub api: &'a Api,
    pub catalogue: &'a Catalogue<'a>,
    topic: Option<TopicId>,
    /// The C name of the entry being written, which need not link to itself.
    entry: &'a str,
    out: String,
}

pub enum Cell {
    Prose(String),
    Code(String),
    /// A type as C writes it, with what it is made of.
    Type(String, CType),
}

impl<'a> Page<'a> {
    pub fn new(catalogue: &'a Catalogue<'a>, topic: Option<TopicId>) -> Self {
        Self { api: catalogue.api, catalogue, topic, entry: "", out: format!("<!-- {BANNER} -->\n") }
    }

    pub fn finish(self) -> String {
        self.out
    }

    pub fn heading(&mut self, level: usize, title: &str) {
        self.out.extend(["\n", &"######"[..level], " "]);
        markdown::text(&mut self.out, &lines(title).join(" "));
        self.out.push('\n');
    }

    /// A heading that leads to the page of `topic`.
    pub fn topic_heading(&mut self, topic: TopicId) {
        self.out.push_str("\n## [");
        markdown::text(&mut self.out, &self.catalogue.title(topic));
        self.out.extend(["](", &self.api[topic].name, ".md)\n"]);
    }

    /// A heading and an entry for each of `items`, if there are any.
    pub fn section<T>(&mut self, title: &str, items: &[T], entry: impl Fn(&mut Self, &T)) {
        if !items.is_empty() {
            self.heading(2, title);
            items.iter().for_each(|item| entry(self, item));
        }
    }

    /// How every entry starts.
    pub fn item(&mut self, item: &'a Item, declaration: &str) {
        self.entry = &item.c_name;
        self.heading(3, &item.c_name);
        self.prose(&item.doc);
        for (label, text) in [("\n**Safety.** ", &item.safety), ("\n**Deprecated.** ", &item.deprecated)] {
            if let Some(text) = text {
                self.out.push_str(label);
                self.inline(&lines(text).join(" "));
                self.out.push('\n');
            }
        }
        self.out.push('\n');
        markdown::block(&mut self.out, declaration);
    }

    pub fn prose(&mut self, text: &str) {
        for paragraph in lines(text).split(String::is_empty).filter(|lines| !lines.is_empty()) {
            self.out.push('\n');
            self.inline(&paragraph.join(" "));
            self.out.push('\n');
        }
    }

    /// `label` and a link to each of `items`, if there are any.
    pub fn list<'i>(&mut self, label: &str, items: impl IntoIterator<Item = &'i Item>) {
        let names: Vec<_> = items.into_iter().map(|item| item.c_name.as_str()).collect();
        if !names.is_empty() {
            self.prose(&format!("{label} `{}`.", names.join("`, `")));
        }
    }

    /// Without the columns that no row fills, and nothing if there is no row.
    pub fn table<const N: usize>(&mut self, heads: [&str; N], rows: &[[Cell; N]]) {
        let is_filled = |cell: &Cell| !matches!(cell, Cell::Prose(text) if text.is_empty());
        let columns: Vec<_> = (0..N).filter(|&at| rows.iter().any(|row| is_filled(&row[at]))).collect();
        if columns.is_empty() {
            return;
        }
        self.out.push('\n');
        columns.iter().for_each(|&at| self.out.extend(["| ", heads[at], " "]));
        self.out.extend(["|\n", &"|---".repeat(columns.len()), "|\n"]);
        for row in rows {
            for &at in &columns {
                self.out.push_str("| ");
                self.cell(&row[at]);
                self.out.push(' ');
            }
            self.out.push_str("|\n");
        }
    }

    fn cell(&mut self, cell: &Cell) {
        match cell {
            Cell::Prose(text) => self.inline(&lines(text).join(" ")),
            Cell::Code(code) => self.code(code, None),
            Cell::Type(code, ty) => self.code(code, innermost(ty).map(|id| &self.api[id].item)),
        }
    }

    /// A backquote that opens nothing is only a character.
    fn inline(&mut self, mut rest: &str) {
        while let Some((before, after)) = rest.split_once('`')
            && let Some((code, after)) = after.split_once('`')
        {
            if code.is_empty() {
                markdown::text(&mut self.out, &rest[..before.len() + 2]);
            } else {
                markdown::text(&mut self.out, before);
                self.code(code, self.catalogue.entry(code));
            }
            rest = after;
        }
        markdown::text(&mut self.out, rest);
    }

    fn code(&mut self, code: &str, target: Option<&Item>) {
        let Some(target) = target.filter(|target| target.c_name != self.entry) else {
            return markdown::code(&mut self.out, code);
        };
        self.out.push('[');
        markdown::code(&mut self.out, code);
        self.out.push_str("](");
        if self.topic != Some(target.topic) {
            self.out.extend([&self.api[target.topic].name, ".md"]);
        }
        self.out.extend(["#", &target.c_name.to_ascii_lowercase(), ")"]);
    }
}

fn lines(text: &str) -> Vec<String> {
    text::wrap(text, usize::MAX)
}
