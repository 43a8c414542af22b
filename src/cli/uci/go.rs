//! The words of `go`.

use std::time::Duration;

use crate::player::Clock;
use crate::rules::Side;
use crate::search::{Depth, Limits};

pub(super) const LIMITS: [&str; 6] = ["depth", "nodes", "movetime", "wtime", "btime", "mate"];
const OTHER_WORDS: [&str; 6] = ["winc", "binc", "movestogo", "infinite", "ponder", "searchmoves"];

/// The time for a move, as [`Control::allow`](crate::search::Control::allow) takes it.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub(super) soft: Duration,
    pub(super) hard: Duration,
}

/// A `go` line.
pub(super) struct Go<'a>(pub(super) &'a [String]);

impl Go<'_> {
    pub(super) fn has(&self, word: &str) -> bool {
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
        Limits { depth, nodes: self.number("nodes"), time: None, simulations: None }
    }

    fn clock(&self, side: Side) -> Option<Clock> {
        let (time, increment) = match side {
            Side::First => ("wtime", "winc"),
            Side::Second => ("btime", "binc"),
        };
        let moves = self.number("movestogo").map_or(0, |moves| moves.min(1000) as u32);
        let increment = self.time(increment).unwrap_or_default();
        Some(Clock::new(self.time(time)?).increment(increment).moves_to_go(moves))
    }

    /// The time for the move. If the mover's clock is not given, the opponent's is used.
    pub(super) fn allowance(
        &self,
        side: Side,
        overhead: Duration,
        choices: usize,
    ) -> Option<Allowance> {
        if self.has("infinite") {
            return None;
        }
        let fixed = self.time("movetime");
        let Some(clock) = self.clock(side).or(self.clock(!side)) else {
            return fixed.map(|time| Allowance { soft: time, hard: time });
        };
        let [soft, hard] = clock.overhead(overhead).share(choices);
        let most = fixed.unwrap_or(Duration::MAX);
        Some(Allowance { soft: soft.min(most), hard: hard.min(most) })
    }

    pub(super) fn search_moves(&self) -> impl Iterator<Item = &String> {
        let is_move = |word: &&String| !LIMITS.iter().chain(&OTHER_WORDS).any(|it| it == word);
        self.0.iter().skip_while(|it| *it != "searchmoves").skip(1).take_while(is_move)
    }
}
