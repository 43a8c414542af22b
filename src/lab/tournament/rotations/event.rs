//! The settings of a series of rotations, and the playing of its rounds.

use std::ops::ControlFlow::Continue;
use std::path::Path;

use super::super::schedule::Schedule;
use super::lineups::{Lineup, MOST_TABLES, rotated, tables};
use super::plan::{RotationsPlan, Round};
use super::scoreboard::Scoreboard;
use crate::Result;
use crate::book::{Formats, Record};
use crate::error::bail;
use crate::lab::matches::{Competitor, Conditions, Entrant, SeatedGame};
use crate::lab::series::{Replay, Shard};
use crate::rules::{Game, Rng, Seat};

/// A match or a tournament in a game that is not for two sides.
///
/// A round has one opening. Every group of entrants that fills a table plays it, and then moves one
/// seat along, until each has had every seat. Entrants who are too few to fill a table take turns
/// to play the spare seats. In a puzzle, each entrant plays the opening alone.
///
/// ```
/// use plytree::lab::{Conditions, Entrant, Rotations};
/// use plytree::search::{Registry, Request};
/// use plytree::{Tree, games::AnyGame, games::Rolit};
///
/// let game = AnyGame::new(Rolit::new(3)?);
/// let mut entrants = Vec::new();
/// for spec in ["random", "maxn", "paranoid"] {
///     entrants.push(Entrant::Strategy(Registry::new().contender(spec, &Tree::new(game.clone()))?));
/// }
/// let conditions = Conditions::new(game, Request::new().depth(2).table(1 << 12));
/// let scoreboard = Rotations::new(conditions, entrants).rounds(20).run(|_, _| Ok(()))?;
/// assert!(scoreboard.lead(1).unwrap().low > 0.0);
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Rotations<G: Game> {
    conditions: Conditions<G>,
    entrants: Vec<Entrant<G>>,
    schedule: Schedule,
}

/// The competitors at one board. An entrant has one for each seat that it may fill, so that its
/// seats share nothing that they learn. Those of one entrant are a whole list of entrants apart.
type Board<G> = Vec<Competitor<G>>;

impl<G: Formats> Rotations<G> {
    /// Fifty rounds.
    pub fn new(conditions: Conditions<G>, entrants: impl IntoIterator<Item = Entrant<G>>) -> Self {
        let entrants: Vec<_> = entrants.into_iter().collect();
        let names = entrants.iter().map(|entrant| entrant.name().to_owned()).collect();
        let schedule = Schedule { entrants: names, gauntlet: false, rounds: 50 };
        Self { conditions, entrants, schedule }
    }

    /// Leaves out the tables that lack the first entrant.
    #[must_use]
    pub fn gauntlet(mut self) -> Self {
        self.schedule.gauntlet = true;
        self
    }

    /// The number of rounds, over all shards.
    #[must_use]
    pub fn rounds(mut self, rounds: u64) -> Self {
        self.schedule.rounds = rounds;
        self
    }

    /// Plays only every `count`th round, from round `index`, which counts from 1.
    /// [`Scoreboard::merge`] joins the files.
    #[must_use]
    pub fn shard(mut self, index: u64, count: u64) -> Self {
        self.conditions.series.shard = Shard { index, count };
        self
    }

    /// Appends each finished round to a file, and resumes from any rounds that the file already has.
    #[must_use]
    pub fn file(mut self, path: impl AsRef<Path>) -> Self {
        self.conditions.series.file = Some(path.as_ref().to_owned());
        self
    }

    /// How many of the rounds are this shard's.
    pub fn share(&self) -> u64 {
        self.conditions.series.shard.share(self.schedule.rounds)
    }

    /// Plays the rounds. Each new one goes to `each` as it ends, with the scoreboard so far.
    ///
    /// # Errors
    /// If the settings or the file are wrong, an entrant cannot play the game, or `each` fails.
    /// Rounds that have ended are in the file all the same.
    pub fn run(
        &self,
        mut each: impl FnMut(&Round, &Scoreboard) -> Result<()>,
    ) -> Result<Scoreboard> {
        self.check()?;
        let series = &self.conditions.series;
        let boards = (0..series.boards()).map(|_| self.board());
        let mut boards: Vec<_> = boards.collect::<Result<_>>()?;

        let players = self.conditions.game().players();
        let payoffs = (players.least(), players.most());
        let plan =
            RotationsPlan { schedule: self.schedule.clone(), seats: players.count(), payoffs };
        let identify = || self.conditions.identity(&self.entrants, &boards[0]);
        let header = series.header(&plan, self.conditions.settings(), &identify)?;

        let mut scoreboard = Scoreboard::new(&header, plan)?;
        let take_up = |round| scoreboard.add(round);
        let replay = |round: &Round| self.replay(&mut boards[0], round);
        let mut course = series.resume::<RotationsPlan>(&header, take_up, replay)?;
        let play = |board: &mut Board<G>, number| self.play(board, number);
        course.play(&mut boards, series.shard.numbers(self.schedule.rounds), play, |round| {
            scoreboard.add(round.clone());
            each(&round, &scoreboard)?;
            Ok(Continue(()))
        })?;
        Ok(scoreboard)
    }

    /// The games of a scoreboard as records, in order, with the entrants' names.
    ///
    /// # Errors
    /// If its moves or positions do not belong to this game.
    pub fn records(&self, scoreboard: &Scoreboard) -> Result<Vec<Record<G>>> {
        let game = self.conditions.game();
        let mut records = Vec::new();
        for round in scoreboard.rounds() {
            let position = round.position.as_ref();
            let start = position.map_or_else(|| Ok(game.clone()), |it| game.read_position(it))?;
            for (played, number) in round.games.iter().zip(1..) {
                let moves = start.read_line(&format!("{} {}", round.opening, played.moves))?;
                let mut record = Record::new(start.clone(), moves)
                    .with_tag("Event", "plytree tournament")
                    .with_tag("Round", format!("{}.{number}", round.number));
                for (seat, &entrant) in Seat::all(self.seats()).zip(&played.entrants) {
                    record = record.with_tag(game.seat_name(seat), &scoreboard.entrants()[entrant]);
                }
                record.remark = Some(format!("{}: payoffs {:?}", played.reason, played.payoffs));
                records.push(record);
            }
        }
        Ok(records)
    }

    fn seats(&self) -> usize {
        self.conditions.game().players().count()
    }

    fn tables(&self) -> Vec<Vec<usize>> {
        tables(self.entrants.len(), self.seats(), self.schedule.gauntlet)
    }

    fn check(&self) -> Result<()> {
        if self.conditions.game().has_sides() {
            bail!("two sides play in pairs: use Match or Tournament");
        }
        if self.entrants.len() < 2 {
            bail!("a tournament needs two entrants or more");
        }
        if self.tables().len() > MOST_TABLES {
            bail!("these entrants fill over {MOST_TABLES} different tables: enter fewer");
        }
        self.conditions.check_seats(&self.entrants)
    }

    fn board(&self) -> Result<Board<G>> {
        let copies = self.seats().div_ceil(self.entrants.len());
        let entrants = self.entrants.iter().cycle().take(copies * self.entrants.len());
        entrants.map(|entrant| self.conditions.seat(entrant)).collect()
    }

    fn play(&self, board: &mut Board<G>, number: u64) -> Result<Round> {
        let mut rng = Rng::new(self.conditions.seed_of(number).rotate_left(1));
        let mut games = Vec::new();
        for table in self.tables() {
            for lineup in rotated(&table, self.seats(), &mut rng) {
                games.push(self.play_game(board, lineup, number)?);
            }
        }
        let opening = self.conditions.opening(number);
        Ok(Round {
            number,
            position: opening.start.write_position(),
            opening: opening.start.write_line(&opening.moves).join(" "),
            hash: opening.end().hash().to_string(),
            games,
        })
    }

    fn play_game(&self, board: &mut Board<G>, lineup: Lineup, round: u64) -> Result<SeatedGame> {
        let mut free: Vec<Option<&mut Competitor<G>>> = board.iter_mut().map(Some).collect();
        let mut take = |entrant| {
            let mut copies = free.iter_mut().skip(entrant).step_by(self.entrants.len());
            copies.find_map(Option::take).expect("a board has a copy for each seat")
        };
        let mut seats: Vec<_> = lineup.iter().map(|&entrant| take(entrant)).collect();
        self.conditions.play_seated(lineup, &mut seats, round)
    }

    fn replay(&self, board: &mut Board<G>, stored: &Round) -> Result<Replay> {
        let is_repeatable =
            |board: &Board<G>| board.iter().all(|it| self.conditions.is_repeatable(it));
        if !is_repeatable(board) {
            return Ok(Replay::Unrepeatable);
        }
        let is_same = |one: &Round, other: &Round| one.play() == other.play();
        let replay = Replay::of(stored, || self.play(board, stored.number), is_same)?;
        // Only a search shows whether a strategy uses threads.
        Ok(if is_repeatable(board) { replay } else { Replay::Unrepeatable })
    }
}
