//! Writing a series' file: a header of settings, then a line of JSON for each finished entry.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;

use flate2::{Crc, CrcWriter};
use serde_json::json;

use super::header::Header;
use super::numbering::check_repeats;
use super::plan::Kind;
use super::reader::{AnyEntry, Contents, Stored};
use super::replay::Replay;
use crate::Result;
use crate::error::bail;
use crate::text::output::Output;

/// Plays again the entry that has this text.
type Replayer<'a> = dyn FnMut(&str) -> Result<Replay> + 'a;

/// The number and text of each player's latest entry.
type Latest = Vec<Option<(u64, String)>>;

/// Replays the `latest` entry of each player, and fails if it comes out differently. Play that is
/// not reproducible passes only if the file has digests to vouch for the players.
fn check_replays(found: &Header, latest: Latest, replay: &mut Replayer) -> Result<()> {
    let mut entries: Vec<(u64, String)> = latest.into_iter().flatten().collect();
    crate::sort::by_key(&mut entries, |(number, _)| *number);
    entries.dedup();
    for (number, text) in entries {
        let cause = match replay(&text)? {
            Replay::Different => format!(
                "it is from another experiment: {} {number} is now played otherwise",
                found.kind().entry
            ),
            Replay::Unrepeatable if found.digests.is_none() => {
                "it is of version 1, which cannot show that the players are unchanged".to_owned()
            }
            _ => continue,
        };
        bail!("{cause}. Start a new file: `merge --partial` still reports this one");
    }
    Ok(())
}

/// A file that is open for more entries, and locked against a second writer.
pub(super) struct Journal {
    file: File,
    output: Output,
}

impl Journal {
    /// Opens or creates the file, and gives each of its entries to `earlier`, with the entry's
    /// number. If the file is of a shorter series, that series is extended.
    pub(super) fn open(
        path: &Path,
        header: &Header,
        read: fn(File) -> Result<Contents>,
        earlier: &mut dyn FnMut(u64, AnyEntry),
        replay: &mut Replayer,
    ) -> Result<Self> {
        let journal = Self::locked(Output::new(path)?, header.kind());
        let opened = journal.and_then(|it| it.take_up(header, read, earlier, replay));
        opened.map_err(|error| error.in_file(path))
    }

    fn locked(output: Output, kind: Kind) -> Result<Self> {
        let Some(path) = output.file() else {
            bail!("a {}'s file must be an ordinary file", kind.series)
        };
        let file = File::options().read(true).append(true).create(true).open(path)?;
        if let Err(std::fs::TryLockError::WouldBlock) = file.try_lock() {
            bail!("another {} is writing to it", kind.series);
        }
        Ok(Self { file, output })
    }

    fn take_up(
        mut self,
        header: &Header,
        read: fn(File) -> Result<Contents>,
        earlier: &mut dyn FnMut(u64, AnyEntry),
        replay: &mut Replayer,
    ) -> Result<Self> {
        if self.file.metadata()?.len() == 0 {
            self.append(&json!(header).to_string())?;
            return Ok(self);
        }

        // A file of self-play is large, so only a checksum of it is kept.
        let mut clean = CrcWriter::new(io::sink());
        let mut numbers = Vec::new();
        let mut latest = Latest::new();
        let found = copy_cleanly(read(self.rewound()?)?, header, &mut clean, &mut |stored| {
            for player in stored.players {
                latest.resize(latest.len().max(player + 1), None);
                latest[player] = Some((stored.number, stored.text.clone()));
            }
            numbers.push(stored.number);
            earlier(stored.number, stored.entry);
        })?;
        // A file with no entries is from a series that could not start, so its settings need not
        // match.
        if !numbers.is_empty() {
            header.check_continues(&found)?;
        }
        check_repeats(&numbers, header.kind().entry)?;
        check_replays(&found, latest, replay)?;

        // Appending is safe only if the file ends in a whole line, and is encoded as the new lines
        // are.
        let mut present = CrcWriter::new(io::sink());
        io::copy(&mut self.rewound()?, &mut present)?;
        let digest = |crc: &Crc| (crc.amount(), crc.sum());
        if !self.output.is_gzipped() && digest(present.crc()) == digest(clean.crc()) {
            return Ok(self);
        }
        let mut text = Vec::new();
        copy_cleanly(read(self.rewound()?)?, header, &mut text, &mut drop)?;
        let Self { file, output } = self;
        // Windows cannot replace a locked file. Elsewhere the lock is held until the file is
        // replaced.
        let lock = cfg!(unix).then_some(file);
        output.replace(&text)?;
        drop(lock);
        Self::locked(output, header.kind())
    }

    fn rewound(&self) -> Result<File> {
        let mut file = self.file.try_clone()?;
        file.rewind()?;
        Ok(file)
    }

    pub(super) fn record(&mut self, json: &str) -> Result<()> {
        self.append(json).map_err(|error| error.in_file(self.output.name()))
    }

    fn append(&mut self, json: &str) -> Result<()> {
        let line = format!("{json}\n");
        Ok(self.file.write_all(&self.output.encode(line.as_bytes())?)?)
    }
}

/// Writes a file's complete entries under `header`, in the current format. Shows each entry to
/// `each`, and returns the file's own header.
fn copy_cleanly(
    (found, entries): Contents,
    header: &Header,
    copy: &mut dyn Write,
    each: &mut dyn FnMut(Stored),
) -> Result<Header> {
    writeln!(copy, "{}", json!(header.replacing(&found)))?;
    for stored in entries {
        let stored = stored?;
        writeln!(copy, "{}", stored.text)?;
        each(stored);
    }
    Ok(found)
}
