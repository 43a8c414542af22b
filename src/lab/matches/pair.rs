//! A match's games, as its file keeps them.

use serde::{Deserialize, Serialize};

use super::effort::Effort;
use crate::Result;
use crate::error::bail;
use crate::lab::series::{Ending, Repeats};

/// One game of a pair.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct PlayedGame {
    /// The first entrant's half points: 0, 1 or 2.
    pub halves: u8,
    /// How the game ended. The text starts with `forfeit` if a side was at fault.
    pub reason: String,
    /// The starting position, if the game can write its positions.
    pub position: Option<String>,
    /// Every move, including the opening's, separated by spaces.
    pub moves: String,
    /// Where its opening ended. A game from a file of version 1 does not say.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) opening: Option<Opening>,
    /// The efforts of the first entrant and the second. A game from a file of version 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub efforts: Option<[Effort; 2]>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Opening {
    pub(super) plies: usize,
    /// The hash of the position that the opening led to.
    pub(super) hash: String,
}

/// Two games from one opening. In the first game, the first entrant plays the first side.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Pair {
    /// Its number in the match, from 1.
    #[serde(rename = "pair")]
    pub number: u64,
    /// The games.
    pub games: [PlayedGame; 2],
}

impl PlayedGame {
    /// Whether it has the moves and the result of `other`.
    pub(super) fn is_same_game(&self, other: &Self) -> bool {
        self.position == other.position && self.moves == other.moves && self.halves == other.halves
    }

    /// The value of PGN's `Termination` tag. It is derived from `reason`, which is what a file
    /// keeps.
    pub(super) fn termination(&self) -> &'static str {
        let Some(fault) = self.reason.strip_prefix("forfeit: ") else {
            let is_adjudged = ["adjudication", Ending::TOO_LONG].contains(&&*self.reason);
            return if is_adjudged { "adjudication" } else { "normal" };
        };
        if fault.starts_with("it ran out of time") || fault.starts_with("it hung: no bestmove") {
            "time forfeit"
        } else if fault.starts_with("it played the illegal move") {
            "rules infraction"
        } else {
            "abandoned"
        }
    }
}

impl Pair {
    /// Whether this pair repeats one in `earlier`, to which it is then added. Openings that
    /// transpose count as the same.
    pub(in crate::lab) fn is_repeat(&self, earlier: &mut Repeats) -> bool {
        let whole = self.games.each_ref().map(|game| (&game.position, &game.moves, game.halves));
        let after_opening = self.games.each_ref().map(|game| {
            let Opening { plies, hash } = game.opening.as_ref()?;
            let moves: Vec<&str> = game.moves.split_whitespace().skip(*plies).collect();
            Some((hash, moves, game.halves))
        });
        let is_known = earlier.meet(whole);
        let is_transposed = after_opening[0].is_some() && earlier.meet(after_opening);
        is_known || is_transposed
    }

    /// Checks a pair that was read from the file of a series of `length` pairs.
    pub(in crate::lab) fn check(&self, length: u64) -> Result<()> {
        let has_bad_number = !(1..=length).contains(&self.number);
        let has_bad_score = self.halves().iter().any(|&halves| halves > 2);
        if has_bad_number || has_bad_score {
            bail!("the pair's number or score is out of range");
        }
        Ok(())
    }

    /// The first entrant's share of the pair's points.
    pub(in crate::lab) fn score(&self) -> f64 {
        let [first, second] = self.halves();
        f64::from(first + second) / 4.0
    }

    /// An entrant's efforts in its games.
    pub(in crate::lab) fn efforts(&self, entrant: usize) -> impl Iterator<Item = &Effort> {
        self.games.iter().filter_map(move |game| Some(&game.efforts.as_ref()?[entrant]))
    }

    pub(super) fn halves(&self) -> [u8; 2] {
        self.games.each_ref().map(|game| game.halves)
    }
}
