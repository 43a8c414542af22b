//! The settings of self-play, and the running of its games.

use std::ops::ControlFlow::Continue;
use std::path::Path;

use serde_json::json;

use super::episode::Episode;
use super::plan::SelfPlayPlan;
use super::totals::Totals;
use crate::Result;
use crate::book::Record;
use crate::error::bail;
use crate::lab::series::{
    Fingerprint, Header, Identity, Repeats, Replay, Series, Shard, add_settings, settings_of,
};
use crate::player::Player;
use crate::rules::{Game, Notation};
use crate::search::{Contender, Limits, Request};

/// Games of one strategy against itself, with its policy at each move.
///
/// ```
/// use plytree::search::{Registry, Request};
/// use plytree::{Tree, games::TicTacToe, lab::SelfPlay};
///
/// let game = TicTacToe::default();
/// let contender = Registry::new().contender("mcts:select=puct,noise=0.25", &Tree::new(game))?;
/// let mut samples = Vec::new();
/// let totals = SelfPlay::new(contender, Request::new().simulations(50)).games(10).run(|episode, _| {
///     samples.extend(episode.samples(&game)?);
///     Ok(())
/// })?;
/// assert_eq!(samples.len() as u64, totals.positions);
/// assert_eq!(samples[0].policy.len(), 9);
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct SelfPlay<G: Game> {
    pub(super) contender: Contender<G>,
    pub(super) request: Request<G>,
    games: u64,
    pub(super) temperature: f64,
    pub(super) temperature_moves: usize,
    pub(super) random_plies: usize,
    pub(super) longest: usize,
    series: Series,
}

impl<G: Notation> SelfPlay<G> {
    /// A hundred games from the root of the contender's tree. `request` gives each move's limits,
    /// and the seed.
    pub fn new(contender: Contender<G>, request: Request<G>) -> Self {
        Self {
            series: Series::new(&request),
            contender,
            request,
            games: 100,
            temperature: 1.0,
            temperature_moves: 30,
            random_plies: 0,
            longest: 1000,
        }
    }

    /// The number of games, over all shards.
    #[must_use]
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    /// A move is played with a chance proportional to its share of the policy, raised to the power
    /// 1 / `temperature`. The default is 1. At 0 the search's best move is played.
    #[must_use]
    pub fn temperature(self, temperature: f64) -> Self {
        Self { temperature, ..self }
    }

    /// The temperature drops to 0 after this many searches in a game. The default is 30.
    #[must_use]
    pub fn temperature_moves(self, temperature_moves: usize) -> Self {
        Self { temperature_moves, ..self }
    }

    /// Starts each game with this many random plies, which are not searched. The default is none.
    #[must_use]
    pub fn random_plies(self, random_plies: usize) -> Self {
        Self { random_plies, ..self }
    }

    /// A game is drawn when it reaches this many plies. The default is 1,000.
    #[must_use]
    pub fn longest(self, longest: usize) -> Self {
        Self { longest, ..self }
    }

    /// Plays only every `count`th game, from game `index`, which counts from 1.
    #[must_use]
    pub fn shard(mut self, index: u64, count: u64) -> Self {
        self.series.shard = Shard { index, count };
        self
    }

    /// Plays this many games at once.
    #[must_use]
    pub fn boards(mut self, boards: usize) -> Self {
        self.series.set_boards(boards);
        self
    }

    /// Appends each finished game to a file, and skips the games that the file already has. The
    /// self-play that wrote them may have been shorter.
    #[must_use]
    pub fn file(mut self, path: impl AsRef<Path>) -> Self {
        self.series.file = Some(path.as_ref().to_owned());
        self
    }

    /// Records a setting that the contender's name does not show, such as its network's generation.
    /// A file that was played with another value of the setting is then refused.
    #[must_use]
    pub fn note(mut self, setting: &str, value: &str) -> Self {
        self.series.notes.insert(setting.to_owned(), value.into());
        self
    }

    /// As [`Conditions::input`](crate::lab::Conditions::input).
    #[must_use]
    pub fn input(mut self, role: &str, path: impl AsRef<Path>) -> Self {
        self.series.inputs.add(role, path.as_ref());
        self
    }

    /// Records the command that reproduces the games. The file stores it beside the version and the
    /// seed.
    #[must_use]
    pub fn command(mut self, command: &str) -> Self {
        self.series.provenance.command = Some(command.to_owned());
        self
    }

    /// How many of the games are this shard's.
    pub fn share(&self) -> u64 {
        self.series.shard.share(self.games)
    }

    /// Plays the games. Each new one goes to `each` as it ends, with the totals so far.
    ///
    /// # Errors
    /// If the settings or the file are wrong, the strategy fails, or `each` fails. Games that have
    /// ended are in the file all the same.
    pub fn run(&self, mut each: impl FnMut(&Episode, &Totals) -> Result<()>) -> Result<Totals> {
        self.check()?;
        let mut boards: Vec<_> =
            (0..self.series.boards()).map(|_| Player::new(&self.contender)).collect();
        for player in &mut boards {
            player.prepare(&self.request)?;
        }

        let mut totals = Totals::default();
        let mut seen = Repeats::default();
        let header = self.header()?;
        let take_up = |episode| totals.add(&episode, &mut seen);
        let replay = |episode: &Episode| self.replay(&mut boards[0], episode);
        let mut course = self.series.resume::<SelfPlayPlan>(&header, take_up, replay)?;
        let play = |player: &mut Player<G>, number| self.play_game(player, number);
        course.play(&mut boards, self.series.shard.numbers(self.games), play, |episode| {
            totals.add(&episode, &mut seen);
            each(&episode, &totals)?;
            Ok(Continue(()))
        })?;
        Ok(totals)
    }

    fn check(&self) -> Result<()> {
        if self.request.limits() == Limits::default() {
            bail!("self-play needs a limit on simulations, nodes, depth or time");
        }
        if !(0.0..=100.0).contains(&self.temperature) {
            bail!("the temperature is from 0 to 100, not {}", self.temperature);
        }
        if self.contender.tree().outcome().is_some() {
            bail!("the game is already over");
        }
        Ok(())
    }

    fn identity(&self) -> Result<Identity> {
        let opening = Record::of(self.contender.tree());
        let request = self.request.clone().self_play();
        let player = Fingerprint::of_strategy(&self.contender, &request, false, &opening)?;
        let mut inputs = self.series.inputs.clone();
        inputs.add_named_in(self.contender.name());
        Identity::new(&opening.start, &inputs, vec![player])
    }

    fn replay(&self, player: &mut Player<G>, stored: &Episode) -> Result<Replay> {
        if self.contender.limits.unwrap_or(self.request.limits()).time.is_some() {
            return Ok(Replay::Unrepeatable);
        }
        let mut had_helpers = false;
        let play = || {
            let episode = self.play_game(player, stored.number)?;
            had_helpers |= episode.had_helpers;
            Ok(episode)
        };
        let replay = Replay::of(stored, play, |one, other| one.positions == other.positions)?;
        Ok(if had_helpers { Replay::Unrepeatable } else { replay })
    }

    fn header(&self) -> Result<Header> {
        let opening = Record::of(self.contender.tree());
        let own = [
            ("strategy", json!(self.contender.name())),
            ("moves", json!(opening.start.write_line(&opening.moves).join(" "))),
            ("temperature", json!(self.temperature)),
            ("temperature_moves", json!(self.temperature_moves)),
            ("random_plies", json!(self.random_plies)),
            ("max_plies", json!(self.longest)),
        ];
        let mut settings = settings_of(&opening.start, &self.request);
        add_settings(&mut settings, &own);
        self.series.header(&SelfPlayPlan { games: self.games }, settings, &|| self.identity())
    }

    /// The first line of its file.
    #[cfg(feature = "cli")]
    pub(crate) fn header_json(&self) -> Result<String> {
        self.check()?;
        let mut header = self.header()?;
        header.digests = Some(self.identity()?);
        Ok(json!(header).to_string())
    }
}
