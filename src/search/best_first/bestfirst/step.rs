//! The parts of best-first minimax that can be varied.

use plytree::search::Run;
use plytree::search::toolkit::Bounds;
use plytree::{Game, Node, Score, compose_steps};

/// What [`BestFirst`](super::BestFirst) knows of a node's value, for the side that moves into the
/// node.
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
    /// The score backed up from the node's leaves so far.
    pub fn score(self) -> Score {
        self.score
    }

    /// Proven bounds on what the score can still become.
    pub fn bounds(self) -> Bounds {
        self.bounds
    }

    /// The number of passes that have gone through the node.
    pub fn visits(self) -> u32 {
        self.visits
    }
}

/// A plug-in for best-first minimax. Implement the methods that your idea needs, and add the step
/// with [`BestFirst::with`](super::BestFirst::with). No step can make a proof false.
///
/// [`steps!`](plytree::steps) combines several steps into one, and each receives the value that the
/// previous step returned. An `Option` of a step is switched off when it is `None`. Each search
/// starts from a clone of the step, which may keep state in a `Cell`. The scale of scores is
/// [`Run::scale`], or from any node `node.tree().evaluator().scale()`.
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
    /// Selection: of the children that can still matter, a pass descends to the one with the most
    /// appeal. `appeal` starts as the child's score. `passes` counts the passes through the parent.
    #[inline]
    fn appeal(&self, parent: &Node<'_, G>, passes: u32, child: NodeValue, appeal: Score) -> Score {
        appeal
    }

    /// Evaluation: a heuristic score for a new leaf that has no verdict, for the side to move
    /// there. The last step is asked first. If no step gives a score, the leaf gets its fitness.
    #[inline]
    fn judge(&self, run: &Run<'_, G>, leaf: &Node<'_, G>) -> Option<Score> {
        None
    }

    /// Whether a pass that has just expanded `node` goes on to expand its best child, as in
    /// descent.
    #[inline]
    fn goes_on(&self, node: &Node<'_, G>) -> bool {
        false
    }

    /// Backup: the heuristic score of an undecided node, for the side to move there. `score` starts
    /// as the best of the children's scores.
    #[inline]
    fn back_up(
        &self,
        node: &Node<'_, G>,
        children: impl Iterator<Item = NodeValue> + Clone,
        score: Score,
    ) -> Score {
        score
    }

    /// The final choice, until the position is solved. Among moves not known to win or lose, the
    /// search plays the one with the most favour, and breaks ties by score. `favour` starts at 0.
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
