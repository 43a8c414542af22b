//! Limits and weights of an entrant's own.

use plytree::games::Othello;
use plytree::search::{Exact, Registry};
use plytree::{Tree, search::Stop};

use crate::support::*;

#[test]
fn a_strategys_own_limits_replace_the_requests() {
    let tree = Tree::new(Othello::default());
    let request = small().nodes(50).depth(1);

    assert_eq!(search("pvs:nodes=2k", &tree, &request).nodes, 2000);
    assert_eq!(search("pvs:depth=4", &tree, &request).pv().len(), 4);
    assert_eq!(search("mcts:simulations=300", &tree, &request).simulations, 300);
    assert_eq!(search("pvs:time=1ms", &tree, &request).stop, Stop::Time);
}

#[test]
fn a_key_that_a_strategy_reads_is_no_limit() {
    let registry = Registry::new().with("mine", "", |spec| {
        assert_eq!(spec.number("depth", 5, 0..=9)?, 5);
        Ok(Exact::pvs())
    });
    let mine = registry.contender("mine:depth=5", &Tree::new(Othello::default())).unwrap();
    assert_eq!(mine.strategy().search(mine.tree(), &small().depth(2)).unwrap().pv().len(), 2);
}

#[test]
fn odds_give_the_games_of_those_limits() {
    let result = |flags: &str| {
        run(&format!("match --game othello --table 64KiB --pairs 4 --json {flags}"), "").untimed()
    };

    let common = result("--strategy pvs:depth=3 --strategy mcts --nodes 200");

    assert_eq!(common[0]["distinct"], 4);
    assert_eq!(result("--strategy pvs --strategy mcts:nodes=200 --depth 3"), common);
    // Neither is on the clock, or both would lose on time.
    assert_eq!(result("--strategy pvs:depth=3 --strategy mcts:nodes=200 --tc 0.000001"), common);
}

#[cfg(unix)]
#[test]
fn an_outside_engine_is_told_its_own_limit_and_no_clock() {
    let folder = Folder::new();
    let cases = "uci) echo uciok;; isready) echo readyok;; quit) exit;; go) echo $rest >told; echo bestmove 1;;";
    folder.write("engine.sh", format!("while read word rest; do case $word in {cases} esac; done"));

    folder.run("match --game uniform --pairs 1 --tc 60 --strategy random --strategy uci:cmd=sh,args=engine.sh,nodes=2k", "");

    assert_eq!(folder.read("told"), "nodes 2000\n");
}

#[test]
fn a_weights_key_changes_that_weight_alone() {
    let weights = |flags: &str| {
        let criteria =
            run(&format!("eval --game othello --json {flags}"), "").json()[0]["criteria"].take();
        ["discs", "corners", "mobility"]
            .map(|name| criteria[name]["weight"].as_f64().unwrap_or(0.0))
    };
    let [discs, _, mobility] = weights("");

    assert_eq!(weights("--strategy pvs:weight.corners=0.125"), [discs, 0.125, mobility]);
    assert_eq!(
        weights("--strategy pvs:weight.corners=3 --weights discs=2,corners=9"),
        [2.0, 3.0, 0.0]
    );
}

#[test]
fn exact_strategies_under_other_weights_need_not_agree() {
    let output = run(
        "compare --game othello --retain all --strategy pvs --strategy pvs:weight.mobility=0 --json",
        "",
    );
    assert_eq!(output.status, 0, "{}", output.err);
    assert!(output.searches().iter().all(|row| row["warm"] == false));
}

#[test]
fn bad_odds_and_weights_are_refused_by_name() {
    for (spec, cause) in [
        ("pvs:nodes=many", "pvs: nodes: cannot read \"many\""),
        ("pvs:depth=300", "up to 255"),
        ("pvs:simulations=10", "pvs makes no simulations"),
        ("uci:cmd=x,simulations=10", "no limit on simulations"),
        ("pvs:weight.materiel=1", "did you mean \"weight.material\"?"),
        ("pvs:weight.material=-1", "from 0 to"),
        ("pvs:fitness=material,weight.material=0", "every weight is zero"),
        ("strong:weight.material=1", "network has no weights"),
    ] {
        assert_has(&run(&format!("match --strategy random --strategy {spec}"), "").err, cause);
    }
}
