//! Dynamic move ordering: the steps that try first the moves that have caused cut-offs before.

use plytree::rules::Game;
use plytree::search::Depth;
use plytree::search::toolkit::{Frame, Preferences, Refutation, Search, Step};
use plytree::{Result, Spec};

/// Tries the transposition table's move first.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, toolkit::ByTable};
/// use plytree::{Tree, games::Othello};
///
/// let tree = Tree::new(Othello::default());
/// let request = Request::new().depth(9);
/// let without = Exact::pvs().resort(false).search(&tree, &request)?;
/// let with = Exact::pvs().resort(false).with(ByTable).search(&tree, &request)?;
/// assert!(with.nodes < without.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct ByTable;

impl<G: Game> Step<G> for ByTable {
    #[inline(always)]
    fn order(&self, _: &Search<G>, frame: &Frame<G>, first: &mut Preferences<G>) {
        first.prefer(frame.table_move());
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn heeds_leaves(&self) -> bool {
        false
    }
}

/// Tries the [killers](super::Killers) before other quiet moves.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, toolkit::ByKillers};
/// use plytree::{Tree, games::Chess};
///
/// let tree = Tree::new(Chess::default());
/// let request = Request::new().depth(4);
/// let without = Exact::pvs().killers(false).history(false).search(&tree, &request)?;
/// let with = Exact::pvs().killers(false).history(false).with(ByKillers).search(&tree, &request)?;
/// assert!(with.nodes < without.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct ByKillers;

impl<G: Game> Step<G> for ByKillers {
    #[inline(always)]
    fn order(&self, search: &Search<G>, frame: &Frame<G>, first: &mut Preferences<G>) {
        let [latest, earlier] =
            search.ordering_tables().killers().get(frame.node().ply(), frame.side());
        first.prefer_quiet(latest);
        first.prefer_quiet(earlier);
    }

    #[inline(always)]
    fn after_cutoff(&self, search: &Search<G>, frame: &Frame<G>, refutation: Refutation<G>) {
        if refutation.is_quiet() {
            search.ordering_tables().killers().add(
                frame.node().ply(),
                frame.side(),
                refutation.mv(),
            );
        }
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn heeds_leaves(&self) -> bool {
        false
    }
}

/// Tries the [counter-move](super::CounterMoves) before other quiet moves.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, toolkit::ByCounterMove};
/// use plytree::{Tree, games::Chess};
///
/// let tree = Tree::new(Chess::default());
/// let request = Request::new().depth(5);
/// let without = Exact::pvs().killers(false).history(false).search(&tree, &request)?;
/// let with = Exact::pvs().killers(false).history(false).with(ByCounterMove).search(&tree, &request)?;
/// assert!(with.nodes < without.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct ByCounterMove;

impl<G: Game> Step<G> for ByCounterMove {
    #[inline(always)]
    fn order(&self, search: &Search<G>, frame: &Frame<G>, first: &mut Preferences<G>) {
        first.prefer_quiet(search.ordering_tables().counter_moves().get(frame.node()));
    }

    #[inline(always)]
    fn after_cutoff(&self, search: &Search<G>, frame: &Frame<G>, refutation: Refutation<G>) {
        if refutation.is_quiet() {
            search.ordering_tables().counter_moves().add(frame.node(), refutation.mv());
        }
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn heeds_leaves(&self) -> bool {
        false
    }
}

/// Sorts quiet moves by their [history](super::MoveHistory). A deeper refutation earns more.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, toolkit::ByHistory};
/// use plytree::{Tree, games::Chess};
///
/// let tree = Tree::new(Chess::default());
/// let request = Request::new().depth(4);
/// let without = Exact::pvs().killers(false).history(false).search(&tree, &request)?;
/// let with = Exact::pvs().killers(false).history(false).with(ByHistory::new()).search(&tree, &request)?;
/// assert!(with.nodes < without.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct ByHistory {
    base: i32,
    per_ply: i32,
    most: i32,
    penalises: bool,
    continues: bool,
}

impl Default for ByHistory {
    fn default() -> Self {
        Self::new()
    }
}

impl ByHistory {
    /// A step that rewards each quiet move that causes a cut-off.
    pub fn new() -> Self {
        Self { base: -100, per_ply: 200, most: 1600, penalises: false, continues: false }
    }

    /// Also subtracts the same bonus from each quiet move that was tried before the cut-off, and
    /// failed.
    #[must_use]
    pub fn with_penalties(self) -> Self {
        Self { penalises: true, ..self }
    }

    /// Whether to keep [continuation history](super::Continuations) too, and sort by the sum.
    #[must_use]
    pub fn continuations(self, on: bool) -> Self {
        Self { continues: on, ..self }
    }

    /// Gives every refutation this bonus, whatever its depth.
    #[must_use]
    pub fn flat(self, bonus: i32) -> Self {
        Self { base: bonus, per_ply: 0, most: bonus, ..self }
    }

    /// Reads the keys `history-base`, `history-per-ply` and `history-most`.
    ///
    /// # Errors
    /// If a value is out of its range.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        Ok(Self {
            base: spec.number("history-base", self.base, -4000..=4000)?,
            per_ply: spec.number("history-per-ply", self.per_ply, 0..=4000)?,
            most: spec.number("history-most", self.most, 0..=16_000)?,
            ..self
        })
    }

    #[inline]
    fn bonus(&self, depth: Depth) -> i32 {
        let bonus = self.base + self.per_ply * i32::from(depth.0);
        bonus.min(self.most).max(0)
    }

    #[inline(always)]
    fn teach<G: Game>(&self, search: &Search<G>, frame: &Frame<G>, mv: G::Move, change: i32) {
        search.ordering_tables().history().add(frame.side(), mv, change);
        if self.continues {
            search.ordering_tables().continuations().add(frame.node(), mv, change);
        }
    }
}

impl<G: Game> Step<G> for ByHistory {
    #[inline(always)]
    fn quiet_priority(&self, search: &Search<G>, frame: &Frame<G>, mv: G::Move) -> i16 {
        let history = search.ordering_tables().history().get(frame.side(), mv);
        if !self.continues {
            return history;
        }
        // Halved, so that three scores fit.
        let sum =
            i32::from(history) + search.ordering_tables().continuations().get(frame.node(), mv);
        (sum / 2) as i16
    }

    #[inline(always)]
    fn after_cutoff(&self, search: &Search<G>, frame: &Frame<G>, refutation: Refutation<G>) {
        if !refutation.is_quiet() {
            return;
        }
        let bonus = self.bonus(frame.depth());
        self.teach(search, frame, refutation.mv(), bonus);
        if !self.penalises {
            return;
        }
        for &mv in frame.tried() {
            if mv != refutation.mv() && !frame.node().state().is_noisy(mv) {
                self.teach(search, frame, mv, -bonus);
            }
        }
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn heeds_leaves(&self) -> bool {
        false
    }
}
