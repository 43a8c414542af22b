//! PGN in its export format.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::book::Record;
use crate::games::chess::Chess;
use crate::rules::{Game, Side};
use crate::text::printable;

/// The Seven Tag Roster, each tag with the value that means unknown. The seventh, `Result`, is
/// written after these.
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];
const WIDTH: usize = 79;

/// The standard allows no longer string.
const LONGEST_VALUE: usize = 255;

pub(super) fn write(record: &Record<Chess>) -> String {
    let mut text = String::new();
    for (name, value) in tags(record) {
        _ = writeln!(text, "[{name} \"{}\"]", escaped(&value));
    }

    let mut column = WIDTH;
    for word in movetext(record) {
        if column + 1 + word.len() > WIDTH {
            text.push('\n');
            column = 0;
        } else {
            text.push(' ');
            column += 1;
        }
        text += &word;
        column += word.len();
    }
    text + "\n\n"
}

/// A tag's value as it may stand between quotes.
fn escaped(value: &str) -> String {
    let value: String = value.chars().take(LONGEST_VALUE).collect();
    value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ")
}

/// Whether the writer decides a tag's place or value, so that it is not copied with the rest.
fn is_reserved(name: &str) -> bool {
    let roster = ROSTER.into_iter().map(|(name, _)| name);
    let mut reserved = roster.chain(["Result", "Variant", "SetUp", "FEN"]);
    reserved.any(|known| known.eq_ignore_ascii_case(name))
}

/// The roster in its own order, then the rest in ASCII order, each name once.
fn tags(record: &Record<Chess>) -> Vec<(String, String)> {
    let start = &record.start;
    let mut tags = Vec::new();
    for (name, blank) in ROSTER {
        let value = record.tag(name).unwrap_or(blank);
        tags.push((name.to_owned(), value.to_owned()));
    }
    tags.push(("Result".to_owned(), record.result().to_owned()));

    // The position decides these, whatever the record's own tags say.
    let mut rest = BTreeMap::new();
    if start.chess960 {
        rest.insert("Variant".to_owned(), "Chess960".to_owned());
    }
    if start.chess960 || *start != Chess::default() {
        rest.insert("SetUp".to_owned(), "1".to_owned());
        rest.insert("FEN".to_owned(), start.to_string());
    }

    for (name, value) in record.tags.iter().filter(|(name, _)| !is_reserved(name)) {
        let name = name.replace(|letter: char| !letter.is_alphanumeric(), "_");
        rest.entry(name).or_insert_with(|| value.clone());
    }
    tags.extend(rest);
    tags
}

/// The pieces between which a line may break.
fn movetext(record: &Record<Chess>) -> Vec<String> {
    let mut words = Vec::new();
    let mut state = record.start.clone();
    for (ply, &mv) in record.moves.iter().enumerate() {
        let number = state.board.fullmove_number();
        let san = state.write_san(mv);
        words.push(match state.turn() {
            Side::First => format!("{number}. {san}"),
            Side::Second if ply == 0 => format!("{number}... {san}"),
            Side::Second => san,
        });
        state.play(mv);
    }
    if let Some(remark) = &record.remark {
        // The remark may quote an engine, so a brace in it must not end the comment.
        let remark = printable(remark).replace('{', "(").replace('}', ")");
        words.extend(format!("{{{remark}}}").split(' ').map(str::to_owned));
    }
    words.push(record.result().to_owned());
    words
}
