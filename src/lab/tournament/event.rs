//! A tournament's settings, and the playing of its pairs.

use std::ops::ControlFlow::Continue;
use std::path::Path;

use super::crosstable::Crosstable;
use super::plan::{Fixture, TournamentPlan};
use super::schedule::Schedule;
use crate::Result;
use crate::book::{Formats, Record};
use crate::error::bail;
use crate::lab::matches::{Competitor, Conditions, Entrant, Pair};
use crate::lab::series::Shard;
use crate::rules::Game;

/// A round robin or a gauntlet. Any two entrants who meet play the same games as they would in a
/// [`Match`](crate::lab::Match).
///
/// ```
/// use plytree::lab::{Conditions, Entrant, Format, Tournament};
/// use plytree::search::{Registry, Request};
/// use plytree::{Tree, games::ConnectFour};
///
/// let game = ConnectFour::default();
/// let mut entrants = Vec::new();
/// for spec in ["random", "pvs:depth=1", "pvs:depth=4"] {
///     entrants.push(Entrant::Strategy(Registry::new().contender(spec, &Tree::new(game))?));
/// }
/// let conditions = Conditions::new(game, Request::new().nodes(100).table(1 << 16));
/// let table = Tournament::new(conditions, entrants).pairs(10).run(|_, _| Ok(()))?;
/// assert!(table.ratings()[2].unwrap().low > 0.0);
/// println!("{}", table.render(Format::Markdown));
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Tournament<G: Game> {
    conditions: Conditions<G>,
    entrants: Vec<Entrant<G>>,
    schedule: Schedule,
}

impl<G: Formats> Tournament<G> {
    /// A round robin, in which every two entrants play fifty pairs of games.
    pub fn new(conditions: Conditions<G>, entrants: impl IntoIterator<Item = Entrant<G>>) -> Self {
        let entrants: Vec<_> = entrants.into_iter().collect();
        let names = entrants.iter().map(|entrant| entrant.name().to_owned()).collect();
        let schedule = Schedule { entrants: names, gauntlet: false, rounds: 50 };
        Self { conditions, entrants, schedule }
    }

    /// Makes the tournament a gauntlet: the other entrants meet only the first.
    #[must_use]
    pub fn gauntlet(mut self) -> Self {
        self.schedule.gauntlet = true;
        self
    }

    /// The number of pairs between any two who meet, over all shards.
    #[must_use]
    pub fn pairs(mut self, pairs: u64) -> Self {
        self.schedule.rounds = pairs;
        self
    }

    /// Plays only every `count`th pair of the whole tournament, from pair `index`, which counts
    /// from 1. [`Crosstable::merge`] joins the files.
    #[must_use]
    pub fn shard(mut self, index: u64, count: u64) -> Self {
        self.conditions.series.shard = Shard { index, count };
        self
    }

    /// Appends each finished pair to a file, and resumes from any pairs that the file already has.
    /// The tournament that wrote them may have had fewer pairs.
    #[must_use]
    pub fn file(mut self, path: impl AsRef<Path>) -> Self {
        self.conditions.series.file = Some(path.as_ref().to_owned());
        self
    }

    /// How many of the pairs are this shard's.
    pub fn share(&self) -> u64 {
        self.conditions.series.shard.share(self.schedule.length())
    }

    /// Plays the tournament. Each new pair goes to `each` as it ends, with the table so far.
    ///
    /// # Errors
    /// If the settings or the file are wrong, an entrant cannot start or play the game, or `each`
    /// fails. Pairs that have ended are in the file all the same.
    pub fn run(
        &self,
        mut each: impl FnMut(&Fixture, &Crosstable) -> Result<()>,
    ) -> Result<Crosstable> {
        self.conditions.require_sides("a Tournament")?;
        if self.entrants.len() < 2 {
            bail!("a tournament needs two entrants or more");
        }
        let series = &self.conditions.series;
        // Start the entrants first, so that no file is made with the name of one that cannot start.
        let boards = (0..series.boards()).map(|_| self.seats());
        let mut boards: Vec<_> = boards.collect::<Result<_>>()?;

        let plan = TournamentPlan { schedule: self.schedule.clone() };
        let identify = || self.conditions.identity(&self.entrants, &boards[0]);
        let header = series.header(&plan, self.conditions.settings(), &identify)?;

        let mut table = Crosstable::new(&header, plan.schedule)?;
        let take_up = |fixture| table.add(fixture);
        let replay = |Fixture { entrants, pair }: &Fixture| {
            let seats = boards[0].get_disjoint_mut(*entrants).expect("no entrant meets itself");
            self.conditions.replay_pair(seats, self.schedule.round(pair.number), pair)
        };
        let mut course = series.resume::<TournamentPlan>(&header, take_up, replay)?;
        let numbers = series.shard.numbers(self.schedule.length());
        let play = |seats: &mut Vec<Competitor<G>>, number| self.play(seats, number);
        course.play(&mut boards, numbers, play, |fixture| {
            table.add(fixture.clone());
            each(&fixture, &table)?;
            Ok(Continue(()))
        })?;
        Ok(table)
    }

    /// The games of a table as records, in order, with the entrants' names and PGN's `Termination`.
    ///
    /// # Errors
    /// If the table's moves or positions do not belong to this tournament's game.
    pub fn records(&self, table: &Crosstable) -> Result<Vec<Record<G>>> {
        let mut records = Vec::new();
        for (entrants, pair) in table.pairs() {
            let names = entrants.map(|at| table.entrants()[at].as_str());
            records.extend(self.conditions.records("plytree tournament", names, pair)?);
        }
        Ok(records)
    }

    fn seats(&self) -> Result<Vec<Competitor<G>>> {
        self.entrants.iter().map(|entrant| self.conditions.seat(entrant)).collect()
    }

    fn play(&self, seats: &mut [Competitor<G>], number: u64) -> Result<Fixture> {
        let entrants = self.schedule.meeting(number);
        let seats = seats.get_disjoint_mut(entrants).expect("no entrant meets itself");
        let games = self.conditions.play_pair(seats, self.schedule.round(number))?;
        Ok(Fixture { entrants, pair: Pair { number, games } })
    }
}
