//! Where the statistics live, and how they last from move to move.

use plytree::Game;
use plytree::search::toolkit::{Bounds, UtilityScale};
use plytree::search::{Annex, Room, Run};
use plytree::tree::History;

use super::graph::{Graph, Identity};
use super::stats::{Stats, StatsNode};

pub(super) enum Store<M, T> {
    Tree(Annex<M, Stats<T>>),
    Graph(Box<Graph<M, T>>),
}

/// A store, lent to the threads of a search.
pub(super) struct Loan<'a, M, T> {
    pub(super) root: &'a StatsNode<M, T>,
    pub(super) room: &'a Room,
    pub(super) graph: Option<&'a Graph<M, T>>,
}

impl<M: Copy + Eq, T: Default> Store<M, T> {
    pub(super) fn new<G: Game>(run: &Run<G>, transpositions: bool) -> Self {
        if transpositions {
            Self::Graph(Box::new(Graph::new(run.table_bytes(), Identity::of(run.root()))))
        } else {
            Self::Tree(Annex::new(run.table_bytes()))
        }
    }

    pub(super) fn lend(&mut self) -> Loan<'_, M, T> {
        match self {
            Self::Tree(annex) => {
                let (root, room) = annex.split();
                Loan { root, room, graph: None }
            }
            Self::Graph(graph) => {
                Loan { root: graph.root(), room: &graph.room, graph: Some(graph) }
            }
        }
    }

    fn rerooted(self, line: &[M]) -> Option<Self> {
        match self {
            Self::Tree(mut annex) => {
                annex.reroot(line);
                Some(Self::Tree(annex))
            }
            Self::Graph(graph) => Some(Self::Graph(Box::new(graph.rerooted(line)?))),
        }
    }

    /// Charges the budget again for the heap memory that statistics hold, since rerooting counts
    /// only the nodes.
    fn charge(&mut self, heap_bytes: fn(&T) -> usize) {
        let mut bytes = 0;
        match self {
            Self::Tree(annex) => bytes = bytes_from(annex.split().0, heap_bytes),
            Self::Graph(graph) => graph.for_each_vertex(|it| bytes += bytes_from(it, heap_bytes)),
        }
        _ = self.lend().room.take(bytes);
    }

    fn forget_draws(&mut self, unknown: Bounds) {
        match self {
            Self::Tree(annex) => forget_draws_below(annex.split().0, unknown),
            Self::Graph(graph) => {
                graph.for_each_vertex(|stats_node| forget_draws_below(stats_node, unknown))
            }
        }
    }
}

fn bytes_from<M: Copy + Eq, T>(stats_node: &StatsNode<M, T>, heap_bytes: fn(&T) -> usize) -> usize {
    let below: usize = stats_node.children().iter().map(|(_, it)| bytes_from(it, heap_bytes)).sum();
    heap_bytes(&stats_node.stats.own) + below
}

fn forget_draws_below<M: Copy + Eq, T>(stats_node: &mut StatsNode<M, T>, unknown: Bounds) {
    for (_, child) in stats_node.children_mut() {
        child.stats.common.forget_draws(unknown);
        forget_draws_below(child, unknown);
    }
}

/// A search's statistics, with the history, tree family and budget for which they are valid.
pub(super) struct Kept<G: Game, T> {
    store: Store<G::Move, T>,
    history: History<G>,
    family: u64,
    budget: usize,
}

impl<G: Game, T: Default> Kept<G, T> {
    pub(super) fn new(run: &Run<G>, store: Store<G::Move, T>) -> Self {
        let tree = run.root().tree();
        let history = tree.history().clone();
        Self { store, history, family: tree.family(), budget: run.table_bytes() }
    }

    /// The part that lies below the run's root, if this game led there. `heap_bytes` is for
    /// statistics that hold memory of their own.
    pub(super) fn rerooted(
        self,
        run: &Run<G>,
        utility_scale: UtilityScale,
        heap_bytes: Option<fn(&T) -> usize>,
    ) -> Option<Store<G::Move, T>> {
        let tree = run.root().tree();
        if self.family != tree.family() || self.budget != run.table_bytes() {
            return None;
        }
        let played = tree.history().moves_since(&self.history)?;
        let mut store = self.store.rerooted(&played)?;
        if let Some(heap_bytes) = heap_bytes.filter(|_| !played.is_empty()) {
            store.charge(heap_bytes);
        }
        // A return to a position that has now been played is no longer a certain draw.
        if !played.is_empty() && run.has_live_history() && !utility_scale.has_chance() {
            store.forget_draws(utility_scale.unknown());
        }
        Some(store)
    }
}
