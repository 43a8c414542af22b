//! A streaming reader of PGN as it is really saved.
//!
//! The reader holds one line and one game. A game ends at its result, at the next game's tags or at
//! the end of the stream. After a fault the reader skips to the game's end, so that the fault is
//! reported once and the next game is still found.

use std::io::Read;

use super::pgn_draft::Draft;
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
///
/// # What it reads
///
/// The reader streams, and keeps main lines only. It accepts text before the first game, missing
/// blank lines and results, comments, nested variations, NAGs, `0-0`, `e8Q`, figurines, coordinate
/// moves, needless disambiguation, unescaped quotes in tags, `FEN` tags and Chess960. A mark such
/// as `+`, `!?`, `e.p.` or `N` may touch its move or stand apart. A result after the moves
/// overrides the `Result` tag. If that tag is `0-0`, a double forfeit, then a final `0-0` is read
/// as the result and not as castling.
///
/// A null move (`--`, `Z0`, `0000` or `@@@@`) is read. A book or a match's opening stops there, and
/// `play` refuses the game.
///
/// A bad game is reported, and the rest are still read. These are bad: an illegal or ambiguous
/// move, a null move in check, another variant, and an unclosed comment or variation. A comment may
/// quote one game's tags after an empty line, if it closes within 1 MiB.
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

/// Whether the text just read ended the game, and how many bytes of it were used.
enum Step {
    GoesOn(usize),
    EndsGame(usize),
}

impl PgnReader {
    /// Reads from any stream: gzipped or not, in UTF-8, UTF-16 or Latin-1.
    ///
    /// # Errors
    /// If the stream cannot be read at all.
    pub fn new(source: impl Read + 'static) -> Result<Self> {
        Ok(Self {
            lines: PgnLines::new(source)?,
            line: String::new(),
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
        loop {
            let has_ended = self.scan(draft);
            if has_ended {
                break;
            }
            let has_line = self.next_line()?;
            if !has_line {
                break;
            }
            if self.is_comment_in_doubt() {
                self.comment_closes = self.lines.closes_next(&self.line);
                if !self.comment_closes {
                    break;
                }
            }
        }

        if let Some(line) = self.comment.take() {
            draft.fail(Error::new("a comment is never closed"), line);
        } else if draft.depth > 0 {
            draft.fail(Error::new("a variation is never closed"), draft.variation_line);
        }
        Ok(())
    }

    /// Moves on to the next line. False at the end of the stream.
    fn next_line(&mut self) -> Result<bool> {
        self.after_break = is_break(&self.line);
        self.at = 0;
        let has_line = self.lines.read(&mut self.line)?;
        if self.comment.is_none() && self.line.starts_with('%') {
            self.at = self.line.len();
        }
        Ok(has_line)
    }

    /// Whether the line is a tag inside an open comment. It could be the next game's first tag, or
    /// one that the comment quotes.
    fn is_comment_in_doubt(&self) -> bool {
        self.comment.is_some()
            && !self.comment_closes
            && self.after_break
            && pgn_tags::read(&self.line).is_ok()
    }

    /// Uses what is left of the line. True if the game ends within it.
    fn scan(&mut self, draft: &mut Draft) -> bool {
        loop {
            let rest = self.line[self.at..].trim_start_matches(is_space);
            self.at = self.line.len() - rest.len();
            if rest.is_empty() {
                return false;
            }
            match self.step(draft) {
                Step::GoesOn(used) => self.at += used,
                Step::EndsGame(used) => {
                    self.at += used;
                    return true;
                }
            }
        }
    }

    /// Uses the one thing that the rest of the line starts with.
    fn step(&mut self, draft: &mut Draft) -> Step {
        let number = self.lines.number();
        let rest = &self.line[self.at..];
        if self.comment.is_some() {
            let Some(end) = rest.find('}') else { return Step::GoesOn(rest.len()) };
            self.comment = None;
            return Step::GoesOn(end + 1);
        }

        let in_preamble = self.games == 0 && !draft.started;
        match rest.as_bytes()[0] {
            b'{' => {
                self.comment = Some(number);
                self.comment_closes = false;
                Step::GoesOn(1)
            }
            b';' => Step::GoesOn(rest.len()),
            _ if in_preamble && !starts_game(rest) => {
                self.preamble.get_or_insert(number);
                Step::GoesOn(rest.len())
            }
            b'1' if self.starts_untagged_game(draft) => Step::EndsGame(0),
            b'[' => self.step_over_tag(draft, rest),
            bracket @ (b'(' | b')' | b'}') => {
                draft.take_bracket(bracket, number);
                Step::GoesOn(1)
            }
            _ => self.step_over_word(draft, first_word(rest)),
        }
    }

    /// Whether a game with no tags starts here, which ends a game that has no result.
    fn starts_untagged_game(&self, draft: &Draft) -> bool {
        self.at == 0 && self.after_break && draft.is_past_move_one() && self.line.starts_with("1.")
    }

    fn step_over_tag(&self, draft: &mut Draft, text: &str) -> Step {
        let read = pgn_tags::read(text);
        let name = match &read {
            Ok((tag, _)) => Some(tag.name.as_str()),
            Err(_) => pgn_tags::opening(text).map(|opening| opening.name),
        };
        if name.is_some_and(|name| self.is_tag_of_next_game(draft, name)) {
            return Step::EndsGame(0);
        }

        draft.started = true;
        match read {
            Ok((tag, after)) => {
                if let Err(error) = draft.add_tag(tag) {
                    draft.fail(error, self.lines.number());
                }
                Step::GoesOn(text.len() - after.len())
            }
            Err(error) => {
                draft.fail(error, self.lines.number());
                Step::GoesOn(text.len())
            }
        }
    }

    /// Whether a tag starts the next game. Any tag after the moves does. In a game with no moves
    /// yet, only a repeated tag does, and it must follow a gap or be `Event`.
    fn is_tag_of_next_game(&self, draft: &Draft, name: &str) -> bool {
        let may_start_game = self.after_break || name == "Event";
        draft.in_moves || (may_start_game && draft.record.tag(name).is_some())
    }

    fn step_over_word(&self, draft: &mut Draft, word: &str) -> Step {
        if draft.depth > 0 {
            return Step::GoesOn(word.len());
        }
        if let Some(outcome) = read_result(word) {
            draft.take_result(outcome);
            return Step::EndsGame(word.len());
        }
        draft.take_word(word, self.lines.number());
        Step::GoesOn(word.len())
    }
}

fn is_space(letter: char) -> bool {
    letter.is_whitespace() || letter == '\u{feff}'
}

/// Whether a line is empty or ends in a result.
fn is_break(line: &str) -> bool {
    if line.ends_with(']') {
        return false;
    }
    let last_word = line.split_whitespace().next_back();
    last_word.is_none_or(|word| read_result(word).is_some())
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
    let end = text.char_indices().find(ends).map_or(text.len(), |(at, _)| at);
    let word = &text[..end];
    if word.len() < "#1-0".len() {
        return word;
    }
    // A result may touch the mark of the last move, as in `Qf7#1-0`.
    let last_mark = word.bytes().rposition(|byte| matches!(byte, b'#' | b'+' | b'!' | b'?'));
    match last_mark {
        Some(at) if read_result(&word[at + 1..]).is_some() => &word[..=at],
        _ => word,
    }
}

/// Whether text that comes before any game is the start of one, rather than a title or a note.
fn starts_game(text: &str) -> bool {
    if pgn_tags::opening(text).is_some() {
        return true;
    }
    // A note may be numbered too, but then a space and words follow the number.
    let is_spaced = text.starts_with("1. ");
    if (text.starts_with("1.") && !is_spaced) || text.trim() == "1." {
        return true;
    }

    let Some(word) = text.split_whitespace().find_map(move_in) else { return false };
    let looks_like_move = word.len() <= 7 && word.contains(|letter: char| letter.is_ascii_digit());
    Chess::default().is_move(word) || (is_spaced && looks_like_move)
}

impl Iterator for PgnReader {
    type Item = Result<Record<Chess>>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut draft = Draft::new();
        if let Err(error) = self.fill(&mut draft) {
            // The rest of the stream is lost, which matters more than any fault before it.
            draft.started = true;
            draft.fault = Some(error);
        }
        if !draft.started {
            if self.games > 0 {
                return None;
            }
            let line = self.preamble.take()?;
            let error = Error::new("this is not PGN: it has text, but no game");
            return Some(Err(error.at_line(line)));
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
