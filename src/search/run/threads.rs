//! Helper threads, each with a run of its own on the same tree.

use std::sync::{Mutex, PoisonError};

use super::Run;
use super::team::{Membership, Team};
use crate::rules::Game;
use crate::search::{Limits, Request, Stop};

impl<G: Game> Run<'_, G> {
    /// The threads that the request allows.
    pub fn threads(&self) -> usize {
        self.heeds_threads.set(true);
        self.request.threads
    }

    /// Runs `main` on this thread, and `help` on `threads - 1` helper threads, numbered from 1,
    /// until `main` returns. Each helper has its own run on the same tree, and all share the limits
    /// on nodes, simulations and time. Within `main` or `help`, a further call starts no helpers.
    pub fn with_helpers(
        &self,
        threads: usize,
        help: impl Fn(&Run<'_, G>, usize) + Sync,
        main: impl FnOnce(),
    ) {
        if threads <= 1 || self.is_in_team() {
            return main();
        }
        self.work_in_team(threads, &help, Box::new(main));
    }

    /// This takes trait objects, so that it is compiled only once for each game.
    #[inline(never)]
    fn work_in_team(
        &self,
        threads: usize,
        help: &(dyn Fn(&Run<'_, G>, usize) + Sync),
        main: Box<dyn FnOnce() + '_>,
    ) {
        self.had_helpers.set(true);
        let team = Team::new(threads, self.visits_left(), self.simulations_left().unwrap_or(0));
        let request = self.request_for_helpers();
        let tree = self.root.tree();
        let started = self.started;
        let reports = Mutex::new(Vec::new());
        let job = |number| {
            let run = Run::starting(tree, &request, started);
            run.join(Some(Membership::helper(&team)));
            help(&run, number);
            reports.lock().unwrap_or_else(PoisonError::into_inner).push(run.counts());
        };

        self.join(Some(Membership::leader(&team)));
        team.work(&job, main);
        self.join(None);
        for report in reports.into_inner().unwrap_or_else(PoisonError::into_inner) {
            self.counters.absorb(&report);
        }
    }

    /// A helper may go deeper than the first thread, and tells nobody what it finds.
    fn request_for_helpers(&self) -> Request<G> {
        let request = self.request;
        Request::new()
            .within(Limits { depth: None, ..request.limits })
            .control(request.control.clone())
            .only(request.only.clone())
            .seed(request.seed)
    }

    fn join(&self, membership: Option<Membership>) {
        self.membership.replace(membership);
        self.checkpoint.set(0);
    }

    /// Stops the helpers that are working for the last round, so that they join the next.
    pub(in crate::search) fn start_round(&self) {
        if let Some(membership) = self.membership.borrow().as_ref() {
            membership.start_round();
        }
    }

    /// Waits for the first thread's next round, and resumes this helper's run. It is false if there
    /// is no such round, or this helper has reached a limit.
    pub(in crate::search) fn await_round(&self) -> bool {
        let may_resume = matches!(self.stop.get(), None | Some(Stop::Cancelled));
        let resumes = may_resume
            && self.membership.borrow_mut().as_mut().is_some_and(Membership::await_round);
        if resumes {
            self.stop.set(None);
        }
        resumes
    }

    pub(in crate::search) fn is_in_team(&self) -> bool {
        self.membership.borrow().is_some()
    }

    pub(in crate::search) fn is_helper(&self) -> bool {
        self.membership.borrow().as_ref().is_some_and(|it| it.is_helper)
    }

    pub(super) fn is_dismissed(&self) -> bool {
        self.membership.borrow().as_ref().is_some_and(Membership::is_dismissed)
    }

    /// This thread's visits, and for the first thread its helpers' too.
    pub(super) fn all_nodes(&self) -> u64 {
        let under_way = self.membership.borrow().as_ref().map_or(0, Membership::led_nodes);
        self.counters.nodes.get() + self.counters.helper_nodes.get() + under_way
    }

    fn visits_left(&self) -> u64 {
        self.request.limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(self.all_nodes()))
    }

    /// How many more simulations the limit allows to all the threads, if there is one.
    #[inline]
    pub(super) fn simulations_left(&self) -> Option<u64> {
        let most = self.request.limits.simulations?;
        Some(match self.membership.borrow().as_ref() {
            Some(membership) => membership.simulations_left(),
            None => most.saturating_sub(self.counters.simulations.get()),
        })
    }

    pub(super) fn claim_simulation(&self) -> bool {
        match self.membership.borrow().as_ref() {
            Some(membership) => membership.claim_simulation(),
            None => self.simulations_left() != Some(0),
        }
    }

    /// The number of visits, up to `wanted`, that this thread may now make.
    pub(super) fn claim_visits(&self, wanted: u64) -> u64 {
        if let Some(membership) = self.membership.borrow_mut().as_mut() {
            membership.tell(self.counters.nodes.get());
            let is_limited = self.request.limits.nodes.is_some();
            return if is_limited { membership.claim(wanted) } else { wanted };
        }
        wanted.min(self.visits_left())
    }
}
