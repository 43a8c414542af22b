//! Running the searches of a comparison.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::measure::Measure;
use super::results::Results;
use super::row::{Peers, Row, label};
use super::sample::sample;
use super::sweep::{Grid, Sweep};
use super::truth::{Truth, Valuation};
use crate::Result;
use crate::book::{Case, Formats, Record};
use crate::lab::document::Provenance;
use crate::rules::Game;
use crate::search::{Contender, Depth, Request};
use crate::sort;
use crate::text::quoted;
use crate::tree::{Retention, Tree};

/// How many times a timed search is run by default.
const TIMED_REPEATS: usize = 3;

/// An experiment: every contender on every position, perhaps at several depths.
///
/// Each search has a new strategy, so its counts of visits and leaves never depend on what ran
/// before. Under [`Retention::All`], contenders with the same fitness and move ordering share one
/// tree for each position. A search is marked as warm if an earlier search had grown that tree.
///
/// ```
/// use plytree::search::{Registry, Request};
/// use plytree::{Tree, games::Othello, lab::Comparison, lab::Format};
///
/// let tree = Tree::new(Othello::default());
/// let registry = Registry::new();
/// let contenders = ["minimax", "mtdf"].map(|name| registry.contender(name, &tree).unwrap());
/// let comparison = Comparison::new(contenders, Request::new().depth(3)).sample(10, 0..=40)?;
/// let results = comparison.measure("nodes").run(|_| Ok(()))?;
/// assert!(results.disagreements().is_empty());
/// let (_, high) = results.contrasts()[1].interval.unwrap();
/// assert!(high < 1.0);
/// println!("{}", results.summary(Format::Latex));
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Comparison<G: Game> {
    contenders: Vec<Contender<G>>,
    cases: Vec<Case<G>>,
    request: Request<G>,
    depths: Vec<Option<Depth>>,
    /// The measure that the caller named, if any.
    measure: Option<Measure>,
    repeats: Option<usize>,
    grid: Grid,
    truth: Option<Truth<G>>,
    provenance: Arc<Provenance>,
}

impl<G: Formats> Comparison<G> {
    /// A comparison under the limits of `request`, on the game's [samples](Formats::samples).
    pub fn new(contenders: impl IntoIterator<Item = Contender<G>>, request: Request<G>) -> Self {
        let contenders: Vec<_> = contenders.into_iter().collect();
        let samples =
            contenders.iter().take(1).flat_map(|it| it.tree().history().start().samples());
        let cases = samples.map(Case::from).collect();
        Self {
            depths: vec![request.limits().depth],
            measure: None,
            repeats: None,
            grid: Grid::default(),
            truth: None,
            provenance: Arc::new(Provenance::new(request.seed)),
            contenders,
            cases,
            request,
        }
    }

    /// A comparison of `specs`, each tried at every combination of the [`Sweep`]s' values. A sweep
    /// applies to a spec only if the spec has its key and leaves that key unset. `make` turns a
    /// spec into a contender, as a [registry](crate::search::Registry) does.
    ///
    /// # Errors
    /// If `make` fails, a sweep applies to no spec, or there would be over 1,000 contenders.
    pub fn of_sweeps(
        specs: &[impl AsRef<str>],
        sweeps: &[Sweep],
        make: impl Fn(&str) -> Result<Contender<G>>,
        request: Request<G>,
    ) -> Result<Self> {
        let specs: Vec<&str> = specs.iter().map(AsRef::as_ref).collect();
        let grid = Grid::new(&specs, sweeps, &make)?;
        let contenders = grid.places.iter().map(|place| make(&grid.spec(place)));
        let contenders: Vec<_> = contenders.collect::<Result<_>>()?;
        Ok(Self { grid, ..Self::new(contenders, request) })
    }

    /// Uses `count` distinct, unfinished positions instead. Each comes from a separate random game,
    /// drawn with the request's seed. `plies` says how far a position may be from the root of the
    /// first contender's tree.
    ///
    /// # Errors
    /// If random play cannot find `count` such positions.
    pub fn sample(self, count: usize, plies: RangeInclusive<usize>) -> Result<Self> {
        let Some(first) = self.contenders.first() else { return Ok(self) };
        let positions = sample(&Record::of(first.tree()), count, plies, &self.request)?;
        Ok(self.cases(positions.into_iter().map(Case::from)))
    }

    /// Uses these positions instead.
    #[must_use]
    pub fn cases(self, cases: impl IntoIterator<Item = Case<G>>) -> Self {
        Self { cases: cases.into_iter().collect(), ..self }
    }

    /// Searches to each of these depths, afresh.
    #[must_use]
    pub fn sweep(self, depths: impl IntoIterator<Item = Depth>) -> Self {
        Self { depths: depths.into_iter().map(Some).collect(), ..self }
    }

    /// Names the quantity that the [contrasts](Results::contrasts) compare. The default is
    /// `leaves`. The others are `nodes`, `evaluations`, `seconds`, any other count in
    /// [`Row::to_json`], and any counter that a strategy [declares](crate::search::Run::declare).
    #[must_use]
    pub fn measure(self, name: &str) -> Self {
        Self { measure: Some(Measure(name.to_owned())), ..self }
    }

    /// Runs each search `repeats` times, taking turns with the other contenders, and keeps the run
    /// whose measure is the median. The default is 3 if the measure is `seconds`. It is also 3 if a
    /// measure was named, there are several contenders, and any has a time limit. Otherwise it
    /// is 1.
    #[must_use]
    pub fn repeats(self, repeats: usize) -> Self {
        Self { repeats: Some(repeats.max(1)), ..self }
    }

    /// [Grades](Row::grade) each choice against perfect play, and gives each strategy its
    /// [accuracy](super::Contrast::accuracy).
    #[must_use]
    pub fn truth(self, truth: Truth<G>) -> Self {
        Self { truth: Some(truth), ..self }
    }

    /// Records the command that reproduces the comparison. The results show it beside the version
    /// and the seed.
    #[must_use]
    pub fn command(mut self, command: &str) -> Self {
        Arc::make_mut(&mut self.provenance).command = Some(command.to_owned());
        self
    }

    /// How many rows the comparison gives.
    pub fn searches(&self) -> usize {
        self.cases.len() * self.depths.len() * self.contenders.len()
    }

    /// Runs every search, and shows each row to `each` as it comes.
    ///
    /// # Errors
    /// If a strategy refuses the game, no strategy reports the measure at the first position, the
    /// truth of a position cannot be found, or `each` fails.
    pub fn run(&self, mut each: impl FnMut(&Row<G>) -> Result<()>) -> Result<Results<G>> {
        let mut rows = Vec::new();
        for (case_number, case) in self.cases.iter().enumerate() {
            let valuation = self.value_moves(case)?;
            let mut each = |row: &mut Row<G>| {
                let choice = row.report.best();
                row.grade = valuation.as_ref().zip(choice).and_then(|(it, mv)| it.grade(mv));
                each(row)
            };
            for &depth in &self.depths {
                let is_first = rows.is_empty();
                rows.extend(self.search_by_all(case_number, depth, &mut each)?);
                if is_first {
                    self.measured().check(rows.iter().map(|row| &row.report))?;
                }
            }
        }
        Ok(Results {
            rows,
            measure: self.measured(),
            repeats: self.rounds(),
            grid: self.grid.clone(),
            provenance: Provenance::clone(&self.provenance),
        })
    }

    /// `None` unless there is a truth, and a side has a move to choose.
    fn value_moves(&self, case: &Case<G>) -> Result<Option<Valuation<G::Move>>> {
        let state = case.record.end();
        let has_choice = state.outcome().is_none() && !state.is_chance();
        let Some(truth) = self.truth.as_ref().filter(|_| has_choice) else { return Ok(None) };
        let place = || format!("the position {}", quoted(&label(&case.record)));
        let tree = case.record.replay(&Tree::new(case.record.start.clone()))?;
        let valuation = truth.value_moves(&tree, &self.request.control);
        valuation.map(Some).map_err(|error| error.within(place()))
    }

    fn measured(&self) -> Measure {
        self.measure.clone().unwrap_or_else(|| Measure(Measure::USUAL.to_owned()))
    }

    /// How often each search is run.
    fn rounds(&self) -> usize {
        let has_time =
            |it: &Contender<G>| it.limits.unwrap_or(self.request.limits()).time.is_some();
        let is_race = self.contenders.len() > 1 && self.contenders.iter().any(has_time);
        let is_timed = self.measure.as_ref().is_some_and(|measure| measure.is_time() || is_race);
        let usual = if is_timed { TIMED_REPEATS } else { 1 };
        self.repeats.unwrap_or(usual)
    }

    /// One row for each contender. The contenders take turns, so that a slow spell of the machine
    /// affects them all alike.
    fn search_by_all(
        &self,
        case_number: usize,
        depth: Option<Depth>,
        each: &mut dyn FnMut(&mut Row<G>) -> Result<()>,
    ) -> Result<Vec<Row<G>>> {
        let count = self.contenders.len();
        let mut runs = vec![Vec::new(); count];
        let mut rows = Vec::new();
        for rounds_left in (0..self.rounds()).rev() {
            let mut shared = vec![None; count];
            for number in self.turns(case_number, rounds_left) {
                runs[number].push(self.search(case_number, depth, number, &mut shared)?);
                if rounds_left == 0 {
                    let mut row = self.median(std::mem::take(&mut runs[number]));
                    each(&mut row)?;
                    rows.push(row);
                }
            }
        }
        Ok(rows)
    }

    /// The contenders' order in one round. The order rotates, with two exceptions: the last round
    /// must be in the order of the rows, and with shared trees the order decides who finds a tree
    /// warm.
    fn turns(&self, case_number: usize, rounds_left: usize) -> Vec<usize> {
        let mut turns: Vec<usize> = (0..self.contenders.len()).collect();
        let shares = self.contenders.iter().any(|it| it.tree().retention() == Retention::All);
        if rounds_left > 0 && !shares && !turns.is_empty() {
            turns.rotate_left((case_number + rounds_left) % self.contenders.len());
        }
        turns
    }

    /// The run with the median measure. Of an even number of runs, the lower of the middle two.
    fn median(&self, mut runs: Vec<Row<G>>) -> Row<G> {
        let measure = self.measured();
        sort::by(&mut runs, |a, b| measure.of(&a.report).total_cmp(&measure.of(&b.report)));
        runs.swap_remove((runs.len() - 1) / 2)
    }

    fn search(
        &self,
        case_number: usize,
        depth: Option<Depth>,
        contender_number: usize,
        shared: &mut [Option<Tree<G>>],
    ) -> Result<Row<G>> {
        let contender = &self.contenders[contender_number];
        let case = &self.cases[case_number];
        let like = contender.tree();
        let slot = &mut shared[self.first_with_tree_of(contender)];
        let warm = slot.is_some();
        let tree = match slot {
            Some(tree) => tree.clone(),
            None => case.record.replay(&like.with_budget(like.budget()))?,
        };
        *slot = (like.retention() == Retention::All).then(|| tree.clone());

        let mut request = self.request.clone();
        request.limits.depth = depth;
        let mut strategy = contender.strategy();
        let report =
            strategy.prepare(&tree, &request).and_then(|()| strategy.search(&tree, &request));
        let report = report.map_err(|error| error.within(contender.name()))?;
        Ok(Row {
            case: case.clone(),
            strategy: contender.name().to_owned(),
            depth: contender.limits.map_or(depth, |own| own.depth),
            common_depth: depth,
            warm,
            solved: case.is_solved_by(report.best(), report.score.win_in()),
            grade: None,
            has_truth: self.truth.is_some(),
            report,
            scale: like.evaluator().scale(),
            has_cache: like.cache_budget() > 0,
            provenance: self.provenance.clone(),
            case_number,
            contender_number,
            peers: strategy
                .promise()
                .map(|promise| Peers { promise, first: self.first_with_fitness_of(contender) }),
        })
    }

    fn first_with_fitness_of(&self, contender: &Contender<G>) -> usize {
        self.contenders.iter().take_while(|other| !share_fitness(other, contender)).count()
    }

    fn first_with_tree_of(&self, contender: &Contender<G>) -> usize {
        self.contenders.iter().take_while(|other| !share_tree(other, contender)).count()
    }
}

fn share_fitness<G: Game>(one: &Contender<G>, other: &Contender<G>) -> bool {
    let (one, other) = (&one.origin, &other.origin);
    let is_same_game = one.family == other.family && one.views == other.views;
    is_same_game && one.fitness == other.fitness && one.weights == other.weights
}

/// Whether two contenders can share a tree. Their fitness and move ordering must both match,
/// because the tree retains the results of both.
fn share_tree<G: Game>(one: &Contender<G>, other: &Contender<G>) -> bool {
    share_fitness(one, other) && one.origin.order == other.origin.order
}
