//! Dirichlet noise on the root's priors, by which self-play tries moves that its network rules out.

use plytree::Game;
use plytree::rules::Rng;

use super::search::Search;
use super::stats::{Common, stats_of};

/// The root's priors before the noise. Dropping this restores them, since the annex outlasts the
/// search.
pub(super) struct Noise<'a>(Vec<(&'a Common, f32)>);

impl<'a> Noise<'a> {
    pub(super) fn add<G: Game, T>(search: &'a Search<G, T>, mut rng: Rng) -> Self {
        let weight = search.settings.noise;
        if weight == 0.0 || search.luck_moves_first {
            return Self(Vec::new());
        }
        let moves = search.choices(0, search.root).map(|(_, link)| stats_of(link));
        let clean: Vec<_> = moves.map(|stats| (stats, stats.prior())).collect();
        let shares = dirichlet(search.settings.noise_alpha.into(), clean.len(), &mut rng);
        for (&(stats, prior), share) in clean.iter().zip(shares) {
            stats.set_prior((1.0 - weight) * prior + weight * share as f32);
        }
        Self(clean)
    }
}

impl Drop for Noise<'_> {
    fn drop(&mut self) {
        for &(stats, prior) in &self.0 {
            stats.set_prior(prior);
        }
    }
}

/// `count` random shares that sum to 1. The smaller `alpha` is, the more goes to a few of them.
fn dirichlet(alpha: f64, count: usize, rng: &mut Rng) -> Vec<f64> {
    let draws: Vec<f64> = (0..count).map(|_| gamma(alpha, rng).max(f64::MIN_POSITIVE)).collect();
    let total: f64 = draws.iter().sum();
    draws.iter().map(|draw| draw / total).collect()
}

/// By Marsaglia and Tsang's method (2000), which needs a shape of at least 1.
fn gamma(shape: f64, rng: &mut Rng) -> f64 {
    if shape < 1.0 {
        return gamma(shape + 1.0, rng) * libm::pow(rng.fraction(), 1.0 / shape);
    }
    let scale = shape - 1.0 / 3.0;
    loop {
        let normal = normal(rng);
        let root = 1.0 + normal / (9.0 * scale).sqrt();
        if root <= 0.0 {
            continue;
        }
        let cube = root * root * root;
        let log_density = normal * normal / 2.0 + scale * (1.0 - cube + libm::log(cube));
        if libm::log(rng.fraction()) < log_density {
            return scale * cube;
        }
    }
}

/// By Box and Muller's method.
fn normal(rng: &mut Rng) -> f64 {
    let radius = (-2.0 * libm::log(rng.fraction())).sqrt();
    radius * libm::cos(std::f64::consts::TAU * rng.fraction())
}
