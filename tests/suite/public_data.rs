//! Public test suites, read in place from `../shared/data`. They are not ours to ship.

use std::path::{Path, PathBuf};

use plytree::book::{Book, Case, Formats, Probe, Record};
use plytree::games::{Chess, ConnectFour};
use plytree::search::{Request, Solver, Stop, Strategy};
use plytree::{Game, Notation, Tree};

use crate::support::*;

fn data(name: &str) -> PathBuf {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/data").join(name);
    assert!(path.exists(), "{} is missing", path.display());
    path
}

fn cases<G: Formats>(game: G, name: &str, count: usize) -> Vec<Case<G>> {
    let path = data(name);
    let numbered = game.read_cases(&path).unwrap().map(Result::unwrap);
    let cases: Vec<_> = numbered.map(|(_line, case)| case).collect();
    assert_eq!(cases.len(), count);
    cases
}

#[test]
#[ignore = "needs ../shared/data"]
fn perft_matches_each_line_at_its_deepest_count_under_five_million() {
    for (name, count) in [("perft/perftsuite.epd", 127), ("perft/chess960.epd", 960)] {
        for case in cases(Chess::default(), name, count) {
            let Record { start, tags, .. } = case.record;
            let counts = tags.iter().map(|(tag, count)| {
                let depth: u32 = tag[1..].parse().unwrap();
                let count: u64 = count.parse().unwrap();
                (depth, count)
            });
            let (depth, count) = counts.filter(|&(_, count)| count < 5_000_000).max().unwrap();
            assert_eq!(Tree::new(start.clone()).walk().count_lines(depth), count, "{start}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn static_exchanges_match() {
    let text = std::fs::read_to_string(data("tactics/see.epd")).unwrap();
    // Two lines disagree with an exhaustive search, and one has an ambiguous move.
    for (line, _) in text.lines().zip(1..).filter(|(_, number)| ![19, 71, 72].contains(number)) {
        let fields: Vec<&str> = line.split(';').map(str::trim).collect();
        let state = chess(fields[0]);
        let mv = state.read_move(fields[1]).unwrap();
        assert_eq!(state.exchange_value(mv).to_string(), fields[2], "{line}");
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_mate_is_found_at_its_exact_distance() {
    for (name, count, plies) in
        [("tactics/mate_in_2.epd", 880, 3), ("tactics/mate_in_3.epd", 1277, 5)]
    {
        for (at, case) in cases(Chess::default(), name, count).into_iter().enumerate() {
            let tree = Tree::new(case.record.start);
            // A selective search can take millions of nodes to see a problem's quiet key.
            let strong = (at % 10 == 0).then_some(("strong", 40));
            for (spec, depth) in [("alphabeta", 5), ("proof", plies)].into_iter().chain(strong) {
                let table = if spec == "proof" { 1 << 26 } else { 1 << 20 };
                let report = search(spec, &tree, &Request::new().depth(depth).table(table));
                assert_eq!(report.score.win_in(), Some(plies.into()), "{spec}: {}", tree.state());
                assert_eq!(report.stop, Stop::Solved, "{spec}: {}", tree.state());
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn connect_four_positions_have_their_exact_scores() {
    let start = Tree::new(ConnectFour::default());
    let mut solver = Solver::new();
    for set in ["Test_L3_R1", "Test_L2_R1", "Test_L2_R2", "Test_L1_R1"] {
        let name = format!("connect4/{set}");
        let text = std::fs::read_to_string(data(&name)).unwrap();
        for (line, case) in text.lines().zip(cases(*start.state(), &name, 500)) {
            let tree = case.record.replay(&start).unwrap();
            let win_in = solver.search(&tree, &Request::new()).unwrap().score.win_in();
            assert_eq!(win_in, case.win_in, "{line}");

            let played = case.record.moves.len() as i32;
            let score = win_in.map_or(0, |it| it.signum() * (22 - (played + it.abs() + 1) / 2));
            assert_eq!(score.to_string(), line.split(' ').nth(1).unwrap(), "{line}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_game_ends_where_python_chess_says() {
    for name in
        ["SCID_ECO.pgn", "ecc2018.pgn.gz", "linares_2002.pgn", "longest.pgn", "redqueen.pgn.gz"]
    {
        let stem = name.split('.').next().unwrap();
        let table = std::fs::read_to_string(data(&format!("pgn/{stem}.expected.tsv"))).unwrap();
        let games =
            Chess::default().read_games(&data(&format!("pgn/{name}"))).unwrap().map(Result::unwrap);
        let rows: Vec<_> = games
            .zip(1..)
            .map(|(game, at)| format!("{at}\t{}\t{}", game.moves.len(), game.position()))
            .collect();
        assert_eq!(rows.len(), table.lines().count() - 1, "{name}");
        for (found, expected) in rows.iter().zip(table.lines().skip(1)) {
            assert_eq!(found, expected, "{name}");
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_real_polyglot_book_gives_python_chesss_moves() {
    let game = Chess::default();
    let mut book = Book::new();
    game.read_book(&data("openings/performance.bin"), &mut book).unwrap();

    let hit = book.probe(&Tree::new(game.clone()), &Probe::new()).unwrap();
    let mut moves: Vec<_> = hit.moves.iter().map(|it| (game.write_move(it.mv), it.games)).collect();
    moves.sort();
    assert_eq!(moves, ["c2c4", "d2d4", "e2e4"].map(|mv| (mv.to_owned(), 1)));
}
