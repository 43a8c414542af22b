//! Games as text for people, and as numbers for networks.

use super::{Board, Game, Planes, Seat, Side};
use crate::text::{either, nearest, quoted};
use crate::{Error, Result};

/// How people read and write a game's moves and positions, and how a neural network sees them.
pub trait Notation: Game {
    /// The game's name, with its size if that varies: `connect4:7x6`. Saved files record it.
    fn name(&self) -> String;

    /// A legal move as programs exchange it: one word, different from that of every other legal
    /// move in this position.
    fn write_move(&self, mv: Self::Move) -> String;

    /// A picture of the position, in lines of text.
    fn draw(&self, view: &View<Self::Move>) -> String;

    /// A legal move in the form that people prefer to read.
    fn show_move(&self, mv: Self::Move) -> String {
        self.write_move(mv)
    }

    /// Reads a legal move, in the form for programs or the form for people.
    ///
    /// # Errors
    /// If the move cannot be played. The error says why, and suggests legal moves.
    fn read_move(&self, text: &str) -> Result<Self::Move> {
        let text = text.trim();
        let moves = self.legal_moves();
        find_move(self, &moves, &|form| form == text)
            .or_else(|| find_move(self, &moves, &|form| form.eq_ignore_ascii_case(text)))
            .ok_or_else(|| self.refuse_move(text, "is not a legal move"))
    }

    /// The error for a move that cannot be played: `reason`, then the nearest legal moves.
    fn refuse_move(&self, text: &str, reason: &str) -> Error {
        let mut legal = Vec::new();
        for &mv in self.legal_moves().iter() {
            legal.push(self.show_move(mv));
        }
        refusal(text, reason, &legal)
    }

    /// The position in one line, if the game has such a form. If not, a position is written as the
    /// moves that lead to it.
    fn write_position(&self) -> Option<String> {
        None
    }

    /// Reads what [`write_position`](Self::write_position) writes, for the game that `self` is a
    /// position of.
    ///
    /// # Errors
    /// If the text cannot be read. The error names the part at fault.
    fn read_position(&self, _text: &str) -> Result<Self> {
        Err(Error::unsupported("this game's positions are written as moves"))
    }

    /// Reads a line of moves from this position. The moves are separated by spaces, or may be run
    /// together if each is one character. Move numbers such as `12.` are skipped.
    ///
    /// # Errors
    /// If a move cannot be read or played. The error names the first such move.
    fn read_line(&self, text: &str) -> Result<Vec<Self::Move>> {
        let mut state = self.clone();
        let mut line = Vec::new();
        for word in text.split_whitespace() {
            for text in split_moves(without_number(word), &|text| state.read_move(text).is_ok()) {
                let mv = state
                    .read_move(text)
                    .map_err(|error| error.within(format!("move {}", line.len() + 1)))?;
                state.play(mv);
                line.push(mv);
            }
        }
        Ok(line)
    }

    /// A line of legal moves from here, in the form that people prefer to read.
    fn show_line(&self, line: &[Self::Move]) -> String {
        let mut state = self.clone();
        let mut words = Vec::with_capacity(line.len());
        for &mv in line {
            words.push(state.show_move(mv));
            state.play(mv);
        }
        words.join(" ")
    }

    /// A line of legal moves from here, as programs exchange them.
    fn write_line(&self, line: &[Self::Move]) -> Vec<String> {
        let mut state = self.clone();
        let mut words = Vec::with_capacity(line.len());
        for &mv in line {
            words.push(state.write_move(mv));
            state.play(mv);
        }
        words
    }

    /// The same position, set to write moves in a form that also serves the game's variants. UCI
    /// asks for it with `UCI_Chess960`.
    #[must_use]
    fn for_variants(&self) -> Self {
        self.clone()
    }

    /// Whether this position is of a variant, whose moves must be written in the form for variants.
    fn is_variant(&self) -> bool {
        false
    }

    /// How many plies were played before this position, if the position records that. A referee
    /// then counts an opening as the same length, whether it is given as a position or as moves.
    fn plies_played(&self) -> usize {
        0
    }

    /// What people call a side.
    fn side_name(&self, side: Side) -> &'static str {
        ["First", "Second"][side.index()]
    }

    /// What people call a seat.
    fn seat_name(&self, seat: Seat) -> &'static str {
        if self.has_sides() {
            return self.side_name(seat.side());
        }
        ["First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth"][seat.index()]
    }

    /// The name of the way in which the game has ended, such as `stalemate`.
    fn ending(&self) -> Option<&'static str> {
        None
    }

    /// The board as a page draws it. Without one, the page shows the text of [`draw`](Self::draw).
    fn board(&self) -> Option<Board> {
        None
    }

    /// The cells of the [board](Self::board) that a person picks, in order, to make a legal move.
    /// A move with no cell, such as a pass, is chosen from a list.
    fn move_cells(&self, _mv: Self::Move) -> Vec<usize> {
        Vec::new()
    }

    /// The board as a network's input. Its shape must not change during a game, and it must show
    /// only what the hash covers.
    fn planes(&self) -> Option<Planes> {
        None
    }

    /// The length of a network's policy, which has a place for every move of the game.
    fn policy_size(&self) -> usize {
        self.move_codes()
    }

    /// A legal move's place in the policy. No other legal move has the same place.
    fn policy_index(&self, mv: Self::Move) -> usize {
        Self::encode(mv)
    }
}

fn refusal(text: &str, reason: &str, legal: &[String]) -> Error {
    let advice = match legal.len() {
        0 => return Error::new(format!("{} comes after the end of the game", quoted(text))),
        1..=9 => either(legal),
        count => format!("{}, among {count} moves", either(&nearest(text, legal, 3))),
    };
    Error::new(format!("{} {reason}: try {advice}", quoted(text)))
}

/// The first of `moves` that `fits` in either of its forms.
fn find_move<G: Notation>(
    state: &G,
    moves: &[G::Move],
    fits: &dyn Fn(&str) -> bool,
) -> Option<G::Move> {
    moves.iter().copied().find(|&mv| fits(&state.write_move(mv)) || fits(&state.show_move(mv)))
}

/// A word without the move number, such as `12.`, that it may start with.
fn without_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
    if rest.starts_with('.') { rest.trim_start_matches('.') } else { word }
}

/// The moves in a word: the whole word, or each letter if they are run together.
fn split_moves<'a>(word: &'a str, is_move: &dyn Fn(&str) -> bool) -> Vec<&'a str> {
    let letters: Vec<&str> = word.split_inclusive(|_| true).collect();
    let Some(first) = letters.first() else { return Vec::new() };
    let is_run_together = !is_move(word) && is_move(first);
    if is_run_together { letters } else { vec![word] }
}

/// How to draw a position. The default is plain ASCII, seen from the first player's side.
#[derive(Debug, Clone, Copy)]
#[non_exhaustive]
pub struct View<M> {
    /// Whether characters beyond ASCII may be used.
    pub unicode: bool,
    /// Whether ANSI colours may be used.
    pub colour: bool,
    /// The side that sits nearest.
    pub from: Side,
    /// The move to mark.
    pub last_move: Option<M>,
}

impl<M> Default for View<M> {
    fn default() -> Self {
        Self { unicode: false, colour: false, from: Side::First, last_move: None }
    }
}

impl<M> View<M> {
    /// One cell of a board, three columns wide: a side's stone or a dot, in brackets if marked.
    pub fn stone(&self, owner: Option<Side>, marked: bool) -> String {
        self.seats_stone(owner.map(Seat::from), marked)
    }

    /// As [`stone`](Self::stone), for any number of players.
    pub fn seats_stone(&self, owner: Option<Seat>, marked: bool) -> String {
        const STONES: [(&str, &str, &str); Seat::MOST] = [
            ("●", "X", "1;31"),
            ("○", "O", "1;33"),
            ("▲", "A", "1;32"),
            ("■", "H", "1;34"),
            ("◆", "V", "1;35"),
            ("△", "T", "1;36"),
            ("□", "S", "1;37"),
            ("◇", "Z", "1;90"),
        ];
        let (unicode, ascii, colour) = owner.map_or(("·", ".", "2"), |seat| STONES[seat.index()]);
        let glyph = if self.unicode { unicode } else { ascii };
        let (open, close) = if marked { ('[', ']') } else { (' ', ' ') };
        if self.colour {
            format!("{open}\x1b[{colour}m{glyph}\x1b[0m{close}")
        } else {
            format!("{open}{glyph}{close}")
        }
    }
}
