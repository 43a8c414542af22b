//! A search told step by step, each in a sentence.
//!
//! A long search is folded. Its first steps are told in full. After that only the visits near the
//! root are told, and at last only its iterations.

mod script;
mod sentences;
mod simulations;
mod visits;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub(super) use self::script::Instalment;
use self::script::{Kind, Script};
use self::simulations::Simulations;
use self::visits::Visits;
use crate::fitness::{Score, Window};
use crate::games::{AnyGame, AnyMove};
use crate::rules::{BySeat, Game};
use crate::search::{Cutoff, Depth, Observer, Ruling};
use crate::tablebase::Tablebase;
use crate::tree::{Node, Tree};

/// For each count of steps told, the plies that are told until then.
const FOLDING: [(usize, u32); 3] = [(20_000, u32::MAX), (26_000, 3), (30_000, 2)];

/// Where a search's scores come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
    Fitness,
    Mcts,
    /// MCTS inside an adapter, which puts each result on a scale of its own.
    AdaptedMcts,
    /// It knows only results, so a score of 0 may mean that it does not know.
    Proof,
}

pub(super) struct Narrator(Mutex<Narration>);

struct Narration {
    script: Script,
    manner: Manner,
    /// How many visits that are folded have begun and not ended.
    folded: u32,
}

enum Manner {
    Visits(Visits),
    Simulations(Simulations),
}

impl Narrator {
    pub(super) fn new(
        tree: &Tree<AnyGame>,
        table: Option<Tablebase<AnyGame>>,
        method: Method,
    ) -> Self {
        let manner = match method {
            Method::Mcts => Manner::Simulations(Simulations::new(true)),
            Method::AdaptedMcts => Manner::Simulations(Simulations::new(tree.state().has_sides())),
            _ => Manner::Visits(Visits::new(method)),
        };
        Self(Mutex::new(Narration { script: Script::new(tree, table), manner, folded: 0 }))
    }

    fn narration(&self) -> MutexGuard<'_, Narration> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Tells something of the whole search.
    pub(super) fn remark(&self, text: String) {
        self.narration().script.tell(Kind::Remark, 0, text);
    }

    /// Tells how the search ended. Its result is from the iteration to `depth`, so the nodes go back
    /// to that one if a later was cut short.
    pub(super) fn conclude(&self, mut text: String, depth: Depth) {
        let Narration { script, manner, .. } = &mut *self.narration();
        let iteration = match manner {
            Manner::Visits(visits) => visits.iteration,
            Manner::Simulations(_) => None,
        };
        let unfinished = iteration.filter(|&(last, earlier)| last > depth && earlier > 1);
        if let Some((last, _)) = unfinished {
            text += &format!(
                " The iteration to depth {last} was cut short, so the tree shows the one before."
            );
        }
        script.tell(Kind::Remark, 0, text);
        if let Some((_, earlier)) = unfinished {
            script.recall(earlier - 1);
        }
    }

    /// What has been told since the last instalment.
    pub(super) fn instalment(&self) -> Instalment {
        self.narration().script.instalment()
    }

    /// Passes an event to the teller of visits, unless it is in a folded part.
    fn on_visits(&self, tell: &mut dyn FnMut(&mut Visits, &mut Script)) {
        if let Narration { script, manner: Manner::Visits(visits), folded: 0 } =
            &mut *self.narration()
        {
            tell(visits, script);
        }
    }
}

impl Narration {
    fn tells(&self, node: &Node<AnyGame>) -> bool {
        let stage = FOLDING.iter().position(|&(steps, _)| self.script.length() < steps);
        match self.manner {
            // Half a simulation would say nothing.
            Manner::Simulations(_) if node.ply() > 0 => stage.is_some(),
            Manner::Simulations(_) => stage == Some(0),
            Manner::Visits(_) => stage.is_some_and(|stage| node.ply() < FOLDING[stage].1),
        }
    }
}

impl Observer<AnyGame> for Narrator {
    fn iteration(&self, depth: Depth) {
        self.on_visits(&mut |visits, script| visits.begin_iteration(script, depth));
    }

    fn next_line(&self) {
        self.on_visits(&mut |visits, script| visits.begin_next_line(script));
    }

    fn pass(&self) {
        self.on_visits(&mut |visits, _| visits.begin_pass());
    }

    fn ruling(&self, node: &Node<AnyGame>, step: &str, ruling: Ruling) {
        if self.narration().tells(node) {
            self.on_visits(&mut |visits, script| visits.rule(script, node, step, ruling));
        }
    }

    fn enter(&self, node: &Node<AnyGame>, window: Window) {
        let narration = &mut *self.narration();
        let is_told = narration.folded == 0 && narration.tells(node);
        let Narration { script, manner, folded } = narration;
        script.counts.visits += 1;
        match manner {
            Manner::Visits(visits) if is_told => visits.enter(script, node, window),
            Manner::Simulations(simulations) if is_told => simulations.enter(script, node),
            Manner::Visits(visits) if *folded == 0 => visits.fold(script),
            Manner::Simulations(_) if *folded == 0 => script.mark_folded(0),
            _ => {}
        }
        *folded += u32::from(!is_told);
    }

    fn cutoff(&self, _: &Node<AnyGame>, why: Cutoff<AnyMove>) {
        self.narration().script.counts.count_cutoff(why);
        self.on_visits(&mut |visits, _| visits.cut_off(why));
    }

    fn payoffs(&self, _: &Node<AnyGame>, payoffs: &BySeat<f64>) {
        self.on_visits(&mut |visits, _| visits.note_payoffs(*payoffs));
    }

    fn leave(&self, node: &Node<AnyGame>, score: Option<Score>) {
        let Narration { script, manner, folded } = &mut *self.narration();
        match manner {
            _ if *folded > 0 => *folded -= 1,
            Manner::Visits(visits) => visits.leave(script, node, score),
            Manner::Simulations(simulations) => simulations.leave(script, node, score),
        }
    }

    fn statistics(&self, node: &Node<AnyGame>, visits: u64, value: f64) {
        simulations::show_totals(&mut self.narration().script, node, visits, value);
    }
}
