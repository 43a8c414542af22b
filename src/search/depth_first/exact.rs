//! The strategies that return minimax's score, and their switches.

use crate::fitness::Score;
use crate::rules::Game;
use crate::search::depth_first::{alphabeta, minimax, mtdf, pvs, sss};
use crate::search::toolkit::deepening::Schedule;
use crate::search::toolkit::kit::{Kit, Memory, Switches};
use crate::search::{Depth, Promise, Run, Strategy, TableRule};
use crate::{Result, Spec};

/// Searches the root to a depth from a guess at its score, and leaves the best line in the kit.
type Algorithm<G> = fn(&mut Kit<G>, Depth, Score);

/// Minimax, and the algorithms that reach its score with less work.
///
/// Every switch but [`TableRule::Loose`] leaves the score what minimax gives under the same
/// `quiescence` and `repetition`.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy};
/// use plytree::{Tree, games::TicTacToe};
///
/// let (tree, request) = (Tree::new(TicTacToe::default()), Request::new().depth(5));
/// let slow = Exact::minimax().search(&tree, &request)?;
/// let fast = Exact::alphabeta().history(false).search(&tree, &request)?;
/// assert_eq!(fast.score, slow.score);
/// assert!(fast.leaves < slow.leaves / 10);
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Exact<G: Game> {
    algorithm: Algorithm<G>,
    switches: Switches,
    memory: Memory<G>,
    prunes: bool,
}

impl<G: Game> Exact<G> {
    fn new(algorithm: Algorithm<G>) -> Self {
        Self { algorithm, switches: Switches::EXACT, memory: Memory::new(), prunes: true }
    }

    /// Visits every node to the horizon. It heeds only `repetition`, `deepening` and `quiescence`.
    pub fn minimax() -> Self {
        Self { prunes: false, ..Self::new(minimax::root) }.table(TableRule::Off).deepening(false)
    }

    /// Fail-soft alpha-beta.
    pub fn alphabeta() -> Self {
        Self::new(alphabeta::root)
    }

    /// Alpha-beta as BishBosh ships it: killers, a loose table and a fixed depth. The loose table
    /// makes it inexact.
    pub fn bishbosh() -> Self {
        Self::alphabeta().history(false).table(TableRule::Loose).deepening(false)
    }

    /// Principal variation search, with aspiration windows.
    pub fn pvs() -> Self {
        Self::new(pvs::root)
    }

    /// MTD(f): null windows, from the last iteration's score.
    pub fn mtdf() -> Self {
        Self::new(mtdf::root)
    }

    /// SSS*: null windows, from above.
    pub fn sss() -> Self {
        Self::new(sss::root)
    }

    /// DUAL*: null windows, from below.
    pub fn dual() -> Self {
        Self::new(sss::dual_root)
    }

    fn switched(mut self, change: impl FnOnce(&mut Switches)) -> Self {
        change(&mut self.switches);
        self.memory.table.forget();
        self
    }

    /// When the transposition table may settle a node.
    #[must_use]
    pub fn table(self, rule: TableRule) -> Self {
        self.switched(|switches| switches.table = rule)
    }

    /// Whether to try the table's move first.
    #[must_use]
    pub fn resort(self, on: bool) -> Self {
        self.switched(|switches| switches.resort = on)
    }

    /// Whether entries from earlier searches give way to new ones, however deep they are.
    #[must_use]
    pub fn retire(self, on: bool) -> Self {
        self.switched(|switches| switches.retire = on)
    }

    /// Whether to try early the quiet moves that last refuted at the same ply.
    #[must_use]
    pub fn killers(self, on: bool) -> Self {
        self.switched(|switches| switches.killers = on)
    }

    /// Whether to sort quiet moves by how often they have refuted.
    #[must_use]
    pub fn history(self, on: bool) -> Self {
        self.switched(|switches| switches.history = on)
    }

    /// Whether a line ends as a draw at a position's second occurrence, rather than its third.
    #[must_use]
    pub fn repetition(self, on: bool) -> Self {
        self.switched(|switches| switches.repetition = on)
    }

    /// Whether to search each depth in turn. It does anyway unless depth is the only limit.
    #[must_use]
    pub fn deepening(self, on: bool) -> Self {
        self.switched(|switches| switches.deepening = on)
    }

    /// Whether to follow noisy moves past the horizon.
    #[must_use]
    pub fn quiescence(self, on: bool) -> Self {
        self.switched(|switches| switches.quiescence = on)
    }

    /// Whether [`pvs`](Self::pvs) starts with a narrow window.
    #[must_use]
    pub fn aspiration(self, on: bool) -> Self {
        self.switched(|switches| switches.aspiration = on)
    }

    /// Has a repetition end a line only where a draw is certain.
    pub(in crate::search) fn certain_of_draws(self) -> Self {
        self.switched(|switches| switches.certain_draws = true)
    }

    pub(in crate::search) fn configured(mut self, spec: &mut Spec) -> Result<Self> {
        let switches = &mut self.switches;
        if self.prunes {
            let rules =
                [("exact", TableRule::Exact), ("loose", TableRule::Loose), ("off", TableRule::Off)];
            switches.table = spec.choice("table", switches.table, &rules)?;
            switches.resort = spec.switch("resort", switches.resort)?;
            switches.retire = spec.switch("retire", switches.retire)?;
            switches.killers = spec.switch("killers", switches.killers)?;
            switches.history = spec.switch("history", switches.history)?;
        }
        switches.repetition = spec.switch("repetition", switches.repetition)?;
        switches.deepening = spec.switch("deepening", switches.deepening)?;
        switches.quiescence = spec.switch("quiescence", switches.quiescence)?;
        Ok(self)
    }
}

impl<G: Game> Strategy<G> for Exact<G> {
    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        let table = if self.prunes { self.switches.table } else { TableRule::Off };
        let switches = Switches { table, ..self.switches };
        self.memory.prepare(run, switches)?;
        let mut kit = Kit::new(run, switches, &self.memory.table, &mut self.memory.ordering);
        let presumes_draws = switches.presumes_draws(run);
        let schedule = Schedule { iterative: switches.deepening, exhaustive: true, presumes_draws };
        run.deepen_by(schedule, |depth, guess| {
            (self.algorithm)(&mut kit, depth, guess);
            // Part of a first iteration is better than nothing. Part of a later one is not exact.
            kit.take_line(depth).filter(|_| !run.stopped() || depth == Depth(1))
        });
        Ok(())
    }

    fn reset(&mut self) {
        self.memory.forget();
    }

    fn promise(&self) -> Option<Promise> {
        let Switches { quiescence, repetition, table, .. } = self.switches;
        (!self.prunes || table != TableRule::Loose).then_some(Promise { quiescence, repetition })
    }
}
