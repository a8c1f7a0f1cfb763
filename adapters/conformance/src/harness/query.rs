//! The `GetInfo` functions.

use super::{Code, Outcome, c_void, null_mut, skip};
use std::ffi::CStr;
use std::fmt::{self, Debug};
use ur_sys::{Query, Shape};

/// A call of a `GetInfo` function, up to and including the query's name.
macro_rules! query {
    ($function:ident($($argument:expr),* $(,)?)) => {
        crate::harness::Question(|room: usize, answer: *mut std::ffi::c_void, size: *mut usize| {
            call!($function($($argument,)* room, answer, size))
        })
    };
}

pub struct Question<F>(pub F);

impl<F: Fn(usize, *mut c_void, *mut usize) -> Outcome> Question<F> {
    pub fn try_value<T: Default>(&self) -> Outcome<T> {
        let (mut value, mut size) = (T::default(), 0);
        let outcome = self.0(size_of::<T>(), (&raw mut value).cast(), &mut size);
        let fits = outcome.code != Code::SUCCESS || size == size_of::<T>();
        assert!(fits, "{} answered with {size} bytes, not {}", outcome.function, size_of::<T>());
        outcome.map(|()| value)
    }

    #[track_caller]
    pub fn value<T: Default>(&self) -> T {
        self.try_value().succeeds()
    }

    /// `None` if the adapter does not answer it.
    #[track_caller]
    pub fn optional<T: Default>(&self) -> Option<T> {
        let outcome = self.try_value();
        (outcome.code != Code::ERROR_UNSUPPORTED_ENUMERATION).then_some(outcome).map(Outcome::succeeds)
    }

    #[track_caller]
    pub fn list<T: Default + Clone>(&self) -> Vec<T> {
        let size = self.size().succeeds();
        let mut items = vec![T::default(); size.div_ceil(size_of::<T>())];
        if size > 0 {
            self.0(size, items.as_mut_ptr().cast(), null_mut()).succeeds();
        }
        items
    }

    #[track_caller]
    pub fn text(&self) -> String {
        let bytes = self.list::<u8>();
        CStr::from_bytes_until_nul(&bytes).expect("text ends in a NUL").to_string_lossy().into_owned()
    }

    pub fn size(&self) -> Outcome<usize> {
        let mut size = usize::MAX;
        self.0(0, null_mut(), &mut size).map(|()| size)
    }

    /// Checks the size of the answer against the spec, and that only so many bytes are ever written.
    #[track_caller]
    pub fn follows_the_protocol<E>(&self, Asked(query): Asked<E>) {
        const UNTOUCHED: u8 = 0xa5;
        let size = self.size();
        if query.optional && size.code == Code::ERROR_UNSUPPORTED_ENUMERATION {
            skip("an optional query is not answered");
        }
        let size = size.succeeds();
        match query.shape {
            Shape::One(bytes) => assert_eq!(size, bytes, "the size of the answer"),
            Shape::List(item) => {
                assert!(size.is_multiple_of(item), "{size} bytes are not whole items of {item}")
            }
            Shape::Text => assert_eq!(size, self.text().len() + 1, "the size of the text and its NUL"),
        }
        for room in [size, size + 16].into_iter().filter(|room| *room > 0) {
            let (mut answer, mut written) = (vec![UNTOUCHED; size + 32], usize::MAX);
            self.0(room, answer.as_mut_ptr().cast(), &mut written).succeeds();
            assert_eq!(written, size, "the size that comes with the answer");
            assert!(answer[room..].iter().all(|byte| *byte == UNTOUCHED), "it wrote past {room} bytes");
            assert!(size == 0 || answer[..size].iter().any(|byte| *byte != UNTOUCHED), "it wrote nothing");
        }
        if size > 1 {
            let mut answer = vec![UNTOUCHED; size];
            self.0(size - 1, answer.as_mut_ptr().cast(), null_mut()).fails(Code::ERROR_INVALID_SIZE);
            assert!(answer.iter().all(|byte| *byte == UNTOUCHED), "it wrote an answer that did not fit");
        }
    }
}

/// A query as a case's parameter, which shows as its name.
#[derive(Clone, Copy)]
pub struct Asked<E>(pub Query<E>);

impl<E: Debug> Debug for Asked<E> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = format!("{:?}", self.0.name);
        formatter.write_str(name.split_once("_INFO_").map_or(&name, |(_, short)| short))
    }
}

/// All of `queries` but `except`. Those of experimental features count as optional.
pub fn asked<E: Copy + Debug + PartialEq>(queries: &[Query<E>], except: &[E]) -> Vec<Asked<E>> {
    let is_optional = |query: &Query<E>| query.optional || format!("{:?}", query.name).ends_with("_EXP");
    let kept = queries.iter().filter(|query| !except.contains(&query.name));
    kept.map(|query| Asked(Query { optional: is_optional(query), ..*query })).collect()
}
