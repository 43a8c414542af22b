//! A step that drives the root's windows: NegaC* (Coplan 1982; Weill 1991).
//!
//! A null window only says whether the score is above some value. Asking about the middle of what
//! is still possible finds the score by bisection, and fail-soft answers shorten that further.

use plytree::lab::Comparison;
use plytree::search::toolkit::{Search, Step};
use plytree::search::{Depth, Exact, Line, Registry, Request};
use plytree::{Game, Result, Score, Tree, Window, games::Kalah};

#[derive(Clone)]
struct NegaC;

impl<G: Game> Step<G> for NegaC {
    fn drive(&self, search: &Search<G>, depth: Depth, _guess: Score) -> Option<Line<G::Move>> {
        let (mut lower, mut upper) = (-Score::INFINITY, Score::INFINITY);
        while lower < upper && !search.run().stopped() {
            let middle = lower.midpoint(upper);
            let score = search.pass(depth, Window::above(middle));
            if score > middle {
                lower = score;
            } else {
                upper = score;
            }
        }
        search.take_line(depth)
    }

    fn is_exact(&self) -> bool {
        true
    }
}

pub(crate) fn strategies<G: Game>() -> Registry<G> {
    Registry::new().with("negac", "NegaC*: null windows by bisection", |spec| {
        let is_on = spec.switch("bisect", true)?;
        Exact::alphabeta().with(is_on.then_some(NegaC)).configured(spec)
    })
}

fn main() -> Result<()> {
    let tree = Tree::new(Kalah::default());
    let mut contenders = Vec::new();
    for spec in ["alphabeta", "negac:bisect=off", "negac", "mtdf"] {
        contenders.push(strategies().contender(spec, &tree)?);
    }
    let results = Comparison::new(contenders, Request::new().depth(12)).run(|_| Ok(()))?;
    assert!(results.disagreements().is_empty());
    println!("{}", results.to_text());
    Ok(())
}
