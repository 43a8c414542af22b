//! The words of `go`, and the state of a search that the two threads share.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::player::Clock;
use crate::rules::Side;
use crate::search::{Control, Depth, Limits};

const LIMITS: [&str; 6] = ["depth", "nodes", "movetime", "wtime", "btime", "mate"];
const OTHER_WORDS: [&str; 6] = ["winc", "binc", "movestogo", "infinite", "ponder", "searchmoves"];

/// A `go` line.
pub(super) struct Go<'a>(pub(super) &'a [String]);

impl Go<'_> {
    fn has(&self, word: &str) -> bool {
        self.0.iter().any(|it| it == word)
    }

    /// Whether it asks about the position, rather than for a move to play.
    pub(super) fn is_analysis(&self) -> bool {
        self.has("infinite") || self.has("mate")
    }

    /// The number after `word`. A clock that has run out may be negative, which counts as zero.
    pub(super) fn number(&self, word: &str) -> Option<u64> {
        let text = self.0.iter().skip_while(|it| *it != word).nth(1)?;
        text.parse::<f64>().ok().map(|number| number.min(1e15) as u64)
    }

    fn time(&self, word: &str) -> Option<Duration> {
        self.number(word).map(Duration::from_millis)
    }

    /// Depth and nodes. Time goes through the ticket, since pondering must not use it up.
    pub(super) fn limits(&self) -> Limits {
        let depth = self.number("depth").map(|depth| Depth(depth.min(255) as u8));
        Limits { depth, nodes: self.number("nodes"), time: None }
    }

    /// The soft and hard limits on time. Without the mover's clock, the other's stands in.
    pub(super) fn allowance(
        &self,
        side: Side,
        overhead: Duration,
        choices: usize,
    ) -> Option<[Duration; 2]> {
        let clock = |side: Side| {
            let (time, increment) = [("wtime", "winc"), ("btime", "binc")][side.index()];
            Some(Clock::new(self.time(time)?).increment(self.time(increment).unwrap_or_default()))
        };
        let moves = self.number("movestogo").map_or(0, |moves| moves.min(1000) as u32);
        let share = clock(side)
            .or(clock(!side))
            .map(|it| it.moves_to_go(moves).overhead(overhead).share(choices));
        let both = share.into_iter().chain(self.time("movetime").map(|time| [time; 2]));
        both.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1])]).filter(|_| !self.has("infinite"))
    }

    pub(super) fn search_moves(&self) -> impl Iterator<Item = &String> {
        let is_move = |word: &&String| !LIMITS.iter().chain(&OTHER_WORDS).any(|it| it == word);
        self.0.iter().skip_while(|it| *it != "searchmoves").skip(1).take_while(is_move)
    }
}

#[derive(Default)]
struct State {
    infinite: bool,
    pondering: bool,
    unlimited: bool,
    allowance: Option<[Duration; 2]>,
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
            && let Some([soft, hard]) = state.allowance.take()
        {
            self.control.allow(soft, hard);
        }
        self.released.notify_all();
    }

    pub(super) fn allow(&self, allowance: Option<[Duration; 2]>) {
        self.update(|state| state.allowance = allowance);
    }

    pub(super) fn hit(&self) {
        self.update(|state| state.pondering = false);
    }

    pub(super) fn stop(&self) {
        self.control.cancel();
        self.update(|state| (state.infinite, state.pondering) = (false, false));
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
        state.unwrap_or_else(PoisonError::into_inner).done = true;
    }

    pub(super) fn is_done(&self) -> bool {
        self.state().done
    }
}
