//! Chess for people: the board, and the names of things.

use cozy_chess::{Color, File, Piece, Rank, Square};

use super::{Chess, Move, fen, planes};
use crate::Result;
use crate::rules::{Board, BoardStyle, Game, Notation, Planes, Seat, Side, View};

const WHITE_FIGURINES: [char; 6] = ['♙', '♘', '♗', '♖', '♕', '♔'];
const BLACK_FIGURINES: [char; 6] = ['♟', '♞', '♝', '♜', '♛', '♚'];

fn glyph(standing: Option<(Piece, Color)>, view: &View<Move>) -> char {
    match standing {
        None if view.colour => ' ',
        None if view.unicode => '·',
        None => '.',
        Some((piece, Color::White)) if view.unicode => WHITE_FIGURINES[piece as usize],
        Some((piece, Color::Black)) if view.unicode => BLACK_FIGURINES[piece as usize],
        Some((piece, colour)) => fen::letter(piece, colour),
    }
}

impl Chess {
    fn draw_square(&self, square: Square, view: &View<Move>) -> String {
        let marked =
            view.last_move.is_some_and(|mv| mv.origin() == square || mv.target() == square);
        let colour = self.board.color_on(square);
        let glyph = glyph(self.board.piece_on(square).zip(colour), view);
        if !view.colour {
            return if marked { format!("[{glyph}]") } else { format!(" {glyph} ") };
        }

        let is_light = (square.file() as usize + square.rank() as usize) % 2 == 1;
        let (dark, light) = if marked { (100, 142) } else { (94, 137) };
        let paper = if is_light { light } else { dark };
        let ink = if colour == Some(Color::White) { 231 } else { 16 };
        format!("\x1b[48;5;{paper};38;5;{ink}m {glyph} \x1b[0m")
    }
}

impl Notation for Chess {
    fn name(&self) -> String {
        "chess".to_owned()
    }

    /// UCI.
    fn write_move(&self, mv: Move) -> String {
        self.write_uci(mv)
    }

    fn draw(&self, view: &View<Move>) -> String {
        let mut files = File::ALL;
        let mut ranks = Rank::ALL;
        match view.from {
            Side::First => ranks.reverse(),
            Side::Second => files.reverse(),
        }

        let mut text = String::new();
        for rank in ranks {
            let row = files.map(|file| self.draw_square(Square::new(file, rank), view)).concat();
            text += &format!("{rank} {}\n", row.trim_end());
        }
        let letters = files.map(|file| file.to_string()).join("  ");
        text + &format!("   {letters}\n")
    }

    /// SAN.
    fn show_move(&self, mv: Move) -> String {
        self.write_san(mv)
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        self.read_san(text)
    }

    /// FEN.
    fn write_position(&self) -> Option<String> {
        Some(self.to_string())
    }

    fn read_position(&self, text: &str) -> Result<Self> {
        if text.trim() != "startpos" {
            return fen::read(text, self.chess960);
        }
        let mut state = Self::default();
        state.chess960 |= self.chess960;
        Ok(state)
    }

    /// The same position, but with castling written as the king taking its rook.
    fn for_variants(&self) -> Self {
        let mut state = self.clone();
        state.chess960 = true;
        state
    }

    /// Whether the game is Chess960.
    fn is_variant(&self) -> bool {
        self.chess960
    }

    /// Derived from the position's move number.
    fn plies_played(&self) -> usize {
        2 * usize::from(self.board.fullmove_number() - 1) + self.turn().index()
    }

    fn side_name(&self, side: Side) -> &'static str {
        ["White", "Black"][side.index()]
    }

    fn ending(&self) -> Option<&'static str> {
        self.outcome()?;
        let name = if !self.has_moves() {
            if self.in_check() { "checkmate" } else { "stalemate" }
        } else if self.lacks_material() {
            "insufficient material"
        } else {
            "the fifty-move rule"
        };
        Some(name)
    }

    fn board(&self) -> Option<Board> {
        let mut board = Board::new(BoardStyle::Chequered, 8, 8);
        for square in self.board.occupied() {
            let colour = self.board.color_on(square)?;
            let letter = fen::letter(self.board.piece_on(square)?, Color::White);
            let owner = Seat::new(colour as usize);
            board = board.with_piece(square as usize, Some(owner), &letter.to_string());
        }
        Some(board)
    }

    /// The squares that UCI names.
    fn move_cells(&self, mv: Move) -> Vec<usize> {
        vec![mv.origin() as usize, self.written_target(mv) as usize]
    }

    fn planes(&self) -> Option<Planes> {
        Some(planes::planes(self))
    }

    fn policy_size(&self) -> usize {
        planes::POLICY_SIZE
    }

    fn policy_index(&self, mv: Move) -> usize {
        planes::policy_index(mv)
    }
}
