//! `plytree tablebase build` and `probe`

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::Instant;

use serde_json::{Value, json};

use super::common::Common;
use super::context::{Answer, Context};
use super::destination;
use super::output::{Passed, bold, fields, remark};
use super::progress::Progress;
use super::solve::result_for;
use crate::book::Record;
use crate::error::bail;
use crate::games::AnyGame;
use crate::rules::{Game, Notation};
use crate::search::Limits;
use crate::tablebase::{Builder, Header, PositionValue, Stage, Tablebase};
use crate::text::output::Output;
use crate::text::units::show_count;
use crate::text::{printable, quoted};
use crate::tree::Tree;
use crate::{Error, Result};

#[derive(clap::Subcommand)]
pub(super) enum Args {
    /// Solve every position that can be reached
    Build {
        /// The tablebase to write, whole or not at all
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Keep as one the positions that the game calls symmetric
        #[arg(long)]
        symmetry: bool,
        /// In a game of chance, how far a value may be from the truth [default: 1e-9]
        #[arg(long, value_name = "X")]
        tolerance: Option<f64>,
    },
    /// Value a position and each of its moves
    Probe {
        /// The tablebase, which gives the game and the position unless flags do
        file: PathBuf,
    },
}

pub(super) fn run(context: &Context, args: &Args) -> Result<Passed> {
    match args {
        Args::Build { out, symmetry, tolerance } => {
            let mut builder = context.common.builder().symmetry(*symmetry);
            if let Some(tolerance) = *tolerance {
                builder = builder.tolerance(tolerance);
            }
            build(context, builder, out)
        }
        Args::Probe { file } => probe_each(context, file),
    }
}

/// The name of a tablebase's game. A pipe cannot be read twice, so it gives none.
pub(super) fn game_of(path: &Path) -> Result<Option<String>> {
    if !path.is_file() {
        return Ok(None);
    }
    let game = Header::peek(path)?.game;
    if game == "file" {
        let advice = "this is a graph's tablebase: name the graph too, by --game file:PATH";
        return Err(Error::new(advice).in_file(path));
    }
    Ok(Some(game))
}

fn build(context: &Context, builder: Builder, out: &Path) -> Result<Passed> {
    let common = context.common;
    if common.positions.is_some() {
        bail!("a tablebase is built from one position: give --position, not --positions");
    }
    let output = destination_of(common, out)?;
    if context.request(Limits::default()).limits() != Limits::default() {
        remark("warning: a build runs to its end, and ignores the limits of a search");
    }

    let started = Instant::now();
    let builder = with_progress(builder);
    let table = builder.build_any(&context.tree)?;
    drop(builder);
    output.replace(&table.to_bytes())?;

    let state = context.tree.state();
    let root = table.probe_in(&context.tree).expect("a tablebase holds its root");
    let longest_win = table.longest_win();
    let mut rows = vec![("positions", show_count(table.positions()))];
    rows.extend(describe(root, state, table.tolerance()));
    rows.extend(longest_win.map(|plies| ("longest win", format!("{plies} plies"))));
    rows.push(("collisions", show_collisions(table.collision_chance())));

    let mut json = entry_json(root, state);
    json["positions"] = table.positions().into();
    json["longest_win"] = longest_win.into();
    json["tolerance"] = table.tolerance().into();
    json["collision_chance"] = table.collision_chance().into();
    json["seconds"] = started.elapsed().as_secs_f64().into();
    context.tell(&Answer { json, text: fields(&rows) })?;
    Ok(true)
}

fn destination_of(common: &Common, out: &Path) -> Result<Output> {
    if out == Path::new("-") {
        bail!("a tablebase is not text, and standard output has the result: give --out a file");
    }
    // An old tablebase may be overwritten. Check for one first, because its bytes could be mistaken
    // for a game's moves, which are protected.
    if out.is_file() && Header::peek(out).is_ok() {
        return Output::new(out)?.apart_from(common.inputs());
    }
    destination::for_result(out, common.inputs())
}

fn with_progress(builder: Builder) -> Builder {
    let spinner = Mutex::new(Progress::spinner());
    builder.progress(move |progress| {
        let done = show_count(progress.done);
        let positions = show_count(progress.positions);
        let news = match progress.stage {
            Stage::Finding => format!("found {positions} positions, and the moves of {done}"),
            Stage::Solving => format!("decided {done} of {positions} positions"),
        };
        spinner.lock().unwrap_or_else(PoisonError::into_inner).report(news);
    })
}

fn show_collisions(chance: f64) -> String {
    if chance == 0.0 {
        "none".to_owned()
    } else {
        format!("a chance of {chance:.0e} that two positions share a hash")
    }
}

/// Probes several positions. A position that the tablebase lacks gets an error as its answer, and
/// the rest are still probed.
fn probe_each(context: &Context, path: &Path) -> Result<Passed> {
    let table = context.workbench.tablebase(path)?;
    let mut holds_all = true;
    let passed = context.each_position(&context.tree, |tree| {
        if let Some(answer) = probe(&table, tree) {
            return Ok(answer);
        }
        let [position, root] = [&Record::of(tree), table.root()].map(|it| quoted(&it.position()));
        let error =
            Error::new(format!("{position} cannot be reached from the tablebase's root, {root}"));
        if context.common.positions.is_none() {
            return Err(error.in_file(path));
        }
        holds_all = false;
        Ok(Answer { json: json!({ "error": error.message() }), text: format!("error: {error}") })
    })?;
    Ok(passed && holds_all)
}

fn probe(table: &Tablebase<AnyGame>, tree: &Tree<AnyGame>) -> Option<Answer> {
    let state = tree.state();
    let entry = table.probe_in(tree)?;
    let moves = table.moves_in(tree)?;
    let tolerance = table.tolerance();
    let best = moves.first().filter(|_| !state.is_chance());
    let is_optimal = |it: PositionValue| best.map(|&(_, best)| it.is_as_good_as(best, tolerance));

    let rows = describe(entry, state, tolerance);
    let names: Vec<String> = moves.iter().map(|&(mv, _)| printable(&state.show_move(mv))).collect();
    let values = moves.iter().map(|&(_, it)| {
        let mark = if is_optimal(it) == Some(true) { "  optimal" } else { "" };
        format!("{}{mark}", show_entry(it, state, tolerance))
    });
    let listed: Vec<(&str, String)> = names.iter().map(String::as_str).zip(values).collect();

    let move_json = |&(mv, it): &(_, PositionValue)| {
        let mut json = entry_json(it, state);
        json["move"] = state.write_move(mv).into();
        json["optimal"] = is_optimal(it).into();
        json
    };
    let mut json = entry_json(entry, state);
    json["best"] = best.map(|&(mv, _)| state.write_move(mv)).into();
    json["moves"] = moves.iter().map(move_json).collect();
    Some(Answer { json, text: format!("{}\n{}", fields(&rows), fields(&listed)) })
}

/// An entry as JSON. Here and in the next two functions, the result is for the side to move.
fn entry_json(entry: PositionValue, state: &AnyGame) -> Value {
    json!({
        "result": entry.outcome.map(|outcome| result_for(state.turn(), outcome)),
        "plies": entry.plies,
        "margin": entry.outcome.map(|outcome| outcome.margin()),
        "value": entry.value,
    })
}

/// An entry as text: `win by 4 in 11 plies`, or `+0.25` to as many places as the tolerance allows.
fn show_entry(entry: PositionValue, state: &AnyGame, tolerance: f64) -> String {
    let Some(outcome) = entry.outcome else {
        let places = (-tolerance.log10()).round().max(1.0) as usize;
        return format!("{:+.places$}", entry.value);
    };
    let mut text = result_for(state.turn(), outcome).to_owned();
    if outcome.margin() > 0 {
        text += &format!(" by {}", outcome.margin());
    }
    if let Some(plies @ 1..) = entry.plies {
        text += &format!(" in {plies} {}", if plies == 1 { "ply" } else { "plies" });
    }
    text
}

fn describe(entry: PositionValue, state: &AnyGame, tolerance: f64) -> Vec<(&'static str, String)> {
    let value = bold(show_entry(entry, state, tolerance));
    let mover = state.side_name(state.turn());
    if entry.outcome.is_some() {
        vec![("result", format!("{value} for {mover}"))]
    } else {
        vec![("value", format!("{value} for {mover}")), ("tolerance", format!("{tolerance:e}"))]
    }
}
