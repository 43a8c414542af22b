//! A streaming reader of PGN as it is really saved.
//!
//! It holds one line and one game. A game ends at its result, at the next game's tags or at the end
//! of the stream. After a fault it reads on to that end without believing anything, so that the
//! fault is reported once and the next game is still found.

use std::io::Read;

use super::pgn_draft::{Draft, nest, take_word};
use super::pgn_lines::PgnLines;
use super::pgn_tags;
use crate::book::{Record, read_result};
use crate::games::chess::Chess;
use crate::games::chess::marks::move_in;
use crate::{Error, Result};

const SPACED_RESULTS: [&str; 4] = ["1 - 0", "0 - 1", "1/2 - 1/2", "½ - ½"];

/// The games of a PGN stream: main lines only, with comments and variations skipped.
///
/// ```
/// use plytree::games::chess::PgnReader;
///
/// let text = "1. e4 {best by test} e5 (1... c5) 2. Nf3 1-0 \n 1. e5 * \n 1. d4 *";
/// let games: Vec<_> = PgnReader::new(text.as_bytes())?.collect();
/// assert_eq!(games[0].as_ref().map(|game| game.moves.len()), Ok(3));
/// assert_eq!(games[1].as_ref().map_err(|error| error.line()).err(), Some(Some(2)));
/// assert!(games[2].is_ok());
/// # Ok::<(), plytree::Error>(())
/// ```
pub struct PgnReader {
    lines: PgnLines,
    line: String,
    /// How much of the line has been used.
    at: usize,
    games: u64,
    /// The line on which the comment that is still open began.
    comment: Option<u64>,
    /// Whether that comment has been seen to close.
    comment_closes: bool,
    /// Whether the last line was empty or ended in a result, as the one before a game's tags does.
    after_break: bool,
    /// The first line of the text that was skipped before any game.
    preamble: Option<u64>,
}

impl PgnReader {
    /// Reads from any stream: gzipped or not, in UTF-8, UTF-16 or Latin-1.
    ///
    /// # Errors
    /// If the stream cannot be read at all.
    pub fn new(source: impl Read + 'static) -> Result<Self> {
        let (lines, line) = (PgnLines::new(source)?, String::new());
        Ok(Self {
            lines,
            line,
            at: 0,
            games: 0,
            comment: None,
            comment_closes: false,
            after_break: true,
            preamble: None,
        })
    }

    /// Reads until a game ends or the stream does.
    fn fill(&mut self, draft: &mut Draft) -> Result<()> {
        while !self.scan(draft) {
            let last = || self.line.split_whitespace().next_back();
            self.after_break =
                !self.line.ends_with(']') && last().is_none_or(|word| read_result(word).is_some());
            self.at = 0;
            if !self.lines.read(&mut self.line)? {
                break;
            }
            if self.comment.is_none() && self.line.starts_with('%') {
                self.at = self.line.len();
            }
            if self.is_tag_after_open_comment() {
                break;
            }
        }
        if let Some(line) = self.comment.take() {
            draft.fail(Error::new("a comment is never closed"), line);
        } else if draft.depth > 0 {
            draft.fail(Error::new("a variation is never closed"), draft.variation_line);
        }
        Ok(())
    }

    /// Whether the line is the next game's first, rather than one that a comment quotes.
    fn is_tag_after_open_comment(&mut self) -> bool {
        let is_in_doubt = self.comment.is_some() && !self.comment_closes && self.after_break;
        if !is_in_doubt || pgn_tags::read(&self.line).is_err() {
            return false;
        }
        self.comment_closes = self.lines.closes_next(&self.line);
        !self.comment_closes
    }

    /// Uses what is left of the line. True if the game ends within it.
    fn scan(&mut self, draft: &mut Draft) -> bool {
        let number = self.lines.number();
        loop {
            let rest = self.line[self.at..]
                .trim_start_matches(|it: char| it.is_whitespace() || it == '\u{feff}');
            self.at = self.line.len() - rest.len();
            let Some(first) = rest.bytes().next() else { return false };
            let in_preamble = self.games == 0 && !draft.started;
            self.at += match first {
                _ if self.comment.is_some() => rest
                    .find('}')
                    .inspect(|_| self.comment = None)
                    .map_or(rest.len(), |end| end + 1),
                b'{' => {
                    self.comment = Some(number);
                    self.comment_closes = false;
                    1
                }
                b';' => rest.len(),
                _ if in_preamble && !starts_game(rest) => {
                    self.preamble.get_or_insert(number);
                    rest.len()
                }
                // A game with no result ends where one with no tags begins.
                b'1' if self.at == 0
                    && self.after_break
                    && draft.is_past_move_one()
                    && rest.starts_with("1.") =>
                {
                    return true;
                }
                b'[' => {
                    let tag = pgn_tags::read(rest);
                    // A game of tags alone ends where a tag of its own comes again after a
                    // gap, or at another `Event`.
                    let again = |name: &str| {
                        (self.after_break || name == "Event") && draft.record.tag(name).is_some()
                    };
                    let opening = match &tag {
                        Ok(((name, _), _)) => Some(name.as_str()),
                        Err(_) => pgn_tags::opening(rest).map(|(name, _)| name),
                    };
                    if opening.is_some_and(|name| draft.in_moves || again(name)) {
                        return true;
                    }
                    draft.started = true;
                    let left = tag.as_ref().map_or(0, |(_, after)| after.len());
                    if let Err(error) = tag.and_then(|(tag, _)| draft.add_tag(tag)) {
                        draft.fail(error, number);
                    }
                    rest.len() - left
                }
                b'(' | b')' | b'}' => {
                    (draft.started, draft.in_moves) = (true, true);
                    if let Err(error) = nest(draft, first, number) {
                        draft.fail(error, number);
                    }
                    1
                }
                _ => {
                    let word = first_word(rest);
                    if draft.depth == 0 && take_word(draft, word, number) {
                        self.at += word.len();
                        return true;
                    }
                    word.len()
                }
            };
        }
    }
}

/// The move, number, mark or result that `text` starts with.
fn first_word(text: &str) -> &str {
    if let Some(result) = SPACED_RESULTS.into_iter().find(|result| text.starts_with(result)) {
        return result;
    }
    let ends = |(at, letter): &(usize, char)| {
        letter.is_whitespace()
            || (*at > 0 && matches!(letter, '{' | '}' | '(' | ')' | '[' | ';' | '$' | '*'))
    };
    let word = &text[..text.char_indices().find(ends).map_or(text.len(), |it| it.0)];
    if word.len() < "#1-0".len() {
        return word;
    }
    // A result may touch the mark of the last move, as in `Qf7#1-0`.
    let last_mark = word.bytes().rposition(|byte| matches!(byte, b'#' | b'+' | b'!' | b'?'));
    let touched = last_mark.filter(|&at| read_result(&word[at + 1..]).is_some());
    touched.map_or(word, |at| &word[..=at])
}

/// Whether text that comes before any game is the start of one, rather than a title or a note.
fn starts_game(text: &str) -> bool {
    let mut moves = text.split_whitespace().filter_map(move_in);
    let numbered = text.starts_with("1.") && !text.starts_with("1. ") || text.trim() == "1.";
    let is_move = |word: &str| word.len() <= 7 && word.contains(|it: char| it.is_ascii_digit());
    pgn_tags::opening(text).is_some()
        || numbered
        || moves.next().is_some_and(|it| {
            Chess::default().is_move(it) || text.starts_with("1. ") && is_move(it)
        })
}

impl Iterator for PgnReader {
    type Item = Result<Record<Chess>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut draft = Draft::new();
        if let Err(error) = self.fill(&mut draft) {
            // The rest of the stream is lost, which matters more than any fault before it.
            (draft.started, draft.fault) = (true, Some(error));
        }
        if !draft.started {
            let line = self.preamble.take().filter(|_| self.games == 0)?;
            return Some(
                Err(Error::new("this is not PGN: it has text, but no game").at_line(line)),
            );
        }
        self.games += 1;
        let tagged = draft.record.tag("Result").and_then(read_result).flatten();
        draft.record.outcome = draft.record.outcome.or(tagged);
        Some(match draft.fault {
            Some(error) => Err(error.within(format!("game {}", self.games))),
            None => Ok(draft.record),
        })
    }
}
