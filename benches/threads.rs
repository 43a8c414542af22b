//! What more threads gain in the exact searches and the solver. Each race starts with two threads,
//! so a ratio says how many times as long another count takes.

mod common;

use std::time::Duration;

use common::{Entrant, race_for, samples, self_timed};
use criterion::Criterion;
use plytree::games::{ConnectFour, Othello};
use plytree::search::{Registry, Request};
use plytree::{Heuristics, Tree};

/// Problems 40 and 41 of the French Othello federation.
const OTHELLO_ENDINGS: [&str; 2] = [
    "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------- X",
    "-OOOOO----OOOOX--OOOOOO-XXXXXOO--XXOOX--OOXOXX----OXXO---OOO--O- X",
];
const CONNECT_FOUR_OPENINGS: [&str; 3] = ["44443", "3453", "42436"];

fn time<G: Heuristics>(spec: &str, start: &G, request: &Request<G>) -> Duration {
    let contender = Registry::new().contender(spec, &Tree::new(start.clone())).unwrap();
    let mut strategy = contender.strategy();
    strategy.prepare(contender.tree(), request).unwrap();
    strategy.search(contender.tree(), request).unwrap().elapsed
}

fn entrants<'a>(total: &'a dyn Fn(usize) -> Duration) -> Vec<Entrant<'a>> {
    let counts = [("2 threads", 2), ("1 thread", 1), ("8 threads", 8)];
    counts.map(|(name, threads)| self_timed(name, move || total(threads))).into()
}

fn to_depth<G: Heuristics>(criterion: &mut Criterion, game: &str, starts: &[(G, u8)]) {
    for spec in ["alphabeta", "pvs", "mtdf"] {
        let total = |threads| {
            let request = |depth| Request::new().depth(depth).threads(threads);
            starts.iter().map(|(start, depth)| time(spec, start, &request(*depth))).sum()
        };
        race_for(criterion, &format!("{spec}, {game}"), 1, 25, entrants(&total));
    }
}

fn solving<G: Heuristics>(criterion: &mut Criterion, game: &str, starts: &[G]) {
    let total = |threads| {
        let request = Request::new().threads(threads);
        starts.iter().map(|start| time("solver", start, &request)).sum()
    };
    race_for(criterion, &format!("solver, {game}"), 1, 7, entrants(&total));
}

fn main() {
    let criterion = &mut common::criterion();
    to_depth(criterion, "chess", &samples::chess());
    to_depth(criterion, "connect four", &samples::connect_four());
    to_depth(criterion, "othello", &samples::othello());

    let after = |moves| *Tree::new(ConnectFour::default()).play_line(moves).unwrap().state();
    solving(criterion, "connect four", &CONNECT_FOUR_OPENINGS.map(after));
    solving(criterion, "othello", &OTHELLO_ENDINGS.map(|board| board.parse::<Othello>().unwrap()));
}
