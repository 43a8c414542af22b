//! Iterative deepening, and the search for several lines, for any depth-first strategy.

use crate::fitness::Score;
use crate::rules::Game;
use crate::search::{Depth, Limits, Line, Run, Stop};

/// On a clock, a move that keeps changing gets more time, and a steady one less. By the number of
/// iterations for which it has stood.
const PATIENCE: [f64; 7] = [0.35, 0.2, 0.12, 0.06, 0.02, 0.0, -0.04];

/// How a strategy wants to be deepened.
#[derive(Clone, Copy)]
pub(in crate::search) struct Schedule {
    /// If not, and depth is the only limit, that depth is searched at once.
    pub(in crate::search) iterative: bool,
    /// Whether an iteration is full width, so that what it proves is the best there is.
    pub(in crate::search) exhaustive: bool,
    /// Whether it may score as a draw a position that the game would play on from. If so, reaching
    /// the end of every line proves only the widest win or loss.
    pub(in crate::search) presumes_draws: bool,
}

impl<G: Game> Run<'_, G> {
    /// Calls `search` for depth 1, 2 and so on, and publishes each iteration that finishes.
    ///
    /// `search` gives the best line from the root among the moves that the run
    /// [allows](Self::allows). It is called again at each depth if more lines were asked for.
    /// Deepening ends at a limit, when a win or loss is proved within the depth searched, or at the
    /// game's [`plies_left`](Game::plies_left).
    pub fn deepen(&self, mut search: impl FnMut(Depth) -> Line<G::Move>) {
        let presumes_draws = self.has_live_history();
        let schedule = Schedule { iterative: true, exhaustive: true, presumes_draws };
        self.deepen_by(schedule, |depth, _| {
            // A user's search need not score its leaves through `leaf`, so assume that it guessed.
            if self.root().state().plies_left().is_none_or(|left| left > depth.plies()) {
                self.doubt();
            }
            self.count_pass();
            Some(search(depth)).filter(|_| !self.stopped())
        });
    }

    /// As `deepen`, with the last iteration's score as a guess. A stopped `search` may still give
    /// a line that improves on the last iteration's.
    pub(in crate::search) fn deepen_by(
        &self,
        schedule: Schedule,
        mut search: impl FnMut(Depth, Score) -> Option<Line<G::Move>>,
    ) {
        let limits = self.limits();
        let last = self.horizon();
        let at_once = !schedule.iterative
            && limits == Limits { depth: Some(last), ..Limits::default() }
            && self.request.control.deadlines().is_none();
        let moves = self.root().state().legal_moves();
        let choices = moves.iter().filter(|&&mv| self.allows_move(mv)).count();
        let (mut previous, mut steady) = (Vec::<Line<G::Move>>::new(), 0);
        for depth in (if at_once { last.0 } else { 1 }..=last.0).map(Depth) {
            self.request.observer.as_ref().inspect(|observer| observer.iteration(depth));
            let guesses = self.guesses();
            let mut lines = Vec::new();
            while lines.len() < choices && self.wants_more(&lines) && !self.stopped() {
                let guess = previous.get(lines.len()).or(lines.last());
                let line = search(depth, guess.map_or(Score::ZERO, |line| line.score));
                let Some(line) = line.filter(|line| !line.moves.is_empty()) else { break };
                self.excluded.borrow_mut().push(line.moves[0]);
                lines.push(line);
            }
            self.excluded.borrow_mut().clear();
            if self.stopped() {
                if !lines.is_empty() && self.wants_one_line() {
                    let finished = if self.is_solved() { depth } else { depth - 1 };
                    self.is_provisional.set(finished == Depth::ZERO);
                    self.publish(finished, lines);
                }
                return;
            }
            self.publish(depth, lines.clone());
            let is_final = lines.iter().all(|line| self.is_final(line.score, depth));
            if schedule.exhaustive && (is_final || self.guesses() == guesses) {
                let is_proved = is_final || !schedule.presumes_draws;
                return self.halt(if is_proved { Stop::Solved } else { Stop::Depth });
            }
            let best = |lines: &[Line<G::Move>]| lines.first().map(|line| line.moves[0]);
            steady = if best(&lines) == best(&previous) { steady + 1 } else { 0 };
            let patience = if choices > 1 { PATIENCE[steady.min(PATIENCE.len() - 1)] } else { 0.0 };
            if depth < last && self.is_overdue(patience) {
                return self.halt(Stop::Time);
            }
            previous = lines;
        }
    }

    fn wants_more(&self, lines: &[Line<G::Move>]) -> bool {
        lines.len() < self.request.lines
            || (self.request.ties && lines.iter().all(|line| line.score == lines[0].score))
    }

    /// Whether no deeper search could change a score that a full-width one found at `depth`.
    pub(in crate::search) fn is_final(&self, score: Score, depth: Depth) -> bool {
        score.win_in().zip(score.margin()).is_some_and(|(plies, margin)| {
            plies.unsigned_abs() <= depth.plies()
                && margin.unsigned_abs() >= self.root().state().widest_margin()
        })
    }
}
