//! Function pointers that are found by name, and can be called even if they were not.

use crate::functions::UNSUPPORTED;
use core::any::Any;
use core::ffi::{CStr, c_void};

/// A function pointer that may be null.
pub trait Nullable {
    /// The same pointer, never null.
    type Function: Copy;

    /// A function that does nothing, and answers that it is unsupported.
    const MISSING: Self::Function;
}

/// The function pointer `P`, never null.
pub type Callable<P> = <P as Nullable>::Function;

macro_rules! nullable {
    ($($first:ident $($rest:ident)*)?) => {
        impl<R: Copy + 'static $(, $first $(, $rest)*)?> crate::lookup::Nullable
            for Option<unsafe extern "C" fn($($first $(, $rest)*)?) -> R>
        {
            type Function = unsafe extern "C" fn($($first $(, $rest)*)?) -> R;

            const MISSING: Self::Function = {
                extern "C" fn missing<R: Copy + 'static $(, $first $(, $rest)*)?>(
                    $(_: $first $(, _: $rest)*)?
                ) -> R {
                    crate::lookup::unsupported()
                }
                missing
            };
        }
        $(nullable!($($rest)*);)?
    };
}

/// The unsupported result, or zero from a function that returns something else.
pub(crate) fn unsupported<R: Copy + 'static>() -> R {
    match (&UNSUPPORTED as &dyn Any).downcast_ref() {
        Some(result) => *result,
        // SAFETY: `Nullable` is private to this crate, whose functions return C types: zero is a value of each.
        None => unsafe { core::mem::zeroed() },
    }
}

/// # Safety
/// `look_up` gives null, or the address of a function of type `P`.
pub(crate) unsafe fn find<P: Nullable>(
    look_up: &mut dyn FnMut(&CStr) -> *const c_void,
    name: &CStr,
) -> P::Function {
    let address = look_up(name);
    // SAFETY: the caller vouches for the type of an address that is not null.
    if address.is_null() { P::MISSING } else { unsafe { core::mem::transmute_copy(&address) } }
}
