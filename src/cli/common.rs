//! The flags that every command shares.

use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::book::Match;
use crate::text::{quoted, units, unknown};
use crate::tree::Retention;
use crate::{Error, Result};

#[derive(clap::Args)]
#[command(next_help_heading = "Common options")]
pub(super) struct Common {
    /// The game, as `list` shows it
    #[arg(long, global = true, value_name = "SPEC")]
    pub(super) game: Option<String>,
    /// FEN for chess; otherwise the moves played
    #[arg(long, global = true, value_name = "TEXT")]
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
    /// Limit the visits, as in 500k
    #[arg(long, global = true, value_name = "N", value_parser = units::read_count)]
    pub(super) nodes: Option<u64>,
    /// Limit the time, as in 500ms
    #[arg(long, global = true, value_parser = units::read_time)]
    pub(super) time: Option<Duration>,
    /// Which nodes the tree keeps: never, revisited or all
    #[arg(long, global = true, value_name = "POLICY", default_value = "revisited", value_parser = retention)]
    pub(super) retain: Retention,
    /// The tree's budget
    #[arg(long, global = true, value_name = "SIZE", default_value = "64MiB", value_parser = units::read_bytes)]
    pub(super) memory: usize,
    /// The budget of a strategy's table or statistics
    #[arg(long, global = true, value_name = "SIZE", default_value = "16MiB", value_parser = units::read_bytes)]
    pub(super) table: usize,
    /// Threads for strong and mcts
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
    pub(super) book_without: Vec<Match>,
    /// Choose book moves by popularity alone, not by results
    #[arg(long, global = true)]
    pub(super) book_variety: bool,
    /// The same settings from TOML; flags win
    #[arg(long, global = true, value_name = "FILE")]
    pub(super) config: Option<PathBuf>,
    /// Write one JSON object a line
    #[arg(long, global = true)]
    pub(super) json: bool,
}

impl Common {
    /// The files that these flags read, among them any that a game or a strategy names.
    pub(super) fn inputs(&self) -> impl Iterator<Item = &Path> {
        let settings = self.game.iter().chain(&self.strategy).filter_map(|it| it.split_once(':'));
        let named = settings.flat_map(|(_, text)| text.split([',', '=']).chain([text]));
        let given = self.book.iter().chain(&self.positions).chain(&self.config);
        given.map(PathBuf::as_path).chain(named.map(Path::new).filter(|path| path.is_file()))
    }
}

#[derive(Clone)]
pub(super) struct Weights(pub(super) Vec<(String, f64)>);

fn weights(text: &str) -> Result<Weights> {
    let weight = |part: &str| {
        let read = part
            .split_once('=')
            .and_then(|it| Some((it.0.trim().to_owned(), it.1.trim().parse().ok()?)));
        read.ok_or_else(|| Error::new(format!("{} is not NAME=NUMBER", quoted(part))))
    };
    text.split(',')
        .filter(|part| !part.trim().is_empty())
        .map(weight)
        .collect::<Result<_>>()
        .map(Weights)
}

pub(super) const POLICIES: [(&str, Retention); 3] =
    [("never", Retention::Never), ("revisited", Retention::Revisited), ("all", Retention::All)];

pub(super) fn retention(text: &str) -> Result<Retention> {
    let found = POLICIES.into_iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
    found.map(|(_, policy)| policy).ok_or_else(|| unknown("policy", text, &POLICIES.map(|it| it.0)))
}

fn kind(text: &str) -> Result<Match> {
    let names: Vec<String> = Match::ALL.iter().map(Match::to_string).collect();
    let at = names.iter().position(|name| name == text);
    at.map(|at| Match::ALL[at]).ok_or_else(|| unknown("kind of match", text, &names))
}

/// Reads two numbers with `separator` between them.
pub(super) fn two<T: std::str::FromStr>(text: &str, separator: &str) -> Result<(T, T)> {
    let both = text
        .split_once(separator)
        .and_then(|(a, b)| a.trim().parse().ok().zip(b.trim().parse().ok()));
    both.ok_or_else(|| Error::new(format!("write two numbers with {separator:?} between them")))
}
