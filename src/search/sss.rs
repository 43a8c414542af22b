//! SSS* (Stockman 1979) and its mirror DUAL*, in the null-window form of Plaat and others.
//!
//! SSS* is best-first: it lowers an upper bound on the score until that is achieved. This is
//! MTD(f) with a first guess of infinity, and evaluates no leaf that alpha-beta would skip. DUAL*
//! raises a lower bound instead.

use super::kit::Kit;
use super::{Depth, mtdf};
use crate::fitness::Score;
use crate::rules::Game;

pub(super) fn root<G: Game>(kit: &mut Kit<G>, depth: Depth, _guess: Score) {
    mtdf::root(kit, depth, Score::INFINITY);
}

pub(super) fn dual_root<G: Game>(kit: &mut Kit<G>, depth: Depth, _guess: Score) {
    mtdf::root(kit, depth, -Score::INFINITY);
}
