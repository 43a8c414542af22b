//! Wins in one and forced replies, which some games can see without a search.

use plytree::Score;
use plytree::rules::{Game, MoveList, Threat};
use plytree::search::Depth;
use plytree::search::toolkit::{Cut, Frame, Search, Step};

/// Uses [`Game::threats`] where no position can recur. The step takes a win in one, and where all
/// moves but one lose at once, searches only that move. It acts only where the search is deep
/// enough to have found the same.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, toolkit::Threats};
/// use plytree::{Tree, games::ConnectFour};
///
/// let tree = Tree::new(ConnectFour::default()).play_line("4 4 3")?;
/// let request = Request::new().depth(8);
/// let without = Exact::alphabeta().threats(false).search(&tree, &request)?;
/// let with = Exact::alphabeta().threats(false).with(Threats).search(&tree, &request)?;
/// assert_eq!(with.score, without.score);
/// assert!(with.nodes < without.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Threats;

impl<G: Game> Step<G> for Threats {
    #[inline(always)]
    fn enter(&self, _: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        let node = frame.node();
        if frame.depth() < Depth(2) {
            return None;
        }
        let mut safe_moves = MoveList::new();
        let threat = node.state().threats(&mut safe_moves);
        if threat == Threat::Unknown || !is_reliable(frame) {
            return None;
        }

        // A score within the window needs a line, which only a search gives.
        let window = frame.window();
        let cut = |score| (!window.contains(score)).then(|| Cut::certain(score));
        match (threat, &*safe_moves) {
            (Threat::Wins(mv), _) => {
                frame.confine_to(mv);
                cut(Score::win(0, node.ply() + 1))
            }
            (_, []) => cut(-Score::win(0, node.ply() + 2)),
            (_, &[mv]) => {
                frame.confine_to(mv);
                None
            }
            _ => None,
        }
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn heeds_leaves(&self) -> bool {
        false
    }
}

/// The hint knows nothing of repetitions, or of moves that are hidden or left out.
#[inline(always)]
fn is_reliable<G: Game>(frame: &Frame<G>) -> bool {
    let node = frame.node();
    node.state().reversible_plies() == 0 && frame.excluded().is_none() && !node.tree().is_view()
}
