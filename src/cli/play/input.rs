//! What the person types: edited on a terminal, plain from a pipe. And Ctrl-C.

use std::io::{BufRead, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::SeqCst;

use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{CompletionType, Config, Editor};

use crate::cli::output::say;
use crate::search::Control;
use crate::{Error, Result};

/// The words that Tab can complete.
struct Words(Vec<String>);

impl rustyline::completion::Completer for Words {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &rustyline::Context,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..at].to_lowercase();
        let matching = self.0.iter().filter(|word| word.to_lowercase().starts_with(&typed));
        Ok((0, matching.cloned().collect()))
    }
}

impl rustyline::hint::Hinter for Words {
    type Hint = String;
}
impl rustyline::highlight::Highlighter for Words {}
impl rustyline::validate::Validator for Words {}
impl rustyline::Helper for Words {}

pub(super) struct Input {
    editor: Option<Editor<Words, DefaultHistory>>,
    interrupted: Arc<AtomicBool>,
    /// While this is true, Ctrl-C ends the program as usual.
    idle: Arc<AtomicBool>,
}

impl Input {
    pub(super) fn new() -> Result<Self> {
        let interrupted = Arc::new(AtomicBool::new(false));
        let idle = Arc::new(AtomicBool::new(true));
        signal_hook::flag::register_conditional_default(signal_hook::consts::SIGINT, idle.clone())?;
        signal_hook::flag::register(signal_hook::consts::SIGINT, interrupted.clone())?;

        let config =
            Config::builder().auto_add_history(true).completion_type(CompletionType::List).build();
        let on_terminal = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
        let editor = if on_terminal { Editor::with_config(config).ok() } else { None };
        Ok(Self { editor, interrupted, idle })
    }

    /// The next line, or `None` at the end of input.
    pub(super) fn read(&mut self, prompt: &str, words: Vec<String>) -> Result<Option<String>> {
        let Some(editor) = &mut self.editor else {
            let mut line = Vec::new();
            let length = std::io::stdin().lock().read_until(b'\n', &mut line)?;
            return Ok((length > 0).then(|| String::from_utf8_lossy(&line).replace('\u{feff}', "")));
        };
        editor.set_helper(Some(Words(words)));
        match editor.readline(prompt) {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Interrupted) => {
                say("Type quit, or Ctrl-D, to leave.")?;
                Ok(Some(String::new()))
            }
            Err(error) => Err(Error::new(error)),
        }
    }

    /// Runs `think` with a control that Ctrl-C cancels, and says whether Ctrl-C was pressed.
    pub(super) fn interruptible<T>(&self, think: impl FnOnce(Control) -> T) -> (T, bool) {
        self.interrupted.store(false, SeqCst);
        self.idle.store(false, SeqCst);
        let thought = think(self.interrupted.clone().into());
        self.idle.store(true, SeqCst);
        let interrupted = self.interrupted.load(SeqCst);
        if interrupted && self.editor.is_some() {
            // The terminal has echoed ^C, with no new line.
            drop(say(""));
        }
        (thought, interrupted)
    }
}
