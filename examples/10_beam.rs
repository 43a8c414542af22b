//! Beam search, as a view of the tree under plain alpha-beta.
//!
//! Only the few moves that look best at once are searched at each node, so the same visits go much
//! deeper. The search itself does not know.
//!
//! cargo run --release --example 10_beam

use plytree::games::Othello;
use plytree::lab::{Comparison, Results};
use plytree::search::{Contender, Exact, Request};
use plytree::{Result, Tree};

/// Plain alpha-beta on the tree and on two beams of it, with `nodes` visits each.
pub fn experiment(nodes: u64) -> Result<Results<Othello>> {
    // With a cache, ranking a node's children again evaluates none.
    let tree = Tree::new(Othello::default()).with_cache(16 << 20);
    let contenders = [
        Contender::new("full width", &tree, Exact::alphabeta),
        Contender::new("beam of 3", &tree.keep_best(3), Exact::alphabeta),
        Contender::new("beam of 2", &tree.keep_best(2), Exact::alphabeta),
    ];
    Comparison::new(contenders, Request::new().nodes(nodes)).run(|_| Ok(()))
}

fn main() -> Result<()> {
    println!("{}", experiment(50_000)?.to_text());
    Ok(())
}
