//! Rows of text as an aligned table, CSV or HTML. Whatever a cell holds stays text.

use comfy_table::CellAlignment;
use comfy_table::presets::ASCII_MARKDOWN;

use crate::text::{printable, printable_lines};

/// A header and rows.
pub(crate) struct Table {
    rows: Vec<Vec<String>>,
    /// How many columns, from the left, hold words rather than numbers.
    words: usize,
}

/// Escapes text for HTML and SVG.
pub(super) fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    printable(&text.replace('"', "&quot;").replace('\'', "&#39;"))
}

impl Table {
    pub(crate) fn new(header: &[&str], words: usize) -> Self {
        Self { rows: vec![header.iter().map(|&name| name.to_owned()).collect()], words }
    }

    pub(crate) fn push(&mut self, row: Vec<String>) {
        self.rows.push(row);
    }

    /// Aligned, and valid Markdown too.
    pub(crate) fn to_text(&self) -> String {
        let mut table = comfy_table::Table::new();
        table.load_style(ASCII_MARKDOWN);
        for row in &self.rows {
            table.add_row(row.iter().map(|text| printable(text).replace('|', "¦")));
        }
        for column in table.column_iter_mut().skip(self.words) {
            column.set_cell_alignment(CellAlignment::Right);
        }

        // The crate's own rule under a header cannot tell Markdown how a column is aligned.
        let mut lines: Vec<String> = table.lines().collect();
        lines.insert(1, self.rule(&table.column_max_content_widths()));
        lines.join("\n") + "\n"
    }

    fn rule(&self, widths: &[u16]) -> String {
        let mut rule = "|".to_owned();
        for (column, &width) in widths.iter().enumerate() {
            let end = if column < self.words { '-' } else { ':' };
            rule += &format!(" {end:->width$} |", width = usize::from(width));
        }
        rule
    }

    pub(super) fn to_csv(&self) -> String {
        let mut bytes = Vec::new();
        let mut writer = csv::Writer::from_writer(&mut bytes);
        for row in &self.rows {
            let cells = row.iter().map(|text| spreadsheet_cell(text));
            writer.write_record(cells).expect("every row is as long as the header");
        }
        drop(writer);
        String::from_utf8_lossy(&bytes).into_owned()
    }

    pub(super) fn to_html(&self) -> String {
        let mut html = "<table>\n".to_owned();
        for (number, row) in self.rows.iter().enumerate() {
            let tag = if number == 0 { "th" } else { "td" };
            html += "<tr>";
            for (column, text) in row.iter().enumerate() {
                let class = if column < self.words { " class=word" } else { "" };
                html += &format!("<{tag}{class}>{}</{tag}>", escape(text));
            }
            html += "</tr>\n";
        }
        html + "</table>\n"
    }
}

/// A spreadsheet would run a name that starts like a formula, so that gets an apostrophe.
fn spreadsheet_cell(text: &str) -> String {
    let is_formula =
        text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err();
    let guard = if is_formula { "'" } else { "" };
    printable_lines(&format!("{guard}{text}"))
}
