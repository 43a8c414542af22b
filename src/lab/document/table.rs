//! Rows of text as a table in any markup. Whatever a cell holds stays text.

use comfy_table::CellAlignment;
use comfy_table::presets::ASCII_MARKDOWN;

use super::escape;
use crate::text::printable;

/// A header and rows.
pub(crate) struct Table {
    rows: Vec<Vec<String>>,
    /// How many columns, from the left, hold words rather than numbers.
    words: usize,
}

impl Table {
    pub(crate) fn new(header: &[impl AsRef<str>], words: usize) -> Self {
        Self { rows: vec![header.iter().map(|name| name.as_ref().to_owned()).collect()], words }
    }

    pub(crate) fn push(&mut self, row: Vec<String>) {
        self.rows.push(row);
    }

    pub(crate) fn to_text(&self) -> String {
        self.aligned(|text| printable(text).replace('|', "¦"))
    }

    pub(in crate::lab) fn to_markdown(&self) -> String {
        self.aligned(escape::markdown)
    }

    fn aligned(&self, escape: fn(&str) -> String) -> String {
        let mut table = comfy_table::Table::new();
        table.load_style(ASCII_MARKDOWN);
        for row in &self.rows {
            table.add_row(row.iter().map(|text| escape(text)));
        }
        for column in table.column_iter_mut().skip(self.words) {
            column.set_cell_alignment(CellAlignment::Right);
        }

        // The table crate's own rule under the header cannot give Markdown a column's alignment.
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

    pub(super) fn to_latex(&self) -> String {
        let columns = "l".repeat(self.words) + &"r".repeat(self.rows[0].len() - self.words);
        let mut latex = format!("\\begin{{tabular}}{{{columns}}}\n\\hline\n");
        for (number, row) in self.rows.iter().enumerate() {
            let cells: Vec<String> = row.iter().map(|text| escape::latex(text)).collect();
            latex += &cells.join(" & ");
            latex += if number == 0 { " \\\\\n\\hline\n" } else { " \\\\\n" };
        }
        latex + "\\hline\n\\end{tabular}\n"
    }

    pub(super) fn to_csv(&self) -> String {
        let mut bytes = Vec::new();
        let mut writer = csv::Writer::from_writer(&mut bytes);
        for row in &self.rows {
            let cells = row.iter().map(|text| escape::spreadsheet(text));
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
                html += &format!("<{tag}{class}>{}</{tag}>", escape::html(text));
            }
            html += "</tr>\n";
        }
        html + "</table>\n"
    }
}
