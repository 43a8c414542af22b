//! A player of any game: the book first, then a search, on one tree that it re-roots as play goes on.

mod background;
mod clock;
mod ponder;
mod trail;

use std::time::Duration;

pub use self::background::Background;
pub use self::clock::Clock;
use self::ponder::{Finished, Pondering};
pub(crate) use self::trail::Trail;
use crate::Result;
use crate::book::{Book, Hit, Probe, Record};
use crate::rules::Game;
use crate::search::{Contender, Report, Request, Strategy};
use crate::tree::Tree;

/// Why a player chose its move.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
#[allow(
    clippy::large_enum_variant,
    reason = "there is one for a move, and it is nearly always a search"
)]
pub enum Decision<M> {
    /// It is in the book.
    Book(Hit<M>),
    /// A search found it.
    Search(Report<M>),
}

impl<M: Copy> Decision<M> {
    /// The move, unless the game is over.
    pub fn best(&self) -> Option<M> {
        match self {
            Self::Book(hit) => Some(hit.chosen),
            Self::Search(report) => report.best(),
        }
    }

    /// The reply that the search expects.
    pub fn expected_reply(&self) -> Option<M> {
        match self {
            Self::Book(_) => None,
            Self::Search(report) => report.pv().get(1).copied(),
        }
    }
}

/// Chooses moves through a game. Tell it every move that is played, its own too.
///
/// ```
/// use plytree::search::{Registry, Request};
/// use plytree::{Outcome, Tree, games::TicTacToe, player::Player};
///
/// let tree = Tree::new(TicTacToe::default());
/// let mut player = Player::new(&Registry::new().contender("pvs", &tree)?);
/// while let Some(mv) = player.choose(&Request::new(), None)?.best() {
///     player.play(mv)?;
/// }
/// assert_eq!(player.tree().outcome(), Some(Outcome::DRAW));
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Player<G: Game> {
    contender: Contender<G>,
    /// `None` while the pondering thread has the strategy.
    strategy: Option<Box<dyn Strategy<G>>>,
    pondering: Option<Pondering<G>>,
    trail: Trail<G>,
    book: Option<Openings<G>>,
    /// How many plies after its last match the book is still asked.
    patience: usize,
    /// The ply of the last match, or of the first probe of the book.
    last_match: Option<usize>,
}

/// A book, and how to ask it.
struct Openings<G: Game> {
    book: Book<G>,
    probe: Probe,
}

impl<G: Game> Player<G> {
    /// A player with no book, at the root of the contender's tree.
    pub fn new(contender: &Contender<G>) -> Self {
        // A new handle, since the contender's handle would keep alive all that this player ever
        // retains.
        let tree = contender.tree().with_budget(contender.tree().budget());
        Self {
            contender: contender.clone(),
            strategy: Some(contender.strategy()),
            pondering: None,
            trail: Trail::new(tree),
            book: None,
            patience: 8,
            last_match: None,
        }
    }

    /// Asks `book` before searching.
    #[must_use]
    pub fn with_book(self, book: Book<G>, probe: Probe) -> Self {
        Self { book: Some(Openings { book, probe }), ..self }
    }

    /// Reseeds the random choice among book moves.
    #[cfg(feature = "cli")]
    pub(crate) fn reseed_book(&mut self, seed: u64) {
        if let Some(Openings { probe, .. }) = &mut self.book {
            *probe = probe.clone().seed(seed);
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn simulates(&self) -> bool {
        self.contender.strategy().simulates()
    }

    /// Stops asking the book this many plies after its last match. The default is 8.
    #[must_use]
    pub fn with_patience(self, plies: usize) -> Self {
        Self { patience: plies, ..self }
    }

    /// The game so far.
    pub fn tree(&self) -> &Tree<G> {
        self.trail.tree()
    }

    /// Forgets all that it has learned, and goes back to the start of the game.
    pub fn reset(&mut self) {
        self.strategy().reset();
        self.trail.rewind();
        self.last_match = None;
        self.trail.clear_cache();
    }

    /// Makes the strategy allocate its table now, so that the first move does not pay for that.
    ///
    /// # Errors
    /// If the strategy cannot search this game.
    pub fn prepare(&mut self, request: &Request<G>) -> Result<()> {
        let tree = self.tree().clone();
        self.strategy().prepare(&tree, request)
    }

    /// Plays a move by either side. The subtree below the move is kept, and the rest is freed on
    /// another thread. Pondering goes on if this is the predicted move, and stops if not.
    ///
    /// # Errors
    /// If the move is illegal.
    pub fn play(&mut self, mv: G::Move) -> Result<()> {
        let pondered = self.pondering.as_mut().and_then(|pondering| pondering.hit(mv));
        let next = match pondered {
            Some(tree) => tree,
            None => {
                let tree = self.tree().play(mv)?;
                self.stop_pondering();
                tree
            }
        };
        self.trail.advance(next);
        Ok(())
    }

    /// Sets the whole game so far. If `game` continues the present game, what is retained is kept.
    ///
    /// # Errors
    /// If a move is illegal.
    pub fn set_game(&mut self, game: &Record<G>) -> Result<()> {
        if !self.trail.leads_to(game) {
            self.stop_pondering();
            if !self.trail.take_back_for(game) {
                self.restart(game.start.clone());
            }
        }

        let played = self.tree().history().moves().len();
        for &mv in &game.moves[played..] {
            self.play(mv)?;
        }
        Ok(())
    }

    /// Chooses a move without playing it. With a clock, the search takes this move's share of the
    /// time left.
    ///
    /// # Errors
    /// If the strategy cannot search this game.
    pub fn choose(
        &mut self,
        request: &Request<G>,
        clock: Option<Clock>,
    ) -> Result<Decision<G::Move>> {
        let hit = self.ask_book();
        if let Some(hit) = hit
            && request.only.is_empty()
        {
            self.stop_pondering();
            return Ok(Decision::Book(hit));
        }
        self.search(request, clock)
    }

    /// As [`choose`](Self::choose), without the book.
    pub(crate) fn search(
        &mut self,
        request: &Request<G>,
        clock: Option<Clock>,
    ) -> Result<Decision<G::Move>> {
        let share = clock.map(|clock| clock.share(self.tree().root().legal_moves().len()));
        if let Some(pondering) = self.pondering.take_if(|pondering| pondering.was_hit()) {
            let Finished { strategy, report } = pondering.finish(request, share);
            self.strategy = Some(strategy);
            return report.map(Decision::Search);
        }

        let timed = share.map(|share| with_deadline(request, share));
        let request = timed.as_ref().unwrap_or(request);
        let tree = self.tree().clone();
        self.strategy().search(&tree, request).map(Decision::Search)
    }

    /// Thinks on another thread as if `predicted` had been played. The request's limits on depth
    /// and nodes apply from the start, but time counts only from the call of
    /// [`choose`](Self::choose).
    ///
    /// # Errors
    /// If the move is illegal, or no thread can start.
    pub fn ponder(&mut self, predicted: G::Move, request: &Request<G>) -> Result<()> {
        let tree = self.tree().play(predicted)?;
        self.stop_pondering();
        if let Some(strategy) = self.strategy.take() {
            self.pondering = Some(Pondering::start(strategy, predicted, tree, request)?);
        }
        Ok(())
    }

    /// Stops any pondering, and takes the strategy back from its thread. If the strategy was lost
    /// because that thread could not start, a new one is made.
    fn stop_pondering(&mut self) {
        if let Some(pondering) = self.pondering.take() {
            self.strategy = Some(pondering.abandon());
        } else if self.strategy.is_none() {
            self.strategy = Some(self.contender.strategy());
        }
    }

    /// The strategy, called back from pondering if need be.
    fn strategy(&mut self) -> &mut dyn Strategy<G> {
        self.stop_pondering();
        self.strategy.as_deref_mut().expect("the strategy is away only while it ponders")
    }

    fn restart(&mut self, start: G) {
        self.trail.restart(start);
        self.last_match = None;
    }

    fn ask_book(&mut self) -> Option<Hit<G::Move>> {
        let Openings { book, probe } = self.book.as_ref()?;
        let ply = self.trail.tree().history().moves().len();
        let last_match = *self.last_match.get_or_insert(ply);
        if ply.saturating_sub(last_match) > self.patience {
            return None;
        }

        let hit = book.probe(self.tree(), probe)?;
        // Leaving the book and joining it again can go round in a circle.
        let circles =
            self.tree().root().child(hit.chosen).is_some_and(|child| child.is_repetition());
        self.last_match = Some(ply);
        (!circles).then_some(hit)
    }
}

/// The request with a deadline. The deadline is for this move only, so it is not set on the
/// caller's control.
fn with_deadline<G: Game>(request: &Request<G>, [soft, hard]: [Duration; 2]) -> Request<G> {
    let control = request.control.without_deadline();
    control.allow(soft, hard);
    request.clone().control(control)
}
