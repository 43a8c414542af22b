//! MTD(f) (Plaat, Schaeffer, Pijls and de Bruin 1996).
//!
//! Every pass is alpha-beta with a null window, which only says whether the score is at least some
//! value. Each result tightens a bound and becomes the next value to test, until the bounds meet.
//! The transposition table makes the repeated passes cheap, and a good first guess makes them few.

use plytree::search::toolkit::{Search, Step};
use plytree::search::{Depth, Line};
use plytree::{Game, Score, Window};

/// Drives the root with null windows, from an earlier iteration's score.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, depth_first::Mtdf};
/// use plytree::{Tree, games::Othello};
///
/// let tree = Tree::new(Othello::default());
/// let request = Request::new().depth(4);
/// let without = Exact::alphabeta().search(&tree, &request)?;
/// let with = Exact::alphabeta().with(Mtdf).search(&tree, &request)?;
/// assert_eq!(with.score, without.score);
/// assert!(with.passes > without.passes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Mtdf;

impl<G: Game> Step<G> for Mtdf {
    fn drive(&self, search: &Search<G>, depth: Depth, mut guess: Score) -> Option<Line<G::Move>> {
        let (mut lower, mut upper) = (-Score::INFINITY, Score::INFINITY);
        while lower < upper && !search.run().stopped() {
            let window =
                if guess == lower { Window::above(guess) } else { Window::at_least(guess) };
            guess = search.pass(depth, window);
            if guess >= window.beta {
                lower = guess;
            } else {
                upper = guess;
            }
        }
        search.take_line(depth)
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn heeds_leaves(&self) -> bool {
        false
    }
}
