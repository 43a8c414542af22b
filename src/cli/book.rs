//! `plytree book check`, `probe` and `build`

use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use serde_json::json;

use super::context::{Answer, Context};
use super::destination;
use super::output::{Passed, bold, complain, fields, remark};
use super::progress::Progress;
use crate::book::{Book, BookMove, Formats, Hit};
use crate::error::bail;
use crate::games::{AnyGame, AnyMove};
use crate::rules::Notation;
use crate::text::printable;
use crate::text::units::{show_count, show_many};
use crate::{Error, Result};

#[derive(clap::Subcommand)]
pub(super) enum Args {
    /// Read an archive, and give a line for each game
    Check {
        /// PGN for chess, perhaps gzipped; - for standard input
        file: PathBuf,
    },
    /// Ask the book about a position
    Probe,
    /// Turn archives into a Polyglot book
    Build {
        /// The archives
        #[arg(required = true)]
        files: Vec<PathBuf>,
        /// The book to write, whole or not at all
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
        /// Keep only so many plies of each game
        #[arg(long, value_name = "N")]
        plies: Option<usize>,
        /// Write the book even if some games are bad
        #[arg(long)]
        skip_bad: bool,
    },
}

pub(super) fn run(context: &Context, args: &Args) -> Result<Passed> {
    match args {
        Args::Check { file } => check(context, file),
        Args::Probe => probe(context),
        Args::Build { files, out, plies, skip_bad } => {
            build(context, files, out, *plies, *skip_bad)
        }
    }
}

fn check(context: &Context, path: &Path) -> Result<Passed> {
    let mut games = 0;
    let mut bad = 0;
    // Buffered, since an archive has many short games.
    let mut out = BufWriter::new(std::io::stdout());
    for game in context.game.read_games(path)? {
        games += 1;
        match game {
            Ok(record) => {
                let plies = record.moves.len();
                let fen = record.position();
                let line = if context.common.json {
                    json!({ "game": games, "plies": plies, "fen": fen }).to_string()
                } else {
                    format!("{games:6} {plies:5}  {fen}")
                };
                writeln!(out, "{}", printable(&line))?;
            }
            Err(error) => {
                out.flush()?;
                context.fail(&error, json!({ "game": games }))?;
                bad += 1;
            }
        }
    }
    out.flush()?;

    if games == 0 {
        return Err(Error::new("the file holds no games").in_file(path));
    }
    remark(format!("{}, {} bad", show_many(games, "game"), show_count(bad)));
    Ok(bad == 0)
}

/// Where a book move came from, in a few words.
pub(super) fn source<M>(hit: &Hit<M>) -> String {
    let name = hit.names.first().map_or("book move", String::as_str);
    format!("{} (by {})", printable(name), hit.kind)
}

fn probe(context: &Context) -> Result<Passed> {
    let book = context.some_book()?;
    context.each_position(&context.tree, |tree| match book.probe(tree, &context.probe()) {
        Some(hit) => Ok(describe(tree.state(), &hit)),
        None => {
            let json = json!({ "match": null, "moves": [], "chosen": null, "names": [] });
            Ok(Answer { json, text: "not in the book".to_owned() })
        }
    })
}

fn describe(state: &AnyGame, hit: &Hit<AnyMove>) -> Answer {
    let moves = hit.moves.iter().map(|it| format!("{} {}", state.show_move(it.mv), it.games));
    let mut rows = vec![
        ("chosen", bold(state.show_move(hit.chosen))),
        ("match", hit.kind.to_string()),
        ("games", moves.collect::<Vec<_>>().join(", ")),
    ];
    rows.extend(hit.names.iter().map(|name| ("opening", printable(name))));

    let entry = |candidate: &BookMove<AnyMove>| {
        json!({
            "move": state.write_move(candidate.mv),
            "games": candidate.games,
            "wins": candidate.wins,
            "losses": candidate.losses,
        })
    };
    let json = json!({
        "match": hit.kind.to_string(),
        "moves": hit.moves.iter().map(entry).collect::<Vec<_>>(),
        "chosen": state.write_move(hit.chosen),
        "names": hit.names,
    });
    Answer { json, text: fields(&rows) }
}

fn build(
    context: &Context,
    files: &[PathBuf],
    out: &Path,
    plies: Option<usize>,
    skip_bad: bool,
) -> Result<Passed> {
    let inputs = files.iter().map(PathBuf::as_path).chain(context.common.config.as_deref());
    let output = destination::for_result(out, inputs)?;

    let mut book = Book::new();
    let bad = add_games(&context.game, files, plies, &mut book)?;
    if bad > 0 && !skip_bad {
        bail!(
            "nothing was written, for {}: mend that, or give --skip-bad",
            show_many(bad, "bad game")
        );
    }
    if book.games() == 0 {
        bail!("nothing was written: there are no games");
    }

    let bytes = context.game.write_book(&book)?;
    output.replace(&bytes)?;
    let text = format!(
        "{}: {}, {} bytes",
        out.display(),
        show_many(book.games(), "game"),
        show_count(bytes.len() as u64)
    );
    let json = json!({ "games": book.games(), "skipped": bad, "bytes": bytes.len() });
    context.tell(&Answer { json, text })?;
    Ok(true)
}

/// Reports each bad game, and gives their number.
fn add_games(
    game: &AnyGame,
    files: &[PathBuf],
    plies: Option<usize>,
    book: &mut Book<AnyGame>,
) -> Result<u64> {
    let spinner = Progress::spinner();
    let mut bad = 0;
    for path in files {
        for record in game.read_games(path)? {
            let added = record.and_then(|mut record| {
                record.moves.truncate(plies.unwrap_or(usize::MAX));
                book.add(&record)
            });
            if let Err(error) = added {
                spinner.aside(|| complain(&error));
                bad += 1;
            }
        }
    }
    Ok(bad)
}
