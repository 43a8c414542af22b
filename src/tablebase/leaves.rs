//! A tablebase as the leaves of any search.

use super::ranking::{RankedMove, Wanted};
use super::referee::Referee;
use super::table::merit;
use super::values::Values;
use super::{PositionValue, Tablebase};
use crate::fitness::{Scale, Score};
use crate::rules::Game;
use crate::sort;
use crate::tree::{Advice, Oracle, Tree};

/// The longest distance that still fits in a score when it is added to a search's deepest line.
const LONGEST_DISTANCE: u32 = 15_000;

impl<G: Game> Tree<G> {
    /// The same game, where each position below the root that `table` holds is a leaf, whose
    /// [verdict](crate::Node::verdict) is the table's value. So every strategy can use a tablebase,
    /// with no code of its own for it.
    ///
    /// At the root, a search values the moves with threefold repetition and the move clock allowed
    /// for. Deeper down, a stored win that either rule might undo is not treated as a leaf.
    ///
    /// ```
    /// use plytree::search::{Exact, Request, Stop, Strategy};
    /// use plytree::{Tree, games::Kalah, tablebase::Tablebase};
    ///
    /// let tree = Tree::new(Kalah::new(3, 2)?);
    /// let informed = tree.with_tablebase(&Tablebase::build(&tree)?);
    /// let report = Exact::alphabeta().search(&informed, &Request::new().depth(1))?;
    /// assert_eq!(report.stop, Stop::Solved);
    /// assert_eq!(report.margin(), Some(4));
    /// # Ok::<(), plytree::Error>(())
    /// ```
    #[must_use]
    pub fn with_tablebase(&self, table: &Tablebase<G>) -> Self {
        self.with_oracle(table.clone())
    }
}

impl<G: Game> Oracle<G> for Tablebase<G> {
    fn look_up(&self, state: &G, scale: Scale) -> Option<Score> {
        let entry = self.stored(state)?;
        let holds = entry.plies.is_none_or(|plies| self.beats_the_clock(plies, state));
        holds.then(|| self.score(entry, state, scale))
    }

    fn advise(
        &self,
        tree: &Tree<G>,
        moves: &[G::Move],
        wants_one_line: bool,
        should_stop: &dyn Fn() -> bool,
    ) -> Advice<G::Move> {
        let state = tree.state();
        let wants_one_line = wants_one_line && !state.is_chance();
        let mut referee = Referee::new(self, tree.seen_twice(), should_stop);
        let wanted = if wants_one_line { Wanted::Best } else { Wanted::All };
        let ranking = referee.rank(&referee.start(state), self.held_moves(state, moves), wanted);

        let scale = tree.evaluator().scale();
        let score_of = |it: &RankedMove<G::Move>| Some((it.mv, self.score(it.real?, state, scale)));
        let scores = ranking.moves.iter().filter_map(score_of).collect();
        let best = ranking.moves.first().copied();
        let needless = ranking
            .moves
            .iter()
            .filter(|it| wants_one_line && best.is_some_and(|best| is_needless(it, &best, state)));
        Advice {
            scores,
            needless: needless.map(|it| it.mv).collect(),
            last_resort: best.filter(|_| ranking.was_cut_short).map(|it| it.mv),
        }
    }
}

/// Whether a search for the best move is better off without `other`. A search that stopped at its
/// first win might take a slower win, and make no progress from move to move. A search whose win is
/// undone by a draw rule might stop trying to win.
fn is_needless<G: Game>(
    other: &RankedMove<G::Move>,
    best: &RankedMove<G::Move>,
    state: &G,
) -> bool {
    let Some((real, best_real)) = other.real.zip(best.real) else { return other.real.is_none() };
    let is_slower = real.value > 0.0 && merit(real, state) < merit(best_real, state);
    let gives_up = real.value == 0.0 && best.stored.value > 0.0 && other.stored.value <= 0.0;
    real.outcome.is_some() && real.outcome == best_real.outcome && (is_slower || gives_up)
}

impl<G: Game> Tablebase<G> {
    /// Those of `moves` that lead into the table, with their stored values and the best first.
    pub(super) fn held_moves(&self, state: &G, moves: &[G::Move]) -> Vec<(G::Move, PositionValue)> {
        if let Some(mut all) = self.stored_moves(state) {
            all.retain(|(mv, _)| moves.contains(mv));
            return all;
        }
        let stored = |&mv: &G::Move| {
            let next = state.after(mv);
            Some((mv, self.stored(&next)?.before(next.turn() == state.turn())))
        };
        let mut held: Vec<(G::Move, PositionValue)> = moves.iter().filter_map(stored).collect();
        sort::by_key(&mut held, |&(_, entry)| std::cmp::Reverse(merit(entry, state)));
        held
    }

    /// An entry as a search would score it, for the side to move in `state`.
    pub(super) fn score(&self, entry: PositionValue, state: &G, scale: Scale) -> Score {
        if let Some(outcome) = entry.outcome {
            let plies = entry.plies.unwrap_or(0).min(LONGEST_DISTANCE);
            return Score::of(outcome, state.turn(), plies);
        }
        let points_for_one = match self.contents.values {
            Values::Expected { has_margins: true, .. } => scale.unit(),
            _ => scale.limit(),
        };
        Score::new((entry.value * f64::from(points_for_one)).round() as i32)
    }
}
