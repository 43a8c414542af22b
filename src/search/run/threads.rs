//! Helper threads, each with a run of its own on the same tree.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{SyncSender, sync_channel};
use std::sync::{Arc, OnceLock};
use std::thread::Builder;

use super::Run;
use super::team::{Dismissal, Membership, Team};
use crate::rules::Game;
use crate::search::{Limits, Report, Request};
use crate::tree::headroom;

impl<G: Game> Run<'_, G> {
    /// The threads that the request allows.
    pub fn threads(&self) -> usize {
        self.request.threads
    }

    /// Runs `main` here, and `help` on each further one of `threads`, numbered from 1, until `main`
    /// returns. Each helper has its own run on the same tree, and all share the limits on nodes and
    /// time.
    pub fn with_helpers(
        &self,
        threads: usize,
        help: impl Fn(&Run<'_, G>, usize) + Sync,
        main: impl FnOnce(),
    ) {
        if threads <= 1 {
            return main();
        }
        let team = &self.form_team(threads as u64);
        let request = &self.request_for_helpers();
        let tree = self.root.tree();
        let started = self.started;
        let work = &|number, is_ready: SyncSender<Box<u8>>| {
            // An allocation makes the thread take its heap, before room for the next is judged.
            drop(is_ready.send(Box::new(0)));
            team.started.wait();
            let run = Run { started, ..Run::unchecked(tree, request) };
            run.join(Some(Membership { team: team.clone(), is_helper: true, told: 0 }));
            help(&run, number);
            run.counts()
        };
        let reports: Vec<_> = std::thread::scope(|scope| {
            let dismissal = Dismissal(team);
            // A machine that cannot start another thread searches with those it has.
            let spawn = |number| {
                let (is_ready, readiness) = sync_channel(1);
                let helper =
                    Builder::new().spawn_scoped(scope, move || work(number, is_ready)).ok()?;
                drop(readiness.recv());
                Some(helper)
            };
            let numbers = (1..threads).take_while(|_| headroom::allows_thread());
            let helpers: Vec<_> = numbers.map_while(spawn).collect();
            self.join(Some(Membership { team: team.clone(), is_helper: false, told: 0 }));
            team.started.get_or_init(|| ());
            main();
            drop(dismissal);
            let reports = helpers.into_iter().map(|helper| helper.join());
            reports.map(|it| it.unwrap_or_else(|panic| std::panic::resume_unwind(panic))).collect()
        });
        self.join(None);
        for report in &reports {
            self.absorb(report);
        }
    }

    fn form_team(&self, threads: u64) -> Arc<Team> {
        let visits = self.visits_left();
        Arc::new(Team {
            threads,
            unclaimed: AtomicU64::new(visits),
            reserved: visits.div_ceil(threads),
            helper_nodes: AtomicU64::new(0),
            started: OnceLock::new(),
            dismissed: AtomicBool::new(false),
        })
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

    fn absorb(&self, helper: &Report<G::Move>) {
        self.helper_nodes.update(|count| count + helper.nodes);
        self.other_leaves.update(|count| count.wrapping_add(helper.leaves));
        self.cutoffs.update(|count| count + helper.cutoffs);
        self.first_move_cutoffs.update(|count| count + helper.first_move_cutoffs);
        self.table_hits.update(|count| count + helper.table_hits);
        self.passes.update(|count| count + helper.passes);
        self.helper_work.update(|work| work + helper.work);
    }

    pub(super) fn is_helper(&self) -> bool {
        self.membership.borrow().as_ref().is_some_and(|it| it.is_helper)
    }

    pub(super) fn is_dismissed(&self) -> bool {
        self.membership.borrow().as_ref().is_some_and(|it| it.team.dismissed.load(Relaxed))
    }

    /// This thread's visits, and for the first thread its helpers' too.
    pub(super) fn all_nodes(&self) -> u64 {
        let membership = self.membership.borrow();
        let leading = membership.as_ref().filter(|it| !it.is_helper);
        let under_way = leading.map_or(0, |it| it.team.helper_nodes.load(Relaxed));
        self.nodes.get() + self.helper_nodes.get() + under_way
    }

    fn visits_left(&self) -> u64 {
        self.request.limits.nodes.map_or(u64::MAX, |most| most.saturating_sub(self.all_nodes()))
    }

    /// The number of visits, up to `wanted`, that this thread may now make.
    pub(super) fn claim_visits(&self, wanted: u64) -> u64 {
        let mut membership = self.membership.borrow_mut();
        let Some(Membership { team, is_helper, told }) = membership.as_mut() else {
            drop(membership);
            return wanted.min(self.visits_left());
        };
        // In batches, or the threads would contend for the count.
        if *is_helper && self.nodes.get() - *told >= 1024 {
            team.helper_nodes.fetch_add(self.nodes.get() - *told, Relaxed);
            *told = self.nodes.get();
        }
        match self.request.limits.nodes {
            Some(_) => team.claim(wanted, if *is_helper { team.reserved } else { 0 }),
            None => wanted,
        }
    }
}
