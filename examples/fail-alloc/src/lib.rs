//! Makes the allocation of USM whose number is in `FAIL_ALLOC` fail.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use ur_layer::{Arguments, Call, Code, Layer, Reply, calls};

static COUNTDOWN: AtomicI64 = AtomicI64::new(0);

fn count<A: Arguments<Output = Code>>(call: Call<'_, A>, error: Code) -> Reply<'_> {
    if COUNTDOWN.fetch_sub(1, Relaxed) == 1 { call.refuse(error) } else { call.pass_on() }
}

struct FailAlloc;

impl Layer for FailAlloc {
    fn start() -> Result<(), String> {
        let number = std::env::var("FAIL_ALLOC").unwrap_or_default().parse();
        COUNTDOWN.store(number.map_err(|_| "set FAIL_ALLOC to a number")?, Relaxed);
        Ok(())
    }

    fn usm_host_alloc(call: Call<'_, calls::UsmHostAlloc>) -> Reply<'_> {
        count(call, Code::ERROR_OUT_OF_HOST_MEMORY)
    }

    fn usm_device_alloc(call: Call<'_, calls::UsmDeviceAlloc>) -> Reply<'_> {
        count(call, Code::ERROR_OUT_OF_DEVICE_MEMORY)
    }

    fn usm_shared_alloc(call: Call<'_, calls::UsmSharedAlloc>) -> Reply<'_> {
        count(call, Code::ERROR_OUT_OF_DEVICE_MEMORY)
    }
}

ur_layer::export!(FailAlloc);
