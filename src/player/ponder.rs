//! Pondering: a search in the opponent's time.

use std::thread::JoinHandle;
use std::time::Duration;

use super::background::StopOnDrop;
use crate::rules::Game;
use crate::search::{Control, Limits, Report, Request, Strategy};
use crate::tree::Tree;
use crate::{Error, Result};

/// What the thread hands back.
pub(super) struct Finished<G: Game> {
    pub(super) strategy: Box<dyn Strategy<G>>,
    pub(super) report: Result<Report<G::Move>>,
}

/// The predicted move, and the tree after it.
struct Guess<G: Game> {
    mv: G::Move,
    tree: Tree<G>,
}

pub(super) struct Pondering<G: Game> {
    /// Held until that move is played.
    guess: Option<Guess<G>>,
    stopper: StopOnDrop,
    thread: JoinHandle<Finished<G>>,
}

impl<G: Game> Pondering<G> {
    pub(super) fn start(
        mut strategy: Box<dyn Strategy<G>>,
        predicted: G::Move,
        tree: Tree<G>,
        request: &Request<G>,
    ) -> Result<Self> {
        let control = Control::new();
        let simulations = request.limits().simulations.filter(|_| strategy.simulates());
        let limits = Limits { time: None, simulations, ..request.limits() };
        let request = request.clone().within(limits).control(control.clone());
        let searched = tree.clone();
        let search = move || {
            let report = strategy.search(&searched, &request);
            Finished { strategy, report }
        };
        let thread = std::thread::Builder::new()
            .spawn(search)
            .map_err(|error| Error::from(error).within("cannot ponder"))?;
        Ok(Self {
            guess: Some(Guess { mv: predicted, tree }),
            stopper: StopOnDrop(control),
            thread,
        })
    }

    /// The tree being searched, if `mv` is the predicted move.
    pub(super) fn hit(&mut self, mv: G::Move) -> Option<Tree<G>> {
        let guess = self.guess.take_if(|guess| guess.mv == mv)?;
        Some(guess.tree)
    }

    pub(super) fn was_hit(&self) -> bool {
        self.guess.is_none()
    }

    /// Lets the search go on for the time that `request` and `share` allow, from now.
    pub(super) fn finish(self, request: &Request<G>, share: Option<[Duration; 2]>) -> Finished<G> {
        let most = request.limits().time.unwrap_or(Duration::MAX);
        let [soft, hard] = share.unwrap_or([most; 2]);
        self.stopper.0.allow(soft.min(most), hard.min(most));
        while !self.thread.is_finished() && !request.control.is_cancelled() {
            std::thread::sleep(Duration::from_millis(1));
        }
        self.join()
    }

    pub(super) fn abandon(self) -> Box<dyn Strategy<G>> {
        self.join().strategy
    }

    fn join(self) -> Finished<G> {
        drop(self.stopper);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
