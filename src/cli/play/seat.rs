//! Who plays a side.

use crate::Result;
use crate::book::Formats;
use crate::cli::context::Context;
use crate::player::Player;

pub(super) const HUMAN: &str = "human";

pub(super) struct Seat<G: Formats> {
    /// `human`, or a strategy's spec.
    pub(super) name: String,
    /// `None` for a person.
    pub(super) player: Option<Player<G>>,
}

impl<G: Formats> Seat<G> {
    pub(super) fn new(context: &Context<G>, name: &str, seed: u64) -> Result<Self> {
        let player = match name {
            HUMAN => None,
            _ => Some(context.player(name, context.book(true)?, context.probe().seed(seed))?),
        };
        Ok(Self { name: name.to_owned(), player })
    }
}
