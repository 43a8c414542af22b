//! What differs between the networks of one version and another.

use cozy_chess::{Board, Color, File};

/// A version of the file, and the network that its numbers stand for.
#[derive(Clone, Copy)]
pub(super) struct Design {
    pub(super) version: u32,
    /// Whether a side whose king is on the right sees the board with left and right exchanged.
    /// Its own king's wing is then always the same inputs.
    mirrors: bool,
    /// Whether a hidden unit is squared once it is clipped, which lets it weigh inputs in pairs.
    pub(super) squares: bool,
    /// The sets of output weights, of which the number of pieces chooses one.
    pub(super) heads: usize,
    /// The integer for 1 in the output's weights.
    pub(super) output_one: i16,
}

impl Design {
    pub(super) const FIRST: Self =
        Self { version: 1, mirrors: false, squares: false, heads: 1, output_one: 256 };
    pub(super) const LATEST: Self =
        Self { version: 2, mirrors: true, squares: true, heads: 8, output_one: 128 };

    /// The bits of a square's index that are turned over in the view of `viewer`.
    #[inline(always)]
    pub(super) fn mirror(self, board: &Board, viewer: Color) -> usize {
        let is_mirrored = self.mirrors && board.king(viewer).file() >= File::E;
        if is_mirrored { 7 } else { 0 }
    }

    /// The head for so many pieces, of which there are at most 32.
    #[inline]
    pub(super) fn head(self, pieces: usize) -> usize {
        (pieces - 1) * self.heads / 32
    }
}
