//! Changing an ordinary file without harm to its readers, its other writers or its links.

use std::fs::{File, Metadata};
use std::io::{self, Write};
use std::path::Path;

use super::draft::{self, Draft};
use super::target::folder_of;

pub(super) fn check_file(path: &Path) -> io::Result<()> {
    draft::sweep(folder_of(path));
    if path.exists() {
        File::options().append(true).open(path).map(drop)
    } else {
        Draft::new_in(folder_of(path)).map(drop)
    }
}

/// Opens and locks a file, waiting for any other writer, since shards may share one file. A failure
/// to lock is ignored, since not every file system has locks.
pub(super) fn open_locked(path: &Path) -> io::Result<File> {
    loop {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        drop(file.lock());
        // The writer that held the lock may have replaced the file meanwhile.
        if file.metadata()?.len() == path.metadata()?.len() {
            return Ok(file);
        }
    }
}

pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = path.metadata().ok();
    let mut draft = match Draft::new_in(folder_of(path)) {
        Ok(draft) => draft,
        // The file may be ours to write, though its folder is not.
        Err(error) if old.is_some() && error.kind() == io::ErrorKind::PermissionDenied => {
            return overwrite(path, bytes);
        }
        Err(error) => return Err(error),
    };
    let can_stand_in = match &old {
        Some(old) => draft.imitate(old)? && !has_other_names(old),
        None => true,
    };
    draft.fill(bytes)?;
    if can_stand_in {
        return draft.rename_to(path);
    }
    // Renaming would change the file's owner or break its hard links, so overwrite it in place.
    // Writing the draft has shown that the disk has room.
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
