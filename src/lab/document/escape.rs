//! Escaping text for each kind of markup, so that the text is shown and never interpreted.

use crate::text::{printable, printable_lines};

/// Escapes text for HTML or SVG.
pub(in crate::lab) fn html(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    printable(&text.replace('"', "&quot;").replace('\'', "&#39;"))
}

/// For text within a line.
pub(super) fn markdown(text: &str) -> String {
    let mut escaped = String::new();
    for letter in printable(text).chars() {
        if r"\`*_[]<>|&~$#".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}

pub(super) fn latex(text: &str) -> String {
    let mut escaped = String::new();
    for letter in printable(text).chars() {
        match letter {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => escaped.extend(['\\', letter]),
            '\\' => escaped += r"\textbackslash{}",
            '^' => escaped += r"\textasciicircum{}",
            '~' => escaped += r"\textasciitilde{}",
            '<' => escaped += r"\textless{}",
            '>' => escaped += r"\textgreater{}",
            '|' => escaped += r"\textbar{}",
            '"' => escaped += r#"\texttt{"}"#,
            '−' => escaped += "$-$",
            '∞' => escaped += r"$\infty$",
            // The `\\` that ends the previous row would take a leading `[` or `*` as its argument.
            '[' | '*' if escaped.is_empty() => escaped.extend(['{', '}', letter]),
            // `{}` stops two characters from joining in a ligature, as `--` would.
            '-' | '`' | '\'' if escaped.ends_with([letter, '!', '?']) => {
                escaped.extend(['{', '}', letter])
            }
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// Puts an apostrophe before text that starts like a formula, which a spreadsheet would run.
pub(super) fn spreadsheet(text: &str) -> String {
    let is_formula =
        text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err();
    let guard = if is_formula { "'" } else { "" };
    printable_lines(&format!("{guard}{text}"))
}
