//! Seeded uniform trees, for measuring algorithms apart from any real game.
//!
//! Values are dealt from the top down. One child of each node keeps its parent's value, and the
//! others are worse for the mover by random amounts. So every node's minimax value is known, and
//! the best move can be put wherever the chosen quality of order says.

use std::sync::Arc;

use super::byte_moves;
use crate::error::bail;
use crate::fitness::{Caching, Value, WeightedMean};
use crate::rules::{Game, Hash, MoveList, Notation, Outcome, Rng, Side, View, Zobrist};
use crate::tree::{Heuristics, Order, Unsorted};
use crate::{Result, Spec};

/// The most by which a child can be worse than the best child.
const SPREAD: u64 = 100;
/// With `SPREAD`, this keeps every value within the widest margin.
const DEEPEST: u8 = 255;

/// A node of a tree in which every node above the last level has the same number of moves. A leaf's
/// value is its outcome's margin, and a move is a number from 0; people count from 1.
///
/// ```
/// use plytree::search::toolkit::TableRule;
/// use plytree::search::{Exact, Request, Strategy};
/// use plytree::{Tree, games::Uniform};
///
/// let tree = Tree::new(Uniform::new(40, 3, 1.0, 7)?);
/// let mut plain = Exact::alphabeta().killers(false).table(TableRule::Off).deepening(false);
/// assert_eq!(plain.search(&tree, &Request::new().depth(3))?.leaves, 40 * 40 + 40 - 1);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Uniform {
    width: u8,
    depth: u8,
    quality: f32,
    seed: u64,
    ply: u8,
    id: u64,
    /// The minimax value, for the side to move.
    value: i32,
}

impl Uniform {
    /// The root of a tree. `quality` sets the move ordering. At 1 the best move is always first; at
    /// 0 it is anywhere; at -1 each move is better than the one before. In between, the size of
    /// `quality` is the share of nodes that are ordered as at 1 or -1.
    ///
    /// # Errors
    /// If the width is 0, or the quality is not from -1 to 1.
    pub fn new(width: u8, depth: u8, quality: f32, seed: u64) -> Result<Self> {
        if width == 0 || !(-1.0..=1.0).contains(&quality) {
            bail!("a uniform tree needs a width of 1 or more, and an order from -1 to 1");
        }
        let mut rng = Rng::new(seed);
        let id = rng.bits();
        let value = rng.below(2 * SPREAD + 1) as i32 - SPREAD as i32;
        Ok(Self { width, depth, quality, seed, ply: 0, id, value })
    }

    /// The root described by the keys `width`, `depth`, `order` and `seed`. The order is `perfect`,
    /// `random`, `worst` or a quality.
    ///
    /// # Errors
    /// If a key is unknown or out of range.
    pub fn from_spec(spec: &mut Spec) -> Result<Self> {
        let width = spec.number("width", 4, 1..=u8::MAX)?;
        let depth = spec.number("depth", 6, 0..=DEEPEST)?;
        let quality = match spec.text("order").as_deref() {
            Some("perfect" | "best") => 1.0,
            None | Some("random") => 0.0,
            Some("worst") => -1.0,
            Some(text) => text.parse().unwrap_or(f32::NAN),
        };
        let seed = spec.number("seed", 0, 0..=u64::MAX)?;
        spec.finish()?;
        Self::new(width, depth, quality, seed)
    }

    /// The minimax value for the side to move, known by construction.
    pub fn value(&self) -> i32 {
        self.value
    }

    /// How much worse than the best a move is.
    fn regret(&self, mv: u8) -> u64 {
        let mut rng = Rng::new(self.id);
        let ordered = (rng.below(1 << 20) as f32) < self.quality.abs() * (1 << 20) as f32;
        if ordered && self.quality < 0.0 {
            return self.worst_first_regret(mv);
        }
        let best = if ordered { 0 } else { rng.below(self.width.into()) as u8 };
        if mv == best {
            return 0;
        }
        1 + Rng::new(self.id ^ u64::from(mv) << 56).below(SPREAD)
    }

    /// A move's regret when each move is one step better than the one before. A step must outweigh
    /// all that can be lost deeper in the tree, as far as the widest margin allows.
    fn worst_first_regret(&self, mv: u8) -> u64 {
        let steps = u64::from(self.width - 1 - mv);
        let below = u32::from(self.depth - self.ply - 1);
        let room = u64::from(Outcome::WIDEST_MARGIN) / u64::from(self.depth) - 1;
        let step = u64::from(self.width).saturating_pow(below);
        steps * step.min(room / u64::from(self.width)).max(1)
    }
}

impl Game for Uniform {
    type Move = u8;

    fn turn(&self) -> Side {
        Side::BOTH[usize::from(self.ply % 2)]
    }

    fn moves(&self, moves: &mut MoveList<u8>) {
        if self.ply < self.depth {
            moves.extend(0..self.width);
        }
    }

    fn play(&mut self, mv: u8) {
        self.value = self.regret(mv) as i32 - self.value;
        self.id = Zobrist::new(self.id).key(mv.into()).0;
        self.ply += 1;
    }

    fn outcome(&self) -> Option<Outcome> {
        let lead = if self.turn() == Side::First { self.value } else { -self.value };
        (self.ply == self.depth).then(|| Outcome::by_lead(lead))
    }

    fn hash(&self) -> Hash {
        Hash(self.id)
    }

    fn rules_key(&self) -> Option<u64> {
        let size = u64::from(self.width) << 8 | u64::from(self.depth);
        let shape = size << u32::BITS | u64::from(self.quality.to_bits());
        Some(Zobrist::new(self.seed).key(shape).0)
    }

    const ALTERNATES: bool = true;

    // No `MOVE_CODES`: a move here has nothing in common with the same move elsewhere.
    byte_moves!(0);

    fn is_legal(&self, mv: u8) -> bool {
        self.ply < self.depth && mv < self.width
    }

    fn plies_left(&self) -> Option<u32> {
        Some((self.depth - self.ply).into())
    }
}

impl Heuristics for Uniform {
    /// The true value, and noise that can be weighted in to blur it.
    fn criteria(&self) -> WeightedMean<Self> {
        let whole = Outcome::WIDEST_MARGIN as i32;
        let noise = move |state: &Self| {
            Value::ratio((state.id % (2 * SPREAD + 1)) as i32 - SPREAD as i32, whole)
        };
        WeightedMean::new()
            .with("value", 1.0, move |state: &Self| Value::ratio(state.value, whole))
            .with("noise", 0.0, noise)
            .with_unit("value", Value::ratio(1, whole))
            .with_caching(Caching::OnRequest)
    }

    fn orders(&self) -> Vec<(&'static str, Arc<dyn Order<Self>>)> {
        let reversed = |_: &Self, mv: u8| i32::from(mv);
        vec![("none", Arc::new(Unsorted)), ("reversed", Arc::new(reversed))]
    }
}

impl Notation for Uniform {
    fn name(&self) -> String {
        let Self { width, depth, quality, seed, .. } = self;
        format!("uniform:width={width},depth={depth},order={quality},seed={seed}")
    }

    fn write_move(&self, mv: u8) -> String {
        (u32::from(mv) + 1).to_string()
    }

    fn draw(&self, _view: &View<u8>) -> String {
        format!("ply {} of {}, {} moves wide\n", self.ply, self.depth, self.width)
    }
}

#[cfg(feature = "files")]
impl crate::book::Formats for Uniform {
    /// Knuth and Moore's bound.
    fn minimal_leaves(&self, depth: u32) -> Option<u64> {
        let width = u64::from(self.width);
        let depth = depth.min((self.depth - self.ply).into());
        let larger = width.checked_pow(depth.div_ceil(2))?;
        let smaller = width.checked_pow(depth / 2)?;
        larger.checked_add(smaller - 1)
    }
}
