//! Strategies by name, as the command line and the laboratory take them.

use std::sync::Arc;

use crate::rules::Game;
use crate::search::{
    BestFirst, Exact, Expectimax, Mcts, ProofNumber, Random, Solver, Strategy, Strong,
};
use crate::text::unknown;
use crate::tree::{Heuristics, Tree};
use crate::{Result, Spec};

type Maker<G> = Arc<dyn Fn(&mut Spec) -> Result<Box<dyn Strategy<G>>> + Send + Sync>;

/// The strategies that can be named, ours and yours.
///
/// ```
/// use plytree::search::{Registry, Request};
/// use plytree::{Tree, games::TicTacToe};
///
/// let tree = Tree::new(TicTacToe::default());
/// let contender = Registry::new().contender("alphabeta:killers=off,order=none", &tree)?;
/// let report = contender.strategy().search(contender.tree(), &Request::new().depth(3))?;
/// assert_eq!(report.pv().len(), 3);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone)]
pub struct Registry<G: Game> {
    entries: Vec<(String, String, Maker<G>)>,
}

/// A line of [`Registry::list`].
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// The strategy's name.
    pub name: String,
    /// What it does, in a line.
    pub summary: String,
    /// Its keys, each with its default, or its choices with the default first.
    pub keys: Vec<(String, String)>,
}

/// A strategy with the tree that it is to search: its fitness, static order and retention.
#[derive(Clone)]
pub struct Contender<G: Game> {
    name: String,
    make: Arc<dyn Fn() -> Box<dyn Strategy<G>> + Send + Sync>,
    tree: Tree<G>,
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

impl<G: Game> Default for Registry<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> Registry<G> {
    /// Every strategy that plytree ships.
    pub fn new() -> Self {
        let exact = |make: fn() -> Exact<G>| move |spec: &mut Spec| make().configured(spec);
        let pvs = |spec: &mut Spec| {
            Ok(Exact::pvs().configured(spec)?.aspiration(spec.switch("aspiration", true)?))
        };
        Self { entries: Vec::new() }
            .with("minimax", "every node to the horizon", exact(Exact::minimax))
            .with("alphabeta", "fail-soft alpha-beta", exact(Exact::alphabeta))
            .with("pvs", "principal variation search with aspiration windows", pvs)
            .with("mtdf", "null windows from the last iteration's score", exact(Exact::mtdf))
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

    /// Adds a strategy, or replaces the one of that name. `make` reads its keys from the spec, and
    /// must do the same with the same spec each time.
    #[must_use]
    pub fn with<S: Strategy<G> + 'static>(
        mut self,
        name: &str,
        summary: &str,
        make: impl Fn(&mut Spec) -> Result<S> + Send + Sync + 'static,
    ) -> Self {
        self.entries.retain(|(known, ..)| known != name);
        let make: Maker<G> = Arc::new(move |spec| Ok(Box::new(make(spec)?)));
        self.entries.push((name.to_owned(), summary.to_owned(), make));
        self
    }

    /// Every strategy with its keys.
    pub fn list(&self) -> Vec<Listing> {
        let listing = |(name, summary, make): &(String, String, Maker<G>)| {
            let mut spec: Spec = name.parse().ok()?;
            // A maker may fail for want of a key, but by then it has declared it.
            drop(make(&mut spec));
            let keys = spec.declared().to_vec();
            Some(Listing { name: name.clone(), summary: summary.clone(), keys })
        };
        self.entries.iter().filter_map(listing).collect()
    }
}

impl<G: Heuristics> Registry<G> {
    /// Reads `NAME[:KEY=VALUE,...]`. The contender searches `tree`, changed by any `fitness=` and
    /// `order=`. Without them, it takes the game's [preferences](Heuristics::preferences).
    ///
    /// # Errors
    /// If the name, a key or a value is unknown.
    pub fn contender(&self, spec: &str, tree: &Tree<G>) -> Result<Contender<G>> {
        let (name, mut spec) = (spec.to_owned(), spec.parse::<Spec>()?);
        let Some((_, _, make)) = self.entries.iter().find(|(name, ..)| name == spec.name()) else {
            let names: Vec<&String> = self.entries.iter().map(|(name, ..)| name).collect();
            return Err(unknown("strategy", spec.name(), &names));
        };
        let (fitness, order) = tree.state().preferences(spec.name());
        let fitness = spec.text("fitness").or(fitness.map(str::to_owned));
        let order = spec.text("order").or(order.map(str::to_owned));
        let (origin, mut tree) = (Origin { family: tree.family(), fitness, order }, tree.clone());
        if let Some(fitness) = &origin.fitness {
            tree = tree.with_fitness_named(fitness)?;
        }
        if let Some(order) = &origin.order {
            tree = tree.with_order_named(order)?;
        }
        let (make, unread) = (make.clone(), spec.clone());
        make(&mut spec).map_err(|error| error.within(spec.name()))?;
        spec.finish()?;
        let make =
            move || make(&mut unread.clone()).expect("a spec that was read once reads again");
        Ok(Contender { name, make: Arc::new(make), tree, origin })
    }
}
