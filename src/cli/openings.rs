//! Reading a match's openings.

use std::path::Path;

use super::output::remark;
use crate::book::{Formats, Record};
use crate::error::bail;
use crate::games::AnyGame;
use crate::rules::Game;
use crate::text::file;
use crate::text::units::show_many;
use crate::{Error, Result};

/// Reads a file of positions, or else of games. A bad opening is an error, because skipping it
/// would change the opening of every later pair.
pub(super) fn openings(game: &AnyGame, path: &Path) -> Result<Vec<Record<AnyGame>>> {
    if path.is_file() {
        return read_openings(game, path, path);
    }
    // The file's format is found by trial, and a pipe can be read only once, so make a copy.
    let mut copy = tempfile::NamedTempFile::new()?;
    std::io::copy(&mut file::open(path)?, &mut copy).map_err(|it| Error::from(it).in_file(path))?;
    read_openings(game, copy.path(), path).map_err(|error| {
        let renamed = Error::new(error.message()).in_file(path);
        match error.line() {
            Some(line) => renamed.at_line(line),
            None => renamed,
        }
    })
}

fn read_openings(game: &AnyGame, path: &Path, name: &Path) -> Result<Vec<Record<AnyGame>>> {
    let mut cases = game.read_cases(path)?.peekable();
    let name = name.to_string_lossy().to_lowercase();
    let has_positions =
        name.contains(".epd") || name.contains(".fen") || cases.peek().is_some_and(Result::is_ok);
    let records: Vec<_> = if has_positions {
        cases.map(|case| case.map(|(_, case)| case.record)).collect::<Result<_>>()?
    } else {
        game.read_games(path)?.collect::<Result<_>>()?
    };
    if records.is_empty() {
        return Err(Error::new("it has no openings").in_file(path));
    }
    Ok(records)
}

/// Checks that the openings leave something to play. A pair from a finished game is level, whoever
/// plays it.
pub(super) fn check_in_play(openings: &[Record<AnyGame>], longest: usize) -> Result<()> {
    let has_ended: Vec<_> = openings.iter().map(|it| it.end().outcome().is_some()).collect();
    if !has_ended.contains(&false) {
        bail!("the game is already over in every opening");
    }
    let is_over = |&at: &usize| has_ended[at] || openings[at].plies() >= longest;
    let over: Vec<_> = (0..openings.len()).filter(is_over).collect();
    if let Some(first) = over.first() {
        remark(format!(
            "warning: no move is left to play in {}, starting with number {}: their pairs will be \
             level, and make the players seem closer than they are",
            show_many(over.len() as u64, "opening"),
            first + 1,
        ));
    }
    Ok(())
}
