//! Writing for people and for programs. A closed pipe is an error to return, never a panic.

use std::fmt::Display;
use std::io::Write;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;

use crate::text::{printable, printable_lines};
use crate::{Error, Result};

/// Whether a command's checks passed. Its failures have been reported already.
pub(super) type Passed = bool;

/// Placeholders for the terminal's bold codes, replaced once users' text has been escaped. Unicode
/// reserves these two characters for a program's own use.
const BOLD_ON: char = '\u{fdd0}';
const BOLD_OFF: char = '\u{fdd1}';

/// Writes lines, in which no control character reaches the terminal.
pub(super) fn say(text: impl Display) -> Result<()> {
    let mut text = printable_lines(&text.to_string());
    if text.contains(BOLD_ON) && has_colour() {
        let style = Style::new().bold();
        text = text.replace(BOLD_ON, &style.render().to_string());
        text = text.replace(BOLD_OFF, &style.render_reset().to_string());
    }
    say_verbatim(&text)
}

/// Writes text without escaping it, for a game's drawing of a position, which has colours of its
/// own.
pub(super) fn say_verbatim(text: &str) -> Result<()> {
    Ok(writeln!(std::io::stdout().lock(), "{}", text.trim_end_matches('\n'))?)
}

/// Writes to standard error, where a failure has nowhere left to be reported.
pub(super) fn remark(text: impl Display) {
    drop(writeln!(std::io::stderr(), "{}", printable(&text.to_string())));
}

pub(super) fn complain(error: &Error) {
    remark(format!("error: {error}"));
}

pub(super) fn has_colour() -> bool {
    AutoStream::choice(&std::io::stdout()) != ColorChoice::Never
}

pub(super) fn bold(text: impl Display) -> String {
    if has_colour() { format!("{BOLD_ON}{text}{BOLD_OFF}") } else { text.to_string() }
}

/// Aligned lines of names and values.
pub(super) fn fields(rows: &[(&str, String)]) -> String {
    let width = rows.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0);
    rows.iter().map(|(name, value)| format!("{name:width$}  {value}\n")).collect()
}
