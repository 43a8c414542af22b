//! MTD(f) (Plaat, Schaeffer, Pijls and de Bruin 1996).
//!
//! Every pass is alpha-beta with a null window, which only says whether the score is at least some
//! value. Each answer tightens a bound and is the next value asked about, until the bounds meet.
//! The table makes the repeated passes cheap, and a good first guess makes them few.

use crate::fitness::{Score, Window};
use crate::rules::Game;
use crate::search::Depth;
use crate::search::depth_first::alphabeta;
use crate::search::toolkit::kit::Kit;

pub(in crate::search) fn root<G: Game>(kit: &mut Kit<G>, depth: Depth, mut guess: Score) {
    let (mut lower, mut upper) = (-Score::INFINITY, Score::INFINITY);
    while lower < upper && !kit.run.stopped() {
        let window = if guess == lower { Window::above(guess) } else { Window::at_least(guess) };
        guess = alphabeta::pass(kit, depth, window);
        if guess >= window.beta {
            lower = guess;
        } else {
            upper = guess;
        }
    }
}
