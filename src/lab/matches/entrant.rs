//! Who can play in a match.

use super::engine::Engine;
use crate::Result;
use crate::error::bail;
use crate::rules::Game;
use crate::search::Contender;

/// One of a match's two sides.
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

    /// For a match in which nothing else would end its search.
    pub(super) fn check_simulates(&self) -> Result<()> {
        if !matches!(self, Self::Strategy(contender) if contender.strategy().simulates()) {
            bail!("{} makes no simulations: limit its nodes, depth or time too", self.name());
        }
        Ok(())
    }
}
