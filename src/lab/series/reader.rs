//! Reading a series' file, however it was saved.

use std::any::Any;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::header::Header;
use super::plan::Plan;
use crate::error::bail;
use crate::text::file;
use crate::text::lines::Lines;
use crate::{Error, ErrorKind, Result};

/// Gives each entry with its text. If the writer was killed partway through the last line, that
/// line is left out.
pub(in crate::lab) struct Reader<P> {
    pub(in crate::lab) header: Header,
    pub(in crate::lab) plan: P,
    lines: Lines,
}

impl<P: Plan> Reader<P> {
    pub(in crate::lab) fn new(source: Box<dyn Read>) -> Result<Self> {
        let mut lines = Lines::new(source)?;
        let first = next_filled(&mut lines).and_then(Result::ok);
        let (number, text) = first.unwrap_or((1, String::new()));
        let (header, plan) = Header::read(&text).map_err(|error| error.at_line(number))?;
        Ok(Self { header, plan, lines })
    }

    fn read_entry(&mut self, text: &str) -> Result<Option<P::Entry>> {
        match serde_json::from_str(text) {
            Ok(entry) => {
                self.plan.check(&entry)?;
                Ok(Some(entry))
            }
            Err(error) if error.is_eof() && next_filled(&mut self.lines).is_none() => Ok(None),
            Err(_) if Header::read::<P>(text).is_ok() => {
                Err(Error::new("this is a second header: keep each shard in a file of its own"))
            }
            Err(error) => {
                Err(Error::new(error).within(format!("the {} is damaged", P::KIND.entry)))
            }
        }
    }
}

impl<P: Plan> Iterator for Reader<P> {
    type Item = Result<(P::Entry, String)>;

    fn next(&mut self) -> Option<Self::Item> {
        let is_cut =
            |error: &Error| error.kind() == ErrorKind::Io(std::io::ErrorKind::UnexpectedEof);
        let (number, text) = match next_filled(&mut self.lines)? {
            Ok(line) => line,
            Err(error) if is_cut(&error) => return None,
            Err(error) => return Some(Err(error)),
        };
        match self.read_entry(&text) {
            Ok(entry) => Some(Ok((entry?, text))),
            Err(error) => Some(Err(error.at_line(number))),
        }
    }
}

/// An entry of any plan. The type is erased so that code which handles entries is compiled once,
/// and not for each plan.
pub(super) type AnyEntry = Box<dyn Any + Send>;

/// An entry of a file.
pub(super) struct Stored {
    pub(super) entry: AnyEntry,
    pub(super) number: u64,
    pub(super) players: Vec<usize>,
    pub(super) text: String,
}

/// A file's header and entries.
pub(super) type Contents = (Header, Box<dyn Iterator<Item = Result<Stored>>>);

pub(super) fn open_untyped<P: Plan>(file: File) -> Result<Contents> {
    let reader = Reader::<P>::new(Box::new(file))?;
    let stored = |(entry, text)| Stored {
        number: P::number(&entry),
        players: P::players_of(&entry),
        entry: Box::new(entry),
        text,
    };
    Ok((reader.header.clone(), Box::new(reader.map(move |read| read.map(stored)))))
}

/// Gives `each` the entries of every file. Returns the header and the plan of the longest series
/// among them, so that if one shard was not extended with the rest, its missing entries can be
/// reported.
pub(in crate::lab) fn read_shards<P: Plan>(
    paths: &[impl AsRef<Path>],
    mut each: impl FnMut(P::Entry),
) -> Result<(Header, P)> {
    let mut longest: Option<(Header, P)> = None;
    for path in paths {
        let in_file = |error: Error| error.in_file(path);
        let mut reader = Reader::<P>::new(file::open(path.as_ref())?).map_err(in_file)?;
        for read in &mut reader {
            each(read.map_err(in_file)?.0);
        }
        if let Some((earlier, _)) = &longest {
            check_alike(earlier, &reader.header).map_err(in_file)?;
        }
        if longest.as_ref().is_none_or(|(header, _)| header.length() < reader.header.length()) {
            longest = Some((reader.header, reader.plan));
        }
    }
    longest.ok_or_else(|| Error::new("there are no files to merge"))
}

fn check_alike(one: &Header, other: &Header) -> Result<()> {
    if one.digests.is_some() != other.digests.is_some() {
        bail!(
            "shards of versions 1 and 2 cannot be shown to be of one experiment: run each older \
             shard's command again, which checks it and brings it up to date"
        );
    }
    one.agree(other)
}

/// The next line that is not blank.
fn next_filled(lines: &mut Lines) -> Option<Result<(u64, String)>> {
    lines.find(|line| !line.as_ref().is_ok_and(|(_, text)| text.trim().is_empty()))
}
