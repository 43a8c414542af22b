//! Chess for people: the board, and the names of things.

use cozy_chess::{Color, File, Rank, Square};

use super::{Chess, Move, fen};
use crate::Result;
use crate::rules::{Game, Notation, Side, View};

impl Chess {
    fn draw_square(&self, square: Square, view: &View<Move>) -> String {
        let marked =
            view.last_move.is_some_and(|mv| mv.origin() == square || mv.target() == square);
        let standing = self.board.piece_on(square).zip(self.board.color_on(square));
        let glyph = match standing {
            None if view.colour => ' ',
            None => {
                if view.unicode {
                    '·'
                } else {
                    '.'
                }
            }
            Some((piece, colour)) if view.unicode => {
                let shapes = [['♟', '♞', '♝', '♜', '♛', '♚'], ['♙', '♘', '♗', '♖', '♕', '♔']];
                shapes[usize::from(colour == Color::White)][piece as usize]
            }
            Some((piece, colour)) => fen::letter(piece, colour),
        };
        if !view.colour {
            return if marked { format!("[{glyph}]") } else { format!(" {glyph} ") };
        }
        let light = (square.file() as usize + square.rank() as usize) % 2;
        let paper = if marked { [100, 142] } else { [94, 137] }[light];
        let ink = if standing.is_some_and(|it| it.1 == Color::White) { 231 } else { 16 };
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
        let (mut files, mut ranks) = (File::ALL, Rank::ALL);
        if view.from == Side::First {
            ranks.reverse()
        } else {
            files.reverse()
        }
        let row = |rank| files.map(|file| self.draw_square(Square::new(file, rank), view)).concat();
        let rows = ranks.map(|rank| format!("{rank} {}\n", row(rank).trim_end()));
        format!("{}   {}\n", rows.concat(), files.map(|file| file.to_string()).join("  "))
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

    /// Castling is then written as the king taking its rook.
    fn for_variants(&self) -> Self {
        let mut state = self.clone();
        state.chess960 = true;
        state
    }

    /// Chess960.
    fn is_variant(&self) -> bool {
        self.chess960
    }

    fn side_name(&self, side: Side) -> &'static str {
        ["White", "Black"][side.index()]
    }

    fn ending(&self) -> Option<&'static str> {
        self.outcome().map(|_| match () {
            () if !self.has_moves() && self.in_check() => "checkmate",
            () if !self.has_moves() => "stalemate",
            () if self.lacks_material() => "insufficient material",
            () => "the fifty-move rule",
        })
    }
}
