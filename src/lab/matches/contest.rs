//! A match's settings, and the playing of its pairs.

use std::ops::ControlFlow::{Break, Continue};
use std::path::Path;

use serde_json::json;

use super::adjudication::Adjudication;
use super::competitor::Competitor;
use super::conditions::Conditions;
use super::entrant::Entrant;
use super::pair::Pair;
use super::plan::MatchPlan;
use super::summary::Summary;
use super::tally::Tally;
use crate::Result;
use crate::book::{Formats, Record};
use crate::error::bail;
use crate::lab::series::Shard;
use crate::player::Clock;
use crate::rules::Game;
use crate::search::Request;

/// A match of pairs of games, each pair from one opening with the sides exchanged.
///
/// ```
/// use plytree::lab::{Entrant, Match};
/// use plytree::search::{Registry, Request};
/// use plytree::{Tree, games::ConnectFour};
///
/// let game = ConnectFour::default();
/// let registry = Registry::new();
/// let entrant = |name| registry.contender(name, &Tree::new(game)).map(Entrant::Strategy);
/// let entrants = [entrant("alphabeta")?, entrant("random")?];
/// let summary = Match::new(game, entrants, Request::new().nodes(500)).pairs(5).run(|_, _| Ok(()))?;
/// assert!(summary.standings.wins > summary.standings.losses);
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Match<G: Game> {
    conditions: Conditions<G>,
    entrants: [Entrant<G>; 2],
    plan: MatchPlan,
}

impl<G: Formats> Match<G> {
    /// A match of fifty pairs in the game that starts at `game`, with openings of four random
    /// plies. `request` gives each move's limits, and the match's seed.
    pub fn new(game: G, entrants: [Entrant<G>; 2], request: Request<G>) -> Self {
        Self::under(Conditions::new(game, request), entrants)
    }

    /// Fifty pairs under these conditions.
    pub fn under(conditions: Conditions<G>, entrants: [Entrant<G>; 2]) -> Self {
        Self { conditions, entrants, plan: MatchPlan { pairs: 50, sprt: None, distinct: false } }
    }

    /// The number of pairs, over all shards.
    #[must_use]
    pub fn pairs(mut self, pairs: u64) -> Self {
        self.plan.pairs = pairs;
        self
    }

    /// See [`Conditions::clock`].
    #[must_use]
    pub fn clock(self, clock: Clock) -> Self {
        Self { conditions: self.conditions.clock(clock), ..self }
    }

    /// See [`Conditions::openings`].
    #[must_use]
    pub fn openings(self, openings: Vec<Record<G>>) -> Self {
        Self { conditions: self.conditions.openings(openings), ..self }
    }

    /// See [`Conditions::random_plies`].
    #[must_use]
    pub fn random_plies(self, random_plies: usize) -> Self {
        Self { conditions: self.conditions.random_plies(random_plies), ..self }
    }

    /// See [`Conditions::adjudication`].
    #[must_use]
    pub fn adjudication(self, adjudication: Adjudication) -> Self {
        Self { conditions: self.conditions.adjudication(adjudication), ..self }
    }

    /// Stops once a sequential probability ratio test (SPRT) has chosen between two differences in
    /// normalised Elo, `low` and `high`. The match also stops if new pairs only repeat earlier
    /// ones.
    #[must_use]
    pub fn sprt(mut self, low: f64, high: f64) -> Self {
        self.plan.sprt = Some((low, high));
        self.plan.distinct = true;
        self
    }

    /// Plays only every `count`th pair, from pair `index`, which counts from 1.
    #[must_use]
    pub fn shard(mut self, index: u64, count: u64) -> Self {
        self.conditions.series.shard = Shard { index, count };
        self
    }

    /// See [`Conditions::boards`].
    #[must_use]
    pub fn boards(self, boards: usize) -> Self {
        Self { conditions: self.conditions.boards(boards), ..self }
    }

    /// Appends each finished pair to a file, and resumes from any pairs that the file already has.
    /// The match that wrote them may have been shorter. That match must have had the same settings,
    /// rules and input files, and players who behaved as these do.
    #[must_use]
    pub fn file(mut self, path: impl AsRef<Path>) -> Self {
        self.conditions.series.file = Some(path.as_ref().to_owned());
        self
    }

    /// See [`Conditions::note`].
    #[must_use]
    pub fn note(self, setting: &str, value: &str) -> Self {
        Self { conditions: self.conditions.note(setting, value), ..self }
    }

    /// How many of the pairs are this shard's.
    pub fn share(&self) -> u64 {
        self.conditions.series.shard.share(self.plan.pairs)
    }

    /// Plays the match. Each new pair goes to `each` as it ends, with the summary so far.
    ///
    /// # Errors
    /// If the settings or the file are wrong, an entrant cannot start or play the game, or `each`
    /// fails. Pairs that have ended are in the file all the same.
    pub fn run(&self, mut each: impl FnMut(&Pair, &Summary) -> Result<()>) -> Result<Summary> {
        self.check()?;
        // Start the entrants first, so that no file is made with the name of one that cannot start.
        let mut boards = vec![self.seats()?];

        let series = &self.conditions.series;
        let mut settings = self.conditions.settings();
        settings.insert("entrants".to_owned(), json!(self.names()));
        let identify = || self.conditions.identity(&self.entrants, &boards[0]);
        let header = series.header(&self.plan, settings, &identify)?;

        let mut tally = Tally::new(series.shard.numbers(self.plan.pairs), self.plan.sprt);
        let take_up = |pair| tally.add(pair);
        let replay =
            |pair: &Pair| self.conditions.replay_pair(boards[0].each_mut(), pair.number, pair);
        let mut course = series.resume::<MatchPlan>(&header, take_up, replay)?;
        if tally.summary.has_ended() {
            return Ok(tally.summary);
        }

        for _ in 1..series.boards() {
            boards.push(self.seats()?);
        }
        let play = |seats: &mut [Competitor<G>; 2], number| {
            Ok(Pair { number, games: self.conditions.play_pair(seats.each_mut(), number)? })
        };
        course.play(&mut boards, series.shard.numbers(self.plan.pairs), play, |pair| {
            tally.add(pair.clone());
            each(&pair, &tally.summary)?;
            Ok(if tally.summary.has_ended() { Break(()) } else { Continue(()) })
        })?;
        Ok(tally.summary)
    }

    /// A pair's games as records, with the entrants' names and PGN's `Termination`.
    ///
    /// # Errors
    /// If the pair's moves or positions do not belong to this match's game.
    pub fn records(&self, pair: &Pair) -> Result<Vec<Record<G>>> {
        self.conditions.records("plytree match", self.names(), pair)
    }

    fn names(&self) -> [&str; 2] {
        self.entrants.each_ref().map(Entrant::name)
    }

    fn check(&self) -> Result<()> {
        self.conditions.require_sides("a Match")?;
        if self.plan.sprt.is_some_and(|(low, high)| !(-200.0 <= low && low < high && high <= 200.0))
        {
            bail!("a sequential test needs two bounds within ±200, the lower first");
        }
        Ok(())
    }

    fn seats(&self) -> Result<[Competitor<G>; 2]> {
        let [first, second] = &self.entrants;
        Ok([self.conditions.seat(first)?, self.conditions.seat(second)?])
    }
}
