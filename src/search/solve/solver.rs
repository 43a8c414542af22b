//! Solving: the value of a position under perfect play.
//!
//! Where a game is known to be finite there is no horizon, and so no fitness. Null-window searches
//! bisect the range of results, each pruned by the game's hints: a win in one, moves that lose at
//! once, and symmetry. Any other game is deepened until its result is proved.

use super::ladder::Ladder;
use crate::fitness::{Score, Window};
use crate::rules::{Game, MoveList, Outcome, Threat};
use crate::search::toolkit::stakes::Stakes;
use crate::search::toolkit::table::{Bound, Entry, StoredMove, Table};
use crate::search::{Cutoff, Depth, Exact, Line, Request, Run, Stop, Strategy};
use crate::tree::{Node, Tree};
use crate::{Error, Result};

/// The longest game that is solved without a horizon: scores hold no greater distance.
const LONGEST_GAME: u32 = 16_000;
/// Bounds on length are loose, and real lines far shorter. One this long would endanger the stack.
const DEEPEST_PLY: u32 = 1000;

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
        Self { table: Table::default(), deepening: Exact::pvs() }
    }

    /// For a game that may not end, or not within the limit on depth.
    fn deepen(&mut self, run: &Run<G>) -> Result<()> {
        if run.has_live_history() {
            // Which draws are certain depends on the root, so no table may outlive this search.
            Exact::pvs().certain_of_draws().traverse(run)?;
        } else {
            self.deepening.traverse(run)?;
        }
        if !run.is_solved() {
            run.withdraw_margins();
        }
        Ok(())
    }

    /// As the function [`solve`].
    ///
    /// # Errors
    /// If the game has chance nodes.
    pub fn solve(&mut self, tree: &Tree<G>, request: &Request<G>) -> Result<Solution<G::Move>> {
        if tree.state().has_chance() {
            let advice = "a game of chance has no certain result: search it with expectimax";
            return Err(Error::unsupported(advice));
        }
        let report = self.search(tree, request)?;
        let solved = matches!(report.stop, Stop::Solved | Stop::GameOver);
        let (score, mover) = (report.score, tree.state().turn());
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
        let longest = run.limits().depth.map_or(LONGEST_GAME, Depth::plies);
        let Some(plies) = run.root().state().plies_left().filter(|&plies| plies <= longest) else {
            return self.deepen(run);
        };
        self.table.prepare(run.table_bytes(), run.root().tree().family())?;
        self.table.retire();
        let (ladder, mut search) =
            (Ladder { plies }, Search { run, table: &self.table, best: None });
        let depth = Depth::saturating(plies);
        let stakes = Stakes::new(run.root(), true);
        let margins = stakes.widest_margin;
        let top = ladder.rung(Score::win(margins, 1));
        // The result is above `low` or, once there is a best move, at it; and at most `high`.
        let (mut low, mut high) = (-top - 1, top);
        while low < high && run.next_pass() {
            let mut middle = low + (high - low + 1) / 2;
            if margins == 0 {
                // Quick wins and losses are the cheapest to rule out, so lean toward them.
                middle = if middle <= 0 { middle.min(low / 2) } else { middle.max(high / 2) };
            }
            let goal = ladder.score(middle.clamp(low + 1, high));
            let score = search.test(run.root(), Window::at_least(goal));
            match search.best {
                _ if run.stopped() => return Ok(()),
                Some(mv) if score >= goal => {
                    low = ladder.rung(score);
                    // So far it is a lower bound, and that of a loss proves nothing.
                    let so_far = stakes.hedged(score.max(Score::ZERO));
                    run.vouch_for_margin(false);
                    run.publish(depth, vec![Line::new(so_far, vec![mv])]);
                }
                _ => high = ladder.rung(score).min(ladder.rung(goal) - 1),
            }
        }
        if let Some(mv) = search.best.filter(|_| low >= high) {
            run.halt(Stop::Solved);
            run.vouch_for_margin(true);
            run.publish(depth, vec![Line::new(ladder.score(low), vec![mv])]);
        }
        Ok(())
    }

    fn reset(&mut self) {
        self.table.forget();
        self.deepening.reset();
    }
}

struct Search<'a, G: Game> {
    run: &'a Run<'a, G>,
    table: &'a Table,
    /// The last root move to reach its goal.
    best: Option<G::Move>,
}

impl<G: Game> Search<'_, G> {
    /// A bound on the node's score that lies outside the null `window`.
    fn test(&mut self, node: &Node<G>, window: Window) -> Score {
        let run = self.run;
        run.visit(node, window, || run.verdict(node).unwrap_or_else(|| self.expand(node, window)))
    }

    fn expand(&mut self, node: &Node<G>, window: Window) -> Score {
        let (run, state, ply) = (self.run, node.state(), node.ply());
        if ply >= DEEPEST_PLY {
            run.halt(Stop::Depth);
        }
        let mut moves = MoveList::new();
        // The root must name a move, so it takes no short cut.
        let threat = if ply == 0 { Threat::Unknown } else { state.threats(&mut moves) };
        let left = state.plies_left().unwrap_or(u32::MAX);
        let win_in = |plies| match plies <= left {
            true => Score::win(state.widest_margin(), ply + plies),
            false => Score::ZERO,
        };
        let (worst, best) = match threat {
            Threat::Wins(_) => (win_in(1), win_in(1)),
            Threat::None if moves.is_empty() => (-win_in(2), -win_in(2)),
            Threat::None => (-win_in(4), win_in(3)),
            Threat::Unknown => (-win_in(1), win_in(1)),
        };
        if ply > 0 && (worst >= window.beta || best <= window.alpha) {
            run.cutoff(node, Cutoff::Bounds, 0);
            return if worst >= window.beta { worst } else { best };
        }

        let symmetric = state.symmetric_hash();
        let hash = symmetric.unwrap_or_else(|| node.hash());
        let signature = node.path_signature(left);
        let found = self.table.probe(hash, signature);
        let usable = found.filter(|&(_, same_path)| same_path && ply > 0);
        if let Some(score) = usable.and_then(|(entry, _)| entry.answer(ply, window)) {
            run.cutoff(node, Cutoff::Table, 0);
            return score;
        }

        // Under symmetry the table's move may be a mirror image's.
        let hint = found.filter(|_| symmetric.is_none()).and_then(|it| it.0.mv().unpack(node));
        let best = if threat == Threat::Unknown {
            self.best_of(node, node.children().preferring(hint), window)
        } else {
            node.tree().order().sort_quiet(state, &mut moves);
            if let Some(at) = hint.and_then(|hint| moves.iter().position(|&mv| mv == hint)) {
                moves[..=at].rotate_right(1);
            }
            self.best_of(node, moves.iter().filter_map(|&mv| node.child(mv)), window)
        };
        let Best { score, refutation } = best;
        if ply > 0 && score > -Score::INFINITY && !run.stopped() {
            let stored = refutation.map_or(StoredMove::NONE, |mv| StoredMove::pack(node, mv));
            let (bound, size) = (Bound::of(score, window), Depth::saturating(left));
            self.table.store(hash, signature, Entry::new((score, ply), bound, stored, size, true));
        }
        score
    }

    /// Tests `children` in turn, until one reaches the window.
    #[inline(always)]
    fn best_of<'n>(
        &mut self,
        node: &Node<G>,
        mut children: impl Iterator<Item = Node<'n, G>>,
        window: Window,
    ) -> Best<G::Move> {
        let run = self.run;
        let mut score = -Score::INFINITY;
        let mut tried = 0;
        while let Some(child) = &children.next() {
            let Some(mv) = child.last_move().filter(|_| run.allows(child)) else { continue };
            tried += 1;
            score = score.max(child.negamax(window, |window| self.test(child, window)));
            if run.stopped() {
                break;
            }
            if score >= window.beta {
                run.cutoff(node, Cutoff::Move(mv), tried);
                if node.ply() == 0 {
                    self.best = Some(mv);
                }
                return Best { score, refutation: Some(mv) };
            }
        }
        Best { score, refutation: None }
    }
}

struct Best<M> {
    score: Score,
    refutation: Option<M>,
}
