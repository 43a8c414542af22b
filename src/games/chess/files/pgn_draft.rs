//! One game of a PGN stream, put together from its tags and words.

use super::pgn_tags::{self, Tag};
use crate::book::Record;
use crate::games::chess::marks::{NULL_MOVES, move_in};
use crate::games::chess::{Chess, Move};
use crate::rules::{Game, Outcome};
use crate::{Error, Result};

const MOST_PLIES: usize = 100_000;
const MOST_TAG_BYTES: usize = 1 << 20;
const MOST_TAGS: usize = 1000;
const DEEPEST_VARIATION: u32 = 1000;

/// The game being read.
pub(super) struct Draft {
    pub(super) record: Record<Chess>,
    state: Chess,
    pub(super) fault: Option<Error>,
    pub(super) started: bool,
    pub(super) in_moves: bool,
    tag_bytes: usize,
    /// How deep in variations, and the line on which the outermost began.
    pub(super) depth: u32,
    pub(super) variation_line: u64,
    held: Option<Held>,
}

/// A word such as `0-0` that matches the `Result` tag. It is the result, unless a move follows.
struct Held {
    word: String,
    line: u64,
}

impl Draft {
    pub(super) fn new() -> Self {
        Self {
            record: Record::new(Chess::default(), Vec::with_capacity(32)),
            state: Chess::default(),
            fault: None,
            started: false,
            in_moves: false,
            tag_bytes: 0,
            depth: 0,
            variation_line: 0,
            held: None,
        }
    }

    pub(super) fn is_past_move_one(&self) -> bool {
        self.depth == 0 && self.record.moves.len() >= 2
    }

    pub(super) fn fail(&mut self, error: Error, line: u64) {
        self.started = true;
        self.fault.get_or_insert_with(|| error.at_line(line));
    }

    pub(super) fn add_tag(&mut self, Tag { name, value }: Tag) -> Result<()> {
        self.tag_bytes += name.len() + value.len();
        if self.tag_bytes > MOST_TAG_BYTES || self.record.tags.len() >= MOST_TAGS {
            return Err(Error::new("the tags pass the limit of 1000, or of 1 MiB"));
        }
        let applied = pgn_tags::apply(&mut self.record, &name, &value);
        self.state.clone_from(&self.record.start);
        self.record.tags.push((name, value));
        applied
    }

    fn take_move(&mut self, word: &str, line: u64) {
        if self.fault.is_some() {
            return;
        }
        if let Err(error) = self.add_move(word) {
            self.fail(error, line);
        }
    }

    fn add_move(&mut self, word: &str) -> Result<()> {
        if self.record.moves.len() == MOST_PLIES {
            return Err(Error::new("the game passes the limit of 100,000 plies"));
        }
        let mv = if NULL_MOVES.contains(&word) { Move::NULL } else { self.state.read_san(word)? };
        if mv == Move::NULL && self.state.in_check() {
            return Err(Error::new("a null move cannot answer a check"));
        }
        self.state.play(mv);
        self.record.moves.push(mv);
        Ok(())
    }

    /// Takes a bracket that is outside any comment.
    pub(super) fn take_bracket(&mut self, bracket: u8, line: u64) {
        self.started = true;
        self.in_moves = true;
        if let Err(error) = self.nest(bracket, line) {
            self.fail(error, line);
        }
    }

    fn nest(&mut self, bracket: u8, line: u64) -> Result<()> {
        match (bracket, self.depth) {
            (b'(', 0) => {
                self.depth = 1;
                self.variation_line = line;
            }
            (b'(', depth) => self.depth = depth.saturating_add(1),
            (b')', 1..) => self.depth -= 1,
            _ => return Err(Error::new(format!("{:?} closes nothing", char::from(bracket)))),
        }
        if self.depth == DEEPEST_VARIATION + 1 {
            return Err(Error::new("variations nest deeper than the limit of 1000"));
        }
        Ok(())
    }

    /// Takes the result that ends the game.
    pub(super) fn take_result(&mut self, outcome: Option<Outcome>) {
        // The held word is played if it is a legal move. Otherwise it was the result, written
        // twice.
        if let Some(held) = self.held.take()
            && self.state.is_move(&held.word)
        {
            self.take_move(&held.word, held.line);
        }
        self.started = true;
        self.record.outcome = outcome;
    }

    /// Takes any other word of the main line.
    pub(super) fn take_word(&mut self, word: &str, line: u64) {
        let Some(mv) = move_in(word) else { return };
        self.started = true;
        self.in_moves = true;
        if let Some(held) = self.held.take() {
            self.take_move(&held.word, held.line);
        }

        // A word that starts with a letter cannot be a result, so the tag need not be looked up.
        let may_be_result = !word.starts_with(char::is_alphabetic)
            && mv == word
            && self.record.tag("Result") == Some(word);
        if may_be_result {
            self.held = Some(Held { word: word.to_owned(), line });
        } else {
            self.take_move(mv, line);
        }
    }
}
