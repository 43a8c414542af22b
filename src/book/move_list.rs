//! plytree's own record of a game: a header with a version, then a field a line.
//!
//! ```text
//! plytree-game 1
//! game connect4:7x6
//! tag First human
//! moves 4 4 5
//! result *
//! ```

use std::fmt::Write;
use std::iter::Peekable;
use std::path::Path;

use super::{Games, Record, read_result};
use crate::Result;
use crate::error::bail;
use crate::rules::{Notation, Outcome};
use crate::text::{file, quoted, unknown};

const HEADER: &str = "plytree-game";
const VERSION: u32 = 1;

pub(super) fn write<G: Notation>(record: &Record<G>) -> String {
    let Record { start, moves, tags, remark, .. } = record;
    let moves = start.write_line(moves);
    write_fields(&start.name(), start.write_position(), tags, &moves, remark, record.result())
}

fn write_fields(
    game: &str,
    position: Option<String>,
    tags: &[(String, String)],
    moves: &[String],
    remark: &Option<String>,
    result: &str,
) -> String {
    let mut text = format!("{HEADER} {VERSION}\ngame {game}\n");
    if let Some(position) = position {
        _ = writeln!(text, "position {position}");
    }
    for (name, value) in tags {
        let name = name.replace(char::is_whitespace, "_");
        _ = writeln!(text, "tag {name} {}", value.replace(char::is_control, " "));
    }
    _ = writeln!(text, "moves {}", moves.join(" "));
    if let Some(remark) = remark {
        _ = writeln!(text, "# {}", remark.replace(char::is_control, " "));
    }
    text + &format!("result {result}\n\n")
}

/// A line's number and text, or the failure to read it.
type Line = Result<(u64, String)>;

pub(super) fn read<G: Notation>(game: &G, path: &Path) -> Result<Games<G>> {
    Ok(read_lines(game, file::lines(path)?, path))
}

pub(super) fn read_lines<G: Notation>(
    game: &G,
    lines: impl Iterator<Item = Line> + 'static,
    path: &Path,
) -> Games<G> {
    let mut lines = lines.filter(|line| !is_blank(line)).peekable();
    let game = game.clone();
    let path = path.to_owned();
    let mut count = 0;
    Box::new(std::iter::from_fn(move || {
        let header = lines.next()?;
        let record = read_game(&game, header, &mut lines);
        // Skips the rest of the game, which an error leaves unread.
        while next_field(&mut lines).is_some() {}
        count += 1;
        Some(record.map_err(|error| error.within(format!("game {count}")).in_file(&path)))
    }))
}

fn read_game<G: Notation>(
    game: &G,
    header: Line,
    lines: &mut Peekable<impl Iterator<Item = Line>>,
) -> Result<Record<G>> {
    let (number, text) = header?;
    read_header(&text).map_err(|error| error.at_line(number))?;

    let mut draft = Draft { record: Record::new(game.clone(), Vec::new()), end: game.clone() };
    while let Some(line) = next_field(lines) {
        let (number, text) = line?;
        read_field(&mut draft, &text).map_err(|error| error.at_line(number))?;
    }
    Ok(draft.record)
}

/// The next line, unless it starts another game.
fn next_field(lines: &mut Peekable<impl Iterator<Item = Line>>) -> Option<Line> {
    lines.next_if(|line| !is_header(line))
}

pub(super) fn is_blank(line: &Line) -> bool {
    line.as_ref().is_ok_and(|(_, text)| text.trim().is_empty() || text.starts_with('#'))
}

fn is_header(line: &Line) -> bool {
    line.as_ref().is_ok_and(|(_, text)| text.trim_start().starts_with(HEADER))
}

/// A line's first word, and the rest.
fn split(line: &str) -> (&str, &str) {
    let (first, rest) = line.trim().split_once(char::is_whitespace).unwrap_or((line.trim(), ""));
    (first, rest.trim())
}

fn read_header(line: &str) -> Result<()> {
    match split(line) {
        (HEADER, version) => file::check_written_version(&version, VERSION),
        _ => bail!("a saved game starts with \"{HEADER} {VERSION}\", not {}", quoted(line)),
    }
}

/// A game being read, and the position after its moves so far.
struct Draft<G: Notation> {
    record: Record<G>,
    end: G,
}

fn read_field<G: Notation>(draft: &mut Draft<G>, line: &str) -> Result<()> {
    let Draft { record, end } = draft;
    match split(line) {
        ("game", name) if name == record.start.name() => {}
        ("game", name) => {
            bail!("this is a game of {name}, not {}: give --game", record.start.name())
        }
        ("position", _) if !record.moves.is_empty() => bail!("the position comes after the moves"),
        ("position", text) => {
            *end = record.start.read_position(text)?;
            record.start = end.clone();
        }
        ("tag", tag) => {
            let (name, value) = split(tag);
            record.tags.push((name.to_owned(), value.to_owned()));
        }
        ("moves", text) => {
            for mv in end.read_line(text)? {
                end.play(mv);
                record.moves.push(mv);
            }
        }
        ("result", text) => record.outcome = read_outcome(text, end)?,
        (field, _) => {
            return Err(unknown("field", field, &["game", "position", "tag", "moves", "result"]));
        }
    }
    Ok(())
}

/// The result that `text` states for a game that has reached `end`.
fn read_outcome<G: Notation>(text: &str, end: &G) -> Result<Option<Outcome>> {
    let Some(stated) = read_result(text) else {
        bail!("{} is not 1-0, 0-1, 1/2-1/2 or *", quoted(text));
    };
    Ok(match (stated, end.outcome()) {
        // The rules know the margin, which the text leaves out.
        (Some(stated), Some(ruled)) if stated.winner() == ruled.winner() => Some(ruled),
        _ => stated,
    })
}
