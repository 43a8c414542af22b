//! A table with an entry for each side and move, wherever the move is played.

use plytree::rules::numbers_its_moves;
use plytree::{Game, Side};

/// Indexed by the game's move codes. If the game has none, a look-up scans the moves met so far.
#[derive(Clone)]
pub struct ByMove<G: Game, T> {
    entries: Vec<[T; 2]>,
    met: Vec<G::Move>,
    blank: T,
}

impl<G: Game, T: Copy> ByMove<G, T> {
    /// Every entry starts as `blank`.
    pub fn new(blank: T) -> Self {
        Self { entries: Vec::new(), met: Vec::new(), blank }
    }

    #[inline(always)]
    fn place(&self, mv: G::Move) -> usize {
        if numbers_its_moves::<G>() {
            return G::encode(mv);
        }
        self.met.iter().position(|&met| met == mv).unwrap_or(self.met.len())
    }

    #[inline(always)]
    pub fn get(&self, side: Side, mv: G::Move) -> T {
        self.entries.get(self.place(mv)).map_or(self.blank, |entry| entry[side.index()])
    }

    #[inline(always)]
    pub fn get_mut(&mut self, side: Side, mv: G::Move) -> &mut T {
        let place = self.place(mv);
        if place >= self.entries.len() {
            self.entries.resize(place + 1, [self.blank; 2]);
            self.met.push(mv);
        }
        &mut self.entries[place][side.index()]
    }
}
