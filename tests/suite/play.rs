//! `plytree play`, through a pipe.

use crate::support::*;

const PEOPLE: &str = "play --second human";

#[test]
fn the_engine_answers_from_its_book_and_a_typo_changes_no_status() {
    let output = run("play --depth 2", "e5\nudno\ne4\n");
    assert_eq!(output.status, 0);
    assert_has(&output.err, "no pawn can go to e5: try");
    assert_has(&output.err, "did you mean \"undo\"");
    assert_has(&output.out, ": book, ");
    assert!(output.out.is_ascii());
    assert!(!output.out.contains('\x1b'));
}

#[test]
fn undo_and_redo_go_by_a_persons_turns() {
    let input = "e4\nfen\nundo\nfen\nredo\nfen\nredo\nhint\neval\nmoves\nswap\n";
    let output = run("play --depth 1 --book none", input);

    let fens: Vec<&str> =
        output.out.lines().filter(|line| line.matches('/').count() == 7).collect();
    assert_eq!(fens[1], plytree::games::Chess::default().to_string());
    assert_eq!(fens[2], fens[0]);
    assert_has(&output.err, "nothing to redo");
    for part in ["Try ", "material", "White plays", "   h  g  f"] {
        assert_has(&output.out, part);
    }
}

#[test]
fn the_end_of_a_game_is_named() {
    assert_has(&run(PEOPLE, "f3\ne5\ng4\nqh4\n").out, "Black wins by checkmate. 0-1");
    assert_has(&run(PEOPLE, &"Nf3\nNf6\nNg1\nNg8\n".repeat(2)).out, "Draw by threefold repetition");
    assert_has(&run(PEOPLE, "resign\n").out, "Black wins by resignation");
    assert_has(&run(PEOPLE, "position 7k/5Q2/6K1/8/8/8/8/8 b\n").out, "Draw by stalemate");
}

#[test]
fn every_game_can_be_played_to_its_end() {
    for game in ["tictactoe", "connect4:5x4", "othello", "kalah", "pig:20", "uniform"] {
        let output =
            run(&format!("play --game {game} --first random --second mcts --nodes 50"), "");
        let shown = output.out.trim_end();
        let has_result = ["1-0", "0-1", "1/2-1/2"].iter().any(|result| shown.ends_with(result));
        assert!(has_result, "{game}: {}", output.err);
    }
}

#[test]
fn a_saved_game_resumes() {
    for (game, moves, saved) in
        [("chess", ["e4", "c5"], "1. e4 c5 *"), ("connect4", ["4", "5"], "moves 4 5")]
    {
        let folder = Folder::new();
        let line = format!("{PEOPLE} --game {game} --save game");
        for mv in moves {
            folder.run(&line, mv);
        }
        assert_has(&folder.read("game"), saved);

        folder.run(&format!("{PEOPLE} --game {game}"), "load game\nsave copy\n");
        assert_eq!(folder.read("copy"), folder.read("game"));
    }
}

#[test]
fn a_new_game_sets_the_saved_one_aside() {
    let folder = Folder::new();
    folder.run(&format!("{PEOPLE} --save game.pgn"), "e4\nnew\nnew\nd4\n");
    assert_has(&folder.read("game.pgn.old"), "1. e4 *");
    assert_has(&folder.read("game.pgn"), "1. d4 *");
}

#[test]
fn a_save_never_replaces_what_is_not_a_save() {
    let folder = Folder::new();
    for text in ["1. e4 * 1. d4 *", "a shopping list", "1. e4 {my note} *"] {
        folder.write("mine", text);
        assert_eq!(folder.run("play --save mine", "").status, 1);
        assert_has(&folder.run(PEOPLE, "save mine\n").err, "will not overwrite");
        assert_eq!(folder.read("mine"), text);
    }
}
