//! Cut-offs by the transposition table (Greenblatt, Eastlake and Crocker 1967).

use plytree::rules::Game;
use plytree::search::Cutoff;
use plytree::search::toolkit::{Cut, Frame, Search, Step};

/// Cuts off a node whose transposition table entry settles it, under the
/// [`TableRule`](super::TableRule).
///
/// ```
/// use plytree::search::toolkit::{Kit, Memory, Schedule, Settings, TableCutoffs};
/// use plytree::search::{Request, Run, depth_first::alphabeta};
/// use plytree::{Tree, games::ConnectFour};
///
/// let tree = Tree::new(ConnectFour::default());
/// let request = Request::new().depth(5);
/// let run = Run::new(&tree, &request)?;
/// let mut memory = Memory::new();
/// let (table, ordering_tables) = memory.prepare(&run, Settings::new())?;
/// let kit = Kit::new(&run, Settings::new(), table, ordering_tables, TableCutoffs::new(), alphabeta::expand);
/// kit.deepen(Schedule::FULL_WIDTH);
/// assert!(run.report().table_hits > 0);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy, Default)]
pub struct TableCutoffs {
    is_selective: bool,
}

impl TableCutoffs {
    /// Cuts off wherever the table rule allows.
    pub fn new() -> Self {
        Self { is_selective: false }
    }

    /// For a selective search. It never cuts off a principal-variation node, where a repetition
    /// that the table hides would cost most. It also marks every result inexact, so that none is
    /// stored as complete.
    pub fn selective() -> Self {
        Self { is_selective: true }
    }
}

impl<G: Game> Step<G> for TableCutoffs {
    #[inline(always)]
    fn enter(&self, search: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        if self.is_selective {
            search.run().mark_inexact();
            if frame.is_principal() {
                return None;
            }
        }
        let score = search.answer(frame.entry()?, frame.depth(), frame.window())?;
        Some(Cut::certain(score).because(Cutoff::Table))
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn heeds_leaves(&self) -> bool {
        false
    }
}
