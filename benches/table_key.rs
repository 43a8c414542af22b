//! The key of a transposition table: 64 bits of Zobrist hash, or the exact 192-bit position. Both
//! tables have the same bytes, and see every node of the same walks.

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
        node.children().for_each(|child| visit(&child, depth - 1, see));
    }
}

fn walk(depth: u8, mut see: impl FnMut(&Chess)) {
    for sample in Chess::default().samples() {
        visit(&Tree::new(sample.start).root(), depth, &mut see);
    }
}

/// Stores every position under its key, beside a word of data, and counts the hits.
fn hits<K: Copy + Eq>(empty: K, key: impl Fn(&Chess) -> K) -> u64 {
    let (mut table, mut hits) = (vec![(empty, 0_u64); BYTES / size_of::<(K, u64)>()], 0);
    let mask = table.len() - 1;
    walk(3, |state| {
        let (slot, key) = (&mut table[state.hash().0 as usize & mask], key(state));
        hits += u64::from(slot.0 == key);
        *slot = (key, slot.1 + 1);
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
    walk(4, |state| _ = positions.insert(state.packed(), state.hash().0));
    for bits in [32, 48, 64] {
        let mut hashes: Vec<u64> = positions.values().map(|hash| hash >> (64 - bits)).collect();
        hashes.sort_unstable();
        hashes.dedup();
        println!(
            "  {} positions, {bits} bits: {} collisions",
            positions.len(),
            positions.len() - hashes.len()
        );
    }
}
