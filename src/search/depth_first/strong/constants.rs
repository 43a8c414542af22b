//! The constants of `strong`, each in the step that uses it.

use plytree::search::toolkit::{Aspiration, ByHistory};
use plytree::{Result, Spec};

use super::checks::CheckExtension;
use super::exchanges::ExchangePruning;
use super::futility::Futility;
use super::iir::InternalIterativeReduction;
use super::late_moves::LateMovePruning;
use super::null_move::NullMove;
use super::reductions::LateMoveReductions;
use super::reverse_futility::ReverseFutility;
use super::singular::SingularExtension;
use super::verification::Verification;

#[derive(Clone, Copy)]
pub(super) struct Constants {
    /// What a move may gain in quiescence beyond its exchange, in hundredths of a unit.
    pub(super) delta: i32,
    pub(super) aspiration: Aspiration,
    pub(super) iir: InternalIterativeReduction,
    pub(super) reverse_futility: ReverseFutility,
    pub(super) null_move: NullMove,
    pub(super) history: ByHistory,
    pub(super) late_moves: LateMovePruning,
    pub(super) futility: Futility,
    pub(super) exchanges: ExchangePruning,
    pub(super) checks: CheckExtension,
    pub(super) singular: SingularExtension,
    pub(super) reductions: LateMoveReductions,
    pub(super) verification: Verification,
}

impl Constants {
    pub(super) fn new() -> Self {
        Self {
            delta: 31,
            aspiration: Aspiration::new().margin(14),
            iir: InternalIterativeReduction::new(),
            reverse_futility: ReverseFutility::new(),
            null_move: NullMove::new(),
            history: ByHistory::new().with_penalties(),
            late_moves: LateMovePruning::new(),
            futility: Futility::new(),
            exchanges: ExchangePruning::new(),
            checks: CheckExtension::new(),
            singular: SingularExtension::new(),
            reductions: LateMoveReductions::new(),
            verification: Verification::new(),
        }
    }

    pub(super) fn configured(self, spec: &mut Spec) -> Result<Self> {
        Ok(Self {
            delta: spec.number("delta-margin", self.delta, 0..=2000)?,
            aspiration: self.aspiration.configured(spec)?,
            iir: self.iir.configured(spec)?,
            reverse_futility: self.reverse_futility.configured(spec)?,
            null_move: self.null_move.configured(spec)?,
            history: self.history.configured(spec)?,
            late_moves: self.late_moves.configured(spec)?,
            futility: self.futility.configured(spec)?,
            exchanges: self.exchanges.configured(spec)?,
            checks: self.checks.configured(spec)?,
            singular: self.singular.configured(spec)?,
            reductions: self.reductions.configured(spec)?,
            verification: self.verification.configured(spec)?,
        })
    }
}
