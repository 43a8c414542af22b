//! PGN in its export format.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::book::Record;
use crate::games::chess::Chess;
use crate::rules::{Game, Side};
use crate::text::printable;

/// The seven tags that every game has, with the value that means unknown. `Result` is the last.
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
        let value: String = value.chars().take(LONGEST_VALUE).collect();
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        _ = writeln!(text, "[{name} \"{value}\"]");
    }
    let mut column = WIDTH;
    for word in movetext(record) {
        let wraps = column + 1 + word.len() > WIDTH;
        column = word.len() + if wraps { 0 } else { column + 1 };
        _ = write!(text, "{}{word}", if wraps { '\n' } else { ' ' });
    }
    text + "\n\n"
}

/// The roster in its own order, then the rest in ASCII order, each name once.
fn tags(record: &Record<Chess>) -> Vec<(String, String)> {
    let start = &record.start;
    let roster = ROSTER.map(|(name, blank)| (name, record.tag(name).unwrap_or(blank)));
    let roster = roster.into_iter().chain([("Result", record.result())]);
    let mut tags: Vec<_> =
        roster.map(|(name, value)| (name.to_owned(), value.to_owned())).collect();

    // The position decides these, whatever the record's own tags say.
    let mut rest = BTreeMap::new();
    if start.chess960 {
        rest.insert("Variant".to_owned(), "Chess960".to_owned());
    }
    if start.chess960 || *start != Chess::default() {
        rest.insert("SetUp".to_owned(), "1".to_owned());
        rest.insert("FEN".to_owned(), start.to_string());
    }
    let is_taken = |name: &str| {
        let mut taken =
            tags.iter().map(|(name, _)| name.as_str()).chain(["Variant", "SetUp", "FEN"]);
        taken.any(|it| it.eq_ignore_ascii_case(name))
    };
    for (name, value) in record.tags.iter().filter(|(name, _)| !is_taken(name)) {
        let name = name.replace(|it: char| !it.is_alphanumeric(), "_");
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
        // It may quote an engine, whose brace must not end the comment.
        let remark = printable(remark).replace('{', "(").replace('}', ")");
        words.extend(format!("{{{remark}}}").split(' ').map(str::to_owned));
    }
    words.push(record.result().to_owned());
    words
}
