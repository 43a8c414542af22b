//! A match's file: a header of settings, then a line of JSON for each finished pair.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Pair;
use crate::error::bail;
use crate::text::file;
use crate::{Error, Result};

const FORMAT: &str = "plytree-match";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize, Clone)]
pub(super) struct Header {
    format: String,
    version: u32,
    /// This file's shard, from 1, and the number of shards.
    shard: (u64, u64),
    pub(super) pairs: u64,
    pub(super) sprt: Option<(f64, f64)>,
    settings: BTreeMap<String, Value>,
}

impl Header {
    pub(super) fn new(
        shard: (u64, u64),
        pairs: u64,
        sprt: Option<(f64, f64)>,
        settings: BTreeMap<String, Value>,
    ) -> Self {
        Self { format: FORMAT.to_owned(), version: VERSION, shard, pairs, sprt, settings }
    }

    /// Fails on the first setting that differs, the shard aside.
    pub(super) fn agree(&self, other: &Self) -> Result<()> {
        let [own, theirs] = [self, other].map(|it| {
            let mut all = it.settings.clone();
            all.extend([
                ("pairs".into(), it.pairs.into()),
                ("sprt".into(), serde_json::json!(it.sprt)),
            ]);
            all
        });
        let value =
            |all: &BTreeMap<String, Value>, key: &str| all.get(key).cloned().unwrap_or_default();
        match own.keys().chain(theirs.keys()).find(|key| value(&own, key) != value(&theirs, key)) {
            Some(key) => {
                let (found, wanted) = (value(&theirs, key), value(&own, key));
                bail!("it is from other settings: {key} is {found}, not {wanted}")
            }
            None => Ok(()),
        }
    }
}

/// A file's header and pairs, and how many of its bytes they take. A last line that a kill cut
/// short is not among them.
pub(super) fn parse(bytes: &[u8]) -> Result<(Header, Vec<Pair>, usize)> {
    let mut lines = bytes.split_inclusive(|&byte| byte == b'\n').zip(1..);
    let first = lines.next().map_or(&[][..], |(line, _)| line);
    let mut length = first.len();
    let first = first.strip_prefix("\u{feff}".as_bytes()).unwrap_or(first);
    let json = serde_json::from_slice::<Value>(first).ok().filter(|json| json["format"] == FORMAT);
    let json = json.ok_or_else(|| Error::new("this is not a plytree match file").at_line(1))?;
    file::check_version(json["version"].as_u64().map(|it| it.try_into().unwrap_or(0)), VERSION)?;
    let header: Header = serde_json::from_value(json).map_err(|it| Error::new(it).at_line(1))?;
    let mut pairs = Vec::new();
    for (line, number) in lines {
        match serde_json::from_slice::<Pair>(line) {
            Ok(pair)
                if (1..=header.pairs).contains(&pair.number)
                    && pair.games.iter().all(|it| it.halves <= 2) =>
            {
                pairs.push(pair);
            }
            Ok(_) => {
                return Err(
                    Error::new("the pair's number or score is out of range").at_line(number)
                );
            }
            Err(_) if line.trim_ascii().is_empty() => {}
            Err(error) if error.is_eof() && !line.ends_with(b"\n") => break,
            Err(error) => {
                return Err(Error::new(error).within("the pair is damaged").at_line(number));
            }
        }
        length += line.len();
    }
    Ok((header, pairs, length))
}

/// A match file that is open for more pairs, and locked against a second writer.
pub(super) struct Journal(File);

impl Journal {
    /// Opens or starts the file, and gives the pairs that it has.
    pub(super) fn open(path: &Path, header: &Header) -> Result<(Self, Vec<Pair>)> {
        let mut file = File::options().read(true).append(true).create(true).open(path)?;
        if !file.metadata()?.is_file() {
            bail!("a match's file must be an ordinary file");
        }
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            bail!("another match is writing to it");
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        let mut journal = Self(file);
        if bytes.is_empty() {
            return journal.append(header).map(|()| (journal, Vec::new()));
        }
        let (found, pairs, length) = parse(&bytes)?;
        header.agree(&found)?;
        if found.shard != header.shard {
            bail!("it is from other settings: its shard is {}/{}", found.shard.0, found.shard.1);
        }
        check_repeats(&pairs)?;
        journal.0.set_len(length as u64)?;
        if !bytes[..length].ends_with(b"\n") {
            journal.0.write_all(b"\n")?;
        }
        Ok((journal, pairs))
    }

    pub(super) fn append(&mut self, line: &impl Serialize) -> Result<()> {
        let line = serde_json::to_string(line).map_err(Error::new)? + "\n";
        Ok(self.0.write_all(line.as_bytes())?)
    }
}

/// Lists the first few numbers.
pub(super) fn some_of(numbers: impl Iterator<Item = u64>) -> Option<String> {
    let numbers: Vec<String> = numbers.take(31).map(|number| number.to_string()).collect();
    let more = if numbers.len() > 30 { " and more" } else { "" };
    (!numbers.is_empty()).then(|| numbers[..numbers.len().min(30)].join(", ") + more)
}

pub(super) fn counts(pairs: &[Pair]) -> BTreeMap<u64, u32> {
    let mut counts = BTreeMap::new();
    pairs.iter().for_each(|pair| *counts.entry(pair.number).or_default() += 1);
    counts
}

pub(super) fn check_repeats(pairs: &[Pair]) -> Result<()> {
    let repeated = counts(pairs).into_iter().filter(|&(_, count)| count > 1).map(|it| it.0);
    some_of(repeated)
        .map_or(Ok(()), |numbers| Err(Error::new(format!("repeated pairs: {numbers}"))))
}
