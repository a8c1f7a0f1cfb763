//! The parser's errors in a spec author's words.

use super::{MAX_DEPTH, Node, Style, Value, no_break_space};
use crate::diagnostic::Diagnostics;
use crate::source::{FileId, Span};
use libyaml_safer::{Error, Scanner, TokenData};
use std::ops::Range;

/// `quotation` is the text in quotes that was read just before the error, if any.
pub fn report(
    error: &Error,
    quotation: Option<Range<usize>>,
    file: FileId,
    text: &str,
    diagnostics: &mut Diagnostics,
) {
    let character = |at: usize| {
        let at = text.floor_char_boundary(at.min(text.len() - 1));
        Span::new(file, at..text.ceil_char_boundary(at + 1))
    };
    let Some(at) = error.problem_mark().map(|mark| mark.index as usize) else {
        let refused =
            |c: char| c.is_control() && !"\t\n\u{85}".contains(c) || matches!(c, '\u{fffe}' | '\u{ffff}');
        let at = text.find(refused).unwrap_or(0);
        let code = text[at..].chars().next().map_or(0, u32::from);
        let message = format!("YAML does not allow the character U+{code:04X}");
        diagnostics.error("encoding", character(at), message).help("remove it, and save the file as UTF-8");
        return;
    };
    let context = error.context_mark().map(|mark| mark.index as usize);
    let span = character(at);
    if &text[span.range()] == "\t" {
        diagnostics.error("tab", span, "YAML does not allow a tab here").help("indent with spaces");
        return;
    }
    if let Some(space) = no_break_space::culprit(text, at) {
        let message = "this is a no-break space (U+00A0), which YAML reads as a letter";
        diagnostics.error("encoding", character(space), message).help("type a plain space");
        return;
    }
    if text[span.range().start..].starts_with("```") {
        diagnostics
            .error("yaml-syntax", span, "this line fences code in Markdown, and is not YAML")
            .help("remove it, and the one that closes it");
        return;
    }
    // A quote that is left open is closed by the one that opens the next text, whose first word follows it.
    if let Some(quotation) = quotation
        && text[quotation.clone()].contains('\n')
        && !text[quotation.end..].starts_with([' ', '\n', ',', ']', '}', ':'])
    {
        diagnostics
            .error("yaml-syntax", character(quotation.start), "this quotation does not end on its line")
            .related(character(quotation.end - 1), "it runs up to here")
            .help("add the closing quote");
        return;
    }
    let (span, message, help) = match error.problem() {
        "could not find expected ':'" => {
            let span = character(context.unwrap_or(at));
            diagnostics.error("missing-colon", span, "this key has no colon").help("write `key: value`");
            return;
        }
        "mapping values are not allowed in this context" => (
            span,
            "a colon cannot follow here",
            "check the line above for a missing colon or a wrong indent, or put text that holds `: ` in quotes",
        ),
        "found unexpected end of stream" => {
            (character(context.unwrap_or(at)), "this quotation never ends", "add the closing quote")
        }
        "found character that cannot start any token" => {
            (span, "unquoted text cannot start with this character", "put the text in quotes")
        }
        "found unknown escape character" => {
            (span, "this is not an escape that YAML knows", "double the backslash, or use single quotes")
        }
        "did not find expected key" | "did not find expected '-' indicator" => (
            span,
            "this does not line up with what comes before",
            "check the indent, and the quotes before it",
        ),
        "did not find expected ',' or '}'" => {
            (span, "expected `,` or `}`", "inside `{ }`, put text that holds any of `,:?[]{}` in quotes")
        }
        "did not find expected ',' or ']'" => {
            (span, "expected `,` or `]`", "inside `[ ]`, put text that holds any of `,:?[]{}` in quotes")
        }
        problem => (span, problem, "if this is meant as text, put it in quotes"),
    };
    let diagnostic = diagnostics.error("yaml-syntax", span, message).help(help);
    if let Some(opening) = context.filter(|_| error.problem().contains("','")) {
        diagnostic.related(character(opening), "opened here");
    }
}

/// Warns of unquoted text that ends early, as `doc: Uses pin #3.` and `body: a ## b` do.
pub fn check_comment(key: &str, value: &Node, text: &str, diagnostics: &mut Diagnostics) {
    let Value::Scalar(kept, Style::Plain | Style::Wrapped) = &value.value else { return };
    let end = value.span.end as usize;
    let Some(comment) = text[end..].strip_prefix(" #") else { return };
    let is_code = matches!(key, "text" | "body" | "cases");
    // A description may also stand alone after the name of its item.
    let is_prose = matches!(key, "doc" | "desc" | "deprecated" | "safety")
        || kept.starts_with(char::is_uppercase) && kept.contains(' ') && !kept.contains(['=', '<', '>']);
    let is_unfinished = is_code || is_prose && !kept.ends_with('.');
    // People put a space after the `#` of a comment.
    if is_unfinished && !comment.starts_with(char::is_whitespace) {
        let span = Span::new(value.span.file, end + 1..end + 2);
        diagnostics
            .warning("text-cut-short", span, "this `#` starts a comment, so the text ends before it")
            .help("put the text in quotes, or a space after the `#` of a comment");
    }
}

pub fn report_tag(span: Span, diagnostics: &mut Diagnostics) {
    diagnostics
        .error("yaml-tag", span, "`!` starts a YAML tag, which a spec cannot have")
        .help("write `not` in a rule, and put other text in quotes");
}

/// Where the first tag starts. The parser panics on one that touches a comma, as in `[!a, b]`, so they are
/// looked for first, in a copy with a space before each comma.
pub fn first_tag(text: &str) -> Option<usize> {
    let may_start_tag = |(at, _): (usize, &str)| {
        let before = text[..at].chars().next_back();
        !text[at..].starts_with("!= ") && !before.is_some_and(char::is_alphanumeric)
            || text[..at].trim_end_matches(' ').ends_with([':', '[', '{', ',', '-', '\n'])
    };
    if !text.match_indices('!').any(may_start_tag) {
        return None;
    }
    let spaced = text.replace(',', " ,");
    let mut scanner = Scanner::new();
    scanner.set_input(spaced.as_bytes());
    let mut depth = 0_usize;
    let start = loop {
        match scanner.next()? {
            Ok(token) => match token.data {
                TokenData::Tag { .. } => break token.start_mark,
                TokenData::FlowSequenceStart | TokenData::FlowMappingStart if depth <= MAX_DEPTH => {
                    depth += 1
                }
                TokenData::FlowSequenceEnd | TokenData::FlowMappingEnd => depth = depth.saturating_sub(1),
                TokenData::FlowSequenceStart | TokenData::FlowMappingStart | TokenData::StreamEnd => {
                    return None;
                }
                _ => {}
            },
            Err(error) if error.context()?.ends_with(" a tag") => break error.context_mark()?,
            Err(_) => return None,
        }
    };
    let earlier = spaced[..start.index as usize].matches('!').count();
    text.match_indices('!').nth(earlier).map(|(at, _)| at)
}
