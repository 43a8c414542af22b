//! [`Game`] for an [`AnyGame`].

use std::any::type_name;
use std::ops::RangeInclusive;

use super::moves::append;
use super::{AnyGame, AnyMove, Inner, with_inner};
use crate::Error;
use crate::book::Formats;
use crate::rules::{
    Game, Hash, Hints, Key, MoveList, Outcome, Payoffs, Players, Rng, Seat, Side, Threat,
};

/// What a search asks of every position several times. Kept beside it, each answer costs no call.
#[derive(Clone, Copy)]
pub(super) struct Summary {
    turn: Side,
    seat: Seat,
    has_sides: bool,
    is_chance: bool,
    alternates: bool,
    reversible_plies: u32,
    shortest_cycle: u32,
}

impl Summary {
    #[inline]
    pub(super) fn of<G: Game>(game: &G) -> Self {
        Self {
            turn: game.turn(),
            seat: game.seat(),
            has_sides: game.has_sides(),
            is_chance: game.is_chance(),
            alternates: game.alternates(),
            reversible_plies: game.reversible_plies(),
            shortest_cycle: game.shortest_cycle(),
        }
    }
}

/// Lists each method once, and writes it three times: in [`AnyRules`], for a game of any type, and
/// for [`AnyGame`]. Within a body, `$game` is the position under its own type `G`.
macro_rules! forward {
    ($game:ident; $(fn $name:ident($($arg:ident: $kind:ty),*) -> $result:ty $body:block)*) => {
        /// The methods of [`Game`], with numbers for moves.
        pub(super) trait AnyRules {
            fn play(&mut self, mv: AnyMove) -> Summary;
            $(fn $name(&self, $($arg: $kind),*) -> $result;)*
        }

        impl<G: Formats> AnyRules for G {
            #[inline]
            fn play(&mut self, mv: AnyMove) -> Summary {
                Game::play(self, mv.expect::<G>());
                Summary::of(self)
            }

            $(#[inline]
            fn $name(&self, $($arg: $kind),*) -> $result {
                let $game = self;
                $body
            })*
        }

        impl Game for AnyGame {
            type Move = AnyMove;

            const PLAYERS: Players = Players::VARIOUS;

            fn is_null_move(mv: AnyMove) -> bool {
                mv.is_null()
            }

            fn play(&mut self, mv: AnyMove) {
                self.summary = with_inner!(&mut self.inner, it => AnyRules::play(it, mv), other => AnyRules::play(&mut **other, mv));
            }

            #[inline]
            fn turn(&self) -> Side {
                self.summary.turn
            }

            #[inline]
            fn seat(&self) -> Seat {
                self.summary.seat
            }

            #[inline]
            fn has_sides(&self) -> bool {
                self.summary.has_sides
            }

            #[inline]
            fn is_chance(&self) -> bool {
                self.summary.is_chance
            }

            #[inline]
            fn reversible_plies(&self) -> u32 {
                self.summary.reversible_plies
            }

            #[inline]
            fn alternates(&self) -> bool {
                self.summary.alternates
            }

            #[inline]
            fn shortest_cycle(&self) -> u32 {
                self.summary.shortest_cycle
            }

            #[inline]
            fn encode(mv: AnyMove) -> usize {
                mv.0 as usize
            }

            #[inline]
            fn decode(code: usize) -> Option<AnyMove> {
                code.try_into().ok().map(AnyMove)
            }

            $(fn $name(&self, $($arg: $kind),*) -> $result {
                with_inner!(&self.inner, it => AnyRules::$name(it, $($arg),*), other => AnyRules::$name(&**other, $($arg),*))
            })*
        }
    };
}

forward! {
    game;

    fn moves(moves: &mut MoveList<AnyMove>) -> () { append::<G, _>(moves, |own| Game::moves(game, own)) }
    fn outcome() -> Option<Outcome> { Game::outcome(game) }
    fn hash() -> Hash { Game::hash(game) }
    fn rules_key() -> Option<u64> { Game::rules_key(game).map(key_among_all_games::<G>) }

    fn players() -> Players { Game::players(game) }
    fn payoffs() -> Option<Payoffs> { Game::payoffs(game) }
    fn plies_to_solve() -> Option<u32> { Game::plies_to_solve(game) }
    fn onward_moves(last: AnyMove, moves: &mut MoveList<AnyMove>) -> () { append::<G, _>(moves, |own| Game::onward_moves(game, last.expect::<G>(), own)) }

    fn has_chance() -> bool { Game::has_chance(game) }
    fn odds(mv: AnyMove) -> u32 { Game::odds(game, mv.expect::<G>()) }

    fn plies_to_draw() -> Option<u32> { Game::plies_to_draw(game) }
    fn could_win(side: Side) -> bool { Game::could_win(game, side) }

    fn hash_change(mv: AnyMove) -> Option<Hash> { Game::hash_change(game, mv.to::<G>()?) }
    fn hash_after(mv: AnyMove) -> Option<Hash> { Game::hash_after(game, mv.to::<G>()?) }
    fn is_legal(mv: AnyMove) -> bool { mv.to::<G>().is_some_and(|mv| Game::is_legal(game, mv)) }
    fn noisy_moves(moves: &mut MoveList<AnyMove>) -> () { append::<G, _>(moves, |own| Game::noisy_moves(game, own)) }
    fn is_noisy(mv: AnyMove) -> bool { mv.to::<G>().is_some_and(|mv| Game::is_noisy(game, mv)) }
    fn quiet_moves(moves: &mut MoveList<AnyMove>) -> () { append::<G, _>(moves, |own| Game::quiet_moves(game, own)) }
    fn random_move(rng: &mut Rng) -> Option<AnyMove> { Game::random_move(game, rng).map(AnyMove::of::<G>) }
    fn widest_margin() -> u32 { Game::widest_margin(game) }

    fn exchange_value(mv: AnyMove) -> i32 { Game::exchange_value(game, mv.expect::<G>()) }
    fn exchange_reaches(mv: AnyMove, least: i32) -> bool { Game::exchange_reaches(game, mv.expect::<G>(), least) }
    fn in_check() -> bool { Game::in_check(game) }
    fn null_move() -> Option<AnyGame> { Game::null_move(game).map(AnyGame::new) }

    fn plies_left() -> Option<u32> { Game::plies_left(game) }
    fn lead_bounds(goal: i32) -> Option<RangeInclusive<i32>> { Game::lead_bounds(game, goal) }
    fn threats(safe: &mut MoveList<AnyMove>) -> Threat<AnyMove> { threats(game, safe) }
    fn symmetric_hash() -> Option<Hash> { Game::symmetric_hash(game) }
    fn compact_key() -> Option<u64> { Game::compact_key(game) }

    fn exact_key() -> Option<Key> { Game::exact_key(game) }
    fn flipped() -> Option<AnyGame> { Game::flipped(game).map(AnyGame::new) }
    fn piece_moved(mv: AnyMove) -> u8 { Game::piece_moved(game, mv.expect::<G>()) }

    fn move_codes() -> usize { Game::move_codes(game) }
    fn flipped_move(mv: AnyMove) -> AnyMove { AnyMove::of::<G>(Game::flipped_move(game, mv.expect::<G>())) }
    fn declared_hints() -> Option<Hints> { Game::declared_hints(game) }
    fn error() -> Option<Error> { Game::error(game) }
}

/// Two games may give the same key, and must not share a cache for that.
#[inline]
fn key_among_all_games<G: Game>(key: u64) -> u64 {
    ahash::RandomState::with_seeds(1, 2, 3, 4).hash_one((type_name::<G>(), key))
}

#[inline]
fn threats<G: Game>(game: &G, safe: &mut MoveList<AnyMove>) -> Threat<AnyMove> {
    match append::<G, _>(safe, |own| game.threats(own)) {
        Threat::Unknown => Threat::Unknown,
        Threat::Wins(mv) => Threat::Wins(AnyMove::of::<G>(mv)),
        Threat::None => Threat::None,
    }
}
