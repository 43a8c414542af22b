//! Solving: the value of a position under perfect play.
//!
//! Where a game is known to be finite there is no horizon, and so no fitness. Null-window searches
//! bisect the range of results, each pruned by the game's hints: a win in one, moves that lose at
//! once, and symmetry. Any other game is deepened until its result is proved.

mod ladder;
mod null_window;

use plytree::search::toolkit::{Repetition, Table, UtilityScale};
use plytree::search::{Depth, Exact, IdleKeys, Line, Request, Run, Stop, Strategy};
use plytree::{Error, Game, Outcome, Result, Score, Tree, Window};

use self::ladder::Ladder;
use self::null_window::NullWindow;

/// The longest game that is solved without a horizon: scores hold no greater distance.
const LONGEST_GAME: u32 = 16_000;
/// The size of the table for the last plies: small enough to stay in the processor's cache.
const LATE_TABLE_BYTES: usize = 256 << 10;

/// The result of perfect play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<M> {
    /// Who wins, and by how much; `None` if a limit came first.
    pub outcome: Option<Outcome>,
    /// The plies to a win or loss, when the winner hurries and the loser resists.
    pub plies: Option<u32>,
    /// A move that keeps that result, unless the game is over or unsolved.
    pub best: Option<M>,
    /// The visits that it took.
    pub nodes: u64,
}

/// Solves a position, if that can be done within the request's limits.
///
/// The speed depends on the tree's static order. In Othello, use a tree made by
/// `with_order_named("mobility")`.
///
/// ```
/// use plytree::search::{Request, solve};
/// use plytree::{Outcome, Tree, games::TicTacToe};
///
/// let solution = solve(&Tree::new(TicTacToe::default()), &Request::new())?;
/// assert_eq!(solution.outcome, Some(Outcome::DRAW));
/// # Ok::<(), plytree::Error>(())
/// ```
///
/// # Errors
/// If the game has chance nodes.
pub fn solve<G: Game>(tree: &Tree<G>, request: &Request<G>) -> Result<Solution<G::Move>> {
    Solver::new().solve(tree, request)
}

/// The strategy behind [`solve`]. It keeps its table from one position to the next.
pub struct Solver<G: Game> {
    table: Table,
    late_table: Table,
    deepening: Exact<G>,
}

impl<G: Game> Default for Solver<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Solver<G> {
    /// A solver with an empty table.
    pub fn new() -> Self {
        Self { table: Table::new(), late_table: Table::new(), deepening: Exact::pvs() }
    }

    /// For a game that may not end, or not within the limit on depth.
    fn deepen(&mut self, run: &Run<G>) -> Result<()> {
        if run.has_live_history() {
            // Which draws are certain depends on the root, so no table may outlive this search.
            Exact::pvs().draws_at(Repetition::Certain).traverse(run)?;
        } else {
            self.deepening.traverse(run)?;
        }
        if !run.is_solved() {
            // More search might widen the margins.
            let utility_scale = UtilityScale::new(run.root(), true);
            run.revise_scores(|score| utility_scale.hedged(score));
            run.vouch_for_margin(false);
        }
        Ok(())
    }

    /// For a game that ends within `plies`.
    fn bisect(&self, run: &Run<G>, plies: u32) {
        let ladder = Ladder { plies };
        let depth = Depth::saturating(plies);
        let utility_scale = UtilityScale::new(run.root(), true);
        let mut search =
            NullWindow { run, table: &self.table, late_table: &self.late_table, best: None };

        // The result is at most `high`, and above `low`. Once there is a best move, it may equal
        // `low`.
        let top = ladder.rung(Score::win(utility_scale.widest_margin(), 1));
        let (mut low, mut high) = (-top - 1, top);
        while low < high && run.next_pass() {
            let goal = ladder.score(middle(low, high, utility_scale));
            let score = search.test(run.root(), Window::at_least(goal));
            if run.stopped() {
                return;
            }
            let Some(mv) = search.best.filter(|_| score >= goal) else {
                high = ladder.rung(score).min(ladder.rung(goal) - 1);
                continue;
            };
            low = ladder.rung(score);
            // So far the score is only a lower bound, and a lower bound that is a loss proves
            // nothing.
            let so_far = utility_scale.hedged(score.max(Score::ZERO));
            run.vouch_for_margin(false);
            run.publish(depth, vec![Line::new(so_far, vec![mv])]);
        }
        if let Some(mv) = search.best.filter(|_| low >= high) {
            run.halt(Stop::Solved);
            run.vouch_for_margin(true);
            run.publish(depth, vec![Line::new(ladder.score(low), vec![mv])]);
        }
    }

    /// As the function [`solve`].
    ///
    /// # Errors
    /// If the game has chance nodes.
    pub fn solve(&mut self, tree: &Tree<G>, request: &Request<G>) -> Result<Solution<G::Move>> {
        Solution::by(self, tree, request)
    }
}

impl<M: Copy> Solution<M> {
    /// What `solver` finds. It is a [`Solver`], perhaps one that a registry made.
    pub(crate) fn by<G: Game<Move = M>>(
        solver: &mut dyn Strategy<G>,
        tree: &Tree<G>,
        request: &Request<G>,
    ) -> Result<Self> {
        if tree.state().has_chance() {
            let advice = "a game of chance has no certain result: search it with expectimax";
            return Err(Error::unsupported(advice));
        }
        let report = solver.search(tree, request)?;
        let solved = matches!(report.stop, Stop::Solved | Stop::GameOver);
        let score = report.score;
        let mover = tree.state().turn();
        let winner = if score > Score::ZERO { mover } else { !mover };
        let won = score.margin().map(|margin| Outcome::win_by(winner, margin.unsigned_abs()));
        Ok(Solution {
            outcome: solved.then(|| won.unwrap_or(Outcome::DRAW)),
            plies: score.win_in().filter(|_| solved).map(i32::unsigned_abs),
            best: report.best().filter(|_| solved),
            nodes: report.nodes,
        })
    }
}

impl<G: Game> Strategy<G> for Solver<G> {
    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        run.vouch_for_distance(true);
        // The game's hints know nothing of what a view hides.
        if run.root().tree().is_view() {
            return self.deepen(run);
        }
        let longest = run.limits().depth.map_or(LONGEST_GAME, Depth::plies);
        let Some(plies) = run.root().state().plies_left().filter(|&plies| plies <= longest) else {
            return self.deepen(run);
        };
        self.table.prepare(run)?;
        self.table.retire();
        self.late_table.prepare_at_most(run, LATE_TABLE_BYTES)?;
        self.late_table.retire();
        self.bisect(run, plies);
        Ok(())
    }

    fn idle_keys(&self, tree: &Tree<G>) -> IdleKeys {
        let may_deepen = tree.is_view() || tree.state().plies_left().is_none();
        IdleKeys::new().unless(may_deepen, IdleKeys::FITNESS, "a game that needs a horizon")
    }

    fn reset(&mut self) {
        self.table.forget();
        self.late_table.forget();
        self.deepening.reset();
    }
}

/// The rung to ask about next: above `low`, and at most `high`.
fn middle(low: i64, high: i64, utility_scale: UtilityScale) -> i64 {
    let mut middle = low + (high - low + 1) / 2;
    if utility_scale.widest_margin() == 0 {
        // Quick wins and losses are the cheapest to rule out, so lean toward them.
        middle = if middle <= 0 { middle.min(low / 2) } else { middle.max(high / 2) };
    }
    middle.clamp(low + 1, high)
}
