//! The lazy tree that one page is looking at. A node is made only when the page asks for it.

use ahash::HashMap;
use serde::Serialize;
use web_time::Instant;

use super::moves::{ListedMove, Oracle, listed};
use super::question::WrittenLine;
use super::subject::check_length;
use super::{conventions, limits};
use crate::games::{AnyGame, AnyMove};
use crate::lab::{Portrait, Role};
use crate::rules::{Game, Notation, Rng};
use crate::tablebase::Tablebase;
use crate::text::quoted;
use crate::tree::{OwnedNode, Retention, Tree};
use crate::{Error, Result};

pub(super) struct Study {
    tree: Tree<AnyGame>,
    tablebase: Option<Tablebase<AnyGame>>,
    /// The nodes that have been made, with the root first.
    nodes: Vec<OwnedNode<AnyGame>>,
    /// A node's place, by its parent's place and its move.
    places: HashMap<(usize, Option<String>), usize>,
    generated: u64,
}

#[derive(Serialize)]
pub(super) struct OpenedNode {
    /// Its fitness or its result, for the viewer.
    value: String,
    role: Role,
    seat: usize,
    moves: Vec<ListedMove>,
}

#[derive(Serialize)]
pub(super) struct Opened {
    /// Fewer than were asked for, if time or room ran out.
    nodes: Vec<OpenedNode>,
    counters: Counters,
}

#[derive(Serialize)]
pub(super) struct Inspected {
    node: OpenedNode,
    portrait: Portrait,
    /// For each move, the cells that make it.
    cells: Vec<Vec<usize>>,
    /// At a chance node, the move that the dice make.
    roll: Option<String>,
    counters: Counters,
}

#[derive(Serialize)]
struct Counters {
    generated: u64,
    hashed: u64,
    evaluated: u64,
    reused: u64,
}

impl Study {
    pub(super) fn new(tree: &Tree<AnyGame>, tablebase: Option<Tablebase<AnyGame>>) -> Self {
        let tree = tree.with_retention(Retention::All);
        let nodes = vec![tree.owned_root()];
        Self { tree, tablebase, nodes, places: HashMap::default(), generated: 1 }
    }

    pub(super) fn open(&mut self, lines: &[WrittenLine]) -> Result<Opened> {
        let deadline = Instant::now() + limits::ANSWER_TIME;
        let mut nodes = Vec::new();
        let mut listed = 0;
        for line in lines {
            let node = self.node(line)?;
            let moves = moves_of(&node);
            nodes.push(self.opened(&node, &moves, deadline));
            listed += moves.len();
            if listed >= limits::MOVES_AN_ANSWER || Instant::now() > deadline {
                break;
            }
        }
        Ok(Opened { nodes, counters: self.counters() })
    }

    pub(super) fn inspect(&mut self, line: &WrittenLine, seed: u64) -> Result<Inspected> {
        let node = self.node(line)?;
        let state = node.state();
        let moves = moves_of(&node);
        let parent = node.parent();
        let from = match &parent {
            Some(parent) => node.last_move().map(|mv| (parent.state().clone(), mv)),
            None if line.is_empty() => last_step(&self.tree),
            None => None,
        };
        let from = from.as_ref().map(|(parent, mv)| (parent, *mv));
        let portrait = Portrait::new(state, from, self.tree.evaluator());
        let is_repeated = node.outcome().is_some() && state.outcome().is_none();

        let ply = self.tree.history().moves().len() + line.len();
        let mut dice = Rng::new(Rng::new(seed).bits() ^ node.hash().0.wrapping_add(ply as u64));
        let outcomes = if state.is_chance() { &moves[..] } else { &[] };
        let roll = dice.weighted(outcomes, |&mv| state.odds(mv).into());
        Ok(Inspected {
            node: self.opened(&node, &moves, Instant::now() + limits::ANSWER_TIME),
            portrait: if is_repeated { portrait.repeated() } else { portrait },
            cells: moves.iter().map(|&mv| state.move_cells(mv)).collect(),
            roll: roll.map(|&mv| state.write_move(mv)),
            counters: self.counters(),
        })
    }

    fn node(&mut self, line: &WrittenLine) -> Result<OwnedNode<AnyGame>> {
        check_length(line.len())?;
        if self.nodes.len() + line.len() > limits::HELD_NODES {
            self.nodes.truncate(1);
            self.places.clear();
        }
        let mut place = 0;
        for text in line {
            let key = (place, text.clone());
            if !self.places.contains_key(&key) {
                self.nodes.push(self.child(&self.nodes[place], text.as_deref())?);
                self.places.insert(key.clone(), self.nodes.len() - 1);
                self.generated += 1;
            }
            place = self.places[&key];
        }
        Ok(self.nodes[place].clone())
    }

    /// A search may have played a null move, which leaves the tree.
    fn child(&self, parent: &OwnedNode<AnyGame>, text: Option<&str>) -> Result<OwnedNode<AnyGame>> {
        let state = parent.state();
        let Some(text) = text else {
            let passed =
                state.null_move().ok_or_else(|| Error::new("there is no null move here"))?;
            return Ok(self.tree.restarted(passed).owned_root());
        };
        let mv = parent.moves().iter().copied().find(|&mv| state.write_move(mv) == text);
        let child = mv.and_then(|mv| parent.child(mv));
        child.ok_or_else(|| Error::new(format!("{} is not a move of this node", quoted(text))))
    }

    fn opened(
        &self,
        node: &OwnedNode<AnyGame>,
        moves: &[AnyMove],
        deadline: Instant,
    ) -> OpenedNode {
        let state = node.state();
        let painter = conventions::painter(&self.tree);
        let is_over = node.outcome().is_some();
        let value = match state.has_sides() {
            true => painter.show(state, if is_over { node.score() } else { node.fitness() }),
            false => node.inspect(|node| painter.show_leaf(node)),
        };
        let oracle = self.tablebase.as_ref().map(|table| Oracle { table, deadline });
        let values = oracle.map_or_else(Vec::new, |oracle| oracle.values(node));
        OpenedNode {
            value,
            role: if is_over { Role::End } else { painter.role(state) },
            seat: state.seat().index(),
            moves: listed(state, moves, &values),
        }
    }

    fn counters(&self) -> Counters {
        let mut hashed = 0;
        let mut unseen = vec![self.tree.retained()];
        while let Some(node) = unseen.pop() {
            hashed += u64::from(node.hash().is_some());
            unseen.extend(node.children().map(|(_, child)| child));
        }
        let work = self.nodes[0].work();
        Counters {
            generated: self.generated,
            hashed,
            evaluated: work.evaluations,
            reused: work.reused,
        }
    }
}

fn moves_of(node: &OwnedNode<AnyGame>) -> Vec<AnyMove> {
    if node.outcome().is_some() { Vec::new() } else { node.moves().to_vec() }
}

/// The position before the root, and the move from there.
fn last_step(tree: &Tree<AnyGame>) -> Option<(AnyGame, AnyMove)> {
    let mut moves = Vec::from_iter(tree.history().moves());
    let last = moves.pop()?;
    let start = tree.history().start().clone();
    Some((moves.into_iter().fold(start, |state, mv| state.after(mv)), last))
}
