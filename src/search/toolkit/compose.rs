//! Steps made of steps. All of it is inlined, so a list costs only what its steps do.

use super::aloud::Aloud;
use super::candidate::{Candidate, Refutation};
use super::cut::Cut;
use super::frame::Frame;
use super::preferences::Preferences;
use super::search::Search;
use super::step::Step;
use crate::fitness::{Score, Window};
use crate::rules::Game;
use crate::search::{Depth, Line};
use crate::tree::Node;

/// One step made of several, in order: `steps![a, b, c]` is the pair `(a, (b, c))`.
///
/// ```
/// use plytree::search::depth_first::{LateMoveReductions, NullMove};
/// use plytree::search::{Exact, Request, Strategy};
/// use plytree::{Tree, games::Chess, steps};
///
/// let tree = Tree::new(Chess::default());
/// let request = Request::new().depth(5);
/// let mut selective = Exact::pvs().with(steps![NullMove::new(), LateMoveReductions::new()]);
/// assert!(selective.search(&tree, &request)?.nodes < Exact::pvs().search(&tree, &request)?.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[macro_export]
macro_rules! steps {
    () => { () };
    ($only:expr $(,)?) => { $only };
    ($first:expr, $($rest:expr),+ $(,)?) => { ($first, $crate::steps![$($rest),+]) };
}

/// No step.
impl<G: Game> Step<G> for () {
    fn is_exact(&self) -> bool {
        true
    }

    fn heeds_leaves(&self) -> bool {
        false
    }
}

/// Two steps, in order.
impl<G: Game, A: Step<G>, B: Step<G>> Step<G> for (A, B) {
    #[inline(always)]
    fn start(&self, search: &Search<G>) {
        self.0.start(search);
        self.1.start(search);
    }

    #[inline(always)]
    fn drive(&self, search: &Search<G>, depth: Depth, guess: Score) -> Option<Line<G::Move>> {
        let later = self.1.drive(search, depth, guess);
        if later.is_some() { later } else { self.0.drive(search, depth, guess) }
    }

    #[inline(always)]
    fn horizon(&self, search: &Search<G>, node: &Node<G>, window: Window) -> Option<Score> {
        let later = self.1.horizon(search, node, window);
        if later.is_some() { later } else { self.0.horizon(search, node, window) }
    }

    #[inline(always)]
    fn enter(&self, search: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        let earlier = self.0.enter(search, frame);
        if earlier.is_some() { earlier } else { self.1.enter(search, frame) }
    }

    #[inline(always)]
    fn order(&self, search: &Search<G>, frame: &Frame<G>, first: &mut Preferences<G>) {
        self.0.order(search, frame, first);
        self.1.order(search, frame, first);
    }

    #[inline(always)]
    fn noisy_priority(&self, search: &Search<G>, frame: &Frame<G>, mv: G::Move) -> i16 {
        let earlier = self.0.noisy_priority(search, frame, mv);
        earlier.saturating_add(self.1.noisy_priority(search, frame, mv))
    }

    #[inline(always)]
    fn quiet_priority(&self, search: &Search<G>, frame: &Frame<G>, mv: G::Move) -> i16 {
        let earlier = self.0.quiet_priority(search, frame, mv);
        earlier.saturating_add(self.1.quiet_priority(search, frame, mv))
    }

    #[inline(always)]
    fn before_move(&self, search: &Search<G>, frame: &Frame<G>, candidate: &mut Candidate<G>) {
        self.0.before_move(search, frame, candidate);
        if !candidate.is_decided() {
            self.1.before_move(search, frame, candidate);
        }
    }

    #[inline(always)]
    fn after_move(&self, search: &Search<G>, frame: &Frame<G>, child: &Node<G>, score: Score) {
        self.0.after_move(search, frame, child, score);
        self.1.after_move(search, frame, child, score);
    }

    #[inline(always)]
    fn after_cutoff(&self, search: &Search<G>, frame: &Frame<G>, refutation: Refutation<G>) {
        self.0.after_cutoff(search, frame, refutation);
        self.1.after_cutoff(search, frame, refutation);
    }

    #[inline(always)]
    fn leave(&self, search: &Search<G>, frame: &Frame<G>) {
        self.0.leave(search, frame);
        self.1.leave(search, frame);
    }

    #[inline(always)]
    fn review(&self, search: &Search<G>, depth: Depth, line: &mut Line<G::Move>) {
        self.0.review(search, depth, line);
        self.1.review(search, depth, line);
    }

    fn is_exact(&self) -> bool {
        self.0.is_exact() && self.1.is_exact()
    }

    fn heeds_leaves(&self) -> bool {
        self.0.heeds_leaves() || self.1.heeds_leaves()
    }

    fn enter_aloud(&self, search: &Search<G>, frame: &mut Frame<G>, _: Aloud) -> Option<Cut> {
        let earlier = self.0.enter_aloud(search, frame, Aloud);
        earlier.or_else(|| self.1.enter_aloud(search, frame, Aloud))
    }

    fn before_move_aloud(
        &self,
        search: &Search<G>,
        frame: &Frame<G>,
        candidate: &mut Candidate<G>,
        _: Aloud,
    ) {
        self.0.before_move_aloud(search, frame, candidate, Aloud);
        if !candidate.is_decided() {
            self.1.before_move_aloud(search, frame, candidate, Aloud);
        }
    }
}

/// A step that may be switched off.
impl<G: Game, S: Step<G>> Step<G> for Option<S> {
    #[inline(always)]
    fn start(&self, search: &Search<G>) {
        if let Some(step) = self {
            step.start(search);
        }
    }

    #[inline(always)]
    fn drive(&self, search: &Search<G>, depth: Depth, guess: Score) -> Option<Line<G::Move>> {
        self.as_ref()?.drive(search, depth, guess)
    }

    #[inline(always)]
    fn horizon(&self, search: &Search<G>, node: &Node<G>, window: Window) -> Option<Score> {
        self.as_ref()?.horizon(search, node, window)
    }

    #[inline(always)]
    fn enter(&self, search: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        self.as_ref()?.enter(search, frame)
    }

    #[inline(always)]
    fn order(&self, search: &Search<G>, frame: &Frame<G>, first: &mut Preferences<G>) {
        if let Some(step) = self {
            step.order(search, frame, first);
        }
    }

    #[inline(always)]
    fn noisy_priority(&self, search: &Search<G>, frame: &Frame<G>, mv: G::Move) -> i16 {
        self.as_ref().map_or(0, |step| step.noisy_priority(search, frame, mv))
    }

    #[inline(always)]
    fn quiet_priority(&self, search: &Search<G>, frame: &Frame<G>, mv: G::Move) -> i16 {
        self.as_ref().map_or(0, |step| step.quiet_priority(search, frame, mv))
    }

    #[inline(always)]
    fn before_move(&self, search: &Search<G>, frame: &Frame<G>, candidate: &mut Candidate<G>) {
        if let Some(step) = self {
            step.before_move(search, frame, candidate);
        }
    }

    #[inline(always)]
    fn after_move(&self, search: &Search<G>, frame: &Frame<G>, child: &Node<G>, score: Score) {
        if let Some(step) = self {
            step.after_move(search, frame, child, score);
        }
    }

    #[inline(always)]
    fn after_cutoff(&self, search: &Search<G>, frame: &Frame<G>, refutation: Refutation<G>) {
        if let Some(step) = self {
            step.after_cutoff(search, frame, refutation);
        }
    }

    #[inline(always)]
    fn leave(&self, search: &Search<G>, frame: &Frame<G>) {
        if let Some(step) = self {
            step.leave(search, frame);
        }
    }

    #[inline(always)]
    fn review(&self, search: &Search<G>, depth: Depth, line: &mut Line<G::Move>) {
        if let Some(step) = self {
            step.review(search, depth, line);
        }
    }

    fn is_exact(&self) -> bool {
        self.as_ref().is_none_or(S::is_exact)
    }

    fn heeds_leaves(&self) -> bool {
        self.as_ref().is_some_and(S::heeds_leaves)
    }

    fn enter_aloud(&self, search: &Search<G>, frame: &mut Frame<G>, _: Aloud) -> Option<Cut> {
        self.as_ref()?.enter_aloud(search, frame, Aloud)
    }

    fn before_move_aloud(
        &self,
        search: &Search<G>,
        frame: &Frame<G>,
        candidate: &mut Candidate<G>,
        _: Aloud,
    ) {
        if let Some(step) = self {
            step.before_move_aloud(search, frame, candidate, Aloud);
        }
    }
}

/// A step that is kept elsewhere, so that its state outlives the list.
impl<G: Game, S: Step<G> + ?Sized> Step<G> for &S {
    #[inline(always)]
    fn start(&self, search: &Search<G>) {
        (**self).start(search);
    }

    #[inline(always)]
    fn drive(&self, search: &Search<G>, depth: Depth, guess: Score) -> Option<Line<G::Move>> {
        (**self).drive(search, depth, guess)
    }

    #[inline(always)]
    fn horizon(&self, search: &Search<G>, node: &Node<G>, window: Window) -> Option<Score> {
        (**self).horizon(search, node, window)
    }

    #[inline(always)]
    fn enter(&self, search: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        (**self).enter(search, frame)
    }

    #[inline(always)]
    fn order(&self, search: &Search<G>, frame: &Frame<G>, first: &mut Preferences<G>) {
        (**self).order(search, frame, first);
    }

    #[inline(always)]
    fn noisy_priority(&self, search: &Search<G>, frame: &Frame<G>, mv: G::Move) -> i16 {
        (**self).noisy_priority(search, frame, mv)
    }

    #[inline(always)]
    fn quiet_priority(&self, search: &Search<G>, frame: &Frame<G>, mv: G::Move) -> i16 {
        (**self).quiet_priority(search, frame, mv)
    }

    #[inline(always)]
    fn before_move(&self, search: &Search<G>, frame: &Frame<G>, candidate: &mut Candidate<G>) {
        (**self).before_move(search, frame, candidate);
    }

    #[inline(always)]
    fn after_move(&self, search: &Search<G>, frame: &Frame<G>, child: &Node<G>, score: Score) {
        (**self).after_move(search, frame, child, score);
    }

    #[inline(always)]
    fn after_cutoff(&self, search: &Search<G>, frame: &Frame<G>, refutation: Refutation<G>) {
        (**self).after_cutoff(search, frame, refutation);
    }

    #[inline(always)]
    fn leave(&self, search: &Search<G>, frame: &Frame<G>) {
        (**self).leave(search, frame);
    }

    #[inline(always)]
    fn review(&self, search: &Search<G>, depth: Depth, line: &mut Line<G::Move>) {
        (**self).review(search, depth, line);
    }

    fn is_exact(&self) -> bool {
        (**self).is_exact()
    }

    fn heeds_leaves(&self) -> bool {
        (**self).heeds_leaves()
    }

    fn enter_aloud(&self, search: &Search<G>, frame: &mut Frame<G>, _: Aloud) -> Option<Cut> {
        (**self).enter_aloud(search, frame, Aloud)
    }

    fn before_move_aloud(
        &self,
        search: &Search<G>,
        frame: &Frame<G>,
        candidate: &mut Candidate<G>,
        _: Aloud,
    ) {
        (**self).before_move_aloud(search, frame, candidate, Aloud);
    }
}
