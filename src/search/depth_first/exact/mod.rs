//! The strategies that return minimax's score.

mod switches;

use std::sync::{Mutex, PoisonError};

use plytree::search::depth_first::{alphabeta, minimax, pvs};
use plytree::search::toolkit::{
    Abdada, Hints, Kit, Memory, OrderingTables, Quiescence, Repetition, Schedule, Step, TableRule,
};
use plytree::search::{Depth, IdleKeys, Promise, Run, Strategy};
use plytree::{Error, Game, Result, Spec, Tree, steps};

use self::switches::Switches;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Algorithm {
    Minimax,
    AlphaBeta,
    Pvs,
    Mtdf,
    Sss,
    Dual,
}

/// Minimax, and the algorithms that reach its score with less work.
///
/// With every switch but [`TableRule::Loose`], the score equals minimax's under the same
/// `quiescence` and `repetition`, on any number of [threads](Abdada). `S` is the steps that have
/// been added by [`with`](Self::with).
///
/// ```
/// use plytree::search::{Exact, Request, Strategy};
/// use plytree::{Tree, games::TicTacToe};
///
/// let tree = Tree::new(TicTacToe::default());
/// let request = Request::new().depth(5);
/// let slow = Exact::minimax().search(&tree, &request)?;
/// let fast = Exact::alphabeta().history(false).search(&tree, &request)?;
/// assert_eq!(fast.score, slow.score);
/// assert!(fast.leaves < slow.leaves / 10);
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Exact<G: Game, S = ()> {
    name: &'static str,
    algorithm: Algorithm,
    switches: Switches,
    memory: Memory<G>,
    has_steps: bool,
    steps: S,
    /// The steps as they were added, for a reset.
    new_steps: S,
}

impl<G: Game> Exact<G> {
    fn new(name: &'static str, algorithm: Algorithm) -> Self {
        Self {
            name,
            algorithm,
            switches: Switches::DEFAULT,
            memory: Memory::new(),
            has_steps: false,
            steps: (),
            new_steps: (),
        }
    }

    /// For an algorithm of repeated null-window passes. It probes the table from depth 1, because
    /// each pass builds on all that the earlier passes stored.
    fn in_passes(name: &'static str, algorithm: Algorithm) -> Self {
        Self::new(name, algorithm).table_depth(Depth(1))
    }

    /// Visits every node to the horizon. It heeds only `repetition`, `deepening`, `stride` and
    /// `quiescence`, and refuses to search with steps.
    pub fn minimax() -> Self {
        Self::new("minimax", Algorithm::Minimax).deepening(false)
    }

    /// Fail-soft alpha-beta.
    pub fn alphabeta() -> Self {
        Self::new("alphabeta", Algorithm::AlphaBeta)
    }

    /// Alpha-beta as BishBosh ships it: killers, a loose table and a fixed depth. The loose table
    /// makes it inexact.
    pub fn bishbosh() -> Self {
        let alphabeta = Self::new("bishbosh", Algorithm::AlphaBeta);
        let ordered = alphabeta.killers(true).history(false).threats(false);
        ordered.table(TableRule::Loose).table_depth(Depth(1)).deepening(false)
    }

    /// Principal variation search, with aspiration windows.
    pub fn pvs() -> Self {
        Self::new("pvs", Algorithm::Pvs)
    }

    /// MTD(f): null windows, from an earlier iteration's score.
    pub fn mtdf() -> Self {
        Self::in_passes("mtdf", Algorithm::Mtdf)
    }

    /// SSS*: null windows, from above.
    pub fn sss() -> Self {
        Self::in_passes("sss", Algorithm::Sss)
    }

    /// DUAL*: null windows, from below.
    pub fn dual() -> Self {
        Self::in_passes("dual", Algorithm::Dual)
    }
}

impl<G: Game, S> Exact<G, S> {
    /// Adds a [`Step`], after any steps added earlier. The strategy then promises minimax's score
    /// only if the step [is exact](Step::is_exact).
    #[must_use]
    pub fn with<T: Step<G> + Clone + Send>(self, step: T) -> Exact<G, (S, T)> {
        Exact {
            name: self.name,
            algorithm: self.algorithm,
            switches: self.switches,
            memory: Memory::new(),
            has_steps: true,
            steps: (self.steps, step.clone()),
            new_steps: (self.new_steps, step),
        }
    }

    fn switched(mut self, change: impl FnOnce(&mut Switches)) -> Self {
        change(&mut self.switches);
        self.memory.forget();
        self
    }

    /// When the transposition table may settle a node.
    #[must_use]
    pub fn table(self, rule: TableRule) -> Self {
        self.switched(|switches| switches.table = rule)
    }

    /// The [least depth](plytree::search::toolkit::Settings::table_depth) at which a node is looked
    /// up in the table.
    #[must_use]
    pub fn table_depth(self, depth: Depth) -> Self {
        self.switched(|switches| switches.table_depth = Some(depth))
    }

    /// Whether to try the transposition table's move first.
    #[must_use]
    pub fn resort(self, on: bool) -> Self {
        self.switched(|switches| switches.resort = on)
    }

    /// Whether new table entries may replace those from earlier searches, however deep the old ones
    /// are.
    #[must_use]
    pub fn retire(self, on: bool) -> Self {
        self.switched(|switches| switches.retire = on)
    }

    /// The killer heuristic: whether to try early the quiet moves that last caused a cut-off at the
    /// same ply. By default the static order [decides](plytree::tree::Order::wants_dynamic).
    #[must_use]
    pub fn killers(self, on: bool) -> Self {
        self.switched(|switches| switches.killers = Some(on))
    }

    /// The history heuristic: whether to sort quiet moves by how often they have caused cut-offs.
    /// By default the static order decides.
    #[must_use]
    pub fn history(self, on: bool) -> Self {
        self.switched(|switches| switches.history = Some(on))
    }

    /// Whether to heed the game's hint of [threats](plytree::search::toolkit::Threats), if it
    /// gives one.
    #[must_use]
    pub fn threats(self, on: bool) -> Self {
        self.switched(|switches| switches.threats = on)
    }

    /// When a repeated position ends a line as a draw. Under [`Repetition::Certain`] a score
    /// depends on the root, so reset the strategy before each search.
    #[must_use]
    pub fn draws_at(self, repetition: Repetition) -> Self {
        self.switched(|switches| switches.repetition = repetition)
    }

    /// Whether to use iterative deepening. Turning it off has an effect only when depth is the only
    /// limit.
    #[must_use]
    pub fn deepening(self, on: bool) -> Self {
        self.switched(|switches| switches.deepening = on)
    }

    /// The plies from one iteration to the next. 2 reaches a given depth sooner than 1, and 0 is
    /// taken as 1.
    #[must_use]
    pub fn stride(self, plies: u8) -> Self {
        self.switched(|switches| switches.stride = plies.max(1))
    }

    /// Whether to follow noisy moves past the horizon.
    #[must_use]
    pub fn quiescence(self, on: bool) -> Self {
        self.switched(|switches| switches.quiescence = on)
    }

    /// Whether [`pvs`](Self::pvs) uses aspiration windows.
    #[must_use]
    pub fn aspiration(self, on: bool) -> Self {
        self.switched(|switches| switches.aspiration = on)
    }

    /// Uses this many threads, whatever the request says, so that a comparison or a match can set
    /// thread counts against each other. 0 uses the request's number.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        self.switched(|switches| switches.threads = threads.min(256))
    }

    /// Reads the keys that this algorithm uses, with the present switches as their defaults. A
    /// strategy of yours can call this to accept the keys of the strategy that it is built on.
    ///
    /// # Errors
    /// If a value is not one that its key takes.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        let switches = self.switches.configured(self.algorithm, spec)?;
        Ok(self.switched(|old| *old = switches))
    }

    fn schedule(&self) -> Schedule {
        Schedule::FULL_WIDTH.iterative(self.switches.deepening).stride(self.switches.stride)
    }

    fn traverse_all(&mut self, run: &Run<G>) -> Result<()> {
        if self.has_steps {
            let advice = "minimax takes no steps: add them to alphabeta or pvs";
            return Err(Error::unsupported(advice));
        }
        let schedule = self.schedule();
        let settings = self.switches.settings().table(TableRule::Off);
        let (table, ordering_tables) = self.memory.prepare(run, settings)?;
        let steps = self.switches.quiescence.then(Quiescence::new);
        Kit::new(run, settings, table, ordering_tables, steps, minimax::expand).deepen(schedule);
        Ok(())
    }
}

impl<G: Game, S: Step<G> + Clone + Send> Strategy<G> for Exact<G, S> {
    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        if self.algorithm == Algorithm::Minimax {
            return self.traverse_all(run);
        }
        let schedule = self.schedule();
        let wants_dynamic = run.root().tree().order().wants_dynamic();
        let has_priorities = self.has_steps || self.switches.uses_history(wants_dynamic);
        let settings = self.switches.settings().priorities(has_priorities);
        let (table, ordering_tables) = self.memory.prepare(run, settings)?;

        // Threads can share their work only through a table.
        let (switches, algorithm) = (self.switches, self.algorithm);
        let threads = if switches.table == TableRule::Off { 1 } else { switches.threads(run) };
        let abdada = Abdada::new(run, threads);
        let deepen = |run: &Run<G>, ordering_tables: &OrderingTables<G>, added: &S| {
            let expand = if algorithm == Algorithm::Pvs { pvs::expand } else { alphabeta::expand };
            let steps = steps![switches.steps(algorithm, wants_dynamic), added];
            let kit = Kit::new(run, settings, table, ordering_tables, steps, expand);
            kit.sharing(&abdada).deepen(schedule);
        };

        // Steps need not be `Sync`, so the helpers take turns to clone them.
        let new_steps = Mutex::new(&mut self.new_steps);
        let help = |run: &Run<G>, _| {
            let added = new_steps.lock().unwrap_or_else(PoisonError::into_inner).clone();
            deepen(run, &OrderingTables::new(run.root().state()), &added);
        };
        run.with_helpers(threads, help, || deepen(run, ordering_tables, &self.steps));
        Ok(())
    }

    fn reset(&mut self) {
        self.memory.forget();
        self.steps = self.new_steps.clone();
    }

    /// `history`, `threats` and `repetition` are never reported as idle, so that one spec gives the
    /// textbook's algorithm in every game.
    fn idle_keys(&self, tree: &Tree<G>) -> IdleKeys {
        let Switches { table, deepening, .. } = self.switches;
        let has_noisy_moves = Hints::of(tree.state()).noisy_moves;
        IdleKeys::new()
            .unless(
                table != TableRule::Off,
                &["table-depth", "retire", "resort", "threads"],
                "a table",
            )
            .unless(deepening, &["aspiration"], "deepening=on")
            .unless(has_noisy_moves, &["quiescence"], "a game that gives noisy_moves")
    }

    fn varies(&self) -> Option<&str> {
        self.has_steps.then_some(self.name)
    }

    fn promise(&self) -> Option<Promise> {
        let Switches { table, repetition, quiescence, .. } = self.switches;
        let is_loose = self.algorithm != Algorithm::Minimax && table == TableRule::Loose;
        if is_loose || repetition == Repetition::Certain || !self.steps.is_exact() {
            return None;
        }
        let mut promise = Promise::MINIMAX;
        promise.quiescence = quiescence;
        promise.repetition = repetition == Repetition::Second;
        Some(promise)
    }
}
