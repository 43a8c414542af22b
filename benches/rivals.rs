//! Time to depth against the `minimax` crate's `IterativeSearch`, with the same rules, fitness,
//! static order and size of table.

mod common;

use std::marker::PhantomData;
use std::time::Duration;

use common::{race, self_timed, timed};
use criterion::Criterion;
use minimax::Strategy as _;
use plytree::book::Formats;
use plytree::games::{Chess, ConnectFour};
use plytree::search::{Exact, Request, Strategy, TableRule};
use plytree::{Game, Heuristics, MoveList, Tree};

const TABLE: usize = 16 << 20;

struct Rules<G>(PhantomData<G>);

/// A position, and the tree whose order it is to use.
#[derive(Clone)]
struct State<G: Game> {
    game: G,
    tree: &'static Tree<G>,
}

impl<G: Game> minimax::Game for Rules<G> {
    type S = State<G>;
    type M = G::Move;

    fn generate_moves(state: &State<G>, moves: &mut Vec<G::Move>) -> Option<minimax::Winner> {
        let State { game, tree } = state;
        let mut list = MoveList::new();
        game.noisy_moves(&mut list);
        let noisy = tree.order().sort_noisy(game, &mut list);
        game.quiet_moves(&mut list);
        tree.order().sort_quiet(game, &mut list[noisy..]);
        moves.extend_from_slice(&list);
        Self::get_winner(state)
    }

    fn apply(state: &mut State<G>, mv: G::Move) -> Option<State<G>> {
        Some(State { game: state.game.after(mv), tree: state.tree })
    }

    fn get_winner(state: &State<G>) -> Option<minimax::Winner> {
        let winner = state.game.outcome()?.winner();
        Some(winner.map_or(minimax::Winner::Draw, |_| minimax::Winner::PlayerJustMoved))
    }

    fn zobrist_hash(state: &State<G>) -> u64 {
        state.game.hash().0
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
    fn evaluate(&self, State { game, tree }: &State<G>) -> i16 {
        (tree.evaluator().fitness(game).get() / 5) as i16
    }
}

fn time_theirs<G: Heuristics>(starts: &[(G, u8)], options: minimax::IterativeOptions) -> Duration {
    let mut total = Duration::ZERO;
    for (game, depth) in starts {
        let options = options.with_table_byte_size(TABLE);
        let mut search = minimax::IterativeSearch::new(Rules(PhantomData), options);
        let tree = Box::leak(Box::new(Tree::new(game.clone())));
        let state = State { game: game.clone(), tree };
        search.set_max_depth(*depth);
        let (time, _) = timed(|| search.choose_move(&state));
        total += time;
    }
    total
}

fn time_ours<G: Heuristics>(starts: &[(G, u8)], dynamic: bool) -> Duration {
    let mut total = Duration::ZERO;
    for (game, depth) in starts {
        let tree = Tree::new(game.clone());
        let request = Request::new().depth(*depth).table(TABLE);
        let mut pvs = Exact::pvs().table(TableRule::Loose).killers(dynamic).history(dynamic);
        pvs.prepare(&tree, &request).unwrap();
        let report = pvs.search(&tree, &request).unwrap();
        total += report.elapsed;
    }
    total
}

fn measure<G: Heuristics>(criterion: &mut Criterion, title: &str, starts: Vec<(G, u8)>) {
    let defaults = minimax::IterativeOptions::new();
    let countermoves = defaults.with_countermoves().with_countermove_history();
    let entrants = vec![
        self_timed("pvs:table=loose", || time_ours(&starts, true)),
        self_timed("the same, static order alone", || time_ours(&starts, false)),
        self_timed("minimax crate, defaults", || time_theirs(&starts, defaults)),
        self_timed("minimax crate, countermoves", || time_theirs(&starts, countermoves)),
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
