//! The guesses of a selective search, each behind its switch. Margins are in hundredths of the
//! evaluator's unit.

use super::hints::Hints;
use super::{Technique, Techniques};
use crate::fitness::{Scale, Score, Window};
use crate::rules::Game;
use crate::search::Depth;
use crate::search::toolkit::ordering::HISTORY_LIMIT;
use crate::search::toolkit::table::{Entry, StoredMove};

pub(super) struct Pruning {
    pub(super) techniques: Techniques,
    hints: Hints,
    scale: Scale,
}

/// What is known of a node before its children are tried.
#[derive(Clone, Copy)]
pub(super) struct Outlook {
    pub(super) depth: Depth,
    /// `None` in check, where a fitness means little.
    pub(super) fitness: Option<Score>,
    /// Whether the fitness is better than it was on this side's last turn.
    pub(super) improving: bool,
    /// Whether the node is on the principal variation, where an error costs most.
    pub(super) principal: bool,
}

impl Pruning {
    pub(super) fn new(techniques: Techniques, hints: Hints, scale: Scale) -> Self {
        Self { techniques, hints, scale }
    }

    /// Check extension: a forcing line is followed a ply further.
    #[inline]
    pub(super) fn extension(&self, in_check: bool) -> u8 {
        u8::from(in_check && self.techniques.has(Technique::Checks))
    }

    /// Delta pruning, which quiescence does.
    pub(super) fn delta(&self) -> Option<Scale> {
        (self.techniques.has(Technique::Delta) && self.hints.exchange_values).then_some(self.scale)
    }

    /// Internal iterative reduction (Schröder): a node that no search has found a move for is likely
    /// to matter little, and is dear to search unordered.
    #[inline]
    pub(super) fn unhinted(&self, depth: Depth, hint: StoredMove) -> u8 {
        let applies = hint == StoredMove::NONE && depth >= Depth(4);
        u8::from(applies && self.techniques.has(Technique::Unhinted))
    }

    /// Even a shallow search knows better than the fitness, if its bound points away from that.
    #[inline]
    pub(super) fn in_hindsight(&self, fitness: Score, entry: Option<Entry>) -> Score {
        let entry = entry.filter(|_| self.techniques.has(Technique::Hindsight));
        let score = entry.and_then(|entry| entry.answer(0, Window::at_least(fitness)));
        score.filter(|score| !score.is_proven()).unwrap_or(fitness)
    }

    /// Reverse futility: the fitness is so far above beta that the plies left will not undo it.
    #[inline]
    pub(super) fn is_safely_ahead(&self, outlook: Outlook, fitness: Score, beta: Score) -> bool {
        let plies = i32::from(outlook.depth.0) - i32::from(outlook.improving);
        self.techniques.has(Technique::Futility)
            && self.hints.checks
            && outlook.depth <= Depth(7)
            && fitness.offset(-self.scale.points(20 + 70 * plies)) >= beta
    }

    /// Null move (Beal 1989; Donninger 1993): the depth at which to try handing over the turn.
    #[inline]
    pub(super) fn null_depth(&self, depth: Depth, fitness: Score, beta: Score) -> Option<Depth> {
        let worth_trying = self.techniques.has(Technique::NullMove) && depth >= Depth(3);
        (worth_trying && fitness >= beta).then(|| {
            let lead = (fitness.get() - beta.get()) / self.scale.points(200).max(1);
            depth - (4 + depth.0 / 4 + lead.min(3) as u8)
        })
    }

    /// Futility (Heinz 1998): no quiet move will lift the fitness to alpha in the plies left.
    #[inline]
    pub(super) fn is_futile(&self, outlook: Outlook, alpha: Score) -> bool {
        let margin = self.scale.points(80 + 90 * i32::from(outlook.depth.0));
        self.techniques.has(Technique::Futility)
            && self.hints.noisy_moves
            && outlook.depth <= Depth(6)
            && outlook.fitness.is_some_and(|fitness| fitness.offset(margin) <= alpha)
    }

    /// Late-move pruning: so many moves have failed that the remaining quiet ones will too.
    #[inline]
    pub(super) fn is_too_late(&self, outlook: Outlook, tried: u32) -> bool {
        let enough = (4 + outlook.depth.plies().pow(2)) >> u32::from(!outlook.improving);
        self.techniques.has(Technique::LateMoves)
            && self.hints.noisy_moves
            && !outlook.principal
            && tried > enough
    }

    /// SEE pruning: the move gives away more than the plies left are likely to win back.
    #[inline]
    pub(super) fn loses_too_much<G: Game>(&self, state: &G, mv: G::Move, depth: Depth) -> bool {
        self.techniques.has(Technique::See)
            && depth <= Depth(6)
            && state.exchange_value(mv) < -70 * i32::from(depth.0)
    }

    /// Late-move reduction: the plies to take off a quiet move, growing with the logarithms of the
    /// depth and of its place in the order.
    #[inline]
    pub(super) fn reduction(&self, outlook: Outlook, tried: u32, history: i16) -> u8 {
        if !self.techniques.has(Technique::Reductions) || outlook.depth < Depth(3) || tried < 2 {
            return 0;
        }
        // In 256ths of a ply.
        let base = 200 + log2_in_16ths(outlook.depth.plies()) * log2_in_16ths(tried + 1) * 7 / 32;
        let trust = 256 * i32::from(outlook.principal) - 128 * i32::from(!outlook.improving);
        let plies = (base - trust - i32::from(history) * 512 / HISTORY_LIMIT) / 256;
        plies.clamp(0, i32::from(outlook.depth.0) - 2) as u8
    }
}

/// Linear between powers of two, in integers so that every machine agrees.
#[inline]
fn log2_in_16ths(number: u32) -> i32 {
    let whole = number.ilog2();
    (16 * whole + ((number << 4) >> whole) - 16) as i32
}
