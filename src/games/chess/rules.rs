//! The rules of chess, on cozy-chess's move generator.

use cozy_chess::{self as cozy, BitBoard, BoardBuilder, Color, Piece::*};

use super::generate::Targets;
use super::{Chess, Move, exchange};
use crate::rules::{Game, Hash, Key, MoveList, Outcome, Side, Zobrist};

const FIFTY_MOVES: u16 = 100;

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

    /// Judges by the material alone, so a blocked position counts as winnable.
    fn could_win(&self, side: Side) -> bool {
        let of = |piece| self.board.pieces(piece);
        let own = self.board.colors(Color::index(side.index())) & !of(King);
        let theirs = self.board.occupied() & !own & !of(King);
        if own.len() == 1 && own.is_subset(of(Knight)) {
            // A lone knight can mate only a king that its own men hem in. If those are all queens,
            // one could take the knight.
            return !theirs.is_subset(of(Queen));
        }
        let are_alike = of(Bishop).is_subset(BitBoard::DARK_SQUARES)
            || of(Bishop).is_subset(BitBoard::LIGHT_SQUARES);
        // Bishops of one colour can mate only if a man on the other colour hems in the king, and
        // cannot take them or block the check.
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

    /// In centipawns, with pawn to queen worth 100, 300, 300, 500 and 900.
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

    /// `None` if the mover has only its king and pawns, because zugzwang is then common.
    fn null_move(&self) -> Option<Self> {
        let board = &self.board;
        let pieces = board.colors(board.side_to_move()) & !board.pieces(Pawn) & !board.pieces(King);
        if pieces.is_empty() {
            return None;
        }
        Some(Self::from_board(board.null_move()?, self.clock, self.chess960))
    }

    /// `None` with more than six men.
    fn symmetric_hash(&self) -> Option<Hash> {
        self.symmetric_ending_key().map(|key| Zobrist::new(0).key(key))
    }

    /// `None` with more than six men.
    fn compact_key(&self) -> Option<u64> {
        self.ending_key()
    }

    #[inline]
    fn is_null_move(mv: Move) -> bool {
        mv == Move::NULL
    }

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
