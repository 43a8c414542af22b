//! `plytree compare`

use std::path::PathBuf;

use serde_json::json;

use super::any::AnyGame;
use super::common::two;
use super::context::Context;
use super::destination::{deliver, for_result};
use super::output::{Passed, complain, progress, say};
use crate::book::Record;
use crate::lab::{Comparison, Results};
use crate::rules::Game;
use crate::search::{Contender, Depth, Limits};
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

pub(super) fn run(context: &Context, args: &Args) -> Result<Passed> {
    let common = context.common;
    let output = args.out.as_ref().map(|path| for_result(path, common.inputs())).transpose()?;
    let format = match (&args.format, &output) {
        (Some(format), _) => format.clone(),
        (None, Some(output)) => output.format(),
        (None, None) if common.json => "json".to_owned(),
        (None, None) => "table".to_owned(),
    };

    let request = context.request(Limits { depth: Some(Depth(4)), ..Limits::default() });
    let mut comparison = Comparison::new(contenders(context)?, request);
    let mut passed = true;
    if let Some(path) = &common.positions {
        let mut cases = Vec::new();
        for case in context.cases(path)? {
            match case {
                Ok(case) => cases.push(case),
                Err(error) => {
                    context.fail(&error, json!({}))?;
                    passed = false;
                }
            }
        }
        comparison = comparison.cases(cases);
    } else if common.names_a_position() {
        comparison = comparison.cases([Record::of(&context.tree).into()]);
    }
    if let Some((from, to)) = args.depths {
        comparison = comparison.sweep((from..=to).map(Depth));
    }

    let streams = if output.is_some() { common.json } else { format == "json" };
    let results = search(&comparison, streams)?;
    if output.is_some() || !streams {
        deliver(output.as_ref(), &render(&results, &format))?;
    }

    for disagreement in results.disagreements() {
        complain(&Error::new(disagreement).within("exact strategies disagree"));
        passed = false;
    }
    Ok(passed)
}

fn contenders(context: &Context) -> Result<Vec<Contender<AnyGame>>> {
    let names = match &context.common.strategy[..] {
        [] if context.game.has_chance() => vec!["expectimax:star1=off", "expectimax"],
        [] => vec!["minimax", "alphabeta", "pvs", "mtdf", "sss", "dual"],
        names => names.iter().map(String::as_str).collect(),
    };
    names.iter().map(|name| context.contender(name)).collect()
}

/// If it `streams`, each row is written in JSON as it comes.
fn search(comparison: &Comparison<AnyGame>, streams: bool) -> Result<Results<AnyGame>> {
    let bar = progress(Some(comparison.searches() as u64));
    let results = comparison.run(|row| {
        bar.inc(1);
        if streams {
            bar.suspend(|| say(row.to_json()))?;
        }
        Ok(())
    })?;
    bar.finish_and_clear();
    Ok(results)
}

fn render(results: &Results<AnyGame>, format: &str) -> String {
    match format {
        "json" | "jsonl" => results.rows().iter().map(|row| row.to_json() + "\n").collect(),
        "csv" => results.to_csv(),
        "html" | "htm" => results.to_html(),
        _ => results.to_text(),
    }
}
