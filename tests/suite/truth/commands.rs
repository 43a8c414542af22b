//! `plytree tablebase`, and `--tablebase` for the other commands.

use serde_json::{Value, json};

use crate::support::*;

fn with_table(flags: &str) -> Folder {
    let folder = Folder::new();
    let output = folder.run(&format!("tablebase build {flags} --out table.tb"), "");
    assert_eq!(output.status, 0, "{}", output.err);
    folder
}

#[test]
fn a_build_gives_the_count_and_the_roots_value() {
    let built = |game| {
        run(&format!("tablebase build --game {game} --out t.tb --json"), "").json().remove(0)
    };
    let keys = |json: &Value| json!([json["result"], json["margin"], json["value"]]);
    let noughts = built("tictactoe");
    assert_eq!(noughts["positions"], 5478);
    assert_eq!(noughts["plies"], Value::Null);
    assert_eq!(keys(&noughts), json!(["draw", 0, 0.0]));

    let kalah = built("kalah:3x2");
    assert_eq!(keys(&kalah), json!(["win", 4, 4.0]));
    assert_eq!(kalah["plies"], run("solve --game kalah:3x2 --json", "").json()[0]["plies"]);

    let pig = built("pig:2");
    assert_eq!(pig["result"], Value::Null);
    assert!(
        (pig["value"].as_f64().unwrap() - 5.0 / 7.0).abs() < pig["tolerance"].as_f64().unwrap()
    );
}

#[test]
fn a_probe_values_each_move_and_takes_its_game_from_the_file() {
    let folder = with_table("--game tictactoe");
    // Only the centre answers a corner.
    let answer = folder.run("tablebase probe table.tb --moves a1 --json", "").json().remove(0);
    assert_eq!(answer["result"], "draw");
    assert_eq!(answer["best"], "b2");
    let moves = answer["moves"].as_array().unwrap();
    assert_eq!(moves.len(), 8);
    assert!(moves[1..].iter().all(|it| it["result"] == "loss" && it["optimal"] == false));
    assert_has(&folder.run("tablebase probe table.tb --moves a1", "").out, "b2  draw  optimal");

    let other = folder.run("tablebase probe table.tb --game othello", "");
    assert_has(&other.err, "table.tb: this is a tablebase of tictactoe, not othello");
}

#[test]
fn a_probe_starts_at_the_root_and_reads_on_past_a_position_that_is_not_held() {
    let folder = with_table("--game tictactoe --moves 'b2 a2'");
    assert_eq!(folder.run("tablebase probe table.tb --json", "").json()[0]["plies"], 5);
    assert_has(&folder.run("tablebase probe table.tb --position b2", "").err, "root, \"b2 a2\"");

    let output = folder.run("tablebase probe table.tb --positions - --json", "a1\nb2 a2 a1\n");
    assert_eq!(output.status, 1);
    assert!(output.json()[0]["error"].is_string());
    assert_eq!(output.json()[1]["result"], "loss");
}

#[test]
fn a_refused_build_leaves_the_folder_as_it_was() {
    let folder = with_table("--game tictactoe");
    let before = std::fs::read(folder.path("table.tb")).unwrap();
    for out in ["table.tb", "new.tb"] {
        let output =
            folder.run(&format!("tablebase build --game connect4 --memory 2MiB --out {out}"), "");
        assert_eq!(output.status, 1);
        assert_has(&output.err, "too large for 2.0 MiB");
    }
    assert_eq!(std::fs::read(folder.path("table.tb")).unwrap(), before);
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
    assert_eq!(folder.run("tablebase build --game pig:2 --out table.tb", "").status, 0);
}

#[test]
fn a_flag_or_a_key_gives_a_search_the_table() {
    let folder = with_table("--game kalah:3x3");
    let answer =
        |flags: &str| folder.run(&format!("search {flags} --depth 1 --json"), "").json().remove(0);
    assert_eq!(answer("--game kalah:3x3 --strategy pvs")["margin"], Value::Null);
    assert_eq!(answer("--strategy pvs --tablebase table.tb")["margin"], 2);
    assert_eq!(answer("--game kalah:3x3 --strategy pvs:tablebase=table.tb")["margin"], 2);
    assert_eq!(answer("--strategy perfect --tablebase table.tb")["margin"], 2);
    assert_has(answer("--strategy perfect")["error"].as_str().unwrap(), "give --tablebase");
    assert_eq!(answer("--game kalah:3x3 --tablebase none")["margin"], Value::Null);
    assert_eq!(folder.run("solve --tablebase table.tb --json", "").json()[0]["margin"], 2);

    // Their scores differ, and neither is at fault.
    let both =
        "compare --game kalah:3x3 --depth 2 --strategy pvs --strategy pvs:tablebase=table.tb";
    assert_eq!(folder.run(both, "").status, 0);
}

#[test]
fn the_perfect_player_loses_no_game_of_a_match() {
    let folder = with_table("--game tictactoe");
    let entrants = "--strategy perfect:tablebase=table.tb --strategy random";
    let flags = "--game tictactoe --random-plies 0 --pairs 20 --nodes 100 --json";
    let output = folder.run(&format!("match {entrants} {flags}"), "");
    assert_eq!(output.status, 0, "{}", output.err);
    let summary = output.json().pop().unwrap();
    assert_eq!(summary["losses"], 0);
    assert!(summary["wins"].as_u64().unwrap() > 10, "{summary}");
}
