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
use std::path::Path;

use super::{Games, Record, read_result};
use crate::error::bail;
use crate::rules::Notation;
use crate::text::{file, quoted, unknown};
use crate::{Error, Result};

const HEADER: &str = "plytree-game";
const VERSION: u32 = 1;

pub(super) fn write<G: Notation>(record: &Record<G>) -> String {
    let mut text = format!("{HEADER} {VERSION}\ngame {}\n", record.start.name());
    if let Some(position) = record.start.write_position() {
        _ = writeln!(text, "position {position}");
    }
    for (name, value) in &record.tags {
        let name = name.replace(char::is_whitespace, "_");
        _ = writeln!(text, "tag {name} {}", value.replace(char::is_control, " "));
    }
    let moves = record.start.write_line(&record.moves).join(" ");
    _ = writeln!(text, "moves {moves}");
    if let Some(remark) = &record.remark {
        _ = writeln!(text, "# {}", remark.replace(char::is_control, " "));
    }
    text + &format!("result {}\n\n", record.result())
}

pub(super) fn read<G: Notation>(game: &G, path: &Path) -> Result<Games<G>> {
    let is_blank = |(_, text): &(u64, String)| text.trim().is_empty() || text.starts_with('#');
    let mut lines =
        file::lines(path)?.filter(move |it| !it.as_ref().is_ok_and(is_blank)).peekable();
    let (game, path, mut count) = (game.clone(), path.to_owned(), 0);
    Ok(Box::new(std::iter::from_fn(move || {
        let mut record = lines.next()?.and_then(|(number, text)| {
            read_header(&text).map_err(|error| error.at_line(number))?;
            Ok(Draft { record: Record::new(game.clone(), Vec::new()), end: game.clone() })
        });
        let is_header = |(_, text): &(u64, String)| text.trim_start().starts_with(HEADER);
        while let Some(line) = lines.next_if(|it| !it.as_ref().is_ok_and(is_header)) {
            record = record.and_then(|record| {
                let (number, text) = line?;
                read_field(record, &text).map_err(|error| error.at_line(number))
            });
        }
        count += 1;
        let record = record.map(|draft| draft.record);
        Some(record.map_err(|error| error.within(format!("game {count}")).in_file(&path)))
    })))
}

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

fn read_field<G: Notation>(draft: Draft<G>, line: &str) -> Result<Draft<G>> {
    let Draft { mut record, mut end } = draft;
    match split(line) {
        ("game", name) if name == record.start.name() => {}
        ("game", name) => {
            bail!("this is a game of {name}, not {}: give --game", record.start.name())
        }
        ("position", _) if !record.moves.is_empty() => bail!("the position comes after the moves"),
        ("position", text) => {
            end = record.start.read_position(text)?;
            record.start = end.clone();
        }
        ("tag", tag) => record.tags.push((split(tag).0.to_owned(), split(tag).1.to_owned())),
        ("moves", text) => {
            for mv in end.read_line(text)? {
                end.play(mv);
                record.moves.push(mv);
            }
        }
        ("result", text) => {
            let wrong = || Error::new(format!("{} is not 1-0, 0-1, 1/2-1/2 or *", quoted(text)));
            // The rules know the margin, which the text leaves out.
            let stated = read_result(text).ok_or_else(wrong)?;
            let agrees =
                |ruled: &crate::Outcome| stated.is_some_and(|it| it.winner() == ruled.winner());
            record.outcome = end.outcome().filter(agrees).or(stated);
        }
        (field, _) => {
            return Err(unknown("field", field, &["game", "position", "tag", "moves", "result"]));
        }
    }
    Ok(Draft { record, end })
}
