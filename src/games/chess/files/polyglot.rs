//! Polyglot books: entries of 16 bytes, sorted by a hash of the format's own.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::Read;

use cozy_chess::{Color, Piece};

use super::polyglot_keys::KEYS;
use crate::book::{Book, BookMove, Source};
use crate::error::bail;
use crate::games::chess::{Chess, Move};
use crate::rules::Game;
use crate::text::lines;
use crate::{Result, sort};

const ENTRY: usize = 16;
const LARGEST: u64 = 2 << 30;
/// Where each kind of key starts, after those of the pieces.
const CASTLING_KEYS: usize = 768;
const EN_PASSANT_KEYS: usize = 772;
const TURN_KEY: usize = 780;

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

fn candidate_of(entry: &[u8; ENTRY], state: &Chess) -> Option<BookMove<Move>> {
    let code = u16::from_be_bytes([entry[8], entry[9]]);
    let weight = u16::from_be_bytes([entry[10], entry[11]]);
    if weight == 0 {
        return None;
    }
    let mut mv = Move::from_code(code)?;
    if !state.is_legal(mv) {
        // Some programs write castling as the king's own two steps.
        mv = state.read_san(&format!("{mv:?}")).ok()?;
    }
    Some(BookMove::weighted(mv, weight.into()))
}

/// An entry before its games are scaled down to a weight.
struct Played {
    key: u64,
    code: u16,
    games: u64,
}

/// Each move of `book` once, in the order of the file: by key, and the commonest first.
fn moves_played(book: &Book<Chess>) -> Vec<Played> {
    let mut totals = BTreeMap::new();
    book.for_each_move(|state, candidate| {
        let key = Polyglot::key(state);
        let code = candidate.mv.code();
        *totals.entry((key, code)).or_default() += candidate.games;
    });
    let mut moves: Vec<_> =
        totals.into_iter().map(|((key, code), games)| Played { key, code, games }).collect();
    sort::by_key(&mut moves, |played| (played.key, Reverse(played.games)));
    moves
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

    /// Converts `book` to Polyglot. A move's weight is its number of games. If one weight would not
    /// fit, all the weights of that position are scaled down.
    pub fn of(book: &Book<Chess>) -> Self {
        let moves = moves_played(book);
        let mut bytes = Vec::with_capacity(ENTRY * moves.len());
        for position in moves.chunk_by(|one, next| one.key == next.key) {
            let scale = position[0].games.div_ceil(u16::MAX.into()).max(1);
            for &Played { key, code, games } in position {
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

    /// A position's Polyglot key. The key includes en passant whenever a pawn is placed to capture,
    /// even a pinned pawn.
    pub fn key(state: &Chess) -> u64 {
        let board = &state.board;
        let mut key = 0;
        for colour in Color::ALL {
            for piece in Piece::ALL {
                let kind = 2 * piece as usize + usize::from(colour == Color::White);
                for square in board.colored_pieces(colour, piece) {
                    key ^= KEYS[64 * kind + square as usize];
                }
            }
            let rights = board.castle_rights(colour);
            for (wing, right) in [rights.short, rights.long].into_iter().enumerate() {
                if right.is_some() {
                    key ^= KEYS[CASTLING_KEYS + 2 * colour as usize + wing];
                }
            }
        }
        if let Some(file) = board.en_passant()
            && !state.en_passant_takers().is_empty()
        {
            key ^= KEYS[EN_PASSANT_KEYS + file as usize];
        }
        if board.side_to_move() == Color::White {
            key ^= KEYS[TURN_KEY];
        }
        key
    }
}

impl Source<Chess> for Polyglot {
    /// A weight of zero means that the move has been deleted.
    fn candidates(&self, state: &Chess) -> Vec<BookMove<Move>> {
        let key = Self::key(state);
        let (entries, _) = self.bytes.as_chunks::<ENTRY>();
        let from = entries.partition_point(|entry| key_of(entry) < key);
        let found = entries[from..].iter().take_while(|entry| key_of(entry) == key);
        found.filter_map(|entry| candidate_of(entry, state)).collect()
    }
}
