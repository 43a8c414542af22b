//! `plytree tournament`

use std::path::PathBuf;

use super::conditions::{Flags, ShardFlag, entrants, tell_of_forfeits, tell_of_repeats};
use super::context::Context;
use super::formats::{Presentation, refuse_a_tables_name};
use super::output::Passed;
use super::progress::Progress;
use super::rotations;
use crate::Result;
use crate::error::bail;
use crate::games::AnyGame;
use crate::lab::{Sweep, Tournament};
use crate::rules::Game;
use crate::text::units::read_count;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Pairs of games between any two who meet, or rounds of a game with seats, over all shards
    #[arg(long, alias = "rounds", value_name = "N", default_value = "50", value_parser = read_count)]
    pairs: u64,
    /// The others meet only the first --strategy
    #[arg(long)]
    gauntlet: bool,
    /// Enter each value of a key; several give their product. An HTML --report plots Elo against it
    #[arg(long, value_name = "KEY=A,B,C")]
    sweep: Vec<Sweep>,
    #[command(flatten)]
    shard: ShardFlag,
    /// Add the games to this file at the end: PGN for chess
    #[arg(long, value_name = "FILE")]
    pgn: Option<PathBuf>,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    presentation: Presentation,
}

pub(super) fn run(context: &Context, args: &Args) -> Result<Passed> {
    if !context.game.has_sides() {
        let args = rotations::Args {
            rounds: args.pairs,
            gauntlet: args.gauntlet,
            sweeps: &args.sweep,
            shard: &args.shard,
            pgn: args.pgn.as_deref(),
            flags: &args.flags,
            presentation: &args.presentation,
        };
        return rotations::run(context, &args);
    }
    refuse_a_tables_name(args.flags.out.as_deref())?;
    let archive = args.flags.archive(context, args.pgn.as_deref())?;
    let others =
        args.flags.files(context).chain(args.pgn.as_deref()).chain(Sweep::files(&args.sweep));
    let stage = args.presentation.stage(context.common, others)?;
    let tournament = set_up(context, args)?;

    let mut progress = Progress::new(tournament.share());
    let table = tournament.run(|fixture, table| {
        let names = fixture.entrants.map(|at| table.entrants()[at].as_str());
        tell_of_forfeits(&progress, &fixture.pair, names);
        progress.reach(table.totals().pairs(), "");
        Ok(())
    })?;
    drop(progress);

    // The games are kept even if the table cannot be shown.
    tell_of_repeats(&table.totals());
    let shown = stage.show(|format| table.render(format));
    if let Some(archive) = archive {
        archive.add(&tournament.records(&table)?)?;
    }
    shown
}

fn set_up(context: &Context, args: &Args) -> Result<Tournament<AnyGame>> {
    let entrants = entrants(context, &args.sweep)?;
    if entrants.len() < 2 {
        bail!("a tournament needs two --strategy or more, or a --sweep");
    }
    let (index, count) = args.shard.index_and_count();
    let conditions = args.flags.conditions(context)?;
    let mut tournament =
        Tournament::new(conditions, entrants).pairs(args.pairs).shard(index, count);
    if args.gauntlet {
        tournament = tournament.gauntlet();
    }
    if let Some(path) = &args.flags.out {
        tournament = tournament.file(path);
    }
    Ok(tournament)
}
