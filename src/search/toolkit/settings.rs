//! The rules by which a depth-first search scores and stores its nodes.

use crate::rules::Game;
use crate::search::{Depth, Run};

/// When a transposition table's entry may settle a node. Otherwise it only orders moves.
///
/// ```
/// use plytree::games::Othello;
/// use plytree::search::toolkit::TableRule;
/// use plytree::search::{Exact, Strategy};
///
/// assert!(Exact::<Othello>::pvs().table(TableRule::Exact).promise().is_some());
/// assert!(Exact::<Othello>::pvs().table(TableRule::Loose).promise().is_none());
/// ```
///
/// # The rules in full
///
/// Under `Exact`, an entry settles a node only if it was stored at the same depth, or by a
/// shallower search that never reached its horizon. It must also have the same path signature: a
/// digest of the move clock, and of the earlier positions that could recur. Under `Loose`, any
/// entry that is deep enough settles a node.
///
/// A node with less depth left than `table-depth` is not looked up. It is stored only if its score
/// is exact, so that the principal variation can be followed through it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableRule {
    /// There is no table.
    Off,
    /// An entry settles a node only where neither depth nor path can change the value, so the score
    /// is minimax's.
    Exact,
    /// Any entry that is deep enough settles a node. This is the usual rule: faster, but not exact.
    Loose,
}

/// Where a line that comes back to a position ends as a draw.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, toolkit::Repetition};
/// use plytree::{Notation, Score, Tree, games::Chess};
///
/// // White is a queen down, and Ng1 comes back to a position.
/// let tree = Tree::new(Chess::default()).play_line("e4 e5 Qh5 Nf6 Nf3 Nxh5 Ng1 Nf6 Nf3 Nh5")?;
/// let request = Request::new().depth(1).only([tree.state().read_move("Ng1")?]);
/// let score = |rule| Exact::pvs().draws_at(rule).search(&tree, &request).map(|it| it.score);
/// assert_eq!(score(Repetition::Second)?, Score::ZERO);
/// assert!(score(Repetition::Third)? < Score::ZERO);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Repetition {
    /// At its second occurrence: the usual rule.
    Second,
    /// At its second occurrence if both are within the search, and otherwise at its third. A proof
    /// needs this.
    Certain,
    /// At its third, as the game does.
    Third,
}

/// The settings of a [`Kit`](super::Kit), which apply whatever its steps are.
///
/// ```
/// use plytree::search::toolkit::TableRule;
/// use plytree::search::toolkit::Settings;
///
/// let settings = Settings::new().table(TableRule::Loose);
/// assert_eq!(settings.table_rule(), TableRule::Loose);
/// assert!(settings.has_exact_leaves());
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Settings {
    pub(super) table: TableRule,
    table_depth: Option<Depth>,
    pub(super) retire: bool,
    pub(super) repetition: Repetition,
    exact_leaves: bool,
    pub(super) priorities: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self::new()
    }
}

impl Settings {
    /// The settings of the exact strategies: an exact table whose entries retire, a draw at a
    /// position's second occurrence, and exact leaves.
    pub fn new() -> Self {
        Self {
            table: TableRule::Exact,
            table_depth: None,
            retire: true,
            repetition: Repetition::Second,
            exact_leaves: true,
            priorities: true,
        }
    }

    /// When the table may settle a node.
    #[must_use]
    pub fn table(self, table: TableRule) -> Self {
        Self { table, ..self }
    }

    /// The least depth at which a node is looked up in the table. The default is 2 under the loose
    /// rule with exact leaves, and otherwise 1.
    ///
    /// With a cheap fitness, a search of one ply takes no longer than a wait for memory, so 2 is
    /// quicker though it visits more nodes. Use 1 with a costly fitness, or with a null-window
    /// driver such as MTD(f), whose best line comes from the table.
    #[must_use]
    pub fn table_depth(self, table_depth: Depth) -> Self {
        Self { table_depth: Some(table_depth), ..self }
    }

    /// Whether new table entries may replace those from earlier searches, however deep the old ones
    /// are.
    #[must_use]
    pub fn retire(self, retire: bool) -> Self {
        Self { retire, ..self }
    }

    /// Where a line that repeats ends.
    #[must_use]
    pub fn repetition(self, repetition: Repetition) -> Self {
        Self { repetition, ..self }
    }

    /// Whether a leaf has the same score in any window, so that a null-window search of it gains
    /// nothing. This is false under quiescence search.
    #[must_use]
    pub fn exact_leaves(self, exact_leaves: bool) -> Self {
        Self { exact_leaves, ..self }
    }

    /// Whether to ask the steps for each move's [priority](super::Step::quiet_priority). Turn this
    /// off, for speed, when the only step that gives priorities is an `Option` that is `None`.
    #[must_use]
    pub fn priorities(self, priorities: bool) -> Self {
        Self { priorities, ..self }
    }

    /// What [`table`](Self::table) set.
    #[inline]
    pub fn table_rule(self) -> TableRule {
        self.table
    }

    /// What [`exact_leaves`](Self::exact_leaves) set.
    #[inline]
    pub fn has_exact_leaves(self) -> bool {
        self.exact_leaves
    }

    pub(super) fn least_table_depth(self) -> Depth {
        let is_for_speed = self.table == TableRule::Loose && self.exact_leaves;
        self.table_depth.unwrap_or(Depth(if is_for_speed { 2 } else { 1 }))
    }

    /// Whether a search may score as a draw a position that the game would play on from. A loose
    /// table may, since it ignores the earlier positions and the move clock.
    pub(super) fn presumes_draws<G: Game>(self, run: &Run<G>) -> bool {
        if self.table == TableRule::Loose {
            return run.has_live_history() || run.root().state().plies_to_draw().is_some();
        }
        run.has_live_history() && self.repetition == Repetition::Second
    }
}
