//! The flags that `match`, `tournament` and `tune` share.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::archive::Archive;
use super::common::two;
use super::context::Context;
use super::openings::{check_in_play, openings};
use super::output::remark;
use super::progress::Progress;
use crate::Result;
use crate::book::Record;
use crate::error::bail;
use crate::games::AnyGame;
use crate::lab::{Adjudication, Conditions, Entrant, Pair, Standings, Sweep};
use crate::player::Clock;
use crate::search::Limits;
use crate::text::output::Output;
use crate::text::units::{read_time, show_count};

#[derive(clap::Args)]
pub(super) struct Flags {
    /// Games or positions to start from [default: seeded random moves]
    #[arg(long, value_name = "FILE")]
    openings: Option<PathBuf>,
    /// The length of random openings
    #[arg(long, value_name = "N", default_value_t = 4)]
    random_plies: u16,
    /// Seconds a game and a move, as in 5+0.05; or for every 40 moves, 40/5 [default with no limit: 10000 nodes a move]
    #[arg(long, value_name = "BASE+INC", value_parser = read_clock)]
    tc: Option<Clock>,
    /// Let a side overrun its clock by this much, on a machine that stalls
    #[arg(long, value_name = "TIME", default_value = "0", value_parser = read_time)]
    overtime: Duration,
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
    /// Append each finished pair here, and resume or extend from it
    #[arg(long, value_name = "FILE")]
    pub(super) out: Option<PathBuf>,
}

#[derive(clap::Args)]
pub(super) struct ShardFlag {
    /// Play only shard I of N, from 1
    #[arg(long, value_name = "I/N", value_parser = |it: &str| two::<u64>(it, "/"))]
    shard: Option<(u64, u64)>,
}

impl ShardFlag {
    pub(super) fn index_and_count(&self) -> (u64, u64) {
        self.shard.unwrap_or((1, 1))
    }
}

/// Reads a time control in seconds: `5+0.05` for a game and a move, or `40/5` for every 40 moves.
///
/// # Errors
/// If it is neither.
pub fn read_clock(text: &str) -> Result<Clock> {
    let (moves, text) = text.split_once('/').unwrap_or(("0", text));
    let Ok(moves) = moves.trim().parse() else { bail!("write the moves of a period as in 40/60") };
    let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
    Ok(Clock::new(read_time(base)?).increment(read_time(increment)?).moves_to_go(moves))
}

impl Flags {
    pub(super) fn conditions(&self, context: &Context) -> Result<Conditions<AnyGame>> {
        let common = context.common;
        let book = context.book(false)?;
        if book.is_some() && !common.strategy.iter().any(|spec| spec.contains("order=frequency")) {
            bail!("a match plays no book moves: give --openings instead of --book");
        }

        let nodes = self.tc.is_none().then_some(10_000);
        let request = context.request(Limits { nodes, ..Limits::default() });
        let mut conditions = Conditions::new(context.game.clone(), request)
            .random_plies(self.random_plies.into())
            .adjudication(self.adjudication())
            .boards(self.concurrency)
            .command(&common.invocation);

        if let Some(path) = self.openings.as_ref().or(common.positions.as_ref()) {
            let openings = openings(&context.game, path)?;
            check_in_play(&openings, self.max_plies).map_err(|error| error.in_file(path))?;
            conditions = conditions.openings(openings);
        } else if common.names_a_position() {
            conditions = conditions.openings(vec![Record::of(&context.tree)]);
        }
        if let Some(clock) = self.tc {
            conditions = conditions.clock(clock);
        }
        for (setting, value) in context.notes()? {
            conditions = conditions.note(setting, &value);
        }
        for (role, path) in common.experiment_inputs() {
            conditions = conditions.input(&role, path);
        }
        Ok(conditions)
    }

    fn adjudication(&self) -> Adjudication {
        Adjudication {
            resign: self.resign.map(i64::from),
            draw: self.draw.map(i64::from),
            longest: self.max_plies,
            overtime: self.overtime,
            ..Adjudication::default()
        }
    }

    /// The files that a command with these flags uses, and that no other output may overwrite.
    pub(super) fn files<'a>(&'a self, context: &'a Context) -> impl Iterator<Item = &'a Path> {
        context.common.inputs().chain(self.openings.as_deref()).chain(self.out.as_deref())
    }

    /// The file of `--pgn`.
    pub(super) fn archive<'a>(
        &self,
        context: &'a Context,
        path: Option<&Path>,
    ) -> Result<Option<Archive<'a>>> {
        let Some(path) = path else { return Ok(None) };
        let output = Output::new(path)?.apart_from(self.files(context))?;
        Archive::new(output, &context.game).map(Some)
    }
}

/// Each `--strategy`, at each value of the `sweeps`.
pub(super) fn entrants(context: &Context, sweeps: &[Sweep]) -> Result<Vec<Entrant<AnyGame>>> {
    Entrant::of_sweeps(&context.common.strategy, sweeps, |spec| context.contender(spec))
}

pub(super) fn tell_of_forfeits(progress: &Progress, pair: &Pair, [first, second]: [&str; 2]) {
    for game in pair.games.iter().filter(|game| game.reason.starts_with("forfeit")) {
        let at_fault = [first, "drawn", second][usize::from(game.halves)];
        progress.aside(|| remark(format!("pair {}: {at_fault}: {}", pair.number, game.reason)));
    }
}

pub(super) fn tell_of_repeats(standings: &Standings) {
    if standings.distinct() < standings.pairs() {
        remark(format!(
            "note: only {} of the {} pairs are distinct, and a repeat shows nothing new: for more \
             openings, raise --random-plies, or give a longer file to --openings",
            show_count(standings.distinct()),
            show_count(standings.pairs()),
        ));
    }
}
