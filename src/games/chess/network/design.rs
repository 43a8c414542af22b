//! What differs between the networks of one version and another.

use cozy_chess::{Board, Color, File};

/// A version of the file format, and the architecture of its network.
#[derive(Clone, Copy)]
pub(super) struct Design {
    pub(super) version: u32,
    /// Whether a side whose king is on the right sees the board with left and right exchanged. The
    /// wing with its own king then always maps to the same inputs.
    mirrors: bool,
    /// Whether a hidden unit is squared once it is clipped, which lets it weigh inputs in pairs.
    pub(super) squares: bool,
    /// The number of sets of output weights. The number of pieces chooses one set.
    pub(super) heads: usize,
    /// The integer that represents 1.0 in the output weights.
    pub(super) output_one: i16,
}

impl Design {
    pub(super) const FIRST: Self =
        Self { version: 1, mirrors: false, squares: false, heads: 1, output_one: 256 };
    pub(super) const LATEST: Self =
        Self { version: 2, mirrors: true, squares: true, heads: 8, output_one: 128 };

    /// The bits of a square's index that are flipped in the view of `viewer`.
    #[inline(always)]
    pub(super) fn mirror(self, board: &Board, viewer: Color) -> usize {
        let is_mirrored = self.mirrors && board.king(viewer).file() >= File::E;
        if is_mirrored { 7 } else { 0 }
    }

    /// The head for a position with this many pieces, at most 32.
    #[inline]
    pub(super) fn head(self, pieces: usize) -> usize {
        (pieces - 1) * self.heads / 32
    }
}
