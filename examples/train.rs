//! Trains chess's network, and fits the weighted mean, on positions that `tools/label.py` wrote.
//!
//! `cargo run --release --example train -- NETWORK.nnue WEIGHTS.toml EPOCHS DATA.epd...`

use std::path::Path;

use plytree::book::Formats;
use plytree::fitness::{Evaluator, fit_weights};
use plytree::games::chess::{Chess, Trainer};
use plytree::{Error, Game, Heuristics, Result};

/// Of every 100,000 positions the first 1,000 are held out: runs, since neighbours share a game.
const BLOCK: usize = 100_000;
const HELD_OUT: usize = 1_000;
/// The regression takes one training position in this many.
const FITTED: usize = 50;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [network, weights, epochs, data @ ..] = &arguments[..] else {
        return Err(Error::new("usage: train NETWORK.nnue WEIGHTS.toml EPOCHS DATA.epd..."));
    };
    let epochs: u16 = epochs.parse().map_err(Error::new)?;
    let (game, mut trainer) = (Chess::default(), Trainer::new(0));
    let (mut held_out, mut fitted, mut count) = (Vec::new(), Vec::new(), 0);
    for path in data {
        for case in game.read_cases(Path::new(path))? {
            let (line, case) = case?;
            let label = case.record.tag("ce").and_then(|ce| ce.parse().ok());
            let label = label.ok_or_else(|| Error::new("no score").at_line(line).in_file(path))?;
            let state = case.record.start;
            // A fitness judges quiet positions. Captures are the search's job.
            if case.best.iter().any(|&mv| state.is_noisy(mv)) {
                continue;
            }
            let sample = (state, Trainer::expected_result(label));
            if count % BLOCK < HELD_OUT {
                held_out.push(sample);
            } else {
                trainer.add(&sample.0, label);
                fitted.extend((count % FITTED == 0).then_some(sample));
            }
            count += 1;
        }
    }
    println!("{count} quiet positions, {} of them held out", held_out.len());
    let error = |evaluator: &dyn Evaluator<Chess>| {
        let centipawns = |state| evaluator.scale().hundredths(evaluator.fitness(state)) as i32;
        let misses = held_out.iter().map(|it| Trainer::expected_result(centipawns(&it.0)) - it.1);
        (misses.map(|miss| miss * miss).sum::<f64>() / held_out.len() as f64).sqrt()
    };

    let mean = fit_weights(&game.criteria(), fitted)?.mean;
    let rows: String =
        mean.weights().map(|(name, weight)| format!("{name} = {weight:.4}\n")).collect();
    let header = "# Fitted to engine-labelled positions by examples/train.rs.\nversion = 1";
    std::fs::write(weights, format!("{header}\n\n[weights]\n{rows}"))?;
    println!("held-out error: standard {:.4}, fitted {:.4}", error(&game.criteria()), error(&mean));

    for epoch in 0..epochs {
        let left = f32::from(epochs - epoch) / f32::from(epochs);
        let training = trainer.epoch(0.002 * left * left);
        println!(
            "epoch {}: error {training:.4}, held out {:.4}",
            epoch + 1,
            error(&trainer.network())
        );
    }
    trainer.network().save(network)
}
