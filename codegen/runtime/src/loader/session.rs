//! Counted init and teardown.

use crate::fork::Lock;

/// What a loader keeps from its first init to its last teardown.
pub struct Session<T>(Lock<Option<(usize, T)>>);

impl<T> Session<T> {
    #[expect(clippy::new_without_default, reason = "it is only ever a static")]
    pub const fn new() -> Self {
        Self(Lock::new(None))
    }

    /// Counts one more user. The first runs `start`; if that fails, the next is the first again.
    pub fn init<E>(&self, start: impl FnOnce() -> Result<T, E>) -> Result<(), E> {
        match &mut *self.0.write() {
            Some((users, _)) => *users += 1,
            idle => *idle = Some((1, start()?)),
        }
        Ok(())
    }

    /// Counts one user fewer, and after the last runs `stop`. False if there was none.
    pub fn tear_down(&self, stop: impl FnOnce(T)) -> bool {
        let mut session = self.0.write();
        match session.take() {
            None => return false,
            Some((1, state)) => stop(state),
            Some((users, state)) => *session = Some((users - 1, state)),
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_first_successful_init_starts_and_only_the_last_teardown_stops() {
        let session = Session::new();
        assert_eq!(session.init(|| Err("broken")), Err("broken"));
        assert_eq!(session.init(|| Ok::<_, ()>(1)), Ok(()));
        assert_eq!(session.init(|| Ok::<_, ()>(2)), Ok(()));
        let mut stopped = Vec::new();
        let results = [(); 3].map(|()| (session.tear_down(|state| stopped.push(state)), stopped.len()));
        assert_eq!((results, stopped), ([(true, 0), (true, 1), (false, 1)], vec![1]));
    }
}
