//! What a search and every experiment are given: a tree, strategies and keywords.

use std::collections::HashMap;
use std::sync::Arc;

use plytree::Notation;
use plytree::book::Record;
use plytree::explore::Subject;
use plytree::games::AnyGame;
use plytree::lab::{Format, Sweep, Workbench};
use plytree::search::{Contender, Registry, Request};
use pyo3::prelude::*;

use crate::failure::exception;
use crate::game::Game;
use crate::job::Job;
use crate::options::Options;
use crate::strategy::{Definition, registry};
use crate::tablebase::{AnyTablebase, Tablebase};
use crate::tree::{AnyTree, Tree};

/// A result in each format, by the format's name.
pub type Renderings = HashMap<&'static str, String>;

pub fn renderings(render: impl Fn(Format) -> String) -> Renderings {
    let formats = [
        ("text", Format::Text),
        ("markdown", Format::Markdown),
        ("latex", Format::Latex),
        ("html", Format::Html),
        ("fragment", Format::HtmlFragment),
        ("csv", Format::Csv),
        ("json", Format::Json),
    ];
    formats.map(|(name, format)| (name, render(format))).into()
}

/// A task as `plytree/_task.py` gives it.
#[derive(FromPyObject)]
pub struct Given {
    tree: Py<Tree>,
    specs: Vec<String>,
    definitions: Vec<Definition>,
    sweeps: Vec<String>,
    tablebase: Option<Py<Tablebase>>,
    options: Options,
    progress: Option<Py<PyAny>>,
}

pub struct Task {
    pub game: Arc<Game>,
    pub tree: AnyTree,
    has_moved: bool,
    pub specs: Vec<String>,
    pub sweeps: Vec<Sweep>,
    /// The keywords that the request has not read.
    pub options: Options,
    pub request: Request<AnyGame>,
    pub job: Arc<Job>,
    registry: Registry<AnyGame>,
    tablebase: Option<AnyTablebase>,
    /// Whether a view, a strategy or a network may call Python.
    has_callbacks: bool,
}

/// Makes contenders on a task's tree.
pub struct Contenders<'a> {
    pub workbench: Workbench<AnyGame>,
    pub task: &'a Task,
}

impl Contenders<'_> {
    pub fn make(&self, spec: &str) -> plytree::Result<Contender<AnyGame>> {
        self.workbench.contender(spec, &self.task.tree, self.task.tablebase.as_ref())
    }

    /// The task's first spec, or else the one that suits its game.
    pub fn spec_or<'a>(&'a self, preferred: &'a str) -> &'a str {
        self.task
            .specs
            .first()
            .map_or_else(|| self.workbench.usual_strategy(preferred), String::as_str)
    }
}

impl Task {
    pub fn new(py: Python<'_>, given: Given) -> PyResult<Self> {
        let Given { tree, specs, definitions, sweeps, tablebase, mut options, progress } = given;
        let tree = tree.get();
        let game = tree.game().clone();
        let job = Job::new(py, &game, progress)?;

        let is_named =
            |it: &Definition| specs.iter().chain(&sweeps).any(|text| it.is_named_in(text));
        let has_callbacks = tree.has_functions(py) || definitions.iter().any(is_named);
        let sweeps: plytree::Result<_> = sweeps.iter().map(|sweep| sweep.parse()).collect();
        Ok(Self {
            tree: tree.tree.clone(),
            has_moved: tree.has_moved(),
            has_callbacks,
            specs,
            sweeps: sweeps.map_err(exception)?,
            request: options.request(py, &game)?.control(job.control()),
            tablebase: tablebase.map(|table| table.get().for_game(&game)).transpose()?,
            options,
            job,
            registry: registry(py, tree, definitions),
            game,
        })
    }

    /// The games that led to `trees`, or else to the task's own tree if that has moved.
    pub fn records(
        &self,
        py: Python<'_>,
        trees: &[Py<Tree>],
        what: &str,
    ) -> PyResult<Vec<Record<AnyGame>>> {
        if trees.is_empty() && self.has_moved {
            return Ok(vec![self.game.adopt(py, &self.game, &self.tree, what)?]);
        }
        let adopt =
            |tree: &Py<Tree>| self.game.adopt(py, tree.get().game(), &tree.get().tree, what);
        trees.iter().map(adopt).collect()
    }

    /// The task as the game of a page in a browser.
    pub fn subject(&self) -> plytree::Result<Subject> {
        let mut subject = Subject::new(&self.game.start.name(), &self.tree, self.registry.clone());
        if let Some(table) = &self.tablebase {
            subject = subject.with_tablebase(table.clone());
        }
        self.specs.iter().try_fold(subject, |subject, spec| subject.with_strategy(spec))
    }

    /// Runs `work` as the task's job, once every keyword has been read.
    pub fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&Contenders) -> plytree::Result<T> + Send + 'static,
    ) -> PyResult<T> {
        self.options.finish()?;
        let (job, has_callbacks) = (self.job.clone(), self.has_callbacks);
        let work = move || {
            let workbench = Workbench::new(self.game.start.clone(), self.registry.clone());
            work(&Contenders { workbench, task: &self })
        };
        if has_callbacks { job.run_here(py, work) } else { job.run_aside(py, work) }
    }
}
