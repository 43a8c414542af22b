//! Polyglot books: entries of 16 bytes, sorted by a hash of the format's own.

use std::collections::BTreeMap;
use std::io::Read;

use cozy_chess::{Color, Piece};

use super::polyglot_keys::KEYS;
use crate::Result;
use crate::book::{Book, Candidate, Source};
use crate::error::bail;
use crate::games::chess::{Chess, Move};
use crate::rules::Game;
use crate::text::lines;

const ENTRY: usize = 16;
const LARGEST: u64 = 2 << 30;

/// A Polyglot `.bin` book. It has weights, but no results or names. Give it to
/// [`Book::add_source`].
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Polyglot {
    /// As in the file: key, move, weight and four bytes that we do not use, big-endian.
    bytes: Vec<u8>,
}

fn key_of(entry: &[u8; ENTRY]) -> u64 {
    (u128::from_be_bytes(*entry) >> 64) as u64
}

impl Polyglot {
    /// Reads a book of up to 2 GiB, perhaps gzipped.
    ///
    /// # Errors
    /// If it is cut short, out of order or too large.
    pub fn read(source: impl Read + 'static) -> Result<Self> {
        let mut bytes = Vec::new();
        lines::unzipped(source)?.take(LARGEST + 1).read_to_end(&mut bytes)?;
        let (entries, rest) = bytes.as_chunks::<ENTRY>();
        if bytes.len() as u64 > LARGEST {
            bail!("the book passes the limit of 2 GiB");
        }
        if !rest.is_empty() {
            bail!("this is no whole Polyglot book: {} bytes is not a multiple of 16", bytes.len());
        }
        if let Some(at) = entries.windows(2).position(|pair| key_of(&pair[0]) > key_of(&pair[1])) {
            bail!("this is no Polyglot book: entry {} is out of order", at + 2);
        }
        Ok(Self { bytes })
    }

    /// The lines of `book`. A move's weight is its number of games, scaled down with the others of
    /// its position if one would not fit.
    pub fn of(book: &Book<Chess>) -> Self {
        let mut games = BTreeMap::<(u64, u16), u64>::new();
        book.for_each_move(|state, candidate| {
            *games.entry((Self::key(state), candidate.mv.code())).or_default() += candidate.games;
        });
        let mut games: Vec<_> = games.into_iter().collect();
        games.sort_by_key(|&((key, _), games)| (key, std::cmp::Reverse(games)));
        let mut bytes = Vec::with_capacity(ENTRY * games.len());
        for position in games.chunk_by(|a, b| a.0.0 == b.0.0) {
            let scale = position[0].1.div_ceil(u16::MAX.into()).max(1);
            for &((key, code), games) in position {
                let weight = games.div_ceil(scale) as u16;
                bytes.extend(key.to_be_bytes());
                bytes.extend([code, weight, 0, 0].map(u16::to_be_bytes).as_flattened());
            }
        }
        Self { bytes }
    }

    /// The book as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.bytes.clone()
    }

    /// A position's key. It counts en passant whenever a pawn stands ready, even a pinned one.
    pub fn key(state: &Chess) -> u64 {
        let (board, mut key) = (&state.board, 0);
        for colour in Color::ALL {
            for piece in Piece::ALL {
                let kind = 2 * piece as usize + usize::from(colour == Color::White);
                let squares = board.colored_pieces(colour, piece).iter();
                key = squares.fold(key, |key, square| key ^ KEYS[64 * kind + square as usize]);
            }
            let rights = board.castle_rights(colour);
            for (wing, right) in [rights.short, rights.long].into_iter().enumerate() {
                key ^= right.map_or(0, |_| KEYS[768 + 2 * colour as usize + wing]);
            }
        }
        let passed = board.en_passant().filter(|_| !state.en_passant_takers().is_empty());
        key ^= passed.map_or(0, |file| KEYS[772 + file as usize]);
        key ^ if board.side_to_move() == Color::White { KEYS[780] } else { 0 }
    }
}

impl Source<Chess> for Polyglot {
    /// A weight of zero means that the move has been deleted.
    fn candidates(&self, state: &Chess) -> Vec<Candidate<Move>> {
        let (key, entries) = (Self::key(state), self.bytes.as_chunks::<ENTRY>().0);
        let from = entries.partition_point(|entry| key_of(entry) < key);
        let found = entries[from..].iter().take_while(|entry| key_of(entry) == key);
        let candidates = found.filter_map(|entry| {
            let [code, weight] = [8, 10].map(|at| u16::from_be_bytes([entry[at], entry[at + 1]]));
            let mv = Move::from_code(code).filter(|_| weight > 0)?;
            // Some programs write castling as the king's own two steps.
            let mv = Some(mv)
                .filter(|&mv| state.is_legal(mv))
                .or_else(|| state.read_san(&format!("{mv:?}")).ok())?;
            Some(Candidate::weighted(mv, weight.into()))
        });
        candidates.collect()
    }
}
