//! What is said of a visit. Every score is for the player to move at the root.

use super::script::Script;
use crate::fitness::{Score, Window};
use crate::games::AnyMove;
use crate::rules::{BySeat, Game, Notation};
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
}

/// A score as a sentence has it.
pub(super) fn tidy(shown: &str) -> String {
    match shown {
        "inf" => "+∞".to_owned(),
        "-inf" => "-∞".to_owned(),
        _ => shown.replace('≥', "at least ").replace('≤', "at most "),
    }
}

pub(super) fn iteration(depth: Depth, is_later: bool) -> String {
    let plies = if depth == Depth(1) { "1 ply".to_owned() } else { format!("{depth} plies") };
    if is_later {
        format!("Iterative deepening starts again, {plies} deep, with what it has learned so far.")
    } else {
        format!("The search looks {plies} ahead.")
    }
}

/// The ends of a window, as the player at the root sees them.
fn alpha_and_beta(script: &Script, visit: &Visit, alpha: Score) -> [String; 2] {
    let (painter, state) = (script.painter(), &script.nodes[visit.place].state);
    let [own, opponents] = [alpha, visit.window.beta].map(|it| tidy(&painter.show(state, it)));
    if painter.is_viewers(state) { [own, opponents] } else { [opponents, own] }
}

/// The window that a node shows while it is being searched.
pub(super) fn window_note(script: &Script, visit: &Visit) -> String {
    let alpha = if visit.alpha() < visit.window.beta { visit.alpha() } else { visit.window.alpha };
    let [alpha, beta] = alpha_and_beta(script, visit, alpha);
    match visit.window {
        Window::FULL => String::new(),
        window if window.is_null() => format!("null window at {beta}"),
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
        _ => format!("{mover} tries {label}."),
    }
}

pub(super) fn beginning(script: &Script, visit: &Visit) -> String {
    let [alpha, beta] = alpha_and_beta(script, visit, visit.window.alpha);
    let window = match visit.window {
        Window::FULL => String::new(),
        window if window.is_null() => {
            format!(" A null window asks only whether the score reaches {beta}.")
        }
        _ => format!(" The window is α = {alpha}, β = {beta}: only a score between them matters."),
    };
    format!("{} {} is to move.{window}", arrival(script, visit), script.mover(visit.place))
}

pub(super) fn ending(script: &Script, ending: &Ending) -> String {
    let Ending { visit, value, .. } = *ending;
    let what = match visit.cutoff {
        Some(why) => cutoff(script, ending, why),
        None if visit.is_told => result(script, visit, value),
        None => leaf(script, ending),
    };
    if visit.is_told { what } else { format!("{} {what}", arrival(script, visit)) }
}

fn leaf(script: &Script, Ending { visit, value, work, .. }: &Ending) -> String {
    let is_over = script.nodes[visit.place].state.outcome().is_some();
    match () {
        () if is_over && value.is_empty() => "The game ends there.".to_owned(),
        () if is_over => format!("The game ends there: {value}."),
        () if value.is_empty() => "The search goes no deeper for now.".to_owned(),
        () if work.evaluations > 0 => format!("That is a leaf, so it is evaluated: {value}."),
        () if work.reused > 0 => format!("That is a leaf, whose fitness is remembered: {value}."),
        () => format!("That is scored {value}, with no search below it."),
    }
}

fn result(script: &Script, visit: &Visit, value: &str) -> String {
    let label = &script.nodes[visit.place].label;
    let folded = if visit.is_folded { " The visits below it are folded." } else { "" };
    let by = visit.best.map(|best| format!(", by {}", script.nodes[best.place].label));
    match value {
        "" => format!("The search leaves {label}.{folded}"),
        _ => format!("The score of {label} is {}{}.{folded}", tidy(value), by.unwrap_or_default()),
    }
}

fn cutoff(script: &Script, ending: &Ending, why: Cutoff<AnyMove>) -> String {
    let Ending { visit, value, .. } = *ending;
    let node = &script.nodes[visit.place];
    let (label, value) = (&node.label, tidy(value));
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
            format!(
                "After {}, a player above would never choose {label}.",
                node.state.show_move(mv)
            )
        }
        Cutoff::Fitness => {
            format!("Its fitness alone makes {label} worth {value}, beyond the window{by}.")
        }
        Cutoff::NullMove => {
            format!("Even a null move makes {label} worth {value}, beyond the window{by}.")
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
    // Scores are for the player at the root, so the opponent wants them low.
    let (gain, claim) = match painter.is_viewers(&node.state) {
        true => (format!("gets {score} or more"), format!("can already hold it to {bound}")),
        false => (format!("holds the score to {score} or less"), format!("already has {bound}")),
    };
    let (mv, mover) = (node.state.show_move(mv), script.mover(ending.visit.place));
    let gain = format!("With {mv}, {mover} {gain}");

    let sets_the_bound = |visit: &Visit| {
        let state = &script.nodes[visit.place].state;
        let best = visit.best.filter(|_| state.turn() != node.state.turn())?;
        (painter.show(state, best.score) == bound).then_some((visit.place, best.place))
    };
    match ending.above.iter().rev().find_map(sets_the_bound) {
        Some((chooser, choice)) => format!(
            "{gain}. But {} {claim}, by {} at {}, and will never come this way.",
            script.mover(chooser),
            script.nodes[choice].label,
            script.nodes[chooser].label,
        ),
        None => format!("{gain}, which reaches the edge of the window, {}.", tidy(&bound)),
    }
}
