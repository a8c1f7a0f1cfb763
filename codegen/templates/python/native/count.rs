//! A count that several arrays share, taken from whichever of them the caller gives.

use crate::call::Call;
use crate::extent::Given;
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;

/// An argument that is passed as an address, and whose size depends on the count.
pub struct Pointer {
    name: &'static str,
    is_null: bool,
    tells: Tells,
}

/// What an array's size says of the count. Each number is the bytes of one item.
#[derive(Clone, Copy)]
pub enum Tells {
    /// It has exactly that many items.
    Items(usize),
    /// It has room for at least that many.
    Room(usize),
    Nothing,
}

impl Pointer {
    pub fn new(name: &'static str, address: impl Address, tells: Tells) -> Self {
        Self { name, is_null: address.is_null(), tells }
    }
}

/// Either kind of raw pointer. Which one an argument is must be left for the API's function to decide.
pub trait Address {
    fn is_null(self) -> bool;
}

impl<T> Address for *const T {
    fn is_null(self) -> bool {
        self.addr() == 0
    }
}

impl<T> Address for *mut T {
    fn is_null(self) -> bool {
        self.addr() == 0
    }
}

impl Call<'_> {
    /// The count `name`. `slices` are the optional arrays with their lengths, of which an empty one is left out.
    pub fn count<C: TryFrom<usize>>(
        &self,
        name: &str,
        stated: Option<C>,
        slices: &[(&'static str, usize)],
        pointers: &[Pointer],
    ) -> PyResult<C> {
        if let Some(count) = stated {
            return Ok(count);
        }
        let mut lengths: Vec<_> = slices.iter().copied().filter(|(_, len)| *len != 0).collect();
        let (mut rooms, mut unknown) = (Vec::new(), None);
        for pointer in pointers.iter().filter(|pointer| !pointer.is_null) {
            match (self.array(Given::Argument(pointer.name)), pointer.tells) {
                (Some(array), Tells::Items(item @ 1..)) => lengths.push((pointer.name, array.size.div_ceil(item))),
                (Some(array), Tells::Room(item @ 1..)) => rooms.push(array.size / item),
                _ => unknown = Some(pointer.name),
            }
        }
        let count = match (agreed(&lengths)?.or(rooms.into_iter().min()), unknown) {
            (Some(count), _) => count,
            (None, None) => 0,
            (None, Some(array)) => {
                return Err(PyTypeError::new_err(format!("give `{name}`, which cannot be told from `{array}`")));
            }
        };
        C::try_from(count).map_err(|_| PyOverflowError::new_err(format!("`{name}` cannot hold {count}")))
    }
}

fn agreed(lengths: &[(&str, usize)]) -> PyResult<Option<usize>> {
    let Some((first, count)) = lengths.first() else { return Ok(None) };
    match lengths.iter().find(|(_, len)| len != count) {
        Some((other, len)) => Err(PyValueError::new_err(format!(
            "`{first}` and `{other}` share a count, but have {count} and {len} items"
        ))),
        None => Ok(Some(*count)),
    }
}
