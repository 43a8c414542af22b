//! A position of chess.

use cozy_chess::{self as cozy, BitBoard, Board, Color, Piece::*, Rank};
use once_cell::sync::Lazy;

use super::{Move, Piece, Square};
use crate::rules::{Game, Side};

pub(super) const LAST_RANKS: BitBoard =
    BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);

/// A position of chess or Chess960. Read one from FEN with `parse`, and write it with `to_string`.
///
/// The fifty-move rule and insufficient material draw the game, though the position still has legal
/// moves.
#[derive(Debug, Clone)]
pub struct Chess {
    pub(super) board: Board,
    /// Plies since a capture or a pawn move. The board's own count stops at 100.
    pub(super) clock: u16,
    /// As `clock`, but from the last null move or the set-up position, if that was later.
    pub(super) reversible: u16,
    /// Whether castling is written as the king taking its rook.
    pub(super) chess960: bool,
}

impl Default for Chess {
    fn default() -> Self {
        static START: Lazy<Board> = Lazy::new(Board::startpos);
        Self::from_board(START.clone(), 0, false)
    }
}

/// Equal when their FENs are.
impl PartialEq for Chess {
    fn eq(&self, other: &Self) -> bool {
        self.packed() == other.packed()
            && self.clock == other.clock
            && self.board.fullmove_number() == other.board.fullmove_number()
    }
}

impl Eq for Chess {}

impl Chess {
    pub(super) fn from_board(board: Board, clock: u16, chess960: bool) -> Self {
        Self { board, clock, reversible: 0, chess960 }
    }

    /// The squares of one side's pieces of one kind, a bit each: see [`Square::index`].
    #[inline]
    pub fn pieces(&self, side: Side, piece: Piece) -> u64 {
        let colour = Color::index(side.index());
        let kind = cozy::Piece::index(piece as usize);
        self.board.colored_pieces(colour, kind).0
    }

    /// What stands on a square.
    pub fn piece_on(&self, square: Square) -> Option<(Side, Piece)> {
        let colour = self.board.color_on(square.0)?;
        let piece = self.board.piece_on(square.0)?;
        Some((Side::BOTH[colour as usize], Piece::ALL[piece as usize]))
    }

    /// The kind of piece on an occupied square. This avoids the board's own look-up, whose branches
    /// are hard to predict.
    #[inline(always)]
    pub(super) fn kind_on(&self, square: cozy::Square) -> cozy::Piece {
        let of = |piece| self.board.pieces(piece);
        let bit = |squares: BitBoard| usize::from(squares.has(square));
        // Each of these sets holds the kinds of piece whose number has that bit set.
        let ones = bit(of(Knight) | of(Rook) | of(King));
        let twos = bit(of(Bishop) | of(Rook));
        let fours = bit(of(Queen) | of(King));
        cozy::Piece::index((ones + 2 * twos + 4 * fours).min(King as usize))
    }

    /// Whether a move shifts one piece, and takes at most what stands on its target.
    #[inline(always)]
    pub(super) fn is_plain(&self, mv: Move) -> bool {
        !self.is_castling(mv) && mv.promoted().is_none() && !self.passed_square().has(mv.target())
    }

    /// What stands on the target of a [plain](Self::is_plain) move.
    #[inline(always)]
    pub(super) fn victim(&self, mv: Move) -> Option<cozy::Piece> {
        self.board.occupied().has(mv.target()).then(|| self.kind_on(mv.target()))
    }

    #[inline(always)]
    pub(super) fn is_castling(&self, mv: Move) -> bool {
        self.board.colors(self.board.side_to_move()).has(mv.target())
    }

    #[inline(always)]
    pub(super) fn is_capture(&self, mv: Move) -> bool {
        self.board.colors(!self.board.side_to_move()).has(mv.target())
            || (self.passed_square().has(mv.target()) && self.board.pieces(Pawn).has(mv.origin()))
    }

    /// The square that a pawn has just passed over, whether or not it can be taken there.
    #[inline(always)]
    pub(super) fn passed_square(&self) -> BitBoard {
        let rank = Rank::Sixth.relative_to(self.board.side_to_move());
        self.board.en_passant().map_or(BitBoard::EMPTY, |file| file.bitboard() & rank.bitboard())
    }

    /// The mover's pawns that stand beside one that has just made a double step.
    pub(super) fn en_passant_takers(&self) -> BitBoard {
        let mover = self.board.side_to_move();
        let Some(passed) = self.passed_square().next_square() else { return BitBoard::EMPTY };
        cozy::get_pawn_attacks(passed, !mover) & self.board.colored_pieces(mover, Pawn)
    }

    /// The en passant square, if the capture is legal: only then does it make positions differ.
    pub(super) fn en_passant(&self) -> Option<cozy::Square> {
        let to = self.passed_square().next_square()?;
        let can_take = |from| self.is_legal(Move::new(from, to, None));
        self.en_passant_takers().iter().any(can_take).then_some(to)
    }

    #[inline(always)]
    pub(super) fn has_moves(&self) -> bool {
        let board = &self.board;
        let mover = board.side_to_move();
        // Nearly always an unpinned pawn can step forward, which is far quicker to see.
        let pawns = (board.colored_pieces(mover, Pawn) & !board.pinned()).0;
        let ahead = if mover == Color::White { pawns << 8 } else { pawns >> 8 };
        (board.checkers().is_empty() && ahead & !board.occupied().0 != 0) || self.finds_a_move()
    }

    #[inline(never)]
    pub(super) fn finds_a_move(&self) -> bool {
        self.board.generate_moves(|_| true)
    }

    /// Whether no sequence of moves could mate: a lone minor piece, or bishops all on one colour.
    #[inline(always)]
    pub(super) fn lacks_material(&self) -> bool {
        let of = |piece| self.board.pieces(piece);
        let minors = of(Knight) | of(Bishop);
        (of(Pawn) | of(Rook) | of(Queen)).is_empty()
            && (minors.len() <= 1
                || minors.is_subset(of(Bishop) & BitBoard::DARK_SQUARES)
                || minors.is_subset(of(Bishop) & BitBoard::LIGHT_SQUARES))
    }

    /// Plays a record's null move. The reader has already refused any null move in check.
    #[cold]
    pub(super) fn hand_over(&mut self) {
        if let Some(board) = self.board.null_move() {
            *self = Self::from_board(board, self.clock.saturating_add(1), self.chess960);
        }
    }
}
