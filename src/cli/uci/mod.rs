//! `plytree uci`
//!
//! This thread only reads, so `stop`, `ponderhit`, `isready` and `quit` are heard at once. Every
//! other line goes, in order, to the engine's thread.

mod engine;
mod go;
mod options;
mod ticket;

use std::io::BufRead;
use std::sync::{Arc, mpsc};

use self::engine::Engine;
use self::ticket::Ticket;
use super::context::Context;
use super::output::{Passed, say};
use crate::Result;
use crate::book::Formats;

const COMMANDS: [&str; 9] =
    ["uci", "isready", "setoption", "ucinewgame", "position", "go", "stop", "ponderhit", "quit"];

pub(super) fn run<G: Formats>(context: &Context<G>) -> Result<Passed> {
    let mut engine = Engine::new(context)?;
    let (sender, jobs) = mpsc::channel::<(Vec<String>, Arc<Ticket>)>();
    let reader = std::thread::spawn(move || {
        let (mut searches, mut line) = (Vec::<Arc<Ticket>>::new(), Vec::new());
        while std::io::stdin().lock().read_until(b'\n', &mut line).is_ok_and(|length| length > 0) {
            let text = String::from_utf8_lossy(&std::mem::take(&mut line)).replace('\u{feff}', "");
            // The protocol says to skip unknown words, and read on.
            let words = text.split_whitespace().skip_while(|word| !COMMANDS.contains(word));
            let words: Vec<String> = words.map(str::to_owned).collect();
            searches.retain(|search| !search.is_done());
            match words.first().map(String::as_str) {
                None => {}
                Some("stop") => searches.iter().for_each(|search| search.stop()),
                Some("quit") => return searches.iter().for_each(|search| search.stop()),
                Some("ponderhit") => searches.iter().for_each(|search| search.hit()),
                Some("isready") if !searches.is_empty() => drop(say("readyok")),
                Some(command) => {
                    let ticket = Arc::new(Ticket::new(&words));
                    if command == "go" {
                        searches.iter().for_each(|search| search.stop_if_endless());
                        searches.push(ticket.clone());
                    }
                    drop(sender.send((words, ticket)));
                }
            }
        }
        // A script's last search may finish, unless it was waiting for a word that cannot now come.
        searches.iter().for_each(|search| search.stop_if_endless());
    });
    for (words, ticket) in jobs {
        engine.obey(&words, &ticket)?;
    }
    Ok(reader.join().is_ok())
}
