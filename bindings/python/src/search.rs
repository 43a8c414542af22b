//! One search, and its report.

use std::time::Duration;

use plytree::Game as _;
use plytree::games::{AnyGame, AnyMove};
use plytree::lab::{Workbench, report_json};
use plytree::search::{Request, SearchTree, Statistics};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::failure::refuse;
use crate::game::Game;
use crate::options::{given, limited};
use crate::strategy::{Definition, registry};
use crate::task::{Given, Task};
use crate::tree::Tree;

const USUAL_TIME: Duration = Duration::from_secs(1);

type Values = Vec<Py<PyAny>>;
/// A strategy's name, its summary, and its keys with their defaults.
type Listing = (String, String, Vec<(String, String)>);

/// A report. Its JSON has moves as text, so they are given beside it as Python values.
#[derive(IntoPyObject)]
pub struct Report<'py> {
    json: String,
    lines: Vec<Values>,
    moves: Values,
    /// Each node of the search's tree, after its parent.
    tree: Vec<Bound<'py, PyDict>>,
}

#[pyfunction]
pub fn search<'py>(py: Python<'py>, task: Given, only: Vec<Bound<PyAny>>) -> PyResult<Report<'py>> {
    let mut task = Task::new(py, task)?;
    let mut request = limited(task.request.clone(), |request| request.time(USUAL_TIME));
    request = given(request, task.options.number("lines", 1..=usize::MAX)?, Request::lines);
    request =
        given(request, task.options.count("keep_tree")?, |it, most| it.keep_tree(most as usize));
    if task.options.switch("ties") {
        request = request.ties();
    }
    let (game, root) = (task.game.clone(), task.tree.owned_root());
    let (game, state) = (&game, root.state());
    let read_shown = |value: &Bound<PyAny>| {
        let mv = game.read_move(state, value)?;
        if !root.moves().contains(&mv) {
            refuse!("only has {value:?}, which a view hides");
        }
        Ok(mv)
    };
    let only: Vec<_> = game.enter(py, || only.iter().map(read_shown).collect())?;
    let request = request.only(only);

    let report = task.run(py, move |contenders| {
        let contender = contenders.make(contenders.spec_or("alphabeta"))?;
        let mut strategy = contender.strategy();
        let tree = contender.tree();
        let report =
            strategy.prepare(tree, &request).and_then(|()| strategy.search(tree, &request));
        report.map_err(|error| error.within(contender.name()))
    })?;

    game.enter(py, || {
        let lines = report.lines.iter().map(|line| game.values_of_line(py, state, &line.moves));
        let moves = report.moves.iter().map(|it| game.value_of(py, state, it.mv));
        Ok(Report {
            json: report_json(state, &report).to_string(),
            lines: lines.collect::<PyResult<_>>()?,
            moves: moves.collect::<PyResult<_>>()?,
            tree: report.tree.as_ref().map_or(Ok(Vec::new()), |it| flatten(py, game, state, it))?,
        })
    })
}

fn flatten<'py>(
    py: Python<'py>,
    game: &Game,
    state: &AnyGame,
    tree: &SearchTree<AnyMove>,
) -> PyResult<Vec<Bound<'py, PyDict>>> {
    let mut nodes = vec![describe(py, &tree.statistics)?];
    let mut waiting = vec![(0, state.clone(), tree)];
    while let Some((place, state, tree)) = waiting.pop() {
        py.check_signals()?;
        for (mv, below) in &tree.children {
            let node = describe(py, &below.statistics)?;
            node.set_item("parent", place)?;
            node.set_item("move", game.value_of(py, &state, *mv)?)?;
            // A game in Python needs no position to give a move's value.
            let next = if game.script.is_some() { state.clone() } else { state.after(*mv) };
            waiting.push((nodes.len(), next, below));
            nodes.push(node);
        }
    }
    Ok(nodes)
}

fn describe<'py>(py: Python<'py>, statistics: &Statistics) -> PyResult<Bound<'py, PyDict>> {
    let node = PyDict::new(py);
    node.set_item("visits", statistics.visits)?;
    node.set_item("score", statistics.score.map(|score| score.get()))?;
    node.set_item("bound", statistics.bound.map(|bound| format!("{bound:?}").to_lowercase()))?;
    node.set_item("depth", statistics.depth.map(|depth| depth.0))?;
    node.set_item("value", statistics.value)?;
    node.set_item("payoffs", statistics.payoffs.map(|payoffs| payoffs.to_vec()))?;
    node.set_item("proof", statistics.proof)?;
    node.set_item("disproof", statistics.disproof)?;
    Ok(node)
}

#[pyfunction]
pub fn strategies(py: Python<'_>, tree: &Tree, definitions: Vec<Definition>) -> Vec<Listing> {
    let workbench = Workbench::new(tree.game().start.clone(), registry(py, tree, definitions));
    let listings = workbench.strategies(None).list();
    listings.into_iter().map(|it| (it.name, it.summary, it.keys)).collect()
}
