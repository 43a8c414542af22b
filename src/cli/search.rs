//! `plytree search`

use std::num::NonZeroUsize;
use std::time::Duration;

use super::context::{Answer, Context};
use super::output::{Passed, bold, fields};
use crate::Result;
use crate::book::Formats;
use crate::lab::report_json;
use crate::search::{Limits, Line, Report, Request, Strategy};
use crate::text::units::{show_bytes, show_count};
use crate::tree::Tree;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Give the best N moves, each with its line
    #[arg(long, value_name = "N", default_value = "1")]
    lines: NonZeroUsize,
    /// Give every move that ties for best
    #[arg(long)]
    ties: bool,
}

/// What `search` and `play` take when no limit is given.
pub(super) const ONE_SECOND: Limits =
    Limits { depth: None, nodes: None, time: Some(Duration::from_secs(1)) };

pub(super) fn run<G: Formats>(context: &Context<G>, args: &Args) -> Result<Passed> {
    let contender = context.contender(context.strategy("alphabeta")?)?;
    let request = context.request(ONE_SECOND).lines(args.lines.get());
    let request = if args.ties { request.ties() } else { request };
    let (mut strategy, book) = (contender.strategy(), context.book(false)?);
    context.each_position(contender.tree(), |tree| {
        let Some(hit) = book.as_ref().and_then(|book| book.probe(tree, &context.probe())) else {
            return search(&mut *strategy, tree, &request)
                .map_err(|it| it.within(contender.name()));
        };
        // A search of no nodes gives every key its empty value.
        let report = crate::search::Random.search(tree, &Request::new().nodes(0))?;
        let lines = vec![Line::new(tree.root().fitness(), vec![hit.chosen])];
        let mut json =
            report_json(tree.state(), &Report { score: lines[0].score, lines, ..report });
        json["stop"] = "book".into();
        let best = bold(tree.state().show_move(hit.chosen));
        Ok(Answer { json, text: fields(&[("best", best), ("book", super::book::source(&hit))]) })
    })
}

fn search<G: Formats>(
    strategy: &mut dyn Strategy<G>,
    tree: &Tree<G>,
    request: &Request<G>,
) -> Result<Answer> {
    // Each position of a file gets the answer that it would get alone.
    strategy.reset();
    strategy.prepare(tree, request)?;
    let (report, state, scale) =
        (strategy.search(tree, request)?, tree.state(), tree.evaluator().scale());
    let over = || {
        format!(
            "none: the game is over{}",
            tree.ending().map_or("".into(), |it| format!(" ({it})"))
        )
    };
    let mut rows = vec![
        ("best", report.best().map_or_else(over, |mv| bold(state.show_move(mv)))),
        ("score", scale.show(report.score)),
    ];
    rows.extend(report.lines.iter().map(|line| match report.lines.len() {
        1 => ("line", state.show_line(&line.moves)),
        _ => ("line", format!("{:>7}  {}", scale.show(line.score), state.show_line(&line.moves))),
    }));
    let [nodes, leaves, evaluated, reused] =
        [report.nodes, report.leaves, report.work.evaluations, report.work.reused].map(show_count);
    let full = if report.full { "; its statistics filled --table" } else { "" };
    rows.extend([
        ("depth", format!("{} (stop: {}{full})", report.depth, report.stop)),
        ("nodes", format!("{nodes} in {:.3} s", report.elapsed.as_secs_f64())),
        ("leaves", format!("{leaves} ({evaluated} evaluated, {reused} reused)")),
        ("tree", show_bytes(report.tree_bytes)),
    ]);
    Ok(Answer { json: report_json(state, &report), text: fields(&rows) })
}
