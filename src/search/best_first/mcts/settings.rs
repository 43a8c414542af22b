//! How a search explores, and values what it finds.

use plytree::Game;
use plytree::search::Run;

use super::network_cache::NetworkCache;
use super::steps::Priors;

pub(super) const LARGEST_BATCH: usize = 4096;
pub(super) const LONGEST_ROLLOUT: u32 = 300;

/// How [`Mcts`](super::Mcts) picks the move that a simulation takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Select {
    /// UCT: by the move's mean reward, plus a bonus for having few visits. With priors this becomes
    /// PUCT, and an untried move counts as even.
    Uct,
    /// PUCT: with a bonus in proportion to the move's prior, and a first-play urgency for untried
    /// moves.
    Puct,
    /// RAVE: at first by how the move has done when played at any later time in a simulation.
    Rave,
    /// GRAVE: like RAVE, but with the statistics of the nearest node on the path that has many
    /// visits.
    Grave,
    /// Gumbel: by sequential halving at the root, and an improved policy below. It needs a limit on
    /// simulations.
    Gumbel,
}

/// How [`Mcts`](super::Mcts) values a new node.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Playout {
    /// By one game of random moves.
    Rollout,
    /// By its fitness.
    Fitness,
    /// MAST: by one game whose moves are drawn according to how well each has done so far.
    Mast,
}

pub(super) struct Settings<G: Game> {
    pub(super) select: Select,
    /// `None` leaves it to the rule of selection.
    pub(super) exploration: Option<f32>,
    pub(super) fpu: f32,
    pub(super) noise: f32,
    pub(super) noise_alpha: f32,
    pub(super) rave_bias: f32,
    pub(super) grave_visits: u64,
    pub(super) gumbel_moves: usize,
    pub(super) gumbel_scale: f32,
    /// `None` means noise in self-play only.
    pub(super) gumbel_noise: Option<f32>,
    pub(super) playout: Playout,
    pub(super) mast_temperature: f32,
    /// The plies after which a rollout is scored by its fitness.
    pub(super) cutoff: u32,
    pub(super) priors: Option<Priors<G>>,
    pub(super) network: Option<NetworkCache<G>>,
    /// The most positions to ask the network about at once.
    pub(super) batch: usize,
    pub(super) transpositions: bool,
    /// Whether statistics are kept from one search to the next.
    pub(super) reuse: bool,
    /// Whether the margin matters.
    pub(super) margin: bool,
    /// 0 leaves it to the request.
    pub(super) threads: usize,
    /// Whether a user has added steps.
    pub(super) has_steps: bool,
}

impl<G: Game> Settings<G> {
    pub(super) fn new() -> Self {
        Self {
            select: Select::Uct,
            exploration: None,
            fpu: 0.1,
            noise: 0.0,
            noise_alpha: 0.3,
            rave_bias: 0.001,
            grave_visits: 50,
            gumbel_moves: 16,
            gumbel_scale: 0.1,
            gumbel_noise: None,
            playout: Playout::Rollout,
            mast_temperature: 0.1,
            cutoff: LONGEST_ROLLOUT,
            priors: None,
            network: None,
            batch: 1,
            transpositions: false,
            reuse: true,
            margin: true,
            threads: 0,
            has_steps: false,
        }
    }

    pub(super) fn exploration(&self) -> f32 {
        // RAVE's estimates already lead it to every promising move, and its papers use no bonus.
        self.exploration.unwrap_or(if self.is_rave() { 0.0 } else { 1.0 })
    }

    pub(super) fn gumbel_noise(&self, run: &Run<G>) -> f32 {
        // Noise makes self-play try other moves, and in a match only costs strength.
        self.gumbel_noise.unwrap_or(if run.is_self_play() { 1.0 } else { 0.0 })
    }

    /// Whether to start from the last search's statistics. Never with noise, which the old visits
    /// would drown.
    pub(super) fn reuses(&self, run: &Run<G>) -> bool {
        let has_gumbel_noise = self.select == Select::Gumbel && self.gumbel_noise(run) > 0.0;
        self.reuse && self.noise == 0.0 && !has_gumbel_noise
    }

    pub(super) fn has_priors(&self) -> bool {
        self.priors.is_some() || self.network.is_some()
    }

    pub(super) fn is_rave(&self) -> bool {
        matches!(self.select, Select::Rave | Select::Grave)
    }

    /// Whether the search may need the fitness of a node in its tree.
    pub(super) fn may_ask_fitness(&self) -> bool {
        self.has_steps || self.playout == Playout::Fitness || self.cutoff == 0
    }

    /// Whether selection tolerates the virtual loss of a collision, whose visits will be undone.
    /// Sequential halving does not, because it plans every visit.
    pub(super) fn bears_collisions(&self) -> bool {
        self.select != Select::Gumbel
    }

    /// Whether bursts are safe: nothing needs each simulation to start at the root and be recorded
    /// at once.
    pub(super) fn bears_late_results(&self) -> bool {
        let has_own_books = self.has_steps || self.transpositions || self.network.is_some();
        !has_own_books && self.select != Select::Gumbel
    }

    /// Whether selection is sure to try every move of a node before it tries any twice.
    pub(super) fn is_plain(&self) -> bool {
        self.select == Select::Uct && !self.has_priors() && !self.has_steps
    }
}
