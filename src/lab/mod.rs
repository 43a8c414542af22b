//! The laboratory: checks, comparisons, matches, tournaments, tuning, self-play and pictures. They
//! work on your own games and strategies too. The checks are always available; the rest needs the
//! feature `lab`.

mod conformance;
mod proofs;
pub use conformance::{check_caching, check_game, check_strategy};
pub use proofs::check_proofs;

#[cfg(feature = "lab")]
pub use self::{
    compare::{
        Accuracy, Achievement, Comparison, Contrast, Grade, Results, Row, Sweep, Truth, report_json,
    },
    document::Format,
    matches::{
        Adjudication, Conditions, Effort, Engine, Entrant, Match, Pair, PlayedGame, SeatedGame,
        Spending, Standings, Summary, merge,
    },
    picture::{Trace, tree_to_jsonl},
    selfplay::{Episode, Sample, SelfPlay, Totals, read_episodes},
    tournament::{
        Crosstable, Fixture, MeanPayoff, Rating, Rotations, Round, Scoreboard, Tournament,
    },
    tune::{Parameter, Tuned, Tuning},
    workbench::Workbench,
};
#[cfg(feature = "cli")]
pub(crate) use self::{
    document::Table,
    matches::describe_full,
    matches::merge_to,
    picture::{Scope, VIEWER, page_files},
    series::Extent,
};
#[cfg(feature = "explore")]
pub(crate) use self::{
    picture::{Painter, Portrait, Role, show_ruling},
    workbench::Supplies,
};

#[cfg(feature = "lab")]
mod compare;
#[cfg(feature = "lab")]
mod document;
#[cfg(feature = "lab")]
mod matches;
#[cfg(feature = "lab")]
mod picture;
#[cfg(feature = "lab")]
mod selfplay;
#[cfg(feature = "lab")]
mod series;
#[cfg(feature = "lab")]
mod statistics;
#[cfg(feature = "lab")]
mod tournament;
#[cfg(feature = "lab")]
mod tune;
#[cfg(feature = "lab")]
mod workbench;
