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
        let score = line.score;
        let pv = state.write_line(&line.moves);
        json!({ "score": score.get(), "win_in": score.win_in(), "pv": pv })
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
        "cache_hits": report.work.cache_hits,
        "simulations": report.simulations,
        "moves": report.moves.iter().map(root_move).collect::<Vec<_>>(),
        "counters": report.counters,
    })
}

/// A column of numbers.
struct Column<G: Formats> {
    heading: &'static str,
    value: fn(&Row<G>) -> Option<f64>,
    show: fn(f64) -> String,
}

impl<G: Formats> Column<G> {
    fn new(
        heading: &'static str,
        value: fn(&Row<G>) -> Option<f64>,
        show: fn(f64) -> String,
    ) -> Self {
        Self { heading, value, show }
    }

    /// The geometric mean over `rows`.
    fn cell(&self, rows: &[&Row<G>]) -> String {
        let Some(mean) = geometric_mean(rows, self.value) else { return "-".to_owned() };
        let is_warm = self.heading == "ms" && rows.iter().any(|row| row.warm);
        let mark = if is_warm { "warm " } else { "" };
        format!("{mark}{}", (self.show)(mean))
    }
}

fn columns<G: Formats>() -> [Column<G>; 13] {
    let count = |value: f64| show_count(value.round() as u64);
    let ratio = |value: f64| format!("{value:.2}");
    let percentage = |share: f64| format!("{:.0}%", 100.0 * share);
    let tenths = |value: f64| format!("{value:.1}");
    let size = |bytes: f64| show_bytes(bytes as usize);
    [
        Column::new("visits", |row| Some(row.report.nodes as f64), count),
        Column::new("leaves", |row| Some(row.report.leaves as f64), count),
        Column::new("evaluated", |row| Some(row.report.work.evaluations as f64), count),
        Column::new("reused", |row| Some(row.report.work.reused as f64), count),
        Column::new("cached", Row::cache_hits, count),
        Column::new("cut-offs", |row| Some(row.report.cutoffs as f64), count),
        Column::new("first", Row::first_move_share, percentage),
        Column::new("table hits", |row| Some(row.report.table_hits as f64), count),
        Column::new("passes", |row| Some(row.report.passes as f64), count),
        Column::new("branching", Row::branching, ratio),
        Column::new("× minimal", Row::over_minimal, ratio),
        Column::new("ms", |row| Some(row.report.elapsed.as_secs_f64() * 1e3), tenths),
        Column::new("tree", |row| Some(row.report.tree_bytes as f64), size),
    ]
}

/// As `7/10`, of the rows that had something to solve.
fn solved_cell<G: Formats>(rows: &[&Row<G>]) -> String {
    let solved = rows.iter().filter(|row| row.solved == Some(true)).count();
    let tried = rows.iter().filter(|row| row.solved.is_some()).count();
    format!("{solved}/{tried}")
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
        let columns: Vec<Column<G>> =
            columns().into_iter().filter(|column| self.has_values(column)).collect();
        let is_scored = self.rows.iter().any(|row| row.solved.is_some());

        let mut headings = header.to_vec();
        headings.extend(columns.iter().map(|column| column.heading));
        if is_scored {
            headings.push("solved");
        }
        let words = header.iter().take_while(|name| !matches!(**name, "score" | "depth")).count();

        let mut table = Table::new(&headings, words);
        for rows in groups {
            let mut cells = lead(rows);
            cells.extend(columns.iter().map(|column| column.cell(rows)));
            if is_scored {
                cells.push(solved_cell(rows));
            }
            table.push(cells);
        }
        table
    }

    fn has_values(&self, column: &Column<G>) -> bool {
        self.rows.iter().any(|row| (column.value)(row).is_some())
    }

    pub(super) fn details(&self) -> Table {
        let singly: Vec<_> = self.rows.iter().map(|row| vec![row]).collect();
        self.table(&["position", "strategy", "move", "score", "depth"], &singly, |rows| {
            let row = rows[0];
            let report = &rows[0].report;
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
        let mut keys: Vec<&str> = first.keys().map(String::as_str).collect();
        keys.retain(|&key| key != "lines" && key != "cache_hits");
        // Last, so that the columns which release 1 wrote keep their places.
        keys.push("cache_hits");
        let mut table = Table::new(&keys, 0);
        for row in &rows {
            table.push(keys.iter().map(|&key| cell(&row[key])).collect());
        }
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
