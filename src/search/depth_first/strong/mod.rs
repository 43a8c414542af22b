//! Selective search: principal variation search that spends its depth where it is likely to matter.
//!
//! It is PVS and the list of steps in `our_steps`. Each step has a file of its own.

mod checks;
mod constants;
mod exchanges;
mod futility;
mod hindsight;
mod idle;
mod iir;
mod inserted;
mod late_moves;
mod mate_distance;
mod null_move;
mod reductions;
mod reverse_futility;
mod singular;
mod technique;
mod verification;

use std::sync::{Mutex, PoisonError};

use plytree::search::depth_first::pvs;
use plytree::search::toolkit::{
    ByCounterMove, ByKillers, ByTable, Hints, Kit, Memory, OrderingTables, Quiescence, Schedule,
    Settings, Step, TableCutoffs, TableRule,
};
use plytree::search::{IdleKeys, Run, Strategy};
use plytree::{Error, Game, Hash, Result, Spec, Tree, steps};

pub use self::checks::CheckExtension;
use self::constants::Constants;
pub use self::exchanges::ExchangePruning;
pub use self::futility::Futility;
pub use self::hindsight::Hindsight;
pub use self::iir::InternalIterativeReduction;
use self::inserted::{Inserted, Insertions, at};
pub use self::late_moves::LateMovePruning;
pub use self::mate_distance::MateDistance;
pub use self::null_move::NullMove;
pub use self::reductions::LateMoveReductions;
pub use self::reverse_futility::ReverseFutility;
pub use self::singular::SingularExtension;
pub use self::technique::Technique;
use self::technique::Techniques;
pub use self::verification::Verification;

/// The names of `our_steps`, in their order.
const STEP_NAMES: [&str; 19] = [
    "Aspiration",
    "Quiescence",
    "MateDistance",
    "TableCutoffs",
    "InternalIterativeReduction",
    "Hindsight",
    "ReverseFutility",
    "NullMove",
    "ByTable",
    "ByKillers",
    "ByCounterMove",
    "ByHistory",
    "LateMovePruning",
    "Futility",
    "ExchangePruning",
    "CheckExtension",
    "SingularExtension",
    "LateMoveReductions",
    "Verification",
];

/// The steps that are switched on and that the game can support, with the user's among them.
fn our_steps<G: Game>(
    techniques: Techniques,
    constants: Constants,
    hints: Hints,
    inserted: &impl Insertions<G>,
) -> impl Step<G> {
    let on = |technique| techniques.has(technique);
    let delta = (on(Technique::Delta) && hints.exchange_values).then_some(constants.delta);
    let quiescence = Quiescence::new().evasions(true).see(on(Technique::See)).delta(delta);
    let history = constants.history.continuations(on(Technique::Continuations));
    steps![
        // 1. Bet on the root's score.
        at(inserted, constants.aspiration, on(Technique::Aspiration)),
        // 2. At the horizon, let the exchanges finish.
        at(inserted, quiescence, on(Technique::Quiescence)),
        // 3. Cut a node off without trying a move, if it is good enough as it stands.
        at(inserted, MateDistance, true),
        at(inserted, TableCutoffs::selective(), true),
        at(inserted, constants.iir, on(Technique::InternalIterativeReduction)),
        at(inserted, Hindsight, on(Technique::Hindsight)),
        at(inserted, constants.reverse_futility, on(Technique::Futility) && hints.checks),
        at(inserted, constants.null_move, on(Technique::NullMove)),
        // 4. Try first what has refuted before.
        at(inserted, ByTable, true),
        at(inserted, ByKillers, on(Technique::Killers)),
        at(inserted, ByCounterMove, on(Technique::Counters)),
        at(inserted, history, on(Technique::History)),
        // 5. Skip hopeless moves.
        at(inserted, constants.late_moves, on(Technique::LateMoves) && hints.noisy_moves),
        at(inserted, constants.futility, on(Technique::Futility) && hints.noisy_moves),
        at(inserted, constants.exchanges, on(Technique::See)),
        // 6. Search forcing moves more deeply, and late ones less.
        at(inserted, constants.checks, on(Technique::Checks)),
        at(inserted, constants.singular, on(Technique::Singular)),
        at(inserted, constants.reductions, on(Technique::Reductions)),
        // 7. After each iteration, look for what the pruning hid.
        at(inserted, constants.verification, true),
    ]
}

/// Selective search: the strongest player here, and not exact. Extra threads search the same tree
/// and share what they find through the transposition table (lazy SMP).
///
/// A technique switches itself off if it needs a hint that the game does not give. Under a
/// [fixed](plytree::tree::Fixed) order, killers, counter-moves and history are off too, unless a
/// key asks for them. `S` is the steps added by [`with`](Self::with), and `I` is the steps inserted
/// [`before`](Self::before) a built-in step.
///
/// ```
/// use plytree::search::{Request, Strategy, Strong, depth_first::NullMove};
/// use plytree::{Tree, games::Chess};
///
/// // Our null move, with one constant changed, in place of the usual one.
/// let cautious = NullMove::new().configured(&mut "null:null-plies=2".parse()?)?;
/// let mut strong = Strong::new().replace("NullMove", cautious)?;
/// let tree = Tree::new(Chess::default()).play_line("f3 e5 g4")?;
/// assert_eq!(strong.search(&tree, &Request::new().depth(4))?.score.win_in(), Some(1));
/// # Ok::<(), plytree::Error>(())
/// ```
///
/// # Keys
///
/// Below, *d* is the depth left. Margins are in hundredths of a display unit, and were chosen for
/// chess. Ten of the constants were set by `tune`. A fitness is *improving* if it is better than
/// two plies ago.
///
/// | Switch | Technique | Constants |
/// |---|---|---|
/// | `aspiration` | start each iteration with a narrow window | from `aspiration-depth`, it reaches `aspiration-margin` either way, and `aspiration-growth`% as far after each failure |
/// | `quiescence` | follow noisy moves, and evasions, past the horizon | |
/// | `delta` | in quiescence, skip moves that cannot reach alpha; it needs `see` | a move may gain `delta-margin` beyond its exchange |
/// | `iir` | search less deeply where the table has no move | from `iir-depth`, by `iir-plies` |
/// | `hindsight` | prune by the table's score, where its bound corrects the fitness | |
/// | `futility` | cut off a node whose fitness is far above beta | up to `rfp-depth`, by `rfp-base` + `rfp-per-ply` × *d*, less `rfp-improving` if improving |
/// | | and skip quiet moves where it is far below alpha | up to `futility-depth`, by `futility-base` + `futility-per-ply` × *d* |
/// | `null` | cut off where even handing over the turn reaches beta | from `null-depth`; shallower by `null-plies` + *d* / `null-divisor`, and a ply for each `null-lead` over beta, up to `null-lead-plies` |
/// | `killers`, `counters` | try early the quiet moves that last refuted at this ply, and after this move | |
/// | `history` | sort quiet moves by how often they have refuted | a refutation earns `history-base` + `history-per-ply` × *d*, up to `history-most` |
/// | `continuations` | add to that how often they have refuted after each of the last two moves; it needs `history` | |
/// | `lmp` | skip the last quiet moves | after `lmp-base` + `lmp-growth`% of *d*² moves, or `lmp-worsening`% of that if not improving |
/// | `see` | skip moves that lose their exchange, in quiescence too | up to `see-depth`, if they lose more than `see-per-ply` × *d* |
/// | `checks` | search deeper after a check | by `checks-plies` |
/// | `singular` | search the table's move a ply deeper if a half-depth search finds no other near it; cut off if it finds a second that reaches beta | from `singular-depth`; near is within `singular-per-ply` × *d* |
/// | `lmr` | search late quiet moves less deeply | from `lmr-depth`, after `lmr-moves`. In 256ths of a ply: `lmr-base` + `lmr-growth` × log₂ *d* × log₂ of the move's number; less `lmr-principal` on the principal variation, more `lmr-worsening` if not improving, and up to `lmr-history` either way by each of its history scores |
///
/// # Hidden wins
///
/// Pruning can hide a win. So in one iteration of every `verify-period`, a full-width search looks
/// for a win, to the iteration's depth divided by `verify-divisor`. A win or loss within
/// `verify-plies` is checked at full width to be the quickest, which ends the search. A more
/// distant result is checked only to the iteration's depth divided by `verify-far-divisor`, so its
/// distance is an upper bound that deepening may improve.
pub struct Strong<G: Game, S = (), I = ()> {
    techniques: Techniques,
    constants: Constants,
    /// 0 leaves it to the request.
    threads: usize,
    memory: Memory<G>,
    hints: Option<KnownHints>,
    has_steps: bool,
    steps: (I, S),
    /// The steps as they were added, for a reset and for helper threads.
    new_steps: (I, S),
}

#[derive(Clone, Copy)]
struct KnownHints {
    /// The hash of the starting position of the game that the hints describe.
    start: Hash,
    hints: Hints,
}

impl<G: Game> Default for Strong<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Strong<G> {
    /// With every technique on.
    pub fn new() -> Self {
        Self {
            techniques: Techniques::ALL,
            constants: Constants::new(),
            threads: 0,
            memory: Memory::new(),
            hints: None,
            has_steps: false,
            steps: ((), ()),
            new_steps: ((), ()),
        }
    }
}

impl<G: Game, S: Clone, I: Clone> Strong<G, S, I> {
    /// The names of the built-in steps, in the order in which they are called. Each is the name of
    /// the step's type.
    pub fn step_names(&self) -> &'static [&'static str] {
        &STEP_NAMES
    }

    /// Adds a [`Step`], after all the others. It never sees a node that an earlier step cuts off.
    #[must_use]
    pub fn with<T: Step<G> + Clone + Send>(self, step: T) -> Strong<G, (S, T), I> {
        self.with_steps(|(inserted, added)| (inserted, (added, step)))
    }

    /// Puts a [`Step`] just before the built-in step of that [name](Self::step_names), even if the
    /// built-in step is switched off.
    ///
    /// # Errors
    /// If no built-in step has that name.
    pub fn before<T: Step<G> + Clone + Send>(
        self,
        name: &str,
        step: T,
    ) -> Result<Strong<G, S, Inserted<I, T>>> {
        self.insert(name, step, false)
    }

    /// Puts a [`Step`] in the place of the built-in step of that [name](Self::step_names).
    ///
    /// # Errors
    /// If no built-in step has that name.
    pub fn replace<T: Step<G> + Clone + Send>(
        self,
        name: &str,
        step: T,
    ) -> Result<Strong<G, S, Inserted<I, T>>> {
        self.insert(name, step, true)
    }

    fn insert<T: Clone>(
        self,
        name: &str,
        step: T,
        replaces: bool,
    ) -> Result<Strong<G, S, Inserted<I, T>>> {
        if !STEP_NAMES.contains(&name) {
            let names = STEP_NAMES.join(", ");
            return Err(Error::new(format!("strong has no step {name:?}: its steps are {names}")));
        }
        let place = name.to_owned();
        Ok(self.with_steps(|(earlier, added)| (Inserted { earlier, step, place, replaces }, added)))
    }

    fn with_steps<J: Clone, T: Clone>(
        self,
        change: impl FnOnce((I, S)) -> (J, T),
    ) -> Strong<G, T, J> {
        let new_steps = change(self.new_steps);
        Strong {
            techniques: self.techniques,
            constants: self.constants,
            threads: self.threads,
            memory: Memory::new(),
            hints: self.hints,
            has_steps: true,
            steps: new_steps.clone(),
            new_steps,
        }
    }

    /// Switches a technique off.
    #[must_use]
    pub fn without(self, technique: Technique) -> Self {
        Self { techniques: self.techniques.with(technique, false), ..self }
    }

    /// Uses this many threads, whatever the request says, so that a match can compare thread
    /// counts. 0 uses the request's number.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: threads.min(256), ..self }
    }

    /// Reads every key of `strong`, with the present settings as their defaults.
    ///
    /// # Errors
    /// If a value is not one that its key takes.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        Ok(Self {
            threads: spec.number("threads", self.threads, 0..=256)?,
            techniques: self.techniques.configured(spec)?,
            constants: self.constants.configured(spec)?,
            ..self
        })
    }

    fn hints(&mut self, start: &G) -> Hints {
        if let Some(known) = self.hints.filter(|known| known.start == start.hash()) {
            return known.hints;
        }
        let hints = Hints::of(start);
        self.hints = Some(KnownHints { start: start.hash(), hints });
        hints
    }
}

impl<G: Game, S: Step<G> + Clone + Send, I: Insertions<G>> Strategy<G> for Strong<G, S, I> {
    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        let hints = self.hints(run.root().tree().history().start());
        let techniques = self.techniques.under(run.root().tree().order());
        let constants = self.constants;
        let settings = Settings::new().table(TableRule::Loose).exact_leaves(false);
        let (table, ordering_tables) = self.memory.prepare(run, settings)?;
        let deepen =
            |run: &Run<G>, ordering_tables: &OrderingTables<G>, (inserted, added): &(I, S)| {
                let steps = steps![our_steps(techniques, constants, hints, inserted), added];
                Kit::new(run, settings, table, ordering_tables, steps, pvs::expand)
                    .deepen(Schedule::SELECTIVE);
            };

        // Steps need not be `Sync`, so the helpers take turns to clone them.
        let new_steps = Mutex::new(&mut self.new_steps);
        let help = |run: &Run<G>, _| {
            let added = new_steps.lock().unwrap_or_else(PoisonError::into_inner).clone();
            deepen(run, &OrderingTables::new(run.root().state()), &added);
        };
        let threads = if self.threads > 0 { self.threads } else { run.threads() };
        run.with_helpers(threads, help, || deepen(run, ordering_tables, &self.steps));
        Ok(())
    }

    fn reset(&mut self) {
        self.memory.forget();
        self.steps = self.new_steps.clone();
    }

    fn idle_keys(&self, tree: &Tree<G>) -> IdleKeys {
        // An added step may read the keys of the technique whose place it takes.
        if self.has_steps {
            IdleKeys::new()
        } else {
            idle::idle_keys(self.techniques, self.constants, tree)
        }
    }

    fn varies(&self) -> Option<&str> {
        self.has_steps.then_some("strong")
    }
}
