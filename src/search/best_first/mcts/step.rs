//! The parts of Monte Carlo tree search that can be varied.

use plytree::rules::Rng;
use plytree::search::{Run, Statistics};
use plytree::{Game, Node, Result};

use super::fork::{Choice, Edge, Fork};
use super::simulation::{Played, Simulation};

/// One idea in Monte Carlo tree search. Write the methods that it needs, and add it with
/// [`Mcts::with`](super::Mcts::with). No step can make a proof false.
///
/// Rewards are from 0 for a loss to 1 for a win, and any other is an error.
/// Where a method gives an `Option`, the last step
/// added is asked first, and `None` leaves it to the others. Where it is given a value to change,
/// the last step has the last word. Luck's moves are not the steps' concern.
///
/// [`steps!`](plytree::steps) makes one step of several, and an `Option` of a step may be switched
/// off. Each search starts from a clone of the step, and after [`start`](Self::start) each thread
/// has a clone of that.
///
/// ```
/// use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
///
/// use plytree::search::best_first::mcts::{Choice, Edge, Fork, MctsStep};
/// use plytree::search::{Mcts, Request, Strategy};
/// use plytree::{Game, Node, Tree, games::ConnectFour, rules::Rng};
///
/// /// Greedy by Laplace's rule of succession, on its own count of outright wins.
/// #[derive(Clone)]
/// struct Laplace;
///
/// impl<G: Game> MctsStep<G> for Laplace {
///     type Stats = AtomicU32;
///
///     fn select(&mut self, _: &Node<G>, fork: impl Fork<G, AtomicU32>, _: &mut Rng) -> Option<Choice> {
///         fork.most_urgent(|edge| (edge.stats().load(Relaxed) + 1) as f32 / (edge.visits() + 2) as f32)
///     }
///
///     fn back_up(&mut self, _: impl Fork<G, AtomicU32>, edge: Edge<G, AtomicU32>, reward: f32) -> f32 {
///         edge.stats().fetch_add((reward == 1.0).into(), Relaxed);
///         reward
///     }
/// }
///
/// let tree = Tree::new(ConnectFour::default());
/// let request = Request::new().simulations(1000);
/// let greedy = Mcts::new().with(Laplace).search(&tree, &request)?;
/// assert!(greedy.moves[0].visits > Mcts::new().search(&tree, &request)?.moves[0].visits);
/// # Ok::<(), plytree::Error>(())
/// ```
#[allow(unused_variables, reason = "the defaults name their arguments for the reader")]
pub trait MctsStep<G: Game>: Clone + Send + Sync {
    /// What it keeps with each move of each node, or `()`. Threads share it, so what changes must
    /// be atomic. It lasts from move to move with the rest, and its size counts against the budget.
    type Stats: Default + Send + Sync + 'static;

    /// Prepares for a search, once the root has its moves. It is not called where luck moves first.
    ///
    /// # Errors
    /// If it cannot serve this game or request.
    #[inline(always)]
    fn start(&mut self, run: &Run<'_, G>, root: impl Fork<G, Self::Stats>) -> Result<()> {
        Ok(())
    }

    /// Selection: the move that a simulation takes from `node`.
    #[inline]
    fn select(
        &mut self,
        node: &Node<'_, G>,
        fork: impl Fork<G, Self::Stats>,
        rng: &mut Rng,
    ) -> Option<Choice> {
        None
    }

    /// Selection, with a network: whether the simulations that wait for it must end before another
    /// starts, though their batch is not full.
    #[inline]
    fn waits(&self, root: impl Fork<G, Self::Stats>) -> bool {
        false
    }

    /// Expansion: whether a leaf that has had so many earlier `visits` gets its children now. To
    /// begin with, it does if it has had any.
    #[inline]
    fn expands(&self, leaf: &Node<'_, G>, visits: u64, expands: bool) -> bool {
        expands
    }

    /// Expansion: how many of a node's open moves, in static order, selection may choose among now.
    /// To begin with it is all of them. Progressive widening lets it grow with the visits.
    #[inline]
    fn width(&self, node: &Node<'_, G>, fork: impl Fork<G, Self::Stats>, width: usize) -> usize {
        width
    }

    /// Expansion: the weight of a new move, whose `place` in the static order is from 0. To begin
    /// with it is the network's, or else 1. A move's prior is its share of the weights, and
    /// one that is not positive counts as nearly nothing.
    #[inline]
    fn prior(&self, node: &Node<'_, G>, mv: G::Move, place: usize, weight: f32) -> f32 {
        weight
    }

    /// Expansion: what it keeps with a new move.
    #[inline]
    fn new_stats(&self, node: &Node<'_, G>, mv: G::Move) -> Self::Stats {
        Self::Stats::default()
    }

    /// Playout: the reward of a leaf for the side to move there, in place of a playout or the
    /// network's value.
    #[inline]
    fn judge(&mut self, leaf: &Node<'_, G>, rng: &mut Rng) -> Option<f32> {
        None
    }

    /// Playout: which of `moves` a rollout plays next, after the `earlier` ones from the root. If no
    /// step says, any is as likely.
    #[inline]
    fn roll_out(
        &mut self,
        state: &G,
        moves: &[G::Move],
        earlier: &[Played<G::Move>],
        rng: &mut Rng,
    ) -> Option<G::Move> {
        None
    }

    /// Playout: whether it has a [`roll_out`](Self::roll_out). A step that has none may say false,
    /// for speed. If all the steps do, the game [draws each move](Game::random_move) by itself.
    #[inline]
    fn steers_rollouts(&self) -> bool {
        true
    }

    /// Backup: hears of a simulation that has its result, before that is backed up.
    #[inline]
    fn learn(&mut self, simulation: Simulation<'_, G::Move>) {}

    /// Backup: the reward to record for `edge` and pass up, from the leaf towards the root. The
    /// edge's visits count this simulation already, and its mean takes that for a loss.
    #[inline]
    fn back_up(
        &mut self,
        fork: impl Fork<G, Self::Stats>,
        edge: Edge<'_, G, Self::Stats>,
        reward: f32,
    ) -> f32 {
        reward
    }

    /// Hears that a simulation is over, with this thread's run. A step that works in a playout keeps
    /// a tally, and hands it in here: by [`Run::count`] for a counter of its own, or by
    /// [`Run::count_position`] for what a limit on nodes should pay for.
    #[inline]
    fn count_work(&mut self, run: &Run<'_, G>) {}

    /// The final choice: of the moves that are not known to win or lose, the one with the most
    /// favour. To begin with, that is its visits. Of equals, the one with the better mean is chosen.
    #[inline]
    fn favour(
        &self,
        root: impl Fork<G, Self::Stats>,
        edge: Edge<'_, G, Self::Stats>,
        favour: f64,
    ) -> f64 {
        favour
    }

    /// The weight of a move in the [policy](plytree::search::RootMove::policy) that is reported. To
    /// begin with, that is its visits.
    #[inline]
    fn policy(
        &self,
        root: impl Fork<G, Self::Stats>,
        edge: Edge<'_, G, Self::Stats>,
        weight: f64,
    ) -> f64 {
        weight
    }

    /// Adds what it keeps with `edge` to the node after that move, in the
    /// [search's tree](plytree::search::Report::tree).
    fn annotate(&self, edge: Edge<'_, G, Self::Stats>, statistics: &mut Statistics) {}
}
