//! Retrograde analysis (Bellman 1965; Ströhlein 1970): values flow back from the ends of the game.
//!
//! A position is won as soon as one move is known to win, and lost once every move is known to
//! lose. Results propagate breadth first, so the first win to arrive is the quickest, and the last
//! loss the slowest. A position that no result reaches is a draw: neither side can force an end
//! that it would want.
//!
//! Each margin is propagated in a round of its own, the widest first. So the first win is also the
//! widest, and the last loss the narrowest.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::graph::{End, Links, Place};
use crate::tablebase::values::{Fate, Rank};

/// The positions that are decided between one report of progress and the next.
const REPORT_PERIOD: usize = 1 << 16;

/// The value of each place.
pub(super) fn solve(moves: Links, mut ends: Vec<End>, tell: &dyn Fn(usize)) -> Vec<Fate> {
    let sources = moves.reversed();
    // For each place, how many moves are not known to lose, or 0 once it is decided.
    let mut hopes: Vec<u32> = (0..moves.places()).map(|it| moves.of(it).len() as u32).collect();
    drop(moves);

    ends.retain(|end| end.rank != Rank::DRAW);
    ends.sort_unstable_by_key(|end| Reverse(end.rank.margin()));
    let mut fates = vec![Fate::default(); hopes.len()];
    let mut news = VecDeque::new();
    let mut decided = 0;
    for round in ends.chunk_by(|one, other| one.rank.margin() == other.rank.margin()) {
        for end in round {
            fates[end.place()] = Fate { rank: end.rank, plies: 0 };
            news.push_back(end.place() as u32);
        }
        while let Some(place) = news.pop_front() {
            let fate = fates[place as Place];
            for link in sources.of(place as Place) {
                let source = link.place();
                if hopes[source] == 0 {
                    continue;
                }
                let rank = if link.keeps_turn() { fate.rank } else { -fate.rank };
                hopes[source] = if rank > Rank::DRAW { 0 } else { hopes[source] - 1 };
                if hopes[source] == 0 {
                    fates[source] = Fate { rank, plies: fate.plies + 1 };
                    news.push_back(source as u32);
                }
            }
            decided += 1;
            if decided % REPORT_PERIOD == 0 {
                tell(decided);
            }
        }
    }
    fates
}
