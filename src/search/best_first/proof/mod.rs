//! Depth-first proof-number search (Allis 1994; Nagai 2002).
//!
//! A node's proof number is the fewest leaves that must be won to prove a win there. Its disproof
//! number is the fewest that would refute the win. The search always works on the leaf that counts
//! toward both. Thresholds let it stay in a subtree until another subtree has become cheaper.
//!
//! Only the current path is held open. Every other node's numbers are in a transposition table.
//!
//! One search answers yes or no, so a margin takes several: can the winner win by more?

mod answer;
mod leaves;
mod memory;
mod prover;
mod question;
mod standing;
mod step;
mod survey;
mod table;

use plytree::search::toolkit::{Hints, UtilityScale};
use plytree::search::{Depth, IdleKeys, Line, Run, Stop, Strategy};
use plytree::{Game, Result, Side, Spec, Tree};

use self::answer::Verdict;
use self::memory::Memory;
use self::prover::Prover;
use self::standing::Goal;
pub use self::step::{Numbers, ProofStep};

/// Proof-number search. It proves a win within the depth limit, or else a loss. If it proves
/// neither, the score is zero.
///
/// It uses no fitness. The distance is that of the proof it found, which need not be the shortest.
/// It stops when the search for one proof has far outgrown the table.
///
/// # Repetitions
///
/// A refutation that depends on a repetition is stored under its path, and everything else under
/// its position. A proof never depends on a draw, so it holds wherever the depth and the move clock
/// leave time for it.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct ProofNumber<S = ()> {
    margin: bool,
    transpositions: bool,
    threats: bool,
    has_steps: bool,
    steps: S,
}

impl Default for ProofNumber {
    fn default() -> Self {
        Self::new()
    }
}

impl ProofNumber {
    /// The strategy, playing for the widest margin.
    pub fn new() -> Self {
        Self { margin: true, transpositions: true, threats: true, has_steps: false, steps: () }
    }
}

impl<S> ProofNumber<S> {
    /// Adds a [`ProofStep`], after any steps added earlier.
    #[must_use]
    pub fn with<T>(self, step: T) -> ProofNumber<(S, T)> {
        let Self { margin, transpositions, threats, steps, .. } = self;
        ProofNumber { margin, transpositions, threats, has_steps: true, steps: (steps, step) }
    }

    /// Whether to play for the margin of a win. If off, the search asks only who wins, and reports
    /// no margin.
    #[must_use]
    pub fn margin(self, on: bool) -> Self {
        Self { margin: on, ..self }
    }

    /// Whether to reuse a position's result when another path reaches it, where that is sound.
    #[must_use]
    pub fn transpositions(self, on: bool) -> Self {
        Self { transpositions: on, ..self }
    }

    /// Whether to skip the moves that the game's [threats](Game::threats) rule out.
    #[must_use]
    pub fn threats(self, on: bool) -> Self {
        Self { threats: on, ..self }
    }

    /// Reads the keys `margin`, `transpositions` and `threats`.
    ///
    /// # Errors
    /// If a value is neither on nor off.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        let margin = spec.switch("margin", self.margin)?;
        let transpositions = spec.switch("transpositions", self.transpositions)?;
        let threats = spec.switch("threats", self.threats)?;
        Ok(Self { margin, transpositions, threats, ..self })
    }
}

impl<G: Game, S: ProofStep<G> + Clone + Send> Strategy<G> for ProofNumber<S> {
    fn idle_keys(&self, tree: &Tree<G>) -> IdleKeys {
        let state = tree.state();
        IdleKeys::new()
            .unless(state.widest_margin() > 0, &["margin"], "a game that keeps count")
            .unless(Hints::of(state).threats, &["threats"], "a game that gives threats")
            .unless(self.has_steps, IdleKeys::FITNESS, "a search that uses a fitness")
    }

    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        run.annotate_only();
        let utility_scale = UtilityScale::new(run.root(), self.margin);
        let mut prover = Prover {
            run,
            steps: &self.steps.clone(),
            utility_scale,
            heeds_threats: self.threats,
            memory: Memory::new(run.table_bytes(), run.horizon(), self.transpositions),
            answered: Vec::new(),
        };
        let conclusions = conclude_each(&mut prover);

        let is_solved = conclusions.iter().all(|it| it.is_certain) && !run.stopped();
        let best = &conclusions[0].line;
        let depth = if best.score.is_proven() || run.stopped() {
            Depth::saturating(best.moves.len() as u32)
        } else {
            run.horizon()
        };
        run.halt(if is_solved { Stop::Solved } else { Stop::Depth });
        run.vouch_for_margin(is_solved && self.margin);
        let reported = |Conclusion { line, .. }: Conclusion<G::Move>| {
            Line::new(
                if is_solved { line.score } else { utility_scale.hedged(line.score) },
                line.moves,
            )
        };
        run.publish(depth, conclusions.into_iter().map(reported).collect());
        Ok(())
    }
}

/// The best line, then the best without its move, and so on for as many as are wanted.
fn conclude_each<G: Game>(prover: &mut Prover<G, impl ProofStep<G>>) -> Vec<Conclusion<G::Move>> {
    let run = prover.run;
    let mut conclusions = vec![conclude(prover)];
    if run.lines_wanted() == 1 {
        return conclusions;
    }
    let choices = run.root().moves().iter().filter(|&&mv| run.allows_move(mv)).count();
    while conclusions.len() < choices.min(run.lines_wanted()) {
        prover.answered.extend(conclusions.last().and_then(|it| it.line.moves.first()));
        let next = conclude(prover);
        if run.stopped() {
            break;
        }
        conclusions.push(next);
    }
    conclusions
}

struct Conclusion<M> {
    line: Line<M>,
    /// Whether the line's score is the game's value.
    is_certain: bool,
}

/// Asks whether the mover wins, then whether it loses, and then by how much.
fn conclude<G: Game>(prover: &mut Prover<G, impl ProofStep<G>>) -> Conclusion<G::Move> {
    let mover = prover.run.root().turn();
    let win = prover.ask(Goal { attacker: mover, margin: 0 });
    match win.verdict {
        Verdict::Proved => return widen(prover, mover, win.line),
        Verdict::Stopped => return Conclusion { line: win.line, is_certain: false },
        Verdict::Refuted | Verdict::OutOfReach => {}
    }
    let loss = prover.ask(Goal { attacker: !mover, margin: 0 });
    if loss.verdict == Verdict::Proved {
        return widen(prover, !mover, loss.line);
    }
    let is_drawn = win.verdict == Verdict::Refuted && loss.verdict == Verdict::Refuted;
    Conclusion { line: loss.line, is_certain: is_drawn }
}

/// Finds the margin of a proven `line`, by asking for more in steps that double while they succeed.
fn widen<G: Game>(
    prover: &mut Prover<G, impl ProofStep<G>>,
    attacker: Side,
    mut line: Line<G::Move>,
) -> Conclusion<G::Move> {
    let margin_of = |line: &Line<G::Move>| line.score.margin().map_or(0, i32::unsigned_abs);
    let run = prover.run;
    let mut most = prover.utility_scale.widest_margin();
    let mut step = 1;
    let mut is_certain = true;
    let mut defence = None;
    while margin_of(&line) < most && !run.stopped() {
        let margin = most.min(margin_of(&line) + step);
        let answer = prover.ask(Goal { attacker, margin });
        match answer.verdict {
            Verdict::Proved => {
                line = answer.line;
                step *= 2;
            }
            Verdict::Refuted | Verdict::OutOfReach => {
                most = margin - 1;
                step = 1;
                is_certain = answer.verdict == Verdict::Refuted;
                defence = Some(answer.line.moves);
            }
            Verdict::Stopped => return Conclusion { line, is_certain: false },
        }
    }
    // A proof shows the winner's best move. The loser's best move is the one that refutes a wider
    // margin.
    let is_losing = attacker != run.root().turn();
    if let Some(moves) = defence.filter(|it| is_losing && !line.moves.starts_with(it)) {
        line.moves = moves;
    }
    Conclusion { line, is_certain }
}
