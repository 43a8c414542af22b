//! What a run has found so far, and its report.

use super::Run;
use crate::fitness::Score;
use crate::rules::Game;
use crate::search::{Depth, Line, Report, Stop};

impl<G: Game> Run<'_, G> {
    /// Makes `lines` the result so far. It sorts them by score, and keeps those asked for.
    pub fn publish(&self, depth: Depth, mut lines: Vec<Line<G::Move>>) {
        lines.sort_by_key(|line| -line.score);
        self.publish_ranked(depth, lines);
    }

    /// Like [`publish`](Self::publish), for lines that are best first by another measure.
    pub fn publish_ranked(&self, depth: Depth, mut lines: Vec<Line<G::Move>>) {
        lines.retain(|line| !line.moves.is_empty());
        let ties =
            lines.iter().take_while(|line| self.request.ties && line.score == lines[0].score);
        lines.truncate(ties.count().max(self.request.lines));
        *self.result.borrow_mut() = (depth, lines);
        if let Some(progress) = &self.request.progress {
            progress(&self.report());
        }
    }

    /// Whether a limit came before the strategy had looked at every move.
    pub(in crate::search) fn lacks_a_ply(&self) -> bool {
        let was_cut_short =
            matches!(self.stop.get(), Some(Stop::Nodes | Stop::Time | Stop::Cancelled));
        was_cut_short && (self.is_provisional.get() || self.result.borrow().1.is_empty())
    }

    pub(in crate::search) fn is_over(&self) -> bool {
        (self.root.outcome().is_some() && !self.request.past_draws)
            || self.root.state().legal_moves().is_empty()
    }

    pub(in crate::search) fn report(&self) -> Report<G::Move> {
        let (depth, mut lines) = self.result.borrow().clone();
        if lines.is_empty() && !self.is_over() {
            let first = self.root.moves().iter().copied().find(|&mv| self.allows_move(mv));
            lines.extend(first.map(|mv| Line::new(self.root.fitness(), vec![mv])));
        }
        let score = lines.first().map_or_else(|| self.root.score(), |line| line.score);
        Report { score, lines, depth, ..self.counts() }
    }

    /// A report with no result in it.
    pub(super) fn counts(&self) -> Report<G::Move> {
        Report {
            score: Score::ZERO,
            lines: Vec::new(),
            depth: Depth::ZERO,
            nodes: self.all_nodes(),
            leaves: self.other_leaves.get().wrapping_add(self.guesses()),
            work: self.root.work() + self.helper_work.get(),
            cutoffs: self.cutoffs.get(),
            first_move_cutoffs: self.first_move_cutoffs.get(),
            table_hits: self.table_hits.get(),
            passes: self.passes.get(),
            tree_bytes: self.root.tree().bytes(),
            full: self.full.get(),
            margin_is_known: self.margin_is_known.get(),
            elapsed: self.started.elapsed(),
            stop: self.stop.get().unwrap_or(Stop::Depth),
        }
    }
}
