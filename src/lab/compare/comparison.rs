//! Running the searches of a comparison.

use super::results::Results;
use super::row::{Peers, Row};
use crate::Result;
use crate::book::{Case, Formats};
use crate::rules::Game;
use crate::search::{Contender, Depth, Request};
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
/// let tree = Tree::new(Othello::default());
/// let registry = Registry::new();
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
        for case_number in 0..self.cases.len() {
            for &depth in &self.depths {
                let mut shared = vec![None; self.contenders.len()];
                for contender_number in 0..self.contenders.len() {
                    let row = self.search(case_number, depth, contender_number, &mut shared)?;
                    each(&row)?;
                    rows.push(row);
                }
            }
        }
        Ok(Results { rows })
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
            depth,
            warm,
            solved: case.is_solved_by(report.best(), report.score.win_in()),
            report,
            scale: like.evaluator().scale(),
            has_cache: like.cache_budget() > 0,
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
    one.family == other.family && one.fitness == other.fitness && one.weights == other.weights
}

/// A tree's memos hold the results of both its fitness and its order.
fn share_tree<G: Game>(one: &Contender<G>, other: &Contender<G>) -> bool {
    share_fitness(one, other) && one.origin.order == other.origin.order
}
