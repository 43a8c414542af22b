//! How far a long command has got, and the time left, on standard error.

use std::fmt::Display;
use std::time::{Duration, Instant};

use indicatif::{HumanDuration, ProgressBar, ProgressStyle};

use super::output::remark;
use crate::text::printable;
use crate::text::units::show_count;

/// The time between lines where there is no terminal to draw a bar on, as in a job's log.
const LOG_PERIOD: Duration = Duration::from_secs(10);

/// A progress bar, which is cleared when dropped.
pub(super) struct Progress {
    bar: ProgressBar,
    /// When the first step was reported, and how many steps were done by then. Those steps may have
    /// been read from a file, so they say nothing of the pace.
    start: Option<(Instant, u64)>,
    last_line: Instant,
}

impl Progress {
    pub(super) fn new(steps: u64) -> Self {
        Self::drawn(ProgressBar::new(steps), "{bar:24} {pos}/{len} {wide_msg}")
    }

    /// For work whose length is not known.
    pub(super) fn spinner() -> Self {
        Self::drawn(ProgressBar::new_spinner(), "{spinner} {elapsed} {wide_msg}")
    }

    fn drawn(bar: ProgressBar, template: &str) -> Self {
        if !bar.is_hidden()
            && let Ok(style) = ProgressStyle::with_template(template)
        {
            bar.set_style(style);
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Self { bar, start: None, last_line: Instant::now() }
    }

    /// One more step is done.
    pub(super) fn step(&mut self) {
        self.reach(self.bar.position() + 1, "");
    }

    /// Reports that `done` steps are done in all, with `news` of what they found.
    pub(super) fn reach(&mut self, done: u64, news: impl Display) {
        self.bar.set_position(done);
        let Some(steps) = self.bar.length() else { return };
        let time_left =
            self.time_left(done, steps).map(|time| format!("about {} left", HumanDuration(time)));
        let news = Some(printable(&news.to_string())).filter(|news| !news.is_empty());
        let message = time_left.into_iter().chain(news).collect::<Vec<_>>().join(": ");

        if done < steps {
            self.log(format_args!("{}/{} {message}", show_count(done), show_count(steps)));
        }
        self.bar.set_message(message);
    }

    /// Shows the latest news beside a spinner.
    pub(super) fn report(&mut self, news: String) {
        self.log(&news);
        self.bar.set_message(news);
    }

    fn log(&mut self, line: impl Display) {
        if self.bar.is_hidden() && self.last_line.elapsed() >= LOG_PERIOD {
            remark(line);
            self.last_line = Instant::now();
        }
    }

    fn time_left(&mut self, done: u64, steps: u64) -> Option<Duration> {
        let (started, done_then) = *self.start.get_or_insert((Instant::now(), done));
        let pace = started.elapsed().as_secs_f64() / done.saturating_sub(done_then) as f64;
        Duration::try_from_secs_f64(pace * steps.saturating_sub(done) as f64).ok()
    }

    /// Runs `work`, which may write, with the bar out of its way.
    pub(super) fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        self.bar.suspend(work)
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
