//! One result's tables, notes and plots, and its rows for programs.

use serde_json::Value;

use super::format::Format;
use super::plot::Plot;
use super::provenance::Provenance;
use super::table::Table;
use super::{escape, records};
use crate::text::printable;

const STYLE: &str = "body{font:14px system-ui,sans-serif;margin:2em;color:#222}\
table{border-collapse:collapse;font-variant-numeric:tabular-nums}\
td,th{padding:3px 10px;text-align:right;border-bottom:1px solid #ddd;white-space:nowrap}\
.word{text-align:left}.fault{color:#b00}.key{margin-right:1.5em;display:inline-block}\
figure{display:inline-block;vertical-align:top;width:420px;margin:1em 1em 1em 0}\
svg{font-size:12px}footer{margin-top:2em;color:#666}";

/// It touches nothing else on the page, and keeps a plot readable under a dark theme.
const FRAGMENTS_STYLE: &str = "<style>.plytree .word{text-align:left}.plytree .key{margin:0 1em}\
.plytree figure{display:inline-block;vertical-align:top;width:420px;margin:1em 1em 1em 0;\
font-size:12px;background:#fff;color:#222}</style>";

pub(in crate::lab) struct Sheet {
    title: &'static str,
    parts: Vec<Part>,
    records: Vec<Value>,
    provenance: Provenance,
}

enum Part {
    Note(String),
    Table(Table),
    /// Markup, which only the HTML format shows.
    Html(String),
}

impl Sheet {
    pub(in crate::lab) fn new(title: &'static str, provenance: &Provenance) -> Self {
        Self { title, parts: Vec::new(), records: Vec::new(), provenance: provenance.clone() }
    }

    pub(in crate::lab) fn note(&mut self, text: impl Into<String>) {
        self.parts.push(Part::Note(text.into()));
    }

    pub(in crate::lab) fn table(&mut self, table: Table) {
        self.parts.push(Part::Table(table));
    }

    /// Adds a heading. Only the HTML format shows headings, plots and faults.
    pub(in crate::lab) fn heading(&mut self, text: &str) {
        self.parts.push(Part::Html(format!("<h2>{}</h2>", escape::html(text))));
    }

    pub(in crate::lab) fn plot(&mut self, plot: &Plot) {
        self.parts.push(Part::Html(plot.to_html()));
    }

    pub(in crate::lab) fn fault(&mut self, text: &str) {
        self.parts.push(Part::Html(format!("<p class=fault>{}</p>", escape::html(text))));
    }

    /// Adds a row for JSON or CSV. Every row has the same keys.
    pub(in crate::lab) fn record(&mut self, mut object: Value) {
        self.provenance.sign(&mut object);
        self.records.push(object);
    }

    pub(in crate::lab) fn render(&self, format: Format) -> String {
        match format {
            Format::Text => self.to_text(),
            Format::Markdown => self.to_markdown(),
            Format::Latex => self.to_latex(),
            Format::Html => self.to_html(),
            Format::HtmlFragment => {
                format!("<div class=plytree>{FRAGMENTS_STYLE}{}</div>", self.body())
            }
            Format::Csv => self.to_csv(),
            Format::Json => self.records.iter().map(|record| format!("{record}\n")).collect(),
        }
    }

    /// The notes and tables, each as text that ends in a line break.
    fn blocks(&self, note: fn(&str) -> String, table: fn(&Table) -> String) -> Vec<String> {
        let block = |part: &Part| match part {
            Part::Note(text) => Some(note(text) + "\n"),
            Part::Table(rows) => Some(table(rows)),
            Part::Html(_) => None,
        };
        self.parts.iter().filter_map(block).collect()
    }

    fn made_by(&self) -> String {
        printable(&self.provenance.to_string())
    }

    fn to_text(&self) -> String {
        let blocks = self.blocks(printable, Table::to_text).join("\n");
        format!("{blocks}\n{}\n", self.made_by())
    }

    fn to_markdown(&self) -> String {
        let blocks = self.blocks(escape::markdown, Table::to_markdown).join("\n");
        // Indenting makes the line a code block, in which nothing needs an escape.
        format!("{blocks}\n    {}\n", self.made_by())
    }

    fn to_latex(&self) -> String {
        let comment = |text: &str| format!("% {}", printable(text));
        format!("% {}\n{}", self.made_by(), self.blocks(comment, Table::to_latex).concat())
    }

    fn to_html(&self) -> String {
        let title = self.title;
        format!(
            "<!doctype html><html lang=en><meta charset=utf-8><title>{title}</title>\n\
             <style>{STYLE}</style>\n<h1>{title}</h1>\n{}</html>\n",
            self.body()
        )
    }

    fn body(&self) -> String {
        let mut html = String::new();
        for part in &self.parts {
            html += &match part {
                Part::Note(text) => format!("<p>{}</p>\n", escape::html(text)),
                Part::Table(table) => table.to_html(),
                Part::Html(markup) => format!("{markup}\n"),
            };
        }
        html + &format!("<footer>{}</footer>", escape::html(&self.made_by()))
    }

    fn to_csv(&self) -> String {
        let Some(Value::Object(first)) = self.records.first() else { return "\n".to_owned() };
        records::to_csv(&first.keys().collect::<Vec<_>>(), &self.records)
    }
}
