//! Whether the machine has memory to spare.
//!
//! A small allocation that fails aborts the process, wherever it is made. So every growing
//! structure stops while there is still room for the rest of the program to finish its search and
//! report it.

use std::sync::Mutex;

/// What is left for the rest of the program.
const SPARE: usize = 32 << 20;
/// What a search needs beside its table and its tree.
const SEARCH: usize = 4 << 20;
/// The machine is asked again after this much growth.
const STEP: usize = 256 << 10;
/// The address space that a new thread may take: its stack, and a heap of its own from the
/// allocator.
const THREAD: usize = 136 << 20;

/// Whether `bytes` could be had. They are never touched, so this is quick.
fn allows(bytes: usize) -> bool {
    // One trial allocation at a time, or one thread's could make another's fail.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let mut trial = Vec::<u8>::new();
    let is_granted = trial.try_reserve_exact(bytes).is_ok();
    // An unused allocation could be optimised away.
    std::hint::black_box(&trial);
    is_granted
}

/// Whether something that holds `used` bytes may take `more`.
#[inline]
pub(crate) fn allows_growth(used: usize, more: usize) -> bool {
    used / STEP == (used + more) / STEP || allows(more.saturating_add(SPARE))
}

/// Whether something new could grow to `bytes`.
pub(crate) fn allows_budget(bytes: usize) -> bool {
    allows(bytes.saturating_add(SPARE))
}

/// Whether a search could run and report, if nothing grew.
pub(crate) fn allows_search() -> bool {
    allows(SEARCH)
}

/// Whether another thread may start.
pub(crate) fn allows_thread() -> bool {
    // A browser has no threads to give, and never takes memory back.
    !cfg!(target_family = "wasm") && allows(THREAD + SPARE)
}
