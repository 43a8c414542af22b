//! The first line of a tablebase's file.

use std::io::{BufRead, Read};

use serde::{Deserialize, Serialize};

use super::damage;
use crate::Result;
use crate::error::bail;
use crate::rules::Notation;
use crate::tablebase::Tablebase;
use crate::tablebase::keying::Keying;
use crate::tablebase::values::Values;
use crate::text::file::check_version;

const FORMAT: &str = "plytree-tablebase";
const VERSION: u32 = 1;
const LONGEST_LINE: u64 = 1 << 20;

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    format: String,
    version: u32,
    /// The version of plytree that wrote it.
    plytree: String,
    pub(crate) game: String,
    /// Where the game started, if it can be written, and the moves from there to the root.
    pub(super) start: Option<String>,
    pub(super) moves: String,
    pub(super) keys: Keying,
    pub(super) root_key: Option<u64>,
    pub(super) positions: usize,
    /// Only in a game of chance.
    pub(super) chance: Option<Chance>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(super) struct Chance {
    pub(super) tolerance: f64,
    pub(super) margins: bool,
}

/// The only field that every version of the header has.
#[derive(Deserialize)]
struct Versioned {
    version: u32,
}

impl Header {
    pub(super) fn of<G: Notation>(table: &Tablebase<G>) -> Self {
        let Tablebase { root, contents } = table;
        let chance = match contents.values {
            Values::Certain(_) => None,
            Values::Expected { tolerance, has_margins, .. } => {
                Some(Chance { tolerance, margins: has_margins })
            }
        };
        Self {
            format: FORMAT.to_owned(),
            version: VERSION,
            plytree: env!("CARGO_PKG_VERSION").to_owned(),
            game: root.start.name(),
            start: root.start.write_position(),
            moves: root.start.write_line(&root.moves).join(" "),
            keys: contents.keying,
            root_key: contents.keying.key(&root.end()),
            positions: contents.keys.len(),
            chance,
        }
    }

    pub(super) fn to_line(&self) -> String {
        serde_json::json!(self).to_string() + "\n"
    }

    /// Reads a file's header, and nothing else of the file.
    #[cfg(feature = "cli")]
    pub(crate) fn peek(path: &std::path::Path) -> Result<Self> {
        let (header, _) =
            Self::read(&mut super::open(path)?).map_err(|error| error.in_file(path))?;
        Ok(header)
    }

    /// The header, and the bytes that it was read from.
    pub(super) fn read(source: &mut impl BufRead) -> Result<(Self, Vec<u8>)> {
        let mut line = Vec::new();
        source.take(LONGEST_LINE).read_until(b'\n', &mut line)?;
        if !String::from_utf8_lossy(&line).contains(FORMAT) {
            bail!("this is not a tablebase: `plytree tablebase build` makes one");
        }
        let unreadable = |_| damage("its first line cannot be read");
        let Versioned { version } = serde_json::from_slice(&line).map_err(unreadable)?;
        check_version(version, VERSION)?;
        Ok((serde_json::from_slice(&line).map_err(unreadable)?, line))
    }
}
