//! Text as each kind of markup must be given it, to show it and not act on it.

use crate::text::{printable, printable_lines};

/// For SVG too.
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
            // The end of the row before would take one of these as its argument.
            '[' | '*' if escaped.is_empty() => escaped.extend(['{', '}', letter]),
            // Nor may two letters join in one, as `--` would.
            '-' | '`' | '\'' if escaped.ends_with([letter, '!', '?']) => {
                escaped.extend(['{', '}', letter])
            }
            _ => escaped.push(letter),
        }
    }
    escaped
}

/// A spreadsheet would run a name that starts like a formula, so that gets an apostrophe.
pub(super) fn spreadsheet(text: &str) -> String {
    let is_formula =
        text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err();
    let guard = if is_formula { "'" } else { "" };
    printable_lines(&format!("{guard}{text}"))
}
