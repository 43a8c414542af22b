//! A trace as text and DOT. Each format escapes the names that come from users' files.

use std::fmt::Write;

use super::figure::{Figure, Kind, Style};
use super::trace::Trace;
use crate::text::printable;

impl Trace {
    /// An indented outline, with `*` on the best line.
    pub fn to_text(&self) -> String {
        let mut text = printable(&self.title) + "\n";
        for (at, depth) in self.in_order() {
            let figure = &self.figures[at];
            let mark = if figure.best { '*' } else { ' ' };
            let indent = "|  ".repeat(depth);
            let kind = figure.style().name;
            let note = match (figure.kind, printable(&figure.note)) {
                (_, note) if note.is_empty() => kind.to_owned(),
                (Kind::First | Kind::Second, note) => format!("{kind}. {note}"),
                (_, note) => note,
            };
            _ = writeln!(text, "{mark} {indent}{}  ({note})", figure.caption());
        }
        if self.omitted.is_empty() { text } else { format!("{text}{}\n", self.omitted) }
    }

    /// A graph for Graphviz.
    pub fn to_dot(&self) -> String {
        let title = dot_label([&self.title, &self.omitted]);
        let mut dot = format!("digraph plytree {{\n  label={title}; labelloc=t; ordering=out;\n");
        _ = writeln!(dot, "  comment={};", dot_label([&self.provenance.to_string(), ""]));
        dot += "  node [shape=box, fontname=monospace]; edge [arrowhead=none];\n";
        for (at, figure) in self.figures.iter().enumerate() {
            _ = writeln!(dot, "  n{at} [{}];", dot_node(figure));
            for &child in &figure.children {
                _ = writeln!(dot, "  n{at} -> n{child} [{}];", dot_edge(&self.figures[child]));
            }
        }
        dot + "}\n"
    }
}

/// The lines that are not empty, as one quoted string.
fn dot_label(lines: [&str; 2]) -> String {
    let escaped = |line: &str| {
        printable(line).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
    };
    let lines: Vec<String> =
        lines.into_iter().filter(|line| !line.is_empty()).map(escaped).collect();
    format!("\"{}\"", lines.join("\\n"))
}

fn dot_node(figure: &Figure) -> String {
    let label = dot_label([&figure.caption(), &figure.note]);
    let Style { fill, outline, .. } = figure.style();
    let line = dot_line(figure);
    let width = dot_width(figure);
    format!(
        "label={label}, style=\"filled,rounded,{line}\", fillcolor=\"{fill}\", \
         color=\"{outline}\", penwidth={width}"
    )
}

/// An edge is drawn like the outline of the figure that it leads to.
fn dot_edge(to: &Figure) -> String {
    format!("style={}, color=\"{}\", penwidth={}", dot_line(to), to.style().outline, dot_width(to))
}

fn dot_line(figure: &Figure) -> &'static str {
    if figure.kind.is_absent() { "dashed" } else { "solid" }
}

fn dot_width(figure: &Figure) -> u8 {
    if figure.best { 3 } else { 1 }
}
