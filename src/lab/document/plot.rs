//! Lines through points, as SVG with a legend.

use std::fmt::Write;

use super::escape;

/// Okabe and Ito's colours, which colour-blind readers can tell apart.
const COLOURS: [&str; 7] =
    ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000"];
/// Dash patterns, each with its symbol in the legend. When the colours run out, they are reused
/// with the next pattern.
const DASHES: [(&str, &str); 3] = [("none", "━━"), ("6 3", "╍╍"), ("2 3", "┉┉")];
/// The edges of the area for points, in pixels.
const LEFT: f64 = 70.0;
const RIGHT: f64 = 390.0;
const TOP: f64 = 30.0;
const BOTTOM: f64 = 260.0;
/// A line with more points than this has no dots.
const MOST_DOTS: usize = 40;

pub(in crate::lab) struct Plot {
    pub(in crate::lab) title: String,
    pub(in crate::lab) x_name: String,
    /// The labels of x = 0, 1, 2 and so on. If there are none, x is shown as a number.
    pub(in crate::lab) categories: Vec<String>,
    pub(in crate::lab) logarithmic: Logarithmic,
    pub(in crate::lab) series: Vec<Series>,
}

/// Which of a plot's axes is logarithmic.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::lab) enum Logarithmic {
    Neither,
    Across,
    Up,
}

pub(in crate::lab) struct Series {
    /// The name in the legend. An empty name is left out.
    pub(in crate::lab) name: String,
    pub(in crate::lab) points: Vec<Point>,
}

#[derive(Clone, Copy)]
pub(in crate::lab) struct Point {
    pub(in crate::lab) x: f64,
    pub(in crate::lab) y: f64,
    pub(in crate::lab) interval: Option<(f64, f64)>,
}

impl Plot {
    pub(super) fn to_html(&self) -> String {
        let points = || self.series.iter().flat_map(|series| &series.points);
        let heights = points().flat_map(|it| {
            let (low, high) = it.interval.unwrap_or((it.y, it.y));
            [low, high]
        });
        let places = points().map(|it| it.x);
        let across = Axis::around(places, self.logarithmic == Logarithmic::Across, [LEFT, RIGHT]);
        let up = Axis::around(heights, self.logarithmic == Logarithmic::Up, [BOTTOM, TOP]);

        let mut svg = r#"<svg width="420" height="300">"#.to_owned();
        svg += &label(LEFT, 16.0, "font-weight=bold", &self.title);
        svg += &label((LEFT + RIGHT) / 2.0, 296.0, "text-anchor=middle", &self.x_name);
        svg += &self.draw_axes(&across, &up);
        let mut legend = String::new();
        for (at, series) in self.series.iter().enumerate() {
            let colour = COLOURS[at % COLOURS.len()];
            let (dashes, sign) = DASHES[at / COLOURS.len() % DASHES.len()];
            svg += &series.draw(&across, &up, colour, dashes);
            if !series.name.is_empty() {
                let name = escape::html(&series.name);
                _ = write!(
                    legend,
                    "<span class=key><b style=color:{colour}>{sign}</b> {name}</span>"
                );
            }
        }
        format!("<figure>{svg}</svg><figcaption>{legend}</figcaption></figure>")
    }

    fn draw_axes(&self, across: &Axis, up: &Axis) -> String {
        let mut svg = String::new();
        for tick in up.ticks() {
            let y = up.pixel(tick);
            _ = write!(svg, r##"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="#ddd"/>"##);
            svg += &label(LEFT - 10.0, y + 4.0, "text-anchor=end", &short(tick));
        }

        let mut ticks: Vec<_> = (0..).map(f64::from).zip(self.categories.clone()).collect();
        if ticks.is_empty() {
            let whole = across.ticks().into_iter().filter(|tick| tick.fract() == 0.0);
            ticks.extend(whole.map(|tick| (tick, short(tick))));
        }
        for (tick, name) in ticks {
            svg += &label(across.pixel(tick), 278.0, "text-anchor=middle", &name);
        }
        svg
    }
}

impl Series {
    /// The series of that name among `all`, to which it is added if need be.
    pub(in crate::lab) fn named<'a>(all: &'a mut Vec<Self>, name: &str) -> &'a mut Self {
        let at = all.iter().position(|it| it.name == name).unwrap_or(all.len());
        if at == all.len() {
            all.push(Self { name: name.to_owned(), points: Vec::new() });
        }
        &mut all[at]
    }

    fn draw(&self, across: &Axis, up: &Axis, colour: &str, dashes: &str) -> String {
        let mut svg = String::new();
        let mut line = String::new();
        for point in &self.points {
            let x = across.pixel(point.x);
            let y = up.pixel(point.y);
            _ = write!(line, "{x:.1},{y:.1} ");
            if self.points.len() <= MOST_DOTS {
                _ = write!(svg, r#"<circle cx="{x:.1}" cy="{y:.1}" r="3" fill="{colour}"/>"#);
            }
            if let Some((low, high)) = point.interval {
                let (low, high) = (up.pixel(low), up.pixel(high));
                let bar = format!("M{x:.1} {low:.1}h-4h8h-4V{high:.1}h-4h8");
                _ = write!(svg, r#"<path d="{bar}" fill="none" stroke="{colour}"/>"#);
            }
        }
        let stroke = format!(r#"stroke="{colour}" stroke-width="1.5" stroke-dasharray="{dashes}""#);
        svg + &format!(r#"<polyline points="{line}" fill="none" {stroke}/>"#)
    }
}

fn label(x: f64, y: f64, attribute: &str, text: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y:.1}" {attribute}>{}</text>"#, escape::html(text))
}

/// Writes a number briefly, as in `0.25`, `40` or `2.5M`.
fn short(value: f64) -> String {
    let (value, unit) = match value.abs() {
        1e6.. => (value / 1e6, "M"),
        1e4.. => (value / 1e3, "k"),
        _ => (value, ""),
    };
    // Converting to `f32` hides the rounding error in a tick such as 3 × 0.1.
    format!("{}{unit}", value as f32 + 0.0)
}

/// The values from `low` to `high`, laid out between two pixels.
struct Axis {
    low: f64,
    high: f64,
    is_logarithmic: bool,
    ends: [f64; 2],
}

impl Axis {
    fn around(
        values: impl Iterator<Item = f64> + Clone,
        is_logarithmic: bool,
        ends: [f64; 2],
    ) -> Self {
        let low = values.clone().reduce(f64::min).unwrap_or(1.0);
        let high = values.fold(low, f64::max);
        let (low, high) = match (low < high, is_logarithmic) {
            (true, _) => (low, high),
            (false, true) => (low / 2.0, high * 2.0),
            (false, false) => (low - 1.0, high + 1.0),
        };
        Self { low, high, is_logarithmic, ends }
    }

    fn pixel(&self, value: f64) -> f64 {
        let warp = |value: f64| if self.is_logarithmic { value.ln() } else { value };
        let share = (warp(value) - warp(self.low)) / (warp(self.high) - warp(self.low));
        let [start, end] = self.ends;
        start + share * (end - start)
    }

    /// A few round values.
    fn ticks(&self) -> Vec<f64> {
        let span = self.high / self.low;
        let mut ticks: Vec<f64> = if self.is_logarithmic && span > 6.0 {
            let multiples: &[f64] = if span > 300.0 { &[1.0] } else { &[1.0, 2.0, 5.0] };
            let powers = self.low.log10().floor() as i32..=self.high.log10().ceil() as i32;
            powers
                .flat_map(|power| multiples.iter().map(move |it| it * 10_f64.powi(power)))
                .collect()
        } else {
            let step = round_step((self.high - self.low) / 8.0);
            let first = (self.low / step).floor();
            (0..=9).map(|at| (first + f64::from(at)) * step).collect()
        };
        ticks.retain(|tick| (self.low..=self.high).contains(tick));
        ticks
    }
}

/// The smallest step that is at least `least`, and is 1, 2 or 5 times a power of ten.
fn round_step(least: f64) -> f64 {
    let power = 10_f64.powf(least.log10().floor());
    [1.0, 2.0, 5.0]
        .map(|it| it * power)
        .into_iter()
        .find(|&step| step >= least)
        .unwrap_or(10.0 * power)
}
