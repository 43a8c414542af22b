//! `--config`: each key of the file becomes the flag of its name, unless that flag was given.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::IsTerminal;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command, CommandFactory, Parser};
use toml::{Spanned, Value};

use super::args::Args;
use super::invocation;
use crate::text::{file, unknown};
use crate::{Error, Result, sort};

const VERSION: u32 = 1;

static JSON: AtomicBool = AtomicBool::new(false);

/// Whether JSON was asked for. Even a failure to read the settings is then reported in JSON.
pub(super) fn wants_json() -> bool {
    JSON.load(Relaxed)
}

/// The program's arguments, with those from `--config`. Bad usage ends the program.
pub(super) fn arguments(mut words: Vec<OsString>) -> Result<Args> {
    let invocation = invocation::command(&words);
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
    args.common.invocation = invocation;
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
    let known = all_flags(&root);
    let given = root.clone().get_matches_from(words);
    let (command, given) = innermost(&root, &given);

    let mut flags = Vec::new();
    for (key, value) in settings {
        let line = line_of(&value);
        let key = key.replace('_', "-");
        if !known.contains(&key.as_str()) {
            return Err(unknown("setting", &key, &known).at_line(line));
        }
        // One file can serve every command, so a setting that this command lacks is not an error.
        let Some(flag) = command.get_arguments().find(|it| it.get_long() == Some(&key)) else {
            continue;
        };
        if !is_overridden(flag, given) {
            flags.extend(as_flags(&key, flag, value.get_ref()));
            check_usage(words, &flags).map_err(|error| error.at_line(line))?;
        }
    }
    Ok(flags)
}

/// Whether the command line has `flag`, or another that takes its place.
fn is_overridden(flag: &Arg, given: &ArgMatches) -> bool {
    let is_given = |id: &str| given.value_source(id) == Some(ValueSource::CommandLine);
    match flag.get_id().as_str() {
        "position" | "positions" => is_given("position") || is_given("positions"),
        id => is_given(id),
    }
}

fn as_flags(key: &str, flag: &Arg, value: &Value) -> Vec<OsString> {
    let with_value = |value: &Value| format!("--{key}={}", word(value)).into();
    let is_switch = !flag.get_action().takes_values();
    match value {
        Value::Boolean(true) if is_switch => vec![format!("--{key}").into()],
        Value::Boolean(false) if is_switch => Vec::new(),
        Value::Array(items) if key != "moves" => items.iter().map(with_value).collect(),
        value => vec![with_value(value)],
    }
}

/// Gives the first line of clap's complaint, if it has one.
fn check_usage(words: &[OsString], flags: &[OsString]) -> Result<()> {
    let Err(error) = Args::try_parse_from(words.iter().chain(flags)) else { return Ok(()) };
    let error = error.to_string();
    let cause = error.lines().next().unwrap_or_default().trim_start_matches("error: ");
    Err(Error::new(cause))
}

fn innermost<'a>(command: &'a Command, given: &'a ArgMatches) -> (&'a Command, &'a ArgMatches) {
    if let Some((name, given)) = given.subcommand()
        && let Some(below) = command.find_subcommand(name)
    {
        return innermost(below, given);
    }
    (command, given)
}

fn all_flags(command: &Command) -> Vec<&str> {
    let own = command.get_arguments().filter_map(Arg::get_long);
    let mut flags: Vec<&str> = own.chain(command.get_subcommands().flat_map(all_flags)).collect();
    flags.retain(|flag| !matches!(*flag, "config" | "help" | "version"));
    sort::by(&mut flags, Ord::cmp);
    flags.dedup();
    flags
}

fn word(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(word).collect::<Vec<_>>().join(" "),
        Value::Table(table) => {
            let settings = table.iter().map(|(key, value)| format!("{key}={}", word(value)));
            settings.collect::<Vec<_>>().join(",")
        }
        other => other.to_string(),
    }
}
