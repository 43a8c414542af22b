//! One search that the page is watching, and the news of it.

use std::sync::{Arc, Mutex, PoisonError};

use serde::Serialize;
use web_time::Instant;

use super::narration::{Instalment, Method, Narrator};
use super::question::{Fields, Refusal, Reply, SearchOrder, at};
use super::subject::Subject;
use super::{conventions, keys, limits};
use crate::fitness::Score;
use crate::games::{AnyGame, AnyMove};
use crate::rules::{Game, Notation};
use crate::search::{
    Control, Depth, Limits, Line, Report, Request, RootMove, Skill, Stop, Strategy,
};
use crate::text::units::{read_count, read_time, show_many, show_payoffs};
use crate::tree::Tree;
use crate::{Error, Result, Spec};

const USUAL_SIMULATIONS: u64 = 200;
/// For a search that a depth would not suit: of a puzzle, or for a proof.
const USUAL_NODES: u64 = 100_000;
/// The most interim reports that wait for the page.
const MOST_REPORTS: usize = 64;

/// A search that is ready to start.
pub(super) struct Prepared {
    pub(super) strategy: Box<dyn Strategy<AnyGame>>,
    pub(super) request: Request<AnyGame>,
    pub(super) watch: Arc<Watch>,
}

pub(super) struct Watch {
    pub(super) tree: Tree<AnyGame>,
    method: Method,
    narrator: Arc<Narrator>,
    reports: Mutex<Vec<Report<AnyMove>>>,
    /// Set once the search has ended.
    result: Mutex<Option<Reply<()>>>,
}

#[derive(Serialize)]
pub(super) struct News {
    told: Instalment,
    reports: Vec<ShownReport>,
    /// Whether this is the last news.
    pub(super) is_over: bool,
}

#[derive(Serialize)]
struct ShownReport {
    depth: u8,
    nodes: u64,
    simulations: u64,
    seconds: f64,
    lines: Vec<ShownLine>,
}

#[derive(Serialize)]
struct ShownLine {
    score: String,
    /// As programs write them.
    moves: Vec<String>,
    text: String,
    visits: Option<u64>,
}

impl Prepared {
    /// `base` has the table, the threads and the control.
    pub(super) fn new(
        subject: &Subject,
        order: &SearchOrder,
        base: &Request<AnyGame>,
    ) -> Reply<Self> {
        let tree = subject.after(&order.setup.moves).map_err(at("moves"))?;
        let mut contender = subject.contender(&order.strategy, &tree).map_err(at("strategy"))?;
        if let Some(level) = order.level.filter(|_| contender.skill.is_none()) {
            contender = contender.at_skill(Skill::new(level).map_err(at("level"))?);
        }
        let (strategy, tree) = (contender.strategy(), contender.tree().clone());
        let spec: Spec = order.strategy.parse().map_err(at("strategy"))?;
        let method = method_of(&*strategy, &spec, &tree);
        let narrator = Arc::new(Narrator::new(&tree, subject.tablebase.clone(), method));

        let mut request = read_fields(&order.fields, base.clone())?;
        let mut limits = request.limits;
        limits.simulations = limits.simulations.filter(|_| strategy.simulates());
        if limits == Limits::default() && contender.skill.is_none() {
            limits = usual_limits(&*strategy, method, &tree);
        }
        let control = within_the_time_allowed(request.control.clone());
        request = request.within(limits).control(control).observer(narrator.clone());

        let book = subject.book.as_ref().filter(|_| order.level.is_some());
        if let Some(hit) =
            book.and_then(|(book, probe)| book.probe(&tree, &probe.clone().seed(request.seed)))
        {
            let chosen = conventions::move_label(tree.state(), hit.chosen);
            narrator
                .remark(format!("The opening book chooses {chosen}, so only that is searched."));
            request = request.only([hit.chosen]);
        }

        let watch = Arc::new(Watch {
            tree,
            method,
            narrator,
            reports: Mutex::default(),
            result: Mutex::default(),
        });
        let listener = watch.clone();
        let request = request.progress(move |report| listener.keep(report));
        Ok(Self { strategy, request, watch })
    }
}

fn method_of(strategy: &dyn Strategy<AnyGame>, spec: &Spec, tree: &Tree<AnyGame>) -> Method {
    if spec.given().iter().any(|(key, name)| key == keys::INNER && name == "mcts") {
        Method::AdaptedMcts
    } else if strategy.varies().unwrap_or(spec.name()) == "mcts" {
        Method::Mcts
    } else if strategy.idle_keys(tree).need_of("fitness").is_some() {
        Method::Proof
    } else {
        Method::Fitness
    }
}

/// A limit on time would change what some searches do, and a spec's own limits would replace it.
fn within_the_time_allowed(control: Control) -> Control {
    let started = Instant::now();
    Control::polling(move || control.is_cancelled() || started.elapsed() > limits::SEARCH_TIME)
}

fn read_fields(fields: &Fields, request: Request<AnyGame>) -> Reply<Request<AnyGame>> {
    fn read<T>(name: &'static str, text: &str, read: fn(&str) -> Result<T>) -> Reply<Option<T>> {
        let given = Some(text.trim()).filter(|text| !text.is_empty());
        given.map(read).transpose().map_err(at(name))
    }
    let small =
        |text: &str| text.parse::<u8>().map_err(|_| Error::new("write a whole number, up to 255"));
    let limits = Limits {
        depth: read("depth", &fields.depth, small)?.map(Depth),
        nodes: read("nodes", &fields.nodes, read_count)?,
        time: read("time", &fields.time, read_time)?,
        simulations: read("simulations", &fields.simulations, read_count)?,
    };
    if limits.time > Some(limits::SEARCH_TIME) {
        let most = limits::SEARCH_TIME.as_secs();
        return Err(at("time")(Error::new(format!("a search here takes at most {most} seconds"))));
    }
    let lines = read("lines", &fields.lines, small)?.unwrap_or(1);
    let seed = read("seed", &fields.seed, |text| {
        text.parse().map_err(|_| Error::new("write a whole number"))
    })?;
    Ok(request.within(limits).lines(lines.into()).seed(seed.unwrap_or(0)))
}

/// Limits under which a search is short enough to follow.
fn usual_limits(strategy: &dyn Strategy<AnyGame>, method: Method, tree: &Tree<AnyGame>) -> Limits {
    let none = Limits::default();
    if strategy.simulates() {
        Limits { simulations: Some(USUAL_SIMULATIONS), ..none }
    } else if method == Method::Proof || tree.state().is_puzzle_without_dice() {
        Limits { nodes: Some(USUAL_NODES), ..none }
    } else {
        Limits { depth: Some(Depth(Subject::usual_depth(tree))), ..none }
    }
}

impl Watch {
    fn keep(&self, report: &Report<AnyMove>) {
        let mut reports = self.reports.lock().unwrap_or_else(PoisonError::into_inner);
        reports.truncate(MOST_REPORTS - 1);
        reports.push(report.clone());
    }

    pub(super) fn end(&self, result: Result<Report<AnyMove>>) {
        if let Ok(report) = &result {
            self.keep(report);
            self.narrator.conclude(self.conclusion(report), report.depth);
        }
        let result = result.map(drop).map_err(at("strategy"));
        *self.result.lock().unwrap_or_else(PoisonError::into_inner) = Some(result);
    }

    /// What has happened since the last news.
    pub(super) fn news(&self) -> Result<News, Refusal> {
        let result = self.result.lock().unwrap_or_else(PoisonError::into_inner).clone();
        let has_ended = result.transpose()?.is_some();
        let reports =
            std::mem::take(&mut *self.reports.lock().unwrap_or_else(PoisonError::into_inner));
        let told = self.narrator.instalment();
        let is_over = has_ended && !told.has_more;
        Ok(News { told, reports: reports.iter().map(|it| self.show_report(it)).collect(), is_over })
    }

    fn show_report(&self, report: &Report<AnyMove>) -> ShownReport {
        let state = self.tree.state();
        let show_line = |line: &Line<AnyMove>| ShownLine {
            score: self.show_score(report, line),
            moves: state.write_line(&line.moves),
            text: state.show_line(&line.moves),
            visits: root_move(report, line).map(|it| it.visits),
        };
        ShownReport {
            depth: report.depth.0,
            nodes: report.nodes,
            simulations: report.simulations,
            seconds: report.elapsed.as_secs_f64(),
            lines: report.lines.iter().map(show_line).collect(),
        }
    }

    /// A score as the nodes show it, or nothing if the search does not know one.
    fn show_score(&self, report: &Report<AnyMove>, line: &Line<AnyMove>) -> String {
        let (state, painter) = (self.tree.state(), conventions::painter(&self.tree));
        let has_exact_margin = line.margin_is_exact && line.score.margin() != Some(0);
        let is_unknown = line.score == Score::ZERO && report.stop != Stop::Solved;
        let is_viewers = painter.is_viewers(state);
        match &line.payoffs {
            Some(payoffs) if !state.has_sides() => show_payoffs(payoffs),
            _ if line.score.is_proven() && !has_exact_margin => {
                let score = if is_viewers { line.score } else { -line.score };
                Line { score, ..line.clone() }.show_score(self.tree.evaluator().scale())
            }
            _ if !line.score.is_proven()
                && let Some(mean) = root_move(report, line).and_then(|it| it.value) =>
            {
                format!("{:+.2}", if is_viewers { mean } else { -mean } + 0.0)
            }
            _ if self.method == Method::Proof && is_unknown => String::new(),
            _ => painter.show(state, line.score),
        }
    }

    fn conclusion(&self, report: &Report<AnyMove>) -> String {
        let why = match report.stop {
            Stop::GameOver => return "The game is over, so there is nothing to search.".to_owned(),
            Stop::Cancelled if report.elapsed * 101 / 100 >= limits::SEARCH_TIME => {
                "is out of time"
            }
            Stop::Cancelled => "is stopped",
            Stop::Solved => "has solved the position",
            Stop::NoSolution => "has proved that there is no solution",
            Stop::Nodes => "has reached its limit on nodes",
            Stop::Simulations => "has made all its simulations",
            Stop::Time => "is out of time",
            Stop::Memory => "has filled its memory",
            Stop::Depth => "ends",
        };
        let nodes = show_many(report.nodes, "node");
        let rollouts = if report.simulations > 0 { ", counting those of rollouts" } else { "" };
        let choice = self.choice(report).unwrap_or_default();
        format!("The search {why}, after {nodes}{rollouts}.{choice}")
    }

    fn choice(&self, report: &Report<AnyMove>) -> Option<String> {
        let state = self.tree.state();
        let mv = conventions::move_label(state, report.best()?);
        Some(match self.show_score(report, report.lines.first()?).as_str() {
            "" => format!(" It chooses {mv}, and knows no result."),
            score => {
                format!(" It chooses {mv}, and expects {}.", conventions::in_words(score, state))
            }
        })
    }
}

/// The statistics of a line's first move, if the search kept any.
fn root_move<'a>(
    report: &'a Report<AnyMove>,
    line: &Line<AnyMove>,
) -> Option<&'a RootMove<AnyMove>> {
    report.moves.iter().find(|it| line.moves.first() == Some(&it.mv))
}
