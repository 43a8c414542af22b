//! The options that a GUI can set.

use std::time::Duration;

use crate::Result;
use crate::cli::common::{Common, POLICIES, retention};
use crate::error::bail;
use crate::text::{quoted, unknown};
use crate::tree::Allowance;

const MIB: usize = 1 << 20;
const MOST_MIB: usize = 65_536;
/// The value of `Cache` that leaves its size to the fitness.
const AUTOMATIC: i64 = -1;

#[derive(Clone)]
pub(super) struct Options {
    pub(super) table: usize,
    pub(super) threads: usize,
    pub(super) lines: usize,
    pub(super) overhead: Duration,
    pub(super) chess960: bool,
    pub(super) player: PlayerOptions,
}

/// The options that can be changed only by making a new player.
#[derive(Clone, PartialEq)]
pub(super) struct PlayerOptions {
    pub(super) own_book: bool,
    /// Empty for the command line's book, or else the built-in one.
    pub(super) book_file: String,
    pub(super) strategy: String,
    pub(super) allowance: Allowance,
}

impl Options {
    pub(super) fn new(common: &Common, strategy: &str) -> Self {
        let player = PlayerOptions {
            own_book: common.book.iter().any(|path| path.as_os_str() != "none"),
            book_file: String::new(),
            strategy: strategy.to_owned(),
            allowance: common.allowance(),
        };
        let table = common.table;
        let threads = common.threads.into();
        let overhead = Duration::from_millis(10);
        Self { table, threads, lines: 1, overhead, chess960: false, player }
    }

    /// Each option's name, and its type as UCI declares it.
    pub(super) fn declarations(&self) -> [(&'static str, String); 12] {
        let spin = |value: usize, least, most: usize| {
            format!("spin default {} min {least} max {most}", value.max(least))
        };
        let Allowance { retention, budget, cache } = self.player.allowance;
        let policy = POLICIES.iter().find(|(_, policy)| *policy == retention);
        let policy = policy.map_or("", |(name, _)| name);
        let cache = cache.map_or(AUTOMATIC.to_string(), |bytes| bytes.div_ceil(MIB).to_string());
        [
            ("Hash", spin(self.table / MIB, 1, MOST_MIB)),
            ("Threads", spin(self.threads, 1, 256)),
            ("MultiPV", spin(self.lines, 1, 256)),
            ("Ponder", "check default false".into()),
            ("OwnBook", format!("check default {}", self.player.own_book)),
            ("BookFile", "string default <empty>".into()),
            ("Move Overhead", spin(self.overhead.as_millis() as usize, 0, 5000)),
            ("UCI_Chess960", format!("check default {}", self.chess960)),
            ("Strategy", format!("string default {}", self.player.strategy)),
            ("Tree Memory", spin(budget / MIB, 0, MOST_MIB)),
            ("Retain", format!("combo default {policy} var never var revisited var all")),
            ("Cache", format!("spin default {cache} min {AUTOMATIC} max {MOST_MIB}")),
        ]
    }

    pub(super) fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let number = |least: usize, most: usize| match value.parse::<i64>() {
            Ok(number) => Ok(number.clamp(least as i64, most as i64) as usize),
            Err(_) => bail!("{name} is a number, not {}", quoted(value)),
        };
        let bytes = |least_mib| number(least_mib, MOST_MIB).map(|mib| mib.saturating_mul(MIB));
        let check = || match value.to_lowercase().parse::<bool>() {
            Ok(on) => Ok(on),
            Err(_) => bail!("{name} is true or false, not {}", quoted(value)),
        };
        let is_automatic = value.parse().is_ok_and(|mib: i64| mib <= AUTOMATIC);
        match name.to_lowercase().as_str() {
            "hash" => self.table = bytes(1)?,
            "threads" => self.threads = number(1, 256)?,
            "multipv" => self.lines = number(1, 256)?,
            // `Ponder` only tells the engine that `go ponder` may come.
            "ponder" => _ = check()?,
            "ownbook" => self.player.own_book = check()?,
            "bookfile" => self.player.book_file = value.replace("<empty>", ""),
            "move overhead" => self.overhead = Duration::from_millis(number(0, 5000)? as u64),
            "uci_chess960" => self.chess960 = check()?,
            "strategy" => self.player.strategy = value.to_owned(),
            "tree memory" => self.player.allowance.budget = bytes(0)?,
            "retain" => self.player.allowance.retention = retention(value)?,
            "cache" if is_automatic => self.player.allowance.cache = None,
            "cache" => self.player.allowance.cache = Some(bytes(0)?),
            _ => return Err(unknown("option", name, &self.declarations().map(|it| it.0))),
        }
        Ok(())
    }
}
