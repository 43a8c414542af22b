//! BishBosh's fitness: Σwv / Σw over the criteria whose weight is not zero.

use std::sync::Arc;

use super::plan::{Panel, Plan, SHARE_BITS};
use super::{Accumulators, Criterion, Evaluator, Scale, Score, Term, Value};
use crate::Result;
use crate::error::bail;
use crate::rules::Game;
use crate::text::unknown;

/// The usual score of a mean of 1.
pub(super) const FULL: i32 = 100_000;

/// A weighted mean of named criteria. A mean of 1 scores 100,000.
///
/// ```
/// use plytree::fitness::{Evaluator, Value, WeightedMean};
/// use plytree::games::TicTacToe;
///
/// let mean = WeightedMean::new()
///     .with("hope", 3.0, |_: &TicTacToe| Value::ONE)
///     .with("doubt", 1.0, |_: &TicTacToe| -Value::ONE);
/// assert_eq!(mean.fitness(&TicTacToe::default()).get(), 50_000);
/// ```
#[derive(Clone)]
pub struct WeightedMean<G: Game> {
    criteria: Vec<Named<G>>,
    panel: Option<Arc<dyn Panel<G>>>,
    plan: Arc<Plan<G>>,
    /// The criterion, and the value of it, that make one display unit.
    unit: Option<(String, Value)>,
    grain: i32,
    /// The score of a mean of 1.
    full: i32,
}

#[derive(Clone)]
pub(super) struct Named<G> {
    pub(super) name: String,
    pub(super) weight: f64,
    pub(super) criterion: Arc<dyn Criterion<G>>,
}

impl<G: Game> Default for WeightedMean<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> WeightedMean<G> {
    /// A mean of nothing, which scores every position zero.
    pub fn new() -> Self {
        let plan = Arc::new(Plan { panel: None, singles: Vec::new(), grain: 1 });
        Self { criteria: Vec::new(), panel: None, plan, unit: None, grain: 1, full: FULL }
    }

    /// Adds a criterion, or replaces the one of that name.
    ///
    /// # Panics
    /// If `weight` is negative or not finite. [`with_weights`](Self::with_weights) checks weights
    /// that come from outside the program.
    #[must_use]
    pub fn with(mut self, name: &str, weight: f64, criterion: impl Criterion<G>) -> Self {
        assert!(is_weight(weight), "the weight of {name} must be zero or more, not {weight}");
        if self.weights().any(|(old, _)| old == name) {
            self.criteria.retain(|old| old.name != name);
            self.panel = None;
        }
        self.criteria.push(Named { name: name.to_owned(), weight, criterion: Arc::new(criterion) });
        self.shared_out()
    }

    /// Sets every weight. Criteria that are not named get zero.
    ///
    /// # Errors
    /// If a name is unknown or repeated, a weight is negative, or all are zero.
    pub fn with_weights<S: AsRef<str>>(mut self, weights: &[(S, f64)]) -> Result<Self> {
        self.criteria.iter_mut().for_each(|named| named.weight = 0.0);
        let mut seen = Vec::new();
        for (name, weight) in weights {
            let name = name.as_ref().replace('_', "-");
            let is_it = |named: &Named<G>| named.name.replace('_', "-") == name;
            let Some(at) = self.criteria.iter().position(is_it) else {
                let known: Vec<&str> = self.weights().map(|(name, _)| name).collect();
                return Err(unknown("criterion", &name, &known));
            };
            if !is_weight(*weight) {
                bail!("the weight of {name} must be from 0 to 1e100, not {weight}");
            }
            if seen.contains(&at) {
                bail!("the weight of {name} is given twice");
            }
            seen.push(at);
            self.criteria[at].weight = *weight;
        }
        if self.weights().all(|(_, weight)| weight == 0.0) {
            bail!("every weight is zero: give at least one criterion a weight");
        }
        Ok(self.shared_out())
    }

    /// Says that a `value` of `criterion` is one display unit: a pawn of material, say. Otherwise
    /// a unit is a hundredth of the full score.
    #[must_use]
    pub fn with_unit(self, criterion: &str, value: Value) -> Self {
        Self { unit: Some((criterion.to_owned(), value)), ..self }
    }

    /// Rounds every score toward zero, to a multiple of `grain`.
    #[must_use]
    pub fn with_grain(self, grain: i32) -> Self {
        Self { grain: grain.clamp(1, FULL), ..self }.shared_out()
    }

    /// Every criterion's name and weight.
    pub fn weights(&self) -> impl Iterator<Item = (&str, f64)> {
        self.criteria.iter().map(|named| (named.name.as_str(), named.weight))
    }

    /// Has a mean of 1 score at least `full`, up to the most that the fixed-point sum can hold.
    #[cfg(feature = "files")]
    pub(crate) fn with_room_for(self, full: i32) -> Self {
        Self { full: full.clamp(FULL, 1 << 22), ..self }.shared_out()
    }

    /// Has `panel` compute the first criteria.
    #[cfg(feature = "chess")]
    pub(crate) fn with_panel(self, panel: impl Panel<G>) -> Self {
        Self { panel: Some(Arc::new(panel)), ..self }.shared_out()
    }

    /// Fails if the unit names no criterion. `with_unit` cannot tell, as it may come first.
    pub(crate) fn check_unit(&self) -> Result<()> {
        let known: Vec<&str> = self.weights().map(|(name, _)| name).collect();
        let stray = self.unit.as_ref().filter(|(name, _)| !known.contains(&name.as_str()));
        stray
            .map_or(Ok(()), |(name, _)| Err(unknown("criterion", name, &known).within("with_unit")))
    }

    pub(super) fn criteria(&self) -> &[Named<G>] {
        &self.criteria
    }

    fn share(&self, weight: f64) -> f64 {
        weight / self.weights().map(|(_, weight)| weight).sum::<f64>() * f64::from(self.full)
    }

    fn shared_out(mut self) -> Self {
        let per_grain = f64::from(1 << SHARE_BITS) / f64::from(self.grain);
        let share = |named: &Named<G>| (self.share(named.weight) * per_grain) as i64;
        let (together, singly) =
            self.criteria.split_at(self.panel.as_ref().map_or(0, |it| it.size()));
        let panel = self.panel.clone().map(|panel| (panel, together.iter().map(share).collect()));
        let singles = singly.iter().filter(|named| named.weight > 0.0);
        let singles = singles.map(|named| (share(named), named.criterion.clone())).collect();
        self.plan = Arc::new(Plan { panel, singles, grain: self.grain });
        self
    }
}

fn is_weight(weight: f64) -> bool {
    (0.0..=1e100).contains(&weight)
}

impl<G: Game> Evaluator<G> for WeightedMean<G> {
    #[inline]
    fn fitness(&self, state: &G) -> Score {
        self.plan.fitness(state)
    }

    fn accumulators(&self) -> Option<Box<dyn Accumulators<G>>> {
        self.plan.accumulators()
    }

    fn scale(&self) -> Scale {
        let unit = self.unit.as_ref().and_then(|(name, value)| {
            let (_, weight) = self.weights().find(|term| term.0 == name && term.1 > 0.0)?;
            Some((self.share(weight) * value.to_f64()).round() as i32)
        });
        Scale::new(unit.unwrap_or(self.full / 100), self.full).with_grain(self.grain)
    }

    fn explain(&self, state: &G) -> Vec<Term> {
        let active = self.criteria.iter().filter(|named| named.weight > 0.0);
        active.map(|it| Term::new(&it.name, it.weight, it.criterion.value(state))).collect()
    }
}
