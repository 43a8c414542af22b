//! A position as a page draws it.

use super::Seat;

/// How a [`Board`] looks. Its first row is at the top, unless its style says otherwise.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg_attr(feature = "files", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[non_exhaustive]
pub enum BoardStyle {
    /// Light and dark squares, with the first row at the bottom. A piece whose text is one of
    /// `KQRBNP` is a chessman.
    Chequered,
    /// Discs on a cloth, as in Othello.
    Discs,
    /// Crosses for the first side, and noughts for the second.
    Marks,
    /// Columns that discs drop into, with the first row at the bottom.
    Columns,
    /// A rhombus of hexagons. The first side joins the top to the bottom.
    Hexagons,
    /// A row of pits for each side, which ends with its store. A piece's text is its seeds.
    Pits,
    /// A row of sticks for each heap.
    Heaps,
    /// Sliding tiles, each with its text.
    Tiles,
    /// Dots on the points of a grid, and lines between them.
    Points,
}

/// The pieces of a position, on cells that are numbered row by row.
///
/// ```
/// use plytree::rules::{Board, BoardStyle};
/// use plytree::{Game, Notation, Seat, games::TicTacToe};
///
/// let cross_in_the_centre = Board::new(BoardStyle::Marks, 3, 3).with_piece(4, Some(Seat::new(0)), "");
/// assert_eq!(TicTacToe::default().after(4).board(), Some(cross_in_the_centre));
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(feature = "files", derive(serde::Serialize))]
pub struct Board {
    style: BoardStyle,
    rows: usize,
    columns: usize,
    /// Each piece's cell, the index of its owner, and its text.
    pieces: Vec<(usize, Option<usize>, String)>,
    lines: Vec<(usize, usize)>,
}

impl Board {
    /// An empty board.
    pub fn new(style: BoardStyle, rows: usize, columns: usize) -> Self {
        Self { style, rows, columns, pieces: Vec::new(), lines: Vec::new() }
    }

    /// Adds a piece, which shows any `text`.
    #[must_use]
    #[inline(never)]
    pub fn with_piece(mut self, cell: usize, owner: Option<Seat>, text: &str) -> Self {
        self.pieces.push((cell, owner.map(Seat::index), text.to_owned()));
        self
    }

    /// Adds a plain piece on each cell that has an `owner`.
    #[must_use]
    #[inline(never)]
    pub fn with_stones(mut self, owner: &dyn Fn(usize) -> Option<Seat>) -> Self {
        for cell in 0..self.rows * self.columns {
            if let Some(seat) = owner(cell) {
                self = self.with_piece(cell, Some(seat), "");
            }
        }
        self
    }

    /// Adds a line between two cells.
    #[must_use]
    pub fn with_line(mut self, from: usize, to: usize) -> Self {
        self.lines.push((from, to));
        self
    }
}
