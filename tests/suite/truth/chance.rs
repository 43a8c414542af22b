//! Expected values, where dice and cycles meet.

use plytree::games::{Graph, Pig};
use plytree::rules::Rng;
use plytree::tablebase::Builder;
use plytree::{Game, Notation, Tree};

use super::*;
use crate::support::*;

#[test]
fn pig_has_its_known_chances() {
    for (goal, chance) in [(2, 6.0 / 7.0), (10, 0.709424323), (20, 0.615558550), (50, 0.546150844)]
    {
        let entry = entry_of(&Pig::new(goal).unwrap());
        assert!(((1.0 + entry.value) / 2.0 - chance).abs() < 1e-9, "to {goal}: {entry:?}");
        assert_eq!(entry.outcome, None);
    }
}

#[test]
fn a_value_is_within_its_tolerance_however_slowly_it_settles() {
    // Each round changes the value by less than the tolerance, and yet it comes to 8.
    let tree = Tree::new(graph("a chance: b*9999 8*1\nb max: a -8"));
    let table = Builder::new().tolerance(0.01).build(&tree).unwrap();
    assert!((table.probe(tree.state()).unwrap().value - 8.0).abs() <= 0.01);
    assert_has(&message(Builder::new().tolerance(0.0).build(&tree)), "between 0 and 1");
    assert_has(&message(Builder::new().tolerance(1e-30).build(&tree)), "a greater tolerance");
}

#[test]
fn a_cycle_does_not_keep_a_first_guess_alive() {
    // The gamble looks good until its second branch is known. At best it is worth 0, as waiting is.
    let game = graph("a max: a gamble\ngamble chance: 4 b\nb min: a c\nc min: -4");
    assert!(entry_of(&game).value.abs() < 1e-9);
}

#[test]
fn perfect_play_leaves_a_cycle_that_keeps_its_value() {
    let game = graph("a max: wait=a toss=b\nb chance: 1 3");
    let moves = table_of(&game).moves(&game).unwrap();
    assert_eq!(game.write_move(moves[0].0), "toss");
    assert!((moves[1].1.value - 2.0).abs() < 1e-9);
}

const NODES: usize = 6;

/// A graph in which each node has two ways on. Those from `NODES` up are payoffs.
struct Maze {
    kinds: [&'static str; NODES],
    ways: [[usize; 2]; NODES],
}

const PAYOFFS: [f64; 3] = [-3.0, 1.0, 2.0];

impl Maze {
    fn random(seed: u64) -> Self {
        let mut rng = Rng::new(seed);
        let mut kinds = [(); NODES].map(|()| ["max", "min", "chance"][rng.below(3) as usize]);
        kinds[1] = "chance";
        let ways =
            kinds.map(|_| [(); 2].map(|()| rng.below((NODES + PAYOFFS.len()) as u64) as usize));
        Self { kinds, ways }
    }

    fn game(&self) -> Graph {
        let name =
            |to: usize| if to < NODES { format!("n{to}") } else { PAYOFFS[to - NODES].to_string() };
        let line = |at: usize| {
            let [x, y] = self.ways[at].map(name);
            format!("n{at} {}: x={x} y={y}\n", self.kinds[at])
        };
        graph(&(0..NODES).map(line).collect::<String>())
    }

    /// Every way in which one side could choose, a bit for each node.
    fn plans(&self, kind: &str) -> impl Iterator<Item = usize> {
        let own: usize = (0..NODES).filter(|&at| self.kinds[at] == kind).map(|at| 1 << at).sum();
        (0..1 << NODES).filter(move |plan| plan & !own == 0)
    }

    /// The mean payoff from the first node, once both sides' choices are fixed.
    fn payoff(&self, plan: usize) -> f64 {
        let mut values = [[0.0; NODES].as_slice(), &PAYOFFS].concat();
        for _ in 0..2000 {
            for at in 0..NODES {
                let [x, y] = self.ways[at].map(|to| values[to]);
                let is_chance = self.kinds[at] == "chance";
                values[at] = if is_chance { (x + y) / 2.0 } else { [x, y][plan >> at & 1] };
            }
        }
        values[0]
    }

    /// What Max is sure of by a plan.
    fn worth(&self, plan: usize) -> f64 {
        self.plans("min").map(|reply| self.payoff(plan | reply)).fold(f64::MAX, f64::min)
    }
}

#[test]
fn values_and_best_moves_are_those_of_the_best_of_all_plans() {
    for seed in 0..300 {
        let maze = Maze::random(seed);
        let due = maze.plans("max").map(|plan| maze.worth(plan)).fold(f64::MIN, f64::max);
        let game = maze.game();
        let table = table_of(&game);
        let sign = if game.turn() == plytree::Side::First { 1.0 } else { -1.0 };
        assert!((sign * table.probe(&game).unwrap().value - due).abs() < 1e-8, "seed {seed}");

        let mut plan = 0;
        for at in (0..NODES).filter(|&at| maze.kinds[at] == "max") {
            let moves = table.moves(&game.read_position(&format!("n{at}")).unwrap());
            plan |= moves.map_or(0, |moves| moves[0].0 as usize) << at;
        }
        assert!((maze.worth(plan) - due).abs() < 1e-8, "seed {seed}");
    }
}

#[test]
fn a_gambler_is_ruined_in_proportion_to_the_way_left() {
    // Each step is up or down by a fair coin, from 15 of 60.
    let name = |at: usize| match at {
        0 => "-1".to_owned(),
        60 => "1".to_owned(),
        _ => format!("n{at}"),
    };
    let step = |at: usize| format!("n{at} chance: {} {}\n", name(at - 1), name(at + 1));
    let game = graph(&(1..60).map(step).collect::<String>()).read_position("n15").unwrap();
    assert!((entry_of(&game).value + 0.5).abs() < 1e-9);
}
