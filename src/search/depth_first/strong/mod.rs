//! Selective search: principal variation search that spends its depth where it is likely to matter.
//!
//! This file drives the iterations and the threads. `selective` holds the search itself, and
//! `pruning` each guess that it makes. `hints` finds which guesses the game can support.

mod hints;
mod pruning;
mod selective;

use self::hints::Hints;
use self::pruning::Pruning;
use crate::fitness::{Score, Window};
use crate::rules::{Game, Hash};
use crate::search::depth_first::{alphabeta, pvs};
use crate::search::toolkit::deepening::Schedule;
use crate::search::toolkit::kit::{Kit, Memory, Switches};
use crate::search::toolkit::ordering::Ordering;
use crate::search::toolkit::table::Table;
use crate::search::{Depth, Line, Run, Stop, Strategy, TableRule};
use crate::{Result, Spec};

/// A part of [`Strong`] that can be switched off.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Technique {
    /// Follow noisy moves past the horizon.
    Quiescence,
    /// Skip moves that lose their exchange, in quiescence and near the horizon.
    See,
    /// Cut off where even handing over the turn reaches beta.
    NullMove,
    /// Search late quiet moves less deeply, unless they then surprise.
    Reductions,
    /// Near the horizon, trust a fitness that is far outside the window.
    Futility,
    /// Near the horizon, skip the last quiet moves.
    LateMoves,
    /// Search a ply deeper after a check.
    Checks,
    /// Try early the quiet moves that last refuted at the same ply.
    Killers,
    /// Try early the quiet move that last refuted the opponent's move.
    Counters,
    /// Sort quiet moves by how often they have refuted.
    History,
    /// Start each iteration with a narrow window.
    Aspiration,
    /// In quiescence, skip moves whose exchange cannot lift the fitness to alpha.
    Delta,
    /// Search a ply less deeply where the table has no move.
    Unhinted,
    /// Prune by the table's score, where its bound corrects the fitness.
    Hindsight,
}

const KEYS: [(&str, Technique); 14] = [
    ("quiescence", Technique::Quiescence),
    ("see", Technique::See),
    ("null", Technique::NullMove),
    ("lmr", Technique::Reductions),
    ("futility", Technique::Futility),
    ("lmp", Technique::LateMoves),
    ("checks", Technique::Checks),
    ("killers", Technique::Killers),
    ("counters", Technique::Counters),
    ("history", Technique::History),
    ("aspiration", Technique::Aspiration),
    ("delta", Technique::Delta),
    ("iir", Technique::Unhinted),
    ("hindsight", Technique::Hindsight),
];

/// A set of techniques.
#[derive(Clone, Copy)]
struct Techniques(u32);

impl Techniques {
    #[inline(always)]
    fn has(self, technique: Technique) -> bool {
        self.0 >> technique as u32 & 1 == 1
    }
}

/// A win this near is cheap to check at full width.
const LONGEST_CHECKED_WIN: u32 = 9;
const WINS: Window = Window { alpha: Score::MAX_HEURISTIC, beta: Score::INFINITY };

/// The strongest player here, and not exact. Further threads search the same tree and share what
/// they find through the table (lazy SMP).
///
/// A technique that needs a hint which the game does not give switches itself off.
pub struct Strong<G: Game> {
    techniques: Techniques,
    threads: Option<usize>,
    memory: Memory<G>,
    /// The hints of the game that starts at this position.
    hints: Option<(Hash, Hints)>,
}

impl<G: Game> Default for Strong<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Strong<G> {
    /// With every technique on.
    pub fn new() -> Self {
        Self { techniques: Techniques(u32::MAX), threads: None, memory: Memory::new(), hints: None }
    }

    /// Switches a technique off.
    #[must_use]
    pub fn without(mut self, technique: Technique) -> Self {
        self.techniques.0 &= !(1 << technique as u32);
        self
    }

    /// Uses this many threads, whatever the request says, as a match between counts needs. 0 leaves
    /// it to the request.
    #[must_use]
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.min(256)).filter(|&count| count > 0), ..self }
    }

    fn hints(&mut self, start: &G) -> Hints {
        let known = self.hints.filter(|(hash, _)| *hash == start.hash());
        let (_, hints) =
            self.hints.insert(known.unwrap_or_else(|| (start.hash(), Hints::of(start))));
        *hints
    }

    pub(in crate::search) fn configured(self, spec: &mut Spec) -> Result<Self> {
        let strong = self.threads(spec.number("threads", 0, 0..=256)?);
        KEYS.into_iter().try_fold(strong, |strong, (key, technique)| {
            Ok(if spec.switch(key, true)? { strong } else { strong.without(technique) })
        })
    }
}

impl<G: Game> Strategy<G> for Strong<G> {
    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        let techniques = self.techniques;
        self.memory.prepare(run, switches(techniques))?;
        let tree = run.root().tree();
        let hints = self.hints(tree.history().start());
        let pruning = Pruning::new(techniques, hints, tree.evaluator().scale());
        let Memory { table, ordering } = &mut self.memory;
        run.with_helpers(
            self.threads.unwrap_or(run.threads()),
            |run, _| iterate(run, &pruning, table, &mut Ordering::new()),
            || iterate(run, &pruning, table, ordering),
        );
        Ok(())
    }

    fn reset(&mut self) {
        self.memory.forget();
    }
}

fn switches(techniques: Techniques) -> Switches {
    Switches {
        table: TableRule::Loose,
        killers: techniques.has(Technique::Killers),
        history: techniques.has(Technique::History),
        counters: techniques.has(Technique::Counters),
        aspiration: techniques.has(Technique::Aspiration),
        quiescence: techniques.has(Technique::Quiescence),
        see: techniques.has(Technique::See),
        evasions: true,
        ..Switches::EXACT
    }
}

fn iterate<G: Game>(run: &Run<G>, pruning: &Pruning, table: &Table, order: &mut Ordering<G>) {
    let switches = Switches { delta: pruning.delta(), ..switches(pruning.techniques) };
    let mut kit = Kit::new(run, switches, table, order);
    let one_line = run.wants_one_line();
    let schedule = Schedule { iterative: true, exhaustive: false, presumes_draws: true };
    run.deepen_by(schedule, |depth, guess| {
        pvs::aspire(&mut kit, depth, guess, |kit, window| {
            selective::search(kit, pruning, run.root(), depth, window)
        });
        let mut line = kit.take_line(depth)?;
        if !one_line || run.stopped() {
            return Some(line);
        }
        // Pruning can hide a short win at any depth, behind a sacrifice or a zugzwang. A full-width
        // search a quarter as deep costs next to nothing.
        let sweep = Depth(depth.0 / 4);
        if depth.0 % 8 == 4 && sweep.plies() <= LONGEST_CHECKED_WIN && !line.score.is_proven() {
            line = full_width(&mut kit, sweep, WINS, TableRule::Off).unwrap_or(line);
        }
        // It can also hide a quicker end than the one it found. A near end is checked all the way,
        // which solves the position, and a far one to half the depth.
        let near = depth.min(Depth::saturating(LONGEST_CHECKED_WIN));
        if run.is_final(line.score, Depth::MAX) {
            let plies = line.score.win_in().map_or(0, i32::unsigned_abs);
            let reach = match run.is_final(line.score, near) {
                true => Depth::saturating(plies) - if G::ALTERNATES { 2 } else { 1 },
                false => near.min(Depth(depth.0 / 2)),
            };
            let window = if line.score > Score::ZERO { WINS } else { -WINS };
            let quicker = full_width(&mut kit, reach, window, TableRule::Exact);
            line = quicker.filter(|it| run.is_final(it.score, reach)).unwrap_or(line);
            if run.is_final(line.score, near) {
                run.halt(Stop::Solved);
            }
        }
        Some(line)
    });
}

/// The best line by plain alpha-beta, if its score is within `window`.
fn full_width<G: Game>(
    kit: &mut Kit<G>,
    depth: Depth,
    window: Window,
    table: TableRule,
) -> Option<Line<G::Move>> {
    let plain = Switches { table, history: false, ..Switches::EXACT };
    let selective = std::mem::replace(&mut kit.switches, plain);
    let found = depth > Depth::ZERO && window.contains(alphabeta::pass(kit, depth, window));
    kit.switches = selective;
    kit.take_line(depth).filter(|_| found && !kit.run.stopped())
}
