//! Positions as they are published: 64 squares, then the side to move.

use std::fmt;
use std::str::FromStr;

use super::Othello;
use crate::error::bail;
use crate::games::{owner, square_name};
use crate::rules::Side;
use crate::text::quoted;
use crate::{Error, Result};

const SQUARES: usize = 64;
const DISCS: [char; 2] = ['X', 'O'];

fn without_comment(text: &str) -> &str {
    text.split(';').next().unwrap_or_default().trim()
}

/// Whether `text` is meant as a board, good or bad, and not as moves.
pub(super) fn is_board(text: &str) -> bool {
    let text = without_comment(text).to_ascii_uppercase();
    let names_a_square = |pair: &[u8]| matches!(pair, [b'A'..=b'H', b'1'..=b'8']);
    text.len() >= 8 && text.contains(DISCS) && !text.as_bytes().windows(2).any(names_a_square)
}

fn read_side(word: &str) -> Option<Side> {
    match word.to_ascii_uppercase().as_str() {
        "X" | "*" | "B" | "BLACK" => Some(Side::First),
        "O" | "W" | "WHITE" => Some(Side::Second),
        _ => None,
    }
}

/// The squares, and the side to move, which may follow them with no space.
fn split(text: &str) -> Result<(Vec<char>, Side)> {
    let letters = |text: &str| text.chars().filter(|it| !it.is_whitespace()).collect::<Vec<_>>();
    if let Some((board, word)) = text.rsplit_once(char::is_whitespace)
        && let Some(side) = read_side(word)
    {
        return Ok((letters(board), side));
    }
    let mut squares = letters(text);
    if squares.len() < SQUARES {
        bail!("a board has {SQUARES} squares and then the side to move, not {}", squares.len());
    }
    let word = String::from_iter(squares.split_off(SQUARES));
    match read_side(&word) {
        Some(side) => Ok((squares, side)),
        None if word.is_empty() => bail!("the board lacks the side to move: add X or O"),
        None => {
            bail!("after {SQUARES} squares comes the side to move, X or O, not {}", quoted(&word))
        }
    }
}

impl FromStr for Othello {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (squares, turn) = split(without_comment(text))?;
        if squares.len() != SQUARES {
            bail!("a board has {SQUARES} squares before the side to move, not {}", squares.len());
        }
        let mut discs = [0; 2];
        for (letter, square) in squares.into_iter().zip(0..) {
            match letter.to_ascii_uppercase() {
                'X' | '*' => discs[Side::First.index()] |= 1 << square,
                'O' => discs[Side::Second.index()] |= 1 << square,
                '-' | '.' => {}
                _ => {
                    let name = square_name(square, 8);
                    bail!("{name} has {}: write X, O or -", quoted(&letter.to_string()));
                }
            }
        }
        let state = Self::new(discs[turn.index()], discs[(!turn).index()], turn);
        Ok(Self { is_set_up: true, ..state })
    }
}

impl fmt::Display for Othello {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for square in 0..SQUARES {
            let owner = owner(1 << square, self.turn, [self.mine, self.theirs]);
            write!(f, "{}", owner.map_or('-', |side| DISCS[side.index()]))?;
        }
        write!(f, " {}", DISCS[self.turn.index()])
    }
}
