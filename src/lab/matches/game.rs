//! One game of a match, under a referee.

use web_time::Instant;

use super::adjudication::{Adjudication, for_first};
use super::competitor::{Competitor, forfeit};
use super::effort::Effort;
use super::pair::{Opening, PlayedGame};
use super::turn::Turn;
use crate::Result;
use crate::book::{Formats, Record};
use crate::error::bail;
use crate::lab::series::Ending;
use crate::player::Clock;
use crate::rules::{Game, Rng, Seat, Side};
use crate::search::Request;
use crate::tree::Tree;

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
        seats: [&mut Competitor<G>; 2],
        opening: &Record<G>,
        side: Side,
        seed: u64,
    ) -> Result<PlayedGame> {
        let [first, second] = seats;
        let mut seats = if side == Side::First { [first, second] } else { [second, first] };
        let mut game = Record::new(opening.start.clone(), opening.moves.clone());
        let mut efforts = [Effort::new(), Effort::new()];
        let Ending { outcome, reason, .. } =
            self.play_out(&mut seats, &mut game, &mut efforts, seed)?;
        efforts.rotate_left(side.index());

        let halves = match outcome.winner() {
            Some(winner) if winner == side => 2,
            Some(_) => 0,
            None => 1,
        };
        let position = game.start.write_position();
        let moves = game.start.write_line(&game.moves).join(" ");
        let hash = opening.end().hash().to_string();
        let opening = Some(Opening { plies: opening.moves.len(), hash });
        Ok(PlayedGame { halves, reason, position, moves, opening, efforts: Some(efforts) })
    }

    /// Plays the game to its end. `seats` and `efforts` are indexed by seat.
    pub(super) fn play_out(
        &self,
        seats: &mut [&mut Competitor<G>],
        game: &mut Record<G>,
        efforts: &mut [Effort],
        seed: u64,
    ) -> Result<Ending> {
        let request = self.request.clone().seed(seed);
        for (seat, competitor) in Seat::all(seats.len()).zip(seats.iter_mut()) {
            if let Err(fault) = competitor.new_game(&game.start, &request) {
                return competitor.forfeit(&game.end(), seat, fault);
            }
        }

        let mut tree = Tree::new(game.start.clone()).follow(game.moves.clone())?;
        // All the games from one opening get the same dice.
        let mut dice = Rng::new(seed);
        let mut scores = Vec::new();
        let mut clocks = self.clock.map(|clock| vec![clock.at_the_start(); seats.len()]);
        loop {
            if let Some(ending) = self.ending(&tree, &scores, game.plies()) {
                return Ok(ending);
            }
            let state = tree.state();
            let seat = state.seat();
            let roll = if state.is_chance() { dice.legal_move(state) } else { None };
            if let Some(mv) = roll {
                game.moves.push(mv);
                tree = tree.play(mv)?;
                continue;
            }

            let competitor = &mut *seats[seat.index()];
            let overtime = self.adjudication.overtime;
            let is_on_the_clock = competitor.own_limits.is_none();
            let request = request.clone().within(competitor.own_limits.unwrap_or(request.limits()));
            let shown_clocks = clocks.as_deref().filter(|_| is_on_the_clock);
            let turn = Turn { game, state, request: &request, clocks: shown_clocks, overtime };
            let started = Instant::now();
            let reply = match competitor.think(&turn) {
                Ok(reply) => reply,
                Err(fault) => return competitor.forfeit(state, seat, fault),
            };
            let spent = started.elapsed();
            efforts[seat.index()].add(&reply, spent);
            if request.control.is_cancelled() {
                bail!("the match was cancelled");
            }

            if let (Some(clocks), Some(period)) = (&mut clocks, self.clock)
                && is_on_the_clock
            {
                let clock = &mut clocks[seat.index()];
                if spent > clock.left.saturating_add(overtime) {
                    return Ok(forfeit(state, seat, "it ran out of time"));
                }
                *clock = clock.after_move(spent, period);
            }

            scores.push(reply.hundredths.map(|score| for_first(seat.side(), score)));
            game.moves.push(reply.mv);
            tree = tree.play(reply.mv)?;
        }
    }

    /// How the game has ended, if it has: by the rules, or else by adjudication.
    fn ending(&self, tree: &Tree<G>, scores: &[Option<i64>], plies: usize) -> Option<Ending> {
        let too_long =
            || (plies >= self.adjudication.longest).then(|| Ending::too_long(tree.state()));
        Ending::by_rules(tree)
            .or_else(|| self.adjudication.verdict(scores, plies))
            .or_else(too_long)
    }
}
