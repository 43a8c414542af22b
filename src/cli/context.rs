//! The common flags, turned into the library's terms for one game.

use std::path::Path;
use std::time::SystemTime;

use once_cell::sync::OnceCell;
use serde_json::{Value, json};

use super::common::Common;
use super::output::{Passed, complain, progress, remark, say};
use crate::book::{Book, ByFrequency, Case, Formats, Probe, Record};
use crate::error::bail;
use crate::player::Player;
use crate::search::{Contender, Depth, Limits, Registry, Request};
use crate::text::printable;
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
            // A whole EPD line will do for a FEN.
            let record = Record::at(&game, text).or_else(|error| match game.write_position() {
                Some(_) => game.read_case(text).map(|case| case.record).map_err(|_| error),
                None => Err(error),
            });
            tree = record.map_err(|error| error.within("--position"))?.replay(&tree)?;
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
        let limits = Some(Limits { depth: depth.map(Depth), nodes, time })
            .filter(|it| *it != Limits::default());
        let request = Request::new().within(limits.unwrap_or(default));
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
            keys.split(',').partition(|it| it.trim() == "order=frequency");
        let mut contender =
            self.registry.contender(&format!("{name}:{}", keys.join(",")), &self.tree)?;
        let mut tree = contender.tree().clone();
        if let Some(weights) = &self.common.weights {
            let is_named = keys.iter().any(|key| key.trim().starts_with("fitness"));
            let mean = match contender
                .origin
                .fitness
                .as_ref()
                .map(|it| self.game.fitness(it))
                .transpose()?
            {
                Some(Fitness::Mean(mean)) => Some(mean),
                Some(Fitness::Other(_)) if is_named => None,
                _ => (contender.origin.fitness = None, Some(self.game.criteria())).1,
            };
            if let Some(mean) = mean {
                tree = tree.with_evaluator(
                    mean.with_weights(&weights.0).map_err(|it| it.within("--weights"))?,
                );
            }
        }
        if !frequency.is_empty() {
            tree = tree.with_order(ByFrequency::new(&self.book(true)?.unwrap_or_default(), &tree)?);
            contender.origin.order = Some(format!("frequency, {:?}", contender.origin.order));
        }
        Ok(contender.recast(spec, tree))
    }

    /// Every `--book` in one. With no flag, the built-in book if `builtin` says so.
    pub(super) fn book(&self, builtin: bool) -> Result<Option<Book<G>>> {
        let paths = &self.common.book;
        if paths.is_empty() {
            return Ok(builtin.then(|| self.game.builtin_book()));
        }
        let is = |path: &Path, word| path == Path::new(word);
        let load = || {
            let wanted = paths.iter().any(|path| is(path, "builtin"));
            let mut book = if wanted { self.game.builtin_book() } else { Book::new() };
            for path in paths.iter().filter(|path| !is(path, "builtin") && !is(path, "none")) {
                self.game
                    .read_book(path, &mut book)?
                    .iter()
                    .for_each(|it| remark(format!("warning: {it}")));
            }
            Ok::<_, Error>(paths.iter().any(|path| !is(path, "none")).then_some(book))
        };
        self.book.get_or_try_init(load).cloned()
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
        cases.peek().ok_or_else(|| Error::new("the file holds no positions").in_file(path))?;
        Ok(cases.map(move |case| {
            let (line, mut case) = case?;
            if self.common.moves.is_some() {
                let tree = case.record.replay(&self.tree).and_then(|tree| self.with_moves(&tree));
                case = Record::of(&tree.map_err(|error| error.at_line(line).in_file(path))?).into();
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
            let answer = (progress(None), answer(like)?).1;
            return self.tell(&answer).map(|()| true);
        };
        let (mut passed, spinner) = (true, progress(None));
        for case in self.cases(path)? {
            match case {
                Ok(case) => {
                    let Answer { json, text } = answer(&case.record.replay(like)?)?;
                    let name =
                        case.record.tag("id").map_or_else(|| case.record.position(), str::to_owned);
                    let text = format!("{}\n{}\n ", printable(&name), text.trim_end());
                    spinner.suspend(|| self.tell(&Answer { json, text }))?;
                }
                Err(error) => passed &= spinner.suspend(|| self.fail(&error, json!({})))?,
            }
        }
        Ok(passed)
    }

    pub(super) fn tell(&self, answer: &Answer) -> Result<()> {
        if self.common.json { say(&answer.json) } else { say(&answer.text) }
    }

    /// Reports one bad item among many. In JSON it has its own line, with the keys of `json`.
    pub(super) fn fail(&self, error: &Error, mut json: Value) -> Result<Passed> {
        complain(error);
        (json["error"], json["line"]) = (error.message().into(), error.line().into());
        if self.common.json { say(json).map(|()| false) } else { Ok(false) }
    }
}
