//! Self-play, as arrays to train on.

use plytree::games::AnyGame;
use plytree::lab::{Episode, Sample, SelfPlay, read_episodes};
use plytree::{Game as _, Notation};
use pyo3::prelude::*;

use crate::arrays::{floats, observations, policy_indices};
use crate::options::{given, limited};
use crate::task::{Given, Task};

const USUAL_SIMULATIONS: u64 = 800;
const USUAL_NODES: u64 = 10_000;

/// Each has a row for every position that was searched.
#[derive(IntoPyObject)]
pub struct Arrays<'py> {
    observations: Bound<'py, PyAny>,
    policies: Bound<'py, PyAny>,
    legal: Bound<'py, PyAny>,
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
    let start = task.tree.history().start();
    let first = task.game.enter(py, || observations(py, [start]))?;

    let samples = task.run(py, |contenders| {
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
        samples_of(episodes, &task)
    })?;
    let mut arrays = task.game.enter(py, || to_arrays(py, start, &samples))?;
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
    let (count, size) = (numbered.len(), start.policy_size());
    let mut policies = vec![0.0; count * size];
    let mut legal = vec![0.0; count * size];
    for (row, sample) in samples().enumerate() {
        py.check_signals()?;
        for (index, &share) in policy_indices(&sample.state)?.into_iter().zip(&sample.policy) {
            policies[row * size + index] = share;
            legal[row * size + index] = 1.0;
        }
    }
    let results: Vec<f32> = samples().flat_map(|sample| sample.results.to_vec()).collect();
    Ok(Arrays {
        observations: observations(py, samples().map(|sample| &sample.state))?,
        policies: floats(py, &policies, &[count, size])?,
        legal: floats(py, &legal, &[count, size])?,
        values: samples().map(|sample| sample.result).collect(),
        results: floats(py, &results, &[count, start.players().count()])?,
        search_values: samples().map(|sample| sample.value.unwrap_or(f32::NAN)).collect(),
        games: numbered.iter().map(|&(number, _)| number).collect(),
    })
}
