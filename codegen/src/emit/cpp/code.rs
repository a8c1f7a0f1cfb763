//! Functions and comments, laid out as C++.

use crate::emit::c::{self, Comment};
use crate::model::{Api, Item};

/// Where a list of parameters or arguments is broken.
const WIDTH: usize = 110;

const INDENT: &str = "    ";

#[derive(Default)]
pub struct Function {
    pub comment: Comment,
    /// What comes first in the declaration, such as `static `.
    pub specifiers: String,
    /// Empty for a constructor.
    pub returns: String,
    pub name: String,
    pub params: Vec<Param>,
    /// What follows the parameters, such as ` const`.
    pub qualifiers: String,
    /// Its statements. One may have several lines.
    pub body: Vec<String>,
}

pub struct Param {
    pub ty: String,
    pub name: String,
    /// `{}` stands for leaving it out.
    pub is_optional: bool,
}

impl Function {
    /// Its declaration in the class `owner`, and its definition outside that.
    pub fn apart(self, owner: &str) -> (String, String) {
        let definition = list(
            &format!("inline {}(", declare(&self.returns, &format!("{owner}::{}", self.name))),
            &self.params.iter().map(Param::declaration).collect::<Vec<_>>(),
            &format!("){} {{", self.qualifiers),
            0,
        );
        let (definition, head) = (block(definition, &self.body), self.head(";", 1));
        (self.comment.render(INDENT.len()) + &indented(&head), definition)
    }

    /// Its definition in a class.
    pub fn in_class(self) -> String {
        let definition = block(self.head(" {", 1), &self.body);
        self.comment.render(INDENT.len()) + &indented(&definition)
    }

    /// Its definition in a namespace.
    pub fn free(mut self) -> String {
        self.specifiers.push_str("inline ");
        let definition = block(self.head(" {", 0), &self.body);
        self.comment.render(0) + &definition
    }

    /// Its declaration in a namespace, and its definition there.
    pub fn declared_first(mut self) -> (String, String) {
        self.specifiers.push_str("inline ");
        (self.head(";\n", 0), block(self.head(" {", 0), &self.body))
    }

    fn head(&self, end: &str, depth: usize) -> String {
        let required = self.params.iter().rposition(|param| !param.is_optional).map_or(0, |last| last + 1);
        let mut params: Vec<_> = self.params.iter().map(Param::declaration).collect();
        for param in &mut params[required..] {
            param.push_str(" = {}");
        }
        let start = format!("{}{}(", self.specifiers, declare(&self.returns, &self.name));
        list(&start, &params, &format!("){}{end}", self.qualifiers), depth)
    }
}

impl Param {
    fn declaration(&self) -> String {
        declare(&self.ty, &self.name)
    }
}

/// `name` as a `ty`: `void *memory`.
pub fn declare(ty: &str, name: &str) -> String {
    let space = if ty.is_empty() || name.is_empty() || ty.ends_with(['*', '&']) { "" } else { " " };
    format!("{ty}{space}{name}")
}

/// `items` between `start` and `end`, on as few lines as hold them once they are indented `depth` times.
pub fn list(start: &str, items: &[String], end: &str, depth: usize) -> String {
    let room = WIDTH - depth * INDENT.len();
    let length = start.len() + items.iter().map(|item| item.len() + 2).sum::<usize>() + end.len();
    if length <= room + 2 || items.is_empty() {
        return format!("{start}{}{end}", items.join(", "));
    }
    let (mut text, mut column) = (start.to_owned(), room);
    for (index, item) in items.iter().enumerate() {
        let after = if index + 1 == items.len() { end } else { "," };
        if column + 1 + item.len() + after.len() > room {
            text.extend(["\n", INDENT, INDENT]);
            column = 2 * INDENT.len();
        } else {
            text.push(' ');
            column += 1;
        }
        text.extend([item, after]);
        column += item.len() + after.len();
    }
    text
}

/// `head`, which ends with an opening brace, and `statements` inside that.
pub fn block(mut head: String, statements: &[String]) -> String {
    if statements.is_empty() {
        return head + "}\n";
    }
    head.push('\n');
    head.extend(statements.iter().map(|statement| indented(statement)));
    head + "}\n"
}

/// `head`, which is the captures and the parameters, and `statements` as its body.
pub fn lambda(head: &str, statements: &[String]) -> String {
    block(format!("{head} {{"), statements).trim_end().to_owned()
}

/// The definition of a template in `detail` for these arguments: `Life<Queue>`.
pub fn specialisation(name: &str, members: &[String]) -> String {
    let members: String = members.iter().map(|member| indented(member)).collect();
    format!("template <> struct detail::{name} {{\n{members}}};\n")
}

pub fn indented(text: &str) -> String {
    text.lines().flat_map(|line| [INDENT, line, "\n"]).collect()
}

/// Those that are not empty, with a blank line between two.
pub fn paragraphs(texts: impl IntoIterator<Item = String>) -> String {
    let mut all = String::new();
    for text in texts.into_iter().filter(|text| !text.is_empty()) {
        all.extend([if all.is_empty() { "" } else { "\n" }, &text]);
    }
    all
}

/// `text` in the namespace `name`; nothing if there is no text.
pub fn namespace(name: &str, text: &str) -> String {
    if text.is_empty() {
        String::new()
    } else {
        format!("namespace {name} {{\n\n{text}\n}} // namespace {name}\n")
    }
}

/// The item's description, with its name in C.
pub fn comment(item: &Item) -> Comment {
    let mut comment = Comment::new(format!("{} In C, `{}`.", item.doc.trim_end(), item.c_name).trim_start());
    if let Some(safety) = &item.safety {
        comment.command("pre", safety);
    }
    comment
}

/// The attribute of a deprecated item, with a space after it.
pub fn deprecation(api: &Api, item: &Item) -> String {
    let Some(advice) = &item.deprecated else { return String::new() };
    deprecated(api, advice)
}

pub fn deprecated(api: &Api, advice: &str) -> String {
    format!("{}_HPP_DEPRECATED({}) ", api.prefix.to_ascii_uppercase(), c::string_literal(advice))
}
