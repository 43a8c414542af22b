//! Ways to compute a chess fitness. Each scores the leaves of the same walks of the tree, so an
//! incremental one is used as a search would use it. The walk alone is the first entrant.
//!
//! # Results on an AMD EPYC
//!
//! Each figure is the time for a leaf, less the walk's own 44 ns.
//!
//! | Fitness | ns |
//! |---|---:|
//! | All ten criteria | 157 |
//! | Any one of the four that count attacks | 76 to 82 |
//! | Any one of the other six | 10 to 22 |
//! | Material and piece-square values: an incremental sum, as shipped | 17 |
//! | by a loop over the pieces | 23 |
//! | by 16 look-ups on a nibble-packed board | 26 |
//! | by popcounts | 45 |
//! | The network from scratch: portable; vectorised | 1,020; 650 |
//! | The network, incremental: portable; vectorised, as shipped | 196; 94 |
//!
//! With the network, `strong` keeps 88% of the nodes a second that it has with the cheap fitness.

mod common;

use std::array;
use std::time::Duration;

use common::{entrant, race, self_timed};
use plytree::book::Formats;
use plytree::fitness::{Accumulators, Evaluator};
use plytree::games::chess::{Chess, Move, Network, Piece};
use plytree::search::{Request, Strategy, Strong};
use plytree::{Game, Heuristics, Node, Retention, Score, Side, Tree};

type Walk = Box<dyn Fn() -> i64>;

fn sum(node: &Node<Chess>, depth: u8) -> i64 {
    if depth == 0 {
        node.fitness().get().into()
    } else {
        node.children().map(|it| sum(&it, depth - 1)).sum()
    }
}

fn trees() -> Vec<Tree<Chess>> {
    let tree = |start| Tree::new(start).with_retention(Retention::Never).with_cache(0);
    Chess::default().samples().into_iter().map(|sample| tree(sample.start)).collect()
}

fn walk(evaluator: impl Evaluator<Chess> + Clone) -> impl Fn() -> i64 {
    let trees: Vec<_> = trees().iter().map(|tree| tree.with_evaluator(evaluator.clone())).collect();
    move || trees.iter().map(|tree| sum(&tree.root(), 3)).sum()
}

/// Material and a piece-square value in one number, for White. Nine bits hold the second.
fn worth(piece: usize, square: usize) -> i32 {
    [580, 1860, 1910, 2900, 5220, 0][piece] + (square * 37 + piece * 11) as i32 % 512
}

fn each_kind(mut visit: impl FnMut(usize, Side, Piece)) {
    for (at, piece) in Piece::ALL.into_iter().enumerate() {
        visit(at, Side::First, piece);
        visit(6 + at, Side::Second, piece);
    }
}

fn bits(set: u64) -> impl Iterator<Item = usize> {
    let rest = |set: &u64| Some(set & (set - 1)).filter(|&rest| rest != 0);
    std::iter::successors(Some(set).filter(|&set| set != 0), rest)
        .map(|it| it.trailing_zeros() as usize)
}

fn for_mover(state: &Chess, white: i32) -> Score {
    Score::new(if state.turn() == Side::First { white } else { -white })
}

/// The tables of the four ways to make the same sum.
struct Sums {
    /// By kind of piece and square, negative for Black.
    table: [[i32; 64]; 12],
    /// By piece and bit: the squares whose value has that bit.
    planes: [[u64; 9]; 6],
    /// By group of four squares, and their four nibbles.
    groups: Vec<[i32; 1 << 16]>,
}

fn signed_worth(kind: usize, square: usize) -> i32 {
    if kind < 6 { worth(kind, square) } else { -worth(kind - 6, square ^ 56) }
}

fn planes_of(piece: usize) -> [u64; 9] {
    let mut planes = [0; 9];
    for (bit, plane) in planes.iter_mut().enumerate() {
        for square in 0..64 {
            let value = square * 37 + piece * 11;
            if value >> bit & 1 == 1 {
                *plane |= 1 << square;
            }
        }
    }
    planes
}

fn group_sums(table: &[[i32; 64]; 12], group: usize) -> [i32; 1 << 16] {
    let mut sums = [0; 1 << 16];
    for (nibbles, sum) in sums.iter_mut().enumerate() {
        for at in 0..4 {
            let code = nibbles >> (4 * at) & 15;
            // Code 0 is an empty square, and those past 12 are unused.
            if (1..=12).contains(&code) {
                *sum += table[code - 1][4 * group + at];
            }
        }
    }
    sums
}

impl Sums {
    fn new() -> &'static Self {
        let row = |kind| array::from_fn(|square| signed_worth(kind, square));
        let table = array::from_fn(row);
        let planes = array::from_fn(planes_of);
        let groups = (0..16).map(|group| group_sums(&table, group)).collect();
        Box::leak(Box::new(Self { table, planes, groups }))
    }

    fn by_loop(&self, state: &Chess) -> i32 {
        let mut sum = 0;
        each_kind(|kind, side, piece| {
            sum += bits(state.pieces(side, piece)).map(|at| self.table[kind][at]).sum::<i32>()
        });
        sum
    }

    #[inline(always)]
    fn by_popcounts(&self, state: &Chess) -> i32 {
        let mut sum = 0;
        for (at, piece) in Piece::ALL.into_iter().enumerate() {
            let white = state.pieces(Side::First, piece);
            let black = state.pieces(Side::Second, piece).swap_bytes();
            let lead =
                |mask: u64| (white & mask).count_ones() as i32 - (black & mask).count_ones() as i32;
            sum += lead(u64::MAX) * (worth(at, 0) - 11 * at as i32);
            for (bit, &plane) in self.planes[at].iter().enumerate() {
                sum += lead(plane) << bit;
            }
        }
        sum
    }
}

/// Calls `change` with each kind of piece that has come to a square (+1) or left it (-1).
fn differences(parent: Option<&Chess>, state: &Chess, mut change: impl FnMut(usize, usize, i32)) {
    each_kind(|kind, side, piece| {
        let now = state.pieces(side, piece);
        let before = parent.map_or(0, |it| it.pieces(side, piece));
        for at in bits(now ^ before) {
            change(kind, at, 2 * (now >> at & 1) as i32 - 1);
        }
    });
}

#[derive(Clone, Copy, Default)]
struct Ply {
    sum: i32,
    board: [u16; 16],
}

/// Keeps the sum itself for each ply, or else a nibble-packed board.
#[derive(Clone)]
struct Kept<const NIBBLES: bool> {
    sums: &'static Sums,
    plies: [Ply; 8],
}

impl<const NIBBLES: bool> Kept<NIBBLES> {
    fn new(sums: &'static Sums) -> Self {
        Self { sums, plies: Default::default() }
    }

    fn update(&mut self, ply: usize, parent: Option<&Chess>, state: &Chess) {
        let Ply { sum, board } = &mut self.plies[ply];
        differences(parent, state, |kind, at, sign| {
            if NIBBLES {
                board[at / 4] ^= (kind as u16 + 1) << (at % 4 * 4);
            } else {
                *sum += sign * self.sums.table[kind][at];
            }
        });
    }
}

impl<const NIBBLES: bool> Evaluator<Chess> for Kept<NIBBLES> {
    fn fitness(&self, state: &Chess) -> Score {
        for_mover(state, self.sums.by_loop(state))
    }

    fn accumulators(&self) -> Option<Box<dyn Accumulators<Chess>>> {
        Some(Box::new(self.clone()))
    }
}

impl<const NIBBLES: bool> Accumulators<Chess> for Kept<NIBBLES> {
    fn start(&mut self, root: &Chess) {
        self.plies[0] = Ply::default();
        self.update(0, None, root);
    }

    fn derive(&mut self, ply: usize, parent: &Chess, _: Option<Move>, state: &Chess) {
        self.plies[ply] = self.plies[ply - 1];
        self.update(ply, Some(parent), state);
    }

    fn fitness(&self, ply: usize, state: &Chess) -> Score {
        let Ply { sum, board } = &self.plies[ply];
        let white = if NIBBLES {
            self.sums.groups.iter().zip(board).map(|(table, &it)| table[usize::from(it)]).sum()
        } else {
            *sum
        };
        for_mover(state, white)
    }
}

fn time_strong(fitness: &str) -> Duration {
    let mut total = Duration::ZERO;
    for tree in &trees() {
        let tree = tree.with_fitness_named(fitness).unwrap().with_order_named("see").unwrap();
        let mut strong = Strong::new();
        let request = Request::new().nodes(200_000);
        strong.prepare(&tree, &request).unwrap();
        let report = strong.search(&tree, &request).unwrap();
        total += report.elapsed;
    }
    total
}

fn main() {
    let mut criterion = common::criterion();
    let standard = Chess::default().criteria();
    let leaves = trees().iter().map(|tree| tree.walk().count_lines(3)).sum();
    let alone = || entrant("the walk alone", walk(|state: &Chess| for_mover(state, 1)));

    let names: Vec<_> = standard.weights().map(|(name, _)| (name.to_owned(), 1.0)).collect();
    let weighted = |names: &[(String, f64)]| walk(standard.clone().with_weights(names).unwrap());
    let mut entrants = vec![alone(), entrant("all ten", weighted(&names))];
    for (name, weight) in &names {
        entrants.push(entrant(name, weighted(&[(name.clone(), *weight)])));
    }
    race(&mut criterion, "criteria", leaves, entrants);

    let sums = Sums::new();
    let popcounts = move |state: &Chess| {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || for_mover(state, sums.by_popcounts(state)),
        )
    };
    let by_loop = |state: &Chess| for_mover(state, sums.by_loop(state));
    let ways: [(&str, Walk); _] = [
        ("a loop over pieces", Box::new(walk(by_loop))),
        ("popcounts", Box::new(walk(popcounts))),
        ("nibbles, 16 look-ups", Box::new(walk(Kept::<true>::new(sums)))),
        ("incremental sum", Box::new(walk(Kept::<false>::new(sums)))),
    ];
    let (_, first_way) = &ways[0];
    for (_, way) in &ways {
        assert_eq!(way(), first_way(), "every way must give the same sum");
    }
    let mut entrants = vec![alone(), entrant("the standard preset", walk(standard.clone()))];
    entrants.extend(ways.map(|(name, way)| entrant(name, way)));
    race(&mut criterion, "material and piece-square sums", leaves, entrants);

    let fast = Network::builtin();
    let portable = Network::builtin().portable();
    let afresh = |network: Network| walk(move |state: &Chess| network.fitness(state));
    let entrants = vec![
        alone(),
        entrant("from scratch, portable", afresh(portable.clone())),
        entrant("from scratch, vectorised", afresh(fast.clone())),
        entrant("incremental, portable", walk(portable)),
        entrant("incremental, vectorised", walk(fast)),
    ];
    race(&mut criterion, "network", leaves, entrants);

    let entrants = vec![
        self_timed("standard", || time_strong("standard")),
        self_timed("network", || time_strong("network")),
    ];
    race(&mut criterion, "strong's visits", 800_000, entrants);
}
