//! Ways to compute a chess fitness. Each scores the leaves of the same walks of the tree, so an
//! incremental one is used as a search would use it. The walk alone is the first entrant.

mod common;

use common::{Entrant, entrant, race};
use plytree::book::Formats;
use plytree::fitness::{Accumulators, Evaluator};
use plytree::games::chess::{Chess, Move, Network, Piece};
use plytree::search::{Request, Strategy, Strong};
use plytree::{Game, Heuristics, Node, Retention, Score, Side, Tree};

fn sum(node: &Node<Chess>, depth: u8) -> i64 {
    if depth == 0 {
        node.fitness().get().into()
    } else {
        node.children().map(|it| sum(&it, depth - 1)).sum()
    }
}

fn trees() -> Vec<Tree<Chess>> {
    let tree = |start| Tree::new(start).with_retention(Retention::Never);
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

impl Sums {
    fn new() -> &'static Self {
        let signed = |kind: usize, at: usize| {
            if kind < 6 { worth(kind, at) } else { -worth(kind - 6, at ^ 56) }
        };
        let table: [[i32; 64]; 12] =
            std::array::from_fn(|kind| std::array::from_fn(|at| signed(kind, at)));
        let plane =
            |piece, bit| (0..64).map(|at| (((at * 37 + piece * 11) >> bit & 1) as u64) << at).sum();
        let nibble =
            |code: usize, at: usize| table.get((code & 15).wrapping_sub(1)).map_or(0, |it| it[at]);
        let group = |at: usize| {
            std::array::from_fn(|it| (0..4).map(|n| nibble(it >> (4 * n), 4 * at + n)).sum())
        };
        let planes = std::array::from_fn(|piece| std::array::from_fn(|bit| plane(piece, bit)));
        Box::leak(Box::new(Self { table, planes, groups: (0..16).map(group).collect() }))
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
            let (white, black) =
                (state.pieces(Side::First, piece), state.pieces(Side::Second, piece).swap_bytes());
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
        for at in bits(now ^ parent.map_or(0, |it| it.pieces(side, piece))) {
            change(kind, at, 2 * (now >> at & 1) as i32 - 1);
        }
    });
}

/// Keeps the sum itself for each ply, or else a nibble-packed board.
#[derive(Clone)]
struct Kept<const NIBBLES: bool>(&'static Sums, [(i32, [u16; 16]); 8]);

impl<const NIBBLES: bool> Kept<NIBBLES> {
    fn update(&mut self, ply: usize, parent: Option<&Chess>, state: &Chess) {
        let (sum, board) = &mut self.1[ply];
        differences(parent, state, |kind, at, sign| match NIBBLES {
            true => board[at / 4] ^= (kind as u16 + 1) << (at % 4 * 4),
            false => *sum += sign * self.0.table[kind][at],
        });
    }
}

impl<const NIBBLES: bool> Evaluator<Chess> for Kept<NIBBLES> {
    fn fitness(&self, state: &Chess) -> Score {
        for_mover(state, self.0.by_loop(state))
    }

    fn accumulators(&self) -> Option<Box<dyn Accumulators<Chess>>> {
        Some(Box::new(self.clone()))
    }
}

impl<const NIBBLES: bool> Accumulators<Chess> for Kept<NIBBLES> {
    fn start(&mut self, root: &Chess) {
        self.1[0] = Default::default();
        self.update(0, None, root);
    }

    fn derive(&mut self, ply: usize, parent: &Chess, _: Option<Move>, state: &Chess) {
        self.1[ply] = self.1[ply - 1];
        self.update(ply, Some(parent), state);
    }

    fn fitness(&self, ply: usize, state: &Chess) -> Score {
        let (sum, board) = &self.1[ply];
        let looked_up =
            || self.0.groups.iter().zip(board).map(|(table, &it)| table[usize::from(it)]).sum();
        for_mover(state, if NIBBLES { looked_up() } else { *sum })
    }
}

fn main() {
    let (mut criterion, standard) = (common::criterion(), Chess::default().criteria());
    let leaves = trees().iter().map(|tree| tree.walk().count_lines(3)).sum();
    let alone = || entrant("the walk alone", walk(|state: &Chess| for_mover(state, 1)));

    let names: Vec<_> = standard.weights().map(|(name, _)| (name.to_owned(), 1.0)).collect();
    let weighted = |names: &[(String, f64)]| walk(standard.clone().with_weights(names).unwrap());
    let mut entrants = vec![alone(), entrant("all ten", weighted(&names))];
    entrants.extend(names.chunks(1).map(|one| entrant(&one[0].0, weighted(one))));
    race(&mut criterion, "criteria", leaves, entrants);

    let sums = Sums::new();
    let popcounts = move |state: &Chess| {
        pulp::Arch::new().dispatch(
            #[inline(always)]
            || for_mover(state, sums.by_popcounts(state)),
        )
    };
    let ways = [
        (
            "a loop over pieces",
            Box::new(walk(|state: &Chess| for_mover(state, sums.by_loop(state))))
                as Box<dyn Fn() -> i64>,
        ),
        ("popcounts", Box::new(walk(popcounts))),
        ("nibbles, 16 look-ups", Box::new(walk(Kept::<true>(sums, Default::default())))),
        ("incremental sum", Box::new(walk(Kept::<false>(sums, Default::default())))),
    ];
    assert!(ways.iter().all(|way| way.1() == ways[0].1()), "every way must give the same sum");
    let mut entrants = vec![alone(), entrant("the standard preset", walk(standard.clone()))];
    entrants.extend(ways.map(|(name, way)| entrant(name, way)));
    race(&mut criterion, "material and piece-square sums", leaves, entrants);

    let (fast, portable) = (Network::builtin(), Network::builtin().portable());
    let afresh = |network: Network| walk(move |state: &Chess| network.fitness(state));
    let entrants = vec![
        alone(),
        entrant("from scratch, portable", afresh(portable.clone())),
        entrant("from scratch, vectorised", afresh(fast.clone())),
        entrant("incremental, portable", walk(portable)),
        entrant("incremental, vectorised", walk(fast)),
    ];
    race(&mut criterion, "network", leaves, entrants);

    let strong = |name: &'static str| -> Entrant {
        let search = move |tree: &Tree<Chess>| {
            let tree =
                tree.with_fitness_named(name).and_then(|it| it.with_order_named("see")).unwrap();
            let (mut strong, request) = (Strong::new(), Request::new().nodes(200_000));
            strong
                .prepare(&tree, &request)
                .and_then(|()| strong.search(&tree, &request))
                .unwrap()
                .elapsed
        };
        (name, Box::new(move || trees().iter().map(search).sum()))
    };
    race(&mut criterion, "strong's visits", 800_000, vec![strong("standard"), strong("network")]);
}
