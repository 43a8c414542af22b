//! A node's children, in stages.

use super::Node;
use super::memo::{Memo, Stages};
use crate::rules::{Game, MoveList};

/// The most moves that can be preferred, in each of the two places.
const PREFERRED: usize = 3;

/// An iterator over a node's children.
///
/// The order is: moves given to [`preferring`](Self::preferring), noisy moves, moves given to
/// [`preferring_quiet`](Self::preferring_quiet), quiet moves, and last the noisy moves that the
/// static order put off. A stage is generated when it is reached. Each child comes once.
///
/// ```
/// use plytree::{Tree, games::TicTacToe};
/// let tree = Tree::new(TicTacToe::default());
/// let root = tree.root();
/// let last = root.moves().last().copied();
/// assert_eq!(root.children().preferring(last).next().unwrap().last_move(), last);
/// assert_eq!(root.children().preferring(last).count(), 9);
/// ```
pub struct Children<'a, G: Game> {
    parent: &'a Node<'a, G>,
    memo: Option<&'a Memo<G::Move>>,
    stage: Stage,
    /// What is left of this stage: places in the moves, or in `ranks` if there are any.
    next: u32,
    end: u32,
    stages: Stages,
    noisy_only: bool,
    /// Moves to bring forward: `PREFERRED` before the noisy ones, then as many after them.
    wishes: [Option<G::Move>; 2 * PREFERRED],
    /// How many wishes have been granted. They gather at the front, and are skipped later.
    granted: u8,
    /// The moves of a node that is not retained.
    generated: MoveList<G::Move>,
    /// The quiet moves' places, best first, when they are sorted dynamically.
    ranks: MoveList<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// About to consider this wish.
    Wish(u8),
    Noisy,
    Quiet,
    RankedQuiet,
    LateNoisy,
}

impl<'a, G: Game> Children<'a, G> {
    #[inline(always)]
    pub(super) fn new(parent: &'a Node<'a, G>, memo: Option<&'a Memo<G::Move>>) -> Self {
        Self {
            parent,
            memo,
            stage: Stage::Wish(0),
            next: 0,
            end: 0,
            stages: Stages::default(),
            noisy_only: false,
            wishes: [None; 2 * PREFERRED],
            granted: 0,
            generated: MoveList::new(),
            ranks: MoveList::new(),
        }
    }

    /// Brings a move to the front, if it is legal. Call it up to three times, before iterating.
    #[inline(always)]
    #[must_use]
    pub fn preferring(mut self, mv: Option<G::Move>) -> Self {
        self.wish(0, mv);
        self
    }

    /// Brings a move to the front of the quiet ones, if it is legal and quiet: the place for a
    /// killer. Call it up to three times, before iterating.
    #[inline(always)]
    #[must_use]
    pub fn preferring_quiet(mut self, mv: Option<G::Move>) -> Self {
        self.wish(PREFERRED, mv);
        self
    }

    /// Leaves out the quiet moves, as quiescence does.
    #[inline(always)]
    #[must_use]
    pub fn noisy_only(mut self) -> Self {
        self.noisy_only = true;
        self
    }

    /// Leaves out the quiet moves that are still to come.
    #[inline]
    pub fn skip_quiet(&mut self) {
        self.noisy_only = true;
        if matches!(self.stage, Stage::Quiet | Stage::RankedQuiet) {
            self.next = self.end;
        }
    }

    #[inline(always)]
    fn wish(&mut self, from: usize, mv: Option<G::Move>) {
        if let Some(free) = self.wishes[from..from + PREFERRED].iter_mut().find(|it| it.is_none()) {
            *free = mv;
        }
    }

    /// Like [`next`](Iterator::next), but when the quiet moves are reached they are sorted by
    /// `priority` if there is one, highest first, ties in static order: the place for history.
    #[inline(always)]
    pub fn next_by(&mut self, priority: Option<impl Fn(G::Move) -> i16>) -> Option<Node<'a, G>> {
        let (mv, index) = loop {
            if self.next < self.end {
                let mut index = self.next;
                self.next += 1;
                if self.stage == Stage::RankedQuiet {
                    index = self.ranks[index as usize] & 0xffff;
                }
                let mv = self.moves()[index as usize];
                if !self.was_granted(mv) {
                    break (mv, index);
                }
            } else if let Some(wish) = self.next_stage(priority.as_ref())? {
                break wish;
            }
        };
        Some(self.parent.step(Some(mv), self.memo, index))
    }

    #[inline(always)]
    fn moves(&self) -> &[G::Move] {
        self.memo.map_or(&self.generated, |memo| &memo.moves)
    }

    #[inline(always)]
    fn was_granted(&self, mv: G::Move) -> bool {
        let matches = |wishes: &[Option<G::Move>]| {
            wishes.iter().fold(false, |any, &it| any | (it == Some(mv)))
        };
        // One test of all six is quicker than a loop over the few that count, and seldom passes.
        matches(&self.wishes) && matches(&self.wishes[..self.granted.into()])
    }

    /// Moves on to a granted wish, which it returns, or to a new range. `None` at the end.
    #[inline(never)]
    fn next_stage(
        &mut self,
        priority: Option<&impl Fn(G::Move) -> i16>,
    ) -> Option<Option<(G::Move, u32)>> {
        let from = match self.stage {
            Stage::Wish(at) => usize::from(at),
            Stage::Noisy => PREFERRED + 1,
            Stage::Quiet | Stage::RankedQuiet => return self.open_late_noisy(),
            Stage::LateNoisy => return None,
        };
        // `Wish` counts the opening of the noisy stage as a step of its own, at `PREFERRED`.
        if from <= PREFERRED {
            if let Some(wish) = self.grant(from, 0) {
                return Some(Some(wish));
            }
            self.stages = match self.memo {
                Some(memo) => memo.stages,
                None => self.parent.generate_noisy(&mut self.generated),
            };
            (self.stage, self.next, self.end) = (Stage::Noisy, 0, self.stages.early);
            if self.end > 0 {
                return Some(None);
            }
        }
        if self.noisy_only {
            return self.open_late_noisy();
        }
        if let Some(wish) = self.grant(from.max(PREFERRED + 1) - 1, PREFERRED) {
            return Some(Some(wish));
        }
        if self.memo.is_none() {
            self.parent.generate_quiet(&mut self.generated);
        }
        (self.stage, self.next) = (Stage::Quiet, self.stages.noisy);
        self.end = self.moves().len() as u32;
        if let Some(priority) = priority.filter(|_| self.end <= 0xffff) {
            self.rank(priority);
        }
        Some(None)
    }

    fn open_late_noisy(&mut self) -> Option<Option<(G::Move, u32)>> {
        (self.stage, self.next, self.end) =
            (Stage::LateNoisy, self.stages.early, self.stages.noisy);
        (self.next < self.end).then_some(None)
    }

    /// The next wish that can be played, from `from` on, in the group that starts at `group`.
    #[inline(always)]
    fn grant(&mut self, from: usize, group: usize) -> Option<(G::Move, u32)> {
        for at in from..group + PREFERRED {
            let mv = self.wishes[at]?;
            if self.was_granted(mv) {
                continue;
            }
            let Some((index, noisy)) = self.locate(mv) else { continue };
            if (group > 0 && noisy()) || (self.noisy_only && !noisy()) {
                continue;
            }
            self.wishes[usize::from(self.granted)] = Some(mv);
            self.granted += 1;
            self.stage = Stage::Wish((at + 1 + group / PREFERRED) as u8);
            return Some((mv, index));
        }
        None
    }

    /// Where a move is, if it is legal, and a way to tell whether it is noisy.
    #[inline(always)]
    fn locate(&self, mv: G::Move) -> Option<(u32, impl Fn() -> bool + use<'a, G>)> {
        let (memo, parent) = (self.memo, self.parent);
        let index = match memo {
            Some(memo) => memo.moves.iter().position(|&known| known == mv)? as u32,
            None => parent.state().is_legal(mv).then_some(0)?,
        };
        Some((index, move || match memo {
            Some(memo) => index < memo.stages.noisy,
            None => parent.state().is_noisy(mv),
        }))
    }

    fn rank(&mut self, priority: &impl Fn(G::Move) -> i16) {
        let moves: &[G::Move] = self.memo.map_or(&self.generated, |memo| &memo.moves);
        let quiet = moves.iter().zip(0..).skip(self.next as usize);
        let lateness = |mv| (i32::from(i16::MAX) - i32::from(priority(mv))) as u32;
        self.ranks.extend(quiet.map(|(&mv, index)| lateness(mv) << 16 | index));
        self.ranks.sort_unstable();
        (self.stage, self.next, self.end) = (Stage::RankedQuiet, 0, self.ranks.len() as u32);
    }
}

impl<'a, G: Game> Iterator for Children<'a, G> {
    type Item = Node<'a, G>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<'a, G>> {
        self.next_by(None::<fn(G::Move) -> i16>)
    }
}
