//! An outside program that speaks UCI. Whatever it does wrong costs it the game, not the match.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::time::{Duration, Instant};

use super::Engine;
use super::game::{Reply, Turn};
use crate::error::bail;
use crate::rules::Notation;
use crate::text::quoted;
use crate::{Error, Result};

/// How late an engine may be before it is taken to have hung.
const GRACE: Duration = Duration::from_secs(1);
const LONGEST_LINE: u64 = 1 << 16;
/// A mate, in centipawns.
const MATE: i64 = 100_000;

/// A running engine. Its pipes have threads of their own, so that no call here can block on them.
pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
    /// Whether it has been set to `UCI_Chess960`, and so wants castling written that way.
    variants: bool,
    timeout: Duration,
}

impl Engine {
    pub(super) fn start(&self) -> Result<Process> {
        let mut command = Command::new(&self.command);
        command
            .args(&self.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null());
        let cannot = |error: Error| error.within(format!("cannot start {}", self.command));
        let mut child = command.spawn().map_err(|error| cannot(error.into()))?;
        let ((input, to_send), (heard, output)) = (channel::<String>(), sync_channel(1024));
        if let Some((mut stdin, stdout)) = child.stdin.take().zip(child.stdout.take()) {
            std::thread::spawn(move || {
                to_send.iter().try_for_each(|it| stdin.write_all((it + "\n").as_bytes()))
            });
            std::thread::spawn(move || {
                let (mut stdout, mut line) = (BufReader::new(stdout), Vec::new());
                while stdout
                    .by_ref()
                    .take(LONGEST_LINE)
                    .read_until(b'\n', &mut line)
                    .is_ok_and(|it| it > 0)
                    && heard.send(String::from_utf8_lossy(&line).into_owned()).is_ok()
                {
                    line.clear();
                }
            });
        }
        let is_variant = |(name, value): &(String, String)| {
            name.eq_ignore_ascii_case("UCI_Chess960") && value == "true"
        };
        let variants = self.options.iter().any(is_variant);
        let process = Process { child, input, output, variants, timeout: self.timeout };
        let mut known = Vec::new();
        let note_option = |line: &str| {
            let name = line.strip_prefix("option name ").and_then(|it| it.split(" type ").next());
            known.extend(name.map(str::to_owned));
        };
        process.ask("uci".into(), "uciok", self.timeout, note_option).map_err(cannot)?;
        for (name, value) in &self.options {
            if !known.iter().any(|it| it.eq_ignore_ascii_case(name)) {
                return Err(cannot(crate::text::unknown("option", name, &known)));
            }
            _ = process.input.send(format!("setoption name {name} value {value}"));
        }
        Ok(process)
    }
}

impl Process {
    /// Sends `command`, and gives the first line that starts with `word`. Others go to `hear`.
    fn ask(
        &self,
        command: String,
        word: &str,
        wait: Duration,
        mut hear: impl FnMut(&str),
    ) -> Result<String> {
        let started = Instant::now();
        _ = self.input.send(command);
        loop {
            let left = wait.checked_sub(started.elapsed()).ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| self.output.recv_timeout(left)) {
                Ok(line) if line.split_whitespace().next() == Some(word) => return Ok(line),
                Ok(line) => hear(&line),
                Err(RecvTimeoutError::Timeout) => bail!("it hung: no {word} in {wait:.1?}"),
                Err(RecvTimeoutError::Disconnected) => bail!("it died before its {word}"),
            }
        }
    }

    pub(super) fn new_game(&self) -> Result<()> {
        self.ask("ucinewgame\nisready".into(), "readyok", self.timeout, |_| {}).map(drop)
    }

    pub(super) fn think<G: Notation>(&self, turn: &Turn<G>) -> Result<Reply<G::Move>> {
        let (game, limits) = (turn.game, turn.request.limits());
        let position =
            game.start.write_position().map_or("startpos".into(), |it| format!("fen {it}"));
        let start = if self.variants { game.start.for_variants() } else { game.start.clone() };
        let moves = if game.moves.is_empty() { "" } else { " moves " };
        let mut go =
            format!("position {position}{moves}{}\ngo", start.write_line(&game.moves).join(" "));
        for (clock, side) in turn.clocks.iter().flatten().zip(["w", "b"]) {
            let (left, increment) = (clock.left.as_millis().max(1), clock.increment.as_millis());
            go += &format!(" {side}time {left} {side}inc {increment}");
        }
        go.extend(limits.depth.map(|depth| format!(" depth {depth}")));
        go.extend(limits.nodes.map(|nodes| format!(" nodes {nodes}")));
        go.extend(limits.time.map(|time| format!(" movetime {}", time.as_millis())));
        let allowed = turn.clock().map(|clock| clock.left).into_iter().chain(limits.time).min();

        let mut hundredths = None;
        let wait = allowed.map_or(self.timeout, |time| time + GRACE.max(turn.overtime));
        let line =
            self.ask(go, "bestmove", wait, |line| hundredths = score_in(line).or(hundredths))?;
        let text = line.split_whitespace().nth(1).unwrap_or_default();
        let illegal = |_| Error::new(format!("it played the illegal move {}", quoted(text)));
        Ok(Reply { mv: turn.state.read_move(text).map_err(illegal)?, hundredths })
    }
}

fn score_in(line: &str) -> Option<i64> {
    let mut words = line.split_whitespace().skip_while(|&word| word != "score").skip(1);
    let (unit, value) = (words.next()?, i64::from(words.next()?.parse::<i32>().ok()?));
    Some(if unit == "mate" { MATE * value.signum() } else { value })
}

impl Drop for Process {
    fn drop(&mut self) {
        // Its output closes when it has gone.
        drop(self.ask("quit".into(), "", Duration::from_millis(200), |_| {}));
        drop(self.child.kill());
        drop(self.child.wait());
    }
}
