//! The command that is running, as results name it.

use std::ffi::OsString;
use std::path::Path;

/// These flags say where and how a result is made or written, and do not change it. They are left
/// out, so that every shard of a series names the command that gives the whole series.
const INCIDENTAL_FLAGS: [&str; 6] =
    ["--concurrency", "--format", "--out", "--pgn", "--report", "--shard"];
const INCIDENTAL_SWITCH: &str = "--json";

/// The running command, quoted for a shell.
pub(super) fn command(words: &[OsString]) -> String {
    let mut words = words.iter().map(|word| word.to_string_lossy().into_owned());
    let path = words.next().unwrap_or_default();
    let program = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy();

    let mut kept = vec![quote(&program)];
    while let Some(word) = words.next() {
        let flag = word.split('=').next().unwrap_or_default();
        if INCIDENTAL_FLAGS.contains(&word.as_str()) {
            words.next();
        } else if !INCIDENTAL_FLAGS.contains(&flag) && word != INCIDENTAL_SWITCH {
            kept.push(quote(&word));
        }
    }
    kept.join(" ")
}

fn quote(word: &str) -> String {
    // `shlex` would quote every spec, for its `=`.
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "+,-./:=_".contains(letter);
    if word.starts_with(|letter| letter != '=') && word.chars().all(is_plain) {
        return word.to_owned();
    }
    shlex::try_quote(word).map_or_else(|_| word.to_owned(), String::from)
}
