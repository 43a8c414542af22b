//! Writes engine-labelled chess positions as EPD, for `train.rs`.
//!
//! Stockfish plays itself one ply deep, from seeded random openings. Asking it a question costs more
//! than so short a search, so each answer labels the positions after several of its best moves.
//!
//! `cargo run --release --example label -- STOCKFISH SEED COUNT > DATA.epd`

use std::io::{BufRead, BufReader, BufWriter, Lines, Write};
use std::process::{ChildStdin, ChildStdout, Command, Stdio};

use plytree::book::Record;
use plytree::games::chess::{Chess, Move};
use plytree::rules::Rng;
use plytree::{Error, Game, Notation, Result};

/// So many games go on at once, so that the engine seldom waits for a question.
const GAMES: usize = 64;
/// The moves that are scored in each position.
const LINES: usize = 8;
/// One move in so many is random, so that lopsided positions occur too.
const BLUNDER_ODDS: u64 = 100;
/// Past this many centipawns a game teaches little more, so it ends after about so many plies.
const DECIDED: i32 = 500;
const DECIDED_PLIES: u64 = 16;
/// A game ends after so many plies with no capture and no pawn's move.
const LONGEST_SHUFFLE: u32 = 30;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [engine, seed, count] = &arguments[..] else {
        return Err(Error::new("usage: label STOCKFISH SEED COUNT"));
    };
    let mut engine = Engine::start(engine)?;
    let mut rng = Rng::new(seed.parse().map_err(Error::new)?);
    let mut left: usize = count.parse().map_err(Error::new)?;

    let mut out = BufWriter::new(std::io::stdout().lock());
    let mut games: Vec<Chess> = (0..GAMES).map(|_| opening(&mut rng)).collect();
    while left > 0 {
        engine.ask(&games)?;
        for state in &mut games {
            let lines = engine.answer(state)?;
            for label in lines.iter().filter_map(|line| line.label(state)).take(left) {
                writeln!(out, "{label}")?;
                left -= 1;
            }
            *state = next(state, &lines, &mut rng).unwrap_or_else(|| opening(&mut rng));
        }
    }
    Ok(out.flush()?)
}

fn opening(rng: &mut Rng) -> Chess {
    loop {
        let plies = 3 + rng.below(6) as usize;
        let state = Record::random(&Chess::default(), plies, rng).end();
        if state.outcome().is_none() {
            return state;
        }
    }
}

/// The game's next position, unless it is as good as over.
fn next(state: &Chess, lines: &[Line], rng: &mut Rng) -> Option<Chess> {
    let best = lines.first()?;
    if best.score.abs() > DECIDED && rng.below(DECIDED_PLIES) == 0 {
        return None;
    }
    let mv = if rng.below(BLUNDER_ODDS) == 0 { rng.legal_move(state)? } else { best.mv };
    let next = state.after(mv);
    let goes_on = next.outcome().is_none() && next.reversible_plies() <= LONGEST_SHUFFLE;
    goes_on.then_some(next)
}

fn fen(state: &Chess) -> String {
    state.write_position().unwrap_or_default()
}

/// A move, as the engine sees it.
struct Line {
    mv: Move,
    /// In centipawns, for the mover.
    score: i32,
    /// Whether the score rests on a capture or a check that follows.
    has_reply: bool,
}

impl Line {
    /// From a line of `info`, unless it is a mate.
    fn read(state: &Chess, info: &str) -> Option<Self> {
        let (_, score) = info.split_once(" score cp ")?;
        let (_, moves) = info.split_once(" pv ")?;
        let mut moves = moves.split_whitespace();
        Some(Self {
            mv: state.read_move(moves.next()?).ok()?,
            score: score.split_whitespace().next()?.parse().ok()?,
            has_reply: moves.next().is_some(),
        })
    }

    /// The position after the move, if it is quiet. The rest are the search's job.
    fn label(&self, state: &Chess) -> Option<String> {
        let child = state.after(self.mv);
        if self.has_reply || child.in_check() {
            return None;
        }
        let fen = fen(&child);
        let without_counters = fen.rsplitn(3, ' ').last()?;
        Some(format!("{without_counters} ce {};", -self.score))
    }
}

struct Engine {
    input: BufWriter<ChildStdin>,
    output: Lines<BufReader<ChildStdout>>,
}

impl Engine {
    /// It quits when its input closes.
    fn start(path: &str) -> Result<Self> {
        let child = Command::new(path).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn();
        let child = child.map_err(|error| Error::from(error).within(path))?;
        let (Some(input), Some(output)) = (child.stdin, child.stdout) else {
            return Err(Error::new("the engine has no pipes"));
        };
        let mut input = BufWriter::new(input);
        writeln!(input, "setoption name MultiPV value {LINES}\nsetoption name Hash value 1")?;
        Ok(Self { input, output: BufReader::new(output).lines() })
    }

    /// Stockfish finishes one `go` before it starts the next, so it can be asked many at once.
    fn ask(&mut self, positions: &[Chess]) -> Result<()> {
        for state in positions {
            writeln!(self.input, "position fen {}\ngo depth 1", fen(state))?;
        }
        Ok(self.input.flush()?)
    }

    /// The next answer, which is for `state`, best line first. It has none if that is a mate.
    fn answer(&mut self, state: &Chess) -> Result<Vec<Line>> {
        let mut lines = Vec::new();
        let mut is_mate = false;
        for text in &mut self.output {
            let text = text?;
            if text.starts_with("bestmove") {
                return Ok(if is_mate { Vec::new() } else { lines });
            }
            is_mate |= text.contains(" multipv 1 score mate ");
            lines.extend(Line::read(state, &text));
        }
        Err(Error::new("the engine ended early"))
    }
}
