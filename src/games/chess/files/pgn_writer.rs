//! PGN in its export format.

use std::fmt::Write;

use crate::book::Record;
use crate::games::chess::Chess;
use crate::rules::{Game, Side};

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

pub(super) fn write(record: &Record<Chess>) -> String {
    let fen = record.start.to_string();
    let mut tags: Vec<_> =
        ROSTER.map(|(name, blank)| (name, record.tag(name).unwrap_or(blank))).into();
    tags.push(("Result", record.result()));
    tags.extend(record.start.chess960.then_some(("Variant", "Chess960")));
    if record.start != Chess::default() {
        tags.extend([("SetUp", "1"), ("FEN", &fen)]);
    }
    // The position decides these, whatever the record's own tags say.
    let derived =
        tags.iter().map(|tag| tag.0).chain(["Variant", "SetUp", "FEN"]).collect::<Vec<_>>();
    let others = record.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()));
    tags.extend(others.filter(|tag| !derived.iter().any(|it| it.eq_ignore_ascii_case(tag.0))));

    let mut text = String::new();
    for (name, value) in tags {
        let name = name.replace(|it: char| !it.is_alphanumeric() && !"+#=:-".contains(it), "_");
        let value = value.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ");
        _ = writeln!(text, "[{name} \"{value}\"]");
    }
    let (mut state, mut column) = (record.start.clone(), WIDTH);
    let moves = record.moves.iter().enumerate().map(|(ply, &mv)| {
        let (number, san) = (state.board.fullmove_number(), state.write_san(mv));
        let word = match state.turn() {
            Side::First => format!("{number}. {san}"),
            Side::Second if ply == 0 => format!("{number}... {san}"),
            Side::Second => san,
        };
        state.play(mv);
        word
    });
    for word in moves.chain([record.result().to_owned()]) {
        let wraps = column + 1 + word.len() > WIDTH;
        column = word.len() + if wraps { 0 } else { column + 1 };
        _ = write!(text, "{}{word}", if wraps { '\n' } else { ' ' });
    }
    text + "\n\n"
}
