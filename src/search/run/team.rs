//! The threads of one search, and how they share its visits. Nothing here knows the game.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, OnceLock};
use std::thread::{Builder, Scope, ScopedJoinHandle, sleep, yield_now};
use std::time::Duration;

use crate::headroom;

/// A helper reports its visits in batches of this many, or the threads would contend for the count.
const BATCH: u64 = 1024;

/// A helper's wait for a round is usually far shorter than a sleeping thread takes to wake. So it
/// looks this many times before it takes naps.
const QUICK_LOOKS: u32 = 2000;
const NAP: Duration = Duration::from_micros(200);
/// A helper goes as deep as the first thread, so it gets the stack that a main thread usually has.
const STACK_BYTES: usize = 8 << 20;

pub(super) struct Team {
    threads: usize,
    /// The visits that no thread has claimed yet.
    unclaimed: AtomicU64,
    /// How many of the last visits are reserved for the first thread, since its result is the one
    /// reported.
    reserved: u64,
    /// The visits that the helpers have reported so far.
    helper_nodes: AtomicU64,
    /// The simulations that no thread has claimed yet, if they are limited.
    simulations: AtomicU64,
    /// Set once every helper has been spawned. Helpers wait for it, since a busy helper would delay
    /// the spawning.
    started: OnceLock<()>,
    dismissed: AtomicBool,
    /// How many rounds the first thread has started. A helper may work for one round at a time.
    round: AtomicU64,
}

/// What a helper does, given its number.
type Job<'a> = &'a (dyn Fn(usize) + Sync);

impl Team {
    /// A team of `threads` that may make so many `visits` and `simulations` between them.
    pub(super) fn new(threads: usize, visits: u64, simulations: u64) -> Arc<Self> {
        Arc::new(Self {
            threads,
            unclaimed: AtomicU64::new(visits),
            reserved: visits.div_ceil(threads as u64),
            helper_nodes: AtomicU64::new(0),
            simulations: AtomicU64::new(simulations),
            started: OnceLock::new(),
            dismissed: AtomicBool::new(false),
            round: AtomicU64::new(0),
        })
    }

    /// Runs `lead` on this thread and `help` on each other thread, and dismisses the helpers when
    /// `lead` returns. A helper's panic stops every thread, and is then resumed on this one.
    pub(super) fn work(&self, help: Job, lead: Box<dyn FnOnce() + '_>) {
        std::thread::scope(|scope| {
            let dismissal = Dismissal(self);
            // A machine that cannot start another thread searches with those it has.
            let numbers = (1..self.threads).take_while(|_| headroom::allows_thread());
            let helpers: Vec<_> =
                numbers.map_while(|number| self.spawn(scope, help, number)).collect();
            self.start();
            lead();
            drop(dismissal);
            for helper in helpers {
                if let Err(panic) = helper.join() {
                    std::panic::resume_unwind(panic);
                }
            }
        });
    }

    fn spawn<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        help: Job<'scope>,
        number: usize,
    ) -> Option<ScopedJoinHandle<'scope, ()>> {
        let (is_ready, readiness): (SyncSender<Box<u8>>, _) = sync_channel(1);
        let job = move || {
            // Allocating makes this thread reserve its heap now, before the check on memory for the
            // next thread.
            drop(is_ready.send(Box::new(0)));
            self.started.wait();
            let dismissal = Dismissal(self);
            help(number);
            // Only a panic dismisses the others.
            std::mem::forget(dismissal);
        };
        let helper = Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, job).ok()?;
        drop(readiness.recv());
        Some(helper)
    }

    fn start(&self) {
        self.started.get_or_init(|| ());
    }

    /// Takes up to `wanted` visits, and fewer as they run out, so that few go unused.
    fn claim(&self, wanted: u64, reserved: u64) -> u64 {
        let parts = 4 * self.threads as u64;
        let share = |left: u64| wanted.min(left.saturating_sub(reserved).div_ceil(parts));
        let before = self.unclaimed.fetch_update(Relaxed, Relaxed, |left| Some(left - share(left)));
        before.map_or(0, share)
    }
}

/// Stops every thread even if one panics, or the scope might never end.
struct Dismissal<'a>(&'a Team);

impl Drop for Dismissal<'_> {
    fn drop(&mut self) {
        self.0.dismissed.store(true, Relaxed);
        self.0.start();
    }
}

/// A thread's place in a team.
pub(super) struct Membership {
    team: Arc<Team>,
    pub(super) is_helper: bool,
    /// How many of a helper's visits are in the team's count.
    told: u64,
    /// The round that a helper is working for, or 0.
    round: u64,
}

impl Membership {
    pub(super) fn leader(team: &Arc<Team>) -> Self {
        Self { team: team.clone(), is_helper: false, told: 0, round: 0 }
    }

    pub(super) fn helper(team: &Arc<Team>) -> Self {
        Self { team: team.clone(), is_helper: true, told: 0, round: 0 }
    }

    /// Whether the search is over, or the round that this helper is working for.
    pub(super) fn is_dismissed(&self) -> bool {
        self.team.dismissed.load(Relaxed)
            || (self.round > 0 && self.round != self.team.round.load(Relaxed))
    }

    pub(super) fn start_round(&self) {
        self.team.round.fetch_add(1, Relaxed);
    }

    /// Waits for a round that this helper has not worked for. It is false if the search ends first.
    pub(super) fn await_round(&mut self) -> bool {
        let mut looks = 0;
        while !self.team.dismissed.load(Relaxed) {
            let round = self.team.round.load(Relaxed);
            if round != self.round {
                self.round = round;
                return true;
            }
            if looks < QUICK_LOOKS {
                looks += 1;
                yield_now();
            } else {
                sleep(NAP);
            }
        }
        false
    }

    /// The visits of running helpers that count as this thread's: all of them for the first thread,
    /// and none for a helper.
    pub(super) fn led_nodes(&self) -> u64 {
        if self.is_helper { 0 } else { self.team.helper_nodes.load(Relaxed) }
    }

    /// Lets the team know that this thread has made so many visits.
    pub(super) fn tell(&mut self, nodes: u64) {
        let untold = nodes - self.told;
        if self.is_helper && untold >= BATCH {
            self.team.helper_nodes.fetch_add(untold, Relaxed);
            self.told = nodes;
        }
    }

    pub(super) fn simulations_left(&self) -> u64 {
        self.team.simulations.load(Relaxed)
    }

    pub(super) fn claim_simulation(&self) -> bool {
        self.team.simulations.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1)).is_ok()
    }

    /// The number of visits, up to `wanted`, that the team's limit leaves this thread.
    pub(super) fn claim(&self, wanted: u64) -> u64 {
        let reserved = if self.is_helper { self.team.reserved } else { 0 };
        self.team.claim(wanted, reserved)
    }
}
