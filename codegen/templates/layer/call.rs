//! A call on its way through a layer, and the reply that ends it.

use crate::{Code, INTERNAL, SUCCESS};
use core::marker::PhantomData;
use core::ops::Deref;

/// The arguments of one of the API's functions.
pub trait Arguments: Sized {
    /// What the function returns.
    type Output;
    const FUNCTION: &'static str;
    /// The codes that are no failure of the function, beside the usual one.
    const OTHER_SUCCESSES: &'static [Code] = &[];

    /// Calls what is below the layer.
    ///
    /// # Safety
    /// The arguments must be as the function asks.
    unsafe fn call_next(self) -> Self::Output;
}

/// Ties a reply to its own call: no other lifetime can stand for `'a`.
type Tie<'a> = PhantomData<fn(&'a ()) -> &'a ()>;

/// A call that has reached the layer. Its arguments are read as its fields.
pub struct Call<'a, A> {
    arguments: A,
    tie: Tie<'a>,
}

/// What a layer's method returns. Only its call can make one, so safe code cannot report a success and leave the
/// outputs unwritten.
#[must_use]
pub struct Reply<'a, T = Code> {
    value: T,
    tie: Tie<'a>,
}

impl<'a, A: Arguments> Call<'a, A> {
    /// Hands the call to what is below the layer.
    #[inline]
    pub fn pass_on(self) -> Reply<'a, A::Output> {
        // SAFETY: the arguments are the caller's, or have been vouched for.
        Reply { value: unsafe { self.arguments.call_next() }, tie: self.tie }
    }

    /// Ends the call here, with any result.
    ///
    /// # Safety
    /// The layer must have done all that the API promises for this result, such as writing the outputs.
    pub unsafe fn answer(self, value: A::Output) -> Reply<'a, A::Output> {
        Reply { value, tie: self.tie }
    }

    /// The arguments, to change them before the call is passed on.
    ///
    /// # Safety
    /// They must stay as the function asks, and the caller must still get what the API promises.
    pub unsafe fn arguments_mut(&mut self) -> &mut A {
        &mut self.arguments
    }
}

impl<'a, A: Arguments<Output = Code>> Call<'a, A> {
    /// Ends the call here, with an error. Success is none, and gives the API's internal error instead.
    pub fn refuse(self, error: Code) -> Reply<'a> {
        let is_success = error == SUCCESS || A::OTHER_SUCCESSES.contains(&error);
        Reply { value: if is_success { INTERNAL } else { error }, tie: self.tie }
    }
}

impl<A> Deref for Call<'_, A> {
    type Target = A;

    fn deref(&self) -> &A {
        &self.arguments
    }
}

impl<T: Copy> Reply<'_, T> {
    /// What the caller will get.
    pub fn result(&self) -> T {
        self.value
    }
}

/// Gives a call to a method of the layer `L`. A panic becomes `failure`.
///
/// # Safety
/// The arguments must be as the function asks.
#[inline(always)]
pub unsafe fn run<L, A: Arguments>(
    arguments: A,
    method: impl for<'a> FnOnce(Call<'a, A>) -> Reply<'a, A::Output>,
    failure: A::Output,
) -> A::Output {
    let call = Call { arguments, tie: PhantomData };
    tenon_runtime::layer::guard(core::any::type_name::<L>(), A::FUNCTION, failure, || method(call).value)
}
