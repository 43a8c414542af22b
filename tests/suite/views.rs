//! Views, against a minimax that applies the same changes to bare positions.

use std::cmp::Reverse;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use plytree::book::{Book, Probe, Record};
use plytree::games::{Chess, ConnectFour, Othello, TicTacToe};
use plytree::lab::{Comparison, Trace, check_proofs};
use plytree::rules::Rng;
use plytree::search::{Exact, Observer, Registry, Request, Run, Stop, Strategy, solve};
use plytree::{Game, Heuristics, Node, Notation, Outcome, Retention, Score, Tree, Window};

use crate::support::*;

const OTHERS: [&str; 8] =
    ["minimax", "bishbosh", "strong", "mcts", "proof", "bestfirst", "expectimax", "solver"];

#[derive(Debug, Clone, Copy)]
enum Change {
    /// Hides the positions whose hash divides by this.
    Filter(u64),
    Shuffle,
    KeepFirst(usize),
    KeepBest(usize),
    Noise,
}

fn passes(state: &impl Game, divisor: u64) -> bool {
    !(state.hash().0 >> 8).is_multiple_of(divisor)
}

fn with_noise(state: &impl Game, fitness: Score) -> Score {
    Score::new(fitness.get() / 2 + (state.hash().0 % 50) as i32)
}

/// Those of the nodes that the view shows.
fn figures(trace: Trace) -> usize {
    let trace = serde_json::to_value(trace).unwrap();
    trace["figures"].as_array().unwrap().iter().filter(|it| it["kind"] != "hidden").count()
}

fn random_changes(rng: &mut Rng) -> Vec<Change> {
    let change = |rng: &mut Rng| match rng.below(5) {
        0 => Change::Filter(2 + rng.below(3)),
        1 => Change::Shuffle,
        2 => Change::KeepFirst(2 + rng.below(3) as usize),
        3 => Change::KeepBest(1 + rng.below(3) as usize),
        _ => Change::Noise,
    };
    (0..=rng.below(3)).map(|_| change(rng)).collect()
}

fn view<G: Game>(tree: &Tree<G>, changes: &[Change]) -> Tree<G> {
    changes.iter().fold(tree.clone(), |tree, &change| match change {
        Change::Filter(divisor) => tree.filter(move |child| passes(child.state(), divisor)),
        Change::Shuffle => tree.sort_by_key(|child| child.hash().0),
        Change::KeepFirst(count) => tree.keep_first(count),
        Change::KeepBest(count) => tree.keep_best(count),
        Change::Noise => tree.map_fitness(with_noise),
    })
}

/// It takes only the evaluator and the static order from a tree, which is no view.
struct Oracle<'a, G: Game>(&'a Tree<G>);

impl<G: Game> Oracle<'_, G> {
    fn fitness(&self, state: &G, changes: &[Change]) -> Score {
        let noises = changes.iter().filter(|change| matches!(change, Change::Noise));
        noises.fold(self.0.evaluator().fitness(state), |fitness, _| with_noise(state, fitness))
    }

    fn moves(&self, state: &G, changes: &[Change]) -> Vec<G::Move> {
        let Some((&last, beneath)) = changes.split_last() else {
            return self.0.restarted(state.clone()).root().moves().to_vec();
        };
        let mut moves = self.moves(state, beneath);
        match last {
            Change::Filter(divisor) => moves.retain(|&mv| passes(&state.after(mv), divisor)),
            Change::Shuffle => moves.sort_by_key(|&mv| state.after(mv).hash().0),
            Change::KeepFirst(count) => moves.truncate(count),
            Change::KeepBest(count) => {
                moves.sort_by_key(|&mv| Reverse(self.after(state, mv, beneath, 1, 1)));
                moves.truncate(count);
            }
            Change::Noise => {}
        }
        moves
    }

    /// The score of a move that leads to `ply`, in a search to `depth`.
    fn after(&self, state: &G, mv: G::Move, changes: &[Change], ply: u32, depth: u32) -> Score {
        let child = state.after(mv);
        let score = self.minimax(&child, changes, ply, depth);
        if child.turn() == state.turn() { score } else { -score }
    }

    fn minimax(&self, state: &G, changes: &[Change], ply: u32, depth: u32) -> Score {
        if let Some(outcome) = state.outcome() {
            return Score::of(outcome, state.turn(), ply);
        }
        let moves = if ply < depth { self.moves(state, changes) } else { Vec::new() };
        let scores = moves.into_iter().map(|mv| self.after(state, mv, changes, ply + 1, depth));
        scores.max().unwrap_or_else(|| self.fitness(state, changes))
    }
}

fn agrees_with_the_oracle<G: Heuristics>(start: &G, most_plies: u64) {
    const DEPTH: u32 = 4;
    let mut searched = 0;
    for seed in 0..40 {
        let mut rng = Rng::new(seed);
        let retention = [Retention::Never, Retention::Revisited, Retention::All][seed as usize % 3];
        let tree = wandered(start, rng.below(most_plies) as usize, seed).with_retention(retention);
        let changes = random_changes(&mut rng);
        let view = view(&tree, &changes);
        let oracle = Oracle(&tree);

        let moves = oracle.moves(tree.state(), &changes);
        assert_eq!(*view.root().moves(), moves, "{changes:?}");
        for &mv in tree.state().legal_moves().iter() {
            assert_eq!(view.root().child(mv).is_some(), moves.contains(&mv), "{changes:?}");
        }
        assert_eq!(view.evaluator().fitness(tree.state()), oracle.fitness(tree.state(), &changes));
        if moves.is_empty() {
            continue;
        }

        searched += 1;
        let truth = oracle.minimax(tree.state(), &changes, 0, DEPTH);
        let cut = view.to_depth(DEPTH);
        let check = |name: &str, tree: &Tree<G>, request: Request<G>| {
            let report = search(name, tree, &request);
            let context = format!("{name}, seed {seed}, {changes:?}");
            assert_ne!(report.stop, Stop::Nodes, "{context}");
            if truth.is_proven() {
                assert_eq!(report.score > Score::ZERO, truth > Score::ZERO, "{context}");
                return;
            }
            assert_eq!(report.score, truth, "{context}");
            let best = report.best().unwrap();
            assert_eq!(oracle.after(tree.state(), best, &changes, 1, DEPTH), truth, "{context}");
            assert!(truth == Score::ZERO || report.stop == Stop::Depth, "{context}");
        };
        for name in EXACT.into_iter().chain(["minimax", "expectimax"]) {
            check(name, &view, small().depth(DEPTH as u8));
        }
        // The solver may prefer another order, which would break a view's ties in another way.
        let solver = format!("solver:order={}", start.orders()[0].0);
        // Each of these ends by knowing the whole view, long before the limit.
        let is_noisy = Registry::new().contender("pvs:quiescence=on", &cut).is_ok();
        let pvs = if is_noisy { "pvs:quiescence=on" } else { "pvs" };
        for name in [pvs, "sss", "expectimax", "bestfirst", "mcts", &solver] {
            check(name, &cut, Request::new().table(4 << 20).nodes(500_000));
        }
    }
    assert!(searched > 30);
}

#[test]
fn a_search_of_a_view_is_minimax_over_what_it_shows() {
    agrees_with_the_oracle(&ConnectFour::default(), 25);
    agrees_with_the_oracle(&kalah(6, 4), 25);
    agrees_with_the_oracle(&Othello::default(), 58);
}

/// Counts visits, and fails at one that the view of `no_strategy_visits_a_hidden_node` hides.
#[derive(Default)]
struct Border(AtomicU64);

impl Observer<Chess> for Border {
    fn enter(&self, node: &Node<Chess>, _: Window) {
        let was_moved_to = node.ply() > 0 && node.last_move().is_some();
        assert!(!was_moved_to || passes(node.state(), 2));
        assert!(node.ply() <= 4 || !was_moved_to);
        self.0.fetch_add(1, Relaxed);
    }
}

#[test]
fn no_strategy_visits_a_hidden_node() {
    let tree = Tree::new(chess(KIWIPETE));
    for changes in [&[Change::Filter(2)][..], &[Change::Filter(2), Change::KeepBest(6)]] {
        let view = view(&tree, changes).to_depth(4);
        for name in EXACT.into_iter().chain(OTHERS) {
            let border = Arc::new(Border::default());
            let report = search(name, &view, &small().nodes(3000).observer(border.clone()));
            assert!(border.0.load(Relaxed) > 20, "{name}");
            let is_shown = |tree: &Tree<Chess>| passes(tree.state(), 2);
            for length in 1..=report.pv().len() {
                assert!(is_shown(&tree.follow(report.pv()[..length].to_vec()).unwrap()), "{name}");
            }
            assert_ne!(report.stop, Stop::Solved, "{name}");
        }
    }
}

#[test]
fn a_filter_that_hides_nothing_changes_no_visit() {
    let tree = Tree::new(chess(KIWIPETE));
    for name in ["alphabeta", "pvs", "strong", "bestfirst", "proof", "mcts:playout=fitness"] {
        let [plain, viewed] = [&tree, &tree.filter(|_| true)].map(|tree| {
            let report = search(name, tree, &small().nodes(5000));
            (report.lines, report.leaves, report.cutoffs, report.depth)
        });
        assert_eq!(plain, viewed, "{name}");
    }
}

#[test]
fn a_filter_sees_only_the_children_that_a_search_reaches() {
    let calls = Arc::new(AtomicU64::new(0));
    let counter = calls.clone();
    let view = Tree::new(ConnectFour::default()).filter(move |_| {
        counter.fetch_add(1, Relaxed);
        true
    });
    let root = view.root();
    let mut children = root.children();
    assert_eq!(calls.load(Relaxed), 0);
    children.nth(2);
    assert_eq!(calls.load(Relaxed), 3);

    // Besides the visits, the root's seven moves are listed twice, and the best line is followed.
    let report = Exact::alphabeta().search(&view, &small().depth(6)).unwrap();
    assert!(calls.load(Relaxed) < report.nodes + 100);
}

#[test]
fn a_view_and_the_tree_beneath_it_share_their_work() {
    let evaluations = |tree: &Tree<ConnectFour>| {
        Exact::minimax().search(tree, &small().depth(4)).unwrap().work.evaluations
    };
    let fresh = Tree::new(ConnectFour::default());
    for tree in [fresh.with_retention(Retention::All), fresh.with_cache(1 << 20)] {
        assert!(evaluations(&tree.map_fitness(|_, fitness| -fitness)) >= 1120);
        assert_eq!(evaluations(&tree), 0);
        assert_eq!(evaluations(&tree.keep_first(3)), 0);
        // What was remembered is the fitness before the map.
        let score = |tree| search("minimax", tree, &small().depth(4)).score;
        assert_eq!(score(&tree), score(&fresh));
    }
}

#[test]
fn a_closure_sees_the_layers_beneath_it_and_none_above() {
    let tree = Tree::new(ConnectFour::default());
    let view = tree
        .keep_first(5)
        .map_fitness(|_, _| Score::new(1))
        .filter(|child| child.children().count() == 5 && child.fitness() == Score::new(1))
        .map_fitness(|_, _| Score::new(2))
        .keep_first(3);
    assert_eq!(view.walk().count_lines(2), 9);
    assert!(view.root().children().all(|child| child.fitness() == Score::new(2)));
}

#[test]
fn a_mapped_fitness_stays_within_the_scale() {
    let tree = Tree::new(kalah(6, 4));
    let limit = tree.evaluator().scale().limit();
    assert_eq!(tree.map_fitness(|_, _| Score::win(0, 1)).root().fitness().get(), limit);
}

#[test]
fn a_view_outlasts_moves_and_new_settings() {
    let view = Tree::new(ConnectFour::default()).keep_first(2).to_depth(3);
    let hidden =
        *view.state().legal_moves().iter().find(|&&mv| view.root().child(mv).is_none()).unwrap();
    let later = [
        view.play(hidden).unwrap(),
        view.restarted(ConnectFour::default()),
        view.with_evaluator(|_: &ConnectFour| Score::ZERO),
        view.trimmed(1),
    ];
    for tree in later {
        assert_eq!(tree.walk().breadth_first().count(), 1 + 2 + 4 + 8);
        assert_eq!(tree.walk().to_depth(9).depth_first().count(), 2 * 15);
        assert_eq!(tree.walk().count_lines(4), 0);
    }
}

#[test]
fn a_cut_stays_where_it_is_during_a_walk() {
    // The filter hides the dead ends at the cut, which leaves the root and its two children.
    let cut = Tree::new(TicTacToe::default()).keep_first(2).to_depth(2);
    let view = cut.filter(|child| child.verdict().is_none());
    assert_eq!(view.walk().breadth_first().count(), 3);
    assert_eq!(view.walk().depth_first().count(), 2 * 3);
    assert_eq!(figures(Trace::of_tree(&view, 9, 1000)), 3);
}

#[test]
fn a_strategy_carries_nothing_from_one_view_to_another() {
    let tree = wandered(&ConnectFour::default(), 6, 1);
    let cut = tree.to_depth(3);
    let next = cut.play(cut.root().moves()[0]).unwrap();
    let views = [tree.keep_first(2).to_depth(3), cut, next];
    for name in ["pvs", "mcts"] {
        let mut strategy = Registry::new().contender(name, &tree).unwrap().strategy();
        for view in &views {
            let truth = search("minimax", view, &small()).score;
            assert_eq!(strategy.search(view, &small()).unwrap().score, truth, "{name}");
        }
    }
}

#[test]
fn a_strategy_is_prepared_for_the_view_that_it_will_search() {
    struct Families(Vec<u64>);
    impl Strategy<TicTacToe> for Families {
        fn traverse(&mut self, run: &Run<TicTacToe>) -> plytree::Result<()> {
            self.0.push(run.root().tree().family());
            Ok(())
        }
    }
    let view = Tree::new(TicTacToe::default()).to_depth(2);
    let mut families = Families(Vec::new());
    families.prepare(&view, &small()).unwrap();
    assert_eq!(families.0, [view.family()]);
}

#[test]
fn a_search_says_when_a_view_leaves_it_no_move() {
    let tree = Tree::new(TicTacToe::default());
    for view in [tree.filter(|_| false), tree.keep_best(0), tree.to_depth(0)] {
        assert_eq!(view.root().verdict(), Some(tree.root().fitness()));
        assert_has(&message(Exact::pvs().search(&view, &small())), "the view shows no move");
    }
    let last = *tree.root().moves().last().unwrap();
    let confined = Exact::pvs().search(&tree.keep_first(1), &small().only([last]));
    assert_has(&message(confined), "the view hides");

    let over = tree.play_line("a1 b1 a2 b2 a3").unwrap().filter(|_| false);
    assert_eq!(search("pvs", &over, &small()).stop, Stop::GameOver);
}

#[test]
fn a_view_is_solved_as_a_game_of_its_own() {
    // After a corner, only the centre saves the second player.
    let tree = Tree::new(TicTacToe::default()).play_line("a1").unwrap();
    let centre = tree.state().read_line("b2").unwrap()[0];
    let winner = !tree.state().turn();
    let view =
        tree.filter(move |child| child.last_move() != Some(centre) || child.turn() != winner);
    assert_eq!(solve(&tree, &small()).unwrap().outcome, Some(Outcome::DRAW));
    assert_eq!(solve(&view, &small()).unwrap().outcome, Some(Outcome::win(winner)));
    for name in ["proof", "mcts", "bestfirst"] {
        let report = search(name, &view, &Request::new());
        assert!(report.stop == Stop::Solved && report.score.win_in() < Some(0), "{name}");
    }
    assert_eq!(check_proofs(&mut Exact::pvs(), [view], &small()).unwrap(), 0);
    assert_eq!(solve(&tree.to_depth(2), &small()).unwrap().outcome, None);
}

#[test]
fn a_closure_may_search_the_tree_of_its_node() {
    let tree = wandered(&ConnectFour::default(), 4, 1);
    let minimax = |tree: &Tree<ConnectFour>, depth| search("minimax", tree, &small().depth(depth));
    let sorted = tree.sort_by_key(move |child| {
        assert!(!child.tree().is_view());
        minimax(&child.tree().restarted(*child.state()), 2).score
    });
    assert_eq!(sorted.root().moves().first().copied(), minimax(&tree, 3).best());
}

#[test]
fn a_rollout_keeps_to_the_view() {
    // One line is left, and its end is all that a rollout can find.
    let mut winners = Vec::new();
    for seed in 0..20 {
        let view = wandered(&ConnectFour::default(), 4, seed).keep_first(1);
        let end = view.walk().breadth_first().last().unwrap();
        let Some(winner) = end.outcome().unwrap().winner() else { continue };
        let is_ahead = search("mcts", &view, &small().simulations(2)).score > Score::ZERO;
        assert_eq!(is_ahead, winner == view.state().turn());
        winners.push(winner);
    }
    assert!(winners.len() > 10);
}

#[test]
fn mcts_stops_when_a_cut_view_outgrows_its_room() {
    let view = Tree::new(ConnectFour::default()).to_depth(8);
    assert_eq!(search("mcts", &view, &Request::new().table(1 << 14)).stop, Stop::Memory);
}

#[test]
fn lucks_moves_are_all_shown() {
    let tree = Tree::new(pig(100));
    let view = tree.keep_first(1);
    let roll = view.walk().breadth_first().find(|node| node.state().is_chance()).unwrap();
    assert_eq!(roll.root().moves().len(), 6);

    let truth = search("expectimax", &tree, &small().depth(5)).score;
    for name in ["expectimax", "mcts"] {
        let report = search(name, &tree.to_depth(5), &Request::new());
        assert!((report.score.get() - truth.get()).abs() <= 1, "{name}");
        assert_eq!(report.stop, Stop::Depth);
    }
}

#[test]
fn a_dead_end_at_the_limit_of_the_scale_is_no_win() {
    let extremes = [Score::MAX_HEURISTIC, -Score::MAX_HEURISTIC];
    for fitness in extremes {
        let view = Tree::new(pig(100)).map_fitness(move |_, _| fitness).to_depth(1);
        let report = search("mcts", &view, &small().nodes(1000));
        assert!(!report.score.is_proven(), "{}", report.score);
        assert_eq!(report.stop, Stop::Depth);
    }
}

#[test]
fn a_comparison_and_a_picture_take_a_view() {
    let tree = Tree::new(TicTacToe::default());
    let view = tree.keep_first(2).to_depth(2);
    let contender = |name, tree| Registry::new().contender(name, tree).unwrap();

    let contenders = [contender("minimax", &tree), contender("minimax", &view)];
    let results = Comparison::new(contenders, small().depth(3)).run(|_| Ok(())).unwrap();
    let leaves: Vec<_> = results.rows()[..2].iter().map(|row| row.report.leaves).collect();
    assert_eq!(leaves, [9 * 8 * 7, 2 * 2]);
    assert!(results.disagreements().is_empty());

    assert_eq!(figures(Trace::of_tree(&view, 9, 1000)), 1 + 2 + 4);
    let trace = Trace::of_search(&contender("alphabeta", &view), &small(), 1000).unwrap();
    assert_eq!(figures(trace), 1 + 2 + 4);
}

#[test]
fn a_book_gives_no_move_that_a_view_hides() {
    let start = TicTacToe::default();
    let lines = ["b2", "b2 a1", "a1"].map(|line| start.read_line(line).unwrap());
    let [centre, corner] = [lines[0][0], lines[2][0]];
    let mut book = Book::new();
    for line in lines {
        book = book.with(&Record::new(start, line)).unwrap();
    }
    let offered = |tree: &Tree<TicTacToe>| -> Vec<_> {
        let hit = book.probe(tree, &Probe::new()).unwrap();
        hit.moves.iter().map(|candidate| candidate.mv).collect()
    };

    let tree = Tree::new(start);
    assert_eq!(offered(&tree), [centre, corner]);
    assert_eq!(offered(&tree.filter(move |child| child.last_move() != Some(centre))), [corner]);
}
