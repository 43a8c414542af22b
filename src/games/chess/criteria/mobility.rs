//! Mobility, which needs the number of legal moves of the side that is not to move as well.

use cozy_chess::{self as cozy, BitBoard, Board, Color, File, Piece, Rank, Square};

use super::Measure;
use super::attacks::{self, beside, forward};
use crate::fitness::Value;

/// 1/(1 + the opponent's legal moves) − 1/(1 + one's own). The side that is not to move is counted
/// as though it were, with no en passant and no taking the king.
pub(super) struct Mobility;

impl Measure for Mobility {
    #[inline(always)]
    fn for_white(&self, board: &Board) -> Value {
        let (white_pieces, white_attacks) = piece_moves(board, Color::White);
        let (black_pieces, black_attacks) = piece_moves(board, Color::Black);
        let mut counts = [
            white_pieces + king_moves(board, Color::White, black_attacks),
            black_pieces + king_moves(board, Color::Black, white_attacks),
        ];
        if !board.checkers().is_empty() || board.en_passant().is_some() {
            counts[board.side_to_move() as usize] = generated(board);
        }
        let [white, black] = counts.map(|count| count as i32 + 1);
        Value::ratio(white - black, white * black)
    }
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

/// For a colour that is not in check: the legal moves of all but its king, and all that it attacks.
#[inline(always)]
fn piece_moves(board: &Board, colour: Color) -> (u32, BitBoard) {
    let (own, occupied, king) = (board.colors(colour), board.occupied(), board.king(colour));
    let open = !own & !board.pieces(Piece::King);
    let mut attacked = BitBoard::EMPTY;
    let free_moves = attacks::sum(board, colour, |squares| {
        attacked |= squares;
        (squares & open).len()
    });
    // That counted the king's steps, and pawns' attacks whether or not they take anything.
    let pawns = own & board.pieces(Piece::Pawn);
    let [left, right] = beside(forward(pawns, colour));
    let extra =
        (cozy::get_king_moves(king) & open).len() + (left & open).len() + (right & open).len();
    let mut count = free_moves as u32 - extra + pawn_moves(board, colour, pawns, open);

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
    (count, attacked)
}

#[inline(always)]
fn pawn_moves(board: &Board, colour: Color, pawns: BitBoard, allowed: BitBoard) -> u32 {
    let (empty, ahead) = (!board.occupied(), forward(pawns, colour));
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
    let (king, rights) = (board.king(colour), board.castle_rights(colour));
    let mut count = (cozy::get_king_moves(king) & !board.colors(colour) & !attacked).len();
    for (rook, files) in [(rights.short, [File::G, File::F]), (rights.long, [File::C, File::D])] {
        let Some(rook) = rook.map(|file| Square::new(file, king.rank())) else { continue };
        let [king_to, rook_to] = files.map(|file| Square::new(file, king.rank()));
        let walked = cozy::get_between_rays(king, king_to) | king_to.bitboard();
        let crossed = walked | cozy::get_between_rays(king, rook) | rook_to.bitboard();
        let others = board.occupied() ^ king.bitboard() ^ rook.bitboard();
        // In Chess960 the rook may have been shielding the king's new square.
        let exposed = || {
            let theirs =
                (board.pieces(Piece::Rook) | board.pieces(Piece::Queen)) & !board.colors(colour);
            !(cozy::get_rook_moves(king_to, others | rook_to.bitboard()) & theirs).is_empty()
        };
        count += u32::from((crossed & others | walked & attacked).is_empty() && !exposed());
    }
    count
}
