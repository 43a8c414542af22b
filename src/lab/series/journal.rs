//! A match's file: a header of settings, then a line of JSON for each finished pair.

use std::fs::File;
use std::io::{Cursor, Read, Write};
use std::path::Path;

use serde::Serialize;

use super::numbering::check_repeats;
use crate::error::bail;
use crate::lab::Pair;
use crate::lab::matches::header::{Header, read_header};
use crate::text::lines::Lines;
use crate::text::output::Output;
use crate::{Error, ErrorKind, Result};

/// What a match's file holds.
pub(in crate::lab) struct Contents {
    pub(in crate::lab) header: Header,
    pub(in crate::lab) pairs: Vec<Pair>,
    /// The pairs as they are written, a line each.
    text: String,
}

impl Contents {
    /// Reads a file however it was saved. A last line that a kill cut short is left out.
    pub(in crate::lab) fn read(source: impl Read + 'static) -> Result<Self> {
        let is_blank = |line: &Result<(u64, String)>| {
            line.as_ref().is_ok_and(|(_, text)| text.trim().is_empty())
        };
        let is_cut =
            |error: &Error| error.kind() == ErrorKind::Io(std::io::ErrorKind::UnexpectedEof);
        let mut lines = Lines::new(source)?.filter(|line| !is_blank(line)).peekable();

        let (number, text) = lines.next().and_then(Result::ok).unwrap_or((1, String::new()));
        let header = read_header(&text).map_err(|error| error.at_line(number))?;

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
        let has_bad_number = !(1..=self.header.pairs).contains(&pair.number);
        let has_bad_score = pair.halves().iter().any(|&halves| halves > 2);
        if has_bad_number || has_bad_score {
            bail!("the pair's number or score is out of range");
        }
        self.pairs.push(pair);
        self.text += line;
        self.text.push('\n');
        Ok(())
    }
}

fn line_of(value: &impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(value).map_err(Error::new)? + "\n")
}

/// A match file that is open for more pairs, and locked against a second writer.
pub(in crate::lab) struct Journal {
    file: File,
    output: Output,
}

impl Journal {
    /// Opens or starts the file, and gives the pairs that it has. A shorter match is extended.
    pub(in crate::lab) fn open(path: &Path, header: &Header) -> Result<(Self, Vec<Pair>)> {
        let output = Output::new(path)?;
        let mut journal = Self { file: lock(&output)?, output };
        let mut bytes = Vec::new();
        journal.file.read_to_end(&mut bytes)?;
        if bytes.is_empty() {
            journal.append(header)?;
            return Ok((journal, Vec::new()));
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

    pub(in crate::lab) fn record(&mut self, pair: &Pair) -> Result<()> {
        self.append(pair).map_err(|error| error.in_file(self.output.name()))
    }

    fn append(&mut self, value: &impl Serialize) -> Result<()> {
        let line = line_of(value)?;
        let bytes = self.output.encode(line.as_bytes())?;
        Ok(self.file.write_all(&bytes)?)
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
