//! What a capture is worth, and the static orders that go by it.

use std::ops::RangeInclusive;

use cozy_chess::{self as cozy, BitBoard, Board, Color, Piece, Piece::*, Square};

use super::position::LAST_RANKS;
use super::{Chess, Move};
use crate::tree::{Order, sort_by_priority};

/// From pawn to king.
const VALUES: [i32; 6] = [100, 300, 300, 500, 900, 0];

#[inline]
fn value(piece: Piece) -> i32 {
    VALUES[piece as usize]
}

/// What a move wins at once: its victim, and its promotion.
#[inline(always)]
fn gain(state: &Chess, mv: Move) -> i32 {
    // An empty square counts as a pawn, which is right for en passant.
    let taken = if state.is_capture(mv) { value(state.kind_on(mv.target())) } else { 0 };
    taken + mv.promoted().map_or(0, |piece| value(piece) - value(Pawn))
}

/// A side's least valuable piece that attacks `square`, of those that are still on `occupied`.
#[inline(never)]
fn cheapest_attacker(
    board: &Board,
    side: Color,
    square: Square,
    occupied: BitBoard,
) -> Option<(Piece, Square)> {
    let own = board.colors(side) & occupied;
    let among = |piece, squares: BitBoard| {
        let from = (squares & own & board.pieces(piece)).next_square()?;
        Some((piece, from))
    };
    // Few pieces lie on the square's lines, so this is quicker than a look-up in the large tables
    // of attacks.
    let along = |piece, lines: BitBoard| {
        let is_clear = |&from: &Square| cozy::get_between_rays(from, square).is_disjoint(occupied);
        let from = (lines & own & board.pieces(piece)).into_iter().find(is_clear)?;
        Some((piece, from))
    };
    let diagonals = cozy::get_bishop_rays(square);
    let straights = cozy::get_rook_rays(square);
    among(Pawn, cozy::get_pawn_attacks(square, !side))
        .or_else(|| among(Knight, cozy::get_knight_moves(square)))
        .or_else(|| along(Bishop, diagonals))
        .or_else(|| along(Rook, straights))
        .or_else(|| along(Queen, diagonals | straights))
        .or_else(|| among(King, cozy::get_king_moves(square)))
}

/// Static exchange evaluation: both sides capture on the move's square with their cheapest piece,
/// and each may stop when it likes. Pins are ignored. A losing capture is negative.
///
/// The value is clamped to `range`, and a narrow one is often settled by the first two captures.
#[inline(always)]
pub(super) fn static_exchange(state: &Chess, mv: Move, range: RangeInclusive<i32>) -> i32 {
    let (least, most) = range.into_inner();
    if state.is_castling(mv) {
        return most.min(0).max(least);
    }
    let balance = gain(state, mv);
    let most = most.min(balance).max(least);
    let standing = mv.promoted().unwrap_or(state.kind_on(mv.origin()));
    // On an end rank the reply might promote.
    let can_spare_piece = balance - value(standing) >= most && !LAST_RANKS.has(mv.target());
    if least == most || can_spare_piece {
        return most;
    }
    Exchange { balance, least, most, standing }.play_out(state, mv)
}

/// An exchange under way, as its first mover sees it.
struct Exchange {
    balance: i32,
    /// Bounds on the value. Either side may stop capturing, so each can keep the best balance that
    /// it has been offered.
    least: i32,
    most: i32,
    /// The piece that is now on the square.
    standing: Piece,
}

impl Exchange {
    /// The exchange's value, when `mv` has just been played.
    #[inline(always)]
    fn play_out(mut self, state: &Chess, mv: Move) -> i32 {
        let board = &state.board;
        let square = mv.target();
        let mover = board.side_to_move();
        let mut occupied = board.occupied() & !mv.origin().bitboard();
        if self.standing == Pawn && state.passed_square().has(square) {
            occupied ^= Square::new(square.file(), mv.origin().rank()).bitboard();
        }

        while let Some(won) = self.capture(board, !mover, square, &mut occupied) {
            self.balance -= won;
            self.least = self.least.max(self.balance).min(self.most);
            if self.least == self.most {
                break;
            }
            let Some(won) = self.capture(board, mover, square, &mut occupied) else {
                return self.least;
            };
            self.balance += won;
            self.most = self.most.min(self.balance).max(self.least);
            if self.least == self.most {
                break;
            }
        }
        self.most
    }

    /// Has `side` capture with its cheapest piece, if it can, and gives what that wins.
    #[inline(always)]
    fn capture(
        &mut self,
        board: &Board,
        side: Color,
        square: Square,
        occupied: &mut BitBoard,
    ) -> Option<i32> {
        let (piece, from) = cheapest_attacker(board, side, square, *occupied)?;
        if piece == King && cheapest_attacker(board, !side, square, *occupied).is_some() {
            return None;
        }
        let becomes = if piece == Pawn && LAST_RANKS.has(square) { Queen } else { piece };
        let won = value(self.standing) + value(becomes) - value(piece);
        self.standing = becomes;
        *occupied ^= from.bitboard();
        Some(won)
    }
}

#[inline(always)]
fn victim_then_attacker(state: &Chess, mv: Move) -> i32 {
    gain(state, mv) - state.kind_on(mv.origin()) as i32
}

/// Most valuable victim first, and among equals the least valuable attacker.
pub(super) struct MvvLva;

impl Order<Chess> for MvvLva {
    fn sort_noisy(&self, state: &Chess, moves: &mut [Move]) -> usize {
        if moves.len() > 1 {
            sort_by_priority(moves, |mv| victim_then_attacker(state, mv));
        }
        moves.len()
    }
}

/// Captures that lose no material, by MVV-LVA; then quiet moves; then losing captures, the smallest
/// loss first.
pub(super) struct See;

impl Order<Chess> for See {
    fn sort_noisy(&self, state: &Chess, moves: &mut [Move]) -> usize {
        sort_by_priority(moves, |mv| {
            let exchange = static_exchange(state, mv, i32::MIN..=0);
            if exchange < 0 { exchange } else { victim_then_attacker(state, mv) }
        })
    }
}
