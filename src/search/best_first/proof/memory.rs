//! What proof-number search remembers, and when that holds by another path.
//!
//! A repetition is a draw, so a refutation may be true only for the path on which it was found.
//! Stored by position, such a refutation would hide wins: this is the graph history interaction
//! (Campbell 1985). So it is stored by path instead (Kishimoto and Müller 2004). A proof never
//! rests on a draw, and holds wherever there is time to play it out.

use plytree::search::Depth;
use plytree::{Game, Node, Zobrist};

use super::standing::{Goal, Standing};
use super::table::{Item, Table};

/// A digest of the positions from the root to a node, in order.
#[derive(Clone, Copy, Default)]
pub(super) struct Path(u64);

impl Path {
    pub(super) fn to<G: Game>(self, child: &Node<G>) -> Self {
        Self(Zobrist::new(self.0).key(child.hash().0).0)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Recollection<M> {
    pub(super) standing: Standing,
    /// The move that decides the node, or else that was cheapest.
    pub(super) mv: Option<M>,
    /// The plies that were left before the horizon.
    plies_left: u8,
}

pub(super) struct Memory<M> {
    table: Table<Recollection<M>>,
    horizon: Depth,
    shares_transpositions: bool,
    has_paths: bool,
}

impl<M: Copy> Memory<M> {
    pub(super) fn new(bytes: usize, horizon: Depth, shares_transpositions: bool) -> Self {
        let table = Table::new(bytes);
        Self { table, horizon, shares_transpositions, has_paths: false }
    }

    /// Switches to `goal`. Entries for other goals stay until their room is needed.
    pub(super) fn turn_to(&mut self, goal: Goal) {
        let number = 2 * goal.margin + goal.attacker.index() as u32;
        self.table.turn_to(number as u16);
    }

    pub(super) fn is_worn_out(&self) -> bool {
        self.table.is_worn_out()
    }

    pub(super) fn recall<G: Game<Move = M>>(
        &self,
        node: &Node<G>,
        path: Path,
    ) -> Option<Recollection<M>> {
        let by_path = if self.has_paths { self.table.find(path.0) } else { None };
        let by_position = || self.table.find(node.hash().0);
        let mut found = by_path.or_else(|| by_position().filter(|it| self.holds_at(node, it)))?;
        found.standing.score = found.standing.score.delayed(node.ply() as i32);
        Some(found)
    }

    /// Stores a node's standing. `work` is the number of nodes that were opened to learn it.
    pub(super) fn keep<G: Game<Move = M>>(
        &mut self,
        node: &Node<G>,
        path: Path,
        mut standing: Standing,
        mv: Option<M>,
        work: u64,
    ) {
        standing.score = standing.score.delayed(-(node.ply() as i32));
        let value = Recollection { standing, mv, plies_left: self.plies_left(node) };
        let is_general = self.shares_transpositions
            && !standing.basis.needs_the_path()
            && self.holds_at(node, &value);
        self.has_paths |= !is_general;
        let key = if is_general { node.hash().0 } else { path.0 };
        self.table.put(Item::new(key, value, work));
    }

    /// Whether what was learned of a position is true of it at `node`.
    fn holds_at<G: Game>(&self, node: &Node<G>, found: &Recollection<M>) -> bool {
        let plies_left = self.plies_left(node);
        if !found.standing.is_proved() {
            return found.standing.basis.is_timeless || plies_left <= found.plies_left;
        }
        let clock = node.state().plies_to_draw().unwrap_or(u32::MAX);
        u32::from(found.standing.length) <= clock.min(plies_left.into())
    }

    fn plies_left<G: Game>(&self, node: &Node<G>) -> u8 {
        self.horizon.plies().saturating_sub(node.ply()) as u8
    }
}
