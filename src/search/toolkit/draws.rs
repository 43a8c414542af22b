//! Which draws a proof may rest on.

use crate::fitness::Score;
use crate::rules::Game;
use crate::tree::Node;

/// The score of a node below the root, if a proof may stop there.
///
/// This is the node's [verdict](Node::verdict), except for one kind of draw. A proof must play on
/// from a repeated position that occurred just once before the root, or that dice have brought
/// back.
///
/// ```
/// use plytree::search::toolkit::certain_verdict;
/// use plytree::{Score, Tree, games::Chess};
///
/// let tree = Tree::new(Chess::default()).play_line("Nf3 Nf6 Ng1")?;
/// let root = tree.root();
/// let back = root.children().find(|child| child.is_repetition()).expect("Ng8 repeats");
/// assert_eq!(back.verdict(), Some(Score::ZERO));
/// assert_eq!(certain_verdict(&back), None);
/// # Ok::<(), plytree::Error>(())
/// ```
pub fn certain_verdict<G: Game>(node: &Node<'_, G>) -> Option<Score> {
    if node.ply() == 0 {
        return None;
    }
    let is_certain = |&score: &Score| score != Score::ZERO || is_certain_draw(node);
    node.verdict_by_rules().filter(is_certain).or_else(|| node.dead_end())
}

/// Whether a verdict of a draw is the game's own, or as good as that.
///
/// A side that can win need never come back to a position, so a repetition within the search may
/// stand for a draw. That does not hold for a position which occurred just once before the root,
/// nor where dice may bring a position back.
pub(super) fn is_certain_draw<G: Game>(node: &Node<G>) -> bool {
    node.outcome().is_some()
        || node.known_score() == Some(Score::ZERO)
        || (!node.state().has_chance() && node.repeats_an_ancestor())
}
