//! A match's file: a header of settings, then a line of JSON for each finished pair.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::Pair;
use crate::error::bail;
use crate::text::file;
use crate::text::lines::Lines;
use crate::text::output::Output;
use crate::{Error, ErrorKind, Result};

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
    /// Whether its test counts a repeated pair once, as release 1's did not.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) distinct: bool,
    settings: BTreeMap<String, Value>,
}

impl Header {
    pub(super) fn new(
        shard: (u64, u64),
        pairs: u64,
        sprt: Option<(f64, f64)>,
        settings: BTreeMap<String, Value>,
    ) -> Self {
        let distinct = sprt.is_some();
        Self { format: FORMAT.to_owned(), version: VERSION, shard, pairs, sprt, distinct, settings }
    }

    fn check_continues(&self, earlier: &Self) -> Result<()> {
        self.agree(earlier)?;
        let Self { shard: (index, count), pairs, .. } = *earlier;
        if (index, count) != self.shard {
            bail!("it is from other settings: its shard is {index}/{count}");
        }
        if pairs > self.pairs {
            bail!(
                "it is a match of {pairs} pairs, which can be raised, but not lowered to {}",
                self.pairs
            );
        }
        Ok(())
    }

    /// Fails on the first setting that differs, but for the shard and the number of pairs.
    pub(super) fn agree(&self, other: &Self) -> Result<()> {
        let [own, theirs] = [self, other].map(|it| {
            let mut all = it.settings.clone();
            all.insert("sprt".into(), serde_json::json!(it.sprt));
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

/// What a match's file holds.
pub(super) struct Contents {
    pub(super) header: Header,
    pub(super) pairs: Vec<Pair>,
    /// The pairs as they are written, a line each.
    text: String,
}

impl Contents {
    /// Reads a file however it was saved. A last line that a kill cut short is left out.
    pub(super) fn read(source: impl Read + 'static) -> Result<Self> {
        let is_blank =
            |line: &Result<(u64, String)>| line.as_ref().is_ok_and(|it| it.1.trim().is_empty());
        let is_cut =
            |error: &Error| error.kind() == ErrorKind::Io(std::io::ErrorKind::UnexpectedEof);
        let mut lines = Lines::new(source)?.filter(|line| !is_blank(line)).peekable();
        let first = lines.next().and_then(Result::ok).unwrap_or((1, String::new()));
        let header = read_header(&first.1).map_err(|error| error.at_line(first.0))?;
        let mut contents = Self { header, pairs: Vec::new(), text: String::new() };
        while let Some(line) = lines.next() {
            let (number, text) = match line {
                Err(error) if is_cut(&error) => break,
                line => line?,
            };
            match serde_json::from_str::<Pair>(&text) {
                Ok(pair) => contents.add(pair, &text).map_err(|error| error.at_line(number))?,
                Err(error) if error.is_eof() && lines.peek().is_none() => break,
                Err(error) => {
                    return Err(Error::new(error).within("the pair is damaged").at_line(number));
                }
            }
        }
        Ok(contents)
    }

    fn add(&mut self, pair: Pair, line: &str) -> Result<()> {
        if !(1..=self.header.pairs).contains(&pair.number) || pair.halves().iter().any(|&it| it > 2)
        {
            bail!("the pair's number or score is out of range");
        }
        self.pairs.push(pair);
        self.text += line;
        self.text.push('\n');
        Ok(())
    }
}

fn read_header(line: &str) -> Result<Header> {
    let json = serde_json::from_str::<Value>(line).ok().filter(|json| json["format"] == FORMAT);
    let Some(json) = json else { bail!("this is not a plytree match file") };
    if let Some(version) = json["version"].as_u64() {
        file::check_version(version.try_into().unwrap_or(0), VERSION)?;
    }
    serde_json::from_value(json).map_err(Error::new)
}

fn line_of(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value).map_err(Error::new)? + "\n")
}

/// A match file that is open for more pairs, and locked against a second writer.
pub(super) struct Journal {
    file: File,
    output: Output,
}

impl Journal {
    /// Opens or starts the file, and gives the pairs that it has. A shorter match is extended.
    pub(super) fn open(path: &Path, header: &Header) -> Result<(Self, Vec<Pair>)> {
        let output = Output::new(path)?;
        let mut journal = Self { file: lock(&output)?, output };
        let mut bytes = Vec::new();
        journal.file.read_to_end(&mut bytes)?;
        if bytes.is_empty() {
            return journal.append(header).map(|()| (journal, Vec::new()));
        }
        let found = Contents::read(Cursor::new(bytes.clone()))?;
        // A file with no pairs is from a match that could not start, so its settings bind nobody.
        if !found.pairs.is_empty() {
            header.check_continues(&found.header)?;
        }
        check_repeats(&found.pairs)?;

        // Lines can be added only to a file that ends in a whole one, and is encoded as they are.
        let clean = line_of(header)? + &found.text;
        if journal.output.is_gzipped() || clean.as_bytes() != bytes {
            let Self { file, output } = journal;
            output.replace(clean.as_bytes())?;
            drop(file);
            journal = Self { file: lock(&output)?, output };
        }
        Ok((journal, found.pairs))
    }

    pub(super) fn append(&mut self, line: &impl Serialize) -> Result<()> {
        Ok(self.file.write_all(&self.output.encode(line_of(line)?.as_bytes())?)?)
    }
}

fn lock(output: &Output) -> Result<File> {
    let Some(path) = output.file() else { bail!("a match's file must be an ordinary file") };
    let file = File::options().read(true).append(true).create(true).open(path)?;
    if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
        bail!("another match is writing to it");
    }
    Ok(file)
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
