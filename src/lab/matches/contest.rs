//! A match's settings, and the playing of its pairs.

use std::ops::ControlFlow::{Break, Continue};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::adjudication::Adjudication;
use super::entrant::Entrant;
use super::game::Referee;
use super::header::MatchHeader;
use super::pair::{Pair, Played};
use super::seat::Seat;
use super::summary::Summary;
use super::tally::Tally;
use crate::Result;
use crate::book::{Formats, Record};
use crate::error::bail;
use crate::lab::series::{Course, Settings, Shard, settings_of};
use crate::player::Clock;
use crate::rules::{Game, Outcome, Rng, Side, Zobrist};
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
    game: G,
    entrants: [Entrant<G>; 2],
    request: Request<G>,
    clock: Option<Clock>,
    pairs: u64,
    openings: Vec<Record<G>>,
    random_plies: usize,
    adjudication: Adjudication,
    sprt: Option<(f64, f64)>,
    shard: Shard,
    boards: usize,
    file: Option<PathBuf>,
    notes: Settings,
}

impl<G: Formats> Match<G> {
    /// Fifty pairs at the game that starts at `game`, from openings of four random plies. `request`
    /// gives each move's limits, and the match's seed.
    pub fn new(game: G, entrants: [Entrant<G>; 2], request: Request<G>) -> Self {
        Self {
            game,
            entrants,
            request,
            clock: None,
            pairs: 50,
            openings: Vec::new(),
            random_plies: 4,
            adjudication: Adjudication::default(),
            sprt: None,
            shard: Shard::WHOLE,
            boards: 1,
            file: None,
            notes: Settings::new(),
        }
    }

    /// The number of pairs, over all shards.
    #[must_use]
    pub fn pairs(self, pairs: u64) -> Self {
        Self { pairs, ..self }
    }

    /// Gives each side this clock at the start of a game. With [moves to go](Clock::moves_to_go), its
    /// time is added again after each such period.
    #[must_use]
    pub fn clock(self, clock: Clock) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// Takes openings from these, in a seeded shuffle, and goes round again if they run out. One
    /// with a null move stops there.
    #[must_use]
    pub fn openings(self, mut openings: Vec<Record<G>>) -> Self {
        let mut rng = Rng::new(self.request.seed);
        openings.sort_by_cached_key(|_| rng.bits());
        for opening in &mut openings {
            opening.moves.truncate(opening.playable_moves().len());
        }
        Self { openings, ..self }
    }

    /// The length of the random openings that are used when none are given.
    #[must_use]
    pub fn random_plies(self, random_plies: usize) -> Self {
        Self { random_plies, ..self }
    }

    /// When to end a game early.
    #[must_use]
    pub fn adjudication(self, adjudication: Adjudication) -> Self {
        Self { adjudication, ..self }
    }

    /// Stops once a sequential test has chosen between two differences in normalised Elo, or finds
    /// that the pairs only repeat.
    #[must_use]
    pub fn sprt(self, low: f64, high: f64) -> Self {
        Self { sprt: Some((low, high)), ..self }
    }

    /// Plays only every `count`th pair, from pair `index`, which counts from 1.
    #[must_use]
    pub fn shard(self, index: u64, count: u64) -> Self {
        Self { shard: Shard { index, count }, ..self }
    }

    /// Plays this many pairs at once.
    #[must_use]
    pub fn boards(self, boards: usize) -> Self {
        Self { boards: boards.clamp(1, 1024), ..self }
    }

    /// Appends each finished pair to a file, and first takes up whatever pairs it has. The match
    /// that wrote them may have been shorter.
    #[must_use]
    pub fn file(self, path: impl AsRef<Path>) -> Self {
        Self { file: Some(path.as_ref().to_owned()), ..self }
    }

    /// Records in the file a setting that the entrants' names do not show, so that a file from
    /// another value of it is refused.
    #[must_use]
    pub fn note(mut self, setting: &str, value: &str) -> Self {
        self.notes.insert(setting.to_owned(), value.into());
        self
    }

    /// The numbers of this shard's pairs.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = u64> + use<G> {
        self.shard.numbers(self.pairs)
    }

    /// Plays the match. Each new pair goes to `each` as it ends, with the summary so far.
    ///
    /// # Errors
    /// If the settings or the file are wrong, an entrant cannot start or play the game, or `each`
    /// fails. Pairs that have ended are in the file all the same.
    pub fn run(&self, mut each: impl FnMut(&Pair, &Summary) -> Result<()>) -> Result<Summary> {
        self.check()?;
        let header = self.header();
        // An entrant that cannot start is found before a file is made with its name in it.
        let mut boards = vec![self.seats()?];

        let mut tally = Tally::new(self.numbers(), self.sprt);
        let course = Course::resume(self.file.as_deref(), &header, |pair| tally.add(pair))?;
        if tally.summary.has_ended() {
            return Ok(tally.summary);
        }

        for _ in 1..self.boards {
            boards.push(self.seats()?);
        }
        let play = |seats: &mut [Seat<G>; 2], number| self.play_pair(seats, number);
        course.play(boards, self.numbers(), play, |pair| {
            tally.add(pair.clone());
            each(&pair, &tally.summary)?;
            Ok(if tally.summary.has_ended() { Break(()) } else { Continue(()) })
        })?;
        Ok(tally.summary)
    }

    /// A pair's games as records, with the entrants' names and PGN's `Termination`.
    ///
    /// # Errors
    /// If they are not games of this match's game.
    pub fn records(&self, pair: &Pair) -> Result<Vec<Record<G>>> {
        let games = pair.games.iter().zip(Side::BOTH);
        games.map(|(played, side)| self.record(pair.number, played, side)).collect()
    }

    /// `side` is the first entrant's.
    fn record(&self, number: u64, played: &Played, side: Side) -> Result<Record<G>> {
        let start = match &played.position {
            Some(text) => self.game.read_position(text)?,
            None => self.game.clone(),
        };
        let mut record = Record::new(start.clone(), start.read_line(&played.moves)?);
        let outcomes = [Outcome::win(!side), Outcome::DRAW, Outcome::win(side)];
        record.outcome = outcomes.get(usize::from(played.halves)).copied();
        record.remark = Some(played.reason.clone());
        Ok(record
            .with_tag("Event", "plytree match")
            .with_tag("Round", format!("{number}.{}", side.index() + 1))
            .with_tag(start.side_name(side), self.entrants[0].name())
            .with_tag(start.side_name(!side), self.entrants[1].name())
            .with_tag("Termination", played.termination()))
    }

    fn check(&self) -> Result<()> {
        if self.clock.is_none() {
            self.entrants.iter().try_for_each(|it| it.check_is_limited(self.request.limits()))?;
        }
        self.shard.check()?;
        if self.sprt.is_some_and(|(low, high)| !(-200.0 <= low && low < high && high <= 200.0)) {
            bail!("a sequential test needs two bounds within ±200, the lower first");
        }
        Ok(())
    }

    fn seats(&self) -> Result<[Seat<G>; 2]> {
        let seats = [Seat::new(&self.entrants[0])?, Seat::new(&self.entrants[1])?];
        if self.game.is_variant() || self.openings.iter().any(|it| it.start.is_variant()) {
            seats.iter().try_for_each(Seat::check_variants)?;
        }
        Ok(seats)
    }

    fn play_pair(&self, seats: &mut [Seat<G>; 2], number: u64) -> Result<Pair> {
        let seed = Zobrist::new(self.request.seed).key(number).0;
        let opening = match self.openings.len() as u64 {
            0 => Record::random(&self.game, self.random_plies, &mut Rng::new(!seed)),
            count => self.openings[((number - 1) % count) as usize].clone(),
        };
        let referee =
            Referee { request: &self.request, clock: self.clock, adjudication: self.adjudication };
        let first = referee.play_game(seats, &opening, Side::First, seed)?;
        let second = referee.play_game(seats, &opening, Side::Second, seed)?;
        Ok(Pair { number, games: [first, second] })
    }

    fn describe_openings(&self) -> String {
        if self.openings.is_empty() {
            return format!("{} random plies", self.random_plies);
        }
        // Of their text, not their hashes, which a later release may compute otherwise.
        let mut digest = flate2::Crc::new();
        for opening in &self.openings {
            digest.update(opening.position().as_bytes());
        }
        format!("{} with checksum {:08x}", self.openings.len(), digest.sum())
    }

    fn header(&self) -> MatchHeader {
        let rules = self.adjudication;
        let overtime = rules.overtime;
        let own = [
            ("entrants", json!(self.entrants.each_ref().map(Entrant::name))),
            ("clock", json!(self.clock.map(|it| format!("{:?}+{:?}", it.left, it.increment)))),
            ("openings", json!(self.describe_openings())),
            ("adjudication", json!((rules.resign, rules.draw, rules.plies, rules.longest))),
            ("overtime", json!((!overtime.is_zero()).then(|| format!("{overtime:?}")))),
        ];

        let mut settings = self.notes.clone();
        settings.extend(settings_of(&self.game, &self.request));
        settings.extend(own.map(|(key, value)| (key.to_owned(), value)));
        if let Some(moves) = self.clock.and_then(|clock| clock.moves_to_go) {
            settings.insert("period".to_owned(), json!(moves));
        }
        MatchHeader::new(self.shard, self.pairs, self.sprt, settings)
    }
}
