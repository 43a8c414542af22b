//! What passes between the referee and a side.

use std::time::Duration;

use crate::book::Record;
use crate::player::Clock;
use crate::rules::Game;
use crate::search::Request;

/// What a side is told when it is to move.
pub(super) struct Turn<'a, G: Game> {
    pub(super) game: &'a Record<G>,
    pub(super) state: &'a G,
    pub(super) request: &'a Request<G>,
    pub(super) clocks: Option<[Clock; 2]>,
    pub(super) overtime: Duration,
}

impl<G: Game> Turn<'_, G> {
    pub(super) fn clock(&self) -> Option<Clock> {
        self.clocks.map(|clocks| clocks[self.state.turn().index()])
    }
}

pub(super) struct Reply<M> {
    pub(super) mv: M,
    pub(super) hundredths: Option<i64>,
}
