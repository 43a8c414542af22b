//! The rules of chess, on cozy-chess's move generator.

use cozy_chess::{self as cozy, BitBoard, Board, BoardBuilder, Color, Piece::*, Rank};
use once_cell::sync::Lazy;

use super::generate::Targets;
use super::{Move, Piece, Square, exchange};
use crate::rules::{Game, Hash, Key, MoveList, Outcome, Side, Zobrist};

pub(super) const LAST_RANKS: BitBoard =
    BitBoard(Rank::First.bitboard().0 | Rank::Eighth.bitboard().0);
const FIFTY_MOVES: u16 = 100;

/// A position of chess or Chess960. Read one from FEN with `parse`, and write it with `to_string`.
///
/// Fifty moves and insufficient material are draws by rule, so the position still has moves.
#[derive(Debug, Clone)]
pub struct Chess {
    pub(super) board: Board,
    /// Plies since a capture or a pawn move. The board's own count stops at 100.
    pub(super) clock: u16,
    /// As `clock`, but from the last null move or the set-up position, if that was later.
    reversible: u16,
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

    /// The kind of piece on an occupied square. The board's own search for it is hard to predict.
    #[inline(always)]
    pub(super) fn kind_on(&self, square: cozy::Square) -> cozy::Piece {
        let of = |piece| self.board.pieces(piece);
        let bit = |squares: BitBoard| usize::from(squares.has(square));
        // Each set has the kinds whose number has one bit.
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
    fn finds_a_move(&self) -> bool {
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

    /// Plays a record's null move. The reader lets in none that is made in check.
    #[cold]
    fn hand_over(&mut self) {
        if let Some(board) = self.board.null_move() {
            *self = Self::from_board(board, self.clock.saturating_add(1), self.chess960);
        }
    }
}

impl Game for Chess {
    type Move = Move;

    #[inline]
    fn turn(&self) -> Side {
        Side::BOTH[self.board.side_to_move() as usize]
    }

    fn moves(&self, moves: &mut MoveList<Move>) {
        let anywhere = Targets { pieces: BitBoard::FULL, pawns: BitBoard::FULL };
        self.generate(BitBoard::FULL, anywhere, moves);
    }

    #[inline]
    fn play(&mut self, mv: Move) {
        if mv == Move::NULL {
            return self.hand_over();
        }
        self.board.play_unchecked(mv.cozy());
        // Without a branch: a capture or a pawn's move multiplies both counts by zero.
        let goes_on = u16::from(self.board.halfmove_clock() > 0);
        self.clock = self.clock.saturating_add(1) * goes_on;
        self.reversible = self.reversible.saturating_add(1) * goes_on;
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        if !self.has_moves() {
            return Some(if self.in_check() { Outcome::win(!self.turn()) } else { Outcome::DRAW });
        }
        (self.clock >= FIFTY_MOVES || self.lacks_material()).then_some(Outcome::DRAW)
    }

    /// The board updates its own Zobrist hash as it plays each move.
    #[inline]
    fn hash(&self) -> Hash {
        let idle = self.board.en_passant().is_some() && self.en_passant().is_none();
        Hash(if idle { self.board.hash_without_ep() } else { self.board.hash() })
    }

    fn rules_key(&self) -> Option<u64> {
        Some(0)
    }

    const SHORTEST_CYCLE: u32 = 4;
    const ALTERNATES: bool = true;
    const MOVE_CODES: usize = Move::CODES;

    #[inline]
    fn reversible_plies(&self) -> u32 {
        self.reversible.into()
    }

    #[inline]
    fn plies_to_draw(&self) -> Option<u32> {
        Some(FIFTY_MOVES.saturating_sub(self.clock).into())
    }

    /// By the material alone, so a blocked position counts as winnable.
    fn could_win(&self, side: Side) -> bool {
        let of = |piece| self.board.pieces(piece);
        let own = self.board.colors(Color::index(side.index())) & !of(King);
        let theirs = self.board.occupied() & !own & !of(King);
        if own.len() == 1 && own.is_subset(of(Knight)) {
            // A lone knight mates only a king that its own men hem in, and a queen would take it.
            return !theirs.is_subset(of(Queen));
        }
        let are_alike = of(Bishop).is_subset(BitBoard::DARK_SQUARES)
            || of(Bishop).is_subset(BitBoard::LIGHT_SQUARES);
        // Bishops of one colour need a blocker on the other that cannot take them or step between.
        let has_blocker = !(of(Pawn) | of(Knight)).is_empty() || !are_alike;
        !own.is_empty() && (!own.is_subset(of(Bishop)) || has_blocker)
    }

    #[inline]
    fn is_legal(&self, mv: Move) -> bool {
        self.board.is_legal(mv.cozy())
    }

    /// Captures and promotions.
    fn noisy_moves(&self, moves: &mut MoveList<Move>) {
        let targets = self.noisy_targets();
        self.generate(self.noisy_origins(&targets), targets, moves);
    }

    #[inline]
    fn is_noisy(&self, mv: Move) -> bool {
        mv.promoted().is_some() || self.is_capture(mv)
    }

    fn quiet_moves(&self, moves: &mut MoveList<Move>) {
        let noisy = self.noisy_targets();
        let quiet = Targets { pieces: !noisy.pieces, pawns: !noisy.pawns };
        self.generate(BitBoard::FULL, quiet, moves);
    }

    #[inline]
    fn encode(mv: Move) -> usize {
        mv.code().into()
    }

    #[inline]
    fn decode(code: usize) -> Option<Move> {
        Move::from_code(code.try_into().ok()?)
    }

    #[inline]
    fn widest_margin(&self) -> u32 {
        0
    }

    /// In centipawns, at 100, 300, 300, 500 and 900.
    fn exchange_value(&self, mv: Move) -> i32 {
        exchange::static_exchange(self, mv, i32::MIN..=i32::MAX)
    }

    fn exchange_reaches(&self, mv: Move, least: i32) -> bool {
        exchange::static_exchange(self, mv, least.saturating_sub(1)..=least) == least
    }

    #[inline]
    fn in_check(&self) -> bool {
        !self.board.checkers().is_empty()
    }

    /// None with only pawns left, where zugzwang is common.
    fn null_move(&self) -> Option<Self> {
        let board = &self.board;
        let pieces = board.colors(board.side_to_move()) & !board.pieces(Pawn) & !board.pieces(King);
        if pieces.is_empty() {
            return None;
        }
        Some(Self::from_board(board.null_move()?, self.clock, self.chess960))
    }

    /// With six men or fewer.
    fn symmetric_hash(&self) -> Option<Hash> {
        self.symmetric_ending_key().map(|key| Zobrist::new(0).key(key))
    }

    /// With six men or fewer.
    fn compact_key(&self) -> Option<u64> {
        self.ending_key()
    }

    const NULL_MOVE: Option<Move> = Some(Move::NULL);

    fn exact_key(&self) -> Option<Key> {
        Some(self.packed())
    }

    fn flipped(&self) -> Option<Self> {
        let old = BoardBuilder::from_board(&self.board);
        let across = |at: usize| old.board[at ^ 56].map(|(piece, colour)| (piece, !colour));
        let new = BoardBuilder {
            board: std::array::from_fn(across),
            side_to_move: !old.side_to_move,
            castle_rights: [old.castle_rights[1], old.castle_rights[0]],
            en_passant: self.en_passant().map(cozy::Square::flip_rank),
            ..old
        };
        Some(Self::from_board(new.build().ok()?, self.clock, self.chess960))
    }

    fn flip_move(mv: Move) -> Move {
        Move::new(mv.origin().flip_rank(), mv.target().flip_rank(), mv.promoted())
    }

    #[inline]
    fn piece_moved(&self, mv: Move) -> u8 {
        self.board.piece_on(mv.origin()).map_or(0, |piece| piece as u8)
    }
}
