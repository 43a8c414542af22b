//! The solver's short cuts and threads change no result.

use std::ops::RangeInclusive;

use plytree::games::{ConnectFour, Othello};
use plytree::lab::check_game;
use plytree::rules::View;
use plytree::search::{Request, Solver, solve};
use plytree::{Game, Hash, Heuristics, MoveList, Notation, Outcome, Side, Tree};
use proptest::prelude::*;

use crate::support::*;

/// `alphabeta` takes no bound on the lead, makes no guess, and finds the same distances.
#[track_caller]
fn assert_solves_as_alphabeta_does<G: Heuristics>(tree: &Tree<G>) {
    let request = Request::new().table(1 << 18);
    let expected = search("alphabeta:threats=off", tree, &request.clone().depth(200)).score;
    for threads in [1, 3] {
        let report = search("solver", tree, &request.clone().threads(threads));
        assert_eq!(report.score, expected);
        let Some(best) = report.best() else { continue };
        assert_eq!(search("solver", tree, &request.clone().only([best])).score, expected);
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn the_solver_finds_the_margin_and_the_distance(seed: u64, plies in 49_usize..56) {
        assert_solves_as_alphabeta_does(&wandered(&Othello::default(), plies, seed));
        assert_solves_as_alphabeta_does(&wandered(&kalah(4, 2), plies - 47, seed));
        assert_solves_as_alphabeta_does(&wandered(&ConnectFour::new(5, 5).unwrap(), plies - 44, seed));
    }
}

#[test]
fn a_solver_that_is_kept_builds_on_its_last_proof() {
    let tree = wandered(&Othello::default(), 46, 1).with_order_named("mobility").unwrap();
    let mut solver = Solver::new();
    let first = solver.solve(&tree, &Request::new()).unwrap();
    let again = solver.solve(&tree, &Request::new()).unwrap();
    assert_eq!((again.outcome, again.plies), (first.outcome, first.plies));
    assert!(again.nodes < first.nodes / 4, "{} after {}", again.nodes, first.nodes);
}

#[test]
fn the_french_federations_problem_40_is_won_by_38_with_a2() {
    let board = "O--OOOOX-OOOOOOXOOXXOOOXOOXOOOXXOOOOOOXX---OOOOX----O--X-------- X";
    let tree = Tree::new(board.parse::<Othello>().unwrap()).with_order_named("mobility").unwrap();
    let solution = solve(&tree, &Request::new().threads(2)).unwrap();
    assert_eq!(solution.outcome, Some(Outcome::win_by(Side::First, 38)));
    assert_eq!(tree.state().write_move(solution.best.unwrap()), "a2");
}

/// The sides take turns to score up to `MOST_POINTS`, in steps of a hundred.
#[derive(Clone)]
struct Race {
    left: u8,
    /// The first side's.
    lead: i32,
    /// How far the hint's bounds are from the lead so far.
    doubt: Option<i32>,
}

const MOST_POINTS: i32 = 900;

impl Race {
    fn new(doubt: Option<i32>) -> Self {
        Self { left: 3, lead: 0, doubt }
    }

    fn movers(&self, points: i32) -> i32 {
        if self.turn() == Side::First { points } else { -points }
    }
}

impl Game for Race {
    type Move = i32;

    fn turn(&self) -> Side {
        Side::BOTH[usize::from(self.left.is_multiple_of(2))]
    }

    fn moves(&self, moves: &mut MoveList<i32>) {
        moves.extend((0..=MOST_POINTS).step_by(100).filter(|_| self.left > 0));
    }

    fn play(&mut self, points: i32) {
        self.lead += self.movers(points);
        self.left -= 1;
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0).then(|| Outcome::by_lead(self.lead))
    }

    fn hash(&self) -> Hash {
        plytree::Zobrist::new(1).key((self.lead * 4 + i32::from(self.left)) as u64)
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.left.into())
    }

    fn lead_bounds(&self, _: i32) -> Option<RangeInclusive<i32>> {
        let lead = self.movers(self.lead);
        self.doubt.map(|doubt| lead - doubt..=lead + doubt)
    }
}

impl Heuristics for Race {}

impl Notation for Race {
    fn name(&self) -> String {
        "race".to_owned()
    }

    fn write_move(&self, points: i32) -> String {
        points.to_string()
    }

    fn draw(&self, _: &View<i32>) -> String {
        format!("{} {}", self.left, self.lead)
    }
}

#[test]
fn bounds_on_the_lead_save_visits_and_change_no_result() {
    let [without, with] = [None, Some(MOST_POINTS)]
        .map(|doubt| search("solver", &Tree::new(Race::new(doubt)), &small()));
    // Both sides always score the most, and the first side moves once more.
    assert_eq!(without.score.margin(), Some(MOST_POINTS));
    assert_eq!(with.score, without.score);
    assert!(with.nodes < without.nodes);
}

#[test]
fn a_wide_range_of_margins_takes_few_passes() {
    // The narrow search sees at most 200 points a move, so its guess is 700 short.
    let report = search("solver", &Tree::new(Race::new(Some(MOST_POINTS))), &small());
    assert!(report.passes < 100, "{}", report.passes);
}

#[test]
fn a_wrong_bound_on_the_lead_is_named() {
    check_game(&Race::new(Some(MOST_POINTS)), 3).unwrap();
    let fault = message(check_game(&Race::new(Some(MOST_POINTS - 1)), 3));
    assert_has(&fault, "at the start: lead_bounds(");
    assert_has(&fault, "gives -899..=899, but best play ends with a lead of 900");
}
