//! A node's children, in stages.

use arrayvec::ArrayVec;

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
    /// Moves to bring forward, before the noisy ones and before the quiet. The latest is last.
    wishes: [[Option<G::Move>; PREFERRED]; 2],
    /// Those that have been given, and are skipped when their usual turn comes.
    granted: ArrayVec<G::Move, { 2 * PREFERRED }>,
    /// The moves of a node that is not retained.
    generated: MoveList<G::Move>,
    /// The quiet moves' places, best first, when they are sorted dynamically.
    ranks: MoveList<u32>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Wishes,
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
            stage: Stage::Wishes,
            next: 0,
            end: 0,
            stages: Stages::default(),
            noisy_only: false,
            wishes: [[None; PREFERRED]; 2],
            granted: ArrayVec::new(),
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
        self.wish(1, mv);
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

    /// A shift, not a search for a free place, lets the compiler build the iterator where it is used.
    #[inline(always)]
    fn wish(&mut self, group: usize, mv: Option<G::Move>) {
        let [_, earlier, later] = self.wishes[group];
        self.wishes[group] = [earlier, later, mv];
    }

    /// Like [`next`](Iterator::next), but when the quiet moves are reached they are sorted by
    /// `priority` if there is one, highest first, ties in static order: the place for history.
    #[inline(always)]
    pub fn next_by(
        &mut self,
        mut priority: Option<impl Fn(G::Move) -> i16>,
    ) -> Option<Node<'a, G>> {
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
                continue;
            }
            match self.stage {
                Stage::Wishes => match self.grant(0) {
                    Some(wish) => break wish,
                    None => self.open_noisy(),
                },
                Stage::Noisy if !self.noisy_only => match self.grant(1) {
                    Some(wish) => break wish,
                    None => self.open_quiet(priority.take()),
                },
                Stage::LateNoisy => return None,
                _ => self.open(Stage::LateNoisy, self.stages.early, self.stages.noisy),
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
        // A plain loop: `contains` sets up vector code that is slower on so few.
        for &granted in &self.granted {
            if granted == mv {
                return true;
            }
        }
        false
    }

    #[inline(always)]
    fn open(&mut self, stage: Stage, from: u32, to: u32) {
        (self.stage, self.next, self.end) = (stage, from, to);
    }

    #[inline(always)]
    fn open_noisy(&mut self) {
        self.stages = match self.memo {
            Some(memo) => memo.stages,
            None => self.parent.generate_noisy(&mut self.generated),
        };
        self.open(Stage::Noisy, 0, self.stages.early);
    }

    #[inline(always)]
    fn open_quiet(&mut self, priority: Option<impl Fn(G::Move) -> i16>) {
        if self.memo.is_none() {
            self.parent.generate_quiet(&mut self.generated);
        }
        self.open(Stage::Quiet, self.stages.noisy, self.moves().len() as u32);
        if let Some(priority) = priority.filter(|_| self.end <= 0xffff) {
            self.rank(priority);
        }
    }

    /// Takes a group's next wish that can be played, and gives its place in any memo.
    #[inline(always)]
    fn grant(&mut self, group: usize) -> Option<(G::Move, u32)> {
        while let Some(mv) = self.wishes[group].iter_mut().find_map(Option::take) {
            let Some(index) = self.parent.place_of(mv, self.memo) else { continue };
            let is_noisy = || match self.memo {
                Some(memo) => index < memo.stages.noisy,
                None => self.parent.state().is_noisy(mv),
            };
            let fits = if group == 0 { !self.noisy_only || is_noisy() } else { !is_noisy() };
            if fits && !self.was_granted(mv) {
                self.granted.push(mv);
                return Some((mv, index));
            }
        }
        None
    }

    #[inline(never)]
    fn rank(&mut self, priority: impl Fn(G::Move) -> i16) {
        let moves: &[G::Move] = self.memo.map_or(&self.generated, |memo| &memo.moves);
        let quiet = moves.iter().zip(0..).skip(self.next as usize);
        let lateness = |mv| (i32::from(i16::MAX) - i32::from(priority(mv))) as u32;
        self.ranks.extend(quiet.map(|(&mv, index)| lateness(mv) << 16 | index));
        self.ranks.sort_unstable();
        self.open(Stage::RankedQuiet, 0, self.ranks.len() as u32);
    }
}

impl<'a, G: Game> Iterator for Children<'a, G> {
    type Item = Node<'a, G>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<'a, G>> {
        self.next_by(None::<fn(G::Move) -> i16>)
    }
}
