//! Turning positions, and the notes of a search, into figures.

use std::collections::VecDeque;

use super::figure::{Figure, Kind, attach};
use super::notes::{Noted, Notes, Statistics};
use super::portrait::{Portrait, Role};
use crate::fitness::{Scale, Score, Window};
use crate::rules::{MoveList, Notation, Seat};
use crate::search::{Cutoff, Line, Ruling};
use crate::text::units::{show_many, show_payoffs};
use crate::tree::{Node, Tree};

/// If a node has more ungenerated children than this, they are drawn as one figure.
const MOST_UNMADE: usize = 3;

pub(super) struct Painting {
    pub(super) figures: Vec<Figure>,
    /// How many of the figures are nodes that the search made.
    pub(super) drawn: usize,
}

/// A figure whose children are yet to be drawn.
struct Pending<'a, G: Notation> {
    /// Its place among the figures.
    at: usize,
    /// Its place among the notes.
    step: usize,
    state: G,
    /// The rest of the best line, if the figure is on that line.
    line: Option<&'a [G::Move]>,
}

pub(crate) struct Painter<'a, G: Notation> {
    tree: &'a Tree<G>,
    scale: Scale,
    /// The player that scores are for.
    viewer: Seat,
    exactness: Exactness,
}

/// Whether the margins and distances of a search's wins and losses are exact, or only bounds.
#[derive(Clone, Copy, Default)]
pub(super) struct Exactness {
    pub(super) margins: bool,
    pub(super) distances: bool,
}

impl<'a, G: Notation> Painter<'a, G> {
    pub(crate) fn new(tree: &'a Tree<G>) -> Self {
        let scale = tree.evaluator().scale();
        Self { tree, scale, viewer: tree.state().seat(), exactness: Exactness::default() }
    }

    #[cfg(feature = "explore")]
    pub(crate) fn seen_by(self, viewer: Seat) -> Self {
        Self { viewer, ..self }
    }

    pub(crate) fn role(&self, state: &G) -> Role {
        Role::of(state, self.viewer)
    }

    pub(super) fn knowing(self, exactness: Exactness) -> Self {
        Self { exactness, ..self }
    }

    /// Whether a node's scores are for the viewer as they stand. With seats they always are.
    pub(crate) fn is_viewers(&self, state: &G) -> bool {
        !state.has_sides() || state.seat() == self.viewer
    }

    /// A leaf of a game with seats: its payoffs, or estimates of them.
    pub(crate) fn show_leaf(&self, node: &Node<G>) -> String {
        let estimates = || self.tree.payoff_scale().estimates(node.fitnesses());
        show_payoffs(&node.payoffs().map_or_else(estimates, |payoffs| payoffs.map(f64::from)))
    }

    /// A node's score, in words if it is a win or loss that is only a bound.
    fn show_found(&self, state: &G, score: Score) -> String {
        let Some(margin) = score.margin().filter(|_| state.outcome().is_none()) else {
            return self.show(state, score);
        };
        let is_widest = margin.unsigned_abs() >= state.widest_margin();
        let is_exact = match margin {
            0 => self.exactness.distances,
            _ => self.exactness.margins || is_widest,
        };
        if is_exact {
            return self.show(state, score);
        }
        let score = if self.is_viewers(state) { score } else { -score };
        Line::<G::Move>::new(score, Vec::new()).show_score(self.scale)
    }

    pub(crate) fn show(&self, state: &G, score: Score) -> String {
        let score = if self.is_viewers(state) { score } else { -score };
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
        Figure {
            label: from.map_or("root".to_owned(), |(parent, mv)| parent.show_move(mv)),
            role: Some(self.role(state)),
            portrait: Some(Portrait::new(state, from, self.tree.evaluator())),
            ..Figure::blank(Kind::Generated)
        }
    }

    pub(super) fn paint(&self, notes: &Notes<G::Move>, best: &[G::Move], most: usize) -> Painting {
        let root = self.tree.state();
        let mut figures = vec![self.figure(root, None)];
        let mut drawn = 0;
        let mut queue = VecDeque::new();
        if !notes.nodes.is_empty() {
            queue.push_back(Pending { at: 0, step: 0, state: root.clone(), line: Some(best) });
        }

        while let Some(Pending { at, step, state, line }) = queue.pop_front() {
            let noted = &notes.nodes[step];
            drawn += 1;
            self.describe(&mut figures[at], noted, &state);
            if notes.are_of_samples() {
                self.describe_samples(&mut figures[at], noted, &state);
            }
            figures[at].step = step;
            figures[at].best = line.is_some();

            for &below in &noted.children {
                let mv = notes.nodes[below].mv;
                let line = line_after(line, mv);
                let fits = figures.len() < most || line.is_some();
                let child = match mv {
                    Some(mv) => Some(state.after(mv)),
                    None => state.null_move(),
                };
                let Some(child) = child.filter(|_| fits) else {
                    figures[at].hidden += 1;
                    continue;
                };
                let figure = match mv {
                    Some(mv) => self.figure(&child, Some((&state, mv))),
                    None => Figure { label: "null".into(), ..self.figure(&child, None) },
                };
                let place = attach(&mut figures, at, figure);
                queue.push_back(Pending { at: place, step: below, state: child, line });
            }

            if !noted.is_partial && (figures.len() >= most || !noted.was_searched()) {
                continue;
            }
            let shown = self.shown_moves(&state);
            let is_unmade = |mv: &G::Move| notes.child(step, Some(*mv)).is_none();
            let unmade: Vec<G::Move> = shown.iter().copied().filter(is_unmade).collect();
            if noted.is_partial {
                figures[at].hidden += unmade.len();
                continue;
            }
            for label in labels(&state, unmade) {
                attach(&mut figures, at, Figure { label, step, ..Figure::blank(Kind::Unmade) });
            }
            self.add_hidden(&mut figures, at, &state, &shown);
        }
        Painting { figures, drawn }
    }

    fn describe(&self, figure: &mut Figure, noted: &Noted<G::Move>, state: &G) {
        figure.visits = noted.visits;
        let is_pruned =
            !state.has_sides() && noted.window == Window::FULL && noted.cutoff.is_some();
        if let Some(payoffs) = &noted.payoffs {
            figure.score = show_payoffs(payoffs);
        } else if let Some(score) = noted.score.filter(|_| !is_pruned) {
            figure.score = self.show_result(noted, state, score);
        }
        figure.kind = match noted.cutoff {
            None if noted.visits == 0 && !noted.of_move.is_empty() => Kind::Skipped,
            Some(Cutoff::Table) => Kind::Reused,
            Some(_) => Kind::Cut,
            None if noted.evaluated => Kind::Evaluated,
            None if noted.reused => Kind::Reused,
            None => Kind::Generated,
        };
        let rulings = noted.of_move.iter().chain(&noted.of_node);
        let rulings = rulings.filter_map(|it| show_ruling(&it.step, it.ruling));
        let cutoff = noted.cutoff.map(|why| self.show_cutoff(why, noted, state));
        figure.note = rulings.chain(cutoff).collect::<Vec<_>>().join("; ");
    }

    /// A position that several lines reach has its statistics drawn below only one of them.
    fn describe_samples(&self, figure: &mut Figure, noted: &Noted<G::Move>, state: &G) {
        // The figure's note shows the visits instead.
        figure.visits = 0;
        let Some(Statistics { visits, value }) = noted.statistics else {
            figure.score = String::new();
            figure.note = show_many(noted.visits.into(), "visit");
            return;
        };
        let value = if self.is_viewers(state) { value } else { -value };
        // Adding zero turns -0.0 into 0.0.
        figure.score = format!("{:+.2}", value + 0.0);
        figure.note = show_many(visits, "visit");
    }

    /// A score, with a sign before it if it is only a bound.
    fn show_result(&self, noted: &Noted<G::Move>, state: &G, score: Score) -> String {
        let shown = self.show_found(state, score);
        if noted.window.contains(score) || !noted.was_searched() {
            return shown;
        }
        let failed_high = score >= noted.window.beta;
        let sign = if failed_high == self.is_viewers(state) { "≥" } else { "≤" };
        format!("{sign}{shown}")
    }

    fn show_cutoff(&self, why: Cutoff<G::Move>, noted: &Noted<G::Move>, state: &G) -> String {
        let step = noted.of_node.iter().find(|it| it.ruling == Ruling::Cut);
        let cause = match why {
            _ if let Some(ruled) = step => ruled.step.clone(),
            Cutoff::Move(mv) => state.show_move(mv),
            Cutoff::Table => "the table".to_owned(),
            Cutoff::Fitness => "its fitness".to_owned(),
            Cutoff::NullMove => "a null move".to_owned(),
            Cutoff::Bounds => "its bounds".to_owned(),
            Cutoff::Step => "a step".to_owned(),
        };
        if !state.has_sides() && noted.window == Window::FULL {
            return format!("cut off by {cause}");
        }
        format!("cut off by {cause} {}", self.show_window(noted.window, state))
    }

    /// The root's window as text, or `None` for the full window.
    pub(super) fn show_roots_window(&self, notes: &Notes<G::Move>) -> Option<String> {
        let window = notes.nodes.first()?.window;
        (window != Window::FULL).then(|| self.show_window(window, self.tree.state()))
    }

    fn show_window(&self, window: Window, state: &G) -> String {
        let alpha = self.show(state, window.alpha);
        let beta = self.show(state, window.beta);
        let (low, high) = if self.is_viewers(state) { (alpha, beta) } else { (beta, alpha) };
        // A null window asks only whether the score reaches its top.
        if window.is_null() { format!("at {high}") } else { format!("in ({low}, {high})") }
    }

    fn shown_moves(&self, state: &G) -> MoveList<G::Move> {
        if self.tree.is_view() {
            self.tree.restarted_in_family(state.clone()).root().moves()
        } else {
            state.legal_moves()
        }
    }

    /// Draws, below the figure `at`, the legal moves from `state` that are not `shown`.
    pub(super) fn add_hidden(
        &self,
        figures: &mut Vec<Figure>,
        at: usize,
        state: &G,
        shown: &[G::Move],
    ) {
        if !self.tree.hides_moves() {
            return;
        }
        let mut hidden = state.legal_moves().to_vec();
        hidden.retain(|mv| !shown.contains(mv));
        let step = figures[at].step;
        for label in labels(state, hidden) {
            let note = "hidden by the view".to_owned();
            attach(figures, at, Figure { label, step, note, ..Figure::blank(Kind::Hidden) });
        }
    }
}

/// The labels of children that the search never made.
fn labels<G: Notation>(state: &G, moves: Vec<G::Move>) -> Vec<String> {
    match moves.len() {
        0..=MOST_UNMADE => moves.into_iter().map(|mv| state.show_move(mv)).collect(),
        count => vec![format!("{count} moves")],
    }
}

/// A step's ruling as text. A cut-off gives `None`, because it is shown with its window.
pub(crate) fn show_ruling(step: &str, ruling: Ruling) -> Option<String> {
    let plies = |count: u8| if count == 1 { "1 ply".to_owned() } else { format!("{count} plies") };
    Some(match ruling {
        Ruling::Cut => return None,
        Ruling::Confined => format!("confined to one move by {step}"),
        Ruling::Skipped => format!("skipped by {step}"),
        Ruling::SkippedWithQuietMoves => format!("skipped by {step}, with later quiet moves"),
        Ruling::Settled => format!("settled by {step}"),
        Ruling::Reduced(count) => format!("reduced {} by {step}", plies(count)),
        Ruling::ReducedLess(count) => format!("reduced {} less by {step}", plies(count)),
        Ruling::Extended(count) => format!("extended {} by {step}", plies(count)),
    })
}

/// The rest of `line`, if it starts with `mv`.
fn line_after<M: Copy + Eq>(line: Option<&[M]>, mv: Option<M>) -> Option<&[M]> {
    let (&first, rest) = line?.split_first()?;
    (Some(first) == mv).then_some(rest)
}
