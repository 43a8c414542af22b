//! The utility that one search gives to wins, margins and fitnesses.

use super::expected_score::{Bounds, ExpectedScore};
use crate::fitness::{Scale, Score};
use crate::rules::Game;
use crate::search::Run;
use crate::tree::Node;

/// The utility of each result in one search. It turns scores into [`ExpectedScore`]s, and back.
///
/// ```
/// use plytree::search::toolkit::UtilityScale;
/// use plytree::{Score, Tree, games::Othello};
///
/// let tree = Tree::new(Othello::default());
/// let discs = UtilityScale::new(&tree.root(), true);
/// assert_eq!(discs.expected_score(Score::win(2, 5)), discs.expected_score(Score::win(2, 9)));
/// assert!(discs.expected_score(Score::win(2, 5)) < discs.expected_score(Score::win(4, 5)));
///
/// let victory = UtilityScale::new(&tree.root(), false);
/// assert_eq!(victory.expected_score(Score::win(2, 5)), victory.top());
/// ```
#[derive(Debug, Clone, Copy)]
pub struct UtilityScale {
    scale: Scale,
    has_chance: bool,
    widest_margin: u32,
    top: ExpectedScore,
}

impl UtilityScale {
    /// With `margins` off, one win is as good as another.
    ///
    /// In a game with seats, results are always averaged as if the game had chance and no margins.
    /// The [top](Self::top) is then a seat's greatest payoff.
    pub fn new<G: Game>(root: &Node<'_, G>, margins: bool) -> Self {
        let has_sides = root.state().has_sides();
        let margins = margins && has_sides;
        let mut utility_scale = Self {
            scale: root.tree().evaluator().scale(),
            has_chance: root.state().has_chance() || !has_sides,
            widest_margin: if margins { root.state().widest_margin() } else { 0 },
            top: ExpectedScore::ZERO,
        };
        let widest_win = utility_scale.expected_score(Score::win(utility_scale.widest_margin, 0));
        utility_scale.top = widest_win.max(utility_scale.expected_score(Score::win(0, 0)));
        utility_scale
    }

    /// The evaluator's scale.
    #[inline]
    pub fn scale(self) -> Scale {
        self.scale
    }

    /// Whether the game has chance nodes.
    #[inline]
    pub fn has_chance(self) -> bool {
        self.has_chance
    }

    /// The widest margin to play for: 0 if the game has no margins, or the search asks only who
    /// wins.
    #[inline]
    pub fn widest_margin(self) -> u32 {
        self.widest_margin
    }

    /// The most that any position is worth.
    #[inline]
    pub fn top(self) -> ExpectedScore {
        self.top
    }

    /// `score`, with its margin capped at the widest that the search plays for.
    #[inline]
    pub fn capped(self, score: Score) -> Score {
        let Some((margin, plies)) = score.margin().zip(score.win_in()) else { return score };
        let win = Score::win(margin.unsigned_abs().min(self.widest_margin), plies.unsigned_abs());
        if score > Score::ZERO { win } else { -win }
    }

    /// Converts `score` to an expected score, ignoring the distance of a win or loss. In a game of
    /// chance the result is a utility: a win is worth its margin in display units, or the scale's
    /// limit if it has no margin.
    #[inline]
    pub fn expected_score(self, score: Score) -> ExpectedScore {
        let Some(margin) = self.capped(score).margin() else {
            return ExpectedScore::of(if self.has_chance {
                self.short_of_a_win(score)
            } else {
                score
            });
        };
        let win = match margin.unsigned_abs() {
            margin if !self.has_chance => ExpectedScore::of(Score::win(margin, 0)),
            0 => ExpectedScore::from_points(self.scale.limit().into()),
            margin => ExpectedScore::from_points(i64::from(margin) * i64::from(self.scale.unit())),
        };
        if score > Score::ZERO { win } else { -win }
    }

    /// The utility of a fitness. A fitness at the scale's limit would be mistaken for a win that
    /// has no margin.
    #[inline]
    fn short_of_a_win(self, fitness: Score) -> Score {
        let most = self.scale.limit() - i32::from(self.widest_margin == 0);
        Score::new(fitness.get().clamp(-most, most))
    }

    /// The bounds of a node of which nothing is known.
    #[inline]
    pub fn unknown(self) -> Bounds {
        Bounds { lower: -self.top, upper: self.top }
    }

    /// The window of expected scores that still matter at a root with these `bounds`. If several
    /// lines are wanted, every move's expected score matters, until some move is proved to reach
    /// the best possible result.
    pub fn root_window<G: Game>(self, run: &Run<'_, G>, bounds: Bounds) -> Bounds {
        let seeks_best_only = run.wants_one_line() || bounds.lower == self.top;
        if seeks_best_only { bounds } else { self.unknown() }
    }

    /// The score of a line whose expected score is exactly `expected_score`, and which ends `plies`
    /// from the root.
    pub fn score(self, expected_score: ExpectedScore, plies: u32) -> Score {
        if !self.has_chance {
            return expected_score.score().delayed(plies as i32);
        }
        let has_no_margin = self.widest_margin == 0;
        if has_no_margin && expected_score == self.top {
            Score::win(0, plies)
        } else if has_no_margin && expected_score == -self.top {
            -Score::win(0, plies)
        } else {
            expected_score.utility()
        }
    }

    /// Whether `expected_score` fits in a `Score`, so that it can be reported without clamping.
    pub fn can_report(self, expected_score: ExpectedScore) -> bool {
        !self.has_chance || expected_score.points().abs() <= i64::from(Score::MAX_HEURISTIC.get())
    }

    /// The score to report for a win or loss whose margin more search might widen. It states no
    /// margin, since a reader would take a stated margin as exact.
    pub fn hedged(self, score: Score) -> Score {
        match score.margin().map(i32::unsigned_abs) {
            Some(margin) if (1..self.widest_margin).contains(&margin) => self.scale.utility(score),
            _ => score,
        }
    }
}
