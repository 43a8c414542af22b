//! One search's result for one position, as the transposition table keeps it.

use crate::fitness::{Score, Window};
use crate::rules::Game;
use crate::search::Depth;
use crate::tree::Node;

/// What a fail-soft score says of the true one.
///
/// ```
/// use plytree::{Score, Window, search::toolkit::Bound};
/// assert_eq!(Bound::of(Score::new(7), Window::at_least(Score::new(5))), Bound::Lower);
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    /// The true score is at least this: the search failed high.
    Lower = 1,
    /// The true score is at most this: the search failed low.
    Upper = 2,
    /// It is the true score.
    Exact = 3,
}

impl Bound {
    /// What `score` says, when a search within `window` gave it.
    #[inline]
    pub fn of(score: Score, window: Window) -> Self {
        if score >= window.beta {
            Self::Lower
        } else if score <= window.alpha {
            Self::Upper
        } else {
            Self::Exact
        }
    }
}

// An entry is one word: score 32, move 16, depth 8, bound 2, complete 1, and the table's 5.
const MOVE_SHIFT: u32 = 32;
const DEPTH_SHIFT: u32 = 48;
const BOUND_SHIFT: u32 = 56;
const COMPLETE_SHIFT: u32 = 58;
pub(super) const AGE_SHIFT: u32 = 59;

const NO_MOVE: u16 = u16::MAX;

/// A transposition table entry: one search's result for one position. Its scores are as seen from
/// the node that stored or probed it, even if the position was stored at another ply.
///
/// ```
/// use plytree::search::{Depth, toolkit::Entry};
/// use plytree::{Score, Tree, Window, games::TicTacToe};
///
/// let tree = Tree::new(TicTacToe::default());
/// let entry = Entry::new(&tree.root(), Depth(3), Window::at_least(Score::ZERO), Score::new(7));
/// assert_eq!(entry.answer(Window::at_least(Score::new(5))), Some(Score::new(7)));
/// assert_eq!(entry.answer(Window::at_least(Score::new(9))), None);
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Entry {
    /// Its score counts a win's distance from the node, not from the root.
    pub(super) word: u64,
    pub(super) ply: u32,
    pub(super) is_same_path: bool,
}

impl Entry {
    /// An entry recording that a search of `node` to `depth` within `window` gave `score`.
    #[inline]
    pub fn new<G: Game>(node: &Node<'_, G>, depth: Depth, window: Window, score: Score) -> Self {
        let from_node = score.delayed(-(node.ply() as i32));
        let word = u64::from(from_node.get() as u32)
            | u64::from(NO_MOVE) << MOVE_SHIFT
            | u64::from(depth.0) << DEPTH_SHIFT
            | (Bound::of(score, window) as u64) << BOUND_SHIFT;
        Self { word, ply: node.ply(), is_same_path: true }
    }

    /// With the best move from `node`.
    #[inline]
    #[must_use]
    pub fn with_move<G: Game>(self, node: &Node<'_, G>, mv: G::Move) -> Self {
        // In a game with no move codes, the code is the move's index in the game's own move list.
        let code = match node.rules().move_codes() {
            0 => node.with_unsorted_moves(|moves| moves.iter().position(|&legal| legal == mv)),
            _ => Some(G::encode(mv)),
        };
        self.with_code(code.and_then(|code| code.try_into().ok()).unwrap_or(NO_MOVE))
    }

    /// With the move of an `earlier` entry for the same position. Use this when the search found no
    /// best move.
    #[inline]
    #[must_use]
    pub fn with_move_of(self, earlier: Self) -> Self {
        self.with_code(earlier.code())
    }

    /// Says whether the search was [complete](Self::is_complete).
    #[inline]
    #[must_use]
    pub fn complete(self, is_complete: bool) -> Self {
        let others = self.word & !(1 << COMPLETE_SHIFT);
        Self { word: others | u64::from(is_complete) << COMPLETE_SHIFT, ..self }
    }

    /// The score, which [`bound`](Self::bound) qualifies.
    #[inline]
    pub fn score(self) -> Score {
        Score::from_bits(self.word as i32).delayed(self.ply as i32)
    }

    /// What the score says of the true one.
    #[inline]
    pub fn bound(self) -> Bound {
        match self.bound_bits() {
            1 => Bound::Lower,
            2 => Bound::Upper,
            _ => Bound::Exact,
        }
    }

    /// The depth of the search.
    #[inline]
    pub fn depth(self) -> Depth {
        depth_of(self.word)
    }

    /// Whether the search met no horizon, so that its result holds at any greater depth.
    #[inline]
    pub fn is_complete(self) -> bool {
        self.word >> COMPLETE_SHIFT & 1 == 1
    }

    /// Whether the entry was stored under the same path signature as it was probed with. If not,
    /// only its move can be relied on.
    #[inline]
    pub fn is_same_path(self) -> bool {
        self.is_same_path
    }

    /// Whether it has a move. This is quicker than asking for it.
    #[inline]
    pub fn has_move(self) -> bool {
        self.code() != NO_MOVE
    }

    /// The best move from `node`, which after a collision of hashes may not be legal.
    #[inline]
    pub fn best_move<G: Game>(self, node: &Node<'_, G>) -> Option<G::Move> {
        if !self.has_move() {
            return None;
        }
        let code = usize::from(self.code());
        let codes = node.rules().move_codes();
        if codes == 0 {
            return node.with_unsorted_moves(|moves| moves.get(code).copied());
        }
        if code < codes { G::decode(code) } else { None }
    }

    /// The score, if it is exact, a lower bound that reaches beta, or an upper bound at or below
    /// alpha. The depth is ignored.
    #[inline]
    pub fn answer(self, window: Window) -> Option<Score> {
        let score = self.score();
        // An exact bound has the bits of both the others.
        let needed = Bound::of(score, window) as u64;
        (self.bound_bits() & needed == needed).then_some(score)
    }

    #[inline]
    fn bound_bits(self) -> u64 {
        self.word >> BOUND_SHIFT & 3
    }

    #[inline]
    fn code(self) -> u16 {
        (self.word >> MOVE_SHIFT) as u16
    }

    #[inline]
    fn with_code(self, code: u16) -> Self {
        let others = self.word & !(u64::from(u16::MAX) << MOVE_SHIFT);
        Self { word: others | u64::from(code) << MOVE_SHIFT, ..self }
    }
}

#[inline]
pub(super) fn depth_of(word: u64) -> Depth {
    Depth((word >> DEPTH_SHIFT) as u8)
}
