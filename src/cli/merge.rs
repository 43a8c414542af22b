//! `plytree merge`

use std::path::{Path, PathBuf};

use super::common::Common;
use super::conditions::tell_of_repeats;
use super::formats::Presentation;
use super::matches;
use super::output::Passed;
use crate::Result;
use crate::error::bail;
use crate::lab::{self, Crosstable};
use crate::text::file;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The files that `match --out` or `tournament --out` wrote
    #[arg(required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    presentation: Presentation,
}

pub(super) fn run(args: &Args, common: &Common) -> Result<Passed> {
    if !args.files.iter().any(|path| is_a_tournaments(path)) {
        if args.presentation.is_given() {
            bail!(
                "--format and --report are for a tournament's files: a match's result is one line"
            );
        }
        return matches::tell(&lab::merge(&args.files)?, common, "");
    }
    let stage = args.presentation.stage(common, args.files.iter().map(PathBuf::as_path))?;
    let table = Crosstable::merge(&args.files)?;
    tell_of_repeats(&table.totals());
    stage.show(|format| table.render(format))
}

/// A pipe cannot be read twice, so it is taken as a match's.
fn is_a_tournaments(path: &Path) -> bool {
    let lines = path.is_file().then(|| file::lines(path).ok()).flatten();
    let mut lines = lines.into_iter().flatten().map_while(Result::ok);
    let header = lines.find(|(_, text)| !text.trim().is_empty());
    header.is_some_and(|(_, text)| text.contains("\"plytree-tournament\""))
}
