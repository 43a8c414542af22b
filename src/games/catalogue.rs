//! Games by name, as a front end takes them.

use std::rc::Rc;

use super::AnyGame;
use crate::Result;
use crate::book::Formats;
use crate::error::bail;
use crate::search::Registry;
use crate::text::{quoted, unknown};

/// Makes a game from the text after its colon.
type Maker = Rc<dyn Fn(&str) -> Result<AnyGame>>;

#[derive(Clone)]
struct Entry {
    /// As in `connect4[:WxH]`.
    usage: String,
    strategies: Registry<AnyGame>,
    start: Maker,
    /// Whether its settings are known never to name a file.
    has_plain_settings: bool,
}

/// The games that can be named, each with its strategies.
///
/// ```
/// use plytree::{Notation, games::Catalogue};
///
/// let (game, _strategies) = Catalogue::shipped().start("hex:5")?;
/// assert_eq!(game.name(), "hex:5");
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Catalogue {
    /// The first is the default.
    games: Vec<Entry>,
}

/// The part of a usage or a spec before any settings.
pub(crate) fn name_of(usage: &str) -> &str {
    usage.split([':', '[']).next().unwrap_or(usage)
}

impl Catalogue {
    /// No games yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game, with the strategies that can be named for it, and makes it the default.
    ///
    /// `usage` is its name and any hint of its settings, as in `nim[:STICKS]`. `start` makes the
    /// starting position from whatever follows the colon in a spec, which may be nothing. A game
    /// whose `usage` is a bare name refuses any settings.
    #[must_use]
    pub fn game<G: Formats>(
        self,
        usage: &str,
        strategies: Registry<G>,
        start: impl Fn(&str) -> Result<G> + 'static,
    ) -> Self {
        self.any_game(usage, Registry::compiled(strategies), start)
    }

    /// Like [`game`](Self::game), with strategies for [`AnyGame`]. The shipped strategies are then
    /// not compiled again for this game, so the program builds sooner and searches a little more
    /// slowly.
    #[must_use]
    pub fn any_game<G: Formats>(
        self,
        usage: &str,
        strategies: Registry<AnyGame>,
        start: impl Fn(&str) -> Result<G> + 'static,
    ) -> Self {
        let start = Rc::new(move |settings: &str| start(settings).map(AnyGame::new));
        self.with_entry(Entry {
            usage: usage.to_owned(),
            strategies,
            start,
            has_plain_settings: false,
        })
    }

    fn with_entry(mut self, entry: Entry) -> Self {
        self.games.retain(|known| name_of(&known.usage) != name_of(&entry.usage));
        self.games.insert(0, entry);
        self
    }

    /// Says that no setting of any game so far can name a file.
    pub(super) fn with_plain_settings(mut self) -> Self {
        for game in &mut self.games {
            game.has_plain_settings = true;
        }
        self
    }

    /// The games that a link may start. A game whose settings might name a file takes none, and
    /// is left out if it needs them.
    pub(crate) fn without_file_settings(&self) -> Self {
        let mut games = self.games.clone();
        games.retain(|it| {
            it.has_plain_settings || !it.usage[name_of(&it.usage).len()..].starts_with(':')
        });
        for game in games.iter_mut().filter(|game| !game.has_plain_settings) {
            game.usage = name_of(&game.usage).to_owned();
        }
        Self { games }
    }

    /// These games, and then those of `others`.
    #[cfg(feature = "cli")]
    pub(crate) fn followed_by(mut self, others: Self) -> Self {
        self.games.extend(others.games);
        self
    }

    /// Each game's name, with any hint of its settings. The first is the default.
    pub fn usages(&self) -> Vec<&str> {
        self.games.iter().map(|game| game.usage.as_str()).collect()
    }

    /// The start of the game that `spec` names, as in `hex:9`, and its strategies.
    ///
    /// # Errors
    /// If there is no such game, or its settings are wrong.
    pub fn start(&self, spec: &str) -> Result<(AnyGame, Registry<AnyGame>)> {
        let names: Vec<&str> = self.games.iter().map(|game| name_of(&game.usage)).collect();
        let (name, settings) = spec.split_once(':').unwrap_or((spec, ""));
        let Some(at) = names.iter().position(|&known| known == name) else {
            return Err(unknown("game", name, &names));
        };

        let Entry { usage, strategies, start, .. } = &self.games[at];
        if usage == name && !settings.is_empty() {
            bail!("the game {name} takes no settings: leave out {}", quoted(&spec[name.len()..]));
        }
        Ok((start(settings)?, strategies.clone()))
    }
}
