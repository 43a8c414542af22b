//! `plytree perft`

use serde_json::json;

use super::context::{Answer, Context};
use super::output::Passed;
use crate::Result;
use crate::games::AnyGame;
use crate::rules::{Game, Notation};
use crate::tree::Tree;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Count each first move's lines too
    #[arg(long)]
    divide: bool,
}

pub(super) fn run(context: &Context, args: &Args) -> Result<Passed> {
    let Some(depth) = context.common.depth.map(u32::from) else {
        clap::Error::raw(
            clap::error::ErrorKind::MissingRequiredArgument,
            "perft needs --depth N\n",
        )
        .exit();
    };
    context.each_position(&context.tree, |tree| {
        let can_divide = depth > 0 && !tree.state().legal_moves().is_empty();
        if args.divide && can_divide { divide(tree, depth) } else { Ok(count(tree, depth)) }
    })
}

fn count(tree: &Tree<AnyGame>, depth: u32) -> Answer {
    let nodes = tree.walk().count_lines(depth);
    Answer { json: json!({ "nodes": nodes, "moves": null }), text: nodes.to_string() }
}

fn divide(tree: &Tree<AnyGame>, depth: u32) -> Result<Answer> {
    let mut moves = serde_json::Map::new();
    let mut text = String::new();
    for &mv in tree.state().legal_moves().iter() {
        let name = tree.state().write_move(mv);
        let count = tree.play(mv)?.walk().count_lines(depth - 1);
        text += &format!("{name}: {count}\n");
        moves.insert(name, count.into());
    }

    let nodes: u64 = moves.values().filter_map(|count| count.as_u64()).sum();
    Ok(Answer { json: json!({ "nodes": nodes, "moves": moves }), text: format!("{text}{nodes}") })
}
