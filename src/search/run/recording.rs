//! Keeping the search's tree, if the request asks for it.

use super::Run;
use crate::fitness::{Score, Window};
use crate::rules::Game;
use crate::search::toolkit::Bound;
use crate::search::{Depth, Report, SearchTree, Statistics, Stop};
use crate::tree::Node;

/// No deeper node is kept, since a tree is dropped and compared by recursion.
const DEEPEST_PLY: usize = 1000;

pub(super) struct Recording<M> {
    /// The nodes at each ply. The root is the only one at 0.
    levels: Vec<Vec<Recorded<M>>>,
    count: usize,
    most: usize,
    /// The visits under way, innermost last.
    open: Vec<Visit>,
}

struct Recorded<M> {
    /// Its place in the level above.
    parent: usize,
    /// Each move, and its place in the level below.
    children: Vec<(M, usize)>,
    statistics: Statistics,
}

struct Visit {
    window: Window,
    depth: Option<Depth>,
    /// The run's counts when it began.
    nodes: u64,
    leaves: u64,
}

impl<M> Recorded<M> {
    fn new(parent: usize) -> Self {
        Self { parent, children: Vec::new(), statistics: Statistics::default() }
    }
}

impl<M: Copy + Eq> Recording<M> {
    pub(super) fn new(most: usize) -> Self {
        Self { levels: vec![vec![Recorded::new(0)]], count: 1, most, open: Vec::new() }
    }

    /// The statistics of `node`, unless a null move leads there or it is too deep to keep.
    fn statistics<G: Game<Move = M>>(&mut self, node: &Node<G>) -> Option<&mut Statistics> {
        let ply = node.ply() as usize;
        if ply > DEEPEST_PLY || (self.count >= self.most && ply >= self.levels.len()) {
            return None;
        }
        let line = node.line();
        if line.len() < ply {
            return None;
        }
        let mut place = 0;
        for (above, &mv) in line.iter().enumerate() {
            let children = &self.levels[above][place].children;
            place = match children.iter().find(|(known, _)| *known == mv) {
                Some(&(_, below)) => below,
                None => self.add(above, place, mv)?,
            };
        }
        Some(&mut self.levels[ply][place].statistics)
    }

    /// Gives a node at `ply` a child. In a full tree a deeper node makes way, if there is one.
    fn add(&mut self, ply: usize, parent: usize, mv: M) -> Option<usize> {
        if self.count >= self.most {
            if self.levels.len() <= ply + 2 {
                return None;
            }
            self.remove_deepest();
        }
        if self.levels.len() == ply + 1 {
            self.levels.push(Vec::new());
        }
        let place = self.levels[ply + 1].len();
        self.levels[ply + 1].push(Recorded::new(parent));
        self.levels[ply][parent].children.push((mv, place));
        self.count += 1;
        Some(place)
    }

    /// Removes the last node of the deepest level, which is always its parent's last child.
    fn remove_deepest(&mut self) {
        let [.., above, deepest] = &mut self.levels[..] else { return };
        if let Some(removed) = deepest.pop() {
            above[removed.parent].children.pop();
            self.count -= 1;
        }
        self.levels.pop_if(|level| level.is_empty());
    }

    fn into_tree(self) -> Option<SearchTree<M>> {
        let mut below: Vec<Option<SearchTree<M>>> = Vec::new();
        for level in self.levels.into_iter().rev() {
            let grown = level.into_iter().map(|Recorded { children, statistics, .. }| {
                let subtree = |(mv, place): (M, usize)| Some((mv, below[place].take()?));
                let children = children.into_iter().filter_map(subtree).collect();
                Some(SearchTree { statistics, children })
            });
            below = grown.collect();
        }
        below.pop().flatten()
    }
}

impl<G: Game> Run<'_, G> {
    /// Whether the request [keeps the search's tree](crate::search::Request::keep_tree).
    #[inline]
    pub fn keeps_tree(&self) -> bool {
        self.request.tree_nodes.is_some()
    }

    /// Lets `write` change a node's statistics in the [search's tree](Report::tree), if the request
    /// keeps that tree. Each visit's score and window are recorded anyway.
    ///
    /// ```
    /// use plytree::search::toolkit::{Frame, Search, Step};
    /// use plytree::search::{Exact, Request, Strategy};
    /// use plytree::{Game, Tree, games::TicTacToe};
    ///
    /// #[derive(Clone)]
    /// struct CountTried;
    ///
    /// impl<G: Game> Step<G> for CountTried {
    ///     fn leave(&self, search: &Search<G>, frame: &Frame<G>) {
    ///         let tried = frame.tried().len() as f64;
    ///         search.run().annotate(frame.node(), |statistics| statistics.set("tried", tried));
    ///     }
    /// }
    ///
    /// let request = Request::new().depth(3).keep_tree(1000);
    /// let report = Exact::alphabeta().with(CountTried).search(&Tree::new(TicTacToe::default()), &request)?;
    /// assert_eq!(report.tree.unwrap().statistics.own["tried"], 9.0);
    /// # Ok::<(), plytree::Error>(())
    /// ```
    #[inline]
    pub fn annotate(&self, node: &Node<'_, G>, write: impl FnOnce(&mut Statistics)) {
        if self.keeps_tree()
            && let Some(recording) = self.recording.borrow_mut().as_mut()
            && let Some(statistics) = recording.statistics(node)
        {
            write(statistics);
        }
    }

    /// Says to what depth the node of the innermost visit is being searched, for the search's tree.
    #[inline]
    pub fn note_depth(&self, depth: Depth) {
        if self.records_visits.get()
            && let Some(recording) = self.recording.borrow_mut().as_mut()
            && let Some(visit) = recording.open.last_mut()
        {
            visit.depth = Some(depth);
        }
    }

    /// Stops recording visits, so that only [`annotate`](Self::annotate) writes to the search's
    /// tree. Call this before the first visit if visits give no result for their nodes, as in a
    /// simulation.
    pub fn annotate_only(&self) {
        self.records_visits.set(false);
    }

    pub(super) fn record_entry(&self, window: Window) {
        if self.records_visits.get()
            && let Some(recording) = self.recording.borrow_mut().as_mut()
        {
            let nodes = self.counters.nodes.get();
            let leaves = self.counters.leaves();
            recording.open.push(Visit { window, depth: None, nodes, leaves });
        }
    }

    pub(super) fn record_exit(&self, node: &Node<G>, score: Option<Score>) {
        let mut recording = self.recording.borrow_mut();
        let Some(recording) = recording.as_mut() else { return };
        let Some(Visit { window, depth, nodes, leaves }) = recording.open.pop() else { return };
        let Some(statistics) = recording.statistics(node) else { return };
        statistics.visits += 1;
        if let Some(score) = score.filter(|_| depth >= statistics.depth) {
            let is_leaf = self.counters.nodes.get() == nodes && self.counters.leaves() > leaves;
            let has_window = depth.is_some() || (window != Window::FULL && !is_leaf);
            statistics.score = Some(score);
            statistics.bound = has_window.then(|| Bound::of(score, window));
            statistics.depth = depth;
        }
    }

    /// The report at the end of the search, with its tree.
    pub(in crate::search) fn last_report(&self) -> Report<G::Move> {
        let mut report = self.report();
        report.tree = self.recording.take().and_then(Recording::into_tree).map(Box::new);
        if let Some(SearchTree { statistics: root, .. }) = report.tree.as_deref_mut() {
            let is_solved = matches!(report.stop, Stop::Solved | Stop::GameOver);
            // The root's last visit may have found only a bound, or a second line, so use the
            // report's result.
            root.depth = root.depth.map(|_| report.depth);
            if is_solved || root.depth.is_some() {
                root.score = Some(report.score);
                root.bound = Some(Bound::Exact);
            } else if root.bound.is_none() {
                root.score = root.score.map(|_| report.score);
            }
        }
        report
    }
}
