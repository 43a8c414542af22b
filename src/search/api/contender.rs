//! A strategy, with the tree that it is to search.

use std::sync::Arc;

use super::strategy::Strategy;
use crate::rules::Game;
use crate::tree::Tree;

/// A strategy with the tree that it is to search: its fitness, static order and retention.
#[derive(Clone)]
pub struct Contender<G: Game> {
    pub(super) name: String,
    pub(super) make: Arc<dyn Fn() -> Box<dyn Strategy<G>> + Send + Sync>,
    pub(super) tree: Tree<G>,
    #[cfg_attr(not(feature = "lab"), expect(dead_code))]
    pub(crate) origin: Origin,
}

/// Where a contender's fitness and order came from, which tells whether two have the same.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Origin {
    pub(crate) family: u64,
    pub(crate) fitness: Option<String>,
    pub(crate) order: Option<String>,
}

impl<G: Game> Contender<G> {
    /// A contender whose strategies come from `make`, and whose trees have `tree`'s settings.
    pub fn new<S: Strategy<G> + 'static>(
        name: &str,
        tree: &Tree<G>,
        make: impl Fn() -> S + Send + Sync + 'static,
    ) -> Self {
        let origin = Origin { family: tree.family(), fitness: None, order: None };
        let make = Arc::new(move || Box::new(make()) as _);
        Self { name: name.to_owned(), make, tree: tree.clone(), origin }
    }

    /// Its name in reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A new strategy, that has learned nothing.
    pub fn strategy(&self) -> Box<dyn Strategy<G>> {
        (self.make)()
    }

    /// The tree that has its settings.
    pub fn tree(&self) -> &Tree<G> {
        &self.tree
    }

    /// The same strategy under another name and on another tree. The caller keeps `origin` true.
    #[cfg(feature = "cli")]
    pub(crate) fn recast(self, name: &str, tree: Tree<G>) -> Self {
        Self { name: name.to_owned(), tree, ..self }
    }
}
