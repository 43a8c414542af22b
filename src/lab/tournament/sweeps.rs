//! Entrants that differ in one key, and the plot of their results against it.

use crate::Result;
use crate::lab::compare::{Grid, Sweep};
use crate::lab::document::{Logarithmic, Plot, Point, Series};
use crate::lab::matches::Entrant;
use crate::rules::Game;
use crate::search::Contender;
use crate::text::split_settings;

impl<G: Game> Entrant<G> {
    /// An entrant for each of `specs` at every combination of the [`Sweep`]s' values, as in
    /// [`Comparison::of_sweeps`](crate::lab::Comparison::of_sweeps). A spec that starts with `uci`
    /// names an [`Engine`](crate::lab::Engine), to which no sweep applies.
    ///
    /// ```
    /// use plytree::lab::{Conditions, Entrant, Format, Tournament};
    /// use plytree::search::{Registry, Request};
    /// use plytree::{Tree, games::TicTacToe};
    ///
    /// let game = TicTacToe::default();
    /// let make = |spec: &str| Registry::new().contender(spec, &Tree::new(game));
    /// let entrants = Entrant::of_sweeps(&["mcts"], &["simulations=4,16,64".parse()?], make)?;
    /// let table = Tournament::new(Conditions::new(game, Request::new()), entrants).run(|_, _| Ok(()))?;
    /// assert_eq!(table.entrants()[2], "mcts:simulations=64");
    /// assert!(table.render(Format::Html).contains("<svg"));
    /// # Ok::<(), plytree::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a spec is wrong, a sweep applies to none, or there would be over 1,000 entrants.
    pub fn of_sweeps(
        specs: &[impl AsRef<str>],
        sweeps: &[Sweep],
        make: impl Fn(&str) -> Result<Contender<G>>,
    ) -> Result<Vec<Self>> {
        let is_engine = |spec: &str| spec.split(':').next() == Some("uci");
        let specs = specs.iter().map(AsRef::as_ref);
        let strategies: Vec<&str> = specs.clone().filter(|spec| !is_engine(spec)).collect();
        let make: &dyn Fn(&str) -> Result<Contender<G>> = &make;
        let grid = Grid::new(&strategies, sweeps, make)?;

        let mut families = grid.places.chunk_by(|one, other| one.family == other.family);
        let mut entrants = Vec::new();
        for spec in specs {
            if is_engine(spec) {
                entrants.push(Self::Engine(spec.parse()?));
                continue;
            }
            for place in families.next().unwrap_or_default() {
                entrants.push(Self::Strategy(make(&grid.spec(place))?));
            }
        }
        Ok(entrants)
    }
}

/// An entrant's rating or mean payoff, with the ends of its interval.
pub(super) type Estimate = Option<[f64; 3]>;

/// A plot for each key that alone tells two entrants apart. The keys are read from the entrants'
/// `names`, so that a merged file gives the same plots.
pub(super) fn plots(title: &str, names: &[String], estimates: &[Estimate]) -> Vec<Plot> {
    let mut plots: Vec<Plot> = Vec::new();
    for name in names {
        for (key, _) in settings_of(name) {
            if plots.iter().all(|plot| plot.x_name != key) {
                plots.extend(plot(title, key, names, estimates));
            }
        }
    }
    plots
}

/// A line joins the entrants that differ only in `key`. An entrant that lacks it is a level line.
fn plot(title: &str, key: &str, names: &[String], estimates: &[Estimate]) -> Option<Plot> {
    let mut parts = Vec::new();
    let mut categories: Vec<String> = Vec::new();
    let mut is_swept = false;
    for name in names {
        let (rest, value) = without(name, key);
        if let Some(value) = value {
            let differs = |(other, its): &(String, Option<&str>)| {
                *other == rest && its.is_some_and(|its| its != value)
            };
            is_swept |= parts.iter().any(differs);
            if categories.iter().all(|known| known != value) {
                categories.push(value.to_owned());
            }
        }
        parts.push((rest, value));
    }
    if !is_swept {
        return None;
    }

    let mut series = Vec::new();
    for ((rest, value), estimate) in parts.iter().zip(estimates) {
        let Some([y, low, high]) = estimate.filter(|[y, ..]| y.is_finite()) else { continue };
        let interval = (low.is_finite() && high.is_finite() && low < high).then_some((low, high));
        let name = if value.is_some() { format!("{rest}, by {key}") } else { rest.clone() };
        let line = Series::named(&mut series, &name);
        for (x, category) in categories.iter().enumerate() {
            if value.is_none_or(|value| value == category) {
                let at = line.points.partition_point(|point| point.x < x as f64);
                line.points.insert(at, Point { x: x as f64, y, interval });
            }
        }
    }
    let (title, x_name) = (title.to_owned(), key.to_owned());
    Some(Plot { title, x_name, categories, logarithmic: Logarithmic::Neither, series })
}

fn settings_of(spec: &str) -> Vec<(&str, &str)> {
    let (_, settings) = spec.split_once(':').unwrap_or_default();
    let mut pairs = Vec::new();
    for setting in split_settings(settings) {
        pairs.extend(setting.split_once('=').map(|(key, value)| (key.trim(), value.trim())));
    }
    pairs
}

/// The spec with `key` left out, and the value that it had.
fn without<'a>(spec: &'a str, key: &str) -> (String, Option<&'a str>) {
    let mut rest = spec.split(':').next().unwrap_or_default().to_owned();
    let mut found = None;
    for (own, value) in settings_of(spec) {
        if own == key {
            found = Some(value);
        } else {
            rest += &format!("{}{own}={value}", if rest.contains(':') { ',' } else { ':' });
        }
    }
    (rest, found)
}
