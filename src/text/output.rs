//! The one way in which files are written.
//!
//! An [`Output`] is made before the work starts, so that a bad destination wastes no work. It
//! writes through links, appends to devices and open descriptors, and keeps a gzipped file gzipped.
#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the library needs only part of it"))]

use std::borrow::Cow;
use std::fs::File;
use std::io::{self, IsTerminal, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::disk::{check_file, open_locked, replace};
use super::printable::printable_lines;
use super::stream::{is_gzip, unzipped};
use super::target::{Target, is_same, resolve};
use crate::error::bail;
use crate::{Error, Result};

/// Uncompressed bytes in a file with one of these extensions would look like a damaged archive.
const OTHER_COMPRESSIONS: [&str; 6] = ["7z", "bz2", "lz4", "xz", "zip", "zst"];

/// A destination that has been checked.
pub(crate) struct Output {
    /// As the user gave it, for messages.
    name: PathBuf,
    target: Target,
    is_gzipped: bool,
}

impl Output {
    /// Checks that `path` can be written, and changes nothing there. `-` is standard output.
    pub(crate) fn new(path: &Path) -> Result<Self> {
        Self::checked(path).map_err(|error| error.within("will not write").in_file(path))
    }

    fn checked(path: &Path) -> Result<Self> {
        let target = resolve(path)?;
        let mut start = Vec::new();
        if let Target::File(file) = &target {
            check_file(file)?;
            start = head(file);
        }

        // Release 1 wrote plain text under any name, and such a file may be resumed.
        let is_plain = matches!(start.first(), Some(b'{' | b'['));
        if OTHER_COMPRESSIONS.contains(&extension(path).as_str()) && !is_plain {
            bail!("the only compression is gzip: end the name in .gz");
        }
        let is_gzipped = extension(path) == "gz" || is_gzip(&start);
        Ok(Self { name: path.to_owned(), target, is_gzipped })
    }

    /// Refuses a file that is also one of `others`.
    pub(crate) fn apart_from<'a>(self, others: impl IntoIterator<Item = &'a Path>) -> Result<Self> {
        let Some(own) = self.file() else { return Ok(self) };
        let is_this = |other| match resolve(other) {
            Ok(Target::File(other)) => is_same(&other, own),
            _ => other == Path::new("-") && is_same(Path::new("/dev/stdin"), own),
        };
        if others.into_iter().any(is_this) {
            return Err(self.refusal("this command uses it for something else"));
        }
        Ok(self)
    }

    pub(crate) fn name(&self) -> &Path {
        &self.name
    }

    /// The path, if it is an ordinary file's.
    pub(crate) fn file(&self) -> Option<&Path> {
        match &self.target {
            Target::File(path) => Some(path),
            _ => None,
        }
    }

    /// Whether it is an ordinary file with something in it.
    pub(crate) fn is_occupied(&self) -> bool {
        self.file().is_some_and(|path| path.metadata().is_ok_and(|it| it.len() > 0))
    }

    pub(crate) fn is_gzipped(&self) -> bool {
        self.is_gzipped
    }

    /// The extension that tells the format, in lower case: `csv` for `table.csv.gz`.
    pub(crate) fn format(&self) -> String {
        match extension(&self.name) {
            outer if outer == "gz" => extension(&self.name.with_extension("")),
            outer => outer,
        }
    }

    pub(crate) fn refusal(&self, reason: impl std::fmt::Display) -> Error {
        Error::new(reason).within("will not write").in_file(&self.name)
    }

    /// `bytes` as they are stored. Gzip members may follow one another, so these can be appended.
    pub(crate) fn encode<'a>(&self, bytes: &'a [u8]) -> io::Result<Cow<'a, [u8]>> {
        if !self.is_gzipped {
            return Ok(bytes.into());
        }
        let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::default());
        encoder.write_all(bytes)?;
        encoder.finish().map(Cow::Owned)
    }

    /// Replaces a file's contents with `bytes`, so that a reader sees either the old contents or
    /// the new.
    pub(crate) fn replace(&self, bytes: &[u8]) -> Result<()> {
        let Some(path) = self.file() else { return self.append(bytes) };
        let written = self.encode(bytes).and_then(|encoded| replace(path, &encoded));
        written.map_err(|error| self.failure(error))
    }

    /// Appends `bytes`. An ordinary file gets all of them, or none if the write fails.
    pub(crate) fn append(&self, bytes: &[u8]) -> Result<()> {
        let write = || match &self.target {
            Target::StandardOutput => show(io::stdout(), &self.encode(bytes)?),
            Target::StandardError => show(io::stderr(), &self.encode(bytes)?),
            Target::Stream(path) => {
                show(File::options().append(true).open(path)?, &self.encode(bytes)?)
            }
            Target::File(path) => self.append_to_file(path, bytes),
        };
        write().map_err(|error| self.failure(error))
    }

    fn append_to_file(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = open_locked(path)?;
        if self.is_gzipped {
            // The whole file is rewritten, since it may be padded, or not gzipped yet.
            let mut whole = Vec::new();
            unzipped(file.try_clone()?)?.read_to_end(&mut whole)?;
            whole.extend(bytes);
            return replace(path, &self.encode(&whole)?);
        }
        let length = file.seek(SeekFrom::End(0))?;
        let written = file.write_all(bytes).and_then(|()| file.sync_all());
        if written.is_err() {
            drop(file.set_len(length));
        }
        written
    }

    fn failure(&self, error: io::Error) -> Error {
        Error::from(error).within("cannot write").in_file(&self.name)
    }
}

pub(crate) fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The first bytes of a file, if it has any.
fn head(path: &Path) -> Vec<u8> {
    let mut head = Vec::new();
    drop(File::open(path).and_then(|file| file.take(2).read_to_end(&mut head)));
    head
}

fn show(mut stream: impl Write + IsTerminal, bytes: &[u8]) -> io::Result<()> {
    if stream.is_terminal() {
        stream.write_all(printable_lines(&String::from_utf8_lossy(bytes)).as_bytes())?;
    } else {
        stream.write_all(bytes)?;
    }
    stream.flush()
}
