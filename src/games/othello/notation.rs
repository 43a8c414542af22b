//! Othello's moves and positions as text.

use super::Othello;
use super::board::is_board;
use crate::games::{draw_squares, owner, square_name};
use crate::rules::{Board, BoardStyle, Game, Notation, Planes, Seat, Side, View};
use crate::{Error, Result};

const PASSES: [&str; 4] = ["pass", "pa", "ps", "--"];

pub(super) fn is_pass(word: &str) -> bool {
    PASSES.iter().any(|pass| pass.eq_ignore_ascii_case(word))
}

impl Notation for Othello {
    fn name(&self) -> String {
        "othello".to_owned()
    }

    fn write_move(&self, square: u8) -> String {
        if square == Self::PASS { "pass".to_owned() } else { square_name(square, 8) }
    }

    /// Also reads transcripts, in which squares run together and a pass is `PA` or left out.
    fn read_line(&self, text: &str) -> Result<Vec<u8>> {
        let mut state = *self;
        let mut line = Vec::new();
        for (word, number) in transcript(text).zip(1..) {
            let is_pass = is_pass(word);
            if !is_pass && state.is_legal(Self::PASS) {
                state.play(Self::PASS);
                line.push(Self::PASS);
            }
            let word = if is_pass { "pass" } else { word };
            let mv =
                state.read_move(word).map_err(|error| error.within(format!("move {number}")))?;
            state.play(mv);
            line.push(mv);
        }
        Ok(line)
    }

    /// A game from the usual start is written as its moves.
    fn write_position(&self) -> Option<String> {
        self.is_set_up.then(|| self.to_string())
    }

    fn read_position(&self, text: &str) -> Result<Self> {
        if !is_board(text) {
            return Err(Error::unsupported(
                "a position is 64 of X, O and -, then the side to move",
            ));
        }
        text.parse()
    }

    fn draw(&self, view: &View<u8>) -> String {
        let owner = |square: u8| owner(1 << square, self.turn, [self.mine, self.theirs]);
        draw_squares(8, |square| view.stone(owner(square), view.last_move == Some(square)))
    }

    /// Derived from the number of discs.
    fn plies_played(&self) -> usize {
        ((self.mine | self.theirs).count_ones() as usize).saturating_sub(4)
    }

    fn side_name(&self, side: Side) -> &'static str {
        ["Black", "White"][side.index()]
    }

    fn board(&self) -> Option<Board> {
        let owner = |square: usize| owner(1 << square, self.turn, [self.mine, self.theirs]);
        let board = Board::new(BoardStyle::Discs, 8, 8);
        Some(board.with_stones(&|square| owner(square).map(Seat::from)))
    }

    fn move_cells(&self, square: u8) -> Vec<usize> {
        if square == Self::PASS { Vec::new() } else { vec![square.into()] }
    }

    fn planes(&self) -> Option<Planes> {
        let owner =
            |square: usize| owner(1 << square, self.turn, [self.mine, self.theirs]).map(Seat::from);
        Some(Planes::new(8, 8).with_stones(self.seat(), 2, &owner))
    }
}

/// The moves of a transcript, without their numbers and separators.
fn transcript(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        text = text.trim_start_matches(is_between_moves);
        let (word, rest) = text.split_at(move_length(text));
        text = rest;
        (!word.is_empty()).then_some(word)
    })
}

fn is_between_moves(letter: char) -> bool {
    letter.is_whitespace() || letter.is_ascii_digit() || ".,;".contains(letter)
}

/// The bytes in the move that `text` starts with.
fn move_length(text: &str) -> usize {
    let is_spelt_out = text.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("pass"));
    let letters = if is_spelt_out { 4 } else { 2 };
    let length = text.char_indices().nth(letters).map_or(text.len(), |(at, _)| at);

    // A slip such as `d33` is kept whole, so that it is refused. Digits before a full stop are the
    // next move's number.
    let after_digits = text[length..].trim_start_matches(|letter: char| letter.is_ascii_digit());
    if after_digits.starts_with('.') { length } else { text.len() - after_digits.len() }
}
