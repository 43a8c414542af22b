//! A trace as text, DOT and HTML. Names from users' files stay text in each.

use std::fmt::Write;

use super::figure::{Figure, KINDS, Kind};
use super::trace::Trace;
use crate::text::printable;

impl Trace {
    /// An indented outline, with `*` on the best line.
    pub fn to_text(&self) -> String {
        let mut text = printable(&self.title) + "\n";
        for (at, depth) in self.in_order() {
            let figure = &self.figures[at];
            let (mark, indent) = (if figure.best { '*' } else { ' ' }, "|  ".repeat(depth));
            let note = if figure.note.is_empty() {
                figure.style().0.into()
            } else {
                printable(&figure.note)
            };
            _ = writeln!(text, "{mark} {indent}{}  ({note})", figure.caption());
        }
        if self.omitted.is_empty() { text } else { format!("{text}{}\n", self.omitted) }
    }

    /// A graph for Graphviz.
    pub fn to_dot(&self) -> String {
        let quote = |lines: [&str; 2]| {
            let line = |it: &str| {
                printable(it).replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;")
            };
            format!(
                "\"{}\"",
                lines
                    .into_iter()
                    .filter(|it| !it.is_empty())
                    .map(line)
                    .collect::<Vec<_>>()
                    .join("\\n")
            )
        };
        let mut dot = format!(
            "digraph plytree {{\n  label={}; labelloc=t; ordering=out;\n",
            quote([&self.title, &self.omitted])
        );
        dot += "  node [shape=box, fontname=monospace]; edge [arrowhead=none];\n";
        for (at, figure) in self.figures.iter().enumerate() {
            let ((_, fill, outline), label) =
                (figure.style(), quote([&figure.caption(), &figure.note]));
            let pen = |it: &Figure| {
                (
                    if it.kind == Kind::Unmade { "dashed" } else { "solid" },
                    1 + 2 * u8::from(it.best),
                )
            };
            let (line, width) = pen(figure);
            _ = writeln!(
                dot,
                "  n{at} [label={label}, style=\"filled,rounded,{line}\", fillcolor=\"{fill}\", color=\"{outline}\", penwidth={width}];"
            );
            for &child in &figure.children {
                let ((line, width), colour) =
                    (pen(&self.figures[child]), self.figures[child].style().2);
                _ = writeln!(
                    dot,
                    "  n{at} -> n{child} [style={line}, color=\"{colour}\", penwidth={width}];"
                );
            }
        }
        dot + "}\n"
    }

    /// One page that needs no other file, with the traces side by side. It folds subtrees, shows each
    /// node's board and criteria, and steps through the search.
    pub fn to_html(traces: &[Self]) -> String {
        // With no `<`, the data cannot close its script element.
        let data = serde_json::json!({ "traces": traces, "kinds": KINDS })
            .to_string()
            .replace('<', "\\u003c");
        include_str!("page.html").replacen("{{data}}", &data, 1)
    }
}
