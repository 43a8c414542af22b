//! Each search of a comparison as JSON and CSV.

use serde_json::{Value, json};

use super::results::Results;
use super::row::{Row, payoffs_after};
use crate::book::Formats;
use crate::lab::document::to_csv;
use crate::rules::Notation;
use crate::search::Report;

/// The keys whose values are nested, and so do not fit in a cell of CSV.
const NESTED: [&str; 3] = ["lines", "moves", "counters"];

/// A report on `state`, with the keys of `plytree search --json`.
pub fn report_json<G: Notation>(state: &G, report: &Report<G::Move>) -> Value {
    let line = |line: &crate::search::Line<G::Move>| {
        let score = line.score;
        let pv = state.write_line(&line.moves);
        let is_exact = score.win_in().map(|_| line.win_in_is_exact);
        let mut json = json!({ "score": score.get(), "win_in": score.win_in(), "win_in_exact": is_exact, "pv": pv });
        if let Some(payoffs) = line.payoffs {
            json["payoffs"] = json!(*payoffs);
        }
        json
    };
    let root_move = |it: &crate::search::RootMove<G::Move>| {
        json!({
            "move": state.write_move(it.mv),
            "visits": it.visits,
            "value": it.value,
            "prior": it.prior,
            "policy": it.policy,
        })
    };
    let mut json = json!({
        "best": report.best().map(|mv| state.write_move(mv)),
        "score": report.score.get(),
        "win_in": report.score.win_in(),
        "margin": report.margin(),
        "margin_exact": report.margin_is_exact(),
        "win_in_exact": report.win_in_is_exact(),
        "pv": state.write_line(report.pv()),
        "lines": report.lines.iter().map(line).collect::<Vec<_>>(),
        "depth": report.depth.0,
        "nodes": report.nodes,
        "leaves": report.leaves,
        "evaluations": report.work.evaluations,
        "expansions": report.work.expansions,
        "reused": report.work.reused,
        "cutoffs": report.cutoffs,
        "first_move_cutoffs": report.first_move_cutoffs,
        "table_hits": report.table_hits,
        "passes": report.passes,
        "tree_bytes": report.tree_bytes,
        "full": report.full,
        "seconds": report.elapsed.as_secs_f64(),
        "stop": report.stop.to_string(),
        "cache_hits": report.work.cache_hits,
        "simulations": report.simulations,
        "moves": report.moves.iter().map(root_move).collect::<Vec<_>>(),
        "counters": report.counters,
        "payoffs": *report.payoffs,
    });
    if state.is_puzzle_without_dice() {
        json["length"] = payoffs_after(state, report.pv()).map(|_| report.pv().len()).into();
    }
    json
}

impl<G: Formats> Row<G> {
    fn json(&self) -> Value {
        let record = &self.case.record;
        let mut json = json!({
            "position": record.position(),
            "id": record.tag("id"),
            "strategy": self.strategy,
        });
        let own = json!({
            "branching": self.branching(),
            "over_minimal": self.over_minimal(),
            "warm": self.warm,
            "solved": self.solved,
        });
        for part in [report_json(&record.end(), &self.report), own] {
            for (key, value) in part.as_object().into_iter().flatten() {
                json[key] = value.clone();
            }
        }
        if self.has_truth {
            json["optimal"] = self.grade.map(|grade| grade.optimal).into();
            json["cost"] = self.grade.map(|grade| grade.cost).into();
            json["changes_result"] = self.grade.and_then(|grade| grade.changes_result).into();
            json["plies_lost"] = self.grade.and_then(|grade| grade.plies_lost).into();
        }
        self.provenance.sign(&mut json);
        json
    }

    /// One line of JSON.
    pub fn to_json(&self) -> String {
        self.json().to_string()
    }
}

impl<G: Formats> Results<G> {
    /// A header, and a line for each search. The columns are the keys of [`Row::to_json`], except
    /// `lines` and `moves`. Each entry of `counters` has a column `counters.NAME`.
    pub fn to_csv(&self) -> String {
        let mut records: Vec<Value> = self.rows.iter().map(Row::json).collect();
        let Some(Value::Object(first)) = records.first() else { return "\n".to_owned() };
        let mut keys: Vec<String> = first.keys().cloned().collect();
        keys.retain(|key| !NESTED.contains(&&**key));

        for counter in self.counters() {
            let key = format!("counters.{counter}");
            for record in &mut records {
                record[&key] = record["counters"][counter].clone();
            }
            keys.push(key);
        }
        to_csv(&keys, &records)
    }
}
