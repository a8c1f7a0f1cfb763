//! Lists, paths and booleans in environment variables.

use crate::user;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::PathBuf;

/// Whether `variable` is y, yes, t, true or 1, in any case. `None` if it is unset or empty.
/// A word that means neither true nor false counts as false, and the user is told.
pub fn flag(variable: &str) -> Option<bool> {
    let value = std::env::var_os(variable).filter(|value| !value.is_empty())?;
    match truth(value.as_bytes()) {
        Ok(is_true) => Some(is_true),
        Err(cause) => {
            user::tell(format_args!("<SETTINGS>[WARNING]: {variable} is taken as false: {cause}"));
            Some(false)
        }
    }
}

/// The path in `variable`. `None` if it is unset or empty.
pub fn path(variable: &str) -> Option<PathBuf> {
    std::env::var_os(variable).filter(|path| !path.is_empty()).map(PathBuf::from)
}

/// The comma-separated items of `variable`: none if it is unset or empty.
///
/// # Errors
/// A message that names the variable, for an empty item, an open quote, or a `:` or `;` outside quotes.
pub fn list(variable: &str) -> Result<Vec<OsString>, String> {
    let value = std::env::var_os(variable).unwrap_or_default();
    parse_list(&value).map_err(|cause| format!("{variable} is ignored: {cause}"))
}

/// `items` as the value that [`list`] reads back.
pub fn join_list(items: impl IntoIterator<Item = impl AsRef<OsStr>>) -> OsString {
    let quoted = |item: &[u8]| {
        let plain = !item.iter().any(|byte| b",:;'\" ".contains(byte));
        let quote: &[u8] = if plain {
            b""
        } else if item.contains(&b'"') {
            b"'"
        } else {
            b"\""
        };
        [quote, item, quote].concat()
    };
    let items: Vec<_> = items.into_iter().map(|item| quoted(item.as_ref().as_bytes())).collect();
    OsStr::from_bytes(&items.join(&b',')).to_owned()
}

fn parse_list(value: &OsStr) -> Result<Vec<OsString>, String> {
    let value = value.as_bytes().trim_ascii();
    if value.is_empty() {
        return Ok(Vec::new());
    }
    let item = |written: &[u8]| match unquote(written) {
        [] => Err("it has an empty item".to_owned()),
        item if item == written.trim_ascii() && item.iter().any(|byte| b":;".contains(byte)) => Err(format!(
            "commas separate its items, and `{}` needs quotes for its `:` or `;`",
            String::from_utf8_lossy(item)
        )),
        item => Ok(OsStr::from_bytes(item).to_owned()),
    };
    split_outside_quotes(value, b',')?.into_iter().map(item).collect()
}

pub(crate) fn truth(value: &[u8]) -> Result<bool, String> {
    match &value.trim_ascii().to_ascii_lowercase()[..] {
        b"y" | b"yes" | b"t" | b"true" | b"1" => Ok(true),
        b"n" | b"no" | b"f" | b"false" | b"0" | b"off" => Ok(false),
        _ => Err(format!("`{}` is not 1, true, yes, 0, false or no", String::from_utf8_lossy(value))),
    }
}

/// A quote counts only where a value starts, so `o'brien` needs none.
pub(crate) fn split_outside_quotes(text: &[u8], separator: u8) -> Result<Vec<&[u8]>, String> {
    let (mut open, mut at_start) = (None, true);
    let parts = text.split(|&byte| {
        let splits = open.is_none() && byte == separator;
        match open {
            Some(quote) if byte == quote => open = None,
            None if at_start && b"'\"".contains(&byte) => open = Some(byte),
            _ => {}
        }
        at_start = b",:;".contains(&byte) || (at_start && byte == b' ');
        splits
    });
    let parts = parts.collect();
    if open.is_some() { Err("a quote is not closed".to_owned()) } else { Ok(parts) }
}

pub(crate) fn unquote(item: &[u8]) -> &[u8] {
    match item.trim_ascii() {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner,
        item => item,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_reads_back_as_it_was_joined() {
        let items = ["/plain", "/a:b,c", "/o'brien", "/say \"x\";", "/é "];
        assert_eq!(parse_list(&join_list(items)).unwrap(), items);
        assert_eq!(parse_list(" a , /o'brien,'b:c' ".as_ref()).unwrap(), ["a", "/o'brien", "b:c"]);
    }

    #[test]
    fn a_malformed_list_is_refused_with_its_cause() {
        let cause = |text: &str| parse_list(text.as_ref()).unwrap_err();
        assert_eq!(cause("a,,b"), "it has an empty item");
        assert_eq!(cause("'a,b"), "a quote is not closed");
        assert_eq!(cause("/a:/b"), "commas separate its items, and `/a:/b` needs quotes for its `:` or `;`");
    }
}
