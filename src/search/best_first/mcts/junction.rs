//! The search's own [`Fork`]: a node of the annex, and the way to it.

use plytree::search::toolkit::Bounds;
use plytree::{Game, Side};

use super::fork::{Choice, Edge, Fork, sealed};
use super::rewards::Reward;
use super::search::Search;
use super::simulation::Leg;
use super::stats::{Link, Tally, Twig, stats_of};

pub(super) struct Junction<'a, G: Game, T> {
    pub(super) search: &'a Search<'a, G, T>,
    pub(super) above: &'a [Leg<'a, G::Move, T>],
    pub(super) twig: &'a Twig<G::Move, T>,
    pub(super) side: Side,
    /// Which moves are open, unless all are.
    pub(super) focus: Option<Focus>,
}

#[derive(Clone, Copy)]
pub(super) struct Focus {
    /// The worths that still matter.
    pub(super) window: Bounds,
    /// How many moves, from the first, may be taken.
    pub(super) width: usize,
}

impl<G: Game, T> Clone for Junction<'_, G, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game, T> Copy for Junction<'_, G, T> {}

impl<G: Game, T> sealed::Sealed for Junction<'_, G, T> {}

impl<'a, G: Game, T> Junction<'a, G, T> {
    /// Where the last of `legs` starts, unless luck moves there.
    #[inline(always)]
    pub(super) fn before(
        search: &'a Search<'a, G, T>,
        legs: &'a [Leg<'a, G::Move, T>],
    ) -> Option<Self> {
        let (last, above) = legs.split_last()?;
        Some(Self { search, above, twig: last.from, side: last.mover?, focus: None })
    }

    #[inline(always)]
    pub(super) fn edge(&self, place: usize, (mv, below): &'a Link<G::Move, T>) -> Edge<'a, G, T> {
        Edge::new(*mv, place, &below.stats, &self.search.rewards)
    }

    #[inline(always)]
    pub(super) fn links(
        &self,
    ) -> impl DoubleEndedIterator<Item = (usize, &'a Link<G::Move, T>)> + Clone + use<'a, G, T>
    {
        self.search.choices(self.above.len(), self.twig)
    }

    fn open_links(&self) -> impl Iterator<Item = (usize, &'a Link<G::Move, T>)> + Clone {
        let is_open = |&(_, link): &(usize, &Link<G::Move, T>)| {
            self.focus.is_none_or(|it| self.search.is_hopeful(stats_of(link).bounds(), it.window))
        };
        self.links().filter(is_open).take(self.focus.map_or(usize::MAX, |it| it.width))
    }
}

impl<G: Game, T: 'static> Fork<G, T> for Junction<'_, G, T> {
    #[inline(always)]
    fn ply(&self) -> usize {
        self.above.len()
    }

    #[inline(always)]
    fn side(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn edges(&self) -> impl Iterator<Item = Edge<'_, G, T>> + Clone {
        self.links().map(|(place, link)| self.edge(place, link))
    }

    fn open_edges(&self) -> impl Iterator<Item = Edge<'_, G, T>> + Clone {
        self.open_links().map(|(place, link)| self.edge(place, link))
    }

    fn mean(&self) -> f32 {
        let own = self.twig.stats.common.as_leaf().map(Tally::of).unwrap_or_default();
        let below = self.links().map(|(_, link)| stats_of(link).finished());
        below.fold(own, Tally::plus).mean().unwrap_or(0.5)
    }

    fn as_leaf(&self) -> Option<f32> {
        self.twig.stats.common.as_leaf().map(Reward::share)
    }

    fn parent(&self) -> Option<Self> {
        let last = self.above.iter().rposition(|leg| leg.mover.is_some())?;
        Self::before(self.search, &self.above[..=last])
    }

    #[inline(always)]
    fn most_urgent(&self, mut urgency: impl FnMut(Edge<'_, G, T>) -> f32) -> Option<Choice> {
        let rate = |(place, link)| (place, urgency(self.edge(place, link)));
        let place = match self.focus {
            // Mostly every move is open, and then their bounds need no look.
            None => greatest(self.links().map(rate)),
            Some(_) => greatest(self.open_links().map(rate)),
        };
        Some(Choice { ply: self.ply(), place: place? })
    }
}

/// The first place with the greatest urgency. A NaN is below everything.
#[inline(always)]
fn greatest(mut urgencies: impl Iterator<Item = (usize, f32)>) -> Option<usize> {
    let (mut best, first) = urgencies.next()?;
    let mut greatest = first.max(f32::NEG_INFINITY);
    while greatest < f32::INFINITY
        && let Some((place, urgency)) = urgencies.next()
    {
        if urgency > greatest {
            best = place;
            greatest = urgency;
        }
    }
    Some(best)
}
