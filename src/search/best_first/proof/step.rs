//! Proof numbers, and the parts of their search that can be varied.

use plytree::{Game, Node, compose_steps};

pub(super) const NEVER: u32 = u32::MAX;

/// A node's proof and disproof numbers: the fewest leaves that would prove an aim, and the fewest
/// that would refute it.
///
/// ```
/// use plytree::search::best_first::Numbers;
/// assert_eq!(Numbers::default(), Numbers { proof: 1, disproof: 1 });
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Numbers {
    /// The cost of proving the aim: 0 once it is proved.
    pub proof: u32,
    /// The cost of refuting the aim: 0 once it is refuted.
    pub disproof: u32,
}

/// The numbers of a leaf of which nothing is known.
impl Default for Numbers {
    fn default() -> Self {
        Self { proof: 1, disproof: 1 }
    }
}

impl Numbers {
    pub(super) const PROVED: Self = Self { proof: 0, disproof: NEVER };
    pub(super) const REFUTED: Self = Self { proof: NEVER, disproof: 0 };
    pub(super) const UNLIMITED: Self = Self { proof: NEVER, disproof: NEVER };

    /// Converts the attacker's numbers to those for the mover's own aim, and back. A defender's aim
    /// is to refute, so its numbers are swapped.
    pub(super) fn for_mover(self, is_attacking: bool) -> Self {
        if is_attacking { self } else { Self { proof: self.disproof, disproof: self.proof } }
    }
}

/// A plug-in for proof-number search. Implement the methods that your idea needs, and add the step
/// with [`ProofNumber::with`](super::ProofNumber::with). No step can make a proof false.
///
/// Every number here is for the aim of the side to move at the node, which needs only one move to
/// succeed. Each method's `usual` is the value that the previous step returned, or else the
/// default. Steps combine and keep state as those of
/// [`BestFirstStep`](plytree::search::best_first::BestFirstStep) do.
///
/// ```
/// use plytree::search::best_first::{Numbers, ProofStep};
/// use plytree::search::{ProofNumber, Request, Stop, Strategy};
/// use plytree::{Game, Node, Tree, games::Chess};
///
/// /// A side with many moves is hard to beat (Allis 1994).
/// #[derive(Clone)]
/// struct Mobility;
///
/// impl<G: Game> ProofStep<G> for Mobility {
///     fn estimate(&self, leaf: &Node<G>, usual: Numbers) -> Numbers {
///         Numbers { disproof: leaf.moves().len() as u32, ..usual }
///     }
/// }
///
/// // Légal's mate.
/// let tree = Tree::new(Chess::default()).play_line("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1")?;
/// let informed = ProofNumber::new().with(Mobility).search(&tree, &Request::new())?;
/// assert_eq!(informed.stop, Stop::Solved);
/// assert!(informed.nodes < ProofNumber::new().search(&tree, &Request::new())?.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[allow(unused_variables, reason = "the defaults name their arguments for the reader")]
pub trait ProofStep<G: Game> {
    /// The numbers of a new, undecided leaf: usually 1 and 1. A number below 1 is raised to 1.
    #[inline]
    fn estimate(&self, leaf: &Node<'_, G>, usual: Numbers) -> Numbers {
        usual
    }

    /// The disproof number of a node that is not decided, from those of its `children` that are not
    /// refuted: usually their sum.
    #[inline]
    fn combine(&self, children: impl Iterator<Item = u32> + Clone, usual: u32) -> u32 {
        usual
    }

    /// The proof number at which the search leaves the cheapest child, when the next cheapest has
    /// `runner_up`. It is usually a quarter more than `runner_up`, and is raised to at least
    /// `runner_up + 1`.
    #[inline]
    fn threshold(&self, runner_up: u32, usual: u32) -> u32 {
        usual
    }
}

/// No step.
impl<G: Game> ProofStep<G> for () {}

compose_steps! {
    self: ProofStep;

    fn estimate(&self, leaf: &Node<G>, usual: Numbers) -> Numbers {
        self.1.estimate(leaf, self.0.estimate(leaf, usual))
    } else {
        usual
    }

    fn combine(&self, children: impl Iterator<Item = u32> + Clone, usual: u32) -> u32 {
        let earlier = self.0.combine(children.clone(), usual);
        self.1.combine(children, earlier)
    } else {
        usual
    }

    fn threshold(&self, runner_up: u32, usual: u32) -> u32 {
        self.1.threshold(runner_up, self.0.threshold(runner_up, usual))
    } else {
        usual
    }
}
