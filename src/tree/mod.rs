//! The game as one constant, lazily expanded tree.
//!
//! A private *memo* holds what is known of a node, and there are three ways in to the same memos:
//!
//! - A [`Tree`] owns a position and the game so far. Strategies search one, and moves are played on it.
//! - A [`Node`] is a cursor on the stack. It borrows its parent, and is the quickest way to recurse.
//! - An [`OwnedNode`] can be kept in a queue, or sent to another thread.
//!
//! A [view](Tree#views) is a handle on the same memos, whose cursors show less, or show it differently.

mod children;
mod fitnesses;
mod handle;
mod heuristics;
mod history;
mod holds;
mod layers;
mod ledger;
mod lineage;
mod memo;
mod node;
mod note;
mod oracle;
mod order;
mod owned;
mod recent;
mod retained;
mod settings;
mod shown;
mod trimming;
mod view;
mod walk;
mod work;

pub use children::Children;
pub use handle::Tree;
pub use heuristics::{Fitness, Heuristics};
pub use history::History;
pub use node::Node;
pub(crate) use node::{LeafScore, LeafScorer};
pub(crate) use oracle::{Advice, Oracle};
pub use order::{Fixed, Order, Unsorted, sort_by_priority};
pub use owned::OwnedNode;
pub(crate) use recent::Map;
pub use retained::Retained;
pub use settings::Retention;
#[cfg(feature = "files")]
pub(crate) use settings::{Allowance, WeakFamily};
pub use walk::{DepthFirst, Event, Walk};
pub use work::Work;
