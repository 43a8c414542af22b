//! What is said of a visit. Every score is for the viewer.

use super::super::conventions::move_label;
use super::script::Script;
use crate::fitness::{Score, Window};
use crate::games::AnyMove;
use crate::rules::{BySeat, Game};
use crate::search::{Cutoff, Depth};
use crate::text::units::show_many;
use crate::tree::Work;

/// A visit that has begun.
pub(super) struct Visit {
    pub(super) place: usize,
    pub(super) window: Window,
    /// The work that had been done when it began.
    pub(super) work: Work,
    pass: u64,
    /// Whether its parent's visit has been here already.
    pub(super) is_again: bool,
    pub(super) is_told: bool,
    pub(super) is_folded: bool,
    /// The children that it has visited.
    pub(super) tried: Vec<usize>,
    /// The child that last raised alpha.
    pub(super) best: Option<Best>,
    pub(super) cutoff: Option<Cutoff<AnyMove>>,
    pub(super) cutting_step: Option<String>,
    pub(super) payoffs: Option<BySeat<f64>>,
}

#[derive(Clone, Copy)]
pub(super) struct Best {
    pub(super) score: Score,
    pub(super) place: usize,
}

impl Visit {
    pub(super) fn new(place: usize, window: Window, work: Work, pass: u64) -> Self {
        Self {
            place,
            window,
            work,
            pass,
            is_again: false,
            is_told: false,
            is_folded: false,
            tried: Vec::new(),
            best: None,
            cutoff: None,
            cutting_step: None,
            payoffs: None,
        }
    }

    pub(super) fn alpha(&self) -> Score {
        self.best.map_or(self.window.alpha, |best| best.score)
    }
}

/// A visit that has ended.
pub(super) struct Ending<'a> {
    pub(super) visit: &'a Visit,
    pub(super) above: &'a [Visit],
    pub(super) score: Score,
    /// The score as its node shows it.
    pub(super) value: &'a str,
    /// The work done in the visit.
    pub(super) work: Work,
    /// How many moves the node has, if it was cut off.
    pub(super) moves: usize,
    /// In a puzzle, the moves made, and the fewest that could still solve it.
    pub(super) least_plies: Option<(u32, u32)>,
    /// Whether it is a visit of the root that left out the best moves.
    pub(super) is_for_a_lesser_line: bool,
}

pub(super) fn iteration(depth: Depth, is_later: bool) -> String {
    let plies = if depth == Depth(1) { "1 ply".to_owned() } else { format!("{depth} plies") };
    if is_later {
        format!("Iterative deepening starts again, {plies} deep, with what it has learned so far.")
    } else {
        format!("The search looks {plies} ahead.")
    }
}

/// The ends of a window, as the viewer sees them.
fn alpha_and_beta(script: &Script, visit: &Visit, alpha: Score) -> [String; 2] {
    let (painter, state) = (script.painter(), &script.nodes[visit.place].state);
    let [own, opponents] = [alpha, visit.window.beta].map(|it| painter.show(state, it));
    let ends = if painter.is_viewers(state) { [own, opponents] } else { [opponents, own] };
    ends.map(|end| end.replace("-inf", "-∞").replace("inf", "+∞"))
}

/// The one score that a null window stands at. Its two ends differ by less than is shown.
fn edge([alpha, beta]: [String; 2]) -> String {
    if alpha == "0" || alpha == "-∞" { alpha } else { beta }
}

/// The window that a node shows while it is being searched.
pub(super) fn window_note(script: &Script, visit: &Visit) -> String {
    let alpha = if visit.alpha() < visit.window.beta { visit.alpha() } else { visit.window.alpha };
    let [alpha, beta] = alpha_and_beta(script, visit, alpha);
    match visit.window {
        Window::FULL => String::new(),
        window if window.is_null() => format!("null window at {}", edge([alpha, beta])),
        _ => format!("α {alpha}  β {beta}"),
    }
}

/// How the search has come to a node.
fn arrival(script: &Script, visit: &Visit) -> String {
    let node = &script.nodes[visit.place];
    let (mover, label) = (script.mover(node.parent), &node.label);
    match visit.place {
        _ if visit.is_again => format!("The search visits {label} again."),
        0 if visit.pass > 1 => format!("Pass {} starts at the root.", visit.pass),
        0 => "The search starts at the root.".to_owned(),
        _ if script.nodes[node.parent].state.is_chance() => format!("Chance may bring {label}."),
        _ if node.is_null => format!("{mover} tries giving up the turn: a null move."),
        _ if node.state.players().count() == 1 => format!("The search tries {label}."),
        _ => format!("{mover} tries {label}."),
    }
}

pub(super) fn beginning(script: &Script, visit: &Visit) -> String {
    let node = &script.nodes[visit.place];
    if node.state.players().count() == 1 {
        return arrival(script, visit);
    }
    let ends = alpha_and_beta(script, visit, visit.window.alpha);
    let window = match visit.window {
        Window::FULL => String::new(),
        window if window.is_null() => {
            let edge = script.in_words(&edge(ends));
            format!(" A null window asks only whether the score is above or below {edge}.")
        }
        _ => {
            let [alpha, beta] = ends.map(|end| script.in_words(&end));
            let why = match script.nodes[node.parent].state.is_chance() && visit.place != 0 {
                true => "only a score between them can make the average matter",
                false => "only a score between them matters",
            };
            format!(" The window is α = {alpha}, β = {beta}: {why}.")
        }
    };
    format!("{} {} is to move.{window}", arrival(script, visit), script.mover(visit.place))
}

pub(super) fn ending(script: &Script, ending: &Ending) -> String {
    let visit = ending.visit;
    let what = match visit.cutoff {
        Some(why) => cutoff(script, ending, why),
        None if visit.is_told => result(script, ending),
        None => leaf(script, ending),
    };
    if visit.is_told { what } else { format!("{} {what}", arrival(script, visit)) }
}

fn leaf(script: &Script, Ending { visit, value, work, least_plies, .. }: &Ending) -> String {
    let is_over = script.nodes[visit.place].state.outcome().is_some();
    let value = script.in_words(value);
    match *least_plies {
        _ if is_over && value.is_empty() => "The game ends there.".to_owned(),
        _ if is_over => format!("The game ends there: {value}."),
        Some((made, to_go)) => format!(
            "With {} made and at least {to_go} to go, no solution this way is shorter than {}.",
            show_many(made.into(), "move"),
            made + to_go
        ),
        _ if value.is_empty() => "The search goes no deeper for now.".to_owned(),
        _ if work.evaluations > 0 => format!("That is a leaf, so it is evaluated: {value}."),
        _ if work.reused > 0 => format!("That is a leaf, whose fitness is remembered: {value}."),
        _ => format!("That is worth {value}, with no search below it."),
    }
}

fn result(script: &Script, ending: &Ending) -> String {
    let visit = ending.visit;
    let label = &script.nodes[visit.place].label;
    let folded = if visit.is_folded { " The visits below it are folded." } else { "" };
    let by = visit.best.map(|best| format!(", by playing {}", script.nodes[best.place].label));
    let (value, by) = (script.in_words(ending.value), by.unwrap_or_default());
    match ending.value {
        "" => format!("The search leaves {label}.{folded}"),
        _ if ending.is_for_a_lesser_line => format!("The next best is {value}{by}.{folded}"),
        _ => format!("So {label} is worth {value}{by}.{folded}"),
    }
}

fn cutoff(script: &Script, ending: &Ending, why: Cutoff<AnyMove>) -> String {
    let Ending { visit, value, .. } = *ending;
    let node = &script.nodes[visit.place];
    let (label, value) = (&node.label, script.in_words(value));
    let step = visit.cutting_step.as_deref().unwrap_or("A step");
    let by = visit.cutting_step.as_ref().map(|step| format!(" ({step})")).unwrap_or_default();
    let cause = match why {
        Cutoff::Table if value.is_empty() => {
            "The transposition table already holds this position.".to_owned()
        }
        Cutoff::Table => {
            format!("The transposition table already holds this position's score: {value}.")
        }
        Cutoff::Move(mv) if node.state.has_sides() => refutation(script, ending, mv),
        Cutoff::Move(mv) => {
            let mv = move_label(&node.state, mv);
            format!("After {mv}, a player above would never choose {label}.")
        }
        Cutoff::Fitness => {
            format!("Its fitness alone makes {label} worth {value}, beyond the window{by}.")
        }
        Cutoff::NullMove => {
            format!("Even a null move makes {label} worth {value}, beyond the window{by}.")
        }
        Cutoff::Bounds if node.state.is_chance() => {
            format!("Whatever else chance brings, the average at {label} is outside the window.")
        }
        Cutoff::Bounds => format!("No result below {label} could fall within the window{by}."),
        Cutoff::Step => format!("{step} cuts off {label}, with a score of {value}."),
    };
    let saving = match ending.moves.saturating_sub(visit.tried.len()) as u64 {
        _ if visit.is_folded => "The visits below it are folded.".to_owned(),
        0 => "No move was left to prune.".to_owned(),
        _ if visit.tried.is_empty() => "So none of its moves is searched.".to_owned(),
        1 => "So the last move here is pruned.".to_owned(),
        left => format!("So the other {} here are pruned.", show_many(left, "move")),
    };
    format!("{cause} {saving}")
}

/// Why a move refutes the line, and which earlier move set the bound that it passes.
fn refutation(script: &Script, ending: &Ending, mv: AnyMove) -> String {
    let node = &script.nodes[ending.visit.place];
    let painter = script.painter();
    let [score, bound] =
        [ending.score, ending.visit.window.beta].map(|it| painter.show(&node.state, it));
    let window = ending.visit.window;
    let null_edge =
        window.is_null().then(|| edge(alpha_and_beta(script, ending.visit, window.alpha)));
    let [score, bound_in_words] = [&score, &bound].map(|it| script.in_words(it));
    // The viewer's opponent wants the score low.
    let (gain, claim) = match painter.is_viewers(&node.state) {
        true => ("raises the score to at least", "can already hold it to"),
        false => ("holds the score to at most", "already has"),
    };
    let (mv, mover) = (move_label(&node.state, mv), script.mover(ending.visit.place));
    let gain = format!("With {mv}, {mover} {gain} {score}");

    let sets_the_bound = |visit: &Visit| {
        let state = &script.nodes[visit.place].state;
        let best = visit.best.filter(|_| state.turn() != node.state.turn())?;
        (painter.show(state, best.score) == bound).then_some((visit.place, best.place))
    };
    match ending.above.iter().rev().find_map(sets_the_bound) {
        Some((chooser, choice)) => format!(
            "{gain}. But {} {claim} {bound_in_words}, by playing {} {} {}, and will never come this way.",
            script.mover(chooser),
            script.nodes[choice].label,
            if chooser == 0 { "at" } else { "after" },
            script.nodes[chooser].label,
        ),
        None => {
            let edge = null_edge.map_or(bound_in_words, |edge| script.in_words(&edge));
            format!("{gain}, which reaches the edge of the window, {edge}.")
        }
    }
}
