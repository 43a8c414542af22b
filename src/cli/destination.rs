//! What a command may write over, and what it may only add to.

use std::collections::HashSet;
use std::path::Path;

use super::output::say;
use crate::Result;
use crate::book::{Formats, Record};
use crate::rules::Side;
use crate::text::output::Output;
use crate::text::{file, lines};

/// Enough to get past a title or a licence at the top of a file of games.
const LINES_TO_SNIFF: usize = 200;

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

/// Whether a file is PGN, a saved game or a match's file, by how its lines start.
fn holds_games(path: &Path) -> bool {
    let starts_a_game = |line: &str| {
        let tag = line.strip_prefix('[').and_then(|rest| rest.split_once(" \""));
        tag.is_some_and(|(name, _)| name.chars().all(char::is_alphanumeric))
            || ["1.", "plytree-game", "{\"format\":\"plytree-match\""]
                .iter()
                .any(|it| line.starts_with(it))
    };
    let lines = file::lines(path).into_iter().flatten().map_while(Result::ok);
    lines.take(LINES_TO_SNIFF).any(|(_, line)| starts_a_game(line.trim_start()))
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
    let [first, second] = Side::BOTH.map(|side| record.tag(record.start.side_name(side)));
    let place = (record.tag("Round"), first, second, record.start.write_position());
    format!("{place:?} {:?} {}", record.moves, record.result())
}
