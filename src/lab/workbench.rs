//! What a front end makes of a strategy's spec, and what it chooses when none is given.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::Truth;
use crate::book::{Book, ByFrequency, Formats};
use crate::error::bail;
use crate::rules::Game;
use crate::search::{Contender, Depth, Limits, Registry, Weights};
use crate::tablebase::{Builder, Perfect, Tablebase};
use crate::text::split_settings;
use crate::tree::Tree;
use crate::{Error, Result};

const PERFECT: &str = "perfect";
const PUZZLE_NODES: u64 = 2_000_000;

/// A [`Registry`] that also knows of books and tablebases, as the command line does. It adds the
/// strategy `perfect`, and the keys `tablebase=FILE` and `order=frequency`.
///
/// ```
/// use plytree::search::{Registry, Request};
/// use plytree::{Tree, games::TicTacToe, lab::Workbench, tablebase::Tablebase};
///
/// let tree = Tree::new(TicTacToe::default()).play_line("b2 a2")?;
/// let workbench = Workbench::new(TicTacToe::default(), Registry::new());
/// let perfect = workbench.contender("perfect", &tree, Some(&Tablebase::build(&tree)?))?;
/// assert_eq!(perfect.strategy().search(perfect.tree(), &Request::new())?.score.win_in(), Some(5));
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Workbench<G: Game> {
    game: G,
    registry: Registry<G>,
    tablebases: RefCell<HashMap<PathBuf, Tablebase<G>>>,
}

/// What every contender gets, unless its spec says otherwise. A file is read only if it is needed.
pub(crate) struct Supplies<'a, G: Game> {
    pub(crate) weights: Option<&'a Weights>,
    pub(crate) book: &'a dyn Fn() -> Result<Book<G>>,
    pub(crate) tablebase: &'a dyn Fn() -> Result<Option<Tablebase<G>>>,
}

impl<G: Formats> Workbench<G> {
    /// The strategies of `registry`, for the game that starts at `game`.
    pub fn new(game: G, registry: Registry<G>) -> Self {
        Self { game, registry, tablebases: RefCell::default() }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn registry(&self) -> &Registry<G> {
        &self.registry
    }

    /// The registry, with the strategy that plays from `table`, unless its name is taken.
    pub fn strategies(&self, table: Option<Tablebase<G>>) -> Registry<G> {
        let registry = self.registry.clone();
        if registry.names().iter().any(|name| name == PERFECT) {
            return registry;
        }
        registry.with(PERFECT, "the best move of a tablebase", move |_| {
            let advice =
                "it plays from a tablebase: give --tablebase FILE, or the key tablebase=FILE";
            table.as_ref().map(Perfect::new).ok_or_else(|| Error::new(advice))
        })
    }

    /// As [`Registry::contender`]. The contender takes its leaves from any `tablebase`, unless the
    /// spec names another. `order=frequency` counts the moves of the game's built-in book.
    ///
    /// # Errors
    /// If the spec is wrong, or names a file that cannot be read.
    pub fn contender(
        &self,
        spec: &str,
        tree: &Tree<G>,
        tablebase: Option<&Tablebase<G>>,
    ) -> Result<Contender<G>> {
        let supplies = Supplies {
            weights: None,
            book: &|| Ok(self.game.builtin_book()),
            tablebase: &|| Ok(tablebase.cloned()),
        };
        self.supplied_contender(spec, tree, &supplies)
    }

    pub(crate) fn supplied_contender(
        &self,
        spec: &str,
        tree: &Tree<G>,
        supplies: &Supplies<G>,
    ) -> Result<Contender<G>> {
        let (name, keys) = spec.split_once(':').unwrap_or((spec, ""));
        let (frequency, keys): (Vec<_>, Vec<_>) =
            split_settings(keys).into_iter().partition(|it| it.trim() == "order=frequency");
        let frequencies = if frequency.is_empty() { None } else { Some((supplies.book)()?) };
        let (tablebases, keys): (Vec<_>, Vec<_>) =
            keys.into_iter().partition(|it| tablebase_named_by(it).is_some());
        let tablebase = match tablebases[..] {
            [] => (supplies.tablebase)()?,
            [only] => tablebase_named_by(only).map(|path| self.tablebase(path)).transpose()?,
            _ => bail!("{name} has the key tablebase twice"),
        };

        let registry = self.strategies(tablebase.clone());
        let plain_spec = format!("{name}:{}", keys.join(","));
        let mut contender = registry.weighted_contender(&plain_spec, tree, supplies.weights)?;
        let mut tree = contender.tree().clone();
        let origin = &mut contender.origin;
        if let Some(book) = frequencies {
            tree = tree.with_order(ByFrequency::new(&book, &tree)?);
            origin.order = Some(format!("frequency, {:?}", origin.order));
        }
        if let Some(table) = tablebase {
            tree = tree.with_tablebase(&table);
            // A search that takes its leaves from this tablebase need not agree with one that does
            // not, so its fitness gets a name of its own.
            origin.fitness = Some(format!("table {}, {:?}", table.address(), origin.fitness));
        }
        Ok(contender.recast(spec, tree))
    }

    /// The tablebase in a file, which is read only once.
    pub(crate) fn tablebase(&self, path: &Path) -> Result<Tablebase<G>> {
        let mut tablebases = self.tablebases.borrow_mut();
        if !tablebases.contains_key(path) {
            tablebases.insert(path.to_owned(), Tablebase::load(path, &self.game)?);
        }
        Ok(tablebases[path].clone())
    }

    /// As [`Truth::by_solving`], with the registry's `solver`.
    pub fn truth_by_solving(&self, table_bytes: usize, builder: Builder) -> Truth<G> {
        let registry = self.registry.clone();
        let make_solver = Box::new(move |tree: &_| registry.contender("solver", tree));
        Truth::by_solver(make_solver, table_bytes, builder)
    }

    /// `preferred`, unless the game has dice or seats, and so needs another strategy. A puzzle that
    /// knows how far it is from a solution is searched for the shortest.
    pub fn usual_strategy<'a>(&self, preferred: &'a str) -> &'a str {
        let game = &self.game;
        if game.has_sides() {
            return if game.has_chance() { "expectimax" } else { preferred };
        }
        match game.plies_to_solve() {
            _ if !game.is_puzzle_without_dice() => "maxn",
            Some(0) => "nrpa",
            _ => "idastar",
        }
    }

    /// The strategies to compare, if none is named.
    pub fn usual_rivals(&self) -> &'static [&'static str] {
        match self.usual_strategy("minimax") {
            "minimax" => &["minimax", "alphabeta", "pvs", "mtdf", "sss", "dual"],
            "expectimax" => &["expectimax:star1=off", "expectimax"],
            "idastar" => &["idastar", "astar"],
            "nrpa" => &["nmcs", "nrpa"],
            _ if self.game.players().count() == 1 => &["maxn", "mcts"],
            _ => &["maxn", "paranoid", "brs"],
        }
    }

    /// The limits of a comparison, if none is given. A puzzle's searches are to reach its end,
    /// however deep that is.
    pub fn usual_comparison_limits(&self) -> Limits {
        if self.game.is_puzzle_without_dice() {
            Limits { nodes: Some(PUZZLE_NODES), ..Limits::default() }
        } else {
            Limits { depth: Some(Depth(4)), ..Limits::default() }
        }
    }
}

fn tablebase_named_by(setting: &str) -> Option<&Path> {
    let (key, value) = setting.split_once('=')?;
    (key.trim() == "tablebase").then(|| Path::new(value.trim()))
}
