//! Othello's published positions. These are from the endgame tests of the French federation (FFO).

use plytree::games::Othello;
use plytree::lab::check_game;
use plytree::search::{Request, Stop};
use plytree::{Game, Notation, Tree};

use crate::support::*;

const FFO_1: &str = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X";

#[test]
fn a_published_ending_has_its_margin_and_its_move() {
    let answer =
        run(&format!("solve --game othello --json --position '{FFO_1}; G8:+18;'"), "").json();
    assert_eq!(answer[0]["result"], "win");
    assert_eq!(answer[0]["margin"], 18);
    assert_eq!(answer[0]["best"], "g8");
}

#[test]
fn the_order_by_mobility_solves_with_far_fewer_visits() {
    let tree = Tree::new(FFO_1.parse::<Othello>().unwrap());
    let [usual, corners] =
        ["solver", "solver:order=corners"].map(|it| search(it, &tree, &Request::new()));
    assert_eq!(usual.stop, Stop::Solved);
    assert_eq!(usual.score, corners.score);
    assert!(2 * usual.nodes < corners.nodes, "{} and {}", usual.nodes, corners.nodes);
}

#[test]
fn a_board_reads_however_it_is_spelt() {
    let due: Othello = FFO_1.parse().unwrap();
    let board = &FFO_1[..64];
    let rows: Vec<&str> = (0..8).map(|row| &board[8 * row..8 * row + 8]).collect();
    for text in [
        FFO_1.to_lowercase(),
        format!("{board}X"),
        format!(" {}\tBlack ; a1 is empty", rows.join(" ")),
        FFO_1.replace('-', ".").replace('X', "*"),
    ] {
        assert_eq!(Othello::default().read_position(&text), Ok(due), "{text}");
    }
    assert_eq!(due.to_string(), FFO_1);
    assert_ne!(format!("{board} O").parse::<Othello>().unwrap().turn(), due.turn());
    check_game(&due, 20).unwrap();
}

#[test]
fn a_bad_board_is_refused_with_its_fault() {
    for (text, fault) in [
        (&FFO_1[..64], "lacks the side to move"),
        (&FFO_1[1..], "64 squares before the side to move, not 63"),
        (&FFO_1.replacen('O', "0", 1), "b2 has \"0\""),
        (&FFO_1.replace(" X", " Y"), "X or O, not \"Y\""),
    ] {
        assert_has(&run(&format!("eval --game othello '--position={text}'"), "").err, fault);
    }
    assert_has(&run("eval --game othello --position 'd3 d3'", "").err, "move 2");
    assert_has(&run("eval --position --json", "").err, "that is a flag");
}

#[test]
fn a_file_may_mix_boards_moves_and_comments() {
    let file = format!("% A title\r\n; FFO\r\n\r\n{FFO_1}; G8:+18;\r\nd3 c5\r\n");
    let rows = run("compare --game othello --strategy pvs --positions - --json", &file);
    assert_eq!(rows.status, 0, "{}", rows.err);
    let positions: Vec<_> = rows.searches().iter().map(|row| row["position"].clone()).collect();
    assert_eq!(positions, [FFO_1, "d3 c5"]);
}

#[test]
fn a_game_from_a_board_is_saved_with_it() {
    use plytree::book::{Formats, Record};

    let tree = Tree::new(FFO_1.parse::<Othello>().unwrap()).play_line("g8").unwrap();
    let folder = Folder::new();
    let path = folder.write("game.txt", Othello::default().write_game(&Record::of(&tree)));
    let read = Othello::default().read_games(&path).unwrap().next().unwrap().unwrap();
    assert_eq!(read.end(), *tree.state());
}
