//! Grading a comparison's choices.

use serde_json::{Value, json};

use crate::support::*;

/// To one ply, the greedy move looks best at each of `a`, `b` and `c`.
const TRAPS: &str = r#"{ "root": "r", "nodes": {
    "r": { "to_move": 0, "moves": { "a": "a", "b": "b", "c": "c", "d": "d" } },
    "a": { "to_move": 0, "moves": { "greedy": "to -1", "right": "to 4" } },
    "b": { "to_move": 0, "moves": { "greedy": "to 1", "right": "to 3" } },
    "c": { "to_move": 0, "moves": { "greedy": "to 1", "as_good": "to 1" } },
    "d": { "to_move": 0, "moves": { "only": "3" } },
    "to -1": { "to_move": 1, "fitness": 9, "moves": { "on": "-1" } },
    "to 1": { "to_move": 1, "fitness": 9, "moves": { "on": "1" } },
    "to 3": { "to_move": 1, "fitness": 0, "moves": { "on": "3" } },
    "to 4": { "to_move": 1, "fitness": 0, "moves": { "on": "4" } },
    "-1": { "payoff": -1 }, "1": { "payoff": 1 }, "3": { "payoff": 3 }, "4": { "payoff": 4 } } }"#;

fn compare(folder: &Folder, flags: &str) -> Output {
    folder.write("traps.json", TRAPS);
    folder.write("cases.txt", "a\nb\nc\nd\n");
    let strategies = "--strategy alphabeta:depth=1 --strategy alphabeta:depth=3";
    let output = folder.run(
        &format!("compare --game file:traps.json --positions cases.txt {strategies} {flags}"),
        "",
    );
    assert_eq!(output.status, 0, "{}", output.err);
    output
}

#[test]
fn each_choice_has_its_grade_and_each_strategy_its_share_and_cost() {
    let folder = Folder::new();
    folder.write("traps.json", TRAPS);
    assert_eq!(folder.run("tablebase build --game file:traps.json --out traps.tb", "").status, 0);
    for truth in ["traps.tb", "solve"] {
        let lines = compare(&folder, &format!("--truth {truth} --json")).json();
        let greedy =
            |key| lines[..8].iter().step_by(2).map(|row| row[key].clone()).collect::<Value>();
        assert_eq!(greedy("optimal"), json!([false, false, true, true]), "{truth}");
        assert_eq!(greedy("cost"), json!([5.0, 2.0, 0.0, 0.0]));
        assert_eq!(greedy("changes_result"), json!([true, false, false, false]));

        let [shallow, deep] = [&lines[8], &lines[9]];
        assert_eq!(shallow["optimal"], 0.5);
        assert_eq!(shallow["cost"], 1.75);
        assert_eq!(shallow["results_changed"], 1);
        assert_eq!(deep["optimal"], 1.0);
        // Wilson's interval for 2 of 4, as statsmodels gives it.
        assert!((shallow["optimal_low"].as_f64().unwrap() - 0.150039).abs() < 1e-6);
        assert!((shallow["optimal_high"].as_f64().unwrap() - 0.849961).abs() < 1e-6);
    }
}

#[test]
fn every_form_of_the_report_shows_the_grades() {
    let folder = Folder::new();
    let text = compare(&folder, "--truth solve").out;
    for part in
        ["no, by 5.00", "50.0% (15.0 to 85.0)", "results changed", "every move is optimal: 2"]
    {
        assert_has(&text, part);
    }
    assert_has(
        &compare(&folder, "--truth solve --format csv").out,
        ",optimal,cost,changes_result,",
    );
    assert_has(&compare(&folder, "--truth solve --format latex").out, "50.0\\%");

    // The two limits of one strategy are one line.
    let page = compare(&folder, "--truth solve --format html").out;
    let plot = page.split("<figure>").find(|it| it.contains("optimal choices")).unwrap();
    assert_eq!(plot.matches("<polyline").count(), 1);
    assert_eq!(plot.matches("<circle").count(), 2);
    assert!(!compare(&folder, "--json").out.contains("optimal"));
}

#[test]
fn a_game_of_chance_is_graded_by_its_expected_values() {
    let folder = Folder::new();
    folder.write("dice.txt", "a max: safe=1 bet=b\nb chance: 9 -2");
    let flags =
        "--game file:dice.txt --position a --strategy expectimax:depth=1 --truth solve --json";
    let row = folder.run(&format!("compare {flags}"), "").json().remove(0);
    assert_eq!(row["best"], "safe");
    assert_eq!(row["cost"], 2.5);
    assert_eq!(row["changes_result"], Value::Null);
}

#[test]
fn a_position_whose_truth_is_not_known_is_named() {
    let folder = Folder::new();
    folder.run("tablebase build --game tictactoe --moves 'b2 a1' --out late.tb", "");
    assert_eq!(folder.run("compare --truth late.tb --sample 5", "").status, 0);
    assert_eq!(folder.run("compare --truth late.tb", "").status, 0);
    let output = folder.run("compare --truth late.tb --moves c3", "");
    assert_eq!(output.status, 1);
    assert_has(&output.err, "the position \"c3\": the tablebase does not hold it");
    assert_has(&folder.run("compare --truth solve --memory 2MiB", "").err, "too large for 2.0 MiB");
    assert_has(&folder.run("compare --truth late.tb --out late.tb", "").err, "will not write");
}
