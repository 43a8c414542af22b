//! Telling the four phases of each simulation of MCTS.

use ahash::HashMap;

use super::script::{Kind, Script, State};
use crate::fitness::Score;
use crate::games::AnyGame;
use crate::rules::Game;
use crate::search::best_first::mcts::WIN;
use crate::text::units::show_many;
use crate::tree::{Node, Work};

#[derive(Default)]
pub(super) struct Simulations {
    begun: u64,
    /// The nodes that the present simulation has entered. It is emptied by the backup.
    path: Vec<usize>,
    tallies: HashMap<usize, Tally>,
    work: Work,
}

/// A node's simulations, and the sum of their results for the player at the root.
#[derive(Clone, Copy, Default)]
struct Tally {
    visits: u64,
    total: f64,
}

impl Tally {
    fn mean(self) -> String {
        if self.visits == 0 { String::new() } else { signed(self.total / self.visits as f64) }
    }
}

fn signed(result: f64) -> String {
    // Adding zero turns -0.0 into 0.0.
    format!("{:+.2}", result + 0.0)
}

impl Simulations {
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
        let (kind, text) = match tally.visits {
            0 => (
                Kind::Expansion,
                format!("{mover} has never tried {label} here, so the tree grows by that node."),
            ),
            _ if script.nodes[parent].state.is_chance() => {
                (Kind::Selection, format!("Chance draws {label}, by its odds."))
            }
            _ => (
                Kind::Selection,
                format!(
                    "{mover} picks {label}, with a mean of {} over {visits}. The choice weighs a good mean against few visits.",
                    tally.mean()
                ),
            ),
        };
        script.tell(kind, place, text);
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
        let (result_shown, viewer) = (signed(result), script.mover_at_the_root());
        let text =
            format!("{how}. The result is {result_shown} for {viewer}, where +1 is the best.");
        script.tell(Kind::Simulation, leaf, text);

        for &place in &path {
            let tally = self.tallies.entry(place).or_default();
            tally.visits += 1;
            tally.total += result;
        }
        self.close(script, &path);
        let (nodes, mean) = (show_many(path.len() as u64, "node"), self.tallies[&path[0]].mean());
        let text = format!(
            "The {nodes} on the path add {result_shown} to their means. The root's is now {mean}."
        );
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
    show(script, place, Tally { visits, total: value * visits as f64 });
}
