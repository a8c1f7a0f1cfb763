//! The shape of a launch: its range, and the work-groups that it is cut into.

use crate::metadata::KernelMetadata;
use std::cmp::Reverse;
use ur_adapter::args::LaunchRange;
use ur_adapter::{Code, Error, Result};

/// The largest work-group that a device can run a kernel in.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    pub max_size: [usize; 3],
    /// The most work-items, whatever the shape.
    pub max_items: usize,
    pub required_size: Option<[usize; 3]>,
}

impl Limits {
    /// The device's limits, narrowed by what the kernel's source demands.
    pub fn new(max_size: [usize; 3], max_items: usize, kernel: &KernelMetadata) -> Self {
        let kernel_size = kernel.max_size.unwrap_or(max_size);
        Self {
            max_size: [0, 1, 2].map(|axis| max_size[axis].min(kernel_size[axis])),
            max_items: max_items.min(kernel.max_items.unwrap_or(max_items)),
            required_size: kernel.required_size,
        }
    }

    /// A work-group size that divides `global`, with up to `preferred_items` work-items.
    ///
    /// The first axis gets as many as it can, in whole 32s if possible, since devices run such sets together.
    pub fn suggest(&self, global: [usize; 3], preferred_items: usize) -> [usize; 3] {
        if let Some(required) = self.required_size {
            return required;
        }
        let mut room = preferred_items.min(self.max_items).max(1);
        let mut local = [1; 3];
        for axis in 0..3 {
            let most = room.min(self.max_size[axis]).min(global[axis]);
            let step = if axis == 0 && most >= 32 && global[0].is_multiple_of(32) { 32 } else { 1 };
            let mut sizes = (1..=most / step).rev().map(|steps| steps * step);
            local[axis] = sizes.find(|size| global[axis].is_multiple_of(*size)).unwrap_or(1);
            room /= local[axis];
        }
        local
    }

    /// As [`Self::suggest`], among the sizes that `can_launch` accepts. It is how an adapter with further limits,
    /// such as on the number of work-groups, never refuses its own choice.
    #[inline]
    pub fn suggest_where(
        &self,
        global: [usize; 3],
        preferred_items: usize,
        mut can_launch: impl FnMut([usize; 3]) -> Result<bool>,
    ) -> Result<[usize; 3]> {
        let usual = self.suggest(global, preferred_items);
        if self.required_size.is_some() || can_launch(usual)? {
            return Ok(usual);
        }
        for local in self.sizes_best_first(global, preferred_items) {
            if can_launch(local)? {
                return Ok(local);
            }
        }
        let message = format!("no work-group size lets the device launch the global size {global:?}");
        Err(Error::new(Code::ERROR_INVALID_WORK_GROUP_SIZE, message))
    }

    /// Every size within the limits that divides `global`.
    #[cold]
    fn sizes_best_first(&self, global: [usize; 3], preferred_items: usize) -> Vec<[usize; 3]> {
        let divisors = |axis: usize| -> Vec<usize> {
            let most = self.max_size[axis].min(self.max_items).min(global[axis]);
            (1..=most).filter(|size| global[axis].is_multiple_of(*size)).collect()
        };
        let [widths, heights, depths] = [0, 1, 2].map(divisors);
        let mut sizes = Vec::new();
        for &x in &widths {
            for &y in heights.iter().take_while(|y| x * *y <= self.max_items) {
                for &z in depths.iter().take_while(|z| x * y * *z <= self.max_items) {
                    sizes.push([x, y, z]);
                }
            }
        }
        sizes.sort_by_key(|&[x, y, z]| {
            let items = x * y * z;
            let (is_too_large, is_ragged) = (items > preferred_items, !x.is_multiple_of(32));
            (is_too_large, is_ragged, items.abs_diff(preferred_items), Reverse(x))
        });
        sizes
    }

    #[inline(always)]
    fn check(&self, local: [usize; 3], global: [usize; 3]) -> Result<()> {
        let misfit = if any_axis(|axis| local[axis] == 0 || divide(global[axis], local[axis]).1 != 0) {
            Misfit::Remainder(global)
        } else if let Some(size) = self.required_size
            && any_axis(|axis| size[axis] != local[axis])
        {
            Misfit::Required(size)
        } else if any_axis(|axis| local[axis] > self.max_size[axis]) {
            Misfit::Size(self.max_size)
        } else if local[0].saturating_mul(local[1]).saturating_mul(local[2]) > self.max_items {
            Misfit::Items(self.max_items)
        } else {
            return Ok(());
        };
        Err(misfit.of(local[0], local[1], local[2]))
    }
}

enum Misfit {
    Remainder([usize; 3]),
    Required([usize; 3]),
    Size([usize; 3]),
    Items(usize),
}

impl Misfit {
    /// It takes copies, so that the sizes of a good launch can stay in registers.
    #[cold]
    #[inline(never)]
    fn of(self, x: usize, y: usize, z: usize) -> Error {
        let why = match self {
            Self::Remainder(global) => format!("does not divide the global size {global:?}"),
            Self::Required(size) => format!("is not the {size:?} that the kernel requires"),
            Self::Size(most) => format!("is above the limit of {most:?}"),
            Self::Items(most) => format!("is above the limit of {most} work-items"),
        };
        Error::new(Code::ERROR_INVALID_WORK_GROUP_SIZE, format!("the work-group size {:?} {why}", [x, y, z]))
    }
}

/// The quotient and the remainder. Most sizes are powers of two, and six divisions would be felt in a launch.
#[inline(always)]
fn divide(number: usize, by: usize) -> (usize, usize) {
    if by.is_power_of_two() {
        (number >> by.trailing_zeros(), number & (by - 1))
    } else {
        (number / by, number % by)
    }
}

#[inline(always)]
pub fn any_axis(holds: impl Fn(usize) -> bool) -> bool {
    holds(0) || holds(1) || holds(2)
}

/// A launch's range over three axes. One that is not used has size 1 and offset 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Geometry {
    pub dimensions: u32,
    pub offset: [usize; 3],
    pub global: [usize; 3],
    pub local: [usize; 3],
}

impl Geometry {
    /// Checks `range`. If it has no work-group size, `suggest` is given the global size and picks one.
    #[inline(always)]
    pub fn new(
        range: &LaunchRange<'_>,
        limits: &Limits,
        suggest: impl FnOnce([usize; 3]) -> Result<[usize; 3]>,
    ) -> Result<Self> {
        let global = global_size(range.global_work_size)?;
        let offset = padded(range.global_work_offset.unwrap_or_default(), 0);
        let mut geometry =
            Self { dimensions: range.global_work_size.len() as u32, offset, global, local: [1; 3] };
        if geometry.is_empty() {
            return Ok(geometry);
        }
        if any_axis(|axis| offset[axis].checked_add(global[axis]).is_none()) {
            return Err(Error::new(Code::ERROR_INVALID_VALUE, "the global offset and size overflow"));
        }
        geometry.local = match (range.local_work_size, limits.required_size) {
            (Some(local), _) => padded(local, 1),
            (None, Some(required)) => required,
            (None, None) => suggest(global)?,
        };
        limits.check(geometry.local, global)?;
        Ok(geometry)
    }

    /// Whether there is nothing to run. Such a launch still waits, and still has an event.
    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        matches!(self.global, [0, _, _] | [_, 0, _] | [_, _, 0])
    }

    /// The number of work-groups along each axis.
    #[inline(always)]
    pub fn groups(&self) -> [usize; 3] {
        groups(self.global, self.local)
    }
}

/// The number of work-groups of size `local` along each axis of `global`.
#[inline(always)]
pub fn groups(global: [usize; 3], local: [usize; 3]) -> [usize; 3] {
    let along = |axis: usize| divide(global[axis], local[axis]).0;
    [along(0), along(1), along(2)]
}

/// A global size of one to three dimensions, over three axes.
#[inline(always)]
pub fn global_size(sizes: &[usize]) -> Result<[usize; 3]> {
    if !(1..=3).contains(&sizes.len()) {
        let message = format!("a range has 1 to 3 dimensions, not {}", sizes.len());
        return Err(Error::new(Code::ERROR_INVALID_WORK_DIMENSION, message));
    }
    Ok(padded(sizes, 1))
}

#[inline(always)]
fn padded(values: &[usize], padding: usize) -> [usize; 3] {
    let at = |axis| values.get(axis).copied().unwrap_or(padding);
    [at(0), at(1), at(2)]
}

#[cfg(test)]
mod tests {
    use super::*;

    const LIMITS: Limits = Limits { max_size: [1024, 1024, 64], max_items: 1024, required_size: None };

    fn geometry(global: &[usize], local: Option<&[usize]>, limits: Limits) -> Result<Geometry, Code> {
        let range =
            LaunchRange { global_work_offset: None, global_work_size: global, local_work_size: local };
        Geometry::new(&range, &limits, |global| Ok(limits.suggest(global, 256))).map_err(|error| error.code)
    }

    #[test]
    fn a_suggested_size_divides_the_range_on_every_axis() {
        assert_eq!(LIMITS.suggest([3, 1021, 7], 256), [3, 1, 7]);
        assert_eq!(LIMITS.suggest([31, 13, 7], 1024), [31, 13, 1]);
        assert_eq!(LIMITS.suggest([1_000_000, 1, 1], 256), [160, 1, 1]);
        assert_eq!(LIMITS.suggest([1, 1, 4096], 256), [1, 1, 64]);
        assert_eq!(LIMITS.suggest([0, 8, 8], 256), [1, 8, 8]);
    }

    #[test]
    fn a_size_is_found_for_a_tall_range_if_any_will_do() {
        let choose = |global: [usize; 3]| {
            let fits_the_grid = |local| Ok(groups(global, local)[1..].iter().all(|count| *count <= 65_535));
            LIMITS.suggest_where(global, 256, fits_the_grid).map_err(|error| error.code)
        };
        assert_eq!(choose([1024, 100, 1]), Ok([256, 1, 1]));
        assert_eq!(choose([1024, 65_536, 1]), Ok([128, 2, 1]));
        assert_eq!(choose([128, 1_000_000, 1]), Ok([16, 16, 1]));
        assert_eq!(choose([32, 32, 66_000]), Ok([32, 1, 8]));
        assert_eq!(choose([64, 1021 * 65_521, 1]), Ok([1, 1021, 1]));
        assert_eq!(choose([64, 65_537, 1]), Err(Code::ERROR_INVALID_WORK_GROUP_SIZE));
    }

    #[test]
    fn a_required_size_is_both_the_default_and_the_only_one() {
        let limits = Limits { required_size: Some([8, 2, 1]), ..LIMITS };
        assert_eq!(geometry(&[64, 4], None, limits).unwrap().groups(), [8, 2, 1]);
        assert_eq!(geometry(&[64, 4], Some(&[8, 4]), limits), Err(Code::ERROR_INVALID_WORK_GROUP_SIZE));
        assert_eq!(geometry(&[60, 4], None, limits), Err(Code::ERROR_INVALID_WORK_GROUP_SIZE));
    }

    #[test]
    fn sizes_that_do_not_fit_are_refused() {
        for local in [[0, 1, 1], [3, 1, 1], [64, 64, 1], [1, 1, 128]] {
            assert_eq!(geometry(&[128; 3], Some(&local), LIMITS), Err(Code::ERROR_INVALID_WORK_GROUP_SIZE));
        }
        assert_eq!(geometry(&[], None, LIMITS), Err(Code::ERROR_INVALID_WORK_DIMENSION));
        assert_eq!(geometry(&[1; 4], None, LIMITS), Err(Code::ERROR_INVALID_WORK_DIMENSION));
    }
}
