//! Random programs that create, retain, enqueue and release in any legal order, with work in flight.
//!
//! A program is some [`Actor`]s, each on a thread of its own. They share queues and a pool, which the last of them to
//! let go releases. What each does depends only on the seed, though how they interleave does not.

mod actor;
mod commands;
mod objects;

use crate::harness::*;
use actor::{Actor, Shared};
use std::thread;

/// The moves of each actor.
const MOVES: usize = 120;

cases! {
    of_small_blocks(threads in [1, 3], program in 0..8),
    of_blocks_around_the_largest_that_is_kept(threads in [1, 2], program in 0..3),
    of_more_memory_than_the_cache_holds(threads in [1, 2], program in 0..3),
}

/// The large blocks of a program. Small ones cross the limits of pools that keep little.
#[derive(Clone, Copy)]
pub enum Scale {
    Small,
    AroundTheLargestKept,
    MoreThanTheCacheHolds,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    /// Each actor releases all that it has, and the results are checked.
    Release,
    /// The last move calls `exit`, wherever the actor then is.
    Exit,
}

impl Scale {
    fn large_blocks(self) -> Vec<Size> {
        match self {
            Self::Small => Vec::new(),
            Self::AroundTheLargestKept => [Size::LargestKept, Size::TooLargeToKeep].repeat(2),
            Self::MoreThanTheCacheHolds => vec![Size::LargestKept; Size::OVERFLOW],
        }
    }
}

fn of_small_blocks(t: Test, threads: usize, _: u32) {
    run(t, threads, Scale::Small, Ending::Release);
}

fn of_blocks_around_the_largest_that_is_kept(t: Test, threads: usize, _: u32) {
    run(t, threads, Scale::AroundTheLargestKept, Ending::Release);
}

fn of_more_memory_than_the_cache_holds(t: Test, threads: usize, _: u32) {
    run(t, threads, Scale::MoreThanTheCacheHolds, Ending::Release);
}

pub fn run(t: Test, threads: usize, scale: Scale, ending: Ending) {
    let shared = Shared::new(t);
    let large = scale.large_blocks();
    let mut actors = Vec::new();
    for index in 0..threads {
        let share = large.iter().copied().skip(index).step_by(threads).collect();
        actors.push(Actor::new(t, &shared, share, ending));
    }
    shared.release(t);
    thread::scope(|scope| {
        for actor in actors {
            scope.spawn(move || actor.play(MOVES).end());
        }
    });
    t.verify();
}
