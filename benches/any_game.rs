//! What a search pays for a game that is chosen at run time: `AnyGame` against the game's own type.

mod common;

use common::{entrant, race};
use criterion::Criterion;
use plytree::book::Formats;
use plytree::games::{
    AnyGame, Breakthrough, Chess, ConnectFour, Hex, Kalah, Othello, Pig, TicTacToe,
};
use plytree::search::{Exact, Expectimax, Mcts, Request, Strategy};
use plytree::{Game, Tree};

const NODES: u64 = 100_000;

fn nodes<G: Game>(mut strategy: impl Strategy<G>, tree: &Tree<G>) -> u64 {
    let request = Request::new().nodes(NODES).table(1 << 20);
    strategy.search(&tree.with_budget(tree.budget()), &request).expect("it plays this game").nodes
}

fn compare<G: Formats, S: Strategy<G>, T: Strategy<AnyGame>>(
    criterion: &mut Criterion,
    name: &str,
    game: G,
    typed: fn() -> S,
    erased: fn() -> T,
) {
    let title = format!("{name} on {}", game.name());
    let own = Tree::new(game.clone());
    let any = Tree::new(AnyGame::new(game));
    let count = nodes(typed(), &own);
    assert_eq!(nodes(erased(), &any), count);
    let entrants = vec![
        entrant("its own type", || nodes(typed(), &own)),
        entrant("AnyGame", || nodes(erased(), &any)),
    ];
    race(criterion, &title, count, entrants);
}

fn main() {
    let criterion = &mut common::criterion();
    compare(criterion, "pvs", Chess::default(), Exact::pvs, Exact::pvs);
    compare(criterion, "pvs", ConnectFour::default(), Exact::pvs, Exact::pvs);
    compare(criterion, "pvs", Othello::default(), Exact::pvs, Exact::pvs);
    compare(criterion, "pvs", Kalah::default(), Exact::pvs, Exact::pvs);
    compare(criterion, "pvs", Breakthrough::default(), Exact::pvs, Exact::pvs);
    compare(criterion, "pvs", Hex::default(), Exact::pvs, Exact::pvs);
    compare(criterion, "minimax", TicTacToe::default(), Exact::minimax, Exact::minimax);
    compare(criterion, "expectimax", Pig::default(), Expectimax::new, Expectimax::new);
    compare(criterion, "mcts", Pig::default(), Mcts::new, Mcts::new);
    compare(criterion, "mcts", Hex::default(), Mcts::new, Mcts::new);
}
