//! Tablebases, and the searches that are checked and graded by them.

mod chance;
mod commands;
mod draws;
mod files;
mod grades;
mod leaves;
mod othello;
mod transpositions;
mod values;

use plytree::games::Graph;
use plytree::tablebase::{PositionValue, Tablebase};
use plytree::{Heuristics, Tree};

const QUEEN: &str = "7K/6Q1/8/8/2k5/8/8/8 w";
const ROOK: &str = "8/8/2R5/3k4/8/8/8/1K6 w";
const PAWN: &str = "8/8/8/1k6/8/8/K5P1/8 w";

fn graph(text: &str) -> Graph {
    text.parse().unwrap()
}

fn table_of<G: Heuristics>(root: &G) -> Tablebase<G> {
    Tablebase::build(&Tree::new(root.clone())).unwrap()
}

fn entry_of<G: Heuristics>(root: &G) -> PositionValue {
    table_of(root).probe(root).unwrap()
}
