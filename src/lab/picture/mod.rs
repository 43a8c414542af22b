//! Pictures of what laziness and pruning did.

mod recorder;
mod render;

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Serialize;

use self::recorder::{Noted, Notes, Recorder};
use crate::Result;
use crate::fitness::{Scale, Score};
use crate::rules::{Notation, Side, View};
use crate::search::{Contender, Cutoff, Request};
use crate::text::units::{show_count, show_many};
use crate::tree::Tree;

/// More of a node's unmade children than this are drawn as one.
const MOST_UNMADE: usize = 3;

/// What became of a node.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    Unmade,
    Generated,
    Evaluated,
    Reused,
    Cut,
}

#[derive(Debug, Clone, Serialize)]
struct Figure {
    label: String,
    kind: Kind,
    /// For the side to move at the root, as is the window in `note`.
    score: String,
    note: String,
    best: bool,
    /// Its place in the order of first visits.
    step: usize,
    visits: u32,
    board: String,
    criteria: String,
    children: Vec<usize>,
    /// Children that did not fit.
    hidden: usize,
}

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
    title: String,
    /// What was left out, if anything.
    omitted: String,
    /// Breadth first, from the root.
    figures: Vec<Figure>,
}

impl Trace {
    /// The whole tree to `depth`, with a score at each leaf; or its top `most` nodes.
    pub fn of_tree<G: Notation>(tree: &Tree<G>, depth: u32, most: usize) -> Self {
        let painter = Painter::new(tree);
        let mut figures = vec![painter.figure(tree.state(), None)];
        let (mut queue, mut cut_short) = (VecDeque::from([(0, tree.clone(), 0)]), false);
        while let Some((at, node, ply)) = queue.pop_front() {
            (figures[at].step, figures[at].visits) = (at, 1);
            if ply == depth || node.outcome().is_some() {
                let score = node.root().score().delayed(ply as i32);
                figures[at].score = painter.show(node.state(), score);
                figures[at].kind =
                    if node.outcome().is_some() { Kind::Generated } else { Kind::Evaluated };
                continue;
            }
            for (&mv, child) in
                node.root().moves().iter().filter_map(|mv| Some((mv, node.play(*mv).ok()?)))
            {
                let place = figures.len();
                if place >= most {
                    (figures[at].hidden, cut_short) = (figures[at].hidden + 1, true);
                    continue;
                }
                figures.push(painter.figure(child.state(), Some((node.state(), mv))));
                figures[at].children.push(place);
                queue.push_back((place, child, ply + 1));
            }
        }
        let omitted = cut_short.then(|| {
            format!(
                "Only the top {} nodes are drawn: the rest are left out.",
                show_count(most as u64)
            )
        });
        let title = format!("{} to depth {depth}", tree.state().name());
        Self { title, omitted: omitted.unwrap_or_default(), figures }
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
        let (tree, recorder) =
            (contender.tree().with_budget(contender.tree().budget()), Arc::new(Recorder::new()));
        let report =
            contender.strategy().search(&tree, &request.clone().observer(recorder.clone()))?;
        let (painter, notes) = (Painter::new(&tree), recorder.notes());
        let (figures, drawn) = painter.paint(&notes, report.pv(), most);
        let left_out = notes.nodes.len().saturating_sub(drawn) as u64 + notes.missed;
        let omitted =
            (left_out > 0).then(|| format!("{} left out.", show_many(left_out, "deeper node")));
        let (name, visits) = (contender.name(), show_many(report.nodes, "visit"));
        let title = format!("{name} on {}: depth {}, {visits}", tree.state().name(), report.depth);
        Ok(Self { title, omitted: omitted.unwrap_or_default(), figures })
    }
}

struct Painter<'a, G: Notation> {
    tree: &'a Tree<G>,
    scale: Scale,
    viewer: Side,
}

impl<'a, G: Notation> Painter<'a, G> {
    fn new(tree: &'a Tree<G>) -> Self {
        Self { tree, scale: tree.evaluator().scale(), viewer: tree.state().turn() }
    }

    fn show(&self, state: &G, score: Score) -> String {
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

    fn figure(&self, state: &G, from: Option<(&G, G::Move)>) -> Figure {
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
    fn paint(&self, notes: &Notes<G::Move>, best: &[G::Move], most: usize) -> (Vec<Figure>, usize) {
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

impl Figure {
    fn blank(kind: Kind) -> Self {
        let (label, score, note, board, criteria, children) = Default::default();
        Self {
            label,
            kind,
            score,
            note,
            best: false,
            step: 0,
            visits: 0,
            board,
            criteria,
            children,
            hidden: 0,
        }
    }
}
