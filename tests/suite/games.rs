//! The small games against published values, and the conformance check.

use std::collections::HashSet;

use plytree::fitness::{Caching, Value, WeightedMean};
use plytree::games::{
    Breakthrough, Chess, ConnectFour, Graph, Hex, Kalah, Othello, Pig, TicTacToe, Uniform,
};
use plytree::lab::check_game;
use plytree::rules::View;
use plytree::search::{Request, solve};
use plytree::{Game, Hash, Heuristics, MoveList, Notation, Outcome, Retention, Side, Tree};

use crate::support::*;

fn assert_counts<G: Heuristics>(game: G, counts: &[u64]) {
    let walk = Tree::new(game).walk();
    let found: Vec<_> = (1..=counts.len() as u32).map(|plies| walk.count_lines(plies)).collect();
    assert_eq!(found, counts);
}

#[test]
fn lines_are_as_many_as_published() {
    assert_counts(
        TicTacToe::default(),
        &[9, 72, 504, 3024, 15_120, 54_720, 148_176, 200_448, 127_872],
    );
    assert_counts(ConnectFour::default(), &[7, 49, 343, 2401, 16_807, 117_649, 823_536, 5_673_234]);
    assert_counts(Othello::default(), &[4, 12, 56, 244, 1396, 8200, 55_092, 390_216, 3_005_288]);
    assert_counts(Kalah::default(), &[6, 35, 185, 942, 4690, 23_233, 114_430, 563_055, 2_763_490]);
}

#[test]
fn hex_and_breakthrough_have_the_known_counts() {
    let hex = [9, 72, 504, 3024, 15_120, 54_720, 146_880, 207_360, 120_960];
    assert_counts(Hex::new(3).unwrap(), &hex);
    assert_counts(Breakthrough::new(6, 6).unwrap(), &[16, 256, 4308, 71_478, 1_248_290]);
    assert_counts(Breakthrough::default(), &[22, 484, 11_132, 256_036]);
}

#[test]
fn hex_has_the_known_winning_openings() {
    for (size, expected) in [(2, "b1 a2"), (3, "c1 a2 b2 c2 a3"), (4, "d1 c2 b3 a4")] {
        let game = Hex::new(size).unwrap();
        let mut winners = Vec::new();
        for &mv in game.legal_moves().iter() {
            let solution = solve(&Tree::new(game.after(mv)), &small()).unwrap();
            if solution.outcome == Some(Outcome::win(Side::First)) {
                winners.push(game.write_move(mv));
            }
        }
        assert_eq!(winners.join(" "), expected);
    }
}

#[test]
fn hex_and_breakthrough_conform_on_their_smallest_and_largest_boards() {
    for size in [1, 2, 8, 11] {
        check_game(&Hex::new(size).unwrap(), 3).unwrap();
    }
    for (width, height) in [(2, 4), (8, 8), (16, 4), (2, 32)] {
        check_game(&Breakthrough::new(width, height).unwrap(), 3).unwrap();
    }
    assert_has(&message(Hex::new(12)), "1 to 11");
    assert_has(&message(Breakthrough::new(200, 200)), "64 squares at most");
}

#[test]
fn a_move_of_breakthrough_may_have_a_mark_between_its_squares() {
    let game = Breakthrough::new(4, 4).unwrap();
    let line = game.read_line("A2xB3 d3-c2").unwrap();
    assert_eq!(game.write_line(&line), ["a2b3", "d3c2"]);
    assert_has(&message(game.read_move("a2a3")), "is not a legal move");
}

#[test]
fn positions_and_games_are_as_many_as_published() {
    let mut positions = HashSet::new();
    let mut wins = [0; 2];
    let mut draws = 0;
    let nodes = Tree::new(TicTacToe::default()).walk().fold(|node, below: Vec<u32>| {
        positions.insert(node.hash());
        if let Some(outcome) = node.outcome() {
            match outcome.winner() {
                Some(side) => wins[side.index()] += 1,
                None => draws += 1,
            }
        }
        1 + below.iter().sum::<u32>()
    });
    assert_eq!(nodes, 549_946);
    assert_eq!(positions.len(), 5478);
    assert_eq!(wins, [131_184, 77_904]);
    assert_eq!(draws, 46_080);

    let mut by_ply = vec![HashSet::new(); 8];
    let tree = Tree::new(ConnectFour::default()).with_retention(Retention::Never);
    tree.walk().to_depth(7).fold(|node, _| {
        by_ply[node.ply() as usize].insert(node.hash());
    });
    let counts: Vec<_> = by_ply.iter().map(HashSet::len).collect();
    assert_eq!(counts, [1, 7, 49, 238, 1120, 4263, 16_422, 54_859]);
}

#[test]
fn small_boards_have_tromps_values() {
    let second = Outcome::win(Side::Second);
    for (width, height, outcome) in [
        (4, 4, Outcome::DRAW),
        (5, 4, Outcome::DRAW),
        (4, 5, Outcome::DRAW),
        (5, 5, Outcome::DRAW),
        (6, 4, second),
    ] {
        let tree = Tree::new(ConnectFour::new(width, height).unwrap());
        let solution = solve(&tree, &Request::new()).unwrap();
        assert_eq!(solution.outcome, Some(outcome), "{width}x{height}");
    }
}

#[test]
fn the_solver_sees_a_win_in_one_and_a_finished_game() {
    let tree = Tree::new(ConnectFour::default()).play_line("121212").unwrap();
    let solution = solve(&tree, &small()).unwrap();
    assert_eq!(solution.outcome, Some(Outcome::win(Side::First)));
    assert_eq!(solution.plies, Some(1));
    assert_eq!(solution.best, Some(0));

    let over = solve(&tree.play(0).unwrap(), &small()).unwrap();
    assert_eq!(over.outcome, solution.outcome);
    assert_eq!(over.plies, Some(0));
    assert_eq!(over.best, None);

    let stopped = solve(&Tree::new(ConnectFour::default()), &small().nodes(1000)).unwrap();
    assert_eq!(stopped.outcome, None);
}

#[test]
fn a_stopped_solver_claims_no_loss_of_a_drawn_game() {
    for nodes in (0..2000).step_by(50) {
        let report = search("solver", &Tree::new(TicTacToe::default()), &small().nodes(nodes));
        assert_eq!(report.score.win_in(), None);
    }
}

#[test]
fn extra_turns_and_forced_passes_have_their_brute_force_values() {
    for (name, expected) in expected("games") {
        let tree = Tree::new(Graph::load(case(&name)).unwrap());
        let solution = solve(&tree, &small()).unwrap();
        let lead = expected["value"].as_i64().unwrap() as i32;
        assert_eq!(solution.outcome, Some(Outcome::by_lead(lead)));
        assert_eq!(tree.state().write_move(solution.best.unwrap()), expected["best_moves"][0]);
    }
}

#[test]
fn the_tree_of_ratios_is_worth_seven_eighths() {
    let log = |ratio: f64| (1000.0 * ratio.ln()).round() as i32;
    let [a, b, c, d] = [7.0 / 4.0, 7.0 / 8.0, 16.0 / 11.0, 5.0 / 11.0].map(log);
    let graph: Graph =
        format!("top max: one two\none min: {a} {b}\ntwo min: {c} {d}").parse().unwrap();
    for spec in EXACT {
        let report = search(spec, &Tree::new(graph.clone()), &small().depth(2));
        assert_eq!(report.best(), Some(0));
        assert_eq!(report.score.margin(), Some(b));
    }
}

#[test]
fn a_bad_graph_names_its_line_and_cause() {
    for (text, cause) in [
        (
            "a max: b\nb min: c",
            "line 2: node \"b\": the move \"c\" leads to \"c\", which is not defined",
        ),
        ("a max: 1\na min: 2", "defined twice"),
        ("a max: 1,000 200", "\"1,000\" could be one number or several"),
        ("a chance: 9*1,000 2*3", "could be one number or several"),
        ("a max: 1,000", "could be one number or several"),
        ("a max: 1,500, x=2,500", "could be one number or several"),
        ("a max: 1,5 2", "could be one number or several"),
        ("a max: b#1", "\"b\" is not defined, with or without what follows its #"),
        ("1 max: 2 3\n2 min: 4", "a name that is no number"),
        ("a max:", "it has no moves"),
        ("a max: x=1 x=2", "the move \"x\" is given twice"),
        (
            "{\"root\": \"a\", \"nodes\": {\n\"a\": {\"payof\": 1}}}",
            "line 2: node \"a\": unknown field",
        ),
        ("a most: 1", "unknown kind of node"),
        ("a max: 0.5", "whole number"),
        ("a chance: 1*0 2*1", "odds of 1 or more"),
        ("plytree-graph 3\na max: 1", "version 3"),
        (r#"{"root": "x", "nodes": {"a": {"payoff": 1}}}"#, "root \"x\""),
        (r#"{"root": "a", "nodes": {"a": {"payoff": 1}, "a": {"payoff": 2}}}"#, "defined twice"),
    ] {
        assert_has(&message(text.parse::<Graph>()), cause);
    }
}

#[test]
fn every_shipped_game_conforms() -> plytree::Result<()> {
    check_game(&TicTacToe::default(), 200)?;
    for (width, height) in [(7, 6), (8, 7), (4, 15), (9, 6), (1, 1)] {
        check_game(&ConnectFour::new(width, height)?, 40)?;
    }
    check_game(&Othello::default(), 40)?;
    check_game(&Kalah::default(), 40)?;
    check_game(&Kalah::new(9, 14)?, 10)?;
    check_game(&Pig::new(30)?, 40)?;
    check_game(&Uniform::new(12, 9, -0.5, 3)?, 40)?;
    check_game(&Graph::load(case("forced_pass.json"))?, 40)?;
    for seed in 0..20 {
        check_game(&Graph::random(seed), 10)?;
    }
    check_game(&Chess::default(), 10)?;
    check_game(&chess("qrk1r3/p5Pp/8/8/8/8/P5pP/QRK1R3 w EBeb"), 10)
}

/// Nim from six sticks, with one deliberate fault.
#[derive(Clone)]
struct Broken {
    sticks: u8,
    turn: Side,
    last_take: u8,
    fault: &'static str,
}

impl Game for Broken {
    type Move = u8;
    const ALTERNATES: bool = true;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, moves: &mut MoveList<u8>) {
        moves.extend(1..=self.sticks.min(2));
    }

    fn play(&mut self, take: u8) {
        let keeps_the_turn = self.fault == "turn" && self.sticks == 4;
        if !keeps_the_turn {
            self.turn = !self.turn;
        }
        self.sticks -= take;
        self.last_take = take;
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.sticks == 0 && self.fault != "outcome").then(|| Outcome::win(!self.turn))
    }

    fn hash(&self) -> Hash {
        let turn = if self.fault == "hash" { 0 } else { self.turn as u64 };
        Hash(2 * u64::from(self.sticks) + turn)
    }

    fn plies_left(&self) -> Option<u32> {
        let sticks = u32::from(self.sticks);
        if self.fault == "hint" { Some(sticks / 2) } else { Some(sticks) }
    }
}

impl Heuristics for Broken {
    fn criteria(&self) -> WeightedMean<Self> {
        let unit = if self.fault == "unit" { "stciks" } else { "sticks" };
        let caching = if self.fault == "caching" { Caching::OnRequest } else { Caching::Never };
        WeightedMean::new()
            .with("sticks", 1.0, |_: &Self| Value::ZERO)
            .with("greed", 0.0, |state: &Self| Value::ratio(state.last_take.into(), 2))
            .with_unit(unit, Value::ONE)
            .with_caching(caching)
    }
}

impl Notation for Broken {
    fn name(&self) -> String {
        "broken".into()
    }

    fn write_move(&self, take: u8) -> String {
        if self.fault == "notation" && self.sticks == 3 { "x".into() } else { take.to_string() }
    }

    fn draw(&self, _: &View<u8>) -> String {
        self.sticks.to_string()
    }
}

#[test]
fn the_check_finds_the_shortest_line_to_each_kind_of_fault() {
    let check =
        |fault| check_game(&Broken { sticks: 6, turn: Side::First, last_take: 0, fault }, 50);
    assert_eq!(check("none"), Ok(()));
    assert_has(&message(check("turn")), "after 2: the move 1: the turn stays");
    assert_has(&message(check("outcome")), "after 2 2 2: there is no move and no outcome");
    assert_has(&message(check("hash")), "the hash is that of a different position");
    assert_has(&message(check("hint")), "after 1: the move 1: plies_left");
    assert_has(&message(check("unit")), "did you mean \"sticks\"?");
    assert_has(&message(check("caching")), "the criterion greed depends on something");
    assert_has(&message(check("notation")), "the move x: its notation");
}

#[test]
fn othello_transcripts_are_read_as_they_are_published() {
    let lines = |text: &str| -> plytree::Result<u64> {
        let tree = Tree::new(Othello::default()).play_line(text)?;
        Ok(tree.walk().count_lines(2))
    };
    for text in ["F5D6C3", "f5d6c3", "1. f5 d6 2. c3", "1.f5,2.d6,3.c3"] {
        assert_eq!(lines(text), Ok(24), "{text}");
    }
    for pass in ["", "pass", "PA", "--"] {
        assert_eq!(lines(&format!("d3 c3 e6 d2 d1 e1 b2 c1 {pass} d6")), Ok(53), "{pass}");
        assert_eq!(lines(&format!("D3C3E6D2D1E1B2C1{pass}D6")), Ok(53), "{pass}");
    }
    assert_has(&message(lines("f5d6a1")), "move 3: \"a1\" is not a legal move");
    assert_has(&message(lines("f5 pa")), "move 2");
    assert_has(&message(lines("f55")), "\"f55\"");
}

#[test]
fn othellos_empty_squares_go_to_the_winner() {
    let wipeout = Tree::new(Othello::default()).play_line("e6 f4 e3 f6 g5 d6 e7 f5 c5").unwrap();
    assert_eq!(wipeout.outcome(), Some(Outcome::win_by(Side::First, 64)));
}

#[test]
fn a_graph_is_read_as_it_was_meant() {
    for (text, moves, margin) in [
        ("a max: 100,200,300", "100 200 300", 300),
        ("a max: 1, 200, 3", "1 200 3", 200),
        ("a max: 1, 2,3", "1 2 3", 3),
        ("a max: 1 1 x=1 1", "1 1/2 x 1/4", 1),
        ("a min: −3 +4", "−3 +4", 3),
        ("a max: 1 2# three\n# four", "1 2", 2),
        ("a max: b#1 b#2 # b#3\nb#1 min: 4\nb#2 min: 6", "b#1 b#2", 6),
        ("PLYTREE-GRAPH 1\na MAX: Qh7#=9 b#note\nb min: 2", "Qh7# b", 9),
    ] {
        let graph: Graph = text.parse().unwrap();
        let names: Vec<_> = graph.legal_moves().iter().map(|&mv| graph.write_move(mv)).collect();
        assert_eq!(names.join(" "), moves);
        let solution = solve(&Tree::new(graph), &small()).unwrap();
        assert_eq!(solution.outcome.unwrap().margin(), margin);
    }
}

#[test]
fn the_nodes_that_a_graphs_root_cannot_reach_are_named() {
    let output = run(&format!("solve --game file:{}", case("graph_root_last.txt").display()), "");
    assert_has(&output.err, "the root is \"b\", which leaves unreachable \"c\", \"a\":");
}

#[test]
fn a_rollout_of_hex_draws_the_move_that_its_list_would_give() {
    for seed in 0..20 {
        let mut state = Hex::new(11).unwrap();
        let [mut own, mut listing] = [seed, seed].map(plytree::rules::Rng::new);
        loop {
            let moves = state.legal_moves();
            let expected = moves.get(listing.below(moves.len() as u64) as usize).copied();

            assert_eq!(state.random_move(&mut own), expected);

            let Some(mv) = expected else { break };
            state.play(mv);
        }
    }
}
