//! `plytree tree`

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::common::range;
use super::context::Context;
use super::destination::{deliver, for_result};
use super::output::{Passed, remark, say};
use crate::Result;
use crate::error::bail;
use crate::lab::{Scope, Trace, tree_to_jsonl};
use crate::rules::Game;
use crate::search::{Depth, Limits};
use crate::text::output::Output;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A .svg, .dot, .html or text file, or .jsonl for each node's statistics [default: text on standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The most nodes to draw or write
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    max_nodes: usize,
    /// Draw the iteration to this depth [default: the last]
    #[arg(long, value_name = "N")]
    iteration: Option<u8>,
    /// Draw each of these passes of the iteration by itself, from 1
    #[arg(long, value_name = "N|FROM-TO|all", value_parser = passes)]
    pass: Option<RangeInclusive<u64>>,
    /// Draw two strategies as one tree, marking what only one visited
    #[arg(long)]
    diff: bool,
}

fn passes(text: &str) -> Result<RangeInclusive<u64>> {
    let passes = if text.eq_ignore_ascii_case("all") { 1..=u64::MAX } else { range(text)? };
    if passes.is_empty() {
        bail!("write the lower first");
    }
    if passes.contains(&0) {
        bail!("passes count from 1");
    }
    Ok(passes)
}

pub(super) fn run(context: &Context, args: &Args) -> Result<Passed> {
    let common = context.common;
    let output = args.out.as_ref().map(|path| for_result(path, common.inputs())).transpose()?;
    let extension = output.as_ref().map(Output::format).unwrap_or_default();
    let text = match extension.as_str() {
        "jsonl" | "ndjson" => records(context, args)?,
        extension => picture(context, args, extension)?,
    };

    if args.out.is_some() || !common.json {
        deliver(output.as_ref(), &text)?;
    }
    if common.json {
        let out = args.out.as_ref().map(|path| path.display().to_string());
        say(serde_json::json!({ "out": out, "text": args.out.is_none().then_some(text) }))?;
    }
    Ok(true)
}

/// Each strategy's search tree. With no strategy, the tree of a search that prunes nothing.
fn records(context: &Context, args: &Args) -> Result<String> {
    if args.diff || args.iteration.is_some() || args.pass.is_some() {
        bail!("a .jsonl file holds a whole search: leave out --diff, --iteration and --pass");
    }
    let plain = match (context.game.has_sides(), context.game.has_chance()) {
        (false, _) => "maxn:pruning=off,transpositions=off",
        (true, true) => "expectimax:star1=off",
        (true, false) => "minimax",
    };
    let mut specs: Vec<&str> = context.common.strategy.iter().map(String::as_str).collect();
    if specs.is_empty() {
        specs.push(plain);
    }
    let request = context.request(Limits { depth: Some(Depth(2)), ..Limits::default() });
    let request = request.keep_tree(args.max_nodes);

    let mut text = String::new();
    for spec in specs {
        let contender = context.contender(spec)?;
        let report = contender.strategy().search(contender.tree(), &request);
        let report = report.map_err(|error| error.within(spec))?;
        let lines = tree_to_jsonl(spec, context.tree.state(), &report);
        if lines.lines().count() >= args.max_nodes {
            let most = args.max_nodes;
            remark(format!(
                "note: {spec} fills --max-nodes {most}, so its deepest nodes may be left out"
            ));
        }
        text += &lines;
    }
    Ok(text)
}

fn picture(context: &Context, args: &Args, extension: &str) -> Result<String> {
    match extension {
        "png" | "pdf" | "jpg" => bail!("the picture can be .svg, .dot, .html or text"),
        "svg" if context.common.strategy.len() > 1 && !args.diff => {
            bail!("an SVG shows one strategy: use .html to set several side by side");
        }
        _ => {}
    }
    let command = &context.common.invocation;
    let traces: Vec<Trace> =
        traces(context, args)?.into_iter().map(|it| it.command(command)).collect();
    Ok(match extension {
        "html" | "htm" => Trace::to_html(&traces),
        "svg" if traces.len() > 1 => bail!("an SVG shows one pass: use .html for several"),
        "svg" => traces[0].to_svg(),
        "dot" | "gv" => traces.iter().map(Trace::to_dot).collect(),
        _ => traces.iter().map(Trace::to_text).collect::<Vec<_>>().join("\n"),
    })
}

/// The traces of each strategy's search. With no strategy, one trace of the whole tree.
fn traces(context: &Context, args: &Args) -> Result<Vec<Trace>> {
    let common = context.common;
    if args.diff && common.strategy.len() != 2 {
        bail!("--diff needs two --strategy");
    }
    if common.strategy.is_empty() {
        if args.iteration.is_some() || args.pass.is_some() {
            bail!("only a search has iterations and passes: give a --strategy");
        }
        let plain = context.quiet_contender("minimax")?;
        let depth = common.depth.unwrap_or(2).into();
        return Ok(vec![Trace::of_tree(plain.tree(), depth, args.max_nodes)]);
    }

    let scope = Scope { iteration: args.iteration.map(Depth), passes: args.pass.clone() };
    let depth = scope.iteration.unwrap_or(Depth(2));
    let request = context.request(Limits { depth: Some(depth), ..Limits::default() });
    let mut searches = Vec::new();
    for spec in &common.strategy {
        let contender = context.contender(spec)?;
        searches.push(Trace::of_scope(&contender, &request, &scope, args.max_nodes)?);
    }
    match &searches[..] {
        [first, second] if args.diff => differences(first, second),
        _ => Ok(searches.concat()),
    }
}

/// The differences between two strategies' traces, pass by pass if there are several.
fn differences(first: &[Trace], second: &[Trace]) -> Result<Vec<Trace>> {
    if first.len() != second.len() {
        let (own, other) = (first.len(), second.len());
        remark(format!(
            "note: A has {own} of those passes and B has {other}: the rest are not drawn"
        ));
    }
    first.iter().zip(second).map(|(first, second)| first.difference(second)).collect()
}
