//! Typed answers to queries, over C's protocol of asking for the size and then for the value.

use crate::fault::Fault;
use crate::object::{Kind, Ref};
use smallvec::SmallVec;
use std::ffi::c_void;
use std::fmt;
use std::marker::PhantomData;

/// Proof that a query was answered: only a reply's `set` makes one.
#[must_use = "return it from the query's method"]
#[derive(Debug)]
pub struct Answered {
    outcome: Result<(), Fault>,
    /// The objects whose handles are in the answer.
    lent: Option<Box<dyn Lent>>,
}

impl Answered {
    fn of(outcome: Result<(), Fault>) -> Self {
        Self { outcome, lent: None }
    }

    /// Call it once the method has returned. An object that the adapter has not kept is then leaked, so that its
    /// handle cannot dangle.
    #[inline]
    pub fn into_result(self) -> Result<(), Fault> {
        if let Some(lent) = self.lent {
            lent.leak_if_unkept();
        }
        self.outcome
    }
}

trait Lent: fmt::Debug + Send + Sync {
    fn leak_if_unkept(self: Box<Self>);
}

struct Objects<T>(SmallVec<[Ref<T>; 1]>, Kind<T>);

impl<T> fmt::Debug for Objects<T> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl<T: Send + Sync> Lent for Objects<T> {
    fn leak_if_unkept(self: Box<Self>) {
        for object in self.0 {
            self.1.lend_owned::<c_void>(object);
        }
    }
}

/// Where an answer goes.
pub struct Destination<'a> {
    value: *mut u8,
    capacity: usize,
    size: &'a mut usize,
}

impl<'a> Destination<'a> {
    /// # Safety
    /// `value` must be null, or writable for `capacity` bytes or else for the whole answer.
    pub unsafe fn new(value: *mut c_void, capacity: usize, size: &'a mut usize) -> Self {
        Self { value: value.cast(), capacity, size }
    }

    /// Reports `count` items, and gives their place unless the caller wants only the size.
    fn reserve<T>(self, count: usize) -> Result<Option<*mut T>, Fault> {
        let needed = count.saturating_mul(size_of::<T>());
        *self.size = needed;
        if self.value.is_null() {
            Ok(None)
        } else if needed > self.capacity {
            Err(Fault::TooSmall { needed, given: self.capacity })
        } else {
            Ok(Some(self.value.cast()))
        }
    }

    fn write<T>(self, count: usize, items: impl Iterator<Item = T>) -> Answered {
        Answered::of(self.reserve::<T>(count).map(|place| {
            let Some(place) = place else { return };
            for (index, item) in items.take(count).enumerate() {
                // SAFETY: `reserve` found room for `count` items.
                unsafe { place.add(index).write_unaligned(item) };
            }
        }))
    }
}

/// The reply to a query for one value.
pub struct Value<'a, T>(Destination<'a>, PhantomData<T>);

impl<'a, T: Copy> Value<'a, T> {
    pub fn new(destination: Destination<'a>) -> Self {
        Self(destination, PhantomData)
    }

    pub fn set(self, value: T) -> Answered {
        self.0.write(1, [value].into_iter())
    }
}

/// The reply to a query for any number of values.
pub struct List<'a, T>(Destination<'a>, PhantomData<T>);

impl<'a, T: Copy> List<'a, T> {
    pub fn new(destination: Destination<'a>) -> Self {
        Self(destination, PhantomData)
    }

    pub fn set(self, values: &[T]) -> Answered {
        self.0.write(values.len(), values.iter().copied())
    }
}

/// The reply to a query for text.
pub struct Text<'a>(Destination<'a>);

impl<'a> Text<'a> {
    pub fn new(destination: Destination<'a>) -> Self {
        Self(destination)
    }

    /// Answers with `text` and a NUL.
    pub fn set(self, text: impl AsRef<[u8]>) -> Answered {
        let text = text.as_ref();
        self.0.write(text.len() + 1, text.iter().copied().chain([0]))
    }
}

/// The reply to a query for a handle. The caller gets no reference, so the adapter should keep the object.
pub struct Handle<'a, T>(Destination<'a>, Kind<T>);

impl<'a, T: Send + Sync + 'static> Handle<'a, T> {
    pub fn new(destination: Destination<'a>, kind: Kind<T>) -> Self {
        Self(destination, kind)
    }

    pub fn set(self, object: &Ref<T>) -> Answered {
        self.set_optional(Some(object))
    }

    /// Answers with a null handle for `None`.
    pub fn set_optional(self, object: Option<&Ref<T>>) -> Answered {
        match object {
            Some(object) => Handles(self.0, self.1).set(std::slice::from_ref(object)),
            None => self.0.write(1, [std::ptr::null_mut::<c_void>()].into_iter()),
        }
    }
}

/// The reply to a query for any number of handles. As with [`Handle`], the adapter should keep the objects.
pub struct Handles<'a, T>(Destination<'a>, Kind<T>);

impl<'a, T: Send + Sync + 'static> Handles<'a, T> {
    pub fn new(destination: Destination<'a>, kind: Kind<T>) -> Self {
        Self(destination, kind)
    }

    pub fn set(self, objects: &[Ref<T>]) -> Answered {
        let answered =
            self.0.write(objects.len(), objects.iter().map(|object| self.1.lend::<c_void>(object)));
        Answered { lent: Some(Box::new(Objects(objects.iter().cloned().collect(), self.1))), ..answered }
    }
}

/// The reply to a query whose caller passes an array of pointers to buffers of its own.
pub struct Buffers<'a>(Destination<'a>);

impl<'a> Buffers<'a> {
    pub fn new(destination: Destination<'a>) -> Self {
        Self(destination)
    }

    /// Copies each of `contents` to its buffer, passing over a null one.
    ///
    /// # Safety
    /// None may be longer than the adapter has said, in answer to the query for their sizes.
    pub unsafe fn set(self, contents: &[&[u8]]) -> Answered {
        Answered::of(self.0.reserve::<*mut u8>(contents.len()).map(|pointers| {
            let Some(pointers) = pointers else { return };
            for (index, content) in contents.iter().enumerate() {
                // SAFETY: `reserve` found this many pointers, and the caller sized each buffer as it was told.
                unsafe {
                    let buffer = pointers.add(index).read_unaligned();
                    if !buffer.is_null() {
                        buffer.copy_from_nonoverlapping(content.as_ptr(), content.len());
                    }
                }
            }
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Arc;

    fn ask(buffer: Option<&mut [u8]>) -> (Result<(), Fault>, usize) {
        let (value, capacity) =
            buffer.map_or((std::ptr::null_mut(), 0), |bytes| (bytes.as_mut_ptr(), bytes.len()));
        let mut size = 0;
        // SAFETY: the pointer is null or the buffer's.
        let destination = unsafe { Destination::new(value.cast(), capacity, &mut size) };
        (Text::new(destination).set("abc").into_result(), size)
    }

    #[test]
    fn an_object_that_only_an_answer_names_is_never_dropped() {
        static TABLE: u8 = 0;
        let answer = |object: &Ref<Arc<()>>| {
            let (mut handle, mut size) = (0_usize, 0);
            // SAFETY: there is room for a handle, and this is the table's only kind.
            let (destination, kind) = unsafe {
                (
                    Destination::new((&raw mut handle).cast(), 8, &mut size),
                    Kind::new((&raw const TABLE).cast(), 1),
                )
            };
            Handle::new(destination, kind).set(object)
        };
        let (unkept, kept) = (Arc::new(()), Arc::new(()));
        let answered = answer(&Ref::new(unkept.clone()));
        answered.into_result().unwrap();
        let object = Ref::new(kept.clone());
        answer(&object).into_result().unwrap();
        drop(object);
        assert_eq!([&unkept, &kept].map(Arc::strong_count), [2, 1]);
    }

    #[test]
    fn the_size_is_given_alone_and_a_short_buffer_is_left_untouched() {
        let mut buffer = [b'x'; 5];
        assert_eq!(ask(None), (Ok(()), 4));
        assert_eq!(ask(Some(&mut buffer[..3])), (Err(Fault::TooSmall { needed: 4, given: 3 }), 4));
        assert_eq!(&buffer, b"xxxxx");
        assert_eq!(ask(Some(&mut buffer)), (Ok(()), 4));
        assert_eq!(&buffer, b"abc\0x");
    }
}
