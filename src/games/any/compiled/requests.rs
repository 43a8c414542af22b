//! Carrying a request in to a typed strategy, and its reports and events out.

use std::sync::Arc;

use super::super::moves::typed_line;
use super::super::{AnyGame, AnyMove};
use crate::book::Formats;
use crate::fitness::{Score, Window};
use crate::search::{Cutoff, Depth, Observer, Report, Request, Ruling};
use crate::tree::{Node, Tree};

/// `request` is for a search of `tree`.
pub(super) fn typed_request<G: Formats>(
    request: &Request<AnyGame>,
    tree: &Tree<AnyGame>,
) -> Request<G> {
    let mut typed = Request {
        limits: request.limits,
        seed: request.seed,
        table: request.table,
        threads: request.threads,
        lines: request.lines,
        ties: request.ties,
        only: typed_line::<G>(&request.only),
        tree_nodes: request.tree_nodes,
        past_draws: request.past_draws,
        is_self_play: request.is_self_play,
        is_rehearsal: request.is_rehearsal,
        control: request.control.clone(),
        observer: None,
        progress: None,
    };
    if let Some(observer) = request.observer.clone() {
        typed = typed.observer(Arc::new(Relay { observer, tree: tree.clone() }));
    }
    if let Some(progress) = request.progress.clone() {
        typed = typed.progress(move |report| progress(&erase_report::<G>(report)));
    }
    typed
}

pub(super) fn erase_report<G: Formats>(report: &Report<G::Move>) -> Report<AnyMove> {
    report.map_moves(&AnyMove::of::<G>)
}

/// Tells an observer of each event at the same node of its own tree.
struct Relay {
    observer: Arc<dyn Observer<AnyGame>>,
    tree: Tree<AnyGame>,
}

impl Relay {
    fn at<G: Formats>(&self, node: &Node<G>, tell: &dyn Fn(&Node<AnyGame>)) {
        let path: Vec<_> = node.path().into_iter().map(|mv| mv.map(AnyMove::of::<G>)).collect();
        let root = self.tree.root();
        root.set_work(node.work());
        descend(&root, &path, tell);
    }
}

fn descend(node: &Node<AnyGame>, path: &[Option<AnyMove>], tell: &dyn Fn(&Node<AnyGame>)) {
    let child = match path.first() {
        None => return tell(node),
        Some(&Some(mv)) => Some(node.fleeting_child(mv)),
        Some(None) => node.null_child(),
    };
    if let Some(child) = child {
        descend(&child, &path[1..], tell);
    }
}

impl<G: Formats> Observer<G> for Relay {
    fn iteration(&self, depth: Depth) {
        self.observer.iteration(depth);
    }

    fn pass(&self) {
        self.observer.pass();
    }

    fn ruling(&self, node: &Node<G>, step: &str, ruling: Ruling) {
        self.at(node, &|node| self.observer.ruling(node, step, ruling));
    }

    fn enter(&self, node: &Node<G>, window: Window) {
        self.at(node, &|node| self.observer.enter(node, window));
    }

    fn cutoff(&self, node: &Node<G>, why: Cutoff<G::Move>) {
        let why = match why {
            Cutoff::Move(mv) => Cutoff::Move(AnyMove::of::<G>(mv)),
            Cutoff::Table => Cutoff::Table,
            Cutoff::Fitness => Cutoff::Fitness,
            Cutoff::NullMove => Cutoff::NullMove,
            Cutoff::Bounds => Cutoff::Bounds,
            Cutoff::Step => Cutoff::Step,
        };
        self.at(node, &|node| self.observer.cutoff(node, why));
    }

    fn leave(&self, node: &Node<G>, score: Option<Score>) {
        self.at(node, &|node| self.observer.leave(node, score));
    }

    fn statistics(&self, node: &Node<G>, visits: u64, value: f64) {
        self.at(node, &|node| self.observer.statistics(node, visits, value));
    }
}
