//! One game of a match, under a referee.

use std::time::{Duration, Instant};

use super::process::Process;
use super::{Engine, Entrant, Played};
use crate::book::{Formats, Record};
use crate::error::bail;
use crate::player::{Clock, Decision, Player};
use crate::rules::{Game, Outcome, Rng, Side};
use crate::search::Request;
use crate::tree::Tree;
use crate::{Error, Result};

/// When the referee ends a game that the rules have not. Scores are in hundredths of a unit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adjudication {
    /// A side that both agree is this far behind loses.
    pub resign: Option<i64>,
    /// After ply 80, a game that both agree is within this of level is drawn.
    pub draw: Option<i64>,
    /// How many plies in a row they must agree for.
    pub plies: usize,
    /// A game this long is drawn.
    pub longest: usize,
    /// How far a side may overrun its clock, for a machine that stalls.
    pub overtime: Duration,
}

impl Default for Adjudication {
    /// None by scores, and a draw at 1,000 plies.
    fn default() -> Self {
        Self { resign: None, draw: None, plies: 8, longest: 1000, overtime: Duration::ZERO }
    }
}

const EARLIEST_DRAW: usize = 80;

impl Adjudication {
    /// `scores` has one for each move chosen, for the first side.
    fn verdict(&self, scores: &[Option<i64>], plies: usize) -> Option<(Outcome, &'static str)> {
        let agreed = |holds: &dyn Fn(i64) -> bool| {
            scores.iter().rev().take_while(|it| it.is_some_and(holds)).count() >= self.plies.max(2)
        };
        let ahead =
            |side: &Side| self.resign.is_some_and(|by| agreed(&|it| for_first(*side, it) >= by));
        let level =
            plies >= EARLIEST_DRAW && self.draw.is_some_and(|by| agreed(&|it| it.abs() <= by));
        match Side::BOTH.into_iter().find(ahead) {
            Some(winner) => Some((Outcome::win(winner), "adjudication")),
            None if level => Some((Outcome::DRAW, "adjudication")),
            None => (plies >= self.longest).then_some((Outcome::DRAW, "the limit on length")),
        }
    }
}

fn for_first(side: Side, score: i64) -> i64 {
    if side == Side::First { score } else { -score }
}

/// What a side is told when it is to move.
pub(super) struct Turn<'a, G: Game> {
    pub(super) game: &'a Record<G>,
    pub(super) state: &'a G,
    pub(super) request: &'a Request<G>,
    pub(super) clocks: Option<[Clock; 2]>,
    pub(super) overtime: Duration,
}

impl<G: Game> Turn<'_, G> {
    pub(super) fn clock(&self) -> Option<Clock> {
        self.clocks.map(|clocks| clocks[self.state.turn().index()])
    }
}

pub(super) struct Reply<M> {
    pub(super) mv: M,
    pub(super) hundredths: Option<i64>,
}

/// An entrant at one board, from game to game.
pub(super) enum Seat<G: Game> {
    Own(Box<Player<G>>),
    /// With no process after a forfeit, until the next game starts another.
    Outside(Box<Engine>, Option<Process>),
}

impl<G: Formats> Seat<G> {
    pub(super) fn new(entrant: &Entrant<G>) -> Result<Self> {
        Ok(match entrant {
            Entrant::Strategy(contender) => Self::Own(Box::new(Player::new(contender))),
            Entrant::Engine(engine) => {
                Self::Outside(Box::new(engine.clone()), Some(engine.start()?))
            }
        })
    }

    pub(super) fn check_variants(&self) -> Result<()> {
        match self {
            Self::Outside(engine, Some(process)) if !process.plays_variants() => {
                bail!("{} has no option UCI_Chess960, which these openings need", engine.command)
            }
            _ => Ok(()),
        }
    }

    fn new_game(&mut self, start: &G, request: &Request<G>) -> Result<()> {
        match self {
            Self::Own(player) => {
                player.reset();
                player.prepare(request)
            }
            Self::Outside(_, Some(process)) => process.new_game(start.is_variant()),
            Self::Outside(engine, process) => {
                process.insert(engine.start()?).new_game(start.is_variant())
            }
        }
    }

    fn think(&mut self, turn: &Turn<G>) -> Result<Reply<G::Move>> {
        let player = match self {
            Self::Own(player) => player,
            Self::Outside(_, process) => {
                return process
                    .as_ref()
                    .ok_or_else(|| Error::new("it is not running"))?
                    .think(turn);
            }
        };
        player.set_game(turn.game)?;
        let decision = player.choose(turn.request, turn.clock())?;
        let scale = player.tree().evaluator().scale();
        let hundredths = match &decision {
            Decision::Search(report) => Some(scale.hundredths(report.score)),
            Decision::Book(_) => None,
        };
        Ok(Reply { mv: decision.best().ok_or_else(|| Error::new("it gave no move"))?, hundredths })
    }

    /// An outside engine forfeits for a fault. One of ours is a mistake in the set-up.
    fn forfeit(&mut self, state: &G, side: Side, fault: Error) -> Result<(Outcome, String)> {
        let Self::Outside(_, process) = self else { return Err(fault) };
        *process = None;
        Ok(forfeit(state, side, &fault.to_string()))
    }
}

/// A side that cannot win is given a draw, not a win (FIDE's articles 6.9 and 7.5.5).
fn forfeit<G: Game>(state: &G, side: Side, fault: &str) -> (Outcome, String) {
    if state.could_win(!side) {
        (Outcome::win(!side), format!("forfeit: {fault}"))
    } else {
        (Outcome::DRAW, format!("forfeit: {fault}, but its opponent cannot win"))
    }
}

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
