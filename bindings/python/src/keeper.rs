//! Showing the garbage collector the Python objects that a tree holds.
//!
//! Many trees and nodes share one reference to a state, a rule or a view's function, and the
//! collector must see that reference exactly once. So a keeper reports it, and every tree and node
//! holds the keeper. An object whose method is a view of its own tree can then be freed.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::game::Game;

#[pyclass(frozen, module = "plytree._core")]
pub struct Keeper {
    pub game: Arc<Game>,
    /// Without one, this is the keeper of the game's rules and states.
    pub view: Option<Arc<Layer>>,
}

/// One view of a tree.
pub struct Layer {
    /// `None`, for a view that calls no Python.
    pub function: Py<PyAny>,
    /// The keeper of the tree beneath the view.
    pub beneath: Py<Keeper>,
}

impl Keeper {
    /// Its tree's views, from the top.
    pub fn layers(&self) -> impl Iterator<Item = &Layer> {
        std::iter::successors(self.view.as_deref(), |layer| layer.beneath.get().view.as_deref())
    }
}

#[pymethods]
impl Keeper {
    fn __traverse__(&self, visit: PyVisit<'_>) -> Result<(), PyTraverseError> {
        match (&self.view, &self.game.script) {
            (Some(view), _) => {
                visit.call(&view.function)?;
                visit.call(&view.beneath)
            }
            (None, Some(script)) => script.traverse(&visit),
            (None, None) => Ok(()),
        }
    }
}
