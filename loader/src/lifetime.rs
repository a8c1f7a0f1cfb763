//! Counted init and teardown.

use crate::layers::{self, Chain};
use crate::log::{LOG, complain};
use crate::setup::Setup;
use crate::{discovery, oneapi, variables};
use std::cell::Cell;
use std::sync::Once;
use tenon_runtime::fork::Lock;
use tenon_runtime::loader::{Session, guard};
use ur_sys::ur_result_t;

static SESSION: Session<Chain> = Session::new();
/// What the first init has set up.
static RUNNING: Lock<Setup> = Lock::new(Setup::new());

thread_local! {
    static IS_IN_SESSION_CALL: Cell<bool> = const { Cell::new(false) };
}

pub fn init(setup: Setup) -> Result<(), ur_result_t> {
    unless_nested("urLoaderInit", || {
        let mut unused = Some(setup);
        SESSION.init(|| start(unused.take().unwrap_or_default()))?;
        if let Some(setup) = unused {
            warn_of_what_is_not_running(&setup);
        }
        Ok(())
    })
}

/// Names what a later init asks for in vain.
fn warn_of_what_is_not_running(wanted: &Setup) {
    let running = RUNNING.read();
    let mut lacking = layers::lacking(wanted, &running);
    if wanted.mock && !running.mock {
        lacking.push("the mock adapter");
    }
    if !lacking.is_empty() {
        LOG.warning(format_args!("the loader has been started already, without {}", lacking.join(" or ")));
    }
}

/// An adapter or a layer that links the loader may call `function` while it is opened or closed, which would wait for itself.
fn unless_nested(function: &str, run: impl FnOnce() -> Result<(), ur_result_t>) -> Result<(), ur_result_t> {
    if IS_IN_SESSION_CALL.replace(true) {
        LOG.warning(format_args!(
            "{function} is refused: an adapter or a layer calls it while the loader starts or stops"
        ));
        return Err(ur_result_t::ERROR_UNINITIALIZED);
    }
    let result = guard(Err(ur_result_t::ERROR_UNKNOWN), run);
    IS_IN_SESSION_CALL.set(false);
    result
}

/// Starts the loader unless a program has, with no teardown to match.
pub fn init_for_good() {
    static ONCE: Once = Once::new();
    if IS_IN_SESSION_CALL.get() {
        return;
    }
    ONCE.call_once(|| {
        if ur_dispatch::ROUTER.adapters().is_none() {
            // A failure has been reported, and leaves every call answering that there was no init.
            let _ = init(Setup::default());
        }
    });
}

/// # Safety
/// If this is the last teardown, no other call may be in progress.
pub unsafe fn tear_down() -> Result<(), ur_result_t> {
    unless_nested("urLoaderTearDown", || {
        // SAFETY: the caller's promise.
        let was_started = SESSION.tear_down(|chain| unsafe { ur_dispatch::stop(|| chain.stop()) });
        LOG.flush();
        if was_started { Ok(()) } else { Err(ur_result_t::ERROR_UNINITIALIZED) }
    })
}

fn start(mut setup: Setup) -> Result<Chain, ur_result_t> {
    // libsycl sets variables just before it calls, so none is read earlier.
    LOG.reconfigure();
    layers::enable_from_environment(&mut setup);
    if let Err(advice) = oneapi::check_client() {
        complain(advice);
        return Err(ur_result_t::ERROR_UNSUPPORTED_VERSION);
    }
    let adapters = if setup.mock { discovery::mock() } else { discovery::adapters() };
    if setup.mock && adapters.is_empty() {
        complain("mocking is enabled, but no libur_adapter_mock.so.0 can be loaded");
        return Err(ur_result_t::ERROR_UNSUPPORTED_FEATURE);
    }
    layers::warn_of_idle_variables(&setup);
    RUNNING.write().clone_from(&setup);
    let mut chain = Chain::default();
    // SAFETY: the table that a start gives has no layer.
    ur_dispatch::start(adapters, |top| chain = unsafe { Chain::start(top, &setup) });
    if let Some(witness) = std::env::var_os(variables::WITNESS) {
        // Whoever asked for it may have ended, and taken its folder along.
        let _ = std::fs::File::options().append(true).create(true).open(witness);
    }
    LOG.info(concat!("Tenon ", env!("CARGO_PKG_VERSION"), " has started"));
    LOG.flush();
    Ok(chain)
}
