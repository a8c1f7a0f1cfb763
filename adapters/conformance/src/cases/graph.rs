//! Capturing a queue's commands, and replaying them.

use crate::harness::*;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

cases! {
    a_captured_command_runs_only_when_replayed(step in Step::RECORDABLE, order in Order::BOTH),
    a_second_queue_joins_through_events,
    a_queue_says_what_it_is_capturing_into,
    a_graphs_callback_runs_when_it_is_destroyed,
    an_empty_graph_cannot_be_instantiated,
    only_an_empty_graph_can_be_captured_into,
    two_captures_cannot_be_tied_together,
    a_graph_is_described_in_a_file,
}

fn begin(t: Test, queue: Queue) {
    t.needs(DeviceInfo::GRAPH_RECORD_AND_REPLAY_SUPPORT_EXP);
    call!(urQueueBeginGraphCaptureExp(queue.handle)).succeeds();
}

fn own(t: Test, graph: ur_exp_graph_handle_t) -> ur_exp_graph_handle_t {
    t.defer(graph.addr(), move || call!(urGraphDestroyExp(graph)).succeeds());
    graph
}

/// Ends the capture, checks that nothing has run, and replays `ops` twice.
fn replay(t: Test, queue: Queue, ops: &[Op]) {
    let graph = own(t, make!(urQueueEndGraphCaptureExp(queue.handle)).succeeds());
    queue.verify();
    let executable = make!(urGraphInstantiateGraphExp(graph)).succeeds();
    t.defer(0, move || call!(urGraphExecutableGraphDestroyExp(executable)).succeeds());
    for _ in 0..2 {
        enqueue!(queue.waiting(&[]), urEnqueueGraphExp(executable)).succeeds().wait();
        ops.iter().for_each(Op::apply);
        t.verify();
    }
}

fn capture(queues: [Queue; 3], ops: &[Op; 3]) {
    queues
        .iter()
        .zip(ops)
        .fold(Vec::new(), |after, (queue, op)| vec![op.enqueue(queue.waiting(&after)).succeeds()]);
}

fn a_captured_command_runs_only_when_replayed(t: Test, step: Step, order: Order) {
    let (queue, Staged { op, source, target }) = (t.queue(order), step.stage(t));
    let ops = [Op::stir_slowly(t, source), op, Op::stir(target)];
    begin(t, queue);
    capture([queue; 3], &ops);
    replay(t, queue, &ops);
}

fn a_second_queue_joins_through_events(t: Test) {
    let ([first, second], words) =
        ([Order::InOrder; 2].map(|order| t.queue(order)), t.words(Kind::Device, 64));
    let ops = [1, 2, 3].map(|salt| Op::Mix { out: words, a: words, b: words, salt, rounds: t.slow });
    begin(t, first);
    capture([first, second, first], &ops);
    assert!(make!(urQueueIsGraphCaptureEnabledExp(second.handle)).succeeds());
    replay(t, first, &ops);
    second.run(&Op::stir(words));
    second.verify();
}

fn a_queue_says_what_it_is_capturing_into(t: Test) {
    t.needs(DeviceInfo::GRAPH_RECORD_AND_REPLAY_SUPPORT_EXP);
    let (queue, op) = (t.queue(Order::InOrder), Op::stir(t.words(Kind::Device, 64)));
    let [earlier, graph] = [(); 2].map(|()| own(t, make!(urGraphCreateExp(t.context)).succeeds()));
    assert!(make!(urGraphGetIdExp(earlier)).succeeds() < make!(urGraphGetIdExp(graph)).succeeds());
    let state = || {
        (
            make!(urQueueIsGraphCaptureEnabledExp(queue.handle)).succeeds(),
            make!(urQueueGetGraphExp(queue.handle)).code,
        )
    };
    assert!(make!(urGraphIsEmptyExp(graph)).succeeds() && state() == (false, Code::ERROR_INVALID_OPERATION));
    call!(urQueueBeginCaptureIntoGraphExp(queue.handle, graph)).succeeds();
    op.enqueue(queue.quietly()).succeeds();
    assert!(state().0 && make!(urQueueGetGraphExp(queue.handle)).succeeds() == graph);
    assert_eq!(make!(urQueueEndGraphCaptureExp(queue.handle)).succeeds(), graph);
    assert!(!make!(urGraphIsEmptyExp(graph)).succeeds() && !state().0);
    make!(urQueueEndGraphCaptureExp(queue.handle)).fails(Code::ERROR_COMMAND_LIST_NOT_CAPTURING);
}

fn a_graphs_callback_runs_when_it_is_destroyed(t: Test) {
    static CALLS: AtomicU32 = AtomicU32::new(0);
    unsafe extern "C" fn count(_: *mut c_void) {
        CALLS.fetch_add(1, SeqCst);
    }
    let queue = t.queue(Order::InOrder);
    begin(t, queue);
    let graph = make!(urQueueEndGraphCaptureExp(queue.handle)).succeeds();
    call!(urGraphSetDestructionCallbackExp(graph, Some(count), null_mut())).succeeds();
    assert_eq!(CALLS.load(SeqCst), 0);
    call!(urGraphDestroyExp(graph)).succeeds();
    eventually("the callback runs", || CALLS.load(SeqCst) == 1);
}

fn an_empty_graph_cannot_be_instantiated(t: Test) {
    t.needs(DeviceInfo::GRAPH_RECORD_AND_REPLAY_SUPPORT_EXP);
    let graph = own(t, make!(urGraphCreateExp(t.context)).succeeds());
    make!(urGraphInstantiateGraphExp(graph)).fails(Code::ERROR_INVALID_ARGUMENT);
}

fn only_an_empty_graph_can_be_captured_into(t: Test) {
    let (queue, op) = (t.queue(Order::InOrder), Op::stir(t.words(Kind::Device, 64)));
    begin(t, queue);
    op.enqueue(queue.quietly()).succeeds();
    let graph = own(t, make!(urQueueEndGraphCaptureExp(queue.handle)).succeeds());
    call!(urQueueBeginCaptureIntoGraphExp(queue.handle, graph)).fails(Code::ERROR_INVALID_ARGUMENT);
    queue.run(&op);
    queue.verify();
}

fn two_captures_cannot_be_tied_together(t: Test) {
    let ([first, second], op) =
        ([Order::InOrder; 2].map(|order| t.queue(order)), Op::stir(t.words(Kind::Device, 64)));
    op.launch(t);
    [first, second].into_iter().for_each(|queue| begin(t, queue));
    let event = op.enqueue(first.waiting(&[])).succeeds();
    op.enqueue(second.waiting(&[event])).fails(Code::ERROR_GRAPH_CAPTURE_MERGE_ATTEMPT);
    for queue in [first, second] {
        // The attempt may have spoiled either capture.
        let ended = make!(urQueueEndGraphCaptureExp(queue.handle));
        if ended.code == Code::SUCCESS {
            own(t, ended.succeeds());
        }
    }
    t.device_still_works();
}

fn a_graph_is_described_in_a_file(t: Test) {
    let (queue, op) = (t.queue(Order::InOrder), Op::stir(t.words(Kind::Device, 64)));
    begin(t, queue);
    op.enqueue(queue.quietly()).succeeds();
    let graph = own(t, make!(urQueueEndGraphCaptureExp(queue.handle)).succeeds());
    let path = std::env::temp_dir().join(format!("ur-conformance-{}.dot", std::process::id()));
    let c_path = std::ffi::CString::new(path.as_os_str().as_encoded_bytes()).unwrap();
    call!(urGraphDumpContentsExp(graph, c_path.as_ptr())).succeeds();
    let text = std::fs::read_to_string(&path).unwrap();
    std::fs::remove_file(&path).unwrap();
    assert!(text.contains("digraph"), "{text}");
    call!(urGraphDumpContentsExp(graph, c"/dev/null/graph.dot".as_ptr())).fails_somehow();
}
