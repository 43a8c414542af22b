//! `plytree bench`: its count of nodes changes only when a search does.

use serde_json::json;

use super::context::{Answer, Context};
use super::output::Passed;
use crate::Result;
use crate::book::Formats;
use crate::search::Request;

const CERTAIN: [(&str, u8); 5] =
    [("alphabeta", 5), ("pvs", 6), ("mtdf", 5), ("bishbosh", 5), ("strong", 13)];
const CHANCY: [(&str, u8); 1] = [("expectimax", 12)];

pub(super) fn run<G: Formats>(context: &Context<G>) -> Result<Passed> {
    let (mut nodes, mut seconds) = (0, 0.0);
    for &(name, depth) in if context.game.has_chance() { &CHANCY[..] } else { &CERTAIN } {
        let (contender, before) = (context.contender(name)?, nodes);
        for sample in context.game.samples() {
            let (tree, request) = (sample.replay(contender.tree())?, Request::new().depth(depth));
            let mut strategy = contender.strategy();
            strategy.prepare(&tree, &request)?;
            let report = strategy.search(&tree, &request)?;
            (nodes, seconds) = (nodes + report.nodes, seconds + report.elapsed.as_secs_f64());
        }
        let text = format!("{name:10} depth {depth:2} {:9}", nodes - before);
        context.tell(&Answer {
            json: json!({ "strategy": name, "depth": depth, "nodes": nodes - before }),
            text,
        })?;
    }
    let nps = (nodes as f64 / seconds) as u64;
    let text = format!("{nodes} nodes {nps} nps");
    context.tell(&Answer { json: json!({ "nodes": nodes, "nps": nps }), text }).map(|()| true)
}
