//! What a capture is worth, and the static orders that go by it.

use cozy_chess::{self as cozy, BitBoard, Board, Piece, Piece::*, Rank, Square};

use super::{Chess, Move};
use crate::tree::{Order, sort_by_priority};

/// From pawn to king.
const VALUES: [i32; 6] = [100, 300, 300, 500, 900, 0];

#[inline]
fn value(piece: Piece) -> i32 {
    VALUES[piece as usize]
}

/// What a move wins at once: its victim, and its promotion.
#[inline]
fn gain(state: &Chess, mv: Move) -> i32 {
    let victim = state.is_capture(mv).then(|| state.board.piece_on(mv.target()).unwrap_or(Pawn));
    victim.map_or(0, value) + mv.promoted().map_or(0, |piece| value(piece) - value(Pawn))
}

#[inline]
fn attackers(board: &Board, square: Square, occupied: BitBoard) -> BitBoard {
    let pawns =
        |colour| cozy::get_pawn_attacks(square, colour) & board.colored_pieces(!colour, Pawn);
    let all = pawns(cozy::Color::White)
        | pawns(cozy::Color::Black)
        | cozy::get_knight_moves(square) & board.pieces(Knight)
        | cozy::get_king_moves(square) & board.pieces(King)
        | cozy::get_bishop_moves(square, occupied) & (board.pieces(Bishop) | board.pieces(Queen))
        | cozy::get_rook_moves(square, occupied) & (board.pieces(Rook) | board.pieces(Queen));
    all & occupied
}

/// The least valuable piece on any of `squares`, and where it is.
#[inline]
fn cheapest(board: &Board, squares: BitBoard) -> Option<(Piece, Square)> {
    Piece::ALL.into_iter().find_map(|piece| {
        let square = (squares & board.pieces(piece)).next_square()?;
        Some((piece, square))
    })
}

/// Static exchange evaluation: both sides capture on the move's square with their cheapest piece,
/// and each may stop when it likes. Pins are ignored. A losing capture is negative.
pub(super) fn static_exchange(state: &Chess, mv: Move) -> i32 {
    let board = &state.board;
    let square = mv.target();
    let Some(moved) = board.piece_on(mv.origin()) else { return 0 };
    if state.is_castling(mv) {
        return 0;
    }
    let mut occupied = board.occupied() ^ mv.origin().bitboard();
    if moved == Pawn && state.passed_square().has(square) {
        occupied ^= Square::new(square.file(), mv.origin().rank()).bitboard();
    }
    let promotes = matches!(square.rank(), Rank::First | Rank::Eighth);

    // `gains[n]` is what the side that makes capture `n` has won, if the exchange ends there.
    let mut gains = arrayvec::ArrayVec::<i32, 33>::new();
    let mut last = gain(state, mv);
    let mut standing = mv.promoted().unwrap_or(moved);
    let mut side = !board.side_to_move();
    loop {
        let all = attackers(board, square, occupied);
        let own = all & board.colors(side);
        // Most exchanges end here, and this is quicker than asking for each kind of piece.
        if own.is_empty() {
            break;
        }
        let Some((piece, from)) = cheapest(board, own) else { break };
        if piece == King && all != own {
            break;
        }
        let becomes = if piece == Pawn && promotes { Queen } else { piece };
        gains.push(last);
        last = value(standing) + value(becomes) - value(piece) - last;
        standing = becomes;
        side = !side;
        occupied ^= from.bitboard();
    }

    // From the last capture back, each side stops if going on would cost it.
    gains.into_iter().rev().fold(last, |reply, stop| stop.min(-reply))
}

/// Whether a move wins at once all that its reply could. On an end rank the reply might promote.
#[inline]
fn cannot_lose(state: &Chess, mv: Move) -> bool {
    let at_stake = state.board.piece_on(mv.origin()).map_or(0, value);
    !matches!(mv.target().rank(), Rank::First | Rank::Eighth) && gain(state, mv) >= at_stake
}

#[inline(always)]
fn victim_then_attacker(state: &Chess, mv: Move) -> i32 {
    gain(state, mv) - state.board.piece_on(mv.origin()).map_or(0, |piece| piece as i32)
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

/// Captures that hold their own, by MVV-LVA; then quiet moves; then losing captures, least first.
pub(super) struct See;

impl Order<Chess> for See {
    fn sort_noisy(&self, state: &Chess, moves: &mut [Move]) -> usize {
        sort_by_priority(moves, |mv| {
            let exchange = if cannot_lose(state, mv) { 0 } else { static_exchange(state, mv) };
            if exchange < 0 { exchange } else { victim_then_attacker(state, mv) }
        })
    }
}
