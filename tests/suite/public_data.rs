//! Public test suites, read in place from `../shared/data`. They are not ours to ship.

use std::path::{Path, PathBuf};

use plytree::book::{Book, Case, Formats, Probe};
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
    let cases: Vec<_> = game.read_cases(&data(name)).unwrap().map(|case| case.unwrap().1).collect();
    assert_eq!(cases.len(), count);
    cases
}

#[test]
#[ignore = "needs ../shared/data"]
fn perft_matches_each_line_at_its_deepest_count_under_five_million() {
    for (name, count) in [("perft/perftsuite.epd", 127), ("perft/chess960.epd", 960)] {
        for case in cases(Chess::default(), name, count) {
            let counts = case
                .record
                .tags
                .iter()
                .map(|(depth, it)| (depth[1..].parse().unwrap(), it.parse().unwrap()));
            let (depth, count): (u32, u64) =
                counts.filter(|&(_, count)| count < 5_000_000).max().unwrap();
            assert_eq!(
                Tree::new(case.record.start.clone()).walk().count_lines(depth),
                count,
                "{}",
                case.record.start
            );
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
        assert_eq!(
            state.exchange_value(state.read_move(fields[1]).unwrap()).to_string(),
            fields[2],
            "{line}"
        );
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
                let report = search(
                    spec,
                    &tree,
                    &Request::new().depth(depth).table(1 << if spec == "proof" { 26 } else { 20 }),
                );
                let found = (report.score.win_in(), report.stop);
                assert_eq!(found, (Some(plies.into()), Stop::Solved), "{spec}: {}", tree.state());
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn connect_four_positions_have_their_exact_scores() {
    let (start, mut solver) = (Tree::new(ConnectFour::default()), Solver::new());
    for name in
        ["Test_L3_R1", "Test_L2_R1", "Test_L2_R2", "Test_L1_R1"].map(|it| format!("connect4/{it}"))
    {
        let text = std::fs::read_to_string(data(&name)).unwrap();
        for (line, case) in text.lines().zip(cases(*start.state(), &name, 500)) {
            let win_in = solver
                .search(&case.record.replay(&start).unwrap(), &Request::new())
                .unwrap()
                .score
                .win_in();
            let score = win_in.map_or(0, |it| {
                it.signum() * (22 - (case.record.moves.len() as i32 + it.abs() + 1) / 2)
            });
            assert_eq!(
                (Some(score.to_string().as_str()), win_in),
                (line.split(' ').nth(1), case.win_in),
                "{line}"
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn every_game_ends_where_python_chess_says() {
    for name in
        ["SCID_ECO.pgn", "ecc2018.pgn.gz", "linares_2002.pgn", "longest.pgn", "redqueen.pgn.gz"]
    {
        let table = std::fs::read_to_string(data(&format!(
            "pgn/{}.expected.tsv",
            name.split('.').next().unwrap()
        )))
        .unwrap();
        let games =
            Chess::default().read_games(&data(&format!("pgn/{name}"))).unwrap().map(Result::unwrap);
        let rows: Vec<_> = games
            .zip(1..)
            .map(|(game, at)| format!("{at}\t{}\t{}", game.moves.len(), game.position()))
            .collect();
        assert_eq!(rows.len(), table.lines().count() - 1, "{name}");
        rows.iter()
            .zip(table.lines().skip(1))
            .for_each(|(found, expected)| assert_eq!(found, expected, "{name}"));
    }
}

#[test]
#[ignore = "needs ../shared/data"]
fn a_real_polyglot_book_gives_python_chesss_moves() {
    let (game, mut book) = (Chess::default(), Book::new());
    game.read_book(&data("openings/performance.bin"), &mut book).unwrap();
    let hit = book.probe(&Tree::new(game.clone()), &Probe::new()).unwrap();
    let mut moves: Vec<_> = hit.moves.iter().map(|it| (game.write_move(it.mv), it.games)).collect();
    moves.sort();
    assert_eq!(moves, ["c2c4", "d2d4", "e2e4"].map(|mv| (mv.to_owned(), 1)));
}
