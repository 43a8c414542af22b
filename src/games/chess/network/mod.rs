//! A learned fitness: an efficiently updatable neural network (Nasu 2018).
//!
//! The inputs are pieces on squares, from each side's view. The hidden layer's sums are called the
//! accumulator. A move changes them by only a few rows of weights, so a node's sums are derived
//! from its parent's, and only if a fitness is asked for. The output is a dot product of the
//! clipped and squared sums, the mover's first. All arithmetic is in integers, so every instruction
//! set gives the same score.

mod design;
mod file;
mod pass;
mod trainer;

use std::sync::Arc;

use arrayvec::ArrayVec;
use cozy_chess::{Board, Color, Piece, Square};
use once_cell::sync::Lazy;

use self::design::Design;
use self::pass::{Pass, weigh};
pub use self::trainer::Trainer;
use super::{Chess, Move};
use crate::fitness::{Accumulators, Caching, Evaluator, Scale, Score};
use crate::games::simd::accelerated;

const INPUTS: usize = 2 * 6 * 64;
const HIDDEN: usize = 256;
/// The integer that represents 1.0 in the hidden layer. A hidden unit is clipped at this value.
const HIDDEN_ONE: i16 = 255;
/// The centipawns in an output of 1. The output is the logit of a win.
const CENTIPAWNS: i32 = 200;
const LIMIT: i32 = 20_000;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row([i16; HIDDEN]);

/// The hidden sums from White's view and from Black's.
type Accumulator = [Row; 2];

struct Weights {
    design: Design,
    inputs: Box<[Row; INPUTS]>,
    biases: Row,
    heads: Vec<Head>,
}

/// The weights from the hidden layer to the output.
struct Head {
    /// For the mover's half, and for its opponent's.
    halves: [Row; 2],
    bias: i16,
}

/// A network of 768 inputs, 2 × 256 hidden units and one output, in centipawns. Clones share their
/// weights.
///
/// ```
/// use plytree::games::chess::{Chess, Network};
/// let a_queen_up: Chess = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq".parse()?;
/// let tree = plytree::Tree::new(a_queen_up).with_evaluator(Network::builtin());
/// assert!(tree.root().fitness().get() > 400);
/// # Ok::<(), plytree::Error>(())
/// ```
///
/// # Its file
///
/// `fitness=FILE.nnue` loads a network. The file is little-endian: the 12 bytes `plytree-nnue`; a
/// 32-bit version; 16-bit weights for 768 × 256 inputs and 256 biases; for each head, 2 × 256
/// weights and a bias; and a CRC-32 of all that. A head is a set of output weights. An input's
/// index is 64 × piece + square. The pieces are numbered from pawn to king, plus 6 for the
/// opponent's, and the square is seen from the viewer's side. In the hidden layer 255 represents 1,
/// and is where a unit is clipped. An output of 1 is 200 centipawns.
///
/// | Version | Heads | A head's 1 | Hidden units | A viewer whose king is on files e to h |
/// |---|---|---:|---|---|
/// | 1 | one | 256 | clipped | sees the board as it is |
/// | 2, which `Trainer` makes | eight, for 1 to 4 pieces, 5 to 8, and so on | 128; no weight may pass it | clipped and squared | sees it mirrored left to right |
#[derive(Clone)]
pub struct Network {
    weights: Arc<Weights>,
    vectorised: bool,
}

/// The input for a piece on a square, as `viewer` sees it: its own pieces first, its own side near.
#[inline(always)]
fn input(viewer: Color, colour: Color, piece: Piece, square: Square) -> usize {
    (6 * usize::from(colour != viewer) + piece as usize) * 64 + square.relative_to(viewer) as usize
}

impl Network {
    /// The network that plytree ships.
    pub fn builtin() -> Self {
        static BUILTIN: Lazy<Network> = Lazy::new(|| {
            Network::from_bytes(include_bytes!("builtin.nnue")).expect("our own network is valid")
        });
        BUILTIN.clone()
    }

    /// The same network, restricted to the instructions that the build targets, for comparison.
    #[must_use]
    pub fn portable(self) -> Self {
        Self { vectorised: false, ..self }
    }

    fn new(weights: Weights) -> Self {
        Self { weights: Arc::new(weights), vectorised: true }
    }

    #[inline(always)]
    fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        if self.vectorised { accelerated(work) } else { work() }
    }

    /// Derives the sums after a plain move that changes no view, and gives their output.
    #[inline(always)]
    fn shift(
        &self,
        state: &Chess,
        mv: Move,
        parent: &Accumulator,
        sums: &mut Accumulator,
    ) -> Score {
        let weights = &*self.weights;
        let board = &state.board;
        let colour = board.side_to_move();
        let lifted = Placed { colour, piece: state.kind_on(mv.origin()), square: mv.origin() };
        let put = Placed { square: mv.target(), ..lifted };
        let taken = state.victim(mv).map(|piece| Placed { colour: !colour, piece, ..put });
        let head = weights.head(board.occupied().len() - u32::from(taken.is_some()));

        let mut total = 0;
        for (viewer, half) in [!colour, colour].into_iter().zip(&head.halves) {
            let view = weights.view(board, viewer);
            let pass = Pass {
                parent: &parent[viewer as usize],
                put: view.row(put),
                lifted: view.row(lifted),
                taken: taken.map_or(&NOTHING, |taken| view.row(taken)),
                weights: half,
                squares: weights.design.squares,
            };
            total += i64::from(pass.run(self.vectorised, &mut sums[viewer as usize]));
        }
        weights.score(head, total)
    }
}

/// The inputs' rows, as one side sees one position.
struct View<'a> {
    inputs: &'a [Row; INPUTS],
    viewer: Color,
    mirror: usize,
}

impl<'a> View<'a> {
    #[inline(always)]
    fn row(&self, Placed { colour, piece, square }: Placed) -> &'a Row {
        &self.inputs[input(self.viewer, colour, piece, square) ^ self.mirror]
    }

    /// Sums wrap, so that the order of additions never matters.
    #[inline(always)]
    fn apply(&self, changes: &Changes, Row(sums): &mut Row) {
        for &placed in &changes.added {
            for (sum, weight) in sums.iter_mut().zip(&self.row(placed).0) {
                *sum = sum.wrapping_add(*weight);
            }
        }
        for &placed in &changes.removed {
            for (sum, weight) in sums.iter_mut().zip(&self.row(placed).0) {
                *sum = sum.wrapping_sub(*weight);
            }
        }
    }
}

impl Weights {
    #[inline(always)]
    fn view(&self, board: &Board, viewer: Color) -> View<'_> {
        View { inputs: &self.inputs, viewer, mirror: self.design.mirror(board, viewer) }
    }

    /// Whether a side's king has changed wings, so that all its inputs have changed.
    #[inline(always)]
    fn view_turns(&self, before: &Board, after: &Board, viewer: Color) -> bool {
        self.design.mirror(before, viewer) != self.design.mirror(after, viewer)
    }

    #[inline(always)]
    fn head(&self, pieces: u32) -> &Head {
        &self.heads[self.design.head(pieces as usize)]
    }

    #[inline(always)]
    fn refresh(&self, board: &Board, sums: &mut Accumulator) {
        *sums = [self.biases; 2];
        let pieces = Changes::between(None, board);
        for viewer in Color::ALL {
            self.view(board, viewer).apply(&pieces, &mut sums[viewer as usize]);
        }
    }

    /// Derives the sums after any move, by comparing the boards.
    #[inline(always)]
    fn derive(&self, before: &Board, after: &Board, parent: &Accumulator, sums: &mut Accumulator) {
        for viewer in Color::ALL {
            let (earlier, start) = if self.view_turns(before, after, viewer) {
                (None, &self.biases)
            } else {
                (Some(before), &parent[viewer as usize])
            };
            let sums = &mut sums[viewer as usize];
            *sums = *start;
            self.view(after, viewer).apply(&Changes::between(earlier, after), sums);
        }
    }

    #[inline(always)]
    fn output(&self, sums: &Accumulator, board: &Board) -> Score {
        let mover = board.side_to_move();
        let head = self.head(board.occupied().len());
        let mut total = 0;
        for (viewer, half) in [mover, !mover].into_iter().zip(&head.halves) {
            total += i64::from(weigh(&sums[viewer as usize], half, self.design.squares));
        }
        self.score(head, total)
    }

    /// The score for the sum of both sides' parts.
    #[inline(always)]
    fn score(&self, head: &Head, total: i64) -> Score {
        let hidden_one = i64::from(HIDDEN_ONE);
        let total = if self.design.squares { total / hidden_one } else { total };
        let total = total + i64::from(head.bias) * hidden_one;
        let points =
            total * i64::from(CENTIPAWNS) / (hidden_one * i64::from(self.design.output_one));
        Score::new((points as i32).clamp(-LIMIT, LIMIT))
    }
}

/// A piece on its square.
#[derive(Clone, Copy)]
struct Placed {
    colour: Color,
    piece: Piece,
    square: Square,
}

impl Placed {
    #[inline(always)]
    fn on(board: &Board, square: Square) -> Option<Self> {
        Some(Self { colour: board.color_on(square)?, piece: board.piece_on(square)?, square })
    }
}

/// How two boards differ. Comparing them needs no case for castling, en passant or promotion.
struct Changes {
    added: ArrayVec<Placed, 32>,
    removed: ArrayVec<Placed, 32>,
}

impl Changes {
    #[inline(always)]
    fn between(before: Option<&Board>, after: &Board) -> Self {
        let mut changes = Self { added: ArrayVec::new(), removed: ArrayVec::new() };
        let mut differing = after.occupied();
        if let Some(before) = before {
            differing ^= before.occupied();
            differing |= before.colors(Color::White) ^ after.colors(Color::White);
            // In Chess960 a king and its rook can change places.
            differing |= before.pieces(Piece::King) ^ after.pieces(Piece::King);
        }
        for square in differing {
            if let Some(before) = before
                && let Some(placed) = Placed::on(before, square)
            {
                changes.removed.push(placed);
            }
            if let Some(placed) = Placed::on(after, square) {
                changes.added.push(placed);
            }
        }
        changes
    }
}

const NOTHING: Row = Row([0; HIDDEN]);
const EMPTY: Accumulator = [NOTHING; 2];

impl Evaluator<Chess> for Network {
    fn fitness(&self, state: &Chess) -> Score {
        self.run(
            #[inline(always)]
            || {
                let mut sums = EMPTY;
                self.weights.refresh(&state.board, &mut sums);
                self.weights.output(&sums, &state.board)
            },
        )
    }

    fn scale(&self) -> Scale {
        Scale::new(100, LIMIT)
    }

    fn accumulators(&self) -> Option<Box<dyn Accumulators<Chess>>> {
        Some(Box::new(Path { network: self.clone(), sums: Vec::new() }))
    }

    fn caching(&self) -> Caching {
        Caching::Small
    }
}

/// An accumulator for each ply of a traversal's path.
struct Path {
    network: Network,
    sums: Vec<Accumulator>,
}

impl Accumulators<Chess> for Path {
    fn start(&mut self, root: &Chess) {
        if self.sums.is_empty() {
            self.sums.resize(1, EMPTY);
        }
        self.network.run(
            #[inline(always)]
            || self.network.weights.refresh(&root.board, &mut self.sums[0]),
        );
    }

    fn derive(&mut self, ply: usize, parent: &Chess, mv: Option<Move>, state: &Chess) {
        self.derive_fitness(ply, parent, mv, state);
    }

    fn fitness(&self, ply: usize, state: &Chess) -> Score {
        self.network.run(
            #[inline(always)]
            || self.network.weights.output(&self.sums[ply], &state.board),
        )
    }

    fn derive_fitness(
        &mut self,
        ply: usize,
        parent: &Chess,
        mv: Option<Move>,
        state: &Chess,
    ) -> Score {
        if self.sums.len() <= ply {
            self.grow(ply);
        }
        let (above, below) = self.sums.split_at_mut(ply);
        let from = &above[ply - 1];
        let sums = &mut below[0];
        let weights = &self.network.weights;
        let view_turns =
            weights.view_turns(&parent.board, &state.board, parent.board.side_to_move());
        self.network.run(
            #[inline(always)]
            || match mv {
                Some(mv) if parent.is_plain(mv) && !view_turns => {
                    self.network.shift(parent, mv, from, sums)
                }
                _ => {
                    weights.derive(&parent.board, &state.board, from, sums);
                    weights.output(sums, &state.board)
                }
            },
        )
    }
}

impl Path {
    #[cold]
    fn grow(&mut self, ply: usize) {
        self.sums.resize(ply + 1, EMPTY);
    }
}
