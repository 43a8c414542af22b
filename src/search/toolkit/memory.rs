//! What a depth-first strategy keeps from one search to the next.

use std::sync::{Mutex, PoisonError};

use super::ordering_tables::OrderingTables;
use super::settings::{Settings, TableRule};
use super::table::Table;
use crate::Result;
use crate::rules::Game;
use crate::search::Run;

/// A transposition table and move-ordering tables, kept from one search to the next.
/// [`Kit`](super::Kit) has an example.
///
/// ```
/// use plytree::search::toolkit::{Memory, Settings};
/// use plytree::search::{Request, Run};
/// use plytree::{Tree, games::TicTacToe};
///
/// let tree = Tree::new(TicTacToe::default());
/// let request = Request::new().table(usize::MAX);
/// assert!(Memory::new().prepare(&Run::new(&tree, &request)?, Settings::new()).is_err());
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Memory<G: Game> {
    table: Table,
    /// Never locked. The mutex only lets a strategy that holds these be `Sync`.
    ordering_tables: Mutex<Option<OrderingTables<G>>>,
}

impl<G: Game> Default for Memory<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Memory<G> {
    /// With nothing in it, and no table allocated.
    pub fn new() -> Self {
        Self { table: Table::new(), ordering_tables: Mutex::default() }
    }

    /// Forgets everything, as [`Strategy::reset`](crate::search::Strategy::reset) must.
    pub fn forget(&mut self) {
        self.table.forget();
        self.ordering_tables = Mutex::default();
    }

    /// Prepares for a search. Returns the transposition table, which threads may share, and the
    /// first thread's ordering tables.
    ///
    /// # Errors
    /// If the machine has no memory for the table.
    pub fn prepare(
        &mut self,
        run: &Run<'_, G>,
        settings: Settings,
    ) -> Result<(&Table, &mut OrderingTables<G>)> {
        if settings.table != TableRule::Off {
            self.table.prepare(run)?;
        }
        if settings.retire {
            self.table.retire();
        }
        let ordering_tables =
            self.ordering_tables.get_mut().unwrap_or_else(PoisonError::into_inner);
        let game = run.root().state();
        ordering_tables.take_if(|it| it.move_codes != game.move_codes());
        let ordering_tables = ordering_tables.get_or_insert_with(|| OrderingTables::new(game));
        ordering_tables.killers().clear();
        Ok((&self.table, ordering_tables))
    }
}
