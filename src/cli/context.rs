//! The common flags, turned into the library's terms for one game.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::Path;
use std::time::SystemTime;

use once_cell::sync::OnceCell;
use serde_json::{Value, json};

use super::common::{Common, Weights};
use super::destination::is_sgf;
use super::idle_flags;
use super::output::{Passed, complain, remark, say};
use super::progress::Progress;
use crate::book::{Book, Case, Formats, Probe, Record};
use crate::error::bail;
use crate::games::AnyGame;
use crate::lab::{Supplies, Workbench};
use crate::player::Player;
use crate::rules::Notation;
use crate::search::{Contender, Depth, Limits, Registry, Request};
use crate::tablebase::Tablebase;
use crate::text::{file, printable};
use crate::tree::Tree;
use crate::{Error, Result};

/// A result for programs, and for people.
pub(super) struct Answer {
    pub(super) json: Value,
    pub(super) text: String,
}

pub(super) fn seed_from_the_time() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |now| now.as_nanos() as u64)
}

pub(super) struct Context<'a> {
    pub(super) common: &'a Common,
    /// The game, as `--game` would name it.
    pub(super) game_spec: String,
    /// Where the game starts.
    pub(super) game: AnyGame,
    pub(super) workbench: Workbench<AnyGame>,
    /// The position of `--position` and `--moves`, with the tree's settings.
    pub(super) tree: Tree<AnyGame>,
    book: OnceCell<Option<Book<AnyGame>>>,
    /// The warnings already given. A sweep or a tuning makes one strategy many times, and should
    /// warn only once.
    warnings: RefCell<HashSet<String>>,
}

impl<'a> Context<'a> {
    /// If `oracle` names a tablebase, the default position is that tablebase's root.
    pub(super) fn new(
        game_spec: &str,
        game: AnyGame,
        registry: Registry<AnyGame>,
        common: &'a Common,
        oracle: Option<&Path>,
    ) -> Result<Self> {
        let tree = Tree::new(game.clone()).with_allowance(common.allowance());
        let mut context = Self {
            common,
            game_spec: game_spec.to_owned(),
            workbench: Workbench::new(game.clone(), registry),
            game,
            tree,
            book: OnceCell::new(),
            warnings: RefCell::default(),
        };

        let table = oracle.map(|path| context.workbench.tablebase(path)).transpose()?;
        if let Some(text) = &common.position {
            let record =
                read_position(&context.game, text).map_err(|it| it.within("--position"))?;
            context.tree = record.replay(&context.tree)?;
        } else if let Some(mut root) = table.map(|table| table.root().clone()) {
            if common.moves.is_some() {
                root.moves.clear();
            }
            context.tree = root.replay(&context.tree)?;
        }
        if common.positions.is_none() {
            context.tree = context.with_moves(&context.tree)?;
        }
        Ok(context)
    }

    fn with_moves(&self, tree: &Tree<AnyGame>) -> Result<Tree<AnyGame>> {
        tree.play_line(self.common.moves.as_deref().unwrap_or_default())
            .map_err(|it| it.within("--moves"))
    }

    /// The request that the flags describe. If they give no limits, `default` applies.
    pub(super) fn request(&self, default: Limits) -> Request<AnyGame> {
        let Common { depth, nodes, time, simulations, table, threads, seed, .. } = *self.common;
        let given = Limits { depth: depth.map(Depth), nodes, time, simulations };
        let limits = if given == Limits::default() { default } else { given };
        let request = Request::new().within(limits);
        request.table(table).threads(threads.into()).seed(seed.unwrap_or(0))
    }

    /// The one `--strategy`; or else `default`, unless that cannot search this kind of game.
    pub(super) fn strategy(&self, default: &'a str) -> Result<&'a str> {
        match &self.common.strategy[..] {
            [] => Ok(self.workbench.usual_strategy(default)),
            [only] => Ok(only),
            _ => bail!("this command takes one --strategy: use compare or match for several"),
        }
    }

    /// A strategy on the flags' tree. It warns of flags that the strategy has no use for.
    pub(super) fn contender(&self, spec: &str) -> Result<Contender<AnyGame>> {
        let contender = self.quiet_contender(spec)?;
        for warning in idle_flags::warnings(self.common, &contender) {
            if self.warnings.borrow_mut().insert(warning.clone()) {
                remark(warning);
            }
        }
        Ok(contender)
    }

    /// A strategy on the flags' tree, with `--weights`, `order=frequency` and any tablebase
    /// applied.
    pub(super) fn quiet_contender(&self, spec: &str) -> Result<Contender<AnyGame>> {
        let supplies = Supplies {
            weights: self.common.weights.as_ref().map(|Weights(weights)| &weights[..]),
            book: &|| self.some_book(),
            tablebase: &|| self.common_tablebase(),
        };
        self.workbench.supplied_contender(spec, &self.tree, &supplies)
    }

    /// The tablebase of `--tablebase`.
    pub(super) fn common_tablebase(&self) -> Result<Option<Tablebase<AnyGame>>> {
        self.common.tablebase().map(|path| self.workbench.tablebase(path)).transpose()
    }

    /// Every `--book` merged into one. With no such flag, the built-in book if `builtin` is true.
    pub(super) fn book(&self, builtin: bool) -> Result<Option<Book<AnyGame>>> {
        if self.common.book.is_empty() {
            return Ok(builtin.then(|| self.game.builtin_book()));
        }
        self.book.get_or_try_init(|| self.load_books()).cloned()
    }

    /// The flags' book, or else the built-in one. After `--book none` it is empty.
    pub(super) fn some_book(&self) -> Result<Book<AnyGame>> {
        Ok(self.book(true)?.unwrap_or_default())
    }

    fn load_books(&self) -> Result<Option<Book<AnyGame>>> {
        let paths = &self.common.book;
        let is = |path: &Path, word| path == Path::new(word);
        if paths.iter().all(|path| is(path, "none")) {
            return Ok(None);
        }

        let wants_builtin = paths.iter().any(|path| is(path, "builtin"));
        let mut book = if wants_builtin { self.game.builtin_book() } else { Book::new() };
        for path in paths.iter().filter(|path| !is(path, "builtin") && !is(path, "none")) {
            for warning in self.game.read_book(path, &mut book)? {
                remark(format!("warning: {warning}"));
            }
        }
        Ok(Some(book))
    }

    /// The flags that change how a strategy plays, and that its name does not show.
    pub(super) fn notes(&self) -> Result<Vec<(&'static str, String)>> {
        let weights = self.common.weights.as_ref().map(|it| ("weights", json!(it.0).to_string()));
        let book = self.book(false)?.map(|it| ("book", format!("{} games", it.games())));
        let tablebase = self.common_tablebase()?;
        let tablebase = tablebase.map(|it| ("tablebase", format!("{} positions", it.positions())));
        Ok(weights.into_iter().chain(book).chain(tablebase).collect())
    }

    pub(super) fn probe(&self) -> Probe {
        let probe =
            Probe::new().seed(self.common.seed.unwrap_or(0)).victories(!self.common.book_variety);
        self.common.book_without.iter().fold(probe, |probe, &kind| probe.without(kind))
    }

    /// A player at the flags' position. It fails now if the strategy would refuse the game later.
    pub(super) fn player(
        &self,
        spec: &str,
        book: Option<Book<AnyGame>>,
        probe: Probe,
    ) -> Result<Player<AnyGame>> {
        let mut player = Player::new(&self.contender(spec)?);
        player.prepare(&Request::new().table(0)).map_err(|error| error.within(spec))?;
        Ok(if let Some(book) = book { player.with_book(book, probe) } else { player })
    }

    /// The lines of `--positions`, each followed by `--moves`.
    pub(super) fn cases(
        &'a self,
        path: &'a Path,
    ) -> Result<impl Iterator<Item = Result<Case<AnyGame>>>> {
        let mut cases = self.game.read_cases(path)?.peekable();
        if cases.peek().is_none() {
            return Err(Error::new("the file holds no positions").in_file(path));
        }
        // Warn of an ambiguous line only until some line has a score. After that, the file's form
        // is known.
        let mut is_form_known = false;
        Ok(cases.map(move |case| {
            let (line, mut case) = case?;
            if let Some(doubt) = case.record.remark.take().filter(|_| !is_form_known) {
                remark(format!("warning: {}", Error::new(doubt).at_line(line).in_file(path)));
            }
            is_form_known |= case.win_in.is_some();
            if self.common.moves.is_some() {
                let tree = case.record.replay(&self.tree).and_then(|tree| self.with_moves(&tree));
                let tree = tree.map_err(|error| error.at_line(line).in_file(path))?;
                case = Record::of(&tree).into();
            }
            Ok(case)
        }))
    }

    /// Answers for the flags' position, or for each line of `--positions` in turn. Each gets a tree
    /// with the settings of `like`.
    pub(super) fn each_position(
        &self,
        like: &Tree<AnyGame>,
        mut answer: impl FnMut(&Tree<AnyGame>) -> Result<Answer>,
    ) -> Result<Passed> {
        let Some(path) = &self.common.positions else {
            let spinner = Progress::spinner();
            let answer = answer(like)?;
            drop(spinner);
            self.tell(&answer)?;
            return Ok(true);
        };

        let mut progress = count_positions(path).map_or_else(Progress::spinner, Progress::new);
        let mut passed = true;
        for case in self.cases(path)? {
            match case {
                Ok(case) => {
                    // Use a new family of trees, so that the search finds nothing that an earlier
                    // position left.
                    let tree = case.record.replay(&like.with_budget(like.budget()))?;
                    let Answer { json, text } = answer(&tree)?;
                    let name =
                        case.record.tag("id").map_or_else(|| case.record.position(), str::to_owned);
                    let text = format!("{}\n{}\n ", printable(&name), text.trim_end());
                    progress.aside(|| self.tell(&Answer { json, text }))?;
                }
                Err(error) => {
                    progress.aside(|| self.fail(&error, json!({})))?;
                    passed = false;
                }
            }
            progress.step();
        }
        Ok(passed)
    }

    pub(super) fn tell(&self, answer: &Answer) -> Result<()> {
        if self.common.json { say(&answer.json) } else { say(&answer.text) }
    }

    /// Reports one bad item among many. In JSON it has its own line, with the keys of `json`.
    pub(super) fn fail(&self, error: &Error, mut json: Value) -> Result<()> {
        complain(error);
        json["error"] = error.message().into();
        json["line"] = error.line().into();
        if self.common.json {
            say(json)?;
        }
        Ok(())
    }
}

/// Counts the lines of a file that are not empty or comments. A pipe gives `None`, since it cannot
/// be read twice.
fn count_positions(path: &Path) -> Option<u64> {
    let lines = file::lines(path.is_file().then_some(path)?).ok()?.map_while(Result::ok);
    let is_position = |text: &str| !text.is_empty() && !text.starts_with('#');
    Some(lines.filter(|(_, text)| is_position(text.trim())).count() as u64)
}

/// Reads a position, a whole line of EPD, or a game in SGF. A stray word after a position is an
/// error, even though it could be an EPD opcode.
fn read_position(game: &AnyGame, text: &str) -> Result<Record<AnyGame>> {
    let record = Record::at(game, text);
    if record.is_ok() {
        return record;
    }
    if is_sgf(text) {
        return game.read_case(text).map(|case| case.record);
    }
    let is_whole = |case: &Case<AnyGame>| {
        let has_task = case.is_solved_by(None, None).is_some();
        text.contains(';') || has_task || case.record.tags.iter().all(|(name, _)| name == "id")
    };
    match game.read_case(text) {
        Ok(case) if game.write_position().is_some() && is_whole(&case) => Ok(case.record),
        _ => record,
    }
}
