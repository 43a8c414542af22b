//! `plytree tune`

use super::conditions::Flags;
use super::context::Context;
use super::formats::{Presentation, refuse_a_tables_name};
use super::output::Passed;
use super::progress::Progress;
use crate::Result;
use crate::error::bail;
use crate::lab::{Parameter, Tuning};
use crate::text::units::read_count;

#[derive(clap::Args)]
pub(super) struct Args {
    /// A numeric key of --strategy, or weight.CRITERION; repeatable
    #[arg(long, value_name = "KEY[:step=S,low=L,high=H]")]
    key: Vec<Parameter>,
    /// Pairs of games
    #[arg(long, value_name = "N", default_value = "1000", value_parser = read_count)]
    pairs: u64,
    /// Move the values after so many pairs, which is the most that are played at once
    #[arg(long, value_name = "N", default_value_t = 8)]
    batch: u64,
    /// Move them this many times as far as usual
    #[arg(long, value_name = "R", default_value_t = 1.0)]
    rate: f64,
    #[command(flatten)]
    flags: Flags,
    #[command(flatten)]
    presentation: Presentation,
}

pub(super) fn run(context: &Context, args: &Args) -> Result<Passed> {
    if args.key.is_empty() {
        bail!("name each number to tune with --key: `list` shows a strategy's keys");
    }
    refuse_a_tables_name(args.flags.out.as_deref())?;
    let stage = args.presentation.stage(context.common, args.flags.files(context))?;
    let spec = context.strategy("strong")?;
    let mut tuning = Tuning::new(args.flags.conditions(context)?, spec, args.key.clone())
        .pairs(args.pairs)
        .batch(args.batch)
        .rate(args.rate);
    if let Some(path) = &args.flags.out {
        tuning = tuning.file(path);
    }

    let mut progress = Progress::new(args.pairs);
    let make = |spec: &str| context.contender(spec);
    let tuned = tuning.run(make, |tuned| {
        progress.reach(tuned.pairs(), tuned.strategy());
        Ok(())
    })?;
    drop(progress);
    stage.show(|format| tuned.render(format))
}
