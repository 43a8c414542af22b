//! PGN's tag pairs, and the starting position that they describe.

use crate::book::Record;
use crate::error::bail;
use crate::games::chess::{Chess, fen};
use crate::text::quoted;
use crate::{Error, Result};

pub(super) struct Tag {
    pub(super) name: String,
    pub(super) value: String,
}

/// The start of a tag, which may yet prove malformed.
pub(super) struct Opening<'a> {
    pub(super) name: &'a str,
    /// What follows the opening quote.
    body: &'a str,
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || matches!(letter, '_' | '+' | '#' | '=' | ':' | '-')
}

/// The opening of the tag at the start of `text`.
pub(super) fn opening(text: &str) -> Option<Opening<'_>> {
    let text = text.strip_prefix('[')?.trim_start();
    let end = text.find(|letter| !is_in_name(letter))?;
    let (name, rest) = text.split_at(end);
    let body = rest.trim_start().strip_prefix(['"', '“'])?;
    (!name.is_empty()).then_some(Opening { name, body })
}

/// Reads the tag at the start of `text`, and gives what follows it too. A quote that its writer
/// forgot to escape is kept: only one before the closing bracket ends the value.
pub(super) fn read(text: &str) -> Result<(Tag, &str)> {
    let malformed = || Error::new(format!("{} is not a tag: write [Name \"value\"]", quoted(text)));
    let Opening { name, body } = opening(text).ok_or_else(malformed)?;
    let mut value = String::with_capacity(body.len().min(64));
    let mut letters = body.chars();
    while let Some(letter) = letters.next() {
        let rest = letters.as_str();
        match letter {
            '"' | '”' if rest.trim_start().starts_with(']') => {
                let tag = Tag { name: name.to_owned(), value };
                return Ok((tag, &rest.trim_start()[1..]));
            }
            // A Windows path may end in a backslash, just before the line's last quote.
            '\\' if rest.starts_with(['"', '\\']) && rest.trim_end() != "\"]" => {
                value.extend(letters.next());
            }
            _ => value.push(letter),
        }
    }
    Err(malformed())
}

/// Applies a `FEN` or `Variant` tag to a game that has no moves yet.
pub(super) fn apply(record: &mut Record<Chess>, name: &str, value: &str) -> Result<()> {
    if name.eq_ignore_ascii_case("FEN") {
        record.start = set_up(value, record.start.chess960)?;
    } else if name.eq_ignore_ascii_case("Variant") {
        let variant = value.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
        match variant.as_str() {
            "" | "standard" | "normal" | "chess" | "classical" | "orthodox" | "fromposition" => {}
            "chess960" | "960" | "fischerandom" | "fischerrandom" | "frc" | "dfrc"
            | "freestyle" => {
                // The variant changes the meaning of a FEN that came before it.
                record.start = set_up(record.tag("FEN").unwrap_or_default(), true)?;
            }
            _ => bail!("the variant {} is not chess or Chess960", quoted(value)),
        }
    }
    Ok(())
}

fn set_up(fen: &str, is_chess960: bool) -> Result<Chess> {
    if !matches!(fen.trim(), "" | "?") {
        return fen::read(fen, is_chess960).map_err(|error| error.within("the FEN tag"));
    }
    Ok(Chess { chess960: is_chess960, ..Chess::default() })
}
