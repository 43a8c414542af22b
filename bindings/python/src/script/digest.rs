//! A 64-bit hash of a key.
//!
//! Python's own `hash` will not do. It is the same for -1 and -2, and for 1 and 2⁶¹, so boards would
//! collide. For text it differs from run to run, so a tablebase could not be saved.

use plytree::{Hash, Zobrist};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyFrozenSet, PyInt, PyString, PyTuple};

use super::rules::Method;
use crate::failure::refuse;

const DEEPEST: u32 = 50;

/// Each kind of value is hashed in a family of its own.
const INTEGERS: Zobrist = Zobrist::new(1);
const LONG_INTEGERS: Zobrist = Zobrist::new(2);
const TEXTS: Zobrist = Zobrist::new(3);
const BYTES: Zobrist = Zobrist::new(4);
const TUPLES: Zobrist = Zobrist::new(5);
const SETS: Zobrist = Zobrist::new(6);
const OTHERS: Zobrist = Zobrist::new(8);
const NONE: Hash = Zobrist::new(7).key(0);

/// The hash of a sequence, given that of all but its last `word`.
pub(super) fn then(hash: Hash, word: u64) -> Hash {
    Zobrist::new(hash.0).key(word)
}

pub(super) fn of_text(text: &str) -> Hash {
    of_bytes(TEXTS, text.as_bytes())
}

/// `plain` turns a value of any other type into the integer that equals it, or else into a tuple.
pub(super) fn digest(value: &Bound<PyAny>, plain: &Method) -> PyResult<Hash> {
    digest_at(value, plain, 0)
}

fn digest_at(value: &Bound<PyAny>, plain: &Method, depth: u32) -> PyResult<Hash> {
    if depth > DEEPEST {
        refuse!("a key may be nested at most {DEEPEST} deep");
    }
    let inner = |value: &Bound<PyAny>| digest_at(value, plain, depth + 1);
    if let Ok(integer) = value.cast::<PyInt>() {
        of_integer(integer)
    } else if let Ok(tuple) = value.cast::<PyTuple>() {
        of_tuple(tuple, inner)
    } else if value.is_none() {
        Ok(NONE)
    } else if let Ok(text) = value.cast::<PyString>() {
        Ok(of_text(text.to_str()?))
    } else if let Ok(bytes) = value.cast::<PyBytes>() {
        Ok(of_bytes(BYTES, bytes.as_bytes()))
    } else if let Ok(set) = value.cast::<PyFrozenSet>() {
        let start = SETS.key(set.len() as u64);
        set.iter().try_fold(start, |hash, item| Ok(hash ^ SETS.key(inner(&item)?.0)))
    } else {
        let plain = plain.call(value)?;
        let hash = inner(&plain)?;
        Ok(if plain.is_instance_of::<PyInt>() { hash } else { OTHERS.key(hash.0) })
    }
}

/// A board is a long tuple of a few distinct objects, so each object's hash is kept by its address.
fn of_tuple(
    tuple: &Bound<PyTuple>,
    digest: impl Fn(&Bound<PyAny>) -> PyResult<Hash>,
) -> PyResult<Hash> {
    let mut known = [(0, Hash(0)); 8];
    let mut hash = TUPLES.key(tuple.len() as u64);
    for (item, place) in tuple.iter_borrowed().zip(1..) {
        let address = item.as_ptr().addr();
        // Python's objects lie at multiples of 16, and its small integers 32 apart.
        let slot = &mut known[address / 32 % 8];
        if slot.0 != address {
            *slot = (address, digest(&item)?);
        }
        hash ^= Zobrist::new(slot.1.0).key(place);
    }
    Ok(hash)
}

fn of_integer(integer: &Bound<PyInt>) -> PyResult<Hash> {
    if let Ok(small) = integer.extract::<i64>() {
        return Ok(INTEGERS.key(small as u64));
    }
    let digits = integer.call_method1("__format__", ("x",))?;
    Ok(of_bytes(LONG_INTEGERS, digits.extract::<&str>()?.as_bytes()))
}

fn of_bytes(family: Zobrist, bytes: &[u8]) -> Hash {
    let mut hash = family.key(bytes.len() as u64);
    for chunk in bytes.chunks(size_of::<u64>()) {
        let mut word = [0; size_of::<u64>()];
        word[..chunk.len()].copy_from_slice(chunk);
        hash = then(hash, u64::from_le_bytes(word));
    }
    hash
}
