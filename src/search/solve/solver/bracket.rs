//! The results that are still possible, and which to test next.

use plytree::Score;

use super::ladder::Ladder;

/// A walk lengthens its stride after this many passes in one direction, so that no range of margins
/// takes very many.
const PASSES_A_STRIDE: u32 = 8;

/// The result is on a rung from `low` to `high`. `low` starts one rung below the worst result, so
/// that the bracket closes only after some move has reached a goal.
pub(super) struct Bracket {
    ladder: Ladder,
    has_margins: bool,
    low: i64,
    high: i64,
    guess: i64,
    /// How many tests in a row have been passed, or if negative, failed.
    streak: i32,
}

impl Bracket {
    /// For a game of at most `plies`, whose result may be near `guess`.
    pub(super) fn new(plies: u32, widest_margin: u32, guess: Score) -> Self {
        let ladder = Ladder { plies };
        let high = ladder.rung(Score::win(widest_margin, 1));
        let guess = ladder.rung(guess);
        Self { ladder, has_margins: widest_margin > 0, low: -high - 1, high, guess, streak: 0 }
    }

    /// The result, once only one is possible.
    pub(super) fn result(&self) -> Option<Score> {
        (self.low >= self.high).then(|| self.ladder.score(self.low))
    }

    /// The score that the next pass should try to reach.
    pub(super) fn goal(&self) -> Score {
        let rung = if self.has_margins { self.walk() } else { self.bisect() };
        self.ladder.score(rung.clamp(self.low + 1, self.high))
    }

    /// Takes in the bound that a test of `goal` gave.
    pub(super) fn learn(&mut self, goal: Score, bound: Score) {
        if bound >= goal {
            self.low = self.ladder.rung(bound);
            self.streak = self.streak.max(0) + 1;
        } else {
            self.high = self.ladder.rung(bound).min(self.ladder.rung(goal) - 1);
            self.streak = self.streak.min(0) - 1;
        }
    }

    fn middle(&self) -> i64 {
        self.low + (self.high - self.low + 1) / 2
    }

    /// Quick wins and losses are the cheapest to rule out, so this leans toward them.
    fn bisect(&self) -> i64 {
        let middle = self.middle();
        if middle <= 0 { middle.min(self.low / 2) } else { middle.max(self.high / 2) }
    }

    /// Walks from the guess, as MTD(f) does, since a test far from the result costs nearly as much
    /// as one beside it.
    ///
    /// The game's hint bounds a margin but not a distance, so it gives bounds such as "at most a
    /// win by 6 in 1". After such a bound, the next goal is the slowest win by 6, and not a win by
    /// 6 in 2. Losses are treated alike.
    fn walk(&self) -> i64 {
        let doublings = (self.streak.unsigned_abs() / PASSES_A_STRIDE).min(u16::BITS);
        let extra = ((1 << doublings) - 1) * i64::from(self.ladder.plies);
        match self.streak {
            0 => self.guess,
            1.. => {
                let from = if self.low < 0 { self.ladder.slowest_like(self.low) } else { self.low };
                (from + 1 + extra).min(self.middle().max(from + 1))
            }
            _ => {
                let from =
                    if self.high > 0 { self.ladder.slowest_like(self.high) } else { self.high };
                (from - extra).max(self.middle().min(from))
            }
        }
    }
}
