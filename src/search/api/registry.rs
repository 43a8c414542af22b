//! Strategies by name, as the command line and the laboratory take them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::contender::{Contender, Origin};
use super::recipe::{Maker, Opposition, Recipe, declare_adapters_keys};
use super::request::Limits;
use super::skill::Skill;
use super::strategy::Strategy;
use super::views::{NamedView, ViewMaker, Views};
use super::weighing::{Weighing, Weights};
use crate::error::bail;
use crate::rules::Game;
use crate::search::IdleKeys;
use crate::text::{Declaration, unknown};
use crate::tree::{Heuristics, Tree};
use crate::{Result, Spec};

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
    entries: Vec<Entry<G>>,
    views: Vec<NamedView<G>>,
    delegate: Option<Arc<dyn Delegate<G>>>,
}

/// Makes the contenders whose names a registry has no entry for.
pub(crate) trait Delegate<G: Game>: Send + Sync {
    fn list(&self) -> Vec<Listing>;
    fn names(&self) -> Vec<String>;
    fn views(&self) -> Vec<(String, String)>;
    fn contender(
        &self,
        spec: &str,
        tree: &Tree<G>,
        weights: Option<&Weights>,
    ) -> Result<Contender<G>>;
}

#[derive(Clone)]
struct Entry<G: Game> {
    name: String,
    summary: String,
    source: Source<G>,
}

#[derive(Clone)]
enum Source<G: Game> {
    Recipe(Recipe<G>),
    /// An adapter's recipe depends on the game, and on the strategy inside.
    Adapter(Opposition),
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
    pub(crate) declared: Vec<Declaration>,
}

impl Listing {
    /// The values that a numeric key takes.
    ///
    /// ```
    /// let strategies = plytree::search::Registry::<plytree::games::Othello>::new().list();
    /// let mcts = strategies.iter().find(|it| it.name == "mcts").unwrap();
    /// assert_eq!(mcts.range("exploration"), Some(0.0..=100.0));
    /// assert_eq!(mcts.range("playout"), None);
    /// ```
    pub fn range(&self, key: &str) -> Option<RangeInclusive<f64>> {
        self.declared.iter().find(|it| it.key == key)?.bounds()
    }
}

impl<G: Game> Registry<G> {
    pub(in crate::search) fn empty() -> Self {
        Self { entries: Vec::new(), views: NamedView::shipped(), delegate: None }
    }

    #[cfg(feature = "files")]
    pub(crate) fn delegating(delegate: Arc<dyn Delegate<G>>) -> Self {
        Self { delegate: Some(delegate), ..Self::empty() }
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
        let make: Maker<G> = Arc::new(move |spec| Ok(Box::new(make(spec)?)));
        self.insert(name, summary, Source::Recipe(Recipe { make, view: None }));
        self
    }

    pub(in crate::search) fn with_adapter(
        mut self,
        name: &str,
        summary: &str,
        opposition: Opposition,
    ) -> Self {
        self.insert(name, summary, Source::Adapter(opposition));
        self
    }

    /// Like [`with`](Self::with), for a strategy that always searches a [view](Tree#views). `view`
    /// reads any keys of its own, and gives the function that makes the view of a tree.
    ///
    /// ```
    /// use plytree::search::{Exact, Registry, Request};
    /// use plytree::{Tree, games::Othello};
    ///
    /// let registry = Registry::new().with_on_view(
    ///     "beam",
    ///     "alpha-beta on the best few moves",
    ///     |spec| Exact::alphabeta().configured(spec),
    ///     |spec| {
    ///         let width = spec.number("width", 3, 1..=64)?;
    ///         Ok(move |tree: &Tree<Othello>| tree.keep_best(width))
    ///     },
    /// );
    /// let beam = registry.contender("beam:width=2", &Tree::new(Othello::default()))?;
    /// assert_eq!(beam.tree().root().moves().len(), 2);
    /// # Ok::<(), plytree::Error>(())
    /// ```
    #[must_use]
    pub fn with_on_view<S: Strategy<G> + 'static, V: Fn(&Tree<G>) -> Tree<G> + 'static>(
        mut self,
        name: &str,
        summary: &str,
        make: impl Fn(&mut Spec) -> Result<S> + Send + Sync + 'static,
        view: impl Fn(&mut Spec) -> Result<V> + Send + Sync + 'static,
    ) -> Self {
        let make: Maker<G> = Arc::new(move |spec| Ok(Box::new(make(spec)?)));
        let view = Some(ViewMaker::new(view));
        self.insert(name, summary, Source::Recipe(Recipe { make, view }));
        self
    }

    /// Adds a [view](Tree#views) that any strategy searches when its spec gives `key`, as with
    /// `keep-first` and `keep-best`. `view` must read that key, and may read others. Views are laid
    /// over the tree in the order in which they were added.
    ///
    /// ```
    /// use plytree::search::Registry;
    /// use plytree::{Tree, games::ConnectFour};
    ///
    /// let registry = Registry::new().with_view("tempo", "a bonus for the move", |spec| {
    ///     let bonus = spec.number("tempo", 0, 0..=10_000)?;
    ///     Ok(move |tree: &Tree<ConnectFour>| tree.map_fitness(move |_, it| it.offset(bonus)))
    /// });
    /// let contender = registry.contender("pvs:tempo=50", &Tree::new(ConnectFour::default()))?;
    /// assert_eq!(contender.tree().root().fitness().get(), 50);
    /// # Ok::<(), plytree::Error>(())
    /// ```
    #[must_use]
    pub fn with_view<V: Fn(&Tree<G>) -> Tree<G> + 'static>(
        mut self,
        key: &str,
        summary: &str,
        view: impl Fn(&mut Spec) -> Result<V> + Send + Sync + 'static,
    ) -> Self {
        let make = ViewMaker::new(view);
        self.views.retain(|view| view.key != key);
        self.views.push(NamedView { key: key.to_owned(), summary: summary.to_owned(), make });
        self
    }

    fn insert(&mut self, name: &str, summary: &str, source: Source<G>) {
        self.entries.retain(|entry| entry.name != name);
        self.entries.push(Entry { name: name.to_owned(), summary: summary.to_owned(), source });
    }

    /// The key of each view that any strategy can take, with its summary.
    pub fn views(&self) -> Vec<(String, String)> {
        match &self.delegate {
            Some(delegate) => delegate.views(),
            None => self.views.iter().map(|it| (it.key.clone(), it.summary.clone())).collect(),
        }
    }

    /// Every strategy with its keys.
    pub fn list(&self) -> Vec<Listing> {
        let mut listings = self.delegate.as_ref().map_or_else(Vec::new, |it| it.list());
        listings.retain(|listing| self.entry(&listing.name).is_none());
        listings.extend(self.entries.iter().filter_map(Entry::listing));
        listings
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let mut names = self.delegate.as_ref().map_or_else(Vec::new, |it| it.names());
        names.extend(self.entries.iter().map(|entry| entry.name.clone()));
        names
    }

    fn entry(&self, name: &str) -> Option<&Entry<G>> {
        self.entries.iter().find(|entry| entry.name == name)
    }

    /// The recipe of a strategy that is to run inside an adapter.
    pub(in crate::search) fn recipe(&self, name: &str) -> Result<Recipe<G>> {
        match self.entry(name).map(|entry| &entry.source) {
            Some(Source::Recipe(recipe)) => Ok(recipe.clone()),
            Some(Source::Adapter(_)) => bail!("{name} is an adapter, and cannot run inside one"),
            None => {
                let names: Vec<&String> = self.entries.iter().map(|entry| &entry.name).collect();
                Err(unknown("search", name, &names))
            }
        }
    }
}

impl<G: Game> Entry<G> {
    fn listing(&self) -> Option<Listing> {
        let mut spec: Spec = self.name.parse().ok()?;
        // A maker may fail because a key is missing, but it has declared that key by then.
        match &self.source {
            Source::Recipe(Recipe { make, view }) => {
                drop(make(&mut spec));
                drop(view.as_ref().map(|view| view.read(&mut spec)));
            }
            Source::Adapter(_) => drop(declare_adapters_keys(&mut spec)),
        }
        let declared = spec.declared().to_vec();
        let keys = declared.iter().map(|it| (it.key.clone(), it.default.clone())).collect();
        Some(Listing { name: self.name.clone(), summary: self.summary.clone(), keys, declared })
    }
}

impl<G: Heuristics> Registry<G> {
    /// Reads `NAME[:KEY=VALUE,...]`. The contender searches `tree`, changed by any `fitness=` and
    /// `order=`. Without them, it takes the game's [preferences](Heuristics::preferences).
    ///
    /// `weight.NAME=` changes one weight of that fitness, or else of the game's
    /// [criteria](Heuristics::criteria). With the feature `lab`, `nodes=`, `time=`, `depth=` and
    /// `simulations=` give the contender [limits of its own](Contender::within), unless the
    /// strategy has a key of that name. `keep-first=`, `keep-best=` and any
    /// [other view's](Self::with_view) key give the contender a view to search. `skill=` gives it
    /// a level of [`Skill`].
    ///
    /// # Errors
    /// If the name, a key or a value is unknown, or a key
    /// [can have no effect](Strategy::idle_keys).
    pub fn contender(&self, spec: &str, tree: &Tree<G>) -> Result<Contender<G>> {
        self.weighted_contender(spec, tree, None)
    }

    /// As [`contender`](Self::contender), with `weights` in the place of the fitness's own.
    pub(crate) fn weighted_contender(
        &self,
        spec: &str,
        tree: &Tree<G>,
        weights: Option<&Weights>,
    ) -> Result<Contender<G>> {
        let name = spec.to_owned();
        let mut spec: Spec = spec.parse()?;
        let Some(entry) = self.entry(spec.name()) else {
            let names = self.names();
            return match &self.delegate {
                Some(delegate) if names.iter().any(|known| known == spec.name()) => {
                    delegate.contender(&name, tree, weights)
                }
                _ => Err(unknown("strategy", spec.name(), &names)),
            };
        };
        let Recipe { make, view } = match &entry.source {
            Source::Recipe(recipe) => recipe.clone(),
            Source::Adapter(opposition) => {
                let recipe = self.adapters_recipe(*opposition, &mut spec, tree.state());
                recipe.map_err(|error| error.within(&entry.name))?
            }
        };
        let named_fitness = spec.text("fitness");
        let named_order = spec.text("order");

        // One strategy is made now, so that a bad key is an error here.
        let unread = spec.clone();
        let sample = make(&mut spec).map_err(|error| error.within(spec.name()))?;
        let views = Views::read(view.as_ref(), &self.views, &mut spec, &name);
        let views = views.map_err(|error| error.within(spec.name()))?;
        let limits = own_limits(&mut spec, &*sample)?;
        let skill = Skill::take_from(&mut spec)?;

        let (fitness, order) = match (tree.state().preferences(spec.name()), sample.varies()) {
            ((None, None), Some(parent)) => tree.state().preferences(parent),
            (own, _) => own,
        };
        let weighing = Weighing { named: named_fitness.as_deref(), preferred: fitness, weights };
        let weighed = weighing.apply(tree, &mut spec)?;
        spec.finish()?;

        let origin = Origin {
            family: tree.family(),
            fitness: weighed.fitness,
            weights: weighed.weights,
            order: named_order.or(order.map(str::to_owned)),
            views: views.names(),
        };
        let mut tree = weighed.tree;
        if let Some(order) = &origin.order {
            tree = tree.with_order_named(order)?;
        }
        let tree = views.over(tree);
        check_idle_keys(&spec, &*sample, &tree, !views.is_empty())?;

        let make =
            move || make(&mut unread.clone()).expect("a spec that was read once reads again");
        let keys = spec.declared().to_vec();
        Ok(Contender { name, make: Arc::new(make), tree, origin, limits: None, skill, keys }
            .within(limits))
    }
}

fn check_idle_keys<G: Heuristics>(
    spec: &Spec,
    strategy: &dyn Strategy<G>,
    tree: &Tree<G>,
    has_views: bool,
) -> Result<()> {
    // Return early if no key has changed, because detecting a game's hints plays random games.
    if !spec.declared().iter().any(Declaration::is_changed) {
        return Ok(());
    }
    let start = tree.history().start();
    let usual = tree.restarted(start.usual_start().unwrap_or_else(|| start.clone()));
    let mut idle = strategy.idle_keys(&usual);
    if has_views {
        // A view may choose its moves by the fitness or the order, though the strategy has no use
        // for them.
        idle = idle.without(IdleKeys::FITNESS).without(&["order"]);
    }
    let refusal = idle.refusal(spec.declared());
    refusal.map_or(Ok(()), |error| Err(error.within(spec.name())))
}

#[cfg(feature = "lab")]
fn own_limits<G: Game>(spec: &mut Spec, strategy: &dyn Strategy<G>) -> Result<Limits> {
    let limits = Limits::take_from(spec)?;
    if limits.simulations.is_some() && !strategy.simulates() {
        let name = spec.name();
        bail!("{name} makes no simulations: limit only its nodes, depth or time");
    }
    Ok(limits)
}

/// Without `lab` a spec gives no limits, because parsing times and counts needs crates that the
/// core omits.
#[cfg(not(feature = "lab"))]
fn own_limits<G: Game>(_: &mut Spec, _: &dyn Strategy<G>) -> Result<Limits> {
    Ok(Limits::default())
}
