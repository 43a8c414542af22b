//! A node's children as a view shows them.

use super::{Children, Front, PendingChild};
use crate::rules::Game;
use crate::tree::Node;
use crate::tree::node::Findings;

impl<'a, G: Game> Children<'a, G> {
    /// Takes the closures by value, so that the usual path need not keep them in memory.
    #[cold]
    #[inline(never)]
    pub(super) fn next_viewed(
        &mut self,
        noisy_priority: impl Fn(G::Move) -> i16,
        quiet_priority: impl Fn(G::Move) -> i16,
    ) -> Option<PendingChild<G::Move>> {
        self.next_shown(&noisy_priority, &quiet_priority)
    }

    #[inline(never)]
    fn next_shown(
        &mut self,
        noisy_priority: &dyn Fn(G::Move) -> i16,
        quiet_priority: &dyn Fn(G::Move) -> i16,
    ) -> Option<PendingChild<G::Move>> {
        if self.parent.is_at_cut() {
            return None;
        }
        loop {
            let child = match self.parent.listing_height() {
                0 => {
                    let pending = self.next_staged(noisy_priority, quiet_priority)?;
                    self.parent.step(
                        Some(pending.mv),
                        pending.index,
                        self.memo,
                        Findings::default(),
                    )
                }
                _ => self.next_listed()?,
            };
            if self.parent.admits(&child) {
                self.findings = child.findings();
                return Some(PendingChild { mv: child.last_move()?, index: child.index() });
            }
        }
    }

    fn next_listed(&mut self) -> Option<Node<'a, G>> {
        let parent = self.parent;
        let preferred = &self.preferred[Front::OfAll as usize];
        let listed = self.listed.get_or_insert_with(|| {
            let mut children = parent.list();
            for &add_preferred in preferred.iter().rev() {
                if let Some(at) =
                    children.iter().position(|it| it.last_move() == Some(add_preferred))
                {
                    children[..=at].rotate_right(1);
                }
            }
            if self.preferred_only {
                children
                    .retain(|child| child.last_move().is_some_and(|mv| preferred.contains(&mv)));
            }
            Box::new(children.into_iter())
        });
        let is_noisy = |mv| parent.state().is_noisy(mv);
        listed.find(|child| !self.noisy_only || child.last_move().is_some_and(is_noisy))
    }
}
