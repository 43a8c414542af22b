//! The steps of `strong`, and their keys.

use plytree::games::Chess;
use plytree::search::{Listing, Registry, Request};
use plytree::{Game, Tree};

use crate::support::*;

fn strong() -> Listing {
    Registry::<Chess>::new().list().into_iter().find(|it| it.name == "strong").unwrap()
}

#[test]
fn every_constant_of_strong_changes_its_search_and_takes_its_whole_range() {
    let middlegame = (Tree::new(chess(KIWIPETE)), small().depth(7).nodes(60_000));
    let near_mate = (Tree::new(chess("8/8/8/8/2K5/8/k7/6R1 w")), small().depth(14).nodes(60_000));
    let far_mate = (Tree::new(chess("8/8/8/3K4/8/8/k7/6Q1 w")), small().depth(14).nodes(200_000));
    let work = |spec: &str, (tree, request): &(Tree<Chess>, Request<Chess>)| {
        let report = search(spec, tree, request);
        assert!(tree.state().is_legal(report.best().unwrap()), "{spec}");
        (report.nodes, report.leaves)
    };
    let lopsided =
        (Tree::new(chess("4k3/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w")), small().depth(12));
    let tasks =
        [middlegame, near_mate, far_mate, lopsided].map(|task| (work("strong", &task), task));
    let matters = |spec: String| tasks.iter().any(|(usual, task)| work(&spec, task) != *usual);

    let strong = strong();
    let mut constants = 0;
    let mut idle = Vec::new();
    for (key, _) in strong.keys.iter().filter(|(key, _)| key != "threads") {
        let Some(range) = strong.range(key) else { continue };
        let ends = [range.start(), range.end()].map(|end| matters(format!("strong:{key}={end}")));
        if ends == [false; 2] {
            idle.push(key);
        }
        constants += 1;
    }
    assert!(constants > 30);
    assert!(idle.is_empty(), "{idle:?} changed nothing");
}

#[test]
fn the_listed_defaults_of_strong_are_its_own() {
    let keys: Vec<String> = strong().keys.iter().map(|(key, it)| format!("{key}={it}")).collect();
    let tree = Tree::new(chess(KIWIPETE));
    let explicit = search(&format!("strong:{}", keys.join(",")), &tree, &small().depth(7));
    let usual = search("strong", &tree, &small().depth(7));
    assert_eq!(explicit.nodes, usual.nodes);
    assert_eq!(tree.state().show_line(explicit.pv()), tree.state().show_line(usual.pv()));
}

#[test]
fn list_gives_each_numeric_keys_default_and_range() {
    assert_has(&run("list", "").out, "null-plies=4 (1..16)");

    let listed = run("list --json", "").json().remove(0);
    let strategies = listed["strategies"].as_array().unwrap();
    let strong = strategies.iter().find(|it| it["name"] == "strong").unwrap();
    assert_eq!(strong["keys"]["null-plies"], "4");
    assert_eq!(strong["ranges"]["null-plies"], serde_json::json!([1, 16]));
    assert!(strong["ranges"].get("null").is_none());
}
