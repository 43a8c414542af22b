//! Work on several threads ends promptly when its control is polled, or one thread panics.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::thread;

use plytree::games::{AnyGame, ConnectFour};
use plytree::lab::{Comparison, Entrant, Match, Truth};
use plytree::search::{Contender, Control, Registry, Run, Stop, Strategy};
use plytree::tablebase::Builder;
use plytree::{Score, Tree, Window};

use crate::support::*;

fn game() -> AnyGame {
    AnyGame::new(ConnectFour::default())
}

fn contender(spec: &str) -> Contender<AnyGame> {
    Registry::new().contender(spec, &Tree::new(game())).unwrap()
}

/// It cancels at its third poll on this thread, and ignores the others.
fn impatient() -> Control {
    let (caller, polls) = (thread::current().id(), AtomicU32::new(0));
    Control::polling(move || thread::current().id() == caller && polls.fetch_add(1, Relaxed) >= 2)
}

#[test]
fn a_poll_cancels_a_search_a_sample_and_a_grading() {
    let request = || small().control(impatient());
    assert_eq!(search("minimax", &Tree::new(game()), &request()).stop, Stop::Cancelled);

    let comparison = || Comparison::new([contender("pvs")], request().depth(1));
    assert_has(&message(comparison().sample(1_000_000, 0..=40)), "cancelled");
    let truth = Truth::by_solving(1 << 16, Builder::new());
    assert!(comparison().truth(truth).run(|_| Ok(())).is_err());
}

#[test]
fn a_poll_on_the_waiting_thread_cancels_every_board() {
    for boards in [1, 2] {
        let entrants = ["minimax", "minimax"].map(|spec| Entrant::Strategy(contender(spec)));
        let endless = Match::new(game(), entrants, small().depth(42).control(impatient()));
        assert_has(&message(endless.boards(boards).run(|_, _| Ok(()))), "cancelled");
    }
}

/// The first thread to search with it panics, unless that is to be a helper. The rest never finish.
struct Failing {
    on_a_helper: bool,
    has_failed: &'static AtomicU32,
}

impl Strategy<AnyGame> for Failing {
    fn traverse(&mut self, run: &Run<'_, AnyGame>) -> plytree::Result<()> {
        let fail = || resume_unwind(Box::new(7_u8));
        if !self.on_a_helper && run.limits().nodes.is_none() {
            _ = self.has_failed.fetch_add(1, Relaxed) > 0 || fail();
        }
        let idle = || {
            while !run.stopped() {
                run.visit(run.root(), Window::FULL, || Score::ZERO);
            }
        };
        run.with_helpers(1 + usize::from(self.on_a_helper), |_, _| _ = fail(), idle);
        Ok(())
    }
}

fn payload_of<T>(work: impl FnOnce() -> T) -> Option<u8> {
    catch_unwind(AssertUnwindSafe(work)).err()?.downcast_ref().copied()
}

#[test]
fn a_panic_on_a_helper_or_a_board_stops_the_rest_and_reaches_the_caller() {
    static HAS_FAILED: AtomicU32 = AtomicU32::new(0);
    let tree = Tree::new(game());
    let failing = |on_a_helper| Failing { on_a_helper, has_failed: &HAS_FAILED };
    assert_eq!(payload_of(|| failing(true).search(&tree, &small())), Some(7));

    let entrant = Entrant::Strategy(Contender::new("failing", &tree, move || failing(false)));
    let contest = Match::new(game(), [entrant.clone(), entrant], small().depth(1)).boards(2);
    assert_eq!(payload_of(|| contest.run(|_, _| Ok(()))), Some(7));
}
