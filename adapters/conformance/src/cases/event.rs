//! Events and their callbacks.

use crate::harness::*;
use std::sync::mpsc::{Sender, channel};
use {ur_event_info_t as Info, ur_execution_info_t as When};

cases! {
    it_describes_its_command(step in Step::all()),
    it_is_complete_only_when_the_results_are_there(order in Order::BOTH),
    one_wait_covers_events_of_several_queues,
    a_released_events_command_still_runs,
    an_old_event_stays_complete_while_many_come_and_go,
    a_callback_runs_once_and_not_too_early(when in [When::SUBMITTED, When::RUNNING, When::COMPLETE]),
    a_callback_on_an_ended_command_runs_too,
    a_callback_outlives_the_events_release,
}

fn it_describes_its_command(t: Test, step: Step) {
    let queue = t.queue(Order::InOrder);
    let event = queue.after(&[], &step.stage(t).op);
    assert_eq!(event.info::<ur_queue_handle_t>(Info::COMMAND_QUEUE), queue.handle);
    assert_eq!(event.info::<ur_context_handle_t>(Info::CONTEXT), t.context);
    assert_eq!(event.info::<ur_command_t>(Info::COMMAND_TYPE), step.command());
    event.wait();
    assert!(event.is_complete());
    t.verify();
}

fn it_is_complete_only_when_the_results_are_there(t: Test, order: Order) {
    let queue = t.queue(order);
    let event = queue.after(&[], &Op::stir_slowly(t, t.words(Kind::Host, 64)));
    call!(urQueueFlush(queue.handle)).succeeds();
    eventually("the command ends", || event.is_complete());
    t.verify();
}

fn one_wait_covers_events_of_several_queues(t: Test) {
    let work = [Order::InOrder, Order::OutOfOrder, Order::InOrder]
        .map(|order| (t.queue(order), t.words(Kind::Host, 64)));
    Event::wait_all(&work.map(|(queue, words)| queue.after(&[], &Op::stir_slowly(t, words))));
    t.verify();
}

fn a_released_events_command_still_runs(t: Test) {
    let (queue, other, words) = (t.queue(Order::InOrder), t.queue(Order::InOrder), t.words(Kind::Device, 64));
    let slow = queue.after(&[], &Op::stir_slowly(t, words));
    let later = other.after(&[slow], &Op::stir(words));
    t.release(slow.0);
    // A new event may take the released one's place, which must not free the command that waits for that.
    (0..8).for_each(|_| _ = t.queue(Order::InOrder).after(&[], &Op::Marker));
    later.wait();
    t.verify();
}

fn an_old_event_stays_complete_while_many_come_and_go(t: Test) {
    let (queue, words) = (t.queue(Order::InOrder), t.words(Kind::Device, 64));
    let old = queue.after(&[], &Op::stir(words));
    old.wait();
    queue.run(&Op::stir_slowly(t, words));
    for _ in 0..600 {
        t.release(queue.after(&[], &Op::Marker).0);
        assert!(old.is_complete());
    }
    queue.verify();
}

/// The event, the step, and the first word that the callback saw.
type Heard = (usize, When, u32);

fn listen(event: Event, when: When, words: Memory) -> impl Fn() -> Vec<Heard> {
    unsafe extern "C" fn tell(event: ur_event_handle_t, when: When, data: *mut c_void) {
        // SAFETY: it was leaked for this callback, and the words are host memory.
        let (sender, word) = unsafe {
            let (sender, words) = &*data.cast::<(Sender<Heard>, Memory)>();
            (sender, words.address().cast::<u32>().read_volatile())
        };
        let _ = sender.send((event.addr(), when, word));
    }
    let (sender, receiver) = channel::<Heard>();
    call!(urEventSetCallback(event.0, when, Some(tell), pointer(Box::leak(Box::new((sender, words))))))
        .or_skip();
    move || {
        receiver
            .recv()
            .into_iter()
            .chain(receiver.recv_timeout(std::time::Duration::from_millis(20)))
            .collect()
    }
}

fn a_callback_runs_once_and_not_too_early(t: Test, when: When) {
    let (queue, words) = (t.queue(Order::InOrder), t.words(Kind::Host, 64));
    let event = queue.after(&[], &Op::stir_slowly(t, words));
    let heard = listen(event, when, words);
    queue.finish();
    let [(handle, step, word)] = heard()[..] else { panic!("the callback ran twice") };
    assert_eq!((handle, step), (event.0.addr(), when));
    assert!(
        when != When::COMPLETE || word == words.expected_words()[0],
        "it ran before the command had ended"
    );
}

fn a_callback_on_an_ended_command_runs_too(t: Test) {
    let event = t.queue(Order::InOrder).after(&[], &Op::Marker);
    event.wait();
    assert_eq!(listen(event, When::COMPLETE, t.words(Kind::Host, 1))().len(), 1);
}

fn a_callback_outlives_the_events_release(t: Test) {
    let (queue, words) = (t.queue(Order::InOrder), t.words(Kind::Host, 64));
    let event = queue.after(&[], &Op::stir_slowly(t, words));
    let heard = listen(event, When::COMPLETE, words);
    t.release(event.0);
    call!(urQueueFlush(queue.handle)).succeeds();
    assert_eq!(heard()[0].2, words.expected_words()[0]);
}
