//! `plytree bench`: its count of nodes changes only when a search does.

use serde_json::json;

use super::context::{Answer, Context};
use super::output::Passed;
use crate::Result;
use crate::book::Formats;
use crate::rules::Game;
use crate::search::Request;

const CERTAIN: [(&str, u8); 5] =
    [("alphabeta", 5), ("pvs", 6), ("mtdf", 5), ("bishbosh", 5), ("strong", 13)];
const CHANCY: [(&str, u8); 1] = [("expectimax", 12)];

pub(super) fn run(context: &Context) -> Result<Passed> {
    let searches = if context.game.has_chance() { &CHANCY[..] } else { &CERTAIN };
    let mut total = 0;
    let mut seconds = 0.0;
    for &(name, depth) in searches {
        let contender = context.contender(name)?;
        let like = contender.tree();
        let request = Request::new().depth(depth);
        let mut nodes = 0;
        for sample in context.game.samples() {
            let tree = sample.replay(&like.with_budget(like.budget()))?;
            let mut strategy = contender.strategy();
            strategy.prepare(&tree, &request)?;
            let report = strategy.search(&tree, &request)?;
            nodes += report.nodes;
            seconds += report.elapsed.as_secs_f64();
        }
        total += nodes;

        let json = json!({ "strategy": name, "depth": depth, "nodes": nodes });
        let text = format!("{name:10} depth {depth:2} {nodes:9}");
        context.tell(&Answer { json, text })?;
    }

    let nps = (total as f64 / seconds) as u64;
    let json = json!({ "nodes": total, "nps": nps });
    let text = format!("{total} nodes {nps} nps");
    context.tell(&Answer { json, text })?;
    Ok(true)
}
