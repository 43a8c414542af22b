//! One game of a PGN stream, put together from its tags and words.

use super::pgn_tags;
use crate::book::{Record, read_result};
use crate::games::chess::marks::{NULL_MOVES, move_in};
use crate::games::chess::{Chess, Move};
use crate::rules::Game;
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
    /// A word such as `0-0`, and its line: the result that the tags state, unless a move follows.
    held: Option<(String, u64)>,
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

    pub(super) fn add_tag(&mut self, (name, value): (String, String)) -> Result<()> {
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
        if self.fault.is_none()
            && let Err(error) = self.add_move(word)
        {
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
}

pub(super) fn nest(draft: &mut Draft, bracket: u8, line: u64) -> Result<()> {
    match (bracket, draft.depth) {
        (b'(', 0) => (draft.depth, draft.variation_line) = (1, line),
        (b'(', depth) => draft.depth = depth.saturating_add(1),
        (b')', 1..) => draft.depth -= 1,
        _ => return Err(Error::new(format!("{:?} closes nothing", char::from(bracket)))),
    }
    if draft.depth == DEEPEST_VARIATION + 1 {
        return Err(Error::new("variations nest deeper than the limit of 1000"));
    }
    Ok(())
}

/// Takes a word of the main line. True if it is the result.
pub(super) fn take_word(draft: &mut Draft, word: &str, line: u64) -> bool {
    if let Some(outcome) = read_result(word) {
        // It was not the result, then, but it may have been a second way of writing that.
        if let Some((held, line)) = draft.held.take().filter(|(held, _)| draft.state.is_move(held))
        {
            draft.take_move(&held, line);
        }
        (draft.started, draft.record.outcome) = (true, outcome);
        return true;
    }
    let Some(mv) = move_in(word) else { return false };
    (draft.started, draft.in_moves) = (true, true);
    if let Some((held, line)) = draft.held.take() {
        draft.take_move(&held, line);
    }
    // No move that starts with a letter is a result, which saves looking for the tag.
    if !word.starts_with(char::is_alphabetic)
        && mv == word
        && draft.record.tag("Result") == Some(word)
    {
        draft.held = Some((word.to_owned(), line));
    } else {
        draft.take_move(mv, line);
    }
    false
}
