//! Iterative deepening, and the search for several lines, for any depth-first strategy.

use super::guesses::Guesses;
use crate::fitness::Score;
use crate::rules::Game;
use crate::search::{Depth, Limits, Line, Run, Stop};

/// Time management: a best move that keeps changing gets more time, and a steady one less. Indexed
/// by the number of iterations for which the best move has not changed.
const PATIENCE: [f64; 7] = [0.35, 0.2, 0.12, 0.06, 0.02, 0.0, -0.04];

/// How a strategy runs iterative deepening.
///
/// ```
/// use plytree::search::{Depth, Line, Request, Run, toolkit::Schedule};
/// use plytree::{Tree, games::ConnectFour};
///
/// let tree = Tree::new(ConnectFour::default());
/// let request = Request::new().depth(3);
/// let run = Run::new(&tree, &request)?;
/// let mut depths = Vec::new();
/// run.deepen_by(Schedule::SELECTIVE, |depth, guess| {
///     depths.push(depth);
///     Some(Line::new(guess, vec![run.root().moves()[0]]))
/// });
/// assert_eq!(depths, [1, 2, 3].map(Depth));
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[doc(alias = "iterative deepening")]
pub struct Schedule {
    pub(super) is_full_width: bool,
    is_iterative: bool,
    stride: u8,
    pub(super) presumes_draws: bool,
}

impl Schedule {
    /// For a search whose wins and losses are real. It stops as solved when it finds a win or loss
    /// by the widest margin within its depth, or after an iteration that met nothing
    /// [inexact](Run::inexact_count).
    pub const FULL_WIDTH: Self =
        Self { is_full_width: true, is_iterative: true, stride: 1, presumes_draws: false };

    /// For a search that goes on until a limit, or until it halts the run itself.
    pub const SELECTIVE: Self = Self { is_full_width: false, ..Self::FULL_WIDTH };

    /// Whether to deepen iteratively. If off, and depth is the only limit, the search goes straight
    /// to the last depth.
    #[must_use]
    pub fn iterative(self, on: bool) -> Self {
        Self { is_iterative: on, ..self }
    }

    /// The plies from one iteration to the next: 1 unless this is called. The first iteration is
    /// still one ply deep, and the last is at the limit.
    #[must_use]
    pub fn stride(self, plies: u8) -> Self {
        Self { stride: plies.max(1), ..self }
    }

    /// Says whether the search may score as a draw a position that the game would play on from. If
    /// so, reaching the end of every line proves only the widest win or loss.
    #[must_use]
    pub fn presuming_draws(self, on: bool) -> Self {
        Self { presumes_draws: on, ..self }
    }

    fn depths(self, first: Depth, last: Depth) -> impl Iterator<Item = Depth> {
        let is_due =
            move |&depth: &u8| depth == first.0 || (last.0 - depth).is_multiple_of(self.stride);
        (first.0..=last.0).filter(is_due).map(Depth)
    }
}

/// Searches the root to a depth, from a guess at its score.
type Iterate<'a, M> = &'a mut dyn FnMut(Depth, Score) -> Option<Line<M>>;

impl<G: Game> Run<'_, G> {
    /// Iterative deepening: calls `search` for depth 1, 2 and so on, and publishes each iteration
    /// that finishes.
    ///
    /// `search` gives the best line from the root among the moves that the run
    /// [allows](Self::allows). It is called again at each depth if more lines were asked for.
    /// Deepening ends at a limit, when a win or loss is proved within the depth searched, or at the
    /// game's [`plies_left`](Game::plies_left).
    pub fn deepen(&self, mut search: impl FnMut(Depth) -> Line<G::Move>) {
        let schedule = Schedule::FULL_WIDTH.presuming_draws(self.has_live_history());
        self.deepen_by(schedule, |depth, _| {
            // A user's search need not score its leaves through `leaf`, so assume that it guessed.
            if self.root().state().plies_left().is_none_or(|left| left > depth.plies()) {
                self.mark_inexact();
            }
            self.count_pass();
            let line = search(depth);
            (!self.stopped()).then_some(line)
        });
    }

    /// Like [`deepen`](Self::deepen), but on a [`Schedule`], and `search` is also given a guess at
    /// the score. The guess is the last iteration's score. In a full-width search whose scores
    /// swing from ply to ply, it is the score of the iteration before that. `search` must count its
    /// own passes, and mark inexact results. If it is stopped, it may still return a line that
    /// improves on the last iteration's.
    pub fn deepen_by(
        &self,
        schedule: Schedule,
        mut search: impl FnMut(Depth, Score) -> Option<Line<G::Move>>,
    ) {
        self.iterate(schedule, &mut search);
    }

    /// Whether no deeper search could change a score that a full-width search found at `depth`.
    pub fn is_final(&self, score: Score, depth: Depth) -> bool {
        score.win_in().zip(score.margin()).is_some_and(|(plies, margin)| {
            plies.unsigned_abs() <= depth.plies()
                && margin.unsigned_abs() >= self.root().state().widest_margin()
        })
    }

    #[inline(never)]
    fn iterate(&self, schedule: Schedule, search: Iterate<G::Move>) {
        let last = self.horizon();
        let first = if schedule.is_iterative || self.may_stop_early() { Depth(1) } else { last };
        let choices = self.allowed_moves().len();

        let mut guesses = Guesses::new(schedule.is_full_width);
        let mut finished = Depth::ZERO;
        let mut best_move = None;
        let mut steady = 0;
        for depth in schedule.depths(first, last) {
            if let Some(observer) = &self.request.observer {
                observer.iteration(depth);
            }
            let inexact_count = self.inexact_count();
            let lines = self.find_lines(search, depth, choices, &guesses);
            if self.stopped() {
                return self.publish_unfinished(depth, finished, lines);
            }
            if lines.is_empty() {
                return self.halt(Stop::Depth);
            }
            self.publish(depth, lines.clone());

            let is_final = lines.iter().all(|line| self.is_final(line.score, depth));
            if schedule.is_full_width && (is_final || self.inexact_count() == inexact_count) {
                let is_proved = is_final || !schedule.presumes_draws;
                return self.halt(if is_proved { Stop::Solved } else { Stop::Depth });
            }

            steady = if first_move(&lines) == best_move { steady + 1 } else { 0 };
            let patience = if choices > 1 { PATIENCE[steady.min(PATIENCE.len() - 1)] } else { 0.0 };
            if depth < last && self.is_overdue(patience) {
                return self.halt(Stop::Time);
            }
            guesses.learn(&lines);
            finished = depth;
            best_move = first_move(&lines);
        }
    }

    /// Whether anything but a depth may end the search.
    fn may_stop_early(&self) -> bool {
        let depth = self.limits().depth;
        let has_depth = depth.is_some() || self.root().tree().depth().is_some();
        let has_more = self.limits() != Limits { depth, ..Limits::default() };
        !has_depth || has_more || self.request.control.deadlines().is_some()
    }

    /// One iteration: the best line, then the best without its move, and so on.
    fn find_lines(
        &self,
        search: Iterate<G::Move>,
        depth: Depth,
        choices: usize,
        guesses: &Guesses,
    ) -> Vec<Line<G::Move>> {
        let mut lines: Vec<Line<G::Move>> = Vec::new();
        while lines.len() < choices && self.wants_more(&lines) && !self.stopped() {
            if let Some(observer) = self.request.observer.as_ref().filter(|_| !lines.is_empty()) {
                observer.next_line();
            }
            let latest = lines.last().map_or(Score::ZERO, |line| line.score);
            let guess = guesses.for_line(lines.len()).unwrap_or(latest);
            let Some(line) = search(depth, guess) else { break };
            let Some(&mv) = line.moves.first() else { break };
            self.excluded.borrow_mut().push(mv);
            lines.push(line);
        }
        self.excluded.borrow_mut().clear();
        lines
    }

    fn wants_more(&self, lines: &[Line<G::Move>]) -> bool {
        lines.len() < self.request.lines
            || (self.request.ties && lines.iter().all(|line| line.score == lines[0].score))
    }

    /// Publishes an unfinished iteration only if one line is wanted. Several lines must come from
    /// one finished iteration, so that their scores are comparable.
    fn publish_unfinished(&self, depth: Depth, finished: Depth, lines: Vec<Line<G::Move>>) {
        if lines.is_empty() || !self.wants_one_line() {
            return;
        }
        let finished = if self.is_solved() { depth } else { finished };
        self.set_provisional(finished == Depth::ZERO);
        self.publish(finished, lines);
    }
}

fn first_move<M: Copy>(lines: &[Line<M>]) -> Option<M> {
    lines.first().map(|line| line.moves[0])
}
