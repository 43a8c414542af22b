//! The side of UCI that reads. It answers what cannot wait, and passes on the rest.

use std::io::BufRead;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::ticket::Ticket;
use crate::cli::output::say;

const COMMANDS: [&str; 9] =
    ["uci", "isready", "setoption", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"];

/// A line for the engine's thread.
pub(super) struct Job {
    pub(super) words: Vec<String>,
    pub(super) ticket: Arc<Ticket>,
}

/// Reads until `quit`, or the end of input.
pub(super) fn read(jobs: &Sender<Job>) {
    let mut searches: Vec<Arc<Ticket>> = Vec::new();
    while let Some(words) = next_line() {
        searches.retain(|search| !search.is_done());
        let tell_all = |tell: fn(&Ticket)| searches.iter().for_each(|search| tell(search));
        match words.first().map(String::as_str) {
            None => {}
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
                drop(jobs.send(Job { words, ticket }));
            }
        }
    }

    // A script's last search may finish, unless it was waiting for a word that cannot now come.
    for search in searches {
        search.stop_if_endless();
    }
}

/// A line's words, from its command on. The protocol says to skip unknown words, and read on.
fn next_line() -> Option<Vec<String>> {
    let mut line = Vec::new();
    let length = std::io::stdin().lock().read_until(b'\n', &mut line).ok()?;
    if length == 0 {
        return None;
    }
    let text = String::from_utf8_lossy(&line).replace('\u{feff}', "");
    let words = text.split_whitespace().skip_while(|word| !COMMANDS.contains(word));
    Some(words.map(str::to_owned).collect())
}
