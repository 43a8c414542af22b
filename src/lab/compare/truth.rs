//! The value of each move under perfect play, used to grade a search's choice.

use std::sync::{Arc, Mutex, PoisonError};

use crate::rules::{Game, Outcome};
use crate::search::{Contender, Control, Request, Solution, Solver, Strategy};
use crate::sort;
use crate::tablebase::{Builder, PositionValue, Tablebase};
use crate::tree::{Heuristics, Tree};
use crate::{Error, Result};

/// The source of a [comparison](super::Comparison::truth)'s right answers.
///
/// ```
/// use plytree::lab::{Comparison, Truth};
/// use plytree::search::{Registry, Request};
/// use plytree::{Tree, games::TicTacToe, tablebase::Tablebase};
///
/// let tree = Tree::new(TicTacToe::default());
/// let contenders = ["random", "pvs"].map(|name| Registry::new().contender(name, &tree).unwrap());
/// let comparison = Comparison::new(contenders, Request::new()).sample(30, 0..=4)?;
/// let results = comparison.truth(Truth::of(&Tablebase::build(&tree)?)).run(|_| Ok(()))?;
/// let [random, pvs] = [0, 1].map(|at| results.contrasts()[at].accuracy.unwrap());
/// assert!(random.interval.1 < 1.0);
/// assert_eq!(pvs.share, 1.0);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Clone)]
pub struct Truth<G: Game>(Arc<Valuer<G>>);

type Valuer<G> = dyn Fn(&Tree<G>, &Control) -> Result<Valuation<<G as Game>::Move>> + Send + Sync;

/// The value of each move of one position.
pub(super) struct Valuation<M> {
    /// The best first.
    moves: Vec<(M, PositionValue)>,
    tolerance: f64,
}

/// How one choice compares with perfect play.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Grade {
    /// Whether the move keeps the position's result and margin, or in a game of chance its value. A
    /// slower win is optimal too.
    pub optimal: bool,
    /// The [value](PositionValue::value) that the move gives away.
    pub cost: f64,
    /// Whether the move turns a win into a draw or a loss, or a draw into a loss. `None` in a game
    /// of chance.
    pub changes_result: Option<bool>,
    /// The plies by which the move delays the win, if the position is won and the move is optimal.
    pub plies_lost: Option<u32>,
    /// Whether the position is won.
    pub(super) is_won: bool,
    /// Whether any move would have been optimal.
    pub(super) is_trivial: bool,
}

impl<G: Game> Truth<G> {
    /// Takes the answers from a tablebase, which must hold every position that is graded.
    pub fn of(table: &Tablebase<G>) -> Self {
        let table = table.clone();
        Self::new(move |tree, _| {
            look_up(&table, tree).ok_or_else(|| Error::new("the tablebase does not hold it"))
        })
    }

    fn new(
        value: impl Fn(&Tree<G>, &Control) -> Result<Valuation<G::Move>> + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(value))
    }

    pub(super) fn value_moves(
        &self,
        tree: &Tree<G>,
        control: &Control,
    ) -> Result<Valuation<G::Move>> {
        tree.state().players().require_sides("grading against perfect play")?;
        self.0(tree, control)
    }
}

impl<G: Heuristics> Truth<G> {
    /// Solves each move of each position, however long that takes, with a transposition table of
    /// `table_bytes`. This suits the endings of a game that is too large for a tablebase.
    ///
    /// If the game has dice, or does not give [`plies_left`](Game::plies_left), a search might
    /// never end. In that case `builder` makes a tablebase from the position instead.
    pub fn by_solving(table_bytes: usize, builder: Builder) -> Self {
        let make_solver =
            |tree: &Tree<G>| Ok(Contender::new("solver", &tree.for_solving()?, Solver::new));
        Self::by_solver(Box::new(make_solver), table_bytes, builder)
    }

    /// Like [`by_solving`](Self::by_solving), with the solver that `make_solver` gives for a tree.
    pub(crate) fn by_solver(
        make_solver: Box<MakeSolver<G>>,
        table_bytes: usize,
        builder: Builder,
    ) -> Self {
        let request = Request::new().table(table_bytes);
        let solving =
            Mutex::new(Solving { make_solver, solver: None, table: None, request, builder });
        Self::new(move |tree, control| {
            let mut solving = solving.lock().unwrap_or_else(PoisonError::into_inner);
            solving.request.control = control.clone();
            solving.value(tree)
        })
    }
}

fn look_up<G: Game>(table: &Tablebase<G>, tree: &Tree<G>) -> Option<Valuation<G::Move>> {
    Some(Valuation { moves: table.moves_in(tree)?, tolerance: table.tolerance() })
}

type MakeSolver<G> = dyn Fn(&Tree<G>) -> Result<Contender<G>> + Send;

/// What is kept from one position to the next.
struct Solving<G: Game> {
    make_solver: Box<MakeSolver<G>>,
    /// The solver, and a tree of the family for which its transposition table is valid.
    solver: Option<(Box<dyn Strategy<G>>, Tree<G>)>,
    request: Request<G>,
    builder: Builder,
    table: Option<Tablebase<G>>,
}

impl<G: Heuristics> Solving<G> {
    fn value(&mut self, game: &Tree<G>) -> Result<Valuation<G::Move>> {
        let state = game.state();
        if state.plies_left().is_some() && !state.has_chance() {
            return self.search(state);
        }
        if let Some(valuation) = self.table.as_ref().and_then(|table| look_up(table, game)) {
            return Ok(valuation);
        }
        self.table = None;
        let table = self.table.insert(self.builder.build(&Tree::new(state.clone()))?);
        Ok(look_up(table, game).expect("a tablebase holds its root"))
    }

    fn search(&mut self, state: &G) -> Result<Valuation<G::Move>> {
        let (solver, like) = match &mut self.solver {
            Some(made) => made,
            unmade => {
                let contender = (self.make_solver)(&Tree::new(state.clone()))?;
                unmade.insert((contender.strategy(), contender.tree().clone()))
            }
        };
        let tree = like.restarted(state.clone());
        let mut moves = Vec::new();
        for &mv in tree.state().legal_moves().iter() {
            let next = tree.play(mv)?;
            let solution = Solution::by(&mut **solver, &next, &self.request)?;
            let outcome =
                solution.outcome.ok_or_else(|| Error::new("its lines are too long to solve"))?;
            let plies = solution.plies.unwrap_or(0) + 1;
            moves.push((mv, PositionValue::solved(outcome, plies, tree.state().turn())));
        }
        sort::by(&mut moves, |(_, one), (_, other)| other.value.total_cmp(&one.value));
        Ok(Valuation { moves, tolerance: 0.0 })
    }
}

impl<M: Copy + Eq> Valuation<M> {
    pub(super) fn grade(&self, choice: M) -> Option<Grade> {
        let &(_, best) = self.moves.first()?;
        let &(_, chosen) = self.moves.iter().find(|&&(mv, _)| mv == choice)?;
        let is_optimal = |entry: PositionValue| entry.is_as_good_as(best, self.tolerance);
        let winner = |entry: PositionValue| entry.outcome.map(Outcome::winner);
        let optimal = is_optimal(chosen);
        let is_won = best.plies.is_some() && best.value > 0.0;
        let optimal_moves = self.moves.iter().filter(|&&(_, entry)| is_optimal(entry));
        let quickest = optimal_moves.filter_map(|(_, entry)| entry.plies).min();
        let delay = chosen.plies.zip(quickest).filter(|_| is_won && optimal);
        Some(Grade {
            plies_lost: delay.map(|(own, least)| own - least),
            is_won,
            optimal,
            cost: if optimal { 0.0 } else { best.value - chosen.value },
            changes_result: winner(best).map(|due| Some(due) != winner(chosen)),
            is_trivial: self.moves.iter().all(|&(_, entry)| is_optimal(entry)),
        })
    }
}
