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

/// The start of a stream, enough to tell its kind, and the stream whole.
fn sniff(path: &Path) -> Result<(Vec<u8>, Box<dyn Read>)> {
    let (mut stream, mut start) = (lines::unzipped(file::open(path)?)?, Vec::new());
    stream.by_ref().take(4096).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(stream))))
}

fn games(stream: Box<dyn Read>, path: &Path) -> Result<Games<Chess>> {
    let (games, path) = (PgnReader::new(stream)?, path.to_owned());
    Ok(Box::new(games.map(move |game| game.map_err(|error| error.in_file(&path)))))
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
        let mut read = || {
            let (start, stream) = sniff(path)?;
            // No text, even in UTF-16, has four zero bytes in a row; Polyglot's entries end so.
            if path.extension().is_some_and(|it| it == "bin")
                || start.windows(4).any(|it| it == [0; 4])
            {
                book.add_source(Polyglot::read(stream)?);
                return Ok(Vec::new());
            }
            book.add_games(games(stream, path)?)
        };
        read().map_err(|error| error.in_file(path))
    }

    /// Polyglot.
    fn write_book(&self, book: &Book<Self>) -> Result<Vec<u8>> {
        Ok(Polyglot::of(book).to_bytes())
    }

    fn builtin_book(&self) -> Book<Self> {
        static BOOK: Lazy<Book<Chess>> = Lazy::new(|| {
            let mut book = Book::new();
            for (name, line) in
                include_str!("openings.txt").lines().filter_map(|it| it.split_once(" | "))
            {
                let moves = Chess::default().read_line(line);
                let record =
                    moves.map(|it| Record::new(Chess::default(), it).with_tag("Opening", name));
                record.and_then(|record| book.add(&record)).expect("our own lines are legal");
            }
            book
        });
        BOOK.clone()
    }

    fn samples(&self) -> Vec<Record<Self>> {
        let sample = |(name, fen)| Some(Record::at(self, fen).ok()?.with_tag("id", name));
        SAMPLES.into_iter().filter_map(sample).collect()
    }
}
