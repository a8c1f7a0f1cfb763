//! Numbers for the items that the spec gives none.

use std::ops::RangeInclusive;

/// A free number of `range` for `name`.
///
/// It comes from the name and not from a counter, so two branches that each add an item do not both
/// take the next one. The hash is FNV-1a, which is the same in every release.
pub fn from_name(name: &str, range: &RangeInclusive<u32>, is_taken: impl Fn(u32) -> bool) -> Option<u32> {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = name.bytes().fold(0xcbf2_9ce4_8422_2325, step);
    let (first, last) = (*range.start(), *range.end());
    let wanted = first + (hash % (u64::from(last.checked_sub(first)?) + 1)) as u32;
    (wanted..=last).chain(first..wanted).find(|number| !is_taken(*number))
}

/// The highest flag that `used` lacks and a C `int` can hold. An API's owner adds flags from the lowest.
pub fn free_flag(used: u32) -> Option<u32> {
    (0..31).rev().map(|bit| 1 << bit).find(|flag| used & flag == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_the_same_number_in_every_release() {
        assert_eq!(from_name("a", &(0..=0xffff), |_| false), Some(0xec8c));
    }

    #[test]
    fn the_search_wraps_round_and_ends_when_the_range_is_full() {
        assert_eq!(from_name("a", &(1..=0x1_0000), |number| number != 1), Some(1));
        assert_eq!(from_name("a", &(1..=9), |_| true), None);
    }
}
