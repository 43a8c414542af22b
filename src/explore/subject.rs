//! A game that the page explores, with all that is known of it.

use super::question::{Reply, Rules, at};
use super::textbook::{self, Textbook};
use super::{keys, limits};
use crate::book::{Book, Formats, Probe, Record};
use crate::error::bail;
use crate::games::AnyGame;
use crate::lab::{Supplies, Workbench};
use crate::rules::{Game, Notation};
use crate::search::{Contender, Registry};
use crate::tablebase::{Builder, Tablebase};
use crate::tree::{Heuristics, Tree};
use crate::{Error, Result};

/// The game that an [`Explorer`](super::Explorer) opens with. Its owner is trusted, so it may have
/// come from a file, and so may its tablebase and strategies.
#[derive(Clone)]
pub struct Subject {
    pub(super) name: String,
    pub(super) tree: Tree<AnyGame>,
    registry: Registry<AnyGame>,
    pub(super) tablebase: Option<Tablebase<AnyGame>>,
    pub(super) specs: Vec<String>,
    pub(crate) weights: Option<Vec<(String, f64)>>,
    pub(crate) book: Option<(Book<AnyGame>, Probe)>,
}

impl Subject {
    /// The game of `tree`, which the page calls `name`, with the strategies that it may search by.
    /// The page opens at the tree's root.
    pub fn new(name: &str, tree: &Tree<AnyGame>, mut registry: Registry<AnyGame>) -> Self {
        if !registry.names().iter().any(|name| name == textbook::NAME) {
            registry = registry.with(textbook::NAME, textbook::SUMMARY, |_| Ok(Textbook));
        }
        let (name, tree) = (name.to_owned(), tree.clone());
        Self { name, tree, registry, tablebase: None, specs: Vec::new(), weights: None, book: None }
    }

    /// Colours moves by their values in `tablebase`, and lets the strategy `perfect` play by it.
    #[must_use]
    pub fn with_tablebase(self, tablebase: Tablebase<AnyGame>) -> Self {
        Self { tablebase: Some(tablebase), ..self }
    }

    /// Offers a strategy by its whole spec, which may have keys that the page could not set. The
    /// page opens with the first two that are offered.
    ///
    /// # Errors
    /// If the spec is wrong.
    pub fn with_strategy(mut self, spec: &str) -> Result<Self> {
        self.specs.push(spec.to_owned());
        self.trusted_contender(spec, &self.tree)?;
        Ok(self)
    }

    /// The same game from the position that `rules` names, with any tablebase that they ask for.
    pub(super) fn set_up(mut self, rules: &Rules) -> Reply<Self> {
        let start = self.tree.history().start();
        let record = match rules.position.trim() {
            "" => Record::new(self.usual_start(), Vec::new()),
            text => Record::at(start, text).map_err(at("position"))?,
        };
        check_length(record.moves.len()).map_err(at("position"))?;
        self.tree = record.replay(&self.tree).map_err(at("position"))?;
        if let Some(moves) = &rules.solve {
            let builder =
                Builder::new().memory(limits::TABLEBASE_BYTES).time(limits::TABLEBASE_TIME);
            let table = self.after(moves).and_then(|tree| builder.build(&tree));
            let advice = "The page's limits are fixed, but --tablebase takes a table of any size";
            let table = table.map_err(|error| Error::new(format!("{error}. {advice}")));
            self.tablebase = Some(table.map_err(at("solve"))?);
        }
        Ok(self)
    }

    /// The position of a page that names none.
    fn usual_start(&self) -> AnyGame {
        let start = self.tree.history().start();
        let usual = start.usual_start().filter(|_| start.write_position().is_some());
        usual.unwrap_or_else(|| start.clone())
    }

    /// The position that its tree starts from, unless that is the usual one.
    pub(super) fn position(&self) -> Option<String> {
        let written = self.tree.history().start().write_position();
        written.filter(|text| Some(text) != self.usual_start().write_position().as_ref())
    }

    /// A tree after `moves`, which shares nothing with any other.
    pub(super) fn after(&self, moves: &str) -> Result<Tree<AnyGame>> {
        let line = self.tree.state().read_line(moves)?;
        check_length(line.len())?;
        self.tree.with_budget(self.tree.budget()).follow(line)
    }

    pub(super) fn workbench(&self) -> Workbench<AnyGame> {
        Workbench::new(self.tree.history().start().clone(), self.registry.clone())
    }

    /// Its strategies, with `perfect` among them.
    pub(super) fn strategies(&self) -> Registry<AnyGame> {
        self.workbench().strategies(self.tablebase.clone())
    }

    /// The contender of a spec that came from the page.
    pub(super) fn contender(&self, spec: &str, tree: &Tree<AnyGame>) -> Result<Contender<AnyGame>> {
        if !self.specs.iter().any(|offered| offered == spec) {
            keys::check(spec, &self.strategies(), tree)?;
        }
        self.trusted_contender(spec, tree)
    }

    fn trusted_contender(&self, spec: &str, tree: &Tree<AnyGame>) -> Result<Contender<AnyGame>> {
        let book = || self.book.as_ref().map(|(book, _)| book.clone());
        // With a tablebase for its leaves, any other search would end at its first ply.
        let is_perfect = spec.split(':').next().is_some_and(|name| name.trim() == "perfect");
        let supplies = Supplies {
            weights: self.weights.as_deref(),
            book: &|| Ok(book().unwrap_or_else(|| tree.state().builtin_book())),
            tablebase: &|| Ok(self.tablebase.clone().filter(|_| is_perfect)),
        };
        self.workbench().supplied_contender(spec, tree, &supplies)
    }

    /// A depth that is quick to search and to draw, or else the whole of a tiny game.
    pub(super) fn usual_depth(tree: &Tree<AnyGame>) -> u8 {
        let is_typed = tree.state().downcast_ref::<crate::games::Graph>().is_some();
        let whole = tree.state().plies_left().filter(|&plies| is_typed || plies <= 5);
        whole.map_or(3, |plies| plies.clamp(1, u8::MAX.into()) as u8)
    }
}

pub(super) fn check_length(plies: usize) -> Result<()> {
    if plies > limits::PLIES {
        bail!("the page takes at most {} plies, and this has {plies}", limits::PLIES);
    }
    Ok(())
}
