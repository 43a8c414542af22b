//! A step that reads the table: enhanced transposition cut-offs (Plaat, Schaeffer, Pijls and
//! de Bruin 1996).
//!
//! Before any child is searched, each is looked up. If the table already shows that one reaches
//! beta, the node is cut off for the price of the look-ups. That changes no score.

use plytree::lab::Comparison;
use plytree::search::toolkit::{Cut, Frame, Search, Step};
use plytree::search::{Cutoff, Depth, Exact, Registry, Request};
use plytree::{Game, Result, Tree, games::ConnectFour};

#[derive(Clone)]
struct Etc {
    /// Nearer the horizon, the look-ups cost more than they save.
    least_depth: Depth,
}

impl<G: Game> Step<G> for Etc {
    fn enter(&self, search: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        if frame.depth() < self.least_depth {
            return None;
        }
        let window = frame.window();
        for child in frame.node().children() {
            if child.last_move() != frame.excluded()
                && let Some(score) = search.recall_child(&child, frame.depth() - 1, window)
                && score >= window.beta
            {
                return Some(Cut::sound(score).because(Cutoff::Table));
            }
        }
        None
    }

    // With this, a comparison fails if the score ever differs from another exact strategy's.
    fn is_exact(&self) -> bool {
        true
    }
}

pub(crate) fn strategies<G: Game>() -> Registry<G> {
    Registry::new().with("etc", "MTD(f) with enhanced transposition cut-offs", |spec| {
        let step = Etc { least_depth: Depth(spec.number("from", 3, 2..=64)?) };
        let is_on = spec.switch("cuts", true)?;
        Exact::mtdf().with(is_on.then_some(step)).configured(spec)
    })
}

fn main() -> Result<()> {
    let tree = Tree::new(ConnectFour::default());
    let mut contenders = Vec::new();
    for spec in ["mtdf", "etc:cuts=off", "etc"] {
        contenders.push(strategies().contender(spec, &tree)?);
    }
    let results = Comparison::new(contenders, Request::new().depth(12)).run(|_| Ok(()))?;
    assert!(results.disagreements().is_empty());
    println!("{}", results.to_text());
    Ok(())
}
