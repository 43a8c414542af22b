//! Stable sorts for code whose speed does not matter.
//!
//! The standard library's sort is compiled anew for each comparison, at about 10 kB a time. These
//! all share one copy of it.

use std::cmp::Ordering;

pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps_to_sort(items.len(), &|one, other| compare(&items[one], &items[other]));
    apply(&swaps, items);
}

/// Asks for each key once, in order, and for none if there is nothing to sort.
pub(crate) fn by_key<T, K: Ord>(items: &mut [T], mut key: impl FnMut(&T) -> K) {
    if items.len() < 2 {
        return;
    }
    let mut keys = Vec::with_capacity(items.len());
    for item in &*items {
        keys.push(key(item));
    }
    apply(&swaps_to_sort(keys.len(), &|one, other| keys[one].cmp(&keys[other])), items);
}

fn apply<T>(swaps: &[usize], items: &mut [T]) {
    for (place, &other) in swaps.iter().enumerate() {
        items.swap(place, other);
    }
}

/// For each place in turn, the place to swap it with.
fn swaps_to_sort(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&one, &other| compare(one, other));
    for place in 0..count {
        // An item that began before this place has been swapped away, perhaps several times.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use crate::rules::Rng;

    #[test]
    fn it_sorts_as_the_standard_librarys_stable_sort_does() {
        let mut rng = Rng::new(1);
        for length in 0..200 {
            let mut ours: Vec<_> = (0..length).map(|place| (rng.below(20), place)).collect();
            let mut expected = ours.clone();
            expected.sort_by_key(|&(key, _)| key);
            super::by_key(&mut ours, |&(key, _)| key);
            assert_eq!(ours, expected);
        }
    }

    /// A key may be a random draw, or cost an evaluation.
    #[test]
    fn it_asks_for_as_many_keys_as_the_standard_librarys_cached_sort_does() {
        for length in 0..4 {
            let mut items = vec![0; length];
            let mut ours = 0..;
            let mut expected = 0..;
            super::by_key(&mut items, |_| ours.next());
            items.sort_by_cached_key(|_| expected.next());
            assert_eq!(ours, expected);
        }
    }
}
