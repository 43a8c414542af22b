//! How games are played, whoever plays them.

use std::path::Path;

use serde_json::json;

use super::adjudication::Adjudication;
use super::competitor::Competitor;
use super::effort::Effort;
use super::entrant::Entrant;
use super::game::Referee;
use super::pair::{Pair, PlayedGame};
use super::seated::SeatedGame;
use crate::book::{Formats, Record};
use crate::lab::series::{
    Ending, Fingerprint, Identity, Replay, Series, Settings, add_settings, settings_of,
};
use crate::player::Clock;
use crate::rules::{Game, Outcome, Rng, Side, Zobrist};
use crate::search::Request;
use crate::sort;
use crate::{Error, Result};

/// The game, limits, openings and referee of a [match](super::Match::under), a
/// [tournament](crate::lab::Tournament), [rotations](crate::lab::Rotations) or a [tuning](crate::lab::Tuning).
///
/// # What a file is checked for before it is continued
///
/// | What | How it is checked |
/// |---|---|
/// | The settings | They are in the file's first line. The order of keys does not matter |
/// | The rules | By a digest of the moves and outcomes near the start and along seeded random games |
/// | Each file that a flag or a key names | By a digest of its contents. In Rust, name any other with `Conditions::input` or `SelfPlay::input` |
/// | A strategy, yours too | By a digest of its answers at eight positions. Where play is repeatable, its latest games are also played again. If even its answers do not repeat, the digest is of the whole program, so any rebuild changes it |
/// | An outside engine | By a digest of its name, its program and the files among its arguments |
#[derive(Clone)]
pub struct Conditions<G: Game> {
    game: G,
    request: Request<G>,
    clock: Option<Clock>,
    openings: Vec<Record<G>>,
    random_plies: usize,
    adjudication: Adjudication,
    pub(in crate::lab) series: Series,
}

impl<G: Formats> Conditions<G> {
    /// Conditions for the game that starts at `game`, with openings of four random plies. `request`
    /// gives each move's limits, and the seed.
    pub fn new(game: G, request: Request<G>) -> Self {
        Self {
            series: Series::new(&request),
            game,
            request,
            clock: None,
            openings: Vec::new(),
            random_plies: 4,
            adjudication: Adjudication::default(),
        }
    }

    /// Gives each side this clock at the start of a game, unless the side has
    /// [limits of its own](crate::search::Contender::within). If the clock has
    /// [moves to go](Clock::moves_to_go), its time is added again each time that many moves are
    /// played.
    #[must_use]
    pub fn clock(self, clock: Clock) -> Self {
        Self { clock: Some(clock), ..self }
    }

    /// Plays from these openings, in a seeded shuffle, and reuses them if they run out. An opening
    /// that contains a null move is cut off before that move.
    #[must_use]
    pub fn openings(self, mut openings: Vec<Record<G>>) -> Self {
        let mut rng = Rng::new(self.request.seed);
        sort::by_key(&mut openings, |_| rng.bits());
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

    /// Plays this many pairs at once.
    #[must_use]
    pub fn boards(mut self, boards: usize) -> Self {
        self.series.set_boards(boards);
        self
    }

    /// Records a setting that the entrants' names do not show. A file of games that was played with
    /// another value of the setting is then refused.
    #[must_use]
    pub fn note(mut self, setting: &str, value: &str) -> Self {
        self.series.notes.insert(setting.to_owned(), value.into());
        self
    }

    /// Records a digest of the file at `path`. A file of games that was played when it had other
    /// contents is then refused. Messages call the input by its `role`. A file that appears in an
    /// entrant's name needs no such call.
    #[must_use]
    pub fn input(mut self, role: &str, path: impl AsRef<Path>) -> Self {
        self.series.inputs.add(role, path.as_ref());
        self
    }

    /// Records the command that reproduces the games. The results show it beside the version and
    /// the seed.
    #[must_use]
    pub fn command(mut self, command: &str) -> Self {
        self.series.provenance.command = Some(command.to_owned());
        self
    }

    pub(in crate::lab) fn seed(&self) -> u64 {
        self.request.seed
    }

    /// Where the game starts.
    pub(in crate::lab) fn game(&self) -> &G {
        &self.game
    }

    /// Fails unless the game is for two sides. `series` names what plays it in pairs.
    pub(in crate::lab) fn require_sides(&self, series: &str) -> Result<()> {
        self.game
            .players()
            .require_sides(series)
            .map_err(|refusal| Error::unsupported(format!("{refusal}: use Rotations")))
    }

    /// Fails if the game has seats, and these conditions or entrants need two sides.
    pub(in crate::lab) fn check_seats(&self, entrants: &[Entrant<G>]) -> Result<()> {
        let players = self.game.players();
        if self.adjudication.resign.or(self.adjudication.draw).is_some() {
            players.require_sides("adjudication by --resign or --draw")?;
        }
        if entrants.iter().any(|entrant| matches!(entrant, Entrant::Engine(_))) {
            players.require_sides("an outside engine")?;
        }
        for entrant in entrants {
            let Entrant::Strategy(contender) = entrant else { continue };
            let mut strategy = contender.strategy();
            if !strategy.handles_players(players) {
                let refusal = strategy.prepare(contender.tree(), &self.request);
                refusal.map_err(|error| error.within(entrant.name()))?;
            }
        }
        Ok(())
    }

    /// Starts an entrant, if it can play under these conditions.
    pub(in crate::lab) fn seat(&self, entrant: &Entrant<G>) -> Result<Competitor<G>> {
        if self.clock.is_none() {
            entrant.check_is_limited(self.request.limits())?;
        }
        let seat = Competitor::new(entrant)?;
        if self.game.is_variant() || self.openings.iter().any(|it| it.start.is_variant()) {
            seat.check_variants()?;
        }
        Ok(seat)
    }

    /// The two games of a `round`, which counts from 1 and decides their opening and seed.
    pub(in crate::lab) fn play_pair(
        &self,
        seats: [&mut Competitor<G>; 2],
        round: u64,
    ) -> Result<[PlayedGame; 2]> {
        let seed = self.seed_of(round);
        let opening = self.opening(round);
        let referee = self.referee();
        let [one, other] = seats;
        let first = referee.play_game([one, other], &opening, Side::First, seed)?;
        let second = referee.play_game([one, other], &opening, Side::Second, seed)?;
        Ok([first, second])
    }

    /// One game of a `round`. `seats` has the competitors of these `entrants`, in the same order.
    pub(in crate::lab) fn play_seated(
        &self,
        entrants: Vec<usize>,
        seats: &mut [&mut Competitor<G>],
        round: u64,
    ) -> Result<SeatedGame> {
        let opening = self.opening(round);
        let mut game = opening.clone();
        let mut efforts = vec![Effort::new(); seats.len()];
        let Ending { payoffs, reason, .. } =
            self.referee().play_out(seats, &mut game, &mut efforts, self.seed_of(round))?;
        let moves = opening.end().write_line(&game.moves[opening.moves.len()..]).join(" ");
        Ok(SeatedGame { entrants, payoffs: payoffs.to_vec(), reason, moves, efforts })
    }

    fn referee(&self) -> Referee<'_, G> {
        Referee { request: &self.request, clock: self.clock, adjudication: self.adjudication }
    }

    /// Whether a competitor plays a game the same way each time, as far as is known so far.
    pub(in crate::lab) fn is_repeatable(&self, competitor: &Competitor<G>) -> bool {
        competitor.is_repeatable(self.request.limits(), self.clock.is_some())
    }

    pub(in crate::lab) fn seed_of(&self, round: u64) -> u64 {
        Zobrist::new(self.request.seed).key(round).0
    }

    pub(in crate::lab) fn opening(&self, round: u64) -> Record<G> {
        match self.openings.len() as u64 {
            0 => Record::random(&self.game, self.random_plies, &mut Rng::new(!self.seed_of(round))),
            count => self.openings[((round - 1) % count) as usize].clone(),
        }
    }

    /// The digests of a series among these entrants, each with its seat.
    pub(in crate::lab) fn identity(
        &self,
        entrants: &[Entrant<G>],
        seats: &[Competitor<G>],
    ) -> Result<Identity> {
        let mut inputs = self.series.inputs.clone();
        let mut fingerprints = Vec::new();
        for (entrant, seat) in entrants.iter().zip(seats) {
            fingerprints.push(match entrant {
                Entrant::Strategy(contender) => {
                    inputs.add_named_in(contender.name());
                    let has_clock = self.clock.is_some();
                    Fingerprint::of_strategy(contender, &self.request, has_clock, &self.opening(1))?
                }
                Entrant::Engine(engine) => {
                    for path in engine.inputs(seat.taken_at) {
                        inputs.add(&path.to_string_lossy(), &path);
                    }
                    Fingerprint::of_engine(seat.engines_name(), engine.program().as_deref())
                }
            });
        }
        Identity::new(&self.game, &inputs, fingerprints)
    }

    /// Plays the `stored` pair of a `round` again, if its players' games can be repeated.
    pub(in crate::lab) fn replay_pair(
        &self,
        seats: [&mut Competitor<G>; 2],
        round: u64,
        stored: &Pair,
    ) -> Result<Replay> {
        let [one, other] = seats;
        let is_repeatable = |competitor: &Competitor<G>| self.is_repeatable(competitor);
        if !is_repeatable(one) || !is_repeatable(other) {
            return Ok(Replay::Unrepeatable);
        }
        let is_same = |first: &[PlayedGame; 2], second: &[PlayedGame; 2]| {
            first.iter().zip(second).all(|(one, other)| one.is_same_game(other))
        };
        let replay = Replay::of(&stored.games, || self.play_pair([one, other], round), is_same)?;
        // Only a search shows whether a strategy uses threads.
        Ok(if is_repeatable(one) && is_repeatable(other) { replay } else { Replay::Unrepeatable })
    }

    /// A pair's games as records of an `event`, with PGN's `Termination` tag.
    pub(in crate::lab) fn records(
        &self,
        event: &str,
        names: [&str; 2],
        pair: &Pair,
    ) -> Result<Vec<Record<G>>> {
        let mut records = Vec::new();
        for (played, side) in pair.games.iter().zip(Side::BOTH) {
            let record = self.record_of(played, side)?;
            let record = record
                .with_tag("Event", event)
                .with_tag("Round", format!("{}.{}", pair.number, side.index() + 1))
                .with_tag(self.game.side_name(side), names[0])
                .with_tag(self.game.side_name(!side), names[1])
                .with_tag("Termination", played.termination());
            records.push(record);
        }
        Ok(records)
    }

    /// The record of a game in which the first entrant played `side`.
    fn record_of(&self, played: &PlayedGame, side: Side) -> Result<Record<G>> {
        let start = match &played.position {
            Some(text) => self.game.read_position(text)?,
            None => self.game.clone(),
        };
        let mut record = Record::new(start.clone(), start.read_line(&played.moves)?);
        let outcomes = [Outcome::win(!side), Outcome::DRAW, Outcome::win(side)];
        record.outcome = outcomes.get(usize::from(played.halves)).copied();
        record.remark = Some(played.reason.clone());
        Ok(record)
    }

    /// The settings, as a file's header stores them.
    pub(in crate::lab) fn settings(&self) -> Settings {
        let rules = self.adjudication;
        let overtime = rules.overtime;
        let own = [
            ("clock", json!(self.clock.map(|it| format!("{:?}+{:?}", it.left, it.increment)))),
            ("openings", json!(self.describe_openings())),
            ("adjudication", json!((rules.resign, rules.draw, rules.plies, rules.longest))),
            ("overtime", json!((!overtime.is_zero()).then(|| format!("{overtime:?}")))),
        ];

        let mut settings = settings_of(&self.game, &self.request);
        add_settings(&mut settings, &own);
        if let Some(moves) = self.clock.and_then(|clock| clock.moves_to_go) {
            settings.insert("period".to_owned(), json!(moves));
        }
        settings
    }

    fn describe_openings(&self) -> String {
        if self.openings.is_empty() {
            return format!("{} random plies", self.random_plies);
        }
        // The digest is of the openings' text, because a later release may hash positions
        // differently.
        let mut digest = flate2::Crc::new();
        for opening in &self.openings {
            digest.update(opening.position().as_bytes());
        }
        format!("{} with checksum {:08x}", self.openings.len(), digest.sum())
    }
}
