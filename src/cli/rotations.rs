//! `plytree match` and `plytree tournament`, in a game with seats.

use std::path::Path;

use super::conditions::{Flags, ShardFlag, entrants};
use super::context::Context;
use super::formats::{Presentation, refuse_a_tables_name};
use super::output::{Passed, remark};
use super::progress::Progress;
use crate::Result;
use crate::error::bail;
use crate::games::AnyGame;
use crate::lab::{Rotations, Scoreboard, Sweep};
use crate::text::units::show_count;

/// What either command was given.
pub(super) struct Args<'a> {
    pub(super) rounds: u64,
    pub(super) gauntlet: bool,
    pub(super) sweeps: &'a [Sweep],
    pub(super) shard: &'a ShardFlag,
    pub(super) pgn: Option<&'a Path>,
    pub(super) flags: &'a Flags,
    pub(super) presentation: &'a Presentation,
}

pub(super) fn run(context: &Context, args: &Args) -> Result<Passed> {
    refuse_a_tables_name(args.flags.out.as_deref())?;
    let archive = args.flags.archive(context, args.pgn)?;
    let others = args.flags.files(context).chain(args.pgn).chain(Sweep::files(args.sweeps));
    let stage = args.presentation.stage(context.common, others)?;
    let rotations = set_up(context, args)?;

    let mut progress = Progress::new(rotations.share());
    let scoreboard = rotations.run(|round, scoreboard| {
        for game in round.games.iter().filter(|game| game.reason.starts_with("forfeit")) {
            progress.aside(|| remark(format!("round {}: {}", round.number, game.reason)));
        }
        progress.reach(scoreboard.rounds().len() as u64, "");
        Ok(())
    })?;
    drop(progress);

    // The games are kept even if the table cannot be shown.
    tell_of_repeats(&scoreboard);
    let shown = stage.show(|format| scoreboard.render(format));
    if let Some(archive) = archive {
        archive.add(&rotations.records(&scoreboard)?)?;
    }
    shown
}

fn set_up(context: &Context, args: &Args) -> Result<Rotations<AnyGame>> {
    let entrants = entrants(context, args.sweeps)?;
    if entrants.len() < 2 {
        bail!("give two --strategy or more");
    }
    let (index, count) = args.shard.index_and_count();
    let conditions = args.flags.conditions(context)?;
    let mut rotations =
        Rotations::new(conditions, entrants).rounds(args.rounds).shard(index, count);
    if args.gauntlet {
        rotations = rotations.gauntlet();
    }
    if let Some(path) = &args.flags.out {
        rotations = rotations.file(path);
    }
    Ok(rotations)
}

pub(super) fn tell_of_repeats(scoreboard: &Scoreboard) {
    let [distinct, rounds] = [scoreboard.distinct_rounds().len(), scoreboard.rounds().len()];
    if distinct < rounds {
        remark(format!(
            "note: only {} of the {} rounds are distinct, and a repeat shows nothing new: for more \
             openings, raise --random-plies, or give a longer file to --openings",
            show_count(distinct as u64),
            show_count(rounds as u64),
        ));
    }
}
