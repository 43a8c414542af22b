//! A comparison as tables, JSON and CSV.

use serde_json::{Value, json};

use super::results::Results;
use super::row::{Row, geometric_mean};
use crate::book::Formats;
use crate::lab::table::Table;
use crate::rules::Notation;
use crate::search::Report;
use crate::text::units::{show_bytes, show_count};

/// The keys of `plytree search`, for a report on `state`.
pub(crate) fn report_json<G: Notation>(state: &G, report: &Report<G::Move>) -> Value {
    let line = |line: &crate::search::Line<G::Move>| {
        let (score, pv) = (line.score, state.write_line(&line.moves));
        json!({ "score": score.get(), "win_in": score.win_in(), "pv": pv })
    };
    json!({
        "best": report.best().map(|mv| state.write_move(mv)),
        "score": report.score.get(),
        "win_in": report.score.win_in(),
        "margin": report.margin(),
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
    })
}

/// A column of numbers: its heading, its value for a row, and how to show one.
type Column<G> = (&'static str, fn(&Row<G>) -> Option<f64>, fn(f64) -> String);

fn columns<G: Formats>() -> [Column<G>; 12] {
    let count = |value: f64| show_count(value.round() as u64);
    let ratio = |value: f64| format!("{value:.2}");
    [
        ("visits", |it| Some(it.report.nodes as f64), count),
        ("leaves", |it| Some(it.report.leaves as f64), count),
        ("evaluated", |it| Some(it.report.work.evaluations as f64), count),
        ("reused", |it| Some(it.report.work.reused as f64), count),
        ("cut-offs", |it| Some(it.report.cutoffs as f64), count),
        (
            "first",
            |it| {
                Some(it.report.first_move_cutoffs as f64 / it.report.cutoffs as f64)
                    .filter(|it| it.is_finite())
            },
            |share| format!("{:.0}%", 100.0 * share),
        ),
        ("table hits", |it| Some(it.report.table_hits as f64), count),
        ("passes", |it| Some(it.report.passes as f64), count),
        ("branching", Row::branching, ratio),
        ("× minimal", Row::over_minimal, ratio),
        ("ms", |it| Some(it.report.elapsed.as_secs_f64() * 1e3), |it| format!("{it:.1}")),
        ("tree", |it| Some(it.report.tree_bytes as f64), |it| show_bytes(it as usize)),
    ]
}

impl<G: Formats> Row<G> {
    fn json(&self) -> Value {
        let record = &self.case.record;
        let mut json = json!({ "position": record.position(), "id": record.tag("id"), "strategy": self.strategy });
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
        json
    }

    /// One line of JSON.
    pub fn to_json(&self) -> String {
        self.json().to_string()
    }
}

impl<G: Formats> Results<G> {
    /// A table of `groups`: the given leading cells, then the geometric mean of each column.
    fn table(
        &self,
        header: &[&str],
        groups: &[Vec<&Row<G>>],
        lead: fn(&[&Row<G>]) -> Vec<String>,
    ) -> Table {
        let is_known = |(_, value, _): &Column<G>| self.rows.iter().any(|row| value(row).is_some());
        let columns: Vec<Column<G>> = columns().into_iter().filter(is_known).collect();
        let scored = self.rows.iter().any(|row| row.solved.is_some());
        let names = columns.iter().map(|column| column.0).chain(scored.then_some("solved"));
        let words = header.iter().take_while(|name| !matches!(**name, "score" | "depth")).count();
        let mut table = Table::new(&header.iter().copied().chain(names).collect::<Vec<_>>(), words);
        for rows in groups {
            let mut cells = lead(rows);
            for (name, value, show) in &columns {
                let warm =
                    if *name == "ms" && rows.iter().any(|row| row.warm) { "warm " } else { "" };
                cells.push(
                    geometric_mean(rows, value)
                        .map_or("-".into(), |it| format!("{warm}{}", show(it))),
                );
            }
            let verdicts = || rows.iter().filter_map(|row| row.solved);
            cells.extend(scored.then(|| {
                format!("{}/{}", verdicts().filter(|&it| it).count(), verdicts().count())
            }));
            table.push(cells);
        }
        table
    }

    pub(super) fn details(&self) -> Table {
        let singly: Vec<_> = self.rows.iter().map(|row| vec![row]).collect();
        self.table(&["position", "strategy", "move", "score", "depth"], &singly, |rows| {
            let (row, report) = (rows[0], &rows[0].report);
            let best = report.best().map_or("-".into(), |mv| row.case.record.end().show_move(mv));
            vec![
                row.label(),
                row.strategy.clone(),
                best,
                row.scale.show(report.score),
                report.depth.to_string(),
            ]
        })
    }

    pub(super) fn totals(&self) -> Table {
        self.table(&["strategy", "depth"], &self.groups(), |rows| {
            vec![rows[0].strategy.clone(), rows[0].depth.map_or("-".into(), |it| it.to_string())]
        })
    }

    /// A table of every search and, if there are several positions, one of their geometric means.
    pub fn to_text(&self) -> String {
        let details = self.details().to_text();
        match self.rows.last().map_or(0, |row| row.case_number + 1) {
            0 | 1 => details,
            cases => format!(
                "{details}\nGeometric means of {cases} positions:\n\n{}",
                self.totals().to_text()
            ),
        }
    }

    /// A header and a line a search, with the keys of [`Row::to_json`] but `lines`.
    pub fn to_csv(&self) -> String {
        let rows: Vec<Value> = self.rows.iter().map(Row::json).collect();
        let Some(Value::Object(first)) = rows.first() else { return "\n".to_owned() };
        let keys: Vec<&str> =
            first.keys().map(String::as_str).filter(|&key| key != "lines").collect();
        let mut table = Table::new(&keys, 0);
        rows.iter().for_each(|row| table.push(keys.iter().map(|&key| cell(&row[key])).collect()));
        table.to_csv()
    }
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(cell).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}
