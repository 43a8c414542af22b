//! What a depth-first strategy keeps from one search to the next.

use std::sync::{Mutex, PoisonError};

use super::lessons::Lessons;
use super::settings::{Settings, TableRule};
use super::table::Table;
use crate::Result;
use crate::rules::Game;
use crate::search::Run;

/// A table and lessons, kept from one search to the next. [`Kit`](super::Kit) shows its use.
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
    lessons: Mutex<Option<Lessons<G>>>,
}

impl<G: Game> Default for Memory<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Memory<G> {
    /// With nothing in it, and no table allocated.
    pub fn new() -> Self {
        Self { table: Table::new(), lessons: Mutex::default() }
    }

    /// Forgets everything, as [`Strategy::reset`](crate::search::Strategy::reset) must.
    pub fn forget(&mut self) {
        self.table.forget();
        self.lessons = Mutex::default();
    }

    /// Makes ready for a search, and lends the table, which threads may share, and the first
    /// thread's lessons.
    ///
    /// # Errors
    /// If the machine has no memory for the table.
    pub fn prepare(
        &mut self,
        run: &Run<'_, G>,
        settings: Settings,
    ) -> Result<(&Table, &mut Lessons<G>)> {
        if settings.table != TableRule::Off {
            self.table.prepare(run)?;
        }
        if settings.retire {
            self.table.retire();
        }
        let lessons = self.lessons.get_mut().unwrap_or_else(PoisonError::into_inner);
        let game = run.root().state();
        lessons.take_if(|it| it.move_codes != game.move_codes());
        let lessons = lessons.get_or_insert_with(|| Lessons::new(game));
        lessons.killers().clear();
        Ok((&self.table, lessons))
    }
}
