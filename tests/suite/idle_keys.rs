//! A key that can have no effect is refused, and such a flag is remarked on.

use crate::support::*;

#[test]
fn a_key_that_can_have_no_effect_is_refused_by_name() {
    for (game, spec, refusal) in [
        ("chess", "strong:null=off,null-plies=1", "null-plies does nothing without null=on"),
        ("chess", "strong:see=off,delta-margin=9", "delta-margin does nothing without see=on"),
        ("chess", "strong:rfp-depth=0,rfp-base=9", "rfp-base does nothing without rfp-depth above"),
        ("chess", "strong:iir-plies=0,iir-depth=9", "iir-depth does nothing"),
        ("othello", "mcts:cutoff=0,playout=mast", "playout does nothing"),
        ("chess", "strong:history=off,continuations=off", "continuations does nothing"),
        ("connect4", "strong:null-plies=2", "without a game that gives null_move"),
        ("connect4", "strong:history-most=5", "history-most does nothing without history=on"),
        ("othello", "strong:lmp=off", "lmp does nothing without a game that gives noisy_moves"),
        ("chess", "pvs:table=off,table-depth=2", "table-depth does nothing without a table"),
        ("chess", "pvs:deepening=off,aspiration=off", "aspiration does nothing"),
        ("othello", "alphabeta:quiescence=on", "quiescence does nothing"),
        ("chess", "mcts:select=puct,noise-alpha=1", "noise-alpha does nothing without noise"),
        ("othello", "mcts:weight.corners=3", "weight.corners does nothing"),
        ("hex:3", "bestfirst:margin=off", "margin does nothing without a game that keeps count"),
        ("chess", "proof:threats=off", "threats does nothing"),
        ("chess", "random:fitness=material", "fitness does nothing"),
        ("chess", "pvs:simulations=5,nodes=5", "makes no simulations"),
    ] {
        let output = run(&format!("search --game {game} --strategy {spec} --nodes 50"), "");
        assert_eq!(output.status, 1, "{spec}");
        assert_has(&output.err, refusal);
    }
}

#[test]
fn a_key_that_could_have_an_effect_in_the_game_is_taken_at_any_position() {
    let command = "search --position '8/8/8/8/8/4K3/7R/3k4 w' --nodes 50 --strategy";
    for spec in ["strong:see-depth=2", "pvs:quiescence=on", "strong:null=off,null-plies=4"] {
        assert_eq!(run(&format!("{command} {spec}"), "").status, 0, "{spec}");
    }
}

#[test]
fn a_sweep_or_a_tuning_of_an_idle_key_is_refused() {
    let folder = Folder::new();
    for command in ["compare --sweep null-plies=2,4", "tune --key null-plies --out t.jsonl"] {
        let output = folder.run(&format!("{command} --game connect4 --strategy strong"), "");
        assert_has(&output.err, "null-plies does nothing without a game that gives null_move");
    }
    assert!(!folder.path("t.jsonl").exists());
}

#[test]
fn a_sweep_passes_over_the_strategies_in_which_its_key_is_idle() {
    let sweeps = "--sweep null=on,off --sweep null-plies=2,4";
    let rows =
        run(&format!("compare --depth 1 --strategy strong {sweeps} --summary --json"), "").json();
    let names: Vec<&str> = rows.iter().map(|row| row["strategy"].as_str().unwrap()).collect();
    let expected =
        ["strong:null=on,null-plies=2", "strong:null=on,null-plies=4", "strong:null=off"];
    assert_eq!(names, expected);
}

#[test]
fn threads_are_remarked_on_where_a_search_uses_one() {
    let warning = |spec| run(&format!("search --nodes 50 --threads 2 --strategy {spec}"), "").err;
    assert_has(&warning("pvs:table=off"), "--threads does nothing for pvs");
    assert_has(&warning("proof:nodes=9"), "--threads does nothing for proof");
    assert_eq!(["strong", "mcts", "pvs", "solver"].map(warning).concat(), "");
    assert_eq!(run("solve --game tictactoe --threads 2", "").err, "");
    assert_has(&run("perft --depth 1 --threads 2", "").err, "nothing for this command");
}
