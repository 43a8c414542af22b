//! The machinery that the alpha-beta family shares, so that each file holds only its idea.

use crate::Result;
use crate::fitness::{Scale, Score, Window};
use crate::rules::{Game, Hash, Side};
use crate::search::toolkit::draws::is_certain_draw;
use crate::search::toolkit::ordering::Ordering;
use crate::search::toolkit::quiescence;
use crate::search::toolkit::table::{Bound, Entry, StoredMove, Table};
use crate::search::{Cutoff, Depth, Line, Run};
use crate::tree::{Children, Node};

/// When a transposition table's entry may settle a node. Otherwise it only orders moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum TableRule {
    /// There is no table.
    Off,
    /// Only where neither depth nor path can change the value, so the score is minimax's.
    Exact,
    /// Whenever it is deep enough: the usual rule, faster and not exact.
    Loose,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::search) struct Switches {
    pub(in crate::search) table: TableRule,
    pub(in crate::search) resort: bool,
    pub(in crate::search) retire: bool,
    pub(in crate::search) killers: bool,
    pub(in crate::search) history: bool,
    pub(in crate::search) counters: bool,
    pub(in crate::search) repetition: bool,
    /// With `repetition`, play on from a position that occurred just once before the root.
    pub(in crate::search) certain_draws: bool,
    pub(in crate::search) deepening: bool,
    pub(in crate::search) aspiration: bool,
    pub(in crate::search) quiescence: bool,
    /// In quiescence, skip moves that lose their exchange.
    pub(in crate::search) see: bool,
    /// In quiescence, a side in check tries every move and may not stand pat.
    pub(in crate::search) evasions: bool,
    /// With `see`, the scale on which to skip moves that cannot reach alpha.
    pub(in crate::search) delta: Option<Scale>,
}

impl Switches {
    pub(in crate::search) const EXACT: Self = Self {
        table: TableRule::Exact,
        resort: true,
        retire: true,
        killers: true,
        history: true,
        counters: false,
        repetition: true,
        certain_draws: false,
        deepening: true,
        aspiration: true,
        quiescence: false,
        see: false,
        evasions: false,
        delta: None,
    };

    /// Whether a search may take for a draw what the game would not. A loose table answers for a
    /// position whatever came before it, and whatever the move clock says.
    pub(in crate::search) fn presumes_draws<G: Game>(self, run: &Run<G>) -> bool {
        if self.table == TableRule::Loose {
            return run.has_live_history() || run.root().state().plies_to_draw().is_some();
        }
        run.has_live_history() && self.repetition && !self.certain_draws
    }
}

/// What a strategy keeps from one search to the next.
pub(in crate::search) struct Memory<G: Game> {
    pub(in crate::search) table: Table,
    pub(in crate::search) ordering: Ordering<G>,
}

impl<G: Game> Memory<G> {
    pub(in crate::search) fn new() -> Self {
        Self { table: Table::default(), ordering: Ordering::new() }
    }

    pub(in crate::search) fn forget(&mut self) {
        self.table.forget();
        self.ordering = Ordering::new();
    }

    pub(in crate::search) fn prepare(&mut self, run: &Run<G>, switches: Switches) -> Result<()> {
        self.ordering.forget_killers();
        if switches.table != TableRule::Off {
            self.table.prepare(run.table_bytes(), run.root().tree().family())?;
        }
        if switches.retire {
            self.table.retire();
        }
        Ok(())
    }
}

/// One thread's tools for one search.
pub(in crate::search) struct Kit<'a, G: Game> {
    pub(in crate::search) run: &'a Run<'a, G>,
    pub(in crate::search) switches: Switches,
    table: &'a Table,
    pub(in crate::search) ordering: &'a mut Ordering<G>,
    /// The best line found below each ply of the present path, last move first.
    lines: Vec<Vec<G::Move>>,
    /// The score of the root's line.
    root_score: Score,
}

/// A node whose children are being searched.
pub(in crate::search) struct Frame<M> {
    /// The best score so far.
    pub(in crate::search) best: Score,
    /// The window for the next child.
    pub(in crate::search) window: Window,
    /// How many children have been searched.
    pub(in crate::search) tried: u32,
    /// The move that last raised alpha.
    pub(in crate::search) best_move: Option<M>,
    /// What the table holds, at any depth.
    pub(in crate::search) entry: Option<Entry>,
    pub(in crate::search) side: Side,
    original_alpha: Score,
    signature: u64,
    guesses: u64,
}

impl<M> Frame<M> {
    /// The table's move.
    #[inline(always)]
    pub(in crate::search) fn hint(&self) -> StoredMove {
        self.entry.map_or(StoredMove::NONE, Entry::mv)
    }

    #[inline(always)]
    pub(in crate::search) fn is_refuted(&self) -> bool {
        self.best >= self.window.beta
    }
}

impl<'a, G: Game> Kit<'a, G> {
    pub(in crate::search) fn new(
        run: &'a Run<'a, G>,
        switches: Switches,
        table: &'a Table,
        ordering: &'a mut Ordering<G>,
    ) -> Self {
        Self { run, switches, table, ordering, lines: Vec::new(), root_score: Score::ZERO }
    }

    /// The score of a node where the game, or the line, ends.
    #[inline(always)]
    pub(in crate::search) fn verdict(&self, node: &Node<G>) -> Option<Score> {
        let score = node.verdict()?;
        if node.ply() == 0 || (score == Score::ZERO && !self.accepts_draw(node)) {
            return None;
        }
        self.run.count_leaf();
        Some(score)
    }

    /// Whether a node's verdict of a draw ends the line.
    #[inline(never)]
    fn accepts_draw(&self, node: &Node<G>) -> bool {
        // A loose table would carry this draw to paths on which nothing repeats.
        if self.switches.table == TableRule::Loose && node.state().outcome().is_none() {
            self.run.doubt();
        }
        if !self.switches.repetition {
            return node.outcome().is_some();
        }
        !self.switches.certain_draws || is_certain_draw(node)
    }

    /// The score of a node that is not to be expanded.
    #[inline(always)]
    pub(in crate::search) fn leaf(
        &self,
        node: &Node<G>,
        depth: Depth,
        window: Window,
    ) -> Option<Score> {
        match self.verdict(node) {
            None if depth > Depth::ZERO => None,
            None if self.switches.quiescence => Some(quiescence::search(self, node, window)),
            None => Some(self.run.guess(node)),
            verdict => verdict,
        }
    }

    /// Visits a node: scores it as a leaf, or else has `expand` search its children. It is inlined
    /// into its caller's loop, so that a leaf costs no call.
    #[inline(always)]
    pub(in crate::search) fn visit(
        &mut self,
        node: &Node<G>,
        depth: Depth,
        window: Window,
        expand: impl FnOnce(&mut Self, &Node<G>, Depth, Window) -> Score,
    ) -> Score {
        self.run.visit(
            node,
            window,
            #[inline(always)]
            move || match self.leaf(node, depth, window) {
                Some(score) => score,
                None => expand(self, node, depth, window),
            },
        )
    }

    /// Starts on a node, and gives its score as well if the table settles it.
    #[inline(always)]
    pub(in crate::search) fn open(
        &self,
        node: &Node<G>,
        depth: Depth,
        window: Window,
    ) -> (Frame<G::Move>, Option<Score>) {
        let mut frame = Frame {
            best: -Score::INFINITY,
            window,
            tried: 0,
            best_move: None,
            entry: None,
            side: node.turn(),
            original_alpha: window.alpha,
            signature: 0,
            guesses: self.run.guesses(),
        };
        match self.switches.table {
            TableRule::Off => return (frame, None),
            // Inverted, so that an entry stored under the loose rule never passes for exact.
            TableRule::Exact => frame.signature = !node.path_signature(depth.plies()),
            TableRule::Loose => {}
        }
        let Some((entry, same_path)) = self.table.probe(node.hash(), frame.signature) else {
            return (frame, None);
        };
        frame.entry = Some(entry);
        let deep_enough = match self.switches.table {
            TableRule::Loose => entry.depth() >= depth || entry.is_complete(),
            _ => entry.depth() == depth || (entry.depth() < depth && entry.is_complete()),
        };
        let usable = same_path && deep_enough && node.ply() > 0;
        (
            frame,
            entry.answer(node.ply(), window).filter(|_| usable).inspect(|_| {
                if !entry.is_complete() {
                    self.run.doubt();
                }
                self.run.cutoff(node, Cutoff::Table, 0);
            }),
        )
    }

    /// The children in dynamic order: the table's move, then killers ahead of other quiet moves.
    #[inline(always)]
    pub(in crate::search) fn children<'n>(
        &self,
        node: &'n Node<G>,
        frame: &Frame<G::Move>,
    ) -> Children<'n, G> {
        let switches = &self.switches;
        let hint = if switches.resort { frame.hint().unpack(node) } else { None };
        let [first, second] = if switches.killers {
            self.ordering.killers(node.ply(), frame.side)
        } else {
            [None; 2]
        };
        let counter = if switches.counters { self.ordering.counter(node) } else { None };
        let children = node.children().preferring(hint).preferring_quiet(first);
        children.preferring_quiet(second).preferring_quiet(counter)
    }

    /// The next child, with the quiet ones in order of history.
    #[inline(always)]
    pub(in crate::search) fn next<'n>(
        &self,
        children: &mut Children<'n, G>,
        frame: &Frame<G::Move>,
    ) -> Option<Node<'n, G>> {
        let (ordering, side) = (&*self.ordering, frame.side);
        let by_history = self.switches.history && G::MOVE_CODES > 0;
        children.next_by(by_history.then_some(move |mv| ordering.history(side, mv)))
    }

    /// Takes in a child's score, raising alpha if it can. False once no more need be searched.
    #[inline(always)]
    pub(in crate::search) fn improve(
        &mut self,
        frame: &mut Frame<G::Move>,
        child: &Node<G>,
        score: Score,
    ) -> bool {
        frame.tried += 1;
        if self.run.stopped() {
            return false;
        }
        frame.best = frame.best.max(score);
        if score <= frame.window.alpha {
            return true;
        }
        frame.best_move = child.last_move();
        if !frame.is_refuted() || child.ply() == 1 {
            self.extend_line(child, score);
        }
        frame.window.alpha = score;
        !frame.is_refuted()
    }

    #[inline(never)]
    fn extend_line(&mut self, child: &Node<G>, score: Score) {
        let ply = child.ply() as usize;
        if self.lines.len() <= ply {
            self.lines.resize_with(ply + 1, Vec::new);
        }
        self.lines.swap(ply - 1, ply);
        self.lines[ply].clear();
        self.lines[ply - 1].extend(child.last_move());
        if ply == 1 {
            self.root_score = score;
        }
    }

    /// Finishes a node: learns from its refutation, stores it, and gives its score.
    #[inline(always)]
    pub(in crate::search) fn close(
        &mut self,
        node: &Node<G>,
        depth: Depth,
        frame: &Frame<G::Move>,
    ) -> Score {
        if self.run.stopped() {
            return Score::ZERO;
        }
        if frame.tried == 0 {
            // A game that has no move here and no outcome either.
            return self.run.guess(node);
        }
        if let Some(mv) = frame.best_move.filter(|_| frame.is_refuted()) {
            self.run.cutoff(node, Cutoff::Move(mv), frame.tried);
            self.learn(node, depth, frame.side, mv);
            if let Some(line) = self.lines.get_mut(node.ply() as usize).filter(|_| node.ply() > 0) {
                line.clear();
            }
        }
        if self.switches.table != TableRule::Off && (node.ply() > 0 || self.run.allows_all()) {
            let window = Window { alpha: frame.original_alpha, beta: frame.window.beta };
            let mv = frame.best_move.map_or(frame.hint(), |mv| StoredMove::pack(node, mv));
            let complete = self.run.guesses() == frame.guesses;
            let bound = Bound::of(frame.best, window);
            let entry = Entry::new((frame.best, node.ply()), bound, mv, depth, complete);
            self.table.store(node.hash(), frame.signature, entry);
        }
        frame.best
    }

    #[inline(always)]
    fn learn(&mut self, node: &Node<G>, depth: Depth, side: Side, refutation: G::Move) {
        if node.state().is_noisy(refutation) {
            return;
        }
        if self.switches.killers {
            self.ordering.add_killer(node.ply(), side, refutation);
        }
        if self.switches.history {
            self.ordering.add_history(side, refutation, depth, true);
        }
        if self.switches.counters {
            self.ordering.add_counter(node, refutation);
        }
    }

    /// The line of the last root move to raise alpha, which it forgets. Where the table cut the
    /// line short of `depth`, the table's moves carry it on.
    pub(in crate::search) fn take_line(&mut self, depth: Depth) -> Option<Line<G::Move>> {
        let mut found = std::mem::take(self.lines.first_mut()?);
        self.lines.iter_mut().for_each(Vec::clear);
        let mut moves = Vec::new();
        self.follow(self.run.root(), &mut found, depth, &mut moves);
        (!moves.is_empty()).then(|| Line::new(self.root_score, moves))
    }

    fn follow(
        &self,
        node: &Node<G>,
        found: &mut Vec<G::Move>,
        depth: Depth,
        line: &mut Vec<G::Move>,
    ) {
        let goes_on = node.ply() > 0 && node.ply() < depth.plies() && node.verdict().is_none();
        let mv = found.pop().or_else(|| self.hint(node.hash()).filter(|_| goes_on)?.unpack(node));
        if let Some(child) = mv.and_then(|mv| node.child(mv)) {
            line.extend(mv);
            self.follow(&child, found, depth, line);
        }
    }

    fn hint(&self, hash: Hash) -> Option<StoredMove> {
        let table = (self.switches.table != TableRule::Off).then_some(self.table)?;
        table.probe(hash, 0).map(|(entry, _)| entry.mv())
    }
}
