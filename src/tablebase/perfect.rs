//! Perfect play, by looking it up.

use super::leaves::beats_the_clock;
use super::{Entry, Tablebase};
use crate::error::bail;
use crate::rules::{Game, Outcome};
use crate::search::{Depth, Line, Request, Run, Stop, Strategy};
use crate::tree::{Node, Tree};
use crate::{Result, Window};

/// A strategy that plays a tablebase's best move: the widest win and then the quickest, or the
/// narrowest loss and then the slowest. It refuses a position that the table does not hold.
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

    /// The move, and if it wins or loses the best play after it.
    fn line(&self, run: &Run<G>, mv: G::Move, entry: Entry) -> Line<G::Move> {
        let root = run.root().state();
        let mut state = root.after(mv);
        let mut moves = vec![mv];
        for _ in 1..entry.plies.unwrap_or(0).min(Depth::MAX.plies()) {
            let replies = self.table.moves(&state).unwrap_or_default();
            let Some(&(reply, _)) = replies.first() else { break };
            state.play(reply);
            moves.push(reply);
        }
        Line::new(self.table.score(entry, root, run.scale()), moves)
    }
}

impl<G: Game> Strategy<G> for Perfect<G> {
    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        let root = run.root();
        let state = root.state();
        let Some((own, mut moves)) = self.table.probe(state).zip(self.table.moves(state)) else {
            bail!("the tablebase does not hold this position: start from its root, or a later one");
        };
        moves.retain(|&(mv, _)| run.allows_move(mv) && root.child(mv).is_some());
        heed_draws(root, &mut moves);
        if state.is_chance() {
            // Luck has no best move, so any line has the mean of them all.
            moves = moves.iter().take(1).map(|&(mv, _)| (mv, own)).collect();
        } else if run.wants_one_line() {
            moves.truncate(1);
        }
        let Some(&(_, best)) = moves.first() else { return Ok(()) };

        let lines: Vec<_> = moves.iter().map(|&(mv, entry)| self.line(run, mv, entry)).collect();
        run.visit(root, Window::FULL, || lines[0].score);
        // The table knows nothing of the clock, nor of positions that have occurred.
        let is_certain = beats_the_clock(best, state) && !root.tree().is_near_repetition();
        run.halt(if is_certain { Stop::Solved } else { Stop::Depth });
        run.publish_ranked(Depth::saturating(lines[0].moves.len() as u32), lines);
        Ok(())
    }

    fn handles_chance(&self) -> bool {
        true
    }

    /// It has nothing to make, and the position in hand need not be one that it will be asked about.
    fn prepare(&mut self, _tree: &Tree<G>, _request: &Request<G>) -> Result<()> {
        Ok(())
    }
}

/// A move that draws at once by repetition or the clock is a draw, whatever its position is worth.
fn heed_draws<G: Game>(root: &Node<G>, moves: &mut [(G::Move, Entry)]) {
    let mut has_changed = false;
    for (mv, entry) in moves.iter_mut() {
        let draws = root.child(*mv).is_some_and(|child| child.outcome() == Some(Outcome::DRAW));
        if draws && entry.value != 0.0 {
            *entry =
                Entry { outcome: entry.outcome.and(Some(Outcome::DRAW)), plies: None, value: 0.0 };
            has_changed = true;
        }
    }
    if has_changed {
        moves.sort_by(|(_, one), (_, other)| other.value.total_cmp(&one.value));
    }
}
