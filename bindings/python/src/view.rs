//! Calling a view's Python function.

use plytree::Score;
use plytree::games::AnyGame;
use pyo3::prelude::*;

use crate::failure::refuse;
use crate::game::scripted;
use crate::keeper::Layer;
use crate::node::Node;
use crate::score;
use crate::script::State;

type Child<'a> = plytree::Node<'a, AnyGame>;

impl Layer {
    pub fn keeps(&self, child: &Child) -> bool {
        self.call(child, |reply| reply.is_truthy())
    }

    pub fn sort_key(&self, child: &Child) -> Vec<i64> {
        self.call(child, |reply| {
            let numbers = reply.extract().map(|only: f64| vec![only]).or_else(|_| reply.extract());
            let Ok(numbers) = numbers else {
                refuse!("a view sorts by a number or a tuple of numbers, not by {reply:?}");
            };
            Ok(numbers.into_iter().map(score::sort_key).collect())
        })
    }

    pub fn map(&self, state: &AnyGame, fitness: Score) -> Score {
        let game = &self.beneath.get().game;
        // The rules can be asked only inside the gate.
        let exported = scripted(state).map(State::export);
        game.call_out(|py| {
            let state = exported.map_or_else(|| game.state_value(py, state), Ok)?;
            score::read_whole(&self.function.bind(py).call1((state, fitness.get()))?)
        })
    }

    fn call<T>(&self, child: &Child, read: fn(Bound<PyAny>) -> PyResult<T>) -> T {
        // A view may not depend on the path, so its node is a new root. That saves playing every move
        // of the path again. The positions are made here, inside the gate.
        let root = child.tree().restarted(child.state().clone()).owned_root();
        let above = child.parent().map(|parent| parent.state().clone()).zip(child.last_move());
        self.beneath.get().game.call_out(|py| {
            let node = Node::new(py, root, &self.beneath).below(above);
            read(self.function.bind(py).call1((node,))?)
        })
    }
}
