//! What a command may write over, and what it may only add to.

use std::collections::HashSet;
use std::path::Path;

use super::output::say;
use crate::Result;
use crate::book::{Formats, Record};
use crate::rules::Side;
use crate::text::output::Output;
use crate::text::{file, lines};

/// Enough lines to get past a title or a licence, and enough games to get past bad ones.
const ITEMS_TO_SNIFF: usize = 1000;
/// A name is compared this far, since PGN cuts a long one short.
const LONGEST_NAME: usize = 200;

/// The destination of a table, a picture or a book, which takes the place of anything but games.
pub(super) fn for_result<'a>(
    path: &Path,
    inputs: impl IntoIterator<Item = &'a Path>,
) -> Result<Output> {
    let output = Output::new(path)?.apart_from(inputs)?;
    if output.is_occupied() && holds_games(path) {
        return Err(output.refusal("it holds games: choose another name, or remove it"));
    }
    Ok(output)
}

/// Whether a file is a match's, or has games of any kind in it, good or bad.
fn holds_games(path: &Path) -> bool {
    let is_tag = |line: &str| {
        let tag = line.strip_prefix('[').and_then(|rest| rest.split_once('"'));
        tag.is_some_and(|(name, _)| {
            name.ends_with(' ') && name.trim().chars().all(char::is_alphanumeric)
        })
    };
    let is_header = |line: &str| {
        line.starts_with("plytree-game")
            || (line.starts_with('{') && line.contains("\"plytree-match\""))
    };
    let lines = file::lines(path).into_iter().flatten().map_while(Result::ok);
    let mut lines = lines.take(ITEMS_TO_SNIFF).map(|(_, line)| line.trim_start().to_owned());
    lines.any(|line| is_tag(&line) || is_header(&line)) || holds_chess_moves(path)
}

#[cfg(feature = "chess")]
fn holds_chess_moves(path: &Path) -> bool {
    let games = crate::games::Chess::default().read_games(path).into_iter().flatten();
    games.take(ITEMS_TO_SNIFF).flatten().any(|game| !game.moves.is_empty())
}

#[cfg(not(feature = "chess"))]
fn holds_chess_moves(_path: &Path) -> bool {
    false
}

/// Writes to the output, or with none to standard output.
pub(super) fn deliver(output: Option<&Output>, text: &str) -> Result<()> {
    output.map_or_else(|| say(text), |output| output.replace(text.as_bytes()))
}

/// A file that games are added to. Those that it has already are not added again, so a match can be
/// resumed or extended with the same command.
pub(super) struct Archive<'a, G: Formats> {
    output: Output,
    game: &'a G,
}

impl<'a, G: Formats> Archive<'a, G> {
    /// Refuses a file that does not end in a whole game.
    pub(super) fn new(output: Output, game: &'a G) -> Result<Self> {
        let archive = Self { output, game };
        if archive.output.is_occupied() {
            let path = archive.output.name();
            if lines::is_utf16(&lines::peek(lines::unzipped(file::open(path)?)?)?.0) {
                return Err(archive
                    .output
                    .refusal("it is in UTF-16, and games are added in UTF-8"));
            }
            let last = game.read_games(path)?.last().transpose();
            last.map_err(|error| error.within("will not add games to this file"))?;
        }
        Ok(archive)
    }

    pub(super) fn add(&self, records: &[Record<G>]) -> Result<()> {
        let mut present = HashSet::new();
        let mut text = String::new();
        if self.output.is_occupied() {
            present.extend(
                self.game.read_games(self.output.name())?.flatten().map(|it| identity(&it)),
            );
        }
        for record in records.iter().filter(|record| !present.contains(&identity(record))) {
            text += &self.game.write_game(record);
        }
        // The file may not end with a line break, let alone the empty line that parts games.
        if !text.is_empty() && self.output.is_occupied() {
            text.insert_str(0, "\n\n");
        }
        if text.is_empty() { Ok(()) } else { self.output.append(text.as_bytes()) }
    }
}

/// What tells one game of a match from any other.
fn identity<G: Formats>(record: &Record<G>) -> String {
    let name = |side| record.tag(record.start.side_name(side)).unwrap_or_default();
    let [first, second] =
        Side::BOTH.map(|side| String::from_iter(name(side).chars().take(LONGEST_NAME)));
    let place = (record.tag("Round"), first, second, record.start.write_position());
    format!("{place:?} {:?} {}", record.moves, record.result())
}
