//! What a sampling search, such as MCTS, has learned about each move from the root.

/// The statistics of one move from the root.
///
/// ```
/// use plytree::search::{Mcts, Request, Strategy};
/// use plytree::{Tree, games::ConnectFour};
///
/// let tree = Tree::new(ConnectFour::default());
/// let report = Mcts::new().search(&tree, &Request::new().simulations(500))?;
/// assert_eq!(report.moves.iter().map(|it| it.visits).sum::<u64>(), 500);
/// assert_eq!(Some(report.moves[0].mv), report.best());
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct RootMove<M> {
    /// The move.
    pub mv: M,
    /// The simulations that began with this move, including those kept from earlier searches.
    pub visits: u64,
    /// The mean result of those simulations for the side to move at the root, from -1 to 1, clamped
    /// to any proven bounds.
    pub value: Option<f64>,
    /// The move's prior probability, before the search.
    pub prior: f64,
    /// The move's probability after the search: the target for training a network's policy.
    pub policy: f64,
}

impl<M> RootMove<M> {
    /// The statistics from their parts.
    pub fn new(mv: M, visits: u64, value: Option<f64>, prior: f64, policy: f64) -> Self {
        Self { mv, visits, value, prior, policy }
    }

    /// The numbers bit for bit, so that even a NaN equals itself.
    fn numbers(&self) -> (u64, Option<u64>, u64, u64) {
        (self.visits, self.value.map(f64::to_bits), self.prior.to_bits(), self.policy.to_bits())
    }
}

impl<M: PartialEq> PartialEq for RootMove<M> {
    fn eq(&self, other: &Self) -> bool {
        self.mv == other.mv && self.numbers() == other.numbers()
    }
}

impl<M: Eq> Eq for RootMove<M> {}
