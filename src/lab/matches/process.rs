//! An outside program that speaks UCI. Whatever it does wrong costs it the game, not the match.

use std::io::{BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, SyncSender, channel, sync_channel};
use std::time::{Duration, Instant};

use super::engine::Engine;
use super::protocol::{command_in, go, nodes_in, option_in, position, score_in};
use super::turn::{Reply, Turn};
use crate::error::bail;
use crate::rules::Notation;
use crate::text::lines::spoken_lines;
use crate::text::{quoted, unknown};
use crate::{Error, Result};

/// How late an engine may be before it is taken to have hung.
const GRACE: Duration = Duration::from_secs(1);
const LONGEST_LINE: usize = 1 << 16;
const CHESS960: &str = "UCI_Chess960";

/// A running engine. Its pipes have threads of their own, so that no call here can block on them.
pub(super) struct Process {
    child: Child,
    input: Sender<String>,
    output: Receiver<String>,
    /// Its `id name` line, which mostly tells its version.
    pub(super) name: String,
    /// The names of the options that it has declared.
    options: Vec<String>,
    /// Whether the user has set `UCI_Chess960`, for every game.
    always_variants: bool,
    /// Whether `UCI_Chess960` is set now, so that castling must be written as in Chess960.
    variants: bool,
    timeout: Duration,
}

impl Engine {
    pub(super) fn start(&self) -> Result<Process> {
        self.spawn_and_greet()
            .map_err(|error| error.within(format!("cannot start {}", self.command)))
    }

    fn spawn_and_greet(&self) -> Result<Process> {
        let mut process = self.spawn()?;
        let mut options = Vec::new();
        let mut name = String::new();
        process.ask("uci", "uciok", self.timeout, |line| {
            options.extend(option_in(line));
            name.extend(line.strip_prefix("id name "));
        })?;
        process.name = name;
        process.options = options;

        for (name, value) in &self.options {
            process.set_option(name, value)?;
        }
        process.always_variants = process.variants;
        Ok(process)
    }

    fn spawn(&self) -> Result<Process> {
        let mut command = Command::new(&self.command);
        command.args(&self.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let (input, to_send) = channel();
        let (heard, output) = sync_channel(1024);
        let mut process = Process {
            child: command.spawn()?,
            input,
            output,
            name: String::new(),
            options: Vec::new(),
            always_variants: false,
            variants: false,
            timeout: self.timeout,
        };

        let stdin = process.child.stdin.take();
        let stdout = process.child.stdout.take();
        if let (Some(stdin), Some(stdout)) = (stdin, stdout) {
            std::thread::Builder::new().spawn(move || speak(stdin, &to_send))?;
            std::thread::Builder::new().spawn(move || listen(stdout, &heard))?;
        }
        Ok(process)
    }
}

fn speak(mut stdin: ChildStdin, lines: &Receiver<String>) -> std::io::Result<()> {
    for line in lines {
        stdin.write_all((line + "\n").as_bytes())?;
    }
    Ok(())
}

fn listen(stdout: ChildStdout, heard: &SyncSender<String>) -> Option<()> {
    for line in spoken_lines(BufReader::new(stdout), LONGEST_LINE) {
        heard.send(command_in(&line)).ok()?;
    }
    None
}

impl Process {
    fn send(&self, line: &str) {
        // An engine that has died is found out when it gives no answer.
        drop(self.input.send(line.to_owned()));
    }

    /// Sends `command`, and gives the first line that starts with `word`. Others go to `hear`.
    fn ask(
        &self,
        command: &str,
        word: &str,
        wait: Duration,
        mut hear: impl FnMut(&str),
    ) -> Result<String> {
        let started = Instant::now();
        self.send(command);
        loop {
            let left = wait.checked_sub(started.elapsed()).ok_or(RecvTimeoutError::Timeout);
            match left.and_then(|left| self.output.recv_timeout(left)) {
                Ok(line) if line.split_whitespace().next() == Some(word) => return Ok(line),
                Ok(line) if line == "registration error" => self.send("register later"),
                Ok(line) => hear(&line),
                Err(RecvTimeoutError::Timeout) => bail!("it hung: no {word} in {wait:.1?}"),
                Err(RecvTimeoutError::Disconnected) => bail!("it died before its {word}"),
            }
        }
    }

    fn has_option(&self, name: &str) -> bool {
        self.options.iter().any(|known| known.eq_ignore_ascii_case(name))
    }

    /// Sets an option. With an empty value, it presses a UCI button.
    fn set_option(&mut self, name: &str, value: &str) -> Result<()> {
        if !self.has_option(name) {
            return Err(unknown("option", name, &self.options));
        }
        if name.eq_ignore_ascii_case(CHESS960) {
            self.variants = value.eq_ignore_ascii_case("true");
        }
        match value {
            "" => self.send(&format!("setoption name {name}")),
            _ => self.send(&format!("setoption name {name} value {value}")),
        }
        Ok(())
    }

    pub(super) fn plays_variants(&self) -> bool {
        self.has_option(CHESS960)
    }

    pub(super) fn new_game(&mut self, is_variant: bool) -> Result<()> {
        let variants = is_variant || self.always_variants;
        if variants != self.variants {
            self.set_option(CHESS960, &variants.to_string())?;
        }
        self.send("ucinewgame");
        self.ask("isready", "readyok", self.timeout, |_| {}).map(drop)
    }

    pub(super) fn think<G: Notation>(&self, turn: &Turn<G>) -> Result<Reply<G::Move>> {
        let on_the_clock = turn.clock().map(|clock| clock.left);
        let allowed = on_the_clock.into_iter().chain(turn.request.limits().time).min();
        let wait = allowed.map_or(self.timeout, |time| time + GRACE.max(turn.overtime));

        let mut hundredths = None;
        let mut nodes = None;
        let take_note = |line: &str| {
            hundredths = score_in(line).or(hundredths);
            nodes = nodes_in(line).or(nodes);
        };
        self.send(&position(turn, self.variants));
        let line = self.ask(&go(turn), "bestmove", wait, take_note)?;

        let text = line.split_whitespace().nth(1).unwrap_or_default();
        let illegal = |_| Error::new(format!("it played the illegal move {}", quoted(text)));
        let mv = turn.state.read_move(text).map_err(illegal)?;
        Ok(Reply { mv, hundredths, nodes, is_full: false })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // The engine's output closes when it exits, which ends the wait.
        drop(self.ask("quit", "", Duration::from_millis(200), |_| {}));
        drop(self.child.kill());
        drop(self.child.wait());
    }
}
