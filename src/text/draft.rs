//! A temporary file that is written beside its destination, and replaces the destination only when
//! it is complete.

use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

const PREFIX: &str = ".plytree-";
const SUFFIX: &str = ".tmp";

/// A draft is locked while its writer lives, and removed if it is dropped.
pub(super) struct Draft(NamedTempFile);

impl Draft {
    pub(super) fn new_in(folder: &Path) -> io::Result<Self> {
        loop {
            let mut builder = tempfile::Builder::new();
            builder.prefix(PREFIX).suffix(SUFFIX);
            let file = builder.make_in(folder, |path| File::create_new(path))?;
            // Without locks, no other process can lock the draft to sweep it away, so a failure is
            // harmless.
            drop(file.as_file().lock());
            // Another process may have swept the draft away before the lock was taken.
            if file.path().exists() {
                return Ok(Self(file));
            }
        }
    }

    /// Takes the owner, group and permissions of `old`, and says whether it could. Only root may
    /// give a file away.
    pub(super) fn imitate(&self, old: &Metadata) -> io::Result<bool> {
        let file = self.0.as_file();
        #[cfg(unix)]
        {
            use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
            let own = file.metadata()?;
            let is_alike = (own.uid(), own.gid()) == (old.uid(), old.gid());
            if !is_alike && fchown(file, Some(old.uid()), Some(old.gid())).is_err() {
                // Under another group, the old permissions would admit other people.
                file.set_permissions(PermissionsExt::from_mode(0o600))?;
                return Ok(false);
            }
        }
        file.set_permissions(old.permissions())?;
        Ok(true)
    }

    /// Writes `bytes` through to the disk.
    pub(super) fn fill(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.write_all(bytes)?;
        self.0.as_file().sync_all()
    }

    /// Renames the draft. This uses the standard library, because on Windows `tempfile` cannot
    /// rename over an open file.
    pub(super) fn rename_to(mut self, path: &Path) -> io::Result<()> {
        std::fs::rename(self.0.path(), path)?;
        self.0.disable_cleanup(true);
        Ok(())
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
            && let Ok(file) = open_to_lock(&entry.path())
            && file.try_lock().is_ok()
        {
            drop(std::fs::remove_file(entry.path()));
        }
    }
}

/// Opens a file so that it can be locked. NFS locks only a file that is open for writing.
/// Elsewhere, a read-only file will do.
fn open_to_lock(path: &Path) -> io::Result<File> {
    File::options().write(true).open(path).or_else(|_| File::open(path))
}
