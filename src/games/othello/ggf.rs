//! GGF, in which Othello's programs and servers save games.

use std::path::Path;

use super::Othello;
use super::notation::is_pass;
use crate::Result;
use crate::book::sgf::{self, Property, SgfGame};
use crate::book::{Case, Cases, Formats, Games, Record};
use crate::error::bail;
use crate::rules::{Game, Notation, Outcome, Side};
use crate::text::quoted;

impl Formats for Othello {
    /// Also reads GGF.
    fn read_games(&self, path: &Path) -> Result<Games<Self>> {
        sgf::read_games(self, path)
    }

    /// A game in GGF stands for its last position.
    fn read_case(&self, line: &str) -> Result<Case<Self>> {
        sgf::read_case(self, line)
    }

    /// Published sets have whole lines of comment, after `;` or `%`.
    fn read_cases(&self, path: &Path) -> Result<Cases<Self>> {
        sgf::read_cases(self, path, &['#', ';', '%'])
    }
}

impl SgfGame for Othello {
    fn record_of(&self, properties: &[Property]) -> Result<Record<Self>> {
        let mut record = Record::new(Self::default(), Vec::new());
        for property in properties {
            apply(property, &mut record).map_err(|error| error.at_line(property.line))?;
        }
        record.outcome = record.end().outcome().or(record.outcome);
        Ok(record)
    }
}

fn apply(Property { name, value, .. }: &Property, record: &mut Record<Othello>) -> Result<()> {
    match name.as_str() {
        "GM" if !["othello", "reversi"].contains(&&*value.to_lowercase()) => {
            bail!("this is a game of {}, not of Othello", quoted(value))
        }
        "TY" if value.contains(['a', 'A']) => {
            bail!("the type {} is anti-Othello, where the fewer discs win", quoted(value))
        }
        "BO" if !record.moves.is_empty() => bail!("the board comes after the moves"),
        "BO" => record.start = read_board(value)?,
        "B" => play(Side::First, value, record)?,
        "W" => play(Side::Second, value, record)?,
        "PB" => record.tags.push(("Black".to_owned(), value.clone())),
        "PW" => record.tags.push(("White".to_owned(), value.clone())),
        "RE" => record.outcome = read_result(value),
        _ => {}
    }
    Ok(())
}

/// Reads a board: its size, its squares and the side to move.
fn read_board(text: &str) -> Result<Othello> {
    let (size, squares) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    if size != "8" {
        bail!("the board's size is {}, and only 8 is played here", quoted(size));
    }
    let start: Othello = squares.parse()?;
    // A game from the usual start is written as its moves.
    Ok(if start == Othello::default() { Othello::default() } else { start })
}

/// A move may be followed by `/SCORE/TIME`.
fn play(side: Side, text: &str, record: &mut Record<Othello>) -> Result<()> {
    let square = text.split('/').next().unwrap_or_default().trim();
    let state = record.end();
    if state.outcome().is_some() && is_pass(square) {
        return Ok(());
    }
    let place = || format!("move {}", record.moves.len() + 1);
    // The line has a pass first if the file left one out.
    let line = state.read_line(square).map_err(|error| error.within(place()))?;
    let mover = if line.len() == 2 { !state.turn() } else { state.turn() };
    if line.is_empty() || mover != side {
        bail!(
            "{}: {} is no move that {} can make now",
            place(),
            quoted(square),
            state.side_name(side)
        );
    }
    record.moves.extend(line);
    Ok(())
}

/// Reads a result: Black's lead in discs, perhaps followed by a colon and how the game ended.
fn read_result(text: &str) -> Option<Outcome> {
    let lead: f64 = text.split(':').next()?.parse().ok()?;
    (lead.abs() <= 64.0).then(|| Outcome::by_lead(lead.round() as i32))
}
