//! Saved games. Saving never destroys a game that `play` did not write.

use std::cell::RefCell;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::participant::HUMAN;
use crate::book::{Formats, Record};
use crate::cli::context::Context;
use crate::cli::output::say;
use crate::games::AnyGame;
use crate::rules::{Game, Notation, Seat};
use crate::text::output::Output;
use crate::text::{file, lines};
use crate::{Error, Result, Spec};

/// The one game in a file.
struct Occupant {
    game: Record<AnyGame>,
    /// Whether writing the game back would leave every word of the file unchanged.
    is_as_written: bool,
    /// Whether `is_as_written` holds, and `play` could also have written the game's tags.
    is_ours: bool,
}

/// The game in the file, or `None` if the file is missing or empty. It is an error if the file
/// holds several games, or annotations.
fn occupant(context: &Context, output: &Output) -> Result<Option<Occupant>> {
    if !output.is_occupied() {
        return Ok(None);
    }
    let path = output.name();
    let mut games = context.game.read_games(path)?;
    let first = games.next().transpose().map_err(|it| it.within("will not overwrite this file"))?;
    if games.next().is_some() {
        return Err(refusal(path, "several games"));
    }

    let text = file::parse(path, |text| Ok(text.to_owned()))?;
    let rewritten = first.as_ref().map(|game| context.game.write_game(game)).unwrap_or_default();
    // Reading drops comments, variations and glyphs, so writing the game back would lose them.
    let marks = |text: &str| text.matches(['{', '(', ';', '$', '!', '#']).count();
    if marks(&text) > marks(&rewritten) {
        return Err(refusal(path, "annotations"));
    }

    let is_as_written = text.split_whitespace().eq(rewritten.split_whitespace());
    Ok(first.map(|game| Occupant {
        is_as_written,
        is_ours: is_as_written && has_our_tags(context, &game),
        game,
    }))
}

fn refusal(path: &Path, contents: &str) -> Error {
    let advice = format!("will not overwrite this file, which holds {contents}: save elsewhere");
    Error::new(advice).in_file(path)
}

/// Whether a game's players are people or strategies, and its other tags add no information.
fn has_our_tags(context: &Context, game: &Record<AnyGame>) -> bool {
    let strategies = context.workbench.strategies(None).names();
    let is_seat = |name: &str| {
        let is_strategy = |spec: Spec| strategies.iter().any(|it| it == spec.name());
        name == HUMAN || name.parse().is_ok_and(is_strategy)
    };
    let seats = Seat::all(game.start.players().count());
    let sides: Vec<&str> = seats.map(|seat| game.start.seat_name(seat)).collect();
    let says_nothing = |(name, value): &(String, String)| {
        let follows_from_the_game = ["Result", "FEN", "SetUp", "Variant"].contains(&name.as_str());
        sides.contains(&name.as_str()) || follows_from_the_game || value.starts_with('?')
    };
    sides.iter().all(|side| game.tag(side).is_some_and(is_seat))
        && game.tags.iter().all(says_nothing)
}

/// The first of `FILE.old`, `FILE.old2` and so on that does not exist.
fn place_aside(path: &Path) -> PathBuf {
    let mut aside = path.with_added_extension("old");
    let mut number = 1;
    while aside.symlink_metadata().is_ok() {
        number += 1;
        aside = path.with_added_extension(format!("old{number}"));
    }
    aside
}

/// Copies a file to a free name beside it, and says so.
fn copy_aside(path: &Path, what: &str) -> Result<()> {
    let mut bytes = Vec::new();
    lines::unzipped(file::open(path)?)?.read_to_end(&mut bytes)?;
    let aside = place_aside(path);
    Output::new(&aside)?.replace(&bytes)?;
    say(format!("{what} is kept in {}.", aside.display()))
}

/// The file of `--save`.
pub(super) struct SaveFile {
    output: Output,
    /// The file's bytes when this program last read or wrote it.
    known: RefCell<Vec<u8>>,
}

impl SaveFile {
    pub(super) fn new(context: &Context, path: &Path) -> Result<Self> {
        let file = Self {
            output: Output::new(path)?.apart_from(context.common.inputs())?,
            known: RefCell::default(),
        };
        file.known.replace(file.bytes()?);
        Ok(file)
    }

    fn bytes(&self) -> Result<Vec<u8>> {
        let path = self.output.name();
        if !self.output.is_occupied() {
            return Ok(Vec::new());
        }
        std::fs::read(path).map_err(|error| Error::from(error).in_file(path))
    }

    /// The game to resume. A file that `play` did not write is first copied, because an undo would
    /// cut moves from it.
    pub(super) fn resume(&self, context: &Context) -> Result<Option<Record<AnyGame>>> {
        let Some(Occupant { game, is_ours, .. }) = occupant(context, &self.output)? else {
            return Ok(None);
        };
        check_playable(&game, self.output.name())?;
        if !is_ours {
            copy_aside(self.output.name(), "The game as it was")?;
        }
        Ok(Some(game))
    }

    /// Brings the file up to date.
    pub(super) fn keep(
        &self,
        context: &Context,
        game: &Record<AnyGame>,
        players: &[&str],
    ) -> Result<()> {
        if self.output.is_occupied() && self.bytes()? != *self.known.borrow() {
            copy_aside(self.output.name(), "What another program wrote there")?;
        }
        write(context, game, players, &self.output)?;
        self.known.replace(self.bytes()?);
        Ok(())
    }

    /// Keeps the present game in a file beside this one, before another game takes its place.
    pub(super) fn set_aside(
        &self,
        context: &Context,
        game: &Record<AnyGame>,
        players: &[&str],
    ) -> Result<()> {
        if !self.output.is_occupied() || game.moves.is_empty() {
            return Ok(());
        }
        self.keep(context, game, players)?;
        copy_aside(self.output.name(), "The last game")
    }
}

fn check_playable(game: &Record<AnyGame>, path: &Path) -> Result<()> {
    let playable = game.playable_moves().len();
    if playable == game.moves.len() {
        return Ok(());
    }
    Err(Error::new(format!("ply {} is a null move, which cannot be played", playable + 1))
        .in_file(path))
}

/// Writes a game. `players` supplies the name of any side that the game's tags do not name.
fn write(
    context: &Context,
    game: &Record<AnyGame>,
    players: &[&str],
    output: &Output,
) -> Result<()> {
    let mut game = game.clone();
    for (seat, &player) in Seat::all(players.len()).zip(players) {
        let tag = game.start.seat_name(seat);
        if game.tag(tag).is_none_or(|name| name == "?") {
            game = game.with_tag(tag, player);
        }
    }
    output.replace(context.game.write_game(&game).as_bytes())
}

/// Whether `game` has all the moves and tags of `earlier`.
fn continues(game: &Record<AnyGame>, earlier: &Record<AnyGame>) -> bool {
    let is_kept = |(name, value): &(String, String)| {
        name == "Result" || value.starts_with('?') || game.tag(name) == Some(value)
    };
    game.start.hash() == earlier.start.hash()
        && game.moves.starts_with(&earlier.moves)
        && earlier.outcome.is_none_or(|outcome| game.outcome == Some(outcome))
        && earlier.tags.iter().all(is_kept)
}

pub(super) fn save(
    context: &Context,
    game: &Record<AnyGame>,
    players: &[&str],
    path: &Path,
) -> Result<()> {
    let output = Output::new(path)?;
    if let Some(old) = occupant(context, &output)?.filter(|old| !old.is_ours) {
        if !continues(game, &old.game) {
            return Err(refusal(path, "a game from elsewhere"));
        }
        if !old.is_as_written {
            copy_aside(path, "The game as it was")?;
        }
    }
    write(context, game, players, &output)
}

/// Loads the first game of a file. A number after the file's name selects another game.
pub(super) fn load(context: &Context, text: &str) -> Result<Record<AnyGame>> {
    let (name, number) = name_and_number(text);
    let mut games = context.game.read_games(Path::new(name))?;
    let Some(game) = games.nth(number.saturating_sub(1)) else {
        return Err(Error::new(format!("it has no game {number}")).in_file(name));
    };
    let game = game?;
    check_playable(&game, Path::new(name))?;
    Ok(game)
}

/// Splits `text` into a file's name and a game's number. The name itself may end in a number.
fn name_and_number(text: &str) -> (&str, usize) {
    if !Path::new(text).exists()
        && let Some((name, number)) = text.rsplit_once(' ')
        && let Ok(number) = number.parse()
    {
        return (name, number);
    }
    (text, 1)
}
