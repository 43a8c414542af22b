//! What release 1 promised: its files open, and its names are all still there.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::*;

fn stored(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release-1").join(name)
}

fn stored_json(name: &str) -> Value {
    serde_json::from_slice(&std::fs::read(stored(name)).unwrap()).unwrap()
}

/// A section of `interface.json`.
fn promised(section: &str) -> Vec<(String, Value)> {
    stored_json("interface.json")[section].as_object().unwrap().clone().into_iter().collect()
}

fn words(text: &Value) -> impl Iterator<Item = &str> {
    text.as_str().unwrap().split_whitespace()
}

fn copy_of_the_files() -> Folder {
    let folder = Folder::new();
    for entry in std::fs::read_dir(stored("files")).unwrap() {
        let entry = entry.unwrap();
        std::fs::copy(entry.path(), folder.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    folder
}

#[test]
fn every_stored_file_gives_what_it_gave() {
    let folder = copy_of_the_files();
    for case in stored_json("files/expected.json").as_array().unwrap() {
        let command = case["command"].as_str().unwrap();
        let last = folder.run(&format!("{command} --json"), "").json().pop().unwrap();
        for (key, value) in case["gives"].as_object().unwrap() {
            assert_eq!(&last[key], value, "{command}: {key}");
        }
    }
}

#[test]
fn the_cut_match_resumes_and_keeps_its_pairs() {
    let folder = copy_of_the_files();
    let before = folder.read("match_cut.jsonl");
    let settings = "--game othello --strategy pvs --strategy mcts --nodes 300 --pairs 6 --seed 3";
    let output = folder.run(&format!("match {settings} --out match_cut.jsonl --json"), "");
    assert_eq!(output.status, 0, "{}", output.err);

    let after = folder.read("match_cut.jsonl");
    assert!(after.lines().take(4).eq(before.lines().take(4)), "the header and three pairs stay");
    assert_eq!(after.lines().count(), 7);
    assert_eq!(folder.run("merge match_cut.jsonl --json", "").out, output.out);
}

#[test]
fn every_flag_is_still_there() {
    let common = stored_json("interface.json")["common_flags"].take();
    for (command, own) in promised("flags") {
        let help = run(&format!("{command} --help"), "").out;
        let declared: Vec<&str> =
            help.lines().flat_map(|line| line.split_whitespace().take(2)).collect();
        for flag in words(&own).chain(words(&common)) {
            assert!(declared.contains(&flag), "{command} has lost {flag}");
        }
    }
}

#[test]
fn every_strategy_keeps_its_keys_choices_and_defaults() {
    let listed = run("list --json", "").json().remove(0)["strategies"].take();
    for (name, settings) in promised("strategies") {
        let strategy = listed.as_array().unwrap().iter().find(|it| it["name"] == name);
        let strategy = strategy.unwrap_or_else(|| panic!("{name} is gone"));
        for (key, then) in words(&settings).map(|it| it.split_once('=').unwrap()) {
            let now = strategy["keys"][key].as_str().unwrap_or_else(|| panic!("{key} is gone"));
            let now: Vec<&str> = now.split('|').collect();
            let then: Vec<&str> = then.split('|').collect();
            assert_eq!(now[0], then[0], "the default of {name}:{key}");
            assert!(then.iter().all(|choice| now.contains(choice)), "{name}:{key}");
        }
    }
}

#[test]
fn every_game_keeps_its_presets_orders_and_criteria() {
    let folder = copy_of_the_files();
    for (game, lists) in promised("games") {
        let listed = folder.run(&format!("list --game {game} --json"), "").json().remove(0);
        for (kind, names) in lists.as_object().unwrap() {
            let now = listed[kind].as_array().unwrap();
            assert!(words(names).all(|name| now.contains(&name.into())), "{game}: {kind}");
        }
    }
}

/// Adds the keys at every depth, as in `lines.score`.
fn gather_keys(json: &Value, prefix: &str, keys: &mut BTreeSet<String>) {
    for item in json.as_array().into_iter().flatten() {
        gather_keys(item, prefix, keys);
    }
    for (key, value) in json.as_object().into_iter().flatten() {
        keys.insert(format!("{prefix}{key}"));
        gather_keys(value, &format!("{prefix}{key}."), keys);
    }
}

#[test]
fn every_json_key_is_still_there() {
    let folder = copy_of_the_files();
    for (command, then) in promised("json_keys") {
        let mut now = BTreeSet::new();
        for line in folder.run(&format!("{command} --json"), "").json() {
            gather_keys(&line, "", &mut now);
        }
        for key in words(&then) {
            assert!(now.contains(key), "{command} has lost {key}");
        }
    }
}

#[test]
fn every_uci_option_is_still_there() {
    let declared = run("uci", "uci\n").out;
    for option in stored_json("interface.json")["uci_options"].as_array().unwrap() {
        assert_has(&declared, option.as_str().unwrap());
    }
}
