//! Steps that a user has put among those of `strong`.
//!
//! Each named place in our list has a slot before it for each inserted step, and all but one of a
//! step's slots are empty. With nothing inserted there are no slots, and no code.

use plytree::Game;
use plytree::search::toolkit::Step;

/// The steps that have been given to [`Strong::before`](super::Strong::before) and
/// [`Strong::replace`](super::Strong::replace). Nothing else needs to implement it.
pub trait Insertions<G: Game>: Clone + Send {
    /// The inserted steps that go just before the built-in step `name`.
    fn before<'a>(&'a self, name: &str) -> impl Step<G> + use<'a, Self, G>;

    /// Whether an inserted step replaces the built-in step `name`.
    fn replaces(&self, name: &str) -> bool;
}

/// The steps inserted earlier, and one more.
#[derive(Debug, Clone)]
pub struct Inserted<I, T> {
    pub(super) earlier: I,
    pub(super) step: T,
    /// The name of the step that it goes before.
    pub(super) place: String,
    pub(super) replaces: bool,
}

impl<G: Game> Insertions<G> for () {
    fn before<'a>(&'a self, _: &str) -> impl Step<G> + use<'a, G> {}

    fn replaces(&self, _: &str) -> bool {
        false
    }
}

impl<G: Game, I: Insertions<G>, T: Step<G> + Clone + Send> Insertions<G> for Inserted<I, T> {
    fn before<'a>(&'a self, name: &str) -> impl Step<G> + use<'a, G, I, T> {
        (self.earlier.before(name), (self.place == name).then_some(&self.step))
    }

    fn replaces(&self, name: &str) -> bool {
        (self.replaces && self.place == name) || self.earlier.replaces(name)
    }
}

/// Our step `ours`, if it is on and has not been replaced, after those inserted before it.
pub(super) fn at<G: Game, I: Insertions<G>>(
    inserted: &I,
    ours: impl Step<G>,
    is_on: bool,
) -> impl Step<G> {
    let before = inserted.before(ours.name());
    let is_kept = is_on && !inserted.replaces(ours.name());
    (before, is_kept.then_some(ours))
}
