//! AlphaZero's loop on a small board of Hex: self-play, training, and then a match against UCT.
//!
//! In this folder: `cargo run --release [-- GENERATIONS]`
//!
//! The network starts with no knowledge. A search with it plays better than it does, so it is
//! trained to predict that search's policy and the game's result, and then searched with again.

mod board;
mod net;
mod trainer;

use std::collections::VecDeque;
use std::time::Instant;

use plytree::games::Hex;
use plytree::lab::{Entrant, Match, Sample, SelfPlay};
use plytree::search::best_first::mcts::Select;
use plytree::search::{Contender, Mcts, Request};
use plytree::{Error, Result, Tree};

use self::board::SIZE;
use self::net::Net;
use self::trainer::Trainer;

const GENERATIONS: u64 = 30;
const GAMES_A_GENERATION: u64 = 400;
/// Gumbel search improves on a policy even with so few.
const SELF_PLAY_SIMULATIONS: u64 = 32;
/// Training draws from the games of so many of the latest generations.
const REMEMBERED: usize = 4;
const MATCH_SIMULATIONS: u64 = 200;
const BOARDS: usize = 2;

fn main() -> Result<()> {
    let generations = match std::env::args().nth(1) {
        Some(text) => text.parse().map_err(|_| Error::new("give the number of generations"))?,
        None => GENERATIONS,
    };
    let game = Hex::new(SIZE)?;
    let started = Instant::now();
    let mut trainer = Trainer::new().map_err(Error::new)?;
    let mut recent = VecDeque::new();
    for generation in 1..=generations {
        recent.push_front(self_play(game, trainer.net(), generation)?);
        recent.truncate(REMEMBERED);
        let samples: Vec<_> = recent.iter().flatten().collect();
        let loss = trainer.train(&samples).map_err(Error::new)?;
        let seconds = started.elapsed().as_secs();
        println!("generation {generation}: {} positions, {loss}, {seconds} s", samples.len());
    }
    play_uct(game, trainer.net())
}

fn searcher(game: Hex, net: Net, select: Select) -> Contender<Hex> {
    let make = move || Mcts::new().select(select).network(net.clone()).batch(8);
    Contender::new("network", &Tree::new(game), make)
}

fn self_play(game: Hex, net: Net, seed: u64) -> Result<Vec<Sample<Hex>>> {
    let request = Request::new().simulations(SELF_PLAY_SIMULATIONS).seed(seed);
    let games = SelfPlay::new(searcher(game, net, Select::Gumbel), request)
        .games(GAMES_A_GENERATION)
        .random_plies(4)
        // The search's own noise varies the games.
        .temperature(0.0)
        .boards(BOARDS);

    let mut episodes = Vec::new();
    games.run(|episode, _| {
        episodes.push(episode.clone());
        Ok(())
    })?;
    // Boards finish in any order, and the training should be repeatable.
    episodes.sort_by_key(|episode| episode.number());
    let mut samples = Vec::new();
    for episode in episodes {
        samples.extend(episode.samples(&game)?);
    }
    Ok(samples)
}

fn play_uct(game: Hex, net: Net) -> Result<()> {
    let uct = Contender::new("uct", &Tree::new(game), Mcts::new);
    let entrants = [searcher(game, net, Select::Puct), uct].map(Entrant::Strategy);
    let request = Request::new().simulations(MATCH_SIMULATIONS);
    let summary =
        Match::new(game, entrants, request).pairs(100).boards(BOARDS).run(|_, _| Ok(()))?;
    println!("the network against UCT, at {MATCH_SIMULATIONS} simulations a move: {summary}");
    Ok(())
}
