//! Matches, tournaments and tuning.

use plytree::Game as _;
use plytree::cli::read_clock;
use plytree::games::AnyGame;
use plytree::lab::{
    Adjudication, Conditions, Entrant, Match, Parameter, Rotations, Tournament, Tuning,
};
use pyo3::prelude::*;
use serde_json::json;

use crate::failure::{exception, refuse};
use crate::options::{USUAL_NODES, given, limited};
use crate::task::{Contenders, Given, Renderings, Task, renderings};
use crate::tree::Tree;

const USUAL_PAIRS: u64 = 50;
const USUAL_PAIRS_OF_A_TEST: u64 = 100_000;

/// The keywords that every series of games takes.
struct Series {
    conditions: Conditions<AnyGame>,
    pairs: Option<u64>,
    out: Option<String>,
}

impl Series {
    fn read(py: Python<'_>, task: &mut Task, openings: &[Py<Tree>]) -> PyResult<Self> {
        let openings = task.records(py, openings, "an opening")?;
        let options = &mut task.options;
        let clock = options.read("tc", read_clock)?;
        let mut request = task.request.clone();
        if clock.is_none() {
            request = limited(request, |request| request.nodes(USUAL_NODES));
        }
        let mut adjudication = Adjudication::default();
        adjudication.resign = options.number("resign", 0..=i64::MAX)?;
        adjudication.draw = options.number("draw", 0..=i64::MAX)?;
        let longest = options.number("max_plies", 0..=usize::MAX)?;
        adjudication.longest = longest.unwrap_or(adjudication.longest);
        let mut conditions = Conditions::new(task.game.start.clone(), request)
            .openings(openings)
            .adjudication(adjudication)
            .boards(options.threads(py, "concurrency", &task.game)?);
        conditions = given(conditions, clock, Conditions::clock);
        let random_plies = options.number("random_plies", 0..=u16::MAX.into())?;
        conditions = given(conditions, random_plies, Conditions::random_plies);
        Ok(Self { conditions, pairs: options.count("pairs")?, out: options.text("out") })
    }
}

fn entrants(contenders: &Contenders) -> plytree::Result<Vec<Entrant<AnyGame>>> {
    let task = contenders.task;
    Entrant::of_sweeps(&task.specs, &task.sweeps, |spec| contenders.make(spec))
}

/// The summary as JSON and as text, and each game as JSON.
#[pyfunction]
pub fn play_match(
    py: Python<'_>,
    task: Given,
    openings: Vec<Py<Tree>>,
    sprt: Option<(f64, f64)>,
) -> PyResult<(String, String, Vec<String>)> {
    let mut task = Task::new(py, task)?;
    let Series { conditions, pairs, out } = Series::read(py, &mut task, &openings)?;
    let summary = task.run(py, move |contenders| {
        let entrants = entrants(contenders)?.try_into();
        let entrants =
            entrants.map_err(|_| plytree::Error::new("a match is between two strategies"))?;
        let usual_pairs = if sprt.is_some() { USUAL_PAIRS_OF_A_TEST } else { USUAL_PAIRS };
        let mut contest = Match::under(conditions, entrants).pairs(pairs.unwrap_or(usual_pairs));
        contest = given(contest, sprt, |contest, (low, high)| contest.sprt(low, high));
        contest = given(contest, out, Match::file);
        let total = sprt.is_none().then(|| contest.share());
        contest.run(|_, summary| contenders.task.job.tell(summary.standings.pairs(), total))
    })?;

    let mut games = Vec::new();
    for pair in &summary.pairs {
        for (player, game) in pair.games.iter().enumerate() {
            let score = f64::from(game.halves) / 2.0;
            let json = json!({
                "pair": pair.number,
                "player": player,
                "score": score,
                "reason": game.reason,
                "moves": game.moves,
            });
            games.push(json.to_string());
        }
    }
    Ok((summary.to_json(), summary.to_string(), games))
}

#[pyfunction]
pub fn tournament(py: Python<'_>, task: Given, openings: Vec<Py<Tree>>) -> PyResult<Renderings> {
    let mut task = Task::new(py, task)?;
    let Series { conditions, pairs, out } = Series::read(py, &mut task, &openings)?;
    let pairs = pairs.unwrap_or(USUAL_PAIRS);
    let gauntlet = task.options.switch("gauntlet").then_some(());
    task.run(py, move |contenders| {
        let task = contenders.task;
        let entrants = entrants(contenders)?;
        if !task.game.start.has_sides() {
            let mut event = Rotations::new(conditions, entrants).rounds(pairs);
            event = given(event, gauntlet, |event, ()| event.gauntlet());
            event = given(event, out, Rotations::file);
            let total = Some(event.share());
            let scoreboard =
                event.run(|_, so_far| task.job.tell(so_far.rounds().len() as u64, total))?;
            return Ok(renderings(|format| scoreboard.render(format)));
        }
        let mut event = Tournament::new(conditions, entrants).pairs(pairs);
        event = given(event, gauntlet, |event, ()| event.gauntlet());
        event = given(event, out, Tournament::file);
        let total = Some(event.share());
        let table = event.run(|_, so_far| task.job.tell(so_far.totals().pairs(), total))?;
        Ok(renderings(|format| table.render(format)))
    })
}

#[pyfunction]
pub fn tune(
    py: Python<'_>,
    task: Given,
    openings: Vec<Py<Tree>>,
    keys: Vec<String>,
) -> PyResult<Renderings> {
    let mut task = Task::new(py, task)?;
    let Series { conditions, pairs, out } = Series::read(py, &mut task, &openings)?;
    let Some(pairs) = pairs else { refuse!("a tuning needs a number of pairs") };
    let batch = task.options.count("batch")?;
    let rate = task.options.number("rate", 0.0..=100.0)?;
    let keys: plytree::Result<Vec<Parameter>> = keys.iter().map(|key| key.parse()).collect();
    let keys = keys.map_err(exception)?;
    task.run(py, move |contenders| {
        let task = contenders.task;
        let mut tuning = Tuning::new(conditions, contenders.spec_or("strong"), keys).pairs(pairs);
        tuning = given(tuning, batch, Tuning::batch);
        tuning = given(tuning, rate, Tuning::rate);
        tuning = given(tuning, out, Tuning::file);
        let make = |spec: &str| contenders.make(spec);
        let tuned = tuning.run(make, |so_far| task.job.tell(so_far.pairs(), Some(pairs)))?;
        Ok(renderings(|format| tuned.render(format)))
    })
}
