//! Strategies that call Python: a search written there, or MCTS with a network.

use std::sync::Arc;

use plytree::games::AnyGame;
use plytree::search::{Mcts, Promise, Registry, Run, Strategy};
use plytree::{Players, Spec};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::keeper::Keeper;
use crate::network::PythonNetwork;
use crate::run;
use crate::tree::Tree;

/// The range of a numeric key, which a Python function does not declare.
const WIDEST: i64 = 1_000_000_000_000;

/// What `plytree/_strategy.py` says of a strategy that a spec can name.
#[derive(FromPyObject)]
pub struct Definition {
    name: String,
    summary: String,
    function: Py<PyAny>,
    /// For a network, whether it gives logits.
    logits: Option<bool>,
    defaults: Vec<(String, Setting)>,
    abilities: Abilities,
}

#[derive(Clone, Copy, FromPyObject)]
struct Abilities {
    chance: bool,
    any_players: bool,
    simulates: bool,
    exact: bool,
}

/// The value of a key.
#[derive(Clone, FromPyObject, IntoPyObjectRef)]
enum Setting {
    Switch(bool),
    Whole(i64),
    Real(f64),
    Text(String),
}

impl Setting {
    /// The value of `key` in `spec`, if this is its default.
    fn read(&self, key: &str, spec: &mut Spec) -> plytree::Result<Self> {
        Ok(match self {
            Self::Switch(default) => Self::Switch(spec.switch(key, *default)?),
            Self::Whole(default) => Self::Whole(spec.number(key, *default, -WIDEST..=WIDEST)?),
            Self::Real(default) => {
                Self::Real(spec.number(key, *default, -WIDEST as f64..=WIDEST as f64)?)
            }
            Self::Text(default) => Self::Text(spec.text(key).unwrap_or_else(|| default.clone())),
        })
    }
}

/// The shipped strategies and the defined ones, for searches of `tree`.
pub fn registry(py: Python<'_>, tree: &Tree, definitions: Vec<Definition>) -> Registry<AnyGame> {
    // A search that is compiled for one game takes no view that is made outside it.
    let shipped = if tree.tree.is_view() { Registry::new() } else { tree.game().registry.clone() };
    let keeper = Arc::new(tree.keeper.clone_ref(py));
    definitions.into_iter().fold(shipped, |registry, it| it.add_to(registry, &keeper))
}

impl Definition {
    /// Whether `text` may name this strategy, by itself or in an adapter's key.
    pub fn is_named_in(&self, text: &str) -> bool {
        text.split([':', ',', '=']).any(|word| word.trim() == self.name)
    }

    fn add_to(self, registry: Registry<AnyGame>, keeper: &Arc<Py<Keeper>>) -> Registry<AnyGame> {
        let Self { name, summary, function, logits, defaults, abilities } = self;
        let function = Arc::new(function);
        if let Some(gives_logits) = logits {
            let game = keeper.get().game.clone();
            let network = PythonNetwork { game, predict: function, gives_logits };
            let make = move |spec: &mut Spec| Mcts::new().network(network.clone()).configured(spec);
            return registry.with(&name, &summary, make);
        }

        let keeper = keeper.clone();
        registry.with(&name, &summary, move |spec| {
            let mut settings = Vec::new();
            for (key, default) in &defaults {
                settings.push((key.clone(), default.read(key, spec)?));
            }
            Ok(PythonStrategy {
                function: function.clone(),
                settings,
                abilities,
                keeper: keeper.clone(),
            })
        })
    }
}

struct PythonStrategy {
    function: Arc<Py<PyAny>>,
    settings: Vec<(String, Setting)>,
    abilities: Abilities,
    keeper: Arc<Py<Keeper>>,
}

impl Strategy<AnyGame> for PythonStrategy {
    fn traverse(&mut self, run: &Run<'_, AnyGame>) -> plytree::Result<()> {
        run::lend(run, &self.keeper, |lent| {
            let keywords = PyDict::new(lent.py());
            for (key, setting) in &self.settings {
                keywords.set_item(key, setting)?;
            }
            self.function.call(lent.py(), (lent,), Some(&keywords)).map(drop)
        });
        Ok(())
    }

    /// It has no table to allocate, and its function should see no trial search.
    fn prepare(
        &mut self,
        _: &plytree::Tree<AnyGame>,
        _: &plytree::search::Request<AnyGame>,
    ) -> plytree::Result<()> {
        Ok(())
    }

    fn handles_chance(&self) -> bool {
        self.abilities.chance
    }

    fn handles_players(&self, players: Players) -> bool {
        self.abilities.any_players || players.has_sides()
    }

    fn simulates(&self) -> bool {
        self.abilities.simulates
    }

    fn promise(&self) -> Option<Promise> {
        self.abilities.exact.then_some(Promise::MINIMAX)
    }
}
