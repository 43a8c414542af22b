//! One type for every game, for programs that choose their game at run time.

mod compiled;
mod formats;
mod heuristics;
mod moves;
mod notation;
mod position;
mod rules;

use std::any::Any;

pub use self::moves::AnyMove;
use self::position::Position;
use self::rules::Summary;
#[cfg(feature = "chess")]
use super::Chess;
use super::{
    Breakthrough, ConnectFour, Graph, Hex, InARow, Kalah, Nim, Othello, Pig, Rolit, TicTacToe,
    Tiles, Uniform,
};
use crate::book::Formats;

/// A position of a game that is chosen at run time. Its moves are numbers.
///
/// It has all the hints, evaluators, notation and files of the game inside it. So every search,
/// book and match runs on it, visits the same nodes, and is compiled only once. A visit takes a
/// little longer than in the game's own type. Where that matters,
/// [`Registry::compiled`](crate::search::Registry::compiled) gives it that type's strategies.
///
/// ```
/// use plytree::games::{AnyGame, Kalah, TicTacToe};
/// use plytree::search::{Exact, Request, Strategy};
/// use plytree::{Notation, Tree};
///
/// for game in [AnyGame::new(TicTacToe::default()), AnyGame::new(Kalah::default())] {
///     let report = Exact::pvs().search(&Tree::new(game.clone()), &Request::new().depth(4))?;
///     println!("{}: {}", game.name(), game.show_line(report.pv()));
/// }
/// # Ok::<(), plytree::Error>(())
/// ```
///
/// The game inside may itself get its rules at run time, as from a script. It then answers
/// [`alternates`](crate::Game::alternates) and the methods after it, and reports a failure of its
/// rules by [`error`](crate::Game::error).
#[derive(Clone)]
pub struct AnyGame {
    inner: Inner,
    summary: Summary,
}

/// The shipped games are held inline, so that making a position allocates nothing.
#[derive(Clone)]
enum Inner {
    Breakthrough(Breakthrough),
    #[cfg(feature = "chess")]
    Chess(Chess),
    ConnectFour(ConnectFour),
    Graph(Graph),
    Hex(Hex),
    InARow(InARow),
    Kalah(Kalah),
    Nim(Nim),
    Rolit(Rolit),
    Tiles(Tiles),
    Othello(Othello),
    Pig(Pig),
    TicTacToe(TicTacToe),
    Uniform(Uniform),
    Other(Box<dyn Position>),
}

/// Evaluates `$body` with `$it` as a reference to the position inside, under its own type.
macro_rules! with_inner {
    ($inner:expr, $it:ident => $body:expr, $other:ident => $otherwise:expr) => {
        match $inner {
            Inner::Breakthrough($it) => $body,
            #[cfg(feature = "chess")]
            Inner::Chess($it) => $body,
            Inner::ConnectFour($it) => $body,
            Inner::Graph($it) => $body,
            Inner::Hex($it) => $body,
            Inner::InARow($it) => $body,
            Inner::Kalah($it) => $body,
            Inner::Nim($it) => $body,
            Inner::Rolit($it) => $body,
            Inner::Tiles($it) => $body,
            Inner::Othello($it) => $body,
            Inner::Pig($it) => $body,
            Inner::TicTacToe($it) => $body,
            Inner::Uniform($it) => $body,
            Inner::Other($other) => $otherwise,
        }
    };
}
use with_inner;

/// Implements `$public` for [`AnyGame`], by way of a trait `$hidden` that can be an object. Each
/// body says what the method does with `$game`, the position under its own type `G`. The macro
/// `$call` reaches the object.
macro_rules! forward {
    (
        $public:ident as $hidden:ident by $call:ident, $game:ident;
        $(const $constant:ident: $constants_kind:ty = $value:expr;)?
        $(fn $name:ident($($arg:ident: $kind:ty),*) -> $result:ty $body:block)*
    ) => {
        pub(super) trait $hidden {
            $(fn $name(&self, $($arg: $kind),*) -> $result;)*
        }

        impl<G: Formats> $hidden for G {
            $(fn $name(&self, $($arg: $kind),*) -> $result {
                let $game = self;
                $body
            })*
        }

        impl $public for AnyGame {
            $(const $constant: $constants_kind = $value;)?

            $(fn $name(&self, $($arg: $kind),*) -> $result {
                $call!(self, $hidden, $name($($arg),*))
            })*
        }
    };
}
use forward;

macro_rules! on_position {
    ($any:expr, $hidden:ident, $name:ident($($arg:ident),*)) => {
        $hidden::$name($any.position(), $($arg),*)
    };
}
use on_position;

impl AnyGame {
    /// The same position, with its type hidden.
    // Not inlined, so that a program reuses what the library compiled for the shipped games.
    #[inline(never)]
    pub fn new<G: Formats>(position: G) -> Self {
        let inline = (None.or_else(|| cast(&position).map(Inner::Breakthrough)))
            .or_else(|| cast(&position).map(Inner::ConnectFour))
            .or_else(|| cast(&position).map(Inner::Graph))
            .or_else(|| cast(&position).map(Inner::Hex))
            .or_else(|| cast(&position).map(Inner::InARow))
            .or_else(|| cast(&position).map(Inner::Kalah))
            .or_else(|| cast(&position).map(Inner::Nim))
            .or_else(|| cast(&position).map(Inner::Rolit))
            .or_else(|| cast(&position).map(Inner::Tiles))
            .or_else(|| cast(&position).map(Inner::Othello))
            .or_else(|| cast(&position).map(Inner::Pig))
            .or_else(|| cast(&position).map(Inner::TicTacToe))
            .or_else(|| cast(&position).map(Inner::Uniform));
        #[cfg(feature = "chess")]
        let inline = inline.or_else(|| cast(&position).map(Inner::Chess));
        let summary = Summary::of(&position);
        Self { inner: inline.unwrap_or_else(|| Inner::Other(Box::new(position))), summary }
    }

    /// The position inside, if it is a `G`.
    #[inline]
    pub fn downcast_ref<G: Formats>(&self) -> Option<&G> {
        with_inner!(&self.inner, it => (it as &dyn Any).downcast_ref(), other => (&**other as &dyn Any).downcast_ref())
    }

    /// For what a `G` made, such as its evaluator, and so gives only positions of that game.
    #[inline]
    fn expect<G: Formats>(&self) -> &G {
        self.downcast_ref().expect("a position of one game was given to a part of another game")
    }

    fn position(&self) -> &dyn Position {
        with_inner!(&self.inner, it => it, other => &**other)
    }
}

#[cfg(feature = "cli")]
impl crate::tablebase::Builder {
    /// Like [`build`](Self::build), with less time and memory, since it holds the positions in the
    /// type of the game inside.
    ///
    /// # Errors
    /// As `build`.
    pub fn build_any(
        &self,
        tree: &crate::Tree<AnyGame>,
    ) -> crate::Result<crate::tablebase::Tablebase<AnyGame>> {
        self.build_from(tree, tree.state().position().to_positions())
    }
}

/// A copy of `value`, if its type is `T`.
#[inline]
fn cast<T: Any + Clone>(value: &impl Any) -> Option<T> {
    (value as &dyn Any).downcast_ref().cloned()
}
