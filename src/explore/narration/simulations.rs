//! Telling the four phases of each simulation of MCTS.

use ahash::HashMap;

use super::script::{Kind, Script, State};
use crate::fitness::Score;
use crate::games::AnyGame;
use crate::rules::Game;
use crate::search::best_first::mcts::WIN;
use crate::text::units::show_many;
use crate::tree::{Node, Work};

const WEIGHING: &str = "The choice weighs a good mean against few visits.";

#[derive(Default)]
pub(super) struct Simulations {
    /// Whether the result of each simulation can be read from its score.
    tells_results: bool,
    begun: u64,
    /// The nodes that the present simulation has entered. It is emptied by the backup.
    path: Vec<usize>,
    tallies: HashMap<usize, Tally>,
    work: Work,
}

/// A node's simulations, and the sum of their results for the viewer.
#[derive(Clone, Copy, Default)]
struct Tally {
    visits: u64,
    total: Option<f64>,
}

impl Tally {
    fn mean(self) -> String {
        let total = self.total.filter(|_| self.visits > 0);
        total.map_or_else(String::new, |total| signed(total / self.visits as f64))
    }
}

fn signed(result: f64) -> String {
    // Adding zero turns -0.0 into 0.0.
    format!("{:+.2}", result + 0.0)
}

impl Simulations {
    pub(super) fn new(tells_results: bool) -> Self {
        Self { tells_results, ..Self::default() }
    }

    pub(super) fn enter(&mut self, script: &mut Script, node: &Node<AnyGame>) {
        self.work = script.count_work(node);
        let place = script.place(node);
        let tally = self.tallies.get(&place).copied().unwrap_or_default();
        let visits = show_many(tally.visits, "visit");
        script.change(place, State::Open, &tally.mean(), &visits);
        self.path.push(place);
        if place == 0 {
            self.begun += 1;
            return script.tell(
                Kind::Selection,
                0,
                format!("Simulation {} starts at the root.", self.begun),
            );
        }

        let (label, parent) = (&script.nodes[place].label, script.nodes[place].parent);
        let mover = script.mover(parent);
        let text = match tally.mean().as_str() {
            _ if script.nodes[parent].state.is_chance() => {
                format!("Chance draws {label}, by its odds.")
            }
            _ if tally.visits == 0 => format!("{mover} has never tried {label} here."),
            "" => format!("{mover} picks {label}, which has {visits}. {WEIGHING}"),
            mean => {
                format!("{mover} picks {label}, with a mean of {mean} over {visits}. {WEIGHING}")
            }
        };
        match tally.visits {
            0 => script.tell(Kind::Expansion, place, text + " The tree grows by that node."),
            _ => script.tell(Kind::Selection, place, text),
        }
    }

    /// The first node to be left is the leaf, and the whole backup is told then.
    pub(super) fn leave(
        &mut self,
        script: &mut Script,
        node: &Node<AnyGame>,
        score: Option<Score>,
    ) {
        let path = std::mem::take(&mut self.path);
        let Some(&leaf) = path.last() else { return };
        let Some(score) = score else { return self.close(script, &path) };

        let state = &script.nodes[leaf].state;
        let result = f64::from(score.get()) / f64::from(WIN);
        let result = if script.painter().is_viewers(state) { result } else { -result };
        let is_over = state.outcome().is_some();
        let work = script.count_work(node) - self.work;
        let label = &script.nodes[leaf].label;
        let how = match work.evaluations + work.reused {
            _ if is_over => format!("The game is over at {label}"),
            0 => format!("A rollout plays on from {label}, outside the tree"),
            _ => format!("The simulation from {label} ends in an evaluation"),
        };
        let (shown, viewer) = (signed(result), script.viewer());
        let text = match self.tells_results {
            true => format!("{how}. The result is {shown} for {viewer}, where +1 is the best."),
            false => format!("{how}."),
        };
        script.tell(Kind::Simulation, leaf, text);

        for &place in &path {
            let tally = self.tallies.entry(place).or_default();
            tally.visits += 1;
            tally.total = self.tells_results.then(|| tally.total.unwrap_or_default() + result);
        }
        self.close(script, &path);
        let nodes = show_many(path.len() as u64, "node");
        let text = match self.tallies[&path[0]].mean().as_str() {
            "" => format!("The {nodes} on the path add the result to their means."),
            mean => format!(
                "The {nodes} on the path add {shown} to their means. The root's is now {mean}."
            ),
        };
        script.tell(Kind::Backup, 0, text);
    }

    fn close(&self, script: &mut Script, path: &[usize]) {
        for &place in path {
            show(script, place, self.tallies.get(&place).copied().unwrap_or_default());
        }
    }
}

fn show(script: &mut Script, place: usize, tally: Tally) {
    script.change(place, State::Evaluated, &tally.mean(), &show_many(tally.visits, "visit"));
}

/// Has the last step show a node's final statistics, which count the folded simulations too.
pub(super) fn show_totals(script: &mut Script, node: &Node<AnyGame>, visits: u64, value: f64) {
    let Some(place) = script.find(node) else { return };
    let state = &script.nodes[place].state;
    let parent = &script.nodes[script.nodes[place].parent].state;
    // With seats the value is for whoever made the move, and the root's player cannot be told it.
    if !state.has_sides() && parent.seat() != script.nodes[0].state.seat() {
        return script.change(place, State::Evaluated, "", &show_many(visits, "visit"));
    }
    let value = if script.painter().is_viewers(state) { value } else { -value };
    show(script, place, Tally { visits, total: Some(value * visits as f64) });
}
