//! Checking a selective search at full width.
//!
//! Pruning can hide a short win at any depth, behind a sacrifice or a zugzwang, and can hide a
//! quicker end than the one it found. Plain alpha-beta that asks only about wins costs next to
//! nothing at a fraction of the depth.

use plytree::search::depth_first::alphabeta;
use plytree::search::toolkit::{ByKillers, ByTable, Kit, Search, Step, TableCutoffs, TableRule};
use plytree::search::{Depth, Line, Stop};
use plytree::{Game, Result, Score, Spec, Window, steps};

const WINS: Window = Window { alpha: Score::MAX_HEURISTIC, beta: Score::INFINITY };

/// Searches at full width for wins that pruning hid, and ends the search once a near win or loss is
/// certain.
///
/// ```
/// use plytree::search::depth_first::{Verification, pvs};
/// use plytree::search::toolkit::{Kit, Memory, Schedule, Settings};
/// use plytree::search::{Request, Run, Stop};
/// use plytree::{Tree, games::ConnectFour};
///
/// let tree = Tree::new(ConnectFour::default()).play_line("4 4 3 3")?;
/// let request = Request::new().depth(6);
/// let run = Run::new(&tree, &request)?;
/// let mut memory = Memory::new();
/// let (table, ordering_tables) = memory.prepare(&run, Settings::new())?;
/// let kit = Kit::new(&run, Settings::new(), table, ordering_tables, Verification::new(), pvs::expand);
/// kit.deepen(Schedule::SELECTIVE);
/// assert_eq!(run.report().stop, Stop::Solved);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Verification {
    /// The most plies that are searched at full width.
    pub(super) longest: u8,
    /// The number of iterations from one search for a hidden win to the next.
    period: u8,
    /// A hidden win is sought to the iteration's depth divided by this.
    divisor: u8,
    /// A win or loss too distant to check in full is checked to the depth divided by this.
    far_divisor: u8,
}

impl Default for Verification {
    fn default() -> Self {
        Self::new()
    }
}

impl Verification {
    /// With the constants of `strong`.
    pub fn new() -> Self {
        Self { longest: 9, period: 8, divisor: 4, far_divisor: 2 }
    }

    /// Reads the keys `verify-plies`, `verify-period`, `verify-divisor` and `verify-far-divisor`.
    ///
    /// # Errors
    /// If a value is out of its range.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        Ok(Self {
            longest: spec.number("verify-plies", self.longest, 0..=32)?,
            period: spec.number("verify-period", self.period, 1..=64)?,
            divisor: spec.number("verify-divisor", self.divisor, 1..=16)?,
            far_divisor: spec.number("verify-far-divisor", self.far_divisor, 1..=16)?,
        })
    }

    fn hidden_win<G: Game>(&self, search: &Search<G>, depth: Depth) -> Option<Line<G::Move>> {
        let is_due = depth.0 % self.period == self.period / 2;
        let reach = Depth(depth.0 / self.divisor);
        if !is_due || reach > Depth(self.longest) {
            return None;
        }
        full_width(search, reach, WINS, TableRule::Off)
    }

    /// Looks for a quicker win or loss. A near result is checked in full, which solves the
    /// position, and a distant one only in part.
    fn quicker_end<G: Game>(
        &self,
        search: &Search<G>,
        depth: Depth,
        score: Score,
    ) -> Option<Line<G::Move>> {
        let run = search.run();
        let near = depth.min(Depth(self.longest));
        let reach = if run.is_final(score, near) {
            let plies = Depth::saturating(score.win_in()?.unsigned_abs());
            plies - if run.root().state().alternates() { 2 } else { 1 }
        } else {
            near.min(Depth(depth.0 / self.far_divisor))
        };
        let window = if score > Score::ZERO { WINS } else { -WINS };
        let line = full_width(search, reach, window, TableRule::Exact)?;
        run.is_final(line.score, reach).then_some(line)
    }
}

impl<G: Game> Step<G> for Verification {
    fn review(&self, search: &Search<G>, depth: Depth, line: &mut Line<G::Move>) {
        let run = search.run();
        if !run.wants_one_line() {
            return;
        }
        if !line.score.is_proven()
            && let Some(win) = self.hidden_win(search, depth)
        {
            *line = win;
        }
        if !run.is_final(line.score, Depth::MAX) {
            return;
        }
        let near = depth.min(Depth(self.longest));
        if let Some(quicker) = self.quicker_end(search, depth, line.score) {
            *line = quicker;
        }
        if run.is_final(line.score, near) {
            run.halt(Stop::Solved);
            run.vouch_for_distance(!run.could_history_hide_a_quicker_end(line.score));
        }
    }
}

/// The best line by plain alpha-beta, if its score is within `window`.
fn full_width<G: Game>(
    search: &Search<G>,
    depth: Depth,
    window: Window,
    rule: TableRule,
) -> Option<Line<G::Move>> {
    if depth == Depth::ZERO {
        return None;
    }
    let run = search.run();
    // Use the table only if the main search's rule is loose. Otherwise its pruned entries could not
    // be told apart from these exact ones.
    let has_table = search.settings().table_rule() == TableRule::Loose;
    let settings = search.settings().table(if has_table { rule } else { TableRule::Off });
    let steps = steps![TableCutoffs::new(), ByTable, ByKillers];
    let kit =
        Kit::new(run, settings, search.table(), search.ordering_tables(), steps, alphabeta::expand);
    let score = kit.search().pass(depth, window);
    if run.stopped() || !window.contains(score) {
        return None;
    }
    kit.search().take_line(depth)
}
