//! Following the visits of any search but MCTS, and telling each as it begins and ends.

use super::Method;
use super::script::{Kind, Script, State};
use super::sentences::{self, Best, Ending, Visit};
use crate::fitness::{Score, Window};
use crate::games::{AnyGame, AnyMove};
use crate::lab::show_ruling;
use crate::rules::{BySeat, Game};
use crate::search::{Cutoff, Depth, Ruling};
use crate::text::units::show_payoffs;
use crate::tree::Node;

pub(super) struct Visits {
    method: Method,
    /// The visits that have begun and not ended, innermost last.
    path: Vec<Visit>,
    /// The depth of the present iteration, and how many steps came before it.
    pub(super) iteration: Option<(Depth, usize)>,
    /// The passes of the present iteration.
    passes: u64,
    /// What the root showed after its last visit for the best line.
    roots_value: String,
    /// Whether the present iteration has gone on to its lesser lines.
    is_ranking: bool,
}

impl Visits {
    pub(super) fn new(method: Method) -> Self {
        let (path, roots_value) = (Vec::new(), String::new());
        Self { method, path, iteration: None, passes: 0, roots_value, is_ranking: false }
    }

    pub(super) fn begin_iteration(&mut self, script: &mut Script, depth: Depth) {
        let text = sentences::iteration(depth, self.iteration.is_some());
        self.iteration = Some((depth, script.steps_told()));
        script.tell(Kind::Iteration, 0, text);
        self.passes = 0;
        self.is_ranking = false;
    }

    pub(super) fn begin_next_line(&mut self, script: &mut Script) {
        let text = "The search sets aside each move that it has ranked, to find the next best.";
        script.tell(Kind::Remark, 0, text.to_owned());
        self.is_ranking = true;
    }

    pub(super) fn begin_pass(&mut self) {
        self.passes += 1;
    }

    /// A visit is told only once something happens in it, so that a leaf takes one step.
    pub(super) fn enter(&mut self, script: &mut Script, node: &Node<AnyGame>, window: Window) {
        self.announce(script);
        let place = script.place(node);
        let work = script.count_work(node);
        let mut visit = Visit::new(place, window, work, self.passes);
        if let Some(parent) = self.path.last_mut() {
            visit.is_again = parent.place == place || parent.tried.contains(&place);
            if !visit.is_again && node.last_move().is_some() {
                parent.tried.push(place);
            }
        }
        self.path.push(visit);
    }

    /// Tells that the innermost visit has begun, unless that has been told.
    fn announce(&mut self, script: &mut Script) {
        let Some(visit) = self.path.last_mut().filter(|visit| !visit.is_told) else { return };
        visit.is_told = true;
        script.change(visit.place, State::Open, "", &sentences::window_note(script, visit));
        script.tell(Kind::Visit, visit.place, sentences::beginning(script, visit));
    }

    /// A visit below the innermost is not to be told.
    pub(super) fn fold(&mut self, script: &mut Script) {
        self.announce(script);
        script.mark_folded(self.path.last().map_or(0, |visit| visit.place));
        if let Some(visit) = self.path.last_mut() {
            visit.is_folded = true;
        }
    }

    pub(super) fn rule(
        &mut self,
        script: &mut Script,
        node: &Node<AnyGame>,
        step: &str,
        ruling: Ruling,
    ) {
        let Some(what) = show_ruling(step, ruling) else {
            if let Some(visit) = self.path.last_mut() {
                visit.cutting_step = Some(step.to_owned());
            }
            return;
        };
        self.announce(script);
        let place = script.place(node);
        if matches!(ruling, Ruling::Skipped | Ruling::SkippedWithQuietMoves | Ruling::Settled) {
            script.change(place, State::Skipped, "", "");
        }
        let text = format!("The search of {} is {what}.", script.nodes[place].label);
        script.tell(Kind::Ruling, place, text);
    }

    pub(super) fn cut_off(&mut self, why: Cutoff<AnyMove>) {
        if let Some(visit) = self.path.last_mut() {
            visit.cutoff = Some(why);
        }
    }

    pub(super) fn note_payoffs(&mut self, payoffs: BySeat<f64>) {
        if let Some(visit) = self.path.last_mut() {
            visit.payoffs = Some(payoffs);
        }
    }

    pub(super) fn leave(
        &mut self,
        script: &mut Script,
        node: &Node<AnyGame>,
        score: Option<Score>,
    ) {
        let Some(visit) = self.path.pop() else { return };
        let work = script.count_work(node) - visit.work;
        let Some(score) = score else {
            return script.change(visit.place, State::Generated, "", "");
        };

        let (kind, state) = match visit.cutoff {
            Some(Cutoff::Table) => (Kind::Table, State::Reused),
            Some(_) => (Kind::Cutoff, State::Cut),
            None if visit.is_told => (Kind::Return, State::Generated),
            None if work.evaluations == 0 && work.reused > 0 => (Kind::Leaf, State::Reused),
            None => (Kind::Leaf, State::Evaluated),
        };
        let moves = if visit.cutoff.is_some() { script.move_count(visit.place) } else { 0 };
        let is_unknown = self.method == Method::Proof
            && (score, visit.window) == (Score::ZERO, Window::FULL)
            && node.outcome().is_none();
        let value = if is_unknown { String::new() } else { value_shown(script, &visit, score) };
        let least_plies = node.state().plies_to_solve().filter(|_| node.outcome().is_none());
        let least_plies = least_plies.map(|to_go| (node.ply(), to_go));
        let is_for_a_lesser_line = self.is_ranking && visit.place == 0;
        let ending = Ending {
            visit: &visit,
            above: &self.path,
            score,
            value: &value,
            work,
            moves,
            least_plies,
            is_for_a_lesser_line,
        };
        let mut text = sentences::ending(script, &ending);
        if visit.place == 0 && !self.is_ranking {
            self.roots_value.clone_from(&value);
        }
        let shown = match least_plies {
            _ if is_for_a_lesser_line => self.roots_value.clone(),
            Some((made, to_go)) if value.is_empty() => format!("≥{} moves", made + to_go),
            _ => value,
        };
        script.change(visit.place, state, &shown, "");
        text += &self.back_up(script, &visit, score);
        script.tell(kind, visit.place, text);
    }

    /// Gives a child's score to its parent, and says what that changes. Only a depth-first search
    /// for two sides is known to keep the best of its children.
    fn back_up(&mut self, script: &mut Script, child: &Visit, score: Score) -> String {
        let node = &script.nodes[child.place];
        let is_its_parent = |visit: &&mut Visit| child.place != 0 && visit.place == node.parent;
        let Some(parent) = self.path.last_mut().filter(is_its_parent) else { return String::new() };
        let state = &script.nodes[parent.place].state;
        let is_depth_first = self.iteration.is_some() || parent.window != Window::FULL;
        if !is_depth_first
            || !state.has_sides()
            || state.is_chance()
            || !parent.tried.contains(&child.place)
        {
            return String::new();
        }

        let score = if node.state.turn() == state.turn() { score } else { -score };
        let painter = script.painter();
        let (mover, shown) = (script.mover(parent.place), painter.show(state, score));
        let alpha = painter.show(state, parent.alpha());
        if score <= parent.alpha() || shown == alpha {
            return match parent.best {
                _ if child.cutoff.is_some_and(|why| why != Cutoff::Table) => String::new(),
                Some(_) => {
                    format!(
                        " {mover} already has {}, so that changes nothing.",
                        script.in_words(&alpha)
                    )
                }
                None if shown == alpha => " That only ties the edge of the window.".to_owned(),
                None => " That is outside the window, so it changes nothing.".to_owned(),
            };
        }
        parent.best = Some(Best { score, place: child.place });
        let sign = if painter.is_viewers(state) { "≥" } else { "≤" };
        let note = sentences::window_note(script, parent);
        script.change(parent.place, State::Open, &format!("{sign}{shown}"), &note);
        format!(" That is {mover}'s best so far.")
    }
}

/// A visit's result, with a sign before it if it is only a bound. It is empty where a visit's score
/// means nothing: in a puzzle, and where max^n has pruned.
fn value_shown(script: &Script, visit: &Visit, score: Score) -> String {
    let state = &script.nodes[visit.place].state;
    if let Some(payoffs) = &visit.payoffs {
        return show_payoffs(payoffs);
    }
    let is_pruned = visit.window == Window::FULL && visit.cutoff.is_some();
    if !state.has_sides() && (is_pruned || state.players().count() == 1) {
        return String::new();
    }
    let painter = script.painter();
    let shown = painter.show(state, score);
    let is_cut_by_a_move = matches!(visit.cutoff, Some(Cutoff::Move(_))) && state.has_sides();
    let is_searched = visit.is_told || visit.cutoff.is_some();
    if !is_cut_by_a_move && (visit.window.contains(score) || !is_searched) {
        return shown;
    }
    let failed_high = is_cut_by_a_move || score >= visit.window.beta;
    let sign = if failed_high == painter.is_viewers(state) { "≥" } else { "≤" };
    format!("{sign}{shown}")
}
