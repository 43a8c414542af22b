//! A strategy with its own limits or a level of skill, as in a handicap match.

use super::skill::Skill;
use super::strategy::Strategy;
use crate::Result;
use crate::rules::{Game, Players, Rng};
use crate::search::{IdleKeys, Limits, Promise, Report, Request, Run};
use crate::tree::Tree;

pub(super) struct Limited<G: Game> {
    pub(super) strategy: Box<dyn Strategy<G>>,
    pub(super) limits: Option<Limits>,
    pub(super) skill: Option<Skill>,
}

impl<G: Game> Strategy<G> for Limited<G> {
    /// Its limits replace the request's and any clock. It can still be cancelled.
    fn search(&mut self, tree: &Tree<G>, request: &Request<G>) -> Result<Report<G::Move>> {
        if request.is_rehearsal {
            return self.strategy.search(tree, request);
        }
        let mut request = request.clone();
        if let Some(limits) = self.limits {
            let control = request.control.without_deadline();
            request = request.within(limits).control(control);
        }
        let Some(skill) = self.skill else { return self.strategy.search(tree, &request) };

        // The ply is in the seed, so that a position which recurs is drawn for afresh.
        let ply = tree.history().moves().len() as u64;
        let mut rng = Rng::new(request.seed ^ tree.state().hash().0.wrapping_add(ply));
        let mut report = self.strategy.search(tree, &skill.restrain(request))?;
        skill.choose(&mut report, tree.state(), &mut rng);
        Ok(report)
    }

    fn traverse(&mut self, run: &Run<'_, G>) -> Result<()> {
        self.strategy.traverse(run)
    }

    fn reset(&mut self) {
        self.strategy.reset();
    }

    fn handles_chance(&self) -> bool {
        self.strategy.handles_chance()
    }

    fn handles_players(&self, players: Players) -> bool {
        self.strategy.handles_players(players)
    }

    fn simulates(&self) -> bool {
        self.strategy.simulates()
    }

    fn promise(&self) -> Option<Promise> {
        self.strategy.promise().filter(|_| self.skill.is_none())
    }

    fn idle_keys(&self, tree: &Tree<G>) -> IdleKeys {
        self.strategy.idle_keys(tree)
    }

    fn varies(&self) -> Option<&str> {
        self.strategy.varies()
    }

    fn prepare(&mut self, tree: &Tree<G>, request: &Request<G>) -> Result<()> {
        self.strategy.prepare(tree, request)
    }
}
