//! The static order of a node's moves.

use crate::rules::{Game, MoveList};

/// Static move ordering, which sorts a node's moves when the node is expanded. Any closure
/// `|state, mv| -> i32` is one: higher priorities go first, and ties keep the game's own order.
///
/// Noisy and quiet moves are sorted separately, so that a cut-off among the noisy moves saves
/// generating the quiet ones. An order must be pure, and should not call the evaluator.
#[doc(alias = "move ordering")]
pub trait Order<G: Game>: Send + Sync + 'static {
    /// Sorts the noisy moves, and says how many go before the quiet ones. The rest go after.
    fn sort_noisy(&self, _state: &G, moves: &mut [G::Move]) -> usize {
        moves.len()
    }

    /// Sorts the quiet moves.
    fn sort_quiet(&self, _state: &G, _moves: &mut [G::Move]) {}

    /// Whether the killer and history heuristics improve on this order. If not, a strategy leaves
    /// them off unless it is told otherwise. [`Fixed`] says no for any order.
    fn wants_dynamic(&self) -> bool {
        true
    }
}

/// Marks an order that the killer and history heuristics would only spoil. That is likely if the
/// order looks at the position, in a game where a move's value changes with each ply. Compare `pvs`
/// with `pvs:killers=off,history=off` to find out.
///
/// ```
/// use plytree::search::{Exact, Request, Strategy};
/// use plytree::{Tree, games::TicTacToe, tree::Fixed};
///
/// let centre_first = |_: &TicTacToe, square: u8| i32::from(square == 4);
/// let tree = Tree::new(TicTacToe::default()).with_order(Fixed(centre_first));
/// let request = Request::new().depth(6);
/// let without = Exact::pvs().killers(false).history(false).search(&tree, &request)?;
/// assert_eq!(Exact::pvs().search(&tree, &request)?.nodes, without.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
#[derive(Debug, Clone, Copy)]
pub struct Fixed<O>(pub O);

impl<G: Game, O: Order<G>> Order<G> for Fixed<O> {
    fn sort_noisy(&self, state: &G, moves: &mut [G::Move]) -> usize {
        self.0.sort_noisy(state, moves)
    }

    fn sort_quiet(&self, state: &G, moves: &mut [G::Move]) {
        self.0.sort_quiet(state, moves);
    }

    fn wants_dynamic(&self) -> bool {
        false
    }
}

/// Noisy moves, then quiet ones, each as the game generates them.
#[derive(Debug, Clone, Copy, Default)]
pub struct Unsorted;

impl<G: Game> Order<G> for Unsorted {}

impl<G: Game, F: Fn(&G, G::Move) -> i32 + Send + Sync + 'static> Order<G> for F {
    fn sort_noisy(&self, state: &G, moves: &mut [G::Move]) -> usize {
        self.sort_quiet(state, moves);
        moves.len()
    }

    fn sort_quiet(&self, state: &G, moves: &mut [G::Move]) {
        if moves.len() > 1 {
            sort_by_priority(moves, |mv| self(state, mv));
        }
    }
}

/// Insertion sort is the quickest up to about here, and its time grows as the square.
const LONGEST_SHORT_LIST: usize = 128;

/// A stable sort, highest priority first, that asks for each priority once. It returns how many
/// priorities are not negative.
#[inline]
pub fn sort_by_priority<M: Copy>(moves: &mut [M], mut priority: impl FnMut(M) -> i32) -> usize {
    let mut priorities = MoveList::new();
    priorities.extend(moves.iter().map(|&mv| priority(mv)));
    sort_by_priorities(moves, &mut priorities);
    priorities.partition_point(|&key| key >= 0)
}

/// Sorts the moves, and with them their priorities.
#[inline]
pub(crate) fn sort_by_priorities<M: Copy>(moves: &mut [M], priorities: &mut [i32]) {
    let priorities = &mut priorities[..moves.len()];
    if moves.len() > LONGEST_SHORT_LIST {
        return sort_long(moves, priorities);
    }
    for next in 1..moves.len() {
        let mv = moves[next];
        let key = priorities[next];
        let mut at = next;
        while at > 0 && priorities[at - 1] < key {
            moves[at] = moves[at - 1];
            priorities[at] = priorities[at - 1];
            at -= 1;
        }
        moves[at] = mv;
        priorities[at] = key;
    }
}

#[cold]
fn sort_long<M: Copy>(moves: &mut [M], priorities: &mut [i32]) {
    let mut in_order = priorities.iter();
    crate::sort::by_key(moves, |_| std::cmp::Reverse(in_order.next()));
    crate::sort::by_key(priorities, |&priority| std::cmp::Reverse(priority));
}
