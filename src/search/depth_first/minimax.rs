//! Minimax, in negamax form (von Neumann 1928; Shannon 1950).
//!
//! A node is worth the best of its children, each seen from this side. Every node to the horizon
//! is visited. It defines the score that the other exact strategies reach with less work.

use plytree::search::Depth;
use plytree::search::toolkit::{Kit, Step};
use plytree::{Game, Node, Score, Window};

/// Searches every child of `node`, whatever the window.
///
/// ```
/// use plytree::search::toolkit::{Kit, OrderingTables, Settings, Table, TableRule};
/// use plytree::search::{Depth, Request, Run, depth_first::minimax};
/// use plytree::{Tree, Window, games::TicTacToe};
///
/// let tree = Tree::new(TicTacToe::default());
/// let request = Request::new();
/// let run = Run::new(&tree, &request)?;
/// let table = Table::new();
/// let ordering_tables = OrderingTables::new(tree.state());
/// let settings = Settings::new().table(TableRule::Off);
/// let kit = Kit::new(&run, settings, &table, &ordering_tables, (), minimax::expand);
/// kit.search().pass(Depth(3), Window::FULL);
/// assert_eq!(run.report().leaves, 9 * 8 * 7);
/// # Ok::<(), plytree::Error>(())
/// ```
pub fn expand<G: Game, S: Step<G>>(
    kit: &Kit<'_, G, S>,
    node: &Node<'_, G>,
    depth: Depth,
    _: Window,
) -> Score {
    let run = kit.search().run();
    run.note_depth(depth);
    let mut frame = kit.open(node, depth, Window::FULL);
    for child in node.children().filter(|child| run.allows(child)) {
        let score = kit.visit(&child, depth - 1, Window::FULL, expand);
        kit.record(&mut frame, &child, child.to_parent(score));
        if run.stopped() {
            break;
        }
    }
    kit.close(&mut frame)
}
