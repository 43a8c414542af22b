//! A step on entering a node: ProbCut (Buro 1995).
//!
//! A shallow search predicts a deep one. So where a shallow search beats beta by a margin, the deep
//! one would probably reach beta too, and is left out. The same holds below alpha.

use plytree::lab::Comparison;
use plytree::search::toolkit::{Cut, Frame, Search, Step};
use plytree::search::{Depth, Exact, Registry, Request};
use plytree::{Game, Result, Tree, Window, games::Othello};

const CUTS: &str = "cuts by ProbCut";

#[derive(Clone)]
struct ProbCut {
    /// How much shallower the predicting search is.
    plies: u8,
    /// How far it may be wrong, in hundredths of a unit.
    margin: i32,
}

impl<G: Game> Step<G> for ProbCut {
    fn start(&self, search: &Search<G>) {
        search.run().declare(CUTS);
    }

    fn enter(&self, search: &Search<G>, frame: &mut Frame<G>) -> Option<Cut> {
        let Window { alpha, beta } = frame.window();
        let shallow = frame.depth() - self.plies;
        if shallow == Depth::ZERO || alpha.is_proven() || beta.is_proven() {
            return None;
        }
        let margin = search.scale().points(self.margin);

        let high = beta.offset(margin);
        if search.probe(frame.node(), shallow, Window::at_least(high)) >= high {
            search.run().count(CUTS, 1);
            return Some(Cut::guess(beta));
        }
        let low = alpha.offset(-margin);
        if search.probe(frame.node(), shallow, Window::above(low)) <= low {
            search.run().count(CUTS, 1);
            return Some(Cut::guess(alpha));
        }
        None
    }
}

pub(crate) fn strategies<G: Game>() -> Registry<G> {
    Registry::new().with("probcut", "PVS with ProbCut", |spec| {
        let step = ProbCut {
            plies: spec.number("plies", 4, 1..=16)?,
            margin: spec.number("margin", 300, 0..=10_000)?,
        };
        let is_on = spec.switch("cuts", true)?;
        Exact::pvs().with(is_on.then_some(step)).configured(spec)
    })
}

fn main() -> Result<()> {
    let tree = Tree::new(Othello::default());
    let mut contenders = Vec::new();
    for spec in ["pvs", "probcut:cuts=off", "probcut", "probcut:margin=100"] {
        contenders.push(strategies().contender(spec, &tree)?);
    }
    let results = Comparison::new(contenders, Request::new().depth(10)).run(|_| Ok(()))?;
    println!("{}", results.to_text());
    Ok(())
}
