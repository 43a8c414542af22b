//! `plytree match`

use std::path::PathBuf;

use super::common::{Common, two};
use super::conditions::{Flags, ShardFlag, entrants, tell_of_forfeits, tell_of_repeats};
use super::context::Context;
use super::formats::Presentation;
use super::output::{Passed, say};
use super::progress::Progress;
use super::rotations;
use crate::Result;
use crate::error::bail;
use crate::games::AnyGame;
use crate::lab::{Match, Summary};
use crate::rules::Game;

const USUAL_PAIRS: u64 = 50;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Pairs of games, or rounds of a game with seats, over all shards [default: 50, or with --sprt 100000]
    #[arg(long, alias = "rounds", value_name = "N")]
    pairs: Option<u64>,
    /// Stop when a sequential test has chosen between two normalised Elo differences
    #[arg(long, value_name = "LOW,HIGH", allow_hyphen_values = true, value_parser = |it: &str| two::<f64>(it, ","))]
    sprt: Option<(f64, f64)>,
    #[command(flatten)]
    shard: ShardFlag,
    /// Add the games to this file at the end: PGN for chess
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
}

pub(super) fn run(context: &Context, args: &Args) -> Result<Passed> {
    if !context.game.has_sides() {
        return rotate(context, args);
    }
    let common = context.common;
    let [first, second] = &common.strategy[..] else {
        bail!("a match needs two --strategy: for more, use tournament")
    };
    let archive = args.flags.archive(context, args.pgn.as_deref())?;
    let contest = set_up(context, args)?;

    let mut progress = Progress::new(contest.share());
    let summary = contest.run(|pair, summary| {
        tell_of_forfeits(&progress, pair, [first, second]);
        progress.reach(summary.standings.pairs(), summary);
        Ok(())
    })?;
    drop(progress);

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

fn rotate(context: &Context, args: &Args) -> Result<Passed> {
    if args.sprt.is_some() {
        context.game.players().require_sides("--sprt")?;
    }
    let args = rotations::Args {
        rounds: args.pairs.unwrap_or(USUAL_PAIRS),
        gauntlet: false,
        sweeps: &[],
        shard: &args.shard,
        pgn: args.pgn.as_deref(),
        flags: &args.flags,
        presentation: &Presentation::default(),
    };
    rotations::run(context, &args)
}

fn set_up(context: &Context, args: &Args) -> Result<Match<AnyGame>> {
    let entrants = entrants(context, &[])?;
    let entrants = [0, 1].map(|at| entrants[at].clone());
    let usual_pairs = if args.sprt.is_some() { 100_000 } else { USUAL_PAIRS };
    let (index, count) = args.shard.index_and_count();
    let mut contest = Match::under(args.flags.conditions(context)?, entrants)
        .pairs(args.pairs.unwrap_or(usual_pairs))
        .shard(index, count);
    if let Some((low, high)) = args.sprt {
        contest = contest.sprt(low, high);
    }
    if let Some(path) = &args.flags.out {
        contest = contest.file(path);
    }
    Ok(contest)
}

pub(super) fn tell(summary: &Summary, common: &Common, heading: &str) -> Result<Passed> {
    tell_of_repeats(&summary.standings);
    if common.json {
        say(summary.to_json())?;
        return Ok(true);
    }
    say(format!("{heading}{summary}"))?;
    summary.describe_spending().map(say).transpose()?;
    Ok(true)
}
