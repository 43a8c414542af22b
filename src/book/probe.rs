//! Asking a book for a move: the four kinds of match, and the choice among their moves.

use std::fmt;

use super::{Book, Candidate};
use crate::rules::{Game, Rng};
use crate::tree::Tree;

/// The most names that a hit reports.
pub(super) const MOST_NAMES: usize = 12;

/// How a position was found in a book. The first kind that gives a move wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Match {
    /// By the very moves that were played, from the same start.
    Sequence,
    /// By any moves.
    Transposition,
    /// With the sides exchanged.
    Flipped,
    /// A legal move leads into the book, or failing that into its flip.
    Join,
}

impl Match {
    /// Every kind, in the order in which they are tried.
    pub const ALL: &'static [Self] =
        &[Self::Sequence, Self::Transposition, Self::Flipped, Self::Join];
}

impl fmt::Display for Match {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Sequence => "sequence",
            Self::Transposition => "transposition",
            Self::Flipped => "flipped",
            Self::Join => "join",
        })
    }
}

/// How to probe a book.
#[derive(Debug, Clone)]
pub struct Probe {
    kinds: Vec<Match>,
    victories: bool,
    seed: u64,
}

impl Default for Probe {
    fn default() -> Self {
        Self::new()
    }
}

impl Probe {
    /// Every kind of match, a preference for victories, and seed 0.
    pub fn new() -> Self {
        Self { kinds: Match::ALL.to_vec(), victories: true, seed: 0 }
    }

    /// Switches a kind of match off.
    #[must_use]
    pub fn without(mut self, kind: Match) -> Self {
        self.kinds.retain(|&other| other != kind);
        self
    }

    /// Whether to prefer the moves that scored best. Off gives more variety.
    #[must_use]
    pub fn victories(self, on: bool) -> Self {
        Self { victories: on, ..self }
    }

    /// Seeds the draw among the moves that are left.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Among the moves played at least a quarter as often as the commonest, those that scored best,
    /// then a draw by popularity. Weights were set as chances, so for variety none is too small.
    fn choose<M: Copy>(&self, moves: &[Candidate<M>], has_weights: bool, salt: u64) -> Option<M> {
        let commonest = moves.iter().map(|it| it.games).max()?;
        let keeps_all = has_weights && !self.victories;
        let mut kept: Vec<_> =
            moves.iter().filter(|it| keeps_all || 4 * it.games >= commonest).collect();
        let lead = |it: &Candidate<M>| i128::from(it.wins) - i128::from(it.losses);
        let by_score = |a: &Candidate<M>, b: &Candidate<M>| {
            (lead(a) * i128::from(b.games)).cmp(&(lead(b) * i128::from(a.games)))
        };
        let best = *kept.iter().max_by(|a, b| by_score(a, b))?;
        kept.retain(|it| !self.victories || by_score(it, best).is_eq());
        Rng::new(self.seed ^ salt).weighted(&kept, |it| it.games).map(|it| it.mv)
    }
}

/// What a book says of a position.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit<M> {
    /// How it was found.
    pub kind: Match,
    /// Its legal moves, the commonest first.
    pub moves: Vec<Candidate<M>>,
    /// The one to play.
    pub chosen: M,
    /// Up to twelve of the openings that matched: the chosen move's first, and shortest first.
    pub names: Vec<String>,
}

/// A candidate, and the entry that its move leads to unless it is from a foreign source.
type Found<M> = (Candidate<M>, Option<u32>);

impl<G: Game> Book<G> {
    /// Looks up the position at the root of `tree`. Every move given is legal there.
    pub fn probe(&self, tree: &Tree<G>, probe: &Probe) -> Option<Hit<G::Move>> {
        let state = tree.state();
        if tree.outcome().is_some() || state.is_chance() {
            return None;
        }
        probe.kinds.iter().find_map(|&kind| {
            let flipped = |find: fn(&Self, &G) -> Vec<Found<G::Move>>| {
                let mut found = state.flipped().map_or_else(Vec::new, |it| find(self, &it));
                found.iter_mut().for_each(|(it, _)| it.mv = G::flip_move(it.mv));
                found
            };
            let mut found = match kind {
                Match::Sequence => self.after(self.by_sequence(tree.history()), state),
                Match::Transposition => self.at(state),
                Match::Flipped => flipped(Self::at),
                Match::Join => self.joins(state),
            };
            if kind == Match::Join && found.is_empty() && probe.kinds.contains(&Match::Flipped) {
                found = flipped(Self::joins);
            }
            if kind == Match::Sequence && !found.is_empty() {
                found.extend(self.foreign(state));
            }
            self.hit(kind, tree, probe, &found)
        })
    }

    fn after(&self, ids: impl IntoIterator<Item = u32>, state: &G) -> Vec<Found<G::Move>> {
        let below = ids.into_iter().flat_map(|id| self.children(id));
        below.map(|(id, mv)| (self.candidate(id, mv, state.turn()), Some(id))).collect()
    }

    fn foreign(&self, state: &G) -> impl Iterator<Item = Found<G::Move>> {
        self.sources.iter().flat_map(|source| source.candidates(state)).map(|it| (it, None))
    }

    fn at(&self, state: &G) -> Vec<Found<G::Move>> {
        self.after(self.by_position(state), state).into_iter().chain(self.foreign(state)).collect()
    }

    fn joins(&self, state: &G) -> Vec<Found<G::Move>> {
        let mut found = Vec::new();
        for &mv in state.legal_moves().iter() {
            let next = state.after(mv);
            let entries = self.by_position(&next);
            found.extend(entries.map(|id| (self.candidate(id, mv, state.turn()), Some(id))));
            let weight = self.foreign(&next).map(|(it, _)| it.games).sum();
            found.push((Candidate::weighted(mv, weight), None));
        }
        found.retain(|(it, _)| it.games > 0);
        found
    }

    fn hit(
        &self,
        kind: Match,
        tree: &Tree<G>,
        probe: &Probe,
        found: &[Found<G::Move>],
    ) -> Option<Hit<G::Move>> {
        let total = |mv| {
            let same = found.iter().filter(|(it, _)| it.mv == mv);
            same.fold(Candidate::weighted(mv, 0), |sum, (it, _)| Candidate {
                mv,
                games: sum.games + it.games,
                wins: sum.wins + it.wins,
                losses: sum.losses + it.losses,
            })
        };
        let legal = tree.state().legal_moves();
        let mut moves: Vec<_> =
            legal.iter().map(|&mv| total(mv)).filter(|it| it.games > 0).collect();
        moves.sort_by_key(|it| std::cmp::Reverse(it.games));
        let has_weights = found.iter().any(|(_, entry)| entry.is_none());
        let chosen = probe.choose(&moves, has_weights, tree.root().hash().0)?;
        let mut names = Vec::new();
        for wanted in [true, false] {
            let entries = found.iter().filter(|(it, _)| (it.mv == chosen) == wanted);
            self.gather_names(entries.filter_map(|it| it.1).collect(), MOST_NAMES, &mut names);
        }
        Some(Hit { kind, moves, chosen, names })
    }
}
