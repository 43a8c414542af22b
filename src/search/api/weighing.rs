//! The fitness that a spec asks for, and the keys that change its weights.

use crate::error::bail;
use crate::fitness::WeightedMean;
use crate::tree::{Fitness, Heuristics, Tree};
use crate::{Result, Spec};

/// Each criterion's name and weight.
pub(crate) type Weights = [(String, f64)];

/// What the key of a criterion's weight starts with.
pub(crate) const PREFIX: &str = "weight.";
const HEAVIEST: f64 = 1e12;

/// What chooses a contender's fitness, apart from the `weight.` keys.
pub(super) struct Weighing<'a> {
    pub(super) named: Option<&'a str>,
    /// The fitness that the game prefers for this strategy.
    pub(super) preferred: Option<&'a str>,
    /// Weights that replace all of the fitness's own.
    pub(super) weights: Option<&'a Weights>,
}

/// A tree under that fitness.
pub(super) struct Weighed<G: Heuristics> {
    pub(super) tree: Tree<G>,
    /// The name of the fitness, unless it is the game's criteria or the tree's own.
    pub(super) fitness: Option<String>,
    /// The weights, if any was changed.
    pub(super) weights: Option<Vec<(String, f64)>>,
}

impl Weighing<'_> {
    /// Gives `tree` the chosen fitness and weights. A fitness that has no weights is kept, with one
    /// exception: if it was only preferred and all the weights are given, the game's criteria
    /// replace it.
    pub(super) fn apply<G: Heuristics>(
        &self,
        tree: &Tree<G>,
        spec: &mut Spec,
    ) -> Result<Weighed<G>> {
        let name = self.named.or(self.preferred);
        let fitness = name.map(|name| tree.state().fitness(name)).transpose()?;
        let unweighed = Weighed {
            tree: fitness.clone().map_or_else(|| tree.clone(), |it| tree.with_fitness(it)),
            fitness: name.map(str::to_owned),
            weights: None,
        };

        let (mean, name) = match fitness {
            Some(Fitness::Mean(mean)) => (mean, name),
            Some(Fitness::Other(_)) if self.named.is_some() || self.weights.is_none() => {
                if spec.has_key_with(PREFIX) {
                    let name = name.unwrap_or_default();
                    bail!("the fitness {name} has no weights: choose one that has, by fitness=");
                }
                return Ok(unweighed);
            }
            _ => (tree.state().criteria(), None),
        };
        let Some(mean) = self.reweighted(mean, spec)? else { return Ok(unweighed) };
        Ok(Weighed {
            weights: Some(mean.weights().map(|(name, weight)| (name.to_owned(), weight)).collect()),
            tree: tree.with_evaluator(mean),
            fitness: name.map(str::to_owned),
        })
    }

    /// `mean` under its new weights, if it is given any.
    fn reweighted<G: Heuristics>(
        &self,
        mut mean: WeightedMean<G>,
        spec: &mut Spec,
    ) -> Result<Option<WeightedMean<G>>> {
        if let Some(weights) = self.weights {
            mean = mean.with_weights(weights).map_err(|error| error.within("--weights"))?;
        }

        let has_keys = spec.has_key_with(PREFIX);
        let mut weights = Vec::new();
        for (name, weight) in mean.weights() {
            let weight = spec.number(&format!("{PREFIX}{name}"), weight, 0.0..=HEAVIEST)?;
            weights.push((name.to_owned(), weight));
        }
        if has_keys {
            // A mistyped name is the likelier fault, so it is looked for first.
            spec.finish()?;
            return mean.with_weights(&weights).map(Some);
        }
        Ok(self.weights.map(|_| mean))
    }
}
