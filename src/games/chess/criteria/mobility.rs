//! Mobility, which needs the number of legal moves of the side that is not to move as well.

use cozy_chess::{self as cozy, BitBoard, Board, Color, File, Piece, Rank, Square};

use super::attacks::{Survey, beside, forward};
use crate::fitness::Value;

/// 1/(1 + the opponent's legal moves) − 1/(1 + one's own). The side that is not to move is counted
/// as though it were, with no en passant and no taking the king.
#[inline(always)]
pub(super) fn mobility(board: &Board, [white, black]: &Survey) -> Value {
    let mut counts = [
        legal_moves(board, Color::White, white.piece_moves, black.squares),
        legal_moves(board, Color::Black, black.piece_moves, white.squares),
    ];
    if !board.checkers().is_empty() || board.en_passant().is_some() {
        counts[board.side_to_move() as usize] = generated(board);
    }
    let white = counts[Color::White as usize] as i32 + 1;
    let black = counts[Color::Black as usize] as i32 + 1;
    Value::ratio(white - black, white * black)
}

#[inline(never)]
fn generated(board: &Board) -> u32 {
    let mut count = 0;
    board.generate_moves(|group| {
        count += group.len() as u32;
        false
    });
    count
}

/// Counts the legal moves of a colour that is not in check, given its pieces' moves and the squares
/// that the opponent attacks.
#[inline(always)]
fn legal_moves(board: &Board, colour: Color, piece_moves: u32, attacked: BitBoard) -> u32 {
    let own = board.colors(colour);
    let occupied = board.occupied();
    let king = board.king(colour);
    let open = !own & !board.pieces(Piece::King);
    let pawns = own & board.pieces(Piece::Pawn);
    let mut count =
        piece_moves + pawn_moves(board, colour, pawns, open) + king_moves(board, colour, attacked);

    // A pinned piece loses its moves off the line of the pin.
    let sliders = |piece| board.pieces(piece) | board.pieces(Piece::Queen);
    let lined_up = cozy::get_bishop_rays(king) & sliders(Piece::Bishop)
        | cozy::get_rook_rays(king) & sliders(Piece::Rook);
    for pinner in lined_up & !own {
        let between = cozy::get_between_rays(pinner, king) & occupied;
        if between.len() == 1
            && let Some(pinned) = (between & own).next_square()
        {
            count -= moves_within(board, colour, pinned, open & !cozy::get_line_rays(pinner, king));
        }
    }
    count
}

#[inline(always)]
fn pawn_moves(board: &Board, colour: Color, pawns: BitBoard, allowed: BitBoard) -> u32 {
    let empty = !board.occupied();
    let ahead = forward(pawns, colour);
    let third = Rank::Third.relative_to(colour).bitboard();
    let steps = ahead & empty | forward(ahead & empty & third, colour) & empty;
    let [left, right] = beside(ahead);
    let last = Rank::Eighth.relative_to(colour).bitboard();
    let mut count = 0;
    for targets in [steps, left & !empty, right & !empty] {
        count += (targets & allowed).len() + 3 * (targets & allowed & last).len();
    }
    count
}

/// The moves of the piece on `square` to `allowed`, pins aside.
#[inline(never)]
fn moves_within(board: &Board, colour: Color, square: Square, allowed: BitBoard) -> u32 {
    let diagonal = || cozy::get_bishop_moves(square, board.occupied());
    let straight = || cozy::get_rook_moves(square, board.occupied());
    let targets = match board.piece_on(square) {
        Some(Piece::Knight) => cozy::get_knight_moves(square),
        Some(Piece::Bishop) => diagonal(),
        Some(Piece::Rook) => straight(),
        Some(Piece::Queen) => diagonal() | straight(),
        _ => return pawn_moves(board, colour, square.bitboard(), allowed),
    };
    (targets & allowed).len()
}

#[inline(always)]
fn king_moves(board: &Board, colour: Color, attacked: BitBoard) -> u32 {
    let king = board.king(colour);
    let rights = board.castle_rights(colour);
    let mut count = (cozy::get_king_moves(king) & !board.colors(colour) & !attacked).len();
    for (rook, files) in [(rights.short, [File::G, File::F]), (rights.long, [File::C, File::D])] {
        if let Some(rook) = rook {
            count += u32::from(can_castle(board, colour, king, rook, files, attacked));
        }
    }
    count
}

/// Whether a colour that has the right can castle now. `files` are where its king and its rook
/// would end.
#[inline(always)]
fn can_castle(
    board: &Board,
    colour: Color,
    king: Square,
    rook: File,
    files: [File; 2],
    attacked: BitBoard,
) -> bool {
    let rook = Square::new(rook, king.rank());
    let [king_to, rook_to] = files.map(|file| Square::new(file, king.rank()));
    let walked = cozy::get_between_rays(king, king_to) | king_to.bitboard();
    let crossed = walked | cozy::get_between_rays(king, rook) | rook_to.bitboard();
    let others = board.occupied() ^ king.bitboard() ^ rook.bitboard();
    if !(crossed & others | walked & attacked).is_empty() {
        return false;
    }

    // In Chess960 the rook may have been shielding the king's new square.
    let theirs = (board.pieces(Piece::Rook) | board.pieces(Piece::Queen)) & !board.colors(colour);
    (cozy::get_rook_moves(king_to, others | rook_to.bitboard()) & theirs).is_empty()
}
