//! The nodes and the steps that have been told, until the page fetches them.

use std::collections::VecDeque;

use ahash::HashMap;
use serde::Serialize;
use web_time::Instant;

use super::super::moves::{ListedMove, Oracle, listed};
use super::super::{conventions, limits};
use crate::games::{AnyGame, AnyMove};
use crate::lab::{Painter, Role};
use crate::rules::{Game, Notation};
use crate::search::Cutoff;
use crate::tablebase::Tablebase;
use crate::tree::{Node, Retention, Tree, Work};

/// The most steps that the page gets at once, so that reading them never holds it up.
const STEPS_AN_INSTALMENT: usize = 4000;
/// The bytes of moves and sentences that count as one step. Few games need as many.
const BYTES_A_STEP: usize = 2000;

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Remark,
    Iteration,
    Visit,
    Leaf,
    Return,
    Cutoff,
    Table,
    Ruling,
    Selection,
    Expansion,
    Simulation,
    Backup,
}

/// What has become of a node. The names are those of a picture's legend.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum State {
    Open,
    Generated,
    Evaluated,
    Reused,
    Cut,
    Skipped,
}

/// A node's place, and its new state, value and note.
type Change = (usize, State, String, String);

#[derive(Serialize)]
struct Step {
    kind: Kind,
    node: usize,
    text: String,
    changes: Vec<Change>,
    /// An earlier step, if the nodes are to look as they did then.
    recalls: Option<usize>,
    counts: Counts,
}

#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Counts {
    pub(super) visits: u64,
    evaluated: u64,
    reused: u64,
    cutoffs: u64,
    hits: u64,
}

impl Counts {
    pub(super) fn count_cutoff(&mut self, why: Cutoff<AnyMove>) {
        self.cutoffs += u64::from(matches!(why, Cutoff::Move(_)));
        self.hits += u64::from(why == Cutoff::Table);
    }
}

#[derive(Serialize)]
struct NewNode {
    parent: usize,
    /// `None` for the root and for a null move.
    text: Option<String>,
    label: String,
    role: Role,
}

#[derive(Default, Serialize)]
pub(in super::super) struct Instalment {
    /// Their places count on from those of earlier instalments.
    nodes: Vec<NewNode>,
    /// All the moves of the nodes that have now been searched below.
    moves: Vec<(usize, Vec<ListedMove>)>,
    /// The nodes that have a visit below them that is not told.
    folded: Vec<usize>,
    steps: Vec<Step>,
    visits: u64,
    /// Whether more steps are waiting.
    pub(in super::super) has_more: bool,
}

pub(super) struct ToldNode {
    pub(super) state: AnyGame,
    pub(super) label: String,
    pub(super) parent: usize,
    /// Whether a null move leads to it.
    pub(super) is_null: bool,
    /// `None` until they have been listed.
    move_count: Option<usize>,
    is_folded: bool,
}

pub(super) struct Script {
    /// A tree of its own, so that listing moves does none of the search's work for it.
    tree: Tree<AnyGame>,
    tablebase: Option<Tablebase<AnyGame>>,
    pub(super) nodes: Vec<ToldNode>,
    places: HashMap<(usize, Option<usize>), usize>,
    pub(super) counts: Counts,
    /// The changes that the next step will make.
    changes: Vec<Change>,
    unfetched: Instalment,
    steps: VecDeque<Step>,
    steps_told: usize,
    bytes_told: usize,
}

impl Script {
    pub(super) fn new(tree: &Tree<AnyGame>, tablebase: Option<Tablebase<AnyGame>>) -> Self {
        let mut script = Self {
            tree: tree.with_retention(Retention::Never).with_cache(0),
            tablebase,
            nodes: Vec::new(),
            places: HashMap::default(),
            counts: Counts::default(),
            changes: Vec::new(),
            unfetched: Instalment::default(),
            steps: VecDeque::new(),
            steps_told: 0,
            bytes_told: 0,
        };
        script.add(0, None, conventions::root_label(tree.state()), tree.state().clone());
        script.nodes[0].label = "the root".to_owned();
        script
    }

    pub(super) fn painter(&self) -> Painter<'_, AnyGame> {
        conventions::painter(&self.tree)
    }

    /// A score that a node shows, as a sentence has it.
    pub(super) fn in_words(&self, shown: &str) -> String {
        conventions::in_words(shown, self.tree.state())
    }

    pub(super) fn steps_told(&self) -> usize {
        self.steps_told
    }

    /// The steps told, or more if they were large.
    pub(super) fn length(&self) -> usize {
        self.steps_told.max(self.bytes_told / BYTES_A_STEP)
    }

    /// The name of whoever moves at a node.
    pub(super) fn mover(&self, place: usize) -> &'static str {
        let state = &self.nodes[place].state;
        if state.is_chance() { "Chance" } else { state.seat_name(state.seat()) }
    }

    /// The name of the player that every score is for.
    pub(super) fn viewer(&self) -> &'static str {
        self.tree.state().seat_name(conventions::viewer(self.tree.state()))
    }

    /// The place of a node that has been told of.
    pub(super) fn find(&self, node: &Node<AnyGame>) -> Option<usize> {
        let child = |place, mv: Option<AnyMove>| self.places.get(&(place, mv.map(AnyGame::encode)));
        node.path().into_iter().try_fold(0, |place, mv| child(place, mv).copied())
    }

    /// The place of a node, which is added with any ancestors that are missing.
    pub(super) fn place(&mut self, node: &Node<AnyGame>) -> usize {
        node.path().into_iter().fold(0, |parent, mv| self.child(parent, mv))
    }

    fn child(&mut self, parent: usize, mv: Option<AnyMove>) -> usize {
        let key = (parent, mv.map(AnyGame::encode));
        if let Some(&place) = self.places.get(&key) {
            return place;
        }
        self.move_count(parent);
        let from = &self.nodes[parent].state;
        let label = mv.map_or_else(|| "null".to_owned(), |mv| conventions::move_label(from, mv));
        let state = mv.map(|mv| from.after(mv)).or_else(|| from.null_move());
        let state = state.unwrap_or_else(|| from.clone());
        let text = mv.map(|mv| from.write_move(mv));
        self.places.insert(key, self.nodes.len());
        self.add(parent, text, label, state)
    }

    fn add(&mut self, parent: usize, text: Option<String>, label: String, state: AnyGame) -> usize {
        let role = self.painter().role(&state);
        self.bytes_told += label.len() + text.as_ref().map_or(0, String::len);
        let is_null = text.is_none() && !self.nodes.is_empty();
        self.unfetched.nodes.push(NewNode { parent, text, label: label.clone(), role });
        self.nodes.push(ToldNode {
            state,
            label,
            parent,
            is_null,
            move_count: None,
            is_folded: false,
        });
        self.nodes.len() - 1
    }

    /// How many moves a node has. The page gets the list of them.
    pub(super) fn move_count(&mut self, place: usize) -> usize {
        if let Some(count) = self.nodes[place].move_count {
            return count;
        }
        let state = &self.nodes[place].state;
        let here = if place == 0 { self.tree.clone() } else { self.tree.restarted(state.clone()) };
        let moves = here.root().moves();
        // Only the root is worth a wait. Elsewhere a value that takes a search is left out.
        let patience = if place == 0 { limits::ANSWER_TIME } else { Default::default() };
        let deadline = Instant::now() + patience;
        let oracle = self.tablebase.as_ref().map(|table| Oracle { table, deadline });
        let values = oracle.map_or_else(Vec::new, |oracle| oracle.values(&here));
        let listed = listed(state, &moves, &values);
        self.bytes_told += listed.iter().map(ListedMove::bytes).sum::<usize>();
        self.unfetched.moves.push((place, listed));
        self.nodes[place].move_count = Some(moves.len());
        moves.len()
    }

    pub(super) fn mark_folded(&mut self, place: usize) {
        if !std::mem::replace(&mut self.nodes[place].is_folded, true) {
            self.unfetched.folded.push(place);
        }
    }

    /// Notes the work done so far, and returns it.
    pub(super) fn count_work(&mut self, node: &Node<AnyGame>) -> Work {
        let work = node.work();
        self.counts.evaluated = work.evaluations;
        self.counts.reused = work.reused;
        work
    }

    /// Has the next step change how a node looks.
    pub(super) fn change(&mut self, place: usize, state: State, value: &str, note: &str) {
        self.changes.push((place, state, value.to_owned(), note.to_owned()));
    }

    pub(super) fn tell(&mut self, kind: Kind, node: usize, text: String) {
        let changes = std::mem::take(&mut self.changes);
        self.bytes_told += text.len();
        self.steps.push_back(Step {
            kind,
            node,
            text,
            changes,
            recalls: None,
            counts: self.counts,
        });
        self.steps_told += 1;
    }

    /// Has the step that was just told show the nodes as an earlier step left them.
    pub(super) fn recall(&mut self, earlier: usize) {
        if let Some(step) = self.steps.back_mut() {
            step.recalls = Some(earlier);
        }
    }

    pub(super) fn instalment(&mut self) -> Instalment {
        let count = self.steps.len().min(STEPS_AN_INSTALMENT);
        Instalment {
            steps: self.steps.drain(..count).collect(),
            visits: self.counts.visits,
            has_more: !self.steps.is_empty(),
            ..std::mem::take(&mut self.unfetched)
        }
    }
}
