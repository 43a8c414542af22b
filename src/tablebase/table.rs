//! A solved game, and the questions that it answers.

use std::cmp::Reverse;
use std::sync::Arc;

use super::PositionValue;
use super::keying::{Keying, end_of};
use super::values::{Rank, Values};
use crate::book::Record;
use crate::rules::Game;
use crate::sort;

/// The value of every position that can be reached from a given root. Clones are cheap.
///
/// # Its file
///
/// A line of JSON, the positions, and the CRC-32 of both in four little-endian bytes.
///
/// | Key of the first line | Meaning |
/// |---|---|
/// | `format`, `version`, `plytree` | `plytree-tablebase`, 1, and the release that wrote it |
/// | `game`, `start`, `moves` | the game's name; the position where it began, or null for the usual one; and the moves to the root |
/// | `keys`, `root_key` | `compact`, `hash` or `symmetric`, and the root's |
/// | `positions` | how many follow |
/// | `chance` | null, or the `tolerance` and whether payoffs are `margins` |
///
/// Positions come in the order of their keys. Each is written as its key minus the previous key, a
/// value for the side to move, and a distance in plies. Whole numbers are in LEB128. Without chance
/// the value is signed: 0 for a draw, and otherwise one more than the margin, negative in a loss.
/// With chance it is a little-endian 64-bit float, and the distance only breaks ties.
///
/// # Repetition and the move clock
///
/// Where a repetition or the clock could undo a stored win, a probe plays the win out. That takes a
/// search, and showing that no win is left can visit much of the table. Only a time limit stops
/// that search. The move is then the table's best, and no win is claimed.
///
/// With dice, a value is that of a game which never ends by repetition. Only a move that draws at
/// once is valued as a draw, and a search that could meet a third occurrence does not stop as
/// `solved`.
#[derive(Clone)]
pub struct Tablebase<G: Game> {
    pub(super) root: Record<G>,
    pub(super) contents: Arc<Contents>,
}

pub(super) struct Contents {
    pub(super) keying: Keying,
    /// In rising order.
    pub(super) keys: Vec<u64>,
    pub(super) values: Values,
    /// Whether some wins are wider than others.
    has_margins: bool,
}

impl Contents {
    pub(super) fn new(keying: Keying, keys: Vec<u64>, values: Values) -> Self {
        let has_margins = match &values {
            Values::Certain(fates) => fates.iter().any(|fate| fate.rank.margin() > 0),
            Values::Expected { has_margins, .. } => *has_margins,
        };
        Self { keying, keys, values, has_margins }
    }
}

impl<G: Game> Tablebase<G> {
    /// The moves that lead to the position that the table was built from.
    pub fn root(&self) -> &Record<G> {
        &self.root
    }

    /// A number that its clones share, and no other live table has.
    #[cfg(feature = "lab")]
    pub(crate) fn address(&self) -> usize {
        Arc::as_ptr(&self.contents).addr()
    }

    /// How many positions it holds, the ends of the game among them. Under
    /// [symmetry](super::Builder::symmetry), those that are alike count once.
    pub fn positions(&self) -> u64 {
        self.contents.keys.len() as u64
    }

    /// A bound on the chance that two of its positions were taken for one, if the game's hashes
    /// are as good as random. It is 0 under [compact keys](Game::compact_key).
    pub fn collision_chance(&self) -> f64 {
        self.contents.keying.collision_chance(self.contents.keys.len())
    }

    /// How far a value may be from the truth: 0, except in a game of chance.
    pub fn tolerance(&self) -> f64 {
        match self.contents.values {
            Values::Certain(_) => 0.0,
            Values::Expected { tolerance, .. } => tolerance,
        }
    }

    /// The most plies that the side to move needs to win, in any of its positions.
    pub fn longest_win(&self) -> Option<u32> {
        let Values::Certain(fates) = &self.contents.values else { return None };
        fates.iter().filter(|fate| fate.rank > Rank::DRAW).map(|fate| fate.plies).max()
    }

    /// Whether a stored win in `plies` plies from `state` holds however the move clock runs. Where
    /// there are margins, the loser could take a wider loss that lasts until the clock draws.
    pub(super) fn beats_the_clock(&self, plies: u32, state: &G) -> bool {
        state.plies_to_draw().is_none_or(|left| plies < left && !self.contents.has_margins)
    }

    /// A position's value with no move clock and no history.
    pub(super) fn stored(&self, state: &G) -> Option<PositionValue> {
        let place = self.place_of(state)?;
        Some(match &self.contents.values {
            Values::Certain(fates) => PositionValue::certain(fates[place], state.turn()),
            Values::Expected { prospects, .. } => PositionValue::expected(prospects[place]),
        })
    }

    /// The stored value of each of a position's moves, with the best first.
    pub(super) fn stored_moves(&self, state: &G) -> Option<Vec<(G::Move, PositionValue)>> {
        self.place_of(state)?;
        let mut moves = Vec::new();
        if end_of(state).is_some() {
            return Some(moves);
        }
        for &mv in state.legal_moves().iter() {
            let next = state.after(mv);
            moves.push((mv, self.stored(&next)?.before(next.turn() == state.turn())));
        }
        if state.has_chance() {
            self.sort_by_prospect(state, &mut moves);
        } else {
            sort::by_key(&mut moves, |&(_, entry)| Reverse(merit(entry, state)));
        }
        Some(moves)
    }

    /// Of the moves that are as good as the best, the one nearest the end goes first.
    fn sort_by_prospect(&self, state: &G, moves: &mut [(G::Move, PositionValue)]) {
        let Values::Expected { prospects, tolerance, .. } = &self.contents.values else { return };
        sort::by(moves, |(_, one), (_, other)| other.value.total_cmp(&one.value));
        let Some(&(_, best)) = moves.first() else { return };
        let equals = moves.partition_point(|(_, it)| it.is_as_good_as(best, *tolerance));
        let plies = |mv| self.place_of(&state.after(mv)).map(|place| prospects[place].plies);
        sort::by_key(&mut moves[..equals], |&(mv, _)| plies(mv));
    }

    pub(super) fn place_of(&self, state: &G) -> Option<usize> {
        if state.rules_key() != self.root.start.rules_key() {
            return None;
        }
        let key = self.contents.keying.key(state)?;
        self.contents.keys.binary_search(&key).ok()
    }
}

/// A sort key, higher for a better value: first the result, and then a quick win or a slow loss.
pub(super) fn merit<G: Game>(entry: PositionValue, state: &G) -> (Rank, i64) {
    let rank = entry.outcome.map_or(Rank::DRAW, |outcome| Rank::of(outcome, state.turn()));
    let plies = i64::from(entry.plies.unwrap_or(0));
    (rank, if rank > Rank::DRAW { -plies } else { plies })
}
