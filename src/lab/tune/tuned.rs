//! What a tuning found, and the path that its values took.

use serde_json::{Map, Value, json};

use super::plan::Trial;
use super::spsa::Spsa;
use super::tuned_key::TunedKey;
use crate::lab::document::{Format, Logarithmic, Plot, Point, Provenance, Series, Sheet, Table};
use crate::lab::matches::Spending;
use crate::lab::series::Repeats;
use crate::text::units::{show_count, show_many};
use crate::text::with_setting;

/// The most points of a path that an HTML page plots, and the most characters that a table draws it
/// in.
const PLOTTED: usize = 400;
const SKETCHED: usize = 24;
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// The result of a [`Tuning`](super::Tuning), or of its pairs so far.
///
/// The values jitter from batch to batch, so each result is a mean over the last quarter of its
/// path.
#[derive(Debug, Clone)]
pub struct Tuned {
    spec: String,
    tuned_keys: Vec<TunedKey>,
    /// The start, and then the end of each batch.
    path: Vec<Stage>,
    /// What both players spent, together.
    spending: Spending,
    seen: Repeats,
    /// The number of pairs that repeated an earlier pair.
    repeats: u64,
    provenance: Provenance,
}

#[derive(Debug, Clone)]
struct Stage {
    pairs: u64,
    values: Vec<f64>,
}

impl Tuned {
    pub(super) fn new(spec: &str, spsa: &Spsa, provenance: &Provenance) -> Self {
        let path = vec![Stage { pairs: 0, values: spsa.values.clone() }];
        Self {
            spec: spec.to_owned(),
            tuned_keys: spsa.tuned_keys.clone(),
            path,
            spending: Spending::default(),
            seen: Repeats::default(),
            repeats: 0,
            provenance: provenance.clone(),
        }
    }

    pub(super) fn count(&mut self, trial: &Trial) {
        self.repeats += u64::from(trial.pair.is_repeat(&mut self.seen));
        for effort in trial.pair.efforts(0).chain(trial.pair.efforts(1)) {
            self.spending.add(effort);
        }
    }

    pub(super) fn record(&mut self, pairs: u64, values: &[f64]) {
        self.path.push(Stage { pairs, values: values.to_vec() });
    }

    /// The spec that was tuned, with each key at one of `values`.
    pub(super) fn spec_with(&self, values: &[f64]) -> String {
        let mut spec = self.spec.clone();
        for (tuned_key, value) in self.tuned_keys.iter().zip(values) {
            spec = with_setting(&spec, &tuned_key.key, &value.to_string());
        }
        spec
    }

    /// The number of pairs that it has learned from.
    pub fn pairs(&self) -> u64 {
        self.path.last().map_or(0, |stage| stage.pairs)
    }

    /// The spec, with every key at its tuned value.
    pub fn strategy(&self) -> String {
        let values: Vec<f64> = (0..self.tuned_keys.len()).map(|at| self.result(at)).collect();
        self.spec_with(&values)
    }

    /// The tuned value of a key, if it was one of the parameters.
    pub fn value(&self, key: &str) -> Option<f64> {
        self.tuned_keys.iter().position(|tuned_key| tuned_key.key == key).map(|at| self.result(at))
    }

    /// Each tuned key's start, result and path, the [strategy](Self::strategy), and the details
    /// needed to reproduce them. JSON has one object, and CSV a line for each point of the paths.
    pub fn render(&self, format: Format) -> String {
        let mut sheet = Sheet::new("Tuning", &self.provenance);
        sheet.table(self.table(matches!(format, Format::Text | Format::Markdown)));
        if let Some(sentence) = self.spending.describe_full(&self.spec) {
            sheet.note(sentence);
        }
        if self.repeats > 0 {
            let distinct = show_count(self.pairs() - self.repeats);
            let advice = "raise --random-plies, or give a longer file to --openings";
            sheet.note(format!("Only {distinct} of the pairs are distinct: {advice}."));
        }
        sheet.note(format!("After {}: {}", show_many(self.pairs(), "pair"), self.strategy()));
        for at in 0..self.tuned_keys.len() {
            sheet.plot(&self.plot(at));
        }
        if format == Format::Csv {
            for stage in &self.path {
                sheet.record(self.json_of(stage));
            }
        } else {
            sheet.record(self.json());
        }
        sheet.render(format)
    }

    fn result(&self, at: usize) -> f64 {
        let last = &self.path[self.path.len() * 3 / 4..];
        let mean = last.iter().map(|stage| stage.values[at]).sum::<f64>() / last.len() as f64;
        self.tuned_keys[at].nearest_setting(mean)
    }

    /// Up to `most` stages, evenly spaced from the first to the last.
    fn stages(&self, most: usize) -> impl Iterator<Item = &Stage> + Clone {
        let count = most.min(self.path.len());
        (0..count).map(move |at| &self.path[at * (self.path.len() - 1) / (count - 1).max(1)])
    }

    fn table(&self, has_sketches: bool) -> Table {
        let mut headings = vec!["key", "step", "start", "tuned"];
        headings.extend(has_sketches.then_some("path"));
        let mut table = Table::new(&headings, 1);
        for (at, tuned_key) in self.tuned_keys.iter().enumerate() {
            // Converting to `f32` hides the rounding error from dividing by five.
            let step = (tuned_key.step as f32).to_string();
            let mut cells = vec![
                tuned_key.key.clone(),
                step,
                tuned_key.start.to_string(),
                self.result(at).to_string(),
            ];
            cells.extend(has_sketches.then(|| self.sketch(at)));
            table.push(cells);
        }
        table
    }

    /// A path as bars. Their whole height is two steps or more, so that jitter looks small.
    fn sketch(&self, at: usize) -> String {
        let values = self.stages(SKETCHED).map(|stage| stage.values[at]);
        let low = values.clone().fold(f64::INFINITY, f64::min);
        let high = values.clone().fold(low + 2.0 * self.tuned_keys[at].step, f64::max);
        let top = (BARS.len() - 1) as f64;
        values.map(|value| BARS[(top * (value - low) / (high - low)).round() as usize]).collect()
    }

    fn plot(&self, at: usize) -> Plot {
        let point =
            |stage: &Stage| Point { x: stage.pairs as f64, y: stage.values[at], interval: None };
        Plot {
            title: self.tuned_keys[at].key.clone(),
            x_name: "pairs".to_owned(),
            categories: Vec::new(),
            logarithmic: Logarithmic::Neither,
            series: vec![Series {
                name: String::new(),
                points: self.stages(PLOTTED).map(point).collect(),
            }],
        }
    }

    fn json(&self) -> Value {
        let mut values = Map::new();
        let mut paths = Map::new();
        for (at, tuned_key) in self.tuned_keys.iter().enumerate() {
            values.insert(tuned_key.key.clone(), json!(self.result(at)));
            paths.insert(
                tuned_key.key.clone(),
                self.path.iter().map(|stage| stage.values[at]).collect(),
            );
        }
        json!({
            "strategy": self.strategy(),
            "pairs": self.pairs(),
            "distinct": self.pairs() - self.repeats,
            "values": values,
            "paths": paths,
            "full": self.spending.full(),
        })
    }

    fn json_of(&self, stage: &Stage) -> Value {
        let mut json = json!({ "pairs": stage.pairs });
        for (tuned_key, value) in self.tuned_keys.iter().zip(&stage.values) {
            json[format!("values.{}", tuned_key.key)] = json!(value);
        }
        json
    }
}
