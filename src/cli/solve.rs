//! `plytree solve`

use serde_json::json;

use super::context::{Answer, Context};
use super::output::{Passed, bold, fields};
use crate::book::Record;
use crate::games::{AnyGame, AnyMove};
use crate::rules::{Game, Notation, Outcome, Side};
use crate::search::{Limits, Solution};
use crate::text::units::show_count;
use crate::{Error, Result};

pub(super) fn run(context: &Context) -> Result<Passed> {
    let advice = |refusal| Error::unsupported(format!("{refusal}: use search, with a long --time"));
    context.game.players().require_sides("solve").map_err(advice)?;
    let contender = context.workbench.strategies(None).contender("solver", &context.tree)?;
    let mut like = contender.tree().clone();
    if let Some(table) = context.common_tablebase()? {
        like = like.with_tablebase(&table);
    }
    let mut solver = contender.strategy();
    let request = context.request(Limits::default());
    context.each_position(&context.tree, |tree| {
        // All the trees are of one family, so that the solver keeps its table between positions.
        let tree = Record::of(tree).replay(&like)?;
        let solution = Solution::by(&mut *solver, &tree, &request)?;
        Ok(answer(tree.state(), &solution))
    })
}

pub(super) fn result_for(side: Side, outcome: Outcome) -> &'static str {
    match outcome.winner() {
        None => "draw",
        Some(winner) if winner == side => "win",
        Some(_) => "loss",
    }
}

fn answer(state: &AnyGame, solution: &Solution<AnyMove>) -> Answer {
    let result = solution.outcome.map_or("unknown", |outcome| result_for(state.turn(), outcome));
    let margin = solution.outcome.map(|outcome| outcome.margin());

    let mover = state.side_name(state.turn());
    let mut rows = vec![("result", format!("{} for {mover}", bold(result)))];
    if let Some(plies) = solution.plies {
        rows.push(("plies", plies.to_string()));
    }
    if let Some(margin @ 1..) = margin {
        rows.push(("margin", margin.to_string()));
    }
    if let Some(mv) = solution.best {
        rows.push(("best", state.show_move(mv)));
    }
    rows.push(("nodes", show_count(solution.nodes)));

    let json = json!({
        "result": result,
        "plies": solution.plies,
        "margin": margin,
        "best": solution.best.map(|mv| state.write_move(mv)),
        "nodes": solution.nodes,
    });
    Answer { json, text: fields(&rows) }
}
