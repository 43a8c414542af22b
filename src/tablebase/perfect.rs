//! Perfect play, by looking it up.

use super::ranking::Wanted;
use super::referee::{Referee, Situation};
use super::{PositionValue, Tablebase};
use crate::error::bail;
use crate::rules::Game;
use crate::search::{Depth, IdleKeys, Line, Request, Run, Stop, Strategy};
use crate::tree::Tree;
use crate::{Result, Window};

/// A strategy that plays a tablebase's best move: the widest win and then the quickest, or the
/// narrowest loss and then the slowest. It allows for threefold repetition and the move clock, and
/// refuses a position that the table does not hold.
///
/// ```
/// use plytree::search::{Request, Strategy};
/// use plytree::tablebase::{Perfect, Tablebase};
/// use plytree::{Tree, games::TicTacToe};
///
/// let tree = Tree::new(TicTacToe::default());
/// let mut perfect = Perfect::new(&Tablebase::build(&tree)?);
/// let report = perfect.search(&tree.play_line("b2 a2")?, &Request::new())?;
/// assert_eq!(report.score.win_in(), Some(5));
/// assert_eq!(report.pv().len(), 5);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone)]
pub struct Perfect<G: Game> {
    table: Tablebase<G>,
}

impl<G: Game> Perfect<G> {
    /// The strategy, which shares `table`.
    pub fn new(table: &Tablebase<G>) -> Self {
        Self { table: table.clone() }
    }

    /// The best play from `situation`, for at most `plies` plies.
    fn best_play(
        &self,
        referee: &mut Referee<G>,
        mut situation: Situation<G>,
        plies: u32,
    ) -> Vec<G::Move> {
        let mut line = Vec::new();
        for _ in 0..plies {
            let moves = self.table.stored_moves(&situation.state).unwrap_or_default();
            let ranking = referee.rank(&situation, moves, Wanted::Best);
            let Some(best) = ranking.moves.first().filter(|_| !ranking.was_cut_short) else {
                break;
            };
            situation = situation.after(best.mv);
            line.push(best.mv);
        }
        line
    }

    fn line(
        &self,
        run: &Run<G>,
        referee: &mut Referee<G>,
        mv: G::Move,
        entry: PositionValue,
    ) -> Line<G::Move> {
        let state = run.root().state();
        let later_plies = entry.plies.unwrap_or(1).min(Depth::MAX.plies()) - 1;
        let later = self.best_play(referee, referee.start(state).after(mv), later_plies);
        Line::new(self.table.score(entry, state, run.scale()), [vec![mv], later].concat())
    }
}

impl<G: Game> Strategy<G> for Perfect<G> {
    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        let root = run.root();
        let state = root.state();
        let Some(own) = self.table.stored(state) else {
            bail!("the tablebase does not hold this position: start from its root, or a later one");
        };
        let should_stop = || run.is_out_of_time();
        let mut referee = Referee::new(&self.table, root.tree().seen_twice(), &should_stop);
        let wanted = if run.wants_one_line() { Wanted::Best } else { Wanted::All };
        let moves = self.table.held_moves(state, &run.allowed_moves());
        let mut ranking = referee.rank(&referee.start(state), moves, wanted);
        if run.wants_one_line() || state.is_chance() || ranking.was_cut_short {
            ranking.moves.truncate(1);
        }

        let mut lines = Vec::new();
        for it in &ranking.moves {
            let entry = match it.real {
                // A chance node has no best move, so any line gets the mean over all its moves.
                _ if state.is_chance() => own,
                Some(real) if real.value > 0.0 || !ranking.was_cut_short => real,
                _ => it.stored.drawn(),
            };
            lines.push(self.line(run, &mut referee, it.mv, entry));
        }
        let Some(best) = lines.first() else { return Ok(()) };

        let depth = Depth::saturating(best.moves.len() as u32);
        if ranking.was_cut_short {
            run.check_time();
        } else {
            run.visit(root, Window::FULL, || best.score);
            run.vouch_for_distance(true);
            run.halt(if root.tree().may_draw_by_luck() { Stop::Depth } else { Stop::Solved });
        }
        run.publish_ranked(depth, lines);
        Ok(())
    }

    fn idle_keys(&self, _tree: &Tree<G>) -> IdleKeys {
        IdleKeys::new().unless(false, &["fitness", "weight.*", "order"], "a search")
    }

    fn handles_chance(&self) -> bool {
        true
    }

    /// Does nothing. There is nothing to allocate, and `_tree` need not be at a position that the
    /// tablebase holds.
    fn prepare(&mut self, _tree: &Tree<G>, _request: &Request<G>) -> Result<()> {
        Ok(())
    }
}
