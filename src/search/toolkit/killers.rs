//! Killer moves (Akl and Newborn 1977): what refuted one node is likely to refute its cousins.

use std::cell::Cell;

use crate::rules::Side;

/// Killers are kept for this many plies, and wrap round beyond them.
const PLIES: usize = 256;

/// The killer heuristic: the last two moves to cause a cut-off at each ply. Each side has its own,
/// since a ply's parity does not tell the side.
///
/// ```
/// use plytree::{Side, search::toolkit::Killers};
///
/// let killers = Killers::new();
/// for mv in ['a', 'b', 'b'] {
///     killers.add(3, Side::First, mv);
/// }
/// assert_eq!(killers.get(3, Side::First), [Some('b'), Some('a')]);
/// assert_eq!(killers.get(3, Side::Second), [None, None]);
/// ```
#[derive(Clone)]
#[doc(alias = "killer heuristic")]
pub struct Killers<M: Copy> {
    slots: Vec<Cell<[Option<M>; 2]>>,
}

impl<M: Copy + Eq> Default for Killers<M> {
    fn default() -> Self {
        Self::new()
    }
}

impl<M: Copy + Eq> Killers<M> {
    /// With none yet.
    pub fn new() -> Self {
        Self { slots: vec![Cell::new([None; 2]); 2 * PLIES] }
    }

    /// The killers, latest first.
    #[inline]
    pub fn get(&self, ply: u32, side: Side) -> [Option<M>; 2] {
        self.slot(ply, side).get()
    }

    /// Makes `mv` the first killer.
    #[inline]
    pub fn add(&self, ply: u32, side: Side, mv: M) {
        let slot = self.slot(ply, side);
        let [latest, _] = slot.get();
        if latest != Some(mv) {
            slot.set([Some(mv), latest]);
        }
    }

    /// Forgets all the killers. Plies count from the root, so the last search's killers do not fit
    /// a new search.
    pub fn clear(&self) {
        for slot in &self.slots {
            slot.set([None; 2]);
        }
    }

    #[inline]
    fn slot(&self, ply: u32, side: Side) -> &Cell<[Option<M>; 2]> {
        &self.slots[ply as usize % PLIES * 2 + side.index()]
    }
}
