//! `plytree perft`

use serde_json::json;

use super::context::{Answer, Context};
use super::output::Passed;
use crate::Result;
use crate::book::Formats;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Count each first move's lines too
    #[arg(long)]
    divide: bool,
}

pub(super) fn run<G: Formats>(context: &Context<G>, args: &Args) -> Result<Passed> {
    let Some(depth) = context.common.depth.map(u32::from) else {
        clap::Error::raw(
            clap::error::ErrorKind::MissingRequiredArgument,
            "perft needs --depth N\n",
        )
        .exit();
    };
    context.each_position(&context.tree, |tree| {
        let (mut moves, mut text) = (serde_json::Map::new(), String::new());
        for &mv in tree.state().legal_moves().iter().filter(|_| args.divide && depth > 0) {
            let (name, count) =
                (tree.state().write_move(mv), tree.play(mv)?.walk().count_lines(depth - 1));
            text += &format!("{name}: {count}\n");
            moves.insert(name, count.into());
        }
        let divided =
            (!moves.is_empty()).then(|| moves.values().filter_map(|it| it.as_u64()).sum());
        let nodes = divided.unwrap_or_else(|| tree.walk().count_lines(depth));
        Ok(Answer {
            json: json!({ "nodes": nodes, "moves": divided.map(|_| moves) }),
            text: format!("{text}{nodes}"),
        })
    })
}
