//! Explore game trees lazily.
//!
//! A game is one constant [`Tree`], expanded only as far as it is looked at. Each [`Node`] has a
//! memoized hash and fitness, and every search is a traversal through that same node API.
//!
//! ```
//! use plytree::search::{Exact, Request, Strategy};
//! use plytree::{Notation, Tree, games::ConnectFour};
//!
//! let tree = Tree::new(ConnectFour::default()).play_line("4 4 3 3")?;
//! let report = Exact::alphabeta().search(&tree, &Request::new().depth(6))?;
//! assert_eq!(report.score.win_in(), Some(3));
//! println!("{}", tree.state().show_line(report.pv()));
//! # Ok::<(), plytree::Error>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | add a game | [`Game`], then [`Heuristics`] and [`Notation`] |
//! | add a puzzle, or a game for three to eight | [`Game::PLAYERS`] |
//! | add a criterion | [`fitness::WeightedMean`] |
//! | evaluate no position twice | [`fitness::Cached`], [`Tree::with_cache`] |
//! | filter, sort or cut the tree | [views](Tree#views) |
//! | change one step of a search | [`search::toolkit`] |
//! | vary MCTS, or put a network behind it | [`search::best_first::mcts`] |
//! | write a traversal | [`Node`] or [`OwnedNode`], then [`search::Strategy`] |
//! | use a book, or play whole games | [`book::Book`], [`player::Player`] |
//! | solve a whole game, and search or play by that | [`tablebase::Tablebase`] |
//! | check, compare, match, tune, self-play and draw | [`lab`] |
//! | search in the background, or play at a level | [`player::Background`], [`search::Skill`] |
//! | explore a tree in a browser | [`explore`] |
//!
//! The default features are `chess` and `cli`. `cli` implies `explore`, which implies `lab`, and
//! `lab` and `chess` each imply `files`. The core needs no feature.
#![forbid(unsafe_code)]

// The algorithms import from `plytree::` as a user does, so that their files can be copied as they
// are.
extern crate self as plytree;

// Layers, each of which imports only those before it. The blank lines keep them in that order.
mod error;

mod headroom;
mod prefetch;
mod sort;

mod text;

pub mod rules;

pub mod fitness;

pub mod tree;

pub mod search;

pub mod book;

pub mod tablebase;

pub mod player;

pub mod lab;

pub mod games;

#[cfg(feature = "explore")]
pub mod explore;

#[cfg(feature = "cli")]
pub mod cli;

pub use error::{Error, ErrorKind, Result};
pub use fitness::{Score, Window};
pub use rules::{
    BySeat, Game, Hash, MoveList, Notation, Outcome, Payoffs, Players, Seat, Side, Zobrist,
};
pub use text::Spec;
pub use tree::{Heuristics, Node, OwnedNode, Retention, Tree};

/// The manual's code is tested with the rest.
#[cfg(all(doctest, feature = "chess", feature = "cli"))]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/search.md")]
#[doc = include_str!("../docs/tutorial.md")]
#[doc = include_str!("../docs/hooks.md")]
#[doc = include_str!("../docs/games.md")]
#[doc = include_str!("../docs/players.md")]
#[doc = include_str!("../docs/mcts.md")]
#[doc = include_str!("../docs/tablebases.md")]
#[doc = include_str!("../docs/explorer.md")]
struct Manual;
