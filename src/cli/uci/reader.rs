//! The UCI thread that reads. It answers the commands that cannot wait, and passes on the rest.

use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::ticket::Ticket;
use crate::cli::output::say;
use crate::text::lines::{LONGEST_LINE, spoken_lines};

const COMMANDS: [&str; 11] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
];

/// A line for the engine's thread.
pub(super) struct Job {
    /// As it was written, since spaces matter in an option's value.
    pub(super) line: String,
    /// The line's words, from its command onward.
    pub(super) words: Vec<String>,
    pub(super) ticket: Arc<Ticket>,
}

/// Reads until `quit`, or the end of input.
pub(super) fn read(jobs: &Sender<Job>) {
    let mut searches: Vec<Arc<Ticket>> = Vec::new();
    for line in spoken_lines(std::io::stdin().lock(), LONGEST_LINE) {
        // The protocol says to skip unknown words, and read on.
        let words = line.split_whitespace().skip_while(|word| !COMMANDS.contains(word));
        let words: Vec<String> = words.map(str::to_owned).collect();
        searches.retain(|search| !search.is_done());
        let tell_all = |tell: fn(&Ticket)| searches.iter().for_each(|search| tell(search));
        match words.first().map(String::as_str) {
            None | Some("debug" | "register") => {}
            Some("stop") => tell_all(Ticket::stop),
            Some("quit") => {
                tell_all(Ticket::stop);
                return;
            }
            Some("ponderhit") => tell_all(Ticket::hit),
            Some("isready") if !searches.is_empty() => drop(say("readyok")),
            Some(command) => {
                let ticket = Arc::new(Ticket::new(&words));
                if command == "go" {
                    tell_all(Ticket::stop_if_endless);
                    searches.push(ticket.clone());
                }
                drop(jobs.send(Job { line, words, ticket }));
            }
        }
    }

    // At the end of input, the last search may finish. It is stopped only if it is waiting for a
    // command, which cannot now come.
    for search in searches {
        search.stop_if_endless();
    }
}
