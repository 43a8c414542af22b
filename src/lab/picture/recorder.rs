//! The observer that notes what a search does at each node.

use std::fmt::Debug;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::HashMap;

use crate::fitness::{Score, Window};
use crate::rules::Game;
use crate::search::{Cutoff, Depth, Observer};
use crate::tree::{Node, Work};

/// Past this many nodes only the top two plies are noted, which bounds the memory.
const MOST_NOTED: usize = 1_000_000;

/// So many children are looked through one by one.
const FEW_CHILDREN: usize = 64;

/// What happened at one node. The last visit's window and result stand, but once the root has
/// its score a mere bound does not replace one.
pub(super) struct Noted<M> {
    /// `None` for the root and for a null move.
    pub(super) mv: Option<M>,
    pub(super) children: Vec<usize>,
    pub(super) visits: u32,
    pub(super) window: Window,
    pub(super) score: Option<Score>,
    pub(super) cutoff: Option<Cutoff<M>>,
    pub(super) evaluated: bool,
    pub(super) reused: bool,
    pub(super) statistics: Option<Statistics>,
}

/// What a search that samples had at a node when it ended.
#[derive(Clone, Copy)]
pub(super) struct Statistics {
    pub(super) visits: u64,
    pub(super) value: f64,
}

impl<M> Noted<M> {
    fn new(mv: Option<M>) -> Self {
        Self {
            mv,
            children: Vec::new(),
            visits: 0,
            window: Window::FULL,
            score: None,
            cutoff: None,
            evaluated: false,
            reused: false,
            statistics: None,
        }
    }

    /// Whether the search did more here than score a leaf.
    pub(super) fn was_searched(&self) -> bool {
        !self.children.is_empty() || self.cutoff.is_some()
    }
}

/// A visit that has not ended. A probe may visit its node again meanwhile.
struct Open<M> {
    /// Its place among the notes, if it has one.
    at: Option<usize>,
    /// Where its node is in memory, by which its children are known.
    address: usize,
    window: Window,
    cutoff: Option<Cutoff<M>>,
}

fn address<G: Game>(node: &Node<G>) -> usize {
    std::ptr::from_ref(node).addr()
}

pub(super) struct Notes<M> {
    /// In order of first visit, from the root.
    pub(super) nodes: Vec<Noted<M>>,
    /// Visits that were not noted.
    pub(super) missed: u64,
    /// The open visits, and the work done up to the last event.
    path: Vec<Open<M>>,
    work: Work,
    /// Whether the root has its score. What follows only checks that, or looks for other lines.
    has_result: bool,
    /// The children of a wide node after its first few, by parent and by the move's `Debug` text.
    /// A move need not be `Hash`.
    overflow: HashMap<(usize, String), Vec<usize>>,
}

pub(super) struct Recorder<M>(Mutex<Notes<M>>);

impl<M> Recorder<M> {
    pub(super) fn new() -> Self {
        Self(Mutex::new(Notes {
            nodes: Vec::new(),
            missed: 0,
            path: Vec::new(),
            work: Work::default(),
            has_result: false,
            overflow: HashMap::default(),
        }))
    }

    pub(super) fn notes(&self) -> MutexGuard<'_, Notes<M>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<M: Copy + Eq + Debug> Notes<M> {
    /// Gives the work since the last event to the innermost open visit.
    fn settle(&mut self, now: Work) {
        let done = now - self.work;
        self.work = now;

        let Some(innermost) = self.path.last().and_then(|open| open.at) else { return };
        let noted = &mut self.nodes[innermost];
        noted.evaluated |= done.evaluations > 0;
        noted.reused |= done.reused > 0;
    }

    /// The place of the child of `parent` by `mv`, or of the root, made if need be.
    fn place(&mut self, parent: Option<usize>, mv: Option<M>) -> Option<usize> {
        let known = match parent {
            Some(parent) => self.child(parent, mv),
            None => (!self.nodes.is_empty()).then_some(0),
        };
        if known.is_some() || (self.nodes.len() >= MOST_NOTED && self.path.len() > 2) {
            return known;
        }

        let at = self.nodes.len();
        self.nodes.push(Noted::new(mv));
        if let Some(parent) = parent {
            self.nodes[parent].children.push(at);
            if self.nodes[parent].children.len() > FEW_CHILDREN {
                self.overflow.entry((parent, format!("{mv:?}"))).or_default().push(at);
            }
        }
        Some(at)
    }

    /// The place of `node`, made with those above it if need be. A strategy need not visit the
    /// nodes on its way down, and a step may probe any.
    fn place_node<G: Game<Move = M>>(&mut self, node: &Node<G>) -> Option<usize> {
        let mut moves = Vec::new();
        let mut highest = node;
        let mut at = loop {
            if let Some(open) = self.path.last().filter(|open| open.address == address(highest)) {
                break open.at?;
            }
            let Some(parent) = highest.parent() else { break self.place(None, None)? };
            moves.push(highest.last_move());
            highest = parent;
        };
        for mv in moves.into_iter().rev() {
            at = self.place(Some(at), mv)?;
        }
        Some(at)
    }

    /// Whether the search sampled, so that the score of any one visit means little.
    pub(super) fn are_of_samples(&self) -> bool {
        self.nodes.first().is_some_and(|root| root.statistics.is_some())
    }

    /// The place of the child of `parent` by `mv`, if it has been noted.
    pub(super) fn child(&self, parent: usize, mv: Option<M>) -> Option<usize> {
        let children = &self.nodes[parent].children;
        let is_wide = children.len() > FEW_CHILDREN;
        let later = if is_wide { self.overflow.get(&(parent, format!("{mv:?}"))) } else { None };
        let candidates = children.iter().take(FEW_CHILDREN).chain(later.into_iter().flatten());
        candidates.copied().find(|&at| self.nodes[at].mv == mv)
    }
}

impl<G: Game> Observer<G> for Recorder<G::Move> {
    fn iteration(&self, _depth: Depth) {
        let mut notes = self.notes();
        notes.nodes = Vec::new();
        notes.missed = 0;
        notes.has_result = false;
        notes.overflow.clear();
    }

    fn enter(&self, node: &Node<'_, G>, window: Window) {
        let mut notes = self.notes();
        notes.settle(node.work());
        let at = notes.place_node(node);
        notes.path.push(Open { at, address: address(node), window, cutoff: None });

        let Some(at) = at else {
            notes.missed += 1;
            return;
        };
        let noted = &mut notes.nodes[at];
        noted.visits = noted.visits.saturating_add(1);
    }

    fn cutoff(&self, node: &Node<'_, G>, why: Cutoff<G::Move>) {
        let mut notes = self.notes();
        notes.settle(node.work());
        if let Some(open) = notes.path.last_mut() {
            open.cutoff = Some(why);
        }
    }

    fn leave(&self, node: &Node<'_, G>, score: Option<Score>) {
        let mut notes = self.notes();
        notes.settle(node.work());
        let Some(Open { at: Some(at), window, cutoff, .. }) = notes.path.pop() else { return };
        let is_exact = score.is_some_and(|score| window.contains(score));
        let adds_nothing = notes.has_result && !is_exact && notes.nodes[at].score.is_some();
        if adds_nothing {
            return;
        }
        notes.has_result |= at == 0 && is_exact && notes.path.is_empty();

        let noted = &mut notes.nodes[at];
        noted.window = window;
        noted.cutoff = cutoff;
        noted.score = score.or(noted.score);
    }

    fn statistics(&self, node: &Node<'_, G>, visits: u64, value: f64) {
        let mut notes = self.notes();
        if let Some(at) = notes.place_node(node) {
            notes.nodes[at].statistics = Some(Statistics { visits, value });
        }
    }
}
