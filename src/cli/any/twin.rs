//! Searching a tree of [`AnyGame`] through its twin, which has the game's own type.
//!
//! Each family of trees has one twin, which follows whichever of them is searched. So what a player
//! retains from move to move, and what a comparison's contenders share, is as it is in the library.

use std::sync::{Mutex, PoisonError};

use super::codec::Codec;
use super::game::AnyGame;
use super::moves::AnyMove;
use crate::Result;
use crate::book::Formats;
use crate::error::bail;
use crate::fitness::{Evaluator, Scale, Score, Term};
use crate::player::Trail;
use crate::search::{Contender, Promise, Report, Request, Run, Strategy};
use crate::tree::Tree;

/// The same contender at `position`, whose retention and budget it takes.
pub(super) fn hide_contender<G: Formats>(
    contender: Contender<G>,
    position: &Tree<AnyGame>,
    codec: Codec<G>,
) -> Contender<AnyGame> {
    let name = contender.name().to_owned();
    let origin = contender.origin.clone();
    let tree = position.with_evaluator(HiddenEvaluator(contender.tree().clone()));
    let make = move || HiddenStrategy {
        strategy: contender.strategy(),
        like: contender.tree().clone(),
        codec: codec.clone(),
    };
    let mut hidden = Contender::new(&name, &tree, make);
    hidden.origin = origin;
    hidden
}

/// That of a tree.
struct HiddenEvaluator<G: Formats>(Tree<G>);

impl<G: Formats> Evaluator<AnyGame> for HiddenEvaluator<G> {
    fn fitness(&self, state: &AnyGame) -> Score {
        self.0.evaluator().fitness(Codec::reveal(state))
    }

    fn scale(&self) -> Scale {
        self.0.evaluator().scale()
    }

    fn explain(&self, state: &AnyGame) -> Vec<Term> {
        self.0.evaluator().explain(Codec::reveal(state))
    }
}

struct HiddenStrategy<G: Formats> {
    strategy: Box<dyn Strategy<G>>,
    /// A tree with the fitness and order that it is to search under.
    like: Tree<G>,
    codec: Codec<G>,
}

impl<G: Formats> HiddenStrategy<G> {
    fn twin(&self, tree: &Tree<AnyGame>) -> Result<Tree<G>> {
        let companion = tree.companion().get_or_init(|| {
            let twin = self.like.with_retention(tree.retention()).with_budget(tree.budget());
            Box::new(Mutex::new(Trail::new(twin)))
        });
        let trail: &Mutex<Trail<G>> = companion.downcast_ref().expect("a command has one game");
        let mut trail = trail.lock().unwrap_or_else(PoisonError::into_inner);
        trail.follow(&self.codec.reveal_game(tree))?;
        Ok(trail.tree().clone())
    }
}

impl<G: Formats> Strategy<AnyGame> for HiddenStrategy<G> {
    fn traverse(&mut self, run: &Run<AnyGame>) -> Result<()> {
        traverse_by_searching(self, run)
    }

    fn reset(&mut self) {
        self.strategy.reset();
    }

    fn handles_chance(&self) -> bool {
        self.strategy.handles_chance()
    }

    fn promise(&self) -> Option<Promise> {
        self.strategy.promise()
    }

    fn prepare(&mut self, tree: &Tree<AnyGame>, request: &Request<AnyGame>) -> Result<()> {
        self.strategy.prepare(&self.twin(tree)?, &self.codec.reveal_request(request))
    }

    fn search(
        &mut self,
        tree: &Tree<AnyGame>,
        request: &Request<AnyGame>,
    ) -> Result<Report<AnyMove>> {
        let twin = self.twin(tree)?;
        let report = self.strategy.search(&twin, &self.codec.reveal_request(request))?;
        // Once hidden, the move could not be named.
        if let Some(mv) = report.best().filter(|&mv| !twin.state().is_legal(mv)) {
            bail!("it chose {mv:?}, which is not a legal move");
        }
        Ok(self.codec.hide_report(&report))
    }
}

fn traverse_by_searching(strategy: &mut dyn Strategy<AnyGame>, run: &Run<AnyGame>) -> Result<()> {
    let request = Request::new().within(run.limits()).table(run.table_bytes());
    let report = strategy.search(run.root().tree(), &request)?;
    run.publish_ranked(report.depth, report.lines);
    Ok(())
}
