//! Each method does what its paper says.

use plytree::games::{AnyGame, Graph, Othello};
use plytree::lab::SelfPlay;
use plytree::search::best_first::mcts::{MctsStep, Prediction, Select};
use plytree::search::{Mcts, Registry, Strategy};
use plytree::{Game, Node, Notation, Side, Tree, rules::Rng};

use crate::support::*;

#[test]
fn equal_visits_go_to_the_better_value() {
    let tree = Tree::new(Graph::load(case("visit_tie.txt")).unwrap());
    for select in ["uct", "puct", "rave", "grave", "gumbel"] {
        let report = search(&format!("mcts:select={select}"), &tree, &small().simulations(2));
        assert_eq!(tree.state().write_move(report.best().unwrap()), "swim", "{select}");
    }
}

#[test]
fn each_position_of_a_rollout_is_a_node() {
    // Every line of this graph is 13 plies long, so a simulation meets 14 positions.
    let tree = Tree::new(Graph::load(case("visit_tie.txt")).unwrap());
    assert_eq!(search("mcts", &tree, &small().simulations(2)).nodes, 28);

    let report = search("mcts", &Tree::new(Othello::default()), &small().nodes(5000));
    assert_eq!(report.nodes, 5000);
    assert!(report.simulations <= 5000 / 50, "a game of Othello has about 60 plies");
}

#[test]
fn a_networks_answers_are_evaluations_and_are_not_kept_for_other_rules() {
    let network = |positions: &[AnyGame]| {
        let predict =
            |state: &AnyGame| Prediction::from_logits(vec![0.0; state.legal_moves().len()], 0.0);
        Ok(positions.iter().map(predict).collect())
    };
    let mut mcts = Mcts::new().select(Select::Puct).network(network);
    for size in [7, 8] {
        let report = mcts.search(&Tree::new(hex(size)), &small().simulations(20));
        // The root, and one new leaf for each simulation.
        assert_eq!(report.unwrap().work.evaluations, 21);
    }
}

#[test]
fn pucts_exploration_grows_with_the_visits_as_alphazeros_does() {
    /// The first move of a line alone fixes its reward.
    #[derive(Clone)]
    struct Bandit;

    impl MctsStep<AnyGame> for Bandit {
        type Stats = ();

        fn judge(&mut self, leaf: &Node<AnyGame>, _: &mut Rng) -> Option<f32> {
            let for_root =
                if leaf.line().first().copied() == AnyGame::decode(0) { 0.75 } else { 0.5 };
            Some(if leaf.turn() == Side::First { for_root } else { 1.0 - for_root })
        }
    }

    let tree = Tree::new(uniform(2, 60, 0.0, 0));
    let request = small().table(16 << 20).simulations(20_000);
    let moves =
        Mcts::new().select(Select::Puct).with(Bandit).search(&tree, &request).unwrap().moves;

    // By now the bonus just makes up the difference between the two means.
    let bonus = |at: usize| 0.5 * 20_000_f64.sqrt() / (1.0 + moves[at].visits as f64);
    let exploration = 0.25 / (bonus(1) - bonus(0));
    let published = 1.0 + (39_653.0_f64 / 19_652.0).ln();
    assert!((exploration - published).abs() < 0.02, "{exploration}");
}

#[test]
fn gumbel_search_has_noise_in_self_play_alone() {
    let tree = Tree::new(hex(5));
    let request = small().simulations(64);
    let moves = |spec, request| search(spec, &tree, request).moves;
    let [plain, quiet, noisy] = [
        "mcts:select=gumbel",
        "mcts:select=gumbel,gumbel-noise=0",
        "mcts:select=gumbel,gumbel-noise=1",
    ];
    let training = request.clone().self_play();
    assert_eq!(moves(plain, &request), moves(quiet, &request));
    assert_eq!(moves(plain, &training), moves(noisy, &training));
    assert_ne!(moves(plain, &request), moves(noisy, &request));
}

#[test]
fn visits_are_kept_from_move_to_move_unless_there_is_noise_or_a_key_says_not() {
    let keeps_visits = |spec: &str| {
        let tree = Tree::new(hex(4));
        let mut strategy = Registry::new().contender(spec, &tree).unwrap().strategy();
        let request = small().simulations(300);
        let best = strategy.search(&tree, &request).unwrap().best().unwrap();
        let next = strategy.search(&tree.play(best).unwrap(), &request).unwrap();
        next.moves.iter().map(|it| it.visits).sum::<u64>() > 300
    };
    assert!(keeps_visits("mcts:select=puct"));
    assert!(!keeps_visits("mcts:select=puct,reuse=off"));
    assert!(!keeps_visits("mcts:select=puct,noise=0.25"));
}

#[test]
fn root_noise_is_as_strong_late_in_a_game_of_self_play_as_at_its_start() {
    let game = hex(7);
    let spec = "mcts:select=puct,noise=1,noise-alpha=0.01,exploration=100";
    let contender = Registry::new().contender(spec, &Tree::new(game.clone())).unwrap();
    let mut top_shares = [0.0; 4];
    let selfplay = SelfPlay::new(contender, small().simulations(100)).games(40).longest(4);
    let add = |episode: &plytree::lab::Episode, _: &_| {
        for (sum, sample) in top_shares.iter_mut().zip(episode.samples(&game)?) {
            *sum += sample.policy.iter().copied().fold(0.0, f32::max) / 40.0;
        }
        Ok(())
    };
    selfplay.run(add).unwrap();
    // The greatest of 49 shares under a Dirichlet of 0.01 has a mean of about 0.76.
    assert!(top_shares.iter().all(|&share| share > 0.65), "{top_shares:?}");
}

#[test]
fn grave_borrows_the_opponents_averages_from_the_root() {
    // `good` holds Max to 1 wherever Min plays it, and each other reply loses. The lines are too long
    // to be proved. Below the root only the root is trusted, and there it is not Min's turn.
    let mut text = String::from("root max: go=reply\nreply min: a=w0 b=w0 c=w0 good=l0\n");
    for ply in 0..40 {
        text += &format!("w{ply} max: on=w{0} off=w{0}\nl{ply} max: on=l{0} off=l{0}\n", ply + 1);
    }
    let tree = Tree::new((text + "w40 max: 1\nl40 max: -1").parse::<Graph>().unwrap());
    let request = small().simulations(40);
    let report = search("mcts:select=grave,grave-visits=1000", &tree, &request);
    // Each bad reply is tried about once, since the root's average for it is then a loss.
    assert!(report.moves[0].value < Some(-0.7), "{:?}", report.moves);
}
