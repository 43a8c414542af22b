//! A trace as SVG.

use std::fmt::Write;

use super::figure::{BEST, Figure, KINDS, Kind};
use super::trace::Trace;
use crate::lab::table::escape;

const ROW: f64 = 26.0;
/// The width of a character of the 12-pixel monospace font.
const LETTER: f64 = 7.3;

impl Trace {
    /// A picture with the root at the left, and a row for each leaf.
    pub fn to_svg(&self) -> String {
        let width = |text: &str| text.chars().count() as f64 * LETTER + 14.0;
        let (order, mut columns) = (self.in_order(), vec![0.0_f64]);
        let (mut ys, mut bottom) = (vec![0.0; self.figures.len()], 62.0);
        for &(at, depth) in &order {
            let figure = &self.figures[at];
            columns.resize(columns.len().max(depth + 1), 0.0);
            columns[depth] =
                columns[depth].max(width(&figure.caption())).max(width(&figure.note) * 0.85);
            if figure.children.is_empty() {
                ys[at] = bottom + ROW / 2.0;
                bottom += ROW + if figure.note.is_empty() { 0.0 } else { 12.0 };
            }
            // A note under an only child would run into the next row.
            bottom += if figure.children.len() == 1 && !figure.note.is_empty() { 6.0 } else { 0.0 };
        }
        for (at, figure) in self.figures.iter().enumerate().rev() {
            if let Some((&first, &last)) = figure.children.first().zip(figure.children.last()) {
                ys[at] = (ys[first] + ys[last]) / 2.0;
            }
        }
        let x =
            |depth: usize| 14.0 + columns[..depth].iter().map(|column| column + 36.0).sum::<f64>();
        let right = x(columns.len()).max(width(&self.title) + 20.0).max(640.0);
        let mut svg = format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{right:.0}" height="{:.0}" font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="12"><rect width="100%" height="100%" fill="#fff"/><text x="14" y="20" font-weight="bold">{}</text><text x="14" y="{:.0}">{}</text>"##,
            bottom + 26.0,
            escape(&self.title),
            bottom + 16.0,
            self.omitted
        );
        let keys =
            KINDS.map(|(kind, name, ..)| Figure { label: name.into(), ..Figure::blank(kind) });
        let best =
            Figure { label: "best line".into(), best: true, ..Figure::blank(Kind::Generated) };
        keys.iter().chain([&best]).fold(14.0, |x, key| {
            svg += &draw(key, x, 42.0, width(&key.label));
            x + width(&key.label) + 8.0
        });
        for (at, depth) in order {
            let (figure, span) = (&self.figures[at], width(&self.figures[at].caption()));
            // Edges share their first stretch, so the most important are drawn last.
            let mut children = figure.children.clone();
            children
                .sort_by_key(|&it| (self.figures[it].best, self.figures[it].kind != Kind::Unmade));
            for child in children {
                let (from, to, y) = (x(depth) + span, x(depth + 1), ys[child]);
                _ = write!(
                    svg,
                    r#"<path d="M{from:.0} {:.0}H{:.0}V{y:.0}H{to:.0}" fill="none" {}/>"#,
                    ys[at],
                    to - 18.0,
                    pen(&self.figures[child], "#999999")
                );
            }
            svg += &draw(figure, x(depth), ys[at], span);
        }
        svg + "</svg>\n"
    }
}

fn pen(figure: &Figure, colour: &str) -> String {
    match figure.kind {
        _ if figure.best => format!(r#"stroke="{BEST}" stroke-width="2.5""#),
        Kind::Unmade => r##"stroke="#aaaaaa" stroke-dasharray="3 3""##.to_owned(),
        _ => format!(r#"stroke="{colour}""#),
    }
}

fn draw(figure: &Figure, x: f64, y: f64, width: f64) -> String {
    let ((_, fill, outline), ink) =
        (figure.style(), if figure.kind == Kind::Unmade { "#888" } else { "#111" });
    let mut svg = format!(
        r#"<rect x="{x:.0}" y="{:.0}" width="{width:.0}" height="20" rx="5" fill="{fill}" {}/><text x="{:.0}" y="{:.0}" fill="{ink}">{}</text>"#,
        y - 10.0,
        pen(figure, outline),
        x + 7.0,
        y + 4.0,
        escape(&figure.caption())
    );
    if !figure.note.is_empty() {
        _ = write!(
            svg,
            r##"<text x="{x:.0}" y="{:.0}" font-size="10" fill="#a34700">{}</text>"##,
            y + 22.0,
            escape(&figure.note)
        );
    }
    svg + "\n"
}
