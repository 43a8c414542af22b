//! PGN, FEN and EPD as they are really saved.

use std::io::{Cursor, Write};

use plytree::book::{Formats, Record};
use plytree::games::chess::{Chess, PgnReader};
use plytree::{Game, Notation, Outcome, Result, Tree};
use serde_json::Value;

use crate::support::*;

pub fn games(bytes: impl Into<Vec<u8>>) -> Vec<Result<Record<Chess>>> {
    match PgnReader::new(Cursor::new(bytes.into())) {
        Ok(reader) => reader.collect(),
        Err(error) => vec![Err(error)],
    }
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::best());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn every_awkward_pgn_gives_its_games() {
    for (name, expected) in expected("pgn") {
        let found = games(std::fs::read(case(&name)).unwrap());
        let expected = expected.as_array().unwrap();
        assert_eq!(found.len(), expected.len(), "{name}");
        for (game, expected) in found.into_iter().zip(expected) {
            let Ok(game) = game else {
                assert!(expected["error"].is_string(), "{name}: {game:?}");
                continue;
            };
            assert_eq!(game.position(), expected["fen"], "{name}");
            assert_eq!(game.moves.len(), expected["plies"], "{name}");
            for (tag, value) in expected["tags"].as_object().into_iter().flatten() {
                assert_eq!(game.tag(tag), value.as_str());
            }
            let end = game.replay(&Tree::new(Chess::default())).unwrap();
            let repeated = end.outcome() == Some(Outcome::DRAW);
            assert_eq!(repeated, expected["threefold"] == true, "{name}");
        }
    }
}

#[test]
fn every_awkward_fen_and_epd_gives_its_position() {
    for (name, expected) in expected("fen").into_iter().chain(expected("epd")) {
        let game = Chess::default();
        let path = case(&name);
        let found: Vec<_> = game.read_cases(&path).unwrap().collect();
        assert_eq!(found.len(), expected.as_array().unwrap().len());
        for (found, expected) in found.into_iter().zip(expected.as_array().unwrap()) {
            if let Some(cause) = expected["error"].as_str() {
                assert_has(&message(found), &format!("{name}:6: the {cause}"));
                continue;
            }
            let (_line, case) = found.unwrap();
            let state = &case.record.start;
            assert_eq!(state.to_string(), *expected.get("normalised").unwrap_or(&expected["fen"]));
            assert_eq!(state.legal_moves().len(), expected["legal_moves"]);

            let operations = &expected["ops"];
            for (moves, opcode) in [(&case.best, "bm"), (&case.avoid, "am")] {
                let moves: Vec<Value> =
                    moves.iter().map(|&mv| state.write_move(mv).into()).collect();
                assert_eq!(moves, operations[opcode].as_array().cloned().unwrap_or_default());
            }
            for opcode in ["id", "c0"] {
                assert_eq!(case.record.tag(opcode), operations[opcode].as_str());
            }
        }
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean =
        "[White \"Zoë\"]\n[Result \"1-0\"]\n\n1. e4 e5 2. Nf3 1-0\n\n[White \"B\"]\n\n1. d4 *\n";

    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', "\n\n"),
        clean.replace('\n', " "),
        format!("My games, 2020\n1. Introduction\n-----\n{clean}\u{1a}"),
        clean.replace(
            "1. e4 e5 2. Nf3 1-0",
            "1.e2-e4! $1 ; why\n1... e7e5 +/= (1... c5 {)} *) 2 ♘g1f3 N",
        ),
    ];
    let encodings = [
        utf16(&format!("\u{feff}{clean}"), u16::to_le_bytes),
        utf16(&format!("\u{feff}{clean}"), u16::to_be_bytes),
        clean.chars().map(|letter| letter as u8).collect(),
        gzip(clean.as_bytes()),
    ];

    assert_eq!(games(clean).iter().flatten().count(), 2);
    for variant in texts.map(String::into_bytes).into_iter().chain(encodings) {
        assert_eq!(games(variant.clone()), games(clean), "{}", String::from_utf8_lossy(&variant));
    }
}

#[test]
fn a_bad_game_is_reported_with_its_line_and_the_next_is_read() {
    for (bad, cause) in [
        ("1. e4 e4 2. d4 *".to_owned(), "line 2: game 1: \"e4\" is illegal"),
        ("1. e4 {oops e5 *".to_owned(), "line 2: game 1: a comment is never closed"),
        ("1. e4 (1. d4 e5 *".to_owned(), "line 2: game 1: a variation is never closed"),
        ("1. e4 ) e5 *".to_owned(), "closes nothing"),
        ("[Variant \"Atomic\"] 1. e4 *".to_owned(), "the variant \"Atomic\""),
        ("[FEN \"8/8 w\"] 1. e4 *".to_owned(), "the FEN tag"),
        ("[Round 1]\n1. e4 *".to_owned(), "is not a tag"),
        (format!("1. e4 {}", "(".repeat(1001)), "limit of 1000"),
        ("Nf3 Nf6 Ng1 Ng8 ".repeat(25_001), "limit of 100,000 plies"),
    ] {
        let mut found = games(format!("[Event \"a\"]\n{bad}\n\n[Event \"b\"]\n1. d4 *"));
        assert_eq!(found.len(), 2, "{cause}");
        let next = found.pop().unwrap().unwrap();
        assert_eq!(next.tag("Event"), Some("b"), "{cause}");
        assert_has(&message(found.remove(0)), cause);
    }
}

#[test]
fn games_with_no_boundary_marked_do_not_merge() {
    assert_eq!(plies("1. e4 e5 2. Nf3 Nc6\n\n1. d4 d5 *"), [4, 2]);
    assert_eq!(plies("[Event \"a\"]\n[Event \"b\"]\n1. e4 *"), [0, 1]);
}

#[test]
fn what_is_not_pgn_or_never_ends_is_refused() {
    let member = gzip(&[b"\n".repeat(1 << 10), b" ".repeat(1 << 20)].concat());
    let whole = gzip("1. e4 e5 *\n".repeat(500).as_bytes());
    for (bytes, cause) in [
        (KIWIPETE.into(), "not PGN"),
        (vec![1, 2, 0, 0, 0], "not text"),
        (member.repeat(100), "expands more than"),
        (vec![b'a'; 17 << 20], "16 MiB"),
        (whole[..whole.len() - 9].to_vec(), "damaged"),
    ] {
        assert_has(&message(games(bytes).pop().unwrap()), cause);
    }
}

#[test]
fn each_side_may_have_a_back_rank_of_its_own() {
    let pgn = std::fs::read_to_string(case("double_960.pgn")).unwrap();
    assert_eq!(games(pgn).remove(0).unwrap().moves.len(), 2);

    let rights = |fen: &str| chess(fen).to_string().split(' ').nth(2).unwrap().len();
    assert_eq!(chess("rk5r/pppppppp/8/8/8/8/PPPPPPPP/1R3K1R w KQkq").legal_moves().len(), 25);
    assert_eq!(rights("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/BRKRNBQN w KQkq"), 4);

    // Alone, this is ordinary chess in which Black's king has moved.
    let unclear = "r2k3r/8/8/8/8/8/8/R3K2R b KQkq - 0 1";
    assert_eq!(rights(unclear), 2);
    let fen = format!("[FEN \"{unclear}\"]");
    let variant = "[Variant \"Chess960\"]";
    for tags in [format!("{fen}{variant}"), format!("{variant}{fen}")] {
        assert_eq!(games(tags + " 1... O-O *").remove(0).unwrap().moves.len(), 1);
    }
}

fn plies(pgn: impl Into<Vec<u8>>) -> Vec<usize> {
    games(pgn).into_iter().map(|game| game.unwrap().moves.len()).collect()
}

fn plies_in(name: &str) -> Vec<usize> {
    plies(std::fs::read(case(name)).unwrap())
}

#[test]
fn any_mark_may_touch_a_move_or_stand_apart() {
    assert_eq!(plies_in("en_passant_marks.pgn"), [6, 6, 6, 8, 8, 6]);

    let clean = games("1.e4 e6 2.e5 Ke7 3.Bb5 d5 4.exd6 Kxd6 1-0");
    for mark in
        ["+", "!?", "e.p.", "ep", "e.p.+", "+e.p.!", "N", "!N", "TN", "+-", "+/=", "±", "∞", "="]
    {
        for gap in ["", " "] {
            let marked = format!("1.e4 e6 2.e5 Ke7 3.Bb5{gap}{mark} d5 4.exd6{gap}{mark} Kxd6 1-0");
            assert_eq!(games(marked), clean, "{gap}{mark}");
        }
    }
    for ending in ["Kxd6!1-0", "Kxd6 1 - 0", "⌓Kxd6 1-0"] {
        assert_eq!(games(format!("1.e4 e6 2.e5 Ke7 3.Bb5 d5 4.exd6 {ending}")), clean, "{ending}");
    }
}

#[test]
fn a_comment_may_quote_a_tag() {
    assert_eq!(plies_in("tag_in_comment.pgn"), [3]);

    let unclosed = games("1. e4 {oops\n\n[Event \"b\"]\n1. d4 {fine} *\n\n[Event \"c\"]\n1. e5 *");
    let lines: Vec<_> = unclosed.iter().map(|game| game.as_ref().err()?.line()).collect();
    assert_eq!(lines, [Some(1), None, Some(7)]);

    let stray = "1. e4 {oops\n\n[Event \"b\"]\n1. d4 *\n\n[Event \"c\"]\n1. c4 ; :-}\n*";
    assert_eq!(games(stray).iter().map(Result::is_ok).collect::<Vec<_>>(), [false, true, true]);
}

#[test]
fn a_double_forfeit_is_a_result_and_not_castling() {
    assert_eq!(plies_in("double_forfeit.pgn"), [4, 0, 6, 2]);
    let opening = "[Result \"0-0\"] 1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5";
    assert_eq!(plies(format!("{opening} 4. 0-0 0-0 5. d3 0-0")), [9]);
    assert_eq!(plies(format!("{opening} 4. 0-0 *")), [7]);
}

#[test]
fn a_null_move_is_read_and_written_and_a_book_stops_there() {
    let game = games("1. e4 --?! 2. d4 e6 *").remove(0).unwrap();
    assert_has(&Chess::default().write_game(&game), "1. e4 -- 2. d4 e6 *");
    assert!(!game.start.after(game.moves[0]).is_legal(game.moves[1]));

    let mut known = Vec::new();
    let book = plytree::book::Book::new().with(&game).unwrap();
    book.for_each_move(|state, candidate| known.push(state.show_move(candidate.mv)));
    assert_eq!(known, ["e4"]);

    assert_has(&message(games("1. e4 f5 2. Qh5+ -- *").remove(0)), "cannot answer a check");

    let folder = Folder::new();
    folder.write("game", "1. e4 -- 2. d4 *");
    assert_has(&folder.run("play --second human", "load game\n").err, "ply 2 is a null move");
}

#[test]
fn epd_is_read_as_public_suites_bend_it() {
    let game = Chess::default();
    let path = case("escapes.epd");
    let numbered = game.read_cases(&path).unwrap().map(Result::unwrap);
    let cases: Vec<_> = numbered.map(|(_line, case)| case).collect();
    assert_eq!(cases[0].record.tag("id"), Some("say \"mate\"; then stop"));
    assert_eq!(cases[1].win_in, Some(1));
    assert_eq!(cases[1].best.len(), 0);
    assert_eq!(cases[2].record.tag("c"), Some("note"));
    assert_eq!(cases[2].best.len(), 1);

    for bent in [
        r#"w - - bm Ra8 Ra7; id "x";"#,
        r#"w - - 0 1 bm Ra8#, Ra7!?; id x"#,
        r#"w - bm 1. Ra8 or 1.Ra7 !; id "x""#,
        r#"w bm Ra8; BM Ra7; am none; ID "x";"#,
        r#"w - - bm Ra8 Ra7 id "x""#,
        r#"w - - acd 5 id x bm Ra8 Ra7;"#,
        r#"w - - id "x" bm Ra8 Ra7 c0 "bm Kd1""#,
        r#"w - - bm Ra8 Ra7 #1; c0 the id of it; id "x";"#,
        r#"w - - c0 "C:\suites\"; bm Ra8 Ra7; id "x";"#,
        r#"w - - [1.0]; bm Ra8 Ra7;; id "x"; 00:01;"#,
    ] {
        let line = format!("6k1/5ppp/8/8/8/8/8/R3K3 {bent}");
        let quoted = format!("\"{}\"", line.replace('"', "\"\""));
        for line in [quoted, line] {
            let case = game.read_case(&line).unwrap();
            let best: Vec<_> =
                case.best.iter().map(|&mv| case.record.start.write_move(mv)).collect();
            assert_eq!(best.join(" "), "a1a8 a1a7", "{line}");
            assert_eq!(case.record.tag("id"), Some("x"), "{line}");
        }
    }
}

#[test]
fn gzip_may_be_padded_with_zeros() {
    let padded = [gzip(b"1. e4 *\n"), vec![0; 700], gzip(b"1. d4 d5 *\n"), vec![0; 9000]].concat();
    assert_eq!(plies(padded), [1, 2]);
}

fn utf16(text: &str, order: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(order).collect()
}

fn white_players(pgn: Vec<u8>) -> Vec<String> {
    games(pgn).into_iter().map(|game| game.unwrap().tag("White").unwrap().to_owned()).collect()
}

#[test]
fn utf16_is_read_in_either_order() {
    // Enough games for a surrogate pair to straddle any buffer's end.
    let name = "Zoë 🨀🨁🨂🨃";
    let pgn = format!("[White \"{name}\"]\r\n1. e4 *\r\n").repeat(3000);
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes = utf16(&format!("\u{feff}{pgn}"), order);
        assert_eq!(white_players(gzip(&bytes)), [name; 3000]);
        assert_eq!(white_players(bytes.repeat(2)), [name; 6000]);
    }
}

#[test]
fn utf16_with_no_mark_is_refused_by_name() {
    let read = games(utf16("1. e4 *", u16::to_le_bytes));
    assert_has(&read[0].clone().unwrap_err().to_string(), "If it is UTF-16, save it as UTF-8");
}

#[test]
fn half_a_surrogate_pair_is_replaced() {
    let before = utf16("\u{feff}[White \"a", u16::to_le_bytes);
    let after = utf16("b\"] *", u16::to_le_bytes);
    assert_eq!(white_players([before, vec![0x00, 0xd8], after].concat()), ["a\u{fffd}b"]);
}

#[test]
fn each_line_that_is_not_utf8_is_windows_1252() {
    let lines: [&[u8]; 3] = [
        b"\xef\xbb\xbf[White \"Zo\xc3\xab\"] *\n",
        b"[White \"Zo\xeb \x80\x8a\x9f\xff\"] *\n",
        b"\xef\xbb\xbf[White \"Zo\xc3\xab\"] *\n",
    ];
    assert_eq!(white_players(lines.concat()), ["Zoë", "Zoë €ŠŸÿ", "Zoë"]);
}
