//! Watching a traversal.

use crate::fitness::{Score, Window};
use crate::rules::{BySeat, Game};
use crate::search::Depth;
use crate::tree::Node;

/// Why a search left a node without trying all its children.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cutoff<M> {
    /// This move reached beta.
    Move(M),
    /// The transposition table settled it.
    Table,
    /// Its fitness was so good that no move was needed.
    Fitness,
    /// Even handing over the turn reached beta.
    NullMove,
    /// No result below it could fall within the window.
    Bounds,
    /// A [step](crate::search::toolkit::Step) cut it off, for a reason of its own.
    Step,
}

/// What a step did to a node, or to the move that leads there.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ruling {
    /// The node was given a score, and none of its moves was searched.
    Cut,
    /// Only one of the node's moves is to be searched.
    Confined,
    /// The move was left out.
    Skipped,
    /// The move was left out, and so were the quiet moves after it.
    SkippedWithQuietMoves,
    /// The move was given a score with no search.
    Settled,
    /// The node is to be searched this many plies less deeply.
    Reduced(u8),
    /// This many plies of an earlier reduction were taken back.
    ReducedLess(u8),
    /// The node is to be searched this many plies more deeply.
    Extended(u8),
}

/// Receives each event of a search. Attach an observer with
/// [`Request::observer`](crate::search::Request::observer).
///
/// Visits reach the observer through the branch that checks the limits, so an unwatched search does
/// no extra work for a node.
///
/// In a game that is not for two sides, every score and window is for the seat that the search is
/// for. A value in `statistics` is then for the seat that made the move.
pub trait Observer<G: Game>: Send + Sync {
    /// An iteration begins.
    fn iteration(&self, _depth: Depth) {}

    /// The iteration has found a line, and looks for the best of the other moves.
    fn next_line(&self) {}

    /// A search from the root begins.
    fn pass(&self) {}

    /// The [step](crate::search::toolkit::Step::name) of this name has ruled on the node last
    /// entered, or on a child of it.
    fn ruling(&self, _node: &Node<'_, G>, _step: &str, _ruling: Ruling) {}

    /// A visit begins.
    fn enter(&self, _node: &Node<'_, G>, _window: Window) {}

    /// The node last entered is cut off.
    fn cutoff(&self, _node: &Node<'_, G>, _why: Cutoff<G::Move>) {}

    /// The node last entered is worth these payoffs to the seats.
    fn payoffs(&self, _node: &Node<'_, G>, _payoffs: &BySeat<f64>) {}

    /// A visit ends. It has no score if the search was stopped during it.
    fn leave(&self, _node: &Node<'_, G>, _score: Option<Score>) {}

    /// A sampling search, such as MCTS, has ended with `visits` simulations through this node.
    /// `value` is their mean result for the side to move there, from -1 to 1.
    fn statistics(&self, _node: &Node<'_, G>, _visits: u64, _value: f64) {}
}
