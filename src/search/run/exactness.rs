//! Which margins and distances in a report are exact, and which are only bounds.

use super::Run;
use crate::fitness::Score;
use crate::rules::Game;
use crate::search::{Line, Report, Stop};

impl<G: Game> Run<'_, G> {
    /// Says whether the margin of a win or loss has been established, or only the winner.
    pub fn vouch_for_margin(&self, is_known: bool) {
        self.margin_is_known.set(is_known || self.root.state().widest_margin() == 0);
    }

    /// Says whether a solved win is the quickest, and a solved loss the slowest. Unless a strategy
    /// says so or makes a [promise](crate::search::Strategy::promise), its distances are reported
    /// as upper bounds.
    pub fn vouch_for_distance(&self, is_known: bool) {
        self.distance_is_known.set(is_known);
    }

    /// Whether a quicker win or loss than `score` could pass through a position that occurred
    /// before the root. A search that scores a second occurrence as a draw would miss that result.
    pub fn could_history_hide_a_quicker_end(&self, score: Score) -> bool {
        let played = self.root.tree().history().moves().len() as u32;
        let reach = self.root.state().reversible_plies().min(played);
        let earliest_return = self.root.state().shortest_cycle().saturating_sub(reach).max(1);
        reach > 0 && plies_of(score) > earliest_return + 1
    }

    pub(super) fn mark_exact_lines(&self, report: &mut Report<G::Move>) {
        if self.root.tree().hides_moves() {
            return;
        }
        let is_solved = report.stop == Stop::Solved;
        let widest = self.root.state().widest_margin();
        for (place, line) in report.lines.iter_mut().enumerate() {
            let Some(margin) = line.score.margin().map(i32::unsigned_abs) else { continue };
            let is_from_table = self.is_from_table(line, place);
            let is_vouched_for = is_solved && self.distance_is_known.get();
            // A best-first search is solved once its first line is.
            let is_settled = is_solved && (place == 0 || is_vouched_for || self.promise.is_some());
            line.margin_is_exact =
                is_from_table || margin >= widest || (is_settled && self.margin_is_known.get());

            let is_quickest = is_from_table
                || is_vouched_for
                || line.score.win_in() == Some(1)
                || self.promises_distance(line.score, is_solved);
            line.win_in_is_exact =
                line.margin_is_exact && is_quickest && !self.root.state().has_chance();
        }
    }

    /// Whether a tablebase has given this line's score. The first line stands for the position, so
    /// the table must have valued every move, and none higher.
    fn is_from_table(&self, line: &Line<G::Move>, place: usize) -> bool {
        let Some(advice) = self.root.tree().advice() else { return false };
        let is_no_better = |mv| advice.score_of(mv).is_some_and(|score| score <= line.score);
        advice.score_of(line.moves[0]) == Some(line.score)
            && (place > 0 || self.allowed_moves().into_iter().all(is_no_better))
    }

    /// Minimax finds the quickest end within its depth.
    fn promises_distance(&self, score: Score, is_solved: bool) -> bool {
        let Some(promise) = self.promise else { return false };
        let is_within_reach = is_solved || plies_of(score) <= self.depth.get().plies();
        is_within_reach && !(promise.repetition && self.could_history_hide_a_quicker_end(score))
    }
}

fn plies_of(score: Score) -> u32 {
    score.win_in().map_or(0, i32::unsigned_abs)
}
