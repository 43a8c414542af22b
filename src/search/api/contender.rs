//! A strategy, with the tree that it is to search.

use std::sync::Arc;

use super::limited::Limited;
use super::request::Limits;
use super::skill::Skill;
use super::strategy::Strategy;
use crate::rules::Game;
use crate::text::Declaration;
use crate::tree::Tree;

/// A strategy together with the tree that it is to search. The tree supplies the evaluation
/// function, the static move ordering and the retention policy.
#[derive(Clone)]
pub struct Contender<G: Game> {
    pub(super) name: String,
    pub(super) make: Arc<dyn Fn() -> Box<dyn Strategy<G>> + Send + Sync>,
    pub(super) tree: Tree<G>,
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) origin: Origin,
    /// The contender's own limits, which replace those of a request.
    pub(crate) limits: Option<Limits>,
    pub(crate) skill: Option<Skill>,
    /// Every key that its spec could have had, if a registry made it.
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    pub(crate) keys: Vec<Declaration>,
}

/// Where a contender's fitness, order and views came from. Comparing origins tells whether two
/// contenders share them.
#[derive(Debug, Clone, PartialEq, Default)]
pub(crate) struct Origin {
    pub(crate) family: u64,
    pub(crate) fitness: Option<String>,
    /// Each criterion's name and weight, if any weight was changed.
    pub(crate) weights: Option<Vec<(String, f64)>>,
    pub(crate) order: Option<String>,
    /// The names of the views that a registry laid over the tree.
    pub(crate) views: Vec<String>,
}

impl<G: Game> Contender<G> {
    /// A contender whose strategies come from `make`, and whose trees have `tree`'s settings.
    pub fn new<S: Strategy<G> + 'static>(
        name: &str,
        tree: &Tree<G>,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        let origin = Origin { family: tree.family(), ..Origin::default() };
        let make = Arc::new(move || Box::new(make()) as _);
        Self {
            name: name.to_owned(),
            make,
            tree: tree.clone(),
            origin,
            limits: None,
            skill: None,
            keys: Vec::new(),
        }
    }

    /// Gives the contender its own limits, as the keys `nodes=`, `time=`, `depth=` and
    /// `simulations=` do. They replace all of a request's limits, and any clock.
    ///
    /// ```
    /// use plytree::search::{Contender, Exact, Request};
    /// use plytree::{Tree, games::Othello};
    ///
    /// let tree = Tree::new(Othello::default());
    /// let shallow = Contender::new("shallow", &tree, Exact::pvs).within(Request::<Othello>::new().depth(2).limits());
    /// assert_eq!(shallow.strategy().search(&tree, &Request::new().nodes(1))?.pv().len(), 2);
    /// # Ok::<(), plytree::Error>(())
    /// ```
    #[must_use]
    pub fn within(self, limits: Limits) -> Self {
        Self { limits: Some(limits).filter(|&limits| limits != Limits::default()), ..self }
    }

    /// Makes the contender play weaker and more varied moves, as the key `skill=` does. The first
    /// line of its reports is then the one that it drew, which may not be the best.
    #[must_use]
    pub fn at_skill(self, skill: Skill) -> Self {
        Self { skill: Some(skill), ..self }
    }

    /// Its name in reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A new strategy, that has learned nothing.
    pub fn strategy(&self) -> Box<dyn Strategy<G>> {
        let strategy = (self.make)();
        match (self.limits, self.skill) {
            (None, None) => strategy,
            (limits, skill) => Box::new(Limited { strategy, limits, skill }),
        }
    }

    /// The tree to search, which holds the contender's fitness, order and retention.
    pub fn tree(&self) -> &Tree<G> {
        &self.tree
    }

    /// The same strategy under another name and on another tree. The caller must keep `origin`
    /// accurate.
    #[cfg(feature = "lab")]
    pub(crate) fn recast(self, name: &str, tree: Tree<G>) -> Self {
        Self { name: name.to_owned(), tree, ..self }
    }
}
