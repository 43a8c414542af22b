//! Proof-number search shares transpositions, and no repetition, horizon or clock makes that false.

use plytree::games::Graph;
use plytree::rules::Rng;
use plytree::search::{ProofNumber, Request, Stop, Strategy};
use plytree::{Game, Hash, Heuristics, MoveList, Notation, Outcome, Side, Tree, Zobrist};

use super::*;
use crate::support::*;

#[test]
fn hex_four_by_four_is_won_by_its_known_first_moves() {
    let tree = Tree::new(hex(4));
    let report = search("proof", &tree, &Request::new().lines(5).nodes(2_000_000));
    assert_eq!(report.stop, Stop::Solved);
    let mut wins: Vec<String> =
        report.lines[..4].iter().map(|line| tree.state().write_move(line.moves[0])).collect();
    wins.sort();
    assert_eq!(wins, ["a4", "b3", "c2", "d1"]);
    assert!(report.lines[3].score.win_in() > Some(0));
    assert!(report.lines[4].score.win_in().unwrap() < 0);
}

#[test]
fn a_position_is_proved_once_however_many_paths_lead_to_it() {
    // 2⁴⁰ paths, each of which may also step back.
    let rung = |at: u32| {
        let next = at + 1;
        format!("n{at} min: a{at} b{at}\na{at} max: n{at} n{next}\nb{at} max: n{at} n{next}\n")
    };
    let tree = Tree::new(graph(&((0..40).map(rung).collect::<String>() + "n40 min: 1")));
    let shared = search("proof", &tree, &small().nodes(50_000));
    assert_eq!(shared.stop, Stop::Solved);
    assert_eq!(shared.score.win_in(), Some(-81));
    assert!(shared.table_hits > 0);
    assert_ne!(
        search("proof:transpositions=off", &tree, &small().nodes(50_000)).stop,
        Stop::Solved
    );
}

/// Nodes that lead anywhere, with few ways out.
fn thicket(seed: u64) -> Graph {
    const NODES: u64 = 14;
    let mut rng = Rng::new(seed);
    let mut text = String::new();
    for at in 0..NODES {
        text += &format!("n{at} {}:", ["max", "min"][rng.below(2) as usize]);
        for name in &["x", "y", "z"][..2 + rng.below(2) as usize] {
            text += &match rng.below(5) {
                0 => format!(" {name}={}", rng.below(5) as i32 - 2),
                _ => format!(" {name}=n{}", rng.below(NODES)),
            };
        }
        text.push('\n');
    }
    graph(&text)
}

#[test]
fn proofs_among_cycles_are_the_tablebases_with_a_table_of_any_size() {
    let mut solved = 0;
    for seed in 0..1500 {
        let game = thicket(seed);
        let table = table_of(&game);
        let due = table.probe(&game).unwrap();
        for bytes in [2 << 10, 1 << 16] {
            let report = search("proof", &Tree::new(game.clone()), &small().table(bytes));
            if report.stop == Stop::Solved {
                assert_eq!(f64::from(report.margin().unwrap_or(0)), due.value, "seed {seed}");
                let after = table.probe(&game.after(report.best().unwrap())).unwrap();
                assert_eq!(after.outcome, due.outcome, "seed {seed}");
                solved += 1;
            }
        }
    }
    assert!(solved > 2900, "{solved}");
}

#[test]
fn a_win_is_proved_exactly_when_it_lies_within_the_depth() {
    let mut wins = 0;
    for seed in 0..600 {
        let game = thicket(seed);
        for depth in 1..8 {
            let tree = Tree::new(game.clone());
            let due = search("alphabeta:table=off", &tree, &small().depth(depth)).score;
            let spec = if game.widest_margin() > 0 { "proof:margin=off" } else { "proof" };
            let found = search(spec, &tree, &small().depth(depth)).score;
            let sign = |score: plytree::Score| score.win_in().map(i32::signum);
            assert_eq!(sign(found), sign(due), "seed {seed}, depth {depth}");
            assert!(found.win_in().is_none_or(|plies| plies.abs() <= depth.into()));
            wins += usize::from(due.is_proven());
        }
    }
    assert!(wins > 500, "{wins}");
}

#[test]
fn a_mate_is_proved_only_if_it_beats_the_move_clock() {
    let ending = "k7/8/8/2K5/8/8/8/7R w";
    let plies = entry_of(&chess(ending)).plies.unwrap();
    for (clock, is_won) in [(100 - plies, true), (101 - plies, false)] {
        let tree = Tree::new(chess(&format!("{ending} - - {clock} 80")));
        let report = search("proof", &tree, &Request::new().nodes(1_000_000));
        assert_eq!(report.stop, Stop::Solved);
        assert_eq!(report.score.is_proven(), is_won, "{report:?}");
    }
}

#[test]
fn a_proof_is_shared_only_where_its_longest_line_fits() {
    // From `x` the narrow win takes one ply, and the wide one three. By `far` that is one too many.
    let text = "a min: near=x far=b\nb min: x\nx min: 1 c\nc min: d\nd min: 5";
    let tree = Tree::new(graph(text));
    assert!(search("proof", &tree, &small().depth(5)).score.is_proven());
    assert!(!search("proof", &tree, &small().depth(4)).score.is_proven());
}

/// A graph that is hashed as the manual's games are, by small numbers under the first seed.
#[derive(Clone)]
struct Numbered(Graph);

impl Game for Numbered {
    type Move = u32;

    fn turn(&self) -> Side {
        self.0.turn()
    }

    fn moves(&self, moves: &mut MoveList<u32>) {
        self.0.moves(moves);
    }

    fn play(&mut self, mv: u32) {
        self.0.play(mv);
    }

    fn outcome(&self) -> Option<Outcome> {
        self.0.outcome()
    }

    fn hash(&self) -> Hash {
        let number = self.0.compact_key().unwrap() as u32;
        Zobrist::new(0).key(number.into())
    }
}

impl Heuristics for Numbered {}

#[test]
fn what_is_learned_of_one_goal_never_answers_another() {
    for seed in (0..300).map(|half| 2 * half) {
        let game = Graph::random(seed);
        let report = ProofNumber::new()
            .search(&Tree::new(Numbered(game.clone())), &small().nodes(100_000))
            .unwrap();
        assert_eq!(report.stop, Stop::Solved, "seed {seed}");
        assert_eq!(f64::from(report.margin().unwrap_or(0)), entry_of(&game).value, "seed {seed}");
    }
}
