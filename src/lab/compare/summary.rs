//! A comparison's ratios as a table, and the whole of it as a page.

use serde_json::{Value, json};

use super::accuracy::Accuracy;
use super::achievement::Achievement;
use super::contrast::{Contrast, Share};
use super::results::Results;
use super::row::Row;
use crate::book::Formats;
use crate::lab::document::{Format, Sheet, Table};
use crate::lab::matches::describe_full;
use crate::text::units::{show_count, show_many};

impl<G: Formats> Results<G> {
    /// The [contrasts](Self::contrasts) as a table, with the details needed to reproduce them.
    pub fn summary(&self, format: Format) -> String {
        self.sheet(format).render(format)
    }

    /// A self-contained HTML page: the summary, its plots, and every search.
    pub fn to_html(&self) -> String {
        let mut sheet = self.sheet(Format::Html);
        sheet.heading("Every search");
        sheet.table(self.details());
        sheet.render(Format::Html)
    }

    fn sheet(&self, format: Format) -> Sheet {
        let contrasts = self.contrasts();
        let mut sheet = Sheet::new("Strategies compared", &self.provenance);
        sheet.note(self.method());
        for sentence in self.describe_full() {
            sheet.note(sentence);
        }
        sheet.table(self.table_of(&contrasts));
        for contrast in &contrasts {
            sheet.record(self.record(contrast));
        }

        if matches!(format, Format::Html | Format::HtmlFragment) {
            for disagreement in self.disagreements() {
                sheet.fault(&disagreement);
            }
            for plot in self.plots(&contrasts) {
                sheet.plot(&plot);
            }
            sheet.heading("Geometric means");
            sheet.table(self.totals());
        }
        sheet
    }

    /// A sentence for each strategy whose statistics were ever full.
    fn describe_full(&self) -> Vec<String> {
        let describe = |rows: &Vec<&Row<G>>| {
            let full = rows.iter().filter(|row| row.report.full).count() as u64;
            (full > 0).then(|| describe_full(&rows[0].strategy, full, rows.len() as u64))
        };
        self.groups().iter().filter_map(describe).collect()
    }

    /// What a reader must know to trust the table.
    fn method(&self) -> String {
        let distinct = self.distinct_cases();
        let positions = show_many(distinct as u64, "position");
        let kind = if self.is_geometric() {
            "Geometric"
        } else {
            "Since some counts are zero, arithmetic"
        };
        let mut text = format!("{kind} means over {positions}, and ratios to the first strategy.");
        if distinct < self.cases() {
            text += &format!(" Repeats of a position are left out: {}.", self.cases() - distinct);
        }
        if self.rows.iter().any(|row| row.grade.is_some()) {
            text += " A cost is the mean value that a choice gives away.";
            text += &format!(" Positions where every move is optimal: {}.", self.trivial_cases());
        }
        if self.rows.first().is_some_and(|row| row.case.record.start.is_puzzle_without_dice()) {
            text += " The score and the length are means of the lines that finish the puzzle.";
        }
        if self.repeats > 1 {
            text += &format!(" Each search is the median of {} runs.", self.repeats);
        }
        if self.rows.iter().any(|row| row.warm) {
            text += " Later strategies searched a tree that earlier ones had grown.";
        }
        text
    }

    fn table_of(&self, contrasts: &[Contrast]) -> Table {
        let distinct = self.distinct_cases();
        let mut columns: Vec<Column> = vec![("strategy", |it| it.strategy.clone())];
        if contrasts.iter().any(|it| it.depth != contrasts[0].depth) {
            columns.push(("depth", |it| or_dash(it.depth.map(|depth| depth.to_string()))));
        }
        columns.push((&self.measure.0, |it| show(it.mean)));
        columns.push(("ratio", |it| or_dash(it.ratio.map(show))));
        columns.push(("95% interval", interval_cell));
        if contrasts.iter().any(|it| it.positions < distinct) {
            columns.push(("positions", |it| show_count(it.positions as u64)));
        }
        if contrasts.iter().any(|it| it.solved.is_some()) {
            columns.push(("solved", |it| or_dash(it.solved.map(share_cell))));
        }
        if contrasts.iter().any(|it| it.achievement.is_some()) {
            columns.push(("finished", |it| or_dash(it.achievement.map(finished_cell))));
            columns.push(("score", |it| {
                or_dash(
                    it.achievement.and_then(|it| mean_cell(it.payoff?, it.payoff_interval).into()),
                )
            }));
            columns.push(("length", |it| {
                or_dash(
                    it.achievement.and_then(|it| mean_cell(it.length?, it.length_interval).into()),
                )
            }));
        }
        let mut accuracies = contrasts.iter().filter_map(|it| it.accuracy).peekable();
        if accuracies.peek().is_some() {
            columns.push(("optimal", |it| or_dash(it.accuracy.map(optimal_cell))));
            columns.push(("cost", |it| or_dash(it.accuracy.map(cost_cell))));
        }
        if accuracies.clone().any(|it| it.won > 0) {
            columns.push(("quickest wins", quickest_cell));
            columns.push(("plies lost", |it| {
                or_dash(it.accuracy.and_then(|it| it.plies_lost).map(show))
            }));
        }
        // Where there are no margins, every mistake changes the result.
        if accuracies.any(|it| it.results_changed.is_some_and(|n| n + it.optimal < it.positions)) {
            columns.push(("results changed", results_changed_cell));
        }

        let headings: Vec<&str> = columns.iter().map(|&(heading, _)| heading).collect();
        let mut table = Table::new(&headings, 1);
        for contrast in contrasts {
            table.push(columns.iter().map(|(_, cell)| cell(contrast)).collect());
        }
        table
    }

    fn record(&self, contrast: &Contrast) -> Value {
        let (low, high) = contrast.interval.unzip();
        let (solved_low, solved_high) = contrast.solved.map(Share::interval).unzip();
        let mut json = json!({
            "summary": true,
            "strategy": contrast.strategy,
            "depth": contrast.depth.map(|depth| depth.0),
            "measure": self.measure.0,
            "geometric": contrast.is_geometric,
            "mean": contrast.mean,
            "positions": contrast.positions,
            "ratio": contrast.ratio,
            "ratio_low": low,
            "ratio_high": high,
            "solved": contrast.solved.map(Share::value),
            "solved_low": solved_low,
            "solved_high": solved_high,
            "full": contrast.full,
        });
        if let Some(achievement) = contrast.achievement {
            json["finished"] = achievement.finished.into();
            let payoff = ("payoff", achievement.payoff, achievement.payoff_interval);
            let length = ("length", achievement.length, achievement.length_interval);
            for (key, mean, interval) in [payoff, length] {
                let (low, high) = interval.unzip();
                json[key] = mean.into();
                json[format!("{key}_low")] = low.into();
                json[format!("{key}_high")] = high.into();
            }
        }
        if let Some(accuracy) = contrast.accuracy {
            let (cost_low, cost_high) = accuracy.cost_interval.unzip();
            json["graded"] = accuracy.positions.into();
            json["optimal"] = accuracy.share.into();
            json["optimal_low"] = accuracy.interval.0.into();
            json["optimal_high"] = accuracy.interval.1.into();
            json["cost"] = accuracy.cost.into();
            json["cost_low"] = cost_low.into();
            json["cost_high"] = cost_high.into();
            json["results_changed"] = accuracy.results_changed.into();
            json["won"] = accuracy.won.into();
            json["quickest"] = accuracy.quickest_share().into();
            json["plies_lost"] = accuracy.plies_lost.into();
        }
        json
    }
}

/// A heading, and how to write a cell under it.
type Column<'a> = (&'a str, fn(&Contrast) -> String);

fn or_dash(cell: Option<String>) -> String {
    cell.unwrap_or_else(|| "-".to_owned())
}

fn interval_cell(contrast: &Contrast) -> String {
    let interval = contrast.interval.filter(|_| contrast.contender_number > 0);
    or_dash(interval.map(|(low, high)| format!("{} to {}", show(low), show(high))))
}

fn share_cell(share: Share) -> String {
    let (low, high) = share.interval();
    format!("{}/{} ({:.0}% to {:.0}%)", share.count, share.of, 100.0 * low, 100.0 * high)
}

fn finished_cell(achievement: Achievement) -> String {
    format!("{}/{}", achievement.finished, achievement.positions)
}

fn mean_cell(mean: f64, interval: Option<(f64, f64)>) -> String {
    match interval.filter(|(low, high)| low < high) {
        Some((low, high)) => format!("{mean:.2} ({low:.2} to {high:.2})"),
        None => format!("{mean:.2}"),
    }
}

fn optimal_cell(accuracy: Accuracy) -> String {
    let (low, high) = accuracy.interval;
    let [share, low, high] = [accuracy.share, low, high].map(|share| 100.0 * share);
    format!("{share:.1}% ({low:.1} to {high:.1})")
}

fn cost_cell(accuracy: Accuracy) -> String {
    match accuracy.cost_interval {
        Some((low, high)) => format!("{} ({} to {})", show(accuracy.cost), show(low), show(high)),
        None => show(accuracy.cost),
    }
}

fn quickest_cell(contrast: &Contrast) -> String {
    let accuracy = contrast.accuracy.filter(|accuracy| accuracy.won > 0);
    or_dash(accuracy.map(|it| share_cell(Share { count: it.quickest, of: it.won })))
}

fn results_changed_cell(contrast: &Contrast) -> String {
    let changed = contrast.accuracy.and_then(|accuracy| accuracy.results_changed);
    or_dash(changed.map(|count| show_count(count as u64)))
}

/// Writes three significant figures, or the nearest whole number if that is more precise.
pub(super) fn show(value: f64) -> String {
    if value >= 999.5 || value == 0.0 {
        return show_count(value.round() as u64);
    }
    let places = (2.0 - value.log10().floor()) as usize;
    format!("{value:.places$}")
}
