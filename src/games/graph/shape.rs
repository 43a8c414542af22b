//! A graph's vertices and edges, in flat arrays, so that it takes little more memory than its file.

use std::ops::Range;

use crate::rules::{Payoffs, Seat, Zobrist};

/// A range within the string that holds all of a shape's names.
type Name = Range<u32>;

#[derive(Debug, Default)]
pub(super) struct Shape {
    pub(super) vertices: Vec<Vertex>,
    edges: Vec<Edge>,
    names: String,
    /// The number of seats, or 0 in a game for two sides.
    pub(super) seats: usize,
    /// For each vertex, a value for each seat: a leaf's payoffs, or another vertex's fitnesses.
    seat_values: Vec<Option<i16>>,
}

#[derive(Debug, Default)]
pub(super) struct Vertex {
    name: Name,
    edges: Range<u32>,
    pub(super) turn: Seat,
    pub(super) chance: bool,
    /// The payoff of a leaf, or the fitness of any other vertex, for the first side.
    pub(super) value: i32,
}

#[derive(Debug)]
pub(super) struct Edge {
    /// Empty for [`Label::Numbered`].
    name: Name,
    pub(super) to: u32,
    pub(super) odds: u32,
}

/// What a move is called.
#[derive(Clone, Copy)]
pub(super) enum Label<'a> {
    Named(&'a str),
    /// Named by its target and its place among the vertex's moves, as in `3/2`.
    Numbered,
}

/// A vertex on the path of a depth-first walk.
struct Visit {
    at: u32,
    /// How many of its edges have been followed.
    followed: usize,
}

impl Shape {
    fn keep(&mut self, name: &str) -> Name {
        let start = self.names.len() as u32;
        self.names += name;
        start..self.names.len() as u32
    }

    /// A digest of all that can change a result. Names and fitnesses cannot, and are left out.
    pub(super) fn digest(&self) -> u32 {
        let mut digest = 0;
        let mut add = |number: u64| digest = Zobrist::new(digest).key(number).0;
        for (vertex, at) in self.vertices.iter().zip(0..) {
            let edges = self.edges(at);
            add(edges.len() as u64);
            add(vertex.turn.index() as u64);
            add(if edges.is_empty() { vertex.value as u64 } else { vertex.chance.into() });
            if let Some(payoffs) = self.seat_values(at).filter(|_| edges.is_empty()) {
                payoffs.iter().for_each(|&payoff| add(payoff as u64));
            }
            for edge in edges {
                add(edge.to.into());
                add(edge.odds.into());
            }
        }
        digest as u32
    }

    fn text(&self, name: &Name) -> &str {
        &self.names[name.start as usize..name.end as usize]
    }

    /// Adds a leaf worth nothing, and gives its place.
    pub(super) fn add_vertex(&mut self, name: &str) -> u32 {
        let name = self.keep(name);
        self.vertices.push(Vertex { name, ..Vertex::default() });
        self.seat_values.resize(self.vertices.len() * self.seats, None);
        self.vertices.len() as u32 - 1
    }

    /// A vertex's payoffs or fitnesses, if the game has seats and its file gives them.
    pub(super) fn seat_values(&self, at: u32) -> Option<Payoffs> {
        let values = &self.seat_values[at as usize * self.seats..][..self.seats];
        let value = |seat: Seat| values[seat.index()].map_or(0, i32::from);
        values.first()?.map(|_| Payoffs::from_fn(self.seats, value))
    }

    pub(super) fn set_seat_value(&mut self, at: u32, seat: Seat, value: i16) {
        self.seat_values[at as usize * self.seats + seat.index()] = Some(value);
    }

    /// A vertex's edges must be added one after another.
    pub(super) fn add_edge(&mut self, from: u32, label: Label, to: u32, odds: u32) {
        let name = match label {
            Label::Numbered => Name::default(),
            Label::Named(name) if name == self.name(to) => self.vertices[to as usize].name.clone(),
            Label::Named(name) => self.keep(name),
        };
        let place = self.edges.len() as u32;
        self.edges.push(Edge { name, to, odds });
        let edges = &mut self.vertices[from as usize].edges;
        let first = place - edges.len() as u32;
        *edges = first..place + 1;
    }

    pub(super) fn name(&self, at: u32) -> &str {
        self.text(&self.vertices[at as usize].name)
    }

    pub(super) fn edges(&self, at: u32) -> &[Edge] {
        let Range { start, end } = self.vertices[at as usize].edges;
        &self.edges[start as usize..end as usize]
    }

    pub(super) fn edges_mut(&mut self, at: u32) -> &mut [Edge] {
        let Range { start, end } = self.vertices[at as usize].edges;
        &mut self.edges[start as usize..end as usize]
    }

    pub(super) fn move_name(&self, at: u32, mv: u32) -> String {
        let edge = &self.edges(at)[mv as usize];
        match self.text(&edge.name) {
            "" => format!("{}/{}", self.name(edge.to), mv + 1),
            name => name.to_owned(),
        }
    }

    /// A move's name, without the number that tells it from its twins.
    #[cfg(feature = "explore")]
    pub(super) fn move_label(&self, at: u32, mv: u32) -> &str {
        let edge = &self.edges(at)[mv as usize];
        match self.text(&edge.name) {
            "" => self.name(edge.to),
            name => name,
        }
    }

    /// The longest line from each vertex, or `None` if there is a cycle. The walk keeps its own
    /// stack, since a line may be as long as the file.
    pub(super) fn heights(&self) -> Option<Vec<u32>> {
        const UNSEEN: u32 = u32::MAX;
        const ON_THE_PATH: u32 = u32::MAX - 1;
        let mut heights = vec![UNSEEN; self.vertices.len()];
        let mut path = Vec::new();
        for start in 0..self.vertices.len() as u32 {
            if heights[start as usize] == UNSEEN {
                path.push(Visit { at: start, followed: 0 });
            }
            while let Some(Visit { at, followed }) = path.pop() {
                let edges = self.edges(at);
                let Some(edge) = edges.get(followed) else {
                    let below = edges.iter().map(|edge| heights[edge.to as usize] + 1);
                    heights[at as usize] = below.max().unwrap_or(0);
                    continue;
                };
                heights[at as usize] = ON_THE_PATH;
                path.push(Visit { at, followed: followed + 1 });
                match heights[edge.to as usize] {
                    ON_THE_PATH => return None,
                    UNSEEN => path.push(Visit { at: edge.to, followed: 0 }),
                    _ => {}
                }
            }
        }
        Some(heights)
    }

    /// For each vertex, whether a line from `start` reaches it.
    pub(super) fn reachable(&self, start: u32) -> Vec<bool> {
        let mut reached = vec![false; self.vertices.len()];
        reached[start as usize] = true;
        let mut waiting = vec![start];
        while let Some(at) = waiting.pop() {
            for edge in self.edges(at) {
                if !reached[edge.to as usize] {
                    reached[edge.to as usize] = true;
                    waiting.push(edge.to);
                }
            }
        }
        reached
    }
}
