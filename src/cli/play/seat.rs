//! Who plays a side.

use crate::Result;
use crate::cli::any::AnyGame;
use crate::cli::context::Context;
use crate::player::Player;

pub(super) const HUMAN: &str = "human";

pub(super) struct Seat {
    /// `human`, or a strategy's spec.
    pub(super) name: String,
    /// `None` for a person.
    pub(super) player: Option<Player<AnyGame>>,
}

impl Seat {
    pub(super) fn new(context: &Context, name: &str, seed: u64) -> Result<Self> {
        let player = match name {
            HUMAN => None,
            _ => Some(context.player(name, context.book(true)?, context.probe().seed(seed))?),
        };
        Ok(Self { name: name.to_owned(), player })
    }
}
