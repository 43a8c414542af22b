//! What the benchmarks share. Each prints ratios from alternating rounds, which a noisy machine
//! disturbs least, and then hands the same work to criterion.
//!
//! `cargo bench -- ratios` prints only the ratios. `ONLY=text` picks the races whose title has that
//! text, and `ONCE=name` runs one entrant once, for callgrind.
#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod baseline;
#[cfg(feature = "chess")]
pub mod samples;
mod table;

use std::time::{Duration, Instant};

use criterion::Criterion;

const ROUNDS: usize = 25;

/// Something to time.
pub struct Entrant<'a> {
    name: &'a str,
    run: Box<dyn FnMut() -> Duration + 'a>,
}

pub fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let started = Instant::now();
    let result = std::hint::black_box(work());
    (started.elapsed(), result)
}

/// An entrant that is timed whole.
pub fn entrant<'a, T>(name: &'a str, mut work: impl FnMut() -> T + 'a) -> Entrant<'a> {
    self_timed(name, move || {
        let (time, _) = timed(&mut work);
        time
    })
}

/// An entrant that returns its own time, so that it can leave its set-up out.
pub fn self_timed<'a>(name: &'a str, run: impl FnMut() -> Duration + 'a) -> Entrant<'a> {
    Entrant { name, run: Box::new(run) }
}

pub fn is_wanted(title: &str) -> bool {
    std::env::var("ONLY").map_or(true, |only| title.contains(&only))
}

/// Prints each entrant's best time for one of `items`, and the median and quartiles of its ratio to
/// the first's in the same round. A ratio of best times would go to whoever met a quiet second.
pub fn race(criterion: &mut Criterion, title: &str, items: u64, entrants: Vec<Entrant>) {
    race_for(criterion, title, items, ROUNDS, entrants);
}

/// A [`race`] of so many `rounds`.
pub fn race_for(
    criterion: &mut Criterion,
    title: &str,
    items: u64,
    rounds: usize,
    mut entrants: Vec<Entrant>,
) {
    if !is_wanted(title) {
        return;
    }
    if let Ok(once) = std::env::var("ONCE") {
        for entrant in &mut entrants {
            if entrant.name == once {
                (entrant.run)();
            }
        }
        return;
    }

    let times = take_turns(&mut entrants, rounds);
    println!("{title} ({items} items)");
    for (Entrant { name, .. }, seconds) in entrants.iter().zip(&times) {
        let each = seconds.iter().copied().fold(f64::MAX, f64::min) * 1e9 / items as f64;
        let ratios = seconds.iter().zip(&times[0]).map(|(own, first)| own / first);
        let [low, median, high] = quartiles(ratios);
        println!("  {name:46} {each:12.1} ns an item {median:7.2}× ({low:.2} to {high:.2})");
    }

    let mut group = criterion.benchmark_group(title);
    group.sample_size(10);
    for Entrant { name, run } in &mut entrants {
        let mut repeat = |times: u64| (0..times).map(|_| run()).sum();
        group.bench_function(*name, |bencher| bencher.iter_custom(&mut repeat));
    }
}

/// Each entrant's seconds in each round.
fn take_turns(entrants: &mut [Entrant], rounds: usize) -> Vec<Vec<f64>> {
    let mut seconds = vec![Vec::new(); entrants.len()];
    for _ in 0..rounds {
        for (Entrant { run, .. }, seconds) in entrants.iter_mut().zip(&mut seconds) {
            seconds.push(run().as_secs_f64());
        }
    }
    seconds
}

fn quartiles(values: impl Iterator<Item = f64>) -> [f64; 3] {
    let mut sorted = Vec::from_iter(values);
    sorted.sort_by(f64::total_cmp);
    [1, 2, 3].map(|quarter| sorted[(sorted.len() - 1) * quarter / 4])
}

pub fn criterion() -> Criterion {
    Criterion::default().warm_up_time(Duration::from_millis(300)).configure_from_args()
}
