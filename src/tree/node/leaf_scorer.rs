//! Scoring children without making nodes of them.

use super::cursor::Cursor;
use super::{Findings, Node};
use crate::fitness::Score;
use crate::rules::Game;

/// What [`LeafScorer::at`] saw. Scores are as the parent sees them.
pub(crate) enum LeafScore {
    /// Play goes on there, and this is the fitness.
    Fitness(Score),
    /// The game's rules end it there.
    End(Score),
    /// The position has occurred before, and only a full node can judge the repetition.
    Repetition,
}

/// A way to look at one node's children, if they are [fleeting](crate::Children::are_fleeting).
pub(crate) struct LeafScorer<'n, G: Game> {
    parent: &'n Node<'n, G>,
    state: &'n G,
    cursor: &'n Cursor<'n, G>,
}

impl<'n, G: Game> LeafScorer<'n, G> {
    /// It serves until some other node is evaluated, which may overwrite the accumulators.
    #[inline(always)]
    pub(crate) fn of(parent: &'n Node<'n, G>) -> Self {
        let cursor = parent.cursor();
        cursor.make_ready_below(parent);
        Self { parent, state: parent.state(), cursor }
    }

    /// Looks at the child by a legal move, and remembers nothing of it.
    #[inline(always)]
    pub(crate) fn at(&self, mv: G::Move) -> LeafScore {
        let Self { parent, state, cursor } = *self;
        let mut child = state.clone();
        child.play(mv);

        if let Some(outcome) = child.outcome() {
            return LeafScore::End(Score::of(outcome, state.turn(), parent.ply + 1));
        }
        let reach = child.reversible_plies();
        if reach >= state.shortest_cycle() && parent.occurrences_of_child(child.hash(), reach) > 0 {
            return LeafScore::Repetition;
        }

        let fitness = cursor.evaluate_below(parent.ply, state, mv, &child);
        let keeps_turn = !state.alternates() && child.turn() == state.turn();
        LeafScore::Fitness(if keeps_turn { fitness } else { -fitness })
    }
}

impl<G: Game> Node<'_, G> {
    /// The child by `mv`, which must be one of this node's [moves](Self::moves). It is for a search
    /// that keeps the moves itself, and is quicker than [`child`](Self::child). The move is not
    /// checked, and at or below the child nothing is retained or read from what is retained.
    #[inline(always)]
    pub fn fleeting_child(&self, mv: G::Move) -> Node<'_, G> {
        self.step(Some(mv), 0, None, Findings::default())
    }
}
