//! Several strategies on the same positions.

mod output;
mod page;

#[cfg(feature = "cli")]
pub(crate) use self::output::report_json;
use crate::Result;
use crate::book::{Case, Formats};
use crate::fitness::Scale;
use crate::rules::Game;
use crate::search::{Contender, Depth, Promise, Report, Request, Stop};
use crate::tree::{Retention, Tree};

/// An experiment: every contender on every position, perhaps at several depths.
///
/// Each search has a new strategy, so its counts of visits and leaves never depend on what ran
/// before. Under [`Retention::All`], contenders with the same fitness and order share one tree for
/// each position, and a search that found it used is marked as warm.
///
/// ```
/// use plytree::search::{Registry, Request};
/// use plytree::{Tree, games::Othello, lab::Comparison};
///
/// let (tree, registry) = (Tree::new(Othello::default()), Registry::new());
/// let contenders = ["minimax", "mtdf"].map(|name| registry.contender(name, &tree).unwrap());
/// let results = Comparison::new(contenders, Request::new().depth(3)).run(|_| Ok(()))?;
/// assert!(results.disagreements().is_empty());
/// println!("{}", results.to_text());
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Comparison<G: Game> {
    contenders: Vec<Contender<G>>,
    cases: Vec<Case<G>>,
    request: Request<G>,
    depths: Vec<Option<Depth>>,
}

/// One search of a [`Comparison`].
#[derive(Clone)]
#[non_exhaustive]
pub struct Row<G: Game> {
    /// The position, and what was expected of it.
    pub case: Case<G>,
    /// The contender's name.
    pub strategy: String,
    /// The depth asked for.
    pub depth: Option<Depth>,
    /// What the search found.
    pub report: Report<G::Move>,
    /// Whether an earlier search had already grown the tree.
    pub warm: bool,
    /// Whether it met the case's expectation, if there is one.
    pub solved: Option<bool>,
    scale: Scale,
    case_number: usize,
    contender_number: usize,
    /// What it promises, and the first contender that has its fitness.
    peers: Option<(Promise, usize)>,
}

/// The rows of a [`Comparison`], by position, then depth, then contender.
pub struct Results<G: Game> {
    rows: Vec<Row<G>>,
}

impl<G: Formats> Comparison<G> {
    /// A comparison under the limits of `request`, on the game's [samples](Formats::samples).
    pub fn new(contenders: impl IntoIterator<Item = Contender<G>>, request: Request<G>) -> Self {
        let contenders: Vec<_> = contenders.into_iter().collect();
        let samples =
            contenders.iter().take(1).flat_map(|it| it.tree().history().start().samples());
        let cases = samples.map(Case::from).collect();
        Self { depths: vec![request.limits().depth], contenders, cases, request }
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

    /// How many searches it takes.
    #[cfg(feature = "cli")]
    pub(crate) fn searches(&self) -> usize {
        self.cases.len() * self.depths.len() * self.contenders.len()
    }

    /// Runs every search, and shows each row to `each` as it comes.
    ///
    /// # Errors
    /// If a strategy refuses the game, or `each` fails.
    pub fn run(&self, mut each: impl FnMut(&Row<G>) -> Result<()>) -> Result<Results<G>> {
        let mut rows = Vec::new();
        for (case_number, case) in self.cases.iter().enumerate() {
            for &depth in &self.depths {
                let mut shared = vec![None; self.contenders.len()];
                for contender_number in 0..self.contenders.len() {
                    let row =
                        self.search((case_number, case), depth, contender_number, &mut shared)?;
                    each(&row)?;
                    rows.push(row);
                }
            }
        }
        Ok(Results { rows })
    }

    fn search(
        &self,
        (case_number, case): (usize, &Case<G>),
        depth: Option<Depth>,
        contender_number: usize,
        shared: &mut [Option<Tree<G>>],
    ) -> Result<Row<G>> {
        let contender = &self.contenders[contender_number];
        let (like, own) = (contender.tree(), &contender.origin);
        let first = |same_order: bool| {
            let origins = self.contenders.iter().map(|other| &other.origin);
            let alike = origins.map(|it| {
                (it.family, &it.fitness) == (own.family, &own.fitness)
                    && (!same_order || it.order == own.order)
            });
            alike.take_while(|alike| !alike).count()
        };
        let slot = &mut shared[first(true)];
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
            depth,
            warm,
            solved: case.is_solved_by(report.best(), report.score.win_in()),
            report,
            scale: like.evaluator().scale(),
            case_number,
            contender_number,
            peers: strategy.promise().map(|promise| (promise, first(false))),
        })
    }
}

impl<G: Formats> Row<G> {
    /// The effective branching factor: the width of a uniform tree as deep, with as many leaves.
    pub fn branching(&self) -> Option<f64> {
        let depth = f64::from(self.report.depth.0);
        (depth > 0.0).then(|| (self.report.leaves as f64).powf(1.0 / depth))
    }

    /// Its leaves over the minimal tree's, where that is known.
    pub fn over_minimal(&self) -> Option<f64> {
        let minimal = self.case.record.end().minimal_leaves(self.report.depth.plies())?;
        Some(self.report.leaves as f64 / minimal as f64)
    }

    /// The position's `id`, or else the position as text.
    fn label(&self) -> String {
        let record = &self.case.record;
        let label = record.tag("id").map_or_else(|| record.position(), str::to_owned);
        if label.is_empty() { "start".to_owned() } else { label }
    }

    /// Whether both rows claim minimax's score at one depth. A solved score holds at any greater.
    fn is_peer(&self, other: &Self) -> bool {
        let holds_at = |row: &Self, depth| {
            row.report.depth == depth
                || (row.report.stop == Stop::Solved && row.report.depth < depth)
        };
        let depth = self.report.depth.max(other.report.depth);
        self.peers.is_some()
            && self.peers == other.peers
            && holds_at(self, depth)
            && holds_at(other, depth)
    }
}

impl<G: Formats> Results<G> {
    /// Every row.
    pub fn rows(&self) -> &[Row<G>] {
        &self.rows
    }

    /// A sentence for each exact strategy whose score differs from an earlier one's.
    pub fn disagreements(&self) -> Vec<String> {
        let mut sentences = Vec::new();
        for rows in self.rows.chunk_by(|a, b| (a.case_number, a.depth) == (b.case_number, b.depth))
        {
            for (at, row) in rows.iter().enumerate() {
                let differs = |it: &&Row<G>| it.is_peer(row) && it.report.score != row.report.score;
                sentences.extend(rows[..at].iter().find(differs).map(|other| {
                    let [a, b] = [other, row]
                        .map(|it| format!("{} scores {}", it.strategy, it.report.score));
                    format!("{}, depth {}: {a}, but {b}", row.label(), row.report.depth)
                }));
            }
        }
        sentences
    }

    /// The rows of each depth and contender.
    fn groups(&self) -> Vec<Vec<&Row<G>>> {
        let key = |row: &Row<G>| (row.depth, row.contender_number);
        let mut rows: Vec<&Row<G>> = self.rows.iter().collect();
        rows.sort_by_key(|row| key(row));
        rows.chunk_by(|a, b| key(a) == key(b)).map(<[_]>::to_vec).collect()
    }
}

/// The geometric mean of what `measure` gives. A zero would wipe out the rest, so zeros are left out.
fn geometric_mean<G: Game>(
    rows: &[&Row<G>],
    measure: impl Fn(&Row<G>) -> Option<f64>,
) -> Option<f64> {
    let values: Vec<f64> = rows.iter().filter_map(|row| measure(row)).collect();
    let logs: Vec<f64> =
        values.iter().filter(|&&value| value > 0.0).map(|value| value.ln()).collect();
    let mean =
        || if logs.is_empty() { 0.0 } else { (logs.iter().sum::<f64>() / logs.len() as f64).exp() };
    (!values.is_empty()).then(mean)
}
