//! Who can play in a match.

use super::engine::Engine;
use crate::Result;
use crate::error::bail;
use crate::rules::Game;
use crate::search::{Contender, Limits};

/// A player in a match or a tournament.
#[derive(Clone)]
#[non_exhaustive]
pub enum Entrant<G: Game> {
    /// A strategy of ours or yours.
    Strategy(Contender<G>),
    /// An outside UCI engine.
    Engine(Engine),
}

impl<G: Game> Entrant<G> {
    /// Its name in reports.
    pub fn name(&self) -> &str {
        match self {
            Self::Strategy(contender) => contender.name(),
            Self::Engine(engine) => &engine.name,
        }
    }

    /// The entrant's own limits, which replace the common limits and the clock.
    pub(super) fn own_limits(&self) -> Option<Limits> {
        match self {
            Self::Strategy(contender) => contender.limits,
            Self::Engine(engine) => engine.limits,
        }
    }

    /// Fails if nothing would end the entrant's search in a game with no clock. `common` is the
    /// limits that all entrants share.
    pub(super) fn check_is_limited(&self, common: Limits) -> Result<()> {
        if matches!(self, Self::Strategy(it) if it.skill.is_some()) {
            return Ok(());
        }
        let limits = self.own_limits().unwrap_or(common);
        if limits == Limits::default() {
            bail!("{} needs a clock, or a limit on nodes, simulations, depth or time", self.name());
        }
        let simulates = matches!(self, Self::Strategy(it) if it.strategy().simulates());
        if limits.are_only_simulations() && !simulates {
            bail!("{} makes no simulations: limit its nodes, depth or time too", self.name());
        }
        Ok(())
    }
}
