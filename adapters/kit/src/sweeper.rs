//! Drops retired objects on a helper thread, soon after their commands have ended.

use crate::fence::Fence;
use crate::log::log;
use crate::retired::Retired;
use crate::{process, watcher, workers};
use std::sync::Arc;

/// Has a helper thread drop `object` once `fence` has passed.
pub fn drop_later<F: Fence + Send + 'static>(list: &Arc<Retired<F>>, fence: F, object: impl Send + 'static) {
    if list.add(fence, Box::new(object)) {
        watch(list.clone());
    }
}

fn watch<F: Fence + Send + 'static>(list: Arc<Retired<F>>) {
    let (asked, swept) = (list.clone(), list.clone());
    let is_due = move || {
        let mut is_due = true;
        process::unless_exiting(|| is_due = asked.is_due());
        is_due
    };
    // A driver's free may block, and an object may be the last to hold a context that has the caller's deleters.
    let sweep = move || {
        if process::unless_exiting(|| swept.sweep()) && !swept.stop_watching_if_empty() {
            watch(swept);
        }
    };
    if let Err(error) = watcher::when(is_due, move || workers::run_apart(sweep)) {
        log().warning(format_args!("released memory is kept until a later call frees it: {error}"));
        list.stop_watching();
    }
}
