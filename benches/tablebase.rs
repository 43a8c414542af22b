//! How the time and the memory of a tablebase grow with its game, and what threads gain.

mod common;

use common::{is_wanted, timed};
use plytree::games::{Chess, ConnectFour};
use plytree::tablebase::Builder;
use plytree::{Heuristics, Tree};

/// Few, since the largest build takes a minute.
const ROUNDS: usize = 3;

/// It gives the positions that it has solved.
type Build = Box<dyn Fn() -> u64>;

fn build<G: Heuristics>(root: G, threads: usize) -> Build {
    let builder = Builder::new().threads(threads).memory(8 << 30);
    Box::new(move || builder.build(&Tree::new(root.clone())).unwrap().positions())
}

/// The most that this process has held, where the system tells.
fn peak_mebibytes() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    Some(line.trim().trim_end_matches(" kB").parse::<u64>().ok()? >> 10)
}

/// Prints each build's median time, and that for one position against the first build's. It gives a
/// peak of memory only for a build that sets a new one.
fn race(title: &str, builds: &[(String, Build)]) {
    if !is_wanted(title) {
        return;
    }
    let mut runs = vec![Vec::new(); builds.len()];
    for _ in 0..ROUNDS {
        for ((_, build), runs) in builds.iter().zip(&mut runs) {
            let before = peak_mebibytes();
            let (time, positions) = timed(build);
            let peak = peak_mebibytes().filter(|&peak| Some(peak) > before);
            runs.push((time.as_secs_f64(), positions, peak));
        }
    }

    println!("{title}");
    let mut first = None;
    for ((name, _), mut runs) in builds.iter().zip(runs) {
        let (_, positions, peak) = runs[0];
        runs.sort_by(|one, other| one.0.total_cmp(&other.0));
        let (seconds, ..) = runs[ROUNDS / 2];
        let each = seconds / positions as f64;
        let ratio = each / *first.get_or_insert(each);
        let peak = peak.map_or(String::new(), |peak| format!(", peak {peak} MiB"));
        println!(
            "  {name:10} {positions:10} positions {seconds:7.2} s, {ratio:.2}× a position{peak}"
        );
    }
}

fn threads<G: Heuristics>(title: &str, root: G) {
    race(
        title,
        &[1, 2].map(|threads| (format!("{threads} thread(s)"), build(root.clone(), threads))),
    );
}

fn main() {
    let board = |(width, height, moves)| {
        let start = Tree::new(ConnectFour::new(width, height).unwrap());
        (format!("{width}×{height} {moves}"), build(*start.play_line(moves).unwrap().state(), 1))
    };
    let boards = [(4, 4, ""), (4, 5, ""), (5, 4, ""), (5, 5, "3"), (5, 5, "")];
    race("sizes: Connect Four", &boards.map(board));
    threads("threads: Connect Four 5×4", ConnectFour::new(5, 4).unwrap());
    threads("threads: king and pawn", "8/8/8/1k6/8/8/K5P1/8 w".parse::<Chess>().unwrap());
}
