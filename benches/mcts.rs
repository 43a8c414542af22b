//! What batches, threads and each part of Monte Carlo tree search do to its speed.

mod common;

use std::time::Duration;

use common::{Entrant, entrant, race, self_timed};
use criterion::Criterion;
use plytree::games::{Chess, ConnectFour, Hex, Othello};
use plytree::search::best_first::mcts::{Prediction, Select};
use plytree::search::{Mcts, Registry, Request, Strategy};
use plytree::{Game, Heuristics, Result, Tree};

/// Like a network on a graphics card, it takes as long for many positions as for one.
fn slow_network<G: Game>(positions: &[G]) -> Result<Vec<Prediction>> {
    std::thread::sleep(Duration::from_millis(1));
    let predict = |state: &G| {
        let mut rng = plytree::rules::Rng::new(state.hash().0);
        let value = rng.fraction() as f32 - 0.5;
        Prediction::from_logits(
            state.legal_moves().iter().map(|_| 3.0 * rng.fraction() as f32),
            value,
        )
    };
    Ok(positions.iter().map(predict).collect())
}

fn batches<G: Heuristics>(criterion: &mut Criterion, name: &str, game: G) {
    const SIMULATIONS: u64 = 1600;
    let tree = &Tree::new(game);
    let batch = |label, size| {
        entrant(label, move || {
            let mut mcts = Mcts::new().select(Select::Puct).network(slow_network).batch(size);
            mcts.search(tree, &Request::new().simulations(SIMULATIONS)).unwrap()
        })
    };
    let entrants = vec![batch("32", 32), batch("8", 8), batch("1", 1)];
    race(criterion, &format!("batches: {name}"), SIMULATIONS, entrants);
}

fn searches<'a, G: Heuristics>(game: &'a G, spec: &'a str, simulations: u64) -> Entrant<'a> {
    self_timed(spec, move || {
        let contender = Registry::new().contender(spec, &Tree::new(game.clone())).unwrap();
        let request = Request::new().simulations(simulations);
        contender.strategy().search(contender.tree(), &request).unwrap().elapsed
    })
}

fn threads<G: Heuristics>(criterion: &mut Criterion, name: &str, game: G, simulations: u64) {
    let entrants = ["mcts:threads=2", "mcts"].map(|spec| searches(&game, spec, simulations));
    race(criterion, &format!("threads: {name}"), simulations, entrants.into());
}

fn parts<G: Heuristics>(criterion: &mut Criterion, name: &str, game: G) {
    const SIMULATIONS: u64 = 5000;
    let specs = [
        "mcts",
        "mcts:select=puct",
        "mcts:select=rave",
        "mcts:select=grave",
        "mcts:select=gumbel",
        "mcts:playout=mast",
        "mcts:playout=fitness",
        "mcts:cutoff=4",
        "mcts:transpositions=on",
    ];
    let entrants = specs.map(|spec| searches(&game, spec, SIMULATIONS));
    race(criterion, &format!("parts: {name}"), SIMULATIONS, entrants.into());
}

fn main() {
    let criterion = &mut common::criterion();
    let hex = Hex::new(7).unwrap();
    batches(criterion, "Connect Four", ConnectFour::default());
    batches(criterion, "Hex 7×7", hex);
    threads(criterion, "Connect Four", ConnectFour::default(), 200_000);
    threads(criterion, "Connect Four, briefly", ConnectFour::default(), 10_000);
    threads(criterion, "Othello", Othello::default(), 40_000);
    threads(criterion, "chess", Chess::default(), 4000);
    parts(criterion, "Connect Four", ConnectFour::default());
    parts(criterion, "Hex 7×7", hex);
}
