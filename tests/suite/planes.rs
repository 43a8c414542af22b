//! Boards and move numbers for networks.

use plytree::games::*;
use plytree::{Game, Notation, Tree};

use crate::support::*;

fn after(game: AnyGame, line: &str) -> AnyGame {
    Tree::new(game).play_line(line).unwrap().state().clone()
}

/// The row and column of each cell of a plane that is not zero.
fn marked(state: &AnyGame, plane: usize) -> Vec<(usize, usize)> {
    let planes = state.planes().unwrap();
    let [_, rows, columns] = planes.shape();
    let cells = &planes.values()[plane * rows * columns..][..rows * columns];
    (0..cells.len()).filter(|&at| cells[at] != 0.0).map(|at| (at / columns, at % columns)).collect()
}

fn index(state: &AnyGame, mv: &str) -> usize {
    state.policy_index(state.read_move(mv).unwrap())
}

#[test]
fn each_board_has_its_shape_and_policy() -> plytree::Result<()> {
    let games = [
        (AnyGame::new(TicTacToe::default()), [3, 3, 3], 9),
        (AnyGame::new(ConnectFour::new(5, 4)?), [3, 4, 5], 5),
        (AnyGame::new(Othello::default()), [3, 8, 8], 65),
        (hex(5), [3, 5, 5], 25),
        (breakthrough(5, 6), [3, 6, 5], 90),
        (kalah(4, 3), [3, 1, 5], 4),
        (AnyGame::new(Chess::default()), [15, 8, 8], 4168),
        (AnyGame::new(Rolit::new(3)?), [5, 8, 8], 64),
        (AnyGame::new(InARow::from_spec(&mut "inarow:width=5".parse()?)?), [5, 4, 5], 5),
        (AnyGame::new(Nim::new(&[3, 4, 5], 3)?), [3, 3, 5], 15),
        (AnyGame::new(Tiles::new(3)?), [9, 3, 3], 4),
        (AnyGame::new(Morpion::default()), [5, 13, 13], 676),
    ];
    for (game, shape, size) in games {
        assert_eq!((game.planes().unwrap().shape(), game.policy_size()), (shape, size));
    }
    Ok(())
}

#[test]
fn the_movers_stones_come_first_and_the_seat_is_marked() -> plytree::Result<()> {
    let stacked = after(AnyGame::new(ConnectFour::default()), "4 4 3");
    assert_eq!(marked(&stacked, 0), [(1, 3)]);
    assert_eq!(marked(&stacked, 1), [(0, 2), (0, 3)]);
    assert_eq!(marked(&stacked, 2).len(), 42);

    let three = after(AnyGame::new(InARow::from_spec(&mut "inarow:width=5".parse()?)?), "5 5");
    let stones = [0, 1, 2].map(|plane| marked(&three, plane));
    assert_eq!(stones, [vec![], vec![(0, 4)], vec![(1, 4)]]);
    assert_eq!([3, 4].map(|plane| marked(&three, plane).len()), [0, 20]);

    assert_eq!(marked(&after(hex(5), "d2"), 1), [(1, 3)]);
    assert_eq!(marked(&after(AnyGame::new(Nim::new(&[1, 3], 2)?), "b2"), 0), [(0, 0), (1, 0)]);
    let sown = after(kalah(2, 3), "1").planes().unwrap();
    let seeds: Vec<f32> = sown.values()[..6].iter().map(|share| (share * 12.0).round()).collect();
    assert_eq!(seeds, [4.0, 3.0, 0.0, 0.0, 4.0, 1.0]);
    Ok(())
}

#[test]
fn chess_shows_its_rights_and_numbers_each_promotion() {
    let state = AnyGame::new(chess("r1n1k3/1P6/8/3pP3/8/8/8/4K2R w Kq d6 0 2"));
    assert_eq!(marked(&state, 0), [(4, 4), (6, 1)]);
    assert_eq!(marked(&state, 11), [(7, 4)]);
    assert_eq!(marked(&state, 12), [(0, 7), (7, 0)]);
    assert_eq!(marked(&state, 13), [(5, 3)]);

    assert_eq!(index(&state, "O-O"), 64 * 4 + 7);
    assert_eq!(index(&state, "b8=Q"), 64 * 49 + 57);
    assert_eq!(index(&state, "bxa8=N"), 4096 + 3);
    assert_eq!(index(&state, "bxc8=R"), 4096 + 3 * 17 + 2);
    assert_eq!(state.legal_moves().iter().filter(|&&mv| state.policy_index(mv) >= 4096).count(), 9);
}
