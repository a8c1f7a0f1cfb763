//! All that keeps freed memory, for when the driver has run out, or the validation layer asks about an address.

use crate::host_task;
use parking_lot::Mutex;
use std::sync::{Arc, Weak};
use tenon_runtime::handshake::set_keeps_freed;
use ur_adapter::{Code, Result};

pub(super) trait Keeper: Send + Sync {
    /// Gives back what no command uses. With `may_wait`, it first waits for the commands so far.
    fn reclaim(self: Arc<Self>, may_wait: bool);

    /// Whether the address lies in a block that it keeps.
    fn keeps(&self, address: usize) -> bool;
}

static KEEPERS: Mutex<Vec<Weak<dyn Keeper>>> = Mutex::new(Vec::new());

pub(super) fn register(keeper: &Arc<impl Keeper + 'static>) {
    set_keeps_freed(|address| all().iter().any(|keeper| keeper.keeps(address)));
    let mut keepers = KEEPERS.lock();
    keepers.retain(|keeper| keeper.strong_count() > 0);
    keepers.push(Arc::downgrade(keeper) as _);
}

fn all() -> Vec<Arc<dyn Keeper>> {
    KEEPERS.lock().iter().filter_map(Weak::upgrade).collect()
}

/// Runs `allocate`, and again with every pool emptied if it runs out of memory.
pub fn retrying<T>(allocate: impl Fn() -> Result<T>) -> Result<T> {
    match allocate() {
        Err(error)
            if [Code::ERROR_OUT_OF_DEVICE_MEMORY, Code::ERROR_OUT_OF_HOST_MEMORY].contains(&error.code) =>
        {
            host_task::wait_briefly();
            for keeper in all() {
                keeper.reclaim(host_task::may_wait());
            }
            allocate()
        }
        outcome => outcome,
    }
}
