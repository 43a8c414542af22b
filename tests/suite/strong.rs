//! The steps of `strong`, and their keys.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use plytree::games::Chess;
use plytree::search::depth_first::SingularExtension;
use plytree::search::toolkit::{Candidate, Continuations, Frame, Search, Step, TableRule};
use plytree::search::{Exact, Listing, Registry, Request, Strategy};
use plytree::{Game, Node, Notation, Spec, Tree};

use crate::support::*;

fn strong() -> Listing {
    Registry::<Chess>::new().list().into_iter().find(|it| it.name == "strong").unwrap()
}

#[test]
fn every_constant_of_strong_changes_its_search_and_takes_its_whole_range() {
    let middlegame = (Tree::new(chess(KIWIPETE)), small().depth(7).nodes(60_000));
    let near_mate = (Tree::new(chess("8/8/8/8/2K5/8/k7/6R1 w")), small().depth(14).nodes(60_000));
    let far_mate = (Tree::new(chess("8/8/8/8/8/k7/6R1/2K4R w")), small().depth(14).nodes(100_000));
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
fn strong_finds_a_quiet_sacrifice_with_any_one_technique_off() {
    let state = chess("kbK5/pp6/1P6/8/8/8/8/R7 w");
    let strong = strong();
    let switches: Vec<_> = strong.keys.iter().filter(|(_, default)| default == "on").collect();
    assert_eq!(switches.len(), 16);
    for (key, _) in switches {
        let report =
            search(&format!("strong:{key}=off"), &Tree::new(state.clone()), &small().depth(16));
        assert_eq!(state.show_line(&report.pv()[..1]), "Ra6", "{key}");
        assert_eq!(report.score.win_in(), Some(3), "{key}");
    }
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

/// Notes whether a reply to the root's move was ever extended.
#[derive(Clone, Default)]
struct ExtendedReply(Arc<AtomicBool>);

impl<G: Game> Step<G> for ExtendedReply {
    fn before_move(&self, _: &Search<G>, frame: &Frame<G>, candidate: &mut Candidate<G>) {
        if frame.node().ply() == 1 && candidate.extension() > 0 {
            self.0.store(true, Ordering::Relaxed);
        }
    }
}

/// Whether the recapture after Qxd5 is extended.
fn recapture_is_singular(fen: &str) -> bool {
    let state = chess(fen);
    let request = small().depth(5).only([state.read_move("Qxd5").unwrap()]);
    let mut keys: Spec = "any:singular-depth=3,singular-per-ply=50".parse().unwrap();
    let singular = SingularExtension::new().configured(&mut keys).unwrap();
    let extended = ExtendedReply::default();

    let mut strategy = Exact::pvs().table(TableRule::Loose).with(singular).with(extended.clone());
    strategy.search(&Tree::new(state), &request).unwrap();

    extended.0.load(Ordering::Relaxed)
}

#[test]
fn the_only_recapture_of_a_queen_is_singular_and_one_of_two_is_not() {
    assert!(recapture_is_singular("4k3/8/2p5/3q4/8/8/3Q4/4K3 w"));
    assert!(!recapture_is_singular("4k3/8/2p1p3/3q4/8/8/3Q4/4K3 w"));
}

#[test]
fn continuations_score_a_move_once_for_each_of_the_last_two_that_match() {
    let tree = Tree::new(Chess::default());
    let root = tree.root();
    let after = |line: [&str; 2], act: &dyn Fn(&Node<Chess>)| {
        let first = root.child(root.state().read_move(line[0]).unwrap()).unwrap();
        let second = first.child(first.state().read_move(line[1]).unwrap()).unwrap();
        act(&second);
    };
    let knight = tree.state().read_move("Nf3").unwrap();
    let continuations = Continuations::new();

    after(["e4", "e5"], &|node| continuations.add(node, knight, 300));

    let scores = [(["e4", "e5"], 600), (["e4", "c5"], 300), (["d4", "e5"], 300), (["d4", "c5"], 0)];
    for (line, score) in scores {
        after(line, &|node| assert_eq!(continuations.get(node, knight), score, "{line:?}"));
    }
}
