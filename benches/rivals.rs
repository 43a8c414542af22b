//! Time to depth against the `minimax` crate's `IterativeSearch`, with the same rules, fitness,
//! static order and size of table.

mod common;

use std::marker::PhantomData;

use common::{race, timed};
use criterion::Criterion;
use minimax::Strategy as _;
use plytree::book::Formats;
use plytree::games::{Chess, ConnectFour};
use plytree::search::{Exact, Request, Strategy, TableRule};
use plytree::{Game, Heuristics, MoveList, Tree};

const TABLE: usize = 16 << 20;

struct Rules<G>(PhantomData<G>);

/// A position, and the tree whose order it is to use.
struct State<G: Game>(G, &'static Tree<G>);

impl<G: Game> Clone for State<G> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), self.1)
    }
}

impl<G: Game> minimax::Game for Rules<G> {
    type S = State<G>;
    type M = G::Move;

    fn generate_moves(state: &State<G>, moves: &mut Vec<G::Move>) -> Option<minimax::Winner> {
        let (State(game, tree), mut list) = (state, MoveList::new());
        game.noisy_moves(&mut list);
        let noisy = tree.order().sort_noisy(game, &mut list);
        game.quiet_moves(&mut list);
        tree.order().sort_quiet(game, &mut list[noisy..]);
        moves.extend_from_slice(&list);
        Self::get_winner(state)
    }

    fn apply(state: &mut State<G>, mv: G::Move) -> Option<State<G>> {
        Some(State(state.0.after(mv), state.1))
    }

    fn get_winner(state: &State<G>) -> Option<minimax::Winner> {
        let winner = state.0.outcome()?.winner();
        Some(winner.map_or(minimax::Winner::Draw, |_| minimax::Winner::PlayerJustMoved))
    }

    fn zobrist_hash(state: &State<G>) -> u64 {
        state.0.hash().0
    }

    fn table_index(mv: G::Move) -> u16 {
        G::encode(mv) as u16
    }

    fn max_table_index() -> u16 {
        G::MOVE_CODES as u16
    }
}

impl<G: Game> minimax::Evaluator for Rules<G> {
    type G = Self;

    // Its scores have 16 bits. Ours are multiples of 5 or coarser, so this loses nothing.
    fn evaluate(&self, State(game, tree): &State<G>) -> i16 {
        (tree.evaluator().fitness(game).get() / 5) as i16
    }
}

fn measure<G: Heuristics>(criterion: &mut Criterion, title: &str, starts: Vec<(G, u8)>) {
    let rival = |options: minimax::IterativeOptions| {
        let time = move |(game, depth): &(G, u8)| {
            let mut search = minimax::IterativeSearch::new(
                Rules(PhantomData),
                options.with_table_byte_size(TABLE),
            );
            let state = State(game.clone(), Box::leak(Box::new(Tree::new(game.clone()))));
            search.set_max_depth(*depth);
            timed(|| search.choose_move(&state)).0
        };
        let starts = &starts;
        Box::new(move || starts.iter().map(time).sum())
    };
    let ours = |dynamic: bool| {
        let time = move |(game, depth): &(G, u8)| {
            let (tree, request) =
                (Tree::new(game.clone()), Request::new().depth(*depth).table(TABLE));
            let mut pvs = Exact::pvs().table(TableRule::Loose).killers(dynamic).history(dynamic);
            pvs.prepare(&tree, &request).and_then(|()| pvs.search(&tree, &request)).unwrap().elapsed
        };
        let starts = &starts;
        Box::new(move || starts.iter().map(time).sum())
    };
    let plain = minimax::IterativeOptions::new();
    let entrants = vec![
        ("pvs:table=loose", ours(true) as _),
        ("the same, static order alone", ours(false) as _),
        ("minimax crate, defaults", rival(plain) as _),
        (
            "minimax crate, countermoves",
            rival(plain.with_countermoves().with_countermove_history()) as _,
        ),
    ];
    race(criterion, title, starts.len() as u64, entrants);
}

fn main() {
    let mut criterion = common::criterion();
    let chess = Chess::default().samples().into_iter().map(|sample| sample.start).zip([6, 6, 6, 8]);
    measure(&mut criterion, "time to depth, chess", chess.collect());
    let four = ConnectFour::default().samples().into_iter().map(|sample| (sample.end(), 13));
    measure(&mut criterion, "time to depth, connect four", four.collect());
}
