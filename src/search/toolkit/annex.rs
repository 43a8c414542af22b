//! Statistics kept beside the tree, for best-first searches.
//!
//! The game tree is constant and shared, so a search's value for a node cannot be stored there. An
//! annex mirrors the part of the tree that a search has opened, and has its own memory budget.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use once_cell::sync::OnceCell;

use crate::headroom;
use crate::rules::Game;
use crate::search::{Run, Stop};
use crate::tree::Node;

const WORD: usize = size_of::<u64>();

/// A tree of statistics `T`, with moves `M` on its edges. Walk it in step with the game tree.
///
/// An annex can grow through a shared reference, so threads can share it if `T` is atomic.
///
/// ```
/// use plytree::search::Annex;
///
/// let mut annex = Annex::<char, u32>::new(1 << 20);
/// let (root, room) = annex.split();
/// root.grow(room, || [('a', 0), ('b', 0)]).expect("there is room");
/// root.children_mut()[1].1.stats += 7;
/// annex.reroot(&['b']);
/// assert_eq!(annex.split().0.stats, 7);
/// ```
#[doc(alias = "node statistics", alias = "search tree")]
pub struct Annex<M, T> {
    root: Branch<M, T>,
    room: Room,
}

/// An annex's memory budget.
///
/// ```
/// let mut annex = plytree::search::Annex::<char, u32>::new(0);
/// let (root, room) = annex.split();
/// let children = root.grow(room, || [('a', 0)]).expect("the root's are always let in");
/// assert!(children[0].1.grow(room, || [('b', 0)]).is_none());
/// assert!(room.is_full());
/// ```
#[derive(Debug)]
pub struct Room {
    budget: usize,
    used: AtomicUsize,
    refused: AtomicBool,
}

struct NoRoom;

impl Room {
    /// A budget of so many bytes, for statistics that do not have the shape of a tree.
    pub fn new(budget: usize) -> Self {
        Self { budget, used: AtomicUsize::new(0), refused: AtomicBool::new(false) }
    }

    /// The bytes in use.
    pub fn used(&self) -> usize {
        self.used.load(Relaxed)
    }

    /// Whether a branch has been refused its children since room was last freed.
    pub fn is_full(&self) -> bool {
        self.refused.load(Relaxed)
    }

    /// Takes `bytes` if the budget and the machine both have them, and returns whether it did. The
    /// first request is never refused.
    #[must_use]
    pub fn take(&self, bytes: usize) -> bool {
        let add = |used: usize| {
            let fits = || used + bytes <= self.budget && headroom::allows_growth(used, bytes);
            (used == 0 || fits()).then_some(used + bytes)
        };
        let taken = self.used.fetch_update(Relaxed, Relaxed, add);
        if taken.is_err() {
            self.refused.store(true, Relaxed);
        }
        taken.is_ok()
    }

    fn free(&self, bytes: usize) {
        self.used.fetch_sub(bytes, Relaxed);
        self.refused.store(false, Relaxed);
    }
}

type Edges<M, T> = Box<[(M, Branch<M, T>)]>;

/// One node's statistics, and its children's once it has grown.
///
/// ```
/// let mut annex = plytree::search::Annex::<char, u32>::new(1 << 20);
/// let (root, room) = annex.split();
/// root.grow(room, || [('a', 3), ('b', 5)]).expect("there is room");
/// assert_eq!(root.best_line(|&visits| Some(visits)), ['b']);
/// ```
pub struct Branch<M, T> {
    /// What the search keeps for this node.
    pub stats: T,
    children: OnceCell<Edges<M, T>>,
}

impl<M: Copy + Eq, T: Default> Annex<M, T> {
    /// An annex with only a root, which may grow to `budget` bytes. The root's children are always
    /// allowed, so that a search has moves to choose from.
    pub fn new(budget: usize) -> Self {
        Self { root: Branch::default(), room: Room::new(budget) }
    }

    /// The root, and the room that growing it needs.
    pub fn split(&mut self) -> (&mut Branch<M, T>, &Room) {
        (&mut self.root, &self.room)
    }

    /// Makes the node after `line` the root, and frees everything not below it.
    pub fn reroot(&mut self, line: &[M]) {
        for &mv in line {
            let children = self.root.children.take().unwrap_or_default().into_vec();
            let found = children.into_iter().find(|(edge, _)| *edge == mv);
            self.root = found.map_or_else(Branch::default, |(_, branch)| branch);
        }
        if !line.is_empty() {
            self.room.free(self.room.used() - self.root.bytes());
        }
    }
}

impl<M: Copy + Eq, T: Default> Default for Branch<M, T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<M: Copy + Eq, T> Branch<M, T> {
    fn new(stats: T) -> Self {
        Self { stats, children: OnceCell::new() }
    }

    /// Each move and its branch; none before it has grown.
    #[inline]
    pub fn children(&self) -> &[(M, Self)] {
        self.children.get().map_or(&[], |children| children)
    }

    /// The children, to change their statistics.
    #[inline]
    pub fn children_mut(&mut self) -> &mut [(M, Self)] {
        self.children.get_mut().map_or(&mut [], |children| children)
    }

    /// The children, made by `make` if there are none yet. `None` if there is no room for them, in
    /// the budget or in the machine.
    pub fn grow<I>(&self, room: &Room, make: impl FnOnce() -> I) -> Option<&[(M, Self)]>
    where
        I: IntoIterator<Item = (M, T)>,
    {
        if self.children.get().is_none() && room.is_full() {
            return None;
        }
        let grown = self.children.get_or_try_init(|| {
            let new_edge = |(mv, stats)| (mv, Self::new(stats));
            let edges: Edges<M, T> = make().into_iter().map(new_edge).collect();
            if room.take(Self::block(&edges)) { Ok(edges) } else { Err(NoRoom) }
        });
        grown.ok().map(|edges| &**edges)
    }

    /// Adds a branch for each child of `node` that the run allows, with the statistics that `judge`
    /// gives it. If there is no room, this stops the run as [`Stop::Memory`].
    pub fn expand<G: Game<Move = M>>(
        &self,
        run: &Run<'_, G>,
        node: &Node<'_, G>,
        room: &Room,
        mut judge: impl FnMut(&Node<'_, G>) -> T,
    ) {
        let mut judged = Vec::new();
        for child in node.children().filter(|child| run.allows(child)) {
            let Some(mv) = child.last_move() else { continue };
            judged.push((mv, judge(&child)));
        }
        if run.stopped() {
            return;
        }
        let grown = self.grow(room, || judged);
        if grown.is_none() {
            run.mark_full();
            run.halt(Stop::Memory);
        }
    }

    /// Frees every child except the one that the move `keep` leads to.
    pub fn prune(&mut self, room: &Room, keep: Option<M>) {
        let before = self.bytes();
        let children = self.children.take().unwrap_or_default().into_vec();
        if let Some(kept) = children.into_iter().find(|(mv, _)| Some(*mv) == keep) {
            self.children = OnceCell::with_value(Box::new([kept]));
        }
        room.free(before - self.bytes());
    }

    /// The line from here that always takes the child with the greatest `merit`, or the first on a
    /// tie. The line ends where `merit` is `None` for every child.
    pub fn best_line<K: Ord>(&self, merit: impl Fn(&T) -> Option<K>) -> Vec<M> {
        let mut line = Vec::new();
        let mut branch = self;
        loop {
            let best = branch.children().iter().rev().max_by_key(|(_, it)| merit(&it.stats));
            let Some((mv, child)) = best.filter(|(_, it)| merit(&it.stats).is_some()) else {
                return line;
            };
            line.push(*mv);
            branch = child;
        }
    }

    /// The size of a branch on a 64-bit machine. Every machine counts that, so that an annex fills
    /// at the same visit on all of them.
    pub const BYTES: usize = size_of::<T>().next_multiple_of(WORD) + 3 * WORD;

    /// One allocation, with the allocator's own two words.
    fn block(edges: &[(M, Self)]) -> usize {
        edges.len() * (size_of::<M>().next_multiple_of(WORD) + Self::BYTES) + 2 * WORD
    }

    /// The bytes that everything below this branch takes.
    pub fn bytes(&self) -> usize {
        let Some(edges) = self.children.get() else { return 0 };
        let below: usize = edges.iter().map(|(_, child)| child.bytes()).sum();
        Self::block(edges) + below
    }
}
