//! BishBosh's eight criteria, with king safety and square control. Each is White's lead over Black,
//! turned to the mover's view, so a colour-flipped position has the same value.

mod activity;
mod attacks;
mod material;
mod mobility;
mod structure;

use std::sync::Arc;

use cozy_chess::{Board, Color};

pub(super) use self::material::PieceValues;
use super::{Chess, Move};
use crate::fitness::{Accumulators, Caching, Panel, Plan, Score, Value, WeightedMean};
use crate::games::simd::accelerated;

/// In the order of [`Ten::for_white`]. The last four count attacks.
const NAMES: [&str; 10] = [
    "material",
    "piece-square",
    "castling-potential",
    "doubled-pawns",
    "isolated-pawns",
    "passed-pawns",
    "mobility",
    "defence",
    "king-safety",
    "square-control",
];

/// All ten, each with a weight of zero.
pub(super) fn all(worth: PieceValues) -> WeightedMean<Chess> {
    let pawn = worth.pawn();
    let ten = Ten { worth: Arc::new(worth) };
    let mut mean = WeightedMean::new();
    for (at, name) in NAMES.into_iter().enumerate() {
        // A single criterion is computed as a weighted sum in which all the others have a share of
        // zero.
        let mut only = [0; NAMES.len()];
        only[at] = 1;
        let ten = ten.clone();
        mean = mean.with(name, 0.0, move |state: &Chess| Value::from_fixed(ten.sum(state, &only)));
    }
    mean.with_unit("material", pawn).with_caching_by_name(caching).with_panel(ten)
}

/// Only the criteria that count attacks cost more than a look-up in the cache.
fn caching(name: &str) -> Caching {
    let counts_attacks = NAMES[6..].contains(&name);
    if counts_attacks { Caching::Small } else { Caching::OnRequest }
}

/// The ten together: material and piece-square values share one running tally, and the criteria
/// that count attacks share one pass over the pieces.
#[derive(Clone)]
struct Ten {
    worth: Arc<PieceValues>,
}

impl Ten {
    #[inline(never)]
    fn for_mover(&self, board: &Board, shares: &[i64; 10], tally: Option<i64>) -> i64 {
        let white = accelerated(
            #[inline(always)]
            || {
                let mut sum = 0;
                self.for_white(board, shares, tally, |at, value| sum += shares[at] * value.fixed());
                sum
            },
        );
        turned(board, white)
    }

    /// Gives `take` the index of each criterion that has a share, and its value for White.
    #[inline(always)]
    fn for_white(
        &self,
        board: &Board,
        shares: &[i64; 10],
        tally: Option<i64>,
        mut take: impl FnMut(usize, Value),
    ) {
        macro_rules! give {
            ($($at:literal => $value:expr),*) => {{
                $(if shares[$at] != 0 {
                    take($at, $value);
                })*
            }};
        }
        if shares[1] == 0 {
            give!(0 => self.worth.counted_material(board));
        } else {
            let tally = match tally {
                Some(tally) => tally,
                None => self.worth.tally(board),
            };
            give!(0 => material::material(tally), 1 => material::piece_square(board, tally));
        }
        give!(
            2 => structure::castling_potential(board),
            3 => structure::doubled_pawns(board),
            4 => structure::isolated_pawns(board),
            5 => structure::passed_pawns(board)
        );
        if shares[7..] == [0; 3] {
            // In this inlined copy of the survey, the compiler drops the counts that mobility does
            // not read.
            give!(6 => mobility::mobility(board, &attacks::survey(board)));
        } else {
            let survey = attacks::survey(board);
            give!(
                6 => mobility::mobility(board, &survey),
                7 => activity::defence(&survey),
                8 => activity::king_safety(board, &survey),
                9 => activity::square_control(&survey)
            );
        }
    }
}

impl Panel<Chess> for Ten {
    fn size(&self) -> usize {
        NAMES.len()
    }

    fn sum(&self, state: &Chess, shares: &[i64]) -> i64 {
        shares.first_chunk().map_or(0, |shares| self.for_mover(&state.board, shares, None))
    }

    fn values(&self, state: &Chess, shares: &[i64], take: &mut dyn FnMut(usize, Value)) {
        let Some(shares) = shares.first_chunk() else { return };
        let board = &state.board;
        let give = |at, white: Value| take(at, Value::from_fixed(turned(board, white.fixed())));
        accelerated(
            #[inline(always)]
            || self.for_white(board, shares, None, give),
        );
    }

    fn accumulators(
        &self,
        shares: &[i64],
        plan: Arc<Plan<Chess>>,
    ) -> Option<Box<dyn Accumulators<Chess>>> {
        let shares = *shares.first_chunk().filter(|shares| shares[1] != 0)?;
        let tally_alone = shares[2..] == [0; 8];
        Some(Box::new(Tallies { ten: self.clone(), shares, tally_alone, plan, by_ply: vec![0] }))
    }
}

/// The tally of each position on the path.
struct Tallies {
    ten: Ten,
    shares: [i64; 10],
    /// Whether the other eight criteria have no weight, so that faster instructions gain nothing.
    tally_alone: bool,
    plan: Arc<Plan<Chess>>,
    by_ply: Vec<i64>,
}

impl Accumulators<Chess> for Tallies {
    fn start(&mut self, root: &Chess) {
        self.by_ply[0] = self.ten.worth.tally(&root.board);
    }

    #[inline(always)]
    fn derive(&mut self, ply: usize, parent: &Chess, mv: Option<Move>, state: &Chess) {
        let change = match mv {
            Some(mv) => self.ten.worth.change(parent, mv),
            None => Some(0),
        };
        let tally = match change {
            Some(change) => self.by_ply[ply - 1] + change,
            None => self.ten.worth.tally(&state.board),
        };
        match self.by_ply.get_mut(ply) {
            Some(slot) => *slot = tally,
            None => self.by_ply.push(tally),
        }
    }

    #[inline(always)]
    fn fitness(&self, ply: usize, state: &Chess) -> Score {
        let board = &state.board;
        let tally = self.by_ply[ply];
        let sum = if self.tally_alone {
            turned(board, tallied(board, &self.shares, tally))
        } else {
            self.ten.for_mover(board, &self.shares, Some(tally))
        };
        self.plan.finish(state, sum)
    }
}

/// The sum of the first two criteria.
#[inline(always)]
fn tallied(board: &Board, shares: &[i64; 10], tally: i64) -> i64 {
    shares[0] * material::material(tally).fixed()
        + shares[1] * material::piece_square(board, tally).fixed()
}

#[inline(always)]
fn turned(board: &Board, for_white: i64) -> i64 {
    if board.side_to_move() == Color::White { for_white } else { -for_white }
}

/// White's count less Black's.
#[inline(always)]
fn lead(count: impl Fn(Color) -> i32) -> i32 {
    count(Color::White) - count(Color::Black)
}
