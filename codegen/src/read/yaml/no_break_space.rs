//! Text that is pasted from a page has no-break spaces, which look like plain ones and are not.
//!
//! Most are harmless, in a description or a comment. One is blamed only if a plain space there mends the fault.

use super::faults::first_tag;
use libyaml_safer::{EventData, Parser};

const NO_BREAK_SPACE: &str = "\u{a0}";

/// Each trial reads the file again.
const MAX_TRIALS: usize = 16;

/// The place of the no-break space that causes the syntax error at `fault`, if one does.
pub fn culprit(text: &str, fault: usize) -> Option<usize> {
    let fault = text.floor_char_boundary(fault);
    let line_end = text[fault..].find('\n').map_or(text.len(), |length| fault + length);
    let spaces: Vec<usize> = text[..line_end].match_indices(NO_BREAK_SPACE).map(|(at, _)| at).collect();
    for &space in spaces.iter().rev().take(MAX_TRIALS) {
        if mends(text, &[space], fault) {
            return Some(space);
        }
    }
    // It may take several, as in an indent. Then the last of those that are needed is blamed.
    if spaces.len() < 2 || !mends(text, &spaces, fault) {
        return None;
    }
    let up_to = |last: usize| &spaces[..spaces.partition_point(|space| *space <= last)];
    spaces.get(spaces.partition_point(|last| !mends(text, up_to(*last), fault))).copied()
}

/// Whether the fault goes when there is a plain space at each of the places `spaces`, which are in order.
fn mends(text: &str, spaces: &[usize], fault: usize) -> bool {
    let (mut mended, mut start) = (String::with_capacity(text.len()), 0);
    for &space in spaces {
        mended.extend([&text[start..space], " "]);
        start = space + NO_BREAK_SPACE.len();
    }
    mended += &text[start..];
    // A plain space is a byte shorter.
    parses_past(&mended, fault - spaces.partition_point(|space| *space < fault))
}

fn parses_past(text: &str, place: usize) -> bool {
    if let Some(tag) = first_tag(text) {
        return tag > place;
    }
    let mut parser = Parser::new();
    parser.set_input(text.as_bytes());
    loop {
        match parser.parse() {
            Ok(event) if event.data == EventData::StreamEnd => return true,
            Ok(event) if event.start_mark.index as usize > place => return true,
            Ok(_) => {}
            Err(error) => return error.problem_mark().is_some_and(|mark| mark.index as usize > place),
        }
    }
}
