//! A node's children, in stages.

mod ranking;
mod viewed;

use std::vec;

use arrayvec::ArrayVec;

use super::Node;
use super::memo::{Memo, Stages};
use super::node::Findings;
use crate::rules::{Game, MoveList};

/// The most moves that can be preferred, at each of the two fronts.
const PREFERRED: usize = 8;

/// An iterator over a node's children.
///
/// The order is: moves given to [`prefer`](Self::prefer), noisy moves, moves given to
/// [`prefer_quiet`](Self::prefer_quiet), quiet moves, and last the noisy moves that the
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
    memo: Option<&'a Memo<G>>,
    stage: Stage,
    /// Where this stage starts in `moves`, where it has got to, and where it ends.
    start: u32,
    next: u32,
    end: u32,
    may_rank: bool,
    is_ranked: bool,
    stages: Stages,
    noisy_only: bool,
    preferred_only: bool,
    /// Moves to bring forward, for each [`Front`], and how many of those have been looked at.
    preferred: [ArrayVec<G::Move, PREFERRED>; 2],
    tried_preferred: [u8; 2],
    /// The preferred moves that have been yielded, which are skipped when their usual turn comes.
    given: ArrayVec<G::Move, { 2 * PREFERRED }>,
    /// The moves of the stages that have been reached.
    moves: MoveList<G::Move>,
    /// If this stage has been sorted dynamically, its moves' ranks, lowest first. A rank tells a
    /// move's place in static order.
    ranks: MoveList<i32>,
    is_viewed: bool,
    /// What a view found out about the child that it last admitted.
    findings: Findings,
    /// What is left of the children, once a view has had to list them.
    listed: Option<Box<vec::IntoIter<Node<'a, G>>>>,
}

/// A child that is yet to be made. Unlike a node, it fits in a register.
#[derive(Clone, Copy)]
pub(crate) struct PendingChild<M> {
    pub(crate) mv: M,
    /// Its place among its parent's moves, if the parent is retained.
    index: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Preferred,
    Noisy,
    Quiet,
    LateNoisy,
}

/// Where a preferred move goes.
#[derive(Clone, Copy)]
enum Front {
    OfAll,
    OfQuiet,
}

impl<'a, G: Game> Children<'a, G> {
    #[inline(always)]
    pub(super) fn new(parent: &'a Node<'a, G>, memo: Option<&'a Memo<G>>) -> Self {
        Self {
            parent,
            memo,
            stage: Stage::Preferred,
            start: 0,
            next: 0,
            end: 0,
            may_rank: true,
            is_ranked: false,
            stages: Stages::default(),
            noisy_only: false,
            preferred_only: false,
            preferred: [ArrayVec::new(), ArrayVec::new()],
            tried_preferred: [0; 2],
            given: ArrayVec::new(),
            moves: MoveList::new(),
            ranks: MoveList::new(),
            is_viewed: parent.cursor().is_viewing(),
            findings: Findings::default(),
            listed: None,
        }
    }

    /// Brings a move to the front, if it is legal, but behind those preferred earlier. Call it
    /// before iterating. Moves after the eighth keep their usual places.
    #[inline(always)]
    pub fn prefer(&mut self, mv: Option<G::Move>) {
        self.add_preferred(Front::OfAll, mv);
    }

    /// Brings a move to the front of the quiet moves, if it is legal and quiet. Use it for killer
    /// moves.
    #[inline(always)]
    pub fn prefer_quiet(&mut self, mv: Option<G::Move>) {
        self.add_preferred(Front::OfQuiet, mv);
    }

    /// [`prefer`](Self::prefer), in a chain.
    #[inline(always)]
    #[must_use]
    pub fn preferring(mut self, mv: Option<G::Move>) -> Self {
        self.prefer(mv);
        self
    }

    /// [`prefer_quiet`](Self::prefer_quiet), in a chain.
    #[inline(always)]
    #[must_use]
    pub fn preferring_quiet(mut self, mv: Option<G::Move>) -> Self {
        self.prefer_quiet(mv);
        self
    }

    /// Leaves out the quiet moves, as quiescence search does.
    #[inline]
    #[must_use]
    pub fn noisy_only(mut self) -> Self {
        self.noisy_only = true;
        self
    }

    /// Gives only the child by `mv`, if there is one. Call it before anything else.
    #[inline(always)]
    pub(crate) fn confine_to(&mut self, mv: G::Move) {
        self.prefer(Some(mv));
        self.preferred_only = true;
    }

    /// Says whether to ask for the moves' priorities.
    #[inline(always)]
    pub(crate) fn allow_ranking(&mut self, may_rank: bool) {
        self.may_rank = may_rank;
    }

    /// Leaves out the quiet moves that are still to come.
    #[inline]
    pub fn skip_quiet(&mut self) {
        self.noisy_only = true;
        if self.stage == Stage::Quiet {
            self.next = self.end;
        }
    }

    #[inline(always)]
    fn add_preferred(&mut self, front: Front, mv: Option<G::Move>) {
        let preferred = &mut self.preferred[front as usize];
        if let Some(mv) = mv
            && !preferred.is_full()
        {
            preferred.push(mv);
        }
    }

    /// Like [`next`](Iterator::next), but when the quiet moves are reached they are sorted by
    /// `priority`, if that is given: highest first, with ties in static order. Use it for the
    /// history heuristic.
    #[inline(always)]
    pub fn next_by(&mut self, priority: Option<impl Fn(G::Move) -> i16>) -> Option<Node<'a, G>> {
        self.next_ranked(|_| 0, |mv| priority.as_ref().map_or(0, |priority| priority(mv)))
    }

    /// Like [`next_by`](Self::next_by), but also sorts the noisy moves that come before the quiet
    /// ones. Each move's priority is asked for once at most, and a constant 0 costs nothing.
    #[inline(always)]
    pub fn next_ranked(
        &mut self,
        noisy_priority: impl Fn(G::Move) -> i16,
        quiet_priority: impl Fn(G::Move) -> i16,
    ) -> Option<Node<'a, G>> {
        let pending = self.next_pending(noisy_priority, quiet_priority)?;
        Some(self.make(pending))
    }

    /// The child that [`next_ranked`](Self::next_ranked) would give, not yet made.
    #[inline(always)]
    pub(crate) fn next_pending(
        &mut self,
        noisy_priority: impl Fn(G::Move) -> i16,
        quiet_priority: impl Fn(G::Move) -> i16,
    ) -> Option<PendingChild<G::Move>> {
        if self.is_viewed {
            self.next_viewed(noisy_priority, quiet_priority)
        } else {
            self.next_staged(noisy_priority, quiet_priority)
        }
    }

    /// Makes a child's node. A caller should return the node at once, and from one place only. The
    /// compiler then need not copy it, which would stall the processor.
    #[inline(always)]
    pub(crate) fn make(&self, pending: PendingChild<G::Move>) -> Node<'a, G> {
        self.parent.step(Some(pending.mv), pending.index, self.memo, self.findings)
    }

    /// Call this before making any child but the one that was last given.
    pub(crate) fn forget_findings(&mut self) {
        self.findings = Findings::default();
    }

    /// Whether nothing would be remembered of these children, and no view affects them.
    #[inline(always)]
    pub(crate) fn are_fleeting(&self) -> bool {
        self.memo.is_none() && self.parent.cursor().is_direct()
    }

    /// The move to the child that [`next_ranked`](Self::next_ranked) would give, if they are
    /// [fleeting](Self::are_fleeting).
    #[inline(always)]
    pub(crate) fn next_move(
        &mut self,
        noisy_priority: impl Fn(G::Move) -> i16,
        quiet_priority: impl Fn(G::Move) -> i16,
    ) -> Option<G::Move> {
        Some(self.next_staged(noisy_priority, quiet_priority)?.mv)
    }

    /// Takes all the moves that are left of this stage.
    #[inline(always)]
    pub(crate) fn rest_of_stage(&mut self) -> impl Iterator<Item = G::Move> {
        let rest = self.next as usize..self.end as usize;
        self.next = self.end;
        let moves = self.moves.get(rest).unwrap_or_default();
        let given: &[G::Move] = &self.given;
        moves.iter().copied().filter(move |&mv| !is_among(mv, given))
    }

    #[inline(always)]
    fn next_staged(
        &mut self,
        noisy_priority: impl Fn(G::Move) -> i16,
        quiet_priority: impl Fn(G::Move) -> i16,
    ) -> Option<PendingChild<G::Move>> {
        loop {
            if let Some(pending) = self.next_in_stage() {
                return Some(pending);
            }
            // No `match`: its jump is harder to predict than these tests are.
            if self.stage == Stage::Preferred {
                if let Some(pending) = self.next_preferred(Front::OfAll) {
                    return Some(pending);
                }
                if self.preferred_only {
                    return None;
                }
                self.open_noisy(&noisy_priority);
                if self.next < self.end {
                    continue;
                }
            }
            if self.stage == Stage::Noisy && !self.noisy_only {
                if let Some(pending) = self.next_preferred(Front::OfQuiet) {
                    return Some(pending);
                }
                self.open_quiet(&quiet_priority);
            } else if self.stage == Stage::LateNoisy || self.stages.early == self.stages.noisy {
                return None;
            } else {
                self.open(Stage::LateNoisy, self.stages.early, self.stages.noisy);
            }
        }
    }

    #[inline(always)]
    fn next_in_stage(&mut self) -> Option<PendingChild<G::Move>> {
        while self.next < self.end {
            let turn = self.next;
            self.next += 1;
            let mv = *self.moves.get(turn as usize)?;
            if !self.was_given(mv) {
                let index = if self.is_ranked { self.static_place(turn) } else { turn };
                return Some(PendingChild { mv, index });
            }
        }
        None
    }

    /// Whether [`upcoming`](Self::upcoming) could have foretold the child that was last given.
    #[inline(always)]
    pub(crate) fn was_upcoming(&self) -> bool {
        self.next > self.start + 1
    }

    /// The move that is likely to come next, if that is known without generating any.
    #[inline(always)]
    pub(crate) fn upcoming(&self) -> Option<G::Move> {
        if self.next >= self.end {
            return None;
        }
        self.moves.get(self.next as usize).copied()
    }

    #[inline(always)]
    fn was_given(&self, mv: G::Move) -> bool {
        is_among(mv, &self.given)
    }

    #[inline(always)]
    fn open(&mut self, stage: Stage, from: u32, to: u32) {
        self.stage = stage;
        self.start = from;
        self.next = from;
        self.end = to;
        self.is_ranked = false;
    }

    #[inline(always)]
    fn open_noisy(&mut self, priority: &impl Fn(G::Move) -> i16) {
        self.stages = match self.memo {
            Some(memo) => self.recall(memo),
            None => self.parent.generate_noisy(&mut self.moves),
        };
        self.open(Stage::Noisy, 0, self.stages.early);
        self.consider_ranking(priority);
    }

    #[inline(never)]
    fn recall(&mut self, memo: &Memo<G>) -> Stages {
        self.moves.extend_from_slice(memo.moves());
        memo.stages
    }

    #[inline(always)]
    fn open_quiet(&mut self, priority: &impl Fn(G::Move) -> i16) {
        if self.memo.is_none() {
            self.parent.generate_quiet(&mut self.moves);
        }
        self.open(Stage::Quiet, self.stages.noisy, self.moves.len() as u32);
        self.consider_ranking(priority);
    }

    /// Takes the next preferred move for `front` that can be played.
    #[inline(always)]
    fn next_preferred(&mut self, front: Front) -> Option<PendingChild<G::Move>> {
        while let Some(&mv) =
            self.preferred[front as usize].get(self.tried_preferred[front as usize] as usize)
        {
            self.tried_preferred[front as usize] += 1;
            let Some(index) = self.parent.place_of(mv, self.memo) else { continue };
            let is_noisy = || match self.memo {
                Some(memo) => index < memo.stages.noisy,
                None => self.parent.state().is_noisy(mv),
            };
            let fits = match front {
                Front::OfAll => !self.noisy_only || is_noisy(),
                Front::OfQuiet => !is_noisy(),
            };
            if fits && !self.was_given(mv) {
                self.given.push(mv);
                return Some(PendingChild { mv, index });
            }
        }
        None
    }
}

/// A plain loop: `contains` sets up vector code that is slower on so few.
#[inline(always)]
fn is_among<M: Copy + Eq>(mv: M, few: &[M]) -> bool {
    for &other in few {
        if other == mv {
            return true;
        }
    }
    false
}

impl<'a, G: Game> Iterator for Children<'a, G> {
    type Item = Node<'a, G>;

    #[inline(always)]
    fn next(&mut self) -> Option<Node<'a, G>> {
        self.next_ranked(|_| 0, |_| 0)
    }
}
