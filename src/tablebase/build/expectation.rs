//! Expected values, by iterating on bounds (Kelmendi, Krämer, Křetínský and Weininger 2018).
//!
//! Where dice can bring a position back, its value depends on itself. Plain value iteration comes
//! near it, but cannot say how near, and a cycle can keep a first guess alive for ever. So each
//! side has a ceiling, an upper bound on what it can expect. One side's ceiling, negated, is the
//! other's floor. Backups lower both ceilings until the bounds meet.
//!
//! The game is solved a component at a time from its ends, so only positions on one cycle are
//! iterated together.

use super::components;
use super::graph::{End, Link, Links, Place};
use crate::Result;
use crate::error::bail;
use crate::tablebase::values::Prospect;

/// A component is given up after this many sweeps, or if it is small, this many backups.
const MOST_SWEEPS: usize = 100_000;
const MOST_BACKUPS: usize = 300_000_000;
/// A sweep that leaves more of the gap than this may be held up by a cycle.
const STALLED: f64 = 0.9;
/// The backups between one report of progress and the next.
const REPORT_PERIOD: usize = 1 << 16;

/// Whose ceiling at a place.
#[derive(Clone, Copy, PartialEq)]
enum Whose {
    Mover,
    Opponent,
}

impl Whose {
    const BOTH: [Self; 2] = [Self::Mover, Self::Opponent];

    /// Which ceiling belongs to the same side after a move.
    fn after(self, link: Link) -> Self {
        if link.keeps_turn() == (self == Self::Mover) { Self::Mover } else { Self::Opponent }
    }
}

/// The value of each place, to within half of `tolerance`.
pub(super) fn solve(
    moves: Links,
    odds: Vec<u32>,
    ends: Vec<End>,
    tolerance: f64,
    tell: &dyn Fn(usize) -> Result<()>,
) -> Result<Vec<Prospect>> {
    let places = moves.places();
    let greatest = ends.iter().map(|end| end.rank.payoff().abs()).fold(0.0, f64::max);
    let mut ceilings = vec![[greatest; 2]; places];
    for end in ends {
        ceilings[end.place()] = [end.rank.payoff(), -end.rank.payoff()];
    }

    let mut bounds =
        Bounds { moves: &moves, odds: &odds, ceilings, plies: vec![0; places], tolerance };
    let mut widest = 0.0;
    let mut done = 0;
    let mut unreported = 0;
    components::each(&moves, |component| {
        // Errors add up from one component to the next, so each has only its share of the tolerance.
        let share = tolerance * component.len() as f64 / places as f64;
        let gap = bounds.narrow(component, widest + share, |backups| {
            unreported += backups;
            if unreported >= REPORT_PERIOD {
                tell(done)?;
                unreported = 0;
            }
            Ok(())
        })?;
        if gap > tolerance {
            bail!("iteration leaves a value open by {gap:.1e}: allow a greater tolerance");
        }
        bounds.measure_progress(component);
        widest = gap.max(widest);
        done += component.len();
        Ok(())
    })?;
    let prospect = |place| Prospect { mean: bounds.mean(place), plies: bounds.plies[place] };
    Ok((0..places).map(prospect).collect())
}

struct Bounds<'a> {
    moves: &'a Links,
    odds: &'a [u32],
    /// The most that each side can expect at each place.
    ceilings: Vec<[f64; 2]>,
    /// See [`Prospect::plies`].
    plies: Vec<u32>,
    tolerance: f64,
}

/// The places of a component where the game goes on.
fn in_play<'a>(moves: &'a Links, component: &'a [u32]) -> impl Iterator<Item = Place> + Clone + 'a {
    component.iter().map(|&place| place as Place).filter(|&place| !moves.of(place).is_empty())
}

impl Bounds<'_> {
    /// Sweeps a component until its widest gap is at most `goal`, or more sweeps are of no use.
    /// Returns that gap.
    fn narrow(
        &mut self,
        component: &[u32],
        goal: f64,
        mut tell: impl FnMut(usize) -> Result<()>,
    ) -> Result<f64> {
        let mut gap = f64::INFINITY;
        let mut next_deflation = 0;
        for sweep in 0..MOST_SWEEPS.max(MOST_BACKUPS / component.len()) {
            let has_fallen = self.sweep(component);
            tell(component.len())?;
            let before = gap;
            gap = in_play(self.moves, component).map(|it| self.gap(it)).fold(0.0, f64::max);
            if gap <= goal {
                break;
            }
            let is_due = gap > STALLED * before && sweep >= next_deflation;
            if has_fallen && !is_due {
                continue;
            }
            let has_deflated = self.deflate(component);
            if !has_deflated && !has_fallen {
                // Rounding keeps the bounds apart.
                break;
            }
            if !has_deflated {
                // The component is only slow to converge. Deflate less often, since a deflation can
                // cost many sweeps.
                next_deflation = 2 * sweep;
            }
        }
        Ok(gap)
    }

    /// Backs up every ceiling once, and says whether any fell.
    fn sweep(&mut self, component: &[u32]) -> bool {
        let mut has_fallen = false;
        for place in in_play(self.moves, component) {
            for whose in Whose::BOTH {
                let lower = if self.is_chance(place) {
                    self.average(place, whose)
                } else {
                    self.with_all_the_luck(place, whose)
                };
                let ceiling = &mut self.ceilings[place][whose as usize];
                has_fallen |= lower < *ceiling;
                *ceiling = lower.min(*ceiling);
            }
        }
        has_fallen
    }

    /// Ceilings on a cycle hold one another up, though endless play is worth 0. So this drops them
    /// to 0, and lets them rise again only as far as a way out of the cycle supports, even with all
    /// the luck. It returns whether any ceiling stayed lower.
    fn deflate(&mut self, component: &[u32]) -> bool {
        let places = in_play(self.moves, component);
        let before: Vec<[f64; 2]> = places.clone().map(|place| self.ceilings[place]).collect();
        for place in places.clone() {
            self.ceilings[place] = self.ceilings[place].map(|ceiling| ceiling.min(0.0));
        }
        let mut has_risen = true;
        while has_risen {
            has_risen = false;
            for (place, old) in places.clone().zip(&before) {
                for whose in Whose::BOTH {
                    let supported = self.with_all_the_luck(place, whose).min(old[whose as usize]);
                    let ceiling = &mut self.ceilings[place][whose as usize];
                    has_risen |= supported > *ceiling;
                    *ceiling = supported.max(*ceiling);
                }
            }
        }
        places.zip(before).any(|(place, old)| self.ceilings[place] != old)
    }

    /// Gives each place of a solved component its [plies](Prospect::plies).
    fn measure_progress(&mut self, component: &[u32]) {
        let places: Vec<Place> = in_play(self.moves, component)
            .filter(|&it| self.mean(it).abs() > self.tolerance)
            .collect();
        for &place in &places {
            self.plies[place] = u32::MAX;
        }
        let mut has_fallen = true;
        while has_fallen {
            has_fallen = false;
            for &place in &places {
                let plies = self.plies_after(place).saturating_add(1);
                has_fallen |= plies < self.plies[place];
                self.plies[place] = plies;
            }
        }
    }

    /// The plies left after the move that is chosen at `place`. Chance and the side that is ahead
    /// hurry, and the other side delays. Both sides choose only among their best moves.
    fn plies_after(&self, place: Place) -> u32 {
        let links = self.moves.of(place).iter();
        let plies = |link: &Link| self.plies[link.place()];
        if self.is_chance(place) {
            return links.map(plies).min().unwrap_or(0);
        }
        let value = |link: &Link| {
            let mean = self.mean(link.place());
            if link.keeps_turn() { mean } else { -mean }
        };
        let best = links.clone().map(value).fold(f64::NEG_INFINITY, f64::max);
        let choices = links.filter(|link| best - value(link) <= self.tolerance).map(plies);
        let chosen = if self.mean(place) > 0.0 { choices.min() } else { choices.max() };
        chosen.unwrap_or(0)
    }

    fn is_chance(&self, place: Place) -> bool {
        self.odds[self.moves.span(place).start] > 0
    }

    /// One side's ceiling after each move.
    fn after(&self, place: Place, whose: Whose) -> impl Iterator<Item = f64> {
        let ceiling = move |&link: &Link| self.ceilings[link.place()][whose.after(link) as usize];
        self.moves.of(place).iter().map(ceiling)
    }

    fn average(&self, place: Place, whose: Whose) -> f64 {
        let odds = self.odds[self.moves.span(place)].iter().map(|&odds| f64::from(odds));
        let sum: f64 = self.after(place, whose).zip(odds.clone()).map(|(it, odds)| it * odds).sum();
        sum / odds.sum::<f64>()
    }

    /// A side's ceiling if chance always favours it: the highest ceiling after any move, or the
    /// lowest where the other side chooses.
    fn with_all_the_luck(&self, place: Place, whose: Whose) -> f64 {
        if whose == Whose::Mover || self.is_chance(place) {
            self.after(place, whose).fold(f64::NEG_INFINITY, f64::max)
        } else {
            self.after(place, whose).fold(f64::INFINITY, f64::min)
        }
    }

    /// From the mover's floor to its ceiling.
    fn gap(&self, place: Place) -> f64 {
        let [mover, opponent] = self.ceilings[place];
        mover + opponent
    }

    fn mean(&self, place: Place) -> f64 {
        let [mover, opponent] = self.ceilings[place];
        (mover - opponent) / 2.0
    }
}
