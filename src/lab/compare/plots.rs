//! A comparison's plots: accuracy against visits, ratios against each swept key, and costs against
//! depth.

use super::accuracy::Accuracy;
use super::contrast::Contrast;
use super::results::Results;
use super::row::{Row, geometric_mean};
use crate::book::Formats;
use crate::lab::document::{Logarithmic, Plot, Point, Series};
use crate::sort;
use crate::text::split_settings;

impl<G: Formats> Results<G> {
    pub(super) fn plots(&self, contrasts: &[Contrast]) -> Vec<Plot> {
        let mut plots = Vec::from_iter(plot_of_accuracy(contrasts));
        plots.extend((0..self.grid.sweeps.len()).map(|at| self.plot_of_sweep(at, contrasts)));
        let has_depths = contrasts.iter().any(|it| it.common_depth != contrasts[0].common_depth);
        if has_depths || plots.is_empty() {
            plots.extend([
                self.plot_by_depth("visits", |row| row.report.nodes as f64),
                self.plot_by_depth("leaves", |row| row.report.leaves as f64),
                self.plot_by_depth("milliseconds", |row| row.report.elapsed.as_secs_f64() * 1e3),
            ]);
        }
        plots
    }

    /// A line joins the contenders that differ only in this sweep's key. A contender that lacks the
    /// key is a horizontal line. Only the greatest depth is plotted.
    fn plot_of_sweep(&self, at: usize, contrasts: &[Contrast]) -> Plot {
        let sweep = &self.grid.sweeps[at];
        let deepest = contrasts.iter().map(|it| it.common_depth).max().flatten();
        let mut series = Vec::new();
        for contrast in contrasts.iter().filter(|it| it.common_depth == deepest) {
            let Some(y) = contrast.ratio.filter(|&ratio| ratio > 0.0) else { continue };
            let mut place = self.grid.places[contrast.contender_number].clone();
            let xs = match place.values[at].take() {
                Some(value) => value..value + 1,
                None => 0..sweep.values.len(),
            };
            let points = xs.map(|x| Point { x: x as f64, y, interval: contrast.interval });
            Series::named(&mut series, &self.grid.spec(&place)).points.extend(points);
        }

        let is_kept = contrasts.iter().all(|it| it.depth == it.common_depth);
        let depth = deepest
            .filter(|_| is_kept)
            .map_or(String::new(), |depth| format!(", at depth {depth}"));
        Plot {
            title: format!("{} against the first{depth}", self.measure.0),
            x_name: sweep.key.clone(),
            categories: sweep.values.clone(),
            logarithmic: Logarithmic::Up,
            series,
        }
    }

    fn plot_by_depth(&self, title: &str, cost: fn(&Row<G>) -> f64) -> Plot {
        let mut series = Vec::new();
        for rows in self.groups() {
            Series::named(&mut series, &rows[0].strategy)
                .points
                .extend(point_by_depth(&rows, cost));
        }
        Plot {
            title: title.to_owned(),
            x_name: "depth".to_owned(),
            categories: Vec::new(),
            logarithmic: Logarithmic::Up,
            series,
        }
    }
}

/// A line joins the contenders that differ only in their limits.
fn plot_of_accuracy(contrasts: &[Contrast]) -> Option<Plot> {
    let mut series = Vec::new();
    for contrast in contrasts {
        let Accuracy { share, interval: (low, high), .. } = contrast.accuracy?;
        let interval = Some((100.0 * low, 100.0 * high));
        let point = Point { x: contrast.nodes.max(1.0), y: 100.0 * share, interval };
        Series::named(&mut series, &without_limits(&contrast.strategy)).points.push(point);
    }
    for line in &mut series {
        sort::by(&mut line.points, |one, other| one.x.total_cmp(&other.x));
    }
    (!series.is_empty()).then(|| Plot {
        title: "optimal choices, %".to_owned(),
        x_name: "visits".to_owned(),
        categories: Vec::new(),
        logarithmic: Logarithmic::Across,
        series,
    })
}

fn without_limits(spec: &str) -> String {
    let Some((name, settings)) = spec.split_once(':') else { return spec.to_owned() };
    let mut settings = split_settings(settings);
    settings.retain(|setting| {
        let key = setting.split('=').next().unwrap_or_default();
        !matches!(key.trim(), "nodes" | "time" | "depth" | "simulations")
    });
    if settings.is_empty() { name.to_owned() } else { format!("{name}:{}", settings.join(",")) }
}

/// The geometric mean of one contender's rows at one depth.
fn point_by_depth<G: Formats>(rows: &[&Row<G>], cost: fn(&Row<G>) -> f64) -> Option<Point> {
    let x = match rows[0].depth {
        Some(asked) => asked.0.into(),
        None => geometric_mean(rows, |row| Some(row.report.depth.0.into()))?,
    };
    let y = geometric_mean(rows, |row| Some(cost(row))).filter(|&mean| mean > 0.0)?;
    Some(Point { x, y, interval: None })
}
