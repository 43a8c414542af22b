//! A match's settings, and the playing of its pairs.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError, mpsc};

use serde_json::json;

use super::adjudication::Adjudication;
use super::entrant::Entrant;
use super::game::Referee;
use super::header::Header;
use super::journal::Journal;
use super::pair::{Pair, Played};
use super::seat::Seat;
use super::summary::Summary;
use crate::Result;
use crate::book::{Formats, Record};
use crate::error::bail;
use crate::player::Clock;
use crate::rules::{Game, Outcome, Rng, Side, Zobrist};
use crate::search::{Limits, Request};

/// A match of pairs of games, each pair from one opening with the sides exchanged.
///
/// ```
/// use plytree::lab::{Entrant, Match};
/// use plytree::search::{Registry, Request};
/// use plytree::{Tree, games::ConnectFour};
///
/// let (game, registry) = (ConnectFour::default(), Registry::new());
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
    shard: (u64, u64),
    boards: usize,
    file: Option<PathBuf>,
    notes: BTreeMap<String, serde_json::Value>,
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
            shard: (1, 1),
            boards: 1,
            file: None,
            notes: BTreeMap::new(),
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
        Self { shard: (index, count), ..self }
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
        (self.shard.0..=self.pairs).step_by(self.shard.1.max(1) as usize)
    }

    /// Plays the match. Each new pair goes to `each` as it ends, with the summary so far.
    ///
    /// # Errors
    /// If the settings or the file are wrong, an entrant cannot start or play the game, or `each`
    /// fails. Pairs that have ended are in the file all the same.
    pub fn run(&self, mut each: impl FnMut(&Pair, &Summary) -> Result<()>) -> Result<Summary> {
        self.check()?;
        let header = self.header();
        let in_file = |error: crate::Error| self.file.iter().fold(error, crate::Error::in_file);
        // An entrant that cannot start is found before a file is made with its name in it.
        let mut boards = vec![self.seats()?];
        let opened = self.file.as_ref().map(|path| Journal::open(path, &header));
        let (mut journal, earlier) = opened.transpose().map_err(in_file)?.unzip();
        let mut waiting: BTreeMap<u64, Pair> =
            earlier.into_iter().flatten().map(|it| (it.number, it)).collect();
        let done: BTreeSet<u64> = waiting.keys().copied().collect();
        let (mut order, mut summary) =
            (self.numbers().peekable(), Summary::new(Vec::new(), self.sprt));
        let mut tally = |waiting: &mut BTreeMap<u64, Pair>, summary: &mut Summary| {
            while let Some(pair) = order.peek().and_then(|next| waiting.remove(next)) {
                order.next();
                summary.add(pair);
            }
        };
        tally(&mut waiting, &mut summary);
        if summary.has_ended() {
            return Ok(summary);
        }

        for _ in 1..self.boards {
            boards.push(self.seats()?);
        }
        let queue = Mutex::new(self.numbers().filter(|number| !done.contains(number)));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        std::thread::scope(|scope| {
            // With no buffer, a board that finds the match over plays no further pair.
            let (sender, finished) = mpsc::sync_channel(0);
            for mut seats in boards {
                let sender = sender.clone();
                let mut pairs =
                    std::iter::from_fn(next).map(move |it| self.play_pair(&mut seats, it));
                let play = move || pairs.all(|pair| sender.send(pair).is_ok());
                let board = std::thread::Builder::new().spawn_scoped(scope, play);
                board.map_err(|error| crate::Error::from(error).within("cannot start a board"))?;
            }
            drop(sender);
            for pair in finished {
                let pair = pair?;
                journal.iter_mut().try_for_each(|it| it.append(&pair)).map_err(in_file)?;
                waiting.insert(pair.number, pair.clone());
                tally(&mut waiting, &mut summary);
                each(&pair, &summary)?;
                if summary.has_ended() {
                    break;
                }
            }
            Ok(summary)
        })
    }

    /// A pair's games as records, with the entrants' names and PGN's `Termination`.
    ///
    /// # Errors
    /// If they are not games of this match's game.
    pub fn records(&self, pair: &Pair) -> Result<Vec<Record<G>>> {
        let record = |(played, side): (&Played, Side)| {
            let position = played.position.as_ref().map(|text| self.game.read_position(text));
            let start = position.transpose()?.unwrap_or_else(|| self.game.clone());
            let mut record = Record::new(start.clone(), start.read_line(&played.moves)?);
            let outcomes = [Outcome::win(!side), Outcome::DRAW, Outcome::win(side)];
            record.outcome = outcomes.get(usize::from(played.halves)).copied();
            record.remark = Some(played.reason.clone());
            Ok(record
                .with_tag("Event", "plytree match")
                .with_tag("Round", format!("{}.{}", pair.number, side.index() + 1))
                .with_tag(start.side_name(side), self.entrants[0].name())
                .with_tag(start.side_name(!side), self.entrants[1].name())
                .with_tag("Termination", played.termination()))
        };
        pair.games.iter().zip(Side::BOTH).map(record).collect()
    }

    fn check(&self) -> Result<()> {
        if self.clock.is_none() && self.request.limits() == Limits::default() {
            bail!("a match needs a clock, or a limit on nodes, depth or time");
        }
        if !(1..=self.shard.1).contains(&self.shard.0) {
            bail!("there is no shard {}/{}: shards count from 1", self.shard.0, self.shard.1);
        }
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

    fn header(&self) -> Header {
        let (request, limits, rules) = (&self.request, self.request.limits(), self.adjudication);
        // Of their text, not their hashes, which a later release may compute otherwise.
        let mut digest = flate2::Crc::new();
        self.openings.iter().for_each(|opening| digest.update(opening.position().as_bytes()));
        let openings = match self.openings.len() {
            0 => format!("{} random plies", self.random_plies),
            count => format!("{count} with checksum {:08x}", digest.sum()),
        };
        let (mut settings, overtime) = (self.notes.clone(), rules.overtime);
        let own = [
            ("game", json!(self.game.name())),
            ("start", json!(self.game.write_position())),
            ("entrants", json!(self.entrants.each_ref().map(Entrant::name))),
            ("depth", json!(limits.depth.map(|depth| depth.0))),
            ("nodes", json!(limits.nodes)),
            ("time", json!(limits.time.map(|time| format!("{time:?}")))),
            ("clock", json!(self.clock.map(|it| format!("{:?}+{:?}", it.left, it.increment)))),
            ("seed", json!(request.seed)),
            ("table", json!(request.table)),
            ("threads", json!(request.threads)),
            ("openings", json!(openings)),
            ("adjudication", json!((rules.resign, rules.draw, rules.plies, rules.longest))),
            ("overtime", json!((!overtime.is_zero()).then(|| format!("{overtime:?}")))),
        ];
        settings.extend(own.map(|(key, value)| (key.to_owned(), value)));
        let period = self.clock.and_then(|clock| clock.moves_to_go);
        settings.extend(period.map(|moves| ("period".to_owned(), json!(moves))));
        Header::new(self.shard, self.pairs, self.sprt, settings)
    }
}
