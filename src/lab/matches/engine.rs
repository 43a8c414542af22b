//! How an outside engine is named.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::error::bail;
use crate::search::Limits;
use crate::text::{quoted, units};
use crate::{Error, Result, Spec};

/// How to start an outside engine.
#[derive(Debug, Clone)]
pub struct Engine {
    pub(super) name: String,
    pub(super) command: String,
    pub(super) arguments: Vec<String>,
    pub(super) options: Vec<(String, String)>,
    pub(super) timeout: Duration,
    /// The engine's own limits, if it has any.
    pub(super) limits: Option<Limits>,
}

impl Engine {
    /// The files that the engine's arguments and options name, except logs. A file counts as a log
    /// if its option has "log" in its name, or if it was written after `since`, a time just before
    /// the engine started.
    pub(super) fn inputs(&self, since: SystemTime) -> Vec<PathBuf> {
        let options = self.options.iter().filter(|(name, _)| !name.to_lowercase().contains("log"));
        let words = self.arguments.iter().chain(options.map(|(_, value)| value));
        // An argument may be a setting itself, as in `--net=FILE`.
        let names = words.flat_map(|word| [word, word.rsplit('=').next().unwrap_or_default()]);
        let is_being_written = |path: &Path| {
            let modified = path.metadata().and_then(|it| it.modified());
            modified.is_ok_and(|time| (since..=SystemTime::now()).contains(&time))
        };
        names.map(PathBuf::from).filter(|path| path.is_file() && !is_being_written(path)).collect()
    }

    /// The file that its command runs, if that can be found.
    pub(super) fn program(&self) -> Option<PathBuf> {
        let command = Path::new(&self.command);
        let folders: Vec<PathBuf> = match command.components().count() {
            1 => std::env::split_paths(&std::env::var_os("PATH")?).collect(),
            _ => vec![PathBuf::new()],
        };
        let mut paths = folders.iter().map(|folder| folder.join(command));
        paths.find(|path| path.is_file())
    }
}

impl std::str::FromStr for Engine {
    type Err = Error;

    /// Reads `uci:cmd=PATH`, with any of `args=WORDS`, `option.NAME=VALUE` and `timeout=60s`. The
    /// timeout is how long the engine may take to start, or to move when there is no time limit.
    /// `args` is quoted as in a shell, though no shell runs it. `nodes=`, `time=` and `depth=` give
    /// the engine limits of its own.
    fn from_str(text: &str) -> Result<Self> {
        let mut spec: Spec = text.parse()?;
        let command = spec.text("cmd");
        let arguments = spec.text("args").unwrap_or_default();
        let timeout = units::read_time(spec.text("timeout").as_deref().unwrap_or("60s"))?;
        let options = spec.prefixed("option.");
        let limits = Limits::take_from(&mut spec)?;
        spec.finish()?;
        if limits.simulations.is_some() {
            bail!("UCI has no limit on simulations: limit the engine's nodes, depth or time");
        }

        let Some(command) = command else { bail!("an outside engine is uci:cmd=PATH") };
        let options: Vec<_> =
            options.iter().map(|(name, value)| (words(name), unquoted(value))).collect();
        for (name, value) in &options {
            if value.contains(char::is_control) {
                bail!("the value of the option {} must be one line of text", quoted(name));
            }
        }
        Ok(Self {
            name: text.to_owned(),
            command: unquoted(&command),
            arguments: split(&arguments)?,
            options,
            timeout,
            limits: (limits != Limits::default()).then_some(limits),
        })
    }
}

/// `text` with single spaces between its words, as UCI compares names.
fn words(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn unquoted(text: &str) -> String {
    let within = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    within('"').or_else(|| within('\'')).unwrap_or(text).to_owned()
}

fn split(arguments: &str) -> Result<Vec<String>> {
    // On Windows a backslash separates folders, and escapes nothing.
    let text = if cfg!(windows) { arguments.replace('\\', "\\\\") } else { arguments.to_owned() };
    let unclosed = || Error::new(format!("a quote is never closed in args {}", quoted(arguments)));
    shlex::split(&text).ok_or_else(unclosed)
}
