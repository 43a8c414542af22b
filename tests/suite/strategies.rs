//! The strategies that are not exact.

use std::collections::HashSet;

use plytree::games::{Chess, ConnectFour, TicTacToe};
use plytree::player::Player;
use plytree::search::{Registry, Stop};
use plytree::{Game, Heuristics, Side, Tree};

use crate::support::*;

/// Plays `spec` for one side against every possible line of the other.
fn never_loses(spec: &str, side: Side, tree: &Tree<TicTacToe>) {
    if let Some(outcome) = tree.outcome() {
        let line: Vec<_> = tree.history().moves().collect();
        assert_ne!(outcome.winner(), Some(!side), "{spec} lost {line:?}");
        return;
    }
    let moves = if tree.state().turn() == side {
        let report = search(spec, tree, &small().table(1 << 20).nodes(10_000));
        Vec::from_iter(report.best())
    } else {
        tree.state().legal_moves().to_vec()
    };
    for mv in moves {
        never_loses(spec, side, &tree.play(mv).unwrap());
    }
}

#[test]
fn best_first_searches_never_lose_tic_tac_toe() {
    for spec in ["mcts", "mcts:playout=fitness,priors=order", "bestfirst"] {
        for side in Side::BOTH {
            never_loses(spec, side, &Tree::new(TicTacToe::default()));
        }
    }
}

#[test]
fn wins_and_losses_are_proved() {
    let state = chess("2k5/8/3K4/8/8/8/8/7R w");
    for spec in ["proof", "mcts", "bestfirst", "strong", "strong:threads=2", "mcts:threads=2"] {
        let tree = Tree::new(state.clone());
        let mut request = small().table(1 << 24).nodes(2_000_000);
        if spec.starts_with("strong") {
            request = request.depth(12);
        } else if !spec.starts_with("mcts") {
            request = request.depth(3);
        }

        let won = search(spec, &tree, &request);
        assert_eq!(won.stop, Stop::Solved, "{spec}: {won:?}");
        assert!(won.score.win_in() >= Some(3), "{spec}: {won:?}");

        let lost = search(spec, &tree.play_line("Rb1").unwrap(), &request);
        assert_eq!(lost.score.win_in(), Some(-2), "{spec}");
    }
    assert_eq!(search("proof", &Tree::new(state), &small().depth(2)).score.win_in(), None);
}

#[test]
fn a_full_annex_stops_the_search_or_its_growth_and_says_so() {
    for (spec, stop) in
        [("mcts", Stop::Nodes), ("bestfirst", Stop::Memory), ("proof", Stop::Memory)]
    {
        let report =
            search(spec, &Tree::new(ConnectFour::default()), &small().table(4096).nodes(20_000));
        assert!(report.full, "{spec}");
        assert_eq!(report.stop, stop, "{spec}");
        assert!(report.best().is_some(), "{spec}");
    }
}

#[test]
fn mcts_keeps_its_statistics_when_the_tree_is_rerooted() {
    let tree = Tree::new(ConnectFour::default());
    let mut mcts = Registry::new().contender("mcts", &tree).unwrap().strategy();
    let first = mcts.search(&tree, &small().nodes(20_000)).unwrap();
    let later = tree.follow(first.pv()[..2].to_vec()).unwrap();
    mcts.prepare(&later, &small()).unwrap();
    assert_eq!(mcts.search(&later, &small().nodes(0)).unwrap().pv(), &first.pv()[2..]);
}

#[test]
fn a_seed_fixes_a_random_search() {
    let lines =
        |spec, seed| search(spec, &wandered(&pig(100), 9, 1), &small().nodes(500).seed(seed)).lines;
    assert_eq!(lines("mcts", 1), lines("mcts", 1));
    assert_ne!(lines("mcts", 1), lines("mcts", 2));

    let first = |seed| search("random", &Tree::new(Chess::default()), &small().seed(seed)).best();
    let distinct: HashSet<_> = (0..200).map(first).collect();
    assert_eq!(distinct.len(), 20);
}

#[test]
fn strong_wins_king_and_rook_against_king() {
    let tree = Tree::new(chess("8/8/8/4k3/8/8/8/R3K3 w"));
    let mut player = Player::new(&Registry::new().contender("strong", &tree).unwrap());
    let request = || small().table(1 << 22).nodes(60_000);
    while let Some(mv) = player.choose(&request(), None).unwrap().best() {
        player.play(mv).unwrap();
    }
    assert_eq!(player.tree().ending(), Some("checkmate"));
}

/// How many of the positions are wins in three, each of which `strong` must see at that depth.
fn count_wins_in_three<G: Heuristics>(trees: impl Iterator<Item = Tree<G>>) -> usize {
    let request = small().table(1 << 12).depth(3);
    let wins = trees.filter(|tree| search("minimax", tree, &request).score.win_in() == Some(3));
    let found: Vec<_> = wins.map(|tree| search("strong", &tree, &request).score.win_in()).collect();
    assert_eq!(found, vec![Some(3); found.len()]);
    found.len()
}

#[test]
fn strong_prunes_no_short_win_for_want_of_a_hint() {
    let reported = Tree::new(ConnectFour::default()).play_line("7437442131466716").unwrap();
    let report = search("strong", &reported, &small().depth(3));
    assert_eq!(report.best(), Some(4));
    assert_eq!(report.score.win_in(), Some(3));

    // Connect Four has noisy moves and no other such hint. Tic-tac-toe has none.
    let connect_four = (0..3000).map(|seed| wandered(&ConnectFour::default(), 14, seed));
    assert!(count_wins_in_three(connect_four) > 50);
    let tic_tac_toe = (0..200).map(|seed| wandered(&TicTacToe::default(), 4, seed));
    assert!(count_wins_in_three(tic_tac_toe) > 20);
}
