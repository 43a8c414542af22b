//! The squares that pieces attack.

use cozy_chess::{self as cozy, BitBoard, Board, Color, File, Piece};

/// Shifts a set one rank toward a colour's far side.
#[inline(always)]
pub(super) fn forward(squares: BitBoard, colour: Color) -> BitBoard {
    BitBoard(if colour == Color::White { squares.0 << 8 } else { squares.0 >> 8 })
}

/// The squares to the left of a set, and those to its right.
#[inline(always)]
pub(super) fn beside(squares: BitBoard) -> [BitBoard; 2] {
    let left = squares & !File::A.bitboard();
    let right = squares & !File::H.bitboard();
    [BitBoard(left.0 >> 1), BitBoard(right.0 << 1)]
}

/// What one colour attacks. A square counts once for each piece that attacks it.
#[derive(Default)]
pub(super) struct Attacks {
    pub(super) squares: BitBoard,
    /// Attacks by knights, bishops, rooks and queens, on squares that they could move to.
    pub(super) piece_moves: u32,
    /// Attacks on the colour's own pieces, except the king.
    pub(super) defences: u32,
    /// Attacks on the squares round the enemy king.
    pub(super) near_king: u32,
    /// Three points for an attack on the central four squares, two on the twelve round them, and
    /// one elsewhere.
    pub(super) control: u32,
}

/// White's attacks and Black's.
pub(super) type Survey = [Attacks; 2];

#[inline(always)]
pub(super) fn survey(board: &Board) -> Survey {
    [attacks(board, Color::White), attacks(board, Color::Black)]
}

#[inline(always)]
fn attacks(board: &Board, colour: Color) -> Attacks {
    const CENTRE: BitBoard = BitBoard(0x0000_0018_1800_0000);
    const MIDDLE: BitBoard = BitBoard(0x0000_3c3c_3c3c_0000);
    let own = board.colors(colour);
    let occupied = board.occupied();
    let kings = board.pieces(Piece::King);
    let round_king = cozy::get_king_moves(board.king(!colour));

    let mut all = Attacks::default();
    // A macro, since a closure might not be inlined into the accelerated code.
    macro_rules! count {
        ($squares:expr, $open:expr) => {
            let squares = $squares;
            all.squares |= squares;
            all.piece_moves += (squares & $open).len();
            all.defences += (squares & own & !kings).len();
            all.near_king += (squares & round_king).len();
            all.control += squares.len() + (squares & MIDDLE).len() + (squares & CENTRE).len();
        };
    }

    let [left, right] = beside(forward(own & board.pieces(Piece::Pawn), colour));
    for squares in [left, right, cozy::get_king_moves(board.king(colour))] {
        count!(squares, BitBoard::EMPTY);
    }

    let queens = board.pieces(Piece::Queen);
    let open = !own & !kings;
    for square in own & board.pieces(Piece::Knight) {
        count!(cozy::get_knight_moves(square), open);
    }
    for square in own & (board.pieces(Piece::Bishop) | queens) {
        count!(cozy::get_bishop_moves(square, occupied), open);
    }
    for square in own & (board.pieces(Piece::Rook) | queens) {
        count!(cozy::get_rook_moves(square, occupied), open);
    }
    all
}
