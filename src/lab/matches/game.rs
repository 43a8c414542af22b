//! One game of a match, under a referee.

use std::time::Instant;

use super::adjudication::{Adjudication, for_first};
use super::pair::Played;
use super::seat::{Seat, forfeit};
use super::turn::Turn;
use crate::book::{Formats, Record};
use crate::player::Clock;
use crate::rules::{Game, Outcome, Rng, Side};
use crate::search::Request;
use crate::tree::Tree;
use crate::{Error, Result};

/// The conditions that every game of a match is played under.
pub(super) struct Referee<'a, G: Game> {
    pub(super) request: &'a Request<G>,
    pub(super) clock: Option<Clock>,
    pub(super) adjudication: Adjudication,
}

impl<G: Formats> Referee<'_, G> {
    /// Plays on from `opening`, with the first entrant on `side`.
    pub(super) fn play_game(
        &self,
        seats: &mut [Seat<G>; 2],
        opening: &Record<G>,
        side: Side,
        seed: u64,
    ) -> Result<Played> {
        let [first, second] = seats;
        let seats = if side == Side::First { [first, second] } else { [second, first] };
        let mut game = Record::new(opening.start.clone(), opening.moves.clone());
        let (outcome, reason) = self.play_out(seats, &mut game, seed)?;
        let halves = outcome.winner().map_or(1, |winner| 2 * u8::from(winner == side));
        let (position, moves) =
            (game.start.write_position(), game.start.write_line(&game.moves).join(" "));
        Ok(Played { halves, reason, position, moves })
    }

    fn play_out(
        &self,
        seats: [&mut Seat<G>; 2],
        game: &mut Record<G>,
        seed: u64,
    ) -> Result<(Outcome, String)> {
        let request = self.request.clone().seed(seed);
        for side in Side::BOTH {
            if let Err(fault) = seats[side.index()].new_game(&game.start, &request) {
                return seats[side.index()].forfeit(&game.end(), side, fault);
            }
        }
        let mut tree = Tree::new(game.start.clone()).follow(game.moves.clone())?;
        // Both games of a pair get the same dice.
        let (mut dice, mut scores) = (Rng::new(seed), Vec::new());
        let (mut clocks, overtime) =
            (self.clock.map(|it| [it.at_the_start(); 2]), self.adjudication.overtime);
        loop {
            let (state, side) = (tree.state(), tree.state().turn());
            if let Some(outcome) = tree.outcome() {
                return Ok((outcome, tree.ending().unwrap_or("the end of the game").to_owned()));
            }
            if let Some((outcome, reason)) = self.adjudication.verdict(&scores, game.moves.len()) {
                return Ok((outcome, reason.to_owned()));
            }
            let mv = if let Some(mv) = state.is_chance().then(|| dice.legal_move(state)).flatten() {
                mv
            } else {
                let (seat, started) = (&mut *seats[side.index()], Instant::now());
                let reply =
                    match seat.think(&Turn { game, state, request: &request, clocks, overtime }) {
                        Ok(reply) => reply,
                        Err(fault) => return seat.forfeit(state, side, fault),
                    };
                if request.control.is_cancelled() {
                    return Err(Error::new("the match was cancelled"));
                }
                if let Some((clocks, period)) = clocks.as_mut().zip(self.clock) {
                    let clock = &mut clocks[side.index()];
                    let spent = started.elapsed();
                    if spent > clock.left.saturating_add(overtime) {
                        return Ok(forfeit(state, side, "it ran out of time"));
                    }
                    *clock = clock.after_move(spent, period);
                }
                scores.push(reply.hundredths.map(|score| for_first(side, score)));
                reply.mv
            };
            game.moves.push(mv);
            tree = tree.play(mv)?;
        }
    }
}
