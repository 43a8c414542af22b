//! From the program's arguments to a game and a command.

use std::ffi::OsString;
use std::process::ExitCode;

use super::args::{Args, Command};
use super::context::Context;
use super::output::{self, Passed, say};
use super::{
    bench, book, compare, config, eval, explore, list, matches, merge, perft, play, search,
    selfplay, solve, tablebase, tournament, tree, tune, uci,
};
use crate::book::Formats;
use crate::games::{AnyGame, Catalogue, name_of};
use crate::search::Registry;
use crate::{ErrorKind, Result};

/// Every command of `plytree`, for a set of games.
///
/// ```no_run
/// use plytree::{cli::App, games::Kalah, search::Registry};
///
/// fn main() -> std::process::ExitCode {
///     App::new().game("small-kalah", Registry::new(), |_| Kalah::new(4, 3)).run()
/// }
/// ```
#[derive(Default)]
pub struct App {
    pub(super) games: Catalogue,
}

impl App {
    /// A command line with no games yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game, with the strategies that can be named for it, and makes it the default.
    ///
    /// `usage` is its name and any hint of its settings, as in `nim[:STICKS]`. `start` makes the
    /// starting position from whatever follows the colon in `--game`, which may be nothing. A game
    /// whose `usage` is a bare name refuses any settings.
    #[must_use]
    pub fn game<G: Formats>(
        self,
        usage: &str,
        strategies: Registry<G>,
        start: impl Fn(&str) -> Result<G> + 'static,
    ) -> Self {
        Self { games: self.games.game(usage, strategies, start) }
    }

    /// Like [`game`](Self::game), with strategies for [`AnyGame`]. The shipped strategies are then
    /// not compiled again for this game, so the program builds sooner and searches a little more
    /// slowly.
    #[must_use]
    pub fn any_game<G: Formats>(
        self,
        usage: &str,
        strategies: Registry<AnyGame>,
        start: impl Fn(&str) -> Result<G> + 'static,
    ) -> Self {
        Self { games: self.games.any_game(usage, strategies, start) }
    }

    /// Reads the program's arguments and does what they say. The status is 0 when done, 1 after bad
    /// input or a failed check, and 2 after bad usage.
    pub fn run(&self) -> ExitCode {
        self.run_with(std::env::args_os().collect())
    }

    /// Like [`run`](Self::run), for these `words`, of which the first is the program's name. Bad
    /// usage, or a request for help, ends the process.
    pub fn run_with(&self, words: Vec<OsString>) -> ExitCode {
        let result = config::arguments(words).and_then(|args| self.execute(&args));
        match result {
            Ok(true) => ExitCode::SUCCESS,
            Ok(false) => ExitCode::FAILURE,
            Err(error) if error.kind() == ErrorKind::Io(std::io::ErrorKind::BrokenPipe) => {
                ExitCode::SUCCESS
            }
            Err(error) => {
                output::complain(&error);
                if config::wants_json() {
                    let json =
                        serde_json::json!({ "error": error.to_string(), "line": error.line() });
                    drop(say(json));
                }
                ExitCode::FAILURE
            }
        }
    }

    /// Each game's name, with any hint of its settings. The first is the default.
    pub fn usages(&self) -> Vec<&str> {
        self.games.usages()
    }

    /// The start of the game that `--game` would read `spec` as, and its strategies.
    ///
    /// # Errors
    /// If there is no such game, or its settings are wrong.
    pub fn start(&self, spec: &str) -> Result<(AnyGame, Registry<AnyGame>)> {
        self.games.start(spec)
    }

    fn execute(&self, args: &Args) -> Result<Passed> {
        if let Command::Merge(files) = &args.command {
            return merge::run(files, &args.common);
        }

        let chosen = self.chosen_game(args)?;
        let default = self.usages().first().copied().map(name_of);
        let spec = chosen.as_deref().or(default).unwrap_or_default();
        let (game, strategies) = self.start(spec)?;
        let context = Context::new(spec, game, strategies, &args.common, args.command.oracle())?;
        dispatch(self, &args.command, &context)
    }

    /// The spec of the game: from `--game`, or else from a tablebase's file, provided that `--game`
    /// would accept the name stored there.
    fn chosen_game(&self, args: &Args) -> Result<Option<String>> {
        if args.common.game.is_some() {
            return Ok(args.common.game.clone());
        }
        let Some(path) = args.command.oracle().or(args.common.tablebase()) else { return Ok(None) };
        let can_make = |spec: &String| {
            let takes_settings = |usage: &str| usage != name_of(usage);
            let mut usages = self.usages().into_iter();
            usages.any(|it| it == spec || (takes_settings(it) && name_of(it) == name_of(spec)))
        };
        Ok(tablebase::game_of(path)?.filter(can_make))
    }
}

fn dispatch(app: &App, command: &Command, context: &Context) -> Result<Passed> {
    let has_no_strategy = matches!(
        command,
        Command::Perft(_) | Command::Solve | Command::Tablebase(_) | Command::Bench
    );
    if has_no_strategy && !context.common.strategy.is_empty() {
        output::remark("warning: this command ignores --strategy");
    }
    if matches!(command, Command::Perft(_)) && context.common.threads > 1 {
        output::remark("warning: --threads does nothing for this command, as it uses one thread");
    }
    match command {
        Command::Search(args) => search::run(context, args),
        Command::Perft(args) => perft::run(context, args),
        Command::Eval => eval::run(context),
        Command::Solve => solve::run(context),
        Command::Tablebase(args) => tablebase::run(context, args),
        Command::Book(args) => book::run(context, args),
        Command::Compare(args) => compare::run(context, args),
        Command::Match(args) => matches::run(context, args),
        Command::Tournament(args) => tournament::run(context, args),
        Command::Merge(args) => merge::run(args, context.common),
        Command::Tune(args) => tune::run(context, args),
        Command::Selfplay(args) => selfplay::run(context, args),
        Command::Tree(args) => tree::run(context, args),
        Command::Explore(args) => explore::run(context, args, &app.games),
        Command::Play(args) => play::run(context, args),
        Command::Uci => uci::run(context),
        Command::List => list::run(context, &app.usages()),
        Command::Bench => bench::run(context),
    }
}
