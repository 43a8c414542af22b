//! A cross-table, for people and for programs.

use serde_json::{Value, json};

use super::crosstable::Crosstable;
use super::ratings::Rating;
use super::sweeps::{self, Estimate};
use crate::lab::document::{Format, Sheet, Table};
use crate::sort;
use crate::text::units::{show_count, show_many};

impl Crosstable {
    /// The ratings, each entrant's score against each opponent, and the details needed to reproduce
    /// them. A table for people has the best entrant first; JSON and CSV keep the order given. A
    /// shard's table has only its progress. HTML also plots Elo against each key that is
    /// [swept](crate::lab::Entrant::of_sweeps).
    pub fn render(&self, format: Format) -> String {
        let ratings = self.ratings();
        let mut sheet = Sheet::new("Tournament", &self.provenance);
        sheet.note(self.method());
        for (entrant, name) in self.entrants().iter().enumerate() {
            if let Some(sentence) = self.spending(entrant).describe_full(name) {
                sheet.note(sentence);
            }
        }
        sheet.table(if self.is_shard() { self.progress() } else { self.table(&ratings) });
        plot_ratings(&mut sheet, self.entrants(), &ratings);
        for (entrant, &rating) in ratings.iter().enumerate() {
            let record = self.record(entrant, rating);
            sheet.record(if format == Format::Csv { with_score_columns(record) } else { record });
        }
        sheet.render(format)
    }

    /// What a reader must know to trust the table.
    fn method(&self) -> String {
        let totals = self.totals();
        let kind = if self.schedule.gauntlet { "A gauntlet" } else { "A round robin" };
        let mut text = format!("{kind} of {}", show_many(totals.pairs(), "pair"));
        if totals.pairs() < self.schedule.length() {
            text += &format!(", out of {}", show_count(self.schedule.length()));
        }
        if self.is_shard() {
            let (index, count) = self.shard;
            return format!("{text}. This is shard {index}/{count}: merge them all for a ranking.");
        }
        text += &format!(". Elo is against {}", self.entrants()[0]);
        if totals.distinct() < totals.pairs() {
            text += &format!(", from the {} that are distinct", show_count(totals.distinct()));
        }
        // Each game has two entrants.
        match (0..self.entrants().len()).map(|at| self.forfeits(at)).sum::<usize>() / 2 {
            0 => text + ".",
            games => format!("{text}. Forfeited: {}.", show_many(games as u64, "game")),
        }
    }

    fn progress(&self) -> Table {
        let mut table = Table::new(&["entrant", "pairs"], 1);
        for (entrant, name) in self.entrants().iter().enumerate() {
            table.push(vec![name.clone(), show_count(self.of(entrant).pairs())]);
        }
        table
    }

    fn table(&self, ratings: &[Option<Rating>]) -> Table {
        let elo = |at: usize| ratings[at].map_or(f64::NEG_INFINITY, |rating| rating.elo);
        let mut ranking: Vec<usize> = (0..ratings.len()).collect();
        sort::by(&mut ranking, |&a, &b| elo(b).total_cmp(&elo(a)));
        // In a gauntlet, a challenger's total is already its score against its only opponent.
        let opponents = if self.schedule.gauntlet { &[] } else { &ranking[..] };

        let fixed = ["rank", "entrant", "Elo", "95% interval", "won", "drawn", "lost", "score"];
        let mut headings = fixed.map(str::to_owned).to_vec();
        headings.extend((1..=opponents.len()).map(|rank| format!("v. {rank}")));
        let has_efforts = ranking.iter().any(|&entrant| self.spending(entrant).moves() > 0);
        if has_efforts {
            headings.extend(["nodes a move", "ms a move"].map(str::to_owned));
        }
        let mut table = Table::new(&headings, 2);
        for (rank, &entrant) in (1..).zip(&ranking) {
            let standings = self.of(entrant);
            let mut cells = vec![format!("{rank}"), self.entrants()[entrant].clone()];
            cells.extend(rating_cells(ratings[entrant], entrant == 0));
            cells.extend([standings.wins, standings.draws, standings.losses].map(show_count));
            cells.push(percentage(standings.score()));
            cells.extend(
                opponents.iter().map(|&other| percentage(self.between(entrant, other).score())),
            );
            if has_efforts {
                let spending = self.spending(entrant);
                cells.extend([spending.show_nodes(), spending.show_milliseconds()]);
            }
            table.push(cells);
        }
        table
    }

    fn record(&self, entrant: usize, rating: Option<Rating>) -> Value {
        let standings = self.of(entrant);
        let scores: Vec<_> =
            (0..self.entrants().len()).map(|other| self.between(entrant, other).score()).collect();
        let mut json = json!({
            "strategy": self.entrants()[entrant],
            "elo": rating.map(|it| it.elo),
            "elo_low": rating.map(|it| it.low),
            "elo_high": rating.map(|it| it.high),
            "wins": standings.wins,
            "draws": standings.draws,
            "losses": standings.losses,
            "score": standings.score(),
            "scores": scores,
            "pairs": standings.pairs(),
            "distinct": standings.distinct(),
            "forfeits": self.forfeits(entrant),
        });
        for (key, value) in self.spending(entrant).fields() {
            json[key] = value;
        }
        json
    }
}

/// A cell holds one number, so each of the `scores` gets a column, named for its opponent's place.
fn with_score_columns(mut record: Value) -> Value {
    let scores = record.as_object_mut().and_then(|fields| fields.shift_remove("scores"));
    for (opponent, score) in (1..).zip(scores.iter().filter_map(Value::as_array).flatten()) {
        record[format!("scores.{opponent}")] = score.clone();
    }
    record
}

pub(super) fn plot_ratings(sheet: &mut Sheet, names: &[String], ratings: &[Option<Rating>]) {
    let estimate = |rating: &Option<Rating>| rating.map(|it| [it.elo, it.low, it.high]);
    let estimates: Vec<Estimate> = ratings.iter().map(estimate).collect();
    for plot in sweeps::plots("Elo against the first entrant", names, &estimates) {
        sheet.plot(&plot);
    }
}

pub(super) fn rating_cells(rating: Option<Rating>, is_first: bool) -> [String; 2] {
    match rating {
        Some(Rating { elo, low, high }) if !is_first => {
            [signed(elo), format!("{} to {}", signed(low), signed(high))]
        }
        Some(_) => ["0".to_owned(), "-".to_owned()],
        None => ["-".to_owned(), "-".to_owned()],
    }
}

fn signed(elo: f64) -> String {
    let size = if elo.is_finite() { format!("{:.0}", elo.abs()) } else { "∞".to_owned() };
    match size.as_str() {
        "0" => size,
        _ if elo < 0.0 => format!("−{size}"),
        _ => format!("+{size}"),
    }
}

fn percentage(score: Option<f64>) -> String {
    score.map_or("-".to_owned(), |score| format!("{:.1}%", 100.0 * score))
}
