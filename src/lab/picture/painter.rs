//! From positions, and the notes of a search, to figures.

use std::collections::VecDeque;

use super::figure::{Figure, Kind};
use super::recorder::{Noted, Notes};
use crate::fitness::{Scale, Score};
use crate::rules::{Notation, Side, View};
use crate::search::Cutoff;
use crate::tree::Tree;

/// More of a node's unmade children than this are drawn as one.
const MOST_UNMADE: usize = 3;

pub(super) struct Painter<'a, G: Notation> {
    tree: &'a Tree<G>,
    scale: Scale,
    viewer: Side,
}

impl<'a, G: Notation> Painter<'a, G> {
    pub(super) fn new(tree: &'a Tree<G>) -> Self {
        Self { tree, scale: tree.evaluator().scale(), viewer: tree.state().turn() }
    }

    pub(super) fn show(&self, state: &G, score: Score) -> String {
        let score = if state.turn() == self.viewer { score } else { -score };
        match score.margin() {
            // A textbook's leaves are margins, and their distance is plain from the picture.
            Some(margin) if margin != 0 && score.max(-score) < Score::INFINITY => {
                format!("{margin:+}")
            }
            _ if score == Score::ZERO => "0".to_owned(),
            _ => self.scale.show(score),
        }
    }

    pub(super) fn figure(&self, state: &G, from: Option<(&G, G::Move)>) -> Figure {
        let view = View { last_move: from.map(|(_, mv)| mv), ..View::default() };
        let terms = self.tree.evaluator().explain(state);
        let term = |it: &crate::fitness::Term| {
            format!("{:<19}{:+.4} × {}\n", it.name, it.value.to_f64(), it.weight)
        };
        Figure {
            label: from.map_or("root".to_owned(), |(parent, mv)| parent.show_move(mv)),
            board: format!("{}{} to move", state.draw(&view), state.side_name(state.turn())),
            criteria: terms.iter().map(term).collect(),
            ..Figure::blank(Kind::Generated)
        }
    }

    /// The figures, and how many of them are nodes that the search made.
    pub(super) fn paint(
        &self,
        notes: &Notes<G::Move>,
        best: &[G::Move],
        most: usize,
    ) -> (Vec<Figure>, usize) {
        let root = self.tree.state();
        let (mut figures, mut drawn) = (vec![self.figure(root, None)], 0);
        let mut queue =
            VecDeque::from_iter(notes.nodes.first().map(|_| (0, 0, root.clone(), Some(best))));
        while let Some((at, step, state, line)) = queue.pop_front() {
            let noted = &notes.nodes[step];
            drawn += 1;
            self.describe(&mut figures[at], noted, &state);
            (figures[at].step, figures[at].best) = (step, line.is_some());
            for &below in &noted.children {
                let (mv, place) = (notes.nodes[below].mv, figures.len());
                let line =
                    line.and_then(<[_]>::split_first).filter(|it| Some(*it.0) == mv).map(|it| it.1);
                let child = mv.map(|mv| state.after(mv)).or_else(|| state.null_move());
                let Some(child) = child.filter(|_| place < most || line.is_some()) else {
                    figures[at].hidden += 1;
                    continue;
                };
                let figure = self.figure(&child, mv.map(|mv| (&state, mv)));
                figures.push(if mv.is_some() {
                    figure
                } else {
                    Figure { label: "null".into(), ..figure }
                });
                figures[at].children.push(place);
                queue.push_back((place, below, child, line));
            }
            if figures.len() < most && (!noted.children.is_empty() || noted.cutoff.is_some()) {
                for label in unmade(notes, step, &state) {
                    let place = figures.len();
                    figures[at].children.push(place);
                    figures.push(Figure { label, step, ..Figure::blank(Kind::Unmade) });
                }
            }
        }
        (figures, drawn)
    }

    fn describe(&self, figure: &mut Figure, noted: &Noted<G::Move>, state: &G) {
        let own = state.turn() == self.viewer;
        let (window, mut ends) =
            (noted.window, [noted.window.alpha, noted.window.beta].map(|it| self.show(state, it)));
        ends.rotate_left(usize::from(!own));
        let is_bound = |score: Score| {
            !window.contains(score) && (!noted.children.is_empty() || noted.cutoff.is_some())
        };
        figure.visits = noted.visits;
        figure.score = noted.score.map_or_else(String::new, |score| {
            let sign = if (score >= window.beta) == own { "≥" } else { "≤" };
            format!("{}{}", if is_bound(score) { sign } else { "" }, self.show(state, score))
        });
        figure.kind = match noted.cutoff {
            Some(Cutoff::Table) => Kind::Reused,
            Some(_) => Kind::Cut,
            None if noted.evaluated => Kind::Evaluated,
            None if noted.reused => Kind::Reused,
            None => Kind::Generated,
        };
        let cause = noted.cutoff.map(|why| match why {
            Cutoff::Move(mv) => state.show_move(mv),
            Cutoff::Table => "the table".to_owned(),
            Cutoff::Fitness => "its fitness".to_owned(),
            Cutoff::NullMove => "a null move".to_owned(),
            Cutoff::Bounds => "its bounds".to_owned(),
            Cutoff::Step => "a step".to_owned(),
        });
        figure.note = cause.map_or_else(String::new, |it| {
            format!("cut off by {it} in ({}, {})", ends[0], ends[1])
        });
    }
}

/// Labels for the children that the search never made.
fn unmade<G: Notation>(notes: &Notes<G::Move>, at: usize, state: &G) -> Vec<String> {
    let mut moves = state.legal_moves().to_vec();
    moves.retain(|&mv| notes.child(at, Some(mv)).is_none());
    match moves.len() {
        0..=MOST_UNMADE => moves.into_iter().map(|mv| state.show_move(mv)).collect(),
        count => vec![format!("{count} moves")],
    }
}
