//! Self-play, as arrays to train on.

use plytree::games::AnyGame;
use plytree::lab::{Episode, Sample, SelfPlay, read_episodes};
use plytree::{Game as _, Notation};
use pyo3::prelude::*;

use crate::arrays::{floats, observations, policy_indices};
use crate::options::{USUAL_NODES, given, limited};
use crate::task::{Given, Task};

const USUAL_SIMULATIONS: u64 = 800;

/// The positions that were searched. `plytree/_selfplay.py` lays out their policies.
#[derive(IntoPyObject)]
pub struct Arrays<'py> {
    observations: Bound<'py, PyAny>,
    move_count: usize,
    /// For each legal move of each position: the position, the move's number, and its share.
    rows: Vec<usize>,
    columns: Vec<usize>,
    shares: Vec<f32>,
    values: Vec<f32>,
    results: Bound<'py, PyAny>,
    search_values: Vec<f32>,
    games: Vec<u64>,
}

#[pyfunction]
pub fn selfplay(py: Python<'_>, task: Given) -> PyResult<Arrays<'_>> {
    let mut task = Task::new(py, task)?;
    let options = &mut task.options;
    let games = options.count("games")?;
    let temperature = options.number("temperature", 0.0..=100.0)?;
    let temperature_moves = options.number("temperature_moves", 0..=usize::MAX)?;
    let random_plies = options.number("random_plies", 0..=u16::MAX.into())?;
    let longest = options.number("max_plies", 0..=usize::MAX)?;
    let boards = options.threads(py, "concurrency", &task.game)?;
    let out = options.text("out");
    // A game that has no board is refused before any is played.
    let (game, start) = (task.game.clone(), task.tree.history().start().clone());
    let first = game.enter(py, || observations(py, [&start]))?;

    let samples = task.run(py, move |contenders| {
        let task = contenders.task;
        let contender = contenders.make(task.specs.first().map_or("mcts", String::as_str))?;
        let simulates = contender.strategy().simulates();
        let request = limited(task.request.clone(), |request| {
            if simulates {
                request.simulations(USUAL_SIMULATIONS)
            } else {
                request.nodes(USUAL_NODES)
            }
        });
        let mut selfplay = SelfPlay::new(contender, request).boards(boards);
        selfplay = given(selfplay, games, SelfPlay::games);
        selfplay = given(selfplay, temperature, SelfPlay::temperature);
        selfplay = given(selfplay, temperature_moves, SelfPlay::temperature_moves);
        selfplay = given(selfplay, random_plies, SelfPlay::random_plies);
        selfplay = given(selfplay, longest, SelfPlay::longest);
        selfplay = given(selfplay, out.as_ref(), SelfPlay::file);

        let total = Some(selfplay.share());
        let mut episodes = Vec::new();
        selfplay.run(|episode, totals| {
            episodes.push(episode.clone());
            task.job.tell(totals.games, total)
        })?;
        if let Some(path) = &out {
            // The file may have had some of the games already.
            episodes = read_episodes(path)?.collect::<plytree::Result<_>>()?;
        }
        samples_of(episodes, task)
    })?;
    let mut arrays = game.enter(py, || to_arrays(py, &start, &samples))?;
    if samples.is_empty() {
        arrays.observations = first.get_item(pyo3::types::PySlice::new(py, 0, 0, 1))?;
    }
    Ok(arrays)
}

/// Each position with the number of its game, in the order of the games.
fn samples_of(
    mut episodes: Vec<Episode>,
    task: &Task,
) -> plytree::Result<Vec<(u64, Sample<AnyGame>)>> {
    episodes.sort_by_key(Episode::number);
    let mut samples = Vec::new();
    for episode in episodes.iter().take_while(|_| !task.job.poll()) {
        let own = episode.samples(task.tree.history().start())?;
        samples.extend(own.into_iter().map(|sample| (episode.number(), sample)));
    }
    Ok(samples)
}

fn to_arrays<'py>(
    py: Python<'py>,
    start: &AnyGame,
    numbered: &[(u64, Sample<AnyGame>)],
) -> PyResult<Arrays<'py>> {
    let samples = || numbered.iter().map(|(_, sample)| sample);
    let mut rows = Vec::new();
    let mut columns = Vec::new();
    for (row, sample) in samples().enumerate() {
        py.check_signals()?;
        columns.extend(policy_indices(&sample.state)?);
        rows.resize(columns.len(), row);
    }
    let results: Vec<f32> = samples().flat_map(|sample| sample.results.to_vec()).collect();
    Ok(Arrays {
        observations: observations(py, samples().map(|sample| &sample.state))?,
        move_count: start.policy_size(),
        rows,
        columns,
        shares: samples().flat_map(|sample| &sample.policy).copied().collect(),
        values: samples().map(|sample| sample.result).collect(),
        results: floats(py, &results, &[numbered.len(), start.players().count()])?,
        search_values: samples().map(|sample| sample.value.unwrap_or(sample.result)).collect(),
        games: numbered.iter().map(|&(number, _)| number).collect(),
    })
}
