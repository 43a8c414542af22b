//! Boards as a page draws them, and the cells that make a move.

use plytree::games::*;
use plytree::rules::{Board, BoardStyle};
use plytree::{Game, Notation, Seat, Tree};
use serde_json::json;

use crate::support::*;

fn after(game: AnyGame, line: &str) -> AnyGame {
    Tree::new(game).play_line(line).unwrap().state().clone()
}

fn cells(state: &AnyGame, mv: &str) -> Vec<usize> {
    state.move_cells(state.read_move(mv).unwrap())
}

#[test]
fn a_disc_lands_on_top_of_its_column() {
    let state = after(AnyGame::new(ConnectFour::default()), "4 4 3");
    let (red, yellow) = (Some(Seat::new(0)), Some(Seat::new(1)));
    let board = Board::new(BoardStyle::Columns, 6, 7);

    let board = board.with_piece(2, red, "").with_piece(3, red, "").with_piece(10, yellow, "");
    assert_eq!(state.board(), Some(board));
    assert_eq!([cells(&state, "1"), cells(&state, "3"), cells(&state, "4")], [[0], [9], [17]]);
}

#[test]
fn a_king_castles_by_two_squares_and_promotions_share_their_cells() {
    let state = AnyGame::new(chess("3k4/P7/8/8/8/8/8/4K2R w K - 0 1"));

    assert_eq!(cells(&state, "O-O"), [4, 6]);
    assert_eq!([cells(&state, "a8=Q"), cells(&state, "a8=N")], [[48, 56]; 2]);
    let pieces = json!([[4, 0, "K"], [7, 0, "R"], [48, 0, "P"], [59, 1, "K"]]);
    assert_eq!(json!(state.board())["pieces"], pieces);
}

#[test]
fn pits_heaps_tiles_and_lines_have_their_cells() -> plytree::Result<()> {
    let sown = after(kalah(2, 1), "1");
    let seeds =
        json!([[0, 0, "0"], [1, 0, "2"], [2, 0, "0"], [3, 1, "1"], [4, 1, "1"], [5, 1, "0"]]);
    assert_eq!(json!(sown.board())["pieces"], seeds);
    assert_eq!(cells(&sown, "2"), [4]);

    assert_eq!(cells(&AnyGame::new(Nim::new(&[3, 4, 5], 2)?), "b3"), [6]);
    let puzzle = AnyGame::new("1 4 2 3 0 5 6 7 8".parse::<Tiles>()?);
    assert_eq!([cells(&puzzle, "U"), cells(&puzzle, "R")], [[1], [5]]);

    let drawn = after(AnyGame::new(Morpion::default()), "f4-i4");
    assert_eq!(json!(drawn.board())["lines"], json!([[44, 47]]));
    Ok(())
}

#[test]
fn a_morpion_board_has_a_line_for_each_move() {
    for seed in 0..20 {
        let tree = wandered(&Morpion::default(), 35, seed);
        let start = Morpion::default();
        let mut played: Vec<_> = tree.history().moves().map(|mv| start.move_cells(mv)).collect();
        let mut drawn: Vec<Vec<usize>> =
            serde_json::from_value(json!(tree.state().board())["lines"].clone()).unwrap();

        played.sort();
        drawn.sort();
        assert!(tree.history().moves().len() > 10);
        assert_eq!(drawn, played);
    }
}

#[test]
fn a_stone_appears_on_the_last_cell_of_its_move() -> plytree::Result<()> {
    let games = [
        AnyGame::new(TicTacToe::default()),
        AnyGame::new(ConnectFour::new(5, 4)?),
        AnyGame::new(InARow::from_spec(&mut "inarow:width=5".parse()?)?),
        AnyGame::new(Othello::default()),
        AnyGame::new(Rolit::new(3)?),
        AnyGame::new(Chess::default()),
        hex(5),
        breakthrough(5, 6),
    ];
    for game in games {
        let state = wandered(&game, 4, 1).state().clone();
        for &mv in state.legal_moves().iter() {
            let has_stone = |state: &AnyGame, seat: Seat, cell| {
                let pieces = json!(state.board())["pieces"].clone();
                pieces.as_array().unwrap().iter().any(|it| it[0] == cell && it[1] == seat.index())
            };
            let cell = *state.move_cells(mv).last().unwrap();
            assert!(!has_stone(&state, state.seat(), cell), "{}", game.name());
            assert!(has_stone(&state.after(mv), state.seat(), cell), "{}", game.name());
        }
    }
    Ok(())
}
