//! The flags that every command shares.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::Result;
use crate::book::MatchKind;
use crate::error::bail;
use crate::tablebase::Builder;
use crate::text::{files_named_in, quoted, units, unknown};
use crate::tree::{Allowance, Retention};

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub(super) struct Common {
    /// The game, as `list` shows it
    #[arg(long, global = true, value_name = "SPEC")]
    pub(super) game: Option<String>,
    /// The moves played; or FEN for chess, and for Othello also a board; or as UCI writes it
    #[arg(long, global = true, value_name = "TEXT", allow_hyphen_values = true, value_parser = position)]
    pub(super) position: Option<String>,
    /// Moves played from the position, as history
    #[arg(long, global = true, value_name = "\"A B C\"")]
    pub(super) moves: Option<String>,
    /// A position a line; - for standard input
    #[arg(long, global = true, value_name = "FILE", conflicts_with = "position")]
    pub(super) positions: Option<PathBuf>,
    /// NAME[:KEY=VALUE,...], as `list` shows them
    #[arg(long, global = true, value_name = "SPEC")]
    pub(super) strategy: Vec<String>,
    /// Limit the depth, in plies
    #[arg(long, global = true, value_name = "N")]
    pub(super) depth: Option<u8>,
    /// Limit the nodes, a rollout's positions among them, as in 500k
    #[arg(long, global = true, value_name = "N", value_parser = units::read_count)]
    pub(super) nodes: Option<u64>,
    /// Limit the time, as in 500ms
    #[arg(long, global = true, value_parser = units::read_time)]
    pub(super) time: Option<Duration>,
    /// Limit the simulations of mcts, as in 10k
    #[arg(long, global = true, value_name = "N", value_parser = units::read_count)]
    pub(super) simulations: Option<u64>,
    /// Which nodes the tree keeps: never, revisited or all
    #[arg(long, global = true, value_name = "POLICY", default_value = "revisited", value_parser = retention)]
    pub(super) retain: Retention,
    /// The tree's budget [default: 64MiB; to build a tablebase, 4GiB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = units::read_bytes)]
    pub(super) memory: Option<usize>,
    /// The budget of the cache of fitnesses; 0 for none [default: as suits the fitness]
    #[arg(long, global = true, value_name = "SIZE", value_parser = units::read_bytes)]
    pub(super) cache: Option<usize>,
    /// The budget of a strategy's table or statistics
    #[arg(long, global = true, value_name = "SIZE", default_value = "16MiB", value_parser = units::read_bytes)]
    pub(super) table: usize,
    /// Threads for a search, solve or tablebase build
    #[arg(long, global = true, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=256))]
    pub(super) threads: u16,
    /// The seed of every random choice [default: 0; in play and for uci's book, the time]
    #[arg(long, global = true, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// As in material=1,mobility=0.024; criteria not named get zero
    #[arg(long, global = true, value_name = "NAME=W,...", value_parser = weights)]
    pub(super) weights: Option<Weights>,
    /// An opening book, `builtin` or `none`; repeatable
    #[arg(long, global = true, value_name = "FILE")]
    pub(super) book: Vec<PathBuf>,
    /// Kinds of book match to switch off: sequence, transposition, flipped, join
    #[arg(long, global = true, value_name = "KIND,...", value_delimiter = ',', value_parser = kind)]
    pub(super) book_without: Vec<MatchKind>,
    /// Choose book moves by popularity alone, not by results
    #[arg(long, global = true)]
    pub(super) book_variety: bool,
    /// A tablebase, whose positions are the leaves of every search; or `none`
    #[arg(long, global = true, value_name = "FILE")]
    tablebase: Option<PathBuf>,
    /// The same settings from TOML; flags win
    #[arg(long, global = true, value_name = "FILE")]
    pub(super) config: Option<PathBuf>,
    /// Write one JSON object a line
    #[arg(long, global = true)]
    pub(super) json: bool,
    /// The running command, as results name it.
    #[arg(skip)]
    pub(super) invocation: String,
}

impl Common {
    /// The files that these flags read, among them any that a game or a strategy names.
    pub(super) fn inputs(&self) -> impl Iterator<Item = &Path> {
        let given =
            self.book.iter().chain(&self.positions).chain(&self.config).chain(&self.tablebase);
        let named = self.game.iter().chain(&self.strategy).flat_map(|spec| files_named_in(spec));
        given.map(PathBuf::as_path).chain(named)
    }

    /// The files that affect the games of a match, apart from those that its strategies name. Each
    /// is labelled by its flag, since its path may differ from machine to machine.
    pub(super) fn experiment_inputs(&self) -> Vec<(String, &Path)> {
        let of_game: Vec<&Path> = self.game.iter().flat_map(|spec| files_named_in(spec)).collect();
        let tablebase = Vec::from_iter(self.tablebase());
        let books = self.book.iter().map(PathBuf::as_path).collect();
        let mut inputs = Vec::new();
        for (flag, mut paths) in [("game", of_game), ("tablebase", tablebase), ("book", books)] {
            paths.retain(|path| path.is_file());
            paths.dedup();
            for (path, number) in paths.into_iter().zip(1..) {
                let which =
                    if number == 1 { "the file".to_owned() } else { format!("file {number}") };
                inputs.push((format!("{which} of --{flag}"), path));
            }
        }
        inputs
    }

    pub(super) fn allowance(&self) -> Allowance {
        let budget = self.memory.unwrap_or(Allowance::default().budget);
        Allowance { retention: self.retain, budget, cache: self.cache }
    }

    /// A builder of tablebases, under `--memory` and `--threads`.
    pub(super) fn builder(&self) -> Builder {
        let builder = Builder::new().threads(self.threads.into());
        match self.memory {
            Some(bytes) => builder.memory(bytes),
            None => builder,
        }
    }

    /// The file of `--tablebase`.
    pub(super) fn tablebase(&self) -> Option<&Path> {
        self.tablebase.as_deref().filter(|&path| path != Path::new("none"))
    }

    /// Whether `--position` or `--moves` was given.
    pub(super) fn names_a_position(&self) -> bool {
        self.position.is_some() || self.moves.is_some()
    }
}

/// Reads `--position`. The text may start with hyphens, as an Othello board does. No flag is as
/// long as a board, so length tells them apart.
fn position(text: &str) -> Result<String> {
    if text.starts_with("--") && text.len() < 32 {
        bail!("a position is needed here, and that is a flag");
    }
    Ok(text.to_owned())
}

#[derive(Clone)]
pub(super) struct Weights(pub(super) Vec<(String, f64)>);

fn weights(text: &str) -> Result<Weights> {
    let parts = text.split(',').filter(|part| !part.trim().is_empty());
    Ok(Weights(parts.map(weight).collect::<Result<_>>()?))
}

fn weight(text: &str) -> Result<(String, f64)> {
    if let Some((name, number)) = text.split_once('=')
        && let Ok(number) = number.trim().parse()
    {
        return Ok((name.trim().to_owned(), number));
    }
    bail!("{} is not NAME=NUMBER", quoted(text))
}

pub(super) const POLICIES: [(&str, Retention); 3] =
    [("never", Retention::Never), ("revisited", Retention::Revisited), ("all", Retention::All)];

pub(super) fn retention(text: &str) -> Result<Retention> {
    match POLICIES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
        Some((_, policy)) => Ok(policy),
        None => Err(unknown("policy", text, &POLICIES.map(|(name, _)| name))),
    }
}

fn kind(text: &str) -> Result<MatchKind> {
    let names: Vec<String> = MatchKind::ALL.iter().map(MatchKind::to_string).collect();
    let at = names.iter().position(|name| name == text);
    at.map(|at| MatchKind::ALL[at]).ok_or_else(|| unknown("kind of match", text, &names))
}

/// Reads two numbers with `separator` between them.
pub(super) fn two<T: std::str::FromStr>(text: &str, separator: &str) -> Result<(T, T)> {
    if let Some((first, second)) = text.split_once(separator)
        && let Ok(first) = first.trim().parse()
        && let Ok(second) = second.trim().parse()
    {
        return Ok((first, second));
    }
    bail!("write two numbers with {separator:?} between them")
}

/// Reads `FROM-TO`, or one number for both.
pub(super) fn range<T: std::str::FromStr + Copy>(text: &str) -> Result<RangeInclusive<T>> {
    if let Ok(only) = text.trim().parse() {
        return Ok(only..=only);
    }
    two(&text.replace("..", "-"), "-").map(|(from, to)| from..=to)
}
