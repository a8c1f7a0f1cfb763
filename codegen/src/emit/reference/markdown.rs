//! Text and code, written so that a Markdown reader shows them as they are, in a table too.
//!
//! Nothing here leaves `{{` in the output, which site generators take for a command even inside code.

/// Appends one line of plain text.
pub fn text(out: &mut String, text: &str) {
    let bytes = text.as_bytes();
    let is_word = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_alphanumeric);
    let starts_line = out.ends_with('\n');
    let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit()).count();
    for (at, c) in text.char_indices() {
        let is_markup = match c {
            '\\' | '`' | '*' | '[' | ']' | '<' | '>' | '&' | '~' | '#' | '$' | '!' | '{' | '^' => true,
            '_' => !(at > 0 && is_word(at - 1) && is_word(at + 1)),
            '-' | '+' | '=' | ':' | '.' | ')' => starts_line && at == digits,
            _ => false,
        };
        match c {
            // Readers disagree on where a cell ends when backslashes come before a pipe.
            '|' => out.push_str("&#124;"),
            _ if is_markup => out.extend(['\\', c]),
            _ => out.push(c),
        }
    }
}

/// Appends code within a line.
pub fn code(out: &mut String, code: &str) {
    let is_awkward = code.contains(['|', '{', '`', '\\']) || code.starts_with(' ') || out.ends_with('`');
    if is_awkward {
        out.push_str("<code>");
        text(out, code);
        out.push_str("</code>");
    } else {
        out.extend(["`", code, "`"]);
    }
}

/// Appends a block of C.
pub fn block(out: &mut String, code: &str) {
    if !code.contains("{{") && !code.contains("```") {
        return out.extend(["```c\n", code, "\n```\n"]);
    }
    out.push_str("<pre><code class=\"language-c\">");
    for c in code.chars() {
        match c {
            '<' | '&' | '{' | '\n' => out.push_str(&format!("&#{};", u32::from(c))),
            _ => out.push(c),
        }
    }
    out.push_str("</code></pre>\n");
}
