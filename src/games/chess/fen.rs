//! FEN as people write it: with or without counters, with stale rights, and in Chess960's two
//! forms.

use std::fmt;
use std::str::FromStr;

use cozy_chess::{BoardBuilder, Color, File, Piece, Rank, Square};

use super::Chess;
use super::castling::{is_double_chess960, read_castling, write_castling};
use super::pieces::{LETTERS, cased, colour_of};
use super::validate::build;
use crate::error::bail;
use crate::text::quoted;
use crate::{Error, Result};

impl FromStr for Chess {
    type Err = Error;

    /// Reads FEN. Fields after the side to move may be missing. A castling right or an en passant
    /// square that the board rules out is dropped.
    fn from_str(text: &str) -> Result<Self> {
        read(text, false)
    }
}

/// Reads FEN. In a game that is known to be Chess960, `KQkq` is never stale.
pub(super) fn read(text: &str, is_chess960: bool) -> Result<Chess> {
    let mut fields = text.split_whitespace();
    let mut setup = BoardBuilder::empty();
    read_placement(fields.next().unwrap_or_default(), &mut setup)?;
    setup.side_to_move = match fields.next() {
        Some("w" | "W") => Color::White,
        Some("b" | "B") => Color::Black,
        other => bail!("the side to move is w or b, not {}", quoted(other.unwrap_or_default())),
    };
    let castling = fields.next().unwrap_or("-");
    let has_shuffled_rights = is_chess960 || is_double_chess960(castling, &setup);
    read_castling(castling, &mut setup, has_shuffled_rights)?;
    read_en_passant(fields.next().unwrap_or("-"), &mut setup)?;
    let clock = read_counter(fields.next(), "halfmove clock")?;
    setup.fullmove_number = read_counter(fields.next(), "move number")?.max(1);
    if let Some(extra) = fields.next() {
        bail!("{} follows the move number, where a FEN ends", quoted(extra));
    }
    let mut state = build(&setup, clock)?;
    state.chess960 |= is_chess960;
    Ok(state)
}

fn read_placement(text: &str, setup: &mut BoardBuilder) -> Result<()> {
    let rows: Vec<&str> = text.strip_suffix('/').unwrap_or(text).split('/').collect();
    if rows.len() != 8 {
        bail!("{} is not a FEN: that starts with 8 ranks between slashes", quoted(text));
    }
    for (row, rank) in rows.into_iter().zip(Rank::ALL.into_iter().rev()) {
        read_rank(row, rank, setup)?;
    }
    Ok(())
}

fn read_rank(row: &str, rank: Rank, setup: &mut BoardBuilder) -> Result<()> {
    let mut width = 0;
    for letter in row.chars() {
        if matches!(letter, '1'..='8') {
            width += letter as usize - '0' as usize;
            continue;
        }
        let Some(piece) = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter))
        else {
            bail!("rank {rank} holds {letter:?}, which is no piece or count");
        };
        if let Some(file) = File::try_index(width) {
            *setup.square_mut(Square::new(file, rank)) =
                Some((Piece::index(piece), colour_of(letter)));
        }
        width += 1;
    }
    if width != 8 {
        bail!("rank {rank} has {width} squares, not 8");
    }
    Ok(())
}

fn read_en_passant(text: &str, setup: &mut BoardBuilder) -> Result<()> {
    if matches!(text, "-" | "–") {
        return Ok(());
    }
    let square = match text.to_lowercase().parse::<Square>() {
        Ok(square) if matches!(square.rank(), Rank::Third | Rank::Sixth) => square,
        _ => bail!("the en passant square is - or on rank 3 or 6, not {}", quoted(text)),
    };

    let stepper = !setup.side_to_move;
    let at = |rank: Rank| setup.square(Square::new(square.file(), rank.relative_to(stepper)));
    let stepped = square.rank() == Rank::Third.relative_to(stepper)
        && at(Rank::Second).is_none()
        && at(Rank::Third).is_none()
        && at(Rank::Fourth) == Some((Piece::Pawn, stepper));
    setup.en_passant = stepped.then_some(square);
    Ok(())
}

pub(super) fn read_counter(text: Option<&str>, what: &str) -> Result<u16> {
    let text = text.unwrap_or("0");
    let wrong =
        |_| Error::new(format!("the {what} is not a number from 0 to 65535: {}", quoted(text)));
    text.parse().map_err(wrong)
}

pub(super) fn letter(piece: Piece, colour: Color) -> char {
    cased(LETTERS[piece as usize], colour)
}

fn write_rank(setup: &BoardBuilder, rank: Rank, text: &mut String) {
    let mut empty = 0;
    for file in File::ALL {
        let Some((piece, colour)) = setup.square(Square::new(file, rank)) else {
            empty += 1;
            continue;
        };
        write_empty(empty, text);
        empty = 0;
        text.push(letter(piece, colour));
    }
    write_empty(empty, text);
}

fn write_empty(squares: u8, text: &mut String) {
    if squares > 0 {
        text.push(char::from(b'0' + squares));
    }
}

/// Writes FEN, with an en passant square only where the capture is legal. Chess960 rights are
/// written as `K` and `Q` if they would be read back correctly, and otherwise all as the rooks'
/// files.
impl fmt::Display for Chess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let setup = BoardBuilder::from_board(&self.board);
        let mut text = String::with_capacity(96);
        for rank in Rank::ALL.into_iter().rev() {
            write_rank(&setup, rank, &mut text);
            text.push(if rank == Rank::First { ' ' } else { '/' });
        }
        text.extend([char::from(setup.side_to_move), ' ']);
        text += &write_castling(&setup);
        match self.en_passant() {
            Some(square) => write!(f, "{text} {square}")?,
            None => write!(f, "{text} -")?,
        }
        write!(f, " {} {}", self.clock, setup.fullmove_number)
    }
}
