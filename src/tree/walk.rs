//! Walks in the style of iterators. A cursor cannot outlive its parent, so they yield handles.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Node, Tree};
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
    Enter(Tree<G>),
    /// Leaving a node, after its children.
    Leave(Tree<G>),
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

    /// Enter and leave events, each subtree between its node's pair.
    pub fn depth_first(self) -> DepthFirst<G> {
        DepthFirst { start: Some(self.tree.clone()), path: Vec::new(), walk: self }
    }

    /// The nodes, level by level.
    pub fn breadth_first(self) -> BreadthFirst<G> {
        BreadthFirst { start: Some(self.tree.clone()), queue: VecDeque::new(), walk: self }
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
    fn next_child(&self, frame: &mut Frame<G>) -> Option<Frame<G>> {
        if frame.ply >= self.depth {
            return None;
        }
        let root = frame.tree.root();
        let moves = frame.moves.get_or_insert_with(|| root.moves().to_vec().into_iter());
        let is_shown = |mv| root.child(mv).is_some_and(|child| self.shows(&child));
        let mv = moves.find(|&mv| self.filters.is_empty() || is_shown(mv))?;
        let child = frame.tree.subtree(mv).ok()?;
        Some(Frame::new(child, frame.ply + 1))
    }
}

/// A node whose children are being walked.
struct Frame<G: Game> {
    tree: Tree<G>,
    ply: u32,
    /// The moves still to follow, once they have been asked for.
    moves: Option<std::vec::IntoIter<G::Move>>,
}

impl<G: Game> Frame<G> {
    fn new(tree: Tree<G>, ply: u32) -> Self {
        Self { tree, ply, moves: None }
    }
}

/// The iterator from [`Walk::depth_first`].
pub struct DepthFirst<G: Game> {
    walk: Walk<G>,
    start: Option<Tree<G>>,
    path: Vec<Frame<G>>,
}

impl<G: Game> DepthFirst<G> {
    /// Skips what is left below the innermost open node, whose leave event comes next.
    pub fn skip_subtree(&mut self) {
        if let Some(frame) = self.path.last_mut() {
            frame.moves = Some(Default::default());
        }
    }
}

impl<G: Game> Iterator for DepthFirst<G> {
    type Item = Event<G>;

    fn next(&mut self) -> Option<Event<G>> {
        let entered = match self.start.take() {
            Some(tree) => Some(Frame::new(tree, 0)),
            None => self.walk.next_child(self.path.last_mut()?),
        };
        let Some(frame) = entered else {
            let finished = self.path.pop()?;
            return Some(Event::Leave(finished.tree));
        };
        let event = Event::Enter(frame.tree.clone());
        self.path.push(frame);
        Some(event)
    }
}

/// The iterator from [`Walk::breadth_first`].
pub struct BreadthFirst<G: Game> {
    walk: Walk<G>,
    start: Option<Tree<G>>,
    queue: VecDeque<Frame<G>>,
}

impl<G: Game> BreadthFirst<G> {
    /// The root, and after that the next child of the oldest node that has one left.
    fn next_frame(&mut self) -> Option<Frame<G>> {
        if let Some(tree) = self.start.take() {
            return Some(Frame::new(tree, 0));
        }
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
    type Item = Tree<G>;

    fn next(&mut self) -> Option<Tree<G>> {
        let frame = self.next_frame()?;
        let tree = frame.tree.clone();
        if frame.ply < self.walk.depth {
            self.queue.push_back(frame);
        }
        Some(tree)
    }
}
