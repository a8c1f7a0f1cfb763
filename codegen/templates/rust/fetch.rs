//! Listings and queries, whose size is asked first. Each takes the call as `fetch(room, items, total)`.

use crate::facts::{INTERNAL, INVALID_SIZE};
use crate::received::{self, Received};
use crate::{Error, Result};
use std::ffi::c_void;
use std::ptr;

pub trait Count: Copy + Default + TryFrom<usize> + TryInto<usize> {}

impl<T: Copy + Default + TryFrom<usize> + TryInto<usize>> Count for T {}

pub trait Fetch<Room, Total>: FnMut(Room, *mut c_void, *mut Total) -> Result<()> {}

impl<Room, Total, F: FnMut(Room, *mut c_void, *mut Total) -> Result<()>> Fetch<Room, Total> for F {}

fn room<Room: Count>(function: &'static str, size: usize) -> Result<Room> {
    Room::try_from(size)
        .map_err(|_| Error::new(INTERNAL, function, "it has more to give than can be asked for"))
}

/// # Safety
/// `fetch` writes values of `T` within the room that it is given, here and below.
#[inline(always)]
pub unsafe fn answer<T: Received, Room: Count, Total: Count>(
    function: &'static str,
    mut fetch: impl Fetch<Room, Total>,
) -> Result<T> {
    let mut raw = T::blank();
    fetch(room(function, size_of::<T::Raw>())?, (&raw mut raw).cast(), ptr::null_mut())?;
    // SAFETY: the API wrote it, and an answer comes with no reference.
    received::one(function, unsafe { T::share(raw) })
}

pub unsafe fn answers<T: Received, Room: Count, Total: Count>(
    function: &'static str,
    fetch: impl Fetch<Room, Total>,
) -> Result<Vec<T>> {
    let raw = whole::<T, _, _>(function, size_of::<T::Raw>(), fetch)?;
    // SAFETY: as in `answer`.
    Ok(received::all(raw, |raw| unsafe { T::share(raw) }))
}

pub unsafe fn text<Room: Count, Total: Count>(
    function: &'static str,
    fetch: impl Fetch<Room, Total>,
) -> Result<String> {
    let bytes = whole::<u8, _, _>(function, 1, fetch)?;
    Ok(String::from_utf8_lossy(bytes.split(|byte| *byte == 0).next().unwrap_or_default()).into_owned())
}

pub unsafe fn values<T: Received, Room: Count, Total: Count>(
    function: &'static str,
    take: impl Fn(T::Raw) -> Option<T>,
    fetch: impl Fetch<Room, Total>,
) -> Result<Vec<T>> {
    Ok(received::all(whole::<T, _, _>(function, 1, fetch)?, take))
}

/// Fetched only once, since each may hold a reference, and without the total, which some loaders refuse.
pub unsafe fn handles<T: Received, Room: Count, Total: Count>(
    function: &'static str,
    take: impl Fn(T::Raw) -> Option<T>,
    mut fetch: impl Fetch<Room, Total>,
) -> Result<Vec<T>> {
    let mut raw = received::room::<T>(function, "total", total(&mut fetch)?)?;
    if !raw.is_empty() {
        fetch(room(function, raw.len())?, raw.as_mut_ptr().cast(), ptr::null_mut())?;
    }
    Ok(received::all(raw, take))
}

/// Passes on the `count` of a call whose room and total are one parameter. One that ran out of room has told
/// only what it wrote, so the total is at least one more.
///
/// # Safety
/// `total` is null, or can be written.
pub unsafe fn tell<C: Count>(total: *mut C, count: C, ran_out: bool) {
    let more = count.try_into().ok().and_then(|count: usize| C::try_from(count.checked_add(1)?).ok());
    if !total.is_null() {
        // SAFETY: the caller's promise.
        unsafe { total.write(if ran_out { more.unwrap_or(count) } else { count }) };
    }
}

fn total<Room: Count, Total: Count>(fetch: &mut impl Fetch<Room, Total>) -> Result<usize> {
    let mut total = Total::default();
    fetch(Room::default(), ptr::null_mut(), &raw mut total)?;
    Ok(total.try_into().unwrap_or(0))
}

/// All the items, of which each counts as `unit`. Another thread may change them between two calls.
fn whole<T: Received, Room: Count, Total: Count>(
    function: &'static str,
    unit: usize,
    mut fetch: impl Fetch<Room, Total>,
) -> Result<Vec<T::Raw>> {
    let mut size = total(&mut fetch)?;
    while size > 0 {
        let mut raw = received::room::<T>(function, "total", size.div_ceil(unit))?;
        let mut now = Total::default();
        match fetch(room(function, size)?, raw.as_mut_ptr().cast(), &raw mut now) {
            Ok(()) if now.try_into().unwrap_or(0) <= size => {
                raw.truncate(now.try_into().unwrap_or(0) / unit);
                return Ok(raw);
            }
            Ok(()) => size = now.try_into().unwrap_or(0),
            Err(error) if error.code() == INVALID_SIZE => {
                size = Some(total(&mut fetch)?).filter(|now| *now > size).ok_or(error)?;
            }
            Err(error) => return Err(error),
        }
    }
    Ok(Vec::new())
}
