//! BishBosh's eight criteria, with king safety and square control. Each is White's lead over Black,
//! turned to the mover's view, so a colour-flipped position has the same value.

mod activity;
mod attacks;
mod material;
mod mobility;
mod structure;

use std::sync::Arc;

use cozy_chess::{Board, Color};

pub(super) use self::material::Worth;
use super::{Chess, Move, accelerated};
use crate::fitness::{Panel, Value, WeightedMean};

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
pub(super) fn all(worth: Worth) -> WeightedMean<Chess> {
    let ten = Ten(Arc::new(worth));
    let mean = NAMES.iter().enumerate().fold(WeightedMean::new(), |mean, (at, name)| {
        let (ten, mut only) = (ten.clone(), [0; NAMES.len()]);
        only[at] = 1;
        mean.with(name, 0.0, move |state: &Chess| Value::from_fixed(ten.sum(state, &only, None)))
    });
    mean.with_unit("material", ten.0.pawn()).with_panel(ten)
}

/// The ten together: material and piece-square values share one running tally, and the criteria
/// that count attacks share one pass over the pieces.
#[derive(Clone)]
struct Ten(Arc<Worth>);

impl Ten {
    #[inline(always)]
    fn for_white(&self, board: &Board, shares: &[i64; 10], tally: Option<i64>) -> i64 {
        let mut sum = 0;
        macro_rules! add {
            ($($at:literal => $value:expr),*) => {{
                $(if shares[$at] != 0 {
                    sum += shares[$at] * $value.fixed();
                })*
            }};
        }
        if shares[1] == 0 {
            add!(0 => self.0.counted_material(board));
        } else {
            let tally = match tally {
                Some(tally) => tally,
                None => self.0.tally(board),
            };
            add!(0 => material::material(tally), 1 => material::piece_square(board, tally));
        }
        add!(
            2 => structure::castling_potential(board),
            3 => structure::doubled_pawns(board),
            4 => structure::isolated_pawns(board),
            5 => structure::passed_pawns(board)
        );
        if shares[7..] == [0; 3] {
            // Inlined for mobility alone, the survey loses the counts that it does not read.
            add!(6 => mobility::mobility(board, &attacks::survey(board)));
        } else {
            let survey = attacks::survey(board);
            add!(
                6 => mobility::mobility(board, &survey),
                7 => activity::defence(&survey),
                8 => activity::king_safety(board, &survey),
                9 => activity::square_control(&survey)
            );
        }
        sum
    }
}

impl Panel<Chess> for Ten {
    fn size(&self) -> usize {
        NAMES.len()
    }

    fn sum(&self, state: &Chess, shares: &[i64], tally: Option<i64>) -> i64 {
        let Some(shares) = shares.first_chunk() else { return 0 };
        let white = accelerated(
            #[inline(always)]
            || self.for_white(&state.board, shares, tally),
        );
        if state.board.side_to_move() == Color::White { white } else { -white }
    }

    fn wants_tally(&self, shares: &[i64]) -> bool {
        shares[1] != 0
    }

    fn tally(&self, state: &Chess) -> i64 {
        self.0.tally(&state.board)
    }

    fn retally(&self, tally: i64, parent: &Chess, mv: Move, state: &Chess) -> i64 {
        self.0.change(parent, mv).map_or_else(|| self.0.tally(&state.board), |it| tally + it)
    }
}

/// White's count less Black's.
#[inline(always)]
fn lead(count: impl Fn(Color) -> i32) -> i32 {
    count(Color::White) - count(Color::Black)
}
