//! Carrying a request in to a search of another type of game, and that search's events out.

use std::sync::Arc;

use crate::fitness::{Score, Window};
use crate::rules::{BySeat, Game, Side};
use crate::search::{Cutoff, Depth, Observer, Report, Request, Ruling};
use crate::tree::{Node, Tree};

/// How a search of the inner game `H` is told in the terms of the outer game `G`.
pub(crate) trait Translation<G: Game, H: Game>: Send + Sync + 'static {
    fn inner_move(&self, mv: G::Move) -> H::Move;

    fn outer_move(&self, mv: H::Move) -> G::Move;

    fn outer_report(&self, report: &Report<H::Move>) -> Report<G::Move>;

    /// Whether a score for this side of the inner game is to be negated.
    fn negates(&self, _turn: Side) -> bool {
        false
    }

    /// A score on the outer game's scale.
    fn rescale(&self, score: Score) -> Score {
        score
    }
}

impl<G: Game> Request<G> {
    /// This request, which is for a search of `tree`, as one for the inner game.
    pub(crate) fn translated<H: Game>(
        &self,
        tree: &Tree<G>,
        translation: Arc<dyn Translation<G, H>>,
    ) -> Request<H> {
        let mut inner = Request {
            limits: self.limits,
            seed: self.seed,
            table: self.table,
            threads: self.threads,
            lines: self.lines,
            ties: self.ties,
            only: self.only.iter().map(|&mv| translation.inner_move(mv)).collect(),
            tree_nodes: self.tree_nodes,
            past_draws: self.past_draws,
            is_self_play: self.is_self_play,
            is_rehearsal: self.is_rehearsal,
            control: self.control.clone(),
            observer: None,
            progress: None,
        };
        if let Some(observer) = self.observer.clone() {
            let translation = translation.clone();
            inner = inner.observer(Arc::new(Relay { observer, tree: tree.clone(), translation }));
        }
        if let Some(progress) = self.progress.clone() {
            inner = inner.progress(move |report| progress(&translation.outer_report(report)));
        }
        inner
    }
}

/// Tells an observer of each event at the same node of its own tree.
struct Relay<G: Game, H: Game> {
    observer: Arc<dyn Observer<G>>,
    tree: Tree<G>,
    translation: Arc<dyn Translation<G, H>>,
}

impl<G: Game, H: Game> Relay<G, H> {
    fn at(&self, node: &Node<H>, tell: &dyn Fn(&Node<G>)) {
        let outer = |mv: Option<H::Move>| Some(self.translation.outer_move(mv?));
        let path: Vec<_> = node.path().into_iter().map(outer).collect();
        let root = self.tree.root();
        root.set_work(node.work());
        descend(&root, &path, tell);
    }

    fn turned<T: std::ops::Neg<Output = T>>(&self, node: &Node<H>, value: T) -> T {
        if self.translation.negates(node.turn()) { -value } else { value }
    }
}

fn descend<G: Game>(node: &Node<G>, path: &[Option<G::Move>], tell: &dyn Fn(&Node<G>)) {
    let child = match path.first() {
        None => return tell(node),
        Some(&Some(mv)) => Some(node.fleeting_child(mv)),
        Some(None) => node.null_child(),
    };
    if let Some(child) = child {
        descend(&child, &path[1..], tell);
    }
}

impl<G: Game, H: Game> Observer<H> for Relay<G, H> {
    fn iteration(&self, depth: Depth) {
        self.observer.iteration(depth);
    }

    fn next_line(&self) {
        self.observer.next_line();
    }

    fn pass(&self) {
        self.observer.pass();
    }

    fn ruling(&self, node: &Node<H>, step: &str, ruling: Ruling) {
        self.at(node, &|node| self.observer.ruling(node, step, ruling));
    }

    fn enter(&self, node: &Node<H>, window: Window) {
        let [alpha, beta] = [window.alpha, window.beta].map(|it| self.translation.rescale(it));
        let window = self.turned(node, Window { alpha, beta });
        self.at(node, &|node| self.observer.enter(node, window));
    }

    fn cutoff(&self, node: &Node<H>, why: Cutoff<H::Move>) {
        let why = match why {
            Cutoff::Move(mv) => Cutoff::Move(self.translation.outer_move(mv)),
            Cutoff::Table => Cutoff::Table,
            Cutoff::Fitness => Cutoff::Fitness,
            Cutoff::NullMove => Cutoff::NullMove,
            Cutoff::Bounds => Cutoff::Bounds,
            Cutoff::Step => Cutoff::Step,
        };
        self.at(node, &|node| self.observer.cutoff(node, why));
    }

    fn payoffs(&self, node: &Node<H>, payoffs: &BySeat<f64>) {
        self.at(node, &|node| self.observer.payoffs(node, payoffs));
    }

    fn leave(&self, node: &Node<H>, score: Option<Score>) {
        let score = score.map(|score| self.turned(node, self.translation.rescale(score)));
        self.at(node, &|node| self.observer.leave(node, score));
    }

    fn statistics(&self, node: &Node<H>, visits: u64, value: f64) {
        let value = self.turned(node, value);
        self.at(node, &|node| self.observer.statistics(node, visits, value));
    }
}
