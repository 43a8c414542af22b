//! What one question from the page may cost.

use std::time::Duration;

/// The most bytes in a question.
pub const QUESTION_BYTES: usize = 1 << 20;
/// The most bytes in a typed tree.
pub const GRAPH_BYTES: usize = 64 << 10;
/// The most plies in a game so far, or from there to a node.
pub const PLIES: usize = 1000;
/// The longest that a search may run.
pub const SEARCH_TIME: Duration = Duration::from_secs(60);
/// The longest that any other question may go on opening nodes or probing a tablebase.
pub const ANSWER_TIME: Duration = Duration::from_secs(1);
/// The most memory with which the page may build a tablebase.
pub const TABLEBASE_BYTES: usize = 64 << 20;
/// The longest that it may take over that, while other questions wait.
pub const TABLEBASE_TIME: Duration = Duration::from_secs(5);
/// The moves after which an answer opens no more nodes.
pub const MOVES_AN_ANSWER: usize = 5000;
/// The most nodes that are held for one page.
pub const HELD_NODES: usize = 50_000;
/// The most games, trees and searches that are kept, of each kind. The oldest makes way.
pub const KEPT: usize = 8;
