//! `plytree selfplay`

use std::path::PathBuf;

use serde_json::json;

use super::conditions::ShardFlag;
use super::context::{Answer, Context};
use super::output::{Passed, remark, say};
use super::progress::Progress;
use crate::Result;
use crate::error::bail;
use crate::games::AnyGame;
use crate::lab::{SelfPlay, Totals, describe_full};
use crate::rules::{BySeat, Notation, Side};
use crate::search::Limits;
use crate::text::units::show_payoffs;
use crate::text::units::{read_count, show_count, show_many};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Games, over all shards
    #[arg(long, value_name = "N", default_value = "100", value_parser = read_count)]
    games: u64,
    /// How freely moves are drawn from the search's policy; 0 plays the best
    #[arg(long, value_name = "T", default_value_t = 1.0, allow_hyphen_values = true)]
    temperature: f64,
    /// The temperature is 0 after this many searches of a game
    #[arg(long, value_name = "N", default_value_t = 30)]
    temperature_moves: usize,
    /// Start each game with this many random plies
    #[arg(long, value_name = "N", default_value_t = 0)]
    random_plies: u16,
    /// Draw a game this long
    #[arg(long, value_name = "N", default_value_t = 1000)]
    max_plies: usize,
    /// Games to play at once
    #[arg(long, value_name = "N", default_value_t = 1)]
    concurrency: usize,
    #[command(flatten)]
    shard: ShardFlag,
    /// Append each finished game here, and resume or extend from it [default: standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(super) fn run(context: &Context, args: &Args) -> Result<Passed> {
    let mut selfplay = set_up(context, args)?;
    let file = args.out.as_ref().filter(|path| path.as_os_str() != "-");
    if let Some(path) = file {
        selfplay = selfplay.file(path);
    }

    // The header is held back until the first game ends, so that a refused run writes nothing.
    let mut header = file.is_none().then(|| selfplay.header_json()).transpose()?;
    let sides = Side::BOTH.map(|side| context.game.side_name(side));
    let mut progress = Progress::new(selfplay.share());
    let totals = selfplay.run(|episode, totals| {
        progress.reach(totals.games, describe(totals, sides));
        if file.is_none() {
            progress
                .aside(|| header.take().into_iter().chain([episode.to_json()]).try_for_each(say))?;
        }
        Ok(())
    })?;
    drop(progress);

    let Answer { json, text } = answer(&totals, sides);
    if file.is_none() {
        header.map(say).transpose()?;
        remark(text);
        return Ok(true);
    }
    context.tell(&Answer { json, text })?;
    Ok(true)
}

fn set_up(context: &Context, args: &Args) -> Result<SelfPlay<AnyGame>> {
    let common = context.common;
    let spec = if common.strategy.is_empty() { "mcts" } else { context.strategy("mcts")? };
    let book = context.book(false)?;
    if common.positions.is_some() || (book.is_some() && !spec.contains("order=frequency")) {
        bail!("self-play takes no --positions or --book: vary it with --random-plies");
    }

    let contender = context.contender(spec)?;
    let usual_limits = if contender.strategy().simulates() {
        Limits { simulations: Some(800), ..Limits::default() }
    } else {
        Limits { nodes: Some(10_000), ..Limits::default() }
    };
    let (index, count) = args.shard.index_and_count();
    let mut selfplay = SelfPlay::new(contender, context.request(usual_limits))
        .games(args.games)
        .temperature(args.temperature)
        .temperature_moves(args.temperature_moves)
        .random_plies(args.random_plies.into())
        .longest(args.max_plies)
        .boards(args.concurrency)
        .shard(index, count)
        .command(&common.invocation);
    for (setting, value) in context.notes()? {
        selfplay = selfplay.note(setting, &value);
    }
    for (role, path) in common.experiment_inputs() {
        selfplay = selfplay.input(&role, path);
    }
    Ok(selfplay)
}

/// The totals as an answer. Also warns of whatever makes the games poorer examples than their
/// number suggests.
pub(super) fn answer(totals: &Totals, sides: [&str; 2]) -> Answer {
    let Totals { games, distinct, positions, wins, seat_wins, draws, full, .. } = *totals;
    if distinct < games {
        let cause = match distinct {
            1 => format!("all {} games are one game", show_count(games)),
            _ => format!(
                "only {} of the {} games are distinct",
                show_count(distinct),
                show_count(games)
            ),
        };
        remark(format!(
            "note: {cause}: to vary them, raise --random-plies, or use mcts with a --temperature above 0"
        ));
    }
    if full > 0 {
        remark(describe_full("the strategy", full, positions));
    }
    let mut json = json!({
        "games": games,
        "positions": positions,
        "wins": wins,
        "draws": draws,
        "distinct": distinct,
        "full": full,
    });
    if !seat_wins.is_empty() {
        json["wins"] = json!(*seat_wins);
        json["payoffs"] = json!(*mean_payoffs(totals));
    }
    Answer { json, text: describe(totals, sides) }
}

fn mean_payoffs(totals: &Totals) -> BySeat<f64> {
    totals.payoffs.map(|sum| sum as f64 / totals.games as f64)
}

fn describe(totals: &Totals, sides: [&str; 2]) -> String {
    let [first, second] =
        [0, 1].map(|at| format!("{} won {}", sides[at], show_count(totals.wins[at])));
    let mut games = show_many(totals.games, "game");
    if totals.distinct < totals.games {
        games += &format!(" ({} distinct)", show_count(totals.distinct));
    }
    let positions = show_many(totals.positions, "position");
    if !totals.payoffs.is_empty() {
        let payoffs = show_payoffs(&mean_payoffs(totals));
        return format!("{games}, {positions}: the mean payoffs by seat are {payoffs}");
    }
    format!("{games}, {positions}: {first}, {second}, and {} drawn", show_count(totals.draws))
}
