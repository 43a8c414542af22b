//! Counting pairs in order of number, whatever order they finish in.

use std::collections::HashMap;
use std::iter::Peekable;

use super::pair::Pair;
use super::summary::Summary;

pub(super) struct Tally<I: Iterator> {
    pub(super) summary: Summary,
    /// The numbers still to be counted.
    order: Peekable<I>,
    /// Pairs that finished before their turn.
    waiting: HashMap<u64, Pair>,
}

impl<I: Iterator<Item = u64>> Tally<I> {
    pub(super) fn new(order: I, sprt: Option<(f64, f64)>) -> Self {
        let summary = Summary::new(Vec::new(), sprt);
        Self { summary, order: order.peekable(), waiting: HashMap::new() }
    }

    pub(super) fn add(&mut self, pair: Pair) {
        self.waiting.insert(pair.number, pair);
        while let Some(number) = self.order.peek() {
            let Some(next) = self.waiting.remove(number) else { break };
            self.summary.add(next);
            self.order.next();
        }
    }
}
