//! Playing weaker and more varied moves on purpose.

use crate::error::bail;
use crate::fitness::Score;
use crate::rules::{Game, Rng};
use crate::search::{Line, Report, Request, Stop};
use crate::{Result, Spec, sort};

const KEY: &str = "skill";
/// The best moves among which a weaker player chooses.
const CANDIDATES: usize = 6;

/// A level of play, from 1 to 10. A [contender](crate::search::Contender::at_skill) that has one
/// searches at most 20 × 3<sup>level</sup> nodes, and then draws one of its six best moves.
///
/// A move's odds fall exponentially with the score that it gives away (a softmax). The temperature
/// is the median that those moves give away, times ((10 − level) / 9)². So a level suits any game's
/// scale of scores. No level misses a win that it has found, or plays a loss that it can avoid
/// and has found. The request's seed makes the draw repeatable.
///
/// ```
/// use std::collections::HashSet;
/// use plytree::search::{Registry, Request, Skill};
/// use plytree::{Tree, games::ConnectFour};
///
/// let tree = Tree::new(ConnectFour::default());
/// let novice = Registry::new().contender("pvs", &tree)?.at_skill(Skill::new(2)?);
/// let opening = |seed| novice.strategy().search(&tree, &Request::new().seed(seed)).unwrap().best();
/// assert!((0..20).map(opening).collect::<HashSet<_>>().len() > 2);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[doc(alias = "level", alias = "difficulty")]
pub struct Skill(u8);

impl Skill {
    /// The level that always plays its best move.
    pub const HIGHEST: u8 = 10;

    /// The skill of this level.
    ///
    /// # Errors
    /// If the level is not from 1 to 10.
    pub fn new(level: u8) -> Result<Self> {
        if !(1..=Self::HIGHEST).contains(&level) {
            bail!("a level of skill is from 1 to {}, not {level}", Self::HIGHEST);
        }
        Ok(Self(level))
    }

    /// Reads the key `skill`, unless the strategy has read it as its own.
    pub(super) fn take_from(spec: &mut Spec) -> Result<Option<Self>> {
        if spec.declared().iter().any(|it| it.key == KEY) {
            return Ok(None);
        }
        // With no key a strategy has no limit, so no level is the default.
        let level = spec.text(KEY).map(|text| Self::new(text.parse().unwrap_or(0)));
        let advice = format!("{KEY} is a whole number from 1 to {}", Self::HIGHEST);
        level.transpose().map_err(|_| crate::Error::new(advice).within(spec.name()))
    }

    fn nodes(self) -> u64 {
        20 * 3_u64.pow(self.0.into())
    }

    /// The request with this level's limit, and with enough lines to choose from.
    pub(super) fn restrain<G: Game>(self, request: Request<G>) -> Request<G> {
        let nodes = request.limits.nodes.map_or(self.nodes(), |own| own.min(self.nodes()));
        let lines =
            if self.0 < Self::HIGHEST { request.lines.max(CANDIDATES) } else { request.lines };
        request.nodes(nodes).lines(lines)
    }

    /// Draws one of the lines of a search of `state`, and puts it first.
    pub(super) fn choose<G: Game>(self, report: &mut Report<G::Move>, state: &G, rng: &mut Rng) {
        let is_solved = report.stop == Stop::Solved;
        let worth = |line: &Line<G::Move>| Worth {
            score: line.score,
            is_known: is_solved || is_decided(line, state),
        };
        let worths: Vec<Worth> = report.lines.iter().take(CANDIDATES).map(worth).collect();
        let Some(chosen @ 1..) = self.draw(&worths, rng) else { return };
        report.lines[..=chosen].rotate_right(1);
        report.score = report.lines[0].score;
        report.payoffs = report.lines[0].payoffs.unwrap_or(report.payoffs);
    }

    /// The place of one of the `worths`, of which the first is the search's own choice.
    fn draw(self, worths: &[Worth], rng: &mut Rng) -> Option<usize> {
        let best = *worths.first().filter(|_| self.0 < Self::HIGHEST)?;
        let regrets: Vec<Option<u32>> = worths.iter().map(|&worth| regret(best, worth)).collect();
        let mut others: Vec<u32> = regrets[1..].iter().flatten().copied().collect();
        sort::by_key(&mut others, |&regret| regret);
        let median = f64::from(*others.get(others.len() / 2)?).max(1.0);
        let weakness = f64::from(Self::HIGHEST - self.0) / f64::from(Self::HIGHEST - 1);
        let temperature = median * weakness * weakness;

        let odds = |regret: u32| (libm::exp(-f64::from(regret) / temperature) * 1e9) as u64;
        let places: Vec<usize> = (0..regrets.len()).collect();
        rng.weighted(&places, |&place| regrets[place].map_or(0, odds)).copied()
    }
}

/// A line's score, and whether that is the game's result and no estimate.
#[derive(Clone, Copy)]
struct Worth {
    score: Score,
    is_known: bool,
}

/// Whether a line wins or loses. With seats, no estimate reaches the least or the most payoff.
fn is_decided<G: Game>(line: &Line<G::Move>, state: &G) -> bool {
    let extremes = [state.players().least(), state.players().most()].map(f64::from);
    let payoff = line.payoffs.map(|payoffs| payoffs[state.seat()]);
    line.score.is_proven() || payoff.is_some_and(|payoff| extremes.contains(&payoff))
}

/// The points that a move gives away, or `None` if it is known to worsen the result of the game.
fn regret(best: Worth, worth: Worth) -> Option<u32> {
    match worth.score >= best.score {
        true => Some(0),
        false if best.is_known || worth.is_known => None,
        false => Some(best.score.get().abs_diff(worth.score.get())),
    }
}
