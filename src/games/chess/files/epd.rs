//! EPD: four fields of FEN, then operations such as `bm Qg6; id "WAC.001";`.

use crate::Result;
use crate::book::{Case, Record};
use crate::error::bail;
use crate::games::chess::{Chess, fen};
use crate::rules::Notation;
use crate::text::quoted;

pub(super) fn read(line: &str) -> Result<Case<Chess>> {
    // A spreadsheet saves a column of positions in quotes.
    let line = line.trim().strip_prefix('"').and_then(|it| it.strip_suffix('"')).unwrap_or(line);
    let (mut fields, mut rest) = (Vec::new(), line.trim());
    while fields.len() < 6 && !rest.is_empty() && !rest.starts_with(';') {
        let (word, after) = rest
            .split_at(rest.find(|it: char| it.is_whitespace() || it == ';').unwrap_or(rest.len()));
        // An opcode starts with a letter, and has two characters or more.
        if fields.len() >= 4 && word.len() > 1 && word.starts_with(char::is_alphabetic) {
            break;
        }
        fields.push(word);
        rest = after.trim_start();
    }
    let mut state: Chess = fields.join(" ").parse()?;
    let operations = operations(rest)?;
    for (opcode, operand) in &operations {
        match opcode.as_str() {
            "hmvc" => {
                state.clock = fen::read_counter(Some(operand), "halfmove clock")?;
                state.board.set_halfmove_clock(state.clock.min(100) as u8);
            }
            "fmvn" => {
                let number = fen::read_counter(Some(operand), "move number")?;
                state.board.set_fullmove_number(number.max(1));
            }
            _ => {}
        }
    }
    let mut case = Case::from(Record { tags: operations, ..Record::new(state, Vec::new()) });
    let moves = |opcode: &str| -> Result<Vec<_>> {
        let words = case
            .record
            .tag(opcode)
            .unwrap_or_default()
            .split(|it: char| it.is_whitespace() || it == ',');
        // Public suites have slips such as `bm bm Bf4`.
        let moves = words
            .filter(|word| !word.is_empty() && *word != opcode)
            .map(|it| case.record.start.read_move(it));
        moves.collect::<Result<_>>().map_err(|error| error.within(opcode))
    };
    (case.best, case.avoid) = (moves("bm")?, moves("am")?);
    case.win_in = mate_distance(&case.record)?;
    Ok(case)
}

/// Each opcode and its operands, without their quotes.
fn operations(text: &str) -> Result<Vec<(String, String)>> {
    let (mut parts, mut in_quotes) = (vec![String::new()], false);
    for letter in text.chars() {
        match (letter, parts.last_mut()) {
            ('"' | '“' | '”', _) => in_quotes = !in_quotes,
            (';', _) if !in_quotes => parts.push(String::new()),
            (_, part) => part.into_iter().for_each(|part| part.push(letter)),
        }
    }
    if in_quotes {
        bail!("a quote is never closed in {}", quoted(text));
    }
    let split = |part: &str| {
        let (opcode, operands) = part.split_once(char::is_whitespace).unwrap_or((part, ""));
        (opcode.to_owned(), operands.trim().to_owned())
    };
    Ok(parts.iter().map(|part| part.trim()).filter(|part| !part.is_empty()).map(split).collect())
}

/// From `dm 3`, or from a `ce` such as `+M3` or `-M2`.
fn mate_distance(record: &Record<Chess>) -> Result<Option<i32>> {
    let marked = record.tag("ce").filter(|ce| ce.contains(['M', '#']));
    let Some(text) = record.tag("dm").or(marked) else { return Ok(None) };
    match text.replace(['M', '#'], "").parse::<i16>().map(i32::from) {
        Ok(moves @ 1..) => Ok(Some(2 * moves - 1)),
        Ok(moves) => Ok(Some(2 * moves)),
        Err(_) => bail!("{} is not a number of moves to mate", quoted(text)),
    }
}
