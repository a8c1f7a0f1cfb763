//! Which member counts the items of which other, where their names leave no doubt.

use crate::import::header::words;

const COUNTS: [&str; 4] = ["count", "num", "n", "number"];
/// These may count bytes rather than items.
const SIZES: [&str; 3] = ["size", "len", "length"];

/// Whether the integer `count` is the number of items of `array`: `num_devices` and `device_list`.
pub fn counts(count: &str, array: &str, is_adjacent: bool) -> bool {
    let Some(nouns) = without(count, &COUNTS) else { return false };
    let array = words::of_member(array);
    let is_in_array = |noun: &String| array.iter().any(|word| words::is_same_noun(noun, word));
    let says_many = array.iter().any(|word| words::is_plural(word) || word == "list" || word == "array");
    let is_whole_name = nouns.len() == array.len() || is_adjacent;
    if nouns.is_empty() {
        is_adjacent && says_many
    } else {
        nouns.iter().all(is_in_array) && says_many && is_whole_name
    }
}

/// Whether the integer `size` is the number of bytes of `bytes`: `data_size` and `data`.
pub fn measures(size: &str, bytes: &str) -> bool {
    without(size, &SIZES).is_some_and(|nouns| nouns == words::of_member(bytes))
}

/// Whether an integer of this name could be some pointer's length.
pub fn may_be_length(name: &str) -> bool {
    words::has(name, &COUNTS) || words::contains(name, &["len", "size", "count", "bytes", "num"])
}

/// The words of `name` but the one of `wanted` that it starts or ends with.
fn without(name: &str, wanted: &[&str]) -> Option<Vec<String>> {
    let mut words = words::of_member(name);
    let ends = [0, words.len().checked_sub(1)?];
    words.remove(ends.into_iter().find(|&at| wanted.contains(&words[at].as_str()))?);
    words.retain(|word| word != "in" && word != "of");
    Some(words)
}
