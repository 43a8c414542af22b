//! A tablebase's file gives back what was built, or is refused.

use plytree::games::{ConnectFour, Kalah, Pig, TicTacToe};
use plytree::tablebase::{Builder, Tablebase};
use plytree::{Heuristics, Notation, Tree};

use super::*;
use crate::support::*;

fn assert_survives<G: Notation + Heuristics>(game: &G, name: &str) {
    let path = Folder::new();
    let built = table_of(game);
    built.save(path.path(name)).unwrap();
    let loaded = Tablebase::load(path.path(name), game).unwrap();
    assert_eq!(loaded.positions(), built.positions());
    for seed in 0..50 {
        let tree = wandered(game, seed as usize % 10, seed);
        assert_eq!(loaded.moves(tree.state()).unwrap(), built.moves(tree.state()).unwrap());
    }
}

#[test]
fn a_saved_table_has_the_values_that_were_built() {
    assert_survives(&Kalah::new(3, 3).unwrap(), "kalah.tb");
    assert_survives(&Pig::new(12).unwrap(), "pig.tb.gz");
}

#[test]
fn threads_make_no_difference_to_the_file() {
    let folder = Folder::new();
    let [alone, shared] = [1, 3].map(|threads| {
        let table =
            Builder::new().threads(threads).build(&Tree::new(Pig::new(35).unwrap())).unwrap();
        table.save(folder.path("pig.tb")).unwrap();
        std::fs::read(folder.path("pig.tb")).unwrap()
    });
    assert!(alone == shared);
}

#[test]
fn every_changed_or_missing_byte_is_noticed() {
    let folder = Folder::new();
    let game = TicTacToe::default();
    let tree = Tree::new(game).play_line("b2 a1 c3 a3 a2").unwrap();
    Tablebase::build(&tree).unwrap().save(folder.path("good.tb")).unwrap();
    let good = std::fs::read(folder.path("good.tb")).unwrap();
    let load = |bytes: &[u8]| Tablebase::load(folder.write("other.tb", bytes), &game);
    assert!(load(&good).is_ok());
    for at in 0..good.len() {
        let mut changed = good.clone();
        changed[at] ^= 1 << (at % 8);
        assert_has(&message(load(&changed)), "other.tb: ");
        assert_has(&message(load(&good[..at])), "other.tb: ");
    }
    assert_has(&message(load(&good[..good.len() - 1])), "damaged or cut short");
    assert_has(&message(load(b"1. e4 e5")), "not a tablebase");
    assert_has(&message(load(b"{\"format\":\"plytree-tablebase\",\"version\":2}\n")), "version 2");
}

#[test]
fn another_games_table_is_refused() {
    let folder = Folder::new();
    let path = folder.path("table.tb");
    table_of(&ConnectFour::new(3, 3).unwrap()).save(&path).unwrap();
    let refusal = message(Tablebase::load(&path, &ConnectFour::new(3, 4).unwrap()));
    assert_has(&refusal, "a tablebase of connect4:3x3, not connect4:3x4");

    table_of(&graph("a max: b 1\nb min: 2 3")).save(&path).unwrap();
    assert!(Tablebase::load(&path, &graph("# The same.\na max: b 1\nb min: 2 3")).is_ok());
    assert_has(&message(Tablebase::load(&path, &graph("a max: b 1\nb min: 2 4"))), "another game");
}

/// Tic-tac-toe by name and by hash, in which a line may lose.
#[derive(Clone)]
struct Noughts {
    board: TicTacToe,
    is_misere: bool,
}

mod noughts {
    use plytree::rules::View;
    use plytree::{Game, Hash, Heuristics, MoveList, Notation, Outcome, Side};

    impl Game for super::Noughts {
        type Move = u8;

        fn turn(&self) -> Side {
            self.board.turn()
        }

        fn moves(&self, moves: &mut MoveList<u8>) {
            self.board.moves(moves);
        }

        fn play(&mut self, mv: u8) {
            self.board.play(mv);
        }

        fn outcome(&self) -> Option<Outcome> {
            let outcome = self.board.outcome()?;
            let loser = outcome.winner().filter(|_| self.is_misere);
            Some(loser.map_or(outcome, |side| Outcome::win(!side)))
        }

        fn hash(&self) -> Hash {
            self.board.hash()
        }
    }

    impl Heuristics for super::Noughts {}

    impl Notation for super::Noughts {
        fn name(&self) -> String {
            "noughts".to_owned()
        }

        fn write_move(&self, mv: u8) -> String {
            mv.to_string()
        }

        fn draw(&self, view: &View<u8>) -> String {
            self.board.draw(view)
        }
    }
}

#[test]
fn a_table_from_before_a_change_of_rules_is_refused() {
    let folder = Folder::new();
    let path = folder.path("noughts.tb");
    let usual = Noughts { board: TicTacToe::default(), is_misere: false };
    table_of(&usual).save(&path).unwrap();
    assert_eq!(Tablebase::load(&path, &usual).unwrap().positions(), 5478);
    assert_has(
        &message(Tablebase::load(&path, &Noughts { is_misere: true, ..usual })),
        "other rules",
    );
}

/// Those files are never written again: a change of format, or of a game's keys, must still read them.
#[test]
fn files_of_the_first_version_open() {
    let probe = |name: &str, flags: &str| {
        let path = case(&format!("tablebases/{name}.tb"));
        let output = run(&format!("tablebase probe {} --json {flags}", path.display()), "");
        assert_eq!(output.status, 0, "{name}: {}", output.err);
        output.json().remove(0)
    };
    assert_eq!(probe("kalah", "")["margin"], 4);
    assert!((probe("pig", "")["value"].as_f64().unwrap() - 5.0 / 7.0).abs() < 1e-9);
    assert_eq!(probe("hex", "")["result"], "win");
    assert_eq!(
        probe("graph", &format!("--game file:{}", case("graph_margin.txt").display()))["margin"],
        5
    );
    for name in ["connect4", "connect4_symmetric", "tictactoe", "chess", "chess_symmetric"] {
        assert_eq!(probe(name, "")["result"], "draw", "{name}");
    }
    for name in ["othello", "breakthrough", "uniform"] {
        assert!(probe(name, "")["best"].is_string(), "{name}");
    }
}
