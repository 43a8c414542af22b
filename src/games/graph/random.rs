//! Small random games with every feature that trips up a search.

use super::{Edge, Graph, Vertex};
use crate::rules::{Rng, Side};

const VERTICES: u64 = 40;
/// An edge goes at most this far, so that lines are long and often meet.
const REACH: u64 = 9;

impl Graph {
    /// A game for testing strategies on: uneven in depth, with extra turns, forced moves,
    /// transpositions, margins and ties. Under an odd seed it has cycles too.
    pub fn random(seed: u64) -> Self {
        Self::new(vertices(seed, VERTICES), 0)
    }

    /// As [`random`](Self::random), with a quarter of the choices left to loaded dice. Under an odd
    /// seed it is smaller, since dice make every way round a cycle count.
    pub fn random_with_dice(seed: u64) -> Self {
        let mut rng = Rng::new(!seed);
        let mut vertices = vertices(seed, if seed % 2 == 1 { 8 } else { VERTICES });
        for vertex in vertices.iter_mut().filter(|vertex| !vertex.edges.is_empty()) {
            vertex.chance = rng.below(4) == 0;
            for edge in vertex.edges.iter_mut().filter(|_| vertex.chance) {
                edge.odds = 1 + rng.below(6) as u32;
            }
        }
        Self::new(vertices, 0)
    }
}

fn vertices(seed: u64, count: u64) -> Vec<Vertex> {
    let mut rng = Rng::new(seed);
    let vertex = |at: u64| {
        let is_leaf = at == count - 1 || (at > 3 && rng.below(5) == 0);
        let moves = if is_leaf { 0 } else { 1 + rng.below(4) };
        let edge = |number: u64| {
            let (back, step) = (seed % 2 == 1 && rng.below(4) == 0, 1 + rng.below(REACH));
            let to = if back { at.saturating_sub(step) } else { (at + step).min(count - 1) };
            Edge { name: (number + 1).to_string(), to: to as usize, odds: 1 }
        };
        let edges = (0..moves).map(edge).collect();
        let (turn, value) = (Side::BOTH[rng.below(2) as usize], rng.below(13) as i32 - 6);
        Vertex { name: format!("n{at}"), turn, chance: false, edges, value }
    };
    (0..count).map(vertex).collect()
}
