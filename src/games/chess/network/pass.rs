//! The loop that most of a network's time goes to: updating one side's sums after a plain move,
//! and weighing them in the same pass.

use super::{HIDDEN, HIDDEN_ONE, Row};

/// The rows that make up one side's new sums, and the output weights that multiply those sums.
pub(super) struct Pass<'a> {
    pub(super) parent: &'a Row,
    pub(super) put: &'a Row,
    pub(super) lifted: &'a Row,
    pub(super) taken: &'a Row,
    pub(super) weights: &'a Row,
    pub(super) squares: bool,
}

impl Pass<'_> {
    /// Fills `sums`, and gives their part in the output.
    #[inline(always)]
    #[cfg_attr(not(target_arch = "x86_64"), expect(unused_variables))]
    pub(super) fn run(&self, vectorised: bool, sums: &mut Row) -> i32 {
        #[cfg(target_arch = "x86_64")]
        if vectorised && let Some(simd) = pulp::x86::V3::try_new() {
            return if self.squares {
                self.run_on_avx2::<true>(simd, sums)
            } else {
                self.run_on_avx2::<false>(simd, sums)
            };
        }
        for at in 0..HIDDEN {
            let kept = self.parent.0[at].wrapping_sub(self.lifted.0[at]);
            sums.0[at] = kept.wrapping_add(self.put.0[at]).wrapping_sub(self.taken.0[at]);
        }
        weigh(sums, self.weights, self.squares)
    }

    /// The same loop with AVX2 intrinsics, since the compiler would take only eight sums at a time.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    fn run_on_avx2<const SQUARES: bool>(&self, simd: pulp::x86::V3, sums: &mut Row) -> i32 {
        let zero = simd.splat_i16x16(0);
        let one = simd.splat_i16x16(HIDDEN_ONE);
        let mut totals = simd.splat_i32x8(0);
        for (at, sums) in sums.0.as_chunks_mut::<16>().0.iter_mut().enumerate() {
            let part = |row: &Row| pulp::cast(row.0.as_chunks::<16>().0[at]);
            let mut sum = simd.wrapping_sub_i16x16(part(self.parent), part(self.lifted));
            sum = simd.wrapping_add_i16x16(sum, part(self.put));
            sum = simd.wrapping_sub_i16x16(sum, part(self.taken));
            *sums = pulp::cast(sum);

            let clipped = simd.min_i16x16(simd.max_i16x16(sum, zero), one);
            let mut weights = part(self.weights);
            if SQUARES {
                weights = simd.wrapping_mul_i16x16(weights, clipped);
            }
            let products = simd.multiply_wrapping_add_adjacent_i16x16(clipped, weights);
            totals = simd.wrapping_add_i32x8(totals, products);
        }
        let totals: [i32; 8] = pulp::cast(totals);
        totals.into_iter().fold(0, i32::wrapping_add)
    }
}

/// One side's part in the output. It fits an `i32`, as 256 × 255 × 32,768 is below 2³¹.
#[inline(always)]
pub(super) fn weigh(sums: &Row, weights: &Row, squares: bool) -> i32 {
    let mut total = 0_i32;
    for (&sum, &weight) in sums.0.iter().zip(&weights.0) {
        let clipped = sum.clamp(0, HIDDEN_ONE);
        // A weight within ±128 keeps this product within 16 bits, so a vector holds twice as many.
        let weight = if squares { weight.wrapping_mul(clipped) } else { weight };
        total = total.wrapping_add(i32::from(clipped) * i32::from(weight));
    }
    total
}
