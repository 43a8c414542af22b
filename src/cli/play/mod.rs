//! `plytree play`: the turns of a game. `commands` holds what a person can say.

mod commands;
mod input;
mod saving;

use std::io::IsTerminal;
use std::path::PathBuf;

use self::input::Input;
use self::saving::SaveFile;
use super::context::{Context, seed_from_the_time};
use super::output::{Passed, bold, complain, has_colour, remark, say, say_verbatim};
use super::{book, search};
use crate::book::{Formats, Record};
use crate::player::{Decision, Player};
use crate::rules::{Outcome, Rng, Side, View};
use crate::search::Request;
use crate::tree::Tree;
use crate::{ErrorKind, Result};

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

const HUMAN: &str = "human";

struct Session<'a, G: Formats> {
    context: &'a Context<'a, G>,
    may_ponder: bool,
    /// The game as it would be saved. Its outcome is set once it is over.
    game: Record<G>,
    /// The same game, for the rules. It is never searched, so it retains nothing.
    tree: Tree<G>,
    /// Moves taken back, the latest last.
    undone: Vec<G::Move>,
    /// Each side's name, and its player unless it is a person.
    seats: [(String, Option<Player<G>>); 2],
    request: Request<G>,
    dice: Rng,
    input: Input,
    save_file: Option<SaveFile>,
    /// Whether Ctrl-C has stopped a game between engines.
    paused: bool,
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

impl<G: Formats> Session<'_, G> {
    fn is_human(&self, side: Side) -> bool {
        self.seats[side.index()].1.is_none()
    }

    fn has_human(&self) -> bool {
        Side::BOTH.into_iter().any(|side| self.is_human(side))
    }

    /// Whether a person is to choose in `state`.
    fn awaits_human(&self, state: &G) -> bool {
        self.is_human(state.turn()) && !state.is_chance()
    }

    /// One move or command. False when it is time to leave.
    fn step(&mut self) -> Result<bool> {
        let (state, over) = (self.tree.state().clone(), self.game.outcome.is_some());
        if over && !self.has_human() {
            return Ok(false);
        }
        if over || self.paused || self.awaits_human(&state) {
            let prompt =
                format!("{}> ", if over { "game over" } else { state.side_name(state.turn()) });
            let Some(line) = self.input.read(&prompt, self.completions())? else {
                return Ok(false);
            };
            return self.obey(line.trim()).or_else(|error| match error.kind() {
                ErrorKind::Io(std::io::ErrorKind::BrokenPipe) => Err(error),
                _ => (complain(&error), Ok(true)).1,
            });
        }
        if let Some(mv) = state.is_chance().then(|| self.dice.legal_move(&state)).flatten() {
            say(format!("Chance gives {}.", bold(state.show_move(mv))))?;
            return self.play(mv).map(|()| true);
        }
        self.engine_move(&state)
    }

    fn engine_move(&mut self, state: &G) -> Result<bool> {
        let side = state.turn();
        let Some(player) = &mut self.seats[side.index()].1 else { return Ok(true) };
        let (decision, interrupted) = self
            .input
            .interruptible(|control| player.choose(&self.request.clone().control(control), None));
        let decision = decision?;
        let Some(mv) = decision.best() else { return Ok(false) };
        let reason = why(player.tree(), &decision);
        say(format!("{} plays {}: {reason}", state.side_name(side), bold(state.show_move(mv))))?;
        self.play(mv)?;
        if interrupted && !self.has_human() && self.game.outcome.is_none() {
            self.paused = true;
            say("Paused. Type go to carry on, or quit.")?;
        }
        let reply = decision
            .expected_reply()
            .filter(|_| self.may_ponder && self.awaits_human(self.tree.state()));
        if let Some((reply, player)) = reply.zip(self.seats[side.index()].1.as_mut()) {
            player.ponder(reply, &self.request)?;
        }
        Ok(true)
    }

    fn play(&mut self, mv: G::Move) -> Result<()> {
        self.tree = self.tree.play(mv)?;
        self.game.moves.push(mv);
        self.game.outcome = self.tree.outcome();
        self.undone.clear();
        self.seats
            .iter_mut()
            .filter_map(|(_, player)| player.as_mut())
            .try_for_each(|it| it.play(mv))?;
        // A failure to save must not cost the game itself.
        self.keep().unwrap_or_else(|error| complain(&error));
        let state = self.tree.state();
        if state.is_chance() && self.game.outcome.is_none() { Ok(()) } else { self.show() }
    }

    fn set_game(&mut self, mut game: Record<G>) -> Result<()> {
        self.tree = game.replay(&self.tree)?;
        game.outcome = self.tree.outcome().or(game.outcome);
        self.seats
            .iter_mut()
            .filter_map(|(_, player)| player.as_mut())
            .try_for_each(|it| it.set_game(&game))?;
        self.game = game;
        self.keep().and_then(|()| self.show())
    }

    fn names(&self) -> [&str; 2] {
        self.seats.each_ref().map(|seat| seat.0.as_str())
    }

    /// Brings the file of `--save` up to date.
    fn keep(&self) -> Result<()> {
        let Some(file) = &self.save_file else { return Ok(()) };
        file.keep(self.context, &self.game, self.names())
    }

    fn show(&self) -> Result<()> {
        let state = self.tree.state();
        let from =
            Side::BOTH[usize::from(self.is_human(Side::Second) && !self.is_human(Side::First))];
        let (unicode, last_move) =
            (std::io::stdout().is_terminal(), self.game.moves.last().copied());
        say_verbatim(&format!(
            "\n{} ",
            state.draw(&View { unicode, colour: has_colour(), from, last_move })
        ))?;
        match self.game.outcome {
            Some(outcome) => say(bold(self.ending(outcome))),
            None if state.in_check() => say("Check."),
            None => Ok(()),
        }
    }

    fn ending(&self, outcome: Outcome) -> String {
        let mut text = outcome
            .winner()
            .map_or("Draw".into(), |it| format!("{} wins", self.tree.state().side_name(it)));
        let unruled = if outcome.winner().is_some() { "resignation" } else { "agreement" };
        let cause = self.tree.ending().or(self.tree.outcome().is_none().then_some(unruled));
        text.extend((outcome.margin() > 0).then(|| format!(" by {}", outcome.margin())));
        text.extend(cause.map(|cause| format!(" by {cause}")));
        format!("{text}. {}", self.game.result())
    }
}

/// The opening and the kind of match, or the depth, score and line.
fn why<G: Formats>(tree: &Tree<G>, decision: &Decision<G::Move>) -> String {
    match decision {
        Decision::Book(hit) => format!("book, {}", book::source(hit)),
        Decision::Search(report) => {
            let line = tree.state().show_line(&report.pv()[..report.pv().len().min(8)]);
            format!(
                "depth {}, score {}, line {line}",
                report.depth,
                tree.evaluator().scale().show(report.score)
            )
        }
    }
}
