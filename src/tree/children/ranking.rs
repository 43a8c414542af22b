//! Sorting a stage of children by priorities, as the history heuristic does.

use super::Children;
use crate::rules::{Game, MoveList};

impl<G: Game> Children<'_, G> {
    /// Sorts the stage that has just been opened, unless every priority is 0.
    #[inline(always)]
    pub(super) fn consider_ranking(&mut self, priority: &impl Fn(G::Move) -> i16) {
        // A rank has 16 bits for a move's place.
        if !self.may_rank || self.end < self.next + 2 || self.end > 0xffff {
            return;
        }
        let stage = self.moves.get(self.next as usize..self.end as usize).unwrap_or_default();
        for (zeros, &mv) in stage.iter().enumerate() {
            let first = priority(mv);
            if first != 0 {
                return self.rank(zeros as u32, first, priority);
            }
        }
    }

    /// Sorts a stage whose priorities begin with a run of `zeros` zeros, and then `first`.
    // Plain loops, since this is compiled for each priority, and adapters would triple that work.
    #[inline(never)]
    fn rank(&mut self, zeros: u32, first: i16, priority: &impl Fn(G::Move) -> i16) {
        let mut index = self.next + zeros;
        self.ranks = MoveList::new();
        for earlier in self.next..index {
            self.ranks.push(rank_of(0, earlier));
        }
        self.ranks.push(rank_of(first, index));
        for &mv in &self.moves[index as usize + 1..self.end as usize] {
            index += 1;
            self.ranks.push(rank_of(priority(mv), index));
        }
        self.sort_by_ranks();
    }

    #[inline(never)]
    fn sort_by_ranks(&mut self) {
        sort_distinct(&mut self.ranks);
        let mut unsorted = MoveList::new();
        unsorted.extend_from_slice(&self.moves);
        let unsorted: &[G::Move] = &unsorted;
        let stage = &mut self.moves[self.next as usize..self.end as usize];
        for (mv, &rank) in stage.iter_mut().rev().zip(self.ranks.iter()) {
            *mv = unsorted[place_in(rank) as usize];
        }
        self.is_ranked = true;
    }

    /// Where the move at `turn` was before this stage was sorted.
    #[inline]
    pub(super) fn static_place(&self, turn: u32) -> u32 {
        let from_last = self.end - 1 - turn;
        self.ranks.get(from_last as usize).map_or(0, |&rank| place_in(rank))
    }
}

/// Sorts numbers of which no two are equal. In a short list, each one's place is found by counting
/// those below it, which takes vector instructions and no branch that could be mispredicted.
fn sort_distinct(numbers: &mut [i32]) {
    const MOST: usize = 16;
    if numbers.len() > MOST {
        return numbers.sort_unstable();
    }
    let unsorted: [i32; MOST] = std::array::from_fn(|at| numbers.get(at).copied().unwrap_or(0));
    let mut places = [0_u32; MOST];
    for &other in &*numbers {
        for at in 0..MOST {
            places[at] += u32::from(other < unsorted[at]);
        }
    }
    for at in 0..numbers.len() {
        numbers[places[at] as usize] = unsorted[at];
    }
}

/// A sort key that is higher for a move that is to be tried sooner. With the move's place in the
/// low bits, ties stay in static order.
#[inline]
fn rank_of(priority: i16, index: u32) -> i32 {
    i32::from(priority) << 16 | (0xffff - index) as i32
}

#[inline]
fn place_in(rank: i32) -> u32 {
    0xffff - (rank & 0xffff) as u32
}
