//! The work that is done on a game's own type.

use std::sync::Arc;

use super::book::{AnyBook, HiddenBook};
use super::codec::Codec;
use super::game::AnyGame;
use super::moves::AnyMove;
use super::twin::hide_contender;
use crate::Result;
use crate::book::{Book, ByFrequency, Formats};
use crate::lab::{Scope, Trace};
use crate::search::{Contender, Listing, Registry, Request, Solution, Solver};
use crate::tree::Tree;

/// A game with its strategies. Each `position` gives its allowance of memory too.
pub(in crate::cli) trait Backend {
    /// Where the game starts.
    fn start(&self) -> AnyGame;
    fn catalogue(&self) -> Catalogue;
    fn empty_book(&self) -> Box<dyn AnyBook>;
    fn builtin_book(&self) -> Box<dyn AnyBook>;
    fn count_lines(&self, position: &Tree<AnyGame>, depth: u32) -> Result<u64>;
    fn solver(&self) -> Solve<'_>;
    fn contender(&self, recipe: &Recipe, position: &Tree<AnyGame>) -> Result<Contender<AnyGame>>;

    /// [`Trace::of_tree`], under the fitness and order of `recipe`.
    fn trace_tree(
        &self,
        recipe: &Recipe,
        position: &Tree<AnyGame>,
        depth: u32,
        most: usize,
    ) -> Result<Trace>;

    /// [`Trace::of_search`], or the part of it in `scope`.
    fn trace_search(
        &self,
        recipe: &Recipe,
        position: &Tree<AnyGame>,
        request: &Request<AnyGame>,
        scope: &Scope,
        most: usize,
    ) -> Result<Vec<Trace>>;
}

/// A solver, which keeps its table from one position to the next.
type Solve<'a> =
    Box<dyn FnMut(&Tree<AnyGame>, &Request<AnyGame>) -> Result<Solution<AnyMove>> + 'a>;

/// What can be named for a game.
pub(in crate::cli) struct Catalogue {
    pub(in crate::cli) strategies: Vec<Listing>,
    pub(in crate::cli) presets: Vec<&'static str>,
    pub(in crate::cli) orders: Vec<&'static str>,
    pub(in crate::cli) criteria: Vec<String>,
}

/// What the flags say of a contender.
pub(in crate::cli) struct Recipe<'a> {
    /// Its spec, as it was typed.
    pub(in crate::cli) name: &'a str,
    /// The part of that which the registry reads.
    pub(in crate::cli) spec: String,
    pub(in crate::cli) weights: Option<&'a [(String, f64)]>,
    /// The book whose frequencies are to order its moves.
    pub(in crate::cli) frequencies: Option<Arc<dyn AnyBook>>,
}

/// Not inlined, so that a program reuses what the library compiled for the shipped games.
#[inline(never)]
pub(in crate::cli) fn backend<G: Formats>(start: G, registry: Registry<G>) -> Box<dyn Backend> {
    Box::new(Typed { start: Tree::new(start), registry, codec: Codec::new() })
}

struct Typed<G: Formats> {
    start: Tree<G>,
    registry: Registry<G>,
    codec: Codec<G>,
}

impl<G: Formats> Typed<G> {
    fn game(&self) -> &G {
        self.start.state()
    }

    /// A tree of a new family, with the allowance of `position`.
    fn settings_of(&self, position: &Tree<AnyGame>) -> Tree<G> {
        self.start.with_allowance(position.allowance())
    }

    fn reveal(&self, position: &Tree<AnyGame>) -> Result<Tree<G>> {
        self.codec.reveal_game(position).replay(&self.settings_of(position))
    }

    fn hide_book(&self, book: Book<G>) -> Box<dyn AnyBook> {
        Box::new(HiddenBook { book, start: self.start.clone(), codec: self.codec.clone() })
    }

    fn cook(&self, recipe: &Recipe, position: &Tree<AnyGame>) -> Result<Contender<G>> {
        let mut contender = self.registry.weighted_contender(
            &recipe.spec,
            &self.reveal(position)?,
            recipe.weights,
        )?;
        contender.origin.family = position.family();

        let mut tree = contender.tree().clone();
        if let Some(book) = &recipe.frequencies {
            tree = tree.with_order(ByFrequency::new(HiddenBook::reveal(&**book), &tree)?);
            contender.origin.order = Some(format!("frequency, {:?}", contender.origin.order));
        }
        Ok(contender.recast(recipe.name, tree))
    }
}

impl<G: Formats> Backend for Typed<G> {
    fn start(&self) -> AnyGame {
        self.codec.hide(self.game().clone())
    }

    fn catalogue(&self) -> Catalogue {
        let game = self.game();
        let mut orders: Vec<&str> = game.orders().iter().map(|&(name, _)| name).collect();
        if G::MOVE_CODES > 0 {
            orders.push("frequency");
        }
        let criteria = game.criteria().weights().map(|(name, _)| name.to_owned()).collect();
        Catalogue { strategies: self.registry.list(), presets: game.presets(), orders, criteria }
    }

    fn empty_book(&self) -> Box<dyn AnyBook> {
        self.hide_book(Book::new())
    }

    fn builtin_book(&self) -> Box<dyn AnyBook> {
        self.hide_book(self.game().builtin_book())
    }

    fn count_lines(&self, position: &Tree<AnyGame>, depth: u32) -> Result<u64> {
        Ok(self.reveal(position)?.walk().count_lines(depth))
    }

    fn solver(&self) -> Solve<'_> {
        let mut solver = Solver::new();
        let mut family = None;
        Box::new(move |position, request| {
            let like = family.get_or_insert_with(|| self.settings_of(position));
            let tree = self.codec.reveal_game(position).replay(like)?;
            let Solution { outcome, plies, best, nodes } =
                solver.solve(&tree, &self.codec.reveal_request(request))?;
            Ok(Solution { outcome, plies, best: best.map(|mv| self.codec.hide_move(mv)), nodes })
        })
    }

    fn contender(&self, recipe: &Recipe, position: &Tree<AnyGame>) -> Result<Contender<AnyGame>> {
        Ok(hide_contender(self.cook(recipe, position)?, position, self.codec.clone()))
    }

    fn trace_tree(
        &self,
        recipe: &Recipe,
        position: &Tree<AnyGame>,
        depth: u32,
        most: usize,
    ) -> Result<Trace> {
        Ok(Trace::of_tree(self.cook(recipe, position)?.tree(), depth, most))
    }

    fn trace_search(
        &self,
        recipe: &Recipe,
        position: &Tree<AnyGame>,
        request: &Request<AnyGame>,
        scope: &Scope,
        most: usize,
    ) -> Result<Vec<Trace>> {
        let request = self.codec.reveal_request(request);
        Trace::of_scope(&self.cook(recipe, position)?, &request, scope, most)
    }
}
