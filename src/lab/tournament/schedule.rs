//! Who plays whom in each of a tournament's pairs.

use serde::{Deserialize, Serialize};

/// In each round, every two entrants who meet play one pair, all from the same opening. Pairs are
/// numbered round by round, so that more rounds only add to the end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Schedule {
    pub(super) entrants: Vec<String>,
    /// Whether the others meet only the first.
    pub(super) gauntlet: bool,
    pub(super) rounds: u64,
}

impl Schedule {
    /// The entrants who meet, the earlier first, in the order of a round.
    pub(super) fn meetings(&self) -> impl Iterator<Item = [usize; 2]> + use<> {
        let count = self.entrants.len();
        let hosts = if self.gauntlet { 1 } else { count };
        (0..hosts).flat_map(move |host| (host + 1..count).map(move |guest| [host, guest]))
    }

    fn pairs_in_a_round(&self) -> u64 {
        let count = self.entrants.len() as u64;
        let others = count.saturating_sub(1);
        if self.gauntlet { others } else { count * others / 2 }
    }

    /// The total number of pairs.
    pub(super) fn length(&self) -> u64 {
        self.rounds.saturating_mul(self.pairs_in_a_round())
    }

    /// The round of the pair with this number. Both count from 1.
    pub(super) fn round(&self, number: u64) -> u64 {
        (number - 1) / self.pairs_in_a_round() + 1
    }

    pub(super) fn meeting(&self, number: u64) -> [usize; 2] {
        let place = (number - 1) % self.pairs_in_a_round();
        self.meetings().nth(place as usize).expect("a round has so many meetings")
    }
}
