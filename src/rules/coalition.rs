//! A game for several players, as a game of one against all the others.

use std::sync::Arc;

use once_cell::sync::OnceCell;

use super::{Game, Hash, Hints, MoveList, Notation, Outcome, Rng, Seat, Side, View};
use crate::Error;

/// Gives the move that an opponent makes when it is not the one to reply.
type UsualMove<G> = dyn Fn(&G) -> Option<<G as Game>::Move> + Send + Sync;

/// A position of a game in which one seat is the first side, and all the others together are the
/// second. The seat's payoff is the first side's lead. A game for two sides stays as it is.
///
/// [`Adapter`](crate::search::Adapter) runs any search on such a game.
///
/// ```
/// use plytree::search::{Request, solve};
/// use plytree::{Outcome, Seat, Side, Tree, games::InARow, rules::Coalition};
///
/// let two_in_a_row = InARow::new(3, 3, 2, 3)?;
/// let paranoid = Tree::new(Coalition::against(Seat::FIRST, two_in_a_row));
/// assert_eq!(solve(&paranoid, &Request::new())?.outcome, Some(Outcome::win_by(Side::First, 1)));
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone)]
pub struct Coalition<G: Game> {
    position: G,
    seat: Seat,
    replies: Option<Replies<G>>,
}

/// The rule of best-reply search: between two of the seat's moves, only one opponent may stray from
/// its usual move.
#[derive(Clone)]
struct Replies<G: Game> {
    usual_move: Arc<UsualMove<G>>,
    /// The usual move here, once it has been asked for.
    known: OnceCell<Option<G::Move>>,
    /// The opponent that has strayed since the seat last moved.
    replier: Option<Seat>,
    /// The plies to go before the rule applies.
    free_plies: usize,
}

impl<G: Game> Coalition<G> {
    /// The paranoid game (Sturtevant and Korf 2000), in which all the others play against `seat`.
    pub fn against(seat: Seat, position: G) -> Self {
        Self { position, seat, replies: None }
    }

    /// The game of BRS+ (Esser and others 2014), once `free_plies` have been played. Between two of
    /// the seat's moves one opponent may play anything, and the rest play their `usual_move`. So
    /// nobody has to pass, and every line is a legal line of the real game.
    #[must_use]
    pub fn with_one_replier(
        self,
        free_plies: usize,
        usual_move: impl Fn(&G) -> Option<G::Move> + Send + Sync + 'static,
    ) -> Self {
        let usual_move = Arc::new(usual_move);
        let replies = Replies { usual_move, known: OnceCell::new(), replier: None, free_plies };
        Self { replies: Some(replies).filter(|_| self.position.players().count() > 2), ..self }
    }

    /// The position of the real game.
    #[inline]
    pub fn position(&self) -> &G {
        &self.position
    }

    /// The seat that the others play against.
    #[inline]
    pub fn victim(&self) -> Seat {
        self.seat
    }

    /// The only move that the mover may make, if another opponent has replied already.
    #[inline]
    fn forced_move(&self) -> Option<G::Move> {
        let replies = self.replies.as_ref()?;
        let mover = self.position.seat();
        let is_bound = replies.replier? != mover && mover != self.seat && !self.is_chance();
        if is_bound { replies.usual_move_at(&self.position) } else { None }
    }
}

impl<G: Game> Replies<G> {
    fn usual_move_at(&self, position: &G) -> Option<G::Move> {
        *self.known.get_or_init(|| (self.usual_move)(position))
    }

    /// Takes note of `mv`, before it is played in `position`.
    fn note(&mut self, position: &G, mv: G::Move, victim: Seat) {
        if self.free_plies > 0 {
            self.free_plies -= 1;
        } else if !position.is_chance() {
            let mover = position.seat();
            if mover == victim {
                self.replier = None;
            } else if self.replier.is_none() && self.usual_move_at(position) != Some(mv) {
                self.replier = Some(mover);
            }
        }
        self.known = OnceCell::new();
    }
}

impl<G: Game> Game for Coalition<G> {
    type Move = G::Move;

    const MOVE_CODES: usize = G::MOVE_CODES;

    #[inline]
    fn turn(&self) -> Side {
        if self.position.has_sides() {
            return self.position.turn();
        }
        if self.position.seat() == self.seat { Side::First } else { Side::Second }
    }

    fn moves(&self, moves: &mut MoveList<G::Move>) {
        match self.forced_move() {
            Some(mv) => moves.push(mv),
            None => self.position.moves(moves),
        }
    }

    #[inline]
    fn play(&mut self, mv: G::Move) {
        if let Some(replies) = &mut self.replies {
            replies.note(&self.position, mv, self.seat);
        }
        self.position.play(mv);
    }

    #[inline]
    fn outcome(&self) -> Option<Outcome> {
        if self.position.has_sides() {
            return self.position.outcome();
        }
        Some(Outcome::by_lead(self.position.payoffs()?[self.seat]))
    }

    #[inline]
    fn hash(&self) -> Hash {
        let hash = self.position.hash().for_seat(self.seat);
        // Once the turn is back with the seat, it no longer matters who replied.
        let matters = self.position.seat() != self.seat || self.is_chance();
        let replier = self.replies.as_ref().and_then(|replies| replies.replier);
        replier.filter(|_| matters).map_or(hash, |replier| hash.for_seat(replier))
    }

    fn has_chance(&self) -> bool {
        self.position.has_chance()
    }

    #[inline]
    fn is_chance(&self) -> bool {
        self.position.is_chance()
    }

    fn odds(&self, mv: G::Move) -> u32 {
        self.position.odds(mv)
    }

    #[inline]
    fn reversible_plies(&self) -> u32 {
        self.position.reversible_plies()
    }

    #[inline]
    fn shortest_cycle(&self) -> u32 {
        self.position.shortest_cycle()
    }

    fn plies_to_draw(&self) -> Option<u32> {
        self.position.plies_to_draw()
    }

    fn is_legal(&self, mv: G::Move) -> bool {
        self.forced_move().map_or_else(|| self.position.is_legal(mv), |forced| mv == forced)
    }

    fn random_move(&self, rng: &mut Rng) -> Option<G::Move> {
        self.forced_move().or_else(|| self.position.random_move(rng))
    }

    fn noisy_moves(&self, moves: &mut MoveList<G::Move>) {
        match self.forced_move() {
            Some(mv) => moves.extend(Some(mv).filter(|&mv| self.position.is_noisy(mv))),
            None => self.position.noisy_moves(moves),
        }
    }

    fn is_noisy(&self, mv: G::Move) -> bool {
        self.position.is_noisy(mv)
    }

    fn quiet_moves(&self, moves: &mut MoveList<G::Move>) {
        match self.forced_move() {
            Some(mv) => moves.extend(Some(mv).filter(|&mv| !self.position.is_noisy(mv))),
            None => self.position.quiet_moves(moves),
        }
    }

    #[inline]
    fn encode(mv: G::Move) -> usize {
        G::encode(mv)
    }

    #[inline]
    fn decode(code: usize) -> Option<G::Move> {
        G::decode(code)
    }

    fn move_codes(&self) -> usize {
        self.position.move_codes()
    }

    fn widest_margin(&self) -> u32 {
        if self.position.has_sides() {
            return self.position.widest_margin();
        }
        let players = self.position.players();
        players.least().unsigned_abs().max(players.most().unsigned_abs())
    }

    fn plies_left(&self) -> Option<u32> {
        self.position.plies_left()
    }

    fn declared_hints(&self) -> Option<Hints> {
        let Hints { noisy_moves, .. } = self.position.declared_hints()?;
        Some(Hints { noisy_moves, ..Hints::default() })
    }

    fn error(&self) -> Option<Error> {
        self.position.error()
    }
}

impl<G: Notation> Notation for Coalition<G> {
    fn name(&self) -> String {
        format!("{}, against seat {}", self.position.name(), self.seat)
    }

    fn write_move(&self, mv: G::Move) -> String {
        self.position.write_move(mv)
    }

    fn show_move(&self, mv: G::Move) -> String {
        self.position.show_move(mv)
    }

    fn draw(&self, view: &View<G::Move>) -> String {
        self.position.draw(view)
    }
}
