//! BishBosh's eight criteria, with king safety and square control. Each is a difference between the
//! side to move and its opponent, so a colour-flipped position has the same value.

mod activity;
mod attacks;
mod material;
mod mobility;
mod structure;

use cozy_chess::{Board, Color};

pub(super) use self::material::{Material, PieceSquare};
use super::{Chess, accelerated};
use crate::fitness::{Criterion, Value, WeightedMean};

/// All ten, each with a weight of zero.
pub(super) fn all(material: Material, piece_square: PieceSquare) -> WeightedMean<Chess> {
    let pawn = material.pawn();
    WeightedMean::new()
        .with("material", 0.0, Fast(material))
        .with("mobility", 0.0, Fast(mobility::Mobility))
        .with("piece-square", 0.0, Fast(piece_square))
        .with("castling-potential", 0.0, Fast(structure::CastlingPotential))
        .with("defence", 0.0, Fast(activity::Defence))
        .with("doubled-pawns", 0.0, Fast(structure::DoubledPawns))
        .with("isolated-pawns", 0.0, Fast(structure::IsolatedPawns))
        .with("passed-pawns", 0.0, Fast(structure::PassedPawns))
        .with("king-safety", 0.0, Fast(activity::KingSafety))
        .with("square-control", 0.0, Fast(activity::SquareControl))
        .with_unit("material", pawn)
}

/// A criterion that is White's value of a board.
trait Measure: Send + Sync + 'static {
    /// Must be `#[inline(always)]`: see [`accelerated`].
    fn for_white(&self, board: &Board) -> Value;
}

/// Runs a measure on the processor's best instructions, and turns it to the mover's view.
struct Fast<M>(M);

impl<M: Measure> Criterion<Chess> for Fast<M> {
    fn value(&self, state: &Chess) -> Value {
        accelerated(
            #[inline(always)]
            || {
                let value = self.0.for_white(&state.board);
                if state.board.side_to_move() == Color::White { value } else { -value }
            },
        )
    }
}

/// White's count less Black's.
#[inline(always)]
fn lead(count: impl Fn(Color) -> i32) -> i32 {
    count(Color::White) - count(Color::Black)
}
