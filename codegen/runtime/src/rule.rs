//! What the spec's expressions compile to. Nothing here can overflow, divide by zero or follow a null
//! pointer: where there is no answer it gives `None`, and a rule without an answer does not hold.

use std::cmp::Ordering;
use std::ops::{Add, BitAnd, BitOr, Div, Mul, Rem, Sub};

/// An integer that holds every C integer. Past 2<sup>127</sup> it saturates, so it still compares rightly.
#[derive(Debug, Clone, Copy)]
pub struct Int(i128);

/// An operand of an [`Int`].
pub trait Integer: Copy {
    fn widen(self) -> i128;
}

macro_rules! integers {
    ($($type:ty),*) => {$(
        impl Integer for $type {
            #[inline]
            fn widen(self) -> i128 {
                self as i128
            }
        }
    )*};
}

integers!(i8, i16, i32, i64, u8, u16, u32, u64, isize, usize);

impl Integer for Int {
    #[inline]
    fn widen(self) -> i128 {
        self.0
    }
}

#[inline]
pub fn int(value: impl Integer) -> Int {
    Int(value.widen())
}

impl Int {
    #[inline]
    pub fn is_power_of_two(self) -> bool {
        u128::try_from(self.0).is_ok_and(u128::is_power_of_two)
    }

    /// The nearest length.
    #[inline]
    pub fn to_len(self) -> usize {
        self.0.clamp(0, usize::MAX as i128) as usize
    }

    /// 128-bit division is a library call, which operands that fit a register need not pay for.
    #[inline]
    fn divide(
        self,
        by: i128,
        narrow: fn(u64, u64) -> Option<u64>,
        wide: fn(i128, i128) -> Option<i128>,
    ) -> Option<Self> {
        match (u64::try_from(self.0), u64::try_from(by)) {
            (Ok(left), Ok(right)) => narrow(left, right).map(int),
            _ => wide(self.0, by).map(Self),
        }
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident -> $output:ty = $compute:expr;)*) => {$(
        impl<T: Integer> $operator<T> for Int {
            type Output = $output;

            #[inline]
            fn $method(self, other: T) -> $output {
                let compute: fn(Int, i128) -> $output = $compute;
                compute(self, other.widen())
            }
        }
    )*};
}

operators! {
    Add::add -> Int = |left, right| Int(left.0.saturating_add(right));
    Sub::sub -> Int = |left, right| Int(left.0.saturating_sub(right));
    Mul::mul -> Int = |left, right| Int(left.0.saturating_mul(right));
    BitAnd::bitand -> Int = |left, right| Int(left.0 & right);
    BitOr::bitor -> Int = |left, right| Int(left.0 | right);
    Div::div -> Option<Int> = |left, right| left.divide(right, u64::checked_div, i128::checked_div);
    Rem::rem -> Option<Int> = |left, right| left.divide(right, u64::checked_rem, i128::checked_rem);
}

impl<T: Integer> PartialEq<T> for Int {
    #[inline]
    fn eq(&self, other: &T) -> bool {
        self.0 == other.widen()
    }
}

impl<T: Integer> PartialOrd<T> for Int {
    #[inline]
    fn partial_cmp(&self, other: &T) -> Option<Ordering> {
        Some(self.0.cmp(&other.widen()))
    }
}

impl std::fmt::Display for Int {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

/// The value of `expression` as a length: zero if it has none.
#[inline]
pub fn length(expression: impl FnOnce() -> Option<Int>) -> usize {
    expression().map_or(0, Int::to_len)
}

/// What `pointer` points to, unless it is null or misaligned.
///
/// # Safety
/// Any other pointer must be to a `T` that outlives the reference.
#[inline]
pub unsafe fn at<'a, T>(pointer: *const T) -> Option<&'a T> {
    // SAFETY: the caller's promise.
    if pointer.is_aligned() { unsafe { pointer.as_ref() } } else { None }
}

/// The item at `index`, if the array has one.
///
/// # Safety
/// As for [`at`], for each of `len` items.
#[inline]
pub unsafe fn item<'a, T>(array: *const T, len: impl Integer, index: impl Integer) -> Option<&'a T> {
    let index = usize::try_from(index.widen()).ok().filter(|&index| int(index) < len && !array.is_null())?;
    // SAFETY: the caller's promise.
    unsafe { at(array.wrapping_add(index)) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arithmetic_does_not_wrap() {
        assert!(int(u64::MAX) + 1 > u64::MAX);
        assert!(int(0u32) - 1 < 0);
        assert!(int(u64::MAX) * u64::MAX * u64::MAX > u64::MAX);
        assert_eq!((int(u64::MAX) * 2).to_len(), usize::MAX);
        assert_eq!((int(1) - 2).to_len(), 0);
        assert!(!int(0).is_power_of_two() && !int(i64::MIN).is_power_of_two());
    }

    #[test]
    fn division_by_zero_has_no_answer() {
        assert_eq!((int(7) / 0, int(-7) % 0), (None, None));
        assert_eq!((int(7) % 4, int(-7) / 2), (Some(int(3)), Some(int(-3))));
    }

    #[test]
    fn only_the_items_that_exist_are_read() {
        let array = [5u32, 6, 7];
        // SAFETY: no length is above the array's.
        unsafe {
            assert_eq!(item(array.as_ptr(), 2, 1), Some(&6));
            assert_eq!(item(array.as_ptr(), 2, 2), None);
            assert_eq!(item(array.as_ptr(), 2, -1), None);
            assert_eq!(item(std::ptr::null::<u32>(), 2, 1), None);
            assert_eq!(at(array.as_ptr().byte_add(1)), None);
        }
    }
}
