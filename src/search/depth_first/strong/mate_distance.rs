//! Mate-distance pruning.
//!
//! No game ends sooner than the next move. So once a quicker end than that is known elsewhere,
//! nothing below this node can matter.

use plytree::search::Cutoff;
use plytree::search::toolkit::{Cut, Frame, Search, Step};
use plytree::{Game, Score};

/// Cuts off a node that is too deep to improve on a known win or loss.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, depth_first::MateDistance};
/// use plytree::{Tree, games::Chess};
///
/// let tree = Tree::new(Chess::default()).play_line("f3 e5 g4")?;
/// let request = Request::new().depth(4);
/// let without = Exact::pvs().deepening(false).search(&tree, &request)?;
/// let with = Exact::pvs().deepening(false).with(MateDistance).search(&tree, &request)?;
/// assert_eq!(with.score, without.score);
/// assert!(with.nodes < without.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct MateDistance;

impl<G: Game> Step<G> for MateDistance {
    #[inline(always)]
    fn enter(&self, _: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        let node = frame.node();
        let quickest = Score::win(node.state().widest_margin(), node.ply() + 1);
        let bound = if quickest <= frame.window().alpha {
            quickest
        } else if -quickest >= frame.window().beta {
            -quickest
        } else {
            return None;
        };
        Some(Cut::certain(bound).because(Cutoff::Bounds))
    }

    fn is_exact(&self) -> bool {
        true
    }
}
