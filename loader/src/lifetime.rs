//! Counted init and teardown.

use crate::config::Setup;
use crate::layers::Chain;
use crate::{LOG, complain, discovery, oneapi, variables};
use std::sync::Once;
use tenon_runtime::loader::Session;
use ur_sys::ur_result_t;

static SESSION: Session<Chain> = Session::new();

pub fn init(setup: Setup) -> Result<(), ur_result_t> {
    SESSION.init(|| start(setup))
}

/// Starts the loader unless a program has, with no teardown to match.
pub fn init_for_good() {
    static ONCE: Once = Once::new();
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
    // SAFETY: the caller's promise.
    let was_started = SESSION.tear_down(|chain| unsafe { ur_dispatch::stop(|| chain.stop()) });
    LOG.flush();
    was_started.then_some(()).ok_or(ur_result_t::ERROR_UNINITIALIZED)
}

fn start(mut setup: Setup) -> Result<Chain, ur_result_t> {
    // libsycl sets variables just before it calls, so none is read earlier.
    LOG.reconfigure();
    setup.read_environment();
    if let Err(advice) = oneapi::check_client() {
        complain(advice);
        return Err(ur_result_t::ERROR_UNSUPPORTED_VERSION);
    }
    let adapters = if setup.mock { discovery::mock() } else { discovery::adapters() };
    if setup.mock && adapters.is_empty() {
        complain("mocking is enabled, but no libur_adapter_mock.so.0 can be loaded");
        return Err(ur_result_t::ERROR_UNSUPPORTED_FEATURE);
    }
    let chain = Chain::new(&setup);
    ur_dispatch::start(adapters, |top| chain.start(top, &setup));
    if let Some(witness) = std::env::var_os(variables::WITNESS) {
        // Whoever asked for it may have ended, and taken its folder along.
        let _ = std::fs::File::options().append(true).create(true).open(witness);
    }
    LOG.info(concat!("Tenon ", env!("CARGO_PKG_VERSION"), " has started"));
    LOG.flush();
    Ok(chain)
}
