//! Time to depth against the `minimax` crate's `IterativeSearch`, and on two threads against its
//! `ParallelSearch`, with the same rules, fitness, static order and size of table. The crate is tried
//! under each mix of the options that change no score. It has no way to take the hint `threats`, so
//! ours is timed without that too.

mod common;

use std::marker::PhantomData;
use std::time::Duration;

use common::{is_wanted, race, samples, self_timed, timed};
use criterion::Criterion;
use minimax::{IterativeOptions, ParallelOptions, Replacement, Winner};
use plytree::search::toolkit::TableRule;
use plytree::search::{Exact, Request, Strategy};
use plytree::{Game, Heuristics, MoveList, Tree};

const TABLE: usize = 16 << 20;

#[derive(Clone)]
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

    fn generate_moves(state: &State<G>, moves: &mut Vec<G::Move>) -> Option<Winner> {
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

    fn get_winner(state: &State<G>) -> Option<Winner> {
        Some(match state.game.outcome()?.winner() {
            None => Winner::Draw,
            Some(side) if side == state.game.turn() => Winner::PlayerToMove,
            Some(_) => Winner::PlayerJustMoved,
        })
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

    // Its scores have 16 bits. Ours are multiples of 5, or far apart.
    fn evaluate(&self, State { game, tree }: &State<G>) -> i16 {
        (tree.evaluator().fitness(game).get() / 5) as i16
    }
}

/// One choice among the crate's options, of those that change no score.
struct Setup {
    name: String,
    options: IterativeOptions,
    /// For the crate's `ParallelSearch`, the depth at which it stops sharing work.
    serial_depth: Option<u8>,
    /// Its best time in the heats.
    best: Duration,
}

type Choice = (&'static str, fn(IterativeOptions) -> IterativeOptions);

const WINDOWS: [Choice; 5] = [
    ("pvs", |it| it),
    ("alpha-beta", |it| it.with_null_window_search(false)),
    ("narrow aspiration", |it| it.with_aspiration_window(10)),
    ("wide aspiration", |it| it.with_aspiration_window(200)),
    ("mtdf", IterativeOptions::with_mtdf),
];
const ORDERS: [Choice; 4] = [
    ("static", |it| it),
    ("counters", IterativeOptions::with_countermoves),
    ("history", IterativeOptions::with_countermove_history),
    ("both", |it| it.with_countermoves().with_countermove_history()),
];
const REPLACEMENTS: [Choice; 3] = [
    ("two-tier", |it| it),
    ("always", |it| it.with_replacement_strategy(Replacement::Always)),
    ("by depth", |it| it.with_replacement_strategy(Replacement::DepthPreferred)),
];

const SERIAL_DEPTHS: [u8; 3] = [1, 3, 5];

/// One run of each is too noisy to name the quickest. So many go on from each heat, and the last to
/// the race.
const HEATS: [usize; 4] = [30, 12, 6, 3];

impl Setup {
    fn new(name: String, options: IterativeOptions) -> Self {
        Self { name, options, serial_depth: None, best: Duration::MAX }
    }

    fn with(&self, (name, choose): Choice) -> Self {
        Self::new(format!("{}, {name}", self.name), choose(self.options))
    }

    fn variants(self, kinds: &[&[Choice]]) -> Vec<Self> {
        let mut setups = vec![self];
        for choices in kinds {
            let vary = |setup: &Self| choices.iter().map(|&it| setup.with(it)).collect::<Vec<_>>();
            setups = setups.iter().flat_map(vary).collect();
        }
        setups
    }

    /// Its variants on two threads. `ParallelSearch` has one kind of table, and no aspiration or MTD(f).
    fn parallel_variants(self) -> Vec<Self> {
        let at = |setup: &Self, depth| Self {
            serial_depth: Some(depth),
            ..Self::new(format!("{}, serial from {depth}", setup.name), setup.options)
        };
        let setups = self.variants(&[&WINDOWS[..2], &ORDERS]);
        setups.iter().flat_map(|setup| SERIAL_DEPTHS.map(|depth| at(setup, depth))).collect()
    }

    /// The quickest of `setups`.
    fn finalists<G: Heuristics>(mut setups: Vec<Self>, starts: &[(G, u8)]) -> Vec<Self> {
        for going_on in HEATS {
            for setup in &mut setups {
                setup.best = setup.best.min(time_theirs(starts, setup));
            }
            setups.sort_by_key(|setup| setup.best);
            setups.truncate(going_on);
        }
        setups
    }
}

fn time_theirs<G: Heuristics>(starts: &[(G, u8)], setup: &Setup) -> Duration {
    let mut total = Duration::ZERO;
    for (game, depth) in starts {
        let options = setup.options.with_table_byte_size(TABLE);
        let mut search: Box<dyn minimax::Strategy<Rules<G>>> = match setup.serial_depth {
            None => Box::new(minimax::IterativeSearch::new(Rules(PhantomData), options)),
            Some(depth) => {
                let threads =
                    ParallelOptions::new().with_num_threads(2).with_serial_cutoff_depth(depth);
                Box::new(minimax::ParallelSearch::new(Rules(PhantomData), options, threads))
            }
        };
        let tree = Box::leak(Box::new(Tree::new(game.clone())));
        let state = State { game: game.clone(), tree };
        search.set_max_depth(*depth);
        let (time, _) = timed(|| search.choose_move(&state));
        total += time;
    }
    total
}

type Switch<G> = fn(Exact<G>) -> Exact<G>;

fn time_ours<G: Heuristics>(starts: &[(G, u8)], switch: Switch<G>) -> Duration {
    let mut total = Duration::ZERO;
    for (game, depth) in starts {
        let tree = Tree::new(game.clone());
        let request = Request::new().depth(*depth).table(TABLE);
        let mut pvs = switch(Exact::pvs().table(TableRule::Loose));
        pvs.prepare(&tree, &request).unwrap();
        let report = pvs.search(&tree, &request).unwrap();
        total += report.elapsed;
    }
    total
}

fn measure<G: Heuristics>(criterion: &mut Criterion, game: &str, starts: &[(G, u8)]) {
    let options = IterativeOptions::new();
    let by_one = || Setup::new("crate by 1".to_owned(), options);
    let by_two = || Setup::new("crate by 2".to_owned(), options.with_double_step_increment());
    let mut race_against =
        |title: &str, ours: &[(&str, Switch<G>)], variants: fn(Setup) -> Vec<Setup>| {
            if !is_wanted(title) {
                return;
            }
            let rivals = [by_one(), by_two()].map(|it| Setup::finalists(variants(it), starts));
            let mut entrants = Vec::new();
            for &(name, switch) in ours {
                entrants.push(self_timed(name, move || time_ours(starts, switch)));
            }
            for setup in rivals.iter().flatten() {
                entrants.push(self_timed(&setup.name, || time_theirs(starts, setup)));
            }
            race(criterion, title, starts.len() as u64, entrants);
        };

    race_against(
        &format!("one thread, {game}"),
        &[
            ("pvs:table=loose", |pvs| pvs),
            ("pvs:table=loose,threats=off", |pvs| pvs.threats(false)),
            ("pvs:table=loose,stride=2", |pvs| pvs.stride(2)),
        ],
        |setup| setup.variants(&[&WINDOWS, &ORDERS, &REPLACEMENTS]),
    );
    race_against(
        &format!("two threads, {game}"),
        &[
            ("pvs:table=loose", |pvs| pvs.threads(2)),
            ("pvs:table=loose,stride=2", |pvs| pvs.threads(2).stride(2)),
        ],
        Setup::parallel_variants,
    );
}

fn main() {
    let mut criterion = common::criterion();
    measure(&mut criterion, "chess", &samples::chess());
    measure(&mut criterion, "connect four", &samples::connect_four());
    measure(&mut criterion, "othello", &samples::othello());
}
