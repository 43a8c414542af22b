//! What a command may write over.

use std::path::Path;

use super::output::say;
use crate::Result;
use crate::text::file;
use crate::text::output::Output;

/// Enough lines to get past a title or a licence, and enough games to get past bad ones.
const ITEMS_TO_SNIFF: usize = 1000;

/// The destination of a table, a picture or a book. It may overwrite any file that holds no games.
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
    let lines = file::lines(path).into_iter().flatten().map_while(Result::ok);
    let starts_a_game = |line: &str| is_tag(line) || is_header(line) || is_sgf(line);
    lines.take(ITEMS_TO_SNIFF).any(|(_, line)| starts_a_game(line.trim_start()))
        || holds_chess_moves(path)
}

/// Whether a line is a PGN tag.
fn is_tag(line: &str) -> bool {
    let Some(rest) = line.strip_prefix('[') else { return false };
    let Some((name, _)) = rest.split_once('"') else { return false };
    name.ends_with(' ') && name.trim().chars().all(char::is_alphanumeric)
}

/// Whether a line starts a game in SGF or GGF.
pub(super) fn is_sgf(line: &str) -> bool {
    crate::book::sgf::starts_a_game(line) && line.contains("(;")
}

/// Whether a line is the header of a saved game, or of the file of a series of games.
fn is_header(line: &str) -> bool {
    let formats =
        ["match", "selfplay", "tournament", "tuning"].map(|it| format!("\"plytree-{it}\""));
    line.starts_with("plytree-game")
        || (line.starts_with('{') && formats.iter().any(|format| line.contains(format)))
}

#[cfg(feature = "chess")]
fn holds_chess_moves(path: &Path) -> bool {
    use crate::book::Formats;

    let games = crate::games::Chess::default().read_games(path).into_iter().flatten();
    games.take(ITEMS_TO_SNIFF).flatten().any(|game| !game.moves.is_empty())
}

#[cfg(not(feature = "chess"))]
fn holds_chess_moves(_path: &Path) -> bool {
    false
}

/// Writes to `output`, or to standard output if there is none.
pub(super) fn deliver(output: Option<&Output>, text: &str) -> Result<()> {
    match output {
        Some(output) => output.replace(text.as_bytes()),
        None => say(text),
    }
}
