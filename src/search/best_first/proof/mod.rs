//! Depth-first proof-number search (Allis 1994; Nagai 2002).
//!
//! A node's proof number is the fewest leaves that must be won to prove it won, and its disproof
//! number the fewest to refute that. The search always works on the leaf that counts toward both.
//! Thresholds let it stay in a subtree until another has become the cheaper one.
//!
//! One search answers yes or no, so a margin takes several: can the winner win by more?

mod question;
mod step;

use plytree::search::toolkit::Stakes;
use plytree::search::{Depth, Line, Run, Stop, Strategy};
use plytree::{Game, Result, Side, Spec};

use self::question::{Goal, Verdict, ask};
pub use self::step::{Numbers, ProofStep};

/// Proves a win within the depth limit, or else a loss; failing both, the score is zero.
///
/// It uses no fitness. The distance is that of the proof it found, which need not be the shortest.
/// It stops when its annex is full, and gives one line only.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct ProofNumber<S = ()> {
    margin: bool,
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
        Self { margin: true, steps: () }
    }
}

impl<S> ProofNumber<S> {
    /// Adds a [`ProofStep`], after those that it has.
    #[must_use]
    pub fn with<T>(self, step: T) -> ProofNumber<(S, T)> {
        ProofNumber { margin: self.margin, steps: (self.steps, step) }
    }

    /// Whether the margin matters. Off, it asks only who wins, and reports no margin.
    #[must_use]
    pub fn margin(self, on: bool) -> Self {
        Self { margin: on, ..self }
    }

    /// Reads the key `margin`.
    ///
    /// # Errors
    /// If it is neither on nor off.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        let margin = spec.switch("margin", self.margin)?;
        Ok(self.margin(margin))
    }
}

impl<G: Game, S: ProofStep<G> + Clone + Send> Strategy<G> for ProofNumber<S> {
    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        let stakes = Stakes::new(run.root(), self.margin);
        let Conclusion { line, is_certain } = conclude(run, &self.steps.clone(), stakes);
        let Line { score, moves, .. } = line;
        let is_solved = is_certain && !run.stopped();
        let depth = if score.is_proven() || run.stopped() {
            Depth::saturating(moves.len() as u32)
        } else {
            run.horizon()
        };
        run.halt(if is_solved { Stop::Solved } else { Stop::Depth });
        run.vouch_for_margin(is_solved && self.margin);
        let score = if is_solved { score } else { stakes.hedged(score) };
        run.publish(depth, vec![Line::new(score, moves)]);
        Ok(())
    }
}

struct Conclusion<M> {
    line: Line<M>,
    /// Whether the line's score is the game's value.
    is_certain: bool,
}

/// Asks whether the mover wins, then whether it loses, and then by how much.
fn conclude<G: Game>(
    run: &Run<G>,
    steps: &impl ProofStep<G>,
    stakes: Stakes,
) -> Conclusion<G::Move> {
    let mover = run.root().turn();
    let win = ask(run, steps, stakes, Goal { attacker: mover, margin: 0 });
    match win.verdict {
        Verdict::Proved => return widen(run, steps, stakes, mover, win.line),
        Verdict::Stopped => return Conclusion { line: win.line, is_certain: false },
        Verdict::Refuted | Verdict::OutOfReach => {}
    }
    let loss = ask(run, steps, stakes, Goal { attacker: !mover, margin: 0 });
    if loss.verdict == Verdict::Proved {
        return widen(run, steps, stakes, !mover, loss.line);
    }
    let is_drawn = win.verdict == Verdict::Refuted && loss.verdict == Verdict::Refuted;
    Conclusion { line: loss.line, is_certain: is_drawn }
}

/// Finds the margin of a proven `line`, by asking for more in steps that double while they succeed.
fn widen<G: Game>(
    run: &Run<G>,
    steps: &impl ProofStep<G>,
    stakes: Stakes,
    attacker: Side,
    mut line: Line<G::Move>,
) -> Conclusion<G::Move> {
    let margin_of = |line: &Line<G::Move>| line.score.margin().map_or(0, i32::unsigned_abs);
    let mut most = stakes.widest_margin();
    let mut step = 1;
    let mut is_certain = true;
    let mut defence = None;
    while margin_of(&line) < most && !run.stopped() {
        let margin = most.min(margin_of(&line) + step);
        let answer = ask(run, steps, stakes, Goal { attacker, margin });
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
    // A proof shows the winner's best move. The loser's is the one that refutes a wider margin.
    let is_losing = attacker != run.root().turn();
    if let Some(moves) = defence.filter(|it| is_losing && !line.moves.starts_with(it)) {
        line.moves = moves;
    }
    Conclusion { line, is_certain }
}
