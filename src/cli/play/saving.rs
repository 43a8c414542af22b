//! Saved games. A save replaces only a file that holds one bare game.

use std::path::Path;

use super::Session;
use crate::book::{Formats, Record};
use crate::cli::output::say;
use crate::rules::Side;
use crate::text::file;
use crate::{Error, Result};

/// The one game in the file, or `None` if it is missing or empty.
pub(super) fn occupant<G: Formats>(game: &G, path: &Path) -> Result<Option<Record<G>>> {
    if !path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0) {
        return Ok(None);
    }
    let mut games = game.read_games(path)?;
    let first =
        games.next().transpose().map_err(|error| error.within("will not overwrite this file"))?;
    // Reading drops comments, variations and glyphs, so writing the game back would lose them.
    let marks = |text: &str| text.matches(['{', '(', ';', '$', '!', '#']).count();
    let kept = first.as_ref().map_or(0, |record| marks(&game.write_game(record)));
    let loss = match games.next() {
        Some(_) => "several games",
        None if file::parse(path, |text| Ok(marks(text)))? > kept => "annotations",
        None => return Ok(first),
    };
    let advice =
        format!("will not overwrite this file, which holds {loss}: load it, and save elsewhere");
    Err(Error::new(advice).in_file(path))
}

impl<G: Formats> Session<'_, G> {
    fn write(&self, path: &Path) -> Result<()> {
        let mut game = self.game.clone();
        for side in Side::BOTH {
            let tag = game.start.side_name(side);
            if game.tag(tag).is_none_or(|name| name == "?") {
                game = game.with_tag(tag, &self.seats[side.index()].0);
            }
        }
        file::write_whole(path, self.context.game.write_game(&game).as_bytes())
    }

    pub(super) fn save(&self, path: &Path) -> Result<()> {
        occupant(&self.context.game, path).and_then(|_| self.write(path))
    }

    /// Brings the file of `--save` up to date.
    pub(super) fn keep(&self) -> Result<()> {
        self.args.save.as_ref().map_or(Ok(()), |path| self.write(path))
    }

    /// Before another game takes over the file of `--save`, writes this one beside it.
    pub(super) fn set_aside(&self) -> Result<()> {
        let Some(path) = self.args.save.as_ref().filter(|_| !self.game.moves.is_empty()) else {
            return Ok(());
        };
        let aside = path.with_added_extension("old");
        self.save(&aside)?;
        say(format!("The last game is kept in {}.", aside.display()))
    }

    /// The first game of a file, or with a number after its name, that one.
    pub(super) fn load(&self, text: &str) -> Result<Record<G>> {
        let numbered =
            text.rsplit_once(' ').and_then(|(name, number)| Some((name, number.parse().ok()?)));
        let (name, number) =
            numbered.filter(|_| !Path::new(text).exists()).unwrap_or((text, 1_usize));
        let game = self.context.game.read_games(Path::new(name))?.nth(number.saturating_sub(1));
        game.unwrap_or_else(|| Err(Error::new(format!("it has no game {number}")).in_file(name)))
    }
}
