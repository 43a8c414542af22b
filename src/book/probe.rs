//! Asking a book for a move: the four kinds of match, and the choice among their moves.

use std::cmp::{Ordering, Reverse};
use std::fmt;

use super::archive::{Id, MOST_NAMES};
use super::{Book, BookMove};
use crate::rules::{Game, Rng};
use crate::sort;
use crate::tree::Tree;

/// How a position was found in a book. The first kind that gives a move wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum MatchKind {
    /// By the very moves that were played, from the same start.
    Sequence,
    /// By the position, whatever moves led to it.
    Transposition,
    /// With the sides exchanged.
    Flipped,
    /// A legal move leads into the book, or failing that, into the book with the sides exchanged.
    Join,
}

impl MatchKind {
    /// Every kind, in the order in which they are tried.
    pub const ALL: &'static [Self] =
        &[Self::Sequence, Self::Transposition, Self::Flipped, Self::Join];
}

impl fmt::Display for MatchKind {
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
    kinds: Vec<MatchKind>,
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
        Self { kinds: MatchKind::ALL.to_vec(), victories: true, seed: 0 }
    }

    /// Switches a kind of match off.
    #[must_use]
    pub fn without(mut self, kind: MatchKind) -> Self {
        self.kinds.retain(|&other| other != kind);
        self
    }

    /// Whether to prefer the moves that scored best. Off gives more variety.
    #[must_use]
    pub fn victories(self, on: bool) -> Self {
        Self { victories: on, ..self }
    }

    /// Seeds the random choice among the moves that remain after filtering.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Keeps the moves played at least a quarter as often as the commonest. If victories are
    /// preferred, keeps only those of them that scored best. Then picks one at random, by
    /// popularity. A foreign book's weights are meant as probabilities, so with victories off even
    /// its rare moves are kept.
    fn choose<M: Copy>(&self, moves: &[BookMove<M>], has_weights: bool, salt: u64) -> Option<M> {
        let commonest = moves.iter().map(|candidate| candidate.games).max()?;
        let keeps_all = has_weights && !self.victories;
        let mut kept: Vec<_> = moves
            .iter()
            .filter(|candidate| keeps_all || 4 * candidate.games >= commonest)
            .collect();

        if self.victories {
            let best = *kept.iter().max_by(|a, b| compare_scores(a, b))?;
            kept.retain(|candidate| compare_scores(candidate, best).is_eq());
        }

        let drawn = Rng::new(self.seed ^ salt).weighted(&kept, |candidate| candidate.games)?;
        Some(drawn.mv)
    }
}

/// Compares two moves by wins minus losses per game. It cross-multiplies, so it is exact.
fn compare_scores<M>(a: &BookMove<M>, b: &BookMove<M>) -> Ordering {
    let lead = |candidate: &BookMove<M>| i128::from(candidate.wins) - i128::from(candidate.losses);
    (lead(a) * i128::from(b.games)).cmp(&(lead(b) * i128::from(a.games)))
}

/// What a book says of a position.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hit<M> {
    /// How the position was found.
    pub kind: MatchKind,
    /// The book's legal moves for the position, the commonest first.
    pub moves: Vec<BookMove<M>>,
    /// The move to play.
    pub chosen: M,
    /// The names of up to twelve openings that matched. Those of the chosen move come first, and
    /// shorter lines come before longer ones.
    pub names: Vec<String>,
}

/// One of the ways in which a book knows a move.
struct Found<M> {
    candidate: BookMove<M>,
    /// The entry that the move leads to, unless it is from a foreign source.
    entry: Option<Id>,
}

impl<G: Game> Book<G> {
    /// Looks up the position at the root of `tree`. Every move given is legal there, and no view
    /// hides it.
    pub fn probe(&self, tree: &Tree<G>, probe: &Probe) -> Option<Hit<G::Move>> {
        let state = tree.state();
        if tree.outcome().is_some() || state.is_chance() {
            return None;
        }
        probe.kinds.iter().find_map(|&kind| {
            let found = self.find(kind, tree, probe);
            self.hit(kind, tree, probe, &found)
        })
    }

    fn find(&self, kind: MatchKind, tree: &Tree<G>, probe: &Probe) -> Vec<Found<G::Move>> {
        let state = tree.state();
        match kind {
            MatchKind::Sequence => {
                let mut found = self.after(self.by_sequence(tree.history()), state);
                if !found.is_empty() {
                    found.extend(self.foreign(state));
                }
                found
            }
            MatchKind::Transposition => self.at(state),
            MatchKind::Flipped => self.flipped(state, Self::at),
            MatchKind::Join => {
                let found = self.joins(state);
                if found.is_empty() && probe.kinds.contains(&MatchKind::Flipped) {
                    return self.flipped(state, Self::joins);
                }
                found
            }
        }
    }

    /// What `find` gives for the flipped position, with its moves flipped back.
    fn flipped(
        &self,
        state: &G,
        find: fn(&Self, &G) -> Vec<Found<G::Move>>,
    ) -> Vec<Found<G::Move>> {
        let Some(flipped) = state.flipped() else { return Vec::new() };
        let mut found = find(self, &flipped);
        for Found { candidate, .. } in &mut found {
            candidate.mv = flipped.flipped_move(candidate.mv);
        }
        found
    }

    /// The move `mv` from `state`, which leads to the entry `id`.
    fn archived(&self, id: Id, mv: G::Move, state: &G) -> Found<G::Move> {
        Found { candidate: self.candidate(id, mv, state.turn()), entry: Some(id) }
    }

    fn after(&self, ids: impl IntoIterator<Item = Id>, state: &G) -> Vec<Found<G::Move>> {
        let below = ids.into_iter().flat_map(|id| self.children(id));
        below.map(|(id, mv)| self.archived(id, mv, state)).collect()
    }

    fn foreign(&self, state: &G) -> impl Iterator<Item = Found<G::Move>> {
        let candidates = self.sources.iter().flat_map(|source| source.candidates(state));
        candidates.map(|candidate| Found { candidate, entry: None })
    }

    fn at(&self, state: &G) -> Vec<Found<G::Move>> {
        let mut found = self.after(self.by_position(state), state);
        found.extend(self.foreign(state));
        found
    }

    fn joins(&self, state: &G) -> Vec<Found<G::Move>> {
        let mut found = Vec::new();
        for &mv in state.legal_moves().iter() {
            let next = state.after(mv);
            found.extend(self.by_position(&next).map(|id| self.archived(id, mv, state)));
            let weight = self.foreign(&next).map(|reply| reply.candidate.games).sum();
            found.push(Found { candidate: BookMove::weighted(mv, weight), entry: None });
        }
        found.retain(|way| way.candidate.games > 0);
        found
    }

    fn hit(
        &self,
        kind: MatchKind,
        tree: &Tree<G>,
        probe: &Probe,
        found: &[Found<G::Move>],
    ) -> Option<Hit<G::Move>> {
        let legal = tree.state().legal_moves();
        let root = tree.root();
        let shown = legal.iter().filter(|&&mv| !tree.is_view() || root.child(mv).is_some());
        let totals = shown.map(|&mv| total(mv, found));
        let mut moves: Vec<_> = totals.filter(|candidate| candidate.games > 0).collect();
        sort::by_key(&mut moves, |candidate| Reverse(candidate.games));

        let has_weights = found.iter().any(|way| way.entry.is_none());
        let chosen = probe.choose(&moves, has_weights, root.hash().0)?;
        Some(Hit { kind, moves, chosen, names: self.names(found, chosen) })
    }

    /// The names of the lines that were found, the chosen move's first.
    fn names(&self, found: &[Found<G::Move>], chosen: G::Move) -> Vec<String> {
        let mut chosen_entries = Vec::new();
        let mut other_entries = Vec::new();
        for way in found {
            if way.candidate.mv == chosen {
                chosen_entries.extend(way.entry);
            } else {
                other_entries.extend(way.entry);
            }
        }

        let mut names = Vec::new();
        self.gather_names(chosen_entries, MOST_NAMES, &mut names);
        self.gather_names(other_entries, MOST_NAMES, &mut names);
        names
    }
}

/// All that was found for one move, added up.
fn total<M: Copy + Eq>(mv: M, found: &[Found<M>]) -> BookMove<M> {
    let mut sum = BookMove::weighted(mv, 0);
    for Found { candidate, .. } in found {
        if candidate.mv == mv {
            sum.games += candidate.games;
            sum.wins += candidate.wins;
            sum.losses += candidate.losses;
        }
    }
    sum
}
