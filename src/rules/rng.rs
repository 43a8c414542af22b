//! Seeded random numbers. A seed must give the same numbers in every release and on every machine.
//! General random-number crates do not promise that, so the numbers are simply successive Zobrist
//! keys.

use super::Zobrist;

/// A repeatable stream of random numbers.
#[derive(Debug, Clone)]
pub struct Rng {
    keys: Zobrist,
    drawn: u64,
}

impl Rng {
    /// The stream for `seed`.
    pub fn new(seed: u64) -> Self {
        Self { keys: Zobrist::new(seed), drawn: 0 }
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.drawn += 1;
        self.keys.key(self.drawn).0
    }

    /// A number in `0..bound`; 0 if that is empty.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.bits()) * u128::from(bound)) >> 64) as u64
    }

    /// A number strictly between 0 and 1.
    #[inline]
    pub fn fraction(&mut self) -> f64 {
        const BITS: u32 = 52;
        ((self.bits() >> (64 - BITS)) as f64 + 0.5) / (1_u64 << BITS) as f64
    }

    /// One of `items`, picked with a probability proportional to its weight.
    pub fn weighted<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> u64) -> Option<&'a T> {
        let total = items.iter().map(&weight).sum();
        let mut left = self.below(total);
        for item in items {
            let share = weight(item);
            if left < share {
                return Some(item);
            }
            left -= share;
        }
        None
    }
}
