//! Fail-soft alpha-beta (Knuth and Moore 1975; Fishburn 1981).
//!
//! The window holds what each side is already sure of. Once one child reaches beta, the opponent
//! will avoid this node, so its other children are never made. A score outside the window is a
//! bound on the true one.
//!
//! This is the textbook's form, on the tree alone:
//!
//! ```
//! use plytree::{Game, Node, Score, Tree, Window, games::TicTacToe};
//!
//! fn alphabeta<G: Game>(node: &Node<G>, depth: u8, mut window: Window) -> Score {
//!     if depth == 0 || node.verdict().is_some() {
//!         return node.score();
//!     }
//!     let mut best = -Score::INFINITY;
//!     for child in node.children() {
//!         best = best.max(child.negamax(window, |window| alphabeta(&child, depth - 1, window)));
//!         window.alpha = window.alpha.max(best);
//!         if window.alpha >= window.beta {
//!             break;
//!         }
//!     }
//!     best
//! }
//!
//! let tree = Tree::new(TicTacToe::default());
//! assert_eq!(alphabeta(&tree.root(), 9, Window::FULL), Score::ZERO);
//! ```
//!
//! [`expand`] has the same shape. Its kit adds the transposition table, move ordering, the best
//! line and the hooks for steps.

use plytree::search::Depth;
use plytree::search::toolkit::{Kit, Plan, Step};
use plytree::{Game, Node, Score, Window};

/// Searches the children of `node`, each within the window as it then stands.
///
/// ```
/// use plytree::search::toolkit::{Kit, OrderingTables, Settings, Table, TableRule};
/// use plytree::search::{Depth, Request, Run, depth_first::alphabeta};
/// use plytree::{Score, Tree, Window, games::TicTacToe};
///
/// let tree = Tree::new(TicTacToe::default());
/// let request = Request::new();
/// let run = Run::new(&tree, &request)?;
/// let table = Table::new();
/// let ordering_tables = OrderingTables::new(tree.state());
/// let settings = Settings::new().table(TableRule::Off);
/// let kit = Kit::new(&run, settings, &table, &ordering_tables, (), alphabeta::expand);
/// assert_eq!(kit.search().pass(Depth(9), Window::FULL), Score::ZERO);
/// # Ok::<(), plytree::Error>(())
/// ```
#[inline(never)]
pub fn expand<G: Game, S: Step<G>>(
    kit: &Kit<'_, G, S>,
    node: &Node<'_, G>,
    depth: Depth,
    window: Window,
) -> Score {
    // 1. A step may settle the node before any move is tried, as a transposition-table cut-off
    //    does.
    let mut frame = kit.open(node, depth, window);
    if let Some(score) = kit.enter(&mut frame) {
        return score;
    }

    // 2. Try the moves, likeliest first, until one reaches beta.
    let mut children = node.children();
    kit.order(&frame, &mut children);
    kit.take_leaves(&mut frame, &mut children);
    while let Some(child) = &kit.next(&frame, &mut children) {
        let score = match kit.plan(&mut frame, &mut children, child) {
            Plan::Skip => continue,
            Plan::Known(score) => score,
            Plan::Search(depth) => {
                child.negamax(frame.window(), |window| kit.visit(child, depth, window, expand))
            }
        };
        // This raises alpha, if the score is the best so far.
        kit.record(&mut frame, child, score);

        let Window { alpha, beta } = frame.window();
        if alpha >= beta {
            break;
        }
    }

    // 3. Update the move ordering after a cut-off, and store the result.
    kit.close(&mut frame)
}
