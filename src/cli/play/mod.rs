//! `plytree play`: its flags, and how a session starts.

mod commands;
mod input;
mod saving;
mod seat;
mod session;
mod turns;

use std::io::IsTerminal;
use std::path::PathBuf;

use self::input::Input;
use self::saving::SaveFile;
use self::seat::HUMAN;
use self::session::Session;
use super::context::{Context, seed_from_the_time};
use super::output::{Passed, remark, say};
use super::search;
use crate::Result;
use crate::book::{Formats, Record};
use crate::rules::{Rng, Side};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Who moves first: human, or a strategy
    #[arg(long, value_name = "WHO", default_value = HUMAN)]
    first: String,
    /// Who moves second [default: --strategy, or strong; human if --first is a strategy]
    #[arg(long, value_name = "WHO")]
    second: Option<String>,
    /// Keep the game in this file after each move, and resume it from there
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let the engine think on your time
    #[arg(long)]
    ponder: bool,
}

pub(super) fn run<G: Formats>(context: &Context<G>, args: &Args) -> Result<Passed> {
    // A person wants new openings and dice in each game, and a script wants the same ones.
    let now = std::io::stdin().is_terminal().then(seed_from_the_time);
    let seed = context.common.seed.or(now).unwrap_or(0);
    let engine = context.strategy("strong")?;
    let second = args.second.as_deref().unwrap_or(if args.first == HUMAN { engine } else { HUMAN });
    let seat = |who: &str| -> Result<_> {
        let player = (who != HUMAN)
            .then(|| context.player(who, context.book(true)?, context.probe().seed(seed)));
        Ok((who.to_owned(), player.transpose()?))
    };
    let mut session = Session {
        context,
        may_ponder: args.ponder,
        game: Record::of(&context.tree),
        tree: context.tree.clone(),
        undone: Vec::new(),
        seats: [seat(&args.first)?, seat(second)?],
        request: context.request(search::ONE_SECOND).seed(seed),
        dice: Rng::new(seed),
        input: Input::new()?,
        save_file: args.save.as_ref().map(|path| SaveFile::new(context, path)).transpose()?,
        paused: false,
    };
    let resumed = session.save_file.as_ref().map(|file| file.resume(context));
    let resumed = resumed.transpose()?.flatten();
    let name = |side: Side| {
        format!("{} is {}", context.game.side_name(side), session.seats[side.index()].0)
    };
    say(format!(
        "{}: {}, {}. Type help for the commands.",
        context.game.name(),
        name(Side::First),
        name(Side::Second)
    ))?;
    if let Some((path, game)) = args.save.as_ref().zip(resumed.as_ref()) {
        say(format!("Resuming {} at ply {}.", path.display(), game.moves.len()))?;
        if context.common.position.is_some() || context.common.moves.is_some() {
            remark("warning: the saved game takes the place of --position and --moves");
        }
    }
    session.set_game(resumed.unwrap_or_else(|| session.game.clone()))?;
    while session.step()? {}
    Ok(true)
}
