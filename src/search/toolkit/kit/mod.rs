//! The machinery that the alpha-beta family shares, so that each file holds only its idea.

mod filing;
mod leaves;
mod sharing;

use std::cell::Cell;

use self::sharing::Sharing;
use super::abdada::Abdada;
use super::candidate::{Candidate, Fate, Refutation};
use super::cut::Cut;
use super::deepening::Schedule;
use super::frame::{Frame, Opening};
use super::line::BestLines;
use super::ordering_tables::OrderingTables;
use super::preferences::Preferences;
use super::rulings;
use super::search::{Parts, Reenter, Search};
use super::settings::Settings;
use super::step::Step;
use super::table::Table;
use crate::fitness::{Score, Window};
use crate::rules::Game;
use crate::search::{Cutoff, Depth, Line, Run};
use crate::tree::{Children, Node};

/// An algorithm: it searches the children of a node that is no leaf, and gives the node's score.
pub type Expand<G, S> = fn(&Kit<'_, G, S>, &Node<'_, G>, Depth, Window) -> Score;

/// One thread's tools for one depth-first search, with its steps `S`.
///
/// An algorithm is a function that takes a node through [`open`](Self::open),
/// [`enter`](Self::enter) and [`order`](Self::order). It takes each child through
/// [`next`](Self::next), [`plan`](Self::plan), [`visit`](Self::visit) and [`record`](Self::record),
/// and ends with [`close`](Self::close). These methods call the steps, and maintain the
/// transposition table, the principal variation and the counters. Copy the source of
/// [`alphabeta::expand`] to start your own.
///
/// ```
/// use plytree::search::depth_first::pvs;
/// use plytree::search::toolkit::{ByTable, Kit, Memory, Schedule, Settings, TableCutoffs, Threats};
/// use plytree::search::{Exact, Request, Run, Strategy};
/// use plytree::{Game, Tree, games::ConnectFour, steps};
///
/// struct Mine<G: Game>(Memory<G>);
///
/// impl<G: Game> Strategy<G> for Mine<G> {
///     fn traverse(&mut self, run: &Run<G>) -> plytree::Result<()> {
///         let settings = Settings::new();
///         let (table, ordering_tables) = self.0.prepare(run, settings)?;
///         let steps = steps![TableCutoffs::new(), Threats, ByTable];
///         Kit::new(run, settings, table, ordering_tables, steps, pvs::expand).deepen(Schedule::FULL_WIDTH);
///         Ok(())
///     }
///
///     fn reset(&mut self) {
///         self.0.forget();
///     }
/// }
///
/// let tree = Tree::new(ConnectFour::default());
/// let request = Request::new().depth(6);
/// let ours = Exact::pvs().aspiration(false).search(&tree, &request)?;
/// assert_eq!(Mine(Memory::new()).search(&tree, &request)?.nodes, ours.nodes);
/// # Ok::<(), plytree::Error>(())
/// ```
///
/// [`alphabeta::expand`]: crate::search::depth_first::alphabeta::expand
pub struct Kit<'a, G: Game, S> {
    parts: Parts<'a, G>,
    steps: S,
    /// Whether a step or an observer needs each leaf as a node.
    heeds_leaves: bool,
    is_watched: bool,
    expand: Expand<G, S>,
    sharing: Sharing<'a, G>,
}

/// What [`Kit::plan`] says to do with a child.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Plan {
    /// Go on to the next.
    Skip,
    /// Record this score, as the parent sees it, with no search.
    Known(Score),
    /// Search it to this depth.
    Search(Depth),
}

impl<'a, G: Game, S: Step<G>> Kit<'a, G, S> {
    /// The tools for searching by `expand`. A [`Memory`](super::Memory) lends the transposition
    /// table and the ordering tables.
    pub fn new(
        run: &'a Run<'a, G>,
        settings: Settings,
        table: &'a Table,
        ordering_tables: &'a OrderingTables<G>,
        steps: S,
        expand: Expand<G, S>,
    ) -> Self {
        if settings.has_exact_leaves() {
            run.root().retain_sparingly();
        }
        let parts = Parts {
            run,
            settings,
            table_depth: settings.least_table_depth(),
            scale: run.scale(),
            table,
            ordering_tables,
            lines: BestLines::new(),
            probe: Cell::new(None),
            excluded: Cell::new(None),
        };
        let is_watched = run.is_watched();
        let heeds_leaves = steps.heeds_leaves() || is_watched;
        Self { parts, steps, heeds_leaves, is_watched, expand, sharing: Sharing::new(None) }
    }

    /// Makes this kit share its work with the other threads' kits, which must have the same
    /// transposition table. On a helper, [`deepen`](Self::deepen) then follows the first thread's
    /// passes. [`Abdada`] has an example.
    #[must_use]
    pub fn sharing(self, abdada: &'a Abdada<G>) -> Self {
        Self { sharing: Sharing::new(abdada.is_shared().then_some(abdada)), ..self }
    }

    /// The search as its steps see it, with its run, settings and passes.
    #[inline]
    pub fn search(&self) -> Search<'_, G> {
        Search { parts: &self.parts, kit: self }
    }

    /// Iterative deepening: searches the root to each depth in turn, and publishes each iteration.
    pub fn deepen(&self, schedule: Schedule) {
        let run = self.parts.run;
        let presumes_draws = schedule.presumes_draws || self.parts.settings.presumes_draws(run);
        self.steps.start(&self.search());
        if let Some(abdada) = self.sharing.abdada.filter(|_| run.is_helper()) {
            return self.search().follow_passes(abdada);
        }
        run.deepen_by(schedule.presuming_draws(presumes_draws), |depth, guess| {
            let line = self.drive(depth, guess)?;
            if run.stopped() {
                // Part of a first iteration is better than nothing. Part of a later one is not
                // exact.
                return (depth == Depth(1) || !schedule.is_full_width).then_some(line);
            }
            Some(self.review(depth, line))
        });
    }

    fn review(&self, depth: Depth, line: Line<G::Move>) -> Line<G::Move> {
        let mut reviewed = line.clone();
        self.steps.review(&self.search(), depth, &mut reviewed);
        // A search that a limit cut short may have misled the steps, but never to a win or loss.
        let is_trusted = !self.parts.run.stopped() || reviewed.score.is_proven();
        if is_trusted { reviewed } else { line }
    }

    fn drive(&self, depth: Depth, guess: Score) -> Option<Line<G::Move>> {
        let search = self.search();
        if let Some(line) = self.steps.drive(&search, depth, guess) {
            return Some(line);
        }
        search.pass(depth, Window::FULL);
        search.take_line(depth)
    }

    /// Visits a node: scores it as a leaf, or else has `expand` search its children. It is inlined
    /// into its caller's loop, so that a leaf costs no call.
    #[inline(always)]
    pub fn visit(
        &self,
        node: &Node<'_, G>,
        depth: Depth,
        window: Window,
        expand: impl FnOnce(&Self, &Node<'_, G>, Depth, Window) -> Score,
    ) -> Score {
        self.parts.run.visit(
            node,
            window,
            #[inline(always)]
            move || match self.leaf(node, depth, window) {
                Some(score) => score,
                None => expand(self, node, depth, window),
            },
        )
    }

    #[inline(always)]
    fn leaf(&self, node: &Node<G>, depth: Depth, window: Window) -> Option<Score> {
        if let Some(score) = self.parts.verdict(node) {
            return Some(score);
        }
        // Extensions could otherwise go on without end.
        if depth > Depth::ZERO && node.ply() < Depth::MAX.plies() {
            return None;
        }
        let score = self.steps.horizon(&self.search(), node, window);
        let Some(score) = score.filter(|&score| Window::FULL.contains(score)) else {
            return Some(self.parts.run.guess(node));
        };
        self.parts.run.mark_inexact();
        Some(score)
    }

    /// Starts on a node, and looks it up in the table if it is
    /// [deep enough](Settings::table_depth).
    #[inline(always)]
    pub fn open<'n>(&self, node: &'n Node<'n, G>, depth: Depth, window: Window) -> Frame<'n, G> {
        let excluded = self.parts.excluded.take();
        let is_filed = excluded.is_none() && depth >= self.parts.table_depth;
        let key = if is_filed { self.parts.key(node, depth) } else { None };
        let opening = Opening {
            excluded,
            key,
            entry: key.and_then(|key| self.parts.table.probe(node, key)),
            inexact_count: self.parts.run.inexact_count(),
            is_watched: self.is_watched,
        };
        Frame::new(node, depth, window, opening)
    }

    /// The node's score, if a step cuts it off before any move.
    #[inline(always)]
    pub fn enter(&self, frame: &mut Frame<'_, G>) -> Option<Score> {
        let is_root = frame.node().ply() == 0;
        let cut = if is_root { None } else { rulings::enter(&self.steps, &self.search(), frame) };
        if self.is_watched {
            self.parts.run.note_depth(frame.depth());
        }
        let Some(cut) = cut else {
            self.sharing.enter(frame);
            return None;
        };
        self.parts.run.cutoff(frame.node(), cut.reason(), 0);
        Some(self.accept(cut))
    }

    #[inline(always)]
    fn accept(&self, cut: Cut) -> Score {
        if !cut.is_certain {
            self.parts.run.mark_inexact();
        }
        cut.score()
    }

    /// Move ordering: lets the steps bring moves forward.
    #[inline(always)]
    pub fn order(&self, frame: &Frame<'_, G>, children: &mut Children<'_, G>) {
        children.allow_ranking(self.parts.settings.priorities);
        match frame.only_move {
            Some(mv) => children.confine_to(mv),
            None => self.steps.order(&self.search(), frame, &mut Preferences(children)),
        }
    }

    /// The next child in the steps' order, or `None` after a cut-off or once the run has stopped.
    /// This also [prefetches](Table::prefetch) the following child's table entry, if the game
    /// [can tell](Game::hash_after) that child's hash.
    #[inline(always)]
    pub fn next<'n>(
        &self,
        frame: &Frame<'_, G>,
        children: &mut Children<'n, G>,
    ) -> Option<Node<'n, G>> {
        if frame.is_refuted() || self.parts.run.stopped() {
            return None;
        }
        let pending = loop {
            if frame.is_shared()
                && let Some(pending) = self.sharing.take_finished(frame, children)
            {
                break pending;
            }
            let next = children.next_pending(
                #[inline(always)]
                |mv| self.steps.noisy_priority(&self.search(), frame, mv),
                #[inline(always)]
                |mv| self.steps.quiet_priority(&self.search(), frame, mv),
            );
            match next {
                _ if !frame.is_shared() => break next?,
                Some(pending) if self.sharing.defers(frame, children, pending) => {}
                Some(pending) => break pending,
                None => break self.sharing.take_deferred(frame, children)?,
            }
        };
        self.prefetch(frame, pending.mv, children);
        Some(children.make(pending))
    }

    /// Asks the steps what to do with a child. If they reduce the child, this searches it at the
    /// reduced depth with a null window.
    #[inline(always)]
    pub fn plan(
        &self,
        frame: &mut Frame<'_, G>,
        children: &mut Children<'_, G>,
        child: &Node<'_, G>,
    ) -> Plan {
        let Some(mv) = child.last_move() else { return Plan::Skip };
        if !self.parts.run.allows(child) || frame.excluded == Some(mv) {
            return Plan::Skip;
        }
        let mut candidate = Candidate::new(frame.node(), child, mv, self.is_watched);
        rulings::before_move(&self.steps, &self.search(), frame, &mut candidate);
        match candidate.fate {
            Fate::Searched => self.plan_search(frame, &candidate),
            Fate::Settled(cut) => Plan::Known(self.accept(cut)),
            Fate::Skipped => self.skip(frame),
            Fate::SkippedWithQuietMoves => {
                children.skip_quiet();
                self.skip(frame)
            }
        }
    }

    #[inline(always)]
    fn skip(&self, frame: &mut Frame<G>) -> Plan {
        frame.has_skipped = true;
        self.parts.run.mark_inexact();
        Plan::Skip
    }

    #[inline(always)]
    fn plan_search(&self, frame: &Frame<G>, candidate: &Candidate<G>) -> Plan {
        let depth = frame.depth() - 1 + candidate.extension();
        if candidate.reduction() == 0 {
            return Plan::Search(depth);
        }
        let reduced = depth - candidate.reduction();
        let scout = Window::above(frame.window.alpha);
        let score = self.search().probe_child(candidate.child(), reduced, scout);
        if score <= scout.alpha { Plan::Known(score) } else { Plan::Search(depth) }
    }

    /// Takes in a child's score, as the parent sees it, and raises alpha if it can.
    #[inline(always)]
    pub fn record(&self, frame: &mut Frame<'_, G>, child: &Node<'_, G>, score: Score) {
        if self.parts.run.stopped() {
            return;
        }
        let Some(mv) = child.last_move() else { return };
        self.take_in(frame, mv, score);
        self.steps.after_move(&self.search(), frame, child, score);
    }

    #[inline(always)]
    fn take_in(&self, frame: &mut Frame<'_, G>, mv: G::Move, score: Score) {
        frame.tried.push(mv);
        frame.best = frame.best.max(score);
        if score > frame.window.alpha {
            frame.best_move = Some(mv);
            frame.window.alpha = score;
            // A refuted node has no line, but a driver needs the root's.
            let ply = frame.node().ply();
            let has_line = !frame.is_refuted() || ply == 0;
            if has_line && self.parts.probe.get().is_none() {
                self.parts.lines.extend_by(ply, Some(mv), score);
                frame.has_line = true;
            }
        }
    }

    /// Finishes a node: tells the steps of any cut-off, stores the node in the table, and returns
    /// its score.
    #[inline(always)]
    pub fn close(&self, frame: &mut Frame<'_, G>) -> Score {
        if frame.is_shared() {
            self.sharing.leave(frame);
        }
        if self.parts.run.stopped() {
            return Score::ZERO;
        }
        if frame.tried.is_empty() {
            return self.score_without_moves(frame);
        }
        if let Some(mv) = frame.best_move.filter(|_| frame.is_refuted()) {
            self.refute(frame, mv);
        }
        if frame.has_skipped {
            // A skipped move might have avoided the loss, so the node is not proved lost.
            frame.best = frame.best.max(-Score::MAX_HEURISTIC);
        }
        // Below the root, a refuted node has no line.
        if frame.has_line && frame.is_refuted() && frame.node().ply() > 0 {
            self.parts.lines.abandon(frame.node().ply());
        }
        self.steps.leave(&self.search(), frame);
        self.store(frame);
        frame.best
    }

    #[inline(always)]
    fn score_without_moves(&self, frame: &Frame<G>) -> Score {
        match frame.excluded {
            Some(_) => frame.window.alpha,
            None => self.parts.run.guess(frame.node()),
        }
    }

    #[inline(always)]
    fn refute(&self, frame: &Frame<G>, mv: G::Move) {
        let node = frame.node();
        self.parts.run.cutoff(node, Cutoff::Move(mv), frame.tried.len() as u32);
        self.steps.after_cutoff(&self.search(), frame, Refutation::new(node, mv));
    }
}

impl<G: Game, S: Step<G>> Reenter<G> for Kit<'_, G, S> {
    fn search(&self, node: &Node<'_, G>, depth: Depth, window: Window) -> Score {
        self.visit(node, depth, window, self.expand)
    }

    fn abdada(&self) -> Option<&Abdada<G>> {
        self.sharing.abdada
    }

    fn order(&self, frame: &Frame<'_, G>, children: &mut Children<'_, G>) {
        Kit::order(self, frame, children);
    }

    fn noisy_priority(&self, frame: &Frame<'_, G>, mv: G::Move) -> i16 {
        self.steps.noisy_priority(&Kit::search(self), frame, mv)
    }

    fn quiet_priority(&self, frame: &Frame<'_, G>, mv: G::Move) -> i16 {
        self.steps.quiet_priority(&Kit::search(self), frame, mv)
    }
}
