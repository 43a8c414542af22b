//! A trace as SVG.

use std::fmt::Write;

use super::figure::{BEST, Figure, Kind, Style};
use super::trace::Trace;
use crate::lab::document::escape;
use crate::sort;

const ROW: f64 = 26.0;
/// The width of a character of the 12-pixel monospace font.
const LETTER: f64 = 7.3;

/// Where the figures go, in pixels.
struct Layout {
    /// The width of the figures at each depth.
    columns: Vec<f64>,
    /// The middle of each figure.
    ys: Vec<f64>,
    bottom: f64,
}

impl Layout {
    fn of(trace: &Trace) -> Self {
        let mut columns = vec![0.0_f64];
        let mut ys = vec![0.0; trace.figures.len()];
        let mut bottom = 62.0;
        for (at, depth) in trace.in_order() {
            let figure = &trace.figures[at];
            if depth == columns.len() {
                columns.push(0.0);
            }
            let widest = width(&figure.caption()).max(width(&figure.note) * 0.85);
            columns[depth] = columns[depth].max(widest);

            let has_note = !figure.note.is_empty();
            if figure.children.is_empty() {
                ys[at] = bottom + ROW / 2.0;
                bottom += if has_note { ROW + 12.0 } else { ROW };
            } else if figure.children.len() == 1 && has_note {
                // A note under an only child would run into the next row.
                bottom += 6.0;
            }
        }

        // A parent is level with the middle of its children.
        for (at, figure) in trace.figures.iter().enumerate().rev() {
            if let (Some(&first), Some(&last)) = (figure.children.first(), figure.children.last()) {
                ys[at] = (ys[first] + ys[last]) / 2.0;
            }
        }
        Self { columns, ys, bottom }
    }

    fn x(&self, depth: usize) -> f64 {
        14.0 + self.columns[..depth].iter().map(|column| column + 36.0).sum::<f64>()
    }
}

impl Trace {
    /// A picture with the root at the left, and a row for each leaf.
    pub fn to_svg(&self) -> String {
        let layout = Layout::of(self);
        let mut svg = self.draw_frame(&layout) + &draw_legend(&self.legend());
        for (at, depth) in self.in_order() {
            svg += &self.draw_edges(at, depth, &layout);
            svg += &draw(&self.figures[at], layout.x(depth), layout.ys[at]);
        }
        svg + "</svg>\n"
    }

    /// The opening tag, the background, the title and what was left out.
    fn draw_frame(&self, layout: &Layout) -> String {
        let right = layout.x(layout.columns.len()).max(width(&self.title) + 20.0).max(720.0);
        let height = layout.bottom + 26.0;
        let title = escape(&self.title);
        let foot = layout.bottom + 16.0;

        let mut svg = r#"<svg xmlns="http://www.w3.org/2000/svg" "#.to_owned();
        _ = write!(svg, r#"width="{right:.0}" height="{height:.0}" "#);
        svg += r#"font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="12">"#;
        _ = write!(svg, "<desc>{}</desc>", escape(&self.provenance.to_string()));
        svg += r##"<rect width="100%" height="100%" fill="#fff"/>"##;
        _ = write!(svg, r#"<text x="14" y="20" font-weight="bold">{title}</text>"#);
        _ = write!(svg, r#"<text x="14" y="{foot:.0}">{}</text>"#, self.omitted);
        svg
    }

    /// The edges from one figure to its children.
    fn draw_edges(&self, at: usize, depth: usize, layout: &Layout) -> String {
        let figure = &self.figures[at];
        // Edges share their first stretch, so the most important are drawn last.
        let mut children = figure.children.clone();
        sort::by_key(&mut children, |&it| {
            (self.figures[it].best, !self.figures[it].kind.is_absent())
        });

        let mut svg = String::new();
        for child in children {
            let from = layout.x(depth) + width(&figure.caption());
            let to = layout.x(depth + 1);
            let bend = to - 18.0;
            let (from_y, to_y) = (layout.ys[at], layout.ys[child]);
            let path = format!("M{from:.0} {from_y:.0}H{bend:.0}V{to_y:.0}H{to:.0}");
            let pen = pen(&self.figures[child], "#999999");
            _ = write!(svg, r#"<path d="{path}" fill="none" {pen}/>"#);
        }
        svg
    }
}

fn pen(figure: &Figure, colour: &str) -> String {
    match figure.kind {
        _ if figure.best => format!(r#"stroke="{BEST}" stroke-width="2.5""#),
        kind if kind.is_absent() => {
            format!(r#"stroke="{}" stroke-dasharray="3 3""#, figure.style().outline)
        }
        _ => format!(r#"stroke="{colour}""#),
    }
}

/// The width of a box around `text`.
fn width(text: &str) -> f64 {
    text.chars().count() as f64 * LETTER + 14.0
}

fn draw_legend(kinds: &[Kind]) -> String {
    let key =
        |&kind| Figure { label: Figure::blank(kind).style().name.into(), ..Figure::blank(kind) };
    let keys: Vec<Figure> = kinds.iter().map(key).collect();
    let best = Figure { label: "best line".into(), best: true, ..Figure::blank(Kind::Generated) };
    let mut svg = String::new();
    let mut x = 14.0;
    for key in keys.iter().chain([&best]) {
        svg += &draw(key, x, 42.0);
        x = x + width(&key.label) + 8.0;
    }
    svg
}

fn draw(figure: &Figure, x: f64, y: f64) -> String {
    let Style { fill, outline, .. } = figure.style();
    let pen = pen(figure, outline);
    let ink = if figure.kind.is_absent() { "#888" } else { "#111" };
    let caption = figure.caption();

    let mut svg = format!(r#"<rect x="{x:.0}" y="{:.0}" "#, y - 10.0);
    _ = write!(svg, r#"width="{:.0}" height="20" rx="5" fill="{fill}" {pen}/>"#, width(&caption));
    _ = write!(svg, r#"<text x="{:.0}" y="{:.0}" fill="{ink}">"#, x + 7.0, y + 4.0);
    _ = write!(svg, "{}</text>", escape(&caption));
    if !figure.note.is_empty() {
        _ = write!(svg, r##"<text x="{x:.0}" y="{:.0}" font-size="10" fill="#a34700">"##, y + 22.0);
        _ = write!(svg, "{}</text>", escape(&figure.note));
    }
    svg + "\n"
}
