//! A game that is chosen at run time. The same game under its own type gives each expected value.

use std::sync::atomic::{AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use plytree::book::Formats;
use plytree::games::{
    AnyGame, AnyMove, Breakthrough, Chess, ConnectFour, Graph, Hex, Kalah, Othello, Pig, TicTacToe,
};
use plytree::lab::check_game;
use plytree::player::{Decision, Player};
use plytree::rules::View;
use plytree::search::{Contender, Exact, Registry, Report, Request, Strategy};
use plytree::tablebase::{Builder, Tablebase};
use plytree::{
    Error, Game, Hash, Heuristics, MoveList, Notation, Outcome, Retention, Score, Side, Tree,
    Zobrist,
};

use crate::support::*;

const SPECS: [&str; 11] = [
    "minimax",
    "alphabeta",
    "pvs",
    "mtdf",
    "strong",
    "mcts",
    "mcts:select=rave,playout=mast",
    "proof",
    "bestfirst",
    "expectimax",
    "solver",
];

/// The score, the visits and the line; or `None` where the strategy refuses the game.
fn result<G: Formats>(registry: &Registry<G>, spec: &str, game: G) -> Option<(Score, u64, String)> {
    let contender = registry.contender(spec, &Tree::new(game.clone())).unwrap();
    let report = contender.strategy().search(contender.tree(), &small().nodes(3000)).ok()?;
    Some((report.score, report.nodes, game.show_line(report.pv())))
}

fn assert_searches_agree<G: Formats>(game: G) {
    let own = Registry::<G>::new();
    for spec in SPECS {
        let expected = result(&own, spec, game.clone());
        let found = result(&Registry::new(), spec, AnyGame::new(game.clone()));
        assert_eq!(found, expected, "{spec} on {}", game.name());
    }
}

#[test]
fn every_search_visits_what_it_does_under_the_games_own_type() {
    assert_searches_agree(Chess::default());
    assert_searches_agree(ConnectFour::default());
    assert_searches_agree(Othello::default());
    assert_searches_agree(Graph::random(3));
}

#[test]
fn every_shipped_game_keeps_its_contract_under_the_one_type() {
    for game in [
        AnyGame::new(Chess::default()),
        AnyGame::new(ConnectFour::default()),
        AnyGame::new(Othello::default()),
        AnyGame::new(Kalah::default()),
        AnyGame::new(Pig::default()),
        AnyGame::new(Hex::new(5).unwrap()),
        AnyGame::new(Breakthrough::default()),
        AnyGame::new(TicTacToe::default()),
    ] {
        assert_eq!(check_game(&game, 3), Ok(()), "{}", game.name());
    }
}

/// Nim, as if a script gave its rules. They fail for good after so many calls.
#[derive(Clone)]
struct Script {
    sticks: u8,
    turn: Side,
    calls_left: Arc<AtomicI64>,
    error: Arc<OnceLock<Error>>,
}

impl Script {
    fn failing_after(calls: i64) -> Self {
        let calls_left = Arc::new(AtomicI64::new(calls));
        Self { sticks: 41, turn: Side::First, calls_left, error: Arc::default() }
    }

    fn answers(&self) -> bool {
        let answers = self.calls_left.fetch_sub(1, Relaxed) > 0;
        if !answers {
            self.error.get_or_init(|| Error::new("line 7: no such name"));
        }
        answers
    }
}

impl Game for Script {
    type Move = u8;

    fn turn(&self) -> Side {
        self.turn
    }

    fn moves(&self, moves: &mut MoveList<u8>) {
        if self.answers() {
            moves.extend(1..=self.sticks.min(3));
        }
    }

    fn play(&mut self, take: u8) {
        if self.answers() {
            self.sticks -= take;
            self.turn = !self.turn;
        }
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.answers() && self.sticks == 0).then(|| Outcome::win(!self.turn))
    }

    fn hash(&self) -> Hash {
        Zobrist::new(0).key(2 * u64::from(self.sticks) + self.turn as u64)
    }

    fn error(&self) -> Option<Error> {
        self.error.get().cloned()
    }
}

impl Notation for Script {
    fn name(&self) -> String {
        "script".into()
    }

    fn write_move(&self, take: u8) -> String {
        take.to_string()
    }

    fn draw(&self, _: &View<u8>) -> String {
        "|".repeat(self.sticks.into()) + "\n"
    }
}

impl Heuristics for Script {}
impl Formats for Script {}

#[test]
fn an_error_from_the_rules_ends_any_search_and_comes_back() {
    let registry = Registry::<AnyGame>::new();
    for spec in SPECS {
        for calls in (0..150).chain([200, 300]) {
            let script = Script::failing_after(i64::MAX);
            let contender = registry.contender(spec, &Tree::new(AnyGame::new(script.clone())));
            let contender = contender.unwrap();
            script.calls_left.store(calls, Relaxed);
            // With no limit, only the error can end it soon.
            let found = contender.strategy().search(contender.tree(), &small());
            assert_eq!(found.err(), Some(Error::new("line 7: no such name")), "{spec}, {calls}");
        }
    }
}

#[test]
fn an_error_from_the_rules_fails_a_move_and_a_tablebase() {
    let failing = |calls| Tree::new(AnyGame::new(Script::failing_after(calls)));
    assert_has(&failing(0).play(AnyMove::of::<Script>(1)).err().unwrap().to_string(), "line 7");
    assert_has(&Tablebase::build(&failing(50)).err().unwrap().to_string(), "line 7");
}

#[test]
fn a_game_with_no_move_codes_is_numbered_as_its_moves_are_met() {
    let game = AnyGame::new(Script::failing_after(i64::MAX));
    let report = Exact::pvs().search(&Tree::new(game.clone()), &small()).unwrap();
    // Whoever leaves a multiple of four wins.
    assert_eq!(report.best().and_then(AnyMove::to::<Script>), Some(1));
    assert_eq!(report.score.win_in(), Some(21));
}

fn compiled(spec: &str, tree: &Tree<AnyGame>) -> Contender<AnyGame> {
    Registry::compiled(Registry::<Othello>::new()).contender(spec, tree).unwrap()
}

fn othello() -> Tree<AnyGame> {
    Tree::new(AnyGame::new(Othello::default()))
}

/// The evaluations of each search: at the start, there again, after a move, and twice after a reset.
fn evaluations_in_a_game<G: Notation>(contender: &Contender<G>) -> Vec<u64> {
    let evaluations = |player: &mut Player<G>| {
        let decision = player.choose(&Request::new().depth(3), None).unwrap();
        let Decision::Search(report) = decision else { panic!("there is no book") };
        report.work.evaluations
    };
    let mut player = Player::new(contender);
    let mut counts = vec![evaluations(&mut player), evaluations(&mut player)];
    player.play(player.tree().state().read_move("d3").unwrap()).unwrap();
    counts.push(evaluations(&mut player));
    for _ in 0..2 {
        player.reset();
        counts.push(evaluations(&mut player));
    }
    counts
}

#[test]
fn a_compiled_player_retains_and_forgets_as_one_of_the_games_own_type_does() {
    let tree = Tree::new(Othello::default()).with_retention(Retention::All);
    let expected = evaluations_in_a_game(&Registry::new().contender("minimax", &tree).unwrap());
    assert_eq!(expected[..2], [56, 0]);
    let contender = compiled("minimax", &othello().with_retention(Retention::All));
    assert_eq!(evaluations_in_a_game(&contender), expected);
}

#[test]
fn a_compiled_strategy_takes_another_evaluator_and_order() {
    let changed = |tree: &Tree<AnyGame>| {
        tree.with_evaluator(|state: &AnyGame| Score::new((state.hash().0 % 100) as i32))
            .with_order(|_: &AnyGame, mv: AnyMove| -(AnyGame::encode(mv) as i32))
    };
    let summary = |report: Report<AnyMove>| (report.score, report.nodes);
    let request = small().depth(5);
    let expected = summary(Exact::pvs().search(&changed(&othello()), &request).unwrap());

    let before = compiled("pvs", &changed(&othello()));
    assert_eq!(summary(before.strategy().search(before.tree(), &request).unwrap()), expected);
    let after = compiled("pvs", &othello());
    assert_eq!(
        summary(after.strategy().search(&changed(after.tree()), &request).unwrap()),
        expected
    );
}

#[test]
fn a_compiled_strategy_refuses_another_game_and_a_view_that_it_was_not_made_with() {
    let pvs = compiled("pvs", &othello());
    let refusal = |tree: &Tree<AnyGame>| {
        pvs.strategy().search(tree, &small().depth(1)).unwrap_err().to_string()
    };
    assert_has(&refusal(&Tree::new(AnyGame::new(Kalah::default()))), "not kalah:6x4");
    assert_has(&refusal(&pvs.tree().keep_first(1)), "only the views that its spec names");
}

#[test]
fn the_command_builds_a_tablebase_in_the_memory_that_the_games_own_type_needs() {
    let bytes = 12 << 20;
    let tree = Tree::new(ConnectFour::new(4, 4).unwrap());
    let expected = Builder::new().memory(bytes).build(&tree).unwrap().positions();
    let line = format!("tablebase build --game connect4:4x4 --memory {bytes} --out t --json");
    assert_eq!(Folder::new().run(&line, "").json()[0]["positions"], expected);
}
