//! `plytree match` and `merge`

use std::path::PathBuf;
use std::time::Duration;

use super::any::AnyGame;
use super::archive::Archive;
use super::common::{Common, two};
use super::context::Context;
use super::openings::{check_in_play, openings};
use super::output::{Passed, progress, remark, say};
use crate::Result;
use crate::book::Record;
use crate::error::bail;
use crate::lab::{self, Adjudication, Entrant, Match, Summary};
use crate::player::Clock;
use crate::search::Limits;
use crate::text::output::Output;
use crate::text::units::{read_time, show_count};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Pairs of games, over all shards [default: 50, or with --sprt 100000]
    #[arg(long, value_name = "N")]
    pairs: Option<u64>,
    /// Games or positions to start from [default: seeded random moves]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The length of random openings
    #[arg(long, value_name = "N", default_value_t = 4)]
    random_plies: u16,
    /// Seconds a game and a move, as in 5+0.05; or for every 40 moves, 40/5 [default with no limit: 10000 nodes a move]
    #[arg(long, value_name = "BASE+INC", value_parser = clock)]
    tc: Option<Clock>,
    /// Let a side overrun its clock by this much, on a machine that stalls
    #[arg(long, value_name = "TIME", default_value = "0", value_parser = read_time)]
    overtime: Duration,
    /// Stop when a sequential test has chosen between two normalised Elo differences
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, value_parser = |it: &str| two::<f64>(it, ","))]
    sprt: Option<(f64, f64)>,
    /// A side loses when both see it this many hundredths of a unit behind for 8 plies
    #[arg(long, value_name = "N")]
    resign: Option<u32>,
    /// After ply 80, draw when both see it within this of level for 8 plies
    #[arg(long, value_name = "N")]
    draw: Option<u32>,
    /// Draw a game this long
    #[arg(long, value_name = "N", default_value_t = Adjudication::default().longest)]
    max_plies: usize,
    /// Pairs to play at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    concurrency: usize,
    /// Play only shard I of N, from 1
    #[arg(long, value_name = "I/N", value_parser = |it: &str| two::<u64>(it, "/"))]
    shard: Option<(u64, u64)>,
    /// Append each finished pair here, and resume or extend the match from it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Add the games to this file at the end: PGN for chess
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct MergeArgs {
    /// The files that `match --out` wrote
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

fn clock(text: &str) -> Result<Clock> {
    let (moves, text) = text.split_once('/').unwrap_or(("0", text));
    let Ok(moves) = moves.trim().parse() else { bail!("write the moves of a period as in 40/60") };
    let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
    Ok(Clock::new(read_time(base)?).increment(read_time(increment)?).moves_to_go(moves))
}

pub(super) fn run(context: &Context, args: &Args) -> Result<Passed> {
    let common = context.common;
    let [first, second] = &common.strategy[..] else { bail!("a match needs two --strategy") };
    let archive = archive(context, args)?;
    let contest = set_up(context, args, [first, second])?;

    let summary = play(&contest, [first, second])?;

    // The games are kept even if the summary cannot be shown.
    let told = tell(&summary, common, &format!("{first} against {second}: "));
    if let Some(archive) = archive {
        let mut records = Vec::new();
        for pair in &summary.pairs {
            records.extend(contest.records(pair)?);
        }
        archive.add(&records)?;
    }
    told
}

/// The file of `--pgn`.
fn archive<'a>(context: &'a Context, args: &Args) -> Result<Option<Archive<'a>>> {
    let Some(path) = &args.pgn else { return Ok(None) };
    let others = context.common.inputs().chain(args.openings.as_deref()).chain(args.out.as_deref());
    let output = Output::new(path)?.apart_from(others)?;
    Archive::new(output, &context.game).map(Some)
}

fn set_up(context: &Context, args: &Args, specs: [&str; 2]) -> Result<Match<AnyGame>> {
    let common = context.common;
    let book = context.book(false)?;
    if book.is_some() && !specs.iter().any(|spec| spec.contains("order=frequency")) {
        bail!("a match plays no book moves: give --openings instead of --book");
    }

    let entrants = [entrant(context, specs[0])?, entrant(context, specs[1])?];
    let nodes = args.tc.is_none().then_some(10_000);
    let request = context.request(Limits { nodes, ..Limits::default() });
    let usual_pairs = if args.sprt.is_some() { 100_000 } else { 50 };
    let (index, count) = args.shard.unwrap_or((1, 1));
    let mut contest = Match::new(context.game.clone(), entrants, request)
        .pairs(args.pairs.unwrap_or(usual_pairs))
        .random_plies(args.random_plies.into())
        .adjudication(adjudication(args))
        .boards(args.concurrency)
        .shard(index, count);

    if let Some(path) = args.openings.as_ref().or(common.positions.as_ref()) {
        let openings = openings(&context.game, path)?;
        check_in_play(&openings, args.max_plies).map_err(|error| error.in_file(path))?;
        contest = contest.openings(openings);
    } else if common.names_a_position() {
        contest = contest.openings(vec![Record::of(&context.tree)]);
    }
    if let Some(clock) = args.tc {
        contest = contest.clock(clock);
    }
    if let Some((low, high)) = args.sprt {
        contest = contest.sprt(low, high);
    }
    if let Some(path) = &args.out {
        contest = contest.file(path);
    }
    for (setting, value) in context.notes()? {
        contest = contest.note(setting, &value);
    }
    Ok(contest)
}

fn entrant(context: &Context, spec: &str) -> Result<Entrant<AnyGame>> {
    match spec.split(':').next() {
        Some("uci") => spec.parse().map(Entrant::Engine),
        _ => context.contender(spec).map(Entrant::Strategy),
    }
}

fn adjudication(args: &Args) -> Adjudication {
    Adjudication {
        resign: args.resign.map(i64::from),
        draw: args.draw.map(i64::from),
        longest: args.max_plies,
        overtime: args.overtime,
        ..Adjudication::default()
    }
}

/// Runs the match, with its progress and forfeits on standard error.
fn play(contest: &Match<AnyGame>, [first, second]: [&str; 2]) -> Result<Summary> {
    let (_, most_pairs) = contest.numbers().size_hint();
    let bar = progress(most_pairs.map(|pairs| pairs as u64));
    let summary = contest.run(|pair, summary| {
        bar.set_position(summary.standings.pairs());
        bar.set_message(summary.to_string());
        for game in pair.games.iter().filter(|game| game.reason.starts_with("forfeit")) {
            let at_fault = [first, "drawn", second][usize::from(game.halves)];
            bar.suspend(|| remark(format!("pair {}: {at_fault}: {}", pair.number, game.reason)));
        }
        if bar.is_hidden() && pair.number % 10 == 0 {
            remark(summary);
        }
        Ok(())
    })?;
    bar.finish_and_clear();
    Ok(summary)
}

pub(super) fn merge(args: &MergeArgs, common: &Common) -> Result<Passed> {
    tell(&lab::merge(&args.files)?, common, "")
}

fn tell(summary: &Summary, common: &Common, heading: &str) -> Result<Passed> {
    let standings = &summary.standings;
    if standings.distinct() < standings.pairs() {
        remark(format!(
            "note: only {} of the {} pairs are distinct, and a repeat shows nothing new: for more \
             openings, raise --random-plies, or give a longer file to --openings",
            show_count(standings.distinct()),
            show_count(standings.pairs()),
        ));
    }
    let text = if common.json { summary.to_json() } else { format!("{heading}{summary}") };
    say(text)?;
    Ok(true)
}
