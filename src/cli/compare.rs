//! `plytree compare`

use std::path::PathBuf;

use serde_json::json;

use super::common::two;
use super::context::Context;
use super::destination::{deliver, for_result};
use super::output::{Passed, complain, progress, say};
use crate::book::{Formats, Record};
use crate::lab::{Comparison, Row};
use crate::search::{Depth, Limits};
use crate::text::output::Output;
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Sweep over depths, as in 2-7
    #[arg(long, value_name = "FROM-TO", value_parser = depths)]
    depths: Option<(u8, u8)>,
    /// The form of the output [default: by --out's extension, or else a table]
    #[arg(long, value_parser = ["table", "json", "csv", "html"])]
    format: Option<String>,
    /// Write to a file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

fn depths(text: &str) -> Result<(u8, u8)> {
    let (from, to) = two(&text.replace("..", "-"), "-")?;
    if (1..=to).contains(&from) {
        Ok((from, to))
    } else {
        Err(Error::new("write the lower first, from 1"))
    }
}

pub(super) fn run<G: Formats>(context: &Context<G>, args: &Args) -> Result<Passed> {
    let output = args.out.as_ref().map(|path| for_result(path, context.common.inputs()));
    let output = output.transpose()?;
    let extension = output.as_ref().map(Output::format).unwrap_or_default();
    let (common, mut passed) = (context.common, true);
    let names = match &common.strategy[..] {
        [] if context.game.has_chance() => vec!["expectimax:star1=off", "expectimax"],
        [] => vec!["minimax", "alphabeta", "pvs", "mtdf", "sss", "dual"],
        names => names.iter().map(String::as_str).collect(),
    };
    let contenders =
        names.iter().map(|name| context.contender(name)).collect::<Result<Vec<_>>>()?;
    let request = context.request(Limits { depth: Some(Depth(4)), ..Limits::default() });
    let mut comparison = Comparison::new(contenders, request);
    if let Some(path) = &common.positions {
        let mut cases = Vec::new();
        for case in context.cases(path)? {
            match case {
                Ok(case) => cases.push(case),
                Err(error) => passed &= context.fail(&error, json!({}))?,
            }
        }
        comparison = comparison.cases(cases);
    } else if common.position.is_some() || common.moves.is_some() {
        comparison = comparison.cases([Record::of(&context.tree).into()]);
    }
    if let Some((from, to)) = args.depths {
        comparison = comparison.sweep((from..=to).map(Depth));
    }

    let by_default = if common.json && args.out.is_none() { "json".into() } else { extension };
    let format = args.format.clone().unwrap_or(by_default);
    let streams = if args.out.is_some() { common.json } else { format == "json" };
    let bar = progress(Some(comparison.searches() as u64));
    let results = comparison.run(|row| {
        bar.inc(1);
        if streams { bar.suspend(|| say(row.to_json())) } else { Ok(()) }
    })?;
    bar.finish_and_clear();
    if args.out.is_some() || !streams {
        let text = match format.as_str() {
            "json" | "jsonl" => results.rows().iter().map(|row| Row::to_json(row) + "\n").collect(),
            "csv" => results.to_csv(),
            "html" | "htm" => results.to_html(),
            _ => results.to_text(),
        };
        deliver(output.as_ref(), &text)?;
    }
    let disagreements = results.disagreements();
    disagreements
        .iter()
        .for_each(|it| complain(&Error::new(it).within("exact strategies disagree")));
    Ok(passed && disagreements.is_empty())
}
