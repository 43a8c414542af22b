//! Helper threads, each with a run of its own on the same tree.

use std::cell::Cell;

use super::Run;
use crate::rules::Game;
use crate::search::{Control, Report, Request};

impl<G: Game> Run<'_, G> {
    /// The threads that the request allows.
    pub fn threads(&self) -> usize {
        self.request.threads
    }

    /// Runs `main` here, and `help` on each further one of `threads`, numbered from 1, until `main`
    /// returns. Each helper has its own run on the same tree.
    pub fn with_helpers(
        &self,
        threads: usize,
        help: impl Fn(&Run<'_, G>, usize) + Sync,
        main: impl FnOnce(),
    ) {
        /// Stops the helpers even if `main` panics, or the scope would never end.
        struct Dismissal(Control);
        impl Drop for Dismissal {
            fn drop(&mut self) {
                self.0.cancel();
            }
        }
        let (tree, tally, help) = (self.root.tree(), &self.helper_nodes, &help);
        let request = &Request::new().only(self.request.only.clone()).seed(self.request.seed);
        std::thread::scope(|scope| {
            let dismissal = Dismissal(request.control.clone());
            let spawn = |number| {
                let work = move || {
                    let (helper_nodes, shared) = (tally.clone(), Some(Cell::new(0)));
                    let run = Run { helper_nodes, shared, ..Run::unchecked(tree, request) };
                    help(&run, number);
                    run.check_limits();
                    run.report()
                };
                // A machine that cannot start another thread searches with those it has.
                std::thread::Builder::new().spawn_scoped(scope, work).ok()
            };
            let helpers: Vec<_> = (1..threads).map_while(spawn).collect();
            main();
            drop(dismissal);
            for helper in helpers {
                self.absorb(&helper.join().unwrap_or_else(|e| std::panic::resume_unwind(e)));
            }
        });
    }

    fn absorb(&self, helper: &Report<G::Move>) {
        self.other_leaves.update(|count| count.wrapping_add(helper.leaves));
        self.cutoffs.update(|count| count + helper.cutoffs);
        self.first_move_cutoffs.update(|count| count + helper.first_move_cutoffs);
        self.table_hits.update(|count| count + helper.table_hits);
        self.passes.update(|count| count + helper.passes);
        self.helper_work.update(|work| work + helper.work);
    }
}
