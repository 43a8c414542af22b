//! Strategies that are compiled for one game, at work on an [`AnyGame`] that holds that game.
//!
//! Such a strategy needs a tree of the game's own type. So it keeps one, and moves it to the
//! position of whichever `Tree<AnyGame>` it is asked to search.

mod parts;
mod requests;
mod strategy;

use std::sync::Arc;

use self::parts::Settings;
use self::strategy::{CompiledStrategy, TypedTrees};
use super::AnyGame;
use crate::book::Formats;
use crate::rules::Notation;
use crate::search::{Contender, Delegate, Limits, Listing, Registry, Weights};
use crate::tree::Tree;
use crate::{Error, Result};

impl Registry<AnyGame> {
    /// The strategies and views of `registry`, for an [`AnyGame`] that holds a `G`. They search as
    /// quickly as they do on a `Tree<G>`, and cost the time to compile them for `G`.
    ///
    /// Their trees may be given another evaluator, order or tablebase. They take only the views
    /// that their specs name. Strategies and views that are added to this registry later are for
    /// `AnyGame`, so they combine with one another and not with those of `registry`.
    ///
    /// ```
    /// use plytree::games::{AnyGame, Othello};
    /// use plytree::search::{Registry, Request};
    /// use plytree::Tree;
    ///
    /// let registry = Registry::compiled(Registry::<Othello>::new());
    /// let pvs = registry.contender("pvs", &Tree::new(AnyGame::new(Othello::default())))?;
    /// assert_eq!(pvs.strategy().search(pvs.tree(), &Request::new().depth(5))?.pv().len(), 5);
    /// # Ok::<(), plytree::Error>(())
    /// ```
    // Not inlined, so that a program reuses what the library compiled for the shipped games.
    #[inline(never)]
    pub fn compiled<G: Formats>(registry: Registry<G>) -> Self {
        Self::delegating(Arc::new(Compiled { registry, trees: Arc::default() }))
    }
}

struct Compiled<G: Formats> {
    registry: Registry<G>,
    trees: Arc<TypedTrees<G>>,
}

impl<G: Formats> Delegate<AnyGame> for Compiled<G> {
    fn list(&self) -> Vec<Listing> {
        self.registry.list()
    }

    fn names(&self) -> Vec<String> {
        self.registry.names()
    }

    fn views(&self) -> Vec<(String, String)> {
        self.registry.views()
    }

    fn contender(
        &self,
        spec: &str,
        tree: &Tree<AnyGame>,
        weights: Option<&Weights>,
    ) -> Result<Contender<AnyGame>> {
        let typed = Settings::defaults(typed_position::<G>(tree.state())?).replay(tree)?;
        let typed = self.registry.weighted_contender(spec, &typed, weights)?;
        let (settings, mirror) = Settings::mirrored(typed.tree(), tree);

        // The caller may change the limits, so they are kept outside.
        let mut unlimited = typed.clone().within(Limits::default());
        unlimited.skill = None;
        let trees = self.trees.clone();
        let make =
            move || CompiledStrategy::new(unlimited.strategy(), settings.clone(), trees.clone());
        let mut contender = Contender::new(typed.name(), &mirror, make);
        contender.origin = typed.origin;
        contender.origin.family = tree.family();
        contender.limits = typed.limits;
        contender.skill = typed.skill;
        contender.keys = typed.keys;
        Ok(contender)
    }
}

fn typed_position<G: Formats>(state: &AnyGame) -> Result<&G> {
    state.downcast_ref().ok_or_else(|| {
        let compiled_for = std::any::type_name::<G>();
        Error::unsupported(format!("this strategy plays {compiled_for}, and not {}", state.name()))
    })
}
