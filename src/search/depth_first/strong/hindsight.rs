//! The transposition table's score in place of the fitness.
//!
//! Even a shallow search is a better estimate than the fitness, if its score is a lower bound above
//! the fitness or an upper bound below it.

use plytree::search::toolkit::{Cut, Frame, Search, Step};
use plytree::{Game, Window};

/// Uses the transposition table's score to correct the [estimate](Frame::estimate) that later steps
/// prune by.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, depth_first::Hindsight};
/// use plytree::{Tree, games::Chess};
///
/// let tree = Tree::new(Chess::default()).play_line("e4 e5 Nf3 Nc6")?;
/// let request = Request::new().depth(4);
/// let without = Exact::pvs().search(&tree, &request)?;
/// let with = Exact::pvs().with(Hindsight).search(&tree, &request)?;
/// // By itself it prunes nothing.
/// assert_eq!(with.nodes, without.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Hindsight;

impl<G: Game> Step<G> for Hindsight {
    #[inline(always)]
    fn enter(&self, _: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        let entry = frame.entry()?;
        let score = entry.answer(Window::at_least(frame.fitness()?))?;
        if !score.is_proven() {
            frame.set_estimate(score);
        }
        None
    }
}
