//! Drops, forks and exit. Each test is a process of its own, so that it has a leak report, and a hang ends.

use crate::start;
use std::process::Command;
use std::sync::mpsc;
use std::time::Duration;
use std::{env, thread};
use ur::*;

const INSIDE: &str = "UR_TEST_IS_INSIDE";

/// Runs the calling test again as `program`, and gives its report. `None` inside that process.
fn report_of(program: impl FnOnce()) -> Option<String> {
    if env::var_os(INSIDE).is_some() {
        drop(start());
        // SAFETY: it only sets a timer.
        unsafe { libc::alarm(20) };
        program();
        return None;
    }
    let mut test = Command::new(env::current_exe().unwrap());
    test.args(["--exact", thread::current().name().unwrap(), "--nocapture"]).env(INSIDE, "1");
    let ran = test.env("UR_LOG_VALIDATION", "level:warning;output:stderr").output().unwrap();
    let errors = String::from_utf8(ran.stderr).unwrap();
    assert!(ran.status.success(), "{}: {errors}", ran.status);
    assert!(String::from_utf8(ran.stdout).unwrap().contains("1 passed"));
    Some(errors.lines().filter(|line| line.contains("VALIDATION")).collect::<Vec<_>>().join("\n"))
}

fn has_no_leak(program: impl FnOnce()) {
    if let Some(report) = report_of(program) {
        assert_eq!(report, "");
    }
}

#[test]
fn a_right_program_has_no_leak() {
    has_no_leak(|| drop(Memory::from_slice(&start().2, &[1]).unwrap()));
}

#[test]
fn an_adapter_that_the_program_leaks_is_reported() {
    if let Some(report) = report_of(|| std::mem::forget(Adapter::get().unwrap())) {
        assert!(report.contains("Retained 1 reference(s)"), "{report}");
    }
}

#[test]
fn a_host_task_may_drop_its_own_queue_and_memory_of_it() {
    has_no_leak(|| {
        let (.., queue) = start();
        let ((give, take), mut event) = (mpsc::channel::<(Memory<u8>, Queue)>(), None);
        let memory = Memory::zeroed(&queue, 4).unwrap();
        queue.enqueue_host_task_exp(move || drop(take.recv()), None, &[], Some(&mut event)).unwrap();
        give.send((memory, queue)).unwrap();
        Event::wait(&[event.unwrap()]).unwrap();
    });
}

#[test]
fn dropping_memory_or_a_queue_elsewhere_waits_for_the_queue() {
    let (.., queue) = start();
    let (memory, (done, is_done)) = (Memory::<u8>::zeroed(&queue, 4).unwrap(), mpsc::channel());
    let enqueue_slow_task = || {
        let done = done.clone();
        let task = move || {
            thread::sleep(Duration::from_millis(50));
            done.send(()).unwrap();
        };
        queue.enqueue_host_task_exp(task, None, &[], None).unwrap();
    };
    enqueue_slow_task();
    drop(memory);
    is_done.try_recv().unwrap();
    enqueue_slow_task();
    drop(queue);
    is_done.try_recv().unwrap();
}

#[test]
fn a_forked_child_gets_errors_and_may_drop_all_that_is_in_flight() {
    report_of(|| {
        let (_, context, queue) = start();
        let (memory, (open, gate)) = (Memory::from_slice(&queue, &[7]).unwrap(), mpsc::channel());
        queue.enqueue_host_task_exp(move || gate.recv().unwrap(), None, &[], None).unwrap();
        // SAFETY: the child only uses the crate, and exits.
        let child = unsafe { libc::fork() };
        if child == 0 {
            // SAFETY: it only sets a timer.
            unsafe { libc::alarm(10) };
            let is_refused =
                memory.to_vec().is_err_and(|error| error.code() == Code::ERROR_INVALID_OPERATION);
            drop((memory, queue, context));
            std::process::exit(i32::from(!is_refused));
        }
        let mut status = -1;
        // SAFETY: it writes only `status`.
        unsafe { libc::waitpid(child, &raw mut status, 0) };
        open.send(()).unwrap();
        assert_eq!((status, memory.to_vec().unwrap()), (0, vec![7]));
    });
}
