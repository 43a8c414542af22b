//! Showing the garbage collector the Python objects that a tree holds.
//!
//! Many trees and nodes share one reference to a game's rules or a view's function, and the
//! collector must see that reference exactly once. So a keeper reports it, and every tree and node
//! holds the keeper. An object whose method is a view of its own tree can then be freed.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::{PyTraverseError, PyVisit};

use crate::game::Game;

#[pyclass(frozen, module = "plytree._core")]
pub struct Keeper {
    pub game: Arc<Game>,
    /// Without one, this is the keeper of the game's rules.
    pub view: Option<Arc<ViewFunction>>,
}

pub struct ViewFunction {
    pub function: Py<PyAny>,
    /// The keeper of the tree beneath the view.
    pub beneath: Py<Keeper>,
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
