//! What the questions of one search share.

use plytree::Game;
use plytree::search::Run;
use plytree::search::toolkit::UtilityScale;

use super::memory::Memory;

pub(super) struct Prover<'a, G: Game, S> {
    pub(super) run: &'a Run<'a, G>,
    pub(super) steps: &'a S,
    pub(super) utility_scale: UtilityScale,
    pub(super) heeds_threats: bool,
    pub(super) memory: Memory<G::Move>,
    /// The moves from the root that have their lines already.
    pub(super) answered: Vec<G::Move>,
}
