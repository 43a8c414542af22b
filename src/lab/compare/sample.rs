//! Positions of any game, drawn from seeded play.
//!
//! Each position comes from a separate game, because confidence intervals assume independence.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use crate::Result;
use crate::book::Record;
use crate::error::bail;
use crate::rules::{Game, Hash, MoveList, Notation, Rng};
use crate::search::{Control, Request};
use crate::sort;
use crate::text::units::{show_count, show_many};

const MOST_POSITIONS: usize = 1_000_000;
const MOST_PLIES: usize = 10_000;

/// How the games are played. Positions with a win in one would make every search look alike, so
/// they are avoided until no others are left.
#[derive(Clone, Copy, PartialEq)]
enum Play {
    /// A side plays no move that lets its opponent end the game. If it has no other, play stops.
    Careful,
    Careless,
}

impl Play {
    /// How many plies may be played without finding a new position. A few games' length is added.
    fn patience(self) -> usize {
        match self {
            Self::Careful => 2_000,
            Self::Careless => 200_000,
        }
    }

    /// A move that does not end the game, and goes [onward](Game::onward_moves) from the `last`.
    fn choose<G: Game>(self, state: &G, last: Option<G::Move>, rng: &mut Rng) -> Option<G::Move> {
        let goes_on = |state: &G, mv| state.after(mv).outcome().is_none();
        if state.is_chance() {
            return rng.legal_move(state).filter(|&mv| goes_on(state, mv));
        }
        let is_safe = |&mv: &G::Move| {
            let next = state.after(mv);
            next.legal_moves().iter().all(|&reply| goes_on(&next, reply))
        };

        let mut moves = MoveList::new();
        match last {
            Some(last) => state.onward_moves(last, &mut moves),
            None => state.moves(&mut moves),
        }
        sort::by_key(&mut moves, |_| rng.bits());
        let mut open = moves.iter().copied().filter(|&mv| goes_on(state, mv));
        if self == Self::Careful { open.find(is_safe) } else { open.next() }
    }
}

struct Sampler<'a, G: Game> {
    start: &'a Record<G>,
    plies: RangeInclusive<usize>,
    control: &'a Control,
    rng: Rng,
    drawn: HashSet<Hash>,
    /// The positions that have been passed through.
    effort: usize,
}

/// `count` distinct positions where a side is to choose a move. `plies` bounds their distance from
/// `start`.
pub(super) fn sample<G: Notation>(
    start: &Record<G>,
    count: usize,
    plies: RangeInclusive<usize>,
    request: &Request<G>,
) -> Result<Vec<Record<G>>> {
    let (first, last) = plies.clone().into_inner();
    if !(1..=MOST_POSITIONS).contains(&count) {
        bail!("a sample has from 1 to {} positions", show_count(MOST_POSITIONS as u64));
    }
    if first > last || last > MOST_PLIES {
        bail!("a sample's plies are from 0 to {}, the lower first", show_count(MOST_PLIES as u64));
    }
    if start.end().outcome().is_some() {
        bail!("the game is already over, so there is nothing to sample");
    }

    let Request { seed, control, .. } = request;
    let mut sampler =
        Sampler { start, plies, control, rng: Rng::new(*seed), drawn: HashSet::new(), effort: 0 };
    let mut positions = Vec::new();
    for play in [Play::Careful, Play::Careless] {
        while positions.len() < count {
            let Some(position) = sampler.find(play) else { break };
            positions.push(position);
        }
    }
    if control.is_cancelled() {
        bail!("the sample was cancelled");
    }
    if positions.len() < count {
        let found = show_many(positions.len() as u64, "distinct, unfinished position");
        bail!("random play finds only {found} after {first} to {last} plies, not {count}");
    }
    Ok(positions)
}

impl<G: Notation> Sampler<'_, G> {
    /// A new position, unless patience runs out.
    fn find(&mut self, play: Play) -> Option<Record<G>> {
        let limit = self.effort + play.patience() + 20 * self.plies.end();
        while self.effort < limit && !self.control.is_cancelled() {
            if let Some(position) = self.draw(play) {
                return Some(position);
            }
        }
        None
    }

    /// Plays a game, and takes one of its positions that has not been taken before.
    fn draw(&mut self, play: Play) -> Option<Record<G>> {
        let mut state = self.start.end();
        let mut moves = Vec::new();
        // The game stops at its first repetition, so that it cannot have been drawn by repetition.
        let mut met = HashSet::new();
        let mut candidates = Vec::new();
        while moves.len() <= *self.plies.end() && met.insert(state.hash()) {
            self.effort += 1;
            let is_new = !self.drawn.contains(&state.hash());
            if is_new && !state.is_chance() && self.plies.contains(&moves.len()) {
                candidates.push(moves.len());
            }
            let Some(mv) = play.choose(&state, moves.last().copied(), &mut self.rng) else { break };
            state.play(mv);
            moves.push(mv);
        }

        let &plies = candidates.get(self.rng.below(candidates.len() as u64) as usize)?;
        let line = [&self.start.moves, &moves[..plies]].concat();
        let record = Record::new(self.start.start.clone(), line);
        let end = record.end();
        self.drawn.insert(end.hash());
        // A position that is written without its history is also searched without it, so that the
        // search can be reproduced from the text.
        Some(if end.write_position().is_some() { Record::new(end, Vec::new()) } else { record })
    }
}
