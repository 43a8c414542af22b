//! The files that chess is kept in: PGN, EPD and Polyglot books.

mod epd;
mod pgn_draft;
mod pgn_lines;
mod pgn_reader;
mod pgn_tags;
mod pgn_writer;
mod polyglot;
mod polyglot_keys;

use std::io::{Cursor, Read};
use std::path::Path;

use once_cell::sync::Lazy;

pub use self::pgn_reader::PgnReader;
pub use self::polyglot::Polyglot;
use super::Chess;
use crate::book::{Book, Case, Formats, Games, Record};
use crate::rules::Notation;
use crate::text::{file, lines};
use crate::{Error, Result};

/// The start; Kiwipete; a quiet middlegame; and a rook ending.
const SAMPLES: [(&str, &str); 4] = [
    ("start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
    ("kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"),
    ("middlegame", "r4rk1/1pp1qppp/p1np1n2/2b1p1B1/2B1P1b1/P1NP1N2/1PP1QPPP/R4RK1 w - - 0 10"),
    ("endgame", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"),
];

fn games(stream: Box<dyn Read>, path: &Path) -> Result<Games<Chess>> {
    let path = path.to_owned();
    let name_file = move |game: Result<Record<Chess>>| game.map_err(|error| error.in_file(&path));
    Ok(Box::new(PgnReader::new(stream)?.map(name_file)))
}

/// Adds a PGN or Polyglot file to a book, and gives the errors of the games left out.
fn add_file(path: &Path, book: &mut Book<Chess>) -> Result<Vec<Error>> {
    let mut stream = lines::unzipped(file::open(path)?)?;
    let mut start = Vec::new();
    stream.by_ref().take(4096).read_to_end(&mut start)?;
    let is_polyglot = is_polyglot(path, &start);

    let whole = Box::new(Cursor::new(start).chain(stream));
    if is_polyglot {
        book.add_source(Polyglot::read(whole)?);
        return Ok(Vec::new());
    }
    book.add_games(games(whole, path)?)
}

fn is_polyglot(path: &Path, start: &[u8]) -> bool {
    // Polyglot's entries end in four zero bytes, which no text has, even in UTF-16.
    path.extension().is_some_and(|extension| extension == "bin")
        || start.windows(4).any(|bytes| bytes == [0; 4])
}

/// Reads lines of the form `NAME | MOVES`.
fn read_openings(text: &str) -> Result<Book<Chess>> {
    let mut book = Book::new();
    for line in text.lines() {
        let Some((name, moves)) = line.split_once(" | ") else { continue };
        let start = Chess::default();
        let moves = start.read_line(moves)?;
        book.add(&Record::new(start, moves).with_tag("Opening", name))?;
    }
    Ok(book)
}

impl Formats for Chess {
    /// PGN, perhaps gzipped.
    fn read_games(&self, path: &Path) -> Result<Games<Self>> {
        games(file::open(path)?, path).map_err(|error| error.in_file(path))
    }

    /// PGN.
    fn write_game(&self, record: &Record<Self>) -> String {
        pgn_writer::write(record)
    }

    /// FEN or EPD. Every operation is kept as a tag.
    fn read_case(&self, line: &str) -> Result<Case<Self>> {
        epd::read(line)
    }

    /// PGN or Polyglot, told apart by the name `.bin` or by content, and perhaps gzipped.
    fn read_book(&self, path: &Path, book: &mut Book<Self>) -> Result<Vec<Error>> {
        add_file(path, book).map_err(|error| error.in_file(path))
    }

    /// Polyglot.
    fn write_book(&self, book: &Book<Self>) -> Result<Vec<u8>> {
        Ok(Polyglot::of(book).to_bytes())
    }

    fn builtin_book(&self) -> Book<Self> {
        static BOOK: Lazy<Book<Chess>> = Lazy::new(|| {
            read_openings(include_str!("openings.txt")).expect("our own lines are legal")
        });
        BOOK.clone()
    }

    fn samples(&self) -> Vec<Record<Self>> {
        let sample = |(name, fen)| Some(Record::at(self, fen).ok()?.with_tag("id", name));
        SAMPLES.into_iter().filter_map(sample).collect()
    }
}
