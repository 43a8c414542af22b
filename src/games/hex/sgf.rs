//! SGF, in which Hex's programs and servers save games.
//!
//! HexGui writes a cell as `f6`, and Black moves first. Little Golem writes it as two letters,
//! `ff`, and calls the first player White. In both, the first player joins the top row to the
//! bottom one.

use std::path::Path;

use super::Hex;
use crate::Result;
use crate::book::sgf::{self, Property, SgfGame};
use crate::book::{Case, Cases, Formats, Games, Record};
use crate::error::bail;
use crate::rules::{Game, Notation, Outcome, Side};
use crate::text::quoted;

/// The number that SGF gives the game.
const HEX: &str = "11";
/// The board's size, where a file gives none.
const USUAL_SIZE: &str = "11";

impl Formats for Hex {
    /// Also reads SGF.
    fn read_games(&self, path: &Path) -> Result<Games<Self>> {
        sgf::read_games(self, path)
    }

    /// A game in SGF stands for the last position of its main line.
    fn read_case(&self, line: &str) -> Result<Case<Self>> {
        sgf::read_case(self, line)
    }

    fn read_cases(&self, path: &Path) -> Result<Cases<Self>> {
        sgf::read_cases(self, path, &['#'])
    }
}

impl SgfGame for Hex {
    fn record_of(&self, properties: &[Property]) -> Result<Record<Self>> {
        let find = |name: &str| properties.iter().find(|it| it.name == name);
        let first_line = properties.first().map_or(1, |it| it.line);
        let game = find("GM").map_or(HEX, |it| &it.value);
        let size = find("SZ").map_or(USUAL_SIZE, |it| &it.value);
        self.check_board(game, size).map_err(|error| error.at_line(first_line))?;

        let first_move = properties.iter().find(|it| it.name == "B" || it.name == "W");
        let white_starts = first_move.is_some_and(|it| it.name == "W" && is_two_letters(&it.value));
        let black = if white_starts { Side::Second } else { Side::First };
        let mut record = Record::new(Self::empty(self.size()), Vec::new());
        for property in properties {
            apply(property, black, &mut record).map_err(|error| error.at_line(property.line))?;
        }
        record.outcome = record.end().outcome().or(record.outcome);
        Ok(record)
    }
}

impl Hex {
    fn check_board(&self, game: &str, size: &str) -> Result<()> {
        if game != HEX && !game.eq_ignore_ascii_case("hex") {
            bail!("this is SGF's game {}, and Hex is {HEX}", quoted(game));
        }
        let (columns, rows) = size.split_once(':').unwrap_or((size, size));
        let Some(size) = columns.parse().ok().filter(|_| columns == rows) else {
            bail!("the board's size is {}, and only square boards are played here", quoted(size));
        };
        let board = Self::new(size)?;
        if size != self.size() {
            bail!("this is a game of {0}, not {1}: give --game {0}", board.name(), self.name());
        }
        Ok(())
    }
}

fn apply(property: &Property, black: Side, record: &mut Record<Hex>) -> Result<()> {
    let Property { name, value, .. } = property;
    match name.as_str() {
        "B" => play(black, &value.to_lowercase(), record)?,
        "W" => play(!black, &value.to_lowercase(), record)?,
        "AB" | "AW" | "AE" => bail!("{name} sets up stones, and only games of moves are read"),
        "PL" if value.to_uppercase().starts_with('B') != (record.end().turn() == black) => {
            bail!("PL gives the turn to {}, whose turn it is not", quoted(value))
        }
        "RE" if value.starts_with("B+") => record.outcome = Some(Outcome::win(black)),
        "RE" if value.starts_with("W+") => record.outcome = Some(Outcome::win(!black)),
        _ => {}
    }
    Ok(())
}

fn play(side: Side, text: &str, record: &mut Record<Hex>) -> Result<()> {
    let state = record.end();
    let place = format!("move {}", record.moves.len() + 1);
    match text {
        "resign" | "forfeit" => record.outcome = Some(Outcome::win(!side)),
        // The players exchange colours, and the board stays as it is.
        "swap-sides" => {}
        "swap" | "swap-pieces" => {
            bail!("{place} is a swap of pieces, and Hex is played here without the swap rule")
        }
        _ if side != state.turn() => bail!("{place}: {} is played out of turn", quoted(text)),
        _ => {
            let cell = state.read_move(&cell_name(text)).map_err(|error| error.within(&place))?;
            record.moves.push(cell);
        }
    }
    Ok(())
}

fn is_two_letters(text: &str) -> bool {
    text.len() == 2 && text.bytes().all(|letter| letter.is_ascii_alphabetic())
}

/// A cell's name in the form `f6`, given either `ff` or `f6`.
fn cell_name(text: &str) -> String {
    match *text.as_bytes() {
        [column, row] if is_two_letters(text) => {
            format!("{}{}", char::from(column), row - b'a' + 1)
        }
        _ => text.to_owned(),
    }
}
