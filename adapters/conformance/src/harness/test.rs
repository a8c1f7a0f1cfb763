//! One run of one case, which owns all that the case makes.

use super::memory::Model;
use super::*;
use crate::supervisor::Supervisor;
use crate::worker::Verdict;
use fastrand::Rng;
use parking_lot::Mutex;
use std::mem;
use std::ops::Deref;
use std::sync::OnceLock;

/// It is leaked, so that what a case makes can point to it and be `Copy`.
pub type Test = &'static State;

pub struct State {
    session: &'static Session,
    name: String,
    token: Option<Vec<u8>>,
    rng: Mutex<Rng>,
    owned: Mutex<Vec<Owned>>,
    pub(super) queues: Mutex<Vec<ur_queue_handle_t>>,
    pub(super) models: Mutex<Vec<Model>>,
    pub(super) mix: OnceLock<ur_kernel_handle_t>,
}

// SAFETY: the API lets any thread use a handle, and the closures in `owned` hold nothing else.
unsafe impl Sync for State {}

struct Owned {
    key: usize,
    give_back: Box<dyn FnOnce()>,
}

pub fn start(session: &'static Session, name: &str, token: Option<Vec<u8>>) -> Test {
    let seed = name
        .bytes()
        .fold(session.settings.seed, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()));
    Box::leak(Box::new(State {
        session,
        name: name.into(),
        token,
        rng: Mutex::new(Rng::with_seed(seed)),
        owned: Mutex::default(),
        queues: Mutex::default(),
        models: Mutex::default(),
        mix: OnceLock::new(),
    }))
}

impl Deref for State {
    type Target = Session;

    fn deref(&self) -> &Session {
        self.session
    }
}

impl State {
    /// Has a handle released when the case ends.
    pub fn own<H: Counted>(&self, handle: H) -> H {
        self.defer(handle.address(), move || handle.release());
        handle
    }

    /// Releases an owned handle now.
    pub fn release<H: Counted>(&self, handle: H) {
        self.give_back(handle.address());
    }

    /// Has `give_back` called when the case ends, before what was deferred earlier.
    pub fn defer(&self, key: usize, give_back: impl FnOnce() + 'static) {
        self.owned.lock().push(Owned { key, give_back: Box::new(give_back) });
    }

    /// Does now what was deferred under `key`.
    pub fn give_back(&self, key: usize) {
        self.queues.lock().retain(|queue| queue.addr() != key);
        let mut owned = self.owned.lock();
        let index = owned.iter().rposition(|each| each.key == key).expect("the case owns it");
        let Owned { give_back, .. } = owned.remove(index);
        drop(owned);
        give_back();
    }

    pub fn clean_up(&self) {
        for queue in mem::take(&mut *self.queues.lock()) {
            call!(urQueueFinish(queue)).succeeds();
        }
        self.give_back_all();
        *self.models.lock() = Vec::new();
    }

    /// Releases and frees all that the case owns, newest first, without finishing its queues.
    pub fn give_back_all(&self) {
        let owned = mem::take(&mut *self.owned.lock());
        owned.into_iter().rev().for_each(|owned| (owned.give_back)());
    }

    /// Numbers that depend only on the seed and the case's name.
    pub fn rng(&self) -> Rng {
        self.rng.lock().fork()
    }

    pub fn noise(&self, len: usize) -> Vec<u8> {
        // A prime period keeps large blocks cheap, and still shows a copy that is off by a power of two.
        let mut period = vec![0; len.min(4099)];
        self.rng().fill(&mut period);
        let mut noise = period.repeat(len.div_ceil(4099));
        noise.truncate(len);
        noise
    }

    /// Runs a kernel and checks its result, to show that an error did no lasting harm.
    pub fn device_still_works(&'static self) {
        let (queue, words) = (self.queue(Order::InOrder), self.words(Kind::Device, 64));
        queue.run(&Op::stir(words));
        queue.finish();
        self.verify();
    }

    /// In a case's second process, what the first passed to `run_again`.
    pub fn token(&self) -> Option<&[u8]> {
        self.token.as_deref()
    }

    /// Runs this case in a second process, and fails or skips if that run does.
    #[track_caller]
    pub fn run_again(&self, token: &[u8], variables: &[(&str, &str)]) {
        let mut supervisor = Supervisor::new(self.settings.clone());
        variables.iter().for_each(|(name, value)| supervisor.set_variable(name, value));
        follow(supervisor.run(self.device_index, &self.name, Some(token)));
    }

    /// As `run_again`, for a case whose second process must end in [`Self::exit`].
    #[track_caller]
    pub fn run_again_until_exit(&self) {
        follow(Supervisor::new(self.settings.clone()).run_until_exit(self.device_index, &self.name));
    }

    /// Lets go of all that the case owns, for a device that can no longer release anything.
    pub fn abandon(&self) {
        self.queues.lock().clear();
        self.owned.lock().clear();
    }
}

/// Fails or skips as the case's second process did.
#[track_caller]
fn follow(verdict: Verdict) {
    match verdict {
        Verdict::Passed => {}
        Verdict::Skipped(reason) => skip(reason),
        Verdict::Failed(why) => panic!("in a second process: {why}"),
    }
}
