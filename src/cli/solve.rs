//! `plytree solve`

use serde_json::json;

use super::context::{Answer, Context};
use super::output::{Passed, bold, fields};
use crate::Result;
use crate::book::Formats;
use crate::search::{Limits, Solver};
use crate::text::units::show_count;

pub(super) fn run<G: Formats>(context: &Context<G>) -> Result<Passed> {
    let (mut solver, request) = (Solver::new(), context.request(Limits::default()));
    context.each_position(&context.tree, |tree| {
        let (solution, state) = (solver.solve(tree, &request)?, tree.state());
        let result = match solution.outcome.map(|outcome| outcome.winner()) {
            None => "unknown",
            Some(None) => "draw",
            Some(Some(winner)) => if winner == state.turn() { "win" } else { "loss" },
        };
        let margin = solution.outcome.map(|outcome| outcome.margin());
        let mut rows = vec![("result", format!("{} for {}", bold(result), state.side_name(state.turn())))];
        rows.extend(solution.plies.map(|plies| ("plies", plies.to_string())));
        rows.extend(margin.filter(|&margin| margin > 0).map(|margin| ("margin", margin.to_string())));
        rows.extend(solution.best.map(|mv| ("best", state.show_move(mv))));
        rows.push(("nodes", show_count(solution.nodes)));
        let (plies, best) = (solution.plies, solution.best.map(|mv| state.write_move(mv)));
        let json = json!({ "result": result, "plies": plies, "margin": margin, "best": best, "nodes": solution.nodes });
        Ok(Answer { json, text: fields(&rows) })
    })
}
