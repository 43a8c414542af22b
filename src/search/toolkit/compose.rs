//! Steps made of steps. All of it is inlined, so a list costs only what its steps do.

use super::candidate::{Candidate, Refutation};
use super::cut::Cut;
use super::frame::Frame;
use super::preferences::Preferences;
use super::rulings;
use super::search::Search;
use super::step::Step;
use crate::compose_steps;
use crate::fitness::{Score, Window};
use crate::rules::Game;
use crate::search::{Depth, Line};
use crate::tree::Node;

/// No step.
impl<G: Game> Step<G> for () {
    fn is_list(&self) -> bool {
        true
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn heeds_leaves(&self) -> bool {
        false
    }
}

compose_steps! {
    self: Step, and by reference;

    fn start(&self, search: &Search<G>) {
        self.0.start(search);
        self.1.start(search);
    }

    fn drive(&self, search: &Search<G>, depth: Depth, guess: Score) -> Option<Line<G::Move>> {
        let later = self.1.drive(search, depth, guess);
        if later.is_some() { later } else { self.0.drive(search, depth, guess) }
    } else {
        None
    }

    fn horizon(&self, search: &Search<G>, node: &Node<G>, window: Window) -> Option<Score> {
        let later = self.1.horizon(search, node, window);
        if later.is_some() { later } else { self.0.horizon(search, node, window) }
    } else {
        None
    }

    fn enter(&self, search: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        let earlier = rulings::enter(&self.0, search, frame);
        if earlier.is_some() { earlier } else { rulings::enter(&self.1, search, frame) }
    } else {
        None
    }

    fn order(&self, search: &Search<G>, frame: &Frame<G>, first: &mut Preferences<G>) {
        self.0.order(search, frame, first);
        self.1.order(search, frame, first);
    }

    fn noisy_priority(&self, search: &Search<G>, frame: &Frame<G>, mv: G::Move) -> i16 {
        let earlier = self.0.noisy_priority(search, frame, mv);
        earlier.saturating_add(self.1.noisy_priority(search, frame, mv))
    } else {
        0
    }

    fn quiet_priority(&self, search: &Search<G>, frame: &Frame<G>, mv: G::Move) -> i16 {
        let earlier = self.0.quiet_priority(search, frame, mv);
        earlier.saturating_add(self.1.quiet_priority(search, frame, mv))
    } else {
        0
    }

    fn before_move(&self, search: &Search<G>, frame: &Frame<G>, candidate: &mut Candidate<G>) {
        rulings::before_move(&self.0, search, frame, candidate);
        if !candidate.is_decided() {
            rulings::before_move(&self.1, search, frame, candidate);
        }
    }

    fn after_move(&self, search: &Search<G>, frame: &Frame<G>, child: &Node<G>, score: Score) {
        self.0.after_move(search, frame, child, score);
        self.1.after_move(search, frame, child, score);
    }

    fn after_cutoff(&self, search: &Search<G>, frame: &Frame<G>, refutation: Refutation<G>) {
        self.0.after_cutoff(search, frame, refutation);
        self.1.after_cutoff(search, frame, refutation);
    }

    fn leave(&self, search: &Search<G>, frame: &Frame<G>) {
        self.0.leave(search, frame);
        self.1.leave(search, frame);
    }

    fn review(&self, search: &Search<G>, depth: Depth, line: &mut Line<G::Move>) {
        self.0.review(search, depth, line);
        self.1.review(search, depth, line);
    }

    fn is_exact(&self) -> bool {
        self.0.is_exact() && self.1.is_exact()
    } else {
        true
    }

    fn heeds_leaves(&self) -> bool {
        self.0.heeds_leaves() || self.1.heeds_leaves()
    } else {
        false
    }

    fn is_list(&self) -> bool {
        true
    } else {
        true
    }

    fn name(&self) -> &str {
        "several steps"
    } else {
        "no step"
    }
}
