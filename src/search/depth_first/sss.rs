//! SSS* (Stockman 1979) and its mirror DUAL*, in the null-window form of Plaat and others.
//!
//! SSS* is best-first: it lowers an upper bound on the score until that is achieved. This is
//! MTD(f) with a first guess of infinity, and evaluates no leaf that alpha-beta would skip. DUAL*
//! raises a lower bound instead.

use plytree::search::depth_first::Mtdf;
use plytree::search::toolkit::{Search, Step};
use plytree::search::{Depth, Line};
use plytree::{Game, Score};

/// Drives the root with null windows, from above.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, depth_first::Sss};
/// use plytree::{Tree, games::Othello};
///
/// let tree = Tree::new(Othello::default());
/// let request = Request::new().depth(4);
/// let without = Exact::alphabeta().search(&tree, &request)?;
/// let with = Exact::alphabeta().with(Sss).search(&tree, &request)?;
/// assert_eq!(with.score, without.score);
/// assert!(with.passes > without.passes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Sss;

impl<G: Game> Step<G> for Sss {
    fn drive(&self, search: &Search<G>, depth: Depth, _: Score) -> Option<Line<G::Move>> {
        Mtdf.drive(search, depth, Score::INFINITY)
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn heeds_leaves(&self) -> bool {
        false
    }
}

/// Drives the root with null windows, from below.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, depth_first::Dual};
/// use plytree::{Tree, games::Othello};
///
/// let tree = Tree::new(Othello::default());
/// let request = Request::new().depth(4);
/// let without = Exact::alphabeta().search(&tree, &request)?;
/// let with = Exact::alphabeta().with(Dual).search(&tree, &request)?;
/// assert_eq!(with.score, without.score);
/// assert!(with.passes > without.passes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Dual;

impl<G: Game> Step<G> for Dual {
    fn drive(&self, search: &Search<G>, depth: Depth, _: Score) -> Option<Line<G::Move>> {
        Mtdf.drive(search, depth, -Score::INFINITY)
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn heeds_leaves(&self) -> bool {
        false
    }
}
