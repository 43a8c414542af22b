//! The trait that every game implements.

use std::fmt::Debug;
use std::ops::RangeInclusive;

use super::{Hash, Hints, MoveList, Outcome, Payoffs, Players, Rng, Seat, Side};
use crate::Error;

/// A position of a game of perfect information.
///
/// Write the first five methods, and you have a game for two sides with a zero sum. All the rest
/// have defaults: they add dice, draws by repetition or [other numbers of players](Self::PLAYERS),
/// or are hints that make a search quicker. Every method must be pure, and `lab::check_game` tests
/// that the hints agree with the five.
///
/// ```
/// use plytree::{Game, Hash, MoveList, Outcome, Side, Zobrist};
///
/// /// Take one to three sticks. Whoever takes the last one wins.
/// #[derive(Clone)]
/// struct Nim { sticks: u8, turn: Side }
///
/// impl Game for Nim {
///     type Move = u8;
///     fn turn(&self) -> Side { self.turn }
///     fn moves(&self, moves: &mut MoveList<u8>) { moves.extend(1..=self.sticks.min(3)) }
///     fn play(&mut self, take: u8) { *self = Nim { sticks: self.sticks - take, turn: !self.turn } }
///     fn outcome(&self) -> Option<Outcome> { (self.sticks == 0).then(|| Outcome::win(!self.turn)) }
///     fn hash(&self) -> Hash { Zobrist::new(0).key(2 * self.sticks as u64 + self.turn as u64) }
/// }
///
/// assert_eq!(*Nim { sticks: 5, turn: Side::First }.after(3).legal_moves(), [1, 2]);
/// ```
pub trait Game: Clone + Send + Sync + 'static {
    /// A move. It must be `Copy`, and should be small, as a tree keeps one for every edge. If a move
    /// needs a `Vec` or a `String`, use its index in a list that the position can make.
    type Move: Copy + Eq + Debug + Send + Sync + 'static;

    /// Whose turn it is, and so from whose point of view scores are given. Turns need not
    /// alternate. At a chance node or the end of the game either side will do.
    fn turn(&self) -> Side;

    /// Appends the legal moves, in a fixed order. A forced pass is a move.
    ///
    /// There are no moves once the game is over. The exception is a draw by rule, since the players
    /// may ignore it and play on.
    fn moves(&self, moves: &mut MoveList<Self::Move>);

    /// Plays a legal move.
    fn play(&mut self, mv: Self::Move);

    /// How the game has ended, if it has. The tree detects repetition, so this method need not.
    fn outcome(&self) -> Option<Outcome>;

    /// A hash of everything that makes two positions the same, the turn included.
    fn hash(&self) -> Hash;

    // Everything from here on is optional. First, short cuts for callers.

    /// The position after a legal move.
    #[inline]
    #[must_use]
    fn after(&self, mv: Self::Move) -> Self {
        let mut next = self.clone();
        next.play(mv);
        next
    }

    /// The legal moves, as a new list.
    #[inline]
    fn legal_moves(&self) -> MoveList<Self::Move> {
        let mut moves = MoveList::new();
        self.moves(&mut moves);
        moves
    }

    // Games that come in several sizes.

    /// A number for whatever the hash leaves out because it stays the same all game, such as the
    /// size of the board. Any constant will do for a game that has one set of rules.
    ///
    /// Positions that give the same number may share a cache or a table, as after
    /// [`Tree::restarted`](crate::Tree::restarted). With `None`, a new game shares nothing.
    #[inline]
    fn rules_key(&self) -> Option<u64> {
        None
    }

    // Any number of players.

    /// How many play, and the bounds on their payoffs.
    ///
    /// A game that is not for two sides sets this, and writes [`seat`](Self::seat) and
    /// [`payoffs`](Self::payoffs). Its `turn` is then `self.seat().side()`, and its `outcome` is
    /// `self.payoffs().map(Outcome::from)`. If the number is chosen at run time, set this to
    /// [`Players::VARIOUS`] and write [`players`](Self::players) too.
    const PLAYERS: Players = Players::TWO_SIDES;

    /// The seat that is to move. At a chance node or the end of the game any seat will do.
    #[inline]
    fn seat(&self) -> Seat {
        self.turn().into()
    }

    /// What each seat gets, if the game has ended.
    #[inline]
    fn payoffs(&self) -> Option<Payoffs> {
        self.outcome().map(Payoffs::from)
    }

    /// Whether the game is for [two sides](Players::TWO_SIDES). Override it for speed only.
    #[inline]
    fn has_sides(&self) -> bool {
        Self::PLAYERS.has_sides() || self.players().has_sides()
    }

    /// Whether the game has one player and no dice, so that a line which has been played once can be
    /// played again. Do not override it.
    #[inline]
    fn is_puzzle_without_dice(&self) -> bool {
        self.players().count() == 1 && !self.has_chance()
    }

    // Hints for a puzzle.

    /// A lower bound on the plies to a solution, which is an end with the greatest payoff. It is
    /// the admissible heuristic of A*. `None` says that no solution can be reached.
    #[inline]
    fn plies_to_solve(&self) -> Option<u32> {
        Some(0)
    }

    /// Appends the [moves](Self::moves) that make progress, given that `last` led here. It may
    /// leave out a move that takes `last` back, or that leads where one move could have led instead.
    #[inline]
    fn onward_moves(&self, _last: Self::Move, moves: &mut MoveList<Self::Move>) {
        self.moves(moves);
    }

    // Chance.

    /// Whether any position of this game is a chance node.
    fn has_chance(&self) -> bool {
        false
    }

    /// Whether luck picks the next move, rather than a player.
    #[inline]
    fn is_chance(&self) -> bool {
        false
    }

    /// At a chance node, how likely a move is, relative to the others. At least 1.
    #[inline]
    fn odds(&self, _mv: Self::Move) -> u32 {
        1
    }

    // Draws that depend on history.

    /// The fewest plies after which a position can recur.
    const SHORTEST_CYCLE: u32 = 1;

    /// How many of the positions just before this one could still recur. The default, 0, turns
    /// repetition detection off; `u32::MAX` looks back to the start of the game.
    #[inline]
    fn reversible_plies(&self) -> u32 {
        0
    }

    /// The plies left until a move clock, such as the fifty-move rule, draws the game. It is for a
    /// clock that the hash leaves out.
    #[inline]
    fn plies_to_draw(&self) -> Option<u32> {
        None
    }

    // A hint for matches.

    /// Whether any series of legal moves could end in a win for `side`. If none could, the other
    /// side draws when it runs out of time. Say true when in doubt.
    fn could_win(&self, _side: Side) -> bool {
        true
    }

    // Hints for any search.

    /// Whether every move hands the turn to the other side. If so, a retained leaf can be scored
    /// without replaying its position.
    const ALTERNATES: bool = false;

    /// What `mv` XORs into the hash, so that a node's hash comes from its parent's.
    #[inline]
    fn hash_change(&self, _mv: Self::Move) -> Option<Hash> {
        None
    }

    /// The hash after a legal move, if that is much quicker to find than the position. A search
    /// then prefetches the child's entry in the transposition table.
    /// [`hash_change`](Self::hash_change) serves as well.
    #[inline]
    fn hash_after(&self, _mv: Self::Move) -> Option<Hash> {
        None
    }

    /// Whether a move, perhaps from another position, is legal here.
    #[inline]
    fn is_legal(&self, mv: Self::Move) -> bool {
        self.legal_moves().contains(&mv)
    }

    /// A legal move for a rollout: by the odds at a chance node, and uniform elsewhere. Override it
    /// for speed only.
    #[inline(always)]
    fn random_move(&self, rng: &mut Rng) -> Option<Self::Move> {
        let mut moves = MoveList::new();
        self.moves(&mut moves);
        if self.is_chance() {
            return rng.weighted(&moves, |&mv| self.odds(mv).into()).copied();
        }
        moves.get(rng.below(moves.len() as u64) as usize).copied()
    }

    /// Appends the legal moves that change the fitness sharply, such as captures. They are tried
    /// first, and quiescence search tries only them. They must be irreversible.
    #[inline]
    fn noisy_moves(&self, _moves: &mut MoveList<Self::Move>) {}

    /// Whether a legal move is noisy. Override it for speed only.
    #[inline]
    fn is_noisy(&self, mv: Self::Move) -> bool {
        let mut noisy = MoveList::new();
        self.noisy_moves(&mut noisy);
        noisy.contains(&mv)
    }

    /// Appends the legal moves that are not noisy. Override it for speed only.
    #[inline]
    fn quiet_moves(&self, moves: &mut MoveList<Self::Move>) {
        let mut noisy = MoveList::new();
        self.noisy_moves(&mut noisy);
        if noisy.is_empty() {
            self.moves(moves);
        } else {
            moves.extend(self.legal_moves().iter().copied().filter(|mv| !noisy.contains(mv)));
        }
    }

    /// The number of move codes, at most 65,535; 0 if moves have none. History and counter-move
    /// tables need codes, and the transposition table is faster with them.
    const MOVE_CODES: usize = 0;

    /// A number below [`MOVE_CODES`](Self::MOVE_CODES) that no other move has.
    ///
    /// A game with no `MOVE_CODES` may still number its moves here, from 0 up. RAVE, MAST and
    /// `AnyGame` then find a move without a search.
    #[inline]
    fn encode(_mv: Self::Move) -> usize {
        0
    }

    /// The move that has this code: the inverse of `encode`.
    #[inline]
    fn decode(_code: usize) -> Option<Self::Move> {
        None
    }

    /// The widest margin by which this game can be won; 0 if it does not count points. A search
    /// stops deepening when it has proved a result that wide.
    #[inline]
    fn widest_margin(&self) -> u32 {
        Outcome::WIDEST_MARGIN
    }

    // Hints for selective search.

    /// Static exchange evaluation: what a move gains once the exchange that it starts is over, in
    /// hundredths of the evaluator's unit.
    #[inline]
    fn exchange_value(&self, _mv: Self::Move) -> i32 {
        0
    }

    /// Whether [`exchange_value`](Self::exchange_value) is at least `least`. Override it for speed
    /// only.
    #[inline]
    fn exchange_reaches(&self, mv: Self::Move, least: i32) -> bool {
        self.exchange_value(mv) >= least
    }

    /// Whether the side to move faces a threat that it must answer.
    #[inline]
    fn in_check(&self) -> bool {
        false
    }

    /// The position with the turn handed over, for null-move pruning. Give one only where zugzwang
    /// is very unlikely.
    #[inline]
    fn null_move(&self) -> Option<Self> {
        None
    }

    // Hints for solving.

    /// The most plies that the game can still last, if it is finite. Each move must lower it.
    #[inline]
    fn plies_left(&self) -> Option<u32> {
        None
    }

    /// Bounds on the lead with which the side to move ends the game, if both sides play for the
    /// best margin. In Kalah, for example, neither side can lose the seeds in its store. The game
    /// is not over.
    ///
    /// The solver cuts off a position where `goal`, the lead that it is testing, is out of bounds.
    /// If costly bounds would plainly include `goal`, return `None` and save the work. This hint is
    /// for games that count points. A win with no margin counts as a lead of 1.
    #[inline]
    fn lead_bounds(&self, _goal: i32) -> Option<RangeInclusive<i32>> {
        None
    }

    /// Looks two plies ahead in a game that is not over. If it returns [`Threat::None`], it must
    /// have appended every safe move: one that does not let the opponent win at once. There may be
    /// no safe move.
    ///
    /// The solver and the exact searches then leave out the unsafe moves. This hint is only for
    /// games where turns alternate and a win, with no margin, goes to the side that moved.
    #[inline]
    fn threats(&self, _safe: &mut MoveList<Self::Move>) -> Threat<Self::Move> {
        Threat::Unknown
    }

    /// A hash that is the same for this position and for every position symmetric to it.
    #[inline]
    fn symmetric_hash(&self) -> Option<Hash> {
        None
    }

    /// A number that no other position of this game has, and the smaller the better. A tablebase
    /// files positions under it, so that no two can collide. If a position has a compact key, every
    /// position that follows it must have one too.
    #[inline]
    fn compact_key(&self) -> Option<u64> {
        None
    }

    // Hints for books.

    /// Whether a move in a game's record is a null move, as annotators sometimes write. Such a move
    /// is never legal, but [`play`](Self::play) accepts it. A book's line stops there.
    fn is_null_move(_mv: Self::Move) -> bool {
        false
    }

    /// A key that no other position has. Without one, books identify positions by their hashes.
    fn exact_key(&self) -> Option<Key> {
        None
    }

    /// The same position with the sides exchanged.
    fn flipped(&self) -> Option<Self> {
        None
    }

    /// The move that corresponds to `mv` in the flipped position.
    fn flip_move(mv: Self::Move) -> Self::Move {
        mv
    }

    /// The kind of piece that a move moves, for telling moves apart in frequency counts.
    #[inline]
    fn piece_moved(&self, _mv: Self::Move) -> u8 {
        0
    }

    // Games whose rules are chosen at run time, and so cannot be constants.

    /// [`PLAYERS`](Self::PLAYERS). Like the next three methods, it must not change during a game.
    #[inline]
    fn players(&self) -> Players {
        Self::PLAYERS
    }

    /// [`ALTERNATES`](Self::ALTERNATES).
    #[inline]
    fn alternates(&self) -> bool {
        Self::ALTERNATES
    }

    /// [`SHORTEST_CYCLE`](Self::SHORTEST_CYCLE).
    #[inline]
    fn shortest_cycle(&self) -> u32 {
        Self::SHORTEST_CYCLE
    }

    /// [`MOVE_CODES`](Self::MOVE_CODES).
    #[inline]
    fn move_codes(&self) -> usize {
        Self::MOVE_CODES
    }

    /// [`flip_move`](Self::flip_move).
    fn flipped_move(&self, mv: Self::Move) -> Self::Move {
        Self::flip_move(mv)
    }

    /// Which hints the game gives. With `None`, [`Hints::of`] plays random games to find out, which
    /// takes long if the rules are slow.
    #[inline]
    fn declared_hints(&self) -> Option<Hints> {
        None
    }

    /// The first error that the rules have met. It is for rules that can fail, such as a script's.
    ///
    /// Keep the error where all the game's positions share it, and have the method that failed give
    /// a harmless answer, such as no moves. The search then ends and returns the error. So does any
    /// later search of that game, since its tree may remember the harmless answers.
    #[inline]
    fn error(&self) -> Option<Error> {
        None
    }
}

impl Rng {
    /// A legal move: by the odds at a chance node, and uniform elsewhere.
    #[inline(always)]
    pub fn legal_move<G: Game>(&mut self, state: &G) -> Option<G::Move> {
        state.random_move(self)
    }
}

/// Whether [`Game::encode`] gives each move a small number of its own.
#[inline]
pub fn numbers_its_moves<G: Game>() -> bool {
    G::MOVE_CODES > 0 || G::decode(0).is_some()
}

/// What [`Game::threats`] saw.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Threat<M> {
    /// The game does not give this hint.
    Unknown,
    /// This move wins at once.
    Wins(M),
    /// No move wins at once.
    None,
}

/// 192 bits that identify a position exactly.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Key(pub [u64; 3]);
