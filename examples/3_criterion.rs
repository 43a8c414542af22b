//! Your own criterion: the bishop pair.

use plytree::fitness::Value;
use plytree::games::chess::{Chess, Piece};
use plytree::{Game, Heuristics, Tree};

/// A criterion is a value from -1 to 1, for the side to move.
fn bishop_pair(state: &Chess) -> Value {
    let has_pair = |side| i32::from(state.pieces(side, Piece::Bishop).count_ones() >= 2);
    Value::ratio(has_pair(state.turn()) - has_pair(!state.turn()), 1)
}

fn main() -> plytree::Result<()> {
    let start = Chess::default();
    let fitness = start.criteria().with("bishop-pair", 0.005, bishop_pair);
    let tree =
        Tree::new(start).with_evaluator(fitness).play_line("e4 e5 Nf3 Nc6 Bb5 a6 Bxc6 dxc6")?;
    for term in tree.evaluator().explain(tree.state()) {
        println!("{:12} {:+.4} × {}", term.name, term.value.to_f64(), term.weight);
    }
    println!("{} pawns", tree.evaluator().scale().show(tree.root().fitness()));
    Ok(())
}
