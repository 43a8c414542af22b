//! Statistics shared by equal positions (Czech, Korus and Kersting 2021).
//!
//! Each position has one *vertex*, which holds its moves and its mean. A move keeps its own count
//! of visits, so that exploration treats it fairly. It is linked to a vertex when it is first
//! taken.
//!
//! Two positions are equal only if the same earlier positions could recur from both. Then their
//! futures are the same, so no mean and no proof rests on a repetition that another path lacks.

use std::sync::{Mutex, PoisonError};

use ahash::HashMap;
use plytree::search::Room;
use plytree::{Game, Node};

use super::stats::{Common, StatsNode, Vertex, stats_of};

/// What tells one vertex from another.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Identity(u64);

impl Identity {
    pub(super) fn of<G: Game>(node: &Node<G>) -> Self {
        Self(node.hash().0 ^ node.path_signature(u32::MAX))
    }
}

/// A vertex's statistics are for the side to move there.
pub(super) struct Graph<M, T> {
    vertices: boxcar::Vec<StatsNode<M, T>>,
    index: Mutex<Index>,
    pub(super) room: Room,
    budget: usize,
    root: Vertex,
}

struct Index {
    known: HashMap<Identity, Vertex>,
    /// Vertices free for reuse, because the moves played have made them unreachable.
    spare: Vec<Vertex>,
}

impl<M: Copy + Eq, T: Default> Graph<M, T> {
    /// The bytes of a vertex without its moves. Its index entry counts twice, since the index may
    /// be only half full.
    const VERTEX_BYTES: usize = StatsNode::<M, T>::BYTES + 2 * size_of::<(Identity, Vertex)>();

    pub(super) fn new(budget: usize, identity: Identity) -> Self {
        let root = Vertex(0);
        let index = Index { known: HashMap::from_iter([(identity, root)]), spare: Vec::new() };
        let vertices = boxcar::vec![StatsNode::default()];
        Self { vertices, index: Mutex::new(index), room: Room::new(budget), budget, root }
    }

    /// Points a move at the vertex of the position that it leads to, unless there is no room.
    pub(super) fn join(&self, stats: &Common, identity: Identity) -> Option<Vertex> {
        let mut index = self.index.lock().unwrap_or_else(PoisonError::into_inner);
        let vertex = match index.known.get(&identity) {
            Some(&vertex) => vertex,
            None => {
                let vertex = self.make_vertex(&mut index.spare)?;
                index.known.insert(identity, vertex);
                vertex
            }
        };
        stats.point_at(vertex);
        Some(vertex)
    }

    fn make_vertex(&self, spare: &mut Vec<Vertex>) -> Option<Vertex> {
        let is_numbered_out = self.vertices.count() >= u32::MAX as usize;
        if is_numbered_out || self.room.is_full() || !self.room.take(Self::VERTEX_BYTES) {
            return None;
        }
        Some(spare.pop().unwrap_or_else(|| Vertex(self.vertices.push(StatsNode::default()) as u32)))
    }

    /// The graph rooted at the position after `line`, without the vertices that are no longer
    /// reachable.
    pub(super) fn rerooted(mut self, line: &[M]) -> Option<Self> {
        for &played in line {
            let link = self.root().children().iter().find(|(mv, _)| *mv == played)?;
            self.root = stats_of(link).vertex()?;
        }
        if !line.is_empty() {
            self.sweep();
        }
        Some(self)
    }

    fn sweep(&mut self) {
        let is_reached = self.reach();
        let index = self.index.get_mut().unwrap_or_else(PoisonError::into_inner);
        for (_, vertex) in index.known.extract_if(|_, it| !is_reached[it.0 as usize]) {
            if let Some(stats_node) = self.vertices.get_mut(vertex.0 as usize) {
                *stats_node = StatsNode::default();
            }
            index.spare.push(vertex);
        }

        // The root is not counted, so that its moves are never refused.
        let others = (index.known.len() - 1) * Self::VERTEX_BYTES;
        let moves: usize = self.vertices.iter().map(|(_, stats_node)| stats_node.bytes()).sum();
        self.room = Room::new(self.budget);
        _ = self.room.take(others + moves);
    }

    /// Whether the root leads to each vertex.
    fn reach(&self) -> Vec<bool> {
        let mut is_reached = vec![false; self.vertices.count()];
        let mut stack = vec![self.root];
        while let Some(vertex) = stack.pop() {
            if is_reached[vertex.0 as usize] {
                continue;
            }
            is_reached[vertex.0 as usize] = true;
            stack.extend(self.get(vertex).children().iter().filter_map(|it| stats_of(it).vertex()));
        }
        is_reached
    }

    pub(super) fn for_each_vertex(&mut self, mut change: impl FnMut(&mut StatsNode<M, T>)) {
        for place in 0..self.vertices.count() {
            if let Some(stats_node) = self.vertices.get_mut(place) {
                change(stats_node);
            }
        }
    }
}

impl<M, T> Graph<M, T> {
    pub(super) fn root(&self) -> &StatsNode<M, T> {
        self.get(self.root)
    }

    #[inline]
    pub(super) fn get(&self, vertex: Vertex) -> &StatsNode<M, T> {
        &self.vertices[vertex.0 as usize]
    }
}
