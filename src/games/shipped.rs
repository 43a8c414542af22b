//! The shipped games by name, with their settings.

use std::str::FromStr;

use super::{
    AnyGame, Breakthrough, Catalogue, ConnectFour, Hex, InARow, Kalah, Morpion, Nim, Othello, Pig,
    Rolit, TicTacToe, Tiles, Uniform,
};
use crate::book::Formats;
use crate::search::Registry;
use crate::text::quoted;
use crate::{Error, Result, Spec};

fn number<T: FromStr>(text: &str, whole: &str, example: &str) -> Result<T> {
    let wrong = |_| Error::new(format!("cannot read {}: write it as in {example}", quoted(whole)));
    text.trim().parse().map_err(wrong)
}

/// Reads the size after the colon, or if there is none, `example`'s.
fn size(text: &str, example: &str) -> Result<(u8, u8)> {
    let text = if text.is_empty() { example.rsplit(':').next().unwrap_or_default() } else { text };
    let (first, second) = text.split_once(['x', 'X', '×']).unwrap_or((text, ""));
    Ok((number(first, text, example)?, number(second, text, example)?))
}

/// The settings of a game, of which the first may be a bare value for the key `first`.
fn keys(game: &str, first: &str, text: &str) -> Result<Spec> {
    let is_bare = text.split(',').next().is_some_and(|it| !it.is_empty() && !it.contains('='));
    let key = if is_bare { format!("{first}=") } else { String::new() };
    format!("{game}:{key}{text}").parse()
}

fn pig(text: &str) -> Result<Pig> {
    let mut spec = keys("pig", "goal", text)?;
    let goal = spec.text("goal").map_or(Ok(100), |goal| number(&goal, &goal, "pig:100"))?;
    let players = spec.number("players", 2, 2..=8)?;
    spec.finish()?;
    Pig::new(goal)?.for_players(players)
}

fn rolit(text: &str) -> Result<Rolit> {
    let mut spec = keys("rolit", "players", text)?;
    let players = spec.number("players", 4, 3..=4)?;
    spec.finish()?;
    Rolit::new(players)
}

/// A puzzle is named by its side, or by its number of tiles where that could not be a side.
fn tiles(text: &str) -> Result<Tiles> {
    let size = if text.is_empty() { 4 } else { number(text, text, "tiles:4")? };
    Tiles::new(if [8, 15, 24].contains(&size) { (size + 1_u8).isqrt() } else { size })
}

/// The strategies, compiled for `G`. A browser must download them, so there it has only one copy.
fn compiled<G: Formats>() -> Registry<AnyGame> {
    if cfg!(target_family = "wasm") {
        Registry::new()
    } else {
        Registry::compiled(Registry::<G>::new())
    }
}

impl Catalogue {
    /// Every game that plytree ships. Chess is the default.
    ///
    /// Its searches are compiled for chess, Connect Four and Othello, where speed matters most. The
    /// other games share those of [`AnyGame`].
    // Compiled with the library, so that a program that is rebuilt after each edit need not be.
    #[inline(never)]
    pub fn shipped() -> Self {
        let games = Self::new()
            .any_game("uniform[:width=4,depth=6,order=random,seed=0]", Registry::new(), |keys| {
                Uniform::from_spec(&mut format!("uniform:{keys}").parse()?)
            })
            .any_game("morpion", Registry::new(), |_| Ok(Morpion::default()))
            .any_game("tiles[:SIDE]", Registry::new(), tiles)
            .any_game("rolit[:players=4]", Registry::new(), rolit)
            .any_game("inarow[:width=4,height=4,length=3,players=3]", Registry::new(), |keys| {
                InARow::from_spec(&mut format!("inarow:{keys}").parse()?)
            })
            .any_game("nim[:heaps=3-4-5,players=3]", Registry::new(), |text| {
                Nim::from_spec(&mut keys("nim", "heaps", text)?)
            })
            .any_game("breakthrough[:WxH]", Registry::new(), |text| {
                let (width, height) = size(text, "breakthrough:8x8")?;
                Breakthrough::new(width, height)
            })
            .any_game("hex[:N]", Registry::new(), |size| match size {
                "" => Ok(Hex::default()),
                _ => Hex::new(number(size, size, "hex:11")?),
            })
            .any_game("pig[:GOAL,players=2]", Registry::new(), pig)
            .any_game("kalah[:PITSxSEEDS]", Registry::new(), |text| {
                let (pits, seeds) = size(text, "kalah:6x4")?;
                Kalah::new(pits, seeds)
            })
            .any_game("othello", compiled::<Othello>(), |_| Ok(Othello::default()))
            .any_game("connect4[:WxH]", compiled::<ConnectFour>(), |text| {
                let (width, height) = size(text, "connect4:7x6")?;
                ConnectFour::new(width, height)
            })
            .any_game("tictactoe", Registry::new(), |_| Ok(TicTacToe::default()));
        #[cfg(feature = "chess")]
        let games =
            games.any_game("chess", compiled::<super::Chess>(), |_| Ok(super::Chess::default()));
        games.with_plain_settings()
    }
}
