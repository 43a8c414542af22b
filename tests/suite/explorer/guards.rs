//! What no question may do.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use plytree::explore::{Subject, limits};
use plytree::games::{AnyGame, Chess, Kalah};
use plytree::search::{Exact, Registry};
use plytree::tablebase::Builder;
use plytree::{Notation, Spec, Tree};

use super::*;
use crate::support::*;

fn refusal(explorer: &mut Explorer, question: Value) -> (String, String) {
    let answer = ask(explorer, question.clone());
    let text =
        |key| answer["error"][key].as_str().unwrap_or_else(|| panic!("{question}: {answer}"));
    (text("field").to_owned(), text("message").to_owned())
}

#[test]
fn no_key_names_a_file_or_a_program_though_the_owner_may() {
    let folder = Folder::new();
    let weights = folder
        .write("weights.toml", include_str!("../../../src/games/chess/presets/material.toml"));
    let path = weights.display();
    let owners = format!("mtdf:fitness={path}");
    let tree = Tree::new(AnyGame::new(Chess::default()));
    let home = Subject::new("chess", &tree, Registry::new()).with_strategy(&owners).unwrap();
    let mut explorer = shipped().with_home(home);

    for (spec, cause) in [
        (format!("pvs:fitness={path}"), "fitness"),
        (format!(" pvs : fitness = {path}"), "fitness"),
        (format!("{owners},killers=off"), "fitness"),
        (format!("paranoid:search=pvs,fitness={path}"), "fitness"),
        (format!("paranoid:search=pvs:fitness={path}"), "search"),
        (format!("pvs:tablebase={path}"), "tablebase"),
        (format!("uci:cmd={path}"), "uci"),
        ("pvs:threads=256".to_owned(), "threads cannot be set"),
        ("pvs:time=9h".to_owned(), "time cannot be set"),
    ] {
        let mut inspected = setup("chess");
        inspected["strategy"] = json!(spec);
        let inspect = json!({ "inspect": { "setup": inspected, "line": [], "seed": 0 } });
        for question in [order("chess", &spec, json!({})), inspect] {
            let (field, message) = refusal(&mut explorer, question);
            assert_eq!(field, "strategy");
            assert_has(&message, cause);
        }
    }
    for spec in [&owners, "pvs:fitness=material,order=see,weight.material=2,keep-best=3,skill=2"] {
        assert_eq!(
            watch(&mut explorer, order("chess", spec, json!({ "depth": "1" }))).report["depth"],
            1
        );
    }
}

#[test]
fn a_users_game_and_strategy_are_never_given_text_from_the_page() {
    static WAS_GIVEN_TEXT: AtomicBool = AtomicBool::new(false);
    let strategies = Registry::new().with("mine", "reads a file", |spec: &mut Spec| {
        WAS_GIVEN_TEXT.fetch_or(spec.text("book").is_some(), Relaxed);
        spec.number("width", 3, 1..=9)?;
        Ok(Exact::pvs())
    });
    let start = |path: &str| {
        WAS_GIVEN_TEXT.fetch_or(!path.is_empty(), Relaxed);
        Kalah::new(3, 2)
    };
    let games = Catalogue::new().any_game("needy:PATH", strategies.clone(), start);
    let mut explorer = Explorer::new(&games.any_game("mine[:PATH]", strategies, start));

    assert_eq!(ask(&mut explorer, json!("hello"))["games"], json!(["mine"]));
    for game in ["mine:secrets", "needy:secrets", "needy"] {
        assert_eq!(refusal(&mut explorer, json!({ "describe": setup(game) })).0, "game");
    }
    for spec in ["mine:book=7", "paranoid:search=mine,book=7"] {
        assert_has(&refusal(&mut explorer, order("mine", spec, json!({}))).1, "book cannot be set");
    }
    assert!(!watch(&mut explorer, order("mine", "mine:width=4", json!({}))).steps.is_empty());
    assert!(!WAS_GIVEN_TEXT.load(Relaxed));
}

#[test]
fn input_past_a_limit_is_refused_at_its_field() {
    let mut explorer = shipped();
    let long_graph = format!("a max: {}", "1 ".repeat(limits::GRAPH_BYTES));
    let mut long_game = setup("pig");
    long_game["moves"] = json!("roll 1 ".repeat(limits::PLIES));
    let mut large_game = setup("connect4");
    large_game["rules"]["solve"] = json!("");

    for (question, field, cause) in [
        (json!({ "describe": setup(&long_graph) }), "graph", "64 KiB"),
        (json!({ "describe": setup("[[3, 12], [2, 4]]") }), "graph", "a line for each node"),
        (order("chess", "pvs:skill=11", json!({})), "strategy", "from 1 to 10"),
        (json!({ "describe": long_game }), "moves", "at most 1000 plies"),
        (json!({ "describe": large_game }), "solve", "too large"),
        (json!("x".repeat(limits::QUESTION_BYTES)), "", "at most 1048576 bytes"),
        (json!({ "launch": 1 }), "", "a bad question"),
        (order("chess", "pvs", json!({ "time": "61s" })), "time", "60 seconds"),
        (order("chess", "pvs", json!({ "depth": "-1" })), "depth", "whole number"),
        (json!({ "open": { "setup": setup("hex"), "lines": [["z9"]] } }), "", "z9"),
    ] {
        let refusal = refusal(&mut explorer, question);
        assert_eq!(refusal.0, field);
        assert_has(&refusal.1, cause);
    }
}

#[test]
fn the_oldest_search_makes_way_and_another_can_be_stopped() {
    let mut explorer = shipped();
    let endless = order("hex", "minimax", json!({ "depth": "50" }));
    let numbers: Vec<Value> =
        (0..=limits::KEPT).map(|_| ask(&mut explorer, endless.clone())).collect();

    assert_has(&refusal(&mut explorer, json!({ "poll": numbers[0] })).1, "newer searches");
    let mut stop = || ask(&mut explorer, json!({ "stop": numbers[1] }));
    let last = std::iter::repeat_with(&mut stop).find(|news| news["is_over"] == true).unwrap();
    assert_has(&last["told"]["steps"].to_string(), "The search is stopped");
}

#[test]
fn an_answer_stops_opening_nodes_once_it_is_large() {
    let lines = vec![json!([]); 500];
    let question = json!({ "open": { "setup": setup("uniform:width=250"), "lines": lines } });

    let opened = ask(&mut shipped(), question);

    assert_eq!(opened["nodes"].as_array().unwrap().len(), limits::MOVES_AN_ANSWER / 250);
}

#[test]
fn the_owners_position_goes_in_the_address_so_that_no_position_means_the_start() {
    let fen = "4k3/8/8/8/8/8/8/4K2R w K - 0 1";
    let tree = Tree::new(AnyGame::new(Chess::default().read_position(fen).unwrap()));
    let mut explorer = shipped().with_home(Subject::new("chess", &tree, Registry::new()));

    let greeting = ask(&mut explorer, json!("hello"));
    let opened = ask(&mut explorer, json!({ "open": { "setup": setup("chess"), "lines": [[]] } }));

    assert_eq!(greeting["position"], fen);
    assert_eq!(opened["nodes"][0]["moves"].as_array().unwrap().len(), 20);
}

#[test]
fn a_tablebase_is_given_up_when_its_time_is_spent() {
    let built = Builder::new().time(Duration::ZERO).build(&Tree::new(Kalah::new(3, 2).unwrap()));

    assert_has(&message(built), "takes over 0ns to solve");
}
