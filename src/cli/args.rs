//! The commands.

use std::path::Path;

use clap::{Parser, Subcommand};

use super::common::Common;
use super::{
    book, compare, explore, matches, merge, perft, play, search, selfplay, tablebase, tournament,
    tree, tune,
};

/// Explore game trees lazily.
#[derive(Parser)]
#[command(version, args_override_self = true)]
pub(super) struct Args {
    #[command(subcommand)]
    pub(super) command: Command,
    #[command(flatten)]
    pub(super) common: Common,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Find the best move
    Search(search::Args),
    /// Count the lines of exactly --depth plies
    Perft(perft::Args),
    /// Explain a position's fitness
    Eval,
    /// Play perfectly to the end
    Solve,
    /// Solve a whole game, or look a position up in one
    #[command(subcommand)]
    Tablebase(tablebase::Args),
    /// Check, ask or build an opening book
    #[command(subcommand)]
    Book(book::Args),
    /// Run several strategies on the same positions
    Compare(compare::Args),
    /// Play two strategies or UCI engines against each other
    Match(matches::Args),
    /// Play a round robin or a gauntlet, and rate the entrants
    Tournament(tournament::Args),
    /// Report a match, tournament, tuning or self-play from its file, or from those of its shards
    Merge(merge::Args),
    /// Tune a strategy's numbers by self-play
    Tune(tune::Args),
    /// Play a strategy against itself, and write its policies to train on
    Selfplay(selfplay::Args),
    /// Draw the tree, or what a search saw of it
    Tree(tree::Args),
    /// Explore the tree in a browser
    Explore(explore::Args),
    /// Play in the terminal
    Play(play::Args),
    /// Speak the UCI protocol
    Uci,
    /// List the games, strategies and keys
    List,
    /// Run fixed searches, whose count of nodes is a signature
    Bench,
}

impl Command {
    /// The tablebase that the command probes. Its root is the default position.
    pub(super) fn oracle(&self) -> Option<&Path> {
        match self {
            Self::Tablebase(tablebase::Args::Probe { file }) => Some(file),
            Self::Compare(args) => args.truth_file(),
            _ => None,
        }
    }
}
