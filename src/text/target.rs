//! What a path leads to, once its links are followed.

use std::io;
use std::path::{Path, PathBuf};

use crate::Result;
use crate::error::bail;

/// The most symbolic links to follow, which is Linux's limit too.
const MOST_LINKS: usize = 40;

pub(super) enum Target {
    StandardOutput,
    StandardError,
    /// A device, a pipe or another open descriptor, which can only be added to.
    Stream(PathBuf),
    /// An ordinary file, which may not exist yet, by a path with no links in it.
    File(PathBuf),
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Follows links one at a time: the last may lead to nothing yet, or to an open descriptor.
pub(super) fn resolve(path: &Path) -> Result<Target> {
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
    // If reopened by path, a standard stream would get a separate file offset.
    if path.ends_with("1") {
        return Ok(Target::StandardOutput);
    }
    if path.ends_with("2") {
        return Ok(Target::StandardError);
    }
    path.metadata()?;
    Ok(Target::Stream(path))
}

/// Whether two resolved paths name one file, perhaps by hard links.
pub(super) fn is_same(one: &Path, other: &Path) -> bool {
    // It opens both, and opening a pipe may wait for ever.
    let are_files = one.is_file() && other.is_file();
    one == other || (are_files && same_file::is_same_file(one, other).unwrap_or(false))
}
