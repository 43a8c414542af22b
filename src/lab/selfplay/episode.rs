//! One game of self-play, as its file keeps it and as a trainer wants it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::book::Record;
use crate::error::bail;
use crate::lab::series::Repeats;
use crate::rules::{Notation, Side};

/// One game of [self-play](super::SelfPlay).
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Episode {
    #[serde(rename = "game")]
    pub(super) number: u64,
    /// 0 for the first side, and 1 for the second.
    pub(super) winner: Option<u8>,
    pub(super) margin: u32,
    /// How it ended.
    pub(super) reason: String,
    /// A hash of the positions that were searched, so it is equal for openings that transpose. A
    /// file of version 1 has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) hash: Option<String>,
    /// The searches whose statistics were full. A file of version 1 does not say.
    #[serde(default)]
    pub(super) full: u64,
    /// Whether a search used more than one thread. No file keeps this.
    #[serde(skip)]
    pub(super) had_helpers: bool,
    pub(super) positions: Vec<Searched>,
}

/// A position where a player moved, and the search's result there. Values are from that player's
/// view.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Searched {
    pub(super) position: String,
    pub(super) turn: u8,
    /// Every legal move's share of the search's policy.
    pub(super) policy: BTreeMap<String, f32>,
    /// The value of the search's best move, if the search keeps statistics.
    pub(super) value: Option<f32>,
    #[serde(rename = "move")]
    pub(super) mv: String,
    pub(super) result: i8,
}

/// A position, and the training targets for a network.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Sample<G> {
    /// The position. A player is to move, not the dice.
    pub state: G,
    /// The search's policy: a share for each of the position's
    /// [legal moves](crate::Game::legal_moves), in their order.
    pub policy: Vec<f32>,
    /// How the game ended for the side to move: 1, 0 or -1.
    pub result: f32,
    /// The expected result of the search's best move, from -1 to 1, if the search keeps statistics.
    pub value: Option<f32>,
}

impl Episode {
    /// Its number, from 1.
    pub fn number(&self) -> u64 {
        self.number
    }

    /// Who won, if either did.
    pub fn winner(&self) -> Option<Side> {
        Side::BOTH.get(usize::from(self.winner?)).copied()
    }

    /// Whether this game repeats one in `earlier`, to which it is then added.
    pub(super) fn is_repeat(&self, earlier: &mut Repeats) -> bool {
        let moves: Vec<(&String, &String)> =
            self.positions.iter().map(|it| (&it.position, &it.mv)).collect();
        let last_move = self.positions.last().map(|it| &it.mv);
        let is_known = earlier.meet((moves, self.winner));
        let is_transposed =
            self.hash.is_some() && earlier.meet((&self.hash, last_move, self.winner));
        is_known || is_transposed
    }

    /// The game as one line of JSON, as its file stores it.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("its keys are strings")
    }

    /// Each position that was searched, in the game that starts at `game`.
    ///
    /// # Errors
    /// If the episode's positions do not belong to that game.
    pub fn samples<G: Notation>(&self, game: &G) -> Result<Vec<Sample<G>>> {
        let mut samples: Vec<Sample<G>> = Vec::new();
        let mut last_text = "";
        for (searched, number) in self.positions.iter().zip(1..) {
            let last = samples.last().map_or(game, |sample| &sample.state);
            let state = read_after(game, last, last_text, &searched.position);
            let sample = state.and_then(|state| searched.sample(state));
            let place = || format!("game {}, position {number}", self.number);
            samples.push(sample.map_err(|error| error.within(place()))?);
            last_text = &searched.position;
        }
        Ok(samples)
    }
}

/// Reads a position. One that is written as moves usually extends `last_text`, so only the new
/// moves are played on `last`.
fn read_after<G: Notation>(game: &G, last: &G, last_text: &str, text: &str) -> Result<G> {
    let more_moves = text.strip_prefix(last_text).filter(|rest| rest.starts_with(' '));
    let record = match more_moves {
        Some(moves) if game.write_position().is_none() => Record::at(last, moves)?,
        _ => Record::at(game, text)?,
    };
    Ok(record.end())
}

impl Searched {
    fn sample<G: Notation>(&self, state: G) -> Result<Sample<G>> {
        let moves = state.legal_moves();
        let share = |&mv: &G::Move| self.policy.get(&state.write_move(mv)).copied();
        let policy: Vec<f32> = moves.iter().filter_map(share).collect();
        if policy.len() != moves.len() || policy.len() != self.policy.len() {
            bail!("its policy does not have the legal moves of {}", state.name());
        }
        Ok(Sample { state, policy, result: self.result.into(), value: self.value })
    }

    pub(super) fn is_in_range(&self) -> bool {
        let is_share = |share: &f32| (0.0..=1.0).contains(share);
        self.turn <= 1 && (-1..=1).contains(&self.result) && self.policy.values().all(is_share)
    }
}
