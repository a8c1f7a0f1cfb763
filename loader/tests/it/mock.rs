use crate::support::{run, scenario, tree};
use std::ptr::{null, null_mut};
use tenon_runtime::loader::Library;
use ur_adapter_mock::{Control, Stage};
use ur_sys::*;

#[test]
fn c_can_hook_and_fail_any_call() {
    run(&mut scenario("validation", "steering_the_mock"));
}

/// The only test that starts a loader in this process.
#[test]
fn rust_can_hook_and_fail_any_call() {
    // SAFETY: these are our libraries, and each call has the arguments that the API asks for.
    unsafe {
        let mock = Control::open(&tree().library("ur_adapter_mock")).unwrap();
        let loader = Library::open(&tree().library("ur_loader"), false).unwrap();
        let api = Functions::load(|name| loader.symbol(name).unwrap_or(null()));
        let (mut config, mut adapter, mut count) = (null_mut(), null_mut(), 0);
        let started = [
            (api.urLoaderConfigCreate)(&raw mut config),
            (api.urLoaderConfigSetMockingEnabled)(config, 1),
            (api.urLoaderInit)(Default::default(), config),
            (api.urAdapterGet)(1, &raw mut adapter, null_mut()),
        ];
        assert_eq!((started, mock.live_handles()), ([ur_result_t::SUCCESS; 4], 1));

        mock.hook(Stage::After, |call: &ur_platform_get_params_t| {
            **call.ppNumPlatforms += 2;
            ur_result_t::SUCCESS
        });
        assert_eq!(
            ((api.urPlatformGet)(adapter, 0, null_mut(), &raw mut count), count),
            (ur_result_t::SUCCESS, 3)
        );
        mock.fail(ur_function_t::ADAPTER_RELEASE, ur_result_t::ERROR_DEVICE_LOST);
        assert_eq!((api.urAdapterRelease)(adapter), ur_result_t::ERROR_DEVICE_LOST);
        assert_eq!(mock.calls(ur_function_t::ADAPTER_RELEASE), 1);
        mock.reset();
        assert_eq!(((api.urAdapterRelease)(adapter), mock.live_handles()), (ur_result_t::SUCCESS, 0));
    }
}
