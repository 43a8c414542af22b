//! Walks in the style of iterators. A cursor cannot outlive its parent, so they yield owned nodes.

use std::collections::VecDeque;
use std::sync::Arc;

use super::owned::OwnedChildren;
use super::{Node, OwnedNode, Tree};
use crate::rules::Game;

type Filter<G> = Arc<dyn Fn(&Node<'_, G>) -> bool + Send + Sync>;

/// A tree, perhaps limited in depth or filtered, and the ways to walk it.
///
/// Every walk is lazy, goes in static order, and goes on past a draw by rule.
///
/// ```
/// use plytree::{Tree, games::TicTacToe};
///
/// let tree = Tree::new(TicTacToe::default());
/// assert_eq!(tree.walk().to_depth(2).breadth_first().count(), 1 + 9 + 72);
/// let leaves = tree.walk().to_depth(2).fold(|_, below: Vec<u32>| below.iter().sum::<u32>().max(1));
/// assert_eq!(leaves, 72);
/// ```
#[derive(Clone)]
pub struct Walk<G: Game> {
    tree: Tree<G>,
    depth: u32,
    filters: Vec<Filter<G>>,
}

/// A step of a depth-first walk.
#[derive(Clone)]
pub enum Event<G: Game> {
    /// Arriving at a node, before its children.
    Enter(OwnedNode<G>),
    /// Leaving a node, after its children.
    Leave(OwnedNode<G>),
}

impl<G: Game> Walk<G> {
    pub(super) fn new(tree: Tree<G>) -> Self {
        Self { tree, depth: u32::MAX, filters: Vec::new() }
    }

    /// Hides everything more than `plies` below the root.
    #[must_use]
    pub fn to_depth(self, plies: u32) -> Self {
        Self { depth: plies, ..self }
    }

    /// Hides each node below the root for which `keep` is false, and its subtree. `keep` may look
    /// at the node and its parent.
    #[must_use]
    pub fn filter(mut self, keep: impl Fn(&Node<'_, G>) -> bool + Send + Sync + 'static) -> Self {
        self.filters.push(Arc::new(keep));
        self
    }

    /// The walk as enter and leave events. A subtree's events come between the two events of its
    /// root.
    pub fn depth_first(self) -> DepthFirst<G> {
        DepthFirst { start: Some(self.tree.owned_root()), path: Vec::new(), walk: self }
    }

    /// The nodes, level by level.
    pub fn breadth_first(self) -> impl Iterator<Item = OwnedNode<G>> + Send {
        BreadthFirst { start: Some(self.tree.owned_root()), queue: VecDeque::new(), walk: self }
    }

    /// Folds from the leaves up: `join` gets each node and its children's results.
    pub fn fold<T>(&self, mut join: impl FnMut(&Node<'_, G>, Vec<T>) -> T) -> T {
        self.fold_from(&self.tree.root(), &mut join)
    }

    fn fold_from<T>(&self, node: &Node<G>, join: &mut impl FnMut(&Node<G>, Vec<T>) -> T) -> T {
        let mut below = Vec::new();
        if node.ply() < self.depth {
            let shown = node.children().filter(|child| self.shows(child));
            below.extend(shown.map(|child| self.fold_from(&child, join)));
        }
        join(node, below)
    }

    /// Counts the lines of exactly `plies` plies: perft.
    pub fn count_lines(&self, plies: u32) -> u64 {
        if plies > self.depth { 0 } else { self.count_from(&self.tree.root(), plies) }
    }

    fn count_from(&self, node: &Node<G>, plies: u32) -> u64 {
        match plies {
            0 => 1,
            1 if self.filters.is_empty() => node.moves().len() as u64,
            _ => {
                let shown = node.children().filter(|child| self.shows(child));
                shown.map(|child| self.count_from(&child, plies - 1)).sum()
            }
        }
    }

    fn shows(&self, node: &Node<G>) -> bool {
        self.filters.iter().all(|keep| keep(node))
    }

    /// The next child of `frame` that this walk shows.
    fn next_child(&self, frame: &mut Frame<G>) -> Option<OwnedNode<G>> {
        if frame.is_skipped || frame.node.ply() >= self.depth {
            return None;
        }
        let children = frame.children.get_or_insert_with(|| OwnedChildren::new(&frame.node));
        children.find(|child| self.filters.is_empty() || child.inspect(|child| self.shows(child)))
    }
}

/// A node whose children are being walked.
struct Frame<G: Game> {
    node: OwnedNode<G>,
    /// Those still to come, once they have been asked for.
    children: Option<OwnedChildren<G>>,
    is_skipped: bool,
}

impl<G: Game> Frame<G> {
    fn new(node: &OwnedNode<G>) -> Self {
        Self { node: node.clone(), children: None, is_skipped: false }
    }
}

/// The iterator from [`Walk::depth_first`].
pub struct DepthFirst<G: Game> {
    walk: Walk<G>,
    start: Option<OwnedNode<G>>,
    path: Vec<Frame<G>>,
}

impl<G: Game> DepthFirst<G> {
    /// Skips the rest of the subtree of the deepest node that has been entered and not left. That
    /// node's leave event comes next.
    pub fn skip_subtree(&mut self) {
        if let Some(frame) = self.path.last_mut() {
            frame.is_skipped = true;
        }
    }
}

impl<G: Game> Iterator for DepthFirst<G> {
    type Item = Event<G>;

    fn next(&mut self) -> Option<Event<G>> {
        let entered = match self.start.take() {
            Some(root) => Some(root),
            None => self.walk.next_child(self.path.last_mut()?),
        };
        let Some(node) = entered else {
            let finished = self.path.pop()?;
            return Some(Event::Leave(finished.node));
        };
        self.path.push(Frame::new(&node));
        Some(Event::Enter(node))
    }
}

/// The iterator from [`Walk::breadth_first`].
struct BreadthFirst<G: Game> {
    walk: Walk<G>,
    start: Option<OwnedNode<G>>,
    queue: VecDeque<Frame<G>>,
}

impl<G: Game> BreadthFirst<G> {
    /// The next child of the oldest node that has one left.
    fn next_child(&mut self) -> Option<OwnedNode<G>> {
        loop {
            let oldest = self.queue.front_mut()?;
            if let Some(child) = self.walk.next_child(oldest) {
                return Some(child);
            }
            self.queue.pop_front();
        }
    }
}

impl<G: Game> Iterator for BreadthFirst<G> {
    type Item = OwnedNode<G>;

    fn next(&mut self) -> Option<OwnedNode<G>> {
        let node = self.start.take().or_else(|| self.next_child())?;
        if node.ply() < self.walk.depth {
            self.queue.push_back(Frame::new(&node));
        }
        Some(node)
    }
}
