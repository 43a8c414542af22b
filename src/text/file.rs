//! Reading whole files, with the file's name in every error.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde::de::DeserializeOwned;

use super::lines::Lines;
use super::wording::quoted;
use crate::error::bail;
use crate::{Error, Result};

const LARGEST_DOCUMENT: usize = 64 << 20;

/// Opens `path`; `-` is standard input.
pub(crate) fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(std::io::stdin()));
    }
    Ok(Box::new(File::open(path).map_err(|error| Error::from(error).in_file(path))?))
}

/// The decoded, numbered lines of a file.
pub(crate) fn lines(path: &Path) -> Result<impl Iterator<Item = Result<(u64, String)>> + use<>> {
    let lines = Lines::new(open(path)?).map_err(|error| error.in_file(path))?;
    let path = path.to_owned();
    Ok(lines.map(move |line| line.map_err(|error| error.in_file(&path))))
}

/// Decodes a small file and gives it to `parse`.
pub(crate) fn parse<T>(path: &Path, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
    let mut text = String::new();
    for line in lines(path)? {
        let (_, line) = line?;
        text += &line;
        text.push('\n');
        if text.len() > LARGEST_DOCUMENT {
            bail!("{}: the file is larger than the limit of 64 MiB", path.display());
        }
    }
    parse(&text).map_err(|error| error.in_file(path))
}

/// Reads TOML, naming the line at fault.
#[cfg_attr(not(any(feature = "chess", feature = "cli")), expect(dead_code))]
pub(crate) fn from_toml<T: DeserializeOwned>(text: &str) -> Result<T> {
    toml::from_str(text).map_err(|error| {
        let failure = Error::new(error.message().trim().replace('\n', ": "));
        match error.span().and_then(|span| text.get(..span.start)) {
            Some(before) => failure.at_line(before.matches('\n').count() as u64 + 1),
            None => failure,
        }
    })
}

/// The CRC-32 of `parts`, end to end.
pub(crate) fn checksum(parts: &[&[u8]]) -> [u8; 4] {
    let mut crc = flate2::Crc::new();
    for part in parts {
        crc.update(part);
    }
    crc.sum().to_le_bytes()
}

/// Refuses a file from a later plytree than this one.
pub(crate) fn check_version(version: u32, known: u32) -> Result<()> {
    if !(1..=known).contains(&version) {
        bail!("format version {version} is unknown: this plytree reads up to version {known}");
    }
    Ok(())
}

/// As [`check_version`], for a number that a person may have put in quotes.
pub(crate) fn check_written_version(found: &impl Display, known: u32) -> Result<()> {
    let text = found.to_string();
    let number = text.trim().trim_matches(['"', '\'']);
    match number.strip_suffix(".0").unwrap_or(number).parse() {
        Ok(version) => check_version(version, known),
        Err(_) => {
            bail!("the version must be a whole number such as {known}, not {}", quoted(number))
        }
    }
}
