//! Outputs that a caller may or may not have asked for.

/// An optional output. If it is wanted, a method that succeeds must set it.
pub struct Out<'a, T>(Option<&'a mut Option<T>>);

impl<'a, T> Out<'a, T> {
    pub fn new(wanted: bool, slot: &'a mut Option<T>) -> Self {
        Self(wanted.then_some(slot))
    }

    /// An output that nobody wants, for one method's call to another.
    pub fn unwanted() -> Self {
        Self(None)
    }

    pub fn wanted(&self) -> bool {
        self.0.is_some()
    }

    /// Gives the value to the caller, or drops it if it is not wanted.
    pub fn set(self, value: T) {
        if let Some(slot) = self.0 {
            *slot = Some(value);
        }
    }
}

/// An output for a handle, in which the caller may have put one of its own to be used again.
pub struct InOut<'a, T> {
    given: usize,
    out: Out<'a, T>,
    kept: &'a mut bool,
}

impl<'a, T> InOut<'a, T> {
    pub fn new(given: usize, out: Out<'a, T>, kept: &'a mut bool) -> Self {
        Self { given, out, kept }
    }

    /// What the caller left there, to compare with `Ref::addr` of objects that can be used again.
    /// It may be anything, since a caller who wants a new handle need not clear it.
    pub fn given(&self) -> usize {
        self.given
    }

    /// Leaves the caller's handle in place.
    pub fn keep(self) {
        *self.kept = true;
    }

    /// Treats it as a plain output.
    pub fn replace(self) -> Out<'a, T> {
        self.out
    }
}

/// An array for the adapter to fill. The caller gets as many items as it has room for, and their number.
pub struct Listing<'a, T> {
    capacity: usize,
    write: &'a mut dyn FnMut(usize, T),
    total: &'a mut usize,
}

impl<'a, T> Listing<'a, T> {
    /// `write` is called with indices below `capacity` only.
    pub fn new(capacity: usize, write: &'a mut dyn FnMut(usize, T), total: &'a mut usize) -> Self {
        Self { capacity, write, total }
    }

    /// How many items the caller has room for: 0 if it only counts them.
    pub fn capacity(&self) -> usize {
        self.capacity
    }

    pub fn set(self, items: impl IntoIterator<Item = T>) {
        for (index, item) in items.into_iter().enumerate() {
            if index < self.capacity {
                (self.write)(index, item);
            }
            *self.total = index + 1;
        }
    }

    /// Gives the number alone, where making the items would cost something and there is no room for any.
    pub fn set_count(self, count: usize) {
        *self.total = count;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_listing_counts_every_item_and_writes_those_that_fit() {
        let (mut written, mut total) = (Vec::new(), 0);
        Listing::new(2, &mut |index, item| written.push((index, item)), &mut total).set(['a', 'b', 'c']);
        assert_eq!((written, total), (vec![(0, 'a'), (1, 'b')], 3));
    }
}
