//! The positions of a tablebase's file, in the order of their keys.
//!
//! Whole numbers are in LEB128, where a small one takes a byte. So a key is written as its
//! difference from the previous key, and compact keys make a small file.

use super::damage;
use super::header::{Chance, Header};
use crate::Result;
use crate::rules::Outcome;
use crate::tablebase::table::Contents;
use crate::tablebase::values::{Fate, Prospect, Rank, Values};

/// A key, a rank and a distance.
const FEWEST_BYTES: usize = 3;

/// A value as it is stored.
trait Stored: Sized {
    fn write(&self, bytes: &mut Vec<u8>);
    fn read(bytes: &mut &[u8]) -> Option<Self>;
}

impl Stored for Fate {
    fn write(&self, bytes: &mut Vec<u8>) {
        leb128::write::signed(bytes, self.rank.0.into()).expect("a Vec takes any bytes");
        write_whole(self.plies.into(), bytes);
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let rank = Rank(leb128::read::signed(bytes).ok()?.try_into().ok()?);
        let plies = read_whole(bytes)?.try_into().ok()?;
        (rank.margin() <= Outcome::WIDEST_MARGIN).then_some(Self { rank, plies })
    }
}

impl Stored for Prospect {
    fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend(self.mean.to_le_bytes());
        write_whole(self.plies.into(), bytes);
    }

    fn read(bytes: &mut &[u8]) -> Option<Self> {
        let (&mean, rest) = bytes.split_first_chunk()?;
        *bytes = rest;
        let mean = f64::from_le_bytes(mean);
        let plies = read_whole(bytes)?.try_into().ok()?;
        mean.is_finite().then_some(Self { mean, plies })
    }
}

fn write_whole(number: u64, bytes: &mut Vec<u8>) {
    leb128::write::unsigned(bytes, number).expect("a Vec takes any bytes");
}

fn read_whole(bytes: &mut &[u8]) -> Option<u64> {
    leb128::read::unsigned(bytes).ok()
}

pub(super) fn write(contents: &Contents, bytes: &mut Vec<u8>) {
    match &contents.values {
        Values::Certain(fates) => write_all(&contents.keys, fates, bytes),
        Values::Expected { prospects, .. } => write_all(&contents.keys, prospects, bytes),
    }
}

fn write_all(keys: &[u64], values: &[impl Stored], bytes: &mut Vec<u8>) {
    let mut last = 0;
    for (&key, value) in keys.iter().zip(values) {
        write_whole(key - last, bytes);
        value.write(bytes);
        last = key;
    }
}

/// The memory that [`read`] will take.
pub(super) fn bytes_to_hold(header: &Header, body: &[u8]) -> Result<usize> {
    if header.positions > body.len() / FEWEST_BYTES {
        return Err(damage("it has fewer positions than it says"));
    }
    let value = if header.chance.is_some() { size_of::<Prospect>() } else { size_of::<Fate>() };
    Ok(header.positions * (size_of::<u64>() + value))
}

pub(super) fn read(header: &Header, body: &[u8]) -> Result<Contents> {
    let unreadable = || damage("its positions cannot be read");
    let keying = header.keys;
    let Some(Chance { tolerance, margins }) = header.chance else {
        let (keys, fates) = read_all(header.positions, body).ok_or_else(unreadable)?;
        return Ok(Contents::new(keying, keys, Values::Certain(fates)));
    };
    let (keys, prospects) = read_all(header.positions, body).ok_or_else(unreadable)?;
    let values = Values::Expected { prospects, tolerance, has_margins: margins };
    Ok(Contents::new(keying, keys, values))
}

fn read_all<T: Stored>(count: usize, mut bytes: &[u8]) -> Option<(Vec<u64>, Vec<T>)> {
    let mut keys = Vec::with_capacity(count);
    let mut values = Vec::with_capacity(count);
    let mut key: u64 = 0;
    for _ in 0..count {
        key = key.checked_add(read_whole(&mut bytes)?)?;
        keys.push(key);
        values.push(T::read(&mut bytes)?);
    }
    bytes.is_empty().then_some((keys, values))
}
