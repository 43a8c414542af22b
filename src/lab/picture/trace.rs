//! What a picture shows: a tree, or a search of one.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Serialize;

use super::figure::{Figure, Kind, attach};
use super::painter::{Painter, Painting};
use super::recorder::Recorder;
use crate::Result;
use crate::rules::Notation;
use crate::search::{Contender, Request};
use crate::text::units::{show_count, show_many};
use crate::tree::Tree;

/// A tree, or a search of one, ready to be drawn. Scores are for the side to move at the root.
///
/// ```
/// use plytree::search::{Registry, Request};
/// use plytree::{Tree, games::TicTacToe, lab::Trace};
///
/// let contender = Registry::new().contender("alphabeta", &Tree::new(TicTacToe::default()))?;
/// let trace = Trace::of_search(&contender, &Request::new().depth(2), 1000)?;
/// assert!(trace.to_text().contains("cut off by"));
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Serialize)]
pub struct Trace {
    pub(super) title: String,
    /// What was left out, if anything.
    pub(super) omitted: String,
    /// Breadth first, from the root.
    pub(super) figures: Vec<Figure>,
}

impl Trace {
    /// Each figure's place and depth, parents before children.
    pub(super) fn in_order(&self) -> Vec<(usize, usize)> {
        let mut order = Vec::new();
        let mut stack = vec![(0, 0)];
        while let Some((at, depth)) = stack.pop() {
            order.push((at, depth));
            stack.extend(self.figures[at].children.iter().rev().map(|&child| (child, depth + 1)));
        }
        order
    }

    /// The whole tree to `depth`, with a score at each leaf; or its top `most` nodes.
    pub fn of_tree<G: Notation>(tree: &Tree<G>, depth: u32, most: usize) -> Self {
        let depth = tree.depth().map_or(depth, |cut| cut.min(depth));
        let painter = Painter::new(tree);
        let mut figures = vec![painter.figure(tree.state(), None)];
        let mut queue = VecDeque::from([(0, tree.clone(), 0)]);
        while let Some((at, node, ply)) = queue.pop_front() {
            figures[at].step = at;
            figures[at].visits = 1;
            if ply == depth || node.root().verdict().is_some() {
                let score = node.root().score().delayed(ply as i32);
                figures[at].score = painter.show(node.state(), score);
                figures[at].kind =
                    if node.outcome().is_some() { Kind::Generated } else { Kind::Evaluated };
                continue;
            }
            for &mv in node.root().moves().iter() {
                let Ok(child) = node.subtree(mv) else { continue };
                if figures.len() >= most {
                    figures[at].hidden += 1;
                    continue;
                }
                let figure = painter.figure(child.state(), Some((node.state(), mv)));
                let place = attach(&mut figures, at, figure);
                queue.push_back((place, child, ply + 1));
            }
        }

        let omitted = if figures.iter().any(|figure| figure.hidden > 0) {
            let most = show_count(most as u64);
            format!("Only the top {most} nodes are drawn: the rest are left out.")
        } else {
            String::new()
        };
        let title = format!("{} to depth {depth}", tree.state().name());
        Self { title, omitted, figures }
    }

    /// What a search of the contender's tree saw in its last iteration: the best line, and then from
    /// the top down as much as fits in `most` nodes.
    ///
    /// # Errors
    /// If the strategy refuses the game.
    pub fn of_search<G: Notation>(
        contender: &Contender<G>,
        request: &Request<G>,
        most: usize,
    ) -> Result<Self> {
        let tree = contender.tree().with_budget(contender.tree().budget());
        let recorder = Arc::new(Recorder::new());
        let request = request.clone().observer(recorder.clone());
        let report = contender.strategy().search(&tree, &request)?;

        let notes = recorder.notes();
        let Painting { figures, drawn } = Painter::new(&tree).paint(&notes, report.pv(), most);

        let left_out = notes.nodes.len().saturating_sub(drawn) as u64 + notes.missed;
        let omitted = match left_out {
            0 => String::new(),
            count => format!("{} left out.", show_many(count, "deeper node")),
        };
        let name = contender.name();
        let visits = match report.simulations {
            0 => show_many(report.nodes, "visit"),
            simulations => show_many(simulations, "simulation"),
        };
        let title = format!("{name} on {}: depth {}, {visits}", tree.state().name(), report.depth);
        Ok(Self { title, omitted, figures })
    }
}
