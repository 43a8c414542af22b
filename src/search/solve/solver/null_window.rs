//! One question of the solver: is the result at least this?

use plytree::rules::Threat;
use plytree::search::toolkit::{Abdada, Entry, Table, TableKey};
use plytree::search::{Cutoff, Depth, Run, Stop};
use plytree::{Game, MoveList, Node, Score, Window};

use super::bounds;

/// The deepest ply, which protects the stack. A game's bound on its length is loose, and real lines
/// are far shorter.
const DEEPEST_PLY: u32 = 1000;
/// Symmetric hashes are used only at plies before this, where they save most. Deeper they cost
/// more, since a child's plain hash can be known before the move is played, but its symmetric hash
/// cannot.
const SYMMETRIC_PLIES: u32 = 8;
/// A node this near the end, with this few moves, is searched in less time than a table saves.
const LAST_PLIES: u32 = 10;
const FEW_MOVES: usize = 5;
/// Nearer the end than this, sorting the moves costs more than it saves.
const SORTED_PLIES: u32 = 5;
/// Nearer the end than this, many children need no table, so their entries are not prefetched.
const PREFETCHED_PLIES: u32 = 15;
/// Threads share the work of a node that is at least this far from the end.
const SHARED_PLIES: u32 = 18;
/// A node's children are all looked up before any is searched, if it is at most this far from the
/// root.
const EARLY_PLIES: u32 = 16;
/// For that look-up to pay, the node must also be at least this far from the end.
const MANY_PLIES: u32 = 22;
/// A narrow search files its entries as if by another path. A full search then gets their moves
/// from the table, but not their scores.
const NARROW_SIGNATURE: u64 = 0x5555_5555_5555_5555;

/// One thread's alpha-beta search, with a null window and no horizon.
pub(super) struct NullWindow<'a, G: Game> {
    pub(super) run: &'a Run<'a, G>,
    pub(super) table: &'a Table,
    pub(super) abdada: &'a Abdada<G>,
    /// The most moves to try at a node, if the search is only for a guess.
    pub(super) width: Option<u32>,
    /// The last root move to reach its goal.
    pub(super) best: Option<G::Move>,
}

/// The children that a node has tested.
struct Tally<M> {
    score: Score,
    refutation: Option<M>,
    tried: u32,
}

impl<M> Tally<M> {
    fn new() -> Self {
        Self { score: -Score::INFINITY, refutation: None, tried: 0 }
    }
}

/// What a node with `left` plies to play is filed under, and whether that is a symmetric hash.
#[inline(always)]
pub(super) fn key_of<G: Game>(node: &Node<G>, left: u32, is_narrow: bool) -> (TableKey, bool) {
    let narrowness = if is_narrow { NARROW_SIGNATURE } else { 0 };
    let signature = node.path_signature(left) ^ narrowness;
    if node.ply() < SYMMETRIC_PLIES
        && let Some(hash) = node.state().symmetric_hash()
    {
        // Inverted, so that it cannot pass for another position's plain hash.
        return (TableKey::new(hash, !signature), true);
    }
    (TableKey::new(node.hash(), signature), false)
}

impl<G: Game> NullWindow<'_, G> {
    /// A bound on the node's score that lies outside the null `window`.
    #[inline(always)]
    pub(super) fn test(&mut self, node: &Node<G>, window: Window) -> Score {
        let run = self.run;
        run.visit(
            node,
            window,
            #[inline(always)]
            || match run.verdict(node) {
                Some(score) => score,
                None => self.expand(node, window),
            },
        )
    }

    fn expand(&mut self, node: &Node<G>, window: Window) -> Score {
        let state = node.state();
        let left = state.plies_left().unwrap_or(u32::MAX);
        if node.ply() >= DEEPEST_PLY {
            self.run.halt(Stop::Depth);
        }
        // The root must name a move, so it takes no short cut.
        if node.ply() == 0 {
            return self.expand_with_table(node, window, left, None);
        }

        // 1. Cut off if the game's hints settle the node.
        let mut moves = MoveList::new();
        let threat = state.threats(&mut moves);
        if let Some(bound) = bounds::hinted(node, window, left, threat, &moves) {
            self.run.cutoff(node, Cutoff::Bounds, 0);
            return bound;
        }

        // 2. A node needs no table if its move is forced, since the next node has an entry, or if
        //    little is left of the game.
        if threat == Threat::None {
            self.prefetch(node, &moves);
            if moves.len() > 1 {
                return self.expand_with_table(node, window, left, Some(&mut moves));
            }
        } else {
            if left > LAST_PLIES {
                return self.expand_with_table(node, window, left, None);
            }
            state.moves(&mut moves);
            if moves.len() > FEW_MOVES {
                return self.expand_with_table(node, window, left, None);
            }
            if moves.len() > 1 && left >= SORTED_PLIES {
                node.tree().order().sort_quiet(state, &mut moves);
            }
        }
        let mut tally = Tally::new();
        for &mv in moves.iter() {
            if self.ends_with(node, &node.fleeting_child(mv), window, &mut tally) {
                break;
            }
        }
        tally.score
    }

    /// `safe_moves` are the only ones to try, if the game has listed them.
    #[inline(never)]
    fn expand_with_table(
        &mut self,
        node: &Node<G>,
        window: Window,
        left: u32,
        safe_moves: Option<&mut [G::Move]>,
    ) -> Score {
        let run = self.run;
        let is_root = node.ply() == 0;

        // 3. Probe the transposition table.
        let table = self.table;
        let (key, is_symmetric) = key_of(node, left, self.width.is_some());
        let found = table.probe(node, key);
        if let Some(score) = bounds::recalled(found, window).filter(|_| !is_root) {
            run.cutoff(node, Cutoff::Table, 0);
            return score;
        }

        // 4. List the moves, with the table's first. Under a symmetric hash that move is ignored,
        //    since it may belong to a mirror image.
        let mut all_moves;
        let moves = match safe_moves {
            Some(moves) => {
                node.tree().order().sort_quiet(node.state(), moves);
                moves
            }
            None => {
                all_moves = node.moves();
                if left >= PREFETCHED_PLIES {
                    self.prefetch(node, &all_moves);
                }
                &mut *all_moves
            }
        };
        let hint = found.filter(|_| !is_symmetric).and_then(|entry| entry.best_move(node));
        if let Some(at) = moves.iter().position(|&mv| Some(mv) == hint) {
            moves[..=at].rotate_right(1);
        }

        // 5. Enhanced transposition cut-off: a child's entry may refute the node with no search.
        let is_early = left >= MANY_PLIES && (1..=EARLY_PLIES).contains(&node.ply());
        if is_early && let Some(score) = self.recall_refutation(node, moves, window) {
            run.cutoff(node, Cutoff::Table, 0);
            return score;
        }

        // 6. Try the moves, and store the result.
        let width = self.width.map_or(moves.len(), |width| moves.len().min(width as usize));
        let Tally { score, refutation, .. } =
            self.test_all(node, &mut moves[..width], window, left);
        if is_root {
            self.best = refutation.or(self.best);
        }
        if (!is_root || run.allows_all()) && score > -Score::INFINITY && !run.stopped() {
            // The plies left stand for the depth, so that the table keeps the costliest results.
            let entry = Entry::new(node, Depth::saturating(left), window, score).complete(true);
            table.store(key, refutation.or(hint).map_or(entry, |mv| entry.with_move(node, mv)));
        }
        score
    }

    #[inline(always)]
    fn prefetch(&self, node: &Node<G>, moves: &[G::Move]) {
        for hash in moves.iter().filter_map(|&mv| node.hash_after(mv)) {
            self.table.prefetch(hash);
        }
    }

    /// A score that reaches beta, if the table has one for a child by any of `moves`.
    #[inline(never)]
    fn recall_refutation(
        &self,
        node: &Node<G>,
        moves: &[G::Move],
        window: Window,
    ) -> Option<Score> {
        moves.iter().find_map(|&mv| {
            let child = node.fleeting_child(mv);
            // An entry knows nothing of a draw by rule.
            if child.verdict().is_some() {
                return None;
            }
            let (key, _) = key_of(&child, child.state().plies_left()?, self.width.is_some());
            let window_below = if child.keeps_turn() { window } else { -window };
            let bound = bounds::recalled(self.table.probe(&child, key), window_below)?;
            let score = child.to_parent(bound);
            (score >= window.beta).then_some(score)
        })
    }

    /// Tests the children by `moves` until one reaches beta. After the eldest, a child that another
    /// thread is busy with is put off.
    #[inline(always)]
    fn test_all(
        &mut self,
        node: &Node<G>,
        moves: &mut [G::Move],
        window: Window,
        left: u32,
    ) -> Tally<G::Move> {
        let is_shared = self.abdada.is_shared() && left >= SHARED_PLIES;
        if is_shared {
            self.abdada.enter(node.hash());
        }
        let mut tally = Tally::new();
        for next in 0..moves.len() {
            if is_shared && next > 0 {
                self.defer_busy(node, &mut moves[next..]);
            }
            let child = node.fleeting_child(moves[next]);
            if self.run.allows(&child) && self.ends_with(node, &child, window, &mut tally) {
                break;
            }
        }
        if is_shared {
            self.abdada.leave(node.hash());
        }
        tally
    }

    /// Brings forward the first of `moves` whose child no other thread is busy with.
    #[inline(never)]
    fn defer_busy(&self, node: &Node<G>, moves: &mut [G::Move]) {
        let is_free = |&mv: &G::Move| {
            let hash = node.hash_after(mv).unwrap_or_else(|| node.fleeting_child(mv).hash());
            !self.abdada.is_busy(hash)
        };
        if let Some(at) = moves.iter().position(is_free) {
            moves[..=at].rotate_right(1);
        }
    }

    /// Tests one child, and says whether that is the last to test.
    #[inline(always)]
    fn ends_with(
        &mut self,
        node: &Node<G>,
        child: &Node<G>,
        window: Window,
        tally: &mut Tally<G::Move>,
    ) -> bool {
        let score = child.negamax(
            window,
            #[inline(always)]
            |window| self.test(child, window),
        );
        tally.tried += 1;
        tally.score = tally.score.max(score);
        if self.run.stopped() {
            return true;
        }
        let Some(mv) = child.last_move().filter(|_| score >= window.beta) else { return false };
        self.run.cutoff(node, Cutoff::Move(mv), tally.tried);
        tally.refutation = Some(mv);
        true
    }
}
