//! The lines of a PGN stream, with a look ahead for the end of a comment.

use std::collections::VecDeque;
use std::io::Read;

use crate::Result;
use crate::text::lines::Lines;

/// A comment that quotes a tag must close within this many bytes of it.
const FARTHEST_LOOK: usize = 1 << 20;

pub(super) struct PgnLines {
    lines: Lines,
    ahead: VecDeque<Result<(u64, String)>>,
    number: u64,
}

fn first_brace(line: &str) -> Option<char> {
    line.chars().find(|letter| matches!(letter, '{' | '}'))
}

impl PgnLines {
    pub(super) fn new(source: impl Read + 'static) -> Result<Self> {
        Ok(Self { lines: Lines::new(source)?, ahead: VecDeque::new(), number: 0 })
    }

    /// The number of the line last read, from 1.
    pub(super) fn number(&self) -> u64 {
        self.number
    }

    /// Replaces `line` with the next one. False at the end of the stream.
    pub(super) fn read(&mut self, line: &mut String) -> Result<bool> {
        line.clear();
        if let Some(seen) = self.ahead.pop_front() {
            let (number, text) = seen?;
            self.number = number;
            *line = text;
            return Ok(true);
        }
        let found = self.lines.read(line)?;
        self.number = self.lines.number();
        Ok(found)
    }

    /// Whether the first brace in `line`, or in the lines to come, is a closing brace. A comment
    /// may quote only one game, so the look-ahead stops at a second game's tags.
    pub(super) fn closes_next(&mut self, line: &str) -> bool {
        if let Some(brace) = first_brace(line) {
            return brace == '}';
        }

        let mut at = 0;
        let mut bytes = 0;
        let mut is_past_tags = false;
        while bytes < FARTHEST_LOOK {
            if at == self.ahead.len() {
                self.ahead.extend(self.lines.next());
            }
            let Some(Ok((_, line))) = self.ahead.get(at) else { return false };
            let is_tag = line.starts_with('[');
            if is_tag && is_past_tags {
                return false;
            }
            if let Some(brace) = first_brace(line) {
                return brace == '}';
            }
            is_past_tags |= !is_tag && !line.trim().is_empty();
            bytes += line.len() + 1;
            at += 1;
        }
        false
    }
}
