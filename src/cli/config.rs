//! `--config`: each key of the file becomes the flag of its name, unless that flag was given.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::IsTerminal;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use clap::parser::ValueSource;
use clap::{ArgMatches, Command, CommandFactory, Parser};
use toml::{Spanned, Value};

use super::args::Args;
use crate::text::{file, unknown};
use crate::{Error, Result};

const VERSION: u32 = 1;

static JSON: AtomicBool = AtomicBool::new(false);

/// Whether JSON was asked for, so that even a failure to read the settings is written in it.
pub(super) fn wants_json() -> bool {
    JSON.load(Relaxed)
}

/// The program's arguments and its file's. Bad usage ends the program.
pub(super) fn arguments() -> Result<Args> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    if words.len() == 1 && !std::io::stdin().is_terminal() {
        words.push("uci".into());
    }
    let mut args = Args::parse_from(&words);
    JSON.store(args.common.json, Relaxed);
    if let Some(path) = &args.common.config {
        let flags = file::parse(path, |text| flags(text, &words))?;
        args = Args::parse_from(words.into_iter().chain(flags));
    }
    JSON.store(args.common.json, Relaxed);
    Ok(args)
}

fn flags(text: &str, words: &[OsString]) -> Result<Vec<OsString>> {
    let mut settings: BTreeMap<String, Spanned<Value>> = file::from_toml(text)?;
    let line_of =
        |value: &Spanned<Value>| text[..value.span().start].matches('\n').count() as u64 + 1;
    if let Some(version) = settings.remove("version") {
        let checked = file::check_written_version(version.get_ref(), VERSION);
        checked.map_err(|error| error.at_line(line_of(&version)))?;
    }
    let mut root = Args::command();
    root.build();
    let given = root.clone().get_matches_from(words);
    let ((command, given), mut flags) = (innermost(&root, &given), Vec::new());
    for (key, value) in settings {
        let line = line_of(&value);
        let (key, known) = (key.replace('_', "-"), all_flags(&root));
        if !known.contains(&key.as_str()) {
            return Err(unknown("setting", &key, &known).at_line(line));
        }
        // One file can serve every command, so a setting that this one lacks is no fault.
        let Some(flag) = command.get_arguments().find(|it| it.get_long() == Some(&key)) else {
            continue;
        };
        let is_given = |id: &str| given.value_source(id) == Some(ValueSource::CommandLine);
        let is_place = matches!(key.as_str(), "position" | "positions");
        if is_given(flag.get_id().as_str())
            || (is_place && (is_given("position") || is_given("positions")))
        {
            continue;
        }
        flags.extend(match value.get_ref() {
            Value::Boolean(on) if !flag.get_action().takes_values() => {
                Vec::from_iter(on.then(|| format!("--{key}").into()))
            }
            Value::Array(items) if key != "moves" => {
                items.iter().map(|it| format!("--{key}={}", word(it)).into()).collect()
            }
            value => vec![format!("--{key}={}", word(value)).into()],
        });
        if let Err(error) = Args::try_parse_from(words.iter().chain(&flags)) {
            let error = error.to_string();
            let cause = error.lines().next().unwrap_or_default().trim_start_matches("error: ");
            return Err(Error::new(cause).at_line(line));
        }
    }
    Ok(flags)
}

fn innermost<'a>(command: &'a Command, given: &'a ArgMatches) -> (&'a Command, &'a ArgMatches) {
    let below =
        given.subcommand().and_then(|(name, given)| Some((command.find_subcommand(name)?, given)));
    below.map_or((command, given), |(command, given)| innermost(command, given))
}

fn all_flags(command: &Command) -> Vec<&str> {
    let own = command.get_arguments().filter_map(clap::Arg::get_long);
    let mut flags: Vec<&str> = own.chain(command.get_subcommands().flat_map(all_flags)).collect();
    flags.retain(|flag| !matches!(*flag, "config" | "help" | "version"));
    flags.sort_unstable();
    flags.dedup();
    flags
}

fn word(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(word).collect::<Vec<_>>().join(" "),
        Value::Table(table) => table
            .iter()
            .map(|(key, it)| format!("{key}={}", word(it)))
            .collect::<Vec<_>>()
            .join(","),
        other => other.to_string(),
    }
}
