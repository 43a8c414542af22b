//! `plytree tree`

use std::path::PathBuf;

use super::context::Context;
use super::destination::{deliver, for_result};
use super::output::{Passed, say};
use crate::Result;
use crate::error::bail;
use crate::lab::Trace;
use crate::search::{Depth, Limits};
use crate::text::output::Output;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A .svg, .dot, .html or text file [default: text on standard output]
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// The most nodes to draw
    #[arg(long, value_name = "N", default_value_t = 20_000)]
    max_nodes: usize,
}

pub(super) fn run(context: &Context, args: &Args) -> Result<Passed> {
    let common = context.common;
    let output = args.out.as_ref().map(|path| for_result(path, common.inputs())).transpose()?;
    let extension = output.as_ref().map(Output::format).unwrap_or_default();
    match extension.as_str() {
        "png" | "pdf" | "jpg" => bail!("the picture can be .svg, .dot, .html or text"),
        "svg" if common.strategy.len() > 1 => {
            bail!("an SVG shows one strategy: use .html to set several side by side");
        }
        _ => {}
    }

    let traces = traces(context, args.max_nodes)?;
    let text = match extension.as_str() {
        "html" | "htm" => Trace::to_html(&traces),
        "svg" => traces[0].to_svg(),
        "dot" | "gv" => traces.iter().map(Trace::to_dot).collect(),
        _ => traces.iter().map(Trace::to_text).collect::<Vec<_>>().join("\n"),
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

/// One for each strategy's search, or with none, one of the whole tree.
fn traces(context: &Context, most: usize) -> Result<Vec<Trace>> {
    let common = context.common;
    if common.strategy.is_empty() {
        let plain = context.recipe("minimax")?;
        let depth = common.depth.unwrap_or(2);
        return Ok(vec![context.backend.trace_tree(&plain, &context.tree, depth.into(), most)?]);
    }
    let request = context.request(Limits { depth: Some(Depth(2)), ..Limits::default() });
    let search = |name: &String| {
        context.backend.trace_search(&context.recipe(name)?, &context.tree, &request, most)
    };
    common.strategy.iter().map(search).collect()
}
