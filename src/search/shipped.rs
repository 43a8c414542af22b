//! The strategies that plytree ships, by name.

use super::{BestFirst, Exact, Expectimax, Mcts, ProofNumber, Random, Registry, Solver, Strong};
use crate::Spec;
use crate::rules::Game;

impl<G: Game> Default for Registry<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Registry<G> {
    /// Every strategy that plytree ships.
    // Not inlined, so that a program reuses what the library compiled for the shipped games.
    #[inline(never)]
    pub fn new() -> Self {
        let exact = |make: fn() -> Exact<G>| move |spec: &mut Spec| make().configured(spec);
        Self::empty()
            .with("minimax", "every node to the horizon", exact(Exact::minimax))
            .with("alphabeta", "fail-soft alpha-beta", exact(Exact::alphabeta))
            .with("pvs", "principal variation search with aspiration windows", exact(Exact::pvs))
            .with("mtdf", "null windows from an earlier iteration's score", exact(Exact::mtdf))
            .with("sss", "SSS*: null windows from above", exact(Exact::sss))
            .with("dual", "DUAL*: null windows from below", exact(Exact::dual))
            .with("bishbosh", "alpha-beta with BishBosh's settings", exact(Exact::bishbosh))
            .with("strong", "selective search; the best player", |it| Strong::new().configured(it))
            .with("mcts", "Monte Carlo tree search (UCT)", |it| Mcts::new().configured(it))
            .with("proof", "depth-first proof-number search", |it| {
                ProofNumber::new().configured(it)
            })
            .with("bestfirst", "unbounded best-first minimax", |it| BestFirst::new().configured(it))
            .with("expectimax", "minimax with chance nodes", |it| Expectimax::new().configured(it))
            .with("solver", "perfect play, as `solve` finds it", |_| Ok(Solver::new()))
            .with("random", "a seeded random move", |_| Ok(Random))
    }
}
