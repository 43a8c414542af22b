//! A tablebase's file: a line of JSON that says what it is, the positions, and a checksum of both.

mod body;
mod header;
mod rules;

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::sync::Arc;

pub(crate) use self::header::Header;
use super::Tablebase;
use crate::error::bail;
use crate::rules::Notation;
use crate::text::file::checksum;
use crate::text::output::Output;
use crate::text::{file, lines};
use crate::{Error, Result, headroom};

impl<G: Notation> Tablebase<G> {
    /// Writes the tablebase to a file, whole or not at all. A name that ends in `.gz` is gzipped.
    ///
    /// # Errors
    /// If the file cannot be written.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        Output::new(path.as_ref())?.replace(&self.to_bytes())
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = Header::of(self).to_line().into_bytes();
        body::write(&self.contents, &mut bytes);
        let sum = checksum(&[&bytes]);
        bytes.extend(sum);
        bytes
    }

    /// Reads what [`save`](Self::save) wrote, for the game that starts at `game`.
    ///
    /// ```
    /// use plytree::{Tree, games::ConnectFour, tablebase::Tablebase};
    ///
    /// let path = tempfile::tempdir()?.keep().join("3x4.tb");
    /// let game = ConnectFour::new(3, 4)?;
    /// Tablebase::build(&Tree::new(game))?.save(&path)?;
    /// assert_eq!(Tablebase::load(&path, &game)?.probe(&game).unwrap().value, 0.0);
    /// assert!(Tablebase::load(&path, &ConnectFour::default()).is_err());
    /// # std::fs::remove_dir_all(path.parent().unwrap())?;
    /// # Ok::<(), plytree::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the file is damaged, from a later plytree, or of a game with another name. A sample of
    /// its positions is checked against the rules, so the file is most likely refused if the rules
    /// have changed.
    pub fn load(path: impl AsRef<Path>, game: &G) -> Result<Self> {
        let path = path.as_ref();
        Self::read(open(path)?, game).map_err(|error| error.in_file(path))
    }

    fn read(mut source: impl BufRead, game: &G) -> Result<Self> {
        let (header, line) = Header::read(&mut source)?;
        let mut rest = Vec::new();
        source.read_to_end(&mut rest)?;
        let Some((body, _)) =
            rest.split_last_chunk().filter(|(body, sum)| checksum(&[&line, body]) == **sum)
        else {
            return Err(damage("its checksum is wrong"));
        };

        if header.game != game.name() {
            bail!("this is a tablebase of {}, not {}", header.game, game.name());
        }
        if !headroom::allows_budget(body::bytes_to_hold(&header, body)?) {
            bail!("the machine has no memory for a tablebase so large");
        }
        let contents = Arc::new(body::read(&header, body)?);
        let table = Self { root: rules::find_root(&header, game)?, contents };
        rules::check(&table)?;
        Ok(table)
    }
}

fn open(path: &Path) -> Result<impl BufRead> {
    let source =
        lines::unzipped(file::open(path)?).map_err(|error| Error::from(error).in_file(path))?;
    Ok(BufReader::new(source))
}

fn damage(sign: impl std::fmt::Display) -> Error {
    Error::new(format!("the tablebase is damaged or cut short, as {sign}: build it again"))
}
