//! The steps that the keys switch on. Each is written as a user's would be.

mod priors;
mod puct;
mod uct;

use plytree::{Game, steps};

pub(super) use self::priors::Priors;
use self::puct::Puct;
use self::uct::Uct;
use super::MctsStep;
use super::settings::Settings;

/// What our steps keep with each move.
pub(super) type OurStats = ((), ((), ()));

pub(super) fn our_steps<G: Game>(
    settings: &Settings<G>,
) -> impl MctsStep<G, Stats = OurStats> + use<G> {
    let exploration = settings.exploration;
    steps![
        settings.priors.clone(),
        settings.priors.is_none().then_some(Uct { exploration }),
        settings.priors.is_some().then_some(Puct { exploration }),
    ]
}
