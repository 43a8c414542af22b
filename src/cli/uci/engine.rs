//! The side of UCI that owns the player. A bad line gets an `info string`, and never ends it.

use std::path::Path;

use super::go::Go;
use super::options::{Options, PlayerOptions};
use super::ticket::Ticket;
use crate::book::{Book, Formats, Record};
use crate::cli::book;
use crate::cli::context::{Context, seed_from_the_time};
use crate::cli::output::say;
use crate::error::bail;
use crate::fitness::Scale;
use crate::player::{Decision, Player};
use crate::rules::Notation;
use crate::search::{Depth, Limits, Report, Request};
use crate::{Error, ErrorKind, Result};

pub(super) struct Engine<'a, G: Formats> {
    context: &'a Context<'a, G>,
    options: Options,
    player: Player<G>,
    /// Whether the strategy is exact, and so sees a mate at its own depth.
    is_exact: bool,
    /// The game as the GUI last gave it. Moves are written from this, in its own dialect.
    game: Record<G>,
    /// Whether the last position was refused, so that there is nothing to search.
    has_no_position: bool,
}

fn inform(error: &Error) -> Result<()> {
    say(format!("info string {}", error.to_string().replace(char::is_control, " ")))
}

fn new_player<G: Formats>(
    context: &Context<G>,
    options: &PlayerOptions,
) -> Result<(Player<G>, bool)> {
    let contender = context.contender(&options.strategy)?;
    let tree = contender.tree().with_budget(options.memory).with_retention(options.retention);
    let is_exact = contender.strategy().promise().is_some();
    let mut player = Player::new(&contender.recast(&options.strategy, tree));
    player.prepare(&Request::new().table(0))?;
    let mut book = Book::new();
    if !options.book_file.is_empty() {
        context
            .game
            .read_book(Path::new(&options.book_file), &mut book)?
            .iter()
            .try_for_each(inform)?;
    } else if options.own_book {
        book = context.book(true)?.unwrap_or_default();
    }
    Ok((if options.own_book { player.with_book(book, context.probe()) } else { player }, is_exact))
}

impl<'a, G: Formats> Engine<'a, G> {
    pub(super) fn new(context: &'a Context<'a, G>) -> Result<Self> {
        let options = Options::new(context.common, context.strategy("strong")?);
        let (player, is_exact) = new_player(context, &options.player)?;
        Ok(Self {
            context,
            options,
            player,
            is_exact,
            game: Record::of(&context.tree),
            has_no_position: false,
        })
    }

    /// Only a closed pipe is an error.
    pub(super) fn obey(&mut self, words: &[String], ticket: &Ticket) -> Result<()> {
        let done = match words[0].as_str() {
            "uci" => self.introduce(),
            "isready" => {
                self.prepare().or_else(|error| inform(&error)).and_then(|()| say("readyok"))
            }
            "setoption" => self.set_option(&words[1..]),
            "ucinewgame" => {
                self.player.reset();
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

    fn request(&self) -> Request<G> {
        let Options { table, threads, lines, .. } = self.options;
        let request = Request::new().seed(self.context.common.seed.unwrap_or(0));
        request.table(table).threads(threads).lines(lines).past_draws()
    }

    fn prepare(&mut self) -> Result<()> {
        self.player.prepare(&self.request())
    }

    fn set_option(&mut self, words: &[String]) -> Result<()> {
        let (name, value) =
            words.split_at(words.iter().position(|it| it == "value").unwrap_or(words.len()));
        let [_, name @ ..] = name else { bail!("write setoption name NAME value VALUE") };
        let mut options = self.options.clone();
        options.set(&name.join(" "), &value.get(1..).unwrap_or_default().join(" "))?;
        if options.player != self.options.player {
            (self.player, self.is_exact) = new_player(self.context, &options.player)?;
        }
        if options.table != self.options.table {
            self.player.prepare(&Request::new().table(options.table))?;
        }
        self.options = options;
        Ok(())
    }

    /// After a bad FEN or move there is no position, since a move for another might be illegal.
    fn position(&mut self, words: &[String]) -> Result<()> {
        let (start, moves) =
            words.split_at(words.iter().position(|it| it == "moves").unwrap_or(words.len()));
        let game = &self.context.game;
        let game = if self.options.chess960 { game.for_variants() } else { game.clone() };
        self.has_no_position = true;
        self.game = match start.split_first() {
            Some((kind, text)) if kind == "fen" => Record::at(&game, &text.join(" "))?,
            Some((kind, _)) if kind == "startpos" => Record::new(game, Vec::new()),
            _ => bail!("write position startpos, or position fen FEN"),
        };
        let mut state = self.game.end();
        for text in moves.iter().skip(1) {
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
        let decision = self.think(go, ticket).inspect_err(|error| drop(inform(error))).ok();
        ticket.finish();
        let state = self.game.end();
        let best =
            decision.as_ref().and_then(Decision::best).or(state.legal_moves().first().copied());
        let line: Vec<_> =
            best.into_iter().chain(decision.and_then(|it| it.expected_reply())).collect();
        say(format!(
            "bestmove {}",
            if line.is_empty() { "0000".into() } else { state.write_line(&line).join(" ponder ") }
        ))
    }

    fn think(&mut self, go: &Go, ticket: &Ticket) -> Result<Decision<G::Move>> {
        let state = self.game.end();
        ticket.allow(go.allowance(state.turn(), self.options.overhead, state.legal_moves().len()));
        self.player.set_game(&self.game)?;
        // `strong` has looked at full width only a quarter as deep as it reports.
        let mate = go.number("mate").map(|moves| (2 * moves.clamp(1, 100) - 1) as u32);
        let depth =
            mate.map(|plies| Depth::saturating(if self.is_exact { plies } else { 4 * plies }));
        let limits = Limits { depth: go.limits().depth.or(depth), ..go.limits() };
        let only = go.search_moves().filter_map(|text| state.read_move(text).ok());

        let (scale, shown, control) =
            (self.player.tree().evaluator().scale(), state.clone(), ticket.control.clone());
        let request = self.request().within(limits).only(only).control(control.clone()).progress(
            move |report| {
                let has_mate = report
                    .score
                    .win_in()
                    .zip(mate)
                    .is_some_and(|(it, most)| (1..=most as i32).contains(&it));
                if say(info(&shown, scale, report)).is_err() || has_mate {
                    control.cancel();
                }
            },
        );
        // With no seed, each game is to have an opening of its own.
        if self.context.common.seed.is_none() {
            self.player.reseed_book(seed_from_the_time());
        }
        let decision = if go.is_analysis() {
            self.player.search(&request, None)?
        } else {
            self.player.choose(&request, None)?
        };
        say(match &decision {
            Decision::Book(hit) => format!("info string {}", book::source(hit)),
            Decision::Search(report) => info(&state, scale, report),
        })?;
        Ok(decision)
    }
}

/// A line for each of a report's, or one with only the score if the game is over.
fn info<G: Notation>(state: &G, scale: Scale, report: &Report<G::Move>) -> String {
    let (depth, nodes, time) = (report.depth, report.nodes, report.elapsed.as_millis());
    let nps = (nodes as f64 / report.elapsed.as_secs_f64().max(1e-6)) as u64;
    let score = |score: crate::Score| match score.win_in() {
        Some(plies) => format!("mate {}", (plies + plies.signum()) / 2),
        None => format!("cp {}", scale.hundredths(score)),
    };
    let lines = report.lines.iter().zip(1..).map(|(line, rank)| {
        let (score, pv) = (score(line.score), state.write_line(&line.moves).join(" "));
        format!("info depth {depth} multipv {rank} score {score} nodes {nodes} nps {nps} time {time} pv {pv}\n")
    });
    if report.lines.is_empty() {
        format!("info depth 0 score {}", score(report.score))
    } else {
        lines.collect()
    }
}
