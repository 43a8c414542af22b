//! Fuzzes the reader that the variable READER names. Whatever one accepts must be written back to
//! text that reads the same.
#![no_main]

use std::io::Cursor;
use std::sync::LazyLock;

use plytree::book::{Formats, Source};
use plytree::games::chess::{Chess, Network, PgnReader, Polyglot};
use plytree::games::{Graph, Kalah};
use plytree::{Game, Notation, Tree};

static READER: LazyLock<String> = LazyLock::new(|| std::env::var("READER").expect("set READER"));

fn check_position(state: &Chess) {
    assert_eq!(state.to_string().parse().as_ref(), Ok(state));
    assert_eq!(Chess::unpacked(state.packed()).map(|it| it.packed()), Ok(state.packed()));
    for &mv in state.legal_moves().iter() {
        assert_eq!(state.read_move(&state.show_move(mv)), Ok(mv));
        state.exchange_value(mv);
        state.after(mv).legal_moves();
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (text, stream, chess) = (String::from_utf8_lossy(bytes), Cursor::new(bytes.to_vec()), Chess::default());
    match READER.as_str() {
        "pgn" => {
            for game in PgnReader::new(stream).into_iter().flatten().flatten() {
                let again = PgnReader::new(Cursor::new(chess.write_game(&game))).unwrap().next();
                assert_eq!(again.unwrap().unwrap().moves, game.moves);
            }
        }
        "epd" => chess.read_case(&text).iter().for_each(|case| check_position(&case.record.start)),
        "toml" => drop(Chess::criteria_from_toml(&text).map(|it| Tree::new(chess).with_evaluator(it).root().fitness())),
        "graph" => drop(text.parse::<Graph>().map(|it| Tree::new(it).walk().count_lines(2))),
        "polyglot" => drop(Polyglot::read(stream).map(|book| book.candidates(&chess))),
        "network" => drop(Network::from_bytes(bytes)),
        "moves" => {
            let path = std::env::temp_dir().join(format!("plytree-fuzz-{}", std::process::id()));
            std::fs::write(&path, bytes).unwrap();
            Kalah::default().read_games(&path).into_iter().flatten().for_each(drop);
        }
        other => panic!("no reader is called {other}"),
    }
});
