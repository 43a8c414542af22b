//! A game given as an explicit tree or graph, so that a textbook's figure can be typed in.

mod random;
mod read;

use std::path::Path;
use std::sync::Arc;

use crate::Result;
use crate::book::Formats;
use crate::fitness::{Value, WeightedMean};
use crate::rules::{Game, Hash, MoveList, Notation, Outcome, Side, View, Zobrist};
use crate::text::{file, printable, unknown};
use crate::tree::Heuristics;

const KEYS: Zobrist = Zobrist::new(10);

/// A node of a game read from a file. A move is the number of an edge, from 0.
///
/// A payoff is an outcome's margin, for the first side. If the graph has a cycle, repetition draws.
///
/// ```
/// use plytree::search::{Request, solve};
/// use plytree::{Tree, games::Graph};
///
/// let figure: Graph = "a max: b c \n b min: 3 12 8 \n c min: 2 4 6".parse()?;
/// let solution = solve(&Tree::new(figure), &Request::new())?;
/// assert_eq!(solution.outcome.map(|outcome| outcome.margin()), Some(3));
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Graph {
    shape: Arc<Shape>,
    at: usize,
}

#[derive(Debug)]
struct Shape {
    vertices: Vec<Vertex>,
    /// The longest line from each vertex, if there is no cycle.
    heights: Option<Vec<u32>>,
    has_chance: bool,
    /// The largest payoff or fitness, either way.
    extent: i32,
}

#[derive(Debug, Default)]
struct Vertex {
    name: String,
    turn: Side,
    chance: bool,
    edges: Vec<Edge>,
    /// The payoff of a leaf, or the fitness of any other vertex, for the first side.
    value: i32,
}

#[derive(Debug)]
struct Edge {
    name: String,
    to: usize,
    odds: u32,
}

impl Graph {
    /// Reads a file in either the JSON or the text form.
    ///
    /// # Errors
    /// Naming the line or node at fault.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        file::parse(path.as_ref(), str::parse)
    }

    fn new(vertices: Vec<Vertex>, at: usize) -> Self {
        let shape = Shape {
            heights: heights(&vertices),
            has_chance: vertices.iter().any(|vertex| vertex.chance),
            extent: vertices.iter().map(|vertex| vertex.value.abs()).max().unwrap_or(0),
            vertices,
        };
        Self { shape: Arc::new(shape), at }
    }

    fn vertex(&self) -> &Vertex {
        &self.shape.vertices[self.at]
    }

    fn edge(&self, mv: u32) -> &Edge {
        &self.vertex().edges[mv as usize]
    }
}

/// The longest line from each vertex, by peeling off leaves. `None` if a cycle is left.
fn heights(vertices: &[Vertex]) -> Option<Vec<u32>> {
    let mut parents = vec![Vec::new(); vertices.len()];
    for (at, vertex) in vertices.iter().enumerate() {
        vertex.edges.iter().for_each(|edge| parents[edge.to].push(at));
    }
    let mut unknown: Vec<usize> = vertices.iter().map(|vertex| vertex.edges.len()).collect();
    let mut ready: Vec<usize> = (0..vertices.len()).filter(|&at| unknown[at] == 0).collect();
    let mut heights = vec![0; vertices.len()];
    while let Some(at) = ready.pop() {
        for &parent in &parents[at] {
            heights[parent] = heights[parent].max(heights[at] + 1);
            unknown[parent] -= 1;
            ready.extend((unknown[parent] == 0).then_some(parent));
        }
    }
    unknown.iter().all(|&count| count == 0).then_some(heights)
}

impl Game for Graph {
    type Move = u32;

    fn turn(&self) -> Side {
        self.vertex().turn
    }

    fn moves(&self, moves: &mut MoveList<u32>) {
        moves.extend(0..self.vertex().edges.len() as u32);
    }

    fn play(&mut self, mv: u32) {
        self.at = self.edge(mv).to;
    }

    fn outcome(&self) -> Option<Outcome> {
        self.vertex().edges.is_empty().then(|| Outcome::by_lead(self.vertex().value))
    }

    fn hash(&self) -> Hash {
        KEYS.key(self.at as u64)
    }

    fn has_chance(&self) -> bool {
        self.shape.has_chance
    }

    fn is_chance(&self) -> bool {
        self.vertex().chance
    }

    fn odds(&self, mv: u32) -> u32 {
        self.edge(mv).odds
    }

    fn reversible_plies(&self) -> u32 {
        if self.shape.heights.is_some() { 0 } else { u32::MAX }
    }

    fn widest_margin(&self) -> u32 {
        self.shape.extent.unsigned_abs()
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.shape.heights.as_ref()?[self.at])
    }
}

impl Heuristics for Graph {
    /// The fitness written in the file, as a share of the largest value there.
    fn criteria(&self) -> WeightedMean<Self> {
        let extent = self.shape.extent.max(1);
        let written = move |state: &Self| {
            let value = Value::ratio(state.vertex().value, extent);
            if state.turn() == Side::First { value } else { -value }
        };
        // An average falls between whole payoffs, so its score needs their hundredths.
        let finest = if self.shape.has_chance { 100 * extent } else { extent };
        WeightedMean::new()
            .with_room_for(finest)
            .with("fitness", 1.0, written)
            .with_unit("fitness", Value::ratio(1, extent))
    }
}

impl Notation for Graph {
    fn name(&self) -> String {
        "file".to_owned()
    }

    fn write_move(&self, mv: u32) -> String {
        self.edge(mv).name.clone()
    }

    fn draw(&self, _view: &View<u32>) -> String {
        let mut text = printable(&self.vertex().name) + "\n";
        for edge in &self.vertex().edges {
            text +=
                &printable(&format!("  {} -> {}", edge.name, self.shape.vertices[edge.to].name));
            text.push('\n');
        }
        text
    }

    fn write_position(&self) -> Option<String> {
        Some(self.vertex().name.clone())
    }

    fn read_position(&self, name: &str) -> Result<Self> {
        let names: Vec<&str> = self.shape.vertices.iter().map(|it| it.name.as_str()).collect();
        let at = names.iter().position(|&known| known == name.trim());
        let at = at.ok_or_else(|| unknown("node", name, &names[..names.len().min(20)]))?;
        Ok(Self { at, ..self.clone() })
    }

    fn side_name(&self, side: Side) -> &'static str {
        ["Max", "Min"][side.index()]
    }
}

impl Formats for Graph {}
