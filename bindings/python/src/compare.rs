//! Several strategies on the same positions.

use std::path::Path;

use plytree::Game as _;
use plytree::book::{Case, Formats};
use plytree::games::AnyGame;
use plytree::lab::{Comparison, Truth};
use plytree::search::Depth;
use plytree::tablebase::Builder;
use pyo3::prelude::*;

use crate::options::{given, limited, plies};
use crate::tablebase::{Tablebase, stopping_with};
use crate::task::{Contenders, Given, Renderings, Task, renderings};
use crate::tree::Tree;

/// The bytes for the solver's transposition table, when choices are graded by solving.
const SOLVERS_TABLE: usize = 16 << 20;

#[derive(IntoPyObject)]
pub struct Results {
    /// Each search's JSON, and its line as Python values.
    searches: Vec<(String, Vec<Py<PyAny>>)>,
    summary: Renderings,
    disagreements: Vec<String>,
}

#[pyfunction]
pub fn compare(
    py: Python<'_>,
    task: Given,
    positions: Vec<Py<Tree>>,
    depths: Vec<i64>,
    truth: Option<&Tablebase>,
) -> PyResult<Results> {
    let mut task = Task::new(py, task)?;
    let options = &mut task.options;
    let sample = options.count("sample")?;
    let first_ply = options.number("first_sample_ply", 0..=usize::MAX)?.unwrap_or(0);
    let last_ply = options.number("last_sample_ply", 0..=usize::MAX)?.unwrap_or(0);
    let file = options.text("positions");
    let repeats = options.number("repeats", 1..=u16::MAX.into())?;
    let solves = options.switch("solves");
    let truth = truth.map(|table| table.for_game(&task.game)).transpose()?;
    let counts_nodes = solves || truth.is_some() || task.game.start.is_puzzle_without_dice();
    let measure = options.text("measure").or(counts_nodes.then(|| "nodes".to_owned()));
    let depths: PyResult<Vec<_>> =
        depths.into_iter().map(|it| plies("a depth", it).map(Depth)).collect();
    let depths = depths?;
    let mut records = task.records(py, &positions, "a position")?;
    if task.game.script.is_some() && !positions.is_empty() {
        // Such a position has no text but its moves, and may have started anywhere.
        records =
            (1..).zip(records).map(|(number, it)| it.with_tag("id", format!("{number}"))).collect();
    }

    let game = task.game.clone();
    let (disagreements, rows, summary) = task.run(py, move |contenders| {
        let Contenders { workbench, task } = contenders;
        let specs = match &task.specs[..] {
            [] => workbench.usual_rivals().to_vec(),
            specs => specs.iter().map(String::as_str).collect(),
        };
        let request =
            limited(task.request.clone(), |it| it.within(workbench.usual_comparison_limits()));
        let mut comparison =
            Comparison::of_sweeps(&specs, &task.sweeps, |it| contenders.make(it), request)?;
        comparison = given(comparison, measure.as_deref(), Comparison::measure);
        comparison = given(comparison, repeats, Comparison::repeats);
        comparison = given(comparison, truth.as_ref().map(Truth::of), Comparison::truth);
        if solves {
            let builder = stopping_with(&task.job, Builder::new());
            comparison = comparison.truth(workbench.truth_by_solving(SOLVERS_TABLE, builder));
        }
        if !depths.is_empty() {
            comparison = comparison.sweep(depths);
        }
        if let Some(count) = sample {
            comparison = comparison.sample(count as usize, first_ply..=last_ply)?;
        } else if let Some(path) = file {
            comparison = comparison.cases(read_cases(&task.game.start, Path::new(&path))?);
        } else if !records.is_empty() {
            comparison = comparison.cases(records.into_iter().map(Case::from));
        }

        let total = Some(comparison.searches() as u64);
        let mut rows = Vec::new();
        let results = comparison.run(|row| {
            rows.push((row.to_json(), row.case.record.end(), row.report.pv().to_vec()));
            task.job.tell(rows.len() as u64, total)
        })?;
        let summary = renderings(|format| results.summary(format));
        Ok((results.disagreements(), rows, summary))
    })?;

    let mut searches = Vec::new();
    for (json, state, line) in rows {
        py.check_signals()?;
        searches.push((json, game.values_of_line(py, &state, &line)?));
    }
    Ok(Results { searches, summary, disagreements })
}

fn read_cases(game: &AnyGame, path: &Path) -> plytree::Result<Vec<Case<AnyGame>>> {
    let mut cases = Vec::new();
    for numbered in game.read_cases(path)? {
        cases.push(numbered?.1);
    }
    if cases.is_empty() {
        return Err(plytree::Error::new("the file holds no positions").in_file(path));
    }
    Ok(cases)
}
