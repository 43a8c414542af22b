//! A file that is written beside its destination, and takes that one's place only when it is whole.

use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

const PREFIX: &str = ".plytree-";
const SUFFIX: &str = ".tmp";

/// It is locked while its writer lives, and removed if it is dropped.
pub(super) struct Draft(NamedTempFile);

impl Draft {
    pub(super) fn new_in(folder: &Path) -> io::Result<Self> {
        loop {
            let mut builder = tempfile::Builder::new();
            builder.prefix(PREFIX).suffix(SUFFIX);
            let file = builder.make_in(folder, |path| File::create_new(path))?;
            // Where there are no locks, nobody can take one to sweep it either.
            drop(file.as_file().lock());
            // Another process may have swept it before the lock was taken.
            if file.path().exists() {
                return Ok(Self(file));
            }
        }
    }

    /// Writes `bytes` through to the disk, under the owner and permissions of any `old` file.
    pub(super) fn fill(&mut self, bytes: &[u8], old: Option<&Metadata>) -> io::Result<()> {
        if let Some(old) = old {
            #[cfg(unix)]
            {
                use std::os::unix::fs::{MetadataExt, fchown};
                // Only root may give a file away.
                drop(fchown(self.0.as_file(), Some(old.uid()), Some(old.gid())));
            }
            self.0.as_file().set_permissions(old.permissions())?;
        }
        self.0.write_all(bytes)?;
        self.0.as_file().sync_all()
    }

    pub(super) fn rename_to(self, path: &Path) -> io::Result<()> {
        self.0.persist(path).map(drop).map_err(|failure| failure.error)
    }
}

/// Removes the drafts in `folder` whose writers were killed.
pub(super) fn sweep(folder: &Path) {
    let Ok(entries) = folder.read_dir() else { return };
    for entry in entries.flatten() {
        let name = entry.file_name();
        let is_draft =
            name.to_str().is_some_and(|it| it.starts_with(PREFIX) && it.ends_with(SUFFIX));
        if is_draft
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            drop(std::fs::remove_file(entry.path()));
        }
    }
}
