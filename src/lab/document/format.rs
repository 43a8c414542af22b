//! The forms that a result can be written in.

/// A format for a table of results. Every format escapes the names that users give.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Aligned, for a terminal.
    Text,
    /// A table of GitHub's Markdown.
    Markdown,
    /// A `tabular`, which needs no package. Everything outside the table is written as LaTeX
    /// comments.
    Latex,
    /// A self-contained page, with any plots.
    Html,
    /// The same tables and plots, to go inside another page, such as a notebook.
    HtmlFragment,
    /// A header, and a line for each row.
    Csv,
    /// An object for each row, one a line.
    Json,
}
