//! BishBosh's fitness: Σwv / Σw over the criteria whose weight is not zero.

use std::sync::Arc;

use super::criterion::ForEachSeat;
use super::memo::CriteriaMemo;
use super::plan::{Panel, Plan, SHARE_BITS, Single, Together, panel_without};
use super::{Accumulators, Caching, Criterion, Evaluator, Scale, Score, Term, Value};
use crate::Result;
use crate::error::bail;
use crate::rules::{Game, Seat};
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
    unit: Option<Unit>,
    /// The display units in a mean of 1, if no criterion sets the unit.
    units: i32,
    grain: i32,
    /// The score of a mean of 1.
    full: i32,
}

/// The criterion, and the value of it, that make one display unit.
#[derive(Clone)]
struct Unit {
    criterion: String,
    value: Value,
}

#[derive(Clone)]
struct Named<G> {
    name: String,
    weight: f64,
    criterion: Arc<dyn Criterion<G>>,
    caching: Caching,
}

impl<G: Game> Default for WeightedMean<G> {
    fn default() -> Self {
        Self::new()
    }
}

impl<G: Game> WeightedMean<G> {
    /// A mean of nothing, which scores every position zero.
    pub fn new() -> Self {
        let plan = Arc::new(Plan { together: None, singles: Vec::new(), grain: 1 });
        Self {
            criteria: Vec::new(),
            panel: None,
            plan,
            unit: None,
            units: 100,
            grain: 1,
            full: FULL,
        }
    }

    /// Adds a criterion, or replaces the one of that name.
    ///
    /// # Panics
    /// If `weight` is not from 0 to 1e100. [`with_weights`](Self::with_weights) checks weights
    /// that come from outside the program.
    #[must_use]
    pub fn with(self, name: &str, weight: f64, criterion: impl Criterion<G>) -> Self {
        self.with_shared(name, weight, Arc::new(criterion))
    }

    /// Like [`with`](Self::with), for a criterion that judges a position for any seat. A value of 1
    /// predicts the seat's greatest payoff, and -1 its least.
    ///
    /// # Panics
    /// As `with`.
    #[must_use]
    pub fn with_each_seat(
        self,
        name: &str,
        weight: f64,
        criterion: impl Fn(&G, Seat) -> Value + Send + Sync + 'static,
    ) -> Self {
        self.with(name, weight, ForEachSeat(criterion))
    }

    fn with_shared(mut self, name: &str, weight: f64, criterion: Arc<dyn Criterion<G>>) -> Self {
        assert!(is_weight(weight), "the weight of {name} must be zero or more, not {weight}");
        if let Some(place) = self.criteria.iter().position(|old| old.name == name) {
            self.criteria.remove(place);
            self.panel = self.panel.and_then(|panel| panel_without(panel, place));
        }
        self.criteria.push(Named {
            name: name.to_owned(),
            weight,
            criterion,
            caching: Caching::Never,
        });
        self.shared_out()
    }

    /// Sets every weight. Criteria that are not named get zero.
    ///
    /// # Errors
    /// If a name is unknown or repeated, a weight is negative, or all are zero.
    pub fn with_weights<S: AsRef<str>>(mut self, weights: &[(S, f64)]) -> Result<Self> {
        for named in &mut self.criteria {
            named.weight = 0.0;
        }

        let mut seen = Vec::new();
        for (name, weight) in weights {
            let name = name.as_ref().replace('_', "-");
            let is_it = |named: &Named<G>| named.name.replace('_', "-") == name;
            let Some(at) = self.criteria.iter().position(is_it) else {
                return Err(unknown("criterion", &name, &self.names()));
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
        Self { unit: Some(Unit { criterion: criterion.to_owned(), value }), ..self }
    }

    /// Says that a mean of 1 is worth so many display `units`, in place of 100. In a game that counts
    /// points, give the widest margin, so that a fitness estimates the margin.
    #[must_use]
    pub fn with_units(self, units: u32) -> Self {
        Self { units: units.clamp(1, FULL as u32) as i32, ..self }
    }

    /// Rounds every score toward zero, to a multiple of `grain`.
    #[must_use]
    pub fn with_grain(self, grain: i32) -> Self {
        Self { grain: grain.clamp(1, FULL), ..self }.shared_out()
    }

    /// Declares whether the criteria added so far depend on the hash alone, and are worth caching.
    /// A criterion that is added later makes no such promise, so the mean is not cached while that
    /// criterion has a weight.
    ///
    /// ```
    /// use plytree::fitness::{Caching, Evaluator, Value, WeightedMean};
    /// use plytree::games::TicTacToe;
    ///
    /// let costly = |_: &TicTacToe| Value::ZERO;
    /// let mean = WeightedMean::new().with("costly", 1.0, costly).with_caching(Caching::Large);
    /// assert_eq!(mean.caching(), Caching::Large);
    /// assert_eq!(mean.with("other", 1.0, costly).caching(), Caching::Never);
    /// ```
    #[must_use]
    pub fn with_caching(self, caching: Caching) -> Self {
        self.with_caching_by_name(|_| caching)
    }

    pub(crate) fn with_caching_by_name(mut self, caching: impl Fn(&str) -> Caching) -> Self {
        for named in &mut self.criteria {
            named.caching = caching(&named.name);
        }
        self
    }

    /// Memoizes each of the criteria added so far, separately, in up to `bytes`. Every clone shares
    /// that memo, whatever its weights, so trying other weights computes no criterion again. A
    /// criterion of zero weight is still not computed.
    ///
    /// Values are stored by hash, so this makes the promise of [`Caching`]. A position takes 4
    /// bytes for each criterion and 9 more, and new positions replace old.
    ///
    /// ```
    /// use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    /// use plytree::fitness::{Evaluator, Value, WeightedMean};
    /// use plytree::games::TicTacToe;
    ///
    /// static CALLS: AtomicU32 = AtomicU32::new(0);
    /// let hope = |_: &TicTacToe| {
    ///     CALLS.fetch_add(1, Relaxed);
    ///     Value::ONE
    /// };
    /// let doubt = |_: &TicTacToe| -Value::ONE;
    /// let mean = WeightedMean::new().with("hope", 1.0, hope).with("doubt", 1.0, doubt);
    /// let even = mean.memoized(1 << 20)?;
    /// let hopeful = even.clone().with_weights(&[("hope", 3.0), ("doubt", 1.0)])?;
    /// assert_eq!(even.fitness(&TicTacToe::default()).get(), 0);
    /// assert_eq!(hopeful.fitness(&TicTacToe::default()).get(), 50_000);
    /// assert_eq!(CALLS.load(Relaxed), 1);
    /// # Ok::<(), plytree::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the machine cannot give `bytes`.
    pub fn memoized(mut self, bytes: usize) -> Result<Self> {
        let criteria = self.criteria.iter().map(|named| named.criterion.clone());
        let Ok(memo) = CriteriaMemo::new(criteria, self.panel.take(), bytes) else {
            bail!("no memory for a memo of {bytes} bytes: ask for a smaller one");
        };
        self.panel = Some(Arc::new(memo));
        for named in &mut self.criteria {
            if named.caching == Caching::Never {
                named.caching = Caching::OnRequest;
            }
        }
        Ok(self.shared_out())
    }

    /// The criteria that may be cached, under equal weights.
    pub(crate) fn only_cacheable(mut self) -> Self {
        for named in &mut self.criteria {
            named.weight = if named.caching == Caching::Never { 0.0 } else { 1.0 };
        }
        self.shared_out()
    }

    /// The same mean, for positions of another type that each hold a `G`.
    #[cfg(feature = "files")]
    pub(crate) fn through<H: Game>(
        self,
        inner: impl Fn(&H) -> &G + Copy + Send + Sync + 'static,
    ) -> WeightedMean<H> {
        let mut mean = WeightedMean::new();
        for Named { name, weight, criterion, caching } in self.criteria {
            let criterion = Arc::new(super::criterion::Through { criterion, inner });
            mean.criteria.push(Named { name, weight, criterion, caching });
        }
        let Self { unit, units, grain, full, .. } = self;
        WeightedMean { unit, units, grain, full, ..mean }.shared_out()
    }

    /// Every criterion's name and weight.
    pub fn weights(&self) -> impl Iterator<Item = (&str, f64)> {
        self.criteria.iter().map(|named| (named.name.as_str(), named.weight))
    }

    /// Makes a mean of 1 score at least `full`, up to the most that the fixed-point sum can hold.
    #[cfg(feature = "files")]
    pub(crate) fn with_room_for(self, full: i32) -> Self {
        Self { full: full.clamp(FULL, 1 << 22), ..self }.shared_out()
    }

    /// Has `panel` compute the first criteria.
    #[cfg(feature = "chess")]
    pub(crate) fn with_panel(self, panel: impl Panel<G>) -> Self {
        Self { panel: Some(Arc::new(panel)), ..self }.shared_out()
    }

    /// Fails if the unit names no criterion. `with_unit` cannot check that, as it may be called
    /// before the criterion is added.
    pub(crate) fn check_unit(&self) -> Result<()> {
        let known = self.names();
        if let Some(unit) = &self.unit
            && !known.contains(&unit.criterion.as_str())
        {
            return Err(unknown("criterion", &unit.criterion, &known).within("with_unit"));
        }
        Ok(())
    }

    /// Gives `take` the place and value of every criterion, whatever its weight.
    pub(super) fn values(&self, state: &G, take: &mut dyn FnMut(usize, Value)) {
        if let Some(panel) = &self.panel {
            panel.values(state, &vec![1; panel.size()], take);
        }
        for (place, named) in self.criteria.iter().enumerate().skip(self.panel_size()) {
            take(place, named.criterion.value(state));
        }
    }

    fn panel_size(&self) -> usize {
        self.panel.as_ref().map_or(0, |panel| panel.size())
    }

    pub(super) fn names(&self) -> Vec<&str> {
        self.weights().map(|(name, _)| name).collect()
    }

    /// The criteria whose weight is not zero.
    fn active(&self) -> impl Iterator<Item = &Named<G>> {
        self.criteria.iter().filter(|named| named.weight > 0.0)
    }

    /// The part of the full score that goes with a weight.
    fn share(&self, weight: f64) -> f64 {
        let total: f64 = self.weights().map(|(_, weight)| weight).sum();
        weight / total * f64::from(self.full)
    }

    /// The points in a display unit, if the criterion that sets it has a weight.
    fn unit_points(&self) -> Option<i32> {
        let unit = self.unit.as_ref()?;
        let named = self.active().find(|named| named.name == unit.criterion)?;
        Some((self.share(named.weight) * unit.value.to_f64()).round() as i32)
    }

    /// Brings the plan up to date.
    fn shared_out(mut self) -> Self {
        let per_grain = f64::from(1 << SHARE_BITS) / f64::from(self.grain);
        let mut total = 0.0;
        for named in &self.criteria {
            total += named.weight;
        }

        let mut shares = Vec::new();
        let mut singles = Vec::new();
        for Named { weight, criterion, .. } in &self.criteria {
            let share = (weight / total * f64::from(self.full) * per_grain) as i64;
            if shares.len() < self.panel_size() {
                shares.push(share);
            } else if *weight > 0.0 {
                singles.push(Single { share, criterion: criterion.clone() });
            }
        }
        let together = self.panel.clone().map(|panel| Together { panel, shares });
        self.plan = Arc::new(Plan { together, singles, grain: self.grain });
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

    fn fitness_for(&self, state: &G, seat: Seat) -> Score {
        if seat == state.seat() {
            self.fitness(state)
        } else {
            self.plan.fitness_for_other(state, seat)
        }
    }

    fn accumulators(&self) -> Option<Box<dyn Accumulators<G>>> {
        self.plan.accumulators()
    }

    fn caching(&self) -> Caching {
        self.active().map(|named| named.caching).fold(Caching::OnRequest, Caching::joined)
    }

    fn scale(&self) -> Scale {
        let unit = self.unit_points().unwrap_or(self.full / self.units);
        Scale::new(unit, self.full).with_grain(self.grain)
    }

    fn explain(&self, state: &G) -> Vec<Term> {
        self.active()
            .map(|named| Term::new(&named.name, named.weight, named.criterion.value(state)))
            .collect()
    }
}
