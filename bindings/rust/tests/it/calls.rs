//! Each way in which the bindings pass a value.

use crate::{TREE, start};
use std::path::Path;
use std::sync::mpsc;
use std::{fs, slice};
use tenon_testing::saxpy;
use ur::*;

#[test]
fn cloning_retains_and_dropping_releases() {
    let (_, context, queue) = start();
    let count = || context.reference_count().unwrap();
    let before = count();
    let (cloned, answered) = (context.clone(), queue.context().unwrap());
    assert_eq!((count(), &cloned, &answered), (before + 2, &context, &context));
    drop((cloned, answered));
    assert_eq!(count(), before);
}

#[test]
fn queries_have_their_own_types() {
    let (device, context, _) = start();
    assert_eq!(device.platform().unwrap().backend().unwrap(), Backend::NATIVE_CPU);
    assert!(device.name().unwrap().len() > 1 && !device.name().unwrap().contains('\0'));
    assert!(device.available().unwrap());
    assert_eq!(device.max_work_item_sizes().unwrap().len(), 3);
    assert_eq!(device.parent_device().unwrap(), None);
    assert_eq!(context.devices().unwrap(), [device]);
}

#[test]
fn a_chain_reaches_the_adapter() {
    let (device, context, _) = start();
    let (mut flags, mut place) = (UsmDeviceDesc::new(), UsmAllocLocationDesc::new());
    let desc = UsmDesc::new().with_align(4096).chain(&mut flags).chain(&mut place);
    let memory = context.usm_device_alloc(&device, Some(&desc), None, 8).unwrap();
    assert_eq!((desc.align(), memory.addr() % 4096), (4096, 0));
    // SAFETY: nothing uses it.
    unsafe { context.usm_free(memory) }.unwrap();

    // The earlier link is the further one.
    let (mut flags, mut place) = (
        UsmDeviceDesc::new().with_flags(sys::ur_usm_device_mem_flags_t(1 << 30)),
        UsmAllocLocationDesc::new(),
    );
    let desc = UsmDesc::new().chain(&mut flags).chain(&mut place);
    let error = context.usm_device_alloc(&device, Some(&desc), None, 8).unwrap_err();
    assert_eq!(error.code(), Code::ERROR_INVALID_ENUMERATION, "{error}");
}

#[test]
fn a_closure_runs_after_the_event_that_it_waits_for() {
    let (_, _, queue) = start();
    let (sender, receiver) = mpsc::channel();
    let (first, mut event) = (sender.clone(), None);
    queue.enqueue_host_task_exp(move || first.send(None).unwrap(), None, &[], Some(&mut event)).unwrap();
    let event = event.unwrap();
    event.set_callback(ExecutionInfo::COMPLETE, move |event, _| sender.send(Some(event)).unwrap()).unwrap();
    Event::wait(slice::from_ref(&event)).unwrap();
    assert_eq!(receiver.iter().collect::<Vec<_>>(), [None, Some(event)]);
}

#[test]
fn a_closure_that_panics_harms_nothing_else() {
    let (_, _, queue) = start();
    queue.enqueue_host_task_exp(|| panic!("on purpose"), None, &[], None).unwrap();
    assert_eq!(Memory::from_slice(&queue, &[1_u16, 2]).unwrap().to_vec().unwrap(), [1, 2]);
}

#[test]
fn memory_starts_as_zeros_and_takes_only_its_own_length() {
    let (_, _, queue) = start();
    let mut memory = Memory::<u64>::zeroed(&queue, 3).unwrap();
    assert_eq!(memory.to_vec().unwrap(), [0; 3]);
    assert_eq!(memory.write(&[1; 4]).unwrap_err().message(), "the memory has 3 items, not 4");
    for len in [0, usize::MAX] {
        assert_eq!(Memory::<u64>::zeroed(&queue, len).unwrap_err().code(), Code::ERROR_INVALID_USM_SIZE);
    }
}

#[test]
fn memory_is_not_zeroed_into_a_graph() {
    let (.., queue) = start();
    queue.begin_graph_capture_exp().unwrap();
    assert_eq!(Memory::<u8>::zeroed(&queue, 4).unwrap_err().code(), Code::ERROR_INVALID_OPERATION);
}

fn program(device: &Device, context: &Context, folder: &str) -> Program {
    let example = saxpy(&TREE, &Path::new(env!("CARGO_TARGET_TMPDIR")).join(folder)).unwrap();
    let binary = fs::read(example.kernels.join("saxpy.so")).unwrap();
    // SAFETY: it is the example's kernel.
    let program =
        unsafe { Program::create_with_binary(context, slice::from_ref(device), &[&binary], None) }.unwrap();
    program.build(context, None).unwrap();
    program
}

#[test]
fn an_error_carries_the_adapters_message_and_no_earlier_one() {
    let (device, context, _) = start();
    let error = Kernel::create(&program(&device, &context, "ur-error"), c"daxpy").unwrap_err();
    assert_eq!((error.code(), error.function()), (Code::ERROR_INVALID_KERNEL_NAME, "urKernelCreate"));
    assert!(error.message().contains("daxpy") && !error.message().contains("urKernelCreate"), "{error}");

    let error = context.get_native_handle().unwrap_err();
    assert!(error.code() == Code::ERROR_UNSUPPORTED_FEATURE && !error.message().contains("daxpy"), "{error}");
}

#[test]
fn arrays_that_share_a_count_must_agree() {
    let (device, context, queue) = start();
    let kernel = Kernel::create(&program(&device, &context, "ur-count"), c"saxpy").unwrap();
    // SAFETY: it is refused.
    let launched = unsafe {
        queue.enqueue_kernel_launch_with_args_exp(&kernel, &[], &[4, 4], &[2], &[], None, &[], None)
    };
    assert_eq!(
        launched.unwrap_err().to_string(),
        "urEnqueueKernelLaunchWithArgsExp failed with UR_RESULT_ERROR_INVALID_SIZE: \
         `global_work_size` and `local_work_size` share a count, but have 2 and 1 items"
    );
}

#[test]
fn arrays_of_a_struct_that_share_a_count_must_agree() {
    // SAFETY: the struct goes to no call.
    let desc = unsafe { ExpCommandBufferUpdateKernelLaunchDesc::from_raw(Default::default()) };
    let error = desc.with_new_global_work_offset(&[0, 0], &[8], &[]).err().unwrap();
    assert_eq!(error.code(), Code::ERROR_INVALID_SIZE);
    assert_eq!(desc.with_new_global_work_offset(&[], &[8, 8], &[]).unwrap().new_work_dim(), 2);
}
