//! Aspiration windows (Slate and Atkin 1977).
//!
//! A score seldom moves far from one iteration to the next, and a narrow window prunes more. So the
//! root starts with a narrow window around the last score, and widens it if the search fails high
//! or low.

use plytree::fitness::{Score, Window};
use plytree::rules::Game;
use plytree::search::toolkit::{Search, Step};
use plytree::search::{Depth, Line};
use plytree::{Result, Spec};

/// Drives the root with a narrow window round an earlier iteration's score.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy, toolkit::Aspiration};
/// use plytree::{Tree, games::Chess};
///
/// let tree = Tree::new(Chess::default());
/// let request = Request::new().depth(5);
/// let without = Exact::alphabeta().search(&tree, &request)?;
/// let with = Exact::alphabeta().with(Aspiration::new()).search(&tree, &request)?;
/// assert_eq!(with.score, without.score);
/// assert!(with.passes > without.passes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Aspiration {
    least_depth: u8,
    /// The first window's reach either way, in hundredths of a unit.
    margin: i32,
    /// The reach after a failure, as a percentage of the last.
    growth: i64,
}

impl Default for Aspiration {
    fn default() -> Self {
        Self::new()
    }
}

impl Aspiration {
    /// From depth 4, with a quarter of a unit either way, which doubles at each failure.
    pub fn new() -> Self {
        Self { least_depth: 4, margin: 25, growth: 200 }
    }

    /// Starts with this margin either way, in hundredths of a unit, and at least 1.
    #[must_use]
    pub fn margin(self, margin: i32) -> Self {
        Self { margin: margin.max(1), ..self }
    }

    /// Reads the keys `aspiration-depth`, `aspiration-margin` and `aspiration-growth`.
    ///
    /// # Errors
    /// If a value is out of its range.
    pub fn configured(self, spec: &mut Spec) -> Result<Self> {
        Ok(Self {
            least_depth: spec.number("aspiration-depth", self.least_depth, 2..=64)?,
            margin: spec.number("aspiration-margin", self.margin, 1..=2000)?,
            growth: spec.number("aspiration-growth", self.growth, 110..=1000)?,
        })
    }

    fn widened(&self, reach: i32) -> i32 {
        let grown = i64::from(reach) * self.growth / 100;
        i32::try_from(grown).unwrap_or(i32::MAX).max(reach.saturating_add(1))
    }
}

impl<G: Game> Step<G> for Aspiration {
    fn drive(&self, search: &Search<G>, depth: Depth, guess: Score) -> Option<Line<G::Move>> {
        if depth < Depth(self.least_depth) || guess.is_proven() {
            return None;
        }
        let scale = search.scale();
        let mut reach = scale.points(self.margin).max(scale.grain());
        let mut window = Window { alpha: guess.offset(-reach), beta: guess.offset(reach) };
        loop {
            let score = search.pass(depth, window);
            if search.run().stopped() || window.contains(score) {
                return search.take_line(depth);
            }
            reach = if score.is_proven() { i32::MAX } else { self.widened(reach) };
            if score <= window.alpha {
                window.alpha = score.offset(-reach);
            } else {
                window.beta = score.offset(reach);
            }
        }
    }

    fn is_exact(&self) -> bool {
        true
    }

    fn heeds_leaves(&self) -> bool {
        false
    }
}
