//! Pictures of a tree, or of what a search saw of it.

use plytree::lab::Trace;
use plytree::search::Depth;
use pyo3::prelude::*;

use crate::options::limited;
use crate::task::{Given, Renderings, Task};

const USUAL_DEPTH: Depth = Depth(2);
const USUAL_MOST_NODES: usize = 500;
const MOST_NODES: usize = 20_000;

/// With no strategy it draws the whole tree, and with two it draws their difference.
#[pyfunction]
pub fn draw(py: Python<'_>, task: Given) -> PyResult<Renderings> {
    let mut task = Task::new(py, task)?;
    let most = task.options.number("max_nodes", 1..=MOST_NODES)?.unwrap_or(USUAL_MOST_NODES);
    let request = limited(task.request.clone(), |request| request.depth(USUAL_DEPTH));
    task.run(py, move |contenders| {
        let task = contenders.task;
        let trace_of = |spec: &str| Trace::of_search(&contenders.make(spec)?, &request, most);
        let trace = match &task.specs[..] {
            [] => Trace::of_tree(
                &task.tree,
                request.limits().depth.unwrap_or(USUAL_DEPTH).plies(),
                most,
            ),
            [only] => trace_of(only)?,
            [first, second] => trace_of(first)?.difference(&trace_of(second)?)?,
            _ => {
                return Err(plytree::Error::new("a picture shows one strategy, or how two differ"));
            }
        };
        let page = Trace::to_html(std::slice::from_ref(&trace));
        Ok([
            ("text", trace.to_text()),
            ("svg", trace.to_svg()),
            ("dot", trace.to_dot()),
            ("html", page),
        ]
        .into())
    })
}
