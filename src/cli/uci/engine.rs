//! The UCI thread that owns the player. A bad line gets an `info string`, and never ends the
//! thread.

use std::path::Path;

use super::go::Go;
use super::options::{Options, PlayerOptions};
use super::reader::Job;
use super::ticket::Ticket;
use crate::book::Record;
use crate::book::{Book, Formats};
use crate::cli::book;
use crate::cli::context::{Context, seed_from_the_time};
use crate::cli::output::say;
use crate::error::bail;
use crate::fitness::{Scale, Score};
use crate::games::{AnyGame, AnyMove};
use crate::player::{Decision, Player};
use crate::rules::{Game, Notation};
use crate::search::{Depth, Report, Request};
use crate::text::{printable, quoted, split_settings};
use crate::{Error, ErrorKind, Result};

pub(super) struct Engine<'a> {
    context: &'a Context<'a>,
    options: Options,
    thinker: Thinker,
    /// The game as the GUI last gave it. Moves are written from this record, in the GUI's dialect.
    game: Record<AnyGame>,
    /// Whether the last position was refused, so that there is nothing to search.
    has_no_position: bool,
}

fn inform(error: &Error) -> Result<()> {
    say(format!("info string {}", printable(&error.to_string())))
}

/// The player that the options describe.
struct Thinker {
    player: Player<AnyGame>,
    /// Whether the strategy is exact, and so sees a mate at its own depth.
    is_exact: bool,
}

impl Thinker {
    fn new(context: &Context, options: &PlayerOptions) -> Result<Self> {
        // UCI's values are not case sensitive.
        let in_lower_case =
            |error| context.contender(&lower_case(&options.strategy)).or(Err(error));
        let contender = context.contender(&options.strategy).or_else(in_lower_case)?;
        let tree = contender.tree().with_allowance(options.allowance);
        let is_exact = contender.strategy().promise().is_some();
        let mut player = Player::new(&contender.recast(&options.strategy, tree));
        player.prepare(&Request::new().table(0))?;

        // The book is read even if it is not yet to be used, so that a fault is reported at once.
        let from_file = read_book(context, &options.book_file)?;
        if options.own_book {
            let book = from_file.map_or_else(|| context.some_book(), Ok)?;
            player = player.with_book(book, context.probe());
        }
        Ok(Self { player, is_exact })
    }

    /// The depth at which the strategy is sure to see a mate in `plies`.
    fn depth_to_see(&self, plies: u32) -> Depth {
        // `strong` has looked at full width only a quarter as deep as it reports.
        Depth::saturating(if self.is_exact { plies } else { 4 * plies })
    }
}

/// A strategy's spec in lower case, except for the names of files.
fn lower_case(spec: &str) -> String {
    let (name, settings) = spec.split_once(':').unwrap_or((spec, ""));
    let lower = |setting: &str| match setting.split_once('=') {
        Some((key, path)) if Path::new(path).is_file() => format!("{}={path}", key.to_lowercase()),
        _ => setting.to_lowercase(),
    };
    let settings: Vec<String> = split_settings(settings).into_iter().map(lower).collect();
    format!("{}:{}", name.to_lowercase(), settings.join(","))
}

/// What follows the word `value`, with the spaces within it.
fn value_in(line: &str) -> &str {
    let pieces = line.split_inclusive(char::is_whitespace);
    let before: usize = pieces.take_while(|word| word.trim_end() != "value").map(str::len).sum();
    line[before..].strip_prefix("value").unwrap_or_default().trim()
}

fn read_book(context: &Context, name: &str) -> Result<Option<Book<AnyGame>>> {
    if name.is_empty() {
        return Ok(None);
    }
    let mut book = Book::new();
    for warning in context.game.read_book(Path::new(name), &mut book)? {
        inform(&warning)?;
    }
    Ok(Some(book))
}

/// The words before `keyword`, and those after it.
fn around<'a>(words: &'a [String], keyword: &str) -> (&'a [String], &'a [String]) {
    match words.iter().position(|word| word == keyword) {
        Some(at) => (&words[..at], &words[at + 1..]),
        None => (words, &[]),
    }
}

impl<'a> Engine<'a> {
    pub(super) fn new(context: &'a Context<'a>) -> Result<Self> {
        let options = Options::new(context.common, context.strategy("strong")?);
        let thinker = Thinker::new(context, &options.player)?;
        Ok(Self {
            context,
            options,
            thinker,
            game: Record::of(&context.tree),
            has_no_position: false,
        })
    }

    /// Only a closed pipe is an error.
    pub(super) fn obey(&mut self, Job { line, words, ticket }: &Job) -> Result<()> {
        let done = match words[0].as_str() {
            "uci" => self.introduce(),
            "isready" => self.get_ready(),
            "setoption" => self.set_option(&words[1..], value_in(line)),
            "ucinewgame" => {
                self.thinker.player.reset();
                self.prepare()
            }
            "position" => self.position(&words[1..]),
            _ => self.go(&Go(words), ticket),
        };
        done.or_else(|error| match error.kind() {
            ErrorKind::Io(std::io::ErrorKind::BrokenPipe) => Err(error),
            _ => inform(&error),
        })
    }

    fn introduce(&self) -> Result<()> {
        let options = self
            .options
            .declarations()
            .map(|(name, kind)| format!("option name {name} type {kind}\n"));
        let version = env!("CARGO_PKG_VERSION");
        say(format!(
            "id name plytree {version}\nid author the plytree contributors\n{}uciok",
            options.concat()
        ))
    }

    fn request(&self) -> Request<AnyGame> {
        let Options { table, threads, lines, .. } = self.options;
        let request = Request::new().seed(self.context.common.seed.unwrap_or(0));
        request.table(table).threads(threads).lines(lines).past_draws()
    }

    fn prepare(&mut self) -> Result<()> {
        self.thinker.player.prepare(&self.request())
    }

    fn get_ready(&mut self) -> Result<()> {
        if let Err(error) = self.prepare() {
            inform(&error)?;
        }
        say("readyok")
    }

    fn set_option(&mut self, words: &[String], value: &str) -> Result<()> {
        let (before_value, _) = around(words, "value");
        let (_, name @ [_, ..]) = around(before_value, "name") else {
            bail!("write setoption name NAME value VALUE");
        };
        let mut options = self.options.clone();
        options.set(&name.join(" "), value)?;

        if options.player != self.options.player {
            self.thinker = Thinker::new(self.context, &options.player)?;
        }
        if options.table != self.options.table {
            self.thinker.player.prepare(&Request::new().table(options.table))?;
        }
        self.options = options;
        Ok(())
    }

    /// Sets the position. A bad FEN or move leaves no position, since a move found for the previous
    /// position might be illegal.
    fn position(&mut self, words: &[String]) -> Result<()> {
        let (start, moves) = around(words, "moves");
        let game = &self.context.game;
        let game = if self.options.chess960 { game.for_variants() } else { game.clone() };

        self.has_no_position = true;
        let unknown = start.iter().take_while(|&word| word != "fen" && word != "startpos").count();
        self.game = match start[unknown..].split_first() {
            Some((kind, text)) if kind == "fen" => Record::at(&game, &text.join(" "))?,
            Some((_, rest)) => {
                if let Some(word) = rest.iter().find(|word| game.read_move(word).is_ok()) {
                    bail!("{} is a move: write moves before it", quoted(word));
                }
                Record::new(game, Vec::new())
            }
            None => bail!("write position startpos, or position fen FEN"),
        };
        let mut state = self.game.end();
        for text in moves {
            let mv = state.read_move(text)?;
            state.play(mv);
            self.game.moves.push(mv);
        }
        self.has_no_position = false;
        Ok(())
    }

    fn go(&mut self, go: &Go, ticket: &Ticket) -> Result<()> {
        if self.has_no_position {
            ticket.finish();
            return say("bestmove 0000");
        }
        let decision = match self.think(go, ticket) {
            Ok(decision) => Some(decision),
            Err(error) => {
                drop(inform(&error));
                None
            }
        };
        ticket.finish();

        let state = self.game.end();
        let any_move = state.legal_moves().first().copied();
        let best = decision.as_ref().and_then(Decision::best).or(any_move);
        let reply = decision.as_ref().and_then(Decision::expected_reply);
        let line: Vec<_> = best.into_iter().chain(reply).collect();
        if line.is_empty() {
            return say("bestmove 0000");
        }
        say(format!("bestmove {}", state.write_line(&line).join(" ponder ")))
    }

    fn think(&mut self, go: &Go, ticket: &Ticket) -> Result<Decision<AnyMove>> {
        let state = self.game.end();
        ticket.allow(go.allowance(state.turn(), self.options.overhead, state.legal_moves().len()));
        self.thinker.player.set_game(&self.game)?;

        let mate = go.number("mate").map(|moves| (2 * moves.clamp(1, 100) - 1) as u32);
        let mut limits = go.limits();
        limits.depth = limits.depth.or(mate.map(|plies| self.thinker.depth_to_see(plies)));
        limits.simulations =
            self.context.common.simulations.filter(|_| self.thinker.player.simulates());
        let only = go.search_moves().filter_map(|text| state.read_move(text).ok());
        let scale = self.thinker.player.tree().evaluator().scale();
        let shown = state.clone();
        let control = ticket.control.clone();
        let on_progress = move |report: &Report<AnyMove>| {
            let told = say(info(&shown, scale, report));
            if told.is_err() || has_mate(report.score, mate) {
                control.cancel();
            }
        };
        let request = self
            .request()
            .within(limits)
            .only(only)
            .control(ticket.control.clone())
            .progress(on_progress);

        // With no seed, each game is to have an opening of its own.
        if self.context.common.seed.is_none() {
            self.thinker.player.reseed_book(seed_from_the_time());
        }
        let decision = if go.is_analysis() {
            self.thinker.player.search(&request, None)?
        } else {
            self.thinker.player.choose(&request, None)?
        };
        say(match &decision {
            Decision::Book(hit) => format!("info string {}", book::source(hit)),
            Decision::Search(report) => info(&state, scale, report),
        })?;
        Ok(decision)
    }
}

/// Whether `score` is a win within the plies that were asked for, if any were.
fn has_mate(score: Score, asked: Option<u32>) -> bool {
    let (Some(plies), Some(most)) = (score.win_in(), asked) else { return false };
    (1..=most as i32).contains(&plies)
}

/// An `info` line for each of a report's lines. If the game is over, one line with only the score.
fn info(state: &AnyGame, scale: Scale, report: &Report<AnyMove>) -> String {
    if report.lines.is_empty() {
        return format!("info depth 0 score {}", show_score(report.score, scale));
    }
    let Report { depth, nodes, elapsed, .. } = *report;
    let nps = (nodes as f64 / elapsed.as_secs_f64().max(1e-6)) as u64;
    let effort = format!("nodes {nodes} nps {nps} time {}", elapsed.as_millis());

    let mut text = String::new();
    for (line, rank) in report.lines.iter().zip(1..) {
        let score = show_score(line.score, scale);
        let pv = state.write_line(&line.moves).join(" ");
        text += &format!("info depth {depth} multipv {rank} score {score} {effort} pv {pv}\n");
    }
    text
}

fn show_score(score: Score, scale: Scale) -> String {
    match score.win_in() {
        Some(plies) => format!("mate {}", (plies + plies.signum()) / 2),
        None => format!("cp {}", scale.hundredths(score)),
    }
}
