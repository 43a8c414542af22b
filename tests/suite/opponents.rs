//! What a game's own program needs of an opponent: a search in the background, and levels of skill.

use std::collections::HashSet;
use std::sync::mpsc::{Sender, channel};

use plytree::games::{Catalogue, Chess, ConnectFour, Graph, TicTacToe};
use plytree::player::Background;
use plytree::search::{Control, Exact, Run, Stop, Strategy};
use plytree::{Notation, Tree};

use crate::support::*;

/// Searches until it is stopped, and then says so.
struct Endless(Sender<()>);

impl Strategy<Chess> for Endless {
    fn traverse(&mut self, run: &Run<Chess>) -> plytree::Result<()> {
        while !run.stopped() {
            run.check_time();
        }
        self.0.send(()).unwrap();
        Ok(())
    }
}

#[test]
fn a_background_search_stops_when_dropped_and_leaves_its_callers_control_alone() {
    let (sender, stopped) = channel();
    let control = Control::new();
    let request = small().control(control.clone());
    let tree = Tree::new(Chess::default());
    let search = Background::start(Box::new(Endless(sender)), &tree, &request).unwrap();
    assert!(!search.is_finished() && stopped.try_recv().is_err());

    drop(search);

    stopped.recv().unwrap();
    assert!(!control.is_cancelled());
}

#[test]
fn a_background_search_reports_as_it_goes_and_obeys_its_callers_control() {
    let control = Control::new();
    let request = small().control(control.clone());
    let tree = Tree::new(Chess::default());
    let search = Background::start(Box::new(Exact::pvs()), &tree, &request).unwrap();

    while search.latest().is_none_or(|report| report.depth.0 < 3) {
        std::thread::yield_now();
    }
    control.cancel();

    let report = search.wait().unwrap();
    assert_eq!(report.stop, Stop::Cancelled);
    assert!(report.depth.0 >= 3);
}

fn choices<G: plytree::Heuristics + Notation>(spec: &str, tree: &Tree<G>) -> Vec<String> {
    let choice = |seed| search(spec, tree, &small().seed(seed)).best().unwrap();
    (0..200).map(|seed| tree.state().write_move(choice(seed))).collect()
}

#[test]
fn a_lower_level_gives_more_away_and_a_seed_repeats_it() {
    let graph = r#"{ "root": "a", "nodes": {
        "a": { "moves": { "best": "b", "fair": "c", "poor": "d" } },
        "b": { "fitness": 9, "to_move": 1, "moves": { "on": "e" } },
        "c": { "fitness": 8, "to_move": 1, "moves": { "on": "e" } },
        "d": { "fitness": 1, "to_move": 1, "moves": { "on": "e" } },
        "e": { "payoff": 0 } } }"#;
    let tree = Tree::new(graph.parse::<Graph>().unwrap());
    let count = |level: u8, mv: &str| {
        choices(&format!("pvs:depth=1,skill={level}"), &tree).iter().filter(|it| *it == mv).count()
    };

    // At level 1 the odds are 1, e^(-1/8) and e^(-1), so 200 draws have about 89, 78 and 33.
    assert!((70..108).contains(&count(1, "best")) && (18..48).contains(&count(1, "poor")));
    assert!(count(1, "best") < count(6, "best") && count(6, "poor") <= 3);
    assert_eq!(count(10, "best"), 200);
    assert_eq!(choices("pvs:depth=1,skill=1", &tree), choices("pvs:depth=1,skill=1", &tree));
}

#[test]
fn no_level_passes_up_a_win_or_walks_into_a_loss_that_it_has_found() {
    let after = |line| Tree::new(TicTacToe::default()).play_line(line).unwrap();
    for (line, only) in [("a1 a2 b1 b2", "c1"), ("a1 b2 b1", "c1")] {
        assert_eq!(
            HashSet::from_iter(choices("pvs:skill=2", &after(line))),
            HashSet::from([only.to_owned()])
        );
    }
}

#[test]
fn with_seats_no_level_gives_away_a_result_that_it_has_found() {
    let solved = "players 3\n a 1: good=(5, 1, 1) fair=(4, 9, 0) poor=(3, 0, 9)";
    let won = "players 3\n a 1: good=(9, 0, 0) fair=b poor=c\n b 2: c\n c 3: (0, 9, 0)";
    for (graph, search) in [(solved, "maxn"), (won, "maxn"), (solved, "paranoid"), (won, "brs")] {
        let tree = Tree::new(graph.parse::<Graph>().unwrap());

        let chosen = HashSet::from_iter(choices(&format!("{search}:depth=1,skill=1"), &tree));

        assert_eq!(chosen, HashSet::from(["good".to_owned()]), "{search}: {graph}");
    }
}

#[test]
fn every_strategy_takes_a_level_and_keeps_to_its_nodes() {
    let (game, registry) = Catalogue::shipped().start("connect4").unwrap();
    for name in strategies() {
        let contender =
            registry.contender(&format!("{name}:skill=3"), &Tree::new(game.clone())).unwrap();
        let report = contender.strategy().search(contender.tree(), &small()).unwrap();
        assert!(report.nodes <= 540 && report.best().is_some(), "{name}");
        assert_eq!(report.score, report.lines[0].score, "{name}");
    }
    let refusal = plytree::search::Registry::new()
        .contender("pvs:skill=11", &Tree::new(ConnectFour::default()));
    assert_eq!(message(refusal), "pvs: skill is a whole number from 1 to 10");
}
