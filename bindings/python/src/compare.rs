//! Several strategies on the same positions.

use std::path::Path;

use plytree::Game as _;
use plytree::book::{Case, Formats, Record};
use plytree::games::AnyGame;
use plytree::lab::{Comparison, Truth};
use plytree::search::Depth;
use plytree::tablebase::Builder;
use pyo3::prelude::*;

use crate::options::{given, limited};
use crate::tablebase::{Tablebase, stopping_with};
use crate::task::{Given, Renderings, Task, renderings};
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
    depths: Vec<u8>,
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
    for position in &positions {
        task.game.check_is(position.get().game(), "a position")?;
    }

    let (results, rows, summary) = task.run(py, |contenders| {
        let workbench = &contenders.workbench;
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
            comparison = comparison.sweep(depths.into_iter().map(Depth));
        }
        comparison = match sample {
            Some(count) => comparison.sample(count as usize, first_ply..=last_ply)?,
            None => {
                given(comparison, cases(&task, &positions, file.as_deref())?, Comparison::cases)
            }
        };

        let total = Some(comparison.searches() as u64);
        let mut rows = Vec::new();
        let results = comparison.run(|row| {
            rows.push((row.to_json(), row.case.record.end(), row.report.pv().to_vec()));
            task.job.tell(rows.len() as u64, total)
        })?;
        let summary =
            renderings(
                |format| if task.job.poll() { String::new() } else { results.summary(format) },
            );
        Ok((results.disagreements(), rows, summary))
    })?;

    let mut searches = Vec::new();
    for (json, state, line) in rows {
        searches.push((json, task.game.values_of_line(py, &state, &line)?));
    }
    Ok(Results { searches, summary, disagreements: results })
}

/// The positions to search, unless they are the game's usual samples.
fn cases(
    task: &Task,
    positions: &[Py<Tree>],
    file: Option<&str>,
) -> plytree::Result<Option<Vec<Case<AnyGame>>>> {
    if let Some(path) = file {
        let cases = task.game.start.read_cases(Path::new(path))?;
        let cases: Vec<_> =
            cases.map(|numbered| Ok(numbered?.1)).collect::<plytree::Result<_>>()?;
        if cases.is_empty() {
            return Err(plytree::Error::new("the file holds no positions").in_file(path));
        }
        return Ok(Some(cases));
    }
    if !positions.is_empty() {
        return Ok(Some(positions.iter().map(|it| Record::of(&it.get().tree).into()).collect()));
    }
    Ok(task.has_moved.then(|| vec![Record::of(&task.tree).into()]))
}
