//! A comparison as one HTML page, with plots of cost against depth.

use std::fmt::Write;

use super::results::Results;
use super::row::{Row, geometric_mean};
use crate::book::Formats;
use crate::lab::table::escape;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000"];
const STYLE: &str = "body{font:14px system-ui,sans-serif;margin:2em;color:#222}\
table{border-collapse:collapse;font-variant-numeric:tabular-nums}\
td,th{padding:3px 10px;text-align:right;border-bottom:1px solid #ddd;white-space:nowrap}\
.word{text-align:left}.fault{color:#b00}.key{margin-right:1.5em}svg{font-size:12px}";

impl<G: Formats> Results<G> {
    /// A page that needs no other file. Its plots are best with a [sweep](super::Comparison::sweep).
    pub fn to_html(&self) -> String {
        let faults = self
            .disagreements()
            .into_iter()
            .map(|it| format!("<p class=fault>{}</p>", escape(&it)));
        let key = |row: &Row<G>| {
            format!(
                "<span class=key><b style=color:{}>━━</b> {}</span>",
                colour(row),
                escape(&row.strategy)
            )
        };
        let first = self
            .rows
            .iter()
            .take_while(|row| (row.case_number, row.depth) == (0, self.rows[0].depth));
        format!(
            "<!doctype html><html lang=en><meta charset=utf-8><title>plytree compare</title>\n\
             <style>{STYLE}</style>\n<h1>Strategies compared</h1>{}<p>{}</p>\n{}{}{}\n\
             <h2>Geometric means</h2>\n{}<h2>Every search</h2>\n{}</html>\n",
            faults.collect::<String>(),
            first.map(key).collect::<String>(),
            self.plot("visits", |row| row.report.nodes as f64),
            self.plot("leaves", |row| row.report.leaves as f64),
            self.plot("milliseconds", |row| row.report.elapsed.as_secs_f64() * 1e3),
            self.totals().to_html(),
            self.details().to_html(),
        )
    }

    /// Geometric means against depth, on a logarithmic scale.
    fn plot(&self, title: &str, cost: fn(&Row<G>) -> f64) -> String {
        let point = |rows: &Vec<&Row<G>>| {
            let reached = geometric_mean(rows, |row| Some(row.report.depth.0.into()));
            let depth = rows[0].depth.map(|depth| depth.0.into()).or(reached)?;
            let cost = geometric_mean(rows, |row| Some(cost(row))).filter(|&cost| cost > 0.0)?;
            Some((rows[0].contender_number, colour(rows[0]), depth, cost.log10()))
        };
        let mut points: Vec<(usize, &str, f64, f64)> =
            self.groups().iter().filter_map(point).collect();
        points.sort_by_key(|point| point.0);
        let span = |values: Vec<f64>| {
            let low = values.iter().copied().reduce(f64::min).unwrap_or(0.0).floor();
            (low, values.into_iter().fold(low + 1.0, f64::max).ceil())
        };
        let (left, right) = span(points.iter().map(|point| point.2).collect());
        let (low, high) = span(points.iter().map(|point| point.3).collect());
        let x = |depth: f64| 50.0 + 330.0 * (depth - left) / (right - left);
        let y = |log: f64| 260.0 - 230.0 * (log - low) / (high - low);

        let mut svg = format!(
            r#"<svg width="400" height="300"><text x="50" y="16" font-weight="bold">{title}</text>"#
        );
        for power in low as i32..=high as i32 {
            let y = y(power.into());
            _ = write!(
                svg,
                r##"<path d="M50 {y:.1}H380" stroke="#ddd"/><text x="44" y="{:.1}" text-anchor="end">10<tspan dy="-5" font-size="9">{power}</tspan></text>"##,
                y + 4.0
            );
        }
        for depth in (left as i32..=right as i32).step_by((right - left) as usize / 12 + 1) {
            _ = write!(
                svg,
                r#"<text x="{:.1}" y="278" text-anchor="middle">{depth}</text>"#,
                x(depth.into())
            );
        }
        for series in points.chunk_by(|a, b| a.0 == b.0) {
            let (colour, mut path) = (series[0].1, String::new());
            for &(_, _, depth, log) in series {
                _ = write!(path, "{:.1},{:.1} ", x(depth), y(log));
                _ = write!(
                    svg,
                    r#"<circle cx="{:.1}" cy="{:.1}" r="3" fill="{colour}"/>"#,
                    x(depth),
                    y(log)
                );
            }
            _ = write!(
                svg,
                r#"<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="1.5"/>"#
            );
        }
        svg + r#"<text x="215" y="296" text-anchor="middle">depth</text></svg>"#
    }
}

fn colour<G: Formats>(row: &Row<G>) -> &'static str {
    COLOURS[row.contender_number % COLOURS.len()]
}
