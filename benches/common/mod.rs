//! What the benchmarks share. Each prints ratios from alternating rounds, which a noisy machine
//! disturbs least, and then hands the same work to criterion.
//!
//! `cargo bench -- ratios` prints only the ratios. `ONLY=text` picks the races whose title has that
//! text, and `ONCE=name` runs one entrant once, for callgrind.
#![allow(dead_code, reason = "each benchmark uses a part")]

pub mod baseline;

use std::time::{Duration, Instant};

use criterion::Criterion;

const ROUNDS: usize = 15;

/// Something to time. It returns its own time, so that it can leave its set-up out.
pub type Entrant<'a> = (&'a str, Box<dyn FnMut() -> Duration + 'a>);

pub fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let started = Instant::now();
    let result = std::hint::black_box(work());
    (started.elapsed(), result)
}

/// An entrant that is timed whole.
pub fn entrant<'a, T>(name: &'a str, mut work: impl FnMut() -> T + 'a) -> Entrant<'a> {
    (name, Box::new(move || timed(&mut work).0))
}

pub fn is_wanted(title: &str) -> bool {
    std::env::var("ONLY").map_or(true, |only| title.contains(&only))
}

/// Prints each entrant's best time for one of `items`, and its ratio to the first's. Noise only adds.
pub fn race(criterion: &mut Criterion, title: &str, items: u64, mut entrants: Vec<Entrant>) {
    if !is_wanted(title) {
        return;
    }
    if let Ok(once) = std::env::var("ONCE") {
        return entrants.iter_mut().filter(|it| it.0 == once).for_each(|it| _ = it.1());
    }
    let mut round = |_| entrants.iter_mut().map(|it| it.1().as_secs_f64()).collect::<Vec<_>>();
    let rounds: Vec<Vec<f64>> = (0..ROUNDS).map(&mut round).collect();
    let best = |at: usize| rounds.iter().map(|round| round[at]).fold(f64::MAX, f64::min);
    println!("{title} ({items} items)");
    for (at, (name, _)) in entrants.iter().enumerate() {
        let (each, ratio) = (best(at) * 1e9 / items as f64, best(at) / best(0));
        println!("  {name:28} {each:12.1} ns an item {ratio:7.2}×");
    }
    let mut group = criterion.benchmark_group(title);
    for (name, run) in &mut entrants {
        group
            .sample_size(10)
            .bench_function(*name, |it| it.iter_custom(|n| (0..n).map(|_| run()).sum()));
    }
}

pub fn criterion() -> Criterion {
    Criterion::default().warm_up_time(Duration::from_millis(300)).configure_from_args()
}
