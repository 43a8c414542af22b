//! The syntax that SGF and GGF share: a game between parentheses, with properties such as `B[f5]`.
//!
//! Only a game's main line is kept, which is the first branch at each fork. What a property means is
//! left to the game.

use std::collections::VecDeque;
use std::path::Path;

use super::{Case, Cases, Formats, Games, Record, move_list};
use crate::error::bail;
use crate::text::file;
use crate::{Error, Result};

const MOST_BYTES: usize = 16 << 20;

/// One value of a property, such as `f5` of `B`.
pub(crate) struct Property {
    /// In capitals.
    pub(crate) name: String,
    pub(crate) value: String,
    pub(crate) line: u64,
}

/// A game that is kept in this syntax.
pub(crate) trait SgfGame: Formats {
    /// The record that a main line stands for, in the game that starts at `self`.
    fn record_of(&self, properties: &[Property]) -> Result<Record<Self>>;
}

/// A part of a file.
enum Part {
    /// A line that is outside any game.
    Line(String),
    Game(Vec<Property>),
}

/// Whether a game starts on this line. GGF's archives put the number of games first.
pub(crate) fn starts_a_game(line: &str) -> bool {
    line.trim_start_matches(|it: char| it.is_ascii_digit() || it.is_whitespace()).starts_with('(')
}

/// Reads a file of games in this syntax, or else in plytree's own format.
pub(crate) fn read_games<G: SgfGame>(game: &G, path: &Path) -> Result<Games<G>> {
    let mut lines = file::lines(path)?.skip_while(move_list::is_blank).peekable();
    if !lines.peek().is_some_and(|line| line.as_ref().is_ok_and(|(_, it)| starts_a_game(it))) {
        return Ok(move_list::read_lines(game, lines, path));
    }
    let game = game.clone();
    let path = path.to_owned();
    let records = Parts::new(lines).filter_map(move |part| match part {
        Ok((_, Part::Line(_))) => None,
        Ok((line, Part::Game(properties))) => Some(convert(&game, &properties, line)),
        Err(error) => Some(Err(error)),
    });
    Ok(Box::new(records.map(move |record| record.map_err(|error| error.in_file(&path)))))
}

/// Reads a file of positions, where a game stands for its last position. Lines outside games are
/// skipped if they are empty or start with one of `comments`.
pub(crate) fn read_cases<G: SgfGame>(
    game: &G,
    path: &Path,
    comments: &'static [char],
) -> Result<Cases<G>> {
    let is_blank = move |text: &str| text.is_empty() || text.starts_with(comments);
    let parts = Parts::new(file::lines(path)?);
    let parts = parts.filter(move |it| !matches!(it, Ok((_, Part::Line(text))) if is_blank(text)));
    let game = game.clone();
    let path = path.to_owned();
    let cases = parts.map(move |part| {
        let (line, part) = part?;
        let case = match part {
            Part::Line(text) => game.read_case(&text).map_err(|error| error.at_line(line))?,
            Part::Game(properties) => convert(&game, &properties, line)?.into(),
        };
        Ok((line, case))
    });
    Ok(Box::new(cases.map(move |case: Result<_>| case.map_err(|error| error.in_file(&path)))))
}

/// Reads one position: a game in this syntax, or what [`Record::at`] reads.
pub(crate) fn read_case<G: SgfGame>(game: &G, text: &str) -> Result<Case<G>> {
    if !starts_a_game(text) {
        return Record::at(game, text).map(Case::from);
    }
    let parts: Vec<_> =
        Parts::new([Ok((1, text.to_owned()))].into_iter()).collect::<Result<_>>()?;
    let [(_, Part::Game(properties))] = &parts[..] else { bail!("a position is one game") };
    game.record_of(properties).map(Case::from)
}

fn convert<G: SgfGame>(game: &G, properties: &[Property], line: u64) -> Result<Record<G>> {
    if properties.is_empty() {
        return Err(Error::new("this game has no properties, such as SZ[11]").at_line(line));
    }
    game.record_of(properties)
}

/// The parts of a file, each with the number of its first line.
struct Parts<I> {
    lines: I,
    ready: VecDeque<(u64, Part)>,
    unfinished: Option<Draft>,
}

impl<I> Parts<I> {
    fn new(lines: I) -> Self {
        Self { lines, ready: VecDeque::new(), unfinished: None }
    }

    fn scan(&mut self, text: &str, line: u64) -> Result<()> {
        if self.unfinished.is_none() && !starts_a_game(text) {
            self.ready.push_back((line, Part::Line(text.trim().to_owned())));
            return Ok(());
        }
        for letter in text.chars().chain([' ']) {
            if self.unfinished.is_none() && letter == '(' {
                self.unfinished = Some(Draft { first_line: line, ..Draft::default() });
            }
            let Some(draft) = &mut self.unfinished else { continue };
            draft.take(letter, line);
            if let Some(whole) = self.unfinished.take_if(|draft| draft.depth == 0) {
                self.ready.push_back((whole.first_line, Part::Game(whole.properties)));
            }
        }
        match self.unfinished.take_if(|draft| draft.bytes > MOST_BYTES) {
            Some(draft) => Err(draft.fault("the game is larger than the limit of 16 MiB")),
            None => Ok(()),
        }
    }
}

impl<I: Iterator<Item = Result<(u64, String)>>> Iterator for Parts<I> {
    type Item = Result<(u64, Part)>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let Some(line) = self.lines.next() else {
                let draft = self.unfinished.take()?;
                return Some(Err(draft.fault("the game is never closed: a ) or a ] is missing")));
            };
            if let Err(error) = line.and_then(|(number, text)| self.scan(&text, number)) {
                return Some(Err(error));
            }
        }
        self.ready.pop_front().map(Ok)
    }
}

/// A game that is being read.
#[derive(Default)]
struct Draft {
    first_line: u64,
    bytes: usize,
    properties: Vec<Property>,
    /// The parentheses that are open.
    depth: usize,
    /// The main line ends at the first closing parenthesis.
    is_past_main_line: bool,
    /// The name of the latest property, which may have several values.
    name: String,
    is_name_whole: bool,
    /// `Some` between square brackets.
    value: Option<String>,
    is_escaped: bool,
}

impl Draft {
    fn take(&mut self, letter: char, line: u64) {
        self.bytes += letter.len_utf8();
        match (&mut self.value, letter) {
            (Some(_), '\\') if !self.is_escaped => self.is_escaped = true,
            (Some(_), ']') if !self.is_escaped => self.end_value(line),
            (Some(value), _) => {
                value.push(letter);
                self.is_escaped = false;
            }
            (None, '[') => self.value = Some(String::new()),
            (None, '(') => self.depth += 1,
            (None, ')') => {
                self.depth -= 1;
                self.is_past_main_line = true;
            }
            (None, _) if letter.is_ascii_alphabetic() => {
                if std::mem::take(&mut self.is_name_whole) {
                    self.name.clear();
                }
                self.name.push(letter.to_ascii_uppercase());
            }
            (None, _) => self.is_name_whole = true,
        }
    }

    fn end_value(&mut self, line: u64) {
        let value = self.value.take().unwrap_or_default().trim().to_owned();
        self.is_name_whole = true;
        if !self.is_past_main_line {
            // No name that matters is longer, and one name may be copied for a million values.
            let name = self.name.chars().take(8).collect();
            self.properties.push(Property { name, value, line });
        }
    }

    fn fault(&self, cause: &str) -> Error {
        Error::new(cause).at_line(self.first_line)
    }
}
