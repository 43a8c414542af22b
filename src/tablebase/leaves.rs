//! A tablebase as the leaves of any search.

use super::values::Values;
use super::{Entry, Tablebase};
use crate::fitness::{Scale, Score};
use crate::rules::Game;
use crate::tree::Tree;

/// A score has room for this distance, below the deepest line of a search.
const LONGEST_DISTANCE: u32 = 15_000;

impl<G: Game> Tree<G> {
    /// The same game, where each position below the root that `table` holds is a leaf, whose
    /// [verdict](crate::Node::verdict) is the table's value. So every strategy takes one, and none
    /// knows. A win that a move clock might outlast is left to the search.
    ///
    /// ```
    /// use plytree::search::{Exact, Request, Stop, Strategy};
    /// use plytree::{Tree, games::Kalah, tablebase::Tablebase};
    ///
    /// let tree = Tree::new(Kalah::new(3, 2)?);
    /// let informed = tree.with_tablebase(&Tablebase::build(&tree)?);
    /// let report = Exact::alphabeta().search(&informed, &Request::new().depth(1))?;
    /// assert_eq!(report.stop, Stop::Solved);
    /// assert_eq!(report.margin(), Some(4));
    /// # Ok::<(), plytree::Error>(())
    /// ```
    #[must_use]
    pub fn with_tablebase(&self, table: &Tablebase<G>) -> Self {
        let table = table.clone();
        self.with_known(move |state, evaluator| {
            let entry = table.probe(state).filter(|&entry| beats_the_clock(entry, state))?;
            Some(table.score(entry, state, evaluator.scale()))
        })
    }
}

/// Whether an entry of `state` holds however its move clock runs. A clock cannot undo a draw.
pub(super) fn beats_the_clock<G: Game>(entry: Entry, state: &G) -> bool {
    entry.plies.zip(state.plies_to_draw()).is_none_or(|(needed, left)| needed <= left)
}

impl<G: Game> Tablebase<G> {
    /// An entry as a search would score it, for the side to move in `state`.
    pub(super) fn score(&self, entry: Entry, state: &G, scale: Scale) -> Score {
        if let Some(outcome) = entry.outcome {
            let plies = entry.plies.unwrap_or(0).min(LONGEST_DISTANCE);
            return Score::of(outcome, state.turn(), plies);
        }
        let points_for_one = match self.contents.values {
            Values::Expected { has_margins: true, .. } => scale.unit(),
            _ => scale.limit(),
        };
        Score::new((entry.value * f64::from(points_for_one)).round() as i32)
    }
}
