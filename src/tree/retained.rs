//! A read-only look at what a tree remembers.

use super::memo::Memo;
use crate::fitness::Score;
use crate::rules::Game;

/// What a tree remembers of one node. Looking forces nothing.
pub struct Retained<'a, G: Game> {
    parent: &'a Memo<G::Move>,
    index: u32,
}

impl<'a, G: Game> Retained<'a, G> {
    pub(super) fn new(anchor: &'a Memo<G::Move>) -> Self {
        Self { parent: anchor, index: 0 }
    }

    pub(super) fn memo(&self) -> Option<&'a Memo<G::Move>> {
        self.parent.child(self.index).map(|memo| &**memo)
    }

    /// The fitness, if it is memoized.
    pub fn fitness(&self) -> Option<Score> {
        self.parent.note(self.index)?.fitness()
    }

    /// Each move and what is remembered after it; nothing, if this node's moves are not retained.
    pub fn children(&self) -> impl Iterator<Item = (G::Move, Self)> + use<'a, G> {
        self.memo().into_iter().flat_map(Self::children_of)
    }

    fn children_of(
        parent: &'a Memo<G::Move>,
    ) -> impl Iterator<Item = (G::Move, Self)> + use<'a, G> {
        parent.moves.iter().zip(0..).map(move |(&mv, index)| (mv, Self { parent, index }))
    }

    /// The bytes held at and below this node.
    pub fn bytes(&self) -> usize {
        let mut bytes = 0;
        let mut stack = Vec::from_iter(self.memo());
        while let Some(memo) = stack.pop() {
            bytes += memo.bytes();
            for index in 0..memo.moves.len() as u32 {
                if let Some(child) = memo.child(index) {
                    stack.push(child);
                }
            }
        }
        bytes
    }
}
