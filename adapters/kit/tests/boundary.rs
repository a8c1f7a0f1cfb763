//! What holds at the C boundary of any adapter, here of one that is called as a loader would.

use std::ffi::CStr;
use std::ptr::{null, null_mut};
use std::sync::LazyLock;
use ur_adapter::query::AdapterInfo;
use ur_adapter::sys::{ur_adapter_dditable_t, ur_adapter_handle_t, ur_adapter_info_t, ur_dditable_t};
use ur_adapter::{Answered, Code, Listing, Ref, Result, api};

/// 0.12, with the major number in the high half.
const VERSION: u32 = 12;

pub struct Unfinished;
pub struct Adapter;

ur_adapter::export!(Unfinished { Adapter: Adapter });

impl api::Adapter for Unfinished {
    fn get(adapters: Listing<'_, Ref<Adapter>>) -> Result<()> {
        static ADAPTER: LazyLock<Ref<Adapter>> = LazyLock::new(|| Ref::new(Adapter));
        adapters.set([ADAPTER.clone()]);
        Ok(())
    }

    fn get_info(_: &Ref<Adapter>, _: AdapterInfo<'_>) -> Result<Answered> {
        panic!("out of ideas")
    }
}

/// It has none of the class's methods.
impl api::Platform for Unfinished {}

unsafe extern "C" {
    fn urGetAdapterProcAddrTable(version: u32, table: *mut ur_adapter_dditable_t) -> Code;
}

/// The adapter's handle, and the table that it starts with a pointer to.
fn open() -> (ur_adapter_handle_t, &'static ur_dditable_t) {
    let mut adapter = null_mut();
    // SAFETY: zeros are an empty table, each output has room, and the table lives as long as the program.
    unsafe {
        let mut exported: ur_adapter_dditable_t = std::mem::zeroed();
        assert_eq!(urGetAdapterProcAddrTable(VERSION, &mut exported), Code::SUCCESS);
        assert_eq!(exported.pfnGet.unwrap()(1, &mut adapter, null_mut()), Code::SUCCESS);
        (adapter, &**adapter.cast::<*const ur_dditable_t>())
    }
}

#[test]
fn a_handle_starts_with_a_pointer_to_its_adapters_table() {
    let ((adapter, table), mut again) = (open(), null_mut());
    // SAFETY: there is room for one handle.
    assert_eq!(unsafe { table.Adapter.pfnGet.unwrap()(1, &mut again, null_mut()) }, Code::SUCCESS);
    assert_eq!(again, adapter);
}

#[test]
fn a_method_that_is_not_written_returns_the_unsupported_error() {
    let (adapter, table) = open();
    // SAFETY: the handle is alive, and the count has room.
    let code = unsafe { table.Platform.pfnGet.unwrap()(adapter, 0, null_mut(), &mut 0) };
    assert_eq!(code, Code::ERROR_UNSUPPORTED_FEATURE);
}

#[test]
fn a_panic_becomes_an_error_code_and_the_last_error() {
    let ((adapter, table), mut message) = (open(), null());
    // SAFETY: the handle is alive, each output has room, and the message lasts until this thread's next call.
    let message = unsafe {
        let code =
            table.Adapter.pfnGetInfo.unwrap()(adapter, ur_adapter_info_t::BACKEND, 0, null_mut(), &mut 0);
        assert_eq!(code, Code::ERROR_UNKNOWN);
        assert_eq!(table.Adapter.pfnGetLastError.unwrap()(adapter, &mut message, &mut 0), Code::SUCCESS);
        CStr::from_ptr(message).to_string_lossy()
    };
    assert!(message.contains("the adapter panicked: out of ideas"), "{message}");
}
