//! Sorting a few one-byte moves in a vector register, with no branch to mispredict.

use crate::tree::sort_by_priorities;

const LANES: usize = 8;

/// A stable sort, highest priority first. Each priority must fit in 16 bits. It is quick only where
/// it is [accelerated](super::simd::accelerated).
#[inline(always)]
pub(super) fn sort_moves(moves: &mut [u8], priorities: &mut [i32]) {
    if moves.len() > LANES {
        return sort_many(moves, priorities);
    }
    let mut keys = [i32::MIN; LANES];
    for ((&mv, &priority), place) in moves.iter().zip(&*priorities).zip(0..) {
        // With the move's place below its priority, ties keep their order.
        let key = (priority << 16) + ((0xff - place) << 8) + i32::from(mv);
        keys = with_inserted(keys, key);
    }
    for (mv, key) in moves.iter_mut().zip(keys) {
        *mv = key as u8;
    }
}

#[inline(never)]
fn sort_many(moves: &mut [u8], priorities: &mut [i32]) {
    sort_by_priorities(moves, priorities);
}

/// Puts `key` in its place among `keys`, which fall from first to last. The last drops out.
#[inline(always)]
fn with_inserted(mut keys: [i32; LANES], key: i32) -> [i32; LANES] {
    let earlier = [i32::MAX, keys[0], keys[1], keys[2], keys[3], keys[4], keys[5], keys[6]];
    for lane in 0..LANES {
        keys[lane] = keys[lane].max(earlier[lane].min(key));
    }
    keys
}

#[cfg(test)]
mod tests {
    use crate::rules::Rng;

    #[test]
    fn it_sorts_as_the_standard_librarys_stable_sort_does() {
        let mut rng = Rng::new(1);
        for length in (0..12).cycle().take(500) {
            let priority_of: Vec<_> =
                (0..length).map(|_| rng.below(7) as i32 * 900 - 2700).collect();
            let mut ours: Vec<u8> = (0..length).rev().collect();
            let mut priorities: Vec<_> =
                ours.iter().map(|&mv| priority_of[usize::from(mv)]).collect();
            let mut expected = ours.clone();
            expected.sort_by_key(|&mv| -priority_of[usize::from(mv)]);
            super::sort_moves(&mut ours, &mut priorities);
            assert_eq!(ours, expected);
        }
    }
}
