//! A game given as an explicit tree or graph, so that a textbook's figure can be typed in.

mod build;
mod json;
mod random;
mod shape;
mod text;
mod tuples;

use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use self::shape::{Edge, Shape, Vertex};
use crate::book::Formats;
use crate::error::bail;
use crate::fitness::{Caching, Value, WeightedMean};
use crate::rules::{
    Game, Hash, MoveList, Notation, Outcome, Payoffs, Players, Seat, Side, View, Zobrist,
};
use crate::text::{file, printable, unknown};
use crate::tree::Heuristics;
use crate::{Error, Result};

const KEYS: Zobrist = Zobrist::new(10);
/// The version of both file formats, JSON and text.
const VERSION: u32 = 2;

/// A node of a game read from a file. A move is the number of an edge, from 0.
///
/// A payoff is an outcome's margin, for the first side, unless the file gives one for each of its
/// players. If the graph has a cycle, repetition draws.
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
    whole: Arc<Whole>,
    at: u32,
}

/// A shape, and the facts derived from the whole of it.
#[derive(Debug)]
struct Whole {
    shape: Shape,
    /// The longest line from each vertex, if there is no cycle.
    heights: Option<Vec<u32>>,
    players: Players,
    has_chance: bool,
    /// The largest absolute payoff or fitness.
    extent: i32,
    /// A digest of the rules, which tells this graph's tablebase from another's.
    digest: u32,
    /// A digest of the rules and the fitnesses.
    key: u64,
}

impl FromStr for Graph {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim_start().chars().next() {
            Some('{') => json::read(text),
            Some('[') => {
                bail!("a graph is no list: write a line for each node, as in {}", text::EXAMPLE)
            }
            _ => text::read(text),
        }
    }
}

impl Graph {
    /// Reads a file in either the JSON or the text form.
    ///
    /// # Errors
    /// If the file cannot be read or is not a valid graph. The error names the line or node at
    /// fault.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        file::parse(path.as_ref(), str::parse)
    }

    /// The names of the nodes that cannot be reached from this node. If this is the root, any such
    /// node is likely to be a mistake. Leaves that are named by their payoff are left out.
    pub fn unreachable(&self) -> Vec<&str> {
        let shape = &self.whole.shape;
        let mut names = Vec::new();
        for (at, is_reached) in (0..).zip(shape.reachable(self.at)) {
            if is_reached {
                continue;
            }
            let name = shape.name(at);
            let is_payoff =
                shape.edges(at).is_empty() && text::payoffs(name, shape.seats > 0).is_some();
            if !is_payoff {
                names.push(name);
            }
        }
        names
    }

    /// A move as a figure labels it, where two leaves may look the same.
    #[cfg(feature = "explore")]
    pub(crate) fn move_label(&self, mv: u32) -> &str {
        self.whole.shape.move_label(self.at, mv)
    }

    fn new(shape: Shape, at: u32) -> Self {
        let digest = shape.digest();
        let heights = shape.heights();
        let seat_values = (0..shape.vertices.len() as u32).flat_map(|at| {
            let values = shape.seat_values(at);
            Seat::all(shape.seats).map(move |seat| values.map_or(i32::MIN, |it| it[seat]))
        });
        let values = shape.vertices.iter().map(|vertex| vertex.value).chain(seat_values);
        let whole = Whole {
            key: values.fold(digest.into(), |key, value| Zobrist::new(key).key(value as u64).0),
            players: players_of(&shape, heights.is_none()),
            heights,
            has_chance: shape.vertices.iter().any(|vertex| vertex.chance),
            extent: shape.vertices.iter().map(|vertex| vertex.value.abs()).max().unwrap_or(0),
            digest,
            shape,
        };
        Self { whole: Arc::new(whole), at }
    }

    fn vertex(&self) -> &Vertex {
        &self.whole.shape.vertices[self.at as usize]
    }

    /// A seat's value in the file, within the range of the payoffs; or else the middle of that.
    fn written_fitness(&self, seat: Seat) -> Value {
        let (least, most) = (self.players().least(), self.players().most());
        let Some(values) = self.whole.shape.seat_values(self.at) else { return Value::ZERO };
        Value::ratio(2 * values[seat] - least - most, most - least)
    }

    fn edges(&self) -> &[Edge] {
        self.whole.shape.edges(self.at)
    }
}

/// The players of a graph, with the bounds that its leaves set. A cycle can give each of them 0.
fn players_of(shape: &Shape, has_cycle: bool) -> Players {
    if shape.seats == 0 {
        return Players::TWO_SIDES;
    }
    let leaves = (0..shape.vertices.len() as u32).filter(|&at| shape.edges(at).is_empty());
    let drawn = has_cycle.then(|| Payoffs::from_fn(shape.seats, |_| 0));
    let ends = leaves.filter_map(|at| shape.seat_values(at)).chain(drawn);
    let bound =
        |of: fn(&[i32]) -> Option<i32>| ends.clone().filter_map(|it| of(&it)).max().unwrap_or(0);
    let most = bound(|payoffs| payoffs.iter().copied().max());
    let least = -bound(|payoffs| payoffs.iter().map(|payoff| -payoff).max());
    let total = bound(|payoffs| Some(payoffs.iter().sum()));
    Players::new(shape.seats, least.min(most - 1)..=most).with_total(total.into())
}

impl Game for Graph {
    type Move = u32;

    const PLAYERS: Players = Players::VARIOUS;

    fn players(&self) -> Players {
        self.whole.players
    }

    fn seat(&self) -> Seat {
        self.vertex().turn
    }

    fn turn(&self) -> Side {
        self.seat().side()
    }

    fn moves(&self, moves: &mut MoveList<u32>) {
        moves.extend(0..self.edges().len() as u32);
    }

    fn play(&mut self, mv: u32) {
        self.at = self.edges()[mv as usize].to;
    }

    fn outcome(&self) -> Option<Outcome> {
        let by_lead = || Outcome::by_lead(self.vertex().value);
        let outcome = || self.whole.shape.seat_values(self.at).map_or_else(by_lead, Outcome::from);
        self.edges().is_empty().then(outcome)
    }

    fn payoffs(&self) -> Option<Payoffs> {
        let outcome = self.outcome()?;
        Some(self.whole.shape.seat_values(self.at).unwrap_or_else(|| outcome.into()))
    }

    fn hash(&self) -> Hash {
        KEYS.key(self.at.into())
    }

    fn rules_key(&self) -> Option<u64> {
        Some(self.whole.key)
    }

    fn has_chance(&self) -> bool {
        self.whole.has_chance
    }

    fn is_chance(&self) -> bool {
        self.vertex().chance
    }

    fn odds(&self, mv: u32) -> u32 {
        self.edges()[mv as usize].odds
    }

    fn reversible_plies(&self) -> u32 {
        if self.whole.heights.is_some() { 0 } else { u32::MAX }
    }

    fn is_legal(&self, mv: u32) -> bool {
        (mv as usize) < self.edges().len()
    }

    fn encode(mv: u32) -> usize {
        mv as usize
    }

    fn decode(code: usize) -> Option<u32> {
        code.try_into().ok()
    }

    fn widest_margin(&self) -> u32 {
        self.whole.extent.unsigned_abs()
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.whole.heights.as_ref()?[self.at as usize])
    }

    fn compact_key(&self) -> Option<u64> {
        Some(u64::from(self.whole.digest) << u32::BITS | u64::from(self.at))
    }
}

impl Heuristics for Graph {
    /// The fitness written in the file, as a share of the largest value there.
    fn criteria(&self) -> WeightedMean<Self> {
        if !self.has_sides() {
            return WeightedMean::new()
                .with_each_seat("fitness", 1.0, Self::written_fitness)
                .with_caching(Caching::OnRequest);
        }
        let extent = self.whole.extent.max(1);
        let written = move |state: &Self| {
            let value = Value::ratio(state.vertex().value, extent);
            if state.turn() == Side::First { value } else { -value }
        };
        // An average falls between whole payoffs, so its score needs their hundredths.
        let finest = if self.whole.has_chance { 100 * extent } else { extent };
        WeightedMean::new()
            .with_room_for(finest)
            .with("fitness", 1.0, written)
            .with_unit("fitness", Value::ratio(1, extent))
            .with_caching(Caching::OnRequest)
    }
}

impl Notation for Graph {
    fn name(&self) -> String {
        "file".to_owned()
    }

    fn write_move(&self, mv: u32) -> String {
        self.whole.shape.move_name(self.at, mv)
    }

    fn draw(&self, _view: &View<u32>) -> String {
        let shape = &self.whole.shape;
        let mut text = printable(shape.name(self.at)) + "\n";
        for (edge, mv) in self.edges().iter().zip(0..) {
            text += &printable(&format!("  {} -> {}", self.write_move(mv), shape.name(edge.to)));
            text.push('\n');
        }
        text
    }

    fn write_position(&self) -> Option<String> {
        Some(self.whole.shape.name(self.at).to_owned())
    }

    fn read_position(&self, name: &str) -> Result<Self> {
        let shape = &self.whole.shape;
        let names = (0..shape.vertices.len() as u32).map(|at| shape.name(at));
        let Some(at) = names.clone().position(|known| known == name.trim()) else {
            let examples: Vec<&str> = names.take(20).collect();
            return Err(unknown("node", name, &examples));
        };
        Ok(Self { at: at as u32, ..self.clone() })
    }

    fn side_name(&self, side: Side) -> &'static str {
        ["Max", "Min"][side.index()]
    }
}

impl Formats for Graph {
    const ARE_USUAL: bool = true;
}
