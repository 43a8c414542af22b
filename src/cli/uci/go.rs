//! The words of `go`.

use std::time::Duration;

use crate::player::Clock;
use crate::rules::Side;
use crate::search::{Depth, Limits};

pub(super) const LIMITS: [&str; 6] = ["depth", "nodes", "movetime", "wtime", "btime", "mate"];
const OTHER_WORDS: [&str; 6] = ["winc", "binc", "movestogo", "infinite", "ponder", "searchmoves"];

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
