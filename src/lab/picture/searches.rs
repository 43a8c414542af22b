//! Traces of a search: of its last iteration, of any other, or of single passes.

use std::ops::RangeInclusive;
use std::sync::{Arc, Mutex, PoisonError};

use super::notes::Notes;
use super::painter::{Exactness, Painter, Painting};
use super::recorder::{MOST_PASSES, Recorder, Recording, Scope};
use super::trace::Trace;
use crate::Result;
use crate::error::bail;
use crate::lab::document::Provenance;
use crate::rules::{Game, Notation};
use crate::search::{Contender, Depth, Report, Request, Stop};
use crate::text::units::show_many;

impl Trace {
    /// Searches the contender's tree and traces the last iteration. The trace holds the best line,
    /// and then as much as fits in `most` nodes, from the top down. Where a step cut, skipped,
    /// reduced or extended, the trace gives that step's [name](crate::search::toolkit::Step::name).
    ///
    /// # Errors
    /// If the strategy refuses the game.
    pub fn of_search<G: Notation>(
        contender: &Contender<G>,
        request: &Request<G>,
        most: usize,
    ) -> Result<Self> {
        Ok(Self::of_scope(contender, request, &Scope::default(), most)?.remove(0))
    }

    /// Like [`of_search`](Self::of_search), for the iteration to `depth`.
    ///
    /// # Errors
    /// If the strategy refuses the game, or has no such iteration.
    pub fn of_iteration<G: Notation>(
        contender: &Contender<G>,
        request: &Request<G>,
        depth: Depth,
        most: usize,
    ) -> Result<Self> {
        let scope = Scope { iteration: Some(depth), passes: None };
        Ok(Self::of_scope(contender, request, &scope, most)?.remove(0))
    }

    /// A trace for each of `passes` in one iteration: the iteration to `depth`, or else the last.
    /// Passes count from 1, and numbers past the last pass are ignored. In a best-first search a
    /// pass is one descent.
    ///
    /// ```
    /// use plytree::search::{Registry, Request};
    /// use plytree::{Tree, games::Othello, lab::Trace};
    ///
    /// let mtdf = Registry::new().contender("mtdf", &Tree::new(Othello::default()))?;
    /// let passes = Trace::of_passes(&mtdf, &Request::new().depth(3), None, 1..=u64::MAX, 1000)?;
    /// // It takes a bound from each side to pin a score.
    /// assert!(passes.len() >= 2);
    /// # Ok::<(), plytree::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the strategy refuses the game or has no such iteration, or if `passes` selects no pass or
    /// more than 100.
    pub fn of_passes<G: Notation>(
        contender: &Contender<G>,
        request: &Request<G>,
        depth: Option<Depth>,
        passes: RangeInclusive<u64>,
        most: usize,
    ) -> Result<Vec<Self>> {
        Self::of_scope(contender, request, &Scope { iteration: depth, passes: Some(passes) }, most)
    }

    /// The traces that the scope asks for, of which there is at least one.
    pub(crate) fn of_scope<G: Notation>(
        contender: &Contender<G>,
        request: &Request<G>,
        scope: &Scope,
        most: usize,
    ) -> Result<Vec<Self>> {
        let tree = contender.tree().with_budget(contender.tree().budget());
        let recorder = Arc::new(Recorder::new(scope.clone()));
        let (watched, line_then) =
            keeping_the_line(request.clone().observer(recorder.clone()), scope.iteration);
        let report = contender.strategy().search(&tree, &watched)?;
        let recording = recorder.recording();
        check(scope, &recording).map_err(|error| error.within(contender.name()))?;

        let best = match scope {
            Scope { passes: Some(_), .. } => Vec::new(),
            Scope { iteration: Some(_), .. } => {
                line_then.lock().unwrap_or_else(PoisonError::into_inner).clone()
            }
            _ => report.pv().to_vec(),
        };
        let is_last = recording.iteration.is_none_or(|drawn| drawn == report.depth);
        let is_solved = is_last && report.stop == Stop::Solved;
        let painter = Painter::new(&tree).knowing(Exactness {
            margins: is_solved && report.margin_is_known,
            distances: contender.strategy().promise().is_some()
                || (is_last && report.win_in_is_exact() == Some(true)),
        });
        let is_cut_short = recording.iteration.is_some_and(|drawn| drawn > report.depth);
        let first_pass = scope.passes.as_ref().map(|passes| 1.max(*passes.start()));
        let trace = |(later, notes): (u64, &Notes<G::Move>)| {
            let pass = first_pass.map(|first| first + later);
            let mut part = match (pass, scope.iteration) {
                (None, None) if !is_cut_short => describe_search(&report),
                _ => describe_part(&painter, &recording, notes, pass),
            };
            if is_cut_short {
                part += "; a limit cut this iteration short";
            }
            if report.full {
                part += "; its statistics were full";
            }
            let Painting { figures, drawn } = painter.paint(notes, &best, most);
            Self {
                title: format!("{} on {}: {part}", contender.name(), tree.state().name()),
                omitted: describe_omitted(
                    notes.nodes.len().saturating_sub(drawn) as u64 + notes.missed,
                ),
                figures,
                name: contender.name().to_owned(),
                pass,
                provenance: Provenance::new(request.seed),
            }
        };
        Ok((0..).zip(&recording.takes).map(trace).collect())
    }
}

/// A best line, which a search fills in.
type Kept<M> = Arc<Mutex<Vec<M>>>;

/// The same request, which also keeps the best line of the iteration to `depth`.
fn keeping_the_line<G: Game>(
    request: Request<G>,
    depth: Option<Depth>,
) -> (Request<G>, Kept<G::Move>) {
    let kept = Kept::default();
    let Some(depth) = depth else { return (request, kept) };
    let line = kept.clone();
    let callers = request.progress.clone();
    let request = request.progress(move |report| {
        let mut line = line.lock().unwrap_or_else(PoisonError::into_inner);
        // Part of the next iteration is reported at this depth too.
        if report.depth == depth && line.is_empty() {
            *line = report.pv().to_vec();
        }
        if let Some(progress) = &callers {
            progress(report);
        }
    });
    (request, kept)
}

/// Fails if the recording is empty, or lacks something that was asked for.
fn check<M>(scope: &Scope, recording: &Recording<M>) -> Result<()> {
    if let Some(wanted) = scope.iteration.filter(|_| recording.iteration.is_none()) {
        match recording.deepest {
            Some(last) => bail!("it has no iteration {wanted}: its last is {last}"),
            None => bail!("it has no iterations: choose a pass"),
        }
    }
    let Some(wanted) = &scope.passes else { return Ok(()) };
    let made = recording.passes;
    if recording.takes.is_empty() {
        bail!("it has no pass {}: it makes {made} there", wanted.start());
    }
    if made.min(*wanted.end()) - 1.max(*wanted.start()) >= MOST_PASSES as u64 {
        bail!("it makes {made} passes there: choose at most {MOST_PASSES} of them");
    }
    Ok(())
}

fn describe_search<M>(report: &Report<M>) -> String {
    let work = match report.simulations {
        0 => show_many(report.nodes, "visit"),
        simulations => show_many(simulations, "simulation"),
    };
    format!("depth {}, {work}", report.depth)
}

fn describe_part<G: Notation>(
    painter: &Painter<G>,
    recording: &Recording<G::Move>,
    notes: &Notes<G::Move>,
    pass: Option<u64>,
) -> String {
    let mut parts = Vec::new();
    parts.extend(recording.iteration.map(|depth| format!("iteration {depth}")));
    if let Some(pass) = pass {
        parts.push(format!("pass {pass} of {}", recording.passes));
        parts.extend(painter.show_roots_window(notes));
    }
    parts.push(show_many(notes.visits, "visit"));
    parts.join(", ")
}

fn describe_omitted(nodes: u64) -> String {
    match nodes {
        0 => String::new(),
        count => format!("{} left out.", show_many(count, "deeper node")),
    }
}
