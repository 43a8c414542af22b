//! What the nodes of one traversal share.

use std::cell::{Cell, RefCell};
use std::ops::{Add, Sub};

use super::ledger::Ledger;
use super::{Node, Order, Retention, Tree};
use crate::fitness::{Accumulators, Evaluator, Score};
use crate::rules::Game;

/// What a traversal has really computed, and what the tree has saved it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
#[non_exhaustive]
pub struct Work {
    /// Fitnesses computed.
    pub evaluations: u64,
    /// Fitnesses asked for and found memoized.
    pub reused: u64,
    /// Nodes whose moves were generated, in whole or part.
    pub expansions: u64,
}

impl Work {
    fn zip(self, other: Self, join: fn(u64, u64) -> u64) -> Self {
        Self {
            evaluations: join(self.evaluations, other.evaluations),
            reused: join(self.reused, other.reused),
            expansions: join(self.expansions, other.expansions),
        }
    }
}

impl Add for Work {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, u64::add)
    }
}

impl Sub for Work {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, u64::sub)
    }
}

/// One thread's way into a tree. Its counters are plain, so threads share no hot cache line.
pub(super) struct Cursor<'a, G: Game> {
    pub(super) tree: &'a Tree<G>,
    pub(super) order: &'a dyn Order<G>,
    pub(super) ledger: &'a Ledger,
    pub(super) retention: Retention,
    evaluator: &'a dyn Evaluator<G>,
    incremental: Option<RefCell<Incremental<G>>>,
    pub(super) evaluations: Cell<u64>,
    pub(super) reused: Cell<u64>,
    pub(super) expansions: Cell<u64>,
}

impl<'a, G: Game> Cursor<'a, G> {
    pub(super) fn new(tree: &'a Tree<G>) -> Self {
        let incremental = |slots| RefCell::new(Incremental { slots, owners: vec![], issued: 0 });
        Self {
            tree,
            order: tree.order(),
            ledger: tree.ledger(),
            retention: tree.retention(),
            evaluator: tree.evaluator(),
            incremental: tree.evaluator().accumulators().map(incremental),
            evaluations: Cell::new(0),
            reused: Cell::new(0),
            expansions: Cell::new(0),
        }
    }

    #[inline(always)]
    pub(super) fn evaluate(&self, node: &Node<'_, G>) -> Score {
        self.evaluations.update(|count| count + 1);
        let fitness = match &self.incremental {
            None => self.evaluator.fitness(node.state()),
            Some(incremental) => Incremental::fitness(incremental, node),
        };
        Score::new(fitness.get())
    }
}

/// An evaluator's accumulators, and which node each slot is for.
struct Incremental<G: Game> {
    slots: Box<dyn Accumulators<G>>,
    /// A slot is a node's while their stamps agree: siblings may be alive together.
    owners: Vec<u64>,
    issued: u64,
}

impl<G: Game> Incremental<G> {
    #[inline(always)]
    fn fitness(this: &RefCell<Self>, node: &Node<'_, G>) -> Score {
        let mut this = this.borrow_mut();
        this.fill(node);
        this.slots.fitness(node.ply() as usize, node.state())
    }

    #[inline]
    fn holds(&self, node: &Node<'_, G>) -> bool {
        self.owners.get(node.ply() as usize) == Some(&node.stamp.get())
    }

    #[inline(never)]
    fn fill_ancestor(&mut self, node: &Node<'_, G>) {
        self.fill(node);
    }

    #[inline(always)]
    fn fill(&mut self, node: &Node<'_, G>) {
        let ply = node.ply() as usize;
        match node.parent() {
            None => self.slots.start(node.state()),
            Some(parent) => {
                if !self.holds(parent) {
                    self.fill_ancestor(parent);
                }
                self.slots.derive(ply, parent.state(), node.last_move(), node.state());
            }
        }
        self.issued += 1;
        node.stamp.set(self.issued);
        match self.owners.get_mut(ply) {
            Some(owner) => *owner = self.issued,
            None => self.owners.push(self.issued),
        }
    }
}
