//! Solving: the value of a position under perfect play.
//!
//! Where a game is known to be finite there is no horizon, and so no fitness. Null-window searches
//! narrow the range of results, each pruned by the game's hints: a win in one, moves that lose at
//! once, a bound on the margin, and symmetry. Any other game is deepened until its result is proved.

mod bounds;
mod bracket;
mod ladder;
mod null_window;

use plytree::search::toolkit::{Abdada, Repetition, Table, UtilityScale};
use plytree::search::{Depth, Exact, IdleKeys, Line, Request, Run, Stop, Strategy};
use plytree::{Error, Game, Outcome, Result, Score, Tree, Window};

use self::bracket::Bracket;
use self::null_window::{NullWindow, key_of};

/// The longest game that is solved without a horizon: scores hold no greater distance.
const LONGEST_GAME: u32 = 16_000;

/// The moves tried at each node by the search that guesses the result.
const NARROW_WIDTH: u32 = 3;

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
        Self { table: Table::new(), deepening: Exact::pvs() }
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
    fn solve_finite(&mut self, run: &Run<G>, plies: u32) -> Result<()> {
        let depth = Depth::saturating(plies);
        let utility_scale = UtilityScale::new(run.root(), true);
        let widest_margin = utility_scale.widest_margin();
        run.vouch_for_margin(false);

        self.table.prepare(run)?;
        let guess =
            if widest_margin > 0 { self.guess(run, plies, widest_margin) } else { Score::ZERO };

        // Until the end a score is only a lower bound, and a lower bound that is a loss proves
        // nothing.
        let publish_bound = |mv, bound: Score| {
            let so_far = utility_scale.hedged(bound.max(Score::ZERO));
            run.publish(depth, vec![Line::new(so_far, vec![mv])]);
        };
        let bracket = Bracket::new(plies, widest_margin, guess);
        if let Some(line) = self.close_bracket(run, bracket, None, &publish_bound) {
            run.halt(Stop::Solved);
            run.vouch_for_margin(true);
            run.publish(depth, vec![line]);
        }
        Ok(())
    }

    /// A guess at the result, which saves passes. It is an earlier search's bound, or else what a
    /// narrow search finds. That search also leaves good moves in the table.
    fn guess(&mut self, run: &Run<G>, plies: u32, widest_margin: u32) -> Score {
        let root = run.root();
        let (key, _) = key_of(root, plies, false);
        if let Some(entry) = self.table.probe(root, key).filter(|entry| entry.is_same_path()) {
            return entry.score();
        }
        if !is_wide(run) {
            return Score::ZERO;
        }
        let publish_move = |mv, _| {
            run.publish(Depth::saturating(plies), vec![Line::new(Score::ZERO, vec![mv])]);
        };
        let bracket = Bracket::new(plies, widest_margin, Score::ZERO);
        let line = self.close_bracket(run, bracket, Some(NARROW_WIDTH), &publish_move);
        line.map_or(Score::ZERO, |line| line.score)
    }

    /// Tests goals until `bracket` holds one result, and gives that with its move, unless the run
    /// stops first. `reached` is told of each move that reaches a goal.
    fn close_bracket(
        &mut self,
        run: &Run<G>,
        mut bracket: Bracket,
        width: Option<u32>,
        reached: &dyn Fn(G::Move, Score),
    ) -> Option<Line<G::Move>> {
        let threads = run.threads();
        self.table.retire();
        let table = &self.table;
        let abdada = &Abdada::new(run, threads);

        let help = |run: &Run<G>, _| {
            let mut search = NullWindow { run, table, abdada, width, best: None };
            abdada.follow(run, |_, window| _ = search.test(run.root(), window));
        };
        let mut search = NullWindow { run, table, abdada, width, best: None };
        run.with_helpers(threads, help, || {
            while bracket.result().is_none() && run.next_pass() {
                let goal = bracket.goal();
                abdada.lead(run, Depth::MAX, Window::at_least(goal));
                let bound = search.test(run.root(), Window::at_least(goal));
                if run.stopped() {
                    return;
                }
                bracket.learn(goal, bound);
                if let Some(mv) = search.best.filter(|_| bound >= goal) {
                    reached(mv, bound);
                }
            }
        });
        bracket.result().zip(search.best).map(|(score, mv)| Line::new(score, vec![mv]))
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
        self.solve_finite(run, plies)
    }

    fn idle_keys(&self, tree: &Tree<G>) -> IdleKeys {
        let may_deepen = tree.is_view() || tree.state().plies_left().is_none();
        IdleKeys::new().unless(may_deepen, IdleKeys::FITNESS, "a game that needs a horizon")
    }

    fn reset(&mut self) {
        self.table.forget();
        self.deepening.reset();
    }
}

/// Whether a narrow search from the root would leave out most moves, and so cost little.
fn is_wide<G: Game>(run: &Run<G>) -> bool {
    let is_wide = |moves: usize| moves > 2 * NARROW_WIDTH as usize;
    run.allows_all()
        && (is_wide(run.root().moves().len())
            || run.root().children().any(|child| is_wide(child.moves().len())))
}
