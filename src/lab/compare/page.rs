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
        format!(
            "<!doctype html><html lang=en><meta charset=utf-8><title>plytree compare</title>\n\
             <style>{STYLE}</style>\n<h1>Strategies compared</h1>{}<p>{}</p>\n{}{}{}\n\
             <h2>Geometric means</h2>\n{}<h2>Every search</h2>\n{}</html>\n",
            self.faults(),
            self.legend(),
            self.plot("visits", |row| row.report.nodes as f64),
            self.plot("leaves", |row| row.report.leaves as f64),
            self.plot("milliseconds", |row| row.report.elapsed.as_secs_f64() * 1e3),
            self.totals().to_html(),
            self.details().to_html(),
        )
    }

    fn faults(&self) -> String {
        let paragraph = |sentence: &String| format!("<p class=fault>{}</p>", escape(sentence));
        self.disagreements().iter().map(paragraph).collect()
    }

    /// Each contender's colour and name.
    fn legend(&self) -> String {
        let is_of_first_task =
            |row: &&Row<G>| row.case_number == 0 && row.depth == self.rows[0].depth;
        let mut html = String::new();
        for row in self.rows.iter().take_while(is_of_first_task) {
            let colour = colour(row.contender_number);
            let name = escape(&row.strategy);
            _ = write!(html, "<span class=key><b style=color:{colour}>━━</b> {name}</span>");
        }
        html
    }

    /// Geometric means against depth, on a logarithmic scale.
    fn plot(&self, title: &str, cost: fn(&Row<G>) -> f64) -> String {
        let mut points: Vec<Point> =
            self.groups().iter().filter_map(|rows| Point::of(rows, cost)).collect();
        points.sort_by_cached_key(|point| point.contender);
        let axes = Axes::around(&points);

        let mut svg = format!(
            r#"<svg width="400" height="300"><text x="50" y="16" font-weight="bold">{title}</text>"#
        );
        svg += &axes.draw();
        for series in points.chunk_by(|a, b| a.contender == b.contender) {
            svg += &axes.draw_series(series);
        }
        svg + r#"<text x="215" y="296" text-anchor="middle">depth</text></svg>"#
    }
}

fn colour(contender: usize) -> &'static str {
    COLOURS[contender % COLOURS.len()]
}

struct Point {
    contender: usize,
    depth: f64,
    /// The cost, as a power of ten.
    power: f64,
}

impl Point {
    /// The mean of one contender's rows at one depth.
    fn of<G: Formats>(rows: &[&Row<G>], cost: fn(&Row<G>) -> f64) -> Option<Self> {
        let depth = match rows[0].depth {
            Some(asked) => asked.0.into(),
            None => geometric_mean(rows, |row| Some(row.report.depth.0.into()))?,
        };
        let mean = geometric_mean(rows, |row| Some(cost(row))).filter(|&mean| mean > 0.0)?;
        Some(Self { contender: rows[0].contender_number, depth, power: mean.log10() })
    }
}

/// The depths from `left` to `right`, and the powers of ten from `low` to `high`.
struct Axes {
    left: f64,
    right: f64,
    low: f64,
    high: f64,
}

impl Axes {
    fn around(points: &[Point]) -> Self {
        let (left, right) = span(points.iter().map(|point| point.depth));
        let (low, high) = span(points.iter().map(|point| point.power));
        Self { left, right, low, high }
    }

    fn x(&self, depth: f64) -> f64 {
        50.0 + 330.0 * (depth - self.left) / (self.right - self.left)
    }

    fn y(&self, power: f64) -> f64 {
        260.0 - 230.0 * (power - self.low) / (self.high - self.low)
    }

    fn draw(&self) -> String {
        let mut svg = String::new();
        for power in self.low as i32..=self.high as i32 {
            let y = self.y(power.into());
            _ = write!(svg, r##"<path d="M50 {y:.1}H380" stroke="#ddd"/>"##);
            _ = write!(svg, r#"<text x="44" y="{:.1}" text-anchor="end">"#, y + 4.0);
            _ = write!(svg, r#"10<tspan dy="-5" font-size="9">{power}</tspan></text>"#);
        }

        let step = (self.right - self.left) as usize / 12 + 1;
        for depth in (self.left as i32..=self.right as i32).step_by(step) {
            let x = self.x(depth.into());
            _ = write!(svg, r#"<text x="{x:.1}" y="278" text-anchor="middle">{depth}</text>"#);
        }
        svg
    }

    fn draw_series(&self, series: &[Point]) -> String {
        let colour = colour(series[0].contender);
        let mut svg = String::new();
        let mut path = String::new();
        for point in series {
            let x = self.x(point.depth);
            let y = self.y(point.power);
            _ = write!(path, "{x:.1},{y:.1} ");
            _ = write!(svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{colour}"/>"#);
        }
        _ = write!(
            svg,
            r#"<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="1.5"/>"#
        );
        svg
    }
}

/// Whole numbers on either side of `values`, at least one apart.
fn span(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let low = values.clone().reduce(f64::min).unwrap_or(0.0).floor();
    let high = values.fold(low + 1.0, f64::max).ceil();
    (low, high)
}
