//! Bit-fields, as a little-endian target lays them out.

/// The `width` bits of `bytes` from bit `start` on.
pub(crate) fn get(bytes: &[u8], start: usize, width: usize, is_signed: bool) -> i128 {
    let mut value = 0;
    for bit in 0..width {
        let at = start + bit;
        value |= i128::from(bytes[at / 8] >> (at % 8) & 1) << bit;
    }
    let is_negative = is_signed && value >> (width - 1) == 1;
    if is_negative { value - (1 << width) } else { value }
}

pub(crate) fn set(bytes: &mut [u8], start: usize, width: usize, value: i128) {
    for bit in 0..width {
        let at = start + bit;
        bytes[at / 8] &= !(1 << (at % 8));
        bytes[at / 8] |= ((value >> bit & 1) as u8) << (at % 8);
    }
}
