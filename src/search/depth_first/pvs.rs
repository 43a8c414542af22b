//! Principal variation search (Marsland and Campbell 1982).
//!
//! If moves are well ordered, the first is best. So each later move is only tested against alpha,
//! with a null window, and is searched with the full window only if it beats alpha.

use plytree::search::Depth;
use plytree::search::toolkit::{Frame, Kit, Plan, Step};
use plytree::{Game, Node, Score, Window};

/// Searches the first child of `node` in full, and scouts the rest.
///
/// ```
/// use plytree::search::toolkit::{Kit, OrderingTables, Settings, Table, TableRule};
/// use plytree::search::{Depth, Request, Run, depth_first::pvs};
/// use plytree::{Score, Tree, Window, games::TicTacToe};
///
/// let tree = Tree::new(TicTacToe::default());
/// let request = Request::new();
/// let run = Run::new(&tree, &request)?;
/// let table = Table::new();
/// let ordering_tables = OrderingTables::new(tree.state());
/// let settings = Settings::new().table(TableRule::Off);
/// let kit = Kit::new(&run, settings, &table, &ordering_tables, (), pvs::expand);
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
            Plan::Search(depth) => search_child(kit, &frame, child, depth),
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

#[inline(always)]
fn search_child<G: Game, S: Step<G>>(
    kit: &Kit<G, S>,
    frame: &Frame<G>,
    child: &Node<G>,
    depth: Depth,
) -> Score {
    let full = frame.window();
    // A null window saves nothing at a leaf whose score is the same in any window.
    let is_exact_leaf = depth == Depth::ZERO && kit.search().settings().has_exact_leaves();
    let scouts = !frame.tried().is_empty() && !is_exact_leaf;

    // A loop, so that the visit is inlined only once.
    let mut window = if scouts { Window::above(full.alpha) } else { full };
    loop {
        let score = child.negamax(window, |window| kit.visit(child, depth, window, expand));
        if window == full || !full.contains(score) {
            return score;
        }
        window = full;
    }
}
