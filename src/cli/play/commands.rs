//! What a person can say during a game.

use std::path::Path;

use super::participant::suited_to;
use super::saving;
use super::session::{Session, why};
use crate::book::Record;
use crate::cli::eval;
use crate::cli::output::{bold, fields, say};
use crate::error::bail;
use crate::games::{AnyGame, AnyMove};
use crate::player::Player;
use crate::rules::{Game, Notation, Outcome};
use crate::text::{nearest, printable, unknown};
use crate::{Error, Result, sort};

const COMMANDS: [(&str, &str); 15] = [
    ("undo", "go back to a person's last turn"),
    ("redo", "go forward again"),
    ("hint", "ask for a move"),
    ("moves", "list the legal moves"),
    ("eval", "explain the position's fitness"),
    ("board", "show the board"),
    ("fen", "write the position"),
    ("position TEXT", "start from a position"),
    ("swap", "exchange sides, or move everyone to the next seat"),
    ("save FILE", "write the game"),
    ("load FILE [N]", "read a game, or the file's Nth"),
    ("new", "start again"),
    ("resign", "give up"),
    ("help", "show this"),
    ("quit", "leave; so does Ctrl-D. Ctrl-C makes the engine move now"),
];

fn names() -> impl Iterator<Item = &'static str> {
    COMMANDS.iter().filter_map(|(usage, _)| usage.split(' ').next())
}

fn help() -> String {
    let rows = COMMANDS.map(|(usage, meaning)| (usage, meaning.to_owned()));
    format!("Type a move, or:\n{}", fields(&rows))
}

/// The error for a line that is no move, if it looks like a mistyped command.
fn mistyped_command(line: &str) -> Option<Error> {
    let names: Vec<_> = names().collect();
    let word = line.split(' ').next().unwrap_or(line);
    let closest = nearest(word, &names, 1).pop()?;
    let is_near = word.len() > 3 && strsim::damerau_levenshtein(word, &closest) <= 1;
    is_near.then(|| unknown("command", word, &names))
}

impl Session<'_> {
    fn legal_moves(&self) -> Vec<String> {
        let state = self.tree.state();
        let mut moves: Vec<_> = state.legal_moves().iter().map(|&mv| state.show_move(mv)).collect();
        sort::by(&mut moves, Ord::cmp);
        moves
    }

    pub(super) fn completions(&self) -> Vec<String> {
        let moves = self.legal_moves().into_iter().map(|mv| printable(&mv));
        moves.chain(names().map(str::to_owned)).collect()
    }

    /// Does what a line says. False if it says to leave.
    pub(super) fn obey(&mut self, line: &str) -> Result<bool> {
        let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let rest = rest.trim().trim_matches('"');
        match word.to_lowercase().as_str() {
            "" => {}
            "quit" | "exit" => return Ok(false),
            "go" if self.paused => self.paused = false,
            "help" | "?" => say(help())?,
            "undo" => self.undo()?,
            "redo" => self.redo()?,
            "hint" => self.hint()?,
            "moves" => say(self.legal_moves().join(" "))?,
            "eval" => self.eval()?,
            "board" => self.show()?,
            "fen" | "position" if rest.is_empty() => say(self.game.position())?,
            "fen" | "position" => self.restart(Record::at(&self.context.game, rest)?)?,
            "new" => self.restart(Record::new(self.context.game.clone(), Vec::new()))?,
            "swap" => {
                self.seats.rotate_right(1);
                self.show()?;
            }
            "save" | "load" if rest.is_empty() => bail!("name the file: {word} FILE"),
            "save" => {
                saving::save(self.context, &self.game, &self.names(), Path::new(rest))?;
                say(format!("Saved {rest}."))?;
            }
            "load" => self.restart(saving::load(self.context, rest)?)?,
            "resign" => {
                self.require_play()?;
                self.context.game.players().require_sides("resign")?;
                self.game.outcome = Some(Outcome::win(!self.tree.state().turn()));
                self.set_game(self.game.clone())?;
            }
            _ => self.human_move(line)?,
        }
        Ok(true)
    }

    fn require_play(&self) -> Result<()> {
        if self.game.outcome.is_some() {
            bail!("the game is over: type undo, new, save FILE or quit");
        }
        Ok(())
    }

    fn human_move(&mut self, line: &str) -> Result<()> {
        self.require_play()?;
        match self.tree.state().read_move(line) {
            Ok(mv) => self.play(mv),
            Err(error) => Err(mistyped_command(line).unwrap_or(error)),
        }
    }

    fn restart(&mut self, game: Record<AnyGame>) -> Result<()> {
        if let Some(file) = &self.save_file {
            file.set_aside(self.context, &self.game, &self.names())?;
        }
        self.undone.clear();
        self.set_game(game)
    }

    /// For each position of a line from the game's start, whether a person could act there.
    fn stops(&self, line: &[AnyMove]) -> Vec<bool> {
        let mut state = self.game.start.clone();
        let stop =
            |state: &AnyGame| self.awaits_human(state) || (!self.has_human() && !state.is_chance());
        let mut stops = Vec::new();
        for &mv in line {
            stops.push(stop(&state));
            state.play(mv);
        }
        stops.push(true);
        stops
    }

    fn undo(&mut self) -> Result<()> {
        let mut game = self.game.clone();
        let played = self.game.moves.len();
        let resigned = game.outcome.is_some() && self.tree.outcome().is_none();
        game.outcome = None;
        if !resigned || !self.awaits_human(self.tree.state()) {
            let Some(ply) = self.stops(&game.moves)[..played].iter().rposition(|&stop| stop) else {
                bail!("there is no move of yours to take back");
            };
            self.undone.extend(game.moves.drain(ply..).rev());
        }
        self.set_game(game)
    }

    fn redo(&mut self) -> Result<()> {
        let mut game = self.game.clone();
        let played = self.game.moves.len();
        game.moves.extend(self.undone.iter().rev());
        let Some(further) = self.stops(&game.moves)[played + 1..].iter().position(|&stop| stop)
        else {
            bail!("there is nothing to redo");
        };
        game.moves.truncate(played + 1 + further);
        self.undone.truncate(self.undone.len() - 1 - further);
        self.set_game(Record { outcome: None, ..game })
    }

    fn hint(&mut self) -> Result<()> {
        self.require_play()?;
        let context = self.context;
        let mut adviser =
            context.player(context.strategy("strong")?, context.book(true)?, context.probe())?;
        adviser.set_game(&self.game)?;

        let request = suited_to(&adviser, &self.request);
        let think = |control| adviser.choose(&request.control(control), None);
        let (decision, _) = self.input.interruptible(think);
        let decision = decision?;

        let best = decision.best().map(|mv| self.tree.state().show_move(mv)).unwrap_or_default();
        say(format!("Try {}: {}", bold(best), why(adviser.tree(), &decision)))
    }

    /// Shows the fitness by criterion. If the engine uses a network, which has no criteria, the
    /// weighted mean is shown too.
    fn eval(&self) -> Result<()> {
        let engine = self.seats.iter().find_map(|seat| seat.player.as_ref()).map(Player::tree);
        if let Some(tree) = engine
            && !tree.evaluator().explain(tree.state()).is_empty()
        {
            return say(eval::explain(tree).text);
        }

        let plain = self.game.replay(self.context.contender("minimax")?.tree())?;
        say(eval::explain(&plain).text)?;
        if let Some(tree) = engine {
            let fitness = tree.evaluator().scale().show(tree.root().fitness());
            say(format!("The engine's own fitness is {fitness}."))?;
        }
        Ok(())
    }
}
