//! A header's comments as plain text.

use super::HeaderFile;

/// `comment` without the marks that open, continue and close it.
pub fn plain(comment: &str) -> String {
    let mut lines = Vec::new();
    for line in comment.lines() {
        let line = line.trim().trim_end_matches("*/").trim_end_matches('*');
        let line = line.trim_start_matches(['/', '*', '!']).trim_start_matches('<').trim();
        let line =
            ["@brief", "\\brief"].iter().find_map(|command| line.strip_prefix(command)).unwrap_or(line);
        lines.push(line.trim());
    }
    let paragraphs =
        lines.split(|line| !line.contains(char::is_alphanumeric)).filter(|lines| !lines.is_empty());
    paragraphs.map(|lines| lines.join(" ")).collect::<Vec<_>>().join("\n\n")
}

/// The comment that ends on the last line above `line` that is not blank, if it has its lines to itself.
pub fn above(file: &HeaderFile, line: u32) -> String {
    let before = file.lines(1, line).trim_end();
    if before.ends_with("*/") {
        let start = before.rfind("/*").unwrap_or(0);
        let stands_alone = before[..start].rsplit('\n').next().is_none_or(|code| code.trim().is_empty());
        return if stands_alone { plain(&before[start..]) } else { String::new() };
    }
    let mut lines: Vec<_> = before.lines().rev().take_while(|it| it.trim_start().starts_with("//")).collect();
    lines.reverse();
    plain(&lines.join("\n"))
}

/// The comment of the macro that is defined on `line`: after it, or else above it. libclang attaches none to macros.
pub fn of_macro(file: &HeaderFile, line: u32) -> String {
    let text = file.line(line);
    let after_strings = &text[text.rfind('"').unwrap_or(0)..];
    match after_strings.find("/*").or_else(|| after_strings.find("//")) {
        Some(start) => plain(&after_strings[start..]),
        None if file.line(line - 1).trim().is_empty() => String::new(),
        None => above(file, line),
    }
}
