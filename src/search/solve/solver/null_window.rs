//! One question of the solver: is the result at least this?

use plytree::rules::Threat;
use plytree::search::toolkit::{Entry, Table, TableKey};
use plytree::search::{Cutoff, Depth, Run, Stop};
use plytree::{Game, MoveList, Node, Score, Window};

/// The deepest ply, which protects the stack. A game's bound on its length is loose, and real lines
/// are far shorter.
const DEEPEST_PLY: u32 = 1000;
/// Symmetric hashes are used only at plies before this, where they save most. Deeper they cost
/// more, since a child's plain hash can be known before the move is played, but its symmetric hash
/// cannot.
const SYMMETRIC_PLIES: u32 = 8;
/// In a long game, searching a node this near the end costs less than probing a large table.
const LAST_PLIES: u32 = 12;

/// Alpha-beta with a null window and no horizon.
pub(super) struct NullWindow<'a, G: Game> {
    pub(super) run: &'a Run<'a, G>,
    pub(super) table: &'a Table,
    /// For the last plies.
    pub(super) late_table: &'a Table,
    /// The last root move to reach its goal.
    pub(super) best: Option<G::Move>,
}

struct Best<M> {
    score: Score,
    refutation: Option<M>,
    tried: u32,
}

impl<M> Best<M> {
    fn none() -> Self {
        Self { score: -Score::INFINITY, refutation: None, tried: 0 }
    }
}

impl<G: Game> NullWindow<'_, G> {
    /// A bound on the node's score that lies outside the null `window`.
    pub(super) fn test(&mut self, node: &Node<G>, window: Window) -> Score {
        let run = self.run;
        run.visit(node, window, || run.verdict(node).unwrap_or_else(|| self.expand(node, window)))
    }

    fn expand(&mut self, node: &Node<G>, window: Window) -> Score {
        let run = self.run;
        let state = node.state();
        let is_root = node.ply() == 0;
        if node.ply() >= DEEPEST_PLY {
            run.halt(Stop::Depth);
        }

        // 1. Cut off if the scores that are still possible, given the plies left and any threats,
        //    lie outside the window. The root must name a move, so it takes no short cut.
        let mut safe_moves = MoveList::new();
        let threat = if is_root { Threat::Unknown } else { state.threats(&mut safe_moves) };
        let left = state.plies_left().unwrap_or(u32::MAX);
        let (worst, best) = possible_scores(node, left, threat, &safe_moves);
        if !is_root && (worst >= window.beta || best <= window.alpha) {
            run.cutoff(node, Cutoff::Bounds, 0);
            return if worst >= window.beta { worst } else { best };
        }

        // 2. Prefetch the children's table entries. A node with a forced move needs no entry, since
        //    the next node has one.
        self.prefetch(node, &safe_moves);
        if threat == Threat::None && safe_moves.len() == 1 {
            return self.best_by(node, &safe_moves, window).score;
        }

        // 3. Probe the transposition table. Late nodes use the small table only if threats are
        //    unknown, since there is then no list of moves to prefetch by.
        let is_late = left <= LAST_PLIES && node.ply() > LAST_PLIES && threat == Threat::Unknown;
        let table = if is_late { self.late_table } else { self.table };
        let symmetric = if node.ply() < SYMMETRIC_PLIES { state.symmetric_hash() } else { None };
        let signature = node.path_signature(left);
        let key = match symmetric {
            // Inverted, so that it cannot pass for another position's plain hash.
            Some(hash) => TableKey::new(hash, !signature),
            None => TableKey::new(node.hash(), signature),
        };
        let found = table.probe(node, key);
        let usable = found.filter(|entry| entry.is_same_path() && !is_root);
        if let Some(score) = usable.and_then(|entry| entry.answer(window)) {
            run.cutoff(node, Cutoff::Table, 0);
            return score;
        }

        // 4. Try the moves. Under a symmetric hash the table's move is ignored, since it may belong
        //    to a mirror image.
        let hint = found.filter(|_| symmetric.is_none()).and_then(|entry| entry.best_move(node));
        let Best { score, refutation, .. } = if threat == Threat::Unknown {
            self.best_child(node, hint, window)
        } else {
            node.tree().order().sort_quiet(state, &mut safe_moves);
            if let Some(at) = safe_moves.iter().position(|&mv| Some(mv) == hint) {
                safe_moves[..=at].rotate_right(1);
            }
            self.best_by(node, &safe_moves, window)
        };

        if !is_root && score > -Score::INFINITY && !run.stopped() {
            // The plies left stand for the depth, so that the table keeps the costliest results.
            let entry = Entry::new(node, Depth::saturating(left), window, score).complete(true);
            table.store(key, refutation.map_or(entry, |mv| entry.with_move(node, mv)));
        }
        score
    }

    #[inline(always)]
    fn prefetch(&self, node: &Node<G>, moves: &[G::Move]) {
        for hash in moves.iter().filter_map(|&mv| node.hash_after(mv)) {
            self.table.prefetch(hash);
        }
    }

    /// Tests the children in turn, starting with the move `hint`, until one reaches beta.
    #[inline(always)]
    fn best_child(
        &mut self,
        node: &Node<G>,
        hint: Option<G::Move>,
        window: Window,
    ) -> Best<G::Move> {
        let mut best = Best::none();
        let mut children = node.children();
        children.prefer(hint);
        while let Some(child) = &children.next() {
            if self.ends_with(node, child, window, &mut best) {
                break;
            }
        }
        best
    }

    /// Like `best_child`, for the children that `moves` lead to.
    #[inline(always)]
    fn best_by(&mut self, node: &Node<G>, moves: &[G::Move], window: Window) -> Best<G::Move> {
        let mut best = Best::none();
        for &mv in moves {
            let Some(child) = &node.child(mv) else { continue };
            if self.ends_with(node, child, window, &mut best) {
                break;
            }
        }
        best
    }

    /// Tests one child, and says whether that is the last to test.
    #[inline(always)]
    fn ends_with(
        &mut self,
        node: &Node<G>,
        child: &Node<G>,
        window: Window,
        best: &mut Best<G::Move>,
    ) -> bool {
        let run = self.run;
        let Some(mv) = child.last_move().filter(|_| run.allows(child)) else { return false };
        let score = child.negamax(window, |window| self.test(child, window));
        best.tried += 1;
        best.score = best.score.max(score);
        if run.stopped() {
            return true;
        }
        if score < window.beta {
            return false;
        }
        run.cutoff(node, Cutoff::Move(mv), best.tried);
        if node.ply() == 0 {
            self.best = Some(mv);
        }
        best.refutation = Some(mv);
        true
    }
}

/// The worst and the best that a node can score, with `left` plies to play.
#[inline(always)]
fn possible_scores<G: Game>(
    node: &Node<G>,
    left: u32,
    threat: Threat<G::Move>,
    safe_moves: &[G::Move],
) -> (Score, Score) {
    let margin = node.state().widest_margin();
    let win_in =
        |plies| if plies <= left { Score::win(margin, node.ply() + plies) } else { Score::ZERO };
    match threat {
        Threat::Wins(_) => (win_in(1), win_in(1)),
        Threat::None if safe_moves.is_empty() => (-win_in(2), -win_in(2)),
        Threat::None => (-win_in(4), win_in(3)),
        _ => (-win_in(1), win_in(1)),
    }
}
