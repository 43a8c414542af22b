//! The one way in which files are written.
//!
//! An [`Output`] is made before the work starts, so that a bad destination costs nothing. It writes
//! through links, adds to devices and open descriptors, and keeps a gzipped file so.
#![cfg_attr(not(feature = "cli"), allow(dead_code, reason = "the library needs only part of it"))]

use std::borrow::Cow;
use std::fs::{File, Metadata};
use std::io::{self, IsTerminal, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use super::draft::{self, Draft};
use super::{lines, printable_lines};
use crate::error::bail;
use crate::{Error, Result};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;
/// Plain bytes under one of these would pass for a damaged archive.
const OTHER_COMPRESSIONS: [&str; 6] = ["7z", "bz2", "lz4", "xz", "zip", "zst"];

/// A destination that has been checked.
pub(crate) struct Output {
    /// As the user gave it, for messages.
    name: PathBuf,
    target: Target,
    is_gzipped: bool,
}

enum Target {
    StandardOutput,
    StandardError,
    /// A device, a pipe or another open descriptor, which can only be added to.
    Stream(PathBuf),
    /// An ordinary file, which may not exist yet, by a path with no links in it.
    File(PathBuf),
}

impl Output {
    /// Checks that `path` can be written, and changes nothing there. `-` is standard output.
    pub(crate) fn new(path: &Path) -> Result<Self> {
        let check = || {
            let target = resolve(path)?;
            let mut start = Vec::new();
            if let Target::File(file) = &target {
                check_file(file)?;
                start = head(file);
            }
            // Release 1 wrote plain text under any name, and such a file may be carried on.
            let is_plain = matches!(start.first(), Some(b'{' | b'['));
            if OTHER_COMPRESSIONS.contains(&extension(path).as_str()) && !is_plain {
                bail!("the only compression is gzip: end the name in .gz");
            }
            let is_gzipped = extension(path) == "gz" || lines::is_gzip(&start);
            Ok(Self { name: path.to_owned(), target, is_gzipped })
        };
        check().map_err(|error: Error| error.within("will not write").in_file(path))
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

    /// Makes `bytes` the whole of a file, so that a reader sees the old one or the new one.
    pub(crate) fn replace(&self, bytes: &[u8]) -> Result<()> {
        let Some(path) = self.file() else { return self.append(bytes) };
        self.encode(bytes).and_then(|it| replace(path, &it)).map_err(|error| self.failure(error))
    }

    /// Adds `bytes` after whatever is there: all of them, or to a file none.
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
            // It is written anew, since it may be padded, or not gzipped yet.
            let mut whole = Vec::new();
            lines::unzipped(file.try_clone()?)?.read_to_end(&mut whole)?;
            whole.extend(bytes);
            return replace(path, &self.encode(&whole)?);
        }
        let length = file.seek(SeekFrom::End(0))?;
        let written = file.write_all(bytes).and_then(|()| file.sync_all());
        written.inspect_err(|_| drop(file.set_len(length)))
    }

    fn failure(&self, error: io::Error) -> Error {
        Error::from(error).within("cannot write").in_file(&self.name)
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Follows links one at a time: the last may lead to nothing yet, or to an open descriptor.
fn resolve(path: &Path) -> Result<Target> {
    if path == Path::new("-") {
        return Ok(Target::StandardOutput);
    }
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let names_a_folder =
            path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator);
        let Some(name) = path.file_name().filter(|_| !names_a_folder) else {
            bail!("it is a folder: name a file");
        };
        let Ok(folder) = folder_of(&path).canonicalize() else {
            bail!("its folder does not exist")
        };
        path = folder.join(name);
        if folder == Path::new("/dev/fd")
            || folder == Path::new(&format!("/proc/{}/fd", std::process::id()))
        {
            return descriptor(path);
        }
        match path.symlink_metadata() {
            Ok(found) if found.is_symlink() => path = folder.join(path.read_link()?),
            Ok(found) if !found.is_file() => return Ok(Target::Stream(path)),
            Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error.into()),
            _ => return Ok(Target::File(path)),
        }
    }
    bail!("its links go round in a circle")
}

fn descriptor(path: PathBuf) -> Result<Target> {
    // Opened again, the standard streams would be written at a position of their own.
    if path.ends_with("1") {
        return Ok(Target::StandardOutput);
    }
    if path.ends_with("2") {
        return Ok(Target::StandardError);
    }
    path.metadata()?;
    Ok(Target::Stream(path))
}

fn check_file(path: &Path) -> io::Result<()> {
    draft::sweep(folder_of(path));
    if path.exists() {
        File::options().append(true).open(path).map(drop)
    } else {
        Draft::new_in(folder_of(path)).map(drop)
    }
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

/// Waits for any other writer, since shards may share one file. Not every file system has locks.
fn open_locked(path: &Path) -> io::Result<File> {
    loop {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        drop(file.lock());
        // That writer may have put another file in its place.
        if file.metadata()?.len() == path.metadata()?.len() {
            return Ok(file);
        }
    }
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = path.metadata().ok();
    let mut draft = match Draft::new_in(folder_of(path)) {
        Ok(draft) => draft,
        // The file may be ours to write, though its folder is not.
        Err(error) if old.is_some() && error.kind() == io::ErrorKind::PermissionDenied => {
            return overwrite(path, bytes);
        }
        Err(error) => return Err(error),
    };
    draft.fill(bytes, old.as_ref())?;
    if !old.as_ref().is_some_and(has_other_names) {
        return draft.rename_to(path);
    }
    // Renaming would part the file from its hard links. The draft has shown that there is room.
    drop(draft);
    overwrite(path, bytes)
}

fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    file.write_all(bytes)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

#[cfg(unix)]
fn has_other_names(file: &Metadata) -> bool {
    std::os::unix::fs::MetadataExt::nlink(file) > 1
}

#[cfg(not(unix))]
fn has_other_names(_file: &Metadata) -> bool {
    false
}

/// Whether two resolved paths name one file, perhaps by hard links.
fn is_same(one: &Path, other: &Path) -> bool {
    #[cfg(unix)]
    if let (Ok(one), Ok(other)) = (one.metadata(), other.metadata()) {
        use std::os::unix::fs::MetadataExt;
        return (one.dev(), one.ino()) == (other.dev(), other.ino());
    }
    one == other
}
