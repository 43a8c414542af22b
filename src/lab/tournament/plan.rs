//! What a tournament is to play.

use serde::{Deserialize, Serialize};
use serde_json::json;

use super::schedule::Schedule;
use crate::Result;
use crate::error::bail;
use crate::lab::matches::Pair;
use crate::lab::series::{Kind, Plan, Settings};

/// One pair of a tournament.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Fixture {
    /// The indices of the two players among the entrants, from 0. The lower index is the pair's
    /// first entrant.
    pub entrants: [usize; 2],
    /// The games, and their number in the whole tournament.
    #[serde(flatten)]
    pub pair: Pair,
}

#[derive(Serialize, Deserialize)]
pub(super) struct TournamentPlan {
    pub(super) schedule: Schedule,
}

impl Plan for TournamentPlan {
    type Entry = Fixture;

    const KIND: Kind = Kind { format: "plytree-tournament", series: "tournament", entry: "pair" };

    fn length(&self) -> u64 {
        self.schedule.length()
    }

    fn binding_settings(&self) -> Settings {
        Settings::from([
            ("entrants".to_owned(), json!(self.schedule.entrants)),
            ("gauntlet".to_owned(), json!(self.schedule.gauntlet)),
        ])
    }

    fn number(fixture: &Fixture) -> u64 {
        fixture.pair.number
    }

    fn players_of(fixture: &Fixture) -> Vec<usize> {
        fixture.entrants.to_vec()
    }

    fn check(&self, fixture: &Fixture) -> Result<()> {
        fixture.pair.check(self.length())?;
        let meeting = self.schedule.meeting(fixture.pair.number);
        if fixture.entrants != meeting {
            bail!("the pair's entrants should be {meeting:?}");
        }
        Ok(())
    }
}
