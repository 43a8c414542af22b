//! `plytree compare`

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::common::{range, two};
use super::context::Context;
use super::destination::{deliver, for_result};
use super::formats;
use super::output::{Passed, complain, say};
use super::progress::Progress;
use crate::book::{Case, Record};
use crate::error::bail;
use crate::games::AnyGame;
use crate::lab::{Comparison, Format, Results, Sweep, Truth};
use crate::rules::Game;
use crate::search::Depth;
use crate::text::units::read_count;
use crate::{Error, Result};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Draw N distinct, unfinished positions from seeded random play
    #[arg(long, value_name = "N", value_parser = read_count)]
    sample: Option<u64>,
    /// How far into its game a sampled position is
    #[arg(long, value_name = "FROM-TO", default_value = "0-40", requires = "sample", value_parser = range::<usize>)]
    sample_plies: RangeInclusive<usize>,
    /// What the ratios are of: nodes, evaluations, seconds or any counter [default: leaves; with --truth or in a puzzle, nodes]
    #[arg(long, value_name = "NAME")]
    measure: Option<String>,
    /// Run each search N times and keep the median [default: 3 if timed, or else 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    repeats: Option<u16>,
    /// Try each value of a key; several give their product
    #[arg(long, value_name = "KEY=A,B,C")]
    sweep: Vec<Sweep>,
    /// Sweep over depths, as in 2-7
    #[arg(long, value_name = "FROM-TO", value_parser = depths)]
    depths: Option<(u8, u8)>,
    /// Grade each choice against a tablebase, or by solving its position
    #[arg(long, value_name = "FILE|solve")]
    truth: Option<PathBuf>,
    /// Give only the ratios, and not each search
    #[arg(long)]
    summary: bool,
    /// The form of the output [default: by --out's extension, or else a table]
    #[arg(long, value_parser = formats::NAMES)]
    format: Option<String>,
    /// Write to a file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

impl Args {
    pub(super) fn truth_file(&self) -> Option<&Path> {
        self.truth.as_deref().filter(|&path| path != Path::new("solve"))
    }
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
    let inputs = common.inputs().chain(Sweep::files(&args.sweep)).chain(args.truth_file());
    let output = args.out.as_ref().map(|path| for_result(path, inputs)).transpose()?;
    let format = match (&args.format, &output) {
        (Some(name), _) => formats::named(name),
        (None, Some(output)) => formats::named(&output.format()),
        (None, None) if common.json => Format::Json,
        (None, None) => Format::Text,
    };

    let mut passed = true;
    let mut comparison = set_up(context, args)?;
    if let Some(count) = args.sample {
        if common.positions.is_some() {
            bail!("give --sample or --positions, not both");
        }
        comparison = comparison.sample(count as usize, args.sample_plies.clone())?;
    } else if let Some(path) = &common.positions {
        comparison = comparison.cases(good_cases(context, path, &mut passed)?);
    } else if common.names_a_position() || context.tree.state().hash() != context.game.hash() {
        comparison = comparison.cases([Record::of(&context.tree).into()]);
    }

    let streams = if output.is_some() { common.json } else { format == Format::Json };
    let results = search(&comparison, streams && !args.summary)?;
    if output.is_some() || !streams {
        deliver(output.as_ref(), &render(&results, format, args))?;
    }
    if streams && !results.rows().is_empty() {
        say(results.summary(Format::Json))?;
    }

    for disagreement in results.disagreements() {
        complain(&Error::new(disagreement).within("exact strategies disagree"));
        passed = false;
    }
    Ok(passed)
}

fn set_up(context: &Context, args: &Args) -> Result<Comparison<AnyGame>> {
    let workbench = &context.workbench;
    let specs = match &context.common.strategy[..] {
        [] => workbench.usual_rivals().to_vec(),
        specs => specs.iter().map(String::as_str).collect(),
    };
    let is_puzzle = context.game.is_puzzle_without_dice();
    let request = context.request(workbench.usual_comparison_limits());
    let make = |spec: &str| context.contender(spec);
    let mut comparison = Comparison::of_sweeps(&specs, &args.sweep, make, request)?;
    if let Some((from, to)) = args.depths {
        comparison = comparison.sweep((from..=to).map(Depth));
    }
    if let Some(measure) =
        args.measure.as_deref().or((args.truth.is_some() || is_puzzle).then_some("nodes"))
    {
        comparison = comparison.measure(measure);
    }
    if args.truth.is_some() {
        comparison = comparison.truth(match args.truth_file() {
            Some(path) => Truth::of(&context.workbench.tablebase(path)?),
            None => workbench.truth_by_solving(context.common.table, context.common.builder()),
        });
    }
    if let Some(repeats) = args.repeats {
        comparison = comparison.repeats(repeats.into());
    }
    Ok(comparison.command(&context.common.invocation))
}

/// The good cases of a file. A bad line is reported, and sets `passed` to false.
fn good_cases(context: &Context, path: &Path, passed: &mut Passed) -> Result<Vec<Case<AnyGame>>> {
    let mut cases = Vec::new();
    for case in context.cases(path)? {
        match case {
            Ok(case) => cases.push(case),
            Err(error) => {
                context.fail(&error, json!({}))?;
                *passed = false;
            }
        }
    }
    Ok(cases)
}

/// Runs the comparison. If `streams` is set, each row is written in JSON as it comes.
fn search(comparison: &Comparison<AnyGame>, streams: bool) -> Result<Results<AnyGame>> {
    let mut progress = Progress::new(comparison.searches() as u64);
    comparison.run(|row| {
        progress.step();
        if streams {
            progress.aside(|| say(row.to_json()))?;
        }
        Ok(())
    })
}

fn render(results: &Results<AnyGame>, format: Format, args: &Args) -> String {
    let summary = || results.summary(format);
    let rows = || results.rows().iter().map(|row| row.to_json() + "\n").collect::<String>();
    match format {
        _ if args.summary => summary(),
        // Nobody reads a line for each of hundreds of random positions.
        Format::Markdown if args.sample.is_none() => {
            results.searches_as_markdown() + "\n" + &summary()
        }
        Format::Markdown | Format::Latex => summary(),
        Format::Html | Format::HtmlFragment => results.to_html(),
        Format::Csv => results.to_csv(),
        Format::Json => rows() + &summary(),
        Format::Text if args.sample.is_some() => results.totals_as_text() + "\n" + &summary(),
        Format::Text => results.to_text() + "\n" + &summary(),
    }
}
