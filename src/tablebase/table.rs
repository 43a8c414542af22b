//! A solved game, and the questions that it answers.

use std::cmp::Reverse;
use std::sync::Arc;

use ahash::HashSet;

use super::keying::{Keying, end_of};
use super::ranking::Wanted;
use super::referee::Referee;
use super::values::{Rank, Values};
use super::{Builder, Entry};
use crate::Result;
use crate::book::Record;
use crate::rules::{Game, Hash, Outcome};
use crate::sort;
use crate::tree::Tree;

/// The value of every position that can be reached from one. Clones are cheap.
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
    /// Solves every position that the rules lead to from the root of `tree`. A [`Builder`] does
    /// that with other settings.
    ///
    /// # Errors
    /// As [`Builder::build`].
    pub fn build(tree: &Tree<G>) -> Result<Self> {
        Builder::new().build(tree)
    }

    /// The way to the position that it was built from.
    pub fn root(&self) -> &Record<G> {
        &self.root
    }

    /// How many positions it holds, the ends of the game among them. Under
    /// [symmetry](Builder::symmetry), those that are alike count once.
    pub fn positions(&self) -> u64 {
        self.contents.keys.len() as u64
    }

    /// A bound on the chance that two of its positions were taken for one, if the game's hashes
    /// are as good as random. It is 0 under [compact keys](Game::compact_key).
    pub fn collision_chance(&self) -> f64 {
        self.contents.keying.collision_chance(self.contents.keys.len())
    }

    /// How far a value may be from the truth: 0, but in a game of chance.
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

    /// The value of a position of its game, if it holds that one.
    ///
    /// It allows for the position's move clock. Where that might run out first it searches, which
    /// can take seconds.
    pub fn probe(&self, state: &G) -> Option<Entry> {
        self.value_avoiding(state, HashSet::default())
    }

    /// Like [`probe`](Self::probe), for the root of `tree`. It allows for the positions that have
    /// occurred in that game, whose third occurrence draws.
    pub fn probe_in(&self, tree: &Tree<G>) -> Option<Entry> {
        if tree.outcome() == Some(Outcome::DRAW) {
            return self.stored(tree.state()).map(Entry::drawn);
        }
        self.value_avoiding(tree.state(), tree.seen_twice())
    }

    fn value_avoiding(&self, state: &G, seen_twice: HashSet<Hash>) -> Option<Entry> {
        let stored = self.stored(state)?;
        if state.outcome() == Some(Outcome::DRAW) {
            return Some(stored.drawn());
        }
        let Some(plies @ 1..) = stored.plies else { return Some(stored) };
        if seen_twice.is_empty() && self.beats_the_clock(plies, state) {
            return Some(stored);
        }
        let mut referee = Referee::new(self, seen_twice, &|| false);
        let ranking = referee.rank(&referee.start(state), self.stored_moves(state)?, Wanted::Best);
        ranking.moves.first()?.real
    }

    /// Like [`moves`](Self::moves), for the root of `tree`. It allows for the positions that have
    /// occurred in that game, so to play its first move always is to play perfectly.
    pub fn moves_in(&self, tree: &Tree<G>) -> Option<Vec<(G::Move, Entry)>> {
        self.real_moves(tree.state(), &mut Referee::new(self, tree.seen_twice(), &|| false))
    }

    /// Each move of a position that it holds, with its value for the side that makes it, and the
    /// best first. It allows for the move clock, as [`probe`](Self::probe) does.
    ///
    /// ```
    /// use plytree::tablebase::Tablebase;
    /// use plytree::{Notation, Tree, games::TicTacToe};
    ///
    /// let tree = Tree::new(TicTacToe::default()).play_line("a1 a2 b1 b2")?;
    /// let (best, entry) = Tablebase::build(&tree)?.moves(tree.state()).unwrap()[0];
    /// assert_eq!(tree.state().write_move(best), "c1");
    /// assert_eq!(entry.plies, Some(1));
    /// # Ok::<(), plytree::Error>(())
    /// ```
    pub fn moves(&self, state: &G) -> Option<Vec<(G::Move, Entry)>> {
        self.real_moves(state, &mut Referee::new(self, HashSet::default(), &|| false))
    }

    /// Whether a stored win, so many `plies` from `state`, holds however its move clock runs. Where
    /// there are margins, the loser could take a wider loss that lasts until the clock draws.
    pub(super) fn beats_the_clock(&self, plies: u32, state: &G) -> bool {
        state.plies_to_draw().is_none_or(|left| plies < left && !self.contents.has_margins)
    }

    /// A position's value with no move clock and no history.
    pub(super) fn stored(&self, state: &G) -> Option<Entry> {
        let place = self.place_of(state)?;
        Some(match &self.contents.values {
            Values::Certain(fates) => Entry::certain(fates[place], state.turn()),
            Values::Expected { prospects, .. } => Entry::expected(prospects[place]),
        })
    }

    /// Likewise for each of its moves, with the best first.
    pub(super) fn stored_moves(&self, state: &G) -> Option<Vec<(G::Move, Entry)>> {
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
    fn sort_by_prospect(&self, state: &G, moves: &mut [(G::Move, Entry)]) {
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

/// The result, and then a quick win or a slow loss.
pub(super) fn merit<G: Game>(entry: Entry, state: &G) -> (Rank, i64) {
    let rank = entry.outcome.map_or(Rank::DRAW, |outcome| Rank::of(outcome, state.turn()));
    let plies = i64::from(entry.plies.unwrap_or(0));
    (rank, if rank > Rank::DRAW { -plies } else { plies })
}
