//! Trains chess's network, and fits the weighted mean, on positions that `label.rs` wrote.
//!
//! `cargo run --release --example train -- NETWORK.nnue WEIGHTS.toml EPOCHS DATA.epd...`

use std::path::Path;

use plytree::book::Formats;
use plytree::fitness::{Evaluator, WeightedMean, fit_weights};
use plytree::games::chess::{Chess, Network, Trainer};
use plytree::{Error, Heuristics, Result};

/// Of every 100,000 positions the first 1,000 are held out: runs, since neighbours share a game.
const BLOCK: usize = 100_000;
const HELD_OUT: usize = 1_000;
/// The regression takes one training position in this many.
const FITTED: usize = 300;

/// A position, and its expected result for the side to move.
type Sample = (Chess, f64);

/// The samples that are wanted apart from the trainer.
#[derive(Default)]
struct Samples {
    held_out: Vec<Sample>,
    fitted: Vec<Sample>,
}

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [network, weights, epochs, data @ ..] = &arguments[..] else {
        return Err(Error::new("usage: train NETWORK.nnue WEIGHTS.toml EPOCHS DATA.epd..."));
    };
    let epochs: u16 = epochs.parse().map_err(Error::new)?;

    let mut trainer = Trainer::new(0);
    let Samples { held_out, fitted } = read_samples(data, &mut trainer)?;

    let standard = Chess::default().criteria();
    let mean = fit_weights(&standard, fitted)?.mean;
    save_weights(&mean, weights)?;
    let standard_error = error(&standard, &held_out);
    let fitted_error = error(&mean, &held_out);
    let builtin_error = error(&Network::builtin(), &held_out);
    println!("held-out error: standard {standard_error:.4}, fitted {fitted_error:.4}");
    println!("held-out error of the built-in network: {builtin_error:.4}");

    for epoch in 0..epochs {
        let left = f32::from(epochs - epoch) / f32::from(epochs);
        let training = trainer.epoch(0.0015 * left * left);
        let testing = error(&trainer.network(), &held_out);
        println!("epoch {}: error {training:.4}, held out {testing:.4}", epoch + 1);
    }
    trainer.network().save(network)
}

/// Reads the positions of every file, and gives `trainer` all that are not held out.
fn read_samples(paths: &[String], trainer: &mut Trainer) -> Result<Samples> {
    let game = Chess::default();
    let mut samples = Samples::default();
    let mut count = 0;
    for path in paths {
        for case in game.read_cases(Path::new(path))? {
            let (line, case) = case?;
            let Some(label) = case.record.tag("ce").and_then(|ce| ce.parse().ok()) else {
                return Err(Error::new("no score").at_line(line).in_file(path));
            };
            let state = case.record.start;
            let result = Trainer::expected_result(label);
            if count % BLOCK < HELD_OUT {
                samples.held_out.push((state, result));
            } else {
                trainer.add(&state, label);
                if count % FITTED == 0 {
                    samples.fitted.push((state, result));
                }
            }
            count += 1;
        }
    }
    println!("{count} positions, {} of them held out", samples.held_out.len());
    Ok(samples)
}

/// The root mean square difference between the samples' results and the evaluator's.
fn error(evaluator: &impl Evaluator<Chess>, samples: &[Sample]) -> f64 {
    let mut squares = 0.0;
    for (state, result) in samples {
        let centipawns = evaluator.scale().hundredths(evaluator.fitness(state)) as i32;
        let miss = Trainer::expected_result(centipawns) - result;
        squares += miss * miss;
    }
    (squares / samples.len() as f64).sqrt()
}

fn save_weights(mean: &WeightedMean<Chess>, path: &str) -> Result<()> {
    let rows: String =
        mean.weights().map(|(name, weight)| format!("{name} = {weight:.4}\n")).collect();
    let header = "# Fitted to engine-labelled positions by examples/train.rs.\nversion = 1";
    std::fs::write(path, format!("{header}\n\n[weights]\n{rows}"))?;
    Ok(())
}
