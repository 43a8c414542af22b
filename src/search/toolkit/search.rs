//! A depth-first search under way, as its steps see it.

use std::cell::Cell;

use super::abdada::Abdada;
use super::draws::is_certain_draw;
use super::entry::Entry;
use super::frame::Frame;
use super::line::BestLines;
use super::ordering_tables::OrderingTables;
use super::settings::{Repetition, Settings, TableRule};
use super::table::{Table, TableKey};
use crate::fitness::{Scale, Score, Window};
use crate::rules::{Game, MoveList, Threat};
use crate::search::{Depth, Line, Run};
use crate::tree::{Children, Node};

/// All that one thread's search holds, but for its steps.
pub(super) struct Parts<'a, G: Game> {
    pub(super) run: &'a Run<'a, G>,
    pub(super) settings: Settings,
    /// The least depth at which a node is looked up.
    pub(super) table_depth: Depth,
    pub(super) scale: Scale,
    pub(super) table: &'a Table,
    pub(super) ordering_tables: &'a OrderingTables<G>,
    pub(super) lines: BestLines<G::Move>,
    /// The innermost probe under way. A probe must leave the lines alone.
    pub(super) probe: Cell<Option<Probe>>,
    /// The move that the next node opened is to leave out.
    pub(super) excluded: Cell<Option<G::Move>>,
}

#[derive(Clone, Copy)]
pub(super) struct Probe {
    /// Where its node is in memory.
    address: usize,
    depth: Depth,
}

/// Lets a step call the search back without knowing the other steps' types.
pub(super) trait Reenter<G: Game> {
    fn search(&self, node: &Node<'_, G>, depth: Depth, window: Window) -> Score;
    fn abdada(&self) -> Option<&Abdada<G>>;
    fn order(&self, frame: &Frame<'_, G>, children: &mut Children<'_, G>);
    fn noisy_priority(&self, frame: &Frame<'_, G>, mv: G::Move) -> i16;
    fn quiet_priority(&self, frame: &Frame<'_, G>, mv: G::Move) -> i16;
}

/// The search that a [`Step`](super::Step) is part of: its transposition table, its ordering
/// tables, and methods that start further searches.
///
/// Once the run has [stopped](Run::stopped), every search returns at once with a meaningless score.
/// Whatever a step does with such a score at a node is discarded. But a loop must check for the
/// stop, and a driver must return only the line that it [takes](Self::take_line).
///
/// ```
/// use plytree::search::toolkit::{Frame, Preferences, Search, Step};
/// use plytree::search::{Depth, Exact, Request, Strategy};
/// use plytree::{Game, Tree, games::Othello};
///
/// /// Internal iterative deepening: where the table has no move, a shallower search finds one.
/// #[derive(Clone)]
/// struct Iid;
///
/// impl<G: Game> Step<G> for Iid {
///     fn order(&self, search: &Search<G>, frame: &Frame<G>, first: &mut Preferences<G>) {
///         if frame.depth() >= Depth(4) && frame.table_move().is_none() {
///             search.probe(frame.node(), frame.depth() - 2, frame.window());
///             first.prefer(search.table_move(frame.node()));
///         }
///     }
/// }
///
/// let tree = Tree::new(Othello::default());
/// let request = Request::new().depth(6);
/// let with = Exact::pvs().deepening(false).with(Iid).search(&tree, &request)?;
/// assert_eq!(with.score, Exact::pvs().search(&tree, &request)?.score);
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Search<'a, G: Game> {
    pub(super) parts: &'a Parts<'a, G>,
    pub(super) kit: &'a dyn Reenter<G>,
}

impl<'a, G: Game> Search<'a, G> {
    /// The run: its root, limits and counters.
    #[inline]
    pub fn run(&self) -> &'a Run<'a, G> {
        self.parts.run
    }

    /// The evaluator's scale. [`Scale::points`] turns a margin in hundredths into points.
    #[inline]
    pub fn scale(&self) -> Scale {
        self.parts.scale
    }

    /// The settings.
    #[inline]
    pub fn settings(&self) -> Settings {
        self.parts.settings
    }

    /// The transposition table itself. [`recall`](Self::recall) and [`entry`](Self::entry) read it
    /// under the search's table rule.
    #[inline]
    pub fn table(&self) -> &'a Table {
        self.parts.table
    }

    /// This thread's killers, history and counter-moves.
    #[inline]
    pub fn ordering_tables(&self) -> &'a OrderingTables<G> {
        self.parts.ordering_tables
    }

    /// Searches a node of this run, with all the steps, and returns its score for the side to move
    /// there. The probe is counted and stored like any search, but does not change the principal
    /// variation. At depth 0 it scores the node as a leaf.
    ///
    /// The step that calls this is called again within the probe. So that the recursion ends, a
    /// nested probe of the same node is made at least a ply shallower. If alpha has passed beta, as
    /// in a refuted frame's window, the probe tests whether the score is at least beta.
    #[inline]
    pub fn probe(&self, node: &Node<'_, G>, depth: Depth, window: Window) -> Score {
        let address = std::ptr::from_ref(node).addr();
        let outer = self.parts.probe.get();
        let depth = match outer {
            Some(outer) if outer.address == address => depth.min(outer.depth - 1),
            _ => depth,
        };
        let window =
            if window.alpha < window.beta { window } else { Window::at_least(window.beta) };

        self.parts.probe.set(Some(Probe { address, depth }));
        let score = self.kit.search(node, depth, window);
        self.parts.probe.set(outer);
        score
    }

    /// Like [`probe`](Self::probe), with the window and the score as the child's parent sees them.
    #[inline]
    pub fn probe_child(&self, child: &Node<'_, G>, depth: Depth, window: Window) -> Score {
        child.negamax(window, |window| self.probe(child, depth, window))
    }

    /// Like [`probe`](Self::probe), as if `mv` were not legal at `node`, and one ply deep at least.
    /// The table neither answers for that node nor stores it. With no other move, it fails low.
    /// A step can tell that it is within such a search by [`Frame::excluded`].
    pub fn probe_without(
        &self,
        node: &Node<'_, G>,
        mv: G::Move,
        depth: Depth,
        window: Window,
    ) -> Score {
        self.parts.excluded.set(Some(mv));
        let score = self.probe(node, depth.max(Depth(1)), window);
        self.parts.excluded.set(None);
        score
    }

    /// A frame's children in the order that all the steps would now give them, omitting any move
    /// that is [left out](Frame::excluded). [`Node::children`] has only the static order. Do not
    /// call this from a move-ordering method.
    ///
    /// ```
    /// use std::cell::Cell;
    /// use plytree::search::toolkit::{Candidate, Cut, Frame, Search, Step};
    /// use plytree::search::{Depth, Exact, Request, Strategy};
    /// use plytree::{Game, Side, Tree, games::ConnectFour};
    ///
    /// /// Multi-Cut: where three of the first five moves refute at less depth, one would at full.
    /// #[derive(Clone, Default)]
    /// struct MultiCut {
    ///     /// Who moves at the last principal node. Below it, the other side is expected to refute.
    ///     principal: Cell<Side>,
    /// }
    ///
    /// impl<G: Game> Step<G> for MultiCut {
    ///     fn before_move(&self, _: &Search<G>, frame: &Frame<G>, _: &mut Candidate<G>) {
    ///         if frame.is_principal() {
    ///             self.principal.set(frame.side());
    ///         }
    ///     }
    ///
    ///     fn enter(&self, search: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
    ///         let expects_cut = !frame.is_principal() && frame.side() != self.principal.get();
    ///         if !expects_cut || frame.depth() < Depth(5) {
    ///             return None;
    ///         }
    ///         let window = frame.window();
    ///         let first = search.children(frame).take(5);
    ///         let scores = first.map(|child| search.probe_child(&child, frame.depth() - 5, window));
    ///         let third_refutation = scores.filter(|&score| score >= window.beta).nth(2);
    ///         third_refutation.map(|_| Cut::guess(window.beta))
    ///     }
    /// }
    ///
    /// let tree = Tree::new(ConnectFour::default());
    /// let request = Request::new().depth(10);
    /// let with = Exact::pvs().with(MultiCut::default()).search(&tree, &request)?;
    /// assert!(with.nodes < Exact::pvs().search(&tree, &request)?.nodes);
    /// # Ok::<(), plytree::Error>(())
    /// ```
    pub fn children<'n>(&self, frame: &Frame<'n, G>) -> impl Iterator<Item = Node<'n, G>> {
        let mut children = frame.node().children();
        self.kit.order(frame, &mut children);
        let noisy_priority = move |mv| self.kit.noisy_priority(frame, mv);
        let quiet_priority = move |mv| self.kit.quiet_priority(frame, mv);
        let all = std::iter::from_fn(move || children.next_ranked(noisy_priority, quiet_priority));
        all.filter(|child| child.last_move() != frame.excluded())
    }

    /// For a driver: one search from the root, which it counts as a pass.
    pub fn pass(&self, depth: Depth, window: Window) -> Score {
        let run = self.run();
        if run.stopped() {
            return Score::ZERO;
        }
        run.count_pass();
        if let Some(abdada) = self.kit.abdada().filter(|_| !run.is_helper()) {
            abdada.lead(run, depth, window);
        }
        self.kit.search(run.root(), depth, window)
    }

    /// For a helper: makes each of the first thread's passes too.
    #[inline(never)]
    pub(super) fn follow_passes(&self, abdada: &Abdada<G>) {
        abdada.follow(self.run(), |depth, window| {
            self.kit.search(self.run().root(), depth, window);
            self.parts.lines.take();
        });
    }

    /// For a driver: takes the line and score of the last root move to beat alpha in a pass, and
    /// clears that line. Where a table cut-off ended the line short of `depth`, the line is
    /// continued by the table's moves and the game's [threats](Game::threats).
    pub fn take_line(&self, depth: Depth) -> Option<Line<G::Move>> {
        let found = self.parts.lines.take()?;
        let mut moves = Vec::new();
        self.follow(self.run().root(), &found.moves, depth, &mut moves);
        Some(Line::new(found.score, moves))
    }

    fn follow(&self, node: &Node<G>, found: &[G::Move], depth: Depth, line: &mut Vec<G::Move>) {
        let goes_on = node.ply() < depth.plies() && node.verdict().is_none();
        let mv = match found.get(line.len()) {
            Some(&mv) => Some(mv),
            None if goes_on => self.table_move(node).or_else(|| foregone_move(node, depth)),
            None => None,
        };
        if let Some(child) = mv.and_then(|mv| node.child(mv)) {
            line.extend(mv);
            self.follow(&child, found, depth, line);
        }
    }

    /// What the table now holds for a node that is to be searched to `depth`. The entry may be of
    /// any depth.
    #[inline]
    pub fn entry(&self, node: &Node<'_, G>, depth: Depth) -> Option<Entry> {
        self.table().probe(node, self.parts.key(node, depth)?)
    }

    /// The move that the table now holds for a node. After a collision of hashes it may not be
    /// legal.
    pub fn table_move(&self, node: &Node<'_, G>) -> Option<G::Move> {
        self.entry(node, Depth::ZERO)?.best_move(node)
    }

    /// The node's score or a bound outside `window`, if the table's rule lets its entry stand for
    /// a search to `depth`.
    #[inline]
    pub fn recall(&self, node: &Node<'_, G>, depth: Depth, window: Window) -> Option<Score> {
        // A loose table knows nothing of a repetition here.
        if node.verdict_by_rules().is_some() {
            return None;
        }
        self.answer(self.entry(node, depth)?, depth, window)
    }

    /// Like [`recall`](Self::recall), with the window and the score as the child's parent sees
    /// them.
    #[inline]
    pub fn recall_child(&self, child: &Node<'_, G>, depth: Depth, window: Window) -> Option<Score> {
        let window = if child.keeps_turn() { window } else { -window };
        self.recall(child, depth, window).map(|score| child.to_parent(score))
    }

    /// Like [`recall`](Self::recall), for an entry that has already been probed.
    #[inline(always)]
    pub fn answer(&self, entry: Entry, depth: Depth, window: Window) -> Option<Score> {
        let is_deep_enough = match self.parts.settings.table {
            TableRule::Loose => entry.depth() >= depth || entry.is_complete(),
            _ => entry.depth() == depth || (entry.depth() < depth && entry.is_complete()),
        };
        if !is_deep_enough || !entry.is_same_path() {
            return None;
        }
        let score = entry.answer(window)?;
        if !entry.is_complete() {
            self.run().mark_inexact();
        }
        Some(score)
    }

    /// The score of a node where the game, or the line, ends. It is counted as a leaf.
    #[inline(always)]
    pub fn verdict(&self, node: &Node<'_, G>) -> Option<Score> {
        self.parts.verdict(node)
    }
}

/// The move to play from a node that has no table entry because [`Threats`](super::Threats) would
/// cut it off.
fn foregone_move<G: Game>(node: &Node<G>, depth: Depth) -> Option<G::Move> {
    let state = node.state();
    let mut safe_moves = MoveList::new();
    let sees_reply = node.ply() + 2 <= depth.plies();
    match state.threats(&mut safe_moves) {
        Threat::Wins(mv) => Some(mv),
        Threat::None if safe_moves.is_empty() && sees_reply => node.moves().first().copied(),
        _ => None,
    }
}

impl<G: Game> Parts<'_, G> {
    /// What a search of `node` to `depth` is filed under, if there is a table.
    #[inline(always)]
    pub(super) fn key(&self, node: &Node<G>, depth: Depth) -> Option<TableKey> {
        let signature = match self.settings.table {
            TableRule::Off => return None,
            // Inverted, so that an entry stored under the loose rule never passes for exact.
            TableRule::Exact => !node.path_signature(depth.plies()),
            TableRule::Loose => 0,
        };
        Some(TableKey::new(node.hash(), signature))
    }

    #[inline(always)]
    pub(super) fn verdict(&self, node: &Node<G>) -> Option<Score> {
        let score = node.verdict_by_rules()?;
        if node.ply() == 0 || (score == Score::ZERO && !self.accepts_draw(node)) {
            return None;
        }
        self.run.count_leaf();
        Some(score)
    }

    /// Whether a node's verdict of a draw ends the line.
    #[inline(never)]
    fn accepts_draw(&self, node: &Node<G>) -> bool {
        if node.known_score() == Some(Score::ZERO) {
            return true;
        }
        // A loose table would carry this draw to paths on which nothing repeats.
        if self.settings.table == TableRule::Loose && node.state().outcome().is_none() {
            self.run.mark_inexact();
        }
        match self.settings.repetition {
            Repetition::Second => true,
            Repetition::Certain => is_certain_draw(node),
            Repetition::Third => node.outcome().is_some(),
        }
    }
}
