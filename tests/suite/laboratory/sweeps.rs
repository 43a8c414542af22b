//! Each value of a key.

use crate::support::*;

const COMPARE: &str = "compare --game othello --depth 3 --table 64KiB";

fn summary(flags: &str) -> Vec<serde_json::Value> {
    run(&format!("{COMPARE} --summary --json {flags}"), "").json()
}

#[test]
fn sweeps_give_their_product_on_the_strategies_that_leave_their_keys_open() {
    let strategies = "--strategy pvs:killers=on --strategy minimax --strategy mtdf";
    let swept = summary(&format!("{strategies} --sweep killers=on,off --sweep table=off,loose"));

    let names = [
        "pvs:killers=on,table=off",
        "pvs:killers=on,table=loose",
        "minimax",
        "mtdf:killers=on,table=off",
        "mtdf:killers=on,table=loose",
        "mtdf:killers=off,table=off",
        "mtdf:killers=off,table=loose",
    ];
    let by_hand = summary(&names.map(|name| format!("--strategy {name} ")).concat());
    assert_eq!(swept.len(), names.len());
    for (swept, by_hand) in swept.iter().zip(by_hand) {
        assert_eq!(swept["strategy"], by_hand["strategy"]);
        assert_eq!(swept["ratio"], by_hand["ratio"]);
    }
}

#[test]
fn a_limit_can_be_swept() {
    let rows = summary("--strategy pvs --sweep nodes=100,1k --measure nodes");
    assert!((rows[1]["ratio"].as_f64().unwrap() - 10.0).abs() < 1e-9);

    let rows = summary("--strategy pvs --strategy mcts --sweep simulations=10,20");
    let names: Vec<_> = rows.iter().map(|row| row["strategy"].as_str().unwrap()).collect();
    assert_eq!(names, ["pvs", "mcts:simulations=10", "mcts:simulations=20"]);
}

#[test]
fn the_page_plots_each_sweep() {
    let page = run(
        &format!(
            "{COMPARE} --format html --strategy pvs --sweep stride=1,2,3 --sweep resort=on,off"
        ),
        "",
    )
    .out;

    let plots: Vec<&str> = page.split("<figure>").skip(1).collect();
    let lines: Vec<usize> = plots.iter().map(|plot| plot.matches("<polyline").count()).collect();
    assert_eq!(lines, [2, 3]);
    assert_has(plots[0], "</b> pvs:resort=off</span>");
    assert_has(plots[1], ">resort</text>");
    assert!(!page.contains("NaN"));
}

#[test]
fn a_bad_sweep_is_refused_by_name() {
    let many = (0..40).map(|it| it.to_string()).collect::<Vec<_>>().join(",");
    for (flags, cause) in [
        ("pvs --sweep killer=on,off", "did you mean \"killers\"?"),
        ("pvs --sweep killers", "write KEY=A,B,C"),
        ("pvs --sweep killers=on,on", "has \"on\" twice"),
        ("pvs --sweep killers=on --sweep killers=off", "swept twice"),
        ("pvs:killers=on --sweep killers=on,off", "none is left to sweep"),
        ("pvs --sweep stride=1,99", "from 1 to 8"),
        (&format!("strong --sweep lmr-base={many} --sweep lmr-growth={many}"), "more than 1000"),
    ] {
        assert_has(&run(&format!("{COMPARE} --strategy {flags}"), "").err, cause);
    }
}

const TOURNAMENT: &str = "tournament --game tictactoe --table 64KiB --pairs 20 --random-plies 2";

/// The heights of the dots on a page, which grow downward.
fn dots(page: &str) -> Vec<f64> {
    let heights = page.split("cy=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
    heights.map(|height| height.parse().unwrap()).collect()
}

#[test]
fn a_swept_tournament_is_that_of_the_entrants_written_out() {
    let swept = "--strategy pvs --strategy mcts --sweep simulations=4,64";
    let written = "--strategy pvs --strategy mcts:simulations=4 --strategy mcts:simulations=64";
    let table = |flags| {
        let mut rows = run(&format!("{TOURNAMENT} --json {flags}"), "").untimed();
        rows.iter_mut().for_each(|row| row["command"] = "".into());
        rows
    };
    assert_eq!(table(swept).len(), 3);
    assert_eq!(table(swept), table(written));
}

#[test]
fn a_tournaments_page_plots_elo_against_the_swept_key_and_so_does_its_merged_file() {
    let folder = Folder::new();
    let flags = "--strategy mcts --sweep simulations=1,8,200 --out games.jsonl --report elo.html";
    let rows = folder.run(&format!("{TOURNAMENT} --json {flags}"), "").json();
    folder.run("merge games.jsonl --report merged.html", "");

    let page = folder.read("elo.html");
    assert_has(&page, ">simulations</text>");
    let [first, second, third] = dots(&page)[..] else { panic!("{page}") };
    let elo = |at: usize| rows[at]["elo"].as_f64().unwrap();
    assert!(((first - second) / (first - third) - elo(1) / elo(2)).abs() < 0.01);
    assert!(third < first);
    assert_eq!(dots(&folder.read("merged.html")), dots(&page));
}

#[test]
fn games_with_seats_are_swept_and_plotted_too() {
    for (game, title) in [("nim", "Elo against"), ("morpion", "mean payoff")] {
        let flags = "--strategy mcts --sweep simulations=2,20 --pairs 6 --format html";
        let page = run(&format!("tournament --game {game} --table 64KiB {flags}"), "").out;
        assert_has(&page, title);
        assert_eq!(dots(&page).len(), 2, "{page}");
    }
}

#[test]
fn entrants_that_differ_in_no_one_key_have_no_plot() {
    let flags = "--strategy pvs:depth=1 --strategy mtdf:depth=2 --format html";
    let page = run(&format!("{TOURNAMENT} {flags}"), "").out;
    assert_has(&page, "<table>");
    assert!(!page.contains("<svg"));
}
