//! The common flags, turned into the library's terms for one game.

use std::path::Path;
use std::time::SystemTime;

use once_cell::sync::OnceCell;
use serde_json::{Value, json};

use super::common::{Common, Weights};
use super::output::{Passed, complain, progress, remark, say};
use crate::book::{Book, ByFrequency, Case, Formats, Probe, Record};
use crate::error::bail;
use crate::fitness::WeightedMean;
use crate::player::Player;
use crate::search::{Contender, Depth, Limits, Registry, Request};
use crate::text::{printable, split_settings};
use crate::tree::{Fitness, Tree};
use crate::{Error, Result};

/// A result for programs, and for people.
pub(super) struct Answer {
    pub(super) json: Value,
    pub(super) text: String,
}

pub(super) fn seed_from_the_time() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |now| now.as_nanos() as u64)
}

pub(super) struct Context<'a, G: Formats> {
    pub(super) common: &'a Common,
    /// Where the game starts.
    pub(super) game: G,
    pub(super) registry: Registry<G>,
    /// The position of `--position` and `--moves`, with the tree's settings.
    pub(super) tree: Tree<G>,
    book: OnceCell<Option<Book<G>>>,
}

impl<'a, G: Formats> Context<'a, G> {
    pub(super) fn new(game: G, registry: Registry<G>, common: &'a Common) -> Result<Self> {
        let mut tree =
            Tree::new(game.clone()).with_retention(common.retain).with_budget(common.memory);
        if let Some(text) = &common.position {
            let record = read_position(&game, text).map_err(|error| error.within("--position"))?;
            tree = record.replay(&tree)?;
        }

        let mut context = Self { common, game, registry, tree, book: OnceCell::new() };
        if common.positions.is_none() {
            context.tree = context.with_moves(&context.tree)?;
        }
        Ok(context)
    }

    fn with_moves(&self, tree: &Tree<G>) -> Result<Tree<G>> {
        tree.play_line(self.common.moves.as_deref().unwrap_or_default())
            .map_err(|it| it.within("--moves"))
    }

    /// The request of the flags, under `default` limits if they give none.
    pub(super) fn request(&self, default: Limits) -> Request<G> {
        let Common { depth, nodes, time, table, threads, seed, .. } = *self.common;
        let given = Limits { depth: depth.map(Depth), nodes, time };
        let limits = if given == Limits::default() { default } else { given };
        let request = Request::new().within(limits);
        request.table(table).threads(threads.into()).seed(seed.unwrap_or(0))
    }

    /// The one `--strategy`; or else `default`, or expectimax in a game of chance.
    pub(super) fn strategy(&self, default: &'a str) -> Result<&'a str> {
        match &self.common.strategy[..] {
            [] => Ok(if self.game.has_chance() { "expectimax" } else { default }),
            [only] => Ok(only),
            _ => bail!("this command takes one --strategy: use compare or match for several"),
        }
    }

    /// A strategy on the flags' tree, with `--weights` and `order=frequency` applied.
    pub(super) fn contender(&self, spec: &str) -> Result<Contender<G>> {
        // The order by frequency needs a book, which the registry knows nothing of.
        let (name, keys) = spec.split_once(':').unwrap_or((spec, ""));
        let (frequency, keys): (Vec<_>, Vec<_>) =
            split_settings(keys).into_iter().partition(|it| it.trim() == "order=frequency");
        let mut contender =
            self.registry.contender(&format!("{name}:{}", keys.join(",")), &self.tree)?;

        let mut tree = contender.tree().clone();
        if let Some(Weights(weights)) = &self.common.weights {
            let is_named = keys.iter().any(|key| key.trim().starts_with("fitness"));
            if let Some(mean) = self.mean_to_weigh(&mut contender, is_named)? {
                let mean = mean.with_weights(weights).map_err(|error| error.within("--weights"))?;
                tree = tree.with_evaluator(mean);
            }
        }
        if !frequency.is_empty() {
            let book = self.book(true)?.unwrap_or_default();
            tree = tree.with_order(ByFrequency::new(&book, &tree)?);
            contender.origin.order = Some(format!("frequency, {:?}", contender.origin.order));
        }
        Ok(contender.recast(spec, tree))
    }

    /// The mean that `--weights` apply to. A fitness that is no mean stays if the user named it, and
    /// otherwise gives way to the game's criteria.
    fn mean_to_weigh(
        &self,
        contender: &mut Contender<G>,
        is_named: bool,
    ) -> Result<Option<WeightedMean<G>>> {
        if let Some(name) = &contender.origin.fitness {
            match self.game.fitness(name)? {
                Fitness::Mean(mean) => return Ok(Some(mean)),
                Fitness::Other(_) if is_named => return Ok(None),
                Fitness::Other(_) => contender.origin.fitness = None,
            }
        }
        Ok(Some(self.game.criteria()))
    }

    /// Every `--book` in one. With no flag, the built-in book if `builtin` says so.
    pub(super) fn book(&self, builtin: bool) -> Result<Option<Book<G>>> {
        if self.common.book.is_empty() {
            return Ok(builtin.then(|| self.game.builtin_book()));
        }
        self.book.get_or_try_init(|| self.load_books()).cloned()
    }

    fn load_books(&self) -> Result<Option<Book<G>>> {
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

    pub(super) fn probe(&self) -> Probe {
        let probe =
            Probe::new().seed(self.common.seed.unwrap_or(0)).victories(!self.common.book_variety);
        self.common.book_without.iter().fold(probe, |probe, &kind| probe.without(kind))
    }

    /// A player at the flags' position. It fails now if the strategy would refuse the game later.
    pub(super) fn player(
        &self,
        spec: &str,
        book: Option<Book<G>>,
        probe: Probe,
    ) -> Result<Player<G>> {
        let mut player = Player::new(&self.contender(spec)?);
        player.prepare(&Request::new().table(0)).map_err(|error| error.within(spec))?;
        Ok(if let Some(book) = book { player.with_book(book, probe) } else { player })
    }

    /// The lines of `--positions`, each followed by `--moves`.
    pub(super) fn cases(&self, path: &'a Path) -> Result<impl Iterator<Item = Result<Case<G>>>> {
        let mut cases = self.game.read_cases(path)?.peekable();
        if cases.peek().is_none() {
            return Err(Error::new("the file holds no positions").in_file(path));
        }
        Ok(cases.map(move |case| {
            let (line, mut case) = case?;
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
        like: &Tree<G>,
        mut answer: impl FnMut(&Tree<G>) -> Result<Answer>,
    ) -> Result<Passed> {
        let Some(path) = &self.common.positions else {
            let spinner = progress(None);
            let answer = answer(like)?;
            drop(spinner);
            self.tell(&answer)?;
            return Ok(true);
        };

        let spinner = progress(None);
        let mut passed = true;
        for case in self.cases(path)? {
            match case {
                Ok(case) => {
                    let Answer { json, text } = answer(&case.record.replay(like)?)?;
                    let name =
                        case.record.tag("id").map_or_else(|| case.record.position(), str::to_owned);
                    let text = format!("{}\n{}\n ", printable(&name), text.trim_end());
                    spinner.suspend(|| self.tell(&Answer { json, text }))?;
                }
                Err(error) => {
                    spinner.suspend(|| self.fail(&error, json!({})))?;
                    passed = false;
                }
            }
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

/// A whole EPD line will do for a FEN.
fn read_position<G: Formats>(game: &G, text: &str) -> Result<Record<G>> {
    let record = Record::at(game, text);
    if record.is_err()
        && game.write_position().is_some()
        && let Ok(case) = game.read_case(text)
    {
        return Ok(case.record);
    }
    record
}
