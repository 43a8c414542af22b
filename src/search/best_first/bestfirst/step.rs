//! The parts of best-first minimax that can be varied.

use plytree::search::Run;
use plytree::search::toolkit::Bounds;
use plytree::{Game, Node, Score, compose_steps};

/// What [`BestFirst`](super::BestFirst) believes of a node, for the side that moves into it.
///
/// ```
/// let untried = plytree::search::best_first::NodeValue::default();
/// assert_eq!(untried.visits(), 0);
/// assert!(untried.bounds().is_open());
/// ```
#[derive(Debug, Clone, Copy, Default)]
pub struct NodeValue {
    pub(super) score: Score,
    pub(super) bounds: Bounds,
    pub(super) visits: u32,
}

impl NodeValue {
    /// What has been backed up from its leaves so far.
    pub fn score(self) -> Score {
        self.score
    }

    /// What that can still become.
    pub fn bounds(self) -> Bounds {
        self.bounds
    }

    /// The passes that have gone through it.
    pub fn visits(self) -> u32 {
        self.visits
    }
}

/// One idea in best-first minimax. Write the method that it needs, and add it with
/// [`BestFirst::with`](super::BestFirst::with). No step can make a proof false.
///
/// [`steps!`](plytree::steps) makes one step of several, each of which is given what the one before
/// made of a value. An `Option` of a step may be switched off. Each search starts from a clone of
/// the step, which may keep state in a `Cell`. The scale of scores is [`Run::scale`], or from any
/// node `node.tree().evaluator().scale()`.
///
/// ```
/// use plytree::search::best_first::{NodeValue, BestFirstStep};
/// use plytree::search::{BestFirst, Request, Strategy};
/// use plytree::{Game, Tree, games::Othello};
///
/// /// Cohen-Solal's safe decision: play the move that was explored most.
/// #[derive(Clone)]
/// struct Safest;
///
/// impl<G: Game> BestFirstStep<G> for Safest {
///     fn favour(&self, child: NodeValue, _: i64) -> i64 {
///         child.visits().into()
///     }
/// }
///
/// let tree = Tree::new(Othello::default());
/// let request = Request::new().nodes(2000);
/// let safest = BestFirst::new().with(Safest).search(&tree, &request)?;
/// assert!(safest.score <= BestFirst::new().search(&tree, &request)?.score);
/// # Ok::<(), plytree::Error>(())
/// ```
#[allow(unused_variables, reason = "the defaults name their arguments for the reader")]
pub trait BestFirstStep<G: Game> {
    /// Selection: a pass goes down to the child with the most appeal, of those that can still
    /// matter. To begin with, that is its score. So many `passes` have gone through the parent.
    #[inline]
    fn appeal(&self, parent: &Node<'_, G>, passes: u32, child: NodeValue, appeal: Score) -> Score {
        appeal
    }

    /// Evaluation: a heuristic score for a new leaf that has no verdict, for the side to move
    /// there. The last step is asked first, and if none gives one the leaf gets its fitness.
    #[inline]
    fn judge(&self, run: &Run<'_, G>, leaf: &Node<'_, G>) -> Option<Score> {
        None
    }

    /// Whether a pass that has just expanded `node` goes on to expand its best child, as in descent.
    #[inline]
    fn goes_on(&self, node: &Node<'_, G>) -> bool {
        false
    }

    /// Backup: the heuristic score of a node that is not decided, for the side to move there. To
    /// begin with, that is the best of its children's.
    #[inline]
    fn back_up(
        &self,
        node: &Node<'_, G>,
        children: impl Iterator<Item = NodeValue> + Clone,
        score: Score,
    ) -> Score {
        score
    }

    /// The final choice, until the position is solved: of moves that are not known to win or lose,
    /// the one with the most favour, and then the best score. To begin with, each has 0.
    #[inline]
    fn favour(&self, child: NodeValue, favour: i64) -> i64 {
        favour
    }
}

/// No step.
impl<G: Game> BestFirstStep<G> for () {}

compose_steps! {
    self: BestFirstStep;

    fn appeal(&self, parent: &Node<G>, passes: u32, child: NodeValue, appeal: Score) -> Score {
        self.1.appeal(parent, passes, child, self.0.appeal(parent, passes, child, appeal))
    } else {
        appeal
    }

    fn judge(&self, run: &Run<G>, leaf: &Node<G>) -> Option<Score> {
        self.1.judge(run, leaf).or_else(|| self.0.judge(run, leaf))
    } else {
        None
    }

    fn goes_on(&self, node: &Node<G>) -> bool {
        self.0.goes_on(node) || self.1.goes_on(node)
    } else {
        false
    }

    fn back_up(
        &self,
        node: &Node<G>,
        children: impl Iterator<Item = NodeValue> + Clone,
        score: Score
    ) -> Score {
        let score = self.0.back_up(node, children.clone(), score);
        self.1.back_up(node, children, score)
    } else {
        score
    }

    fn favour(&self, child: NodeValue, favour: i64) -> i64 {
        self.1.favour(child, self.0.favour(child, favour))
    } else {
        favour
    }
}
