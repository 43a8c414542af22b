//! A position as a neural network sees it.

use super::Seat;

/// A stack of planes, each with a number for every cell of a board. Cells are numbered row by row.
///
/// ```
/// use plytree::{Game, Notation, games::TicTacToe};
///
/// // O is to move, so its stones come first, then X's, and then the plane that marks the mover.
/// let planes = TicTacToe::default().after(4).planes().unwrap();
/// assert_eq!(planes.shape(), [3, 3, 3]);
/// assert_eq!(planes.values()[9..18], [0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0]);
/// ```
#[derive(Debug, Clone, PartialEq)]
#[doc(alias = "observation")]
pub struct Planes {
    count: usize,
    rows: usize,
    columns: usize,
    values: Vec<f32>,
}

impl Planes {
    /// A board of this size, with no plane yet.
    pub fn new(rows: usize, columns: usize) -> Self {
        Self { count: 0, rows, columns, values: Vec::new() }
    }

    /// Adds a plane that has the `value` of each cell.
    #[must_use]
    #[inline(never)]
    pub fn with(mut self, value: &dyn Fn(usize) -> f32) -> Self {
        for cell in 0..self.rows * self.columns {
            self.values.push(value(cell));
        }
        self.count += 1;
        self
    }

    /// Adds a plane of stones for each of the `players`, starting with the `mover`, and then
    /// [marks the mover](Self::with_mover).
    #[must_use]
    #[inline(never)]
    pub fn with_stones(
        mut self,
        mover: Seat,
        players: usize,
        owner: &dyn Fn(usize) -> Option<Seat>,
    ) -> Self {
        let mut seat = mover;
        for _ in 0..players {
            self = self.with(&|cell| f32::from(owner(cell) == Some(seat)));
            seat = seat.next(players);
        }
        self.with_mover(mover, players)
    }

    /// Adds a plane for each seat after the first, which is all ones if that seat is the `mover`.
    #[must_use]
    #[inline(never)]
    pub fn with_mover(mut self, mover: Seat, players: usize) -> Self {
        for index in 1..players {
            self = self.with(&|_| f32::from(index == mover.index()));
        }
        self
    }

    /// The numbers of planes, rows and columns.
    pub fn shape(&self) -> [usize; 3] {
        [self.count, self.rows, self.columns]
    }

    /// Every number, plane by plane.
    pub fn values(&self) -> &[f32] {
        &self.values
    }
}
