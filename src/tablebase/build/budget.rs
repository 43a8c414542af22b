//! The memory that a build will need, known while its positions are still being found.

use super::graph::{End, Link, MOST_LINKS, MOST_PLACES};
use crate::error::bail;
use crate::tablebase::values::Fate;
use crate::text::units::{show_bytes, show_many};
use crate::{Error, Result, headroom};

/// The bytes for each position at the peak of a build, whatever its moves: sorting them takes a key
/// and a value twice over.
const PER_POSITION: usize = 32;
/// The same in a game of chance, where the peak is due to the bounds and the walk through the
/// components.
const PER_POSITION_OF_CHANCE: usize = 64;

const KEY_AND_LIST: usize = size_of::<u64>() + size_of::<u32>();

/// How much of a game has been found.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub(super) positions: usize,
    pub(super) moves: usize,
    pub(super) ends: usize,
    /// The bytes of the index, by the next check.
    pub(super) index: usize,
    /// The most bytes that whole positions have taken at once.
    pub(super) states: usize,
}

pub(super) struct Budget {
    bytes: usize,
    has_chance: bool,
    /// The most that the machine has been asked for.
    granted: usize,
}

impl Budget {
    pub(super) fn new(bytes: usize, has_chance: bool) -> Self {
        Self { bytes, has_chance, granted: 0 }
    }

    /// No game with more positions than this can fit.
    pub(super) fn most_positions(&self) -> usize {
        let each = if self.has_chance { PER_POSITION_OF_CHANCE } else { PER_POSITION };
        (self.bytes / each).min(MOST_PLACES)
    }

    /// The most that any stage would hold, if nothing more were found.
    fn peak(&self, size: Size) -> usize {
        let Size { positions, moves, ends, index, states } = size;
        let link = size_of::<Link>();
        let per_move = if self.has_chance { link + size_of::<u32>() } else { link };
        let graph = KEY_AND_LIST * positions + per_move * moves + size_of::<End>() * ends;
        let solving = if self.has_chance {
            graph + (PER_POSITION_OF_CHANCE - KEY_AND_LIST) * positions
        } else {
            // The reversed links, with a list and a count of moves for each position. Then the
            // values and a queue take the place of the links.
            let reversed = link * moves + 2 * size_of::<u32>() * positions;
            graph + reversed.max((size_of::<Fate>() + 2 * size_of::<u32>()) * positions)
        };
        // The allocator may keep what the waiting positions took, and what arrays have outgrown.
        let held = states + (graph + index).max(solving).max(PER_POSITION * positions);
        held + held / 8
    }

    /// How many of the `wanted` threads to use, if each holds `each` bytes and most of the memory
    /// is to be left for the table.
    pub(super) fn threads(&self, wanted: usize, each: usize) -> usize {
        wanted.min(1 + self.bytes / 16 / each)
    }

    /// The bytes that a game of this size leaves unused.
    pub(super) fn spare(&self, size: Size) -> usize {
        self.bytes.saturating_sub(self.peak(size))
    }

    /// Fails if a game of this size cannot be finished.
    pub(super) fn check(&mut self, size: Size) -> Result<()> {
        let peak = self.peak(size);
        let positions = show_many(size.positions as u64, "position");
        if peak > self.bytes {
            return Err(self.refusal(&format!("that is spent after {positions}")));
        }
        // A quarter is left for what is found before the next check.
        if size.positions > MOST_PLACES / 4 * 3 || size.moves > MOST_LINKS / 4 * 3 {
            bail!(
                "the game is too large for any tablebase, which has 1.6G positions and 3.2G moves"
            );
        }
        // It asks for a quarter more than it needs, so that it seldom has to ask.
        if peak > self.granted {
            self.granted = peak + peak / 4;
            if !headroom::allows_budget(self.granted) {
                bail!("the machine has no memory for more than the game's first {positions}");
            }
        }
        Ok(())
    }

    pub(super) fn refusal(&self, evidence: &str) -> Error {
        let memory = show_bytes(self.bytes);
        let advice = "allow more memory, or start from a later position";
        Error::new(format!("the game is too large for {memory}, since {evidence}: {advice}"))
    }
}
