//! From a question to its answer.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use web_time::Instant;

use super::description::{Description, Greeting};
use super::question::{Question, Reply, Rules, SearchOrder, Setup, at, json, refusal_json};
use super::recent::Recent;
use super::study::Study;
use super::subject::Subject;
use super::watch::{Prepared, Watch};
use super::{limits, textbook};
use crate::error::bail;
use crate::games::{AnyGame, Catalogue, Graph};
use crate::player::Background;
use crate::search::{Control, Registry, Request};
use crate::tree::Tree;
use crate::{Error, Result};

/// The time between news of a search that is not in the background.
const NEWS_PERIOD: Duration = Duration::from_millis(100);

type Guard = Arc<dyn Fn(&mut (dyn FnMut() + Send)) -> Result<()> + Send + Sync>;

/// Answers the questions of the page.
///
/// ```
/// use plytree::explore::{Explorer, Subject};
/// use plytree::games::{AnyGame, Catalogue, Kalah};
/// use plytree::{Tree, search::Registry};
///
/// let tree = Tree::new(AnyGame::new(Kalah::new(4, 3)?));
/// let home = Subject::new("small-kalah", &tree, Registry::new());
/// let mut explorer = Explorer::new(&Catalogue::new()).with_home(home);
/// assert!(explorer.answer(r#""hello""#).contains("small-kalah"));
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct Explorer {
    games: Catalogue,
    home: Option<Subject>,
    request: Request<AnyGame>,
    guard: Guard,
    subjects: Recent<Rules, Subject>,
    studies: Recent<Setup, Study>,
    searches: Recent<u64, Running>,
    searches_started: u64,
}

struct Running {
    watch: Arc<Watch>,
    /// `None` once its report has gone to the watch.
    search: Option<Background<AnyGame>>,
}

impl Explorer {
    /// An explorer of `games`, and of trees that are typed in. The page may give settings only to
    /// the shipped games, since another game's might name a file.
    pub fn new(games: &Catalogue) -> Self {
        Self {
            games: games.without_file_settings(),
            home: None,
            request: Request::new(),
            guard: Arc::new(|search| {
                search();
                Ok(())
            }),
            subjects: Recent::default(),
            studies: Recent::default(),
            searches: Recent::default(),
            searches_started: 0,
        }
    }

    /// Opens the page with this game. Other games get its tree's retention and budgets.
    #[must_use]
    pub fn with_home(self, home: Subject) -> Self {
        Self { home: Some(home), ..self }
    }

    /// Gives every search the table, threads and control of `request`. The page opens with its
    /// limits and seed.
    #[must_use]
    pub fn with_request(self, request: Request<AnyGame>) -> Self {
        Self { request, ..self }
    }

    /// Has `guard` call each search, on that search's thread. It is for rules that can be asked only
    /// under a lock, as Python's are. The page shows any error of the guard's.
    #[must_use]
    pub fn with_guard(
        self,
        guard: impl Fn(&mut (dyn FnMut() + Send)) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self { guard: Arc::new(guard), ..self }
    }

    /// The answer to a question, or else a refusal. A search goes on in the background, and later
    /// questions ask for news of it.
    pub fn answer(&mut self, question: &str) -> String {
        let reply = read(question).and_then(|question| self.reply(question));
        reply.unwrap_or_else(|refusal| refusal_json(&refusal))
    }

    /// A refusal of a question, for a cause that the explorer did not see.
    pub fn refusal(error: Error) -> String {
        refusal_json(&at("")(error))
    }

    /// Runs the search that `question` asks for on this thread, and calls `tell` with each news of
    /// it. It is for where no thread can start.
    pub fn search_here(&mut self, question: &str, tell: fn(&str)) {
        if let Err(refusal) = self.try_search_here(question, tell) {
            tell(&refusal_json(&refusal));
        }
    }

    fn try_search_here(&mut self, question: &str, tell: fn(&str)) -> Reply<()> {
        let Question::Search(order) = read(question)? else {
            return Err(at("")(Error::new("that is not a search")));
        };
        let Prepared { mut strategy, request, watch } = self.prepare(&order)?;
        let (listener, last_told) = (watch.clone(), Mutex::new(Instant::now()));
        let timer = request.control.clone();
        let control = Control::polling(move || {
            let mut last_told = last_told.lock().unwrap_or_else(PoisonError::into_inner);
            if last_told.elapsed() >= NEWS_PERIOD
                && let Ok(news) = listener.news()
            {
                tell(&json(&news));
                *last_told = Instant::now();
            }
            timer.is_cancelled()
        });
        watch.end(strategy.search(&watch.tree, &request.control(control)));
        loop {
            let news = watch.news()?;
            tell(&json(&news));
            if news.is_over {
                return Ok(());
            }
        }
    }

    fn reply(&mut self, question: Question) -> Reply<String> {
        Ok(match question {
            Question::Hello => json(&Greeting::new(self.home.as_ref(), &self.games, &self.request)),
            Question::Describe(setup) => {
                let subject = self.subject(&setup.rules)?;
                let tree = subject.after(&setup.moves).map_err(at("moves"))?;
                json(&Description::new(subject, &tree))
            }
            Question::Open { setup, lines } => {
                json(&self.study(setup)?.open(&lines).map_err(at(""))?)
            }
            Question::Inspect { setup, line, seed } => {
                json(&self.study(setup)?.inspect(&line, seed).map_err(at(""))?)
            }
            Question::Search(order) => json(&self.start(&order)?),
            Question::Poll(number) => self.poll(number, false)?,
            Question::Stop(number) => self.poll(number, true)?,
        })
    }

    fn subject(&mut self, rules: &Rules) -> Reply<&Subject> {
        let subject = match self.subjects.take(rules) {
            Some(subject) => subject,
            None => self.game(rules)?.set_up(rules)?,
        };
        Ok(self.subjects.put(rules.clone(), subject))
    }

    fn game(&self, rules: &Rules) -> Reply<Subject> {
        let (game, registry) = match (&rules.graph, &self.home) {
            (Some(text), _) => (typed_game(text).map_err(at("graph"))?, Registry::new()),
            (None, Some(home)) if home.name == rules.game => return Ok(home.clone()),
            (None, _) => self.games.start(&rules.game).map_err(at("game"))?,
        };
        let allowance = self.home.as_ref().map(|home| home.tree.allowance()).unwrap_or_default();
        Ok(Subject::new(&rules.game, &Tree::new(game).with_allowance(allowance), registry))
    }

    fn study(&mut self, setup: Setup) -> Reply<&mut Study> {
        if let Some(study) = self.studies.take(&setup) {
            return Ok(self.studies.put(setup, study));
        }
        let subject = self.subject(&setup.rules)?;
        let tree = subject.after(&setup.moves).map_err(at("moves"))?;
        let spec = setup.strategy.as_deref().unwrap_or(textbook::NAME);
        let contender = subject.contender(spec, &tree).map_err(at("strategy"))?;
        let study = Study::new(contender.tree(), subject.tablebase.clone());
        Ok(self.studies.put(setup, study))
    }

    fn prepare(&mut self, order: &SearchOrder) -> Reply<Prepared> {
        let base = self.request.clone();
        Prepared::new(self.subject(&order.setup.rules)?, order, &base)
    }

    /// Starts a search in the background, and gives its number.
    fn start(&mut self, order: &SearchOrder) -> Reply<u64> {
        let Prepared { mut strategy, request, watch } = self.prepare(order)?;
        let (guard, tree) = (self.guard.clone(), watch.tree.clone());
        let search = Background::run(&request, move |request| {
            let mut report = Err(Error::new("the search was never started"));
            guard(&mut || report = strategy.search(&tree, request))?;
            report
        });
        let search = Some(search.map_err(at(""))?);
        self.searches_started += 1;
        self.searches.put(self.searches_started, Running { watch, search });
        Ok(self.searches_started)
    }

    fn poll(&mut self, number: u64, stops: bool) -> Reply<String> {
        let forgotten = || at("")(Error::new("newer searches have taken the place of this one"));
        let Running { watch, mut search } = self.searches.take(&number).ok_or_else(forgotten)?;
        if let Some(search) = search.as_ref().filter(|_| stops) {
            search.stop();
        }
        if let Some(finished) = search.take_if(|search| search.is_finished()) {
            watch.end(finished.wait());
        }
        let news = watch.news()?;
        if !news.is_over {
            self.searches.put(number, Running { watch, search });
        }
        Ok(json(&news))
    }
}

fn read(question: &str) -> Reply<Question> {
    let read = || {
        if question.len() > limits::QUESTION_BYTES {
            bail!("a question has at most {} bytes", limits::QUESTION_BYTES);
        }
        serde_json::from_str(question).map_err(|error| Error::new(error).within("a bad question"))
    };
    read().map_err(at(""))
}

fn typed_game(text: &str) -> Result<AnyGame> {
    if text.len() > limits::GRAPH_BYTES {
        let most = limits::GRAPH_BYTES >> 10;
        bail!("a typed tree has at most {most} KiB: explore a larger one by --game file:PATH");
    }
    text.parse::<Graph>().map(AnyGame::new)
}
