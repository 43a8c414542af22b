//! The state of a search, which the two threads share.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use super::go::{Allowance, Go, LIMITS};
use crate::search::Control;

#[derive(Default)]
struct State {
    infinite: bool,
    pondering: bool,
    unlimited: bool,
    allowance: Option<Allowance>,
    done: bool,
}

/// One search, from when its line is read until its move is given.
#[derive(Default)]
pub(super) struct Ticket {
    pub(super) control: Control,
    state: Mutex<State>,
    released: Condvar,
}

impl Ticket {
    pub(super) fn new(words: &[String]) -> Self {
        let go = Go(words);
        let unlimited = LIMITS.iter().all(|limit| go.number(limit).is_none());
        let state = State {
            infinite: go.has("infinite"),
            pondering: go.has("ponder"),
            unlimited,
            ..State::default()
        };
        Self { state: Mutex::new(state), ..Self::default() }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Applies a change, and starts the clock if nothing holds it back any longer.
    fn update(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.state();
        change(&mut state);
        if !state.pondering
            && let Some(Allowance { soft, hard }) = state.allowance.take()
        {
            self.control.allow(soft, hard);
        }
        self.released.notify_all();
    }

    pub(super) fn allow(&self, allowance: Option<Allowance>) {
        self.update(|state| state.allowance = allowance);
    }

    pub(super) fn hit(&self) {
        self.update(|state| state.pondering = false);
    }

    pub(super) fn stop(&self) {
        self.control.cancel();
        self.update(|state| {
            state.infinite = false;
            state.pondering = false;
        });
    }

    pub(super) fn stop_if_endless(&self) {
        let State { infinite, pondering, unlimited, .. } = *self.state();
        if infinite || pondering || unlimited {
            self.stop();
        }
    }

    /// Waits until the move may be given.
    pub(super) fn finish(&self) {
        let state = self.released.wait_while(self.state(), |it| it.infinite || it.pondering);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        state.done = true;
    }

    pub(super) fn is_done(&self) -> bool {
        self.state().done
    }
}
