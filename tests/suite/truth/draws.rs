//! A tablebase under threefold repetition and the move clock.

use std::sync::Arc;

use plytree::book::Formats;
use plytree::games::Chess;
use plytree::rules::Rng;
use plytree::search::{Control, Registry, Stop, Strategy};
use plytree::tablebase::{Builder, Perfect};
use plytree::{Game, Hash, MoveList, Notation, Outcome, Score, Side, Zobrist};

use super::*;
use crate::support::*;

const ROOMS: usize = 8;
const ROOMS_ON_A_FLOOR: usize = 4;

/// A token moves round the rooms of a floor, or for good to a later floor, which resets the clock.
#[derive(Clone)]
struct Maze {
    /// Each room's mover and doors. Places past the rooms end the game.
    rooms: Arc<Vec<(Side, Vec<usize>)>>,
    ends: [Outcome; 4],
    at: usize,
    idle_plies: u32,
    clock: Option<u32>,
}

impl Maze {
    fn random(rng: &mut Rng) -> Self {
        let mut rooms = Vec::new();
        for room in 0..ROOMS {
            let first = room - room % ROOMS_ON_A_FLOOR;
            let count = 1 + rng.below(3);
            let mut door = || {
                let reach = if rng.below(3) == 0 { ROOMS + 4 - first } else { ROOMS_ON_A_FLOOR };
                first + rng.below(reach as u64) as usize
            };
            let doors = (0..count).map(|_| door()).collect();
            rooms.push((Side::BOTH[rng.below(2) as usize], doors));
        }
        let [first, second] = Side::BOTH.map(Outcome::win);
        let ends = if rng.below(2) == 0 {
            [1, 2, -1, -2].map(Outcome::by_lead)
        } else {
            [first, first, second, second]
        };
        let clock = (rng.below(3) > 0).then(|| 2 + rng.below(5) as u32);
        Self { rooms: Arc::new(rooms), ends, at: 0, idle_plies: 0, clock }
    }
}

impl Game for Maze {
    type Move = usize;

    fn turn(&self) -> Side {
        self.rooms.get(self.at).map_or(Side::First, |room| room.0)
    }

    fn moves(&self, moves: &mut MoveList<usize>) {
        moves.extend(0..self.rooms.get(self.at).map_or(0, |room| room.1.len()));
    }

    fn play(&mut self, door: usize) {
        let next = self.rooms[self.at].1[door];
        let stays = next / ROOMS_ON_A_FLOOR == self.at / ROOMS_ON_A_FLOOR;
        self.idle_plies = if stays { self.idle_plies + 1 } else { 0 };
        self.at = next;
    }

    fn outcome(&self) -> Option<Outcome> {
        let end = self.at.checked_sub(ROOMS).map(|end| self.ends[end]);
        end.or((self.plies_to_draw() == Some(0)).then_some(Outcome::DRAW))
    }

    fn hash(&self) -> Hash {
        Zobrist::new(0).key(self.at as u64)
    }

    fn reversible_plies(&self) -> u32 {
        self.idle_plies
    }

    fn plies_to_draw(&self) -> Option<u32> {
        self.clock.map(|clock| clock.saturating_sub(self.idle_plies))
    }
}

impl Heuristics for Maze {}

/// Plays out every line by the rules. `seen` has the rooms of the game so far, this one's too.
fn brute_force(state: &Maze, door: usize, seen: &mut Vec<usize>, ply: u32) -> Score {
    let next = state.after(door);
    if let Some(outcome) = next.outcome() {
        return Score::of(outcome, state.turn(), ply);
    }
    if seen.iter().filter(|&&room| room == next.at).count() == 2 {
        return Score::ZERO;
    }
    seen.push(next.at);
    let best = next.legal_moves().iter().map(|&it| brute_force(&next, it, seen, ply + 1)).max();
    seen.pop();
    if next.turn() == state.turn() { best.unwrap() } else { -best.unwrap() }
}

fn score_of(entry: PositionValue, mover: Side) -> Score {
    Score::of(entry.outcome.unwrap(), mover, entry.plies.unwrap_or(0))
}

#[test]
fn every_answer_is_the_one_that_brute_force_gives_under_the_real_rules() {
    let mut rng = Rng::new(1);
    let mut undone = 0;
    for game in 0..2400 {
        let mut tree = Tree::new(Maze::random(&mut rng));
        let table = Tablebase::build(&tree).unwrap();
        let mut seen = vec![0];
        while tree.outcome().is_none() {
            let state = tree.state().clone();
            let due: Vec<Score> = state
                .legal_moves()
                .iter()
                .map(|&it| brute_force(&state, it, &mut seen, 1))
                .collect();
            let best = *due.iter().max().unwrap();

            assert_eq!(score_of(table.probe_in(&tree).unwrap(), state.turn()), best, "game {game}");
            for (door, entry) in table.moves_in(&tree).unwrap() {
                assert_eq!(score_of(entry, state.turn()), due[door], "game {game}");
            }
            let perfect = Perfect::new(&table).search(&tree, &small()).unwrap();
            assert_eq!((perfect.score, due[perfect.best().unwrap()]), (best, best), "game {game}");

            for spec in ["pvs", "strong", "mcts", "proof", "bestfirst", "solver", "expectimax"] {
                let request = small().table(1 << 10).depth(3).nodes(200);
                let report = search(spec, &tree.with_tablebase(&table), &request);
                assert_eq!(due[report.best().unwrap()].margin(), best.margin(), "{spec}, {game}");
                assert!(!report.score.is_proven() || report.score == best, "{spec}, game {game}");
            }

            let fresh = Maze { clock: None, ..state.clone() };
            undone += usize::from(score_of(table.probe(&fresh).unwrap(), state.turn()) != best);
            tree = tree.play(rng.legal_move(&state).unwrap()).unwrap();
            seen.push(tree.state().at);
        }
    }
    assert!(undone > 100, "the rules changed only {undone} values");
}

#[test]
fn no_strategy_walks_into_a_third_repetition_when_it_can_mate() {
    let game = Chess::default().read_games(&case("table_repetition.pgn")).unwrap().next();
    let game = game.unwrap().unwrap();
    let start = Tree::new(game.start.clone());
    let table = Builder::new().symmetry(true).build(&start).unwrap();
    let tree = game.replay(&start.with_tablebase(&table)).unwrap();
    let registry = Registry::new().with("perfect", "", move |_| Ok(Perfect::new(&table)));
    for spec in ["pvs", "strong", "mcts", "perfect"] {
        let contender = registry.contender(spec, &tree).unwrap();
        let report = contender.strategy().search(contender.tree(), &small().nodes(2000)).unwrap();
        assert_eq!(tree.state().show_move(report.best().unwrap()), "Kc7", "{spec}");
        assert_eq!(report.score.win_in(), Some(3), "{spec}");
    }
}

#[test]
fn a_pawn_moves_before_the_clock_draws_and_no_win_is_claimed_once_it_must() {
    let folder = Folder::new();
    let late = "--position '2k5/8/8/7K/8/8/6P1/8 w - - 98 90'";
    assert_eq!(folder.run(&format!("tablebase build {late} --symmetry --out t"), "").status, 0);
    let ask = |command: &str| folder.run(&format!("{command} --json"), "").json().remove(0);

    let found = ask(&format!("search --strategy perfect --tablebase t {late} --time 1m"));
    assert!(["g2g3", "g2g4"].contains(&found["best"].as_str().unwrap()), "{found}");
    assert!(found["win_in"].as_i64() > Some(0));

    // Any king's move makes the hundredth ply, and so does the reply to it.
    let probed = ask(&format!("tablebase probe t {late} --moves Kg6"));
    assert_eq!(probed["result"], "draw");
}

#[test]
fn a_search_that_is_stopped_before_it_has_checked_a_win_claims_none() {
    let table = Builder::new().symmetry(true).build(&Tree::new(chess(ROOK))).unwrap();
    // The mate takes 31 plies, and the clock has 20.
    let tree = Tree::new(chess(&format!("{ROOK} - - 80 60"))).with_tablebase(&table);
    let control = Control::new();
    control.cancel();
    let request = small().control(control);
    let perfect = Perfect::new(&table).search(&tree, &request).unwrap();
    for report in [search("pvs", &tree, &request), perfect] {
        assert_eq!((report.score, report.stop), (Score::ZERO, Stop::Cancelled));
        assert!(report.best().is_some());
    }
}
