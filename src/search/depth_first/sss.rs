//! SSS* (Stockman 1979) and its mirror DUAL*, in the null-window form of Plaat and others.
//!
//! SSS* is best-first: it lowers an upper bound on the score until that is achieved. This is
//! MTD(f) with a first guess of infinity, and evaluates no leaf that alpha-beta would skip. DUAL*
//! raises a lower bound instead.

use crate::fitness::Score;
use crate::rules::Game;
use crate::search::Depth;
use crate::search::depth_first::mtdf;
use crate::search::toolkit::kit::Kit;

pub(in crate::search) fn root<G: Game>(kit: &mut Kit<G>, depth: Depth, _guess: Score) {
    mtdf::root(kit, depth, Score::INFINITY);
}

pub(in crate::search) fn dual_root<G: Game>(kit: &mut Kit<G>, depth: Depth, _guess: Score) {
    mtdf::root(kit, depth, -Score::INFINITY);
}
