//! Trying each value of a key.

use std::str::FromStr;

use crate::error::bail;
use crate::rules::Game;
use crate::search::{Contender, IdleKeys};
use crate::text::{quoted, unknown, with_setting};
use crate::{Error, Result, sort};

const MOST_CONTENDERS: usize = 1000;

/// A key, and the values to try it at. As text it is `KEY=A,B,C`.
///
/// ```
/// use plytree::search::{Registry, Request};
/// use plytree::{Tree, games::Othello, lab::Comparison};
///
/// let tree = Tree::new(Othello::default());
/// let sweeps = ["killers=on,off".parse()?, "stride=1,2,3".parse()?];
/// let make = |spec: &str| Registry::new().contender(spec, &tree);
/// let results = Comparison::of_sweeps(&["pvs"], &sweeps, make, Request::new().depth(3))?.run(|_| Ok(()))?;
/// assert_eq!(results.contrasts()[5].strategy, "pvs:killers=off,stride=3");
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sweep {
    pub(super) key: String,
    pub(super) values: Vec<String>,
}

impl FromStr for Sweep {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (key, values) = text.split_once('=').unwrap_or((text, ""));
        let mut sweep = Self { key: key.trim().to_owned(), values: Vec::new() };
        for value in values.split(',').map(str::trim).filter(|value| !value.is_empty()) {
            if sweep.values.iter().any(|earlier| earlier == value) {
                bail!("the sweep {} has {} twice", quoted(text), quoted(value));
            }
            sweep.values.push(value.to_owned());
        }
        if sweep.key.is_empty() || sweep.values.is_empty() {
            bail!("{} is no sweep: write KEY=A,B,C", quoted(text));
        }
        Ok(sweep)
    }
}

/// The sweeps of a comparison or a tournament, and each contender's place in them.
#[derive(Clone, Default)]
pub(in crate::lab) struct Grid {
    pub(super) sweeps: Vec<Sweep>,
    pub(in crate::lab) places: Vec<Place>,
}

#[derive(Clone)]
pub(in crate::lab) struct Place {
    /// The index of its spec, among those that were given.
    pub(in crate::lab) family: usize,
    /// The spec before any sweep.
    base: String,
    /// For each sweep, the index of this contender's value, or `None` if the sweep does not apply.
    pub(super) values: Vec<Option<usize>>,
}

impl Grid {
    /// A sweep applies to each of `specs` that has the sweep's key and leaves it unset. It is
    /// skipped wherever the earlier sweeps' values leave that key with no effect.
    pub(in crate::lab) fn new<G: Game>(
        specs: &[&str],
        sweeps: &[Sweep],
        make: &dyn Fn(&str) -> Result<Contender<G>>,
    ) -> Result<Self> {
        let bases = specs.iter().map(|spec| make(spec)).collect::<Result<Vec<_>>>()?;
        for (at, sweep) in sweeps.iter().enumerate() {
            if sweeps[..at].iter().any(|earlier| earlier.key == sweep.key) {
                bail!("{} is swept twice", quoted(&sweep.key));
            }
            sweep.check_applies(&bases)?;
        }

        let mut grid = Self { sweeps: sweeps.to_vec(), places: Vec::new() };
        let mut refusals: Vec<Option<Error>> = vec![None; sweeps.len()];
        for (family, (&spec, base)) in specs.iter().zip(&bases).enumerate() {
            let mut places = vec![Place { family, base: spec.to_owned(), values: Vec::new() }];
            for (sweep, first_refusal) in sweeps.iter().zip(&mut refusals) {
                let mut spread = Vec::new();
                for place in &places {
                    let has_key = sweep.applies_to(base);
                    let refusal = has_key.then(|| sweep.refusal(&grid.spec(place), make)).flatten();
                    spread.extend(sweep.spread(place, has_key && refusal.is_none()));
                    *first_refusal = first_refusal.take().or(refusal);
                    if grid.places.len() + spread.len() > MOST_CONTENDERS {
                        bail!("the sweeps give more than {MOST_CONTENDERS} strategies");
                    }
                }
                places = spread;
            }
            grid.places.extend(places);
        }

        for (at, refusal) in refusals.into_iter().enumerate() {
            let is_unused = grid.places.iter().all(|place| place.values[at].is_none());
            if let Some(refusal) = refusal.filter(|_| is_unused) {
                return Err(refusal);
            }
        }
        Ok(grid)
    }

    pub(in crate::lab) fn spec(&self, place: &Place) -> String {
        let mut spec = place.base.clone();
        for (sweep, value) in self.sweeps.iter().zip(&place.values) {
            if let &Some(at) = value {
                spec = with_setting(&spec, &sweep.key, &sweep.values[at]);
            }
        }
        spec
    }
}

impl Sweep {
    /// The values of `sweeps` that are files, which no output may overwrite.
    #[cfg(feature = "cli")]
    pub(crate) fn files(sweeps: &[Self]) -> impl Iterator<Item = &std::path::Path> {
        let values = sweeps.iter().flat_map(|sweep| &sweep.values);
        values.map(std::path::Path::new).filter(|path| path.is_file())
    }

    fn applies_to<G: Game>(&self, contender: &Contender<G>) -> bool {
        let Some(key) = contender.keys.iter().find(|it| it.key == self.key) else { return false };
        // Every strategy has the key `simulations`, but few make any simulations to limit.
        let is_idle =
            key.key == "simulations" && key.range.is_none() && !contender.strategy().simulates();
        key.given.is_none() && !is_idle
    }

    fn check_applies<G: Game>(&self, contenders: &[Contender<G>]) -> Result<()> {
        if contenders.iter().any(|contender| self.applies_to(contender)) {
            return Ok(());
        }
        let mut keys: Vec<&String> =
            contenders.iter().flat_map(|it| &it.keys).map(|it| &it.key).collect();
        sort::by(&mut keys, Ord::cmp);
        keys.dedup();
        if keys.contains(&&self.key) {
            bail!(
                "every strategy sets {} or has no use for it, so none is left to sweep",
                quoted(&self.key)
            );
        }
        Err(unknown("key to sweep", &self.key, &keys))
    }

    /// The reason why the swept key can have no effect in `spec`, if that is so.
    fn refusal<G: Game>(
        &self,
        spec: &str,
        make: impl Fn(&str) -> Result<Contender<G>>,
    ) -> Option<Error> {
        // Trying two values is enough, because at least one of them is not the default.
        let trials = self.values.iter().take(2);
        let mut errors = trials.filter_map(|it| make(&with_setting(spec, &self.key, it)).err());
        errors.find(|error| IdleKeys::is_refusal(error, &self.key))
    }

    /// The places that one place expands into under this sweep.
    fn spread(&self, place: &Place, applies: bool) -> Vec<Place> {
        let with = |value| {
            let mut place = place.clone();
            place.values.push(value);
            place
        };
        if applies {
            (0..self.values.len()).map(Some).map(with).collect()
        } else {
            vec![with(None)]
        }
    }
}
