//! The key of a transposition table: 64 bits of Zobrist hash, or the exact 192-bit position. Both
//! tables have the same bytes, and see every node of the same walks.
//!
//! # Results
//!
//! On an AMD EPYC: With the exact 192-bit position as the key,
//! a node takes 2.5 times as long as with the Zobrist hash, and the table holds half as many. It
//! prevents no collision: among 2,745,597 positions the hash has none at 64 bits or 48, and 879 at
//! 32. So the table keeps the hash, and the packed position is the book's key.

mod common;

use std::collections::HashMap;

use common::{entrant, race};
use plytree::book::Formats;
use plytree::games::Chess;
use plytree::rules::Key;
use plytree::{Game, Node, Tree};

const BYTES: usize = 4 << 20;

fn visit(node: &Node<Chess>, depth: u8, see: &mut impl FnMut(&Chess)) {
    see(node.state());
    if depth > 0 {
        for child in node.children() {
            visit(&child, depth - 1, see);
        }
    }
}

fn walk(depth: u8, mut see: impl FnMut(&Chess)) {
    for sample in Chess::default().samples() {
        visit(&Tree::new(sample.start).root(), depth, &mut see);
    }
}

#[derive(Clone)]
struct Slot<K> {
    key: K,
    data: u64,
}

/// Stores every position under its key, beside a word of data, and counts the hits.
fn hits<K: Copy + Eq>(empty: K, key_of: impl Fn(&Chess) -> K) -> u64 {
    let mut table = vec![Slot { key: empty, data: 0 }; BYTES / size_of::<Slot<K>>()];
    let mask = table.len() - 1;
    let mut hits = 0;
    walk(3, |state| {
        let slot = &mut table[state.hash().0 as usize & mask];
        let key = key_of(state);
        hits += u64::from(slot.key == key);
        slot.key = key;
        slot.data += 1;
    });
    hits
}

fn main() {
    let mut nodes = 0;
    walk(3, |_| nodes += 1);
    let entrants = vec![
        entrant("Zobrist hash", || hits(0, |state| state.hash().0)),
        entrant("packed position", || hits(Key([0; 3]), Chess::packed)),
    ];
    race(&mut common::criterion(), "table keys", nodes, entrants);

    let mut positions = HashMap::new();
    walk(4, |state| {
        positions.insert(state.packed(), state.hash().0);
    });
    for bits in [32, 48, 64] {
        let mut hashes: Vec<u64> = positions.values().map(|hash| hash >> (64 - bits)).collect();
        hashes.sort_unstable();
        hashes.dedup();
        let collisions = positions.len() - hashes.len();
        println!("  {} positions, {bits} bits: {collisions} collisions", positions.len());
    }
}
