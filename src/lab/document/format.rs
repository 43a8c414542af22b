//! The forms that a result can be written in.

/// A form for a table of results. In each, a name from a user stays text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Aligned, for a terminal.
    Text,
    /// A table of GitHub's Markdown.
    Markdown,
    /// A `tabular`, which needs no package. What is not in the table is in comments.
    Latex,
    /// A page that needs no other file, with any plots.
    Html,
    /// A header, and a line for each row.
    Csv,
    /// An object for each row, one a line.
    Json,
}
